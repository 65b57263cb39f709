//! For each pair of squares in two swept rows, the placements of a layer that neither attacks.
//!
//! A swept placement is then tested against the whole layer by one AND for each two of its queens.

use bytemuck::{Zeroable, bytes_of};
use fearless_simd::{prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::survivors::Word;
use crate::bits::ones;
use crate::count::split::lists::{LANES, Layer, Plane, Quarter, Squares};

const MAX_PAIRS: usize = Quarter::MAX_ROWS / 2;
/// The planes of one pair of rows.
const ENTRIES: usize = 256;
/// So many planes hold any offset of 16 bits, which spares the sweep a check of each.
const REACH: usize = (1 << 16) / LANES + 1;

/// A pair's number has its bits inverted, as in the sieve. The first plane is for padding.
#[derive(Zeroable)]
pub(super) struct Unattacked([Plane; (MAX_PAIRS - 1) * ENTRIES + REACH]);

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, plane: &Plane) -> u8x64<S> {
    u8x64::load_array_ref(simd, &plane.0)
}

impl Unattacked {
    /// Leaves out the squares that the layer's survivors cannot have.
    #[simd]
    pub fn tabulate<S: Simd>(&mut self, simd: S, layer: &Layer, squares: &Squares) {
        let present = load(simd, &layer.present);
        let mut firsts = [present; 16];
        for (pair, entries) in
            self.0.as_chunks_mut::<ENTRIES>().0.iter_mut().enumerate().take(pairs(squares.rows))
        {
            // A row past the last has one square, which attacks nothing.
            let live = |row| if row < squares.rows { squares.live(row, layer.shared) } else { 1 };
            let live_firsts = live(2 * pair);
            for column in ones(live_firsts).map(|column| column as usize % 16) {
                firsts[column] = present & !attacked(simd, layer, squares, 2 * pair, column);
            }
            for second in ones(live(2 * pair + 1)).map(|column| column as usize) {
                let attacked = attacked(simd, layer, squares, 2 * pair + 1, second);
                let entries = &mut entries[ENTRIES - 16 - second * squares.columns..][..16];
                for first in ones(live_firsts).map(|column| column as usize % 16) {
                    (firsts[first] & !attacked).store_array(&mut entries[15 - first].0);
                }
            }
        }
        self.0[0] = Plane::ZERO;
    }

    /// The layer's placements that are at peace with a swept one.
    #[inline(always)]
    pub fn by<S: Simd, const PAIRS: usize>(&self, simd: S, word: Word) -> u8x64<S> {
        let mut peaceful = u8x64::from_slice(simd, self.entry(word, 0));
        for pair in 1..PAIRS {
            peaceful &= u8x64::from_slice(simd, self.entry(word, pair));
        }
        peaceful
    }

    #[inline(always)]
    fn entry(&self, word: Word, pair: usize) -> &[u8] {
        let table = pair * ENTRIES * LANES;
        &bytes_of(&self.0)[table + word.offset(pair)..][..LANES]
    }
}

/// The layer's placements that attack a square of the swept list.
#[inline(always)]
fn attacked<S: Simd>(
    simd: S,
    layer: &Layer,
    squares: &Squares,
    row: usize,
    column: usize,
) -> u8x64<S> {
    let takers =
        |way| squares.diagonal(row, column, way).map_or(&Plane::ZERO, |bit| &layer.takes[bit]);
    load(simd, takers(0)) | load(simd, takers(1))
}

/// How many pairs of rows a sweep takes. Fewer than two are not worth a loop of their own.
pub(super) fn pairs(rows: usize) -> usize {
    rows.div_ceil(2).max(2)
}
