//! Every solution.

use std::sync::Mutex;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queens::{ListOptions, Monitor};

use crate::arguments::{self, Any, bad_value};
use crate::board::Board;
use crate::solution::Solution;
use crate::watch::{timed_out, watch};

/// Every solution, lazily and in lexicographic order.
///
/// `unique` gives only the least of each class under the board's rotations and reflections.
/// A step that has to search raises TimeoutError once `time_limit` seconds have passed since this
/// call. See Board for the constraints.
#[pyfunction]
#[pyo3(signature = (board, *, placed=None, blocked=None, excluded=None, unique=false, threads=None, time_limit=None))]
pub fn solutions(
    board: &Any<'_>,
    placed: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    excluded: Option<&Any<'_>>,
    unique: bool,
    threads: Option<&Any<'_>>,
    time_limit: Option<f64>,
) -> PyResult<Solutions> {
    let (py, Board(board)) = (board.py(), Board::new(board, placed, blocked, excluded)?);
    let options = ListOptions {
        unique,
        threads: arguments::threads(threads)?,
        monitor: arguments::monitor(time_limit)?,
    };
    let list = py.detach(|| queens::list(&board, &options)).map_err(bad_value)?;
    Ok(Solutions { list: Mutex::new(list), monitor: options.monitor, is_interrupted: false })
}

/// An iterator of solutions. Its search runs a little ahead of it, and ends when it is dropped.
#[pyclass(module = "queens")]
pub struct Solutions {
    /// Never locked: it only makes the list `Sync`, as a class must be.
    list: Mutex<queens::list::Solutions>,
    monitor: Monitor,
    is_interrupted: bool,
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Solution>> {
        // An interruption may have swallowed a solution, so the rest must not pass for the whole.
        if self.is_interrupted {
            return Err(PyRuntimeError::new_err(
                "this list was interrupted; call solutions() again",
            ));
        }
        let list = self.list.get_mut().expect("a mutex that is never locked is never poisoned");
        let next = match list.ready() {
            0 => watch(py, &self.monitor, None, || Ok(list.next()))
                .inspect_err(|_| self.is_interrupted = true)?,
            _ => list.next(),
        };
        if list.was_stopped() { Err(timed_out()) } else { Ok(next.map(Solution)) }
    }
}
