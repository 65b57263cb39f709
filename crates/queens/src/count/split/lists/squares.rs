//! How the frames of a sliced and a swept list lie on each other.

use super::Swept;
use crate::bits::ones;
use crate::count::split::{Frame, Placer, diagonals};

/// The swept list's squares as the sliced list sees them.
pub(crate) struct Squares {
    /// For each row and half column, the square's two diagonals.
    pub diagonals: [[[Option<u8>; 2]; 16]; Placer::MAX_ROWS],
    pub rows: usize,
    pub columns: usize,
    /// For each of the sliced list's diagonals, its bit in a swept word, if it has one.
    word_bits: [u64; 64],
}

impl Squares {
    pub fn new(swept: &Swept, frame: &Frame, sliced_frame: &Frame) -> Self {
        let (rows, columns) = (swept.rows.len(), swept.columns.count(swept.size) as usize);
        let mut squares = Self { diagonals: Default::default(), rows, columns, word_bits: [0; 64] };
        for (&row, seen) in swept.rows.iter().zip(&mut squares.diagonals) {
            for (column, seen) in ones(swept.columns.all(swept.size)).zip(seen) {
                let theirs = diagonals(frame.row_in(sliced_frame, row), column, swept.size);
                *seen = theirs.map(|diagonal| diagonal.map(|bit| bit as u8));
                let mut own = diagonals(row as i32, column, swept.size);
                if frame.direction != sliced_frame.direction {
                    own.reverse();
                }
                for (theirs, own) in
                    theirs.iter().zip(own).filter_map(|(theirs, own)| theirs.zip(own))
                {
                    squares.word_bits[theirs as usize] = swept.window.pack(1 << own);
                }
            }
        }
        squares
    }

    /// The bits by which a swept word shows that it takes one of the sliced list's diagonals.
    #[inline(always)]
    pub fn word_bits(&self, diagonals: u64) -> u64 {
        ones(diagonals).fold(0, |bits, diagonal| bits | self.word_bits[diagonal as usize])
    }
}
