//! From lists of columns to placements: their size, their base, and whether they are columns at all.

use std::collections::HashMap;

use super::context::{Context, Found, Purpose, is_permutation, shown_base};
use crate::board::Square;
use crate::notation::read::error::{Decline, Parsed, Reach};
use crate::notation::{Base, Naming};

pub const NO_QUEEN: u32 = u32::MAX;

/// Lists of numbers, end to end.
#[derive(Default)]
pub struct Lists<'a> {
    pub numbers: Vec<u32>,
    /// Each list's text, and where its numbers end.
    pub ends: Vec<(&'a str, usize)>,
}

/// The whole lists of one length.
#[derive(Clone, Copy)]
struct Kind {
    size: usize,
    count: usize,
    base: Option<Base>,
}

impl<'a> Lists<'a> {
    fn iter(&self) -> impl Iterator<Item = (&'a str, &[u32])> + Clone {
        let starts = std::iter::once(0).chain(self.ends.iter().map(|&(_, end)| end));
        self.ends.iter().zip(starts).map(|(&(text, end), start)| (text, &self.numbers[start..end]))
    }

    /// Whether some list is a permutation, and too long to be one by chance.
    pub fn has_whole(&self) -> bool {
        self.iter().any(|(_, list)| list.len() > 3 && is_permutation(list))
    }

    /// Drops a first column that only numbers the answers.
    pub fn without_index(self) -> Self {
        let first = self.numbers[0];
        let has_index = |((_, list), index): ((_, &[u32]), u32)| {
            list[0] == index && list.len() > 4 && !is_permutation(list)
        };
        let is_indexed = self.ends.len() > 1
            && first < 2
            && self.iter().zip(first..).all(has_index)
            && self.iter().any(|(_, list)| is_permutation(&list[1..]));
        if !is_indexed {
            return self;
        }
        let numbers = self.iter().flat_map(|(_, list)| &list[1..]).copied().collect();
        let ends = (1..).zip(self.ends).map(|(dropped, (text, end))| (text, end - dropped));
        Self { numbers, ends: ends.collect() }
    }

    /// Whether the numbers are plainly the squares of a drawing, or one square's row and column.
    fn are_squares(&self, size: Option<u32>) -> bool {
        let (numbers, count) = (&self.numbers, self.numbers.len());
        if self.ends.len() > 1 {
            return [0, 1, NO_QUEEN]
                .iter()
                .any(|sign| 2 * numbers.iter().filter(|&n| n == sign).count() >= count);
        }
        let is_matrix = count > 15
            && count.isqrt().pow(2) == count
            && numbers.iter().all(|&n| n < 2 || n == NO_QUEEN);
        is_matrix && numbers.contains(&1) && size != Some(count as u32)
            || count == 2 && size.is_some_and(|size| size != 2)
            || numbers == &[NO_QUEEN] && self.ends[0].0.contains('.')
    }

    /// Each list as a placement, unless the numbers are plainly something else.
    pub fn placements(&self, context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        if self.are_squares(context.size) {
            return Err(Decline::no_board(self.ends[0].0));
        } else if let Some((lone, _)) =
            self.iter().find(|(_, list)| list.len() == 1 && self.ends.len() > 1)
        {
            return Err(Decline::expected("a placement", lone));
        } else if let Some(&(second, _)) =
            self.ends.get(1).filter(|_| context.purpose == Purpose::Board)
        {
            let decline = Decline::saying(second, "expected one board, found a second here");
            return Err(decline.reaching(Reach::To(usize::MAX)));
        }
        let are_full = Vec::from_iter(self.iter().map(|(_, list)| is_permutation(list)));
        let lists = self.iter().zip(are_full.iter().copied());
        let mut kinds = HashMap::new();
        for ((_, list), _) in
            lists.clone().filter(|((_, list), is_full)| *is_full && list.len() > 3)
        {
            let size = list.len();
            kinds
                .entry(size)
                .or_insert_with(|| Kind { size, count: 0, base: shown_base(list, size as u32) })
                .count += 1;
        }
        // A faulty or stray list takes its size, and its base, from the commonest kind of whole one.
        let commonest = kinds.values().copied().max_by_key(|kind| (kind.count, kind.size));
        let read = |((at, list), is_full): ((&'a str, &[u32]), bool)| {
            let has_company = |model: &Kind| {
                kinds.get(&list.len()).is_some_and(|own| own.count > 1 || model.count == 1)
            };
            let model = commonest
                .filter(|model| !is_full || list.len() != model.size && !has_company(model));
            let length = model.map_or(list.len(), |model| model.size);
            let size = context.size.map_or_else(|| context.check_size(length, at), Ok)?;
            let shown = model
                .and_then(|model| model.base.filter(|_| !is_full))
                .or_else(|| shown_base(list, size));
            let is_full = is_full && list.len() == size as usize;
            placement(at, list, size, shown, is_full, context)
        };
        lists.map(read).collect()
    }
}

fn placement<'a>(
    at: &'a str,
    columns: &[u32],
    size: u32,
    mut shown: Option<Base>,
    is_full: bool,
    context: Context,
) -> Parsed<'a, Found<'a>> {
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
            let message = "expected - for a row without a queen, found an empty cell";
            return Err(Decline::saying(at, message).at_end());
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
