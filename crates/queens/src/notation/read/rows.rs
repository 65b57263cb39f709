//! Cutting data into rows: a row is an innermost pair of brackets, or a line that has none.

use super::error::{Decline, Parsed, Problem};
use super::token::{Token, byte_set, split_line, tokens};

/// The deepest that brackets may nest. A list of matrices needs 3.
pub const MAX_DEPTH: usize = 16;

/// What parts a row or a square from the one before, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    /// A line break, or the end of a bracketed list.
    Line,
    /// A blank line, or a remark.
    Paragraph,
    /// A name, such as `Solution 2:`.
    Name,
}

/// A stretch of the text that is all data.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    pub gap: Gap,
    /// Words lead to it on its own line.
    pub is_inline: bool,
}

impl<'a> Passage<'a> {
    pub fn new(text: &'a str, gap: Gap) -> Self {
        Self { text, gap, is_inline: false }
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub text: &'a str,
    pub gap: Gap,
    pub is_bracketed: bool,
}

/// Whether the line could be there only to part or to frame others: `----`, `****`, `+--+--+`.
#[inline]
pub fn is_rule(line: &str) -> bool {
    let signs = || line.bytes().filter(|byte| !b" \t,;".contains(byte));
    let is_repeated = || {
        signs()
            .next()
            .is_some_and(|first| b"*#_".contains(&first) && signs().all(|sign| sign == first))
    };
    (signs().all(|sign| b"-+=|:`~".contains(&sign)) || is_repeated()) && signs().nth(2).is_some()
}

/// Hands over each row, until one is declined.
#[inline]
pub fn each_row<'a>(
    passages: &[Passage<'a>],
    mut each: impl FnMut(Row<'a>) -> Parsed<'a, ()>,
) -> Parsed<'a, ()> {
    const STOPS: [bool; 256] = byte_set(b"()[]{}\n");
    let mut open: Vec<&str> = Vec::new();
    for &Passage { text: mut rest, mut gap, .. } in passages {
        // The last stop was a bracket, and an opening one.
        let (mut follows_bracket, mut is_innermost) = (false, false);
        loop {
            let is_stop = |byte: u8| STOPS[usize::from(byte)] && (byte != b'\n' || open.is_empty());
            let (mut text, mut stop) =
                rest.split_at(rest.bytes().position(is_stop).unwrap_or(rest.len()));
            if open.is_empty() && !follows_bracket && brackets_each_square(stop) {
                (text, stop) = split_line(rest);
            }
            let sign = stop.bytes().next().unwrap_or(b'\n');
            let is_bracketed = b")]}".contains(&sign) && is_innermost;
            if !is_bracketed && (follows_bracket || sign != b'\n') {
                expect_no_data(text)?;
            } else if text.bytes().any(|byte| byte != b' ') {
                each(Row { text, gap, is_bracketed })?;
                gap = Gap::None;
            } else {
                gap = gap.max(Gap::Paragraph);
            }
            match sign {
                b'\n' => gap = gap.max(Gap::Line),
                b'(' | b'[' | b'{' if open.len() == MAX_DEPTH => {
                    return Err(Decline::new(stop, Problem::TooDeep).at_end());
                }
                b'(' | b'[' | b'{' => open.push(stop),
                _ => close(open.pop(), stop)?,
            }
            (follows_bracket, is_innermost) = (sign != b'\n', b"([{".contains(&sign));
            let Some(after) = stop.get(1..) else { break };
            rest = after;
        }
        expect_closed(&open)?;
    }
    Ok(())
}

/// Checks that the bracket at the start of the text closes the one that is open.
pub fn close<'a>(open: Option<&'a str>, text: &'a str) -> Parsed<'a, ()> {
    match open.map(closer) {
        Some(wanted) if text.starts_with(wanted) => Ok(()),
        Some(wanted) => Err(Decline::expected(wanted, &text[..1])),
        None => Err(Decline::saying(text, "this bracket closes nothing")),
    }
}

pub fn expect_closed<'a>(open: &[&'a str]) -> Parsed<'a, ()> {
    let Some(&last) = open.last() else { return Ok(()) };
    Err(Decline::saying(last, format_args!("expected a {} to close this bracket", closer(last)))
        .at_end())
}

fn closer(opener: &str) -> char {
    match opener.as_bytes()[0] {
        b'(' => ')',
        b'[' => ']',
        _ => '}',
    }
}

/// `[ ][Q][ ][ ]` is one row.
pub fn brackets_each_square(text: &str) -> bool {
    let mut signs = text.chars().take(12).filter(|&sign| sign != ' ');
    text.starts_with('[')
        && (signs.by_ref().take(3).skip(1).any(|sign| sign == ']') && signs.next() == Some('['))
}

/// A full stop, a bullet or an "and" may stand between brackets.
#[inline]
fn expect_no_data(between: &str) -> Parsed<'_, ()> {
    let is_filler = |token: &Token| [".", "?", "-", "*", "**", "and", "or"].contains(&token.text);
    let after_filler =
        Token::first_in(between).filter(is_filler).map_or(between, |token| token.after);
    tokens(after_filler).next().map_or(Ok(()), |token| Err(Decline::expected("a bracket", token)))
}
