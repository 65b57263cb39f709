//! Finding the data in a line that has words: `The solution is [2, 4, 1, 3].`
//!
//! Whatever could be a row, a square or an answer is data, and goes to the forms, which read it or
//! decline. Only the words that are left may be skipped.

use super::token::{
    CLOSERS, DELIMITERS, Kind, OPENERS, Token, byte_set, dimensions, distinct, is_fen, is_run,
    kind, line_tokens, number, offset, split_line,
};
use super::words::{COLUMN_WORDS, Gist, ROW_WORDS, Topic, is_one_of, joins_squares, words};
use crate::notation::form::signs::is_usual_sign;

/// A number that describes the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Size,
    Base,
    DiagonalCount,
}

impl Setting {
    /// The setting that a name stands for. A population's size is not the board's.
    pub fn named(name: &str, word_before: &str) -> Option<Self> {
        let is_of_board = Gist::of(word_before).topic().is_none_or(|topic| topic == Topic::Queens)
            || is_one_of(word_before, &["enter", "input", "problem"]);
        let is = |choices: &[&str]| is_one_of(&name.replace(['_', ' ', '#'], ""), choices);
        if is(&["n", "boardsize", "nqueens", "numqueens"])
            || is(&["size", "dimension"]) && is_of_board
        {
            Some(Self::Size)
        } else {
            is(&["base"]).then_some(Self::Base).or(is(&["numdiags"]).then_some(Self::DiagonalCount))
        }
    }
}

/// Some words, and the data that they lead to. Either may be empty.
pub struct Phrase<'a> {
    pub lead: &'a str,
    pub gist: Gist<'a>,
    pub settings: Vec<(Setting, Token<'a>)>,
    /// A name in the lead that is given a value, though it is not known.
    pub strangers: Vec<(Token<'a>, Gist<'a>)>,
    pub data: &'a str,
    pub rest: &'a str,
}

impl<'a> Phrase<'a> {
    /// The phrase at the start of the text. It ends with its line, unless a bracket is still open.
    pub fn first_in(text: &'a str) -> Self {
        let (mut gist, mut name) = (Gist::default(), Gist::default());
        let (mut settings, mut strangers, mut previous) = (Vec::new(), Vec::new(), "");
        let (mut next, mut end) = (line_tokens(text).next(), 0);
        while let Some(mut token) = next {
            if let Some((setting, value)) = setting(token, previous) {
                settings.push((setting, value));
                (token, name) = (value, Gist::default());
            } else if starts_data(token, previous, &gist) {
                break;
            } else if !token.text.starts_with(|c: char| c.is_ascii_digit())
                || kind(token.text) == Kind::Word
            {
                (gist, name) = (
                    words(token.text).fold(gist, Gist::and),
                    words(token.text).fold(name, Gist::and),
                );
                if token.is_assigned() || token.next().is_some_and(|next| next.text == "be") {
                    strangers.push((token, std::mem::take(&mut name)));
                }
            }
            (previous, end, next) = (token.text, offset(text, token.after), token.next());
        }
        // The data starts with its brackets, which may be all that it has.
        let between = next.map_or_else(|| split_line(&text[end..]).0, |token| token.before);
        let opener = between.find(['[', '(']).or(between.find('{').filter(|_| next.is_some()));
        let start = match (opener, next) {
            (None, Some(_)) if end == 0 => 0,
            _ => end + opener.unwrap_or(between.len()),
        };
        let (data, rest) = text[start..].split_at(data_length(&text[start..]));
        if !data.is_empty() {
            strangers.pop_if(|(token, _)| {
                token.next().is_none_or(|value| offset(text, value.text) >= start)
            });
        }
        Self { lead: &text[..start], gist, settings, strangers, data, rest }
    }
}

