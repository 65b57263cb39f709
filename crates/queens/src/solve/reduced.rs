//! The board that every job starts from: its forced queens are placed, and the rest is a residual.

use super::complete::complete;
use super::residual::Residual;
use super::squares::OpenSquares;
use super::{Halt, Reason, proof, unless_unsolvable};
use crate::board::{Board, Line, Lines, Square};
use crate::monitor::{Monitor, Stopped, Threads};

const MOST_LISTED_ROWS: usize = 1 << 15;

/// A board with the same solutions as the one that it was made from.
pub(crate) struct Reduced {
    /// The placed queens and the forced ones, sorted.
    pub queens: Vec<Square>,
    pub residual: Residual,
    forced: usize,
}

impl Reduced {
    /// Gives each row or column with one open square its queen, for as long as that is quick.
    pub fn new(board: &Board, monitor: &Monitor) -> Result<Self, Halt> {
        let residual = Residual::new(board, monitor)?;
        proof::count_diagonals(&residual)?;
        let mut effort = residual.effort;
        let mut reduced = Self { queens: board.placed().to_vec(), residual, forced: 0 };
        loop {
            let singles = only_squares(&reduced.residual, &mut effort, monitor);
            match singles.map_err(|halt| reduced.explain(halt))? {
                singles if singles.is_empty() => break,
                singles => reduced.force(&singles),
            }
        }
        reduced.queens.sort_unstable();
        Ok(reduced)
    }

    /// The same, for a job that will not call the solver, and so needs its quick proofs now.
    pub fn proved(board: &Board, monitor: &Monitor) -> Result<Self, Halt> {
        let reduced = Self::new(board, monitor)?;
        proof::refute(&reduced.residual, monitor).map_err(|halt| reduced.explain(halt))?;
        Ok(reduced)
    }

    /// `None` if they are more than `most`, or would take too long to find.
    pub fn open_squares(
        &self,
        most: usize,
        monitor: &Monitor,
    ) -> Result<Option<OpenSquares>, Stopped> {
        match self.residual.len() {
            ..=MOST_LISTED_ROWS => OpenSquares::of(&self.residual, most, monitor),
            _ => Ok(None),
        }
    }

    pub fn is_solvable(&self, threads: Threads, monitor: &Monitor) -> Result<bool, Stopped> {
        Ok(unless_unsolvable(complete(&self.residual, None, threads, monitor))?.is_some())
    }

    /// Whether it has more queens than the board had.
    pub fn has_forced(&self) -> bool {
        self.forced > 0
    }

    /// Makes a reason about the residual into one about the board.
    pub fn explain(&self, halt: Halt) -> Halt {
        match halt {
            Halt::NoSolution(Some(reason)) if self.has_forced() => {
                Reason::Forced { queens: self.forced as u32, then: Box::new(reason) }.into()
            }
            halt => halt,
        }
    }

    /// A square that an earlier one closes leaves its line with none, which the next look finds.
    fn force(&mut self, squares: &[Square]) {
        let size = self.residual.board_size();
        let (mut rows, mut columns) = (Lines::new(size), Lines::new(size));
        for &square in squares {
            let is_empty = !rows.contains(square.row) && !columns.contains(square.column);
            if is_empty && self.residual.openings.contains(square) {
                rows.insert(square.row);
                columns.insert(square.column);
                self.residual.openings.flip(square);
                self.queens.push(square);
                self.forced += 1;
            }
        }
        self.residual.rows.retain(|&row| !rows.contains(row));
        self.residual.columns.retain(|&column| !columns.contains(column));
    }
}

/// The squares that are the only open one of their row or column, as far as the effort reaches.
fn only_squares(
    residual: &Residual,
    effort: &mut u64,
    monitor: &Monitor,
) -> Result<Vec<Square>, Halt> {
    const BETWEEN_CHECKS: u64 = 1 << 18;
    let (mut singles, mut checked_at) = (Vec::new(), u64::MAX);
    for line in [Line::Row, Line::Column] {
        for &number in residual.lines(line) {
            if *effort == 0 {
                return Ok(singles);
            } else if checked_at - *effort > BETWEEN_CHECKS {
                monitor.check()?;
                checked_at = *effort;
            }
            let squares = residual.crossings(line, number, 0);
            let squares = squares.inspect(|_| *effort = effort.saturating_sub(1));
            let mut open = squares.filter(|&square| residual.openings.contains(square));
            match (open.next(), open.next()) {
                (None, _) => return Err(Reason::crowded(line, vec![number], line).into()),
                (Some(only), None) => singles.push(only),
                _ => {}
            }
        }
    }
    Ok(singles)
}
