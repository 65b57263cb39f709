//! Choosing which placements share a layer.
//!
//! If all of a layer's placements take some diagonals, only the swept placements that avoid them
//! need a step, and each central diagonal about quarters those. But the more diagonals are asked for,
//! the emptier the layer. So each layer is made by a climb: add the most promising diagonal while
//! that gives more placements for the price. A poor choice costs time, never correctness.

use super::Quarter;
use super::sliced::{LANE_BITS, LANES, LAYER_BITS, Layout};
use super::swept::Window;
use crate::bits::{low, ones, planes};
use crate::simd::Instructions;

const CANDIDATES: usize = Window::MAX_BITS;
/// This many placements are enough to tell which diagonal is the most promising.
const SAMPLE: u32 = 400;

/// Loose, if a swept placement is at peace with few enough of one column set's sliced ones.
pub(super) fn best_layout(
    simd: Instructions,
    quarter: &Quarter,
    partner: &Quarter,
    limit: Option<f64>,
) -> Layout {
    let level = quarter.level;
    let peaceful =
        level.placements(quarter.queens()) * level.peace(quarter.queens(), partner.queens());
    // AVX-512 counts the bits of every lane in one instruction, which favours lanes.
    let usual = if crate::simd::vector_bytes(simd) == LANES { 0.006 } else { 0.012 };
    if peaceful < limit.unwrap_or(usual) { Layout::Loose } else { Layout::Lanes }
}

/// What layers cost, in sweeps of a whole swept list.
pub(super) struct Prices {
    /// The diagonals that a sieve can use, and the share of swept placements that take each.
    candidates: Vec<(u32, f32)>,
    /// The cost of a layer that sweeps nothing.
    overhead: f32,
    forced_depth: Option<u32>,
}

impl Prices {
    pub fn new(partner: &Quarter, layout: Layout, forced_depth: Option<u32>) -> Self {
        let (size, queens) = (partner.level.size, partner.queens());
        // A diagonal is taken about in proportion to its length.
        let half = size as f32 / 2.0;
        let taken = |diagonal: u32| {
            let from_centre = ((diagonal % 32) as f32 + 0.75 - half).abs();
            (0.75 * queens as f32 * (half - 0.8 * from_centre) / (half * half)).clamp(0.0, 0.9)
        };
        let sweeps_per_set = if layout == Layout::Lanes { 4.0 } else { 1.5 };
        Self {
            candidates: ones(Window::new(size, queens).diagonals())
                .map(|d| (d, taken(d)))
                .collect(),
            overhead: (sweeps_per_set / partner.level.placements(queens).max(0.01)) as f32,
            forced_depth,
        }
    }
}

/// The placements of one layer, by bit.
pub(super) struct Pick {
    pub masks: [u64; LAYER_BITS],
    pub sets: [u16; LAYER_BITS],
    pub present: [u8; LANES],
    pub shared: u64,
}

/// How many lanes of each length, from 0 to 8.
type Lengths = [u32; LANE_BITS + 1];

/// The placements that are in no layer yet, as bits. With lanes, each set starts a new word.
pub(super) struct Pool {
    masks: Vec<u64>,
    sets: Vec<u16>,
    /// Each set's first word, and then the end.
    starts: Vec<usize>,
    /// For each word and candidate diagonal, the placements that take it.
    takers: Vec<[u64; CANDIDATES]>,
    left: Vec<u64>,
    /// Those left that take the diagonals chosen so far, and those that take one more.
    selected: Vec<u64>,
    narrower: Vec<u64>,
    pick: Box<Pick>,
}

impl Pool {
    /// `ends` says where each set's masks end.
    #[inline(always)]
    pub fn new(by_set: &[u64], ends: &[usize], layout: Layout, prices: &Prices) -> Self {
        let (mut masks, mut sets, mut starts, mut left) =
            (Vec::new(), Vec::new(), vec![0], Vec::new());
        let mut start = 0;
        for (set, &end) in (0..).zip(ends) {
            masks.extend_from_slice(&by_set[std::mem::replace(&mut start, end)..end]);
            if layout == Layout::Lanes || end == by_set.len() {
                left.extend(masks[64 * left.len()..].chunks(64).map(|word| low(word.len() as u32)));
                masks.resize(64 * left.len(), 0);
                starts.push(left.len());
            }
            sets.resize(masks.len(), set);
        }
        let mut takers = vec![[0; CANDIDATES]; left.len()];
        for (takers, word) in takers.iter_mut().zip(masks.chunks(64)) {
            let planes = planes(word);
            for (takers, &(diagonal, _)) in takers.iter_mut().zip(&prices.candidates) {
                *takers = planes[diagonal as usize];
            }
        }
        let (selected, narrower) = (left.clone(), left.clone());
        let pick =
            Pick { masks: [0; LAYER_BITS], sets: [0; LAYER_BITS], present: [0; LANES], shared: 0 };
        Self { masks, sets, starts, takers, left, selected, narrower, pick: Box::new(pick) }
    }

