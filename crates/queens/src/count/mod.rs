//! Counting solutions.
//!
//! A [`Plan`] cuts a count into numbered units. Workers turn units into values, and the total is
//! their sum divided by a small number. A [`Job`] can record the values in a checkpoint, and can
//! keep to one [`Shard`] of the units; [`Merged`] adds checkpoints up.

mod autosave;
mod cpu;
mod device;
mod estimate;
mod gpu;
mod job;
mod ledger;
mod lists;
mod merge;
mod plan;
mod published;
mod run;
mod search;
mod shard;
mod split;
mod tightest;
mod tuning;

use std::path::PathBuf;

pub use autosave::{Autosave, Notice};
pub use device::Device;
pub use estimate::Estimate;
pub use gpu::GpuError;
pub use job::Job;
pub use ledger::{FileProblem, Progress, Source};
pub use merge::{Difference, Merged, Recheck, Unfinished, UnitRow};
pub use plan::Plan;
pub use published::Mismatch;
pub(crate) use published::ln_expansion;
pub use shard::{BadShard, Shard};

use crate::board::Board;
use crate::memory::OutOfMemory;
use crate::monitor::{Monitor, Stopped, Threads};
use crate::simd::{SimdLevel, Unsupported};

/// The largest board that can be counted, if its constraints leave little enough to decide.
pub const MAX_SIZE: u32 = crate::list::MAX_SIZE;
/// The largest empty board that can be counted, and the largest for the split and backtrack methods.
pub const MAX_EMPTY_SIZE: u32 = 32;

/// A way to count.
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
#[strum(serialize_all = "lowercase")]
pub enum Method {
    /// Whichever is faster for the board.
    #[default]
    Auto,
    /// The bit-sliced colour split.
    Split,
    /// A bitmask search, row by row.
    Backtrack,
    /// The solver's search, which branches on the row or column with the fewest open squares.
    Tightest,
}

/// The settings of [`count`].
#[derive(Clone, Debug, Default)]
pub struct CountOptions {
    /// How to count.
    pub method: Method,
    /// Count classes under the board's symmetries.
    pub unique: bool,
    /// A file that records finished units, so that the same call resumes after a stop or a crash.
    pub checkpoint: Option<PathBuf>,
    /// What does the counting.
    pub device: Device,
    /// Which vector instructions to use.
    pub simd: SimdLevel,
    /// How many threads to use.
    pub threads: Threads,
    /// Reports progress, and stops the count.
    pub monitor: Monitor,
}

/// The result of [`count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    /// The number of solutions, or of classes.
    pub total: u128,
    /// The method that was used.
    pub method: Method,
}

impl Count {
    /// The count that the sum of all the plan's units gives, if no check refutes it.
    fn checked(plan: &Plan, sum: u128) -> Result<Self, CountError> {
        let total = plan.total(sum)?;
        published::check(plan, total)?;
        Ok(Self { total, method: plan.method() })
    }
}

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum CountError {
    /// The board is larger than [`MAX_SIZE`].
    #[error("count takes a board size from 0 to {MAX_SIZE}, not {0}")]
    TooLarge(u32),
    /// The board is larger than [`MAX_EMPTY_SIZE`], and the method is one that stops there.
    #[error("the {0} method takes a board size from 0 to {MAX_EMPTY_SIZE}, not {1}")]
    TooLargeFor(Method, u32),
    /// The board has solutions, and far too many ways to look for them.
    #[error(
        "counting this board would take over a thousand years, as its {empty_rows} empty rows have \
         too many open squares; an empty board can be counted up to size {MAX_EMPTY_SIZE}, and \
         estimate takes larger ones"
    )]
    Hopeless {
        /// How many rows have no placed or forced queen.
        empty_rows: u32,
    },
    /// The count would not fit in memory.
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// The monitor stopped the count.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The processor lacks the SIMD level.
    #[error(transparent)]
    Unsupported(#[from] Unsupported),
    /// A GPU is missing, or failed.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// A method that backtracks was asked of a GPU.
    #[error("a GPU counts by the split method only, not by backtrack or tightest")]
    BacktrackOnGpu,
    /// A worker thread panicked.
    #[error("a worker thread failed, so there is no count")]
    WorkerPanicked,
    /// A partial count outgrew the widest cell.
    #[error("a partial count outgrew 32 bits, so there is no count")]
    Overflow,
    /// The units' values cannot all be right.
    #[error(
        "the units add up to {sum}, which is no multiple of {divisor}, so one of them is wrong"
    )]
    Indivisible {
        /// The sum of the values.
        sum: u128,
        /// What a right sum is a multiple of.
        divisor: u32,
    },
    /// The total disagrees with the literature.
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    /// A checkpoint was refused, or its disk failed.
    #[error("{}: {problem}", path.display())]
    File {
        /// The checkpoint.
        path: PathBuf,
        /// What is wrong.
        problem: FileProblem,
    },
    /// Two sound records give one unit different values.
    #[error(
        "the records conflict: unit {unit} is {} in {} but {} in {}",
        values[0], paths[0].display(), values[1], paths[1].display()
    )]
    Conflict {
        /// The unit's number.
        unit: u64,
        /// Its values.
        values: [u128; 2],
        /// The checkpoint that has each.
        paths: Box<[PathBuf; 2]>,
    },
    /// An estimate ran out of time before it had timed anything.
    #[error("no sample of the count finished in time, so there is no estimate")]
    NoSample,
    /// A shard's only result is its checkpoint.
    #[error("a shard needs a checkpoint to record its units in")]
    NeedsCheckpoint,
    /// Every file to merge ends within its header.
    #[error("the files hold no units yet; run their counts again")]
    NothingRecorded,
    /// The merged checkpoints lack some units.
    #[error("units are missing: {progress}; {unfinished}")]
    Incomplete {
        /// How far the count is.
        progress: Progress,
        /// What to run again.
        unfinished: Unfinished,
    },
}

impl CountError {
    /// Whether the question is at fault, and not the machine or the program.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::File { problem, .. } => !problem.is_disk_failure(),
            Self::TooLarge(_)
            | Self::TooLargeFor(..)
            | Self::Hopeless { .. }
            | Self::Unsupported(_)
            | Self::BacktrackOnGpu
            | Self::Conflict { .. }
            | Self::NeedsCheckpoint => true,
            _ => false,
        }
    }
}

/// Counts the board's solutions. A count of an empty board is checked against published values.
pub fn count(board: &Board, options: &CountOptions) -> Result<Count, CountError> {
    let count = Job::new(board, Shard::WHOLE, options)?.run()?;
    Ok(count.expect("the whole of a count has a total"))
}
