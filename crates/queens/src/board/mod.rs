//! Boards, squares, solutions and their symmetries.

mod json;
mod lines;
mod openings;
mod solution;
mod square;
mod symmetry;
mod verify;

pub(crate) use lines::Lines;
pub(crate) use openings::Openings;
pub use solution::{NotASolution, Solution};
pub(crate) use square::from_centre;
pub use square::{Diagonal, Line, Square};
pub use symmetry::Symmetry;
pub use verify::Fault;

/// Why a board cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// The size is above [`Board::MAX_SIZE`].
    #[error("the board size must be a whole number from 0 to {}", Board::MAX_SIZE)]
    TooLarge,
    /// A square lies outside the board.
    #[error(
        "row {}, column {} (counted from 0) is outside the {size} x {size} board",
        square.row,
        square.column
    )]
    SquareOutside {
        /// The square.
        square: Square,
        /// The board's size.
        size: u32,
    },
    /// A diagonal lies outside the board.
    #[error("diagonal {number} (counted from 0) is outside the {size} x {size} board")]
    DiagonalOutside {
        /// The diagonal's number.
        number: u32,
        /// The board's size.
        size: u32,
    },
}

/// An n x n board and what its solutions must respect. Its memory follows the constraints, not n.
///
/// The constraints may contradict each other: such a board has no solution.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: u32,
    placed: Vec<Square>,
    blocked: Vec<Square>,
    excluded: Vec<Diagonal>,
}

impl Board {
    /// The largest size. Some jobs have a lower limit of their own.
    pub const MAX_SIZE: u32 = 1_000_000_000;

    /// An empty board.
    pub fn new(size: u32) -> Result<Self, BoardError> {
        if size > Self::MAX_SIZE {
            return Err(BoardError::TooLarge);
        }
        Ok(Self { size, placed: Vec::new(), blocked: Vec::new(), excluded: Vec::new() })
    }

    /// Adds queens that every solution must keep.
    pub fn with_placed(
        mut self,
        queens: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        add_sorted(&mut self.placed, queens, |square| check_square(square, self.size))?;
        Ok(self)
    }

    /// Adds squares where no queen may stand. Attacks pass through them.
    pub fn with_blocked(
        mut self,
        squares: impl IntoIterator<Item = Square>,
    ) -> Result<Self, BoardError> {
        add_sorted(&mut self.blocked, squares, |square| check_square(square, self.size))?;
        Ok(self)
    }

    /// Adds diagonals where no queen may stand.
    pub fn with_excluded(
        mut self,
        diagonals: impl IntoIterator<Item = Diagonal>,
    ) -> Result<Self, BoardError> {
        let size = self.size;
        add_sorted(&mut self.excluded, diagonals, |diagonal| {
            let (Diagonal::Rising(number) | Diagonal::Falling(number)) = diagonal;
            let inside = number < (2 * size).saturating_sub(1);
            inside.then_some(()).ok_or(BoardError::DiagonalOutside { number, size })
        })?;
        Ok(self)
    }

    /// Adds all the constraints of another board.
    pub fn with_constraints_of(self, other: &Self) -> Result<Self, BoardError> {
        self.with_placed(other.placed.iter().copied())?
            .with_blocked(other.blocked.iter().copied())?
            .with_excluded(other.excluded.iter().copied())
    }

    /// The number of rows, of columns and of queens.
    pub fn size(&self) -> u32 {
        self.size
    }

    /// The placed queens, sorted.
    pub fn placed(&self) -> &[Square] {
        &self.placed
    }

    /// The blocked squares, sorted.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The excluded diagonals, sorted.
    pub fn excluded(&self) -> &[Diagonal] {
        &self.excluded
    }

    /// Whether the board has no constraints.
    pub fn is_plain(&self) -> bool {
        self.placed.is_empty() && self.blocked.is_empty() && self.excluded.is_empty()
    }

    /// Whether the square is one of [`Board::blocked`].
    pub fn is_blocked(&self, square: Square) -> bool {
        self.blocked.binary_search(&square).is_ok()
    }

    /// An excluded diagonal through the square, if there is one.
    pub fn excluded_through(&self, square: Square) -> Option<Diagonal> {
        [Diagonal::Rising(square.rising()), Diagonal::Falling(square.falling(self.size))]
            .into_iter()
            .find(|diagonal| self.excluded.binary_search(diagonal).is_ok())
    }
}

fn check_square(square: Square, size: u32) -> Result<(), BoardError> {
    let inside = square.row < size && square.column < size;
    inside.then_some(()).ok_or(BoardError::SquareOutside { square, size })
}

fn add_sorted<T: Copy + Ord>(
    set: &mut Vec<T>,
    items: impl IntoIterator<Item = T>,
    check: impl Fn(T) -> Result<(), BoardError>,
) -> Result<(), BoardError> {
    // A vector of items is taken over as it is, since it may fill much of the memory.
    let mut items = Vec::from_iter(items);
    items.iter().try_for_each(|&item| check(item))?;
    items.append(set);
    *set = items;
    set.sort_unstable();
    set.dedup();
    Ok(())
}
