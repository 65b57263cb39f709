//! Where a count runs.

use super::{CountError, CountOptions, Method, gpu};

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