    /// Takes the best layer that a climb finds, until no placement is left.
    #[inline(always)]
    pub fn next_layer(&mut self, prices: &Prices) -> Option<&Pick> {
        self.selected.copy_from_slice(&self.left);
        let (mut total, mut lengths) = self.fullest_layer(&self.selected);
        if total == 0 {
            return None;
        }
        let value = |lengths: &Lengths, pass: f32| {
            (0..).zip(lengths).map(|(len, lanes)| len * lanes).sum::<u32>() as f32
                / (pass + prices.overhead)
        };
        let (mut shared, mut pass) = (0_u64, 1.0);
        while let Some(candidate) = self.most_promising(total, shared, prices) {
            let (diagonal, taken) = prices.candidates[candidate];
            for ((narrower, selected), takers) in
                self.narrower.iter_mut().zip(&self.selected).zip(&self.takers)
            {
                *narrower = selected & takers[candidate];
            }
            let (fewer, shorter) = self.fullest_layer(&self.narrower);
            let gains = match prices.forced_depth {
                Some(depth) => fewer > 0 && shared.count_ones() < depth,
                None => value(&shorter, pass * (1.0 - taken)) > value(&lengths, pass),
            };
            if !gains {
                break;
            }
            std::mem::swap(&mut self.selected, &mut self.narrower);
            (total, lengths, shared, pass) =
                (fewer, shorter, shared | 1 << diagonal, pass * (1.0 - taken));
        }
        (self.pick.shared, self.pick.present) = (shared, [0; LANES]);
        self.take(lengths);
        Some(&self.pick)
    }

    /// The diagonal that stops the most swept placements for the selected ones that it loses.
    #[inline(always)]
    fn most_promising(&self, selected: u32, shared: u64, prices: &Prices) -> Option<usize> {
        let (mut counts, mut total) = ([0; CANDIDATES], 0);
        let words =
            self.selected.iter().zip(&self.takers).step_by((selected / SAMPLE).max(1) as usize);
        for (word, takers) in words.filter(|&(&word, _)| word != 0) {
            total += word.count_ones();
            for (count, takers) in counts.iter_mut().zip(takers) {
                *count += (word & takers).count_ones();
            }
        }
        let promise = |&at: &usize| {
            prices.candidates[at].1 * counts[at] as f32 / (total - counts[at] + 1) as f32
        };
        let unused =
            (0..prices.candidates.len()).filter(|&at| shared >> prices.candidates[at].0 & 1 == 0);
        unused.max_by_key(|at| promise(at).to_bits())
    }

    /// How many placements the selection has, and the lanes of the fullest layer made of them.
    #[inline(always)]
    fn fullest_layer(&self, selection: &[u64]) -> (u32, Lengths) {
        let (mut total, mut lanes, mut full) = (0, [0; LANE_BITS + 1], 0);
        for set in self.starts.windows(2) {
            let count = count(&selection[set[0]..set[1]]);
            total += count;
            full += count / LANE_BITS as u32;
            lanes[count as usize % LANE_BITS] += 1;
        }
        (lanes[0], lanes[LANE_BITS]) = (0, full);
        let mut room = LANES as u32;
        for count in lanes.iter_mut().rev() {
            *count = room.min(*count);
            room -= *count;
        }
        (total, lanes)
    }

    /// Takes lanes of those lengths from the selection, from the sets that have the most first.
    #[inline(always)]
    fn take(&mut self, mut wanted: Lengths) {
        let mut sets: Vec<(u32, usize)> = self
            .starts
            .windows(2)
            .map(|set| (count(&self.selected[set[0]..set[1]]), set[0]))
            .collect();
        if sets.len() > LANES && wanted[LANE_BITS] as usize == LANES {
            sets.select_nth_unstable_by(LANES, |a, b| b.cmp(a));
        }
        let mut lane = 0;
        while !sets.is_empty() {
            sets.retain_mut(|(count, word)| {
                let len = LANE_BITS.min(*count as usize);
                if wanted[len] == 0 {
                    return false;
                }
                wanted[len] -= 1;
                *count -= len as u32;
                self.fill_lane(lane, len, word);
                lane += 1;
                true
            });
        }
    }

    #[inline(always)]
    fn fill_lane(&mut self, lane: usize, len: usize, word: &mut usize) {
        self.pick.present[lane] = low(len as u32) as u8;
        for slot in LANE_BITS * lane..LANE_BITS * lane + len {
            while self.selected[*word] == 0 {
                *word += 1;
            }
            let bit = self.selected[*word].trailing_zeros() as usize;
            self.selected[*word] ^= 1 << bit;
            self.left[*word] ^= 1 << bit;
            self.pick.masks[slot] = self.masks[64 * *word + bit];
            self.pick.sets[slot] = self.sets[64 * *word + bit];
        }
    }
}

#[inline(always)]
fn count(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}
