//! Timing a process, and printing a row of the table.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

pub const QUEENS: &str = env!("CARGO_BIN_EXE_queens");
/// A short job is repeated until it has taken this long, and its median time counts.
const SECONDS_PER_JOB: f64 = 3.0;
const MOST_RUNS: usize = 15;

#[derive(Clone, Copy, Default)]
pub struct Timing {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub status: i32,
}

impl Timing {
    pub fn plus(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            peak_bytes: self.peak_bytes.max(other.peak_bytes),
            ..other
        }
    }
}

/// Runs the program once, with its output thrown away.
pub fn once(program: impl AsRef<Path>, arguments: &[&str], input: &str) -> Timing {
    let mut command = Command::new(program.as_ref());
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    let mut child = command.spawn().expect("the program should start");
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let ended = child.wait4().unwrap();
    let status = ended.status.code().expect("the program should not be killed");
    Timing { seconds: start.elapsed().as_secs_f64(), peak_bytes: ended.rusage.maxrss, status }
}

/// The median of a few runs, each of which must succeed.
pub fn time(program: impl AsRef<Path>, arguments: &str) -> Timing {
    let (mut runs, mut spent) = (Vec::new(), 0.0);
    while spent < SECONDS_PER_JOB && runs.len() < MOST_RUNS {
        let run = once(&program, &arguments.split(' ').collect::<Vec<_>>(), "");
        assert_eq!(run.status, 0, "{} {arguments} failed", program.as_ref().display());
        spent += run.seconds;
        runs.push(run);
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    runs[runs.len() / 2]
}

/// The best of a few runs, each of which is ended after so many seconds.
pub fn within(program: &Path, arguments: &str, seconds: u32) -> Timing {
    let (seconds, program) = (seconds.to_string(), program.to_str().unwrap());
    let arguments = Vec::from_iter([&seconds, program].into_iter().chain(arguments.split(' ')));
    let mut best = once("timeout", &arguments, "");
    for _ in 0..if best.seconds < 0.5 { 4 } else { 0 } {
        best = std::cmp::min_by(best, once("timeout", &arguments, ""), |a, b| {
            a.seconds.total_cmp(&b.seconds)
        });
    }
    best
}

/// Times `queens` with these arguments, and prints its row.
pub fn job(arguments: &str, beside: Option<(&str, Timing)>) -> Timing {
    let timing = time(QUEENS, arguments);
    print_row(&format!("`{arguments}`"), timing, beside);
    timing
}

/// The ratio is the other's time over ours.
pub fn print_row(job: &str, ours: Timing, beside: Option<(&str, Timing)>) {
    let compared = beside.map_or("| |".to_owned(), |(name, other)| {
        format!("{name} | {} | {:.2}", duration(other.seconds), other.seconds / ours.seconds)
    });
    println!(
        "| {job} | {} | {} MB | {compared} |",
        duration(ours.seconds),
        ours.peak_bytes / 1_000_000
    );
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", 1000.0 * seconds) } else { format!("{seconds:.2} s") }
}
