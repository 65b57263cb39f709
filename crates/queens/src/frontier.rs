//! Filling up to twelve rows of a board of size 32 at most, a vector of partial boards at a time.
//!
//! Each row has a pile of partial boards that still have a square to try there. A pass takes the
//! lowest such square of every board in a pile, moves the results that leave every later row and
//! free column a square to the next pile, and keeps the boards that have more to try. That has no
//! unpredictable branch, but finds the solutions in no order, so they are packed into numbers that
//! sort lexicographically.

use crate::simd::Instructions;
use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

const MAX_SIZE: u32 = 32;
/// The most rows in an ending.
pub(crate) const ROWS: usize = 12;
const COLUMN_BITS: usize = 5;
/// A pass takes at most this many boards, which keeps the piles in the nearest cache.
const PASS: usize = 256;
const MOST_LANES: usize = 16;
const ROOM: usize = 2 * PASS + MOST_LANES;

/// The columns of the rows that were filled, the last in the lowest bits.
pub(crate) type Ending = u64;

/// The column of the row that has `later_rows` after it.
#[inline(always)]
pub(crate) fn column_in(ending: Ending, later_rows: usize) -> u32 {
    (ending >> (COLUMN_BITS * later_rows)) as u32 % MAX_SIZE
}

// The fields of a partial board.
const UNTRIED: usize = 0;
const COLUMNS: usize = 1;
const RISING: usize = 2;
const FALLING: usize = 3;
/// Two fields hold the ending so far, six rows each.
const ENDING: usize = 4;
const FIELDS: usize = 6;

#[derive(Clone)]
#[repr(C, align(64))]
struct Pile {
    fields: [[u32; ROOM]; FIELDS],
    /// During a pass, what each board's result can try in the next row; nothing if it is doomed.
    prospects: [u32; ROOM],
    len: usize,
}

/// A row to fill.
#[derive(Clone, Copy, Default)]
pub(crate) struct EmptyRow {
    pub number: u32,
    /// The squares that no constraint, and no queen in the other rows, rules out.
    pub open: u32,
}

pub(crate) struct Frontier {
    simd: Instructions,
    piles: Vec<Pile>,
    endings: Vec<Ending>,
}

impl Frontier {
    pub fn new(simd: Instructions) -> Self {
        Self { simd, piles: Vec::new(), endings: Vec::new() }
    }

    /// Every way to fill the rows, which are in order, with as many free columns.
    pub fn endings(&mut self, rows: &[EmptyRow], free_columns: u32) -> &mut [Ending] {
        self.endings.clear();
        let Some(first_row) = rows.first() else {
            self.endings.push(0);
            return &mut self.endings;
        };
        let pile = || Pile { fields: [[0; ROOM]; FIELDS], prospects: [0; ROOM], len: 0 };
        self.piles.resize_with(self.piles.len().max(rows.len()), pile);
        let (piles, untried) = (&mut self.piles[..rows.len()], first_row.open & free_columns);
        for (field, value) in piles[0].fields.iter_mut().zip([untried, !free_columns, 0, 0, 0, 0]) {
            field[0] = value;
        }
        piles[0].len = usize::from(untried != 0);
        dispatch!(self.simd, simd => {
            for row in 0..rows.len() {
                drain(simd, &mut piles[row..], &rows[row..], 0, &mut self.endings);
            }
        });
        &mut self.endings
    }
}

/// Works the first pile down to `leave` boards, and the others down to less than a pass each.
#[simd]
fn drain<S: Simd>(
    simd: S,
    piles: &mut [Pile],
    rows: &[EmptyRow],
    leave: usize,
    endings: &mut Vec<Ending>,
) {
    let (pile, later) = piles.split_first_mut().expect("there is a pile for each row");
    if later.is_empty() {
        // Only one column is left for the last row.
        let [untried, .., low, high] = &pile.fields;
        let ending = |i: usize| {
            u64::from(high[i]) << (6 * COLUMN_BITS)
                | u64::from(low[i] | untried[i].trailing_zeros())
        };
        endings.extend((0..std::mem::take(&mut pile.len)).map(ending));
        return;
    }
    while pile.len > leave {
        pass(simd, pile, &mut later[0], rows);
        if later[0].len >= PASS {
            drain(simd, later, &rows[1..], PASS - 1, endings);
        }
    }
}

