//! Puzzles with one solution and no given to spare.
//!
//! Start from a solution with everything given, and take the givens away in a random order. One must
//! stay if there is another solution without it. Taking more away only adds solutions, so a given
//! that had to stay never becomes spare, and one pass is enough.

use crate::board::{Board, Solution, Square};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::solve::{
    Branch, Findings, OpenSquares, Residual, Searcher, repaired, unless_unsolvable,
};

/// A solution of an empty board, which must have one.
pub(super) fn random_solution(
    empty: &Board,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Solution, Stopped> {
    let residual = residual(empty, monitor)?;
    loop {
        if let Some(columns) = repaired(&residual, random, monitor)? {
            return Ok(Solution::unchecked(columns));
        }
    }
}

/// Keeps queens of the solution, and no fewer than `least`.
pub(super) fn placed(
    solution: &Solution,
    least: usize,
    searcher: &mut Searcher,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Board, Stopped> {
    let (size, mut queens) = (solution.size(), Vec::from_iter(solution.squares()));
    let board = |queens: &[Square]| {
        Board::new(size).and_then(|board| board.with_placed(queens.iter().copied())).expect(INSIDE)
    };
    let mut residual = residual(&board(&queens), monitor)?;
    thin_out(&mut queens, least, random, monitor, |queen| {
        residual.lift(queen);
        // Any other solution lacks this queen, as with her there is only one.
        let is_open = |square| square != queen && residual.openings.contains(square);
        let is_needed =
            can_be_filled([&residual.rows, &residual.columns], size, is_open, searcher, monitor)?;
        if is_needed {
            residual.place(queen);
        }
        Ok(is_needed)
    })?;
    Ok(board(&queens))
}

/// Blocks squares outside the solution, and no fewer than `least`.
pub(super) fn blocked(
    solution: &Solution,
    least: usize,
    searcher: &mut Searcher,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Board, Stopped> {
    let size = solution.size();
    let all = (0..size * size).map(|at| Square::new(at / size, at % size));
    let mut is_free =
        Vec::from_iter(all.clone().map(|square| solution.column(square.row) == square.column));
    let place = |square: Square| (square.row * size + square.column) as usize;
    let mut blocks = Vec::from_iter(all.filter(|&square| !is_free[place(square)]));
    thin_out(&mut blocks, least, random, monitor, |block| {
        // Any other solution has a queen on this square.
        let [rows, columns] = [block.row, block.column]
            .map(|taken| Vec::from_iter((0..size).filter(|&line| line != taken)));
        let is_open = |square| is_free[place(square)] && block.line_to(square).is_none();
        let is_needed = can_be_filled([&rows, &columns], size, is_open, searcher, monitor)?;
        is_free[place(block)] = !is_needed;
        Ok(is_needed)
    })?;
    Ok(Board::new(size).and_then(|board| board.with_blocked(blocks)).expect(INSIDE))
}

const INSIDE: &str = "the givens are on the solution's board";

pub(super) fn residual(board: &Board, monitor: &Monitor) -> Result<Residual, Stopped> {
    Ok(unless_unsolvable(Residual::new(board, monitor))?.expect("its queens are at peace"))
}

/// Drops the givens that are not needed, in a random order, until only `least` are left.
fn thin_out(
    givens: &mut Vec<Square>,
    least: usize,
    random: &mut Random,
    monitor: &Monitor,
    mut is_needed: impl FnMut(Square) -> Result<bool, Stopped>,
) -> Result<(), Stopped> {
    random.shuffle(givens, monitor)?;
    for at in (0..givens.len()).rev() {
        if givens.len() > least && !is_needed(givens[at])? {
            givens.swap_remove(at);
        }
    }
    Ok(())
}

/// Whether these rows and columns can each have a queen, on open squares and at peace.
fn can_be_filled(
    lines: [&[u32]; 2],
    size: u32,
    is_open: impl Fn(Square) -> bool,
    searcher: &mut Searcher,
    monitor: &Monitor,
) -> Result<bool, Stopped> {
    let open =
        OpenSquares::among(lines, size, is_open, usize::MAX, monitor)?.expect("there is no limit");
    if open.widths().contains(&0) {
        return Ok(false);
    }
    let mut findings = Findings::keeping(1);
    searcher.search(Branch::root(open), &mut findings, monitor)?;
    Ok(findings.count > 0)
}
