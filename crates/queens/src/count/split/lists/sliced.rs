//! The placements that are turned into bit planes, 512 to a layer.

use bytemuck::{Pod, Zeroable};
use fearless_simd::dispatch;

use super::placer::Placer;
use super::prices::Prices;
use super::tree::Tree;
use super::{Pattern, Quarter, climb};
use crate::bits::planes;
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

pub(crate) const LANES: usize = 64;
pub(crate) const LANE_BITS: usize = 8;
pub(crate) const LAYER_BITS: usize = LANES * LANE_BITS;

/// How a layer's placements are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// The eight of each byte lane are on the same columns, so that counting a lane's bits gives
    /// something to add to one cell. Best where a set has few placements.
    Lanes,
    /// Any placement in any bit, so a layer can share more diagonals, but each bit needs a
    /// count of its own. Best where a set has many placements.
    Loose,
}

/// A bit for each placement of a layer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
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
    /// In so many lanes from the first, bit `i + 4` has the set of bit `i`.
    pub twin_lanes: usize,
}

/// The placements of one layer, by bit.
pub(super) struct Pick {
    pub masks: [u64; LAYER_BITS],
    pub sets: [u16; LAYER_BITS],
    pub present: [u8; LANES],
    pub shared: u64,
}

impl Pick {
    pub const EMPTY: Self =
        Self { masks: [0; LAYER_BITS], sets: [0; LAYER_BITS], present: [0; LANES], shared: 0 };
}

pub(crate) struct Sliced {
    pub layout: Layout,
    /// How many column sets it has.
    pub sets: usize,
    /// Layers with the same shared diagonals are neighbours.
    pub layers: Vec<Box<Layer>>,
}

/// Makes sliced lists. It keeps its large buffers, as fresh memory is slow to come by.
#[derive(Default)]
pub(crate) struct Slicer {
    tree: Tree,
}

impl Slicer {
    /// Slices the placements of that pattern, of each quarter on its set of columns, if it has one.
    pub(super) fn slice(
        &mut self,
        simd: Instructions,
        (sets, pattern): (&[(&Quarter, Option<u32>)], Pattern),
        layout: Layout,
        prices: &Prices,
        monitor: &Monitor,
    ) -> Result<Sliced, Stopped> {
        let (placements, mut numbers) = (self.tree.empty_root(pattern.taken, prices), 0..);
        for sets in sets.chunk_by(|(a, _), (b, _)| a.frame == b.frame) {
            let mut placer = Placer::new(sets[0].0, pattern);
            for (&(_, columns), number) in sets.iter().zip(&mut numbers) {
                monitor.check()?;
                let Some(columns) = columns else { continue };
                let more =
                    dispatch!(simd, simd => placer.placements::<_, 3>(simd, columns, number));
                placements.extend::<3, 5>(more);
            }
        }
        let layers = match layout {
            Layout::Lanes => dispatch!(simd, _ => climb::pack(placements, prices, monitor)),
            Layout::Loose => dispatch!(simd, simd => self.tree.pack(simd, prices, monitor)),
        };
        Ok(Sliced { layout, sets: sets.len(), layers: layers? })
    }
}

impl Sliced {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.layers.len() * size_of::<Layer>()
    }
}

impl Layer {
    #[inline(always)]
    pub(super) fn new(pick: &Pick) -> Box<Self> {
        let (takes, present) = ([Plane::ZERO; 64], Plane(pick.present));
        let lanes = pick.sets.as_chunks::<LANE_BITS>().0.iter();
        let twin_lanes = lanes.take_while(|sets| sets[..4] == sets[4..]).count();
        let mut layer =
            Box::new(Self { takes, present, sets: pick.sets, shared: pick.shared, twin_lanes });
        for (word, masks) in pick.masks.chunks_exact(64).enumerate() {
            for (takes, bits) in layer.takes.iter_mut().zip(planes(masks)) {
                takes.0.as_chunks_mut().0[word] = bits.to_le_bytes();
            }
        }
        layer
    }
}
