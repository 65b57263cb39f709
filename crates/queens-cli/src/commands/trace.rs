use std::io::{IsTerminal, Write, stdout};

use queens::{Board, TraceOptions};

use crate::exit::{Exit, Failure, Outcome, despite_pipe, tell};
use crate::input::BoardOptions;
use crate::page::wire::Search;
use crate::page::{self, recording};

const EXAMPLES: &str = "\
Examples:
  queens trace 4                            every step, up to the first solution
  queens trace 6 --all --by-columns         the whole tree, filling columns from the left
  queens trace 8 --place b4                 complete a position
  queens trace 8 --format jsonl             one JSON object for each step
  queens trace 4 --all --format dot         the tree, for Graphviz to draw
  queens trace 6 --format html > six.html   a player to hand out, as one file";

/// Narrate the textbook backtracking search, step by step
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Trace {
    /// A size, a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Go on past the first solution, through the whole tree
    #[arg(long)]
    all: bool,
    /// Fill the columns from the left, instead of the rows from the top
    #[arg(long)]
    by_columns: bool,
    /// How to write the steps
    #[arg(long, value_name = "F", default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    input: BoardOptions,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// In words
    Text,
    /// One JSON object a line; the counters go to standard error
    Jsonl,
    /// The page of `queens serve` with this search recorded in it
    Html,
    /// The tree of placed queens, for Graphviz
    Dot,
}

impl Trace {
    pub fn run(self) -> Outcome {
        let max_size = if self.format == Format::Html { page::MAX_SIZE } else { Board::MAX_SIZE };
        let board = self.input.load(&self.board, max_size)?;
        let options = TraceOptions { all: self.all, by_columns: self.by_columns };
        let mut trace = queens::Trace::new(&board, options);
        let (base, mut out) = (self.input.base(), stdout().lock());
        let written = match self.format {
            Format::Text => trace.write_text(base, &mut out),
            Format::Jsonl => trace.write_jsonl(base, &mut out),
            Format::Dot => out.write_all(trace.dot(base).map_err(Failure::bad_input)?.as_bytes()),
            Format::Html if out.is_terminal() => {
                return Err(Failure::bad_input("send the page to a file: add `> trace.html`"));
            }
            Format::Html => {
                let search = Search::new(&board, self.by_columns, base);
                out.write_all(recording::record(&search, &mut trace)?.as_bytes())
            }
        };
        // A search that a closed pipe cut short has no verdict.
        if written.is_err() && trace.next().is_some() {
            return despite_pipe(written, Exit::Done);
        }
        let counters = trace.counters();
        let (verdict, exit) =
            if counters.solutions == 0 { ("\nNO SOLUTION", Exit::No) } else { ("", Exit::Done) };
        if self.format == Format::Text {
            return despite_pipe(written.and_then(|()| writeln!(out, "{counters}{verdict}")), exit);
        }
        tell(format_args!("{counters}{verdict}"));
        despite_pipe(written, exit)
    }
}
