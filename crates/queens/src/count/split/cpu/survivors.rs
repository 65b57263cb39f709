//! The placements that one layer is swept with, in the form that is quickest to sweep.

use fearless_simd::prelude::*;

use super::table::STRIP;
use crate::count::split::lists::Plane;
use crate::count::split::lists::fields::Fields;

/// The fields of a placement that have its first four pairs of squares, and any others.
pub(super) const NEAR: usize = 0;
pub(super) const FAR: usize = 2;
/// A sweep takes this many placements a step.
pub(super) const GROUP: usize = 4;

/// For each pair of a placement's rows, the offset in bytes of its plane. They come two to a
/// field, as a shift takes less time than a load.
#[derive(Clone, Copy)]
pub(super) struct Word([u32; 3]);

/// Words, with an array for each field.
#[derive(Clone, Copy)]
pub(super) struct Words<'a>([&'a [[u32; GROUP]]; 3]);

pub(super) struct Survivors {
    /// As the sieve leaves them.
    pub placements: Fields<3>,
    words: Fields<3>,
    /// For a dense tally: where each column's placements end, or 0 if it has none.
    pub ends: [u32; STRIP],
    /// For a sparse one: the column of each placement.
    pub columns: Vec<u8>,
}

impl Default for Survivors {
    fn default() -> Self {
        let (placements, words, columns) = Default::default();
        Self { placements, words, ends: [0; STRIP], columns }
    }
}

impl Survivors {
    /// Makes a word of each placement.
    #[inline(always)]
    pub fn make_words<S: Simd, const FIELDS: usize>(&mut self, simd: S) {
        let (placements, width) = (&self.placements, S::u32s::LEN);
        self.words.len = 0;
        let [even, odd, far] = self.words.appender::<3>(placements.len).arrays;
        let outputs = even.chunks_exact_mut(width).zip(odd.chunks_exact_mut(width));
        for ((even, odd), pairs) in outputs.zip(placements.padded(NEAR).chunks_exact(width)) {
            let pairs = S::u32s::from_slice(simd, pairs);
            offsets::<S>(pairs).store_slice(even);
            offsets::<S>(pairs >> 8).store_slice(odd);
        }
        if FIELDS > FAR {
            for (far, pairs) in
                far.chunks_exact_mut(width).zip(placements.padded(FAR).chunks_exact(width))
            {
                let pairs = S::u32s::from_slice(simd, pairs);
                offsets::<S>(pairs & 255 | pairs << 8).store_slice(far);
            }
        }
        self.words.len = placements.len.next_multiple_of(GROUP);
    }

    /// The words, padded to whole groups.
    #[inline(always)]
    pub fn words(&self) -> Words<'_> {
        let groups = |field| self.words.field(field).as_chunks().0;
        Words([groups(0), groups(1), groups(2)])
    }
}

/// The offsets of the planes that bytes 0 and 2 number.
#[inline(always)]
fn offsets<S: Simd>(pairs: S::u32s) -> S::u32s {
    (pairs & 0xff_00ff) << size_of::<Plane>().ilog2()
}

impl Word {
    #[inline(always)]
    pub fn offset(self, pair: usize) -> usize {
        let (field, upper) = if pair < 4 { (pair % 2, pair / 2) } else { (2, pair % 2) };
        usize::from((self.0[field] >> (16 * upper)) as u16)
    }
}

impl Words<'_> {
    #[inline(always)]
    pub fn groups(self) -> usize {
        self.0[0].len()
    }

    /// That many groups, from that one on.
    #[inline(always)]
    pub fn part(self, first: usize, groups: usize) -> Self {
        let [even, odd, far] = self.0;
        Self([&even[first..][..groups], &odd[first..][..groups], &far[first..][..groups]])
    }

    #[inline(always)]
    pub fn at(self, group: usize, place: usize) -> Word {
        Word([self.0[0][group][place], self.0[1][group][place], self.0[2][group][place]])
    }
}
