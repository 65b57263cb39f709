//! Timing the library's methods on one board size after another.

use std::time::{Duration, Instant};

use queens::backtrack::{Step, Steps};
use queens::count::{CountError, Method};
use queens::solve::Goal;
use queens::textbook::Exhaustive;
use queens::trace::Counters;
use queens::{Board, CountOptions, Monitor, SolveOptions, Threads, Trace, TraceOptions};

use crate::exit::Failure;

/// A quick job is repeated for this long, and its best time counts.
const REPEAT_FOR: Duration = Duration::from_millis(20);
/// Unique solutions take a little longer than all, and a row should have both or neither.
const UNIQUE_BUDGETS: u32 = 3;
/// The next size would take more than twenty times as long.
const LARGEST_EXHAUSTIVE: u32 = 8;
const STEPS_BETWEEN_CHECKS: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Job {
    FindFirst,
    Exhaustive,
    Textbook,
    Bitmask,
    Split,
    SplitOnThreads,
}

impl Job {
    pub const ALL: [Self; 6] = [
        Self::FindFirst,
        Self::Exhaustive,
        Self::Textbook,
        Self::Bitmask,
        Self::Split,
        Self::SplitOnThreads,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Time {
    Took(Duration),
    /// Stopped at the budget.
    Late,
    /// Dropped earlier, or not applicable to this size.
    NotRun,
}

impl Time {
    pub fn seconds(self) -> Option<f64> {
        if let Self::Took(time) = self { Some(time.as_secs_f64()) } else { None }
    }
}

pub struct Row {
    pub size: u32,
    pub solutions: Option<u128>,
    pub unique: Option<u128>,
    /// In the order of [`Job::ALL`].
    pub times: [Time; 6],
}

impl Row {
    pub fn seconds(&self, job: Job) -> Option<f64> {
        self.times[job as usize].seconds()
    }

    /// How many times faster the split is on all threads than on one.
    pub fn speed_up(&self) -> Option<f64> {
        Some(self.seconds(Job::Split)? / self.seconds(Job::SplitOnThreads)?)
    }
}

/// How one run of a job ended.
enum Run {
    Finished(Option<u128>),
    Stopped,
    /// The method is not for this size.
    Skipped,
}

pub struct Timer {
    budget: Duration,
    threads: Threads,
    dropped: Vec<Job>,
}

impl Timer {
    pub fn new(budget: Duration, threads: usize) -> Self {
        let dropped = Vec::from_iter((threads == 1).then_some(Job::SplitOnThreads));
        Self { budget, threads: Threads::new(threads), dropped }
    }

    /// Times each job that is still within the budget, and checks that their counts agree.
    pub fn row(&mut self, size: u32) -> Result<Row, Failure> {
        let board = Board::new(size).map_err(Failure::bad_input)?;
        let mut row = Row { size, solutions: None, unique: None, times: [Time::NotRun; 6] };
        for job in Job::ALL {
            if self.dropped.contains(&job) {
                continue;
            }
            let (time, count) = self.best_time(job, &board)?;
            if time == Time::Late || matches!(time, Time::Took(time) if time > self.budget) {
                self.dropped.push(job);
            }
            if let (Some(before), Some(count)) = (row.solutions, count)
                && before != count
            {
                let counts = format!("{before} and {count} solutions");
                return Err(Failure::NoAnswer(format!("for n = {size} the methods find {counts}")));
            }
            (row.times[job as usize], row.solutions) = (time, row.solutions.or(count));
        }
        if row.solutions.is_some() {
            let limit = self.budget.saturating_mul(UNIQUE_BUDGETS).max(REPEAT_FOR);
            let monitor = Monitor::default().with_time_limit(limit);
            let options =
                CountOptions { unique: true, threads: self.threads, monitor, ..Default::default() };
            if let Run::Finished(unique) = count(&board, &options)? {
                row.unique = unique;
            }
        }
        Ok(row)
    }

    fn best_time(&self, job: Job, board: &Board) -> Result<(Time, Option<u128>), Failure> {
        let first_start = Instant::now();
        let mut best = Duration::MAX;
        loop {
            let monitor = Monitor::default().with_time_limit(self.budget);
            let start = Instant::now();
            let count = match self.run(job, board, monitor)? {
                Run::Finished(count) => count,
                Run::Stopped => return Ok((Time::Late, None)),
                Run::Skipped => return Ok((Time::NotRun, None)),
            };
            // A coarse clock may read zero, which a log scale cannot draw.
            best = best.min(start.elapsed().max(Duration::from_nanos(1)));
            if first_start.elapsed() >= REPEAT_FOR {
                return Ok((Time::Took(best), count));
            }
        }
    }

    fn run(&self, job: Job, board: &Board, monitor: Monitor) -> Result<Run, Failure> {
        let (method, threads) = match job {
            Job::FindFirst => return Ok(find_first(board, monitor)),
            Job::Exhaustive => return Ok(count_exhaustively(board, &monitor)),
            Job::Textbook => {
                let counters = walk_textbook(board, &monitor);
                return Ok(counters.map_or(Run::Stopped, |counters| {
                    Run::Finished(Some(counters.solutions.into()))
                }));
            }
            Job::Bitmask => (Method::Backtrack, Threads::ONE),
            Job::Split => (Method::Split, Threads::ONE),
            Job::SplitOnThreads => (Method::Split, self.threads),
        };
        count(board, &CountOptions { method, threads, monitor, ..Default::default() })
    }
}

fn find_first(board: &Board, monitor: Monitor) -> Run {
    let options = SolveOptions { goal: Goal::First, threads: Threads::ONE, monitor };
    std::hint::black_box(queens::solve(board, &options));
    options.monitor.check().map_or(Run::Stopped, |()| Run::Finished(None))
}

fn count_exhaustively(board: &Board, monitor: &Monitor) -> Run {
    if board.size() > LARGEST_EXHAUSTIVE {
        return Run::Skipped;
    }
    let mut solutions = 0;
    for (index, step) in Steps::new(Exhaustive(board.size())).enumerate() {
        solutions += u128::from(step == Step::Solution);
        if (index + 1) % STEPS_BETWEEN_CHECKS == 0 && monitor.check().is_err() {
            return Run::Stopped;
        }
    }
    Run::Finished(Some(solutions))
}

/// The counters of the whole textbook search, unless the monitor stops it.
pub fn walk_textbook(board: &Board, monitor: &Monitor) -> Option<Counters> {
    let mut trace = Trace::new(board, TraceOptions { all: true, by_columns: false });
    while trace.page(STEPS_BETWEEN_CHECKS, drop) {
        monitor.check().ok()?;
    }
    Some(trace.counters())
}

fn count(board: &Board, options: &CountOptions) -> Result<Run, Failure> {
    match queens::count(board, options) {
        Ok(count) if [Method::Auto, count.method].contains(&options.method) => {
            Ok(Run::Finished(Some(count.total)))
        }
        Ok(_) => Ok(Run::Skipped),
        Err(CountError::Stopped(_)) => Ok(Run::Stopped),
        Err(error) => Err(Failure::no_answer(error)),
    }
}
