//! Telling a line of bare data from one whose words need reading.

use super::extent::{is_label, is_time};
use super::sentence::Phrase;
use super::token::{
    Kind, Token, byte_set, dimensions, distinct, is_fen, kind, line_tokens, number, only_token,
    split_line, split_while, tokens,
};
use super::words::is_one_of;
use crate::notation::Signs;
use crate::notation::form::Purpose;
use crate::notation::form::signs::is_usual_sign;

/// A line and its surroundings.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub above: &'a str,
    /// All the rest of the text, from the line break on.
    pub below: &'a str,
}

impl<'a> Line<'a> {
    /// Whether it has only digits and separators. Ten million lines take this short cut.
    #[inline]
    pub fn is_numbers(self) -> bool {
        // A closing bracket may end a label, as in `3)`, unless the line starts with an opening one.
        let label_end = if self.text.starts_with('(') { b':' } else { b')' };
        let is_other =
            |byte: u8| (byte > b'9') | (byte == label_end) | (b'-'..=b'/').contains(&byte);
        let has_other = |chunk: &[u8]| chunk.iter().fold(false, |any, &byte| any | is_other(byte));
        !self.text.as_bytes().chunks(256).any(has_other)
    }

    /// Whether it has only a drawing's commonest signs, or only chess names: the next short cut.
    #[inline]
    pub fn is_signs_or_names(self) -> bool {
        const SIGNS: [bool; 256] = byte_set(b".Q_# \",[]");
        let is_name = |name: &[u8]| {
            let letters = name.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
            letters > 0 && letters < name.len() && name[letters..].iter().all(u8::is_ascii_digit)
        };
        let mut names = self.text.as_bytes().split(|&byte| byte == b' ');
        self.text.bytes().all(|byte| SIGNS[usize::from(byte)])
            || names.clone().nth(3).is_some() && names.all(is_name)
    }

    /// Whether it only frames a program's output: a prompt, a code fence, or R's column numbers.
    pub fn is_wrapping(self) -> bool {
        let text = self.text.trim();
        let is_prompt = [">>> ", "?- ", "| ?- "].iter().any(|prompt| text.starts_with(prompt));
        let is_fence =
            text.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphabetic));
        is_prompt && !text.contains('[')
            || is_fence
            || text.starts_with("[,1] ")
            || self.is_series_heading()
    }

    /// Whether it is the heading that pandas gives a series in CSV, and no row of a 2 x 2 sheet.
    pub fn is_series_heading(self) -> bool {
        self.text == ",0" && self.below.starts_with("\n0,") && self.below.lines().nth(3).is_some()
    }

    /// Whether it is all that Prolog or Python says of a call: true, or false.
    pub fn reply(self) -> Option<bool> {
        let word = self.text.trim().trim_end_matches('.');
        let is_yes = is_one_of(word, &["true"]);
        (is_yes || is_one_of(word, &["false", "no"])).then_some(is_yes)
    }

    /// Its data without its label, unless it has words that need reading.
    pub fn bare_data(self, purpose: Purpose, signs: &Signs) -> Option<&'a str> {
        let data = self.without_label();
        let Some(first) = Token::first_in(data) else { return Some(data) };
        // In `=Q==` the letter is no name.
        if first.text.len() == 1
            && first.next().is_none()
            && data.matches(['=', ':']).nth(2).is_some()
        {
            return Some(data);
        }
        let is_timing = || {
            purpose == Purpose::Check
                && first.next().is_none()
                && self.below.trim_start().is_empty()
        };
        let parts = first.text.split(['-', '/', '.']).take(4).count();
        let is_figure = kind(first.text) == Kind::Figure
            && (parts == 3 || parts < 3 && is_timing() || dimensions(first.text).is_some());
        let is_setting = || {
            data.contains(['n', 'N', 'x', 'X'])
                && line_tokens(data).nth(3).is_none()
                && !Phrase::first_in(data).settings.is_empty()
        };
        let has_words = is_figure || is_time(first) || has_word(data) || is_setting();
        (!has_words || is_fen(first.text) || self.is_lettered_row(data, signs)).then_some(data)
    }

    /// The data of `3: 2 4 1 3`, `3) 2 4 1 3`, R's `[1] 2 4 1 3`, a notebook's `Out[3]:` or YAML's `- 2`.
    pub fn without_label(self) -> &'a str {
        let text = self.text.trim_start_matches([' ', '#']);
        let is_in_yaml = || self.above.ends_with(':') || self.above.trim_start().starts_with("- ");
        if let Some(item) =
            text.strip_prefix("- ").filter(|item| number(item).is_some() && is_in_yaml())
        {
            return item;
        }
        let index = text.strip_prefix("Out[").or(text.strip_prefix('['));
        let (digits, rest) = split_while(index.unwrap_or(text), |c| c.is_ascii_digit());
        let after = |ends: &[&str]| ends.iter().find_map(|end| rest.strip_prefix(end));
        let data = match index {
            _ if digits.is_empty() => None,
            Some(_) => after(&["]:"]).or(after(&["] ", ",] "]).filter(|data| !data.contains('['))),
            None => after(&[": ", ") ", ". ", ":\t", ")\t"]).filter(|data| is_list(data, rest)),
        };
        data.unwrap_or(self.text)
    }

    /// Whether a line that looks like a word is a row drawn in letters, as its neighbour is.
    fn is_lettered_row(self, data: &str, given: &Signs) -> bool {
        let signs = || tokens(data).flat_map(str::chars);
        let is_spaced = tokens(data).all(|token| token.chars().nth(1).is_none())
            && signs().nth(3).is_some()
            && !data.contains([':', '=']);
        let neighbours = [self.above, split_line(self.below.get(1..).unwrap_or_default()).0];
        let has_twin =
            |row| neighbours.into_iter().filter_map(only_token).any(|other| are_rows(row, other));
        is_spaced
            || signs().all(|sign| given.of(sign).is_some())
            || only_token(data).is_some_and(has_twin)
    }
}

