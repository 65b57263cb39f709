//! Why a count can fail.

use std::path::PathBuf;

use super::{
    FileProblem, GpuError, MAX_EMPTY_SIZE, MAX_SIZE, Method, Mismatch, Progress, Unfinished,
};
use crate::memory::OutOfMemory;
use crate::monitor::Stopped;
use crate::simd::Unsupported;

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
    /// A forecast ran out of time before it had timed anything.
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
