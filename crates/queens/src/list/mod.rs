//! Listing every solution, in lexicographic order.
//!
//! The first empty rows are filled in order, skipping those that the solver shows to be dead ends.
//! The rest are left to the exhaustive search, on several threads, and its solutions are sorted.

mod batches;
mod classes;
mod endings;
mod frame;
mod pace;
mod printer;
mod text;

pub use classes::Classes;
pub use text::{TextOptions, write};

use self::batches::Packer;
use self::endings::Run;
use self::frame::Frame;
use crate::board::{Board, Solution};
use crate::monitor::{Monitor, Stopped, Threads};

/// The largest board that can be listed.
pub const MAX_SIZE: u32 = 1_000_000;

/// The settings of [`list`].
#[derive(Clone, Debug, Default)]
pub struct ListOptions {
    /// Give only the least member of each class under the board's symmetries.
    pub unique: bool,
    /// How many threads may search ahead.
    pub threads: Threads,
    /// Stops the search, which ends the list early.
    pub monitor: Monitor,
}

impl ListOptions {
    fn classes(&self, board: &Board) -> Option<Classes> {
        self.unique.then(|| Classes::new(board)).filter(|classes| !classes.are_single())
    }
}

/// Why a list was not made, or not finished.
#[derive(Debug, thiserror::Error)]
pub enum ListError {
    /// The board is larger than [`MAX_SIZE`].
    #[error("list takes a board size from 0 to {MAX_SIZE}, not {0}")]
    TooLarge(u32),
    /// A class size would spoil the format.
    #[error("the {0} format has no place for a class size; use the columns format")]
    NoPlaceForClassSize(crate::notation::Format),
    /// Only a unique listing has class sizes.
    #[error("class sizes are shown only in a list of unique solutions")]
    ClassSizeNeedsUnique,
    /// The solutions' text would not fit in memory.
    #[error(transparent)]
    OutOfMemory(#[from] crate::OutOfMemory),
    /// The monitor stopped the search.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The text could not be written.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

fn check_size(board: &Board) -> Result<(), ListError> {
    if board.size() > MAX_SIZE { Err(ListError::TooLarge(board.size())) } else { Ok(()) }
}

/// Solutions, lazily and in lexicographic order. Dropping it stops the search.
pub struct Solutions {
    batches: Box<dyn Iterator<Item = Result<Batch, Stopped>> + Send>,
    batch: Batch,
    size: usize,
    given: usize,
    stopped: bool,
}

/// Solutions end to end.
#[derive(Default)]
struct Batch {
    columns: Vec<u32>,
    len: usize,
}

/// Writes out every row's column.
#[derive(Clone)]
struct Filler {
    frame: Frame,
    classes: Option<Classes>,
}

impl Packer for Filler {
    type Batch = Batch;

    fn bytes_per_solution(&self) -> usize {
        size_of_val(&self.frame.columns[..])
    }

    fn pack(&mut self, run: Run, batch: &mut Batch) {
        self.frame.fill(0, run.prefix);
        run.each_ending(|ending| {
            let columns = self.frame.fill(run.prefix.len(), ending);
            if self.classes.as_mut().is_none_or(|classes| classes.size_if_least(columns).is_some())
            {
                batch.columns.extend_from_slice(columns);
                batch.len += 1;
            }
        });
    }
}

/// Every solution of the board.
///
/// ```
/// let solutions = queens::list(&queens::Board::new(4)?, &Default::default())?;
/// let columns: Vec<_> = solutions.map(queens::Solution::into_vec).collect();
/// assert_eq!(columns, [[1, 3, 0, 2], [2, 0, 3, 1]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn list(board: &Board, options: &ListOptions) -> Result<Solutions, ListError> {
    check_size(board)?;
    let size = board.size() as usize;
    let batches =
        batches::batches(board, options, |frame| Filler { frame, classes: options.classes(board) });
    Ok(Solutions { batches, batch: Batch::default(), size, given: 0, stopped: false })
}

impl Solutions {
    /// The next solution's columns, without the allocation that [`Iterator::next`] makes.
    pub fn next_columns(&mut self) -> Option<&[u32]> {
        while self.given == self.batch.len && !self.stopped {
            match self.batches.next()? {
                Ok(batch) => (self.batch, self.given) = (batch, 0),
                Err(Stopped) => self.stopped = true,
            }
        }
        (!self.stopped).then(|| {
            self.given += 1;
            &self.batch.columns[(self.given - 1) * self.size..][..self.size]
        })
    }

    /// How many more solutions can be had without searching or waiting.
    pub fn ready(&self) -> usize {
        self.batch.len - self.given
    }

    /// Whether the list ended because the monitor stopped it, and so may be incomplete.
    pub fn was_stopped(&self) -> bool {
        self.stopped
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.next_columns().map(|columns| Solution::unchecked(columns.to_vec()))
    }
}
