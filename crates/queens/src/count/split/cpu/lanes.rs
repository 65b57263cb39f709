//! Tallying a layer whose byte lanes each belong to one column set.

use fearless_simd::{prelude::*, u8x64};
use fearless_simd_macros::simd;

use super::kernel::Pairing;
use super::table::{Cell, STRIP, Table, interleave_rows};
use super::tabulate::{Unattacked, load, with_rows};
use crate::count::split::lists::{LANE_BITS, LANES, Layer, MAX_SETS, Plane};

/// So few placements cannot overflow a byte lane.
const SAFE_SWEEP: usize = u8::MAX as usize / LANE_BITS;

pub(super) struct LaneTally {
    /// For each swept column set, each lane's count. All zero between sweeps.
    sums: [Plane; MAX_SETS],
    /// The same counts by lane, for [`STRIP`] sets at a time.
    strips: [[[u8; STRIP]; LANES]; MAX_SETS / STRIP],
}

impl LaneTally {
    pub const EMPTY: Self =
        Self { sums: [Plane::ZERO; MAX_SETS], strips: [[[0; STRIP]; LANES]; MAX_SETS / STRIP] };

    /// Adds the pairs of the words and the layer to the table, in parts if a lane overflows.
    #[inline(always)]
    pub fn count<S: Simd, C: Cell>(
        &mut self,
        simd: S,
        pairing: &Pairing,
        layer: &Layer,
        unattacked: &Unattacked,
        mut words: &[u64],
        table: &mut Table<C>,
    ) {
        let mut part_len = words.len();
        while !words.is_empty() {
            let (part, rest) = words.split_at(part_len.min(words.len()));
            with_rows!(pairing.swept.0.rows.len(), ROWS => self.sweep::<S, ROWS>(simd, unattacked, part));
            if self.turn(simd, pairing.kept) >= pairing.lane_limit && part.len() > SAFE_SWEEP {
                part_len = part.len().div_ceil(2);
            } else {
                self.deposit(simd, pairing, layer, table);
                words = rest;
            }
        }
    }

    #[simd]
    fn sweep<S: Simd, const ROWS: usize>(
        &mut self,
        simd: S,
        unattacked: &Unattacked,
        words: &[u64],
    ) {
        for word in words {
            let peaceful = unattacked.by::<S, ROWS>(simd, word).count_ones();
            let sum = &mut self.sums[usize::from(*word as u8)];
            load(simd, sum).saturating_add(peaceful).store_array(&mut sum.0);
        }
    }

    /// Moves the sums into the strips, and gives the largest.
    #[simd]
    fn turn<S: Simd>(&mut self, simd: S, kept: &[u8]) -> u8 {
        let (zero, width) = (S::u8s::splat(simd, 0), S::u8s::LEN);
        let mut largest = zero;
        for (sets, strips) in kept.chunks(STRIP).zip(&mut self.strips) {
            for (part, strips) in
                strips.as_flattened_mut().chunks_exact_mut(STRIP * width).enumerate()
            {
                let mut rows = [zero; STRIP];
                for (i, row) in rows.iter_mut().enumerate() {
                    // A short strip reads its last set again, and finds it zeroed.
                    let set = usize::from(sets[i.min(sets.len() - 1)]);
                    let sums = &mut self.sums[set].0[part * width..][..width];
                    *row = S::u8s::from_slice(simd, sums);
                    zero.store_slice(sums);
                    largest = largest.max(*row);
                }
                for (row, out) in interleave_rows(rows).iter().zip(strips.chunks_exact_mut(width)) {
                    row.store_slice(out);
                }
            }
        }
        largest.reduce_max()
    }

    #[simd]
    fn deposit<S: Simd, C: Cell>(
        &self,
        simd: S,
        pairing: &Pairing,
        layer: &Layer,
        table: &mut Table<C>,
    ) {
        let ((first_row, first_column), len) =
            (pairing.corner, pairing.kept.len().next_multiple_of(STRIP));
        let used = u8x64::load_array_ref(simd, &layer.present.0)
            .simd_gt(u8x64::splat(simd, 0))
            .to_bitmask();
        for lane in crate::bits::ones(used).map(|lane| lane as usize) {
            let row = first_row + usize::from(layer.sets[LANE_BITS * lane]);
            let cells = &mut table.row_mut(row)[first_column..][..len];
            for (cells, strips) in cells.as_chunks_mut().0.iter_mut().zip(&self.strips) {
                C::add_strip(simd, cells, &strips[lane]);
            }
        }
    }
}
