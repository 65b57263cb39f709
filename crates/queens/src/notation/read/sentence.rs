//! Cutting a line that has words into phrases: `The solution is [2, 4, 1, 3].`
//!
//! Whatever could be a row, a square or an answer is data, and goes to the forms, which read it or
//! decline. Only the words that are left may be skipped.

use super::extent::{Lead, data_length};
use super::token::{
    Kind, OPENERS, Token, dimensions, is_run, kind, line_tokens, number, offset, split_line,
};
use super::words::{Gist, Topic, is_one_of};

/// A number that describes the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Size,
    /// The number of rows, or of columns.
    Side,
    /// The second of two sides that differ.
    Oblong,
    Base,
    DiagonalCount,
}

impl Setting {
    /// The setting that a name stands for. A population's size is not the board's.
    pub fn named(name: &str, word_before: &str) -> Option<Self> {
        let is_of_board = || {
            Gist::of(word_before).topic().is_none_or(|topic| topic == Topic::Queens)
                || is_one_of(word_before, &["enter", "input", "problem"])
        };
        let mut name = name.get(..name.len().min(16))?.to_ascii_lowercase();
        name.retain(|c| !"_ #".contains(c));
        match &*name {
            "n" | "boardsize" | "nqueens" | "numqueens" => Some(Self::Size),
            "size" | "dimension" if is_of_board() => Some(Self::Size),
            "base" => Some(Self::Base),
            "numdiags" => Some(Self::DiagonalCount),
            _ => None,
        }
    }

    /// The setting that a name stands for when its value is one number, and not a list.
    pub fn counting(name: &str) -> Option<Self> {
        let is_side = is_one_of(name, &["rows", "columns", "cols", "width", "height"]);
        is_side.then_some(Self::Side).or(is_one_of(name, &["queens"]).then_some(Self::Size))
    }
}

/// Some words, and the data that they lead to. Either may be empty.
pub struct Phrase<'a> {
    pub lead: &'a str,
    pub gist: Gist<'a>,
    pub settings: Vec<(Setting, Token<'a>)>,
    /// The number in `8 queens`, which need not be the size: it may be a program's title.
    pub size_hint: Option<u32>,
    /// Each name in the lead that is given a value which is no data.
    pub strangers: Vec<(Token<'a>, Gist<'a>)>,
    pub data: &'a str,
    pub rest: &'a str,
}

impl<'a> Phrase<'a> {
    /// The phrase at the start of the text. It ends with its line, unless a bracket is still open.
    pub fn first_in(text: &'a str) -> Self {
        let (mut settings, mut strangers, mut size_hint) = (Vec::new(), Vec::new(), None);
        let (mut lead, mut name, mut is_letting) = (Lead::default(), Gist::default(), false);
        let (mut next, mut end) = (line_tokens(text).next(), 0);
        while let Some(mut token) = next {
            if let Some((setting, value)) = setting(token, lead.previous) {
                settings.push((setting, value));
                (token, name) = (value, Gist::default());
            } else if lead.is_followed_by_data(token) {
                break;
            } else if !token.text.starts_with(|c: char| c.is_ascii_digit())
                || kind(token.text) == Kind::Word
            {
                lead.add(token.text);
                name = name.and(token.text);
                if token.is_assigned()
                    || is_letting && token.next().is_some_and(|next| next.text == "be")
                {
                    strangers.push((token, std::mem::take(&mut name)));
                }
                size_hint = size_hint.or_else(|| queens_counted(token.text, lead.previous));
                is_letting = token.text == "letting";
            }
            (lead.previous, end, next) = (token.text, offset(text, token.after), token.next());
        }
        // The data starts with its brackets, which may be all that it has.
        let between = next.map_or_else(|| split_line(&text[end..]).0, |token| token.before);
        let opener = between.find(['[', '(']).or(between.find('{').filter(|_| next.is_some()));
        let start = match (opener, next) {
            (None, Some(_)) if end == 0 => 0,
            _ => end + opener.unwrap_or(between.len()),
        };
        let (data, rest) = text[start..].split_at(data_length(&text[start..]));
        // The last name's value may be the data itself.
        let names_data = |(name, _): &mut (Token, _)| {
            let mut value = std::iter::successors(name.next(), |token| token.next());
            let value = value.find(|token| !["be", "function"].contains(&token.text));
            !data.is_empty() && value.is_none_or(|value| offset(text, value.text) >= start)
        };
        strangers.pop_if(names_data);
        Self { lead: &text[..start], gist: lead.gist, settings, size_hint, strangers, data, rest }
    }
}

/// The 8 of `8-queens` or `8 queens`.
fn queens_counted(word: &str, previous: &str) -> Option<u32> {
    let (count, word) = word.split_once('-').unwrap_or((previous, word));
    number(count).filter(|_| is_one_of(word.trim_end_matches('.'), &["queens"]))
}

/// The setting that starts at this token, and its value: `n = 8`, `base 0`, `8x8` or `8 x 8`.
fn setting<'a>(token: Token<'a>, previous: &str) -> Option<(Setting, Token<'a>)> {
    let is_alone = |value: Token| value.next().is_none_or(|next| kind(next.text) == Kind::Word);
    if dimensions(token.text).is_some() {
        return Some((Setting::Size, token));
    } else if token.text.starts_with(|c: char| c.is_ascii_digit()) {
        let other = token.next().filter(|next| is_one_of(next.text, &["x", "by"]))?.next()?;
        let setting = if other.text == token.text { Setting::Size } else { Setting::Oblong };
        let are_sides = number(token.text)?.min(number(other.text)?) > 1;
        return (are_sides && (setting == Setting::Size || is_alone(other)))
            .then_some((setting, other));
    }
    let value = token.next()?;
    let value = if is_one_of(value.text, &["be", "is", "of"]) { value.next()? } else { value };
    let is_number = number(value.text).is_some();
    let is_count = || {
        let starts_name = previous.is_empty() || previous == "of" || number(previous).is_some();
        let is_one_number = is_number && !is_run(value.text) && !value.before.contains(OPENERS);
        starts_name && token.is_assigned() && is_one_number && is_alone(value)
    };
    let setting = Setting::counting(token.text).filter(|_| is_count());
    let setting = setting.or_else(|| Setting::named(token.text, previous))?;
    let is_assigned =
        token.is_assigned() && (previous.is_empty() || kind(value.text) != Kind::Word);
    (is_assigned || is_number || dimensions(value.text).is_some()).then_some((setting, value))
}
