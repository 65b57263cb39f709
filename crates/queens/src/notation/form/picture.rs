//! Rows of signs, from a grid or a sheet, on their way to being boards.

use std::ops::Range;

use super::Form;
use super::context::{Context, Found, Reading};
use super::labels::{drop_labels, false_ruler, label, ruler_length};
use super::margins::{self, Fit};
use super::meanings::{self, Tally};
use super::signs::{Meaning, is_usual_sign, sign_of};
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
    pub labels: [Option<u32>; 2],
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
        let is_large = |token: &&str| number(token) > Some(9) && !token.chars().all(is_usual_sign);
        let start = passages.iter().flat_map(|passage| tokens(passage.text)).take(3);
        if start.filter(is_large).count() > 1 {
            return Err(Decline::no_board(passages[0].text));
        } else if let Some(answer) = false_ruler(passages) {
            return Err(not_a_square(answer));
        }
        let (ranks, cells, others, skipped) = Default::default();
        Ok(Self { context, ranks, cells, others, skipped })
    }

    /// Adds a row. With `may_run`, a cell may hold several squares.
    pub fn add(&mut self, at: &'a str, mut cells: &[&'a str], may_run: bool) -> Parsed<'a, ()> {
        let is_rule = is_rule(at);
        if is_rule && (is_frame(at) || !may_run && cells.len() == 1) || ruler_length(at).is_some() {
            self.skipped.push(at);
            return Ok(());
        } else if cells.len() > 2 && is_one_of(cells[0], &["row", "rank"]) {
            cells = &cells[1..];
        }
        let start = self.cells.len();
        let labels =
            [cells.first(), cells.last()].map(|cell| label(cell.filter(|_| cells.len() > 1)?));
        for (index, cell) in cells.iter().enumerate() {
            let is_at_label = index == 0 || index + 1 == cells.len() && labels[0] == labels[1];
            let is_label =
                is_at_label && labels[0].is_some() && (cell.len() != cells[1].len() || !may_run);
            match sign_of(cell) {
                Some(sign) => self.push(sign, cell)?,
                None if is_label => self.cells.push(LABEL),
                None if may_run && cells.len() < 4 && cell.is_ascii() => {
                    self.cells.extend(cell.bytes())
                }
                None if may_run && (cells.len() < 4 || cell.chars().all(is_usual_sign)) => {
                    cell.chars().try_for_each(|sign| self.push(sign, cell))?
                }
                None => return Err(not_a_square(cell)),
            }
        }
        self.ranks.push(Rank { at, cells: start..self.cells.len(), is_rule, labels });
        self.check_early(may_run)
    }

    /// Declines a text that may be huge, once its rows show too large a board, or only numbers.
    fn check_early(&self, may_run: bool) -> Parsed<'a, ()> {
        let (height, last) = (self.ranks.len(), &self.ranks[self.ranks.len() - 1]);
        let row = &self.cells[last.cells.clone()];
        // Two rules may be a frame, but four are rows.
        let is_second = height == if last.is_rule { 4 } else { 2 };
        if may_run && is_second && self.ranks.iter().all(|rank| rank.cells.len() == row.len()) {
            let width = row.iter().filter(|&&cell| is_usual_sign(cell.into())).count();
            if width > 64 {
                self.context
                    .check_size(width - usize::from(last.labels[0].is_some()), self.ranks[0].at)?;
            }
        }
        let is_stack = may_run && row.len() == 1 && height > 8;
        let has_digits = || {
            (b'2'..=b'9').filter(|digit| row.iter().skip(1).any(|cell| cell == digit)).count() > 1
        };
        match height > row.len() + 1 && (is_stack || height.is_power_of_two() && has_digits()) {
            true => Err(Decline::no_board(last.at)),
            false => Ok(()),
        }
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

    pub fn read(mut self, form: Form) -> Parsed<'a, Reading<'a>> {
        drop_labels(&mut self.ranks, &self.cells);
        if let Some(rank) =
            self.ranks.iter().find(|rank| self.cells[rank.cells.clone()].contains(&LABEL))
        {
            return Err(not_a_square(rank.at));
        } else if self.ranks.is_empty() {
            return Ok(Reading::of(form, Vec::new()));
        }
        // Nearly any text has rows of signs, so other forms explain a failure unless this looks drawn.
        let sample = &self.cells[..self.cells.len().min(4096)];
        let is_sign = |cell: &&u8| {
            !matches!(cell, b'2'..=b'9') && (self.ranks.len() > 2 || !cell.is_ascii_alphabetic())
        };
        let is_drawn = 2 * sample.iter().filter(is_sign).count() > sample.len();
        let reach = if is_drawn { Reach::End } else { Reach::Nowhere };
        let ranks = std::mem::take(&mut self.ranks);
        let fit = margins::fit(ranks, &self.cells, self.context, &mut self.skipped);
        let fit = fit.map_err(|decline| decline.reaching(reach))?;
        let is_ruler_wrong = |line: &&&str| {
            ruler_length(line).is_some_and(|length| length < fit.size && line.contains('2'))
        };
        if let Some(line) = self.skipped.iter().find(is_ruler_wrong) {
            return Err(not_a_square(line));
        }
        let (meaning_of, blocked) = self.meanings(&fit, reach)?;
        let mut found = Vec::new();
        for rows in fit.boards.chunks(fit.size) {
            let at = rows[0].0;
            let size = self.context.with_size(fit.size, at)?.size.expect("it was just set");
            if blocked > MAX_BLOCKED {
                return Err(Decline::new(at, Problem::TooManyBlocked).at_end());
            }
            let mut board =
                Found::new(at, size, Vec::with_capacity(fit.size), self.context.naming());
            board.blocked.reserve_exact(blocked / (fit.boards.len() / rows.len()));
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

    /// What each code means, and how many squares are blocked.
    fn meanings(&self, fit: &Fit<'a>, reach: Reach) -> Parsed<'a, ([Meaning; 256], usize)> {
        let (mut tallies, size) = ([Tally::default(); 256], fit.size);
        for (row, (at, cells)) in fit.boards.iter().enumerate() {
            meanings::tally(&self.cells[cells.clone()], row % size, at, &mut tallies);
        }
        let sign = |code: usize| {
            code.checked_sub(128).map_or(char::from(code as u8), |other| self.others[other])
        };
        let codes = Vec::from_iter((0..256).filter(|&code| tallies[code].count() > 0));
        let seen = Vec::from_iter(codes.iter().map(|&code| (sign(code), tallies[code])));
        if fit.boards.len() == size && self.are_regions(&seen, size) {
            return Err(Decline::new(fit.boards[0].0, Problem::Variant(REGIONS)).at_end());
        }
        let meanings = meanings::meanings(&seen, size, fit.boards.len() / size, self.context);
        let (mut meaning_of, mut blocked) = ([Meaning::Free; 256], 0);
        for (code, meaning) in
            codes.into_iter().zip(meanings.map_err(|decline| decline.reaching(reach))?)
        {
            meaning_of[code] = meaning;
            blocked += if meaning == Meaning::Blocked { tallies[code].count() } else { 0 };
        }
        Ok((meaning_of, blocked))
    }

    /// Whether a board has as many letters, digits or colours as rows, and hardly a usual sign.
    fn are_regions(&self, seen: &[(char, Tally)], size: usize) -> bool {
        let signs = || seen.iter().map(|&(sign, _)| sign);
        let is_known = |&sign: &char| is_usual_sign(sign) || self.context.signs.of(sign).is_some();
        size > 3
            && seen.len() == size
            && signs().filter(is_known).count() < 3
            && signs().all(|sign| sign.is_alphanumeric() || !sign.is_ascii())
    }
}

/// Whether a rule has signs that no row of free squares has.
fn is_frame(rule: &str) -> bool {
    rule.contains(['=', ':', '`', '~'])
        || rule.contains('+') && rule.contains('-')
        || rule.contains('|') && rule.contains("--")
}

fn not_a_square(at: &str) -> Decline<'_> {
    Decline::expected("a square (Q for a queen, . for a free one, # for a blocked one)", at)
}
