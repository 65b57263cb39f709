//! The record of a count: its checkpoint files, their shards, and adding them up.

mod autosave;
mod ledger;
mod merge;
mod shard;

pub use autosave::{Autosave, Notice};
pub(crate) use ledger::{
    Claim, Header, Ledger, Opening, RECORD_LEN, Record, Writer, record_during,
};
pub use ledger::{FileProblem, Progress, Source};
pub use merge::{Difference, Merged, Recheck, Unfinished, UnitRow};
pub use shard::{BadShard, Shard};
