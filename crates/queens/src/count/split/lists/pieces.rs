//! A colour's table, cut into pieces that one sliced and one swept list fill between them.

use std::ops::Range;

use super::{Key, MAX_SETS, Quarter, Sliced, Swept};
use crate::count::split::tuning::Tuning;
use crate::count::split::{Colour, Column, Parity, Unit};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// The column sets that the latest level and rank visit.
#[derive(Default)]
pub(crate) struct Visited {
    columns: [Vec<Column>; 2],
    level_and_rank: Option<(u32, u32)>,
}

impl Visited {
    /// By parity, the column sets that the unit visits.
    pub fn by(&mut self, unit: &Unit) -> &[Vec<Column>; 2] {
        let level_and_rank = Some((unit.level.queens, unit.rank));
        if std::mem::replace(&mut self.level_and_rank, level_and_rank) != level_and_rank {
            self.columns =
                [Parity::Even, Parity::Odd].map(|parity| unit.visited(parity).copied().collect());
        }
        &self.columns
    }
}

/// A colour's even rows, which are sliced, and its odd rows, which are swept. Its table has a row
/// for each visited column set of the first, and a column for each of the second's.
pub(crate) struct Quarters<'a> {
    pub sliced: Quarter<'a>,
    pub swept: Quarter<'a>,
    unit: &'a Unit<'a>,
    visited: &'a [Vec<Column>; 2],
    tuning: &'a Tuning,
}

pub(crate) struct Piece {
    /// The sliced list's sets among the visited ones, and so the table's rows.
    band: Range<usize>,
    /// The swept list's sets among the level's, and those of them that are visited.
    block: Range<usize>,
    pub kept: Vec<u8>,
    /// The row and column of the first cell.
    pub corner: (usize, usize),
}

impl<'a> Quarters<'a> {
    pub fn new(
        unit: &'a Unit<'a>,
        colour: Colour,
        visited: &'a mut Visited,
        tuning: &'a Tuning,
    ) -> Self {
        let [sliced, swept] =
            [Parity::Even, Parity::Odd].map(|rows| Quarter::new(unit, colour, rows));
        Self { sliced, swept, unit, visited: visited.by(unit), tuning }
    }

    /// The table's numbers of rows and of columns.
    pub fn table_size(&self) -> [usize; 2] {
        [&self.sliced, &self.swept].map(|half| self.visited[half.columns as usize].len())
    }

    /// The pieces that pass the spread bound.
    pub fn pieces(&self) -> Vec<Piece> {
        let Self { sliced, swept, unit, visited, tuning } = self;
        let sliced_sets = &visited[sliced.columns as usize];
        let swept_sets = &unit.level.columns[swept.columns as usize];
        // The sets are in order of spread, so a part's widest is at one of its ends.
        let widest = |quarter: &Quarter, sets: &[Column]| {
            let spread = unit.spread_of(quarter.colour, quarter.columns);
            spread(&sets[0]).max(spread(&sets[sets.len() - 1]))
        };
        let (mut pieces, mut first_column) = (Vec::new(), 0);
        for block in swept.parts(swept_sets.len(), tuning.list_lens[1].min(MAX_SETS)) {
            let sets = &swept_sets[block.clone()];
            let visited =
                (0..=u8::MAX).zip(sets).filter(|(_, set)| unit.visits(swept.columns, set));
            let kept: Vec<u8> = visited.map(|(number, _)| number).collect();
            let needed = unit.spread_needed(swept.colour) - widest(swept, sets);
            for band in sliced.parts(sliced_sets.len(), tuning.list_lens[0]) {
                if !kept.is_empty() && widest(sliced, &sliced_sets[band.clone()]) >= needed {
                    let corner = (band.start, first_column);
                    pieces.push(Piece { band, block: block.clone(), kept: kept.clone(), corner });
                }
            }
            first_column += kept.len();
        }
        // Where the lists outgrow their cache, it is the cheap swept ones that are built again.
        pieces.sort_by_key(|piece| piece.band.start);
        pieces
    }

    pub fn sliced_key(&self, piece: &Piece) -> Key {
        Key::new(&self.sliced, piece.band.start)
    }

    pub fn swept_key(&self, piece: &Piece) -> Key {
        Key::new(&self.swept, piece.block.start)
    }

    pub fn sliced_list(
        &self,
        piece: &Piece,
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<Sliced, Stopped> {
        let sets = &self.visited[self.sliced.columns as usize][piece.band.clone()];
        Sliced::new(simd, &self.sliced, sets, &self.swept, self.tuning, monitor)
    }

    pub fn swept_list(&self, piece: &Piece, monitor: &Monitor) -> Result<Swept, Stopped> {
        Swept::new(&self.swept, self.swept_sets(piece), monitor)
    }

    pub fn swept_sets(&self, piece: &Piece) -> &[Column] {
        &self.unit.level.columns[self.swept.columns as usize][piece.block.clone()]
    }
}
