//! Lists of squares: `b4 d3`, `(1,2) (2,4)`, `1:2`, `queen(1,2)`, `row 1, column 2` or `X[1]=2`.

use super::context::{Context, Found, Purpose};
use super::pairs::Pairs;
use crate::notation::read::error::{Decline, Parsed, Problem, Reach};
use crate::notation::read::rows::{Gap, MAX_DEPTH, Passage, close, expect_closed, is_rule};
use crate::notation::read::token::{Token, file_and_rank, number, split_line, split_pair};
use crate::notation::read::words::{COLUMN_WORDS, ROW_WORDS, is_one_of, joins_squares};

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
    let mut pairs = Pairs::default();
    for passage in passages {
        let (open, halves, tag, is_flat) = Default::default();
        Scan { pairs: &mut pairs, gap: passage.gap, open, halves, tag, is_flat }
            .passage(passage.text, context)?;
    }
    let Some(&(first, _)) = pairs.places.first() else { return Ok(Vec::new()) };
    // With no bracket, word or colon to show that they are squares, numbers may be something else.
    let text = passages[0].text.trim_start();
    if !pairs.is_chess && text.as_ptr() == first.as_ptr() && !split_line(text).0.contains(':') {
        pairs.expect_no_other_meaning(context)?;
    }
    pairs.placements(context)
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
            if token.before != " " {
                self.separators(token.before)?;
            }
            rest = token.after;
            if let Some(value) = number(token.text) {
                self.number(token, value)?;
            } else if let Some(row) = token.as_variable() {
                self.end_square()?;
                self.halves.push(Half { token, value: row, tag: Some(Tag::Ordinal) });
            } else if let Some((file, rank)) = file_and_rank(token.text) {
                self.halves.pop_if(|half| half.tag == Some(Tag::Ordinal));
                self.end_square()?;
                self.push(token.text, [rank, file], true)?;
            } else if let Some(pair) = split_pair(token.text).filter(|_| !self.open.is_empty()) {
                self.end_square()?;
                self.push(token.text, pair, false)?;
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
                    let is_blank_line = text[..at].bytes().rev().any(|byte| byte == b'\n');
                    self.gap = self.gap.max(if is_blank_line { Gap::Paragraph } else { Gap::Line });
                }
                b'|' | b';' if self.ends_pair(char::from(byte), text) => self.end_square()?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether a bar or a semicolon parts two pairs, as in `1 2; 2 4`, and not the cells of a row.
    fn ends_pair(&self, sign: char, separators: &str) -> bool {
        let [_, second] = &self.halves[..] else { return false };
        !second.token.before.contains(sign) && (!self.open.is_empty() || separators.contains(' '))
    }

    fn number(&mut self, token: Token<'a>, value: u32) -> Parsed<'a, ()> {
        let tag = self.tag.take().map(|(tag, _)| tag);
        let follows_empty_cell =
            token.before.len() > 1 && [",,", ";;"].iter().any(|gap| token.before.contains(gap));
        if self.halves.len() == 1 && follows_empty_cell {
            return Err(Decline::saying(
                token.text,
                "expected - for a row without a queen, found an empty cell",
            ));
        } else if let [.., first, second] = &self.halves[..] {
            // Pairs that run on must show where each ends: `1:2 2:4`, `1,2 2,4`, or by their words.
            let is_joined = second.token.before.contains([':', '='])
                || second.token.before == "," && token.before == " ";
            let is_led = first.tag == Some(Tag::Ordinal) && tag != Some(Tag::Ordinal);
            if !(is_led || is_joined || first.tag.is_some() || self.is_flat) {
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
        let is_bullet = [".", "-", "*"].contains(&token.text)
            && self.halves.is_empty()
            && !token.before.ends_with(':');
        let is_lisp_dot = token.text == "." && self.halves.len() == 1 && !self.open.is_empty();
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
        } else if !(joins_squares(token.text) || is_rule(token.text) || is_bullet || is_lisp_dot) {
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
                let [row, column] = if is_swapped { [second, first] } else { [first, second] };
                (first.token.text, [row.value, column.value])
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
        self.pairs.push(at, pair, std::mem::replace(&mut self.gap, Gap::None));
        Ok(())
    }
}

pub fn cartesian(at: &str) -> Decline<'_> {
    Decline::expected("the headings row and column, as x may be either", at).at_end()
}
