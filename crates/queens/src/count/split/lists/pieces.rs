//! A colour's table, cut into pieces that one sliced and one swept list fill between them.

use std::ops::Range;

use super::prices::Prices;
use super::{
    Key, Layout, MAX_SETS, Mirror, Pattern, Quarter, Sliced, Slicer, Swept, Visited, Window,
};
use crate::count::split::tuning::{Tally, Tuning};
use crate::count::split::{Colour, Column, Frame, Unit};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// A colour's two quarters, in the units of a family. Each member's table has a row for each
/// visited column set of the quarter that is sliced, and a column for each of the other's.
pub(crate) struct Quarters<'a> {
    /// Each member's, all in one frame.
    sliced: Vec<Quarter<'a>>,
    pub swept: Quarter<'a>,
    units: &'a [Unit<'a>],
    /// The visited sets of the rows, and those of the columns.
    sets: [&'a [Column]; 2],
    mirror: &'a Mirror,
    tuning: &'a Tuning,
}

pub(crate) struct Piece {
    /// The sliced list's rows of the table, and which of their placements it has.
    band: Range<usize>,
    pattern: Pattern,
    /// The swept list's sets among the level's, and those of them that are visited and wide enough.
    block: Range<usize>,
    pub kept: Vec<u8>,
    /// The row and column of the first cell.
    pub corner: (usize, usize),
}

impl<'a> Quarters<'a> {
    /// The units must be of one tile, and have the same swept rows.
    pub fn new(
        units: &'a [Unit<'a>],
        colour: Colour,
        visited: &'a mut Visited,
        tuning: &'a Tuning,
    ) -> Self {
        let rows = tuning.sliced_rows(units[0].level, colour);
        let quarter = |unit, rows| Quarter::new(unit, colour, rows);
        let sliced = match units {
            [unit] => vec![quarter(unit, rows).centred()],
            _ => units.iter().map(|unit| quarter(unit, rows)).collect(),
        };
        let swept = quarter(&units[0], rows.other()).centred();
        let (sets, mirror) = visited.with_mirror(&units[0], colour, swept.columns.other());
        let mirror = if swept.is_plain && !tuning.is_for_card { mirror } else { Mirror::NONE };
        Self { sliced, swept, units, sets, mirror, tuning }
    }

    pub fn sliced_frame(&self) -> Frame {
        self.sliced[0].frame
    }

    /// The numbers of rows and of columns in each member's table.
    pub fn table_size(&self) -> [usize; 2] {
        self.sets.map(<[_]>::len)
    }

    /// The member's rows that the pieces leave out.
    pub fn mirror(&self, member: usize) -> &Mirror {
        if self.sliced[member].is_plain { self.mirror } else { Mirror::NONE }
    }

    /// The pieces that pass the spread bound.
    pub fn pieces(&self) -> Vec<Piece> {
        let (swept, unit) = (&self.swept, &self.units[0]);
        let swept_sets = &unit.level.columns[swept.columns as usize];
        let [sliced_spread, swept_spread] =
            [&self.sliced[0], swept].map(|q| unit.spread_of(q.colour, q.columns));
        let least_needed =
            self.units.iter().map(|unit| unit.spread_needed(swept.colour)).min().unwrap_or(0);
        let (mut pieces, mut visited) = (Vec::new(), Vec::with_capacity(MAX_SETS));
        // Where the lists outgrow their cache, it is the cheap swept ones that are built again.
        for (band, pattern) in self.sliced_parts() {
            // The sets are in order of spread, so those that pass lie together.
            let rows = self.sets[0]
                .iter()
                .cycle()
                .skip(band.start)
                .take(band.len().min(self.sets[0].len()));
            let needed = least_needed - rows.map(&sliced_spread).max().unwrap_or(0);
            let passes = |(_, set): &(u8, &Column)| swept_spread(set) >= needed;
            let mut first_column = 0;
            for block in swept.parts(swept_sets.len(), self.tuning.swept_limit) {
                let sets = (0..=u8::MAX).zip(&swept_sets[block.clone()]);
                visited.clear();
                visited.extend(sets.filter(|(_, set)| unit.visits(swept.columns, set)));
                if let Some(first) = visited.iter().position(passes) {
                    let len = visited[first..].partition_point(passes);
                    let kept = visited[first..first + len].iter().map(|&(number, _)| number);
                    let corner = (band.start, first_column + first);
                    pieces.push(Piece {
                        band: band.clone(),
                        pattern,
                        block,
                        kept: kept.collect(),
                        corner,
                    });
                }
                first_column += visited.len();
            }
        }
        pieces
    }

    /// Each sliced list's rows of the table, and its pattern.
    fn sliced_parts(&self) -> impl Iterator<Item = (Range<usize>, Pattern)> {
        let (mut limit, quarter) = (self.tuning.sliced_limit, &self.sliced[0]);
        let fitting = limit.placements / quarter.level.placements(quarter.queens());
        // Lanes need the placements of one set together.
        let is_loose = self.tally().layout() == Layout::Loose;
        if is_loose {
            limit.placements = f64::INFINITY;
        }
        quarter.parts(self.sliced.len() * self.sets[0].len(), limit).flat_map(move |band| {
            let parts = if is_loose { (band.len() as f64 / fitting).ceil() as usize } else { 1 };
            Pattern::all(quarter.level.size, parts).map(move |pattern| (band.clone(), pattern))
        })
    }

    pub fn sliced_key(&self, piece: &Piece) -> Key {
        let key = Key::new(&self.sliced, piece.band.start);
        Key {
            sets: self.sets[0].len(),
            pattern: piece.pattern,
            is_halved: !self.mirror.rows.is_empty(),
            ..key
        }
    }

    pub fn swept_key(&self, piece: &Piece) -> Key {
        Key::new(std::slice::from_ref(&self.swept), piece.block.start)
    }

    pub fn sliced_list(
        &self,
        piece: &Piece,
        slicer: &mut Slicer,
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<Sliced, Stopped> {
        let (tally, depth) = (self.tally(), self.tuning.sieve_depth);
        let prices = Prices::new(&self.swept, self.window(), tally.sweeps_per_set(), depth);
        let rows = piece.band.clone().map(|row| {
            let (member, set) = (row / self.sets[0].len(), row % self.sets[0].len());
            let quarter = &self.sliced[member];
            (
                quarter,
                (!self.mirror(member).is_image(set))
                    .then(|| quarter.columns_of(&self.sets[0][set])),
            )
        });
        slicer.slice(
            simd,
            (&rows.collect::<Vec<_>>(), piece.pattern),
            tally.layout(),
            &prices,
            monitor,
        )
    }

    pub fn swept_list(
        &self,
        piece: &Piece,
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<Swept, Stopped> {
        let sets = &self.swept.level.columns[self.swept.columns as usize][piece.block.clone()];
        Swept::new(simd, &self.swept, sets, self.window(), monitor)
    }

    pub fn tally(&self) -> Tally {
        self.tuning.tally_for(self.swept.level, [&self.sliced[0], &self.swept].map(Quarter::queens))
    }

    fn window(&self) -> Window {
        Window::new(self.swept.level.size, self.tuning.window_bits(self.swept.queens()))
    }
}
