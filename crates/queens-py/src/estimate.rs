//! About how many solutions there are.

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use queens::EstimateOptions;
use queens::estimate::EstimateError;

use crate::arguments::{self, Any, bad_value};
use crate::board::Board;
use crate::watch::watch;

/// The result of estimate().
#[pyclass(module = "queens", frozen, get_all)]
pub struct Estimate {
    /// The natural logarithm of the count.
    ln: f64,
    /// The standard error of `ln`. While small, it is also the error as a share of the count.
    error: f64,
    /// The count as text, such as "2.39e117", since it may not fit a float.
    count: String,
    /// "exact", "sampled" or "formula".
    method: String,
    /// Whether the walks were too few for the error itself to be trusted.
    rough: bool,
}

#[pymethods]
impl Estimate {
    fn __repr__(&self) -> String {
        let Self { ln, error, count, method, rough } = self;
        let rough = if *rough { ", rough=True" } else { "" };
        format!("Estimate(count='{count}', ln={ln:.4}, error={error:.4}, method='{method}'{rough})")
    }
}

/// About how many solutions there are, with the error.
///
/// It stops once the error is `precision` percent of the count, or after `time_limit` seconds, and
/// raises TimeoutError if no walk has reached a solution by then. The same seed gives the same
/// estimate if the precision ends it. See Board for the constraints.
#[pyfunction]
#[pyo3(signature = (
    board, *, placed=None, blocked=None, excluded=None, precision=1.0, time_limit=Some(10.0), seed=None,
    always_sample=false, threads=None, progress=None,
))]
pub fn estimate(
    board: &Any<'_>,
    placed: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    excluded: Option<&Any<'_>>,
    precision: f64,
    time_limit: Option<f64>,
    seed: Option<&Any<'_>>,
    always_sample: bool,
    threads: Option<&Any<'_>>,
    progress: Option<&Any<'_>>,
) -> PyResult<Estimate> {
    let (py, Board(board)) = (board.py(), Board::new(board, placed, blocked, excluded)?);
    if !(0.0..=100.0).contains(&precision) {
        return Err(bad_value("precision must be a percentage from 0 to 100"));
    }
    let (seed, threads, monitor) =
        (arguments::seed(seed)?, arguments::threads(threads)?, arguments::monitor(time_limit)?);
    let options =
        EstimateOptions { precision: precision / 100.0, seed, always_sample, threads, monitor };
    let found = watch(py, &options.monitor, progress, || {
        queens::estimate(&board, &options).map_err(exception)
    })?;
    let (count, method) = (found.to_string(), found.method.to_string());
    Ok(Estimate { ln: found.ln, error: found.error, count, method, rough: found.is_rough })
}

pub fn exception(error: EstimateError) -> PyErr {
    match error {
        EstimateError::TooLarge => bad_value(error),
        EstimateError::NoneFound => PyTimeoutError::new_err(error.to_string()),
        EstimateError::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
        EstimateError::Count(_) => PyRuntimeError::new_err(error.to_string()),
    }
}
