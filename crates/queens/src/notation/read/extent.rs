//! Where data starts among words, and where it ends.

use super::token::{
    CLOSERS, DELIMITERS, Kind, OPENERS, Token, byte_set, distinct, is_fen, is_run, is_separator,
    kind, number, split_line, split_pair,
};
use super::words::{Gist, Topic, is_one_of, is_row_or_column, joins_squares, mentions};
use crate::notation::form::signs::is_usual_sign;

/// The words of a phrase so far.
#[derive(Default)]
pub struct Lead<'a> {
    pub gist: Gist<'a>,
    /// The last token, or nothing at the start.
    pub previous: &'a str,
    /// It speaks of solutions, so a lone number is how many there are.
    is_plural: bool,
}

impl<'a> Lead<'a> {
    pub fn add(&mut self, word: &'a str) {
        self.gist = self.gist.and(word);
        self.is_plural |= mentions(word, &["solutions", "answers", "results", "boards"]);
    }

    /// Whether data may start at this token.
    pub fn is_followed_by_data(&self, token: Token) -> bool {
        if is_label(token) {
            return false;
        } else if is_indexed(token) || token.as_variable().is_some() && is_numbered(token) {
            return true;
        }
        match kind(token.text) {
            Kind::Number => self.starts_numbers(token),
            Kind::Name => self.starts_names(token),
            Kind::Signs => self.starts_signs(token),
            Kind::Word => {
                let is_queen = is_one_of(token.text, &["queen"])
                    && token.next().is_some_and(|next| next.before == " ");
                is_numbered(token)
                    && (is_queen || token.text.len() > 1 && is_row_or_column(token.text))
            }
            Kind::Figure => {
                let parts = token.text.split(['-', '.', '/']).filter(|part| number(part).is_some());
                let is_pair = split_pair(token.text).is_some() && is_in_list(token);
                parts.count() > 3 || is_pair || token.text == "-1" && is_numbered(token)
            }
        }
    }

    /// Whether the words are about something other than the board, such as a time.
    fn is_remark(&self) -> bool {
        self.gist.has(Topic::Remark) && !self.gist.is_about_squares()
    }

    fn is_in_sheet(&self, token: Token) -> bool {
        token.before.ends_with(DELIMITERS)
            || self.previous.is_empty() && token.after.starts_with(DELIMITERS)
    }

    fn starts_numbers(&self, token: Token) -> bool {
        let next = token.next();
        // The number of `Solution 2: 3 1 4 2` belongs to its name.
        let ends_name = |next: Token| {
            let is_assigned = next.before.contains([':', '=', ')']) && next.before.len() > 1;
            is_assigned || next.before.contains(OPENERS) || token.text.ends_with('.')
        };
        let is_ordinal = !self.previous.is_empty()
            && token.before.trim().is_empty()
            && next.is_some_and(ends_name);
        let is_in_time = self.is_remark() || number(self.previous).is_some();
        let follows_date =
            self.previous.matches(['-', '.', '/']).count() == 2 && token.after.starts_with(':');
        if is_ordinal || follows_date || is_time(token) || token.before == ":" && is_in_time {
            return false;
        }
        let is_like_columns =
            !token.text.contains('0') || distinct(token.text) == 4 && token.text.contains('1');
        let is_digits = is_run(token.text) && next.is_none() && is_like_columns && !self.is_plural;
        let run = entries(token).count();
        if self.is_remark() {
            // Three numbers may be a date, unless they are as small as columns.
            let is_small = |entry: Token| entry.text.len() == 1 && !entry.before.contains(':');
            let is_answer = is_digits && self.gist.has(Topic::Queens);
            return run == 4 || run == 3 && entries(token).skip(1).all(is_small) || is_answer;
        }
        let is_listed = is_in_list(token) && next.is_none_or(|next| kind(next.text) != Kind::Word);
        run > 1 || is_digits || is_listed || self.is_in_sheet(token)
    }

    fn starts_names(&self, token: Token) -> bool {
        let next = token.next().map(|next| kind(next.text));
        let name = token.text.trim_start_matches(|c: char| !c.is_alphabetic());
        let is_likely = matches!(name.as_bytes(), [b'a'..=b'p' | b'A'..=b'H', b'1'..=b'9', ..] | [b'Q', b'a'..=b'z', ..]);
        let is_expected = self.gist.topic().is_none_or(|topic| topic == Topic::Queens)
            || self.gist.is_about_squares();
        is_likely
            || next == Some(Kind::Name)
            || token.is_assigned() && is_numbered(token)
            || is_expected && next != Some(Kind::Word)
    }

