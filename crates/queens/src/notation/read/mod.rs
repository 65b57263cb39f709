//! Reading boards and answers, in whatever form they come.
//!
//! ```text
//! clean     plain signs for fancy ones, and no comments
//! outline   names and their data; a line is skipped only if it cannot be data
//! form      each form reads all of the queens or declines, and only one meaning may be left
//! record    the size and the constraints join the queens
//! doubt     the board is refused if a word that was skipped may have changed it
//! ```
//!
//! Where a text can mean two boards, it is refused, and the [`Problem`] says which option settles it.

pub(super) mod clean;
pub(super) mod doubt;
pub(super) mod error;
mod extent;
mod line;
pub(super) mod outline;
mod record;
pub(super) mod rows;
pub(super) mod sentence;
mod source;
pub(super) mod token;
pub(super) mod words;

use std::sync::Arc;

use error::{Decline, Parsed, line_breaks};
pub use error::{Position, Problem, ReadError};
use outline::Outline;
use record::Record;
pub use rows::MAX_DEPTH;
use rows::{Gap, Passage};
pub use source::{MAX_BYTES, read_file, read_puzzle_from, read_text};
use token::offset;

pub use super::form::picture::MAX_BLOCKED;
use super::form::{Context, Found, Purpose, clingo, pgn, sat, squares};
use super::{Base, Form, Naming, Signs, Star};
use crate::board::{Board, Fault, Square};

/// What a text may leave open.
#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// The board's size. A text that shows another is refused.
    pub size: Option<u32>,
    /// The number of the first row and column, where the form does not fix it.
    pub base: Option<Base>,
    /// What `*` means.
    pub star: Option<Star>,
    /// What the signs of a drawing mean.
    pub signs: Signs,
    /// The only form to read the queens in.
    pub form: Option<Form>,
    /// Take only so many of the excluded diagonals, from the first.
    pub diagonals: Option<usize>,
    /// Refuse a larger board.
    pub max_size: u32,
}

impl Default for ReadOptions {
    fn default() -> Self {
        let (size, base, star, signs, form, diagonals) = Default::default();
        Self { size, base, star, signs, form, diagonals, max_size: Board::MAX_SIZE }
    }
}

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The board.
    pub board: Board,
    /// The remarks, comments and frames that are no part of it: each one's line, and its text.
    pub skipped: Vec<(usize, String)>,
}

/// Queens that are offered as a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The board that it answers, as far as the text says.
    pub board: Arc<Board>,
    /// The queens as given. They may be too few, too many or off the board.
    pub queens: Vec<Square>,
    /// How the text names squares.
    pub naming: Naming,
    /// The line where it starts.
    pub line: usize,
}

impl Placement {
    /// Why it is not a solution of its board.
    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.board.faults(self.queens.clone())
    }
}

/// An answer to check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Some queens.
    Placement(Placement),
    /// The claim that there is no solution: `NO SOLUTION`, `UNSATISFIABLE`, or an empty list.
    NoSolution {
        /// The board that it is about.
        board: Board,
        /// Its line.
        line: usize,
        /// Whether it is an empty list or an empty text, and has no words.
        is_silent: bool,
    },
}

/// The one board in a text. Its queens are placed queens.
///
/// ```
/// use queens::Square;
/// use queens::notation::read_board;
///
/// let board = read_board(".Q..\n....\n..#.\n....", &Default::default())?;
/// assert_eq!(board.placed(), [Square::new(0, 1)]);
/// assert_eq!(board.blocked(), [Square::new(2, 2)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_board(text: &str, options: &ReadOptions) -> Result<Board, ReadError> {
    Ok(read_puzzle(text, options)?.board)
}

/// The one board in a text, and what was skipped to read it.
pub fn read_puzzle(text: &str, options: &ReadOptions) -> Result<Puzzle, ReadError> {
    let clean::Cleaned { text, mut comments } = cleaned(text, options)?;
    let mut only = None;
    let mut take = |board: Arc<Board>, Found { at, size, queens, naming, .. }| {
        if only.is_some() {
            return Err(Decline::saying(at, "expected one board, found a second here"));
        } else if let Some(&queen) = queens.iter().find(|queen| queen.row.max(queen.column) >= size)
        {
            return Err(Decline::saying(at, naming.fault(Fault::Outside(queen), size)));
        }
        only = Some(Arc::unwrap_or_clone(board).with_placed(queens).expect(record::CHECKED));
        Ok(())
    };
    let read =
        read(&text, &comments, Context::new(options, Purpose::Board), &mut |event| match event {
            Event::Queens(board, found) => take(board, found),
            Event::Denial(..) => Ok(()),
        });
    let (skipped, diagonals) = read.map_err(|decline| decline.locate(&text))?;
    let board = only.ok_or_else(|| Decline::no_board(&text).locate(&text))?;
    if let Some(wanted) = options.diagonals.filter(|&wanted| wanted > diagonals) {
        let message =
            format!("cannot take the first {wanted} excluded diagonals: the board has {diagonals}");
        return Err(Problem::Malformed(message).into());
    }
    comments.extend(skipped.into_iter().map(|line| (offset(&text, line), line)));
    comments.sort_unstable();
    let mut lines = Lines::new(&text);
    let skipped = comments
        .into_iter()
        .map(|(at, line)| (lines.number_of(&text[at..]), line.trim().to_owned()));
    Ok(Puzzle { board, skipped: skipped.collect() })
}

