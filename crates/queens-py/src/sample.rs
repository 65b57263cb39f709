//! Solutions that are drawn uniformly.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use queens::SampleOptions;
use queens::sample::SampleError;

use crate::arguments::{self, Any, bad_value, whole};
use crate::board::Board;
use crate::solution::{Solution, array};
use crate::watch::{timed_out, watch};

/// A list of `count` solutions, drawn uniformly and independently.
///
/// With `as_array` they come as one NumPy array, with a row for each. `distinct` draws none twice.
/// The same seed gives the same samples. Raises ValueError if the board has too few solutions, and
/// TimeoutError after `time_limit` seconds. See Board for the constraints.
#[pyfunction]
#[pyo3(signature = (
    board, count=None, *, placed=None, blocked=None, excluded=None, seed=None, distinct=false,
    as_array=false, threads=None, time_limit=None, progress=None,
), text_signature = "(board, count=1, *, placed=None, blocked=None, excluded=None, seed=None, \
    distinct=False, as_array=False, threads=None, time_limit=None, progress=None)")]
pub fn sample<'py>(
    board: &Any<'py>,
    count: Option<&Any<'_>>,
    placed: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    excluded: Option<&Any<'_>>,
    seed: Option<&Any<'_>>,
    distinct: bool,
    as_array: bool,
    threads: Option<&Any<'_>>,
    time_limit: Option<f64>,
    progress: Option<&Any<'_>>,
) -> PyResult<Any<'py>> {
    let (py, Board(board)) = (board.py(), Board::new(board, placed, blocked, excluded)?);
    let count = count.map_or(Ok(1), |count| whole("count", count, u64::MAX))?;
    let (seed, threads, monitor) =
        (arguments::seed(seed)?, arguments::threads(threads)?, arguments::monitor(time_limit)?);
    let options = SampleOptions { count, seed, distinct, threads, monitor };
    let draw = || queens::sample(&board, &options).and_then(Iterator::collect).map_err(exception);
    let samples: Vec<queens::Solution> = watch(py, &options.monitor, progress, draw)?;
    if !as_array {
        return Vec::from_iter(samples.into_iter().map(Solution)).into_bound_py_any(py);
    }
    let shape = (samples.len(), board.size() as usize);
    array(py, shape.0 * shape.1, samples.iter().flat_map(queens::Solution::columns))?
        .call_method1("reshape", shape)
}

fn exception(error: SampleError) -> PyErr {
    match error {
        SampleError::Stopped(_) => timed_out(),
        SampleError::Estimate(error) => crate::estimate::exception(error),
        _ => bad_value(error),
    }
}
