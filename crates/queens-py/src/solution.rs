//! A solution as a Python sequence.

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::types::{PyByteArray, PyList, PySlice, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};
use queens::notation::{Base, Format, Style};

use crate::arguments::{Any, bad_value, each, index, one_of};

/// A `repr` shows this many columns at most.
const SHOWN: usize = 100;

/// Each row's column, from 0, top row first.
///
/// It is an immutable sequence that compares like a list or a tuple, converts with
/// numpy.asarray, and draws itself in a notebook.
#[pyclass(module = "queens", frozen, sequence)]
pub struct Solution(pub queens::Solution);

#[pymethods]
impl Solution {
    #[new]
    fn new(columns: &Any<'_>) -> PyResult<Self> {
        let solution = each(Some(columns), |c| index("a column", c))?.try_into();
        solution.map(Self).map_err(|error| bad_value(format!("{error}; queens.verify says why")))
    }

    fn __len__(&self) -> usize {
        self.0.size() as usize
    }

    fn __getitem__<'py>(&self, key: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, size) = (key.py(), self.0.size() as isize);
        if let Ok(slice) = key.cast::<PySlice>() {
            let rows = slice.indices(size)?;
            let column = |at: usize| self.0.column((rows.start + at as isize * rows.step) as u32);
            return PyList::new(py, (0..rows.slicelength).map(column)).map(Bound::into_any);
        }
        match key.extract::<isize>()? {
            row if (-size..size).contains(&row) => {
                self.0.column(row.rem_euclid(size) as u32).into_bound_py_any(py)
            }
            row => Err(PyIndexError::new_err(format!("a board of size {size} has no row {row}"))),
        }
    }

    fn __iter__(solution: Py<Self>) -> Columns {
        Columns { rows: 0..solution.get().0.size(), solution }
    }

    fn __contains__(&self, value: &Any<'_>) -> bool {
        value.extract().is_ok_and(|column: u32| column < self.0.size())
    }

    /// How many queens the column has.
    #[pyo3(signature = (value, /))]
    fn count(&self, value: &Any<'_>) -> usize {
        self.__contains__(value).into()
    }

    /// The row of the column's queen.
    #[pyo3(signature = (value, start=0, stop=isize::MAX, /))]
    fn index(&self, value: &Any<'_>, start: isize, stop: isize) -> PyResult<isize> {
        let rows = PySlice::new(value.py(), start, stop, 1).indices(self.0.size() as isize)?;
        let column = value.extract().ok();
        let row = (rows.start..rows.stop).find(|&row| Some(self.0.column(row as u32)) == column);
        row.ok_or_else(|| bad_value(format!("{value:?} is not among the columns")))
    }

    /// The columns as a list.
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, self.0.columns())
    }

    fn __richcmp__<'py>(&self, other: &Any<'py>, op: CompareOp) -> PyResult<Any<'py>> {
        let py = other.py();
        if let Ok(other) = other.cast::<Self>() {
            op.matches(self.0.columns().cmp(other.get().0.columns())).into_bound_py_any(py)
        } else if other.is_instance_of::<PyList>() {
            self.tolist(py)?.rich_compare(other, op)
        } else if other.is_instance_of::<PyTuple>() {
            PyTuple::new(py, self.0.columns())?.rich_compare(other, op)
        } else {
            Ok(py.NotImplemented().into_bound(py))
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyTuple::new(py, self.0.columns())?.hash()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<u32>,)) {
        (py.get_type::<Self>(), (self.0.columns().collect(),))
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Any<'py>>,
        copy: Option<bool>,
    ) -> PyResult<Any<'py>> {
        if copy == Some(false) {
            return Err(bad_value("a solution cannot become an array without a copy"));
        }
        let array = array(py, self.__len__(), self.0.columns())?;
        py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "asarray"), (array, dtype))
    }

    fn __repr__(&self) -> String {
        let shown: Vec<_> = self.0.columns().take(SHOWN).map(|column| column.to_string()).collect();
        let more = if self.__len__() > SHOWN { ", ..." } else { "" };
        format!("Solution([{}{more}])", shown.join(", "))
    }

    fn __str__(&self) -> PyResult<String> {
        self.text(Format::default_for(self.0.size()))
    }

    fn __format__(&self, format: &str) -> PyResult<String> {
        if format.is_empty() { self.__str__() } else { self.text(one_of("the format", format)?) }
    }

    fn _repr_svg_(&self) -> PyResult<Option<String>> {
        let is_drawn = Format::default_for(self.0.size()) == Format::Board;
        is_drawn.then(|| self.text(Format::Svg)).transpose()
    }
}

impl Solution {
    fn text(&self, format: Format) -> PyResult<String> {
        let (style, mut text) = (Style::new(format, Base::Zero, self.0.size()), Vec::new());
        style.map_err(bad_value)?.write(&self.0, &mut text)?;
        text.pop();
        String::from_utf8(text).map_err(bad_value)
    }
}

/// An iterator of a solution's columns.
#[pyclass(module = "queens")]
struct Columns {
    solution: Py<Solution>,
    rows: std::ops::Range<u32>,
}

#[pymethods]
impl Columns {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self) -> Option<u32> {
        self.rows.next().map(|row| self.solution.get().0.column(row))
    }
}

/// So many columns as a flat NumPy array.
pub fn array(py: Python<'_>, len: usize, columns: impl Iterator<Item = u32>) -> PyResult<Any<'_>> {
    let bytes = PyByteArray::new_with(py, size_of::<i64>() * len, |bytes| {
        let cells = bytes.as_chunks_mut().0.iter_mut().zip(columns);
        cells.for_each(|(cell, column)| *cell = i64::from(column).to_ne_bytes());
        Ok(())
    })?;
    py.import(intern!(py, "numpy"))?
        .call_method1(intern!(py, "frombuffer"), (bytes, intern!(py, "int64")))
}
