//! JSON objects. Their names are those of the outline, and their values are in any form.

use std::fmt;
use std::io::{self, Write};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::context::Purpose;
use crate::board::Board;
use crate::notation::read::doubt::unknown_name;
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::outline::Outline;
use crate::notation::read::rows::MAX_DEPTH;
use crate::notation::read::sentence::{Phrase, Setting};
use crate::notation::read::token::{Kind, kind, number, tokens, variable};
use crate::notation::read::words::{Gist, Topic, denies_solutions, is_one_of, is_row_or_column};

/// A board's JSON form, which says that it counts from 0.
#[derive(serde::Serialize)]
pub struct ShownBoard<'a> {
    #[serde(flatten)]
    board: &'a Board,
    base: u32,
}

impl<'a> ShownBoard<'a> {
    pub fn new(board: &'a Board) -> Self {
        Self { board, base: 0 }
    }
}

pub fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &ShownBoard::new(board))?;
    writeln!(out)
}

/// Takes the object, or the list of objects, that starts the text, and returns what follows it.
#[inline]
pub fn take<'a>(text: &'a str, outline: &mut Outline<'a>) -> Parsed<'a, Option<&'a str>> {
    if first_name(text).is_none() {
        return Ok(None);
    }
    // An object may be huge, so it is parsed only once.
    let length = if text.trim_start().starts_with('{') && !is_square(text) {
        let (members, length) = first_value(text)?;
        object(text[..length].trim_start(), members, 0, outline)?;
        length
    } else {
        let (value, length) = first_value::<&RawValue>(text)?;
        objects(value.get(), 0, outline)?;
        length
    };
    Ok(Some(text[length..].trim_start_matches([',', ' '])))
}

/// The value that starts the text, and its length.
fn first_value<'a, T: Deserialize<'a>>(text: &'a str) -> Parsed<'a, (T, usize)> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next().expect("the text starts a value");
    Ok((value.map_err(|error| malformed(text, &error))?, values.byte_offset()))
}

/// Whether the text starts with a square, such as `{"row": 1, "col": 2}`, or a list of them.
fn is_square(text: &str) -> bool {
    let has_list =
        || text.split_once(':').is_some_and(|(_, rest)| rest.trim_start().starts_with('['));
    first_name(text).is_some_and(is_row_or_column) && !has_list()
}

/// The first name of the object that starts the text, perhaps inside lists.
#[inline]
fn first_name(text: &str) -> Option<&str> {
    let start = text.bytes().take(256).position(|byte| !b"[ \t\n".contains(&byte))?;
    let name = text[start..].strip_prefix('{')?.trim_start().strip_prefix('"')?;
    // Numbers and variables for names make the object a list of squares.
    let is_row =
        |name: &&str| name.starts_with(|c: char| c.is_ascii_digit()) || variable(name).is_some();
    name.split('"').next().filter(|name| !is_row(name))
}

/// Takes a value that has objects. At the top, each of them is a record.
fn objects<'a>(value: &'a str, depth: usize, outline: &mut Outline<'a>) -> Parsed<'a, ()> {
    if depth > MAX_DEPTH {
        return Err(Decline::new(value, Problem::TooDeep));
    } else if is_square(value) {
        outline.add(outline.record.last_list.unwrap_or(Topic::Queens), value, false);
    } else if value.starts_with('[') {
        for item in parse::<Vec<&RawValue>>(value)? {
            let is_nested = depth > 0 || item.get().starts_with('[');
            objects(item.get(), depth + usize::from(is_nested), outline)?;
        }
    } else {
        object(value, parse(value)?, depth, outline)?;
    }
    Ok(())
}

fn object<'a>(
    value: &'a str,
    Members(mut members): Members<'a>,
    depth: usize,
    outline: &mut Outline<'a>,
) -> Parsed<'a, ()> {
    if members.iter().any(|(name, _)| ["rising", "falling"].contains(name)) {
        if let Some((_, base)) = members.iter().find(|&&(name, base)| name == "base" && base != "0")
        {
            return Err(Decline::expected("the base 0, as rising and falling count from it", base));
        }
        outline.record.board = Some((value, parse(value)?));
        members.retain(|(name, _)| {
            !["n", "placed", "blocked", "rising", "falling", "base"].contains(name)
        });
    }
    // A solver that gave up says so beside its `null`, which then claims nothing.
    let has_verdict = members.iter().any(|(name, _)| is_one_of(name, &VERDICT_NAMES));
    for (name, value) in members {
        if value == "null" && !has_verdict && is_one_of(name, &["solution", "answer"]) {
            outline.deny(value);
        }
        member(name, value, depth, outline)?;
    }
    if depth == 0 {
        outline.end_record();
    }
    Ok(())
}

