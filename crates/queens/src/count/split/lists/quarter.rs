//! The queens that one list places.

use std::ops::Range;

use crate::count::split::{Colour, Column, Frame, Level, Parity, Placer, Unit};

/// A list has about this many placements at most, unless one column set has more.
const PLACEMENTS_PER_LIST: f64 = 1_000_000.0;

/// One colour's queens on the rows of one parity.
pub(crate) struct Quarter<'a> {
    pub level: &'a Level,
    pub colour: Colour,
    pub frame: Frame,
    pub columns: Parity,
}

impl<'a> Quarter<'a> {
    pub fn new(unit: &Unit<'a>, colour: Colour, rows: Parity) -> Self {
        let frame = Frame::new(unit.level, unit.rows_of(colour) & rows.all(unit.level.size));
        Self { level: unit.level, colour, frame, columns: colour.columns_in(rows) }
    }

    pub fn queens(&self) -> u32 {
        self.frame.rows.count_ones()
    }

    pub fn placer(&self) -> Placer {
        Placer::new(self.frame.rows, self.columns, &self.level.open)
    }

    /// The columns that this quarter takes when black takes the set.
    pub fn columns_of(&self, set: &Column) -> u32 {
        self.colour.share(set.set, self.columns.all(self.level.size))
    }

    /// Cuts `sets` column sets into even parts of at most `most`, one for each list.
    pub fn parts(&self, sets: usize, most: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let fitting = PLACEMENTS_PER_LIST / self.level.placements(self.queens());
        let parts = sets.div_ceil((fitting as usize).clamp(1, most));
        (0..parts).map(move |part| part * sets / parts..(part + 1) * sets / parts)
    }
}
