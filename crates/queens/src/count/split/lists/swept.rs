//! The placements that are swept over the layers, one word each.
//!
//! ```text
//! byte 0       which column set it belongs to
//! bytes 1..    for each two rows, the number of that pair of squares
//! top bits     which of the central diagonals it takes, for the sieve
//! ```

use super::Quarter;
use crate::bits::{low, ones};
use crate::count::split::{Column, Parity};
use crate::monitor::{Monitor, Stopped};

/// A byte names the column set.
pub(crate) const MAX_SETS: usize = 256;
/// Sorting any finer does not bring a sieve's survivors closer together.
const WORDS_PER_KEY: usize = 16;

pub(crate) struct Swept {
    pub size: u32,
    /// The rows, in the order of the pairs.
    pub rows: Vec<u32>,
    pub columns: Parity,
    pub window: Window,
    /// Neighbours take the same central diagonals, so that the sieve can drop them together, but
    /// belong to different sets, so that the sweep does not wait on its own sums.
    pub words: Vec<u64>,
}

/// The central diagonals, each way, that have a bit in the word.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first: u32,
    pub width: u32,
}

impl Window {
    /// Diagonals further out are too rarely taken to sieve by.
    pub const MAX_BITS: usize = 24;

    /// As wide as the columns of that many queens leave room for.
    pub fn new(size: u32, queens: u32) -> Self {
        let width = ((56 - 4 * queens).min(Self::MAX_BITS as u32) / 2).min(size);
        Self { first: (size - width) / 2, width }
    }

    /// The window as a mask of diagonals.
    pub fn diagonals(self) -> u64 {
        let one_way = low(self.width) << self.first;
        one_way | one_way << 32
    }

    /// Moves the window's part of a mask of diagonals to the top of a word.
    #[inline]
    pub fn pack(self, diagonals: u64) -> u64 {
        let part = |first: u32| diagonals >> first & low(self.width);
        (part(self.first) | part(32 + self.first) << self.width).unbounded_shl(64 - 2 * self.width)
    }
}

impl Swept {
    pub fn new(quarter: &Quarter, sets: &[Column], monitor: &Monitor) -> Result<Self, Stopped> {
        let size = quarter.level.size;
        let window = Window::new(size, quarter.queens());
        let columns = u64::from(quarter.columns.count(size));
        let mut placer = quarter.placer();
        let pairs = placer.rows.len().div_ceil(2);
        let (mut by_set, mut runs) = (Vec::new(), Vec::new());
        for (number, set) in (0..).zip(sets) {
            monitor.check()?;
            let start = by_set.len();
            by_set.extend(placer.placements(quarter.columns_of(set)).iter().map(|placement| {
                let column = |row| u64::from(placement.half_column(row));
                let pair = |i| (column(2 * i) + columns * column(2 * i + 1)) << (8 + 8 * i);
                (0..pairs).map(pair).sum::<u64>() | number | window.pack(placement.diagonals)
            }));
            runs.push(start..by_set.len());
        }
        let words = by_central_diagonals(&by_set, runs, window);
        Ok(Self { size, rows: placer.rows, columns: quarter.columns, window, words })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.words[..])
    }
}

/// A counting sort by the most central diagonals, fed from the sets' runs in turn.
fn by_central_diagonals(
    by_set: &[u64],
    mut runs: Vec<std::ops::Range<usize>>,
    window: Window,
) -> Vec<u64> {
    let mut diagonals: Vec<u32> = ones(window.diagonals()).collect();
    diagonals.sort_by_key(|diagonal| {
        (4 * (diagonal % 32 - window.first) + 3).abs_diff(2 * window.width)
    });
    diagonals.truncate((by_set.len() / WORDS_PER_KEY).max(1).ilog2() as usize);
    // What each of the word's top three bytes adds to its key.
    let mut key_parts = [[0_usize; 256]; 3];
    for (key_bit, diagonal) in diagonals.iter().rev().enumerate() {
        let bit = window.pack(1 << diagonal).trailing_zeros() as usize - 40;
        for (byte, part) in key_parts[bit / 8].iter_mut().enumerate() {
            *part |= (byte >> (bit % 8) & 1) << key_bit;
        }
    }
    let key = |word: u64| {
        (0..3).map(|i| key_parts[i][usize::from(word.to_le_bytes()[5 + i])]).sum::<usize>()
    };

    let mut next = vec![0; 1 << diagonals.len()];
    by_set.iter().for_each(|&word| next[key(word)] += 1);
    next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut words = vec![0; by_set.len()];
    while !runs.is_empty() {
        runs.retain_mut(|run| {
            let Some(word) = run.next().map(|at| by_set[at]) else { return false };
            let slot = &mut next[key(word)];
            words[*slot] = word;
            *slot += 1;
            true
        });
    }
    words
}
