//! Squares and faults in words, numbered as the user numbers them.

use super::{Base, chess};
use crate::board::{Fault, Line, Square};
use crate::solve::Reason;

/// How a text names squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `row 1, column 2`, from the top left.
    Numbers(Base),
    /// `b4`.
    Chess,
}

impl Naming {
    /// The name of a square on a board of that size.
    pub fn square(self, square: Square, size: u32) -> String {
        match self {
            Self::Chess if square.row < size => chess::name(square, size),
            _ => format!("(row {}, column {})", self.count(square.row), self.count(square.column)),
        }
    }

    /// A sentence, without its full stop, on a fault on a board of that size.
    pub fn fault(self, fault: Fault, size: u32) -> String {
        let name = |square| self.square(square, size);
        match fault {
            Fault::Outside(queen) => {
                format!("the queen on {} is outside the {size} x {size} board", name(queen))
            }
            Fault::EmptyRows { first, last } => {
                let word = if self == Self::Chess { "rank" } else { "row" };
                let [first, last] = [first, last].map(|row| match self {
                    Self::Chess => u64::from(size - row),
                    Self::Numbers(_) => self.count(row),
                });
                if first == last {
                    format!("{word} {first} has no queen")
                } else {
                    format!("{word}s {} to {} have no queen", first.min(last), first.max(last))
                }
            }
            Fault::Twice(queen) => format!("{} is given more than once", name(queen)),
            Fault::Missing(queen) => format!("the placed queen on {} is missing", name(queen)),
            Fault::Blocked(queen) => format!("the queen on {} is on a blocked square", name(queen)),
            Fault::Excluded(queen, _) => {
                format!("the queen on {} is on an excluded diagonal", name(queen))
            }
            Fault::Attack(first, second, line) => {
                let line = self.direction(line);
                format!("{} attacks {} along a {line}", name(first), name(second))
            }
        }
    }

    /// A sentence, without its full stop, on why a board of that size has no solution.
    pub fn reason(self, reason: Reason, size: u32) -> String {
        let closed = |line, number| {
            format!("{} {} has no open square", self.direction(line), self.line(line, number, size))
        };
        match reason {
            Reason::Placed(fault) => self.fault(fault, size),
            Reason::ClosedRow(row) => closed(Line::Row, row),
            Reason::ClosedColumn(column) => closed(Line::Column, column),
            Reason::Crowded { direction, numbers, across } => format!(
                "these {} {}s have only {} between them: {}",
                numbers.len(),
                self.direction(direction),
                counted(numbers.len() - 1, &self.direction(across)),
                self.lines(direction, numbers, size),
            ),
            Reason::FewDiagonals { direction, free, queens } => {
                let queens = if queens == 1 {
                    "1 queen is".to_owned()
                } else {
                    format!("{queens} queens are")
                };
                format!(
                    "{queens} left to place, on only {}",
                    counted(free as usize, &format!("free {direction}"))
                )
            }
            Reason::Spread => {
                "the open diagonals cannot be spread as the empty rows and columns are".to_owned()
            }
            Reason::Forced { queens, then } => {
                format!(
                    "with {} in place, {}",
                    counted(queens as usize, "forced queen"),
                    self.reason(*then, size)
                )
            }
        }
    }

    fn direction(self, line: Line) -> String {
        match (self, line) {
            (Self::Chess, Line::Row) => "rank".to_owned(),
            (Self::Chess, Line::Column) => "file".to_owned(),
            _ => line.to_string(),
        }
    }

    /// The name of a row or a column, without that word.
    fn line(self, line: Line, number: u32, size: u32) -> String {
        match (self, line) {
            (Self::Chess, Line::Row) => (size - number).to_string(),
            (Self::Chess, _) => {
                chess::name(Square::new(0, number), size).replace(char::is_numeric, "")
            }
            _ => self.count(number).to_string(),
        }
    }

    /// Sorted rows or columns as `1 to 4, 7, 9`.
    fn lines(self, line: Line, mut numbers: Vec<u32>, size: u32) -> String {
        const MOST_RUNS: usize = 20;
        if (self, line) == (Self::Chess, Line::Row) {
            numbers.reverse();
        }
        let name = |&number: &u32| self.line(line, number, size);
        let mut runs =
            numbers.chunk_by(|one, next| one.abs_diff(*next) == 1).map(|run| match run {
                [first, _, .., last] => format!("{} to {}", name(first), name(last)),
                _ => Vec::from_iter(run.iter().map(name)).join(", "),
            });
        let shown = Vec::from_iter(runs.by_ref().take(MOST_RUNS)).join(", ");
        if runs.next().is_some() { shown + " and more" } else { shown }
    }

    fn count(self, index: u32) -> u64 {
        u64::from(index) + u64::from(self != Self::Numbers(Base::Zero))
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
