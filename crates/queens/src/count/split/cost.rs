//! What a unit is expected to cost, for progress, shards and the choice of method.
//!
//! Only arithmetic that IEEE 754 rounds exactly is used, so every machine gets the same numbers.

use super::level::{Folding, Level};
use super::lines::Parity;
use super::unit::{Colour, Unit};

/// Nanoseconds for a cell of a table, per pair of placements to the power of 9/16.
const PAIR_COST: f64 = 0.12;
const UNIT_COST: f64 = 2000.0;
/// How many units, and column sets of each parity, stand for a level.
const SAMPLES: usize = 8;

impl Level {
    /// Nanoseconds for each tuple, in a unit that visits all of the level's column sets.
    pub fn tuple_cost(&self) -> f64 {
        let colour_cost = |colour: Colour| {
            let [even, odd] = self.queens_of(colour).map(|queens| self.placements(queens));
            let root = (even * odd).sqrt();
            self.share_computed(colour) * PAIR_COST * (1.0 + root * root.sqrt().sqrt().sqrt())
        };
        (colour_cost(Colour::Black) + colour_cost(Colour::White)) * self.wide_enough().sqrt()
    }

    /// About what share of the units compute the colour's table, and do not inherit it in a chain.
    pub fn share_computed(&self, colour: Colour) -> f64 {
        let [even, odd] = self.queens_of(colour);
        let rows = f64::from(even + odd) / f64::from(self.size.max(1));
        match self.folding {
            Folding::None => 1.0,
            Folding::EvenBoard => rows + 0.03,
            Folding::OddBoard => rows * (2.0 - rows),
        }
    }

    fn queens_of(&self, colour: Colour) -> [u32; 2] {
        [Parity::Even, Parity::Odd].map(|parity| match colour {
            Colour::Black => self.black_lines(parity),
            Colour::White => parity.count(self.size) - self.black_lines(parity),
        })
    }

    /// About how many placements a quarter has on given rows and columns.
    pub fn placements(&self, queens: u32) -> f64 {
        let size = f64::from(self.size.max(4));
        let choices = self.open.iter().map(|open| f64::from(open.count_ones()));
        let density = (choices.sum::<f64>() / (size * size)).min(1.0);
        self.plain_placements(queens) * (0..queens).map(|_| density).product::<f64>()
    }

    /// The same where no constraint touches it.
    pub fn plain_placements(&self, queens: u32) -> f64 {
        let peaceful = 1.0 - 3.0 / f64::from(self.size.max(4));
        let (mut placements, mut unattacked) = (1.0, 1.0);
        for queen in 1..=queens {
            placements *= f64::from(queen) * unattacked;
            unattacked *= peaceful;
        }
        placements
    }

    /// About what share of the pairs of placements with so many queens have no diagonal in common.
    pub fn peace(&self, queens: u32, others: u32) -> f64 {
        // Each way, it is as if both drew from three quarters of the diagonals, all alike.
        let diagonals = 0.75 * f64::from(self.size);
        let misses =
            |drawn| 1.0 - (f64::from(others) / (diagonals - f64::from(drawn)).max(1.0)).min(1.0);
        let one_way: f64 = (0..queens).map(misses).product();
        one_way * one_way
    }

    /// The share of the level's tuples that pass the spread bound, from a sample.
    fn wide_enough(&self) -> f64 {
        fn sample<T>(items: &[T]) -> impl Iterator<Item = &T> {
            (0..SAMPLES).filter_map(|i| items.get((2 * i + 1) * items.len() / (2 * SAMPLES)))
        }
        let tiles: Vec<_> = self.tiles().collect();
        let (mut passed, mut tried) = (1.0, 1.0);
        for (i, &tile) in sample(&tiles).enumerate() {
            let unit = self.unit(tile, (2 * i + 1) * self.tile_len(tile) / (2 * SAMPLES));
            let bounds = Colour::BOTH.map(|colour| {
                let spreads = [Parity::Even, Parity::Odd].map(|p| unit.spread_of(colour, p));
                (spreads, unit.spread_needed(colour))
            });
            for even in sample(&self.columns[0]) {
                for odd in sample(&self.columns[1]) {
                    let passes = bounds.iter().all(|([a, b], needed)| a(even) + b(odd) >= *needed);
                    passed += f64::from(u8::from(passes));
                    tried += 1.0;
                }
            }
        }
        passed / tried
    }
}

impl Unit<'_> {
    /// Nanoseconds for this unit, given its level's [`Level::tuple_cost`].
    pub fn cost(&self, tuple_cost: f64) -> f64 {
        let tuples = self.visited(Parity::Even).count() * self.visited(Parity::Odd).count();
        let all = self.level.columns[0].len() * self.level.columns[1].len();
        // Shorter lists make layers that share fewer diagonals, so each tuple costs more.
        let dearer = (all as f64 / tuples.max(1) as f64).sqrt().sqrt();
        UNIT_COST + 0.87 * tuple_cost * tuples as f64 * dearer
    }
}
