use std::io::stdout;

use queens::Board;
use queens::notation::{BoardFormat, Puzzle};

use crate::exit::{Exit, Outcome, tell};
use crate::input::BoardOptions;
use crate::options::one_of;

/// Print a board as it was read, and name the lines that were skipped
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens show puzzle.csv
  queens show 8 --place b4,d5 --format json
  queens show family.param --diagonals 12 --format svg > board.svg")]
pub struct Show {
    /// A size, a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// How to print it [default: board up to size 100, json above]
    #[arg(long, value_name = "F", value_parser = one_of::<BoardFormat>())]
    format: Option<BoardFormat>,
    #[command(flatten)]
    input: BoardOptions,
}

impl Show {
    pub fn run(self) -> Outcome {
        let max_size = self.format.map_or(Board::MAX_SIZE, BoardFormat::max_size);
        let Puzzle { board, skipped } = self.input.load_puzzle(&self.board, max_size)?;
        for (line, text) in skipped {
            tell(format_args!("skipped line {line}: {}", text.lines().next().unwrap_or_default()));
        }
        self.format
            .unwrap_or(BoardFormat::default_for(board.size()))
            .write(&board, stdout().lock())?;
        Ok(Exit::Done)
    }
}
