//! Units that go to a card together, prepared without the card.

use std::array::from_fn;
use std::collections::HashSet;
use std::sync::Arc;

use super::GpuError;
use super::images::Image;
use super::layout::{Join, NO_DIAGONAL, Pairing, SUMS_PER_UNIT, WARP};
use crate::bits::ones;
use crate::count::CountError;
use crate::count::split::lists::{Layout, Piece, Quarters, Sliced, Squares, Swept};
use crate::count::split::{Column, Frame, Unit};

pub(super) const MAX_UNITS: usize = 256;
/// The units' sums, and then a total for each table.
pub(super) const RESULTS: usize = (SUMS_PER_UNIT + 2) * MAX_UNITS;
/// A batch keeps its lists in the host's memory, so it ends once they pass this size.
const MAX_LIST_BYTES: usize = 1 << 30;

#[derive(Default)]
pub(super) struct Batch {
    /// The cells of all its tables.
    pub cells: usize,
    pub jobs: Vec<Job>,
    /// One for each unit.
    pub joins: Vec<Join>,
    pub weights: Vec<u16>,
    tables: usize,
    /// For each unit, where its two tables' totals are in the results.
    totals: Vec<[u32; 2]>,
    lists: HashSet<u64>,
    list_bytes: usize,
}

/// Where a table lies on the card.
#[derive(Clone, Copy, Default)]
pub(super) struct Table {
    first_cell: u32,
    stride: u32,
    total: u32,
}

/// A pairing, and the lists that the card must have before it can start.
pub(super) struct Job {
    pub sliced: Arc<Image<Sliced>>,
    pub swept: Arc<Image<Swept>>,
    pub pairing: Pairing,
}

/// Tables are padded to whole tiles.
pub(super) fn padded(sets: usize) -> usize {
    sets.next_multiple_of(WARP)
}

impl Batch {
    pub fn is_full(&self) -> bool {
        self.joins.len() >= MAX_UNITS || self.list_bytes >= MAX_LIST_BYTES
    }

    /// Adds a table of zeros.
    pub fn add_table(&mut self, [rows, columns]: [usize; 2]) -> Table {
        let total = SUMS_PER_UNIT * MAX_UNITS + self.tables;
        assert!(total < RESULTS, "a unit adds two tables at most");
        let (first_cell, stride) = (self.cells as u32, padded(columns) as u32);
        self.cells += padded(rows) * padded(columns);
        self.tables += 1;
        Table { first_cell, stride, total: total as u32 }
    }

    /// Has the pairs of these lists added to their piece of the table.
    pub fn add_piece(
        &mut self,
        (quarters, table): (&Quarters, Table),
        piece: &Piece,
        sliced: Arc<Image<Sliced>>,
        swept: Arc<Image<Swept>>,
    ) {
        if sliced.len == 0 || swept.len == 0 {
            return;
        }
        for (id, bytes) in [(sliced.id, sliced.bytes()), (swept.id, swept.bytes())] {
            self.list_bytes += if self.lists.insert(id) { bytes } else { 0 };
        }
        let mut job = Job::new((sliced, quarters.sliced_frame()), (swept, quarters.swept.frame));
        job.aim(table, piece.corner, piece.kept.iter().copied().map(usize::from));
        self.jobs.push(job);
    }

    /// Adds the unit that has those tables, by colour.
    pub fn add_unit(&mut self, unit: &Unit, [even, odd]: &[Vec<Column>; 2], tables: [Table; 2]) {
        let both = |column| u16::from_le_bytes([false, true].map(|t| unit.weight(column, t) as u8));
        let shifts = odd.iter().map(|column| 8 * u16::from(unit.ties(column)));
        self.add_join(tables, even.iter().map(both).collect(), shifts.collect());
    }

    /// Each of black's rows has two weights, and each column a shift that picks one of them.
    pub fn add_join(&mut self, tables: [Table; 2], weights: Vec<u16>, shifts: Vec<u16>) {
        let first_weight = self.weights.len() as u32;
        let [rows, columns] = [weights, shifts].map(|mut side| {
            side.resize(padded(side.len()), 0);
            self.weights.extend(&side);
            side.len() as u32
        });
        self.totals.push(tables.map(|table| table.total));
        let tables = tables.map(|table| table.first_cell);
        self.joins.push(Join { tables, first_weight, rows, columns });
    }

    /// The units' values, if their cells hold every pair that was added. `cuda/tallies.cuh` proves
    /// that they do unless one has wrapped, which loses a multiple of 2³².
    pub fn values(&self, results: &[u64], card: usize) -> Result<Vec<u128>, CountError> {
        let value = |(&[low, high, held], totals): (&[u64; SUMS_PER_UNIT], &[u32; 2])| {
            let [black, white] = totals.map(|total| results[total as usize]);
            match black.wrapping_add(white).wrapping_sub(held) {
                0 => Ok(u128::from(low) + (u128::from(high) << 32)),
                lost if lost.is_multiple_of(1 << 32) => Err(CountError::Overflow),
                _ => Err(GpuError::Inconsistent(card).into()),
            }
        };
        results.as_chunks().0.iter().zip(&self.totals).map(value).collect()
    }
}

impl Job {
    /// A job that keeps no column set yet, and has no table.
    pub fn new(
        (sliced, sliced_frame): (Arc<Image<Sliced>>, Frame),
        (swept, swept_frame): (Arc<Image<Swept>>, Frame),
    ) -> Self {
        let squares = Squares::new(&swept.list, &swept_frame, &sliced_frame);
        let mut diagonal_of_bit = [NO_DIAGONAL; WARP];
        for diagonal in 0..NO_DIAGONAL {
            for bit in ones(squares.window_bits(1 << diagonal)) {
                diagonal_of_bit[bit as usize] = diagonal;
            }
        }
        let byte = |row, column, way| {
            squares.diagonal(row, column, way).map_or(NO_DIAGONAL, |bit| bit as u8)
        };
        let pairing = Pairing {
            layers: sliced.len as u32,
            groups: swept.len as u32,
            loose: (sliced.list.layout == Layout::Loose).into(),
            diagonal_of_bit,
            diagonals: from_fn(|row| from_fn(|column| from_fn(|way| byte(row, column, way)))),
            ..Pairing::of(squares.rows as u32, squares.columns.max(1) as u32)
        };
        Self { sliced, swept, pairing }
    }

    /// Sends the pairs of the `kept` swept sets to the table, from that row and column on.
    pub fn aim(&mut self, table: Table, corner: (usize, usize), kept: impl Iterator<Item = usize>) {
        let pairing = &mut self.pairing;
        pairing.first_cell = table.first_cell + corner.0 as u32 * table.stride + corner.1 as u32;
        (pairing.stride, pairing.total) = (table.stride, table.total);
        kept.for_each(|set| pairing.kept[set / WARP] |= 1 << (set % WARP));
    }
}
