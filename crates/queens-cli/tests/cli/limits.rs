//! Closed pipes, full disks, odd file names and little memory.
#![cfg(target_os = "linux")]

use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::*;
use predicates::str::contains;

use crate::queens;

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

/// Runs a shell command in which `$0` is the program, with that many MB of address space.
fn within(megabytes: u32, command: &str) -> Assert {
    let script = format!("ulimit -v {}; {command}", 1000 * megabytes);
    Command::new("sh").args(["-c", &script, QUEENS]).assert()
}

#[test]
fn a_known_status_stands_when_the_pipe_has_closed() {
    let folder = tempfile::tempdir().unwrap();
    queens("count 12 --shard 0/2 --checkpoint half").current_dir(&folder).assert().success();
    for (arguments, status) in [
        ("solve 3", 1),
        ("trace 3", 1),
        ("verify 1 2 3 4", 1),
        ("verify NO SOLUTION --board 4", 1),
        ("solve absent.txt 4", 2),
        ("merge half --units", 3),
        ("show 8", 0),
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(QUEENS);
        command.args(arguments.split(' ')).current_dir(&folder).stdout(writer);
        assert_eq!(command.output().unwrap().status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn help_that_cannot_be_written_is_a_failure() {
    within(1000, "$0 --help > /dev/full").code(3).stderr(contains("cannot write"));
}

#[test]
fn an_escape_code_stays_text() {
    let is_text = || contains("\x1b").not();
    for command in ["solve", "solve 4", "count", "show", "verify", "merge"] {
        let run = queens(command).arg("no\x1bcfile").assert();
        run.stdout(is_text()).stderr(is_text().and(contains("\\u{1b}cfile")));
    }
    queens("show -").write_stdin("Title\x1b]0;here\x07\n4").assert().success().stderr(is_text());
}

#[test]
fn threads_far_beyond_the_cores_take_no_memory() {
    within(1000, "$0 list 12 --threads 4096 --format columns | wc -l").stdout("14200\n");
    within(1000, "$0 count 14 --threads 4096").success().stdout("365596\n");
}

#[test]
fn a_huge_drawing_is_refused_in_little_memory() {
    let rows = |sign| format!("yes \"$(printf %10000s | tr ' ' '{sign}')\"");
    let drawing = format!("{} | head -n 10000 | $0 solve -", rows('#'));
    within(1000, &drawing).code(2).stderr(contains("more blocked squares than the limit"));
    // These rows never end, so only the first can be read.
    for sign in ['#', '.'] {
        let endless = format!("{} | $0 trace - --format html", rows(sign));
        within(500, &endless).code(2).stderr(contains("from 0 to 100, not 10000"));
    }
}
