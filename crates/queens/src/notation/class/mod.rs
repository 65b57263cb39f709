//! Cutting a sheet into the answers of a class, so that each can be read, or refused, alone.
//!
//! Nothing here reads an answer, and no text is dropped: what is not a name goes to the entry above it.

mod lines;
mod objects;
mod table;

use super::Signs;
use super::read::token::{Kind, kind, number, tokens};
use super::read::words::{Gist, Topic, is_one_of, is_row_or_column, mentions, words};

/// The first name must come within this many bytes, which spares long lists a second reading.
const HEAD: usize = 1 << 16;
/// The words that head a person's name.
const NAME_WORDS: [&str; 5] = ["name", "student", "pupil", "learner", "surname"];

/// The words that number one person's answers.
const SERIES_WORDS: [&str; 6] = ["attempt", "case", "example", "run", "test", "try"];

/// A text that seems to have a name before each answer.
#[derive(Default)]
pub(crate) struct Class {
    /// What stands above the first name, and so holds for all: a title, a size or constraints.
    pub preamble: String,
    pub entries: Vec<Entry>,
    /// Whether the text itself says that those are names, as a heading does.
    pub is_certain: bool,
}

pub(crate) struct Entry {
    pub name: String,
    pub text: String,
    /// The line of the sheet where the text starts, from 1.
    pub line: usize,
}

impl Class {
    pub fn of(text: &str, signs: &Signs) -> Option<Self> {
        let head = &text[..(0..=HEAD.min(text.len())).rfind(|&at| text.is_char_boundary(at))?];
        let class = objects::class(text, head).or_else(|| table::class(text, head));
        let class =
            class.or_else(|| lines::class(head, signs).and_then(|_| lines::class(text, signs)))?;
        (!class.entries.is_empty()).then_some(class)
    }
}

/// Whether the words could be whose answer this is, and not what it is, as `Solution 2` or `Time` are.
fn is_name(label: &str) -> bool {
    let (gist, count) = (Gist::of(label), tokens(label).count());
    let is_possessive = label.contains("'s ") || label.contains("s' ");
    let is_numbered =
        mentions(label, &["student"]) && !mentions(label, &["id", "number", "no"]) && count > 1;
    let is_id = label.len() > 4 && number(label).is_some();
    let is_square = label.len() < 4 && kind(label) == Kind::Name;
    let is_unknown = gist.has(Topic::Unknown) && !gist.has(Topic::Remark);
    let is_about_board = gist.has(Topic::Queens) && !is_possessive
        || gist.is_about_squares()
        || words(label).next().is_some_and(|word| word.len() > 1 && is_row_or_column(word));
    (1..=6).contains(&count)
        && !words(label).next().is_some_and(|word| is_one_of(word, &SERIES_WORDS) && count == 2)
        && !label.contains(['[', '{', '"'])
        && (is_id || (is_unknown || is_numbered) && !is_about_board && !is_square)
}
