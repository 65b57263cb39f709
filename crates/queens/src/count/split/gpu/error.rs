//! The driver's errors in words.

use std::ffi::CStr;

use cudarc::driver::DriverError;

use super::GpuError;

impl GpuError {
    pub(super) fn failed(card: usize, error: DriverError) -> Self {
        Self::Failed(card, describe(error))
    }
}

/// The driver's words for an error, and its name.
pub(super) fn describe(error: DriverError) -> String {
    let words = error.error_string().map_or("unknown error".into(), CStr::to_string_lossy);
    format!("{words} ({:?})", error.0)
}
