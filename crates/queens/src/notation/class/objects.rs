//! Classes in JSON: `{"ann": [2,4,1,3], ...}`, or objects that each have a name, in a list or a line each.

use serde_json::value::RawValue;

use super::{Class, Entry, NAME_WORDS, is_name};
use crate::notation::form::json::Members;
use crate::notation::read::error::line_breaks;
use crate::notation::read::token::offset;
use crate::notation::read::words::is_one_of;

pub(super) fn class(text: &str, head: &str) -> Option<Class> {
    // Most JSON is no class, which its first object shows.
    let start = head.trim_start_matches(['[', ' ', '\t', '\r', '\n']);
    let first: Members = serde_json::Deserializer::from_str(start).into_iter().next()?.ok()?;
    let is_map = first.0.len() > 1 && first.0.iter().all(|(key, _)| is_name(key) && key.len() > 1);
    let named: Vec<_> = if is_map {
        let Members(members) = serde_json::from_str(text).ok()?;
        members
            .into_iter()
            .map(|(name, value)| (unquoted(&format!("\"{name}\"")), unquoted(value), value))
            .collect()
    } else {
        entry(&first)?;
        let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
        let values: Vec<_> = serde_json::from_str(text).or_else(|_| values.collect()).ok()?;
        let named = |value: &&RawValue| entry(&serde_json::from_str(value.get()).ok()?);
        values
            .iter()
            .map(|value| named(value).map(|(name, answer)| (name, answer, value.get())))
            .collect::<Option<_>>()?
    };
    let (mut line, mut counted) = (1, 0);
    let entry = |(name, answer, at): (String, String, &str)| {
        let at = offset(text, at);
        line += line_breaks(&text[std::mem::replace(&mut counted, at)..at]);
        Entry { name, text: answer, line }
    };
    Some(Class { entries: named.into_iter().map(entry).collect(), ..Class::default() })
}

/// The object's name, and the object without it. The lines of `solve --json` name boards, not people.
fn entry(Members(members): &Members) -> Option<(String, String)> {
    let &(key, name) = members.iter().find(|(key, _)| is_one_of(key, &NAME_WORDS))?;
    let is_solver = members.iter().any(|&(key, _)| key == "verdict");
    let others = members
        .iter()
        .filter(|&&(other, value)| other != key && !["null", "\"\""].contains(&value));
    let others = Vec::from_iter(others.map(|(key, value)| format!("\"{key}\":{value}")));
    (!is_solver).then(|| {
        (
            unquoted(name),
            if others.is_empty() { String::new() } else { format!("{{{}}}", others.join(",")) },
        )
    })
}

/// A string's text, nothing for `null`, and any other value as it stands.
fn unquoted(value: &str) -> String {
    serde_json::from_str::<Option<String>>(value)
        .map_or_else(|_| value.to_owned(), Option::unwrap_or_default)
}
