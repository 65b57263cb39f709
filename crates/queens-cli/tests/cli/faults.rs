//! Signals, crashes, full disks and missing locks, in the middle of a count.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use crate::queens;

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");
/// Hours of work, in units so small at first that some are soon saved.
const LONG: &str = "count 24 --threads 1 --checkpoint file";

/// Ends the process even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Running {
    fn start(folder: &Path, arguments: &str) -> Self {
        Self::start_as(Command::new(QUEENS), folder, arguments)
    }

    fn start_as(mut command: Command, folder: &Path, arguments: &str) -> Self {
        command.args(arguments.split(' ')).current_dir(folder);
        Self(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap())
    }

    fn first_message(&mut self) -> String {
        BufReader::new(self.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
    }

    fn send(&self, signal: &str) {
        let kill = format!("kill -s {signal} {}", self.0.id());
        Command::new("sh").args(["-c", &kill]).assert().success();
    }

    /// Gives the exit status, unless the signal itself ends the process.
    fn signal(&mut self, name: &str) -> Option<i32> {
        self.send(name);
        let status = self.0.wait().unwrap();
        assert_eq!(std::io::read_to_string(self.0.stdout.take().unwrap()).unwrap(), "");
        status.code()
    }
}

fn units_done(folder: &Path) -> u64 {
    let output = queens("merge file --json").current_dir(folder).output().unwrap();
    let report = serde_json::from_slice::<serde_json::Value>(&output.stdout);
    report.map_or(0, |report| report["units_done"].as_u64().unwrap())
}

#[test]
fn a_signal_saves_the_finished_work() {
    for (signal, status) in [("INT", 130), ("TERM", 143)] {
        let folder = tempfile::tempdir().unwrap();
        let mut count = Running::start(folder.path(), LONG);
        // The first report of progress comes before the first periodic save.
        assert!(count.first_message().contains('%'));
        assert_eq!(count.signal(signal), Some(status));
        assert!(units_done(folder.path()) > 0);
        assert!(Running::start(folder.path(), LONG).first_message().starts_with("resuming"));
    }
}

/// GNU `env` sets what a hang-up does, whatever these tests have inherited.
#[cfg(target_os = "linux")]
fn long_count_with(hang_up: &str, folder: &Path) -> Running {
    let mut env = Command::new("env");
    env.args([&format!("--{hang_up}-signal=HUP"), QUEENS]);
    let mut count = Running::start_as(env, folder, LONG);
    assert!(count.first_message().contains('%'));
    count
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_saves_the_finished_work() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = long_count_with("default", folder.path());
    assert_eq!(count.signal("HUP"), None);
    let messages = std::io::read_to_string(count.0.stderr.take().unwrap()).unwrap();
    assert!(messages.contains("finished work is saved"), "{messages}");
    assert!(units_done(folder.path()) > 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_count_under_nohup_outlives_its_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = long_count_with("ignore", folder.path());
    count.send("HUP");
    assert!(count.first_message().contains('%'));
    assert_eq!(count.signal("TERM"), Some(143));
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_file_system_without_locks_works_with_a_notice() {
    // As NFS without its lock daemon, Lustre without `flock`, and Cray's DVS.
    for error in ["ENOLCK", "ENOSYS", "524"] {
        let folder = tempfile::tempdir().unwrap();
        let source = format!("#include <errno.h>\nint flock() {{ errno = {error}; return -1; }}");
        let mut compiler = assert_cmd::Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-xc", "-", "-o", "flock.so"]).current_dir(&folder);
        compiler.write_stdin(source).assert().success();
        let mut count = queens("count 12 --checkpoint file");
        let run = count.current_dir(&folder).env("LD_PRELOAD", "./flock.so").assert();
        run.success().stdout("14200\n").stderr(contains("file: cannot lock it"));
        queens("merge file").current_dir(&folder).assert().success().stdout("14200\n");
    }
}

#[test]
fn a_file_in_use_is_refused_until_its_process_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let mut count = Running::start(folder.path(), LONG);
    while units_done(folder.path()) == 0 {
        assert_eq!(count.0.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(100));
    }
    let saved = fs::read(folder.path().join("file")).unwrap();
    queens(LONG).current_dir(&folder).assert().code(2).stderr(contains("another process"));
    assert_eq!(count.signal("KILL"), None);
    assert!(fs::read(folder.path().join("file")).unwrap().starts_with(&saved));
    assert!(Running::start(folder.path(), LONG).first_message().starts_with("resuming"));
}

#[test]
fn a_long_count_without_a_checkpoint_says_so_first() {
    let mut count = Running::start(Path::new("."), "count 26 --no-checkpoint --threads 1");
    assert!(count.first_message().contains("add --checkpoint FILE"));
    assert_eq!(count.signal("INT"), Some(130));
    queens("count 12").assert().success().stderr("");
}

#[test]
fn a_full_disk_is_exit_3_and_keeps_the_earlier_records() {
    let with_little_room = |folder: &Path, arguments: &str| {
        let script = format!("ulimit -f 2 && exec \"$0\" {arguments}");
        let run = Command::new("sh").args(["-c", &script, QUEENS]).current_dir(folder).assert();
        run.code(3).stdout("").stderr(contains("file: cannot write it"));
        assert!(units_done(folder) > 0);
    };
    let folder = tempfile::tempdir().unwrap();
    with_little_room(folder.path(), "count 14 --checkpoint file");
    let resumed = queens("count 14 --checkpoint file").current_dir(&folder).assert();
    resumed.success().stdout("365596\n").stderr(contains("resuming"));
    // The failure ends the count at once, not when its hours are over.
    with_little_room(tempfile::tempdir().unwrap().path(), LONG);
}

#[test]
fn a_file_that_cannot_be_used_fails_before_the_work() {
    let folder = tempfile::tempdir().unwrap();
    let count =
        |path| queens(&format!("count 26 --checkpoint {path}")).current_dir(&folder).assert();
    count("no/such/folder").code(2).stderr(contains("cannot open it"));
    count(".").code(2).stderr(contains("cannot open it"));
    #[cfg(target_os = "linux")]
    count("/dev/full").code(3).stderr(contains("No space left"));
}
