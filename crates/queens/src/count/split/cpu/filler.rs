//! Filling one colour's table, a pair of lists at a time.

use fearless_simd::dispatch;

use super::Tuning;
use super::kernel::{self, Pairing, Scratch};
use super::lists::Lists;
use super::table::{self, Cell, Table};
use crate::count::split::lists::{Piece, Quarters, Visited};
use crate::count::split::{Colour, Column, Unit};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// What one thread needs to fill tables, whatever their cells.
pub(super) struct Filler<'a> {
    pub simd: Instructions,
    pub tuning: &'a Tuning,
    pub monitor: &'a Monitor,
    visited: Visited,
    lists: &'a Lists,
    scratch: Scratch,
}

impl<'a> Filler<'a> {
    pub fn new(
        simd: Instructions,
        lists: &'a Lists,
        tuning: &'a Tuning,
        monitor: &'a Monitor,
    ) -> Self {
        let (scratch, visited) = Default::default();
        Self { simd, tuning, monitor, visited, lists, scratch }
    }

    /// By parity, the column sets that the unit visits.
    pub fn visited_columns(&mut self, unit: &Unit) -> &[Vec<Column>; 2] {
        self.visited.by(unit)
    }

    /// Counts the colour's placements: a table row for each column set of its even rows.
    pub fn fill<C: Cell>(
        &mut self,
        unit: &Unit,
        colour: Colour,
        table: &mut Table<C>,
    ) -> Result<(), Stopped> {
        for piece in self.start(unit, colour, table) {
            self.add(unit, colour, &piece, table)?;
        }
        dispatch!(self.simd, simd => table::find_largest(simd, table));
        Ok(())
    }

    /// Empties the table, and gives those of its pieces that pass the spread bound.
    pub fn start<C: Cell>(
        &mut self,
        unit: &Unit,
        colour: Colour,
        table: &mut Table<C>,
    ) -> Vec<Piece> {
        let quarters = Quarters::new(unit, colour, &mut self.visited, self.tuning);
        let [rows, columns] = quarters.table_size();
        table.reset(rows, columns);
        quarters.pieces()
    }

    /// Fills one of the pieces that [`Filler::start`] gave.
    pub fn add<C: Cell>(
        &mut self,
        unit: &Unit,
        colour: Colour,
        piece: &Piece,
        table: &mut Table<C>,
    ) -> Result<(), Stopped> {
        let quarters = Quarters::new(unit, colour, &mut self.visited, self.tuning);
        let layers = self.lists.sliced(&quarters, piece, self.simd, self.monitor)?;
        let (placements, index) = &*self.lists.swept(&quarters, piece, self.monitor)?;
        let pairing = Pairing {
            sliced: (&layers, quarters.sliced.frame),
            swept: (placements, quarters.swept.frame),
            index,
            kept: &piece.kept,
            corner: piece.corner,
            lane_limit: self.tuning.lane_limit,
            monitor: self.monitor,
        };
        dispatch!(self.simd, simd => kernel::count_pairs(simd, &pairing, &mut self.scratch, table))
    }
}
