//! Working out what the signs of a drawing mean, where only one reading gives a sensible board.

use super::context::{Context, Purpose};
use super::signs::Meaning::{self, Blocked, Free, Queen};
use super::signs::{is_usual_sign, usual_meaning};
use crate::notation::read::error::{Decline, Parsed, Problem};

/// Where a sign stands in a picture.
#[derive(Clone, Copy, Default)]
pub struct Tally<'a> {
    /// On the light and on the dark squares.
    counts: [usize; 2],
    /// In how many rows, and where first.
    rows: usize,
    first: &'a str,
    /// The count when `rows` was last raised.
    counted: usize,
}

impl Tally<'_> {
    pub fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }
}

/// Adds a row, with that number on its board, to the tallies.
pub fn tally<'a>(cells: &[u8], row: usize, at: &'a str, tallies: &mut [Tally<'a>; 256]) {
    for (column, &cell) in cells.iter().enumerate() {
        tallies[usize::from(cell)].counts[(row + column) % 2] += 1;
    }
    // Most squares have these signs, which are never in doubt.
    for &cell in cells.iter().filter(|&&cell| cell != b'.' && cell != b'0') {
        let tally = &mut tallies[usize::from(cell)];
        if tally.counted != tally.count() {
            if tally.rows == 0 {
                tally.first =
                    &at[at.find(char::from(cell)).filter(|_| cell.is_ascii()).unwrap_or(0)..];
            }
            (tally.rows, tally.counted) = (tally.rows + 1, tally.count());
        }
    }
}

/// The meaning of each sign on some boards of one size.
pub fn meanings<'a>(
    seen: &[(char, Tally<'a>)],
    size: usize,
    boards: usize,
    context: Context,
) -> Parsed<'a, Vec<Meaning>> {
    let key = |&(sign, tally): &(char, Tally<'a>)| {
        let given = context.signs.of(sign).or((sign == ' ').then_some(Free));
        Key { sign, tally, is_given: given.is_some(), meaning: given.or(usual_meaning(sign)) }
    };
    let is_check = context.purpose == Purpose::Check;
    let mut legend = Legend { keys: seen.iter().map(key).collect(), size, boards, is_check };
    let strange = legend.keys.iter().find(|key| key.is_strange()).copied();
    if let Some(key) = strange.filter(|_| size < 4 || seen.len() > 4) {
        return Err(key.unclear());
    }
    // Answers, and drawings in signs of their own, use x and # for anything.
    if is_check || strange.is_some() && !legend.has(Free) {
        let doubted =
            legend.keys.iter_mut().filter(|key| key.meaning == Some(Blocked) && !key.is_given);
        doubted.for_each(|key| key.meaning = None);
    }
    legend.find_chequering();
    if !legend.has(Queen) {
        legend.find_queen()?;
    }
    if !legend.has(Free) {
        legend.find_free()?;
    }
    legend.block_the_rest()
}

/// A sign, and what it means as far as is known.
#[derive(Clone, Copy)]
struct Key<'a> {
    sign: char,
    tally: Tally<'a>,
    is_given: bool,
    meaning: Option<Meaning>,
}

impl<'a> Key<'a> {
    fn is_strange(&self) -> bool {
        !self.is_given && !is_usual_sign(self.sign)
    }

    fn count(&self) -> usize {
        self.tally.count()
    }

    fn unclear(&self) -> Decline<'a> {
        let problem =
            if self.sign == '*' { Problem::NeedsStar } else { Problem::NeedsSigns(self.sign) };
        Decline::new(self.tally.first, problem)
    }
}

struct Legend<'a> {
    keys: Vec<Key<'a>>,
    size: usize,
    boards: usize,
    is_check: bool,
}

impl<'a> Legend<'a> {
    fn has(&self, meaning: Meaning) -> bool {
        self.keys.iter().any(|key| key.meaning == Some(meaning))
    }

