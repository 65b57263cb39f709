//! One solution.

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use queens::solve::{Goal, SolveError, try_solve};
use queens::{SolveOptions, Verdict};

use crate::arguments::{self, Any, bad_value};
use crate::board::Board;
use crate::solution::Solution;
use crate::watch::{timed_out, watch};

/// One solution, or None when it is proved that there is none.
///
/// `first` asks for the lexicographically first, and `seed` for a random one, the same for the
/// same seed, though not a fair draw: see sample(). `progress` is called with a Progress ten times a second. Raises TimeoutError after
/// `time_limit` seconds. See Board for the constraints.
#[pyfunction]
#[pyo3(signature = (
    board, *, placed=None, blocked=None, excluded=None, first=false, seed=None, threads=None,
    time_limit=None, progress=None,
))]
pub fn solve(
    board: &Any<'_>,
    placed: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    excluded: Option<&Any<'_>>,
    first: bool,
    seed: Option<&Any<'_>>,
    threads: Option<&Any<'_>>,
    time_limit: Option<f64>,
    progress: Option<&Any<'_>>,
) -> PyResult<Option<Solution>> {
    let (py, Board(board)) = (board.py(), Board::new(board, placed, blocked, excluded)?);
    let goal = match (first, arguments::seed(seed)?) {
        (true, Some(_)) => return Err(bad_value("give first or seed, not both")),
        (true, None) => Goal::First,
        (false, Some(seed)) => Goal::Seeded(seed),
        (false, None) => Goal::Any,
    };
    let (threads, monitor) = (arguments::threads(threads)?, arguments::monitor(time_limit)?);
    let options = SolveOptions { goal, threads, monitor };
    watch(py, &options.monitor, progress, || match try_solve(&board, &options) {
        Ok(Verdict::Solved(solution)) => Ok(Some(Solution(solution))),
        Ok(Verdict::NoSolution(_)) => Ok(None),
        Ok(Verdict::GaveUp) => Err(timed_out()),
        Err(error @ SolveError::TooLarge(_)) => Err(bad_value(error)),
        Err(error @ SolveError::OutOfMemory(_)) => Err(PyMemoryError::new_err(error.to_string())),
    })
}
