//! Estimating how many solutions there are, where they are too many to count.
//!
//! Knuth's estimate goes down the search tree at random, and multiplies 1/p over its choices. That
//! is unbiased for any p, but useful only if p is near the truth. So weights are fitted to
//! the lines as a walk goes, and walks go down in *waves*, in which the promising ones multiply.
//! Waves are independent, and their spread gives the error.

mod dense;
mod descent;
mod shares;
mod sparse;
mod tally;
mod walk;
mod wave;

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

pub(crate) use self::tally::Tally;
pub(crate) use self::wave::Waves;
use crate::board::Board;
use crate::count::{self, CountError, CountOptions};
use crate::memory::OutOfMemory;
use crate::monitor::{Monitor, Stopped, Threads};
use crate::pipeline;
use crate::random::Random;
use crate::solve::{Branch, Reduced, Searcher, unless_unsolvable};

/// A larger empty board is estimated by formula.
pub const MAX_SAMPLED_SIZE: u32 = 2000;
/// The most open squares of a board with constraints.
pub const MAX_SQUARES: usize = 1 << 23;
/// Up to this size, or with so many nodes to search, a count takes about a second at most.
const QUICK_SIZE: u32 = 17;
const QUICK_NODES: f64 = 5e7;

/// How an estimate was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// The solutions were counted.
    Exact,
    /// From random walks.
    Sampled,
    /// By the published expansion for empty boards.
    Formula,
}

/// The settings of [`estimate`].
#[derive(Clone, Debug)]
pub struct EstimateOptions {
    /// Stop once the error is this share of the count. The default is 0.01.
    pub precision: f64,
    /// The same seed gives the same estimate on any machine and thread count, if the precision ends it.
    /// With none, each call differs.
    pub seed: Option<u64>,
    /// Take random walks even where a count would be quick.
    pub always_sample: bool,
    /// How many threads to use.
    pub threads: Threads,
    /// Reports progress. When it stops, the estimate is what is known by then.
    pub monitor: Monitor,
}

impl Default for EstimateOptions {
    fn default() -> Self {
        let (seed, always_sample, threads, monitor) = Default::default();
        Self { precision: 0.01, seed, always_sample, threads, monitor }
    }
}

/// The result of [`estimate`]. It prints as a number, such as `2.39e117`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The natural logarithm of the count. It is minus infinity if there is no solution.
    pub ln: f64,
    /// The standard error of `ln`. While small, it is also the error as a share of the count.
    pub error: f64,
    /// The count, if it is known exactly.
    pub exact: Option<u128>,
    /// How it was made.
    pub method: Method,
    /// Whether the walks were too few for the error itself to be trusted.
    pub is_rough: bool,
}

/// Why there is no estimate, or no sample.
#[derive(Debug, thiserror::Error)]
pub enum EstimateError {
    /// The board has constraints, and more than [`MAX_SQUARES`] open squares.
    #[error(
        "a board with constraints may have at most {MAX_SQUARES} open squares, and this has more"
    )]
    TooLarge,
    /// The monitor stopped before any walk reached a solution. That does not show that there is none.
    #[error("no walk reached a solution in time, though there may be some")]
    NoneFound,
    /// The walks would not fit in memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// A count that was to be quick failed.
    #[error(transparent)]
    Count(#[from] CountError),
}

impl From<Stopped> for EstimateError {
    fn from(_: Stopped) -> Self {
        Self::NoneFound
    }
}

