//! Reading and writing boards and solutions.

pub mod chess;
pub(crate) mod class;
mod digits;
pub mod dimacs;
mod form;
mod framing;
mod naming;
mod read;
mod show;
mod style;
pub(crate) mod worksheet;

pub use form::Form;
pub(crate) use form::json::ShownBoard;
pub use form::signs::{BadSigns, Meaning, Signs, Star};
pub use framing::Framing;
pub use naming::Naming;
pub use read::{
    Answer, MAX_BLOCKED, MAX_BYTES, MAX_DEPTH, Placement, Position, Problem, Puzzle, ReadError,
    ReadOptions, read_answers, read_board, read_file, read_placements, read_puzzle,
    read_puzzle_from, read_squares, read_text,
};
pub use show::BoardFormat;
pub use style::{Base, Format, Style, Unsuitable};
