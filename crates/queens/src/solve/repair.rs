//! Local search after Sosic and Gu: a greedy start, then repair.
//!
//! The rows are dealt columns from a shuffled deck, skipping those on a taken diagonal. The last few
//! rows are left *homeless*, whatever the size, and get a square by trading columns with others.
//! No two queens ever attack each other, so a bit for each diagonal is all the bookkeeping.
//! It is fast where solutions are plentiful, and proves nothing when it fails.

use super::Halt;
use super::complete::{Engine, Turn};
use super::residual::Residual;
use crate::board::{Board, Openings, Square};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;

/// From this size on, the search solves a plain board within a few attempts.
pub(super) const RELIABLE_SIZE: u32 = 64;
/// Marks the spare column that a homeless row holds. Board sizes leave this bit free.
const HOMELESS: u32 = 1 << 31;
const ROWS_AT_ONCE: usize = 128;
const TRIES_BETWEEN_CHECKS: usize = 1 << 14;

/// An attempt on so many rows should try at least this many squares.
pub(super) fn least_tries(rows: usize) -> u64 {
    40 * rows as u64
}

/// A random solution of a plain board, in four and a half bytes a queen.
pub(super) fn plain(board: &Board, seed: u64, monitor: &Monitor) -> Result<Vec<u32>, Stopped> {
    let mut random = Random::new(seed);
    let mut columns: Vec<u32> = monitor.collect(board.size() as usize, 0..board.size())?;
    loop {
        let (openings, tries_left) = (Openings::new(board), least_tries(columns.len()));
        let attempt =
            Attempt { row: |at| at as u32, columns: &mut columns, openings, tries_left, monitor };
        if attempt.succeeds(&mut random)? {
            return Ok(columns);
        }
    }
}

/// Makes one attempt in each turn whose budget is enough for one.
pub(super) struct Repair;

impl Engine for Repair {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt> {
        let &mut Turn { residual, budget, monitor, .. } = turn;
        if budget < least_tries(residual.len()) {
            return Ok(None);
        }
        Ok(attempt(residual, budget, turn.random, monitor)?)
    }
}

/// A column for each of the residual's rows, if one attempt finds them.
pub(crate) fn repaired(
    residual: &Residual,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Option<Vec<u32>>, Stopped> {
    attempt(residual, least_tries(residual.len()), random, monitor)
}

fn attempt(
    residual: &Residual,
    tries_left: u64,
    random: &mut Random,
    monitor: &Monitor,
) -> Result<Option<Vec<u32>>, Stopped> {
    let mut columns = monitor.collect(residual.len(), residual.columns.iter().copied())?;
    let (row, openings) = (|at| residual.rows[at], residual.openings.clone());
    let attempt = Attempt { row, columns: &mut columns, openings, tries_left, monitor };
    Ok(attempt.succeeds(random)?.then_some(columns))
}

struct Attempt<'a, Row> {
    /// The number of the row that holds each entry of `columns`.
    row: Row,
    columns: &'a mut [u32],
    openings: Openings,
    tries_left: u64,
    monitor: &'a Monitor,
}

impl<Row: Fn(usize) -> u32> Attempt<'_, Row> {
    fn succeeds(mut self, random: &mut Random) -> Result<bool, Stopped> {
        random.shuffle(self.columns, self.monitor)?;
        let Some(mut homeless) = self.deal()? else { return Ok(false) };
        homeless.iter().for_each(|&at| self.columns[at] |= HOMELESS);
        let batch = self.columns.len().min(TRIES_BETWEEN_CHECKS);
        while !homeless.is_empty() && self.spend(batch)? {
            for _ in 0..batch {
                self.trade(&mut homeless, random);
                if homeless.is_empty() {
                    break;
                }
            }
        }
        homeless.iter().for_each(|&at| self.columns[at] &= !HOMELESS);
        Ok(homeless.is_empty())
    }

    fn spend(&mut self, tries: usize) -> Result<bool, Stopped> {
        self.monitor.check()?;
        self.monitor.add_nodes(tries as u64);
        let affordable = self.tries_left >= tries as u64;
        self.tries_left = self.tries_left.saturating_sub(tries as u64);
        Ok(affordable)
    }

    /// A few rows at a time each draw the next column of the deck, which is the columns that the
    /// later rows hold, until one fits. Going round the deck in order, and testing many rows at
    /// once, leaves only the diagonals to miss the cache, and lets those misses overlap.
    fn deal(&mut self) -> Result<Option<Vec<usize>>, Stopped> {
        let len = self.columns.len();
        let at_once = (len / 32).clamp(1, ROWS_AT_ONCE);
        let (mut drawing, mut homeless) = (Vec::with_capacity(at_once), Vec::new());
        let (mut squares, mut fits) = (Vec::new(), [false; ROWS_AT_ONCE]);
        let (mut deck, mut next_card, mut fruitless) = (0..len, 0, 0);
        loop {
            drawing.extend(deck.by_ref().take(at_once - drawing.len()));
            if drawing.is_empty() {
                return Ok(Some(homeless));
            }
            if !self.spend(drawing.len())? {
                return Ok(None);
            }
            let mut undrawn = if deck.is_empty() { &[] } else { &drawing[..] };
            while !undrawn.is_empty() {
                next_card = if deck.contains(&next_card) { next_card } else { deck.start };
                let (held, cards) = self.columns.split_at_mut(next_card);
                let now = undrawn.split_off(..cards.len().min(undrawn.len())).unwrap_or_default();
                now.iter().zip(cards).for_each(|(&at, card)| std::mem::swap(&mut held[at], card));
                next_card += now.len();
            }
            squares.clear();
            squares.extend(drawing.iter().map(|&at| Square::new((self.row)(at), self.columns[at])));
            self.openings.take_open(&squares, &mut fits);
            let mut unlucky = 0;
            for (i, &fits) in fits[..squares.len()].iter().enumerate() {
                drawing[unlucky] = drawing[i];
                unlucky += usize::from(!fits);
            }
            fruitless = if unlucky == drawing.len() { fruitless + unlucky } else { 0 };
            drawing.truncate(unlucky);
            if fruitless > deck.len() {
                homeless.append(&mut drawing);
                fruitless = 0;
            }
        }
    }

    /// Swaps the columns of a homeless row and any other, unless that leaves more rows homeless.
    fn trade(&mut self, homeless: &mut Vec<usize>, random: &mut Random) {
        let (which, other) = (random.below(homeless.len()), random.below(self.columns.len()));
        let seeker = homeless[which];
        let square = |at: usize, column: u32| Square::new((self.row)(at), column & !HOMELESS);
        let (spare, theirs) = (self.columns[seeker], self.columns[other]);
        let (wanted, offered) = (square(seeker, theirs), square(other, spare));
        let seeker_fits = self.openings.contains(wanted);
        if theirs & HOMELESS != 0 {
            self.columns.swap(seeker, other);
            if seeker_fits {
                self.settle(seeker, wanted);
                homeless.swap_remove(which);
            }
        } else if seeker_fits || self.openings.contains(offered) {
            self.openings.flip(square(other, theirs));
            (self.columns[seeker], self.columns[other]) = (theirs | HOMELESS, spare);
            homeless.swap_remove(which);
            for (at, square) in [(seeker, wanted), (other, offered)] {
                if self.openings.contains(square) {
                    self.settle(at, square)
                } else {
                    homeless.push(at)
                }
            }
        }
    }

    fn settle(&mut self, at: usize, queen: Square) {
        self.columns[at] = queen.column;
        self.openings.flip(queen);
    }
}
