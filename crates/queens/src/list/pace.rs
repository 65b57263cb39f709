//! Choosing how jobs are finished, and how large they are. Neither changes what is listed.
//!
//! The more rows a job leaves, the freer the search is to pick its own order, but the longer its
//! first solution takes. So jobs start small, and grow as the listing goes on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::frontier;
use crate::solve::Residual;

/// The first jobs leave so many rows.
pub(super) const FIRST_ROWS: usize = frontier::ROWS;
/// A job should take a quarter of the time so far, within these limits.
const JOB_TIME: [Duration; 2] = [Duration::from_millis(2), Duration::from_millis(100)];

/// What finds the endings of a prefix.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Finisher {
    Frontier,
    Searcher,
}

impl Finisher {
    /// A frontier's nodes are cheaper but more, which pays only where solutions are close together.
    pub fn for_residual(residual: &Residual) -> Self {
        let Residual { rows, columns, openings, .. } = residual;
        let squares = rows
            .iter()
            .flat_map(|&row| columns.iter().map(move |&column| Square::new(row, column)));
        let is_dense = || {
            3 * squares.filter(|&square| openings.contains(square)).count() >= 2 * rows.len().pow(2)
        };
        if residual.board_size() <= 21 && is_dense() { Self::Frontier } else { Self::Searcher }
    }
}

/// What came of a job.
#[derive(Default)]
pub(super) struct Outcome {
    pub rows: usize,
    pub took: Duration,
    pub solutions: usize,
}

pub(super) struct Pace {
    pub finisher: Finisher,
    start: Instant,
    next_rows: AtomicUsize,
    most_rows: usize,
}

impl Pace {
    pub fn new(residual: &Residual) -> Self {
        let (finisher, start) = (Finisher::for_residual(residual), Instant::now());
        Self { finisher, start, next_rows: FIRST_ROWS.into(), most_rows: residual.len() }
    }

    /// How many rows the next job leaves.
    pub fn next_rows(&self) -> usize {
        self.next_rows.load(Relaxed)
    }

    /// A job had better stay well below `room` solutions.
    pub fn learn(&self, Outcome { rows, took, solutions }: Outcome, room: usize) {
        let wanted = match self.finisher {
            // It goes row by row whatever the job, and so gains little from a larger one.
            Finisher::Frontier => JOB_TIME[0],
            Finisher::Searcher => (self.start.elapsed() / 4).clamp(JOB_TIME[0], JOB_TIME[1]),
        };
        let step = 1 + rows / 32;
        if took > wanted || solutions > room / 4 {
            self.next_rows.fetch_min(rows.saturating_sub(step).max(FIRST_ROWS), Relaxed);
        } else if took < wanted / 8 && (1..room / 64).contains(&solutions) {
            self.next_rows.fetch_max((rows + step).min(self.most_rows), Relaxed);
        }
    }
}
