//! Packing loose layers, by splitting a list again and again.
//!
//! ```text
//! pack(placements, shared):
//!     while they can fill a layer:
//!         if enough of them take one more diagonal:
//!             pack(those, shared and that diagonal), and take back what is left over
//!         else:
//!             make a layer
//! ```
//!
//! Each placement is moved about once for each halving of the list, so lists can have millions.
//! Layers that share most of their diagonals come out together, which the sieve relies on.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::fields::{Appender, Fields, load};
use super::placer::{FALLING, RISING, SET, SET_SHIFT};
use super::prices::Prices;
use super::sliced::{LANES, LAYER_BITS, Layer, Pick};
use super::swept::Window;
use crate::monitor::{Monitor, Stopped};

/// This many vectors are enough to tell which diagonal is the most promising. A byte can count them.
const SAMPLE: usize = 128;
/// The share of an expected saving that is believed. A deeper layer also needs more sieving.
const TRUST: f32 = 0.4;
/// A child makes room for this many takers at a time.
const BATCH: usize = 4096;

/// Placements that all take some diagonals.
#[derive(Default)]
struct Branch {
    placements: Fields<3>,
    shared: u64,
    /// The share of swept placements that avoid those.
    pass: f32,
    /// With fewer placements than this, a layer here is worth less than one a branch higher.
    least: usize,
}

/// The branches from the root to the one that is being packed, and spare ones below.
pub(super) struct Tree(Vec<Branch>);

impl Default for Tree {
    fn default() -> Self {
        let branch = || Branch { least: 1, ..Default::default() };
        Self(std::iter::repeat_with(branch).take(Window::MAX_BITS + 2).collect())
    }
}

impl Tree {
    /// Where the placements go that are to be packed, all of which take these diagonals.
    pub fn empty_root(&mut self, shared: u64, prices: &Prices) -> &mut Fields<3> {
        let root = &mut self.0[0];
        let candidates =
            prices.candidates.iter().filter(|(diagonal, _)| shared >> diagonal & 1 == 1);
        (root.shared, root.pass) = (shared, candidates.map(|(_, taken)| 1.0 - taken).product());
        root.placements.len = 0;
        &mut root.placements
    }

    #[simd]
    pub fn pack<S: Simd>(
        &mut self,
        simd: S,
        prices: &Prices,
        monitor: &Monitor,
    ) -> Result<Vec<Box<Layer>>, Stopped> {
        let (mut layers, mut pick, mut depth) = (Vec::new(), Box::new(Pick::EMPTY), 0);
        loop {
            monitor.check()?;
            let (above, below) = self.0.split_at_mut(depth + 1);
            let (branch, above) = above.split_last_mut().expect("there is a root");
            if branch.placements.len < branch.least {
                let Some(parent) = above.last_mut() else { return Ok(layers) };
                parent.placements.extend::<3, 3>(&branch.placements);
                depth -= 1;
            } else if let Some(candidate) = branch.most_promising(simd, prices)
                && branch.split(simd, candidate, prices, &mut below[0])
            {
                depth += 1;
            } else {
                branch.take(&mut pick);
                layers.push(Layer::new(&pick));
            }
        }
    }
}

impl Branch {
    /// The [`Branch::least`] of a branch that shares this candidate too.
    #[inline(always)]
    fn least_with(&self, candidate: usize, prices: &Prices) -> usize {
        let cost = |pass: f32| pass + prices.overhead;
        let saving = cost(self.pass * (1.0 - prices.candidates[candidate].1)) / cost(self.pass);
        let saving = 1.0 - TRUST * (1.0 - saving);
        match prices.forced_depth {
            Some(depth) if self.shared.count_ones() < depth => 1,
            Some(_) => usize::MAX,
            None => (self.placements.len.min(LAYER_BITS) as f32 * saving) as usize + 1,
        }
    }

    /// The best diagonal that seems to have enough takers.
    #[inline(always)]
    fn most_promising<S: Simd>(&mut self, simd: S, prices: &Prices) -> Option<usize> {
        let len = self.placements.len;
        let (takers, sampled) = self.count_takers(simd, prices.window);
        let mut best = None;
        for (candidate, &(diagonal, _)) in prices.candidates.iter().enumerate() {
            let takers = takers[candidate + 32 - prices.candidates.len()];
            if self.shared >> diagonal & 1 == 0
                && takers as usize * len / sampled >= self.least_with(candidate, prices)
            {
                best =
                    best.max(Some((prices.promise(candidate, takers, sampled as u32), candidate)));
            }
        }
        best.map(|(_, candidate)| candidate)
    }

