use std::io::stdout;

use queens::ListOptions;
use queens::list::{ListError, MAX_SIZE, TextOptions};

use crate::exit::{Exit, Failure, Outcome};
use crate::input::BoardOptions;
use crate::options::{FormatOptions, ThreadOptions, TimeOptions};
use crate::progress;

/// Print every solution, in lexicographic order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens list 6
  queens list 8 --unique --class-size --format columns
  queens list 32 --limit 5 --format chess")]
pub struct List {
    /// A size, a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Print only the least solution of each symmetry class
    #[arg(long)]
    unique: bool,
    /// Show how many solutions each class has
    #[arg(long, requires = "unique")]
    class_size: bool,
    /// Stop after K solutions
    #[arg(long, value_name = "K")]
    limit: Option<u64>,
    #[command(flatten)]
    time: TimeOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    input: BoardOptions,
}

impl List {
    pub fn run(self) -> Outcome {
        let monitor = self.time.start();
        let board = self.input.load_within(&self.board, MAX_SIZE, &monitor)?;
        let style = self.format.style(self.input.base(), board.size())?;
        let options = ListOptions { unique: self.unique, threads: self.threads.get(), monitor };
        let text = TextOptions { style, limit: self.limit, class_size: self.class_size };
        let list = || queens::list::write(&board, &options, &text, &mut stdout().lock());
        match progress::show_silences(&options.monitor, list)? {
            Ok(_) => Ok(Exit::Done),
            Err(ListError::Io(error)) => Err(error.into()),
            Err(ListError::Stopped(_)) => {
                Err(Failure::no_answer("the time limit passed, so the list is not whole"))
            }
            Err(error @ ListError::OutOfMemory(_)) => Err(Failure::no_answer(error)),
            Err(error) => Err(Failure::bad_input(error)),
        }
    }
}
