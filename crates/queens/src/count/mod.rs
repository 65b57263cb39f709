//! Counting solutions.
//!
//! A [`Plan`] cuts a count into numbered units. Workers turn units into values, and the total is
//! their sum divided by a small number. A [`Job`] can record the values in a checkpoint, and can
//! keep to one [`Shard`] of the units; [`Merged`] adds checkpoints up.

mod error;
mod forecast;
mod job;
mod options;
mod plan;
mod published;
mod record;
mod run;
mod search;
// Some of the lists' forms are only for a card.
#[cfg_attr(not(feature = "gpu"), allow(dead_code, unused_imports))]
mod split;
mod worker;

pub use error::CountError;
pub use forecast::Forecast;
pub use job::Job;
pub use options::{CountOptions, Device, Method};
pub use plan::Plan;
pub use published::Mismatch;
pub(crate) use published::ln_expansion;
pub use record::{
    Autosave, BadShard, Difference, FileProblem, Merged, Notice, Progress, Recheck, Shard, Source,
    Unfinished, UnitRow,
};
pub use split::GpuError;

use crate::board::Board;

/// The largest board that can be counted, if its constraints leave little enough to decide.
pub const MAX_SIZE: u32 = crate::list::MAX_SIZE;
/// The largest empty board that can be counted, and the largest for the split and backtrack methods.
pub const MAX_EMPTY_SIZE: u32 = 32;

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

/// Counts the board's solutions. A count of an empty board is checked against published values.
pub fn count(board: &Board, options: &CountOptions) -> Result<Count, CountError> {
    let count = Job::new(board, Shard::WHOLE, options)?.run()?;
    Ok(count.expect("the whole of a count has a total"))
}
