//! One colour's counts for every pair of column sets, and the dot product of two such tables.
//!
//! Cells saturate, so a count that does not fit shows as the largest value instead of wrapping.

use fearless_simd::{prelude::*, u16x8, u32x8};
use fearless_simd_macros::simd;

use super::turn::interleave_rows;
use crate::count::split::lists::{MIRRORED_AT_ONCE, Mirror};
use crate::count::split::{Column, Unit};

/// Cells are added to this many at a time.
pub(super) const STRIP: usize = 64;
/// They are transposed in squares of this side.
const SIDE: usize = 8;
/// A row is padded to a multiple of this.
const PADDING: usize = 32;

/// A counter of 16 bits, or of 32 where that is too few.
pub(super) trait Cell: SimdElement + Ord + Into<u32> {
    type Side<S: Simd>: SimdBase<S, Element = Self>;

    fn raise(&mut self, more: u8);
}

macro_rules! cell {
    ($cell:ty, $side:ident) => {
        impl Cell for $cell {
            type Side<S: Simd> = $side<S>;

            #[inline(always)]
            fn raise(&mut self, more: u8) {
                *self = self.saturating_add(more.into());
            }
        }
    };
}
cell!(u16, u16x8);
cell!(u32, u32x8);

/// The tables of a family, one below the other. Rows are padded with zeros.
#[derive(Default)]
pub(super) struct Table<C> {
    cells: Vec<C>,
    /// The size of each member's part.
    rows: usize,
    columns: usize,
    stride: usize,
    /// Each member's largest cell, as of [`finish`].
    largest: Vec<C>,
}

/// One member's rows of a table.
#[derive(Clone, Copy)]
pub(super) struct Part<'a, C> {
    cells: &'a [C],
    stride: usize,
    pub largest: C,
}

/// The cells of a table from some cell on, down and to the right.
pub(super) struct Corner<'a, C> {
    pub cells: &'a mut [C],
    pub stride: usize,
}

impl<C: Cell> Corner<'_, C> {
    /// Adds a byte to each of the row's first cells.
    #[inline(always)]
    pub fn add_strip(&mut self, row: usize, strip: &[u8; STRIP]) {
        let cells = &mut self.cells[row * self.stride..][..STRIP];
        let mut sums: [C; STRIP] = cells.try_into().expect("it has that length");
        for (sum, &more) in sums.iter_mut().zip(strip) {
            sum.raise(more);
        }
        cells.copy_from_slice(&sums);
    }
}

impl<C: Cell> Table<C> {
    pub fn reset(&mut self, members: usize, [rows, columns]: [usize; 2]) {
        (self.rows, self.columns, self.stride) = (rows, columns, columns.next_multiple_of(PADDING));
        self.cells.clear();
        self.cells.resize((members * rows + SIDE) * self.stride + STRIP, C::default());
        self.largest.resize(members, C::default());
    }

    pub fn part(&self, member: usize) -> Part<'_, C> {
        let len = self.rows * self.stride;
        Part {
            cells: &self.cells[member * len..][..len],
            stride: self.stride,
            largest: self.largest[member],
        }
    }

    #[inline(always)]
    pub fn corner(&mut self, row: usize, column: usize) -> Corner<'_, C> {
        Corner { cells: &mut self.cells[row * self.stride + column..], stride: self.stride }
    }
}

impl<'a, C> Part<'a, C> {
    #[inline(always)]
    pub fn rows(&self) -> impl Iterator<Item = &'a [C]> + use<'a, C> {
        self.cells.chunks_exact(self.stride.max(1))
    }
}

/// Fills the member's rows that were left out as mirror images, and finds its largest cell.
#[simd]
pub(super) fn finish<S: Simd, C: Cell>(_: S, table: &mut Table<C>, member: usize, mirror: &Mirror) {
    let (len, stride) = (table.rows * table.stride, table.stride);
    let cells = &mut table.cells[member * len..][..len];
    table.largest[member] = cells.iter().fold(C::default(), |largest, &cell| largest.max(cell));
    for &(image, original) in &mirror.rows {
        let rows =
            [image * stride..(image + 1) * stride, original * stride..(original + 1) * stride];
        let [image, original] = cells.get_disjoint_mut(rows).expect("the rows differ");
        let columns = mirror.columns.as_chunks::<MIRRORED_AT_ONCE>().0;
        for (cells, columns) in image.as_chunks_mut::<MIRRORED_AT_ONCE>().0.iter_mut().zip(columns)
        {
            for (cell, &column) in cells.iter_mut().zip(columns) {
                *cell = original[column as usize];
            }
        }
    }
}

/// Transposes each member's part.
#[simd]
pub(super) fn transpose<S: Simd, C: Cell>(simd: S, from: &Table<C>, to: &mut Table<C>) {
    to.reset(from.largest.len(), [from.columns, from.rows]);
    to.largest.copy_from_slice(&from.largest);
    let zero = C::Side::splat(simd, C::default());
    for member in 0..from.largest.len() {
        let source = &from.cells[member * from.rows * from.stride..];
        // A square past the last column writes zeros, in rows that the next member has yet to fill.
        let target = &mut to.cells[member * to.rows * to.stride..];
        for row in (0..from.rows).step_by(SIDE) {
            for column in (0..from.columns).step_by(SIDE) {
                let mut square = [zero; SIDE];
                for (i, cells) in square.iter_mut().enumerate().take(from.rows - row) {
                    *cells = C::Side::from_slice(
                        simd,
                        &source[(row + i) * from.stride + column..][..SIDE],
                    );
                }
                for (i, cells) in interleave_rows(square).iter().enumerate() {
                    cells.store_slice(&mut target[(column + i) * to.stride + row..][..SIDE]);
                }
            }
        }
    }
}

/// The sum of black times white times the unit's weight, for tables with these rows and columns.
/// The columns are the even sets, unless the board is even, where a weight treats both alike.
#[simd]
pub(super) fn dot<S: Simd, C: Cell>(
    _: S,
    unit: &Unit,
    [rows, columns]: [&[Column]; 2],
    [black, white]: [Part<C>; 2],
) -> u128 {
    let weights = [false, true].map(|ties| {
        // A weight depends on a set by these two things alone.
        let weight =
            |rank, chiral| unit.weight(&Column { rank, chiral, set: 0, spread: 0 }, ties) as i16;
        let by_kind =
            [!unit.rank, unit.rank].map(|rank| [false, true].map(|chiral| weight(rank, chiral)));
        let mut weights = vec![0; black.stride];
        for (weight, set) in weights.iter_mut().zip(columns) {
            *weight = by_kind[usize::from(unit.ties(set))][usize::from(set.chiral)];
        }
        weights
    });
    let widen = |cell: C| u128::from(Into::<u32>::into(cell));
    let heaviest = u128::from(8 * Unit::SCALE) * widen(black.largest);
    let fits_16_bits = heaviest.max(widen(white.largest)) <= i16::MAX as u128
        && heaviest * widen(white.largest) * columns.len() as u128 <= i32::MAX as u128;
    let mut total = 0;
    for ((black, white), set) in black.rows().zip(white.rows()).zip(rows) {
        let cells = black.iter().zip(white).zip(&weights[usize::from(unit.ties(set))]);
        total += if fits_16_bits {
            let short = |cell: C| Into::<u32>::into(cell) as i16;
            let products =
                cells.map(|((&b, &w), &weight)| i32::from(short(b) * weight) * i32::from(short(w)));
            products.sum::<i32>() as u128
        } else {
            cells.map(|((&b, &w), &weight)| widen(b) * widen(w) * weight as u128).sum()
        };
    }
    total
}
