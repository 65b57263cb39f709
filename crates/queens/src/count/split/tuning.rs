//! The settings that only tests, and devices with other costs, have reason to change.

use super::lists::{Layout, MAX_SETS};

/// Choices that change how a value is computed, but never the value.
#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    /// How many diagonals every layer's placements should share; `None` picks the fastest.
    pub sieve_depth: Option<u32>,
    /// How layers are arranged; `None` picks the faster.
    pub layout: Option<Layout>,
    /// Layers are loose if a swept placement is at peace with fewer than this of one column set's
    /// sliced ones; `None` picks what suits the processor.
    pub loose_below: Option<f64>,
    /// The most column sets in one sliced list, and in one swept list.
    pub list_lens: [usize; 2],
    /// A byte lane that reaches this is treated as overflowing.
    pub lane_limit: u8,
    /// A 16-bit cell that reaches this is treated as overflowing.
    pub cell_limit: u16,
}

impl Default for Tuning {
    fn default() -> Self {
        let list_lens = [1024, MAX_SETS];
        Self {
            sieve_depth: None,
            layout: None,
            loose_below: None,
            list_lens,
            lane_limit: u8::MAX,
            cell_limit: u16::MAX,
        }
    }
}
