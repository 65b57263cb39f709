//! Every way to place one queen in each of a quarter's rows and columns.
//!
//! It goes row by row over all partial placements at once, a vector of them at a time. Each then
//! has the same number of free columns, so unlike backtracking this has no branch to mispredict.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::fields::{Fields, load};
use super::{Pattern, Quarter};
use crate::bits::ones;
use crate::board::from_centre;
use crate::count::split::Parity;

/// The fields of a placement: the diagonals that it takes each way; its set's number, above the
/// columns that are still free; and two fields with a byte for each pair of rows.
pub(super) const RISING: usize = 0;
pub(super) const FALLING: usize = 1;
pub(super) const SET: usize = 2;
pub(super) const PAIRS: usize = 3;
pub(super) const SET_SHIFT: u32 = 16;

/// Each way, the number of the diagonal through the row's first column of that parity. All squares
/// of one colour have the same parity of `row + column`, so halving loses nothing, and the diagonals
/// of each way fit 32 bits.
pub(super) fn first_diagonals(row: i32, columns: Parity, size: u32) -> [i32; 2] {
    [row, size as i32 - 1 - row].map(|offset| (offset + columns as i32) >> 1)
}

/// A quarter's columns are numbered from 0, so each has half its number on the board.
struct Row {
    open: u32,
    /// Each way, the bit of the diagonal through the first column.
    first_diagonals: [u32; 2],
    /// The field that records the queen's column, and what that is multiplied by.
    field: usize,
    factor: u32,
}

pub(super) struct Placer {
    /// The rows, central ones first, as they rule out the most.
    pub order: Vec<u32>,
    rows: Vec<Row>,
    /// Each way, the diagonals that a placement must take.
    taken: [u32; 2],
    partial: Fields<5>,
    extended: Fields<5>,
}

impl Placer {
    pub fn new(quarter: &Quarter, pattern: Pattern) -> Self {
        let (size, parity) = (quarter.level.size, quarter.columns);
        let mut order: Vec<u32> = ones(quarter.frame.rows).collect();
        assert!(order.len() <= Quarter::MAX_ROWS, "the spread bound leaves no such level");
        order.sort_by_key(|&row| from_centre(row, size));
        let [avoided, taken] = [pattern.diagonals ^ pattern.taken, pattern.taken]
            .map(|both| [both as u32, (both >> 32) as u32]);
        let row = |(index, &row): (usize, &u32)| {
            let [rising, falling] =
                first_diagonals(row as i32, parity, size).map(i32::unsigned_abs);
            Row {
                open: halved(quarter.open(row)) & !(avoided[0] >> rising | avoided[1] >> falling),
                first_diagonals: [rising, falling],
                field: PAIRS + index / 8,
                factor: [1, parity.count(size)][index % 2] << (8 * (index / 2 % 4)),
            }
        };
        let (partial, extended) = Default::default();
        Self { rows: order.iter().enumerate().map(row).collect(), order, taken, partial, extended }
    }

    /// The first `N` fields of the placements on exactly these columns, which are set `number`.
    #[simd]
    pub fn placements<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        columns: u32,
        number: u32,
    ) -> &Fields<5> {
        self.partial.len = 0;
        for (field, array) in self.partial.appender::<N>(1).arrays.into_iter().enumerate() {
            array[0] = if field == SET { number << SET_SHIFT | halved(columns) } else { 0 };
        }
        self.partial.len = usize::from(!self.rows.is_empty() || self.taken == [0; 2]);
        let zero = S::u32s::splat(simd, 0);
        for (row, free) in self.rows.iter().zip((1..=self.rows.len()).rev()) {
            self.partial.pad(SET, 0);
            self.extended.len = 0;
            let mut extended = self.extended.appender::<N>(self.partial.len * free);
            let arrays = self.partial.all_padded::<N>();
            let [rising, falling] = row.first_diagonals;
            let needed = if free == 1 { self.taken } else { [0; 2] };
            for at in (0..self.partial.len).step_by(S::u32s::LEN) {
                let partial = load(simd, &arrays, at);
                let attacked = partial[RISING] >> rising | partial[FALLING] >> falling;
                let mut safe = partial[SET] & row.open & !attacked;
                for _ in 0..free {
                    let queen = safe & (zero - safe);
                    safe ^= queen;
                    let mut next = partial;
                    next[RISING] |= queen << rising;
                    next[FALLING] |= queen << falling;
                    next[SET] ^= queen;
                    for (field, pairs) in next.iter_mut().enumerate().skip(PAIRS) {
                        let factor = if field == row.field { row.factor } else { 0 };
                        *pairs += (queen - 1).count_ones() * factor;
                    }
                    let lacking = !next[RISING] & needed[0] | !next[FALLING] & needed[1];
                    extended.push::<S>(next, queen.simd_ne(zero) & lacking.simd_eq(zero));
                }
            }
            self.extended.len = extended.len;
            std::mem::swap(&mut self.partial, &mut self.extended);
        }
        &self.partial
    }
}

fn halved(columns: u32) -> u32 {
    ones(columns).fold(0, |halved, column| halved | 1 << (column / 2))
}