/// About how many solutions the board has. Without a time limit, a hard board may never get an answer.
///
/// ```
/// use queens::{Board, EstimateOptions};
///
/// let options = EstimateOptions { precision: 0.05, seed: Some(1), ..Default::default() };
/// let estimate = queens::estimate(&Board::new(27)?, &options)?;
/// assert!((estimate.ln - 234_907_967_154_122_528_f64.ln()).abs() < 3.0 * estimate.error);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn estimate(board: &Board, options: &EstimateOptions) -> Result<Estimate, EstimateError> {
    let (size, monitor, start) = (board.size(), &options.monitor, Instant::now());
    if board.is_plain() && size > MAX_SAMPLED_SIZE {
        let (ln, error) = count::ln_expansion(size);
        return Ok(Estimate { ln, error, exact: None, method: Method::Formula, is_rough: false });
    }
    let Some(reduced) = unless_unsolvable(Reduced::proved(board, monitor))? else {
        return Ok(Estimate::exactly(0));
    };
    let root = root_of(&reduced, options.threads, monitor)?;
    if !options.always_sample && (size <= QUICK_SIZE || is_quick(&root, monitor)?) {
        // If it is not so quick after all, there is time left to sample.
        let monitor = monitor
            .time_left()
            .into_iter()
            .fold(monitor.clone(), |all, left| all.with_time_limit(left / 2));
        match count::count(
            board,
            &CountOptions { threads: options.threads, monitor, ..Default::default() },
        ) {
            Err(CountError::Stopped(_)) => {}
            counted => return Ok(Estimate::exactly(counted?.total)),
        }
    }
    let waves = Arc::new(Waves::new(root.open, monitor)?);
    let (seed, part, mut tally) =
        (options.seed.unwrap_or_else(Random::fresh_seed), monitor.part(), Tally::default());
    let new_worker = || {
        let (waves, monitor, mut searcher) = (Arc::clone(&waves), part.clone(), Searcher::best());
        move |index| {
            waves
                .send(None, &mut Random::stream(seed, index), &mut searcher, &monitor)
                .map(|landing| landing.ln)
        }
    };
    for ln in pipeline::in_order(0.., options.threads.get(), part.clone(), new_worker)
        .map_while(Result::ok)
    {
        tally.add(ln);
        monitor.set_fraction(
            monitor.time_used(start).max((options.precision / tally.error()).powi(2)),
        );
        if !tally.is_rough() && tally.error() <= options.precision {
            break;
        }
    }
    let ln = tally.ln_mean().ok_or(EstimateError::NoneFound)?;
    Ok(Estimate {
        ln,
        error: tally.error(),
        exact: None,
        method: Method::Sampled,
        is_rough: tally.is_rough(),
    })
}

/// The open squares that walks start from, if they and the walks fit.
pub(crate) fn root_of(
    reduced: &Reduced,
    threads: Threads,
    monitor: &Monitor,
) -> Result<Branch, EstimateError> {
    let open = reduced.open_squares(MAX_SQUARES, monitor)?.ok_or(EstimateError::TooLarge)?;
    // A thread holds two steps of a wave at a time.
    OutOfMemory::check(2 * (descent::STEP_BYTES * threads.get()) as u64)?;
    Ok(Branch::root(open))
}

/// Whether the exhaustive search would end within about a second.
pub(crate) fn is_quick(root: &Branch, monitor: &Monitor) -> Result<bool, Stopped> {
    Ok(root.open.squares.len() < 1 << 16
        && root.estimate_nodes(QUICK_NODES, &mut Random::new(0), monitor)? < QUICK_NODES)
}

impl Estimate {
    fn exactly(count: u128) -> Self {
        Self {
            ln: libm::log(count as f64),
            error: 0.0,
            exact: Some(count),
            method: Method::Exact,
            is_rough: false,
        }
    }
}

/// An exact count has all its digits, and any other about as many as its error bears out.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(count) = self.exact {
            return count.fmt(f);
        }
        let (digits, decimals) = (
            self.ln / std::f64::consts::LN_10,
            (-self.error.log10()).ceil().clamp(1.0, 9.0) as usize,
        );
        // Rounding may carry the first digit up to 10, which the format of a float sees to.
        let leading = format!("{:.decimals$e}", libm::exp10(digits - digits.floor()));
        let (leading, carry) = leading.split_once('e').expect("the format has an exponent");
        write!(f, "{leading}e{}", digits.floor() as i64 + i64::from(carry == "1"))
    }
}
