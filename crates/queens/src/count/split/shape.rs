//! Row sets up to sliding and flipping.
//!
//! Where no constraint touches them, sliding or flipping a colour's rows changes no attack. So lists
//! of placements, and whole tables of counts, serve every row set of the same shape.

use super::lines::{Parity, reversed};
use super::unit::{Colour, Unit};
use crate::bits::ones;

/// A row set moved to its standard position, and the way there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Frame {
    /// The rows in standard position.
    pub rows: u32,
    /// Where the board's first row or its last lies, whichever comes first. Frames sort by it.
    top: i32,
    /// -1 if the set was flipped, else 1.
    pub direction: i32,
    /// Board row r is at `direction * r + shift`.
    shift: i32,
}

impl Frame {
    /// Leaves the rows where they are.
    pub fn fixed(rows: u32) -> Self {
        Self { rows, top: 0, direction: 1, shift: 0 }
    }

    /// Centres the rows, and flips them if that gives a smaller mask.
    pub fn centred(rows: u32, size: u32) -> Self {
        if rows == 0 {
            return Self::fixed(rows);
        }
        let (first, last) = (rows.trailing_zeros() as i32, rows.ilog2() as i32);
        let margin = (size as i32 - 1 - (last - first)) / 2;
        let frames = [(1, margin - first), (-1, margin + last)].map(|(direction, shift)| {
            let rows = ones(rows).fold(0, |set, row| set | 1 << (direction * row as i32 + shift));
            Self { rows, top: shift.min(shift + direction * (size as i32 - 1)), direction, shift }
        });
        if frames[0].rows <= frames[1].rows { frames[0] } else { frames[1] }
    }

    /// Where a row of this frame lies in another, which may be off the board.
    pub fn row_in(&self, other: &Self, row: u32) -> i32 {
        other.direction * self.direction * (row as i32 - self.shift) + other.shift
    }
}

/// All that a colour's table depends on, of its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Fixed(u32),
    /// The even and the odd rows, in standard position.
    Sliding([u32; 2]),
}

/// The level, rank and shape that a table's counts are for.
pub(crate) type Contents = (u32, u32, Shape);

impl Unit<'_> {
    /// Units of one plan with the same contents can share the colour's table.
    pub fn contents(&self, colour: Colour) -> Contents {
        (self.level.queens, self.rank, self.shape(colour))
    }

    /// Units of one level and rank with the same shape have the same counts for that colour.
    pub fn shape(&self, colour: Colour) -> Shape {
        let (rows, size) = (self.rows_of(colour), self.level.size);
        let halves = [Parity::Even, Parity::Odd].map(|parity| rows & parity.all(size));
        if !self.level.is_plain(colour, rows) {
            return Shape::Fixed(rows);
        }
        let slid =
            |[a, b]: [u32; 2]| [a, b].map(|half| half.unbounded_shr((a | b).trailing_zeros()));
        Shape::Sliding(slid(halves).min(slid(halves.map(|half| reversed(half, size)))))
    }
}
