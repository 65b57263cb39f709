//! Each row's column: `2 4 1 3`, a placement a row, or one placement over many lines.

use super::context::{Context, Found, Purpose, is_permutation};
use super::lists::{Lists, NO_QUEEN};
use crate::board::Square;
use crate::notation::Base;
use crate::notation::digits::push_number;
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Gap, Passage, Row, each_row, is_rule};
use crate::notation::read::token::{Token, is_run, is_separator, number, tokens};

#[inline(always)]
pub fn push_queen(queen: Square, base: Base, text: &mut Vec<u8>) {
    push_number(queen.column + base as u32, text);
}

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let runs = (context.purpose == Purpose::Check).then(Vec::new);
    let mut scan = Scan { lists: Lists::default(), is_stack: true, may_wrap: true, runs };
    each_row(passages, |row| scan.add(row, context.size))?;
    let Scan { mut lists, is_stack, may_wrap, runs } = scan;
    let Some(&(first, _)) = lists.ends.first() else { return Ok(Vec::new()) };
    if let Some(runs) = runs {
        lists = Lists::default();
        for run in runs {
            lists.numbers.extend(run.bytes().map(|digit| u32::from(digit - b'0')));
            lists.ends.push((run, lists.numbers.len()));
        }
    } else if is_stack && is_stack_of_others(&lists, passages[0].text) {
        return Err(Decline::no_board(first));
    } else if may_wrap
        && lists.ends.len() > 1
        && (is_permutation(&lists.numbers) || is_stack && !lists.has_whole())
    {
        lists.ends = vec![(first, lists.numbers.len())];
    }
    lists.without_index().placements(context)
}

/// The rows so far, and what they may still turn out to be.
struct Scan<'a> {
    lists: Lists<'a>,
    /// A stack has a number a line, and its lists end at blank lines.
    is_stack: bool,
    /// All the rows may be one list.
    may_wrap: bool,
    /// The rows, while each token is an answer with its digits run together.
    runs: Option<Vec<&'a str>>,
}

impl<'a> Scan<'a> {
    #[inline]
    fn add(&mut self, row: Row<'a>, size: Option<u32>) -> Parsed<'a, ()> {
        let start = self.lists.numbers.len();
        let may_be_rule = row.text.len() > 2 && !row.text.as_bytes()[0].is_ascii_digit();
        let is_empty_answer = || {
            let first_length = self.lists.ends.first().map(|&(_, end)| end);
            row.text.contains("- ")
                && first_length.is_none_or(|length| length == tokens(row.text).count())
        };
        if may_be_rule && is_rule(row.text) && !is_empty_answer() {
            return Ok(());
        }
        push_columns(row.text, &mut self.lists.numbers)?;
        let length = self.lists.numbers.len() - start;
        if length == 0 {
            return Ok(());
        } else if start == 0 {
            self.is_stack = length == 1;
        }
        if let Some(runs) = &mut self.runs {
            let fits =
                |run: &str| is_run(run) && size.is_none_or(|size| size as usize == run.len());
            match tokens(row.text).all(fits) {
                true => runs.extend(tokens(row.text)),
                false => self.runs = None,
            }
        }
        let is_lisp_pair = || row.is_bracketed && length == 3 && row.text.contains(" . ");
        let are_pairs = start > 0 && (length == 2 && self.lists.ends[0].1 == 2 || is_lisp_pair());
        let is_row_of_bits = || {
            let digits = row.text.trim_ascii();
            digits.starts_with('0') && digits.len() > 3 && !digits.contains('.')
        };
        let is_matrix = || {
            self.lists.ends.len() == 1 && length > 64 && self.lists.numbers.iter().all(|&n| n < 2)
        };
        if are_pairs
            || is_matrix()
            || self.is_stack && length > 1
            || length == 1 && self.runs.is_none() && is_row_of_bits()
        {
            return Err(Decline::no_board(row.text));
        }
        self.may_wrap &= start == 0 || row.gap < Gap::Name && !row.is_bracketed;
        match self.lists.ends.last_mut().filter(|_| self.is_stack && row.gap < Gap::Paragraph) {
            Some((_, end)) => *end += 1,
            None => self.lists.ends.push((row.text, start + length)),
        }
        Ok(())
    }
}

/// Whether a number a line is really a sheet of ones, rows of bits, or answers above their count.
fn is_stack_of_others(lists: &Lists, text: &str) -> bool {
    let (numbers, first) = (&lists.numbers, lists.ends[0].0.trim());
    let has_cells = || {
        text.trim().contains('\n') && text.contains([',', ';', '\t', '|']) && !text.contains('[')
    };
    let is_sheet = numbers.iter().all(|&number| number < 2 || number == NO_QUEEN) && has_cells();
    let is_bits = |number: &u32| number.to_string().bytes().all(|digit| digit <= b'1');
    let are_rows = first.len() > 1 && first.len() == numbers.len() && numbers.iter().all(is_bits);
    let is_answer = is_run(first) && numbers[0] as usize > 10 * numbers.len();
    is_sheet || are_rows || is_answer
}

/// Adds the columns in a text. Ten million of them spend their time in the first branch.
#[inline]
pub fn push_columns<'a>(text: &'a str, columns: &mut Vec<u32>) -> Parsed<'a, ()> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(&first) = bytes.get(at) {
        let (start, mut value) = (at, 0);
        while let Some(digit @ b'0'..=b'9') = bytes.get(at).filter(|_| at < start + 9) {
            (value, at) = (10 * value + u32::from(digit - b'0'), at + 1);
        }
        let next = bytes.get(at).copied().unwrap_or(b' ');
        if next == b':' || next == b'=' {
            return Err(Decline::no_board(&text[at..]));
        } else if is_separator(next) {
            columns.extend(first.is_ascii_digit().then_some(value));
            at += 1;
        } else {
            let token = Token::first_in(&text[start..]).expect("it starts with no separator").text;
            push_other(token, columns)?;
            at = start + token.len();
        }
    }
    Ok(())
}

fn push_other<'a>(token: &'a str, columns: &mut Vec<u32>) -> Parsed<'a, ()> {
    let dashed = || {
        let parts: Option<Vec<u32>> =
            token.trim_end_matches('.').split('-').map(|part| part.parse().ok()).collect();
        parts
            .filter(|parts| parts.len() > 3)
            .ok_or_else(|| Decline::expected("a column's number", token))
    };
    match number(token).filter(|&column| column != NO_QUEEN) {
        Some(column) => columns.push(column),
        None if ["-1", "-1.", "-", "_", ".", "?", "null", "None"].contains(&token) => {
            columns.push(NO_QUEEN)
        }
        None if token == "and" => {}
        None => columns.extend(dashed()?),
    }
    Ok(())
}
