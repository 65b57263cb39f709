//! One spelling for each sign, and spaces for comments and for a language's wrappers.
//!
//! A character becomes a character, so lines and columns stay where the user sees them.

use std::borrow::Cow;

use super::token::{byte_set, distinct, is_separator, split_line, split_while};
use crate::notation::Signs;
use crate::notation::form::signs::plain;

pub struct Cleaned<'a> {
    pub text: Cow<'a, str>,
    /// Each comment, and where it stood in the cleaned text.
    pub comments: Vec<(usize, &'a str)>,
}

pub fn clean<'a>(text: &'a str, signs: &Signs) -> Cleaned<'a> {
    const STOPS: [bool; 256] = byte_set(b"\r%$#/(>=\x1b\\\"\n");
    let is_odd = |byte: u8| {
        !byte.is_ascii()
            | matches!(byte, b'\r' | b'%' | b'$' | b'#' | b'/' | b'(' | b'>' | 0x1b | b'\\')
    };
    let has_odd = |chunk: &[u8]| chunk.iter().fold(false, |odd, &byte| odd | is_odd(byte));
    let mut comments = Vec::new();
    if !text.as_bytes().chunks(1024).any(has_odd) {
        return Cleaned { text: text.into(), comments };
    }
    let mut cleaned = String::with_capacity(text.len());
    let (mut rest, mut is_quoted) = (text, false);
    while let Some(at) = rest.bytes().position(|b| STOPS[usize::from(b)] || !b.is_ascii()) {
        // Only the last of a run of blocked squares can start a comment, unless all start a heading.
        let run = rest[at..].bytes().take_while(|&byte| byte == b'#').count();
        let at =
            if run > 1 && !(at == 0 && is_heading(rest, &cleaned)) { at + run - 1 } else { at };
        cleaned.push_str(&rest[..at]);
        rest = &rest[at..];
        let sign = rest.chars().next().expect("a byte was found here");
        if !is_quoted
            && signs.of(sign).is_none()
            && let Some(length) = comment_length(rest, &cleaned)
        {
            comments.push((cleaned.len(), &rest[..length]));
            rest = blank(rest, length, &mut cleaned);
            continue;
        } else if let Some(after) = unwrap(rest, &mut cleaned) {
            rest = after;
            continue;
        }
        rest = &rest[sign.len_utf8()..];
        is_quoted = if sign == '"' { !is_quoted } else { is_quoted && !"\r\n".contains(sign) };
        match sign {
            '\\' if is_quoted && rest.starts_with(['"', '\\', 'n']) => {
                // In a string, a slash ends a board's row as a line break would.
                cleaned.push_str(if rest.starts_with('n') { "/ " } else { "  " });
                rest = &rest[1..];
            }
            '\x1b' if rest.starts_with('[') => {
                let (_, after) = split_while(&rest[1..], |c| c.is_ascii_digit() || c == ';');
                rest = after.strip_prefix('m').unwrap_or(rest);
            }
            '>' if cleaned.ends_with(['-', '=']) => {
                let arrow = if cleaned.ends_with("--") { " : " } else { ": " };
                cleaned.truncate(cleaned.len() + 1 - arrow.len());
                cleaned.push_str(arrow);
            }
            '\r' if rest.starts_with('\n') => {}
            '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => {}
            '…' => cleaned.push_str("..."),
            _ => cleaned.push(plain(sign)),
        }
    }
    cleaned.push_str(rest);
    Cleaned { text: cleaned.into(), comments }
}

/// Adds spaces for the start of the text, and returns the rest.
fn blank<'a>(text: &'a str, length: usize, cleaned: &mut String) -> &'a str {
    cleaned.extend(text[..length].chars().map(|c| if c == '\n' { c } else { ' ' }));
    &text[length..]
}

