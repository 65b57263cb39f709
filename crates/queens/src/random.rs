//! Random numbers that are the same on every machine, for seeded searches.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::monitor::{Monitor, Stopped};

pub(crate) struct Random(SplitMix64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    /// One of many streams that a seed has, which are independent of each other.
    pub fn stream(seed: u64, index: u64) -> Self {
        Self::new(Self::new(Self::new(seed).0.next_u64() ^ index).0.next_u64())
    }

    /// A seed that differs each time.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(())
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// The place of one of the shares, which add up to about `total`, by its size. `None` if all are 0.
    pub fn pick(&mut self, shares: impl Iterator<Item = f64>, total: f64) -> Option<usize> {
        let (mut left, mut picked) = (self.fraction() * total, None);
        for (at, share) in shares.enumerate() {
            picked = if share > 0.0 { Some(at) } else { picked };
            left -= share;
            if left < 0.0 {
                break;
            }
        }
        picked
    }

    /// Two numbers below the bound, for the price of one. Their chances may differ by a part in 2^32 / bound.
    #[inline]
    pub fn two_below(&mut self, bound: u32) -> [usize; 2] {
        let bits = self.0.next_u64();
        [bits >> 32, bits & u64::from(u32::MAX)]
            .map(|half| ((half * u64::from(bound)) >> 32) as usize)
    }

    /// A number below the bound, or 0 if that is 0.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Fisher and Yates's shuffle. It draws a batch ahead, so that cache misses overlap.
    pub fn shuffle<T>(&mut self, items: &mut [T], monitor: &Monitor) -> Result<(), Stopped> {
        const BATCH: usize = 64;
        for first in (0..items.len()).step_by(BATCH) {
            if first % (BATCH << 10) == 0 {
                monitor.check()?;
            }
            let batch = first..items.len().min(first + BATCH);
            let mut partners = [0; BATCH];
            for (at, partner) in batch.clone().zip(&mut partners) {
                *partner = self.below(at + 1);
                prefetch_index::prefetch_index(&*items, *partner);
            }
            batch.zip(partners).for_each(|(at, partner)| items.swap(at, partner));
        }
        Ok(())
    }
}
