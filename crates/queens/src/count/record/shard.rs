//! Cutting a count into shards.
//!
//! Shards of one count may run on different releases, so this rule is part of the checkpoint
//! format. It uses no cost model, only what each unit is.
//!
//! Dealing units out in turn would balance well, but every shard would then build every list and
//! share no table. So a shard gets two long pieces of each level, and the pieces of a level visit
//! about equally many tuples. What one level costs beside another then does not matter, on any
//! device. A tuple's cost drifts along a level. To cancel that, a shard's pieces lie equally far
//! from the two ends, and every other level gives them out backwards.

use std::fmt;
use std::str::FromStr;

use rangemap::RangeSet;

use crate::count::plan::{Plan, Tile, Unit};
use crate::count::split::Parity;

/// One of K fixed shares of a count's units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u64,
    count: u64,
}

/// The numbers name no shard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a shard is I/K with I from 0 to K - 1, such as 0/16 or 15/16")]
pub struct BadShard;

impl Shard {
    /// The only shard of a count that is not cut up.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// Shard `index` of `count`, numbered from 0.
    pub fn new(index: u64, count: u64) -> Result<Self, BadShard> {
        (index < count).then_some(Self { index, count }).ok_or(BadShard)
    }

    /// Its number, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many shards there are.
    pub fn count(self) -> u64 {
        self.count
    }

    pub(in crate::count) fn units(self, plan: &Plan) -> RangeSet<u64> {
        if self == Self::WHOLE {
            return std::iter::once(0..plan.units()).filter(|units| !units.is_empty()).collect();
        }
        let mut units = RangeSet::new();
        for cut in cuts(plan, self.count) {
            if cut.sole_owner() == Some(self.index) {
                units.insert(cut.tile.units.clone());
            } else if cut.sole_owner().is_none() && cut.shards().any(|shard| shard == self.index) {
                let own = cut.owners(plan).filter(|&(_, owner)| owner == self.index);
                units.extend(own.map(|(unit, _)| unit..unit + 1));
            }
        }
        units
    }
}

/// The shards, of `count`, that have any of these units.
pub(in crate::count) fn owners(plan: &Plan, count: u64, units: &RangeSet<u64>) -> RangeSet<u64> {
    let mut owners = RangeSet::new();
    for cut in cuts(plan, count).filter(|cut| units.overlaps(&cut.tile.units)) {
        let mut shards: Vec<_> = if let Some(owner) = cut.sole_owner() {
            vec![owner]
        } else if units.gaps(&cut.tile.units).next().is_none() {
            cut.shards().collect()
        } else {
            let wanted = cut.owners(plan).filter(|(unit, _)| units.contains(unit));
            wanted.map(|(_, owner)| owner).collect()
        };
        shards.dedup();
        owners.extend(shards.into_iter().map(|shard| shard..shard + 1));
    }
    owners
}

/// How one tile is shared out.
struct Cut<'a> {
    tile: &'a Tile,
    shards: u64,
    /// The weight of each of its units, of the level's earlier tiles, and of all the level's tiles.
    weight: u128,
    before: u128,
    total: u128,
    backwards: bool,
}

fn cuts(plan: &Plan, shards: u64) -> impl Iterator<Item = Cut<'_>> {
    plan.parts().enumerate().flat_map(move |(level, tiles)| {
        // A unit with few tuples costs more for each, as its vectors are emptier.
        let most = tiles.iter().filter_map(|tile| tile.tuples).max().unwrap_or(0);
        let weight = move |tile: &Tile| u128::from(16 * tile.tuples.unwrap_or(0) + most + 1);
        let total = tiles.iter().map(|tile| weight(tile) * u128::from(tile.len())).sum();
        tiles.iter().scan(0, move |sum, tile| {
            let before = std::mem::replace(sum, *sum + weight(tile) * u128::from(tile.len()));
            let backwards = level % 2 == 1;
            Some(Cut { tile, shards, weight: weight(tile), before, total, backwards })
        })
    })
}

impl Cut<'_> {
    /// Which of the level's pieces, two for each shard, has the unit at that place in the tile.
    fn piece(&self, place: u64) -> u128 {
        let twice_middle = 2 * self.before + u128::from(2 * place + 1) * self.weight;
        twice_middle * u128::from(self.shards) / self.total
    }

    fn owner(&self, place: u64) -> u64 {
        if self.tile.tuples.is_none() {
            // A search's units share nothing, so they are dealt out in turn.
            return (self.tile.units.start + place) % self.shards;
        }
        let piece = self.piece(place);
        let from_end = piece.min(2 * u128::from(self.shards) - 1 - piece) as u64;
        if self.backwards { self.shards - 1 - from_end } else { from_end }
    }

    /// The shard that has the whole tile, if one piece does.
    fn sole_owner(&self) -> Option<u64> {
        let is_whole =
            self.tile.tuples.is_some() && self.piece(0) == self.piece(self.tile.len() - 1);
        is_whole.then(|| self.owner(0))
    }

    /// The shards that have some of the tile, with repeats.
    fn shards(&self) -> impl Iterator<Item = u64> {
        (0..self.tile.len()).map(|place| self.owner(place))
    }

    /// Each unit with its shard.
    fn owners(&self, plan: &Plan) -> impl Iterator<Item = (u64, u64)> {
        let mut units: Vec<_> = self.tile.units.clone().collect();
        units.sort_by_cached_key(|&unit| match plan.unit(unit) {
            Unit::Split(unit) if plan.board().is_plain() => orbit(unit.rows, unit.level.size),
            _ => (0, 0),
        });
        units.into_iter().zip(self.shards())
    }
}

/// The least mask that cycling the rows makes, either way up, and the steps to it. In this order
/// the units of a chain are neighbours, so a cut through a tile breaks only one chain.
fn orbit(rows: u32, size: u32) -> (u32, usize) {
    let step = |rows: u32| match size % 2 {
        0 => rows >> 1 | (rows & 1) << size.saturating_sub(1),
        _ => [Parity::Even, Parity::Odd].map(|p| p.rotate(rows & p.all(size), size)).iter().sum(),
    };
    let cycle = |start: u32| {
        let next = move |&rows: &u32| Some(step(rows)).filter(|&next| next != start);
        std::iter::successors(Some(start), next).zip(0..)
    };
    let flipped = rows.reverse_bits().unbounded_shr(32 - size);
    cycle(rows).chain(cycle(flipped)).min().unwrap_or_default()
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = BadShard;

    fn from_str(text: &str) -> Result<Self, BadShard> {
        let (index, count) = text.split_once('/').ok_or(BadShard)?;
        let number = |text: &str| text.trim().parse().map_err(|_| BadShard);
        Self::new(number(index)?, number(count)?)
    }
}
