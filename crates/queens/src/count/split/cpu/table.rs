//! One colour's counts for every pair of column sets, and the dot product of two such tables.
//!
//! Cells saturate, so a count that does not fit shows as the largest value instead of wrapping.

use fearless_simd::{prelude::*, u16x8, u16x16, u32x8, u32x16};
use fearless_simd_macros::simd;

use crate::count::split::{Column, Unit};

/// Cells are added to this many at a time.
pub(super) const STRIP: usize = 16;
const BLOCK: usize = 8;

/// A counter of 16 bits, or of 32 where that is too few.
pub(super) trait Cell: SimdElement + Ord + Into<u32> {
    type Block<S: Simd>: SimdBase<S, Element = Self>;

    fn increment(&mut self);

    fn add_strip<S: Simd>(simd: S, cells: &mut [Self; STRIP], strip: &[u8; STRIP]);
}

macro_rules! cell {
    ($cell:ty, $block:ident, $strip:ident) => {
        impl Cell for $cell {
            type Block<S: Simd> = $block<S>;

            #[inline(always)]
            fn increment(&mut self) {
                *self = self.saturating_add(1);
            }

            #[inline(always)]
            fn add_strip<S: Simd>(simd: S, cells: &mut [Self; STRIP], strip: &[u8; STRIP]) {
                let wide = $strip::load_array(simd, strip.map(Self::from));
                $strip::load_array_ref(simd, cells).saturating_add(wide).store_array(cells);
            }
        }
    };
}
cell!(u16, u16x8, u16x16);
cell!(u32, u32x8, u32x16);

/// Rows and columns are padded with zeros, so that whole vectors can be read and written.
#[derive(Default)]
pub(super) struct Table<C> {
    cells: Vec<C>,
    rows: usize,
    columns: usize,
    stride: usize,
    /// The largest cell, as of [`find_largest`].
    pub largest: C,
}

impl<C: Cell> Table<C> {
    pub fn reset(&mut self, rows: usize, columns: usize) {
        (self.rows, self.columns) = (rows, columns);
        self.stride = (columns + STRIP - 1).next_multiple_of(STRIP);
        self.cells.clear();
        self.cells.resize(rows.next_multiple_of(BLOCK) * self.stride, C::default());
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[C] {
        &self.cells[row * self.stride..][..self.stride]
    }

    /// The cells from the start of that row on, and the distance from one row to the next.
    #[inline(always)]
    pub fn rows_from(&mut self, row: usize) -> (&mut [C], usize) {
        (&mut self.cells[row * self.stride..], self.stride)
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [C] {
        &mut self.cells[row * self.stride..][..self.stride]
    }
}

#[simd]
pub(super) fn find_largest<S: Simd, C: Cell>(_: S, table: &mut Table<C>) {
    table.largest = table.cells.iter().fold(C::default(), |largest, &cell| largest.max(cell));
}

/// Reorders N rows so that their first elements come first, then their second, and so on.
#[inline(always)]
pub(super) fn interleave_rows<S: Simd, V: SimdBase<S>, const N: usize>(mut rows: [V; N]) -> [V; N] {
    for _ in 0..N.ilog2() {
        let before = rows;
        for i in 0..N / 2 {
            (rows[2 * i], rows[2 * i + 1]) = before[i].interleave(before[i + N / 2]);
        }
    }
    rows
}

#[simd]
pub(super) fn transpose<S: Simd, C: Cell>(simd: S, from: &Table<C>, to: &mut Table<C>) {
    to.reset(from.columns, from.rows);
    to.largest = from.largest;
    for row in (0..from.rows).step_by(BLOCK) {
        for column in (0..from.columns).step_by(BLOCK) {
            let mut block = [C::Block::splat(simd, C::default()); BLOCK];
            for (i, cells) in block.iter_mut().enumerate() {
                *cells = C::Block::from_slice(simd, &from.row(row + i)[column..][..BLOCK]);
            }
            for (i, cells) in interleave_rows(block).iter().enumerate() {
                cells.store_slice(&mut to.row_mut(column + i)[row..][..BLOCK]);
            }
        }
    }
}

/// The sum of black times white times the unit's weight.
#[simd]
pub(super) fn dot<S: Simd, C: Cell>(
    _: S,
    unit: &Unit,
    [even, odd]: &[Vec<Column>; 2],
    black: &Table<C>,
    white: &Table<C>,
) -> u128 {
    let mut ties: Vec<i16> = odd.iter().map(|column| -i16::from(unit.ties(column))).collect();
    ties.resize(odd.len().next_multiple_of(STRIP), 0);
    let widen = |cell: C| u128::from(Into::<u32>::into(cell));
    let heaviest = u128::from(8 * Unit::SCALE) * widen(black.largest);
    let fits_16_bits = heaviest.max(widen(white.largest)) <= i16::MAX as u128
        && heaviest * widen(white.largest) * odd.len() as u128 <= i32::MAX as u128;
    let mut total = 0;
    for (row, column) in even.iter().enumerate() {
        let [plain, tied] = [false, true].map(|ties| unit.weight(column, ties) as i16);
        let cells = black.row(row).iter().zip(white.row(row)).zip(&ties);
        let cells = cells.map(|((&b, &w), tie)| (b, w, plain ^ (tie & (plain ^ tied))));
        total += if fits_16_bits {
            let short = |cell: C| Into::<u32>::into(cell) as i16;
            let products =
                cells.map(|(b, w, weight)| i32::from(short(b) * weight) * i32::from(short(w)));
            products.sum::<i32>() as u128
        } else {
            cells.map(|(b, w, weight)| widen(b) * widen(w) * weight as u128).sum()
        };
    }
    total
}
