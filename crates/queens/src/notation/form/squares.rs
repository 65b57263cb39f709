//! Lists of squares: `b4 d3`, `(1,2) (2,4)`, `1:2`, `queen(1,2)`, `row 1, column 2` or `X[1]=2`.

use super::context::{Context, Found, Purpose, fills, shown_base};
use crate::board::Square;
use crate::notation::Naming;
use crate::notation::read::error::{Decline, Parsed, Problem, Reach};
use crate::notation::read::rows::{Gap, MAX_DEPTH, Passage, close, expect_closed, is_rule};
use crate::notation::read::token::{Token, file_and_rank, number};
use crate::notation::read::words::{COLUMN_WORDS, ROW_WORDS, is_one_of, joins_squares};

/// Squares as they are written, before the size and the base are known.
#[derive(Default)]
pub struct Pairs<'a> {
    /// Row and column, or rank and file.
    pub numbers: Vec<[u32; 2]>,
    /// Where each is written, and what parts it from the one before.
    pub places: Vec<(&'a str, Gap)>,
    is_chess: bool,
}

/// What a word says about the number after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tag {
    Row,
    Column,
    /// The queen's own number, which is its row unless a whole square follows.
    Ordinal,
}

/// A number that waits for its partner.
struct Half<'a> {
    token: Token<'a>,
    value: u32,
    tag: Option<Tag>,
}

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let pairs = Pairs::of(passages, context)?;
    let is_bare = |at: usize| passages[0].text.trim_start().as_ptr() == pairs.places[at].0.as_ptr();
    let is_two_by_two = context.size.is_none_or(|size| size == 2)
        && !pairs.is_chess
        && (pairs.numbers.len() == 1
            || pairs.numbers.len() == 2 && pairs.numbers.as_flattened().iter().all(|&n| n < 2));
    if is_two_by_two && is_bare(0) && !passages[0].text.contains(':') {
        return Err(Decline::no_board(passages[0].text));
    } else if let [[size, count], rest @ ..] = &pairs.numbers[..]
        && (context.purpose, *count as usize) == (Purpose::Board, rest.len())
        && context.size.map_or(!is_full(&pairs.numbers), |stated| stated == *size)
        && !pairs.is_chess
        && is_bare(0)
        && !context.has_top
        && pairs.places[1..].iter().all(|place| place.1 > Gap::None)
        && *count > 1
    {
        let message = "this may be a square, or the size and a count; write the squares after queens: or blocked:";
        return Err(Decline::saying(pairs.places[0].0, message).at_end());
    }
    pairs.placements(context)
}