/// The setting that starts at this token, and its value: `n = 8`, `base 0`, `8x8` or `8 x 8`.
fn setting<'a>(token: Token<'a>, previous: &str) -> Option<(Setting, Token<'a>)> {
    if token.text.starts_with(|c: char| c.is_ascii_digit()) {
        let times = token.next().filter(|next| is_one_of(next.text, &["x", "by"]));
        let other_side = times.and_then(Token::next).filter(|side| side.text == token.text);
        let value = dimensions(token.text)
            .map(|_| token)
            .or(other_side.filter(|_| number(token.text) > Some(1)));
        return Some((Setting::Size, value?));
    }
    let value = token.next()?;
    let value = if is_one_of(value.text, &["be", "is", "of"]) { value.next()? } else { value };
    let is_alone = || value.next().is_none_or(|next| kind(next.text) == Kind::Word);
    let is_count = is_one_of(token.text, &["queens"])
        && token.is_assigned()
        && is_alone()
        && !is_run(value.text)
        && number(value.text).is_some()
        && (previous.is_empty() || previous == "of")
        && !value.before.contains(OPENERS);
    let setting =
        is_count.then_some(Setting::Size).or_else(|| Setting::named(token.text, previous))?;
    let is_meant = token.is_assigned() && (previous.is_empty() || kind(value.text) != Kind::Word);
    (is_meant || number(value.text).is_some() || dimensions(value.text).is_some())
        .then_some((setting, value))
}

/// Whether data may start at this token, after words of that gist.
fn starts_data(token: Token, previous: &str, gist: &Gist) -> bool {
    let next = token.next();
    let next_kind = next.map(|next| kind(next.text));
    let is_numbered = next_kind == Some(Kind::Number);
    let is_in_list =
        token.before.contains(['[', '{']) || token.before.ends_with('(') && token.before.len() == 1;
    let is_in_sheet = token.before.ends_with(DELIMITERS)
        || token.after.starts_with(DELIMITERS) && previous.is_empty();
    let is_remark = gist.has(Topic::Remark) && !gist.is_about_squares();
    let is_variable = || {
        let index = next.filter(|next| next.before == "[" && next.after.starts_with(']'));
        index.is_some() && is_numbered
    };
    match kind(token.text) {
        Kind::Number if is_time(token) || token.before == ":" && is_remark => false,
        Kind::Number => {
            // The number of `Solution 2: 3 1 4 2` belongs to its name.
            let is_ordinal = |next: Token| {
                !previous.is_empty()
                    && token.before.trim().is_empty()
                    && (next.before.contains(OPENERS)
                        || next.before.contains([':', '=', ')']) && next.before.len() > 1
                        || token.text.ends_with('.'))
            };
            let run = std::iter::successors(Some(token), |token| token.next());
            let run =
                run.take(4).take_while(|token| is_entry(token.text) && !is_time(*token)).count();
            let is_digits = is_run(token.text)
                && next.is_none()
                && (!token.text.contains('0')
                    || distinct(token.text) == 4 && token.text.contains('1'));
            let is_plural = previous.ends_with('s')
                && !previous.eq_ignore_ascii_case("queens")
                && gist.has(Topic::Queens);
            !next.is_some_and(is_ordinal)
                && (run == 4
                    || !is_remark
                        && (run > 1
                            || is_in_sheet
                            || is_digits && !is_plural
                            || is_in_list && next_kind != Some(Kind::Word)))
        }
        Kind::Name => {
            let is_likely = matches!(token.text.as_bytes(), [b'a'..=b'p' | b'A'..=b'H', b'1'..=b'9', ..] | [b'Q', b'a'..=b'z', ..]);
            let is_named =
                gist.topic().is_none_or(|topic| topic == Topic::Queens) || gist.is_about_squares();
            is_likely
                || next_kind == Some(Kind::Name)
                || token.is_assigned() && is_numbered
                || is_named && next_kind != Some(Kind::Word)
        }
        Kind::Signs
            if is_one_of(token.text, &["q", "x"])
                && (token.is_assigned() || token.after.starts_with(OPENERS)) =>
        {
            is_variable()
                || is_numbered && next.and_then(Token::next).is_some_and(|then| then.text == "y")
        }
        Kind::Signs => {
            let is_ordinal =
                token.text.strip_prefix('#').is_some_and(|digits| number(digits).is_some());
            let is_row = token.text.len() > 3
                && token
                    .text
                    .chars()
                    .all(|c| !c.is_alphabetic() || is_usual_sign(c) || c.is_uppercase())
                && distinct(token.text) > 1;
            let run = std::iter::successors(Some(token), |token| token.next()).take(4);
            let is_spaced_row = run.filter(|token| is_entry(token.text)).count() == 4
                && (token.text != "-" || token.before.contains([':', '=']) || previous.is_empty());
            let is_cell =
                (is_in_sheet || is_in_list) && is_entry(token.text) && !token.is_assigned();
            !is_ordinal && (is_row || is_spaced_row || is_fen(token.text) || is_cell && !is_remark)
        }
        Kind::Word => {
            let is_line = is_one_of(token.text, &ROW_WORDS) || is_one_of(token.text, &COLUMN_WORDS);
            let is_queen =
                is_one_of(token.text, &["queen"]) && next.is_some_and(|next| next.before == " ");
            is_variable() || is_numbered && (is_line && token.text.len() > 1 || is_queen)
        }
        Kind::Figure => {
            token.text.split('-').filter(|part| number(part).is_some()).count() > 3
                || token.text == "-1" && is_numbered
        }
    }
}