fn has_word(data: &str) -> bool {
    line_tokens(data).any(|token| match token.text.as_bytes() {
        [b'-' | b'.' | b'0'..=b'9'] => false,
        [letter] => {
            letter.is_ascii_alphabetic() && (token.is_assigned() || token.after.starts_with('('))
        }
        bytes if bytes.iter().all(|&byte| byte <= b'9') => false,
        _ => kind(token.text) == Kind::Word || is_label(token),
    })
}

/// Whether what follows a number is a list that it numbers. A mere `3: 2` is a row and its column.
fn is_list(data: &str, with_sign: &str) -> bool {
    let Some(first) = Token::first_in(data) else { return false };
    let is_pairs = with_sign.starts_with(':') && first.next().is_some_and(Token::is_assigned);
    let is_floats = first.text.ends_with('.') && number(first.text).is_some();
    let is_long = tokens(data).nth(2).is_some();
    let is_marked = || data.contains(|c: char| "([.".contains(c) || c.is_alphabetic());
    !is_pairs && !is_floats && (is_long || is_marked())
}

/// Whether two words are rows of one drawing: of one length, with a sign repeated and one shared.
fn are_rows(row: &str, other: &str) -> bool {
    let repeats = || row.char_indices().any(|(at, sign)| row[..at].contains(sign));
    let is_capitalised = || row.contains(char::is_lowercase) && row.contains(char::is_uppercase);
    row.len() > 3
        && row.len() == other.len()
        && repeats()
        && other.chars().take(64).any(|sign| row.contains(sign))
        && (distinct(row) < 4 || !is_capitalised())
}

/// Whether the line is a row of a drawing, with signs that no list of squares has.
pub fn is_drawn(line: &str) -> bool {
    let signs = || tokens(line).flat_map(str::chars);
    signs().nth(3).is_some() && signs().all(is_usual_sign) && line.contains(['.', '_', '#', 'Q'])
}
