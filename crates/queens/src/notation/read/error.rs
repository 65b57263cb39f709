//! Why a text cannot be read, and where.

use std::fmt::{self, Display};
use std::io;

use super::token::offset;
use super::{MAX_BLOCKED, MAX_BYTES, MAX_DEPTH};
use crate::notation::Form;

/// A place in a text. Both count from 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// What is wrong with a text.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The text breaks the rules of its form; the message says what was expected.
    #[error("{0}")]
    Malformed(String),
    /// The text asks about another puzzle, which is named.
    #[error("this is a variant that queens does not solve: {0}")]
    Variant(&'static str),
    /// [`ReadOptions::size`](super::ReadOptions::size) would settle it.
    #[error("this does not show the size of the board")]
    NeedsSize,
    /// [`ReadOptions::size`](super::ReadOptions::size) would settle it.
    #[error("this may be a board of size {0} or of size {1}")]
    TwoSizes(u32, u32),
    /// [`ReadOptions::form`](super::ReadOptions::form) would settle it.
    #[error("this reads in two ways, as {0} and as {1}")]
    TwoForms(Form, Form),
    /// [`ReadOptions::base`](super::ReadOptions::base) would settle it.
    #[error("these numbers do not show whether they count from 0 or from 1")]
    NeedsBase,
    /// [`ReadOptions::star`](super::ReadOptions::star) would settle it.
    #[error("* may be a queen or a blocked square")]
    NeedsStar,
    /// [`ReadOptions::signs`](super::ReadOptions::signs) would settle it.
    #[error("it is not clear whether {0:?} is a queen, a free square or a blocked one")]
    NeedsSigns(char),
    /// The board is larger than [`ReadOptions::max_size`](super::ReadOptions::max_size).
    #[error("the board size must be a whole number from 0 to {max}, not {size}")]
    TooLarge {
        /// The size in the text.
        size: usize,
        /// The limit.
        max: u32,
    },
    /// The text is longer than [`MAX_BYTES`].
    #[error("the input is longer than the limit of {} GiB", MAX_BYTES >> 30)]
    TooLong,
    /// A drawing has more blocked squares than [`MAX_BLOCKED`].
    #[error("the drawing has more blocked squares than the limit of {MAX_BLOCKED}")]
    TooManyBlocked,
    /// Brackets nest deeper than [`MAX_DEPTH`].
    #[error("brackets nest deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Why a text cannot be read.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    /// Where, unless the problem is with the text as a whole.
    pub position: Option<Position>,
    /// What.
    pub problem: Problem,
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.problem.fmt(f)
    }
}

impl<P: Into<Problem>> From<P> for ReadError {
    fn from(problem: P) -> Self {
        Self { position: None, problem: problem.into() }
    }
}

/// How far a form got before it declined.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// The text is plainly in another form.
    Nowhere,
    /// To this address in the text.
    To(usize),
    /// It read every token, but they do not make a board.
    End,
}

/// Why a text is declined, at a slice of it. The readers pass slices around and count no lines.
pub struct Decline<'a> {
    at: &'a str,
    pub problem: Problem,
    pub reach: Reach,
}

pub type Parsed<'a, T> = Result<T, Decline<'a>>;

impl<'a> Decline<'a> {
    pub fn new(at: &'a str, problem: Problem) -> Self {
        Self { at, problem, reach: Reach::To(at.as_ptr().addr()) }
    }

    pub fn saying(at: &'a str, message: impl Display) -> Self {
        Self::new(at, Problem::Malformed(message.to_string()))
    }

    pub fn expected(what: impl Display, found: &'a str) -> Self {
        const SHOWN: usize = 24;
        let mut line = found.chars().take_while(|&c| c != '\n');
        let shown: String = line.by_ref().take(SHOWN).collect();
        let more = if line.next().is_some() { "..." } else { "" };
        match shown.trim() {
            "" => Self::saying(found, format_args!("expected {what}, found nothing")),
            // The debug form keeps control characters away from the terminal.
            shown => Self::saying(found, format_args!("expected {what}, found {shown:?}{more}")),
        }
    }

    /// For a text that is in no form at all, or not in this one.
    pub fn no_board(at: &'a str) -> Self {
        let wanted = "a board (a size, a grid, columns, squares, FEN, or n = 8 and constraints)";
        Self::expected(wanted, at.trim_start()).reaching(Reach::Nowhere)
    }

    pub fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Whichever of the two got further, and in a tie the other.
    pub fn or_further(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |decline| decline.reach)
    }

    pub fn at_end(self) -> Self {
        self.reaching(Reach::End)
    }

    pub fn locate(self, text: &str) -> ReadError {
        let before = &text[..offset(text, self.at)];
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        let position = Some(Position { line: 1 + line_breaks(before), column });
        ReadError { position, problem: self.problem }
    }
}

pub fn line_breaks(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}
