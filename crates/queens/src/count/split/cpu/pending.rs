//! Counts on their way to one strip of a table.
//!
//! A layer adds to hundreds of rows, in no order. As bytes that lie side by side, a strip's rows
//! fit in a cache that the table's do not.

use fearless_simd::{prelude::*, u8x64};

use super::table::{Cell, Corner, STRIP};
use super::tabulate::load;
use crate::count::split::lists::Plane;

/// A row goes to the table once one of its bytes reaches this, so that none can wrap.
pub(super) const FULL: u8 = 128;

#[derive(Default)]
pub(super) struct Pending(Vec<Plane>);

/// A strip's pending bytes, and the cells that they go to.
pub(super) struct Rows<'a, C> {
    bytes: &'a mut [Plane],
    cells: Corner<'a, C>,
}

impl Pending {
    pub fn start(&mut self, rows: usize) {
        self.0.clear();
        self.0.resize(rows, Plane::ZERO);
    }

    #[inline(always)]
    pub fn above<'a, C>(&'a mut self, cells: Corner<'a, C>) -> Rows<'a, C> {
        Rows { bytes: &mut self.0, cells }
    }
}

impl<C: Cell> Rows<'_, C> {
    /// A copy that the compiler can keep in registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Rows<'_, C> {
        Rows {
            bytes: self.bytes,
            cells: Corner { cells: self.cells.cells, stride: self.cells.stride },
        }
    }

    /// Gives the new bytes. The caller must settle the row before it adds [`FULL`] more to one that is full.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, row: u16, more: u8x64<S>) -> u8x64<S> {
        let bytes = &mut self.bytes[usize::from(row)];
        let sums = load(more.simd, bytes) + more;
        sums.store_array(&mut bytes.0);
        sums
    }

    #[inline(always)]
    pub fn raise(&mut self, row: u16, column: usize, more: u8) {
        let byte = &mut self.bytes[usize::from(row)].0[column % STRIP];
        *byte += more;
        if *byte >= FULL {
            self.settle(row);
        }
    }

    #[inline(always)]
    pub fn settle_if_full<S: Simd>(&mut self, simd: S, row: u16) {
        if load(simd, &self.bytes[usize::from(row)]).simd_ge(FULL).any_true() {
            self.settle(row);
        }
    }

    /// Moves the row's bytes to the table.
    #[inline(always)]
    pub fn settle(&mut self, row: u16) {
        let bytes = std::mem::replace(&mut self.bytes[usize::from(row)], Plane::ZERO);
        self.cells.add_strip(row.into(), &bytes.0);
    }
}
