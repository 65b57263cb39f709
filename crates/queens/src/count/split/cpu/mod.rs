//! Counting a unit on the processor.
//!
//! For each colour, a table indexed by even and odd column sets counts the pairs of quarter
//! placements that share no diagonal. The unit's value is the two tables' weighted dot product.
//!
//! A [pairing] fills a piece of a table from two [lists](super::lists), with one vector step for
//! each swept placement that the [sieve] lets through to a layer.

mod dense;
mod filler;
mod lists;
mod pairing;
mod pending;
mod route;
mod sample;
mod sieve;
mod sparse;
mod survivors;
mod table;
mod tabulate;
#[cfg(test)]
pub(crate) mod tests;
mod tile;
mod turn;

pub(crate) use lists::Lists;
pub(crate) use tile::family_bytes;

use self::filler::Filler;
use self::table::{Cell, Table};
use super::tuning::Tuning;
use crate::count::CountError;
use crate::count::split::{Colour, Contents, Unit};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// One thread's buffers, and the tables that its next unit may reuse.
pub(crate) struct Kernel<'a> {
    filler: Filler<'a>,
    narrow: Tables<u16>,
    wide: Tables<u32>,
    /// For the families of a tile.
    spares: Vec<Table<u16>>,
    /// The level and ranks of the latest unit that overflowed. Others like it go wide at once.
    overflowed: Option<[u32; 3]>,
}

#[derive(Default)]
struct Tables<C> {
    by_colour: [(Table<C>, Option<Contents>); 2],
    /// White's counts before they are turned to match black's.
    untransposed: Table<C>,
}

impl<'a> Kernel<'a> {
    /// A kernel serves one plan, as do its lists.
    pub fn new(
        simd: Instructions,
        lists: &'a Lists,
        tuning: &'a Tuning,
        monitor: &'a Monitor,
    ) -> Self {
        let (narrow, wide) = Default::default();
        Self {
            filler: Filler::new(simd, lists, tuning, monitor),
            narrow,
            wide,
            spares: Vec::new(),
            overflowed: None,
        }
    }

    pub fn value(&mut self, unit: &Unit) -> Result<u128, CountError> {
        if unit.is_empty() {
            return Ok(0);
        }
        let (cell_limit, filler) = (self.filler.tuning.cell_limit, &mut self.filler);
        let tile = Some([unit.level.queens, unit.rank, unit.odd_rank]);
        if self.overflowed != tile
            && let Some(value) = self.narrow.value(unit, filler, cell_limit)?
        {
            return Ok(value);
        }
        self.overflowed = tile;
        self.wide.value(unit, filler, u32::MAX)?.ok_or(CountError::Overflow)
    }
}

impl<C: Cell> Tables<C> {
    /// The unit's value, or `None` if a cell reached the limit.
    fn value(
        &mut self,
        unit: &Unit,
        filler: &mut Filler,
        limit: C,
    ) -> Result<Option<u128>, Stopped> {
        for (colour, (table, holds)) in Colour::BOTH.into_iter().zip(&mut self.by_colour) {
            let wanted = Some(unit.contents(colour));
            if holds.take() != wanted {
                filler.fill(&[*unit], colour, table, &mut self.untransposed)?;
            }
            *holds = wanted;
            if table.part(0).largest >= limit {
                return Ok(None);
            }
        }
        Ok(Some(filler.dot(unit, self.by_colour.each_ref().map(|(table, _)| table.part(0)))))
    }
}
