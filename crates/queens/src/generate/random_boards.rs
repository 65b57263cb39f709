//! The random families of Gent, Jefferson and Nightingale (2017), solvable or not.

use std::collections::HashSet;

use super::unique::{random_solution, residual};
use crate::board::{Board, Diagonal, Solution, Square};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::solve::Residual;

const INSIDE: &str = "they were drawn from the board";
/// After so many closed squares in a row, few lines are left, and their open squares are listed.
const BLIND_DRAWS: usize = 500;
/// About how many queens to place in all, over starts that get stuck.
const QUEENS_TO_TRY: u64 = 20_000;

/// Each queen goes on a random square that no earlier one attacks. That hardly ever gets near a
/// full board, so if it keeps getting stuck, the queens are taken from a solution.
pub(super) fn placed(
    empty: Board,
    count: u64,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Board, Stopped> {
    let mut queens = Vec::new();
    for _ in 0..(QUEENS_TO_TRY / count.max(20)).max(1) {
        monitor.check()?;
        let mut residual = residual(&empty, monitor)?;
        queens = Vec::from_iter((0..count).map_while(|_| place_one(&mut residual, random)));
        if queens.len() as u64 == count || Solution::staircase(empty.size()).is_none() {
            return Ok(empty.with_placed(queens).expect(INSIDE));
        }
    }
    queens.clear();
    queens.extend(random_solution(&empty, random, monitor)?.squares());
    random.shuffle(&mut queens, monitor)?;
    queens.truncate(count as usize);
    Ok(empty.with_placed(queens).expect(INSIDE))
}

/// It leaves the residual's lines in no order.
fn place_one(residual: &mut Residual, random: &mut Random) -> Option<Square> {
    let len = residual.len();
    let square =
        |[row, column]: [usize; 2]| Square::new(residual.rows[row], residual.columns[column]);
    let is_open = |&places: &[usize; 2]| residual.openings.contains(square(places));
    let drawn = std::iter::repeat_with(|| [random.below(len), random.below(len)])
        .take(BLIND_DRAWS)
        .find(is_open);
    let [row, column] = drawn.or_else(|| {
        let open = Vec::from_iter((0..len * len).map(|at| [at / len, at % len]).filter(is_open));
        open.get(random.below(open.len())).copied()
    })?;
    let queen = Square::new(residual.rows.swap_remove(row), residual.columns.swap_remove(column));
    residual.openings.flip(queen);
    Some(queen)
}

pub(super) fn blocked(empty: Board, count: u64, random: &mut Random) -> Board {
    let size = u64::from(empty.size());
    let square = |at| Square::new((at / size) as u32, (at % size) as u32);
    empty.with_blocked(distinct(count, size * size, random).map(square)).expect(INSIDE)
}

pub(super) fn diagonals(empty: Board, count: u64, random: &mut Random) -> Board {
    let all = (4 * u64::from(empty.size())).saturating_sub(2);
    let diagonal =
        |at: u64| [Diagonal::Rising, Diagonal::Falling][at as usize % 2]((at / 2) as u32);
    empty.with_excluded(distinct(count, all, random).map(diagonal)).expect(INSIDE)
}

/// So many different numbers below the bound, in no order, by Floyd's method.
fn distinct(count: u64, bound: u64, random: &mut Random) -> impl Iterator<Item = u64> + use<> {
    let mut drawn = HashSet::with_capacity(count as usize);
    for last in bound - count..bound {
        if !drawn.insert(random.below(last as usize + 1) as u64) {
            drawn.insert(last);
        }
    }
    drawn.into_iter()
}
