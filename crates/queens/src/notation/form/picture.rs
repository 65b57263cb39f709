//! Rows of signs, from a grid or a sheet, on their way to being boards.

use std::ops::Range;

use super::Form;
use super::context::{Context, Found, Reading};
use super::margins::{self, Fit};
use super::signs::{self, Meaning, Tally, is_usual_sign, sign_of};
use crate::board::Square;
use crate::notation::read::error::{Decline, Parsed, Problem, Reach};
use crate::notation::read::rows::{Passage, is_rule};
use crate::notation::read::token::{number, tokens};
use crate::notation::read::words::{REGIONS, is_one_of};

/// The most blocked squares in a drawing. They take 8 bytes each.
pub const MAX_BLOCKED: usize = 30_000_000;

/// The code of an empty cell, and of one that can only be a row's label.
pub const EMPTY: u8 = b' ';
const LABEL: u8 = 0;

/// A row of squares.
pub struct Rank<'a> {
    pub at: &'a str,
    /// Its place in [`Picture::cells`].
    pub cells: Range<usize>,
    /// It may be a line that parts or frames the boards.
    pub is_rule: bool,
    /// The numbers that its first and last cells would have as labels.
    labels: [Option<u32>; 2],
}

pub struct Picture<'a, 'o> {
    context: Context<'o>,
    ranks: Vec<Rank<'a>>,
    /// A byte for each square: its sign if that is ASCII, or else 128 + its place in `others`.
    cells: Vec<u8>,
    others: Vec<char>,
    skipped: Vec<&'a str>,
}

impl<'a, 'o> Picture<'a, 'o> {
    /// Declines at once what is plainly a list of numbers, since that may be huge.
    pub fn new(passages: &[Passage<'a>], context: Context<'o>) -> Parsed<'a, Self> {
        let start = passages.iter().flat_map(|passage| tokens(passage.text)).take(3);
        if start
            .filter(|token| {
                number(token).is_some_and(|n| n > 9) && !token.chars().all(is_usual_sign)
            })
            .count()
            > 1
        {
            return Err(Decline::no_board(passages[0].text));
        }
        Ok(Self {
            context,
            ranks: Vec::new(),
            cells: Vec::new(),
            others: Vec::new(),
            skipped: Vec::new(),
        })
    }

