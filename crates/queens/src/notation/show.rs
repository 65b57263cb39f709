//! Printing a board with its constraints.

use std::io::{self, BufWriter, Write};

use super::Format;
use super::form::{csplib, grid, json, svg};
use crate::board::Board;

/// A way to print a board. All but `Svg` read back as the same board.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum BoardFormat {
    /// `.Q.#`, a row a line.
    Board,
    /// One object, which counts from 0.
    Json,
    /// A CSPLib parameter file.
    Csplib,
    /// A picture, on one line.
    Svg,
}

impl BoardFormat {
    /// `Board` up to size 100, and `Json` above.
    pub fn default_for(size: u32) -> Self {
        if Format::default_for(size) == Format::Board { Self::Board } else { Self::Json }
    }

    /// The largest board that the format prints.
    pub fn max_size(self) -> u32 {
        match self {
            Self::Board | Self::Svg => Format::Board.max_size(),
            Self::Json | Self::Csplib => Board::MAX_SIZE,
        }
    }

    /// Writes the board, and ends the line.
    ///
    /// # Errors
    ///
    /// Those of `out`, and [`io::ErrorKind::InvalidInput`] above [`BoardFormat::max_size`].
    pub fn write(self, board: &Board, out: impl Write) -> io::Result<()> {
        if board.size() > self.max_size() {
            let message =
                format!("the {self} format stops at size {}; use json or csplib", self.max_size());
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        }
        let mut out = BufWriter::new(out);
        match self {
            Self::Board => grid::write(board, &mut out)?,
            Self::Json => json::write(board, &mut out)?,
            Self::Csplib => csplib::write(board, &mut out)?,
            Self::Svg => svg::write(board, &mut out)?,
        }
        out.flush()
    }
}
