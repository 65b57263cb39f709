//! Counting a whole tile, a [family](crate::count::split::families) of tables at a time.

use super::table::Table;
use super::{Kernel, Lists, Tuning, Unit};
use crate::count::CountError;
use crate::count::split::{Colour, Folding, LIST_BYTES, Level};

/// If the tile is best counted by families, about how many bytes their tables take at once.
pub(crate) fn family_bytes(
    tuning: &Tuning,
    level: &Level,
    tile: (usize, usize),
    tuples: u64,
) -> Option<f64> {
    let sliced = tuning.sliced_rows(level, Colour::Black);
    let members = level.rows[sliced as usize][[tile.0, tile.1][sliced as usize]].sets.len();
    // On an odd board the two colours' families run across each other.
    let tables = if level.size % 2 == 1 { level.tile_len(tile) } else { 6 * members };
    let table_bytes = tables as f64 * tuples as f64 * size_of::<u16>() as f64;
    // A class of rows has two or three lists, for the whole of it and for those at an edge.
    let placements = (members * level.columns[sliced as usize].len()) as f64
        * level.placements(level.black_lines(sliced));
    let lists_fit = 2.2 * LIST_BYTES[0] * placements < Lists::budgets(level.size)[0] as f64;
    // These spend their time on the tally, which families do not shorten, and their families'
    // tables outgrow a cache that a chain's fit.
    let is_better_in_chains =
        level.folding == Folding::EvenBoard && level.size >= 20 && level.queens <= 5;
    (!is_better_in_chains && lists_fit && table_bytes < tuning.family_bytes).then_some(table_bytes)
}

impl Kernel<'_> {
    /// Gives `finish` the index in the tile and the value of each unit, in any order.
    pub fn count_tile(
        &mut self,
        level: &Level,
        tile: (usize, usize),
        mut finish: impl FnMut(usize, u128) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        let tuning = self.filler.tuning;
        let families = Colour::BOTH
            .map(|colour| level.families(tile, colour, tuning.sliced_rows(level, colour)));
        // Each family's tables are kept from its first unit to its last.
        let mut held = families.each_ref().map(|families| {
            let mut held: Vec<(Option<Table<u16>>, usize)> =
                families.members.iter().map(|_| (None, 0)).collect();
            families.sources.iter().for_each(|&(family, _)| held[family].1 += 1);
            held
        });
        let mut order: Vec<usize> = (0..level.tile_len(tile)).collect();
        order.sort_by_key(|&index| families[0].sources[index]);
        for index in order {
            self.filler.pieces.monitor.check()?;
            let (unit, sources) = (
                level.unit(tile, index),
                families.each_ref().map(|families| families.sources[index]),
            );
            let value = if unit.is_empty() {
                0
            } else {
                for (colour, (family, _)) in Colour::BOTH.into_iter().zip(sources) {
                    if let (empty @ None, _) = &mut held[colour as usize][family] {
                        let members = families[colour as usize].members[family].iter();
                        let units: Vec<Unit> =
                            members.map(|&index| level.unit(tile, index)).collect();
                        let table = empty.insert(self.spares.pop().unwrap_or_default());
                        self.filler.fill(&units, colour, table, &mut self.narrow.untransposed)?;
                    }
                }
                let parts = [0, 1].map(|colour| {
                    let (family, place) = sources[colour];
                    held[colour][family].0.as_ref().expect("it was just filled").part(place)
                });
                match parts.iter().all(|part| part.largest < tuning.cell_limit) {
                    true => self.filler.dot(&unit, parts),
                    false => self.value(&unit)?,
                }
            };
            finish(index, value)?;
            for (held, (family, _)) in held.iter_mut().zip(sources) {
                let (table, users) = &mut held[family];
                *users -= 1;
                self.spares.extend(table.take_if(|_| *users == 0));
            }
        }
        Ok(())
    }
}
