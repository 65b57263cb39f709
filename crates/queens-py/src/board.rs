//! The question: a size and its constraints.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use queens::notation::BoardFormat;
use queens::{Diagonal, Square};

use crate::arguments::{Any, Pair, bad_value, each, index, one_of, pair, square, whole};

/// An n x n board, and what its solutions must respect.
///
/// `board` is a size, a Board to add to, or a position: rows as strings, a matrix of 0 and 1, or
/// each row's column, with None or -1 for an empty row.
/// `placed` queens must stay, and no queen may stand on a
/// `blocked` square; both are (row, column) pairs, from 0. `excluded` holds diagonals:
/// ("rising", row + column) or ("falling", row - column + n - 1).
#[pyclass(module = "queens", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Board(pub Arc<queens::Board>);

type Parts = (u32, Vec<Pair>, Vec<Pair>, Vec<(&'static str, u32)>);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (board, placed=None, blocked=None, excluded=None))]
    pub fn new(
        board: &Any<'_>,
        placed: Option<&Any<'_>>,
        blocked: Option<&Any<'_>>,
        excluded: Option<&Any<'_>>,
    ) -> PyResult<Self> {
        let board = match board.cast::<Self>() {
            Ok(board) => Arc::clone(&board.get().0),
            Err(_)
                if board.len().is_ok()
                    && !board.is_instance_of::<PyString>()
                    && !board.hasattr("keys")? =>
            {
                Arc::new(position(board)?)
            }
            Err(_) => {
                let size = whole("the board size", board, queens::Board::MAX_SIZE)?;
                Arc::new(queens::Board::new(size).map_err(bad_value)?)
            }
        };
        if placed.or(blocked).or(excluded).is_none() {
            return Ok(Self(board));
        }
        let (placed, blocked) = (each(placed, square)?, each(blocked, square)?);
        let excluded = each(excluded, diagonal)?;
        let board = Arc::unwrap_or_clone(board)
            .with_placed(placed)
            .and_then(|board| board.with_blocked(blocked)?.with_excluded(excluded));
        Ok(Self(Arc::new(board.map_err(bad_value)?)))
    }

    /// The number of rows, of columns and of queens.
    #[getter]
    fn size(&self) -> u32 {
        self.0.size()
    }

    /// The queens that must stay, sorted.
    #[getter]
    fn placed(&self) -> Vec<Pair> {
        self.0.placed().iter().copied().map(pair).collect()
    }

    /// The squares where no queen may stand, sorted.
    #[getter]
    fn blocked(&self) -> Vec<Pair> {
        self.0.blocked().iter().copied().map(pair).collect()
    }

    /// The diagonals where no queen may stand, sorted.
    #[getter]
    fn excluded(&self) -> Vec<(&'static str, u32)> {
        let named = |diagonal: &Diagonal| match *diagonal {
            Diagonal::Rising(number) => ("rising", number),
            Diagonal::Falling(number) => ("falling", number),
        };
        self.0.excluded().iter().map(named).collect()
    }

    pub fn __repr__(&self) -> String {
        let lists = [
            ("placed", format!("{:?}", self.placed())),
            ("blocked", format!("{:?}", self.blocked())),
            ("excluded", format!("{:?}", self.excluded())),
        ];
        let filled = lists.iter().filter(|(_, list)| list != "[]");
        let constraints: String = filled.map(|(name, list)| format!(", {name}={list}")).collect();
        format!("Board({}{constraints})", self.size())
    }

    /// `board`, `json`, `csplib` or `svg`, as the command's show prints them.
    fn __format__(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        if format.is_empty() {
            return Ok(self.__repr__());
        }
        let (format, mut text) = (one_of::<BoardFormat>("the format", format)?, Vec::new());
        py.detach(|| format.write(&self.0, &mut text)).map_err(bad_value)?;
        Ok(String::from_utf8_lossy(text.trim_ascii_end()).into_owned())
    }

    /// A picture for notebooks, of a board that is small enough to see.
    pub fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let is_small = BoardFormat::default_for(self.size()) == BoardFormat::Board;
        is_small.then(|| self.__format__(py, "svg")).transpose()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Parts) {
        (py.get_type::<Self>(), (self.size(), self.placed(), self.blocked(), self.excluded()))
    }
}

fn position(rows: &Any<'_>) -> PyResult<queens::Board> {
    let rows = each(Some(rows), |row| Ok(row.clone()))?;
    if rows.first().is_some_and(|row| row.len().is_ok()) {
        let (board, queens) = crate::rows::read(&rows)?;
        return Arc::unwrap_or_clone(board).with_placed(queens).map_err(bad_value);
    }
    let filled =
        (0..).zip(&rows).filter(|(_, column)| !column.is_none() && !column.eq(-1).unwrap_or(false));
    let queens = filled.map(|(row, column)| Ok(Square::new(row, index("a column", column)?)));
    let queens = queens.collect::<PyResult<Vec<_>>>()?;
    queens::Board::new(rows.len() as u32)
        .and_then(|board| board.with_placed(queens))
        .map_err(bad_value)
}

fn diagonal(value: &Any<'_>) -> PyResult<Diagonal> {
    let rule = || format!("a diagonal is ('rising', number) or ('falling', number), not {value:?}");
    let [direction, number]: [Any<'_>; 2] =
        value.extract().map_err(|_| PyTypeError::new_err(rule()))?;
    let number = whole("a diagonal's number", &number, 2 * queens::Board::MAX_SIZE)?;
    match direction.extract() {
        Ok("rising") => Ok(Diagonal::Rising(number)),
        Ok("falling") => Ok(Diagonal::Falling(number)),
        _ => Err(bad_value(rule())),
    }
}
