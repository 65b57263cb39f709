//! Tallying a layer whose placements lie in any order, one peaceful pair at a time.
//!
//! A test for "any pair here?" would be mispredicted all the time. So a batch goes through a few
//! short loops with no branch in them, each narrowing down where the pairs are.

use fearless_simd::{prelude::*, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::kernel::Pairing;
use super::table::{Cell, Table};
use super::tabulate::{Unattacked, with_rows};
use crate::count::split::lists::{LAYER_BITS, Layer, MAX_SETS};
use crate::simd::list_bits;

const BATCH: usize = 512;
/// A layer's bits come in this many parts of 64.
const PARTS: usize = LAYER_BITS / 64;
const HITS: usize = BATCH * PARTS;

/// The placements in one part of the layer that are at peace with one swept placement.
#[derive(Clone, Copy)]
struct Hit {
    bits: u64,
    first_bit: u32,
    column: u32,
}

pub(super) struct LooseTally {
    /// For each placement of the batch, the parts of the layer that it has no pair in.
    empty_parts: [u8; BATCH],
    /// The placements with a pair, and then each such part, as `PARTS * placement + part`.
    lucky: [u32; BATCH],
    lucky_parts: [u32; HITS],
    hits: [[Hit; HITS]; 2],
    cells: [u32; HITS],
    column_of_set: [u32; MAX_SETS],
}

impl LooseTally {
    pub const EMPTY: Self = Self {
        empty_parts: [0; BATCH],
        lucky: [0; BATCH],
        lucky_parts: [0; HITS],
        hits: [[Hit { bits: 0, first_bit: 0, column: 0 }; HITS]; 2],
        cells: [0; HITS],
        column_of_set: [0; MAX_SETS],
    };

    pub fn start(&mut self, pairing: &Pairing) {
        for (column, &set) in (pairing.corner.1 as u32..).zip(pairing.kept) {
            self.column_of_set[usize::from(set)] = column;
        }
    }

    /// Adds the pairs of the words and the layer to the table.
    #[inline(always)]
    pub fn count<S: Simd, C: Cell>(
        &mut self,
        simd: S,
        pairing: &Pairing,
        layer: &Layer,
        unattacked: &Unattacked,
        words: &[u64],
        table: &mut Table<C>,
    ) {
        for batch in words.chunks(BATCH) {
            let hits = with_rows!(pairing.swept.0.rows.len(), ROWS => self.sweep::<S, ROWS>(simd, unattacked, batch));
            self.deposit(simd, hits, layer, table.rows_from(pairing.corner.0));
        }
    }

    /// Fills the first list of hits, and gives its length.
    #[simd]
    fn sweep<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        unattacked: &Unattacked,
        batch: &[u64],
    ) -> usize {
        self.empty_parts.fill(u8::MAX);
        for (word, empty) in batch.iter().zip(&mut self.empty_parts) {
            let peaceful: u64x8<S> = unattacked.by::<S, ROWS>(simd, word).bitcast();
            *empty = peaceful.simd_eq(u64x8::splat(simd, 0)).to_bitmask() as u8;
        }
        let mut lucky = 0;
        for (first, parts) in
            (0..batch.len() as u32).step_by(64).zip(self.empty_parts.as_chunks().0)
        {
            let any = !u8x64::load_array_ref(simd, parts)
                .simd_eq(u8x64::splat(simd, u8::MAX))
                .to_bitmask();
            lucky += list_bits(simd, any.to_le_bytes(), first, &mut self.lucky[lucky..]);
        }
        let mut len = 0;
        for &at in &self.lucky[..lucky] {
            let parts = !self.empty_parts[at as usize % BATCH];
            len += list_bits(simd, [parts], PARTS as u32 * at, &mut self.lucky_parts[len..]);
        }
        for (&number, hit) in self.lucky_parts[..len].iter().zip(&mut self.hits[0]) {
            let (word, part) = (&batch[number as usize / PARTS], number as usize % PARTS);
            let column = self.column_of_set[usize::from(*word as u8)];
            *hit = Hit {
                bits: unattacked.part_by::<ROWS>(word, part),
                first_bit: 64 * part as u32,
                column,
            };
        }
        len
    }

    /// Each round takes one bit from every hit, and passes on the hits that have more.
    #[simd]
    fn deposit<S: Simd, C: Cell>(
        &mut self,
        _: S,
        mut len: usize,
        layer: &Layer,
        (table, stride): (&mut [C], usize),
    ) {
        let [first, second] = &mut self.hits;
        let (mut hits, mut unfinished) = (first, second);
        while len > 0 {
            let mut left = 0;
            for (hit, cell) in hits[..len].iter().zip(&mut self.cells) {
                let set =
                    layer.sets[(hit.first_bit + hit.bits.trailing_zeros()) as usize % LAYER_BITS];
                *cell = u32::from(set) * stride as u32 + hit.column;
                let bits = hit.bits & hit.bits.wrapping_sub(1);
                unfinished[left % HITS] = Hit { bits, ..*hit };
                left += usize::from(bits != 0);
            }
            self.cells[..len].iter().for_each(|&cell| table[cell as usize].increment());
            (hits, unfinished, len) = (unfinished, hits, left);
        }
    }
}
