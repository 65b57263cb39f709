//! The queens that one list places.

use std::ops::Range;

use crate::count::split::tuning::ListLimit;
use crate::count::split::{Colour, Column, Frame, Level, Parity, Unit};

/// One colour's queens on the rows of one parity.
pub(crate) struct Quarter<'a> {
    pub level: &'a Level,
    pub colour: Colour,
    pub frame: Frame,
    pub columns: Parity,
    /// Whether no constraint touches it, so that its frame may lie anywhere.
    pub is_plain: bool,
}

impl<'a> Quarter<'a> {
    /// The most rows of a quarter in any level of a board that can be counted.
    pub const MAX_ROWS: usize = 12;

    pub fn new(unit: &Unit<'a>, colour: Colour, rows: Parity) -> Self {
        let (level, columns) = (unit.level, colour.columns_in(rows));
        let rows = unit.rows_of(colour) & rows.all(level.size);
        Self {
            level,
            colour,
            frame: Frame::fixed(rows),
            columns,
            is_plain: level.is_plain(colour, rows),
        }
    }

    /// In the frame that all quarters of its shape have, if it is free to move.
    pub fn centred(self) -> Self {
        if self.is_plain {
            Self { frame: Frame::centred(self.frame.rows, self.level.size), ..self }
        } else {
            self
        }
    }

    /// The columns where the queen of this row of the frame may stand.
    pub fn open(&self, row: u32) -> u32 {
        let open = if self.is_plain { u32::MAX } else { self.level.open[row as usize] as u32 };
        open & self.columns.all(self.level.size)
    }

    pub fn queens(&self) -> u32 {
        self.frame.rows.count_ones()
    }

    /// The columns that this quarter takes when black takes the set.
    pub fn columns_of(&self, set: &Column) -> u32 {
        self.colour.share(set.set, self.columns.all(self.level.size))
    }

    /// Cuts `sets` column sets into even parts, one for each list.
    pub fn parts(
        &self,
        sets: usize,
        limit: ListLimit,
    ) -> impl Iterator<Item = Range<usize>> + use<> {
        let fitting = limit.placements / self.level.placements(self.queens());
        let parts = sets.div_ceil((fitting as usize).clamp(1, limit.sets));
        (0..parts).map(move |part| part * sets / parts..(part + 1) * sets / parts)
    }
}
