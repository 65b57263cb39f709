//! A count as a numbered list of independent units.
//!
//! The numbering depends on the board, the method and `unique` alone, never on threads or devices,
//! so threads, resuming and shards are one mechanism: each is a set of unit numbers.

use std::ops::Range;

use rangemap::RangeSet;

use super::search::{Search, Start, Tightest};
use super::split::tuning::Tuning;
use super::split::{self, Level, Parity};
use super::{CountError, CountOptions, MAX_EMPTY_SIZE, MAX_SIZE, Method};
use crate::board::{Board, Symmetry};
use crate::monitor::{Monitor, Stopped};

const SEARCH_TILE_LEN: usize = 64;

/// The units of a count, and how their values make the total.
#[derive(Debug)]
pub struct Plan {
    board: Board,
    method: Method,
    unique: bool,
    levels: Vec<Level>,
    searches: Vec<Search>,
    tightest: Option<Tightest>,
    tiles: Vec<Tile>,
    divisor: u32,
}

/// Consecutive units of about equal cost, which are cheapest when counted together.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub units: Range<u64>,
    /// The expected nanoseconds for each unit, the same number on every machine.
    pub unit_cost: f64,
    /// For a split unit, the pairs of column sets that it visits. Shards are cut by this, which
    /// unlike the cost can never be retuned.
    pub tuples: Option<u64>,
    source: Source,
}

impl Tile {
    pub fn len(&self) -> u64 {
        self.units.end - self.units.start
    }
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Split { level: usize, classes: (usize, usize) },
    Search { search: usize, first: usize },
    Starts,
    Unchanged(Symmetry),
}

