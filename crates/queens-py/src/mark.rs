//! Marking a class.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use queens::mark::{MarkError, MarkOptions, Marker};
use queens::{Monitor, notation};

use crate::arguments::{self, Any, each};
use crate::board::Board;
use crate::read::{options, with_remedy};
use crate::watch::watch;

/// A Mark for each file or, in a sheet with a name before each answer, for each name.
///
/// `paths` is one path or several. A file that cannot be read does not stop the rest. `board` is
/// what the answers must solve; by default each shows its own size. With `complete`, a missing
/// solution is a fault. `time_limit` is for each answer's search or count, and is 5 seconds by
/// default. See read for the other options.
#[pyfunction]
#[pyo3(signature = (paths, board=None, *, complete=false, time_limit=None, size=None, base=None, star=None, signs=None, form=None))]
pub fn mark(
    paths: &Any<'_>,
    board: Option<&Any<'_>>,
    complete: bool,
    time_limit: Option<f64>,
    size: Option<&Any<'_>>,
    base: Option<&Any<'_>>,
    star: Option<&str>,
    signs: Option<&str>,
    form: Option<&str>,
) -> PyResult<Vec<Mark>> {
    let (py, monitor) = (paths.py(), Monitor::default());
    let paths: Vec<PathBuf> = match paths.extract() {
        Ok(path) => vec![path],
        Err(_) => each(Some(paths), |path| path.extract())?,
    };
    let board = board.map(|board| Board::new(board, None, None, None)).transpose()?;
    let mut marker = Marker::new(MarkOptions {
        board: board.map(|Board(board)| Arc::unwrap_or_clone(board)),
        read: options(size, base, star, signs, form, None)?,
        complete,
        all_faults: false,
        time_limit: time_limit.map(arguments::duration).transpose()?,
        monitor: monitor.clone(),
    });
    let mark_file = |path: &PathBuf| {
        let file = path.display().to_string();
        let marks = match notation::read_file(path) {
            Ok(text) => marker.mark(&file, &text),
            Err(error) => vec![queens::mark::Mark {
                name: file.clone(),
                is_named: false,
                outcome: Err(error.into()),
            }],
        };
        marks.into_iter().map(move |mark| Mark::new(file.clone(), mark))
    };
    let unstopped = paths.iter().take_while(|_| monitor.check().is_ok());
    watch(py, &monitor, None, || Ok(unstopped.flat_map(mark_file).collect()))
}

/// What became of one file, or of one named answer. It is true if the answer is correct.
#[pyclass(module = "queens", frozen, get_all)]
pub struct Mark {
    /// The name before the answer, or else the file's.
    name: String,
    /// The path of its file.
    file: String,
    /// None if it could not be read, or not be decided in time.
    correct: Option<bool>,
    /// What the answer is, in a few words, or why there is no verdict.
    summary: String,
    /// A sentence for each fault, with squares named as in the answer.
    faults: Vec<String>,
}

impl Mark {
    fn new(file: String, mark: queens::mark::Mark) -> Self {
        let (correct, name) = (mark.correct(), mark.name);
        let (summary, faults) = match mark.outcome {
            Ok(judgement) => (judgement.summary, judgement.faults),
            Err(error) => {
                let cause = if let MarkError::Read(error) = &error {
                    with_remedy(error)
                } else {
                    error.to_string()
                };
                (cause.clone(), vec![cause])
            }
        };
        Self { name, file, correct, summary, faults }
    }
}

#[pymethods]
impl Mark {
    fn __bool__(&self) -> bool {
        self.correct == Some(true)
    }

    fn __repr__(&self) -> String {
        let verdict =
            self.correct.map_or("NO VERDICT", |correct| if correct { "CORRECT" } else { "WRONG" });
        format!("<Mark {:?} {verdict}: {}>", self.name, self.summary)
    }
}