/// The length of the comment at the start of the text, if one starts there.
fn comment_length(text: &str, before: &str) -> Option<usize> {
    let line = || text.find(['\n', '\r']).unwrap_or(text.len());
    match text.as_bytes() {
        [b'#', b'#', ..] => is_heading(text, before).then(line),
        // Among the cells of a sheet, these are signs.
        [b'%' | b'$', b',' | b';' | b'|', ..] => None,
        [b'%' | b'$', ..] if is_among_dots(before, &text[1..]) => None,
        [b'%' | b'$', ..] | [b'/', b'/', ..] => Some(line()),
        [b'/', b'*', ..] if !text[2..].starts_with(['.', '_', '-']) => {
            // A comment that meets the start of another was never closed.
            let inside = &text[2..];
            inside.split("/*").next()?.find("*/").map(|end| end + "/**/".len())
        }
        // A blocked square is followed by other squares, and a comment sign by a word.
        [b'#', b' ' | b'a'..=b'z' | b'A'..=b'Z', ..] if !text.starts_with("#const") => {
            let after = text[1..].strip_prefix(' ').unwrap_or(&text[1..]);
            let length = after.bytes().take(16).take_while(u8::is_ascii_alphabetic).count();
            let (word, after) = after.split_at(length);
            let is_spreadsheet_error =
                after.starts_with(['/', '!', '?']) && !text.starts_with("# ");
            let is_row = word.chars().all(|letter| "QqXxOo".contains(letter))
                || distinct(word) < 3 && !after.starts_with(' ') && !text.starts_with("# ");
            (length > 1 && !is_spreadsheet_error && !is_row).then(line)
        }
        _ => {
            let size = text.strip_prefix("(class of ")?.as_bytes();
            matches!(size, [b'1'..=b'8', b')', ..]).then_some("(class of 8)".len())
        }
    }
}

/// Whether the text starts a line, and a Markdown heading: `## Solution`.
fn is_heading(text: &str, before: &str) -> bool {
    let words = text.trim_start_matches('#').strip_prefix(' ').unwrap_or_default();
    let has_word = words.bytes().take_while(u8::is_ascii_alphabetic).nth(3).is_some();
    (before.is_empty() || before.ends_with('\n')) && has_word && distinct(split_line(words).0) > 3
}

/// Whether the sign between these texts has only dots beside it on its line, and so is a square.
fn is_among_dots(before: &str, after: &str) -> bool {
    let is_dot = |c| c == '.' || c == ' ';
    let (left, right) = (before.trim_end_matches(is_dot), after.trim_start_matches(is_dot));
    let dots = before[left.len()..].matches('.').count()
        + after[..after.len() - right.len()].matches('.').count();
    dots > 2
        && (left.is_empty() || left.ends_with('\n'))
        && (right.is_empty() || right.starts_with(['\n', '\r']))
}

/// Blanks a wrapper whose name ends the cleaned text, and returns what follows it.
fn unwrap<'a>(text: &'a str, cleaned: &mut String) -> Option<&'a str> {
    text.starts_with(['(', '=']).then_some(())?;
    let length =
        cleaned.bytes().rev().take(24).position(is_separator).unwrap_or(cleaned.len().min(24));
    let start = cleaned.len() - Some(length).filter(|&length| length > 0)?;
    let name = cleaned.get(start..)?;
    let (inside, after) =
        split_while(&text[1..], |c| c.is_ascii_alphanumeric() || "., '<".contains(c));
    let library = name.strip_prefix("np.").or(name.strip_prefix("numpy."));
    let (kept, rest) = match (library.unwrap_or(name), &text[..1]) {
        // Essence ends a list with its range, and MiniZinc starts one with it.
        ("int", "(") if inside.contains("..") => ("", after.strip_prefix(')')?),
        ("array" | "array1d" | "array2d" | "matrix" | "tensor", "(") => ("(", after),
        ("dtype", "=") => ("", after),
        ("shape", "=") => (
            "",
            after
                .strip_prefix('(')?
                .trim_start_matches(|c: char| c.is_numeric() || ", ".contains(c))
                .strip_prefix(')')?,
        ),
        (_, "(") if library.is_some() => (inside, after.strip_prefix(')')?),
        _ => return None,
    };
    cleaned.truncate(start);
    cleaned.extend(std::iter::repeat_n(' ', length));
    cleaned.push_str(kept);
    Some(blank(&text[kept.len()..], text.len() - rest.len() - kept.len(), cleaned))
}
