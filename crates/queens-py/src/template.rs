//! The backtracking template, for a problem that is written in Python.

use std::sync::{Arc, OnceLock};

use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyIterator, PyList};
use queens::backtrack::{self, Problem, Step};

use crate::arguments::Any;

/// Python's own values can be cloned only with the interpreter at hand.
type Value = Arc<Py<PyAny>>;

/// The template's methods cannot fail, so the first exception waits here, and no call follows it.
#[derive(Clone, Default)]
struct Raised(Arc<OnceLock<PyErr>>);

impl Raised {
    fn call<T>(&self, call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
        self.0
            .get()
            .is_none()
            .then(|| Python::attach(call))?
            .map_err(|error| self.0.set(error))
            .ok()
    }
}

struct Adapter {
    problem: Py<PyAny>,
    /// The choices so far, as the list that the problem's methods get.
    partial: Py<PyList>,
    raised: Raised,
}

struct Choices(Option<Py<PyIterator>>, Raised);

impl Iterator for Choices {
    type Item = Value;

    fn next(&mut self) -> Option<Value> {
        let choices = self.0.as_ref()?;
        let choice = self
            .1
            .call(|py| Ok(choices.bind(py).clone().next().transpose()?.map(Bound::unbind)))??;
        Some(Arc::new(choice))
    }
}

impl Problem for Adapter {
    type Choice = Value;
    type Choices = Choices;
    type Objection = Py<PyAny>;

    fn choices(&self, _: &[Value]) -> Choices {
        let choices = self.raised.call(|py| {
            Ok(self
                .problem
                .bind(py)
                .call_method1(intern!(py, "choices"), (&self.partial,))?
                .try_iter()?
                .unbind())
        });
        Choices(choices, self.raised.clone())
    }

    fn objection(&self, _: &[Value], choice: &Value) -> Option<Py<PyAny>> {
        self.raised.call(|py| {
            let reason = self.problem.call_method1(
                py,
                intern!(py, "objection"),
                (&self.partial, &**choice),
            )?;
            Ok((!reason.is_none(py) && !reason.is(PyBool::new(py, false))).then_some(reason))
        })?
    }

    fn is_solution(&self, _: &[Value]) -> bool {
        let ask = |py: Python<'_>| {
            self.problem
                .call_method1(py, intern!(py, "is_solution"), (&self.partial,))?
                .is_truthy(py)
        };
        self.raised.call(ask) == Some(true)
    }

    fn make(&mut self, _: &[Value], choice: &Value) {
        self.raised.call(|py| {
            self.problem.call_method1(py, intern!(py, "make"), (&self.partial, &**choice))?;
            self.partial.bind(py).append(&**choice)
        });
    }

    fn take_back(&mut self, partial: &[Value], choice: &Value) {
        self.raised.call(|py| {
            self.partial.bind(py).del_item(partial.len())?;
            self.problem.call_method1(py, intern!(py, "take_back"), (&self.partial, &**choice))
        });
    }
}

/// The depth-first search of a backtrack.Problem, one step at a time.
///
/// A step is (kind, choice, objection). The kind is place, reject, backtrack or solution.
#[pyclass(module = "queens.backtrack")]
pub struct Steps {
    steps: backtrack::Steps<Adapter>,
    has_failed: bool,
}

impl Steps {
    fn step(&mut self, py: Python<'_>) -> PyResult<Option<Step<Value, Py<PyAny>>>> {
        if self.has_failed {
            return Err(PyRuntimeError::new_err("this search ended with an exception"));
        }
        let step = self.steps.next();
        let raised = self.steps.problem().raised.0.get();
        self.has_failed = raised.is_some();
        let Some(error) = raised.map(|error| error.clone_ref(py)) else { return Ok(step) };
        // As in a generator, this one must not pass for the end of the search.
        if error.is_instance_of::<PyStopIteration>(py) {
            let outer = PyRuntimeError::new_err("the problem raised StopIteration");
            outer.set_cause(py, Some(error));
            return Err(outer);
        }
        Err(error)
    }
}

#[pymethods]
impl Steps {
    #[new]
    fn new(problem: Any<'_>) -> Self {
        let partial = PyList::empty(problem.py()).unbind();
        let adapter = Adapter { problem: problem.unbind(), partial, raised: Raised::default() };
        Self { steps: backtrack::Steps::new(adapter), has_failed: false }
    }

    /// The choices in force.
    #[getter]
    fn partial(&self, py: Python<'_>) -> Vec<Py<PyAny>> {
        self.steps.partial().iter().map(|choice| choice.clone_ref(py)).collect()
    }

    /// Goes on to the next solution, and gives its choices, or None at the end.
    fn next_solution(&mut self, py: Python<'_>) -> PyResult<Option<Vec<Py<PyAny>>>> {
        while let Some(step) = self.step(py)? {
            if matches!(step, Step::Solution) {
                return Ok(Some(self.partial(py)));
            }
        }
        Ok(None)
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Named>> {
        Ok(self.step(py)?.map(|step| match step {
            Step::Place(choice) => ("place", choice.clone_ref(py), py.None()),
            Step::Reject(choice, objection) => ("reject", choice.clone_ref(py), objection),
            Step::Backtrack(choice) => ("backtrack", choice.clone_ref(py), py.None()),
            Step::Solution => ("solution", py.None(), py.None()),
        }))
    }
}

/// A step's kind, choice and objection.
type Named = (&'static str, Py<PyAny>, Py<PyAny>);
