//! Puzzles and random boards.

use std::sync::Arc;

use pyo3::prelude::*;
use queens::GenerateOptions;
use queens::generate::GenerateError;

use crate::arguments::{self, Any, bad_value, index, one_of, whole};
use crate::board::Board;
use crate::solution::Solution;
use crate::watch::{timed_out, watch};

/// A list of `count` Puzzles of that size, which differ for as long as new ones can be found.
///
/// The kinds "unique" and "unique-blocked" have one solution, and no given to spare unless
/// `allow_spare` is set. "placed", "blocked" and "diagonals" have `givens` random ones, solvable or
/// not. `with_nodes=False` saves working out the difficulty. The same seed gives the same puzzles.
/// Raises ValueError if none is found, and TimeoutError after `time_limit` seconds.
#[pyfunction]
#[pyo3(signature = (
    size, count=None, *, kind="unique", givens=None, allow_spare=false, seed=None, with_nodes=true,
    threads=None, time_limit=None, progress=None,
), text_signature = "(size, count=1, *, kind='unique', givens=None, allow_spare=False, seed=None, \
    with_nodes=True, threads=None, time_limit=None, progress=None)")]
pub fn generate(
    size: &Any<'_>,
    count: Option<&Any<'_>>,
    kind: &str,
    givens: Option<&Any<'_>>,
    allow_spare: bool,
    seed: Option<&Any<'_>>,
    with_nodes: bool,
    threads: Option<&Any<'_>>,
    time_limit: Option<f64>,
    progress: Option<&Any<'_>>,
) -> PyResult<Vec<Puzzle>> {
    let (py, size) = (size.py(), index("the board size", size)?);
    let options = GenerateOptions {
        kind: one_of("kind", kind)?,
        givens: givens.map(|givens| whole("givens", givens, u64::MAX)).transpose()?,
        allow_spare,
        count: count.map_or(Ok(1), |count| whole("count", count, u64::MAX))?,
        seed: arguments::seed(seed)?,
        with_nodes,
        threads: arguments::threads(threads)?,
        monitor: arguments::monitor(time_limit)?,
    };
    let make = || queens::generate(size, &options)?.map(|puzzle| puzzle.map(Puzzle)).collect();
    let exception = |error| match error {
        GenerateError::Stopped(_) => timed_out(),
        _ => bad_value(error),
    };
    watch(py, &options.monitor, progress, || Result::map_err(make(), exception))
}

/// A board that generate made.
#[pyclass(module = "queens", frozen, eq)]
#[derive(PartialEq)]
pub struct Puzzle(queens::generate::Puzzle);

#[pymethods]
impl Puzzle {
    /// The Board, with its givens.
    #[getter]
    fn board(&self) -> Board {
        Board(Arc::new(self.0.board.clone()))
    }

    /// For the unique kinds, its only Solution.
    #[getter]
    fn solution(&self) -> Option<Solution> {
        self.0.solution.clone().map(Solution)
    }

    /// For those too, the textbook search's nodes up to that solution, or None past a million.
    #[getter]
    fn nodes(&self) -> Option<u64> {
        self.0.nodes
    }

    /// Whether an earlier one is the same, perhaps rotated or reflected, as no new one was found.
    #[getter]
    fn is_repeat(&self) -> bool {
        self.0.is_repeat
    }

    fn __repr__(&self) -> String {
        format!("<Puzzle: {}>", self.board().__repr__())
    }

    /// A picture for notebooks, without the solution.
    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.board()._repr_svg_(py)
    }
}
