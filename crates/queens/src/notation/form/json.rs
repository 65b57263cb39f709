//! JSON objects. Their names are those of the outline, and their values are in any form.

use std::fmt;
use std::io::{self, Write};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::board::Board;
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::outline::{Outline, unknown_name};
use crate::notation::read::rows::MAX_DEPTH;
use crate::notation::read::sentence::{Phrase, Setting};
use crate::notation::read::words::{
    COLUMN_WORDS, Gist, ROW_WORDS, Topic, denies_solutions, is_one_of,
};

/// Writes the board's JSON form, which says that it counts from 0.
pub fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    #[derive(serde::Serialize)]
    struct Shown<'a> {
        #[serde(flatten)]
        board: &'a Board,
        base: u32,
    }
    serde_json::to_writer(&mut *out, &Shown { board, base: 0 })?;
    writeln!(out)
}

/// Takes the object, or the list of objects, that starts the text, and returns what follows it.
#[inline]
pub fn take<'a>(text: &'a str, outline: &mut Outline<'a>) -> Parsed<'a, Option<&'a str>> {
    if first_name(text).is_none() {
        return Ok(None);
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let value =
        values.next().expect("the text starts a value").map_err(|error| malformed(text, &error))?;
    objects(value.get(), 0, outline)?;
    Ok(Some(text[values.byte_offset()..].trim_start_matches([',', ' '])))
}

/// The first name of the object that starts the text, perhaps inside lists.
#[inline]
fn first_name(text: &str) -> Option<&str> {
    let start = text.bytes().take(256).position(|byte| !b"[ \t\n".contains(&byte))?;
    let name = text[start..].strip_prefix('{')?.trim_start().strip_prefix('"')?;
    name.split('"').next().filter(|name| !name.starts_with(|c: char| c.is_ascii_digit()))
}

/// Takes a value that has objects. At the top, each of them is a record.
fn objects<'a>(value: &'a str, depth: usize, outline: &mut Outline<'a>) -> Parsed<'a, ()> {
    let name = first_name(value).unwrap_or_default();
    let is_square = (is_one_of(name, &ROW_WORDS) || is_one_of(name, &COLUMN_WORDS))
        && !value[value.find(':').map_or(0, |at| at + 1)..].trim_start().starts_with('[');
    if depth > MAX_DEPTH {
        return Err(Decline::new(value, Problem::TooDeep));
    } else if is_square {
        outline.add(outline.record.last_list.unwrap_or(Topic::Queens), value);
    } else if value.starts_with('[') {
        let items: Vec<&RawValue> = parse(value)?;
        items.into_iter().try_for_each(|item| {
            objects(
                item.get(),
                depth + usize::from(depth > 0 || item.get().starts_with('[')),
                outline,
            )
        })?;
    } else {
        let Members(mut members) = parse(value)?;
        if members.iter().any(|(name, _)| ["rising", "falling"].contains(name)) {
            if let Some((_, base)) =
                members.iter().find(|&&(name, base)| name == "base" && base != "0")
            {
                return Err(Decline::expected(
                    "the base 0, as rising and falling count from it",
                    base,
                ));
            }
            outline.record.board = Some((value, parse(value)?));
            members.retain(|(name, _)| {
                !["n", "placed", "blocked", "rising", "falling", "base"].contains(name)
            });
        }
        members.into_iter().try_for_each(|(name, value)| member(name, value, depth, outline))?;
        if depth == 0 {
            outline.end_record();
        }
    }
    Ok(())
}

fn member<'a>(
    name: &'a str,
    value: &'a str,
    depth: usize,
    outline: &mut Outline<'a>,
) -> Parsed<'a, ()> {
    let (gist, inside) = (Gist::of(name), value.trim_matches('"'));
    let is_text = value.starts_with('"');
    let is_off = ["false", "null"].contains(&value);
    let variant = gist
        .variant
        .or(Gist::of(inside).variant.filter(|_| is_text && !is_one_of(name, &["name", "file"])));
    let is_scalar = !is_text && !value.starts_with(['[', '{']);
    let is_remark = gist.has(Topic::Remark)
        && gist.negative.is_none()
        && (is_scalar || !gist.is_about_squares() && !gist.has(Topic::Queens));
    if let Some((word, variant)) = variant {
        return if is_off { Ok(()) } else { Err(Decline::new(word, Problem::Variant(variant))) };
    } else if let Some(setting) = Setting::named(name, "") {
        outline.set(setting, inside);
        return Ok(());
    }
    match gist.topic() {
        _ if is_text
            && is_one_of(name, &["verdict", "status", "result"])
            && denies_solutions(inside) =>
        {
            outline.record.denial = Some(inside)
        }
        _ if is_remark => outline.remarks.push(name),
        Some(Topic::Unknown | Topic::Remark) | None => return Err(unknown_name(name)),
        Some(_) if value == "null" => {}
        Some(Topic::Queens) if is_scalar && is_one_of(name, &["queens"]) => {
            outline.set(Setting::Size, value)
        }
        Some(Topic::Queens)
            if is_one_of(name, &["result", "solutions"])
                && (is_scalar || is_text && Phrase::first_in(inside).data.is_empty()) =>
        {
            outline.remarks.push(name)
        }
        Some(topic) => {
            outline.name(name, true);
            outline.record.list(topic);
            match first_name(value) {
                Some(_) => objects(value, depth + 1, outline)?,
                None => outline.add(topic, inside),
            }
        }
    }
    Ok(())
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
struct Members<'a>(Vec<(&'a str, &'a str)>);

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