const VERDICT_NAMES: [&str; 3] = ["verdict", "status", "result"];

fn member<'a>(
    name: &'a str,
    value: &'a str,
    depth: usize,
    outline: &mut Outline<'a>,
) -> Parsed<'a, ()> {
    let (gist, inside) = (Gist::of(name), value.trim_matches('"'));
    let (is_text, is_scalar) = (value.starts_with('"'), !value.starts_with(['"', '[', '{']));
    let is_measure = is_scalar && value.contains('.') && gist.negative.is_none();
    let is_remark = gist.has(Topic::Remark)
        && gist.negative.is_none()
        && (is_scalar || !gist.is_about_squares() && !gist.has(Topic::Queens));
    let is_summary = || {
        is_one_of(name, &["result", "solutions"])
            && (is_scalar || is_text && Phrase::first_in(inside).data.is_empty())
    };
    if let Some((word, variant)) = gist.variant {
        let is_off = ["false", "null"].contains(&value);
        return if is_off { Ok(()) } else { Err(Decline::new(word, Problem::Variant(variant))) };
    } else if let Some(setting) =
        Setting::named(name, "").or(Setting::counting(name).filter(|_| number(value).is_some()))
    {
        return outline.set(setting, inside);
    } else if is_text && is_one_of(name, &VERDICT_NAMES) && denies_solutions(inside) {
        outline.deny(inside);
        return Ok(());
    } else if is_remark || is_measure || is_summary() {
        outline.remarks.push(name);
        return expect_remark(name, value);
    }
    let topic = match gist.topic() {
        Some(Topic::Unknown | Topic::Remark) | None => {
            // For `verify`, a list of numbers may be under the name of whoever answered.
            let is_answer =
                outline.purpose == Purpose::Check && gist.negative.is_none() && has_list(value);
            let variant = Gist::of(inside)
                .variant
                .map(|(word, name)| Decline::new(word, Problem::Variant(name)));
            is_answer
                .then_some(Topic::Queens)
                .ok_or_else(|| variant.unwrap_or_else(|| unknown_name(name)))?
        }
        Some(topic) => topic,
    };
    if gist.has(Topic::Unknown) {
        outline.doubts.note_unknown_key(name);
    }
    outline.name(name, true);
    outline.record.list(topic);
    match first_name(value) {
        Some(_) => objects(value, depth + 1, outline)?,
        // MiniZinc wraps its named values in a string.
        None if name == "dzn" => drop(outline.sentence(inside.trim_end_matches(['/', ' ']))?),
        None if value == "null" => {}
        None => outline.add(topic, inside, true),
    }
    Ok(())
}

/// Refuses a remark that holds a variant, a constraint or a list of numbers.
fn expect_remark<'a>(name: &'a str, value: &'a str) -> Parsed<'a, ()> {
    let gist = Gist::of(value);
    // These may quote anything: a file's name, or why a board has no solution.
    if is_one_of(name, &["name", "file", "input", "reason", "message"]) && !has_list(value) {
        Ok(())
    } else if let Some((word, variant)) = gist.variant {
        Err(Decline::new(word, Problem::Variant(variant)))
    } else if has_list(value) || gist.is_about_squares() && has_square(value) {
        Err(Decline::saying(
            name,
            "this remark may hold a constraint or an answer; give that a name of its own",
        ))
    } else {
        Ok(())
    }
}

/// Whether a value has a list that starts with four whole numbers.
fn has_list(value: &str) -> bool {
    value.split('[').skip(1).any(|list| tokens(list).take(4).map_while(number).count() == 4)
}

fn has_square(value: &str) -> bool {
    value.contains(['[', '(']) || tokens(value).any(|token| kind(token) == Kind::Name)
}

fn parse<'a, T: Deserialize<'a>>(value: &'a str) -> Parsed<'a, T> {
    serde_json::from_str(value).map_err(|error| malformed(value, &error))
}

fn malformed<'a>(text: &'a str, error: &serde_json::Error) -> Decline<'a> {
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(text);
    let at = line.get(error.column().saturating_sub(1)..).unwrap_or(line);
    let message = error.to_string();
    Decline::saying(
        at,
        format_args!(
            "this is not a board in JSON: {}",
            message.split(" at line ").next().unwrap_or_default()
        ),
    )
}

/// An object's names and values, in order and as slices of the text. A map would drop a repeated name.
pub struct Members<'a>(pub Vec<(&'a str, &'a str)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some((name, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            self.0.push((name.get().trim_matches('"'), value.get()));
        }
        Ok(self)
    }
}
