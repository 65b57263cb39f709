//! N-Queens as the textbooks solve it: fill the rows from the top, try each square from the left,
//! and compare it with every queen so far. It shares nothing with the fast methods, which makes it
//! their oracle.

use std::ops::Range;

use crate::backtrack::{self, Problem};
use crate::board::{Board, Diagonal, Line, Solution, Square};

/// Why the textbook search turns a square down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objection {
    /// A queen attacks the square.
    Attacked {
        /// The attacking queen.
        by: Square,
        /// The line that they share.
        along: Line,
    },
    /// The square is blocked.
    Blocked,
    /// The square lies on an excluded diagonal.
    Excluded(Diagonal),
}

/// A board as a backtracking [`Problem`] whose choices are squares.
#[derive(Clone, Debug)]
pub struct Textbook {
    board: Board,
    by_columns: bool,
}

impl Textbook {
    /// Fills the rows from the top.
    pub fn new(board: &Board) -> Self {
        Self { board: board.clone(), by_columns: false }
    }

    /// Fills the columns from the left, trying each from the top.
    pub fn by_columns(board: &Board) -> Self {
        Self { board: board.clone(), by_columns: true }
    }

    /// The board being searched.
    pub fn board(&self) -> &Board {
        &self.board
    }
}

/// The squares of one row or column that the search will try.
#[derive(Clone, Debug)]
pub struct Candidates {
    line: u32,
    along: Range<u32>,
    by_columns: bool,
}

impl Iterator for Candidates {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let square = Square::new(self.line, self.along.next()?);
        Some(if self.by_columns { square.transposed() } else { square })
    }
}

impl Problem for Textbook {
    type Choice = Square;
    type Choices = Candidates;
    type Objection = Objection;

    /// A line that holds a placed queen offers that square alone.
    fn choices(&self, queens: &[Square]) -> Candidates {
        let line = queens.len() as u32;
        let by_columns = self.by_columns;
        let placed = self.board.placed().iter();
        let along = placed
            .map(|&queen| if by_columns { queen.transposed() } else { queen })
            .find(|queen| queen.row == line)
            .map_or(0..self.board.size(), |queen| queen.column..queen.column + 1);
        Candidates { line, along, by_columns }
    }

    fn objection(&self, queens: &[Square], &square: &Square) -> Option<Objection> {
        if self.board.is_blocked(square) {
            return Some(Objection::Blocked);
        }
        if let Some(diagonal) = self.board.excluded_through(square) {
            return Some(Objection::Excluded(diagonal));
        }
        let attack = |&by: &Square| Some(Objection::Attacked { by, along: by.line_to(square)? });
        queens.iter().find_map(attack).or_else(|| self.board.placed().iter().find_map(attack))
    }

    fn is_solution(&self, queens: &[Square]) -> bool {
        queens.len() == self.board.size() as usize
    }
}

/// The search that backtracking improves on: it puts a queen in every row of an empty board of that
/// size, in all n^n ways, and only then looks whether any attack each other.
#[derive(Clone, Copy, Debug)]
pub struct Exhaustive(pub u32);

impl Problem for Exhaustive {
    type Choice = Square;
    type Choices = Candidates;
    type Objection = std::convert::Infallible;

    fn choices(&self, queens: &[Square]) -> Candidates {
        let line = queens.len() as u32;
        Candidates { line, along: 0..if line < self.0 { self.0 } else { 0 }, by_columns: false }
    }

    fn objection(&self, _: &[Square], _: &Square) -> Option<Self::Objection> {
        None
    }

    fn is_solution(&self, queens: &[Square]) -> bool {
        let is_safe = |(row, queen): (usize, &Square)| {
            queens[..row].iter().all(|other| queen.line_to(*other).is_none())
        };
        queens.len() == self.0 as usize && queens.iter().enumerate().all(is_safe)
    }
}

/// Every solution of the board, in lexicographic order.
pub fn solutions(board: &Board) -> impl Iterator<Item = Solution> + use<> {
    backtrack::solutions(Textbook::new(board))
        .map(|queens| Solution::unchecked(queens.iter().map(|queen| queen.column).collect()))
}
