//! The placements that are turned into bit planes, 512 to a layer.

use fearless_simd::dispatch;

use super::Quarter;
use super::packing::{self, Pick, Pool, Prices};
use crate::bits::planes;
use crate::count::split::Column;
use crate::count::split::tuning::Tuning;
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

pub(crate) const LANES: usize = 64;
pub(crate) const LANE_BITS: usize = 8;
pub(crate) const LAYER_BITS: usize = LANES * LANE_BITS;

/// How a layer's placements are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The eight of each byte lane are on the same columns, so that counting a lane's bits gives
    /// something to add to one cell. Best where peaceful pairs are common.
    Lanes,
    /// Any placement in any bit, so a layer can share more diagonals, but each peaceful pair must
    /// be picked out alone. Best where they are rare.
    Loose,
}

/// A bit for each placement of a layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Plane(pub [u8; LANES]);

impl Plane {
    pub const ZERO: Self = Self([0; LANES]);
}

pub(crate) struct Layer {
    /// For each diagonal, the placements that take it.
    pub takes: [Plane; 64],
    /// The bits that hold a placement.
    pub present: Plane,
    /// Which of the list's column sets each bit belongs to.
    pub sets: [u16; LAYER_BITS],
    /// Diagonals that all the placements take.
    pub shared: u64,
}

pub(crate) struct Sliced {
    pub layout: Layout,
    /// Layers with the same shared diagonals are neighbours.
    pub layers: Vec<Box<Layer>>,
}

impl Sliced {
    /// Slices the quarter's placements on these sets, to suit any row set like `partner`'s.
    pub fn new(
        simd: Instructions,
        quarter: &Quarter,
        sets: &[Column],
        partner: &Quarter,
        tuning: &Tuning,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let mut placer = quarter.placer();
        let (mut masks, mut ends) = (Vec::new(), Vec::new());
        for set in sets {
            monitor.check()?;
            masks.extend(placer.placements(quarter.columns_of(set)).iter().map(|p| p.diagonals));
            ends.push(masks.len());
        }
        let layout = tuning
            .layout
            .unwrap_or_else(|| packing::best_layout(simd, quarter, partner, tuning.loose_below));
        let prices = Prices::new(partner, layout, tuning.sieve_depth);
        let mut layers = Vec::new();
        dispatch!(simd, _ => {
            let mut pool = Pool::new(&masks, &ends, layout, &prices);
            while let Some(pick) = pool.next_layer(&prices) {
                monitor.check()?;
                layers.push(Layer::new(pick));
            }
            Ok(())
        })?;
        layers.sort_by_key(|layer| layer.shared);
        Ok(Self { layout, layers })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.layers.len() * size_of::<Layer>()
    }
}

impl Layer {
    #[inline(always)]
    fn new(pick: &Pick) -> Box<Self> {
        let (takes, present) = ([Plane::ZERO; 64], Plane(pick.present));
        let mut layer = Box::new(Self { takes, present, sets: pick.sets, shared: pick.shared });
        for (word, masks) in pick.masks.chunks_exact(64).enumerate() {
            for (takes, bits) in layer.takes.iter_mut().zip(planes(masks)) {
                takes.0.as_chunks_mut().0[word] = bits.to_le_bytes();
            }
        }
        layer
    }
}