impl<'a> Pairs<'a> {
    pub fn of(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Self> {
        let mut pairs = Self::default();
        for passage in passages {
            let mut scan = Scan {
                pairs: &mut pairs,
                gap: passage.gap,
                open: Vec::new(),
                halves: Vec::new(),
                tag: None,
                is_flat: false,
            };
            scan.passage(passage.text, context)?;
        }
        Ok(pairs)
    }

    /// Cuts the squares into placements, at the least gap that leaves a whole one.
    pub fn placements(&self, context: Context) -> Parsed<'a, Vec<Found<'a>>> {
        let cut = |least: Gap| {
            let groups = self.places.chunk_by(move |_, next| next.1 < least);
            groups.scan(0, |start, group| {
                Some(std::mem::replace(start, *start + group.len())..*start)
            })
        };
        let is_whole = |range: std::ops::Range<usize>| match context.size {
            Some(size) => range.len() == size as usize && own_size(&self.numbers[range]).is_some(),
            None => own_size(&self.numbers[range]) > Some(3),
        };
        let is_one =
            is_full(&self.numbers) || context.purpose == Purpose::Board && context.size.is_some();
        let least =
            [Gap::Line, Gap::Paragraph].into_iter().find(|&gap| !is_one && cut(gap).any(is_whole));
        let ranges = match (least, context.purpose) {
            (None, Purpose::Board) => {
                Vec::from_iter(Some(0..self.numbers.len()).filter(|all| !all.is_empty()))
            }
            _ => cut(least.unwrap_or(Gap::Name)).collect(),
        };
        // A faulty placement in a list is of the size of the longest whole one.
        let model = ranges.iter().filter_map(|range| own_size(&self.numbers[range.clone()])).max();
        let placement = |range: std::ops::Range<usize>| {
            let (numbers, at) = (&self.numbers[range.clone()], self.places[range.start].0);
            let own = own_size(numbers).filter(|&size| size > 3 && is_full(numbers));
            let size = context
                .size
                .or(own)
                .or(model)
                .ok_or_else(|| Decline::new(at, Problem::NeedsSize).at_end())?;
            self.placement(range, context.check_size(size as usize, at)?, context)
        };
        ranges.iter().cloned().map(placement).collect()
    }

    fn placement(
        &self,
        range: std::ops::Range<usize>,
        size: u32,
        context: Context,
    ) -> Parsed<'a, Found<'a>> {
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
        Ok(Found::new(places[0].0, size, numbers.iter().map(square).collect(), naming))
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

/// The state of reading one passage.
struct Scan<'p, 'a> {
    pairs: &'p mut Pairs<'a>,
    gap: Gap,
    /// Each open bracket, and how many squares there were at it.
    open: Vec<(&'a str, usize)>,
    halves: Vec<Half<'a>>,
    tag: Option<(Tag, &'a str)>,
    /// MiniZinc's `array2d` runs its pairs together.
    is_flat: bool,
}

impl<'a> Scan<'_, 'a> {
    fn passage(&mut self, text: &'a str, context: Context) -> Parsed<'a, ()> {
        self.is_flat = text
            .strip_prefix('(')
            .is_some_and(|rest| rest.starts_with("  ") && rest.trim_start().starts_with('['));
        let mut rest = text;
        while let Some(token) = Token::first_in(rest) {
            self.separators(token.before)?;
            rest = token.after;
            if let Some(value) = number(token.text) {
                self.number(token, value)?;
            } else if let Some((file, rank)) = file_and_rank(token.text) {
                let is_variable =
                    token.is_assigned() && token.text.starts_with(['q', 'Q', 'x', 'X']);
                if is_variable {
                    self.end_square()?;
                    self.halves.push(Half { token, value: rank, tag: Some(Tag::Ordinal) });
                } else {
                    self.halves.pop_if(|half| half.tag == Some(Tag::Ordinal));
                    self.end_square()?;
                    self.push(token.text, [rank, file], true)?;
                }
            } else {
                self.word(token, context)?;
            }
        }
        self.separators(rest)?;
        self.end_square()?;
        expect_closed(&Vec::from_iter(self.open.iter().map(|open| open.0)))
    }

    fn separators(&mut self, text: &'a str) -> Parsed<'a, ()> {
        for (at, byte) in text.bytes().enumerate() {
            let is_index = matches!(self.halves[..], [Half { tag: Some(Tag::Ordinal), .. }]);
            match byte {
                b'(' | b'[' | b'{' if self.open.len() == MAX_DEPTH => {
                    return Err(Decline::new(&text[at..], Problem::TooDeep).at_end());
                }
                b'(' | b'[' | b'{' => self.open.push((&text[at..], self.pairs.numbers.len())),
                b')' | b']' | b'}' => {
                    if !is_index {
                        self.end_square()?;
                    }
                    let open = self.open.pop();
                    close(open.map(|open| open.0), &text[at..])?;
                    if open.is_some_and(|(_, count)| self.pairs.numbers.len() > count + 1) {
                        self.gap = self.gap.max(Gap::Line);
                    }
                }
                b'\n' if self.open.is_empty() => {
                    self.end_square()?;
                    self.gap = self.gap.max(if text[..at].contains('\n') {
                        Gap::Paragraph
                    } else {
                        Gap::Line
                    });
                }
                b'|' | b';'
                    if self.halves.len() == 2 && (!self.open.is_empty() || text.contains(' ')) =>
                {
                    self.end_square()?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn number(&mut self, token: Token<'a>, value: u32) -> Parsed<'a, ()> {
        let tag = self.tag.take().map(|(tag, _)| tag);
        if let [.., first, second] = &self.halves[..] {
            // Pairs that run on must show where each ends: `1:2 2:4`, `1,2 2,4`, or by their words.
            let is_joined = second.token.before.contains([':', '='])
                || second.token.before == "," && token.before == " ";
            let is_led = first.tag == Some(Tag::Ordinal) && tag != Some(Tag::Ordinal);
            if !is_led && !(is_joined || first.tag.is_some() || self.is_flat) {
                return Err(Decline::expected("a pair of numbers", token.text)
                    .reaching(Reach::To(first.token.text.as_ptr().addr())));
            } else if !is_led {
                self.end_square()?;
            }
        }
        self.halves.push(Half { token, value, tag });
        Ok(())
    }

    fn word(&mut self, token: Token<'a>, context: Context) -> Parsed<'a, ()> {
        let next = token.next().filter(|next| number(next.text).is_some());
        let is_index = next.is_some_and(|next| next.before == "[" && next.after.starts_with(']'));
        let is_ordinal = is_index
            || is_one_of(token.text, &["queen"]) && next.is_some_and(|next| next.before == " ");
        if is_one_of(token.text, &["y"]) && context.purpose == Purpose::Board {
            return Err(cartesian(token.text));
        } else if is_ordinal {
            self.tag = Some((Tag::Ordinal, token.text));
        } else if token.after.starts_with('[') || self.tag.is_some() {
            return Err(Decline::expected("a number", token.after));
        } else if is_one_of(token.text, &ROW_WORDS) {
            self.tag = Some((Tag::Row, token.text));
        } else if is_one_of(token.text, &COLUMN_WORDS) && !token.after.starts_with('(') {
            self.tag = Some((Tag::Column, token.text));
        } else if !(joins_squares(token.text)
            || is_rule(token.text)
            || [".", "-", "*"].contains(&token.text) && self.halves.is_empty())
        {
            return Err(Decline::expected("a square, such as b4 or (5,2)", token.text));
        }
        Ok(())
    }

    fn end_square(&mut self) -> Parsed<'a, ()> {
        if let Some((_, word)) = self.tag.filter(|(tag, _)| *tag != Tag::Ordinal) {
            return Err(Decline::saying(word, "expected a number after this word"));
        }
        let (at, pair) = match &self.halves[..] {
            [] => return Ok(()),
            [only] => return Err(Decline::expected("a pair of numbers", only.token.text)),
            [.., first, second] if first.tag == second.tag && first.tag.is_some() => {
                return Err(Decline::expected("a row and a column", first.token.text));
            }
            [.., first, second] => {
                let is_swapped = first.tag == Some(Tag::Column) || second.tag == Some(Tag::Row);
                (
                    first.token.text,
                    if is_swapped {
                        [second.value, first.value]
                    } else {
                        [first.value, second.value]
                    },
                )
            }
        };
        self.halves.clear();
        self.push(at, pair, false)
    }

    fn push(&mut self, at: &'a str, pair: [u32; 2], is_chess: bool) -> Parsed<'a, ()> {
        if !self.pairs.numbers.is_empty() && self.pairs.is_chess != is_chess {
            return Err(Decline::expected(
                if is_chess { "a pair of numbers" } else { "a square such as b4" },
                at,
            ));
        }
        self.pairs.is_chess = is_chess;
        self.pairs.numbers.push(pair);
        self.pairs.places.push((at, std::mem::replace(&mut self.gap, Gap::None)));
        Ok(())
    }
}

pub fn cartesian(at: &str) -> Decline<'_> {
    Decline::expected("the headings row and column, as x may be either", at).at_end()
}
