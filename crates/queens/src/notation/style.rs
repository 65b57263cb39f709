//! Printing solutions.
//!
//! In every format a solution is a head, one piece of text for each queen, and a tail. A piece
//! depends on its square alone, which lets a listing look its pieces up in a table.

use std::io::{self, Write};

use super::chess;
use super::form::{columns, grid, svg};
use crate::board::{Solution, Square};

/// The number of the first row and column in text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
pub enum Base {
    /// Count from 0.
    #[strum(serialize = "0")]
    Zero = 0,
    /// Count from 1.
    #[default]
    #[strum(serialize = "1")]
    One = 1,
}

/// A way to print a solution.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// `.Q..`, a row a line.
    Board,
    /// `2 4 1 3`: each row's column.
    Columns,
    /// `0 1 0 0`, a row a line.
    Matrix,
    /// `[".Q..","...Q","Q...","..Q."]`.
    Leetcode,
    /// `b4 d3 a2 c1`.
    Chess,
    /// A picture, on one line.
    Svg,
}

impl Format {
    /// `Board` up to size 100, and `Columns` above.
    pub fn default_for(size: u32) -> Self {
        if size <= 100 { Self::Board } else { Self::Columns }
    }

    /// The largest board that the format prints.
    pub fn max_size(self) -> u32 {
        match self {
            Self::Columns | Self::Chess => u32::MAX,
            Self::Board | Self::Matrix | Self::Leetcode | Self::Svg => 20_000,
        }
    }
}

/// The board is too large for the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the {format} format draws every square, so it stops at size {}; \
     for size {size}, use the columns format",
    format.max_size()
)]
pub struct Unsuitable {
    format: Format,
    size: u32,
}

/// A format, ready to print the solutions of one board size.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    format: Format,
    base: Base,
    size: u32,
}

impl Style {
    /// Checks that the format suits the size.
    pub fn new(format: Format, base: Base, size: u32) -> Result<Self, Unsuitable> {
        if size > format.max_size() {
            return Err(Unsuitable { format, size });
        }
        Ok(Self { format, base, size })
    }

    /// Writes one solution and ends the line, in constant memory.
    pub fn write(&self, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
        self.write_bare(solution, out)?;
        out.write_all(b"\n")
    }

    /// The same without the line's end, for a list's [`Framing`](super::Framing) to add.
    pub fn write_bare(&self, solution: &Solution, out: &mut impl Write) -> io::Result<()> {
        const FLUSH_AT: usize = 1 << 16;
        let mut text = Vec::new();
        self.push_head(&mut text);
        for queen in solution.squares() {
            // Huge boards print columns, so that format gets a copy of the loop's body to itself.
            match self.format {
                Format::Columns => {
                    Self { format: Format::Columns, ..*self }.push_queen(queen, &mut text)
                }
                _ => self.push_queen(queen, &mut text),
            }
            if text.len() >= FLUSH_AT {
                out.write_all(&text)?;
                text.clear();
            }
        }
        text.extend_from_slice(self.tail());
        out.write_all(&text)
    }

    /// The format.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(crate) fn size(&self) -> u32 {
        self.size
    }

    pub(crate) fn push_head(&self, text: &mut Vec<u8>) {
        match self.format {
            Format::Leetcode => text.push(b'['),
            Format::Svg => text.extend_from_slice(svg::head(self.size).as_bytes()),
            Format::Board | Format::Columns | Format::Matrix | Format::Chess => {}
        }
    }

    #[inline(always)]
    pub(crate) fn push_queen(&self, queen: Square, text: &mut Vec<u8>) {
        if queen.row > 0 {
            match self.format {
                Format::Board | Format::Matrix => text.push(b'\n'),
                Format::Columns | Format::Chess => text.push(b' '),
                Format::Leetcode => text.push(b','),
                Format::Svg => {}
            }
        }
        match self.format {
            Format::Columns => columns::push_queen(queen, self.base, text),
            Format::Chess => chess::push_name(queen, self.size, text),
            Format::Board => grid::push_row(queen, self.size, *b".Q", false, text),
            Format::Matrix => grid::push_row(queen, self.size, *b"01", true, text),
            Format::Leetcode => {
                text.push(b'"');
                grid::push_row(queen, self.size, *b".Q", false, text);
                text.push(b'"');
            }
            Format::Svg => text.extend_from_slice(svg::queen(queen).as_bytes()),
        }
    }

    pub(crate) fn tail(&self) -> &'static [u8] {
        match self.format {
            Format::Leetcode => b"]",
            Format::Svg => svg::TAIL.as_bytes(),
            Format::Board | Format::Columns | Format::Matrix | Format::Chess => b"",
        }
    }
}
