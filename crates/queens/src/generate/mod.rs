//! Making puzzles with exactly one solution, and the random boards that solver papers use.
//!
//! Each attempt draws from a stream of its own, and the attempts are taken in order. So a seed gives
//! the same puzzles on any number of threads.
//!
//! ```
//! use queens::GenerateOptions;
//!
//! let options = GenerateOptions { count: 3, seed: Some(1), ..Default::default() };
//! for puzzle in queens::generate(8, &options)? {
//!     assert_eq!(queens::count(&puzzle?.board, &Default::default())?.total, 1);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod difficulty;
mod novelty;
mod random_boards;
mod text;
mod unique;

pub use difficulty::MAX_NODES;
pub use text::{PuzzleFormat, write};

use self::novelty::{Fingerprint, Seen};
use crate::board::{Board, Solution};
use crate::monitor::{Monitor, Stopped, Threads};
use crate::pipeline;
use crate::random::Random;
use crate::solve::Searcher;

/// The most givens of one board.
pub const MAX_GIVENS: u64 = 10_000_000;

/// What to make.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    /// Placed queens with exactly one completion, of which none can be spared.
    #[default]
    Unique,
    /// The same with blocked squares only.
    UniqueBlocked,
    /// Random queens at peace, solvable or not.
    Placed,
    /// Random blocked squares.
    Blocked,
    /// Random excluded diagonals.
    Diagonals,
}

impl Kind {
    /// Whether its puzzles have exactly one solution.
    pub fn is_unique(self) -> bool {
        matches!(self, Self::Unique | Self::UniqueBlocked)
    }

    /// The largest board of this kind.
    pub fn max_size(self) -> u32 {
        match self {
            Self::Unique => 10_000,
            Self::UniqueBlocked => 50,
            _ => 1_000_000,
        }
    }

    fn max_givens(self, size: u32) -> u64 {
        let size = u64::from(size);
        let most = match self {
            Self::Unique | Self::Placed => size,
            Self::UniqueBlocked => size * size - size,
            Self::Blocked => size * size,
            Self::Diagonals => (4 * size).saturating_sub(2),
        };
        most.min(MAX_GIVENS)
    }
}

/// The settings of [`generate`].
#[derive(Clone, Debug)]
pub struct GenerateOptions {
    /// What to make.
    pub kind: Kind,
    /// How many queens, squares or diagonals each has. Only the unique kinds can do without.
    pub givens: Option<u64>,
    /// Let a unique puzzle have givens that could be spared, to reach that number. It is then easier.
    pub allow_spare: bool,
    /// How many to make.
    pub count: u64,
    /// The same seed gives the same puzzles. `None` gives others each time.
    pub seed: Option<u64>,
    /// Whether to work out [`Puzzle::nodes`].
    pub with_nodes: bool,
    /// How many threads may work ahead.
    pub threads: Threads,
    /// Reports progress, and stops the work.
    pub monitor: Monitor,
}

impl Default for GenerateOptions {
    fn default() -> Self {
        let (kind, givens, allow_spare, seed, threads, monitor) = Default::default();
        Self { kind, givens, allow_spare, count: 1, seed, with_nodes: true, threads, monitor }
    }
}

/// A board that was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The board, with its givens.
    pub board: Board,
    /// For the unique kinds, its only solution.
    pub solution: Option<Solution>,
    /// For those too, the nodes of the [textbook search](crate::trace) up to that solution, unless
    /// they are more than [`MAX_NODES`].
    pub nodes: Option<u64>,
    /// Whether an earlier one is the same, perhaps rotated or reflected, as no new one was found.
    pub is_repeat: bool,
}

/// Why there are no puzzles, or no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GenerateError {
    /// The board is larger than [`Kind::max_size`].
    #[error("the kind {0} takes a board size from 0 to {max}, not {1}", max = .0.max_size())]
    TooLarge(Kind, u32),
    /// The number of givens is needed.
    #[error("the number of givens is needed for a random kind, and for spare givens")]
    NeedsGivens,
    /// The board has no room for so many givens.
    #[error("such a board has room for at most {0} givens")]
    TooManyGivens(u64),
    /// The empty board of that size has no solution.
    #[error("the {0} x {0} board has no solution, and so no puzzle")]
    NoSolution(u32),
    /// No attempt gave a puzzle with that many givens.
    #[error("found none with {givens} givens in {attempts} attempts, which had from {} to {}", had.0, had.1)]
    NotFound {
        /// How many were asked for.
        givens: u64,
        /// How many boards were tried.
        attempts: u64,
        /// The fewest givens that one of those had, and the most.
        had: (u64, u64),
    },
    /// The monitor stopped the work.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

enum Attempt {
    Made(Puzzle, Fingerprint),
    /// It came to this other number of givens.
    Missed(u64),
}

