use std::io::{BufWriter, stdout};

use queens::GenerateOptions;
use queens::generate::{self, GenerateError, Kind, Puzzle, PuzzleFormat};
use queens::notation::Base;

use crate::exit::{Exit, Failure, Outcome, despite_pipe};
use crate::options::{ThreadOptions, TimeOptions, one_of};
use crate::progress::{self, interject};

/// A sheet is laid out in memory, and nobody prints more.
const MOST_ON_SHEET: u64 = 10_000;

/// Make puzzles with exactly one solution, or random boards
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens generate 8                                    one puzzle
  queens generate 8 --count 6 --format svg > work.svg  a sheet to print, with the answers apart
  queens generate 8 --givens 5 --allow-spare           an easier one
  queens generate 20 --count 1000 --seed 1 --format jsonl > puzzles.jsonl
  queens generate 50 --kind blocked --givens 2000      a random board, solvable or not")]
pub struct Generate {
    /// The board's size
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: u32,
    /// What to make; the unique kinds have one solution, and no given to spare
    #[arg(long, value_name = "K", default_value_t, value_parser = one_of::<Kind>())]
    kind: Kind,
    /// How many queens, blocked squares or excluded diagonals each has
    #[arg(long, value_name = "G")]
    givens: Option<u64>,
    /// Reach that number even with givens that could be spared
    #[arg(long, requires = "givens")]
    allow_spare: bool,
    /// How many to make
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How to print them [default: board up to size 100, jsonl above]
    #[arg(long, value_name = "F", value_parser = one_of::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    /// The number of the first column, in a solution [default: 1]
    #[arg(long, value_parser = one_of::<Base>())]
    base: Option<Base>,
    #[command(flatten)]
    time: TimeOptions,
    #[command(flatten)]
    threads: ThreadOptions,
}

impl Generate {
    pub fn run(self) -> Outcome {
        let Self { size, kind, givens, allow_spare, count, seed, .. } = self;
        let format = self.format.unwrap_or(PuzzleFormat::default_for(size));
        if size > format.max_size() {
            let most = format.max_size();
            return Err(Failure::BadInput(format!(
                "the {format} format takes a board size up to {most}, not {size}"
            )));
        } else if format == PuzzleFormat::Svg && count > MOST_ON_SHEET {
            return Err(Failure::BadInput(format!(
                "a sheet takes up to {MOST_ON_SHEET} puzzles, not {count}"
            )));
        }
        let (with_nodes, threads, monitor) =
            (format == PuzzleFormat::Jsonl, self.threads.get(), self.time.start());
        let options = GenerateOptions {
            kind,
            givens,
            allow_spare,
            count,
            seed,
            with_nodes,
            threads,
            monitor,
        };
        let puzzles = queens::generate(size, &options)?;
        let (mut ending, mut has_repeated) = (Ok(()), false);
        let print = || {
            let puzzles =
                puzzles.map_while(|puzzle| puzzle.map_err(|error| ending = Err(error)).ok());
            let mut puzzles = puzzles.zip(0..).map(|(puzzle, made): (Puzzle, u64)| {
                if puzzle.is_repeat && !std::mem::replace(&mut has_repeated, true) {
                    interject(format_args!("found only {made} that differ under rotation and reflection; the rest are repeats"));
                }
                puzzle
            }).peekable();
            // With no puzzle there is no sheet either.
            if puzzles.peek().is_none() {
                return Ok(());
            }
            generate::write(
                puzzles,
                format,
                self.base.unwrap_or_default(),
                BufWriter::new(stdout().lock()),
            )
        };
        let written = progress::show_beside_output(&options.monitor, print)?;
        ending?;
        despite_pipe(written, Exit::Done)
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::NeedsGivens => {
                Self::BadInput(format!("{error}; give it with --givens G"))
            }
            GenerateError::NotFound { givens, had: (_, most), .. } if givens > most => {
                Self::NoAnswer(format!("{error}; --allow-spare keeps givens that are not needed"))
            }
            GenerateError::NotFound { .. } => Self::no_answer(error),
            GenerateError::Stopped(_) => {
                Self::no_answer("the time limit passed before all the puzzles were made")
            }
            _ => Self::bad_input(error),
        }
    }
}
