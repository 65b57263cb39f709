//! Local search for boards where few squares are open.
//!
//! There a random trade almost never lands on an open square, and an exhaustive search of hundreds
//! of rows never gets back to an early mistake. So this lists each line's open squares, gives an
//! empty line its queen by force, and evicts whoever attacks her. Lines that are often empty gain
//! weight, and the lightest queens are the ones evicted. It proves nothing when it fails.

use std::collections::VecDeque;

use super::Halt;
use super::complete::{Engine, MANY_ROWS, Turn};
use super::squares::{Crossing, OpenSquares};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;

/// Beyond this many open squares the lists take too much memory, and trades work well enough.
const MAX_SQUARES: usize = 1 << 22;
const NOBODY: u32 = u32::MAX;

#[derive(Default)]
pub(super) enum Eviction {
    #[default]
    Waiting,
    Running(Tenancy),
    TooLarge,
}

impl Engine for Eviction {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt> {
        let rows = turn.residual.len();
        // Listing the open squares takes as long as looking at every square.
        if matches!(self, Self::Waiting) && 4 * turn.budget >= (rows as u64).pow(2) {
            let open = OpenSquares::of(turn.residual, MAX_SQUARES, turn.monitor)?;
            *self = open.map_or(Self::TooLarge, |open| Self::Running(Tenancy::new(open)));
        }
        let Self::Running(tenancy) = self else { return Ok(None) };
        let budget = if rows > MANY_ROWS { turn.budget } else { turn.budget / 32 };
        Ok(tenancy.advance(budget, turn.random, turn.monitor)?)
    }
}

/// Queens at peace, in some of the rows.
pub(super) struct Tenancy {
    rows: usize,
    numbers: Vec<u32>,
    squares: Vec<Crossing>,
    /// For each row and column, its open squares and its weight.
    open: Vec<Vec<u32>>,
    weights: Vec<u64>,
    /// For each line, the square of its queen.
    queens: Vec<u32>,
    /// Every row and column without a queen, and some that have got one since.
    empty: VecDeque<u32>,
}

impl Tenancy {
    fn new(all: OpenSquares) -> Self {
        let (rows, OpenSquares { numbers, squares, .. }) = (all.rows(), all);
        let mut open = vec![Vec::new(); 2 * rows];
        for (index, square) in (0..).zip(&squares) {
            square[..2].iter().for_each(|&line| open[line as usize].push(index));
        }
        let (weights, queens) = (vec![1; 2 * rows], vec![NOBODY; numbers.len()]);
        Self {
            rows,
            numbers,
            squares,
            open,
            weights,
            queens,
            empty: (0..2 * rows as u32).collect(),
        }
    }

    /// Weighs about `budget` more squares. Gives each row's column once no line is empty.
    fn advance(
        &mut self,
        mut budget: u64,
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<Option<Vec<u32>>, Stopped> {
        while let Some(&line) = self.empty.front() {
            let (line, choices) = (line as usize, &self.open[line as usize]);
            if self.queens[line] == NOBODY {
                monitor.check()?;
                let (before, after) = choices.split_at(random.below(choices.len()));
                let cheapest = after.iter().chain(before).min_by_key(|&&square| self.price(square));
                let (Some(&square), Some(left)) =
                    (cheapest, budget.checked_sub(choices.len() as u64))
                else {
                    return Ok(None);
                };
                budget = left;
                self.weights[line] += 1;
                self.force(square);
            }
            self.empty.pop_front();
        }
        let column = |&queen: &u32| self.numbers[self.squares[queen as usize][1] as usize];
        Ok(Some(self.queens[..self.rows].iter().map(column).collect()))
    }

    /// The weight of the lines that a queen here would leave empty, less that of those she fills.
    fn price(&self, square: u32) -> i64 {
        let weight = |square: u32| {
            let [row, column, ..] = self.squares[square as usize];
            (self.weights[row as usize] + self.weights[column as usize]) as i64
        };
        let attackers = self.squares[square as usize].map(|line| self.queens[line as usize]);
        attackers.into_iter().filter(|&queen| queen != NOBODY).map(weight).sum::<i64>()
            - weight(square)
    }

    fn force(&mut self, square: u32) {
        for line in self.squares[square as usize] {
            if let Some(&evicted) = self.squares.get(self.queens[line as usize] as usize) {
                evicted.iter().for_each(|&line| self.queens[line as usize] = NOBODY);
                self.empty.extend(&evicted[..2]);
            }
            self.queens[line as usize] = square;
        }
    }
}
