//! Quick proofs that a board has no solution, where a search would take for ever.
//!
//! Sixteen rows cannot share fifteen columns, but a search learns that only by trying all 15! ways.

mod matching;
mod spread;

use std::cell::Cell;

pub(super) use self::spread::Spread;
use super::Halt;
use super::residual::Residual;
use super::squares::OpenSquares;
use crate::board::{Fault, Line, Lines};
use crate::monitor::Monitor;

/// Each line of the first direction needs a line of the second to itself.
const PAIRINGS: [(Line, Line); 5] = [
    (Line::Row, Line::Column),
    (Line::Row, Line::Rising),
    (Line::Row, Line::Falling),
    (Line::Column, Line::Rising),
    (Line::Column, Line::Falling),
];
/// More open squares are not listed, and more empty rows are not matched.
const MOST_SQUARES: usize = 1 << 18;
const MOST_ROWS: usize = 1 << 22;

/// A short proof that a board has no solution. [`crate::notation::Naming`] puts it in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The placed queens break a rule by themselves.
    Placed(Fault),
    /// Every square of this row is blocked, excluded or attacked by a placed queen.
    ClosedRow(u32),
    /// So is every square of this column.
    ClosedColumn(u32),
    /// Some rows or columns have their open squares on one line too few of another direction.
    Crowded {
        /// Whether they are rows or columns.
        direction: Line,
        /// Their numbers, in order.
        numbers: Vec<u32>,
        /// The direction that has too few lines for them.
        across: Line,
    },
    /// Fewer diagonals of one direction are free than there are queens to place.
    FewDiagonals {
        /// Rising or falling.
        direction: Line,
        /// How many are neither excluded nor taken.
        free: u32,
        /// How many queens are still to be placed.
        queens: u32,
    },
    /// The open diagonals cannot have the sum, or the sum of squares, that the empty lines demand.
    Spread,
    /// Some rows or columns have only one open square, and their queens lead to another reason.
    Forced {
        /// How many such queens were placed.
        queens: u32,
        /// What is wrong then.
        then: Box<Reason>,
    },
}

impl Reason {
    pub(super) fn crowded(direction: Line, mut numbers: Vec<u32>, across: Line) -> Self {
        numbers.sort_unstable();
        match (&numbers[..], direction) {
            (&[row], Line::Row) => Self::ClosedRow(row),
            (&[column], _) => Self::ClosedColumn(column),
            _ => Self::Crowded { direction, numbers, across },
        }
    }
}

/// Fails if there are not enough free diagonals for the queens.
pub(super) fn count_diagonals(residual: &Residual) -> Result<(), Reason> {
    let (all, queens) = ((2 * residual.board_size()).saturating_sub(1), residual.len() as u32);
    let (rising, falling) = (&residual.openings.rising, &residual.openings.falling);
    for (direction, taken) in [(Line::Rising, rising), (Line::Falling, falling)] {
        let free = all - taken.count();
        if free < queens {
            return Err(Reason::FewDiagonals { direction, free, queens });
        }
    }
    Ok(())
}

/// Fails if a quick proof is found. Otherwise it gives the open squares, if it listed them.
pub(super) fn refute(residual: &Residual, monitor: &Monitor) -> Result<Option<OpenSquares>, Halt> {
    if (residual.len() as u64).pow(2) <= residual.effort
        && let Some(open) = OpenSquares::of(residual, MOST_SQUARES, monitor)?
    {
        PAIRINGS.into_iter().try_for_each(|(from, to)| match_listed(&open, from, to))?;
        Spread::of(&open).ok_or(Reason::Spread)?;
        return Ok(Some(open));
    } else if residual.len() <= MOST_ROWS {
        for (from, to) in PAIRINGS {
            match_unlisted(residual, from, to, monitor)?;
        }
        let size = residual.board_size();
        let free =
            |taken: &Lines| Vec::from_iter((0..2 * size - 1).filter(|&d| !taken.contains(d)));
        let (rising, falling) = (free(&residual.openings.rising), free(&residual.openings.falling));
        let lines = [&residual.rows[..], &residual.columns, &rising, &falling];
        Spread::new(lines, size).ok_or(Reason::Spread)?;
    }
    Ok(None)
}

/// Fails unless each row, or each column, can have a line of the other direction to itself.
pub(super) fn match_listed(open: &OpenSquares, from: Line, to: Line) -> Result<(), Reason> {
    let (lines, mut by_column) = (open.lines(from), Vec::new());
    if from == Line::Column {
        by_column.clone_from(&open.squares);
        by_column.sort_unstable_by_key(|square| square[Line::Column as usize]);
    }
    let squares = if from == Line::Row { &open.squares } else { &by_column };
    let start = |line| squares.partition_point(|square| (square[from as usize] as usize) < line);
    let starts = Vec::from_iter((lines.start..=lines.end).map(start));
    let choices = |at: usize| squares[starts[at]..starts[at + 1]].iter().map(|s| s[to as usize]);
    let Some(crowd) = matching::crowd(lines.len(), open.numbers.len(), choices) else {
        return Ok(());
    };
    Err(Reason::crowded(from, crowd.map(|at| open.numbers[lines.start + at]).collect(), to))
}

/// The same, by looking at squares until the effort is spent. Most are open, or they would be listed.
fn match_unlisted(
    residual: &Residual,
    from: Line,
    to: Line,
    monitor: &Monitor,
) -> Result<(), Halt> {
    let (lines, size, effort) =
        (residual.lines(from), residual.board_size(), Cell::new(residual.effort));
    let may_look = || {
        let is_late = effort.get() % (1 << 16) == 0 && monitor.check().is_err();
        effort.set(if is_late { 0 } else { effort.get().saturating_sub(1) });
        effort.get() > 0
    };
    let choices = |at: usize| {
        let squares = residual.crossings(from, lines[at], at).take_while(|_| may_look());
        let open = squares.filter(|&square| residual.openings.contains(square));
        open.map(move |square| to.number(square, size))
    };
    match matching::crowd(lines.len(), 2 * size as usize, choices) {
        Some(crowd) if effort.get() > 0 => {
            Err(Reason::crowded(from, crowd.map(|at| lines[at]).collect(), to).into())
        }
        _ => Ok(monitor.check()?),
    }
}
