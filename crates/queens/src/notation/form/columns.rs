//! Each row's column: `2 4 1 3`, a placement a row, or one placement over many lines.

use std::collections::HashMap;

use super::context::{Context, Found, Purpose, is_permutation, shown_base};
use crate::board::Square;
use crate::notation::digits::push_number;
use crate::notation::read::error::{Decline, Parsed, Reach};
use crate::notation::read::rows::{Gap, Passage, each_row, is_rule};
use crate::notation::read::token::{Token, is_run, is_separator, number, only_token};
use crate::notation::{Base, Naming};

const NO_QUEEN: u32 = u32::MAX;

#[inline(always)]
pub fn push_queen(queen: Square, base: Base, text: &mut Vec<u8>) {
    push_number(queen.column + base as u32, text);
}

/// Rows of numbers, end to end.
#[derive(Default)]
pub struct Lists<'a> {
    pub numbers: Vec<u32>,
    /// Each list's text, and where its numbers end.
    pub ends: Vec<(&'a str, usize)>,
}

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let mut lists = Lists::default();
    // A stack has a number a line. Its lists end at blank lines, so it needs none for each number.
    let (mut is_stack, mut are_runs, mut may_wrap) =
        (true, context.purpose == Purpose::Check, true);
    let mut runs = Vec::new();
    each_row(passages, |row| {
        let start = lists.numbers.len();
        if row.text.len() > 1 && is_rule(row.text) && (start > 0 || !row.text.contains("- ")) {
            return Ok(());
        }
        push_columns(row.text, &mut lists.numbers)?;
        let length = lists.numbers.len() - start;
        if length == 0 {
            return Ok(());
        } else if start == 0 {
            is_stack = length == 1;
        } else if is_stack && length > 1 || length == 2 && lists.ends[0].1 == 2 {
            return Err(Decline::no_board(row.text));
        }
        if are_runs {
            let run = only_token(row.text).filter(|run| {
                is_run(run) && context.size.is_none_or(|size| size as usize == run.len())
            });
            runs.extend(run);
            are_runs = run.is_some();
        }
        if !are_runs
            && length == 1
            && row.text.trim_start().starts_with('0')
            && row.text.trim().len() > 3
            && !row.text.contains('.')
        {
            return Err(Decline::no_board(row.text));
        }
        may_wrap &= start == 0 || row.gap < Gap::Name && !row.is_bracketed;
        match lists.ends.last_mut().filter(|_| is_stack && row.gap < Gap::Paragraph) {
            Some((_, end)) => *end += 1,
            None => lists.ends.push((row.text, start + length)),
        }
        Ok(())
    })?;
    let Some(&(first, _)) = lists.ends.first() else { return Ok(Vec::new()) };
    if are_runs {
        (lists, is_stack, may_wrap) = (Lists::default(), false, false);
        for run in runs {
            lists.numbers.extend(run.bytes().map(|digit| u32::from(digit - b'0')));
            lists.ends.push((run, lists.numbers.len()));
        }
    }
    let has_whole = || lists.iter().any(|(_, list)| list.len() > 3 && is_permutation(list));
    if lists.ends.len() > 1
        && may_wrap
        && (is_permutation(&lists.numbers) || is_stack && !has_whole())
    {
        lists.ends = vec![(first, lists.numbers.len())];
    }
    let is_matrix = !lists.numbers.iter().any(|&number| number > 1 && number != NO_QUEEN)
        && passages[0].text.trim().contains('\n')
        && (passages[0].text.contains([',', ';', '\t', '|'])
            && !passages[0].text.contains('[')
            && is_stack);
    let is_bits = is_stack
        && first.trim().len() == lists.numbers.len()
        && first.trim().len() > 1
        && lists.numbers.iter().all(|number| number.to_string().bytes().all(|digit| digit <= b'1'));
    if is_matrix || is_bits {
        return Err(Decline::no_board(first));
    }
    lists.without_index().placements(context)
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
    let dashed = || token.split('-').map(|part| part.parse().ok()).collect::<Option<Vec<u32>>>();
    match number(token).filter(|&column| column != NO_QUEEN) {
        Some(column) => columns.push(column),
        None if ["-1", "-1.", "-", "_", ".", "?", "null", "None"].contains(&token) => {
            columns.push(NO_QUEEN)
        }
        None if token == "and" => {}
        None => columns.extend(
            dashed()
                .filter(|parts| parts.len() > 3)
                .ok_or_else(|| Decline::expected("a column's number", token))?,
        ),
    }
    Ok(())
}

impl<'a> Lists<'a> {
    fn iter(&self) -> impl Iterator<Item = (&'a str, &[u32])> + Clone {
        let starts = std::iter::once(0).chain(self.ends.iter().map(|&(_, end)| end));
        self.ends.iter().zip(starts).map(|(&(text, end), start)| (text, &self.numbers[start..end]))
    }

