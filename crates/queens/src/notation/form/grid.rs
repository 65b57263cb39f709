//! A drawing with every square written out: `.Q..`, `0 1 0 0` or `['.', 'Q', '.', '.']`.

use std::io::{self, Write};

use super::context::{Context, Reading};
use super::picture::Picture;
use super::signs::sign_of;
use super::{Form, csplib};
use crate::board::{Board, Square};
use crate::notation::chess;
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Passage, brackets_each_square, each_row, is_rule};
use crate::notation::read::token::{DELIMITERS, tokens};

/// Adds the row of one queen, in these signs for a free square and for a queen.
#[inline(always)]
pub fn push_row(
    queen: Square,
    size: u32,
    [free, sign]: [u8; 2],
    is_spaced: bool,
    text: &mut Vec<u8>,
) {
    let (start, step) = (text.len(), 1 + usize::from(is_spaced));
    let length = step * (size as usize - 1) + 1;
    match is_spaced {
        true => text.extend((0..length).map(|at| if at % 2 == 0 { free } else { b' ' })),
        false => text.resize(start + length, free),
    }
    text[start + step * queen.column as usize] = sign;
}

/// Draws a board. What a drawing cannot show follows it as named values.
pub fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let size = board.size();
    let hidden = Vec::from_iter(board.placed().iter().filter(|&&queen| board.is_blocked(queen)));
    if size < 2 {
        writeln!(out, "n = {size}")?;
    }
    if board.placed().len() + board.blocked().len() - hidden.len() == (size as usize).pow(2)
        && size > 1
    {
        writeln!(out, "Q = queen, # = blocked")?;
    }
    let (mut placed, mut blocked) =
        (board.placed().iter().peekable(), board.blocked().iter().peekable());
    for row in 0..size {
        let mut line = vec![b'.'; size as usize];
        for (squares, sign) in [(&mut blocked, b'#'), (&mut placed, b'Q')] {
            while let Some(square) = squares.next_if(|square| square.row == row) {
                line[square.column as usize] = sign;
            }
        }
        line.push(b'\n');
        out.write_all(&line)?;
    }
    if !hidden.is_empty() {
        let names = Vec::from_iter(hidden.into_iter().map(|&square| chess::name(square, size)));
        writeln!(out, "blocked: {}", names.join(" "))?;
    }
    csplib::write_diagonals(board, out)
}

pub fn read<'a>(passages: &[Passage<'a>], context: Context) -> Parsed<'a, Reading<'a>> {
    let (mut picture, mut cells) = (Picture::new(passages, context)?, Vec::new());
    each_row(passages, |row| add(row.text, row.is_bracketed, &mut picture, &mut cells))?;
    picture.read(Form::Grid)
}

/// Adds a row, or several if its parts are rows themselves: `".Q..", "...Q"` or `0 1; 1 0`.
fn add<'a>(
    text: &'a str,
    is_listed: bool,
    picture: &mut Picture<'a, '_>,
    cells: &mut Vec<&'a str>,
) -> Parsed<'a, ()> {
    cells.clear();
    if let Some(start) = text.find('[').filter(|&start| brackets_each_square(&text[start..])) {
        cells.extend(tokens(&text[..start]));
        cells.extend(text[start + 1..].split('[').map(|cell| cell.trim_matches([' ', ']'])));
        return picture.add(text, cells, false);
    }
    if is_listed && add_quoted(text, picture, cells)? {
        return Ok(());
    }
    cells.extend(tokens(text));
    let is_one_square = |token: &&str| sign_of(token).is_some() && !token.contains('/');
    let inner = text.trim_matches([' ', '\t', '\n', ',', ';', '|']);
    let has_squares = |part: &str| {
        tokens(part).nth(1).is_some() || tokens(part).any(|token| !is_one_square(&token))
    };
    let parts_rows = |&sign: &char| {
        let may_part = match sign {
            '/' => is_listed || !inner.contains(','),
            ';' => true,
            '|' => is_listed,
            _ => is_listed && !is_wrapped(inner),
        };
        inner.contains(sign) && may_part && inner.split(sign).all(has_squares)
    };
    if let Some(sign) = ['/', ';', '|', '\n'].into_iter().find(parts_rows) {
        return inner.split(sign).try_for_each(|part| add(part, true, picture, cells));
    } else if cells.is_empty() && !is_rule(text) {
        return Ok(());
    } else if cells.len() > 1
        && cells.iter().all(|run| !is_one_square(run) && run.len() == cells[0].len())
    {
        return tokens(text).try_for_each(|run| picture.add(run, &[run], true));
    }
    let is_in_cells = match cells[..] {
        [only] => is_one_square(&only) && text.contains(DELIMITERS),
        _ => inner.contains(['\t', ';', ',']) || inner.matches('|').nth(1).is_some(),
    };
    if is_in_cells && !is_listed && !is_rule(text) && cells.last().is_some_and(is_one_square) {
        return Err(Decline::no_board(text));
    }
    picture.add(text, cells, true)
}

/// Adds strings in which a free square is a space or nothing: `['', 'Q', '', '']` or `[" Q  ", ...]`.
fn add_quoted<'a>(
    text: &'a str,
    picture: &mut Picture<'a, '_>,
    cells: &mut Vec<&'a str>,
) -> Parsed<'a, bool> {
    let pieces = text.split(['\'', '"']);
    let (strings, mut between) = (pieces.clone().skip(1).step_by(2), pieces.step_by(2));
    let has_space = strings.clone().any(|string| string.is_empty() || string.contains(' '));
    if !has_space || between.any(|piece| tokens(piece).next().is_some()) {
        return Ok(false);
    }
    let count = strings.clone().count();
    if strings.clone().all(|string| string.chars().nth(1).is_none()) {
        cells.extend(strings.map(str::trim));
        picture.add(text, cells, false)?;
    } else if strings.clone().all(|string| string.len() == count) {
        for row in strings {
            picture.add(
                row,
                &Vec::from_iter(row.split_inclusive(|_| true).map(str::trim)),
                false,
            )?;
        }
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// NumPy breaks a long row over lines, and the pieces are then not as many as they are long.
fn is_wrapped(text: &str) -> bool {
    let width = text.lines().next().map_or(0, |line| tokens(line).count());
    width > 1 && width != text.lines().count() && tokens(text).all(|token| sign_of(token).is_some())
}