/// Whether the token could be a row's column, or one square of a drawing.
fn is_entry(token: &str) -> bool {
    number(token).is_some()
        || token == "-1"
        || kind(token) == Kind::Signs
            && (token.len() == 1 || token.starts_with(char::is_alphabetic))
}

/// Whether the token starts `12:30:00`.
pub fn is_time(token: Token) -> bool {
    matches!(
        token.after.as_bytes(),
        [b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..]
    )
}

/// How much of the text is data. Words end it only where they cannot be a slip in it.
fn data_length(text: &str) -> usize {
    let (mut end, mut at, mut is_joined) = (0, 0, false);
    loop {
        let rest = &text[at..];
        match rest.bytes().next() {
            None | Some(b'\n' | b')' | b']' | b'}') => return end,
            Some(b'(' | b'[' | b'{') if end > 0 && Token::first_in(rest).is_some_and(is_prose) => {
                return end;
            }
            Some(b'(' | b'[' | b'{') => at += bracket_length(rest),
            Some(b'0'..=b'9')
                if !rest.bytes().take(8).any(|byte| byte == b'/' || byte.is_ascii_alphabetic()) =>
            {
                at += 1
            }
            Some(byte) if super::token::is_separator(byte) => {
                at += 1;
                continue;
            }
            Some(_) => {
                let token = Token::first_in(rest).expect("it starts with no separator");
                let starts_list = token.is_assigned()
                    && token.next().is_some_and(|value| value.before.contains('['));
                at += token.text.len();
                if is_fen(token.text) {
                    return at + split_line(token.after).0.len();
                } else if is_prose(token) || starts_list && end > 0 {
                    let is_apart = is_joined
                        || text[..end].ends_with(CLOSERS)
                        || Gist::of(token.text).topic() != Some(Topic::Unknown)
                        || token.is_assigned();
                    return if is_apart { end } else { at + split_line(token.after).0.len() };
                } else if kind(token.text) == Kind::Word && joins_squares(token.text) {
                    is_joined = true;
                    continue;
                }
            }
        }
        (end, is_joined) = (at, false);
    }
}

fn is_prose(token: Token) -> bool {
    let is_variable = token.after.starts_with('[')
        && token.next().is_some_and(|index| index.after.starts_with("]="));
    kind(token.text) == Kind::Word
        && !joins_squares(token.text)
        && !is_variable
        && (token.text.len() > 1 || token.is_assigned())
}

/// The length of the brackets at the start of the text, or all of it if they never close.
fn bracket_length(text: &str) -> usize {
    const BRACKETS: [bool; 256] = byte_set(b"()[]{}");
    let mut depth = 0usize;
    let closes = |byte: u8| {
        BRACKETS[usize::from(byte)] && {
            depth = if b"([{".contains(&byte) { depth + 1 } else { depth - 1 };
            depth == 0
        }
    };
    text.bytes().position(closes).map_or(text.len(), |last| last + 1)
}
