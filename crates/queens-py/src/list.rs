//! Every solution.

use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use queens::{ListOptions, Monitor, OutOfMemory};

use crate::arguments::{self, Any, bad_value};
use crate::board::Board;
use crate::solution::Solution;
use crate::watch::{timed_out, watch};

/// Every solution, lazily and in lexicographic order.
///
/// `unique` gives only the least of each class under the board's rotations and reflections.
/// With `as_array` they all come at once, as a NumPy array of the narrowest signed type that fits.
/// A step that has to search raises TimeoutError once `time_limit` seconds have passed since this
/// call. See Board for the constraints.
#[pyfunction]
#[pyo3(signature = (board, *, placed=None, blocked=None, excluded=None, unique=false, as_array=false, threads=None, time_limit=None))]
pub fn solutions<'py>(
    board: &Any<'py>,
    placed: Option<&Any<'_>>,
    blocked: Option<&Any<'_>>,
    excluded: Option<&Any<'_>>,
    unique: bool,
    as_array: bool,
    threads: Option<&Any<'_>>,
    time_limit: Option<f64>,
) -> PyResult<Any<'py>> {
    let (py, Board(board)) = (board.py(), Board::new(board, placed, blocked, excluded)?);
    let options = ListOptions {
        unique,
        threads: arguments::threads(threads)?,
        monitor: arguments::monitor(time_limit)?,
    };
    let list = py.detach(|| queens::list(&board, &options)).map_err(bad_value)?;
    let monitor = options.monitor;
    match (as_array, board.size()) {
        (false, _) => Solutions { list: Mutex::new(list), monitor, is_interrupted: false }
            .into_bound_py_any(py),
        (true, size @ ..=0x7f) => array::<1>(py, list, size, &monitor),
        (true, size @ ..=0x7fff) => array::<2>(py, list, size, &monitor),
        (true, size) => array::<4>(py, list, size, &monitor),
    }
}

/// A row for each solution, with `WIDTH` bytes for each column.
fn array<'py, const WIDTH: usize>(
    py: Python<'py>,
    mut list: queens::list::Solutions,
    size: u32,
    monitor: &Monitor,
) -> PyResult<Any<'py>> {
    let (cells, rows) = watch(py, monitor, None, move || {
        let (mut cells, mut rows) = (Vec::<[u8; WIDTH]>::new(), 0);
        while let Some(columns) = list.next_columns() {
            if cells.capacity() - cells.len() < columns.len() {
                let more = cells.len().max(columns.len());
                OutOfMemory::check((more * WIDTH) as u64)
                    .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
                cells
                    .try_reserve_exact(more)
                    .map_err(|error| PyMemoryError::new_err(error.to_string()))?;
            }
            cells.extend(
                columns.iter().map(|column| std::array::from_fn(|byte| column.to_le_bytes()[byte])),
            );
            rows += 1;
        }
        if list.was_stopped() { Err(timed_out()) } else { Ok((cells, rows)) }
    })?;
    let cells = Cells { bytes: cells.into_flattened(), shape: (rows, size), width: WIDTH };
    py.import("numpy")?.call_method1("asarray", (cells,))
}

/// Memory that an array uses as its own, with no copy. The array keeps it alive.
#[pyclass(module = "queens")]
struct Cells {
    bytes: Vec<u8>,
    shape: (usize, u32),
    width: usize,
}

#[pymethods]
impl Cells {
    #[getter]
    fn __array_interface__<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (interface, is_read_only) = (PyDict::new(py), false);
        interface.set_item("version", 3)?;
        interface.set_item("shape", self.shape)?;
        interface.set_item("typestr", format!("<i{}", self.width))?;
        interface.set_item("data", (self.bytes.as_mut_ptr().expose_provenance(), is_read_only))?;
        Ok(interface)
    }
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
