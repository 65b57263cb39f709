//! Place n queens on an n x n board so that none attacks another.
//!
//! A [`Board`] is the question: a size, and perhaps some placed queens, blocked squares and
//! excluded diagonals. The jobs are [`solve()`], [`list()`], [`count()`],
//! [`estimate()`], [`sample()`], [`generate()`] and [`mark`].
//! Rows and columns count from 0, and row 0 is at the top.
//!
//! ```
//! use queens::{Board, Square};
//!
//! let board = Board::new(8)?;
//! assert_eq!(queens::count(&board, &Default::default())?.total, 92);
//!
//! let board = board.with_placed([Square::new(4, 1), Square::new(3, 3)])?;
//! assert_eq!(queens::list(&board, &Default::default())?.count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The tests of the engines share their boards with those of the public interface.
#[cfg(test)]
extern crate self as queens;

pub mod audit;
pub mod backtrack;
mod bits;
pub mod board;
pub mod count;
pub mod estimate;
mod frontier;
pub mod generate;
pub mod list;
pub mod mark;
mod memory;
mod monitor;
pub mod notation;
mod pipeline;
mod random;
pub mod sample;
pub mod simd;
pub mod solve;
pub mod textbook;
pub mod trace;
mod watch;

pub use board::{Board, Diagonal, Fault, Line, Solution, Square, Symmetry};
pub use count::{CountOptions, count};
pub use estimate::{EstimateOptions, estimate};
pub use generate::{GenerateOptions, generate};
pub use list::{ListOptions, list};
pub use memory::OutOfMemory;
pub use monitor::{Monitor, Stopped, Threads};
pub use sample::{SampleOptions, sample};
pub use solve::{SolveOptions, Verdict, solve};
pub use trace::{Trace, TraceOptions};
pub use watch::{Watch, watch};
