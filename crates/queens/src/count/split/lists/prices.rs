//! What a layer is expected to cost, by the diagonals that its placements share.
//!
//! If all of a layer's placements take some diagonals, only the swept placements that avoid them
//! need a step, and each central diagonal about halves those. A poor choice costs time, never
//! correctness.

use super::Quarter;
use super::swept::Window;
use crate::bits::ones;

/// Costs are in sweeps of a whole swept list.
pub(super) struct Prices {
    /// The diagonals that a sieve can use, and the share of swept placements that take each.
    pub candidates: Vec<(u32, f32)>,
    /// The cost of a layer that sweeps nothing.
    pub overhead: f32,
    pub window: Window,
    pub forced_depth: Option<u32>,
}

impl Prices {
    /// A layer costs `sweeps_per_set` for each swept column set, however few placements survive.
    pub fn new(
        swept: &Quarter,
        window: Window,
        sweeps_per_set: f64,
        forced_depth: Option<u32>,
    ) -> Self {
        let (size, queens) = (swept.level.size, swept.queens());
        // A diagonal is taken about in proportion to its length.
        let half = size as f32 / 2.0;
        let taken = |diagonal: u32| {
            let from_centre = ((diagonal % 32) as f32 + 0.75 - half).abs();
            (0.75 * queens as f32 * (half - 0.8 * from_centre) / (half * half)).clamp(0.0, 0.9)
        };
        Self {
            candidates: ones(window.diagonals()).map(|d| (d, taken(d))).collect(),
            overhead: (sweeps_per_set / swept.level.placements(queens).max(0.01)) as f32,
            window,
            forced_depth,
        }
    }

    /// How many swept placements a candidate stops, for the sliced ones that it loses, if `takers`
    /// out of `total` take it. The number only serves to compare candidates.
    #[inline(always)]
    pub fn promise(&self, candidate: usize, takers: u32, total: u32) -> u32 {
        (self.candidates[candidate].1 * takers as f32 / (total - takers + 1) as f32).to_bits()
    }
}
