//! An order of a tile's units in which neighbours share half their work.
//!
//! Move the top row of a board to the bottom. The colour that has no queen in that row merely
//! slides up, and keeps its [shape](super::Unit::shape). Going round the whole cycle thus needs one
//! new table of counts for each unit, not two. An odd board must move two rows at once to keep its
//! colours, so there a table is shared only when one colour has both.

use super::level::Level;
use super::lines::{Parity, reversed};
use super::unit::Colour;

impl Level {
    /// The indices of the tile's units, in runs where each shares a shape with the one before.
    pub fn chains(&self, tile: (usize, usize)) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.tile_len(tile)];
        let mut chains = Vec::new();
        for start in 0..seen.len() {
            if seen[start] {
                continue;
            }
            let shapes = |index| Colour::BOTH.map(|colour| self.unit(tile, index).shape(colour));
            let mut cycle: Vec<_> = (self.cycle(self.unit(tile, start).rows))
                .flat_map(|halves| self.indices_in(tile, halves))
                .filter(|&index| !std::mem::replace(&mut seen[index], true))
                .map(|index| (index, shapes(index)))
                .collect();
            // Open the cycle where that loses least: black has the most queens.
            let shared = |&at: &usize| {
                let (before, here) = (cycle[(at + cycle.len() - 1) % cycle.len()].1, cycle[at].1);
                [before[0] == here[0], before[1] == here[1]]
            };
            let opening = (0..cycle.len()).min_by_key(shared).unwrap_or(0);
            cycle.rotate_left(opening);
            let runs = cycle.chunk_by(|(_, a), (_, b)| a[0] == b[0] || a[1] == b[1]);
            chains.extend(runs.map(|run| run.iter().map(|&(index, _)| index).collect()));
        }
        chains
    }

    /// The even and the odd rows, wherever they are moved to, until they come round again.
    fn cycle(&self, rows: u32) -> impl Iterator<Item = [u32; 2]> {
        let size = self.size;
        let start = [Parity::Even, Parity::Odd].map(|parity| rows & parity.all(size));
        std::iter::successors(Some(start), move |&[even, odd]| {
            let next = match size % 2 {
                0 => [even, odd].map(|set| set >> 1 | (set & 1) << size.saturating_sub(1)),
                _ => [Parity::Even.rotate(even, size), Parity::Odd.rotate(odd, size)],
            };
            (next != start).then_some(next)
        })
    }

    /// The tile's units with these halves, either way up. Only a board with constraints has both.
    fn indices_in(
        &self,
        tile: (usize, usize),
        halves: [u32; 2],
    ) -> impl Iterator<Item = usize> + use<> {
        let (even_sets, odd_sets) = (&self.rows[0][tile.0].sets, &self.rows[1][tile.1].sets);
        let find = |[even, odd]: [u32; 2]| {
            let (a, b) = (even_sets.binary_search(&even).ok()?, odd_sets.binary_search(&odd).ok()?);
            Some(a * odd_sets.len() + b)
        };
        find(halves).into_iter().chain(find(halves.map(|half| reversed(half, self.size))))
    }
}
