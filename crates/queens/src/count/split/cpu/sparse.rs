//! Tallying a loose layer in which pairs at peace are rare, one pair at a time.
//!
//! A test for "any pair here?" would be mispredicted all the time. So a batch goes through a few
//! short loops with no branch in them, each narrowing down where the pairs are.

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u8x64, u64x8};
use fearless_simd_macros::simd;

use super::pending::Rows;
use super::survivors::{GROUP, Survivors, Words};
use super::table::{Cell, STRIP};
use super::tabulate::Unattacked;
use crate::bits::ones;
use crate::count::split::lists::{LAYER_BITS, Layer};
use crate::simd::list_bits;

const BATCH: usize = 512;
/// A layer's bits come in this many parts of 64.
const PARTS: usize = LAYER_BITS / 64;

#[derive(Zeroable)]
pub(super) struct SparseTally {
    /// For each placement of the batch, the parts of the layer that it has a pair in.
    parts: [u8; BATCH],
    /// The placements that have any.
    lucky: [u32; BATCH],
    /// The bits of each such part, and its first bit's number above its placement's column.
    bits: [u64; BATCH * PARTS],
    places: [u64; BATCH * PARTS],
}

impl SparseTally {
    /// Adds the pairs of the survivors and the layer to the strip, and gives about how many.
    #[inline(always)]
    pub fn count<S: Simd, C: Cell, const PAIRS: usize>(
        &mut self,
        simd: S,
        (layer, unattacked): (&Layer, &Unattacked),
        survivors: &Survivors,
        rows: &mut Rows<C>,
    ) -> usize {
        let (all, mut found) = (survivors.words(), 0);
        for first in (0..all.groups()).step_by(BATCH / GROUP) {
            let words = all.part(first, (BATCH / GROUP).min(all.groups() - first));
            self.sweep::<S, PAIRS>(simd, unattacked, words);
            let columns = &survivors.columns[GROUP * first..];
            let len = self.list_parts::<S, PAIRS>(simd, unattacked, words, columns);
            self.deposit(simd, len, layer, rows);
            found += len;
        }
        found
    }

    #[simd]
    fn sweep<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        unattacked: &Unattacked,
        words: Words,
    ) {
        self.parts.fill(0);
        let words = words.part(0, words.groups());
        for (group, parts) in (0..words.groups()).zip(self.parts.as_chunks_mut::<GROUP>().0) {
            for (place, parts) in parts.iter_mut().enumerate() {
                let peaceful: u64x8<S> =
                    unattacked.by::<S, PAIRS>(simd, words.at(group, place)).bitcast();
                *parts = peaceful.simd_ne(0).to_bitmask() as u8;
            }
        }
    }

    /// Lists the parts that have a pair, and gives their number.
    #[simd]
    fn list_parts<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        unattacked: &Unattacked,
        words: Words,
        columns: &[u8],
    ) -> usize {
        let mut lucky = 0;
        for (first, parts) in
            (0..(GROUP * words.groups()) as u32).step_by(64).zip(self.parts.as_chunks().0)
        {
            let any = u8x64::load_array_ref(simd, parts).simd_ne(0).to_bitmask();
            lucky += list_bits(simd, any.to_le_bytes(), first, &mut self.lucky[lucky..]);
        }
        let (mut len, width) = (0, S::u64s::LEN);
        let first_bits = u64x8::from_fn(simd, |part| 64 * part as u64 * STRIP as u64);
        for at in self.lucky[..lucky].iter().map(|&at| at as usize) {
            let peaceful: u64x8<S> =
                unattacked.by::<S, PAIRS>(simd, words.at(at / GROUP, at % GROUP)).bitcast();
            let places = first_bits | u64::from(columns[at]);
            for vector in 0..PARTS / width {
                let bits =
                    S::u64s::from_slice(simd, &peaceful.as_slice()[vector * width..][..width]);
                let places =
                    S::u64s::from_slice(simd, &places.as_slice()[vector * width..][..width]);
                let has_pair = bits.simd_ne(0);
                bits.compress(has_pair).store_slice(&mut self.bits[len..][..width]);
                places.compress(has_pair).store_slice(&mut self.places[len..][..width]);
                len += has_pair.to_bitmask().count_ones() as usize;
            }
        }
        len
    }

    #[simd]
    fn deposit<S: Simd, C: Cell>(&self, _: S, len: usize, layer: &Layer, rows: &mut Rows<C>) {
        let mut rows = rows.reborrow();
        for (&bits, &place) in self.bits[..len].iter().zip(&self.places) {
            for bit in ones(bits) {
                let row = layer.sets[(place as usize / STRIP + bit as usize) % LAYER_BITS];
                rows.raise(row, place as usize % STRIP, 1);
            }
        }
    }
}