/// What a unit's number stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Unit<'a> {
    Split(split::Unit<'a>),
    /// Its value is [`split::Unit::SCALE`] times [`Search::count`] for this index, and twice that
    /// for a quarter turn, which stands for its inverse too.
    Search(&'a Search, usize),
    /// The same, for [`Tightest::count`] and [`Tightest::count_unchanged`].
    Start(&'a Tightest, usize),
    Unchanged(&'a Tightest, Symmetry),
}

impl Plan {
    /// Plans a count of all solutions or, with `unique`, of their classes.
    pub fn new(board: &Board, method: Method, unique: bool) -> Result<Self, CountError> {
        Self::with(board, &CountOptions { method, unique, ..Default::default() }, None)
    }

    /// With the options' method, threads and monitor, and with any starts that a checkpoint lists.
    pub(super) fn with(
        board: &Board,
        options: &CountOptions,
        starts: Option<&[Start]>,
    ) -> Result<Self, CountError> {
        let (size, method, monitor) = (board.size(), options.method_for_device(), &options.monitor);
        // Shards of sizes 12 and 13 must have the units that they have in every release.
        let least_split = if options.checkpoint.is_some() { 12 } else { 14 };
        let mut plan = match method {
            _ if size > MAX_SIZE => return Err(CountError::TooLarge(size)),
            _ if size > MAX_EMPTY_SIZE && board.is_plain() => {
                return Err(CountError::Hopeless { empty_rows: size });
            }
            Method::Split | Method::Backtrack if size > MAX_EMPTY_SIZE => {
                return Err(CountError::TooLargeFor(method, size));
            }
            Method::Auto if board.is_plain() && size < least_split => Self::backtrack(board),
            Method::Auto if board.is_plain() => Self::split(board, monitor)?,
            Method::Split => Self::split(board, monitor)?,
            Method::Backtrack => Self::backtrack(board),
            Method::Auto | Method::Tightest => {
                let tightest = Tightest::new(board, options.threads, monitor)?;
                match (method == Method::Auto)
                    .then(|| Self::cheaper(board, tightest.cost, monitor))
                    .transpose()?
                {
                    Some(Some(cheaper)) => cheaper,
                    _ => Self::tightest(board, tightest, starts, monitor)?,
                }
            }
        };
        if options.unique {
            plan.count_classes();
        }
        Ok(plan)
    }

    /// A plan by another method that is expected to cost less, if there is one.
    fn cheaper(board: &Board, cost: f64, monitor: &Monitor) -> Result<Option<Self>, Stopped> {
        // Planning a split takes about this many nanoseconds.
        let is_worth_planning =
            board.size() <= MAX_EMPTY_SIZE && cost > 2000.0 * f64::from(1 << (board.size() / 2));
        let split = is_worth_planning.then(|| Self::split(board, monitor)).transpose()?;
        Ok(split.filter(|split| split.cost() < cost))
    }

    fn without_units(board: &Board, method: Method) -> Self {
        let (levels, searches, tightest, tiles) = Default::default();
        let (board, divisor) = (board.clone(), split::Unit::SCALE);
        Self { board, method, unique: false, levels, searches, tightest, tiles, divisor }
    }

    fn split(board: &Board, monitor: &Monitor) -> Result<Self, Stopped> {
        let mut plan = Self::without_units(board, Method::Split);
        for level in Level::all(board) {
            monitor.check()?;
            plan.add_level(level);
        }
        Ok(plan)
    }

    fn backtrack(board: &Board) -> Self {
        let mut plan = Self::without_units(board, Method::Backtrack);
        plan.add_search(Search::new(board, Symmetry::Identity));
        plan
    }

    fn tightest(
        board: &Board,
        mut tightest: Tightest,
        starts: Option<&[Start]>,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        match starts {
            Some(starts) => tightest.starts = starts.to_vec(),
            None => tightest.choose_starts(monitor)?,
        }
        let mut plan = Self::without_units(board, Method::Tightest);
        if let len @ 1.. = tightest.starts.len() {
            plan.add_tile(len, 1.0 + tightest.cost / len as f64, None, Source::Starts);
        }
        Ok(Self { tightest: Some(tightest), ..plan })
    }

    /// Burnside's lemma. No reflection fixes a solution, as a queen would attack its image.
    fn count_classes(&mut self) {
        self.unique = true;
        let symmetries =
            if self.board.size() > 1 { self.board.symmetries() } else { vec![Symmetry::Identity] };
        self.divisor *= symmetries.len() as u32;
        for rotation in [Symmetry::HalfTurn, Symmetry::QuarterTurn] {
            match self.tightest.as_ref().map(|tightest| tightest.cost) {
                _ if !symmetries.contains(&rotation) => {}
                Some(cost) => {
                    self.add_tile(1, 1e3 * (1.0 + cost.sqrt()), None, Source::Unchanged(rotation))
                }
                None => self.add_search(Search::new(&self.board, rotation)),
            }
        }
    }

    fn add_level(&mut self, level: Level) {
        let tuple_cost = level.tuple_cost();
        let mut costs = vec![None; level.rows[0].len()];
        for classes in level.tiles() {
            let (cost, tuples) = *costs[classes.0].get_or_insert_with(|| {
                let unit = level.unit(classes, 0);
                let [even, odd] = [Parity::Even, Parity::Odd].map(|p| unit.visited(p).count());
                (unit.cost(tuple_cost), (even * odd) as u64)
            });
            let source = Source::Split { level: self.levels.len(), classes };
            self.add_tile(level.tile_len(classes), cost, Some(tuples), source);
        }
        self.levels.push(level);
    }

    fn add_search(&mut self, search: Search) {
        let cost = search.unit_cost();
        for first in (0..search.units()).step_by(SEARCH_TILE_LEN) {
            let len = SEARCH_TILE_LEN.min(search.units() - first);
            self.add_tile(len, cost, None, Source::Search { search: self.searches.len(), first });
        }
        self.searches.push(search);
    }

    fn add_tile(&mut self, len: usize, unit_cost: f64, tuples: Option<u64>, source: Source) {
        let units = self.units()..self.units() + len as u64;
        self.tiles.push(Tile { units, unit_cost, tuples, source });
    }

    pub(crate) fn tuning(&self) -> Tuning {
        Tuning::for_size(self.board().size())
    }

    /// The board that is counted.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The method, which is never [`Method::Auto`].
    pub fn method(&self) -> Method {
        self.method
    }

    /// Whether classes under the board's symmetries are counted.
    pub fn is_unique(&self) -> bool {
        self.unique
    }

    /// The number of units. They are numbered from 0.
    pub fn units(&self) -> u64 {
        self.tiles.last().map_or(0, |tile| tile.units.end)
    }

    /// The count, given the sum of every unit's value.
    pub fn total(&self, sum: u128) -> Result<u128, CountError> {
        let divisor = u128::from(self.divisor);
        match sum % divisor {
            0 => Ok(sum / divisor),
            _ => Err(CountError::Indivisible { sum, divisor: self.divisor }),
        }
    }

    /// The expected nanoseconds for the whole count on one core.
    pub(crate) fn cost(&self) -> f64 {
        self.tiles.iter().map(|tile| tile.unit_cost * tile.len() as f64).sum()
    }

    #[cfg(feature = "gpu")]
    pub(crate) fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The starts, if the method has them listed in its checkpoints.
    pub(super) fn starts(&self) -> Option<&[Start]> {
        self.tightest.as_ref().map(|tightest| &tightest.starts[..])
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The tiles of each level, and then those of all the searches.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &[Tile]> {
        let level = |tile: &Tile| match tile.source {
            Source::Split { level, .. } => Some(level),
            _ => None,
        };
        self.tiles.chunk_by(move |a, b| level(a) == level(b))
    }

    /// A checksum of what the unit numbers stand for, and of nothing that tuning may change.
    pub(crate) fn fingerprint(&self) -> u32 {
        let classes = self.levels.iter().flat_map(|level| level.rows.iter().flatten());
        let sets = classes.flat_map(|class| class.sets.iter().map(|&set| (class.rank, set)));
        let starts = self.searches.iter().flat_map(|s| (0..s.units()).map(|unit| s.start(unit)));
        let queens =
            self.starts().into_iter().flatten().flatten().map(|queen| (queen.row, queen.column));
        let numbers =
            sets.chain(starts).chain(queens).flat_map(<[u32; 2]>::from).chain([self.divisor]);
        crc32fast::hash(&numbers.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    }

    pub(crate) fn tile_of(&self, unit: u64) -> &Tile {
        &self.tiles[self.tiles.partition_point(|tile| tile.units.end <= unit)]
    }

    pub(crate) fn unit(&self, number: u64) -> Unit<'_> {
        let tile = self.tile_of(number);
        let index = (number - tile.units.start) as usize;
        let tightest = || self.tightest.as_ref().expect("its tiles were added with it");
        match tile.source {
            Source::Starts => Unit::Start(tightest(), index),
            Source::Unchanged(rotation) => Unit::Unchanged(tightest(), rotation),
            Source::Split { level, classes } => {
                Unit::Split(self.levels[level].unit(classes, index))
            }
            Source::Search { search, first } => Unit::Search(&self.searches[search], first + index),
        }
    }

    /// A unit that is known to be one of the split's.
    pub(crate) fn split_unit(&self, number: u64) -> split::Unit<'_> {
        match self.unit(number) {
            Unit::Split(unit) => unit,
            _ => unreachable!("its tile has tuples, or its plan counts all solutions by the split"),
        }
    }

    /// The tile's level and classes, if it is all wanted, and a processor had best count it whole.
    pub(crate) fn whole_tile(
        &self,
        tile: &Tile,
        wanted: &RangeSet<u64>,
        tuning: &Tuning,
    ) -> Option<(&Level, (usize, usize))> {
        let Source::Split { level, classes } = tile.source else { return None };
        split::cpu::family_bytes(tuning, &self.levels[level], classes, tile.tuples?)?;
        wanted.gaps(&tile.units).next().is_none().then_some((&self.levels[level], classes))
    }

    /// The tile's units, in runs that one worker should count in order.
    pub(crate) fn chains(&self, tile: &Tile) -> Vec<Vec<u64>> {
        let Source::Split { level, classes } = tile.source else {
            return tile.units.clone().map(|unit| vec![unit]).collect();
        };
        let numbers =
            |chain: Vec<usize>| chain.iter().map(|&i| tile.units.start + i as u64).collect();
        self.levels[level].chains(classes).into_iter().map(numbers).collect()
    }
}
