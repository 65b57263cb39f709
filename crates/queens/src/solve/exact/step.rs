//! One step of the walker: placing a queen, and finding the line with the fewest squares left.

use std::cell::Cell;

use fearless_simd::prelude::*;

use super::layout::{BLOCK_BYTES, Block, LINE_BITS, Layout};

/// Makes `child` the parent's state with a queen on the next square of the lane at `slot`.
/// The first `wide` vectors have the lanes of `V`, and the others those of 16 bits. Gives the least key.
#[inline(always)]
pub(super) fn step<S: Simd, V, const WIDTH: usize>(
    simd: S,
    layout: &Layout,
    (ranks, wide): (&[[u8; WIDTH]], usize),
    states: &mut [Block],
    slot: usize,
    [parent, child]: [usize; 2],
) -> u16
where
    V: SimdInt<S, ByteVector = S::u8s>,
{
    let (vectors, lane_bytes) = (ranks.len(), size_of::<V::Element>());
    let stride = vectors.next_multiple_of(BLOCK_BYTES / WIDTH);
    let (parent, child, square_bytes) =
        (parent * stride, child * stride, bytemuck::cast_slice(&layout.survivors));
    // A narrow lane is read with the next one above it. It has a square left, so that does no harm.
    let (lane_at, mut lane) =
        (parent * WIDTH + 2 * slot..parent * WIDTH + 2 * slot + lane_bytes, [0; 8]);
    lane[..lane_bytes].copy_from_slice(&bytemuck::cast_slice(states)[lane_at.clone()]);
    let lane = u64::from_le_bytes(lane);
    let square = usize::from(layout.square_at[16 * slot + lane.trailing_zeros() as usize]) * stride;

    let survivors = &<[u8]>::as_chunks::<WIDTH>(square_bytes).0[square..square + vectors];
    let cells = bytemuck::cast_slice_mut(states).as_chunks_mut::<WIDTH>().0;
    let cells = Cell::from_mut(cells).as_slice_of_cells();
    let (from, to) = (&cells[parent..parent + vectors], &cells[child..child + vectors]);
    let load = |bytes: [u8; WIDTH]| S::u8s::from_slice(simd, &bytes);
    let mut least = S::u16s::splat(simd, u16::MAX);
    for at in 0..vectors {
        let (lanes, mut bytes) = (load(from[at].get()) & load(survivors[at]), [0; WIDTH]);
        lanes.store_slice(&mut bytes);
        to[at].set(bytes);
        let widths = match at < wide {
            true => S::u16s::from_bytes(V::from_bytes(lanes).count_ones().to_bytes()),
            false => S::u16s::from_bytes(lanes).count_ones(),
        };
        least = least.min((widths << LINE_BITS) + S::u16s::from_bytes(load(ranks[at])));
    }
    bytemuck::cast_slice_mut(states)[lane_at]
        .copy_from_slice(&(lane & (lane - 1)).to_le_bytes()[..lane_bytes]);
    least.reduce_min()
}
