//! Progress on standard error, for jobs that last longer than a second.

use std::fmt::Display;
use std::io::{IsTerminal, stderr, stdout};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use queens::{Monitor, Watch};

use crate::exit::{Failure, tell};

const QUIET_START: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
/// A log gets a line each time the run has doubled in length, and at least this often.
const LONGEST_SILENCE: Duration = Duration::from_secs(600);
const BAR_STEPS: f64 = 10_000.0;

/// The latest bar.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs the job, and shows what its monitor reports meanwhile.
pub fn show<T: Send>(monitor: &Monitor, job: impl FnOnce() -> T + Send) -> Result<T, Failure> {
    show_bar_or_log(monitor, stderr().is_terminal(), job)
}

/// The same for a job that prints as it goes. A bar would be drawn over output on the same screen.
pub fn show_beside_output<T: Send>(
    monitor: &Monitor,
    job: impl FnOnce() -> T + Send,
) -> Result<T, Failure> {
    show_bar_or_log(monitor, stderr().is_terminal() && !stdout().is_terminal(), job)
}

fn show_bar_or_log<T: Send>(
    monitor: &Monitor,
    may_draw: bool,
    job: impl FnOnce() -> T + Send,
) -> Result<T, Failure> {
    let report = |job: &Watch| {
        let start = Instant::now();
        match job.runs_after(QUIET_START) {
            true if may_draw => draw(monitor, start, job),
            true => log(monitor, start, job),
            false => {}
        }
    };
    Ok(queens::watch(job, report).map_err(Failure::no_thread)?.0)
}

/// Runs a listing, and says how it goes whenever it searches for a while and prints nothing.
pub fn show_silences<T: Send>(
    monitor: &Monitor,
    job: impl FnOnce() -> T + Send,
) -> Result<T, Failure> {
    let report = |job: &Watch| {
        let start = Instant::now();
        let (mut printed, mut nodes, mut silent_since, mut due) = (0, 0, start, QUIET_START);
        while job.runs_after(REDRAW) {
            // With no new nodes it may be waiting for its reader, whose screen this would spoil.
            let is_searching = std::mem::replace(&mut nodes, monitor.nodes()) != nodes;
            if std::mem::replace(&mut printed, monitor.solutions()) != printed {
                (silent_since, due) = (Instant::now(), QUIET_START);
            } else if is_searching && silent_since.elapsed() >= due {
                tell(format_args!(
                    "still searching: {} listed, {}",
                    HumanCount(printed),
                    summary(monitor, start.elapsed())
                ));
                due = silent_since.elapsed() + due.min(LONGEST_SILENCE);
            }
        }
    };
    Ok(queens::watch(job, report).map_err(Failure::no_thread)?.0)
}

fn log(monitor: &Monitor, start: Instant, job: &Watch) {
    loop {
        tell(summary(monitor, start.elapsed()));
        if !job.runs_after(start.elapsed().min(LONGEST_SILENCE)) {
            return;
        }
    }
}

fn draw(monitor: &Monitor, start: Instant, job: &Watch) {
    let bar = ProgressBar::new(BAR_STEPS as u64);
    while job.runs_after(REDRAW) {
        let template =
            if monitor.fraction().is_some() { "{wide_bar} {msg}" } else { "{spinner} {msg}" };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is well formed"));
        bar.set_position((monitor.fraction().unwrap_or(0.0) * BAR_STEPS) as u64);
        bar.set_message(summary(monitor, start.elapsed()));
        *SHOWN.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.clone());
    }
    bar.finish_and_clear();
}

/// Writes a line to standard error while a bar may be there.
pub fn interject(message: impl Display) {
    match &*SHOWN.lock().unwrap_or_else(PoisonError::into_inner) {
        Some(bar) => bar.suspend(|| tell(message)),
        None => tell(message),
    }
}

fn summary(monitor: &Monitor, elapsed: Duration) -> String {
    let spent = HumanDuration(elapsed);
    let Some(fraction) = monitor.fraction() else {
        return format!("{} nodes in {spent}", HumanCount(monitor.nodes()));
    };
    let done = format!("{:.1}% in {spent}", 100.0 * fraction);
    let pace = elapsed.as_secs_f64() / (fraction - monitor.head_start());
    let left = Duration::try_from_secs_f64(pace * (1.0 - fraction)).ok();
    match left.into_iter().chain(monitor.time_left()).min() {
        Some(left) => format!("{done}, about {} left", HumanDuration(left)),
        None => done,
    }
}
