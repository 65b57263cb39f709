//! The `queens` command as a function, so that the binary and the Python wheel share it.

mod commands;
mod exit;
mod input;
mod options;
mod page;
mod progress;
mod signals;

use std::ffi::OsString;

use clap::Parser;

const EXAMPLES: &str = "\
Examples:
  queens solve 8                  one solution
  queens solve 8 --place b4,d5    complete a position
  queens list 6                   every solution
  queens count 16                 how many there are
  queens verify 2 4 1 3           is this right, and if not, why
  queens generate 8               a puzzle with one solution
  queens show puzzle.csv          a file's board, as it was read
  queens trace 4                  the textbook search, step by step
  queens serve                    the same, in your browser
  queens help count               a command's options and examples

Exit status:
  0              done
  1              there is no solution, or verify found a fault
  2              bad arguments or input
  3              no answer: a time-out, a failure, or missing shards
  129, 130, 143  stopped by a closed terminal, Ctrl-C or SIGTERM";

/// Place n queens on an n x n board so that none attacks another.
#[derive(Parser)]
#[command(name = "queens", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs a command line, program name first, and returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match Cli::try_parse_from(arguments) {
        Ok(cli) => exit::status(cli.command.run()),
        Err(help) if !help.use_stderr() => {
            exit::status(exit::despite_pipe(help.print(), exit::Exit::Done))
        }
        Err(usage) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
    }
}
