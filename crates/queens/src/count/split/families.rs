//! A tile's tables, gathered into families that are filled together.
//!
//! Tables with the same swept rows can share one sliced list, which has the placements of all their
//! other rows. That list is many times as long, so its layers share more diagonals. As in a
//! [chain](super::chains), each shape is filled only once.

use std::collections::HashMap;

use super::level::Level;
use super::lines::Parity;
use super::shape::Frame;
use super::unit::Colour;

/// One colour's tables for all the units of a tile.
pub(crate) struct Families {
    /// The indices in the tile of each family's units, which have the same swept rows.
    pub members: Vec<Vec<usize>>,
    /// For each unit, the family that has its table, and the place in it.
    pub sources: Vec<(usize, usize)>,
}

impl Level {
    /// For the colour's rows of that parity to be sliced.
    pub fn families(&self, tile: (usize, usize), colour: Colour, sliced: Parity) -> Families {
        let units: Vec<_> = (0..self.tile_len(tile)).map(|index| self.unit(tile, index)).collect();
        let rows =
            |index: usize, parity: Parity| units[index].rows_of(colour) & parity.all(self.size);
        let shapes: Vec<_> = units.iter().map(|unit| unit.shape(colour)).collect();
        // In this order the swept rows slide across the board a step at a time. Each step brings new
        // shapes only where the sliced rows reach an edge, so a few lists serve all the families.
        let mut order: Vec<usize> = (0..units.len()).collect();
        order.sort_by_cached_key(|&index| Frame::centred(rows(index, sliced.other()), self.size));
        let all = sliced.all(self.size);
        let telling = (all & all.wrapping_neg())
            | (all & !(all >> 2))
            | self.constrained_rows[colour as usize];
        let (mut members, mut sources) = (Vec::new(), HashMap::new());
        for row in order.chunk_by(|&a, &b| rows(a, sliced.other()) == rows(b, sliced.other())) {
            let kind = |index: usize| rows(index, sliced) & telling;
            let missing = row.iter().filter(|&&index| !sources.contains_key(&shapes[index]));
            let kinds: Vec<_> = missing.map(|&index| kind(index)).collect();
            let family: Vec<_> =
                row.iter().copied().filter(|&index| kinds.contains(&kind(index))).collect();
            for (place, &index) in family.iter().enumerate() {
                sources.entry(shapes[index]).or_insert((members.len(), place));
            }
            members.extend((!family.is_empty()).then_some(family));
        }
        Families { members, sources: shapes.iter().map(|shape| sources[shape]).collect() }
    }
}
