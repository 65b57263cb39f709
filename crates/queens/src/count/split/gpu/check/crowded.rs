//! Made-up tables in which every pair is peaceful. They reach what only the fullest cells of a
//! large board do: byte lanes that carry, and products of more than 32 bits.

use std::sync::Arc;

use crate::count::split::gpu::batch::{Batch, Job, Table};
use crate::count::split::gpu::images::Image;
use crate::count::split::gpu::layout::WARP;
use crate::count::split::lists::{
    LAYER_BITS, Layer, Layout, Plane, Quarter, Sliced, Swept, Window,
};
use crate::count::split::{Colour, Parity};
use crate::count::{CountError, Plan};
use crate::monitor::Monitor;
use crate::simd::Instructions;

/// Gives each bit of a layer its row of the table, if the bit is used.
type RowOf = fn(usize) -> Option<u16>;

/// Makes tables of 32 by 32 cells.
pub(in crate::count::split::gpu) struct Crowd<'a>(Quarter<'a>);

impl<'a> Crowd<'a> {
    /// The plan lends only its geometry.
    pub fn new(plan: &'a Plan) -> Self {
        Self(Quarter::new(&plan.split_unit(0), Colour::Black, Parity::Odd))
    }

    /// A batch whose lanes overflow again and again, and its value.
    pub fn sample(&self) -> Result<(Batch, u128), CountError> {
        const WORDS: usize = 20_000;
        const FACTOR: u64 = 10_000;
        // Neighbouring lanes belong to different rows and fill at different rates, or not at all.
        let uneven = |bit: usize| (bit % 8 < bit / 8 % 9).then_some((bit / 8 % WARP) as u16);
        let weights: u128 = (0..LAYER_BITS).filter_map(uneven).map(|row| u128::from(row) + 1).sum();
        let mut batch = Batch::default();
        let black = self.add_table(&mut batch, 2, uneven, vec![0; WORDS])?;
        self.weigh(&mut batch, black, FACTOR)?;
        Ok((batch, weights * 2 * WORDS as u128 * u128::from(FACTOR)))
    }

    /// Adds a table that has a pair for each used bit, layer and word. A word is its column's number.
    pub fn add_table(
        &self,
        batch: &mut Batch,
        layers: usize,
        row_of: RowOf,
        words: Vec<u64>,
    ) -> Result<Table, CountError> {
        let rows = (0..8).map(|row| 2 * row + 1).collect();
        let window = Window::new(self.0.level.size, 24);
        let swept = Swept {
            rows,
            ..Swept::new(Instructions::new(), &self.0, &[], window, &Monitor::default())?
        };
        let byte = |lane| (0..8).map(|bit| u8::from(row_of(8 * lane + bit).is_some()) << bit).sum();
        let layer = |_| {
            let (takes, present) = ([Plane::ZERO; 64], Plane(std::array::from_fn(byte)));
            let sets = std::array::from_fn(|bit| row_of(bit / 8 * 8).unwrap_or(0));
            Box::new(Layer { takes, present, sets, shared: 0, twin_lanes: 0 })
        };
        let sliced =
            Sliced { layout: Layout::Lanes, sets: WARP, layers: (0..layers).map(layer).collect() };
        let (table, frame) = (batch.add_table([WARP, WARP]), self.0.frame);
        let mut job = Job::new(
            (Arc::new(sliced.into()), frame),
            (Arc::new(Image::of_words(swept, words)), frame),
        );
        job.aim(table, (0, 0), 0..WARP);
        batch.jobs.push(job);
        Ok(table)
    }

    /// Adds a unit that sums the table's cells, each times `factor` and its row's number from 1.
    pub fn weigh(&self, batch: &mut Batch, black: Table, factor: u64) -> Result<(), CountError> {
        let one_in_each_row =
            |bit: usize| (bit < 8 * WARP && bit.is_multiple_of(8)).then_some(bit as u16 / 8);
        let words = (0..factor).flat_map(|_| 0..WARP as u64).collect();
        let white = self.add_table(batch, 1, one_in_each_row, words)?;
        batch.add_join([black, white], (1..=WARP as u16).collect(), vec![0; WARP]);
        Ok(())
    }
}