    fn starts_signs(&self, token: Token) -> bool {
        if is_one_of(token.text, &["q", "x"])
            && (token.is_assigned() || token.after.starts_with(OPENERS))
        {
            // These name the data, except in `x = 1, y = 2`.
            return is_numbered(token)
                && token.next().and_then(Token::next).is_some_and(|then| then.text == "y");
        } else if token.text.strip_prefix('#').and_then(number).is_some() {
            return false;
        }
        let is_sign = |c: char| !c.is_alphabetic() || is_usual_sign(c) || c.is_uppercase();
        let is_row =
            token.text.len() > 3 && token.text.chars().all(is_sign) && distinct(token.text) > 1;
        let is_dash =
            token.text == "-" && !token.before.contains([':', '=']) && !self.previous.is_empty();
        let is_spaced_row = entries(token).count() == 4 && !is_dash;
        let is_cell = (self.is_in_sheet(token) || is_in_list(token))
            && is_entry(token.text)
            && !token.is_assigned();
        is_row || is_spaced_row || is_fen(token.text) || is_cell && !self.is_remark()
    }
}

fn is_numbered(token: Token) -> bool {
    token.next().is_some_and(|next| kind(next.text) == Kind::Number)
}

fn is_in_list(token: Token) -> bool {
    token.before.contains(['[', '{']) || token.before == "("
}

/// Whether the token starts `q[3]`.
fn is_indexed(token: Token) -> bool {
    is_numbered(token)
        && token.next().is_some_and(|index| index.before == "[" && index.after.starts_with(']'))
}

/// Whether a token such as `q1` names a whole list, and so is no square or single queen.
pub fn is_label(token: Token) -> bool {
    let is_list = |first| entries(first).filter(|entry| number(entry.text).is_some()).count() > 2;
    token.is_assigned()
        && token.text.starts_with(char::is_alphabetic)
        && token.text.ends_with(char::is_numeric)
        && token.next().is_some_and(is_list)
}

/// Up to four tokens from this one on, while they could be columns or squares of a drawing.
fn entries(token: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    let tokens = std::iter::successors(Some(token), |token| token.next());
    tokens.take(4).take_while(|token| is_entry(token.text) && !is_time(*token))
}

fn is_entry(token: &str) -> bool {
    let is_square = || {
        kind(token) == Kind::Signs && (token.len() == 1 || token.starts_with(char::is_alphabetic))
    };
    number(token).is_some() || token == "-1" || is_square()
}

/// Whether the token starts `12:30:00`.
pub fn is_time(token: Token) -> bool {
    matches!(
        token.after.as_bytes(),
        [b':', b'0'..=b'5', b'0'..=b'9', b':', b'0'..=b'5', b'0'..=b'9', ..]
    )
}

/// How much of the text is data. Words end it only where they cannot be a slip in it.
pub fn data_length(text: &str) -> usize {
    // The data so far ends at `end`. Past it may be separators, and words that join squares.
    let (mut end, mut at, mut is_joined) = (0, 0, false);
    loop {
        let rest = &text[at..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let is_in_number =
            || !rest[digits..].starts_with(|c: char| c == '/' || c.is_ascii_alphabetic());
        match rest.bytes().next() {
            None | Some(b'\n' | b')' | b']' | b'}') => return end,
            Some(b'(' | b'[' | b'{') if end > 0 && Token::first_in(rest).is_some_and(is_prose) => {
                return end;
            }
            Some(b'(' | b'[' | b'{') => at += bracket_length(rest),
            Some(b'0'..=b'9') if is_in_number() => at += digits,
            Some(byte) if is_separator(byte) => {
                at += 1;
                continue;
            }
            Some(_) => {
                let token = Token::first_in(rest).expect("it starts with no separator");
                let starts_list = token.is_assigned()
                    && token.next().is_some_and(|value| value.before.contains('['));
                // In a sheet, a word is one more cell.
                let is_cell = text[..at].ends_with(DELIMITERS) && !token.is_assigned();
                let is_apart = || {
                    is_joined || text[..end].ends_with(CLOSERS) || !is_cell && starts_phrase(token)
                };
                at += token.text.len();
                if (is_prose(token) || starts_list && end > 0) && is_apart() {
                    return end;
                } else if is_prose(token) || is_fen(token.text) {
                    return at + split_line(token.after).0.len();
                } else if kind(token.text) == Kind::Word && joins_squares(token.text) {
                    is_joined = true;
                    continue;
                }
            }
        }
        (end, is_joined) = (at, false);
    }
}

/// Whether a word after data is plainly not one of its entries: it is known, or is in a sentence.
fn starts_phrase(word: Token) -> bool {
    let is_number = is_one_of(word.text, &["one", "two", "three"]);
    let is_known = Gist::of(word.text).topic() != Some(Topic::Unknown);
    let goes_on =
        word.next().is_some_and(|next| Gist::of(next.text).topic().is_none() && is_prose(next));
    word.is_assigned() || !is_number && (is_known || goes_on || word.text.ends_with('.'))
}

fn is_prose(token: Token) -> bool {
    let is_variable = is_indexed(token) || token.as_variable().is_some();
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
