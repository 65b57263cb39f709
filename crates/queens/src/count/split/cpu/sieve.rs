//! Picking the swept placements that avoid a few diagonals, without looking at the others.
//!
//! Each page of 512 words has a bit plane for each diagonal of the window. Above those, a summary
//! marks the pages in which every word takes the diagonal. The words are sorted by their central
//! diagonals, so the summary alone rules out many pages, and the survivors lie close together.

use fearless_simd::{prelude::*, u8x64, u64x8};
use fearless_simd_macros::simd;

use crate::bits::{low, ones, planes};
use crate::count::split::Column;
use crate::count::split::lists::{MAX_SETS, Swept, Window};
use crate::simd::list_bits;

const FIRST_BIT: usize = 64 - Window::MAX_BITS;
const PAGE: usize = 512;
const BLOCKS_AT_ONCE: usize = 32;

/// A bit for each word of a page.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct PageBits([u64; PAGE / 64]);

pub(super) struct Index {
    pages: Vec<[PageBits; Window::MAX_BITS]>,
    summaries: Vec<[u64; 64]>,
    /// For each word, how many of the list's sets have a lower rank than its own.
    standings: Vec<[u8; 64]>,
    standing_of_set: [u8; MAX_SETS],
}

impl Index {
    pub fn new(words: &[u64], sets: &[Column]) -> Self {
        let mut pages = vec![[PageBits::default(); Window::MAX_BITS]; words.len().div_ceil(PAGE)];
        for (at, block) in words.chunks(64).enumerate() {
            for (bits, &plane) in pages[at / 8].iter_mut().zip(&planes(block)[FIRST_BIT..]) {
                bits.0[at % 8] = plane;
            }
        }
        let common: Vec<u64> =
            words.chunks(PAGE).map(|page| page.iter().fold(!0, |all, word| all & word)).collect();
        let mut ranks: Vec<u32> = sets.iter().map(|set| set.rank).collect();
        ranks.sort_unstable();
        let mut standing_of_set = [0; MAX_SETS];
        for (standing, set) in standing_of_set.iter_mut().zip(sets) {
            *standing = ranks.partition_point(|&rank| rank < set.rank) as u8;
        }
        let mut standings = vec![[0; 64]; words.len().div_ceil(64)];
        for (standing, &word) in standings.as_flattened_mut().iter_mut().zip(words) {
            *standing = standing_of_set[usize::from(word as u8)];
        }
        Self {
            pages,
            summaries: common.chunks(64).map(planes).collect(),
            standings,
            standing_of_set,
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pages[..]) + size_of_val(&self.standings[..])
    }
}

/// A worker's buffers for sieving one list.
#[derive(Default)]
pub(super) struct Sieve {
    /// The words whose column set counts.
    kept: Vec<PageBits>,
    /// The blocks of 64 words that have survivors, and which those are.
    found: Vec<(usize, u64)>,
    positions: Vec<u32>,
    survivors: Vec<u64>,
    len: usize,
    /// The bits that the survivors avoid.
    avoided: Option<u64>,
}

impl Sieve {
    /// Starts on a list, of which the `kept` sets count: all those up to some rank.
    #[simd]
    pub fn start<S: Simd>(&mut self, simd: S, swept: &Swept, index: &Index, kept: &[u8]) {
        let highest = kept.iter().map(|&set| index.standing_of_set[usize::from(set)]).max();
        let highest = u8x64::splat(simd, highest.unwrap_or(0));
        self.kept.clear();
        self.kept.resize(index.pages.len(), PageBits::default());
        for (at, (standings, words)) in
            index.standings.iter().zip(swept.words.chunks(64)).enumerate()
        {
            let counts = u8x64::load_array_ref(simd, standings).simd_le(highest).to_bitmask();
            self.kept[at / 8].0[at % 8] = counts & low(words.len() as u32);
        }
        self.found.resize(self.found.len().max(8 * index.pages.len() + 1), (0, 0));
        self.survivors.resize(self.survivors.len().max(swept.words.len()), 0);
        self.positions.resize(64 * BLOCKS_AT_ONCE, 0);
        self.avoided = None;
    }

    /// The words that count and have none of these bits.
    #[inline(always)]
    pub fn avoiding<S: Simd>(
        &mut self,
        simd: S,
        swept: &Swept,
        index: &Index,
        bits: u64,
    ) -> &[u64] {
        if self.avoided.replace(bits) != Some(bits) {
            let blocks = self.find_blocks(simd, index, bits);
            self.gather(simd, &swept.words, blocks);
        }
        &self.survivors[..self.len]
    }

    #[simd]
    fn find_blocks<S: Simd>(&mut self, simd: S, index: &Index, bits: u64) -> usize {
        let mut len = 0;
        for (first, summary) in (0..).step_by(64).zip(&index.summaries) {
            let ruled_out = ones(bits).fold(0, |any, bit| any | summary[bit as usize]);
            for page in ones(!ruled_out & low((self.kept.len() - first).min(64) as u32)) {
                let page = first + page as usize;
                let mut survivors = u64x8::load_array_ref(simd, &self.kept[page].0);
                for bit in ones(bits >> FIRST_BIT) {
                    survivors &= !u64x8::load_array_ref(simd, &index.pages[page][bit as usize].0);
                }
                let (found, mut count) = (&mut self.found[len..len + 8], 0);
                for (block, survivors) in survivors.to_array().into_iter().enumerate() {
                    found[count % 8] = (8 * page + block, survivors);
                    count += usize::from(survivors != 0);
                }
                len += count;
            }
        }
        len
    }

    /// Listing positions first takes less time than a loop over each block's bits.
    #[simd]
    fn gather<S: Simd>(&mut self, simd: S, words: &[u64], blocks: usize) {
        let mut len = 0;
        for found in self.found[..blocks].chunks(BLOCKS_AT_ONCE) {
            let mut listed = 0;
            for &(block, survivors) in found {
                listed += list_bits(
                    simd,
                    survivors.to_le_bytes(),
                    64 * block as u32,
                    &mut self.positions[listed..],
                );
            }
            for (out, &at) in self.survivors[len..].iter_mut().zip(&self.positions[..listed]) {
                *out = words[at as usize];
            }
            len += listed;
        }
        self.len = len;
    }
}
