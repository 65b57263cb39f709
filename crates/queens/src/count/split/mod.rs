//! The colour split: what is added up, whichever device does the adding.
//!
//! Queens on different colours never share a diagonal, so the colours meet only through rows and
//! columns:
//!
//! ```text
//! Q = sum over row sets R and column sets C of  black(R, C) * white(other rows, other columns)
//! ```
//!
//! Each colour splits again by the parity of its rows into two *quarters*, so R is a pair
//! (even rows, odd rows) and C is a pair (even columns, odd columns). A colour's count is the
//! number of pairs of quarter placements that share no diagonal.
//!
//! A [`Unit`] fixes R and sums over C. A [`Level`] holds the units with the same number of black
//! queens on even rows, and knows which of them symmetry makes redundant.

mod chains;
mod cost;
pub(crate) mod cpu;
mod families;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
pub(crate) mod gpu;
mod gpu_error;
mod level;
mod lines;
mod lists;
#[cfg(test)]
pub(crate) mod reference;
mod shape;
pub(crate) mod tuning;
mod unit;

pub use gpu_error::GpuError;
pub(crate) use level::{Column, Folding, Level};
pub(crate) use lines::Parity;
pub(crate) use lists::LIST_BYTES;
pub(crate) use shape::{Contents, Frame};
pub(crate) use unit::{Colour, Unit};