/// Hands each answer in a text to `each`, in order, and returns how many there were.
pub fn read_answers(
    text: &str,
    options: &ReadOptions,
    mut each: impl FnMut(Answer),
) -> Result<usize, ReadError> {
    let text = cleaned(text, options)?.text;
    let (mut count, mut lines) = (0, Lines::new(&text));
    let read = read(&text, &[], Context::new(options, Purpose::Check), &mut |event| {
        count += 1;
        each(match event {
            Event::Queens(board, Found { at, queens, naming, .. }) => {
                Answer::Placement(Placement { board, queens, naming, line: lines.number_of(at) })
            }
            Event::Denial(board, at) => {
                Answer::NoSolution { board, line: lines.number_of(at), is_silent: is_silent(at) }
            }
        });
        Ok(())
    });
    read.map(|_| count).map_err(|decline| decline.locate(&text))
}

/// Like [`read_answers`], for the placements alone.
pub fn read_placements(
    text: &str,
    options: &ReadOptions,
    mut each: impl FnMut(Placement),
) -> Result<usize, ReadError> {
    let mut count = 0;
    read_answers(text, options, |answer| {
        if let Answer::Placement(placement) = answer {
            count += 1;
            each(placement);
        }
    })?;
    Ok(count)
}

/// A list of squares of a board of that size: `b4,d5`, or pairs of row and column in that base.
pub fn read_squares(text: &str, size: u32, base: Base) -> Result<Vec<Square>, ReadError> {
    let options = ReadOptions { size: Some(size), ..Default::default() };
    let text = cleaned(text, &options)?.text;
    let context = Context { base: Some(base), ..Context::new(&options, Purpose::Board) };
    let found = squares::read(&[Passage::new(&text, Gap::Name)], context);
    Ok(found
        .map_err(|decline| decline.locate(&text))?
        .into_iter()
        .flat_map(|found| found.queens)
        .collect())
}

fn cleaned<'a>(text: &'a str, options: &ReadOptions) -> Result<clean::Cleaned<'a>, ReadError> {
    if text.len() as u64 > MAX_BYTES {
        return Err(Problem::TooLong.into());
    } else if text.contains('\0') {
        let message = "expected text, found a binary file; save a spreadsheet as CSV";
        return Err(Problem::Malformed(message.into()).into());
    }
    Ok(clean::clean(text, &options.signs))
}

/// What a text says, one thing at a time.
enum Event<'a> {
    Queens(Arc<Board>, Found<'a>),
    Denial(Board, &'a str),
}

/// Reads the whole text. It returns what was skipped, and the number of diagonals listed.
fn read<'a>(
    text: &'a str,
    comments: &[(usize, &str)],
    context: Context,
    each: &mut dyn FnMut(Event<'a>) -> Parsed<'a, ()>,
) -> Parsed<'a, (Vec<&'a str>, usize)> {
    // A program's own file has lines that would mean something else in a typed one.
    let programs = [sat::read, clingo::read, pgn::read];
    if let Some(reading) = programs.iter().find_map(|read| read(text, context)) {
        let reading = reading?;
        if reading.found.is_empty() {
            each(Event::Denial(Record::default().denied(text, context)?, text))?;
        }
        for found in reading.found {
            each(Event::Queens(Arc::new(Board::new(found.size).expect(record::CHECKED)), found))?;
        }
        return Ok((reading.skipped, 0));
    }
    let Outline { records, mut remarks, mut doubts, signs, .. } =
        Outline::of(text, context.purpose, context.signs)?;
    comments.iter().for_each(|&(at, comment)| doubts.note_comment(comment, &text[at..]));
    let context = Context { signs, ..context };
    // For a board without solutions, `list` prints nothing, or two brackets.
    let silence =
        (is_silent(text) && (context.size.is_some() || text.contains('['))).then_some(text);
    for record in &records {
        remarks.extend(record.read(context, |board, found| {
            doubts.judge(&found, &board, context.purpose)?;
            each(Event::Queens(board, found))
        })?);
        if let Some(at) = record.denial.or(silence).filter(|_| context.purpose == Purpose::Check) {
            each(Event::Denial(record.denied(at, context)?, at))?;
        }
    }
    Ok((remarks, records.iter().map(Record::listed_diagonals).sum()))
}

fn is_silent(text: &str) -> bool {
    text.trim_start_matches([' ', '\t', '\n', '[', ']']).is_empty()
}

/// Counts lines as the places that it is asked about move down the text.
struct Lines<'a> {
    text: &'a str,
    counted_to: usize,
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, counted_to: 0, number: 1 }
    }

    fn number_of(&mut self, slice: &str) -> usize {
        let (from, to) = (self.counted_to, offset(self.text, slice));
        let breaks = line_breaks(&self.text[from.min(to)..from.max(to)]);
        self.number = if to < from { self.number - breaks } else { self.number + breaks };
        self.counted_to = to;
        self.number
    }
}
