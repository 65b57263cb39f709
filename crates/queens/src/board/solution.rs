//! A whole placement: the column of each row's queen.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Board, Square};

/// One queen in each row, top row first, of which none attacks another.
///
/// Solutions sort lexicographically, and print as their columns, counted from 0.
///
/// ```
/// use queens::Solution;
///
/// assert_eq!(Solution::try_from(vec![1, 3, 0, 2])?.to_string(), "1 3 0 2");
/// assert!(Solution::try_from(vec![0, 1, 2, 3]).is_err());
/// # Ok::<(), queens::board::NotASolution>(())
/// ```
///
/// A solution that was built by formula stores only its size, so a billion queens take no memory.
#[derive(Clone, Debug)]
pub struct Solution(Columns);

#[derive(Clone, Debug)]
enum Columns {
    Stored(Vec<u32>),
    Staircase { size: u32 },
}

/// The columns are not those of a solution. [`Board::verify`] says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these columns are not a solution")]
pub struct NotASolution;

impl Solution {
    /// For columns that a search has found, or that are about to be verified.
    pub(crate) fn unchecked(columns: Vec<u32>) -> Self {
        Self(Columns::Stored(columns))
    }

    /// The solution that two staircases of knight's moves give, for any size but 2 and 3.
    pub(crate) fn staircase(size: u32) -> Option<Self> {
        (size != 2 && size != 3).then_some(Self(Columns::Staircase { size }))
    }

    /// The number of queens.
    pub fn size(&self) -> u32 {
        match self.0 {
            Columns::Stored(ref columns) => columns.len() as u32,
            Columns::Staircase { size } => size,
        }
    }

    /// The column of that row's queen.
    ///
    /// # Panics
    ///
    /// If the row is outside the board.
    #[inline]
    pub fn column(&self, row: u32) -> u32 {
        match self.0 {
            Columns::Stored(ref columns) => columns[row as usize],
            Columns::Staircase { size } => staircase_column(size, row),
        }
    }

    /// Each row's column, top row first.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.size()).map(|row| self.column(row))
    }

    /// Each queen's square, top row first.
    pub fn squares(&self) -> impl ExactSizeIterator<Item = Square> + Clone {
        (0..self.size()).map(|row| Square::new(row, self.column(row)))
    }

    /// The columns as a vector.
    pub fn into_vec(self) -> Vec<u32> {
        match self.0 {
            Columns::Stored(columns) => columns,
            Columns::Staircase { .. } => self.columns().collect(),
        }
    }
}

/// The construction of Hoffman, Loessi and Moore (1969). It leaves the main diagonal of an even
/// board free, so an odd board adds a queen in the corner.
#[inline]
fn staircase_column(size: u32, row: u32) -> u32 {
    assert!(row < size, "row {row} is outside a board of size {size}");
    let (even, half) = (size & !1, size / 2);
    let shifted = |row: u32| {
        let column = 2 * row + half - 1;
        if column < even { column } else { column - even }
    };
    match (row < half, even % 6 == 2) {
        _ if row == even => row,
        (true, false) => 2 * row + 1,
        (false, false) => 2 * (row - half),
        (true, true) => shifted(row),
        (false, true) => even - 1 - shifted(even - 1 - row),
    }
}

impl TryFrom<Vec<u32>> for Solution {
    type Error = NotASolution;

    fn try_from(columns: Vec<u32>) -> Result<Self, NotASolution> {
        let board = u32::try_from(columns.len()).ok().and_then(|size| Board::new(size).ok());
        let solution = Self::unchecked(columns);
        board.filter(|board| board.is_solved_by(&solution)).map(|_| solution).ok_or(NotASolution)
    }
}

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.columns().eq(other.columns())
    }
}

impl Eq for Solution {}

impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        self.columns().cmp(other.columns())
    }
}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.size());
        self.columns().for_each(|column| state.write_u32(column));
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = |row| if row == 0 { "" } else { " " };
        self.squares().try_for_each(|queen| write!(f, "{}{}", space(queen.row), queen.column))
    }
}