    /// The signs that have no meaning yet.
    fn open(&self) -> Vec<Key<'a>> {
        self.keys.iter().filter(|key| key.meaning.is_none()).copied().collect()
    }

    fn settle(&mut self, sign: char, meaning: Meaning) {
        self.keys
            .iter_mut()
            .filter(|key| key.sign == sign)
            .for_each(|key| key.meaning = Some(meaning));
    }

    /// Two signs that each fill one colour of the board are both free squares.
    fn find_chequering(&mut self) {
        let unoccupied = self.size * (self.size - 1) * self.boards;
        let fills = |key: &Key, colour: usize| {
            key.tally.counts[1 - colour] == 0 && 3 * key.count() > unoccupied
        };
        let may_be_free =
            |key: &&Key| self.size > 3 && key.meaning.is_none_or(|meaning| meaning == Free);
        let sign_of = |colour| {
            self.keys.iter().filter(may_be_free).find(|key| fills(key, colour)).map(|key| key.sign)
        };
        if let (Some(light), Some(dark)) = (sign_of(0), sign_of(1)) {
            self.settle(light, Free);
            self.settle(dark, Free);
        }
    }

    /// An answer has about a queen a row. A puzzle has at most one, but may have none at all.
    fn find_queen(&mut self) -> Parsed<'a, ()> {
        let (mut candidates, rows) = (self.open(), self.size * self.boards);
        if self.is_check {
            let is_rare = |key: &Key| key.count() <= 2 * rows && 2 * key.count() < rows * self.size;
            candidates.retain(|key| is_rare(key) || self.size == 1);
            if candidates.iter().any(|key| key.count() == rows) {
                candidates.retain(|key| key.count() == rows);
            }
        } else {
            candidates.retain(|key| key.count() == key.tally.rows);
        }
        let cannot_block = |key: Key| self.has(Blocked) && key.count() > 1 && key.sign != '*';
        match candidates[..] {
            [] => {}
            [only] if self.is_check || cannot_block(only) => self.settle(only.sign, Queen),
            [first, ..] => return Err(first.unclear()),
        }
        Ok(())
    }

    fn find_free(&mut self) -> Parsed<'a, ()> {
        let mut open = self.open();
        open.retain(|key| self.is_check || usual_meaning(key.sign).is_none());
        let queens: usize =
            self.keys.iter().filter(|key| key.meaning == Some(Queen)).map(Key::count).sum();
        let is_puzzle = (1..self.size).contains(&queens) && self.size > 3;
        let blocks =
            self.keys.iter().find(|key| !key.is_given && usual_meaning(key.sign) == Some(Blocked));
        let has_slip = open.iter().any(|key| key.count() < self.size && key.is_strange());
        match (&open[..], blocks) {
            // Nobody sets a puzzle that has a few queens and no free square.
            ([], Some(blocks)) if is_puzzle => return Err(blocks.unclear()),
            ([first, _, ..], _) if !self.is_check || has_slip => return Err(first.unclear()),
            _ => open.iter().for_each(|key| self.settle(key.sign, Free)),
        }
        Ok(())
    }

    /// Beside queens and free squares, one more sign is blocked, unless it is a slip or a chess piece.
    fn block_the_rest(self) -> Parsed<'a, Vec<Meaning>> {
        let open = self.open();
        let is_alone = open.len() == 1 && !self.has(Blocked);
        let is_piece = |sign| "KRBNP♔♚♖♜♗♝♘♞♙♟".contains(sign);
        let is_slip =
            |key: &&Key| key.is_strange() && (key.count() == 1 || !is_alone || is_piece(key.sign));
        // A matrix of open squares has more ones than any board has queens.
        let most =
            if self.is_check { self.size.max(4).pow(2) * self.boards / 2 } else { self.size };
        let is_mask = |key: &&Key| key.sign == '1' && !key.is_given && key.count() > most;
        match self.keys.iter().find(is_mask).or(open.iter().find(is_slip)) {
            Some(key) => Err(key.unclear()),
            None => Ok(self.keys.iter().map(|key| key.meaning.unwrap_or(Blocked)).collect()),
        }
    }
}
