//! The methods that meet each solution, for small boards and for those with many constraints.

mod bitmask;
mod tightest;

pub(crate) use bitmask::Search;
pub(crate) use tightest::{Start, Tightest};
