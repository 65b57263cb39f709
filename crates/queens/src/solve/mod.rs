//! Finding one solution, or proving that there is none.
//!
//! A plain board has a formula. Any other is *reduced*: its forced queens are placed, which leaves a
//! *residual* of empty rows and columns. If no quick proof rules that out, local searches and an
//! exhaustive one take turns on it. The first solution is found row by row, by asking those for
//! each square whether it can still be completed.

mod complete;
mod evict;
mod exact;
mod prefixes;
mod proof;
mod reduced;
mod repair;
mod residual;
mod squares;
#[cfg(test)]
mod tests;
mod wide;

pub(crate) use exact::{Branch, Findings, Searcher};
pub(crate) use prefixes::Prefixes;
pub use proof::Reason;
pub(crate) use reduced::Reduced;
pub(crate) use repair::repaired;
pub(crate) use residual::{Residual, merge};
pub(crate) use squares::{Crossing, OpenSquares};

use crate::board::{Board, Solution};
use crate::memory::OutOfMemory;
use crate::monitor::{Monitor, Stopped, Threads};

/// Which solution to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// Whichever comes fastest. On a hard board that may differ from run to run.
    #[default]
    Any,
    /// The lexicographically first.
    First,
    /// A random one, though not all are equally likely: for that, see [`sample`](crate::sample()).
    /// The same seed gives the same solution on any machine and thread count.
    Seeded(u64),
}

impl Goal {
    /// The largest board that is solved with this goal. The first solution is the start of a list.
    pub fn max_size(self) -> u32 {
        if self == Self::First { crate::list::MAX_SIZE } else { Board::MAX_SIZE }
    }
}

/// The settings of [`solve`].
#[derive(Clone, Debug, Default)]
pub struct SolveOptions {
    /// Which solution to find.
    pub goal: Goal,
    /// How many threads a hard board may use.
    pub threads: Threads,
    /// Counts the nodes, and stops the search.
    pub monitor: Monitor,
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A solution.
    Solved(Solution),
    /// It is proved that there is no solution. A short reason is given where there is one.
    NoSolution(Option<Reason>),
    /// The monitor stopped the search, or [`solve`] was given a board that [`try_solve`] refuses.
    GaveUp,
}

/// Why a search was not started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The board is larger than [`Goal::max_size`].
    #[error("the first solution takes a board size from 0 to {}, not {}", Goal::First.max_size(), .0)]
    TooLarge(u32),
    /// The search would not fit in memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// How a search ends without a solution.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    NoSolution(Option<Reason>),
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::NoSolution(Some(reason))
    }
}

/// What was found, or `None` if there is no solution, for those who need no reason.
pub(crate) fn unless_unsolvable<T>(outcome: Result<T, Halt>) -> Result<Option<T>, Stopped> {
    match outcome {
        Ok(found) => Ok(Some(found)),
        Err(Halt::NoSolution(_)) => Ok(None),
        Err(Halt::Stopped) => Err(Stopped),
    }
}

/// Finds one solution, or proves that there is none.
///
/// ```
/// use queens::{Board, SolveOptions, Verdict, solve::Goal};
///
/// let options = SolveOptions { goal: Goal::First, ..Default::default() };
/// let first = vec![1, 3, 0, 2].try_into()?;
/// assert_eq!(queens::solve(&Board::new(4)?, &options), Verdict::Solved(first));
/// assert_eq!(queens::solve(&Board::new(3)?, &options), Verdict::NoSolution(None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(board: &Board, options: &SolveOptions) -> Verdict {
    try_solve(board, options).unwrap_or(Verdict::GaveUp)
}

/// Like [`solve`], but it says why a board is too large to start on.
pub fn try_solve(board: &Board, options: &SolveOptions) -> Result<Verdict, SolveError> {
    let size = board.size();
    if size > options.goal.max_size() {
        return Err(SolveError::TooLarge(size));
    } else if board.is_plain() && (options.goal == Goal::Any || size < 4) {
        return Ok(Solution::staircase(size).map_or(Verdict::NoSolution(None), Verdict::Solved));
    }
    // The columns and the diagonals' bits, and with constraints the residual's rows and columns too.
    OutOfMemory::check(u64::from(size) * if board.is_plain() { 5 } else { 18 })?;
    Ok(match search(board, options) {
        Ok(columns) => {
            let solution = Solution::unchecked(columns);
            assert!(board.is_solved_by(&solution), "the search's answer failed the verifier");
            Verdict::Solved(solution)
        }
        Err(Halt::NoSolution(reason)) => Verdict::NoSolution(reason),
        Err(Halt::Stopped) => Verdict::GaveUp,
    })
}

/// The nodes of the solver's exhaustive search, when it goes on through all the solutions.
/// `None` if the board has too many open squares to start on.
pub fn tree_nodes(board: &Board, monitor: &Monitor) -> Result<Option<u64>, Stopped> {
    const MOST_SQUARES: usize = 1 << 22;
    let Some(reduced) = unless_unsolvable(Reduced::new(board, monitor))? else {
        return Ok(Some(1));
    };
    let Some(open) = reduced.open_squares(MOST_SQUARES, monitor)? else { return Ok(None) };
    let own = monitor.part();
    Searcher::best().search(Branch::root(open), &mut Findings::default(), &own)?;
    Ok(Some(own.nodes()))
}

fn search(board: &Board, options: &SolveOptions) -> Result<Vec<u32>, Halt> {
    let &SolveOptions { goal, threads, ref monitor } = options;
    if let (Goal::Seeded(seed), true) =
        (goal, board.is_plain() && board.size() >= repair::RELIABLE_SIZE)
    {
        return Ok(repair::plain(board, seed, monitor)?);
    }
    let reduced = Reduced::new(board, monitor)?;
    let complete = |residual, seed| complete::complete(residual, seed, threads, monitor);
    let columns = match goal {
        Goal::Any => complete(&reduced.residual, None),
        Goal::First => Prefixes::first(reduced.residual.clone(), threads, monitor),
        Goal::Seeded(seed) if !reduced.has_forced() => complete(&reduced.residual, Some(seed)),
        // A seed's solution must not depend on how many queens are found to be forced.
        Goal::Seeded(seed) => {
            proof::refute(&reduced.residual, monitor).map_err(|halt| reduced.explain(halt))?;
            let residual = Residual::new(board, monitor)?;
            return Ok(merge(board.placed(), complete(&residual, Some(seed))?, monitor)?);
        }
    };
    Ok(merge(&reduced.queens, columns.map_err(|halt| reduced.explain(halt))?, monitor)?)
}
