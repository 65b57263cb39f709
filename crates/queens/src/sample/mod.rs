//! Drawing solutions uniformly and independently.
//!
//! Each sample has a stream of random numbers to itself, so none depends on another, or on the
//! thread that drew it. There are three ways to draw one, and [`Method`] says which suits what.

mod heatmap;
mod listed;
mod swaps;
mod waves;

use std::collections::HashSet;
use std::sync::Arc;

pub use self::heatmap::Heatmap;
use self::listed::Listed;
use self::swaps::Swaps;
use self::waves::WaveChain;
use crate::board::{Board, Solution};
use crate::estimate::{self, EstimateError};
use crate::monitor::{Monitor, Stopped, Threads};
use crate::pipeline;
use crate::random::Random;
use crate::solve::{Reduced, Searcher, merge, unless_unsolvable};

/// The largest board that is sampled.
pub const MAX_SIZE: u32 = 1_000_000;
/// A chain that repeats itself so many times running, and 20 more for each sample so far, has run dry.
const MOST_REPEATS: u64 = 200;

/// How samples are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// By number, from a count of all the solutions. That is exactly uniform.
    Exact,
    /// By a chain that swaps two rows' columns, on a large board with room to move.
    Swaps,
    /// By a chain whose steps are the estimator's waves, which can reach any solution from any other.
    Waves,
}

/// The settings of [`sample`].
#[derive(Clone, Debug)]
pub struct SampleOptions {
    /// How many to draw. The default is 1.
    pub count: u64,
    /// The same seed gives the same samples on any machine and thread count. With none, each call differs.
    pub seed: Option<u64>,
    /// Draw no solution twice.
    pub distinct: bool,
    /// How many threads to use.
    pub threads: Threads,
    /// Reports progress, and stops the drawing.
    pub monitor: Monitor,
}

impl Default for SampleOptions {
    fn default() -> Self {
        let (seed, distinct, threads, monitor) = Default::default();
        Self { count: 1, seed, distinct, threads, monitor }
    }
}

/// Why there are no samples, or no more.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    /// The board is larger than [`MAX_SIZE`].
    #[error("sample takes a board size from 0 to {MAX_SIZE}, not {0}")]
    TooLarge(u32),
    /// It is proved that the board has no solution.
    #[error("the board has no solution")]
    NoSolution,
    /// More distinct samples were asked for than there are solutions.
    #[error("the board has only {0} distinct solutions")]
    TooFew(u128),
    /// The same, as far as a chain can tell.
    #[error("only {0} distinct solutions turned up, and the board may have no more")]
    RanDry(u64),
    /// The monitor stopped the drawing.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The board is past the estimator's reach.
    #[error(transparent)]
    Estimate(EstimateError),
}

/// A way to draw the columns of a residual's rows.
trait Source: Send + Sync {
    fn draw(
        &self,
        random: &mut Random,
        searcher: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Stopped>;
}

/// The samples, as they are drawn. After an error there are no more.
pub struct Samples {
    method: Method,
    drawn: Box<dyn Iterator<Item = Result<Solution, Stopped>> + Send>,
    seen: Option<HashSet<Solution>>,
    given: u64,
    wanted: u64,
    monitor: Monitor,
}

/// Solutions that are drawn uniformly and independently.
///
/// ```
/// use queens::{Board, SampleOptions};
///
/// let options = SampleOptions { count: 3, seed: Some(1), ..Default::default() };
/// let samples: Vec<_> = queens::sample(&Board::new(100)?, &options)?.collect::<Result<_, _>>()?;
/// assert_eq!(samples.len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sample(board: &Board, options: &SampleOptions) -> Result<Samples, SampleError> {
    if board.size() > MAX_SIZE {
        return Err(SampleError::TooLarge(board.size()));
    }
    let reduced =
        unless_unsolvable(Reduced::new(board, &options.monitor))?.ok_or(SampleError::NoSolution)?;
    let (method, source) = source(board, &reduced, options)?;
    let (seed, monitor) = (options.seed.unwrap_or_else(Random::fresh_seed), options.monitor.part());
    // A job is a few samples, so that handing them on costs little beside drawing them.
    let per_job =
        if method == Method::Exact { (1 << 12) / u64::from(board.size() + 1) + 1 } else { 1 }
            .min(options.count.max(1));
    let jobs = 0..if options.distinct { u64::MAX } else { options.count.div_ceil(per_job) };
    let shared = Arc::new((board.clone(), reduced.queens));
    let new_worker = || {
        let (source, shared, monitor, mut searcher) =
            (Arc::clone(&source), Arc::clone(&shared), monitor.clone(), Searcher::best());
        move |job: u64| {
            let draw = |index| {
                let columns =
                    source.draw(&mut Random::stream(seed, index), &mut searcher, &monitor)?;
                let solution = Solution::unchecked(merge(&shared.1, columns, &monitor)?);
                assert!(shared.0.is_solved_by(&solution), "a sample failed the verifier");
                monitor.check().map(|()| solution)
            };
            Vec::from_iter((job * per_job..(job + 1) * per_job).map(draw))
        }
    };
    let threads = if options.count > 1 { options.threads.get() } else { 1 };
    let drawn = Box::new(pipeline::in_order(jobs, threads, monitor.clone(), new_worker).flatten());
    let (seen, monitor) = (options.distinct.then(HashSet::new), options.monitor.clone());
    Ok(Samples { method, drawn, seen, given: 0, wanted: options.count, monitor })
}

fn source(
    board: &Board,
    reduced: &Reduced,
    options: &SampleOptions,
) -> Result<(Method, Arc<dyn Source>), SampleError> {
    let monitor = &options.monitor;
    if let Some(swaps) = Swaps::new(board, &reduced.residual, monitor)? {
        return Ok((Method::Swaps, Arc::new(swaps)));
    } else if !reduced.is_solvable(options.threads, monitor)? {
        return Err(SampleError::NoSolution);
    }
    let root =
        estimate::root_of(reduced, options.threads, monitor).map_err(|error| match error {
            EstimateError::NoneFound => Stopped.into(),
            error => SampleError::Estimate(error),
        })?;
    if !estimate::is_quick(&root, monitor)? {
        return Ok((Method::Waves, Arc::new(WaveChain::new(root.open, monitor)?)));
    }
    match Listed::new(root, monitor)? {
        listed if options.distinct && listed.len() < options.count.into() => {
            Err(SampleError::TooFew(listed.len()))
        }
        listed => Ok((Method::Exact, Arc::new(listed))),
    }
}

impl Samples {
    /// How they are drawn.
    pub fn method(&self) -> Method {
        self.method
    }

    fn draw(&mut self) -> Result<Solution, SampleError> {
        for repeats in 0.. {
            let solution = self.drawn.next().expect("there is a job for every sample")?;
            if self.seen.as_mut().is_none_or(|seen| seen.insert(solution.clone())) {
                return Ok(solution);
            } else if self.method != Method::Exact && repeats > MOST_REPEATS + 20 * self.given {
                break;
            }
        }
        Err(SampleError::RanDry(self.given))
    }
}

impl Iterator for Samples {
    type Item = Result<Solution, SampleError>;

    fn next(&mut self) -> Option<Self::Item> {
        let sample = (self.given < self.wanted).then(|| self.draw())?;
        self.given = if sample.is_ok() { self.given + 1 } else { self.wanted };
        self.monitor.set_fraction(self.given as f64 / self.wanted as f64);
        Some(sample)
    }
}