    /// Drops a first column that only numbers the answers.
    fn without_index(self) -> Self {
        let first = self.numbers[0];
        let is_indexed = self.ends.len() > 1
            && first < 2
            && self.iter().zip(first..).all(|((_, list), index)| {
                list[0] == index && list.len() > 4 && !is_permutation(list)
            })
            && self.iter().any(|(_, list)| is_permutation(&list[1..]));
        if !is_indexed {
            return self;
        }
        let numbers = self.iter().flat_map(|(_, list)| &list[1..]).copied().collect();
        Self {
            numbers,
            ends: (1..)
                .zip(self.ends)
                .map(|(dropped, (text, end))| (text, end - dropped))
                .collect(),
        }
    }

    /// Each list as a placement, unless the numbers are plainly something else.
    pub fn placements(&self, context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        let (first, count) = (self.ends[0].0, self.numbers.len());
        let is_stated = context.size == Some(count as u32);
        let is_drawing = match self.ends.len() {
            1 => {
                !is_stated
                    && count > 15
                    && count.isqrt().pow(2) == count
                    && self.numbers.iter().all(|&n| n < 2 || n == NO_QUEEN)
                    && self.numbers.contains(&1)
                    || count == 2 && context.size.is_some_and(|size| size != 2)
            }
            _ => [0, 1, NO_QUEEN]
                .iter()
                .any(|sign| 2 * self.numbers.iter().filter(|&n| n == sign).count() >= count),
        };
        if is_drawing || count == 1 && self.numbers[0] == NO_QUEEN && first.contains('.') {
            return Err(Decline::no_board(first));
        } else if let Some((lone, _)) = self.iter().find(|(_, list)| list.len() == 1 && count > 1) {
            return Err(Decline::expected("a placement", lone));
        } else if let Some(&(second, _)) =
            self.ends.get(1).filter(|_| context.purpose == Purpose::Board)
        {
            let decline = Decline::saying(second, "expected one board, found a second here");
            return Err(decline.reaching(Reach::To(usize::MAX)));
        }
        // A faulty line of a list takes its size and base from the commonest kind of whole one.
        let mut kinds: HashMap<usize, (usize, Option<Base>)> = HashMap::new();
        let by_length = Vec::from_iter(self.iter().map(|(_, list)| is_permutation(list)));
        let mut wholes = self
            .iter()
            .zip(&by_length)
            .filter(|((_, list), is_full)| **is_full && list.len() > 3)
            .map(|((_, list), _)| list)
            .peekable();
        while let Some(list) = wholes.next() {
            let alike =
                1 + std::iter::from_fn(|| wholes.next_if(|next| next.len() == list.len())).count();
            kinds.entry(list.len()).or_insert((0, shown_base(list, list.len() as u32))).0 += alike;
        }
        let model = kinds.iter().max_by_key(|&(&length, &(count, _))| (count, length));
        let placement = |((at, list), &is_full): ((&'a str, &[u32]), &bool)| {
            let is_own = |&(&length, &(most, _)): &(&usize, &(usize, _))| {
                is_full
                    && (list.len() == length
                        || list.len() > 3 && (most == 1 || kinds[&list.len()].0 > 1))
            };
            let model = model
                .filter(|model| !is_own(model))
                .map(|(&length, &(_, base))| (length, base.filter(|_| !is_full)));
            placement(at, list, is_full, model, context)
        };
        self.iter().zip(&by_length).map(placement).collect()
    }
}

fn placement<'a>(
    at: &'a str,
    columns: &[u32],
    is_full: bool,
    model: Option<(usize, Option<Base>)>,
    context: Context,
) -> Parsed<'a, Found<'a>> {
    let length = model.map_or(columns.len(), |(size, _)| size);
    let size = context.size.map_or_else(|| context.check_size(length, at), Ok)?;
    let mut shown = model.and_then(|(_, base)| base).or_else(|| shown_base(columns, size));
    let is_full = is_full && columns.len() == size as usize;
    if context.purpose == Purpose::Board && !is_full {
        let cells = at.trim_end_matches([',', ';', '\t', ' ']);
        let has_gap = cells.starts_with([',', ';', '\t'])
            || [",,", ";;", "\t\t"].iter().any(|gap| cells.contains(gap));
        if columns.len() != size as usize {
            let message = format!(
                "expected {size} columns, with - for a row without a queen, found {}",
                columns.len()
            );
            return Err(
                Decline::saying(at, message).reaching(Reach::To(at.as_ptr().addr() + at.len()))
            );
        } else if context.size.is_none() && has_gap {
            return Err(Decline::saying(
                at,
                "expected - for a row without a queen, found an empty cell",
            )
            .at_end());
        }
        // Those who count from 1 write 0 for a row without a queen.
        shown = shown.filter(|&base| base == Base::One || columns.contains(&NO_QUEEN));
    }
    let base = context.settle_base(shown, is_full, at)?;
    let mut queens = Vec::with_capacity(columns.len());
    queens.extend((0..).zip(columns).filter_map(|(row, &column)| {
        let column = column.checked_sub(base as u32).filter(|_| column != NO_QUEEN)?;
        Some(Square::new(row, column))
    }));
    Ok(Found::new(at, size, queens, Naming::Numbers(base)))
}
