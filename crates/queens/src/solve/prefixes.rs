//! The ways to fill a residual's first rows, in lexicographic order, skipping dead ends.
//!
//! Row-by-row backtracking can spend billions of steps under a prefix that no solution has. So
//! while many rows are empty, each square is first put to the solver, which is free to fill the
//! rest in any order. Its latest solution vouches for every prefix of itself.

use super::complete::complete;
use super::residual::Residual;
use super::{Halt, unless_unsolvable};
use crate::board::Square;
use crate::monitor::{Monitor, Stopped, Threads};

/// With fewer empty rows, backtracking finds a dead end sooner than the solver can be set up.
const ROWS_WORTH_ASKING: usize = 13;

#[derive(Clone)]
pub(crate) struct Prefixes {
    /// What the latest prefix leaves.
    residual: Residual,
    /// The prefix's rows and columns.
    rows: Vec<u32>,
    columns: Vec<u32>,
    /// So many of its queens stay put.
    fixed: usize,
    state: State,
    /// Each row's column in a solution, and how many queens of the prefix agree with it.
    witness: Vec<u32>,
    vouched: usize,
    threads: Threads,
    monitor: Monitor,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Fresh,
    Underway,
    Finished,
}

impl Prefixes {
    /// The search has not started, and the residual is not yet known to have a solution.
    pub fn new(residual: Residual, threads: Threads, monitor: &Monitor) -> Self {
        let (rows, columns, witness) = Default::default();
        let (fixed, vouched, state) = (0, 0, State::Fresh);
        Self {
            residual,
            rows,
            columns,
            fixed,
            state,
            witness,
            vouched,
            threads,
            monitor: monitor.clone(),
        }
    }

    /// The columns of the residual's first solution.
    pub fn first(
        residual: Residual,
        threads: Threads,
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Halt> {
        let mut prefixes = Self::new(residual, threads, monitor);
        prefixes.ask()?;
        prefixes.advance(0)?.then_some(prefixes.columns).ok_or(Halt::NoSolution(None))
    }

    /// The columns of the latest prefix.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// What the latest prefix leaves.
    pub fn residual(&self) -> &Residual {
        &self.residual
    }

    /// The prefixes that start with the latest one, found on one thread.
    pub fn extensions(&self) -> Self {
        Self { fixed: self.rows.len(), state: State::Fresh, threads: Threads::ONE, ..self.clone() }
    }

    /// Makes the next prefix one that starts with the latest.
    pub fn reopen(&mut self) {
        self.state = State::Fresh;
    }

    /// Moves on to the next prefix that leaves at most `leave` rows empty. False if there is none.
    pub fn advance(&mut self, leave: usize) -> Result<bool, Stopped> {
        let mut descend = match std::mem::replace(&mut self.state, State::Finished) {
            State::Fresh => !self.witness.is_empty() || self.may_be_completed(leave)?,
            State::Underway => false,
            State::Finished => return Ok(false),
        };
        loop {
            let (row, first_column) = match descend {
                true if self.residual.len() > leave => (self.residual.rows[0], 0),
                true => {
                    self.state = State::Underway;
                    return Ok(true);
                }
                false if self.rows.len() == self.fixed => return Ok(false),
                false => {
                    let queen = self.retreat();
                    (queen.row, queen.column + 1)
                }
            };
            self.monitor.check()?;
            let columns = &self.residual.columns;
            let later = &columns[columns.partition_point(|&column| column < first_column)..];
            let mut squares = later.iter().map(|&column| Square::new(row, column));
            descend = match squares.find(|&square| self.residual.openings.contains(square)) {
                Some(queen) => self.try_square(queen, leave)?,
                None => false,
            };
        }
    }

    fn try_square(&mut self, queen: Square, leave: usize) -> Result<bool, Stopped> {
        let depth = self.rows.len();
        let agrees = self.vouched == depth && self.witness.get(depth) == Some(&queen.column);
        self.vouched += usize::from(agrees);
        self.monitor.add_nodes(1);
        self.residual.place(queen);
        self.rows.push(queen.row);
        self.columns.push(queen.column);
        Ok(agrees || self.may_be_completed(leave)?)
    }

    fn retreat(&mut self) -> Square {
        let (row, column) = self.rows.pop().zip(self.columns.pop()).expect("a queen is not fixed");
        self.residual.lift(Square::new(row, column));
        self.vouched = self.vouched.min(self.rows.len());
        Square::new(row, column)
    }

    fn may_be_completed(&mut self, leave: usize) -> Result<bool, Stopped> {
        // Whoever takes a prefix searches all that it leaves, and is faster at it than this search is.
        let least_rows =
            if leave == 0 { ROWS_WORTH_ASKING } else { (ROWS_WORTH_ASKING + 3).max(leave + 1) };
        if self.residual.len() < least_rows {
            return Ok(true);
        }
        Ok(unless_unsolvable(self.ask())?.is_some())
    }

    fn ask(&mut self) -> Result<(), Halt> {
        let rest = complete(&self.residual, None, self.threads, &self.monitor)?;
        (self.witness, self.vouched) = ([&self.columns[..], &rest].concat(), self.columns.len());
        Ok(())
    }
}
