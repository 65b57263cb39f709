//! What stands for the GPU's kernel in a build without the feature `gpu`. No card can be opened.

use super::tuning::Tuning;
use super::{GpuError, Unit};
use crate::count::{CountError, Plan};
use crate::monitor::{Monitor, Threads};
use crate::simd::Instructions;

type Finish<'a> = dyn Fn(u64, u128) -> Result<(), CountError> + 'a;

pub(crate) fn detect() -> Result<(), GpuError> {
    Err(GpuError::NotBuilt)
}

pub(crate) fn list_budget(_: &Plan) -> usize {
    0
}

/// It has no values, so none of its methods can be called. It is its own worker.
#[derive(Clone, Copy)]
pub(crate) enum Cards {}

impl Cards {
    pub fn open(
        _: &Plan,
        _: f64,
        _: Instructions,
        _: &Tuning,
        _: &Monitor,
    ) -> Result<Self, CountError> {
        Err(GpuError::NotBuilt.into())
    }

    pub fn workers(&self, _: Threads) -> usize {
        match *self {}
    }

    pub fn worker(&self) -> Self {
        match *self {}
    }

    pub fn add(&mut self, _: u64, _: &Unit, _: &Finish) -> Result<(), CountError> {
        match *self {}
    }

    pub fn flush(&mut self, _: &Finish) -> Result<(), CountError> {
        match *self {}
    }
}
