//! Tallying a loose layer in which pairs at peace are common.
//!
//! Each of the layer's placements has a counter, held as four planes, so that a few logical steps
//! add a sweep to all 512. When a column is done, its counters are put aside. Those of a whole
//! strip are then turned, and each placement adds 64 of them to its row at once.
//!
//! ```text
//! four planes of bits  ->  half bytes  ->  pending bytes  ->  the table
//! ```

use bytemuck::Zeroable;
use fearless_simd::{prelude::*, u8x64, u32x16};
use fearless_simd_macros::simd;

use super::pending::{FULL, Rows};
use super::survivors::{GROUP, Survivors, Words};
use super::table::{Cell, STRIP};
use super::tabulate::{Unattacked, load};
use super::turn::{exchange, turn};
use crate::bits::ones;
use crate::count::split::lists::{LANE_BITS, LANES, Layer, Plane};
use crate::simd::add_bits;

/// So many lanes' counters cannot make a byte wrap that was not full.
const LANES_AT_ONCE: usize = (256 - FULL as usize) / (2 * 15);

#[derive(Zeroable)]
pub(super) struct DenseTally {
    /// For each column, the counters of bits `i` and `i + 4` of each lane are in plane `i`.
    by_column: [[Plane; STRIP]; 4],
    by_lane: [Plane; LANES],
}

impl DenseTally {
    /// Adds the pairs of the layer and the survivors, which are in groups, to the strip.
    #[inline(always)]
    pub fn count<S: Simd, C: Cell, const PAIRS: usize>(
        &mut self,
        simd: S,
        (layer, unattacked): (&Layer, &Unattacked),
        survivors: &Survivors,
        columns: usize,
        rows: &mut Rows<C>,
    ) {
        let carry = |column, bits: &Plane| carry(layer, bits, column, rows);
        self.sweep::<S, PAIRS>(simd, unattacked, survivors, columns, carry);
        for (bit, by_column) in self.by_column.iter_mut().enumerate() {
            turn(simd, by_column, columns, &mut self.by_lane);
            deposit(simd, &self.by_lane, layer, bit, rows);
        }
    }

    /// Puts each column's counters aside. `carry` gets the column and bits of those that wrap.
    #[simd]
    fn sweep<S: Simd, const PAIRS: usize>(
        &mut self,
        simd: S,
        unattacked: &Unattacked,
        survivors: &Survivors,
        columns: usize,
        mut carry: impl FnMut(usize, &Plane),
    ) {
        let (words, mut first) = (survivors.words(), 0);
        for (column, &end) in survivors.ends.iter().enumerate().take(columns) {
            let groups = first..first.max(end as usize / GROUP);
            let mut counters = Counters::new(simd);
            let mut wrapped = u32x16::splat(simd, 0);
            let words = words.part(groups.start, groups.len());
            for group in 0..groups.len() {
                wrapped |= counters.add::<PAIRS>(unattacked, words, group);
            }
            self.put_aside(column, counters.0);
            // That is rare, so only a second sweep looks at each group's carries.
            if wrapped.simd_ne(0).any_true() {
                counters = Counters::new(simd);
                for group in 0..groups.len() {
                    let wrapped = counters.add::<PAIRS>(unattacked, words, group);
                    if wrapped.simd_ne(0).any_true() {
                        carry(column, &Plane(wrapped.bitcast::<u8x64<S>>().to_array()));
                    }
                }
            }
            first = groups.end;
        }
    }

    /// Turns a column's counters from planes of bits to half bytes.
    #[inline(always)]
    fn put_aside<S: Simd>(&mut self, column: usize, mut planes: [u32x16<S>; 4]) {
        (planes[0], planes[1]) = exchange(planes[0], planes[1], 1);
        (planes[2], planes[3]) = exchange(planes[2], planes[3], 1);
        (planes[0], planes[2]) = exchange(planes[0], planes[2], 2);
        (planes[1], planes[3]) = exchange(planes[1], planes[3], 2);
        for (plane, by_column) in planes.iter().zip(&mut self.by_column) {
            plane.bitcast::<u8x64<S>>().store_array(&mut by_column[column].0);
        }
    }
}

/// A counter for each placement of a layer, as the planes of its four bits, lowest first.
struct Counters<S: Simd>([u32x16<S>; 4]);

impl<S: Simd> Counters<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self([u32x16::splat(simd, 0); 4])
    }

    /// Sweeps a group of words, and gives the counters that wrapped.
    #[inline(always)]
    fn add<const PAIRS: usize>(
        &mut self,
        unattacked: &Unattacked,
        words: Words,
        group: usize,
    ) -> u32x16<S> {
        let [units, twos, fours, eights] = &mut self.0;
        let mut peaceful = [*units; GROUP];
        for (place, peaceful) in peaceful.iter_mut().enumerate() {
            *peaceful = unattacked.by::<S, PAIRS>(units.simd, words.at(group, place)).bitcast();
        }
        let two = add_bits(units, peaceful[0], peaceful[1]);
        let two_more = add_bits(units, peaceful[2], peaceful[3]);
        let four = add_bits(twos, two, two_more);
        let eight = *fours & four;
        let sixteen = *eights & eight;
        (*fours, *eights) = (*fours ^ four, *eights ^ eight);
        sixteen
    }
}

/// Adds the counters of that bit of each lane, and those of the bit four above, to their rows.
#[simd]
fn deposit<S: Simd, C: Cell>(
    simd: S,
    by_lane: &[Plane; LANES],
    layer: &Layer,
    bit: usize,
    rows: &mut Rows<C>,
) {
    let mut rows = rows.reborrow();
    let sets = layer.sets.as_chunks::<{ LANE_BITS * LANES_AT_ONCE }>().0;
    for (index, (lanes, sets)) in
        by_lane.as_chunks::<LANES_AT_ONCE>().0.iter().zip(sets).enumerate()
    {
        let mut sums = u8x64::splat(simd, 0);
        let are_twins = (index + 1) * LANES_AT_ONCE <= layer.twin_lanes;
        for (lane, counters) in lanes.iter().enumerate() {
            let (lower, at) = (load(simd, counters), LANE_BITS * lane + bit % 4);
            let upper: u8x64<S> = (lower.bitcast::<u32x16<S>>() >> 4).bitcast();
            sums |= match are_twins {
                true => rows.add(sets[at], (lower & 15) + (upper & 15)),
                false => rows.add(sets[at], lower & 15) | rows.add(sets[at + 4], upper & 15),
            };
        }
        if sums.simd_ge(FULL).any_true() {
            for &row in sets[bit % 4..].iter().step_by(4) {
                rows.settle_if_full(simd, row);
            }
        }
    }
}

/// Adds to the table what these counters of a column lost by wrapping.
#[cold]
fn carry<C: Cell>(layer: &Layer, bits: &Plane, column: usize, rows: &mut Rows<C>) {
    for (&bits, sets) in bits.0.as_chunks().0.iter().zip(layer.sets.as_chunks::<64>().0) {
        for bit in ones(u64::from_le_bytes(bits)) {
            rows.raise(sets[bit as usize], column, 16);
        }
    }
}
