//! What a caller can choose about a count.

use std::path::PathBuf;

use super::CountError;
use super::split::gpu;
use crate::monitor::{Monitor, Threads};
use crate::simd::SimdLevel;

/// A way to count.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// Whichever is faster for the board.
    #[default]
    Auto,
    /// The bit-sliced colour split.
    Split,
    /// A bitmask search, row by row.
    Backtrack,
    /// The solver's search, which branches on the row or column with the fewest open squares.
    Tightest,
}

/// The settings of [`count`](crate::count()).
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    /// How to count.
    pub method: Method,
    /// Count classes under the board's symmetries.
    pub unique: bool,
    /// A file that records finished units, so that the same call resumes after a stop or a crash.
    pub checkpoint: Option<PathBuf>,
    /// What does the counting.
    pub device: Device,
    /// Which vector instructions to use.
    pub simd: SimdLevel,
    /// How many threads to use.
    pub threads: Threads,
    /// Reports progress, and stops the count.
    pub monitor: Monitor,
}

/// What does the counting. A unit has the same value on each.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Device {
    /// The processor, as the GPU kernels have not been run on a real card.
    #[default]
    Auto,
    /// The processor.
    Cpu,
    /// Every NVIDIA card from Turing onwards. The processor builds their lists.
    Gpu,
}

impl CountOptions {
    /// Fails unless this machine can count with these settings.
    pub(super) fn check(&self) -> Result<(), CountError> {
        self.simd.detect()?;
        match (self.device, self.method) {
            (Device::Gpu, Method::Backtrack | Method::Tightest) => Err(CountError::BacktrackOnGpu),
            (Device::Gpu, _) => Ok(gpu::detect()?),
            _ => Ok(()),
        }
    }

    /// The method to plan with.
    pub(super) fn method_for_device(&self) -> Method {
        if self.device == Device::Gpu { Method::Split } else { self.method }
    }
}
