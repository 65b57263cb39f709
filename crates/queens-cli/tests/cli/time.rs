//! Time limits, silences, and jobs that are too large to start.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use predicates::str::contains;

use crate::queens;

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

#[test]
fn a_time_limit_gives_no_number_and_no_whole_list() {
    queens("count 24 --time-limit 0.1")
        .assert()
        .code(3)
        .stdout("")
        .stderr(contains("time limit passed"));
    queens("list 90 --time-limit 0.1").assert().code(3).stdout("").stderr(contains("not whole"));
    queens("solve 100000000 --place 1:1 --time-limit 0").assert().code(3);
}

#[test]
fn a_time_limit_covers_a_stream_that_stalls() {
    for job in ["solve", "list", "count"] {
        let mut command = Command::new(QUEENS);
        command.args([job, "-", "--time-limit", "0.05"]).stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let _still_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(3), "{job}");
    }
}

#[test]
fn a_silent_list_shows_progress() {
    let mut child =
        Command::new(QUEENS).args(["list", "90"]).stderr(Stdio::piped()).spawn().unwrap();
    let message = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(message.unwrap().unwrap().starts_with("still searching: 0 listed"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_job_that_cannot_fit_is_refused_before_it_starts() {
    for job in [
        "solve 1000000000 --place 1:1",
        "solve 1000000000 --seed 1",
        "count 28",
        "list 20000 --format board",
    ] {
        let mut command = assert_cmd::Command::new("sh");
        command.args(["-c", &format!("ulimit -v 1000000; exec \"$0\" {job}"), QUEENS]);
        command.assert().code(3).stdout("").stderr(contains("MB of memory"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_count_saves_itself_after_ten_seconds_unless_told_not_to() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let count = |folder: usize, rest: &str| {
        let mut command = queens(&format!("count 24 --threads 1 --time-limit {rest}"));
        command.env("XDG_CACHE_HOME", folders[folder].path()).assert().code(3)
    };
    std::thread::scope(|scope| {
        scope.spawn(|| count(0, "11 --no-checkpoint"));
        count(1, "11").stderr(contains("finished work is saved in"));
    });
    assert_eq!(folders[0].path().read_dir().unwrap().count(), 0);
    count(1, "3").stderr(contains("resuming from"));
}
