//! The textbook search, one event at a time, for people who want to watch it.
//!
//! ```
//! use queens::{Board, Trace};
//!
//! let mut trace = Trace::new(&Board::new(8)?, Default::default());
//! trace.by_ref().for_each(drop);
//! assert_eq!(trace.counters().tried(), 876);
//! assert!(trace.solution().unwrap().columns().eq([0, 4, 7, 5, 2, 6, 1, 3]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod counters;
mod dot;
mod jsonl;
mod text;

pub use counters::Counters;
pub use dot::{MAX_DRAWN_NODES, TreeTooLarge};

use crate::backtrack::{Step, Steps};
use crate::board::{Board, Diagonal, Line, Solution, Square};
use crate::textbook::{Objection, Textbook};

/// One move of the search.
pub type Event = Step<Square, Objection>;

/// The settings of a [`Trace`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TraceOptions {
    /// Go on past the first solution, through the whole tree.
    pub all: bool,
    /// Fill the columns from the left, instead of the rows from the top.
    pub by_columns: bool,
}

/// The events of the textbook search, lazily, and a tally of those given so far.
pub struct Trace {
    steps: Steps<Textbook>,
    options: TraceOptions,
    counters: Counters,
}

impl Trace {
    /// Starts at the empty board.
    pub fn new(board: &Board, options: TraceOptions) -> Self {
        Self::resume(board, options, &[]).expect("every search starts with no queens")
    }

    /// Starts just after the last of these queens was placed, with the counters at zero. It is
    /// `None` if the search never places these queens, in this order.
    pub fn resume(board: &Board, options: TraceOptions, queens: &[Square]) -> Option<Self> {
        let problem =
            if options.by_columns { Textbook::by_columns(board) } else { Textbook::new(board) };
        let steps = Steps::resume(problem, queens)?;
        Some(Self { steps, options, counters: Counters::default() })
    }

    /// The board being searched.
    pub fn board(&self) -> &Board {
        self.steps.problem().board()
    }

    /// The queens that the search has standing after the latest event, oldest first.
    pub fn queens(&self) -> &[Square] {
        self.steps.partial()
    }

    /// The standing queens as a solution, if they fill the board.
    pub fn solution(&self) -> Option<Solution> {
        (self.queens().len() == self.board().size() as usize).then(|| {
            let mut queens = self.queens().to_vec();
            queens.sort();
            Solution::unchecked(queens.iter().map(|queen| queen.column).collect())
        })
    }

    /// The tally of the events so far.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// Passes `length` events to `each`, and then more until one places a queen, so that
    /// [`Trace::resume`] can go on from [`Trace::queens`]. Returns false if the search ended first.
    pub fn page(&mut self, length: usize, mut each: impl FnMut(Event)) -> bool {
        self.enumerate().any(|(index, event)| {
            each(event);
            index >= length && matches!(event, Step::Place(_))
        })
    }
}

impl Iterator for Trace {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        if self.counters.solutions > 0 && !self.options.all {
            return None;
        }
        self.steps.next().inspect(|event| self.counters.add(event))
    }
}

fn direction(diagonal: Diagonal) -> Line {
    match diagonal {
        Diagonal::Rising(_) => Line::Rising,
        Diagonal::Falling(_) => Line::Falling,
    }
}
