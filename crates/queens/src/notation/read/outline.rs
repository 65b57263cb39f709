//! Sorting a text into settings, passages of data and remarks, without yet reading a square.
//!
//! CSPLib, MiniZinc, Prolog and `Solution 3: 2 4 1 3` are all names before values, so one outline
//! serves them. A text holds several records when it has several JSON objects, or several sizes.

use super::error::{Decline, Parsed, Problem};
use super::record::Record;
use super::rows::{Gap, Passage};
use super::sentence::{Phrase, Setting, is_time};
use super::token::{
    Kind, Token, dimensions, distinct, is_fen, kind, line_tokens, number, offset, only_token,
    split_line, split_while, tokens,
};
use super::words::{Gist, Topic, denies_solutions, is_one_of, mentions};
use crate::notation::form::{Purpose, json, table};
use crate::notation::{Base, Signs};

/// The parts of a text.
pub struct Outline<'a> {
    text: &'a str,
    purpose: Purpose,
    pub records: Vec<Record<'a>>,
    pub record: Record<'a>,
    pub remarks: Vec<&'a str>,
    /// Those of the options, and of any legend in the text.
    pub signs: Signs,
    /// Where lines without a name go, and what parts the next from those before.
    section: Topic,
    gap: Gap,
    /// The last passage ends on the line above, so the next line of data may join it.
    is_open: bool,
    /// The remark above, if it could say that the squares under it are not queens.
    heading: Option<&'a str>,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str, purpose: Purpose, signs: Signs) -> Parsed<'a, Self> {
        let (records, record, remarks) = Default::default();
        let (section, gap) = (Topic::Queens, Gap::Name);
        let mut outline = Self {
            text,
            purpose,
            records,
            record,
            remarks,
            signs,
            section,
            gap,
            is_open: false,
            heading: None,
        };
        let (mut rest, mut above) = (text, "");
        while !rest.is_empty() {
            let (line, below) = split_line(rest);
            rest = if line.bytes().all(|byte| byte == b' ') {
                below
            } else if let Some(after) = json::take(rest, &mut outline)? {
                after
            } else if let Some(data) = outline.plain_data(line, above, below) {
                outline.add_line(data, data.len() < line.len());
                below
            } else {
                outline.sentence(rest)?
            };
            (rest, above) = (rest.strip_prefix('\n').unwrap_or(rest), line);
        }
        outline.end_record();
        Ok(outline)
    }

    /// The line's data without its number, unless it has words that need reading.
    #[inline]
    fn plain_data(&self, line: &'a str, above: &str, below: &str) -> Option<&'a str> {
        let is_marked = |chunk: &[u8]| {
            chunk.iter().fold(false, |any, &byte| {
                any | (byte > b'9') | (byte == b')') | (b'-'..=b'/').contains(&byte)
            })
        };
        if !line.as_bytes().chunks(256).any(is_marked) {
            return Some(line);
        }
        let data = without_ordinal(line);
        let Some(first) = Token::first_in(data) else { return Some(data) };
        let is_timing = self.purpose == Purpose::Check
            && below.trim_start().is_empty()
            && first.next().is_none();
        let is_figure = kind(first.text) == Kind::Figure
            && (is_timing
                || dimensions(first.text).is_some()
                || first.text.split(['-', '/', '.']).count() == 3);
        let is_word = |token: Token| match token.text.len() {
            1 => {
                token.text.starts_with(char::is_alphabetic)
                    && (token.is_assigned() && !token.text.is_empty()
                        || token.after.starts_with('('))
            }
            _ => token.text.bytes().any(|byte| byte > b'9') && kind(token.text) == Kind::Word,
        };
        let is_setting =
            || line_tokens(data).nth(3).is_none() && !Phrase::first_in(data).settings.is_empty();
        let is_reply = ["false.", "true."].contains(&data.trim());
        let has_words = is_figure
            || is_time(first)
            || is_reply
            || line_tokens(data).any(is_word)
            || data.contains(['n', 'N', 'x', 'X']) && is_setting();
        (!has_words
            || is_fen(first.text)
            || self.is_lettered_row(data, [above, split_line(&below[below.len().min(1)..]).0]))
        .then_some(data)
    }

    /// Whether a line that looks like a word is a row drawn in letters, as its neighbour is.
    fn is_lettered_row(&self, line: &str, neighbours: [&str; 2]) -> bool {
        let signs = || tokens(line).flat_map(str::chars);
        let is_like = |row: &str, other: &str| {
            let repeats = row.char_indices().any(|(at, sign)| row[..at].contains(sign));
            row.len() > 3
                && row.len() == other.len()
                && repeats
                && other.contains(|sign| row.contains(sign))
                && (distinct(row) < 4
                    || !row.contains(char::is_lowercase)
                    || !row.contains(char::is_uppercase))
        };
        signs().all(|sign| self.signs.of(sign).is_some())
            || tokens(line).all(|token| token.chars().nth(1).is_none())
                && signs().nth(3).is_some()
                && !line.contains([':', '='])
            || only_token(line).is_some_and(|row| {
                neighbours.into_iter().filter_map(only_token).any(|other| is_like(row, other))
            })
    }

    #[inline]
    fn add_line(&mut self, data: &'a str, is_numbered: bool) {
        let whole = self.text;
        match self.record.list(self.section).last_mut().filter(|_| self.is_open && !is_numbered) {
            Some(last) => {
                last.text = &whole[offset(whole, last.text)..offset(whole, data) + data.len()]
            }
            None => self.add(self.section, data),
        }
        self.is_open = true;
    }

    pub fn add(&mut self, topic: Topic, text: &'a str) {
        let gap = std::mem::replace(&mut self.gap, Gap::Line);
        self.record.unclear_heading = self.record.unclear_heading.or(self.heading.take());
        self.record.list(topic).push(Passage { text, gap });
        self.is_open = false;
    }

    /// Starts the data of a name. CSPLib counts placed queens from 0, and blocks from 1 except in JSON.
    pub fn name(&mut self, name: &str, is_quoted: bool) {
        (self.gap, self.heading) = (Gap::Name, None);
        if mentions(name, &["init"]) {
            self.record.placed_base = Some(Base::Zero);
        } else if mentions(name, &["blocks"]) && (is_quoted || mentions(name, &["letting"])) {
            self.record.blocked_base = Some(if is_quoted { Base::Zero } else { Base::One });
        }
    }

    /// Takes a line that has words, and returns the text after it.
    fn sentence(&mut self, text: &'a str) -> Parsed<'a, &'a str> {
        let (line, below) = split_line(text);
        if let Some(length) = table::length(text) {
            let gist = Gist::of(line);
            let topic = if gist.has(Topic::Blocked) { Topic::Blocked } else { self.section };
            self.add(topic, &text[..length]);
            return Ok(&text[length..]);
        } else if let Some(signs) = self.signs.with_legend(line) {
            self.signs = signs;
            self.remarks.push(line);
            return Ok(below);
        }
        let (mut rest, mut is_first) = (&text[line.len() - without_ordinal(line).len()..], true);
        loop {
            let phrase = Phrase::first_in(rest);
            if phrase.rest.len() == rest.len() {
                return Err(Decline::no_board(rest));
            }
            self.phrase(&phrase, is_first)?;
            (rest, is_first) = (phrase.rest.trim_start_matches([' ', ')', ']', '}']), false);
            if line_tokens(rest).all(|token| token.text == ".") {
                return Ok(split_line(rest).1);
            }
            self.is_open = false;
        }
    }

    fn phrase(&mut self, phrase: &Phrase<'a>, starts_line: bool) -> Parsed<'a, ()> {
        let &Phrase { lead, gist, data, rest, .. } = phrase;
        if let Some((word, variant)) = gist.variant {
            return Err(Decline::new(word, Problem::Variant(variant)));
        }
        for &(setting, value) in &phrase.settings {
            if matches!(value.after.as_bytes(), [b',' | b' ' | b'\'', b'0'..=b'9', ..])
                && line_tokens(value.after).nth(2).is_none()
            {
                return Err(Decline::expected(
                    "one number, with no separator in it",
                    &self.text[offset(self.text, value.text)..],
                ));
            }
            self.set(setting, value.text);
        }
        phrase.strangers.iter().try_for_each(|&(name, gist)| self.expect_remark(name, gist))?;
        let topic = gist.topic();
        // A lone number over a line of data is its ordinal, as in clingo's `Answer: 1234`.
        let is_ordinal = number(data).is_some()
            && gist.has(Topic::Queens)
            && line_tokens(rest.trim_start())
                .next()
                .is_some_and(|next| next.after.starts_with('('));
        if data.is_empty() || is_ordinal {
            return self.words(phrase, starts_line);
        }
        let list = match topic {
            Some(Topic::Unknown | Topic::Remark) => {
                let is_answer = self.purpose == Purpose::Check && !lead.contains('=');
                let is_denied =
                    self.purpose == Purpose::Board && mentions(lead, &["no", "not", "never"]);
                if gist.negative.is_some() || is_denied {
                    return Err(unknown_name(lead));
                }
                self.record.unknown_name =
                    self.record.unknown_name.or(Some(lead).filter(|_| !is_answer));
                Topic::Queens
            }
            Some(Topic::Queen) => Topic::Queens,
            Some(topic) => topic,
            None if starts_line && phrase.settings.is_empty() => self.section,
            None => self
                .record
                .last_list
                .filter(|_| phrase.settings.is_empty())
                .unwrap_or(Topic::Queens),
        };
        if topic.is_some_and(|topic| {
            topic != Topic::Queen && !(topic == Topic::Queens && lead.trim().len() == 1)
        }) {
            self.name(lead, lead.contains(['"', '\'']));
        }
        self.add(list, data);
        // A list that ends its line with a comma goes on below.
        let goes_on = split_line(rest).0.trim() == "," || topic.is_none();
        self.section = if goes_on { list } else { Topic::Queens };
        self.is_open = list == self.section
            && line_tokens(rest).next().is_none()
            && !split_line(rest).0.contains('}');
        Ok(())
    }

    /// Takes words that lead to no data on their line: a heading, a verdict or a remark.
    fn words(&mut self, phrase: &Phrase<'a>, starts_line: bool) -> Parsed<'a, ()> {
        let &Phrase { lead, gist, .. } = phrase;
        let is_at_top = self.record.size.is_none() && !self.record.has_data();
        let is_constraint =
            matches!(gist.topic(), Some(Topic::Placed | Topic::Blocked | Topic::Diagonals));
        if !starts_line && (is_constraint || gist.negative.is_some()) && !mentions(lead, &["none"])
        {
            return Err(Decline::saying(
                lead.trim_start(),
                "expected the name before its squares, as in blocked: c3",
            ));
        }
        (self.is_open, self.gap) = (false, self.gap.max(Gap::Paragraph));
        self.record.is_titled |= self.record.queens.is_empty();
        if denies_solutions(lead) && !mentions(lead, &["time"])
            || lead.trim() == "false." && !self.record.has_data()
        {
            self.record.denial = Some(lead);
        } else if is_constraint && phrase.settings.is_empty() && !lead.contains(char::is_numeric) {
            self.name(lead, lead.contains(['"', '\'']));
            self.section = gist.topic().expect("it is a constraint");
            self.record.constraint_word = self
                .record
                .constraint_word
                .or(gist.negative.filter(|_| !lead.contains([':', '='])));
            return Ok(());
        } else if gist.topic() == Some(Topic::Queens) && starts_line {
            self.name(lead, false);
            self.section = Topic::Queens;
        } else if gist.has(Topic::Unknown) && starts_line {
            let is_plain = gist.negative.is_none()
                && !mentions(lead, &["no", "not"])
                && (is_at_top && !lead.trim_end().ends_with(':')
                    || gist.has(Topic::Queens)
                    || gist.has(Topic::Remark));
            self.heading = Some(lead).filter(|_| !is_plain);
        }
        let is_none = mentions(lead, &["none"]);
        self.record.constraint_word =
            self.record.constraint_word.or(gist.negative.filter(|_| !is_none));
        self.record.place_word = self.record.place_word.or(gist.place.filter(|_| {
            gist.is_about_squares() || mentions(lead, &["no", "not", "diagonal", "must"])
        }));
        let is_name = gist.topic() == Some(Topic::Queens) && lead.trim_end().ends_with([':', '=']);
        if starts_line && phrase.settings.is_empty() && !is_name {
            self.remarks.push(lead);
        }
        Ok(())
    }

    /// Refuses a name that is given a value, unless the pair is plainly a remark.
    fn expect_remark(&self, name: Token<'a>, gist: Gist) -> Parsed<'a, ()> {
        let Some(value) = name.next().filter(|value| !is_one_of(value.text, &["none"])) else {
            return Ok(());
        };
        let is_program = value.before.contains('=')
            || name.after.starts_with(['"', '\''])
            || value.text == "be"
                && gist.topic() == Some(Topic::Unknown)
                && self.text[..offset(self.text, name.text)].ends_with("letting ");
        let is_switch = is_one_of(value.text, &["true", "false", "yes", "no", "on", "off"])
            && value.next().is_none();
        let is_amount = self.purpose == Purpose::Board && kind(value.text) == Kind::Number;
        let is_known = match gist.topic() {
            Some(Topic::Blocked | Topic::Diagonals) => false,
            _ if gist.has(Topic::Remark) => true,
            Some(Topic::Queens) => {
                self.purpose == Purpose::Check
                    || !is_amount
                    || !mentions(name.text, &["columns", "cols", "queens"])
            }
            Some(Topic::Unknown | Topic::Placed | Topic::Queen) => {
                !(is_program || is_switch || is_amount)
            }
            _ => true,
        };
        if is_known { Ok(()) } else { Err(unknown_name(name.text)) }
    }

    pub fn set(&mut self, setting: Setting, value: &'a str) {
        match setting {
            Setting::Base => self.record.base = Some(value),
            Setting::DiagonalCount => self.record.diagonal_count = Some(value),
            Setting::Size => {
                let side = |size: &'a str| dimensions(size).map_or(size, |(rows, _)| rows);
                if self.record.size.is_some_and(|earlier| {
                    side(earlier) != side(value)
                        || dimensions(value).is_none() && self.record.has_queens()
                }) {
                    self.end_record();
                }
                self.record.size = Some(value);
            }
        }
    }

    pub fn end_record(&mut self) {
        self.records.push(std::mem::take(&mut self.record));
        (self.section, self.gap, self.is_open) = (Topic::Queens, Gap::Name, false);
    }
}

pub fn unknown_name(at: &str) -> Decline<'_> {
    let at = at.trim_start_matches([' ', '\t', ',', ';', '{']);
    Decline::expected(
        "one of the names n, queens, solution, placed, blocked and diags, with its value",
        at,
    )
}

/// The data of `3: 2 4 1 3` or `3) 2 4 1 3`. A mere `3: 2` is a row and its column.
fn without_ordinal(line: &str) -> &str {
    let (digits, rest) = split_while(line.trim_start_matches([' ', '#']), |c| c.is_ascii_digit());
    let data = [": ", ") ", ". ", ":\t", ")\t"].iter().find_map(|sign| rest.strip_prefix(sign));
    let is_list = |data: &&str| {
        let is_float = |token: &str| token.ends_with('.') && number(token).is_some();
        let is_pairs = rest.starts_with(':')
            && Token::first_in(data).and_then(Token::next).is_some_and(Token::is_assigned);
        !digits.is_empty()
            && !is_pairs
            && (tokens(data).nth(2).is_some()
                || data.contains(|c: char| "([.".contains(c) || c.is_alphabetic()))
            && !tokens(data).next().is_some_and(is_float)
    };
    data.filter(is_list).unwrap_or(line)
}
