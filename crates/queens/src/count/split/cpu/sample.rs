//! Timing a unit without counting all of it, for boards where one unit takes minutes.

use std::time::Instant;

use super::Kernel;
use crate::count::split::{Colour, Unit};
use crate::monitor::Stopped;

/// Building lists and multiplying tables add about this much to filling them.
const OTHER_WORK: f64 = 1.12;

impl Kernel<'_> {
    /// About how many nanoseconds the unit takes in the midst of a whole count. Of each table it
    /// fills only the piece at `position`, from 0 to 1, so callers should vary that.
    pub fn sample_cost(&mut self, unit: &Unit, position: f64) -> Result<f64, Stopped> {
        if unit.is_empty() {
            return Ok(0.0);
        }
        let (filler, table) = (&mut self.filler, &mut self.narrow.untransposed);
        let mut seconds = 0.0;
        for colour in Colour::BOTH {
            let pieces = filler.start(unit, colour, table);
            let Some(piece) = pieces.get((position.fract() * pieces.len() as f64) as usize) else {
                continue;
            };
            // The first pass builds the lists, which a whole count does once for many units.
            filler.add(unit, colour, piece, table)?;
            let start = Instant::now();
            filler.add(unit, colour, piece, table)?;
            seconds += start.elapsed().as_secs_f64()
                * pieces.len() as f64
                * unit.level.share_computed(colour);
        }
        Ok(seconds * OTHER_WORK * 1e9)
    }
}
