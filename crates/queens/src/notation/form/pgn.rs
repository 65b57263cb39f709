//! PGN, as chess programs save a position: tags, of which `[FEN "..."]` is the board, and no moves.

use super::context::{Context, Reading};
use super::{Form, fen};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::token::tokens;

/// Reads the text if it starts with a tag.
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    split_tag(text.trim_start()).map(|_| positions(text, context))
}

fn positions<'a>(text: &'a str, context: Context) -> Parsed<'a, Reading<'a>> {
    let mut reading = Reading::of(Form::Fen, Vec::new());
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        match split_tag(line) {
            Some(("FEN", value)) => {
                reading.found.push(fen::position(tokens(value).next().unwrap_or(value), context)?)
            }
            None if !is_result(line) => {
                return Err(Decline::expected("a position without moves", line));
            }
            _ => reading.skipped.push(line),
        }
    }
    match reading.found.is_empty() {
        true => Err(Decline::saying(text, "expected a FEN tag with the position")),
        false => Ok(reading),
    }
}

/// Whether the line has at most a comment, with no list in it, and a game's result.
fn is_result(line: &str) -> bool {
    let (comment, rest) =
        line.strip_prefix('{').and_then(|rest| rest.split_once('}')).unwrap_or(("", line));
    !comment.contains('[') && ["", "*", "1-0", "0-1", "1/2-1/2"].contains(&rest.trim())
}

/// The name of the tag at the start of the text, and what follows its first quote.
fn split_tag(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('[')?;
    let (name, rest) = rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_alphabetic())?);
    Some((name, rest.strip_prefix(" \"").filter(|_| name.len() > 1)?))
}
