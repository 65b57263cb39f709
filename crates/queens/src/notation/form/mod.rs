//! The forms that queens are written in. Each reads all that it is given, or declines.

pub(super) mod clingo;
pub(super) mod columns;
mod context;
pub(super) mod csplib;
mod ends;
mod fen;
pub(super) mod grid;
pub(super) mod json;
mod labels;
mod lists;
mod margins;
mod meanings;
mod pairs;
pub(super) mod pgn;
pub(super) mod picture;
pub(super) mod sat;
mod sheet;
pub(crate) mod signs;
pub(super) mod squares;
pub(super) mod svg;
pub(super) mod table;
mod trial;

pub(super) use context::{Context, Found, Purpose, Reading};
pub(super) use trial::read;

use super::read::error::Parsed;
use super::read::rows::{Passage, is_rule};

/// A way to write down where queens stand.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Form {
    /// Each row's column: `2 4 1 3`.
    Columns,
    /// Chess names, or pairs of row and column.
    Squares,
    /// Either of those under a heading, such as `row,column`.
    Table,
    /// Forsyth-Edwards notation: `1Q2/3Q/Q3/2Q1`.
    Fen,
    /// A drawing: `.Q..`.
    Grid,
    /// A drawing in the cells of a spreadsheet: `,Q,,`.
    Sheet,
}

impl Form {
    fn read<'a>(self, passages: &[Passage<'a>], context: Context) -> Parsed<'a, Reading<'a>> {
        let found = match self {
            Self::Columns => columns::read(passages, context)?,
            Self::Squares => squares::read(passages, context)?,
            Self::Table => table::read(passages, context)?,
            Self::Grid => return grid::read(passages, context),
            Self::Sheet => return sheet::read(passages, context),
            Self::Fen => fen::read(passages, context)?,
        };
        let mut reading = Reading::of(self, found);
        if context.purpose == Purpose::Board {
            let lines = passages.iter().flat_map(|passage| passage.text.lines());
            reading.skipped.extend(lines.filter(|line| is_rule(line) && !line.contains("- ")));
        }
        Ok(reading)
    }
}
