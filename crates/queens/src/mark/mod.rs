//! Marking answers: a text of them as a whole, or each one of a class.
//!
//! ```
//! use queens::mark::Marker;
//!
//! let marks = Marker::new(Default::default()).mark("sheet", "Ann: 2 4 1 3\nBo: 1 2 3 4\nCy: ask me\n");
//! let correct = Vec::from_iter(marks.iter().map(|mark| (&*mark.name, mark.correct())));
//! assert_eq!(correct, [("Ann", Some(true)), ("Bo", Some(false)), ("Cy", None)]);
//! ```

mod check;
mod class;
mod lists;

use std::collections::HashMap;
use std::time::Duration;

pub use check::{Check, Judgement};

use crate::board::Board;
use crate::count::CountError;
use crate::monitor::Monitor;
use crate::notation::{ReadError, ReadOptions};

/// The settings of a [`Marker`].
#[derive(Clone, Debug, Default)]
pub struct MarkOptions {
    /// The board that the answers must solve. Without one, each answer shows its own size.
    pub board: Option<Board>,
    /// How to read the answers.
    pub read: ReadOptions,
    /// A solution that the answer lacks is a fault.
    pub complete: bool,
    /// Name every fault of a placement, and not only its first 100.
    pub all_faults: bool,
    /// How long to search or count for one answer. The default is five seconds, and no count of an
    /// empty board above size 20.
    pub time_limit: Option<Duration>,
    /// Stops the marking.
    pub monitor: Monitor,
}

/// Why an answer got no judgement.
#[derive(Debug, thiserror::Error)]
pub enum MarkError {
    /// Its text cannot be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The constraints do not fit its board.
    #[error("{0}")]
    Constraints(String),
    /// The search for a solution ran out of time.
    #[error("NO SOLUTION was neither proved nor refuted in time; give a longer time limit")]
    Undecided,
    /// So did the search for one that is missing.
    #[error(
        "the solutions could not be listed in time, to see if any is missing; give a longer time limit"
    )]
    Unlisted,
    /// The count of its board failed.
    #[error(transparent)]
    Count(CountError),
    /// The count is less than the number of solutions in the answer.
    #[error("{board} was counted at {total} solutions, but the list has {found}")]
    Miscounted {
        /// The board, in words.
        board: String,
        /// Its count.
        total: u128,
        /// The different solutions in the answer.
        found: usize,
    },
}

impl MarkError {
    /// Whether the answer is at fault, and not the time limit or the machine.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::Read(_) | Self::Constraints(_))
    }
}

/// What became of one file, or of one named answer.
#[derive(Debug)]
pub struct Mark {
    /// The name before the answer, or else that of its text.
    pub name: String,
    /// Whether the name stood in the text.
    pub is_named: bool,
    /// Its judgement, with every fault in [`Judgement::faults`].
    pub outcome: Result<Judgement, MarkError>,
}

impl Mark {
    /// `None` if there is no judgement.
    pub fn correct(&self) -> Option<bool> {
        self.outcome.as_ref().ok().map(|judgement| judgement.correct)
    }
}

/// Adds constraints to a board of any size, or says why they do not fit it.
type Constrain = Box<dyn Fn(Board) -> Result<Board, String> + Send + Sync>;

/// Marks texts, and counts each board only once for all of them.
pub struct Marker {
    options: MarkOptions,
    constrain: Constrain,
    totals: HashMap<Board, Option<u128>>,
}

impl Marker {
    /// With a board among the options, answers are read as being of its size.
    pub fn new(mut options: MarkOptions) -> Self {
        if let Some(board) = &options.board {
            options.read =
                ReadOptions { size: Some(board.size()), diagonals: None, ..options.read };
        }
        Self { options, constrain: Box::new(Ok), totals: HashMap::new() }
    }

    /// Where the options have no board, each answer's own goes through this function.
    #[must_use]
    pub fn constraining(
        self,
        constrain: impl Fn(Board) -> Result<Board, String> + Send + Sync + 'static,
    ) -> Self {
        Self { constrain: Box::new(constrain), ..self }
    }

    /// A mark for each named answer in the text or, if it has no names, one for all of it.
    pub fn mark(&mut self, name: &str, text: &str) -> Vec<Mark> {
        self.mark_class(text).unwrap_or_else(|| vec![self.mark_whole(name, text)])
    }

    /// One mark for all the answers in the text. A text with none is wrong.
    pub fn mark_whole(&mut self, name: &str, text: &str) -> Mark {
        let mut faults = Vec::new();
        let check = self.check(text, |fault| faults.push(fault));
        Mark {
            name: name.to_owned(),
            is_named: false,
            outcome: check.and_then(|check| self.judge_with(check, faults)),
        }
    }

    /// The judgement, with the faults that were found in reading before its own.
    fn judge_with(
        &mut self,
        check: Check,
        mut faults: Vec<String>,
    ) -> Result<Judgement, MarkError> {
        let mut judgement = self.judge(check)?;
        faults.append(&mut judgement.faults);
        Ok(Judgement { faults, ..judgement })
    }

    /// A monitor for one answer's searches.
    fn patience(&self) -> Monitor {
        self.options
            .monitor
            .clone()
            .with_time_limit(self.options.time_limit.unwrap_or(Duration::from_secs(5)))
    }
}

fn describe(board: &Board) -> String {
    let constraints = if board.is_plain() { "" } else { " with its constraints" };
    format!("the {0} x {0} board{constraints}", board.size())
}