    /// How many of a sample take each bit of the window, and the size of the sample.
    #[inline(always)]
    fn count_takers<S: Simd>(&mut self, simd: S, window: Window) -> ([u32; 32], usize) {
        let (len, width) = (self.placements.len, S::u32s::LEN);
        self.placements.pad(RISING, 0);
        self.placements.pad(FALLING, 0);
        // Each byte of these counts one bit.
        let (mut sums, mut sampled) = ([S::u32s::splat(simd, 0); 8], 0);
        for at in (0..len).step_by(width * len.div_ceil(SAMPLE * width)) {
            let [rising, falling] = load(simd, &self.placements.all_padded::<2>(), at);
            let bits = window.pack(rising, falling);
            for (bit, sum) in (0..).zip(&mut sums) {
                *sum += bits >> bit & 0x0101_0101;
            }
            sampled += width.min(len - at);
        }
        let mut takers = [0; 32];
        for (bit, &sum) in sums.iter().enumerate() {
            for byte in 0..2 {
                let two = (sum >> (8 * byte as u32) & 0xff_00ff).reduce_sum();
                (takers[8 * byte + bit], takers[8 * byte + 16 + bit]) = (two & 0xffff, two >> 16);
            }
        }
        (takers, sampled)
    }

    /// Moves the candidate's takers to the child, if there are enough of them.
    #[inline(always)]
    fn split<S: Simd>(
        &mut self,
        simd: S,
        candidate: usize,
        prices: &Prices,
        child: &mut Self,
    ) -> bool {
        let ((diagonal, taken), len) = (prices.candidates[candidate], self.placements.len);
        (child.shared, child.pass) = (self.shared | 1 << diagonal, self.pass * (1.0 - taken));
        (child.least, child.placements.len) = (self.least_with(candidate, prices), 0);
        let (way, bit) = (diagonal as usize / 32, 1 << (diagonal % 32));
        self.placements.pad(way, 0);
        let mut others = Appender { len: 0, ..self.placements.appender::<3>(0) };
        // The takers' number is not known, and room for all would double the memory.
        for part in (0..len).step_by(BATCH) {
            let mut takers = child.placements.appender::<3>(BATCH);
            for at in (part..len.min(part + BATCH)).step_by(S::u32s::LEN) {
                let records = load(simd, &others.arrays, at);
                let one_way = if way == RISING { records[RISING] } else { records[FALLING] };
                let takes = (one_way & bit).simd_eq(bit);
                takers.push::<S>(records, takes);
                others.push::<S>(records, !takes);
            }
            child.placements.len = takers.len;
        }
        self.placements.len = len - child.placements.len;
        let is_enough = child.placements.len >= child.least;
        if !is_enough {
            self.placements.extend::<3, 3>(&child.placements);
        }
        is_enough
    }

    /// Takes as many placements as a layer holds. Neighbours of one set become twins, four bits
    /// apart in the first lanes, as a tally can add those together.
    #[inline(always)]
    fn take(&mut self, pick: &mut Pick) {
        let first = self.placements.len.saturating_sub(LAYER_BITS);
        let [rising, falling, sets] =
            [RISING, FALLING, SET].map(|f| &self.placements.field(f)[first..]);
        *pick = Pick { shared: self.shared, ..Pick::EMPTY };
        // The others fill the layer from its end, so any empty bits lie between.
        let (mut at, mut twins, mut others) = (0, 0, LAYER_BITS);
        while at < sets.len() {
            let is_twin = sets.get(at + 1) == Some(&sets[at]);
            let second = at + usize::from(is_twin);
            others -= usize::from(!is_twin);
            let places = if is_twin { [twins, twins + 1] } else { [others; 2] };
            for (place, at) in places.into_iter().zip([at, second]) {
                let bit = bit_at(place);
                pick.masks[bit] = u64::from(rising[at]) | u64::from(falling[at]) << 32;
                pick.sets[bit] = (sets[at] >> SET_SHIFT) as u16;
            }
            (at, twins) = (second + 1, twins + 2 * usize::from(is_twin));
        }
        pick.present = [u8::MAX; LANES];
        for place in twins..others {
            pick.present[place / 8] ^= 1 << (bit_at(place) % 8);
        }
        self.placements.len = first;
    }
}

/// A layer's bits in an order where twins are neighbours.
#[inline(always)]
fn bit_at(place: usize) -> usize {
    (place / 8 * 8 + place % 2 * 4 + place % 8 / 2) % LAYER_BITS
}
