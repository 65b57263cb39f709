//! Long jobs, without the GIL.
//!
//! Python handles a signal only on its main thread, and only when asked. So the job gets a thread
//! of its own, and the caller's thread wakes now and then to ask, and to report progress.

use std::time::{Duration, Instant};

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use queens::{Monitor, Watch};

use crate::arguments::{Any, bad_type};

const POLL: Duration = Duration::from_millis(100);

/// How far a job is.
#[pyclass(module = "queens", frozen, get_all)]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1, or None if the job cannot know.
    fraction: Option<f64>,
    /// The search nodes visited, where the job counts them.
    nodes: u64,
    /// The time since the start.
    seconds: f64,
}

#[pymethods]
impl Progress {
    fn __repr__(&self) -> String {
        let Self { fraction, nodes, seconds } = self;
        let fraction = fraction.map_or("None".to_owned(), |fraction| format!("{fraction:.4}"));
        format!("Progress(fraction={fraction}, nodes={nodes}, seconds={seconds:.3})")
    }
}

/// Runs a job that heeds the monitor. An exception from a signal handler or from `progress` stops
/// the job, and is raised once the job has tidied up.
pub fn watch<T: Send>(
    py: Python<'_>,
    monitor: &Monitor,
    progress: Option<&Any<'_>>,
    job: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<T> {
    if let Some(other) = progress.filter(|progress| !progress.is_callable()) {
        return Err(bad_type("progress must be a function", other));
    }
    let (progress, start) = (progress.map(Bound::as_unbound), Instant::now());
    let report = |py: Python<'_>, fraction| {
        py.check_signals()?;
        let (nodes, seconds) = (monitor.nodes(), start.elapsed().as_secs_f64());
        let Some(progress) = progress else { return Ok(()) };
        progress.call1(py, (Progress { fraction, nodes, seconds },)).map(drop)
    };
    let keep_reporting = |job: &Watch| -> PyResult<()> {
        while job.runs_after(POLL) {
            // There is no one to report to while the interpreter shuts down.
            let reported = Python::try_attach(|py| report(py, monitor.fraction()));
            reported.transpose().inspect_err(|_| monitor.stop())?;
        }
        Ok(())
    };
    let (answer, reported) = py.detach(|| queens::watch(job, keep_reporting))?;
    let answer = reported.and(answer)?;
    report(py, Some(1.0))?;
    Ok(answer)
}

/// What a stopped job returns. Any other cause of a stop has its own exception, which wins.
pub fn timed_out() -> PyErr {
    PyTimeoutError::new_err("the time limit passed before there was an answer")
}
