//! Packing layers of lanes, each by a climb.
//!
//! A lane needs eight placements on the same columns, so the more diagonals are asked for, the
//! emptier the layer. The climb adds the most promising diagonal while that gives more placements
//! for the price. It reads the whole list for each layer, which suits the short lists that lanes have.

use super::fields::Fields;
use super::placer::{FALLING, RISING, SET, SET_SHIFT};
use super::prices::Prices;
use super::sliced::{LANE_BITS, LANES, Layer, Pick};
use super::swept::Window;
use crate::bits::{low, planes};
use crate::monitor::{Monitor, Stopped};

const CANDIDATES: usize = Window::MAX_BITS;
/// This many placements are enough to tell which diagonal is the most promising.
const SAMPLE: u32 = 400;

/// How many lanes of each length, from 0 to 8.
type Lengths = [u32; LANE_BITS + 1];

/// The placements must be in the order of their sets.
#[inline(always)]
pub(super) fn pack(
    placements: &Fields<3>,
    prices: &Prices,
    monitor: &Monitor,
) -> Result<Vec<Box<Layer>>, Stopped> {
    let (mut pool, mut layers) = (Pool::new(placements, prices), Vec::new());
    while let Some(pick) = pool.next_layer(prices) {
        monitor.check()?;
        layers.push(Layer::new(pick));
    }
    layers.sort_by_key(|layer| layer.shared);
    Ok(layers)
}

/// The placements that are in no layer yet, as bits. Each set starts a new word.
struct Pool {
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
    #[inline(always)]
    fn new(placements: &Fields<3>, prices: &Prices) -> Self {
        let (mut masks, mut sets, mut starts, mut left) =
            (Vec::new(), Vec::new(), vec![0], Vec::new());
        let ways = placements.field(RISING).iter().zip(placements.field(FALLING));
        let mut all = ways.map(|(&rising, &falling)| u64::from(rising) | u64::from(falling) << 32);
        for set in placements.field(SET).chunk_by(|a, b| a == b) {
            masks.extend(all.by_ref().take(set.len()));
            left.extend(set.chunks(64).map(|word| low(word.len() as u32)));
            masks.resize(64 * left.len(), 0);
            starts.push(left.len());
            sets.resize(masks.len(), (set[0] >> SET_SHIFT) as u16);
        }
        let mut takers = vec![[0; CANDIDATES]; left.len()];
        for (takers, word) in takers.iter_mut().zip(masks.chunks(64)) {
            let planes = planes(word);
            for (takers, &(diagonal, _)) in takers.iter_mut().zip(&prices.candidates) {
                *takers = planes[diagonal as usize];
            }
        }
        let (selected, narrower) = (left.clone(), left.clone());
        Self { masks, sets, starts, takers, left, selected, narrower, pick: Box::new(Pick::EMPTY) }
    }

    /// Takes the best layer that a climb finds, until no placement is left.
    #[inline(always)]
    fn next_layer(&mut self, prices: &Prices) -> Option<&Pick> {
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
        let unused =
            (0..prices.candidates.len()).filter(|&at| shared >> prices.candidates[at].0 & 1 == 0);
        unused.max_by_key(|&at| prices.promise(at, counts[at], total))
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
