//! The ways to fill the rows that a prefix leaves, found in any order and then sorted.

use std::ops::Range;

use crate::board::Square;
use crate::frontier::{self, EmptyRow, Frontier};
use crate::monitor::{Monitor, Stopped};
use crate::solve::{Branch, Findings, OpenSquares, Residual, Searcher};

/// The endings of one prefix have at most this many columns in all, which bounds the memory.
const MOST_COLUMNS: usize = 1 << 20;

/// Solutions that differ only in their last empty rows, in order.
pub(super) struct Run<'a> {
    /// The columns of the first empty rows.
    pub prefix: &'a [u32],
    all: &'a Endings,
    wanted: Range<usize>,
}

impl Run<'_> {
    pub fn len(&self) -> usize {
        self.wanted.len()
    }

    /// Hands over each solution's columns in the other empty rows.
    #[inline(always)]
    pub fn each_ending(&self, mut each: impl FnMut(&[u32])) {
        let (rows, mut unpacked) = (self.all.rows, [0; frontier::ROWS]);
        for index in self.wanted.clone() {
            each(match &self.all.sorted {
                Sorted::Packed(endings) => {
                    for (later_rows, column) in unpacked.iter_mut().rev().enumerate() {
                        *column = frontier::column_in(endings[index], later_rows);
                    }
                    &unpacked[frontier::ROWS - rows..]
                }
                Sorted::Indexed { columns, order } => &columns[order[index].1 as usize..][..rows],
            });
        }
    }
}

/// Sorted endings, which are handed out a few at a time.
pub(super) struct Endings {
    rows: usize,
    sorted: Sorted,
    left: Range<usize>,
}

enum Sorted {
    Packed(Vec<frontier::Ending>),
    /// The order has each ending's first few columns as one number, and where the ending starts.
    Indexed {
        columns: Vec<u32>,
        order: Vec<(u64, u32)>,
    },
}

impl Endings {
    pub const NONE: Self = Self { rows: 0, sorted: Sorted::Packed(Vec::new()), left: 0..0 };

    /// The most endings of so many rows that are sorted at once.
    pub fn capacity(rows: usize) -> usize {
        MOST_COLUMNS / rows.max(1) + 2
    }

    /// For a residual that is within a frontier's limits.
    pub fn by_frontier(residual: &Residual, frontier: &mut Frontier) -> Self {
        let mask = |row: u32| {
            let bit = |&column: &u32| {
                u32::from(residual.openings.contains(Square::new(row, column))) << column
            };
            residual.columns.iter().map(bit).sum()
        };
        let rows = Vec::from_iter(
            residual.rows.iter().map(|&number| EmptyRow { number, open: mask(number) }),
        );
        let mut endings = frontier
            .endings(&rows, residual.columns.iter().map(|column| 1 << column).sum())
            .to_vec();
        endings.sort_unstable();
        Self { rows: rows.len(), left: 0..endings.len(), sorted: Sorted::Packed(endings) }
    }

    /// `None` if they are too many.
    pub fn by_searcher(
        residual: &Residual,
        searcher: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let rows = residual.len();
        let Some(open) = OpenSquares::of(residual, 16 * Self::capacity(rows), monitor)? else {
            return Ok(None);
        };
        let mut findings = Findings::keeping(Self::capacity(rows) as u64);
        searcher.search(Branch::root(open), &mut findings, monitor)?;
        if findings.is_full() {
            return Ok(None);
        }
        let (columns, bits) =
            (findings.columns, residual.board_size().max(2).next_power_of_two().ilog2());
        let ending = |start: u32| &columns[start as usize..][..rows];
        let key = |start| {
            ending(start)
                .iter()
                .take((64 / bits) as usize)
                .fold(0, |key, &column| key << bits | u64::from(column))
        };
        let starts = (0..findings.count as u32).map(|index| index * rows as u32);
        let mut order = Vec::from_iter(starts.map(|start| (key(start), start)));
        order.sort_unstable_by_key(|&(key, _)| key);
        for ties in order.chunk_by_mut(|one, other| one.0 == other.0).filter(|ties| ties.len() > 1)
        {
            ties.sort_unstable_by_key(|&(_, start)| ending(start));
        }
        Ok(Some(Self { rows, left: 0..order.len(), sorted: Sorted::Indexed { columns, order } }))
    }

    /// How many are left.
    pub fn len(&self) -> usize {
        self.left.len()
    }

    pub fn take<'a>(&'a mut self, count: usize, prefix: &'a [u32]) -> Run<'a> {
        self.left.start += count;
        Run { prefix, wanted: self.left.start - count..self.left.start, all: self }
    }
}
