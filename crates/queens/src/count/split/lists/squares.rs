//! How the frames of a sliced and a swept list lie on each other.

use super::{Quarter, Swept, Window};
use crate::bits::low;
use crate::count::split::Frame;

/// The swept list's squares as the sliced list sees them.
pub(crate) struct Squares {
    pub rows: usize,
    pub columns: usize,
    /// For each row and each way, the diagonal of its first square. The next square has the next
    /// diagonal. A row off the board may have diagonals that no square on it has.
    firsts: [[i32; 2]; Quarter::MAX_ROWS],
    /// Each way, what turns the number of a diagonal into the swept list's number for it.
    shifts: [i32; 2],
    /// Flipping the rows makes rising diagonals fall.
    is_flipped: bool,
    window: Window,
}

impl Squares {
    pub fn new(swept: &Swept, frame: &Frame, sliced_frame: &Frame) -> Self {
        let first = |row: i32| super::first_diagonals(row, swept.columns, swept.size);
        let (mut firsts, mut shifts) = ([[0; 2]; Quarter::MAX_ROWS], [0; 2]);
        let is_flipped = frame.direction != sliced_frame.direction;
        for (&row, firsts) in swept.rows.iter().zip(&mut firsts) {
            *firsts = first(frame.row_in(sliced_frame, row));
            shifts =
                [0, 1].map(|way| first(row as i32)[way ^ usize::from(is_flipped)] - firsts[way]);
        }
        let (rows, columns) = (swept.rows.len(), swept.columns.count(swept.size) as usize);
        Self { rows, columns, firsts, shifts, is_flipped, window: swept.window }
    }

    /// The bit of a square's diagonal that way, if the sliced list can have it.
    #[inline(always)]
    pub fn diagonal(&self, row: usize, column: usize, way: usize) -> Option<usize> {
        let diagonal = (self.firsts[row][way] + column as i32) as usize;
        (row < self.rows && diagonal < 32).then_some(32 * way + diagonal % 32)
    }

    /// The bits by which a swept placement shows that it takes one of the sliced list's diagonals.
    #[inline(always)]
    pub fn window_bits(&self, diagonals: u64) -> u32 {
        let [rising, falling] = self.shifted(diagonals);
        match self.is_flipped {
            true => self.window.pack(falling, rising),
            false => self.window.pack(rising, falling),
        }
    }

    /// The row's columns that a placement can have, if it lacks the window bits of these diagonals.
    #[inline(always)]
    pub fn live(&self, row: usize, diagonals: u64) -> u32 {
        let mut live = low(self.columns as u32) as u32;
        for (way, avoided) in self.shifted(diagonals).into_iter().enumerate() {
            let first = self.firsts[row][way] + self.shifts[way];
            live &= !shift(avoided & self.window.diagonals() as u32, -first);
        }
        live
    }

    #[inline(always)]
    fn shifted(&self, diagonals: u64) -> [u32; 2] {
        [shift(diagonals as u32, self.shifts[0]), shift((diagonals >> 32) as u32, self.shifts[1])]
    }
}

/// To the left, by up to 31 places either way.
#[inline(always)]
fn shift(bits: u32, by: i32) -> u32 {
    (u64::from(bits) << 32 >> (32 - by)) as u32
}
