//! For each pair of squares in two swept rows, the placements of a layer that neither attacks.
//!
//! A swept placement is then tested against the whole layer by one AND for each two of its queens.

use fearless_simd::{prelude::*, u8x64};
use fearless_simd_macros::simd;

use crate::count::split::Placer;
use crate::count::split::lists::{Layer, Plane, Squares};

pub(super) struct Unattacked([[Plane; 256]; Placer::MAX_ROWS / 2]);

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, plane: &Plane) -> u8x64<S> {
    u8x64::load_array_ref(simd, &plane.0)
}

impl Unattacked {
    pub const EMPTY: Self = Self([[Plane::ZERO; 256]; Placer::MAX_ROWS / 2]);

    #[simd]
    pub fn tabulate<S: Simd>(&mut self, simd: S, layer: &Layer, squares: &Squares) {
        let present = load(simd, &layer.present);
        let single = |square: &[Option<u8>; 2]| {
            let takes = |diagonal: Option<u8>| {
                diagonal.map_or(&Plane::ZERO, |d| &layer.takes[usize::from(d) % 64])
            };
            present & !(load(simd, takes(square[0])) | load(simd, takes(square[1])))
        };
        let columns = squares.columns.max(1);
        let mut firsts = [present; 16];
        for (pair, entries) in self.0.iter_mut().enumerate().take(squares.rows.div_ceil(2).max(1)) {
            for (first, square) in firsts.iter_mut().zip(&squares.diagonals[2 * pair][..columns]) {
                *first = single(square);
            }
            let seconds = if 2 * pair + 1 < squares.rows { columns } else { 1 };
            for (entries, square) in
                entries.chunks_exact_mut(columns).zip(&squares.diagonals[2 * pair + 1][..seconds])
            {
                let second = single(square);
                for (entry, &first) in entries.iter_mut().zip(&firsts) {
                    (first & second).store_array(&mut entry.0);
                }
            }
        }
    }

    /// The layer's placements that are at peace with a swept one of `ROWS` rows.
    #[inline(always)]
    pub fn by<S: Simd, const ROWS: usize>(&self, simd: S, word: &u64) -> u8x64<S> {
        let mut peaceful = load(simd, self.entry::<ROWS>(word, 0));
        for pair in 1..ROWS.div_ceil(2) {
            peaceful &= load(simd, self.entry::<ROWS>(word, pair));
        }
        peaceful
    }

    /// Bits `64 * part` and on of [`Unattacked::by`].
    #[inline(always)]
    pub fn part_by<const ROWS: usize>(&self, word: &u64, part: usize) -> u64 {
        let bits = |pair| u64::from_le_bytes(self.entry::<ROWS>(word, pair).0.as_chunks().0[part]);
        (0..ROWS.div_ceil(2)).map(bits).fold(!0, |all, bits| all & bits)
    }

    #[inline(always)]
    fn entry<const ROWS: usize>(&self, word: &u64, pair: usize) -> &Plane {
        // Loading each byte takes fewer instructions than shifting it out of the word.
        let at = if cfg!(target_endian = "little") { pair + 1 } else { 6 - pair };
        // An odd row leaves half of its byte to the sieve.
        let number = bytemuck::bytes_of(word)[at] & if 2 * pair + 1 == ROWS { 15 } else { 255 };
        &self.0[pair][usize::from(number)]
    }
}

/// Evaluates the expression with the constant `$name` at a number that suits [`Unattacked::by`].
macro_rules! with_rows {
    ($rows:expr, $name:ident => $body:expr) => {
        with_rows!($rows, $name => $body; 0..=2 => 2, 3..=4 => 4, 5..=6 => 6, 7..=8 => 8, 9 => 9, 10 => 10, 11 => 11, _ => 12)
    };
    ($rows:expr, $name:ident => $body:expr; $($pattern:pat => $value:literal),*) => {
        match $rows {
            $($pattern => {
                const $name: usize = $value;
                $body
            })*
        }
    };
}
pub(super) use with_rows;