/// Puzzles, lazily. After an error there are no more. Dropping it stops the work.
pub struct Puzzles {
    attempts: Box<dyn Iterator<Item = Result<Attempt, Stopped>> + Send>,
    seen: Seen,
    /// So many attempts in a row may be in vain.
    patience: u64,
    made: u64,
    options: GenerateOptions,
}

/// Puzzles of that size. They differ, also under rotation and reflection, for as long as new ones
/// can be found.
pub fn generate(size: u32, options: &GenerateOptions) -> Result<Puzzles, GenerateError> {
    let GenerateOptions { kind, givens, allow_spare, .. } = *options;
    if size > kind.max_size() {
        return Err(GenerateError::TooLarge(kind, size));
    } else if givens.is_none() && (allow_spare || !kind.is_unique()) {
        return Err(GenerateError::NeedsGivens);
    } else if givens > Some(kind.max_givens(size)) {
        return Err(GenerateError::TooManyGivens(kind.max_givens(size)));
    } else if kind.is_unique() && Solution::staircase(size).is_none() {
        return Err(GenerateError::NoSolution(size));
    }
    let (seed, monitor) = (options.seed.unwrap_or_else(Random::fresh_seed), options.monitor.part());
    // About how many steps an attempt takes. A job has enough attempts to repay handing it over.
    let steps = u64::from(size.max(4)).pow(if kind == Kind::UniqueBlocked { 3 } else { 2 });
    let batch = (2000 / steps).clamp(1, options.count.max(1));
    let new_worker = || {
        let options = GenerateOptions { monitor: monitor.clone(), ..options.clone() };
        let mut searcher = Searcher::best();
        move |job: u64| {
            let randoms = (job * batch..(job + 1) * batch).map(|index| Random::stream(seed, index));
            Vec::from_iter(
                randoms.map(|mut random| attempt(size, &options, &mut searcher, &mut random)),
            )
        }
    };
    let threads = if options.count == 1 && givens.is_none() { 1 } else { options.threads.get() };
    let attempts =
        Box::new(pipeline::in_order(0.., threads, monitor.clone(), new_worker).flatten());
    let patience = (2_000_000 / steps).clamp(20, 20_000);
    Ok(Puzzles { attempts, seen: Seen::default(), patience, made: 0, options: options.clone() })
}

fn attempt(
    size: u32,
    options: &GenerateOptions,
    searcher: &mut Searcher,
    random: &mut Random,
) -> Result<Attempt, Stopped> {
    let &GenerateOptions { kind, givens, ref monitor, .. } = options;
    monitor.check()?;
    let (empty, wanted) = (Board::new(size).expect("the size was checked"), givens.unwrap_or(0));
    let least = if options.allow_spare { wanted as usize } else { 0 };
    let solution =
        kind.is_unique().then(|| unique::random_solution(&empty, random, monitor)).transpose()?;
    let board = match (kind, &solution) {
        (Kind::Unique, Some(solution)) => {
            unique::placed(solution, least, searcher, random, monitor)?
        }
        (_, Some(solution)) => unique::blocked(solution, least, searcher, random, monitor)?,
        (Kind::Placed, _) => random_boards::placed(empty, wanted, random, monitor)?,
        (Kind::Blocked, _) => random_boards::blocked(empty, wanted, random),
        _ => random_boards::diagonals(empty, wanted, random),
    };
    let had = (board.placed().len() + board.blocked().len() + board.excluded().len()) as u64;
    if givens.is_some_and(|wanted| wanted != had) {
        return Ok(Attempt::Missed(had));
    }
    let is_rated = options.with_nodes && kind.is_unique();
    let nodes =
        is_rated.then(|| difficulty::textbook_nodes(&board, monitor)).transpose()?.flatten();
    let fingerprint = Fingerprint::of(&board);
    Ok(Attempt::Made(Puzzle { board, solution, nodes, is_repeat: false }, fingerprint))
}

impl Puzzles {
    fn find(&mut self) -> Result<Puzzle, GenerateError> {
        loop {
            let (mut was_any_made, mut had) = (false, (u64::MAX, 0));
            for attempt in self.attempts.by_ref().take(self.patience as usize) {
                match attempt? {
                    Attempt::Made(puzzle, fingerprint) => match self.seen.admit(fingerprint) {
                        Some(is_repeat) => return Ok(Puzzle { is_repeat, ..puzzle }),
                        None => was_any_made = true,
                    },
                    Attempt::Missed(givens) => had = (had.0.min(givens), had.1.max(givens)),
                }
            }
            if !was_any_made {
                let givens = self.options.givens.unwrap_or(0);
                return Err(GenerateError::NotFound { givens, attempts: self.patience, had });
            }
            self.seen.relent();
        }
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, GenerateError>;

    fn next(&mut self) -> Option<Self::Item> {
        let found = (self.made < self.options.count).then(|| self.find())?;
        self.made = if found.is_ok() { self.made + 1 } else { self.options.count };
        self.options.monitor.set_fraction(self.made as f64 / self.options.count as f64);
        Some(found)
    }
}