/// Three short loops, which overlap their steps better than one long one.
#[inline(always)]
fn pass<S: Simd>(simd: S, pile: &mut Pile, next: &mut Pile, rows: &[EmptyRow]) {
    let (lanes, zero) = (S::u32s::LEN, S::u32s::splat(simd, 0));
    let (first, end) = (pile.len.saturating_sub(PASS), pile.len);
    let (later, gap) = (&rows[1..], rows[1].number - rows[0].number);
    zero.store_slice(&mut pile.fields[UNTRIED][end..end + lanes]);

    for at in (first..end).step_by(lanes) {
        let [queen, columns, rising, falling] = play(simd, pile, at, gap);
        let next_row = !(columns | rising | falling) & later[0].open;
        let (mut least, mut reached) = (queen, columns | next_row);
        for row in &later[1..] {
            let distance = row.number - later[0].number;
            let free = !(columns | rising >> distance | falling << distance) & row.open;
            (least, reached) = (least.min(free), reached | free);
        }
        let alive = !least.simd_eq(zero) & reached.simd_eq(u32::MAX);
        alive.select(next_row, zero).store_slice(&mut pile.prospects[at..at + lanes]);
    }

    let (half, shift) = (later.len() / 6, (COLUMN_BITS * (later.len() % 6)) as u32);
    let mut moved = next.len;
    for at in (first..end).step_by(lanes) {
        let mut boards = load(simd, pile, at);
        let [queen, columns, rising, falling] = play(simd, pile, at, gap);
        // A power of two shows its logarithm in its exponent as a float.
        let as_float: S::f32s = queen.bitcast::<S::i32s>().to_float();
        let column = (((as_float.bitcast::<S::u32s>() >> 23) + 1) & 31) << shift;
        boards[ENDING] |= if half == 0 { column } else { zero };
        boards[ENDING + 1] |= if half == 0 { zero } else { column };
        boards[UNTRIED] = S::u32s::from_slice(simd, &pile.prospects[at..at + lanes]);
        (boards[COLUMNS], boards[RISING], boards[FALLING]) = (columns, rising, falling);
        moved += keep(simd, boards, next, moved);
    }

    let mut kept = first;
    for at in (first..end).step_by(lanes) {
        let mut boards = load(simd, pile, at);
        boards[UNTRIED] &= boards[UNTRIED] - 1;
        kept += keep(simd, boards, pile, kept);
    }
    (pile.len, next.len) = (kept, moved);
}

#[inline(always)]
fn load<S: Simd>(simd: S, pile: &Pile, at: usize) -> [S::u32s; FIELDS] {
    let mut boards = [S::u32s::splat(simd, 0); FIELDS];
    for (values, field) in boards.iter_mut().zip(&pile.fields) {
        *values = S::u32s::from_slice(simd, &field[at..at + S::u32s::LEN]);
    }
    boards
}

/// Each board's lowest untried square, and the columns and diagonals that it leaves `gap` rows on.
#[inline(always)]
fn play<S: Simd>(simd: S, pile: &Pile, at: usize, gap: u32) -> [S::u32s; 4] {
    let boards = load(simd, pile, at);
    let queen = boards[UNTRIED] & (S::u32s::splat(simd, 0) - boards[UNTRIED]);
    [
        queen,
        boards[COLUMNS] | queen,
        (boards[RISING] | queen) >> gap,
        (boards[FALLING] | queen) << gap,
    ]
}

/// Stores the boards that have a square to try, and gives their number.
#[inline(always)]
fn keep<S: Simd>(simd: S, boards: [S::u32s; FIELDS], pile: &mut Pile, at: usize) -> usize {
    let which = !boards[UNTRIED].simd_eq(S::u32s::splat(simd, 0));
    for (values, field) in boards.iter().zip(&mut pile.fields) {
        values.compress(which).store_slice(&mut field[at..at + S::u32s::LEN]);
    }
    which.to_bitmask().count_ones() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::SimdLevel;
    use crate::{Board, textbook};

    fn check(level: SimdLevel, size: u32) {
        let board = Board::new(size).unwrap();
        let all = crate::bits::low(size) as u32;
        let rows: Vec<_> = (0..size).map(|number| EmptyRow { number, open: all }).collect();
        let mut endings = Frontier::new(level.detect().unwrap()).endings(&rows, all).to_vec();
        endings.sort();
        let pack = |ending, column| ending << COLUMN_BITS | u64::from(column);
        let expected = textbook::solutions(&board).map(|solution| solution.columns().fold(0, pack));
        assert_eq!(endings, expected.collect::<Vec<_>>(), "{level}");
    }

    #[test]
    fn every_level_finds_the_textbooks_solutions() {
        SimdLevel::available().into_iter().for_each(|level| check(level, 10));
    }

    #[test]
    fn the_best_level_lists_a_small_board() {
        check(SimdLevel::available()[0], 6);
    }
}
