//! A listing as text, made by the threads that search.

use std::io::Write;

use super::batches::batches;
use super::printer::{Printer, Text};
use super::{ListError, ListOptions};
use crate::board::Board;
use crate::notation::{Format, Style};

/// What [`write()`] prints.
#[derive(Clone, Copy, Debug)]
pub struct TextOptions {
    /// How each solution looks. It must be for the board's size.
    pub style: Style,
    /// The most solutions to print.
    pub limit: Option<u64>,
    /// In a unique listing, end each solution with ` (class of 8)` or the like.
    pub class_size: bool,
}

/// Writes the board's solutions, flushing as they come, and gives how many there were.
pub fn write(
    board: &Board,
    options: &ListOptions,
    text: &TextOptions,
    out: &mut impl Write,
) -> Result<u64, ListError> {
    super::check_size(board)?;
    let format = text.style.format();
    assert_eq!(text.style.size(), board.size(), "the style is for another size of board");
    if text.class_size && !options.unique {
        return Err(ListError::ClassSizeNeedsUnique);
    }
    if text.class_size && matches!(format, Format::Leetcode | Format::Svg) {
        return Err(ListError::NoPlaceForClassSize(format));
    }
    let (framing, limit) = (format.framing(), text.limit.unwrap_or(u64::MAX));
    // A drawing's text is held as pieces, as the prefix's text, and whole.
    if ![Format::Columns, Format::Chess, Format::Svg].contains(&format) {
        crate::OutOfMemory::check(3 * u64::from(board.size()).pow(2))?;
    }
    let around = [framing.separator, framing.terminator];
    let printer =
        |frame| Printer::new(text.style, frame, around, options.classes(board), text.class_size);
    let mut texts = batches(board, options, printer);
    let mut written = 0;
    while written < limit
        && let Some(Text { bytes, solutions }) = texts.next().transpose()?
    {
        let wanted = (solutions as u64).min(limit - written);
        let mut bytes = &bytes[..bytes.len() / solutions.max(1) * wanted as usize];
        if written == 0 && wanted > 0 {
            out.write_all(framing.opening)?;
            bytes = &bytes[framing.separator.len()..];
        }
        out.write_all(bytes)?;
        out.flush()?;
        written += wanted;
        options.monitor.add_solutions(wanted);
    }
    out.write_all(if written == 0 { framing.empty } else { framing.closing })?;
    out.flush()?;
    Ok(written)
}
