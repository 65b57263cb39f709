//! Lists that keep each field of their records in an array of its own.
//!
//! A vector then holds one field of many records, so one test and one compress for each field
//! pick from 16 records at once.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;

/// The most records in a vector. Every array has this many to spare after its last record.
pub(super) const SPARE: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u32; SPARE]);

/// Records of up to `N` fields. Those that a list does not use take no memory.
pub(crate) struct Fields<const N: usize> {
    arrays: [Vec<CacheLine>; N],
    pub len: usize,
}

/// Adds records of `N` fields to arrays that have room for them.
pub(crate) struct Appender<'a, const N: usize> {
    pub arrays: [&'a mut [u32]; N],
    pub len: usize,
}

impl<const N: usize> Default for Fields<N> {
    fn default() -> Self {
        Self { arrays: [const { Vec::new() }; N], len: 0 }
    }
}

impl<const N: usize> Fields<N> {
    #[inline(always)]
    pub fn field(&self, field: usize) -> &[u32] {
        &cast_slice(&self.arrays[field])[..self.len]
    }

    /// The field, and whatever follows it up to the end of a vector.
    #[inline(always)]
    pub fn padded(&self, field: usize) -> &[u32] {
        cast_slice(&self.arrays[field][..self.len.div_ceil(SPARE)])
    }

    /// The first `M` fields, [padded](Fields::padded).
    #[inline(always)]
    pub fn all_padded<const M: usize>(&self) -> [&[u32]; M] {
        let mut arrays = [&[][..]; M];
        for (field, array) in arrays.iter_mut().enumerate() {
            *array = self.padded(field);
        }
        arrays
    }

    /// Sets the field in the spare records, so that they pass or fail a test.
    #[inline(always)]
    pub fn pad(&mut self, field: usize, value: u32) {
        cast_slice_mut(&mut self.arrays[field])[self.len..][..SPARE].fill(value);
    }

    /// Makes room for `more` records in the first `M` fields. The caller sets the new length.
    #[inline(always)]
    pub fn appender<const M: usize>(&mut self, more: usize) -> Appender<'_, M> {
        let lines = (self.len + more).div_ceil(SPARE) + 1;
        let arrays: &mut [_; M] = self.arrays.first_chunk_mut().expect("M is at most N");
        let mut slices: [&mut [u32]; M] = std::array::from_fn(|_| Default::default());
        for (slice, array) in slices.iter_mut().zip(arrays) {
            if array.len() < lines {
                array.resize(lines, CacheLine::zeroed());
            }
            *slice = cast_slice_mut(&mut array[..lines]);
        }
        Appender { arrays: slices, len: self.len }
    }

    /// Adds the first `M` fields of the other's records.
    #[inline(always)]
    pub fn extend<const M: usize, const K: usize>(&mut self, other: &Fields<K>) {
        let appender = self.appender::<M>(other.len);
        for (field, array) in appender.arrays.into_iter().enumerate() {
            array[appender.len..][..other.len].copy_from_slice(other.field(field));
        }
        self.len += other.len;
    }
}

impl<const N: usize> Appender<'_, N> {
    /// Adds the chosen records.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, records: [S::u32s; N], chosen: S::mask32s) {
        for (array, field) in self.arrays.iter_mut().zip(&records) {
            field.compress(chosen).store_slice(&mut array[self.len..][..S::u32s::LEN]);
        }
        self.len += chosen.to_bitmask().count_ones() as usize;
    }
}

/// A vector of each array, from that record on.
#[inline(always)]
pub(crate) fn load<S: Simd, const N: usize>(
    simd: S,
    arrays: &[impl AsRef<[u32]>; N],
    at: usize,
) -> [S::u32s; N] {
    let mut records = [S::u32s::splat(simd, 0); N];
    for (field, array) in records.iter_mut().zip(arrays) {
        *field = S::u32s::from_slice(simd, &array.as_ref()[at..][..S::u32s::LEN]);
    }
    records
}
