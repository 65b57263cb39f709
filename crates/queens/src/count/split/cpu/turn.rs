//! Transposing small matrices that are held in vectors.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::table::STRIP;
use crate::count::split::lists::{LANES, Plane};

/// In each group of twice `bits` bits, exchanges the upper
/// half of the first with the lower half of the second. That transposes a row of 2 x 2 matrices.
#[inline(always)]
pub(super) fn exchange<S: Simd, V: SimdInt<S, Element = u32>>(a: V, b: V, bits: u32) -> (V, V) {
    let lower = u32::MAX / ((1 << bits) + 1);
    (a & lower | b << bits & !lower, a >> bits & lower | b & !lower)
}

/// Reorders the rows so that their first elements come first, then their second, and so on.
#[inline(always)]
pub(super) fn interleave_rows<S: Simd, V: SimdBase<S>, const N: usize>(mut rows: [V; N]) -> [V; N] {
    for _ in 0..N.ilog2() {
        let before = rows;
        for i in 0..N / 2 {
            (rows[2 * i], rows[2 * i + 1]) = before[i].interleave(before[i + N / 2]);
        }
    }
    rows
}

/// Turns a plane for each of a strip's first `columns` into a plane for each lane, and spoils the first.
#[simd]
pub(super) fn turn<S: Simd>(
    simd: S,
    by_column: &mut [Plane; STRIP],
    columns: usize,
    by_lane: &mut [Plane; LANES],
) {
    match S::u32s::LEN {
        16 => turn_by::<S, 16>(simd, by_column, columns, by_lane),
        8 => turn_by::<S, 8>(simd, by_column, columns, by_lane),
        _ => turn_by::<S, 4>(simd, by_column, columns, by_lane),
    }
}

/// Shuffling bytes across a vector is slow. So shifts first gather four columns' bytes into each
/// of a vector's `WORDS` words, and only whole words are shuffled.
#[inline(always)]
fn turn_by<S: Simd, const WORDS: usize>(
    simd: S,
    by_column: &mut [Plane; STRIP],
    columns: usize,
    by_lane: &mut [Plane; LANES],
) {
    let (width, zero) = (4 * WORDS, S::u32s::splat(simd, 0));
    by_column[columns..].fill(Plane::ZERO);
    for planes in by_column.as_chunks_mut::<4>().0.iter_mut().take(columns.div_ceil(4)) {
        for part in (0..LANES).step_by(width) {
            let mut rows = [zero; 4];
            for (row, plane) in rows.iter_mut().zip(&*planes) {
                *row = S::u8s::from_slice(simd, &plane.0[part..][..width]).bitcast();
            }
            (rows[0], rows[1]) = exchange(rows[0], rows[1], 8);
            (rows[2], rows[3]) = exchange(rows[2], rows[3], 8);
            (rows[0], rows[2]) = exchange(rows[0], rows[2], 16);
            (rows[1], rows[3]) = exchange(rows[1], rows[3], 16);
            for (row, plane) in rows.iter().zip(planes.iter_mut()) {
                row.bitcast::<S::u8s>().store_slice(&mut plane.0[part..][..width]);
            }
        }
    }
    for column in (0..STRIP).step_by(width) {
        if column >= columns {
            by_lane.iter_mut().for_each(|plane| plane.0[column..][..width].fill(0));
            continue;
        }
        for lane in (0..LANES).step_by(width) {
            for byte in 0..4 {
                let mut rows = [zero; WORDS];
                for (index, row) in rows.iter_mut().enumerate() {
                    let plane = &by_column[column + 4 * index + byte];
                    *row = S::u8s::from_slice(simd, &plane.0[lane..][..width]).bitcast();
                }
                for (index, row) in interleave_rows(rows).iter().enumerate() {
                    let plane = &mut by_lane[lane + 4 * index + byte];
                    row.bitcast::<S::u8s>().store_slice(&mut plane.0[column..][..width]);
                }
            }
        }
    }
}
