//! The placements that are swept over the layers.

use std::ops::{BitAnd, BitOr, Shl, Shr};

use fearless_simd::dispatch;

use super::fields::SPARE;
use super::placer::{FALLING, PAIRS, Placer, RISING};
use super::{Pattern, Quarter};
use crate::bits::low;
use crate::count::split::{Column, Parity};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// A byte names the column set.
pub(crate) const MAX_SETS: usize = 256;

/// The placements are in the order of their sets, with an array for each field. Each array has a
/// vector to spare at its end.
pub(crate) struct Swept {
    pub size: u32,
    /// The rows, in the order of the pairs.
    pub rows: Vec<u32>,
    pub columns: Parity,
    pub window: Window,
    /// Where each set's placements start, and then where the last set's end.
    pub starts: Vec<usize>,
    /// Which of the window's diagonals each takes.
    pub diagonals: Vec<u32>,
    /// A byte for each two rows, lowest first, with the number of that pair of squares. The second
    /// array is empty unless there are more than eight rows.
    pub pairs: [Vec<u32>; 2],
}

/// The central diagonals, each way, that a sieve can use.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first: u32,
    pub width: u32,
}

impl Window {
    pub const MAX_BITS: usize = 30;

    pub fn new(size: u32, bits: u32) -> Self {
        let width = size.clamp(1, bits / 2);
        Self { first: size.saturating_sub(width) / 2, width }
    }

    /// The window as a mask of diagonals.
    pub fn diagonals(self) -> u64 {
        let one_way = low(self.width) << self.first;
        one_way | one_way << 32
    }

    /// Moves the window's part of each way's diagonals to the top of 32 bits.
    #[inline(always)]
    pub fn pack<T>(self, rising: T, falling: T) -> T
    where
        T: Shr<u32, Output = T>
            + Shl<u32, Output = T>
            + BitAnd<u32, Output = T>
            + BitOr<Output = T>,
    {
        let mask = low(self.width) as u32;
        (rising >> self.first & mask | (falling >> self.first & mask) << self.width)
            << (32 - 2 * self.width)
    }
}

impl Swept {
    pub fn new(
        simd: Instructions,
        quarter: &Quarter,
        sets: &[Column],
        window: Window,
        monitor: &Monitor,
    ) -> Result<Self, Stopped> {
        let mut placer = Placer::new(quarter, Pattern::default());
        let (mut starts, mut diagonals, mut pairs) =
            (vec![0], Vec::new(), [Vec::new(), Vec::new()]);
        let is_tall = quarter.queens() > 8;
        for set in sets {
            monitor.check()?;
            let columns = quarter.columns_of(set);
            dispatch!(simd, simd => {
                let placements = match is_tall {
                    true => placer.placements::<_, 5>(simd, columns, 0),
                    false => placer.placements::<_, 4>(simd, columns, 0),
                };
                let start = diagonals.len();
                diagonals.extend_from_slice(placements.field(RISING));
                for (both, &falling) in diagonals[start..].iter_mut().zip(placements.field(FALLING)) {
                    *both = window.pack(*both, falling);
                }
                for (field, pairs) in (PAIRS..).zip(&mut pairs[..1 + usize::from(is_tall)]) {
                    pairs.extend_from_slice(placements.field(field));
                }
            });
            starts.push(diagonals.len());
        }
        for array in pairs[..1 + usize::from(is_tall)].iter_mut().chain([&mut diagonals]) {
            array.extend([0; SPARE]);
            array.shrink_to_fit();
        }
        let (size, columns) = (quarter.level.size, quarter.columns);
        Ok(Self { size, rows: placer.order, columns, window, starts, diagonals, pairs })
    }

    pub fn bytes(&self) -> usize {
        let fields = self.diagonals.len() + self.pairs[0].len() + self.pairs[1].len();
        size_of::<Self>() + size_of_val(&self.starts[..]) + fields * size_of::<u32>()
    }
}
