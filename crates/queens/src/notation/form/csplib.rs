//! CSPLib's parameter files. Their names are read by the outline, and their diagonals here.

use std::io::{self, Write};

use crate::board::{Board, Diagonal, Square};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Passage, each_row};
use crate::notation::read::token::{number, tokens};

/// Writes placed queens from 0 and blocked squares from 1, as CSPLib does.
pub fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "language ESSENCE' 1.0\nletting n = {}", board.size())?;
    let from = |base: u32| move |square: &Square| [square.row + base, square.column + base];
    write_pairs("init", board.placed().iter().map(from(0)), out)?;
    write_pairs("blocks", board.blocked().iter().map(from(1)), out)?;
    write_diagonals(board, out)
}

pub fn write_diagonals(board: &Board, out: &mut impl Write) -> io::Result<()> {
    if !board.excluded().is_empty() {
        writeln!(out, "letting numdiags = {}", board.excluded().len())?;
    }
    let pair = |diagonal: &Diagonal| match *diagonal {
        Diagonal::Rising(number) => [number, 1],
        Diagonal::Falling(number) => [number, 0],
    };
    write_pairs("diags", board.excluded().iter().map(pair), out)
}

fn write_pairs(
    name: &str,
    mut pairs: impl Iterator<Item = [u32; 2]>,
    out: &mut impl Write,
) -> io::Result<()> {
    let Some([a, b]) = pairs.next() else { return Ok(()) };
    write!(out, "letting {name} = [[{a},{b}]")?;
    pairs.try_for_each(|[a, b]| write!(out, ", [{a},{b}]"))?;
    writeln!(out, "]")
}

/// Reads `[number, direction]` pairs, which must be as many as any count that is stated.
pub fn diagonals<'a>(
    passages: &[Passage<'a>],
    stated: Option<&'a str>,
    size: u32,
) -> Parsed<'a, Vec<Diagonal>> {
    let (end, mut diagonals) = ((2 * size).saturating_sub(1), Vec::new());
    each_row(passages, |row| {
        let mut tokens = tokens(row.text);
        while let Some(first) = tokens.next() {
            let second =
                tokens.next().ok_or_else(|| Decline::expected("a pair of numbers", first))?;
            let diagonal = number(first).filter(|&diagonal| diagonal < end);
            let diagonal = diagonal
                .ok_or_else(|| Decline::expected(format_args!("a diagonal below {end}"), first))?;
            diagonals.push(match number(second) {
                Some(0) => Diagonal::Falling(diagonal),
                Some(1) => Diagonal::Rising(diagonal),
                _ => return Err(Decline::expected("the direction 0 or 1", second)),
            });
        }
        Ok(())
    })?;
    match stated.filter(|&stated| number(stated) != Some(diagonals.len() as u32)) {
        Some(stated) => Err(Decline::expected(
            format_args!("{}, the number of diagonals listed", diagonals.len()),
            stated,
        )),
        None => Ok(diagonals),
    }
}
