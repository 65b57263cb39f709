//! Timing a table without filling all of it, for boards where one takes minutes.

use std::time::Instant;

use super::Kernel;
use crate::count::split::lists::Quarters;
use crate::count::split::{Colour, Unit};
use crate::monitor::Stopped;

/// The seconds that the parts of the work on one family's tables would take.
#[derive(Default)]
pub(crate) struct Times {
    /// Building all its sliced lists once, and all its swept ones.
    pub building: [f64; 2],
    pub filling: f64,
    /// How many sliced lists each swept one meets.
    pub sliced_lists: usize,
}

impl Kernel<'_> {
    /// Times only the piece at `position`, from 0 to 1, so callers should vary that.
    pub fn sample(
        &mut self,
        units: &[Unit],
        colour: Colour,
        position: f64,
    ) -> Result<Times, Stopped> {
        let (filler, table) = (&mut self.filler, &mut self.narrow.untransposed);
        let quarters = Quarters::new(units, colour, &mut filler.visited, filler.tuning);
        let (pieces, filler) = (quarters.pieces(), &mut filler.pieces);
        let Some(piece) = pieces.get((position.fract() * pieces.len() as f64) as usize) else {
            return Ok(Times::default());
        };
        table.reset(units.len(), quarters.table_size());
        let mut start = Instant::now();
        let mut lap = || std::mem::replace(&mut start, Instant::now()).elapsed().as_secs_f64();
        let (sliced, slicing) = (filler.build_sliced(&quarters, piece)?, lap());
        let (swept, listing) = (quarters.swept_list(piece, filler.simd, filler.monitor)?, lap());
        filler.pair(&quarters, piece, &sliced, &swept, table)?;
        let filling = lap() * pieces.len() as f64;
        let sliced_lists =
            pieces.chunk_by(|a, b| quarters.sliced_key(a) == quarters.sliced_key(b)).count();
        let swept_lists = pieces.len() as f64 / sliced_lists as f64;
        Ok(Times {
            building: [slicing * sliced_lists as f64, listing * swept_lists],
            filling,
            sliced_lists,
        })
    }
}
