//! Filling one colour's table, a pair of lists at a time.

use fearless_simd::dispatch;

use super::lists::Lists;
use super::pairing::{Pairing, Scratch, count_pairs};
use super::route::Route;
use super::table::{self, Cell, Part, Table};
use crate::count::split::lists::{Piece, Quarters, Sliced, Slicer, Swept, Visited};
use crate::count::split::tuning::Tuning;
use crate::count::split::{Colour, Parity, Unit};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// What one thread needs to fill tables, whatever their cells.
pub(super) struct Filler<'a> {
    pub tuning: &'a Tuning,
    pub visited: Visited,
    pub pieces: PieceFiller<'a>,
}

/// The part that does not depend on which sets are visited.
pub(super) struct PieceFiller<'a> {
    pub simd: Instructions,
    pub monitor: &'a Monitor,
    lists: &'a Lists,
    slicer: Slicer,
    scratch: Scratch,
}

impl<'a> Filler<'a> {
    pub fn new(
        simd: Instructions,
        lists: &'a Lists,
        tuning: &'a Tuning,
        monitor: &'a Monitor,
    ) -> Self {
        let (scratch, slicer, visited) = Default::default();
        Self { tuning, visited, pieces: PieceFiller { simd, monitor, lists, slicer, scratch } }
    }

    /// Counts the colour's placements in a family's units, with the same rows as black's table has.
    pub fn fill<C: Cell>(
        &mut self,
        units: &[Unit],
        colour: Colour,
        table: &mut Table<C>,
        untransposed: &mut Table<C>,
    ) -> Result<(), Stopped> {
        let (rows, simd) = (self.rows(&units[0]), self.pieces.simd);
        let quarters = Quarters::new(units, colour, &mut self.visited, self.tuning);
        let is_turned = quarters.swept.columns == rows;
        let filled = if is_turned { &mut *untransposed } else { &mut *table };
        filled.reset(units.len(), quarters.table_size());
        for piece in &quarters.pieces() {
            self.pieces.fill(&quarters, piece, filled)?;
        }
        for member in 0..units.len() {
            dispatch!(simd, simd => table::finish(simd, filled, member, quarters.mirror(member)));
        }
        if is_turned {
            dispatch!(simd, simd => table::transpose(simd, untransposed, table));
        }
        Ok(())
    }

    /// The unit's value, given its tables by colour.
    pub fn dot<C: Cell>(&mut self, unit: &Unit, tables: [Part<C>; 2]) -> u128 {
        let (rows, visited) = (self.rows(unit), self.visited.by(unit));
        let sets = [rows, rows.other()].map(|parity| &visited[parity as usize][..]);
        dispatch!(self.pieces.simd, simd => table::dot(simd, unit, sets, tables))
    }

    /// The parity of the column sets that black's table has a row for.
    fn rows(&self, unit: &Unit) -> Parity {
        self.tuning.sliced_rows(unit.level, Colour::Black)
    }
}

impl PieceFiller<'_> {
    fn fill<C: Cell>(
        &mut self,
        quarters: &Quarters,
        piece: &Piece,
        table: &mut Table<C>,
    ) -> Result<(), Stopped> {
        let Lists { sliced, swept } = self.lists;
        let build = || self.build_sliced(quarters, piece);
        let sliced = sliced.get(quarters.sliced_key(piece), build, |(list, _)| list.bytes())?;
        let build = || quarters.swept_list(piece, self.simd, self.monitor);
        let swept = swept.get(quarters.swept_key(piece), build, Swept::bytes)?;
        self.pair(quarters, piece, &sliced, &swept, table)
    }

    pub fn build_sliced(
        &mut self,
        quarters: &Quarters,
        piece: &Piece,
    ) -> Result<(Sliced, Route), Stopped> {
        let list = quarters.sliced_list(piece, &mut self.slicer, self.simd, self.monitor)?;
        let route = Route::new(&list.layers.iter().map(|layer| layer.shared).collect::<Vec<_>>());
        Ok((list, route))
    }

    /// Adds the pairs of the piece's two lists to the table.
    pub fn pair<C: Cell>(
        &mut self,
        quarters: &Quarters,
        piece: &Piece,
        (sliced, route): &(Sliced, Route),
        swept: &Swept,
        table: &mut Table<C>,
    ) -> Result<(), Stopped> {
        let pairing = Pairing {
            sliced: (sliced, quarters.sliced_frame()),
            swept: (swept, quarters.swept.frame),
            route,
            tally: quarters.tally(),
            kept: &piece.kept,
            corner: piece.corner,
            monitor: self.monitor,
        };
        dispatch!(self.simd, simd => count_pairs(simd, &pairing, &mut self.scratch, table))
    }
}
