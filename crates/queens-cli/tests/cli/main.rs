//! The command, run as users run it. One test binary, a module for each command.

use assert_cmd::Command;

mod bench;
mod class;
mod count;
mod estimate;
mod faults;
mod files;
mod generate;
mod help;
mod input;
mod limits;
mod list;
mod merge;
mod serve;
mod show;
mod solve;
mod time;
mod trace;
mod verify;

/// The command with these arguments, split at spaces.
fn queens(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
    // A slow machine must not leave a count's checkpoint in the user's own folder.
    command.args(arguments.split_whitespace()).env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
    command
}

/// What a successful run prints.
fn output(arguments: &str) -> String {
    String::from_utf8(queens(arguments).assert().success().get_output().stdout.clone()).unwrap()
}
