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

    /// Different each time.
    pub fn unseeded() -> Self {
        Self::new(RandomState::new().hash_one(()))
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
