//! PGN, as chess programs save a position: tags, of which `[FEN "..."]` is the board, and no moves.

use super::context::{Context, Reading};
use super::{Form, fen};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::token::tokens;

/// Reads the text if it starts with a tag.
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    let (name, _) = split_tag(text.trim_start())?;
    let mut reading = Reading::of(Form::Fen, Vec::new());
    let read = text.lines().map(str::trim).filter(|line| !line.is_empty()).try_for_each(|line| {
        let is_result = |rest: &str| ["", "*", "1-0", "0-1", "1/2-1/2"].contains(&rest.trim());
        let after_comment = line
            .strip_prefix('{')
            .and_then(|comment| comment.split_once('}'))
            .map_or(line, |(_, rest)| rest);
        match split_tag(line) {
            Some(("FEN", value)) => {
                reading.found.push(fen::position(tokens(value).next().unwrap_or(value), context)?)
            }
            None if !is_result(after_comment) => {
                return Err(Decline::expected("a position without moves", line));
            }
            _ => reading.skipped.push(line),
        }
        Ok(())
    });
    Some(read.and_then(|()| match reading.found.is_empty() {
        true => Err(Decline::saying(name, "expected a FEN tag with the position")),
        false => Ok(reading),
    }))
}

/// The name of the tag at the start of the text, and what follows its first quote.
fn split_tag(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix('[')?;
    let (name, rest) = rest.split_at(rest.bytes().position(|byte| !byte.is_ascii_alphabetic())?);
    Some((name, rest.strip_prefix(" \"").filter(|_| name.len() > 1)?))
}
