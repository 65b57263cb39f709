//! How many solutions there are.

use std::path::PathBuf;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use queens::CountOptions;
use queens::count::{CountError, FileProblem};

use crate::arguments::{self, Any, bad_value, one_of};
use crate::board::Board;
use crate::watch::{timed_out, watch};

/// The number of solutions. Above size 32, the constraints must leave little enough to decide.
///
/// `unique` counts up to the board's rotations and reflections. `checkpoint` names a file that
/// records finished work, so that the same call resumes. `progress` is called with a Progress ten
/// times a second. Raises TimeoutError after `time_limit` seconds. See Board for the constraints.
#[pyfunction]
#[pyo3(signature = (
    board, *, placed=None, blocked=None, excluded=None, unique=false, method="auto",
    device="auto", simd="auto", threads=None, checkpoint=None, time_limit=None, progress=None,
))]
pub fn count(
    board: &Any<'_>,
    placed: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    excluded: Option<&Any<'_>>,
    unique: bool,
    method: &str,
    device: &str,
    simd: &str,
    threads: Option<&Any<'_>>,
    checkpoint: Option<PathBuf>,
    time_limit: Option<f64>,
    progress: Option<&Any<'_>>,
) -> PyResult<u128> {
    let (py, Board(board)) = (board.py(), Board::new(board, placed, blocked, excluded)?);
    let options = CountOptions {
        unique,
        checkpoint,
        method: one_of("method", method)?,
        device: one_of("device", device)?,
        simd: one_of("simd", simd)?,
        threads: arguments::threads(threads)?,
        monitor: arguments::monitor(time_limit)?,
    };
    let job = || Ok(queens::count(&board, &options).map_err(exception)?.total);
    watch(py, &options.monitor, progress, job)
}

fn exception(error: CountError) -> PyErr {
    use FileProblem::{Gone, InUse, Open, Read, Write};
    match &error {
        CountError::Stopped(_) => timed_out(),
        CountError::File { problem: Open(_) | Read(_) | Write(_) | InUse | Gone, .. } => {
            PyOSError::new_err(error.to_string())
        }
        CountError::OutOfMemory(_) => PyMemoryError::new_err(error.to_string()),
        _ if error.is_bad_input() => bad_value(error),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
