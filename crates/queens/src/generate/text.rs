//! Printing puzzles.

use std::io::{self, Write};

use super::Puzzle;
use crate::notation::{Base, BoardFormat, ShownBoard, worksheet};

/// A way to print puzzles.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum PuzzleFormat {
    /// Each drawn in text, with a blank line between.
    Board,
    /// A JSON object a line, with any solution and its difficulty.
    Jsonl,
    /// Pages to print, with any answers on pages of their own.
    Svg,
}

impl PuzzleFormat {
    /// `Board` up to size 100, and `Jsonl` above.
    pub fn default_for(size: u32) -> Self {
        if BoardFormat::default_for(size) == BoardFormat::Board { Self::Board } else { Self::Jsonl }
    }

    /// The largest board that the format prints.
    pub fn max_size(self) -> u32 {
        match self {
            Self::Board => BoardFormat::Board.max_size(),
            Self::Jsonl => BoardFormat::Json.max_size(),
            Self::Svg => worksheet::MAX_SIZE,
        }
    }
}

/// Writes the puzzles, each as it comes, but for `Svg`. A solution's columns count from `base`.
pub fn write(
    puzzles: impl IntoIterator<Item = Puzzle>,
    format: PuzzleFormat,
    base: Base,
    mut out: impl Write,
) -> io::Result<()> {
    let mut puzzles = puzzles.into_iter();
    match format {
        PuzzleFormat::Board => puzzles.enumerate().try_for_each(|(index, puzzle)| {
            out.write_all(if index == 0 { b"" } else { b"\n" })?;
            BoardFormat::Board.write(&puzzle.board, &mut out)
        }),
        PuzzleFormat::Jsonl => {
            puzzles.try_for_each(|puzzle| out.write_all(&json_line(&puzzle, base)?))
        }
        PuzzleFormat::Svg => {
            let puzzles = Vec::from_iter(puzzles.map(|puzzle| (puzzle.board, puzzle.solution)));
            worksheet::write(&puzzles, &mut out)
        }
    }?;
    out.flush()
}

fn json_line(puzzle: &Puzzle, base: Base) -> io::Result<Vec<u8>> {
    #[derive(serde::Serialize)]
    struct Line<'a> {
        board: ShownBoard<'a>,
        base: u32,
        #[serde(flatten)]
        answer: Option<Answer>,
    }
    #[derive(serde::Serialize)]
    struct Answer {
        solution: Vec<u32>,
        nodes: Option<u64>,
    }
    let base = base as u32;
    let answer = puzzle.solution.as_ref().map(|solution| Answer {
        solution: solution.columns().map(|column| column + base).collect(),
        nodes: puzzle.nodes,
    });
    let mut line =
        serde_json::to_vec(&Line { board: ShownBoard::new(&puzzle.board), base, answer })?;
    line.push(b'\n');
    Ok(line)
}
