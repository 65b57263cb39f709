//! From a run of squares to placements: where each ends, its size and its base.

use std::ops::Range;

use super::context::{Context, Found, Purpose, fills, shown_base};
use crate::board::Square;
use crate::notation::Naming;
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::rows::Gap;

/// Squares as they are written, before the size and the base are known.
#[derive(Default)]
pub struct Pairs<'a> {
    /// Row and column, or rank and file.
    pub numbers: Vec<[u32; 2]>,
    /// Where each is written, and what parts it from the one before.
    pub places: Vec<(&'a str, Gap)>,
    pub is_chess: bool,
}

impl<'a> Pairs<'a> {
    pub fn push(&mut self, at: &'a str, pair: [u32; 2], gap: Gap) {
        self.numbers.push(pair);
        self.places.push((at, gap));
    }

    /// Declines bare numbers that may be a 2 x 2 board, or have the size and a count on top.
    pub fn expect_no_other_meaning(&self, context: Context) -> Parsed<'a, ()> {
        let (at, count) = (self.places[0].0, self.numbers.len());
        let is_two_by_two =
            count == 1 || count == 2 && self.numbers.as_flattened().iter().all(|&n| n < 2);
        let has_top = match context.size {
            Some(size) => {
                self.numbers[0] == [size, count as u32 - 1] && count > 2 && !context.has_top
            }
            None => !is_full(&self.numbers) && self.numbers[0].contains(&(count as u32 - 1)),
        };
        let is_stacked = self.places.iter().all(|&(_, gap)| gap > Gap::None);
        if is_two_by_two && context.size.is_none_or(|size| size == 2) {
            Err(Decline::no_board(at))
        } else if has_top && is_stacked && context.purpose == Purpose::Board {
            let message = "this may be a square, or the size and a count; write n = and the size, and the squares after queens: or blocked:";
            Err(Decline::saying(at, message).at_end())
        } else {
            Ok(())
        }
    }

    /// The squares' numbers in groups, which end at each gap of at least that kind.
    fn cut(&self, least: Gap) -> impl Iterator<Item = Range<usize>> {
        let groups = self.places.chunk_by(move |_, next| next.1 < least);
        groups.scan(0, |start, group| Some(std::mem::replace(start, *start + group.len())..*start))
    }

    /// Cuts the squares into placements, at the least gap that leaves a whole one.
    pub fn placements(&self, context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        let is_board = context.purpose == Purpose::Board;
        let is_whole = |range: Range<usize>| {
            own_size(&self.numbers[range])
                .is_some_and(|own| context.size.map_or(own > 3, |size| size == own))
        };
        let is_one = is_full(&self.numbers) || is_board && context.size.is_some();
        let least = [Gap::Line, Gap::Paragraph]
            .into_iter()
            .find(|&gap| !is_one && self.cut(gap).any(is_whole));
        let ranges = match least {
            None if is_board => Vec::from_iter(std::iter::once(0..self.numbers.len())),
            _ => self.cut(least.unwrap_or(Gap::Name)).collect(),
        };
        // A faulty placement in a list is of the size of the longest whole one.
        let model = ranges.iter().filter_map(|range| own_size(&self.numbers[range.clone()])).max();
        let placement = |range: Range<usize>| {
            let (numbers, at) = (&self.numbers[range.clone()], self.places[range.start].0);
            let own = own_size(numbers).filter(|&size| size > 3 && is_full(numbers));
            let size = context.size.or(own).or(model);
            let size = size.ok_or_else(|| Decline::new(at, Problem::NeedsSize).at_end())?;
            self.placement(range, context.check_size(size as usize, at)?, context)
        };
        ranges.into_iter().map(placement).collect()
    }

    fn placement(&self, range: Range<usize>, size: u32, context: Context) -> Parsed<'a, Found<'a>> {
        let (numbers, places) = (&self.numbers[range.clone()], &self.places[range]);
        let (naming, first) = if self.is_chess {
            (Naming::Chess, 1)
        } else {
            let is_full = numbers.len() == size as usize && is_full(numbers);
            let base = context.settle_base(
                shown_base(numbers.as_flattened(), size),
                is_full,
                places[0].0,
            )?;
            (Naming::Numbers(base), base as u32)
        };
        let may_stray = context.purpose == Purpose::Check && !self.is_chess;
        let is_outside = |&number: &u32| number < first || number - first >= size && !may_stray;
        if let Some(index) = numbers.iter().position(|pair| pair.iter().any(is_outside)) {
            let wanted = match naming {
                Naming::Chess => format!("a square of the {size} x {size} board"),
                _ => format!("numbers from {first} to {}", i64::from(size + first) - 1),
            };
            return Err(Decline::expected(wanted, places[index].0).at_end());
        }
        let square = |&[row, column]: &[u32; 2]| {
            Square::new(if self.is_chess { size - row } else { row - first }, column - first)
        };
        let found = Found::new(places[0].0, size, numbers.iter().map(square).collect(), naming);
        Ok(Found { is_listed: true, ..found })
    }
}

/// k, if these are k squares of a k x k board. They then fill it, or attack on any board.
fn own_size(pairs: &[[u32; 2]]) -> Option<u32> {
    let (size, numbers) = (pairs.len() as u32, pairs.as_flattened());
    let end = size + u32::from(!numbers.contains(&0));
    numbers.iter().all(|&number| number < end).then_some(size)
}

/// Whether k squares have one in each row of a k x k board.
fn is_full(pairs: &[[u32; 2]]) -> bool {
    let least = u32::from(!pairs.as_flattened().contains(&0));
    own_size(pairs).is_some() && fills(pairs.iter().map(|pair| pair[0]), least)
}
