//! Choices that change how a value is computed, but never the value.

use super::lists::{Layout, MAX_SETS, Window};
use super::{Colour, Level, Parity};

/// How the pairs at peace get from a layer's bits to their cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tally {
    /// The bits of each lane are counted together. Only a card does this.
    Lanes,
    /// Each bit of a loose layer has a counter, and all of those are added to the table.
    Dense,
    /// Each pair is picked out of a loose layer alone.
    Sparse,
    /// Sparse, but dense for a while after a layer that had many pairs.
    Either,
}

impl Tally {
    pub fn layout(self) -> Layout {
        if self == Self::Lanes { Layout::Lanes } else { Layout::Loose }
    }

    /// What a layer costs for each swept column set, in sweeps, beside the sweeps themselves.
    pub fn sweeps_per_set(self) -> f64 {
        match self {
            Self::Lanes => 4.0,
            Self::Dense => 20.0,
            Self::Sparse | Self::Either => 4.0,
        }
    }
}

/// How long a list may be. One column set is never cut, whatever its placements.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ListLimit {
    pub sets: usize,
    pub placements: f64,
}

/// The default suits a processor. Only tests and cards have reason to change it.
#[derive(Clone, Debug)]
pub(crate) struct Tuning {
    /// How many diagonals every layer's placements should share; `None` picks the fastest.
    pub sieve_depth: Option<u32>,
    /// `None` picks the fastest.
    pub tally: Option<Tally>,
    /// The sieve knows of at most this many diagonals.
    pub most_window_bits: u32,
    pub is_for_card: bool,
    /// The most bytes of tables that a thread may hold to count a tile by families.
    pub family_bytes: f64,
    pub sliced_limit: ListLimit,
    pub swept_limit: ListLimit,
    /// A 16-bit cell that reaches this is treated as overflowing.
    pub cell_limit: u16,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            sieve_depth: None,
            tally: None,
            most_window_bits: Window::MAX_BITS as u32,
            is_for_card: false,
            family_bytes: 160e6,
            sliced_limit: ListLimit { sets: 1 << 15, placements: 3e6 },
            swept_limit: ListLimit { sets: MAX_SETS, placements: 1e6 },
            cell_limit: u16::MAX,
        }
    }
}

impl Tuning {
    /// Whether boards of this size give up a little speed to fit two threads in 300 MB. Smaller ones
    /// fit anyway, and larger ones are worth more memory.
    pub fn is_compact(size: u32) -> bool {
        matches!(size, 21 | 22)
    }

    pub fn for_size(size: u32) -> Self {
        let mut tuning = Self::default();
        if Self::is_compact(size) {
            (tuning.family_bytes, tuning.sliced_limit.placements) = (24e6, 5e5);
        }
        tuning
    }

    /// The same within what a card's kernels take.
    pub fn for_card(&self, swept_sets: usize) -> Self {
        let within = |limit: ListLimit, sets: usize| ListLimit {
            sets: limit.sets.min(sets),
            placements: limit.placements.min(1e6),
        };
        let (sliced_limit, swept_limit) =
            (within(self.sliced_limit, 1024), within(self.swept_limit, swept_sets));
        Self { is_for_card: true, sliced_limit, swept_limit, ..self.clone() }
    }

    /// For a sliced and a swept quarter with these numbers of queens.
    pub fn tally_for(&self, level: &Level, [sliced, swept]: [u32; 2]) -> Tally {
        // How many of one column set's sliced placements a swept one is at peace with.
        let peaceful = level.plain_placements(sliced) * level.peace(sliced, swept);
        match self.tally {
            Some(tally) => tally,
            // A card has no dense tally. Its threshold is an estimate from instruction counts.
            None if self.is_for_card => [Tally::Lanes, Tally::Sparse][usize::from(peaceful < 0.1)],
            None if peaceful < 0.013 => Tally::Either,
            None => Tally::Dense,
        }
    }

    /// The parity of the rows whose quarter is sliced.
    pub fn sliced_rows(&self, level: &Level, colour: Colour) -> Parity {
        // A tally's work grows with a set's sliced placements, so the smaller quarter is the better.
        let is_smaller = colour == Colour::Black && level.size % 2 == 1;
        if is_smaller && !self.is_for_card { Parity::Odd } else { Parity::Even }
    }

    /// How many diagonals the sieve knows of each swept placement.
    pub fn window_bits(&self, swept_queens: u32) -> u32 {
        // A card keeps them in 64 bits, with a byte for the set and four bits for each queen.
        if self.is_for_card { (56 - 4 * swept_queens).min(24) } else { self.most_window_bits }
    }
}