    /// Adds a row. With `may_run`, a cell may hold several squares.
    pub fn add(&mut self, at: &'a str, mut cells: &[&'a str], may_run: bool) -> Parsed<'a, ()> {
        let is_rule = is_rule(at);
        let is_frame = is_rule
            && (at.contains(['=', ':', '`', '~'])
                || at.contains('+') && at.contains('-')
                || at.contains('|') && at.contains("--"));
        if is_frame || ruler_length(at).is_some() {
            self.skipped.push(at);
            return Ok(());
        } else if cells.len() > 2 && is_one_of(cells[0], &["row", "rank"]) {
            cells = &cells[1..];
        }
        let (start, labels) = (
            self.cells.len(),
            [cells.first(), cells.last()].map(|cell| label(cell?).filter(|_| cells.len() > 1)),
        );
        for (index, cell) in cells.iter().enumerate() {
            let may_label = index == 0 && labels[0].is_some()
                || index + 1 == cells.len() && labels[1].is_some() && labels[0] == labels[1];
            match sign_of(cell) {
                Some(sign) => self.push(sign, cell)?,
                None if may_label && (cell.len() != cells[1].len() || !may_run) => {
                    self.cells.push(LABEL)
                }
                None if may_run && cell.is_ascii() && cells.len() < 4 => {
                    self.cells.extend(cell.bytes())
                }
                None if may_run && (cells.len() < 4 || cell.chars().all(is_usual_sign)) => {
                    cell.chars().try_for_each(|sign| self.push(sign, cell))?
                }
                None => return Err(not_a_square(cell)),
            }
        }
        self.ranks.push(Rank { at, cells: start..self.cells.len(), is_rule, labels });
        // Two rows show the width, and a few more that these are numbers and no drawing.
        if let [first, second] = &self.ranks[..]
            && let width = self.cells[second.cells.clone()]
                .iter()
                .filter(|&&cell| is_usual_sign(cell.into()))
                .count()
            && first.cells.len() == second.cells.len()
            && !is_rule
            && width > 64
            && may_run
        {
            self.context.check_size(width - usize::from(labels[0].is_some()), first.at)?;
        }
        let is_numbers = || {
            (b'2'..=b'9')
                .filter(|digit| self.cells[start..].iter().skip(1).any(|cell| cell == digit))
                .count()
                > 1
        };
        if self.ranks.len() > self.cells.len() - start + 1
            && (self.cells.len() - start == 1 && may_run && self.ranks.len() > 8
                || self.ranks.len().is_power_of_two() && is_numbers())
        {
            return Err(Decline::no_board(at));
        }
        Ok(())
    }

    fn push(&mut self, sign: char, at: &'a str) -> Parsed<'a, ()> {
        let mut other = || {
            self.others.iter().position(|&other| other == sign).unwrap_or_else(|| {
                self.others.push(sign);
                self.others.len() - 1
            })
        };
        let code = if sign.is_ascii() { Ok(sign as u8) } else { u8::try_from(128 + other()) };
        self.cells.push(code.map_err(|_| not_a_square(at))?);
        Ok(())
    }

    /// Drops the cells that number the rows, if they count up or down.
    fn drop_labels(&mut self) -> Parsed<'a, ()> {
        let cells = &self.cells;
        let is_row = |rank: &&Rank| {
            !rank.is_rule && cells[rank.cells.clone()].iter().any(|&cell| cell != EMPTY)
        };
        let rows = || self.ranks.iter().filter(is_row);
        let counts = matches!(*Vec::from_iter(rows().take(3).map(|rank| rank.labels[0])),
            [Some(a), Some(b), Some(c)] if a.abs_diff(b) == 1 && a.abs_diff(c) == 2);
        let is_labelled = counts && rows().all(|rank| rank.labels[0].is_some());
        let on_both_sides = is_labelled && rows().all(|rank| rank.labels[0] == rank.labels[1]);
        for rank in self.ranks.iter_mut().filter(|rank| {
            is_labelled && (rank.labels[0].is_some() || cells.get(rank.cells.start) == Some(&EMPTY))
        }) {
            rank.cells = rank.cells.start + 1
                ..rank.cells.end - usize::from(on_both_sides && rank.cells.len() > 1);
        }
        let stray = self.ranks.iter().find(|rank| self.cells[rank.cells.clone()].contains(&LABEL));
        stray.map_or(Ok(()), |rank| Err(not_a_square(rank.at)))
    }

    pub fn read(mut self, form: Form) -> Parsed<'a, Reading<'a>> {
        self.drop_labels()?;
        let Some(first) = self.ranks.first().map(|rank| rank.at) else {
            return Ok(Reading::of(form, Vec::new()));
        };
        let is_drawn = 2 * self
            .cells
            .iter()
            .take(4096)
            .filter(|&&cell| !cell.is_ascii_digit() || cell < b'2')
            .count()
            > self.cells.len().min(4096);
        let reach = if is_drawn { Reach::End } else { Reach::Nowhere };
        let Fit { size, boards } =
            margins::fit(self.ranks, &self.cells, self.context, &mut self.skipped)
                .map_err(|decline| decline.reaching(reach))?;
        let mut tallies = [Tally::default(); 256];
        for (row, (at, cells)) in boards.iter().enumerate() {
            signs::tally(&self.cells[cells.clone()], row % size, at, &mut tallies);
        }
        let sign = |code: usize| {
            code.checked_sub(128).map_or(char::from(code as u8), |other| self.others[other])
        };
        let seen = Vec::from_iter(
            (0..256).filter(|&code| tallies[code].count() > 0).map(|code| (code, sign(code))),
        );
        let unusual = seen
            .iter()
            .filter(|(_, sign)| {
                !is_usual_sign(*sign) && self.context.signs.of(*sign).is_none() && *sign != ' '
            })
            .count();
        if size > 3
            && seen.len() == size
            && boards.len() == size
            && unusual + 3 > size
            && seen.iter().all(|(_, sign)| sign.is_alphanumeric() || !sign.is_ascii())
        {
            return Err(Decline::new(first, Problem::Variant(REGIONS)).at_end());
        }
        let meanings = signs::meanings(
            &Vec::from_iter(seen.iter().map(|&(code, sign)| (sign, tallies[code]))),
            size,
            boards.len() / size,
            self.context,
        );
        let mut meaning_of = [Meaning::Free; 256];
        for (&(code, _), meaning) in
            seen.iter().zip(meanings.map_err(|decline| decline.reaching(reach))?)
        {
            meaning_of[code] = meaning;
        }
        let blocked: usize = seen
            .iter()
            .filter(|&&(code, _)| meaning_of[code] == Meaning::Blocked)
            .map(|&(code, _)| tallies[code].count())
            .sum();
        let mut found = Vec::new();
        for rows in boards.chunks(size) {
            let size = self.context.with_size(size, rows[0].0)?.size.expect("it was just set");
            if blocked > MAX_BLOCKED {
                return Err(Decline::new(first, Problem::TooManyBlocked).at_end());
            }
            let mut board = Found::new(
                rows[0].0,
                size,
                Vec::with_capacity(size as usize),
                self.context.naming(),
            );
            board.blocked.reserve_exact(blocked / (boards.len() / rows.len()));
            for (row, (_, cells)) in (0..).zip(rows) {
                for (column, &cell) in (0..).zip(&self.cells[cells.clone()]) {
                    match meaning_of[usize::from(cell)] {
                        Meaning::Free => {}
                        Meaning::Queen => board.queens.push(Square::new(row, column)),
                        Meaning::Blocked => board.blocked.push(Square::new(row, column)),
                    }
                }
            }
            found.push(board);
        }
        Ok(Reading { form, found, skipped: self.skipped })
    }
}

fn not_a_square(at: &str) -> Decline<'_> {
    Decline::expected("a square (Q for a queen, . for a free one, # for a blocked one)", at)
}

/// The number that a cell would have as the label of a row or a column: `3`, `c` or `col3`.
fn label(cell: &str) -> Option<u32> {
    match *cell.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(u32::from(letter.to_ascii_lowercase() - b'a'))
        }
        _ => {
            let digits =
                cell.trim_start_matches(|c: char| c.is_alphabetic() || c == '_' || c == ' ');
            digits.parse().ok().filter(|_| digits == "0" || !digits.starts_with('0'))
        }
    }
}

/// How many columns the line names, if that is all it does: `a b c d`, `0 1 2 3` or `Row 1,Row 2,Row 3`.
pub fn ruler_length(line: &str) -> Option<usize> {
    let is_word = |token: &&str| {
        token.len() > 1
            && token.chars().all(|c| c.is_alphabetic() && !is_usual_sign(c) || c == '.')
            && token.starts_with(char::is_alphabetic)
            || is_one_of(token, &["queen", "index"])
    };
    let mut labels =
        tokens(line).skip_while(|&token| token == "#").filter(|token| !is_word(token)).map(label);
    let first = labels.next()?.filter(|&first| first < 2)?;
    let length =
        labels.try_fold(1, |length, label| (label? == first + length).then_some(length + 1))?;
    (length > 2).then_some(length as usize)
}
