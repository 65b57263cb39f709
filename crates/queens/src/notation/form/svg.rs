//! A picture of a board. It is written on one line, and never read.

use std::io::{self, Write};

use crate::board::{Board, Diagonal, Square};

pub const TAIL: &str = "</svg>";

/// The shapes that the rest refers to.
pub const SHAPES: &str = concat!(
    r#"<defs><pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">"#,
    r##"<path d="M0 0h2v2H0z" fill="#f0e4cc"/>"##,
    r##"<path d="M1 0h1v1H1zM0 1h1v1H0z" fill="#b9946a"/></pattern>"##,
    r##"<path id="q" fill="#1d1a26" d="M.24.7.12.28.33.48.36.2.5.44.64.2.67.48.88.28.76.7z"##,
    r#"M.24.75h.52v.1h-.52z"/></defs>"#,
);

pub fn head(size: u32) -> String {
    let (pixels, ground) = ((48 * size).clamp(48, 960), ground(size));
    let frame = format!(r#"width="{pixels}" height="{pixels}" viewBox="0 0 {size} {size}""#);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} role="img"><title>{size} queens</title>{SHAPES}{ground}"#
    )
}

pub fn ground(size: u32) -> String {
    format!(r##"<rect width="{size}" height="{size}" fill="url(#squares)"/>"##)
}

pub fn queen(Square { row, column }: Square) -> String {
    format!(r##"<use href="#q" x="{column}" y="{row}"/>"##)
}

pub fn write(board: &Board, out: &mut impl Write) -> io::Result<()> {
    write!(out, "{}", head(board.size()))?;
    write_givens(board, out)?;
    writeln!(out, "{TAIL}")
}

/// Draws the queens, a cross on each blocked square, and a line along each excluded diagonal.
pub fn write_givens(board: &Board, out: &mut impl Write) -> io::Result<()> {
    let size = i64::from(board.size());
    write!(out, r##"<path fill="none" stroke="#a3262a" stroke-width=".1" d=""##)?;
    for Square { row, column } in board.blocked() {
        write!(out, "M{column}.2 {row}.2l.6.6m0-.6l-.6.6")?;
    }
    for diagonal in board.excluded() {
        // The picture's edges cut each line to its length.
        match *diagonal {
            Diagonal::Rising(number) => write!(out, "M0 {}l{size} -{size}", number + 1)?,
            Diagonal::Falling(number) => {
                write!(out, "M0 {}l{size} {size}", i64::from(number) + 1 - size)?
            }
        }
    }
    write!(out, r#""/>"#)?;
    board.placed().iter().try_for_each(|&square| write!(out, "{}", queen(square)))
}
