//! Boards and answers from files and text.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pyo3::prelude::*;
use queens::notation::{self, Answer, Problem, Puzzle, ReadError, ReadOptions};

use crate::arguments::{Any, Pair, bad_value, index, one_of, pair, whole};
use crate::board::Board;

/// The board in a file, in any form that the command reads. Its queens are placed queens.
///
/// `size`, `base` (0 or 1), `star` ("queen" or "blocked"), `signs` ("queen=X,free=O") and `form`
/// settle what the file leaves open. `diagonals` takes only so many of its excluded diagonals,
/// from the first.
#[pyfunction]
#[pyo3(signature = (path, *, size=None, base=None, star=None, signs=None, form=None, diagonals=None))]
pub fn read(
    py: Python<'_>,
    path: PathBuf,
    size: Option<&Any<'_>>,
    base: Option<&Any<'_>>,
    star: Option<&str>,
    signs: Option<&str>,
    form: Option<&str>,
    diagonals: Option<&Any<'_>>,
) -> PyResult<Board> {
    let options = options(size, base, star, signs, form, diagonals)?;
    Ok(Board(Arc::new(puzzle(py, &path, &options)?.board)))
}

/// The board in a file, and the number and text of each line that was skipped to read it.
/// See read for the options.
#[pyfunction]
#[pyo3(signature = (path, *, size=None, base=None, star=None, signs=None, form=None, diagonals=None))]
pub fn read_puzzle(
    py: Python<'_>,
    path: PathBuf,
    size: Option<&Any<'_>>,
    base: Option<&Any<'_>>,
    star: Option<&str>,
    signs: Option<&str>,
    form: Option<&str>,
    diagonals: Option<&Any<'_>>,
) -> PyResult<(Board, Vec<(usize, String)>)> {
    let options = options(size, base, star, signs, form, diagonals)?;
    let Puzzle { board, skipped } = puzzle(py, &path, &options)?;
    Ok((Board(Arc::new(board)), skipped))
}

/// The board in a text. See read for the options.
#[pyfunction]
#[pyo3(signature = (text, *, size=None, base=None, star=None, signs=None, form=None, diagonals=None))]
pub fn parse(
    py: Python<'_>,
    text: &str,
    size: Option<&Any<'_>>,
    base: Option<&Any<'_>>,
    star: Option<&str>,
    signs: Option<&str>,
    form: Option<&str>,
    diagonals: Option<&Any<'_>>,
) -> PyResult<Board> {
    let options = options(size, base, star, signs, form, diagonals)?;
    let board = py.detach(|| notation::read_board(text, &options));
    Ok(Board(Arc::new(board.map_err(|error| exception(None, &error))?)))
}

/// The two arguments of verify.
type Checkable = (Option<Vec<Pair>>, Board);

/// The answers in a file, right or wrong, each as the two arguments of verify: its queens as
/// (row, column) pairs, or None for NO SOLUTION, and its Board. See read for the options.
#[pyfunction]
#[pyo3(signature = (path, *, size=None, base=None, star=None, signs=None, form=None))]
pub fn read_placements(
    py: Python<'_>,
    path: PathBuf,
    size: Option<&Any<'_>>,
    base: Option<&Any<'_>>,
    star: Option<&str>,
    signs: Option<&str>,
    form: Option<&str>,
) -> PyResult<Vec<Checkable>> {
    let options = options(size, base, star, signs, form, None)?;
    let mut answers = Vec::new();
    let checkable = |answer| match answer {
        Answer::Placement(found) => {
            (Some(found.queens.into_iter().map(pair).collect()), Board(found.board))
        }
        Answer::NoSolution { board, is_silent, .. } => {
            (is_silent.then(Vec::new), Board(Arc::new(board)))
        }
    };
    let read = py.detach(|| {
        notation::read_answers(&notation::read_file(&path)?, &options, |answer| {
            answers.push(checkable(answer))
        })
    });
    read.map(|_| answers).map_err(|error| exception(Some(&path), &error))
}

fn puzzle(py: Python<'_>, path: &Path, options: &ReadOptions) -> PyResult<Puzzle> {
    let puzzle = py.detach(|| notation::read_puzzle_from(File::open(path)?, options));
    puzzle.map_err(|error| exception(Some(path), &error))
}

pub fn options(
    size: Option<&Any<'_>>,
    base: Option<&Any<'_>>,
    star: Option<&str>,
    signs: Option<&str>,
    form: Option<&str>,
    diagonals: Option<&Any<'_>>,
) -> PyResult<ReadOptions> {
    let diagonals = diagonals.map(|count| whole("diagonals", count, u32::MAX)).transpose()?;
    Ok(ReadOptions {
        size: size.map(|size| index("size", size)).transpose()?,
        base: base.map(|base| one_of("base", &base.to_string())).transpose()?,
        star: star.map(|star| one_of("star", star)).transpose()?,
        signs: signs.map(str::parse).transpose().map_err(bad_value)?.unwrap_or_default(),
        form: form.map(|form| one_of("form", form)).transpose()?,
        diagonals: diagonals.map(|count| count as usize),
        ..Default::default()
    })
}

pub fn exception(path: Option<&Path>, error: &ReadError) -> PyErr {
    let source = path.map(|path| format!("{}: ", path.display())).unwrap_or_default();
    match &error.problem {
        Problem::Io(cause) => io::Error::new(cause.kind(), format!("{source}{cause}")).into(),
        _ => bad_value(source + &with_remedy(error)),
    }
}

/// The error, and the argument that would settle it.
pub fn with_remedy(error: &ReadError) -> String {
    let remedy = match &error.problem {
        Problem::NeedsSize => "; give it with size=N",
        Problem::TwoSizes(..) => "; say which with size=N",
        Problem::TwoForms(one, other) => {
            &format!("; say which with form='{one}' or form='{other}'")
        }
        Problem::NeedsSigns(_) => {
            "; say what the signs mean, as in signs='queen=X,free=O,blocked=*'"
        }
        Problem::NeedsBase => "; say which with base=0 or base=1",
        Problem::NeedsStar => "; say which with star='queen' or star='blocked'",
        _ => "",
    };
    format!("{error}{remedy}")
}
