//! From a BOARD argument and its options to a board.

use std::fs::File;
use std::io::stdin;
use std::path::Path;
use std::sync::mpsc::channel;

use clap::Args;
use queens::notation::{self, Base, Form, Problem, Puzzle, ReadError, ReadOptions, Signs, Star};
use queens::{Board, Monitor, Square};

use crate::exit::{Failure, printable};
use crate::options::one_of;

#[derive(Args, Clone)]
pub struct BoardOptions {
    /// Queens that must stay: chess names such as b4,d5, or row:column pairs such as 5:2,4:4
    #[arg(long, value_name = "SQUARES")]
    place: Vec<String>,
    /// Squares where no queen may stand, such as c3,f6
    #[arg(long, value_name = "SQUARES")]
    block: Vec<String>,
    /// Take only the first D of the file's excluded diagonals [default: all]
    #[arg(long, value_name = "D")]
    diagonals: Option<usize>,
    /// The board's size, for a file that does not show it, such as a bare list of squares
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(Board::MAX_SIZE)))]
    size: Option<u32>,
    /// What * means on a drawn board
    #[arg(long, value_parser = one_of::<Star>())]
    star: Option<Star>,
    /// What the signs of a drawn board mean, such as queen=X,free=O,blocked=*
    #[arg(long)]
    signs: Option<Signs>,
    /// The form of the file's queens, for a file that reads in two ways
    #[arg(long, value_parser = one_of::<Form>())]
    form: Option<Form>,
    /// The number of the first row and column [default: 1]
    #[arg(long, value_parser = one_of::<Base>())]
    base: Option<Base>,
}

impl BoardOptions {
    /// The base in which to print rows and columns.
    pub fn base(&self) -> Base {
        self.base.unwrap_or_default()
    }

    /// Whether the user named squares as chess players do, so that messages should too.
    pub fn uses_chess_names(&self) -> bool {
        self.place.iter().chain(&self.block).any(|list| list.contains(char::is_alphabetic))
    }

    /// The board that the argument names, for a command that takes sizes up to `max_size`.
    pub fn load(&self, argument: &str, max_size: u32) -> Result<Board, Failure> {
        Ok(self.load_puzzle(argument, max_size)?.board)
    }

    /// The same, unless the monitor's time runs out first. Neither a stream that stalls nor a
    /// parser can be stopped, so a file is read on a thread that can be left behind.
    pub fn load_within(
        &self,
        argument: &str,
        max_size: u32,
        monitor: &Monitor,
    ) -> Result<Board, Failure> {
        let Some(left) = monitor.time_left().filter(|_| !is_size(argument)) else {
            return self.load(argument, max_size);
        };
        let (options, argument, (sender, loaded)) = (self.clone(), argument.to_owned(), channel());
        let load = move || sender.send(options.load(&argument, max_size));
        std::thread::Builder::new().spawn(load).map_err(Failure::no_thread)?;
        loaded.recv_timeout(left).unwrap_or(Err(Failure::Stopped))
    }

    /// The same as [`Self::load`], with the lines of the file that were skipped.
    pub fn load_puzzle(&self, argument: &str, max_size: u32) -> Result<Puzzle, Failure> {
        let options = ReadOptions { max_size, ..self.read_options() };
        let Puzzle { board, skipped } = if is_size(argument) {
            let size =
                argument.parse::<u32>().ok().filter(|&size| size <= max_size).ok_or_else(|| {
                    Failure::BadInput(format!(
                        "the board size must be a whole number from 0 to {max_size}, not {argument}"
                    ))
                })?;
            if let Some(other) = self.size.filter(|&other| other != size) {
                return Err(Failure::BadInput(format!(
                    "the size is {size}, but --size says {other}"
                )));
            }
            if self.diagonals > Some(0) {
                return Err(Failure::bad_input("--diagonals needs a file that lists diagonals"));
            }
            Puzzle { board: Board::new(size).map_err(Failure::bad_input)?, skipped: Vec::new() }
        } else {
            match argument {
                "-" => notation::read_puzzle_from(stdin().lock(), &options),
                path => File::open(path)
                    .map_err(ReadError::from)
                    .and_then(|file| notation::read_puzzle_from(file, &options)),
            }
            .map_err(|error| misread(argument, &error))?
        };
        Ok(Puzzle { board: self.with_squares(board).map_err(Failure::BadInput)?, skipped })
    }

    pub fn read_options(&self) -> ReadOptions {
        let Self { size, base, star, signs, form, diagonals, .. } = *self;
        ReadOptions {
            size,
            base,
            star,
            signs: signs.unwrap_or_default(),
            form,
            diagonals,
            ..Default::default()
        }
    }

    /// Adds `--place` and `--block`.
    pub fn with_squares(&self, board: Board) -> Result<Board, String> {
        let placed = self.squares("--place", &self.place, board.size())?;
        let blocked = self.squares("--block", &self.block, board.size())?;
        board
            .with_placed(placed)
            .and_then(|board| board.with_blocked(blocked))
            .map_err(|error| error.to_string())
    }

    fn squares(&self, option: &str, lists: &[String], size: u32) -> Result<Vec<Square>, String> {
        let mut squares = Vec::new();
        for list in lists {
            let read = notation::read_squares(list, size, self.base());
            let counts_from_zero = || notation::read_squares(list, size, Base::Zero).is_ok();
            squares.extend(read.map_err(|error| {
                let remedy =
                    if counts_from_zero() { "; to count from 0, add --base 0" } else { "" };
                format!("{option}: {}{remedy}", error.problem)
            })?);
        }
        Ok(squares)
    }
}

/// Whether the argument is meant as a size, however bad a one. A file named 8 is `./8`.
fn is_size(argument: &str) -> bool {
    let digits = argument.trim_start_matches(['-', '+']);
    let is_plain = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let is_numeric = digits.contains(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,_^eE+-".contains(&byte));
    is_plain || argument.is_empty() || is_numeric && !Path::new(argument).exists()
}

/// The text of a file, or of standard input for `-`.
pub fn text_of(argument: &str) -> Result<String, Failure> {
    match argument {
        "-" => notation::read_text(stdin().lock()),
        path => notation::read_file(path),
    }
    .map_err(|error| misread(argument, &error))
}

/// Names the source of the error, and the option that would settle it.
pub fn misread(source: &str, error: &ReadError) -> Failure {
    let remedy = match error.problem {
        Problem::NeedsSize => "; give it with --size N",
        Problem::TwoSizes(..) => "; say which with --size N",
        Problem::TwoForms(one, other) => {
            &format!("; say which with --form {one} or --form {other}")
        }
        Problem::NeedsSigns(_) => {
            "; say what the signs mean, as in --signs queen=X,free=O,blocked=*"
        }
        Problem::NeedsBase => "; say which with --base 0 or --base 1",
        Problem::NeedsStar => "; say which with --star queen or --star blocked",
        _ => "",
    };
    Failure::BadInput(format!("{}: {error}{remedy}", source_name(source)))
}

pub fn source_name(argument: &str) -> String {
    if argument == "-" { "standard input".to_owned() } else { printable(argument) }
}
