//! Counting any kind of unit on the processor.

use super::CountError;
use super::plan::Unit;
use super::split::cpu::{Kernel, Lists};
use super::split::{self, tuning::Tuning};
use crate::board::Symmetry;
use crate::frontier::Frontier;
use crate::monitor::Monitor;
use crate::simd::Instructions;
use crate::solve::Searcher;

/// One thread's buffers for each method.
pub(super) struct Worker<'a> {
    pub kernel: Kernel<'a>,
    frontier: Frontier,
    searcher: Searcher,
    monitor: &'a Monitor,
}

impl<'a> Worker<'a> {
    /// A worker serves one plan, as do its lists.
    pub fn new(
        simd: Instructions,
        lists: &'a Lists,
        tuning: &'a Tuning,
        monitor: &'a Monitor,
    ) -> Self {
        let kernel = Kernel::new(simd, lists, tuning, monitor);
        Self { kernel, frontier: Frontier::new(simd), searcher: Searcher::new(simd), monitor }
    }

    pub fn value(&mut self, unit: Unit) -> Result<u128, CountError> {
        let (solutions, rotation) = match unit {
            Unit::Split(unit) => return self.kernel.value(&unit),
            Unit::Search(search, index) => {
                (search.count(index, &mut self.frontier, self.monitor)?, search.rotation)
            }
            Unit::Start(tightest, index) => {
                (tightest.count(index, &mut self.searcher, self.monitor)?, Symmetry::Identity)
            }
            Unit::Unchanged(tightest, rotation) => {
                (tightest.count_unchanged(rotation, self.monitor)?, rotation)
            }
        };
        let rotations = if rotation == Symmetry::QuarterTurn { 2 } else { 1 };
        Ok(solutions * u128::from(rotations * split::Unit::SCALE))
    }
}
