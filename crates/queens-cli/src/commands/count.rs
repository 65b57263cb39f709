use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::DecimalBytes;
use queens::count::{CountError, Device, Estimate, Job, MAX_SIZE, Method, Plan, Shard};
use queens::simd::SimdLevel;
use queens::{Board, CountOptions};
use serde_json::{Value, json};

use crate::exit::{Exit, Failure, Outcome, tell};
use crate::input::BoardOptions;
use crate::options::{ThreadOptions, one_of};
use crate::progress::{self, Advice};
use crate::signals;

/// A longer count should have a checkpoint.
const LONG_COUNT: Duration = Duration::from_secs(600);
const NO_CHECKPOINT: &str = "a stop or a crash would lose it all; add --checkpoint FILE";

/// Count the solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 18
  queens count 8 --unique
  queens count 8 --place b4,d5
  queens count 23 --dry-run                         # how long would it take?
  queens count 23 --checkpoint 23.ckpt              # run it again to resume
  queens count 24 --shard 3/16 --checkpoint 3.ckpt  # then: queens merge *.ckpt")]
pub struct Count {
    /// A size up to 32, a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Count up to the rotations and reflections that the board has
    #[arg(long)]
    unique: bool,
    /// Print a JSON object, with the count as a string
    #[arg(long)]
    json: bool,
    /// How to count
    #[arg(long, default_value_t, value_parser = one_of::<Method>())]
    method: Method,
    /// Record finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Do only share I of K, with I from 0; needs a checkpoint, for `queens merge` to add up
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Do not count: time some samples, and print the expected duration and memory
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    machine: MachineOptions,
    #[command(flatten)]
    input: BoardOptions,
}

/// What does the counting. None of it changes a result, so it may differ from run to run.
#[derive(clap::Args)]
pub struct MachineOptions {
    /// Where to count: gpu uses every NVIDIA card, and auto the processor
    #[arg(long, default_value_t, value_parser = one_of::<Device>())]
    device: Device,
    /// Which vector instructions to use
    #[arg(long, default_value_t, value_parser = one_of::<SimdLevel>())]
    simd: SimdLevel,
    #[command(flatten)]
    threads: ThreadOptions,
}

impl MachineOptions {
    pub fn get(&self) -> CountOptions {
        let (device, simd, threads) = (self.device, self.simd, self.threads.get());
        CountOptions { device, simd, threads, ..Default::default() }
    }
}

impl Count {
    pub fn run(self) -> Outcome {
        let board = self.input.load(&self.board, MAX_SIZE)?;
        let (method, unique, checkpoint) = (self.method, self.unique, self.checkpoint.clone());
        let options = CountOptions { method, unique, checkpoint, ..self.machine.get() };
        if self.dry_run {
            let estimate = || self.estimate(&board, &options);
            return signals::stopping(&options.monitor, "stopped", estimate);
        }
        let farewell = match &self.checkpoint {
            Some(path) => format!(
                "stopped; finished work is saved in {}, and the same command resumes",
                path.display()
            ),
            None => "stopped; with --checkpoint FILE a count can be resumed".to_owned(),
        };
        signals::stopping(&options.monitor, &farewell, || self.count(&board, &options))
    }

    fn count(&self, board: &Board, options: &CountOptions) -> Outcome {
        if self.shard.is_some() && self.checkpoint.is_none() {
            return Err(Failure::bad_input(
                "--shard needs --checkpoint FILE to record its work in",
            ));
        }
        let start = Instant::now();
        let job = Job::new(board, self.shard.unwrap_or(Shard::WHOLE), options)?;
        let (mut report, units) = (report(job.plan()), job.progress().units);
        let advice = self.announce(&job);
        let count = progress::show_advising(&options.monitor, advice, || job.run())?;
        let line = if let Some(shard) = self.shard {
            report["shard"] = shard.to_string().into();
            report["units"] = units.into();
            format!("shard {shard} is done, with {units} units; queens merge adds the shards up")
        } else {
            let total = count.expect("a whole count has a total").total.to_string();
            report["count"] = total.as_str().into();
            total
        };
        report["seconds"] = start.elapsed().as_secs_f64().into();
        writeln!(stdout(), "{}", if self.json { report.to_string() } else { line })?;
        Ok(Exit::Done)
    }

    fn estimate(&self, board: &Board, options: &CountOptions) -> Outcome {
        let (plan, estimate) = Job::estimate(board, self.shard.unwrap_or(Shard::WHOLE), options)?;
        let Estimate { duration, memory, checkpoint, units, threads } = estimate;
        let text = if self.json {
            let mut report = report(&plan);
            report["expected_seconds"] = duration.as_secs_f64().into();
            report["memory_bytes"] = memory.into();
            report["checkpoint_bytes"] = checkpoint.into();
            report["units"] = units.into();
            report["threads"] = threads.into();
            report.to_string()
        } else {
            let lines = [
                format!("duration    about {}", roughly(duration)),
                format!("memory      about {}", DecimalBytes(memory)),
                format!("checkpoint  {}", DecimalBytes(checkpoint)),
                format!("units       {units} of {}", plan.units()),
                format!("method      {}", plan.method()),
                format!("threads     {threads}"),
            ];
            lines.join("\n")
        };
        writeln!(stdout(), "{text}")?;
        Ok(Exit::Done)
    }

    /// Says what is known at the start, and gives what to say if the count turns out long.
    fn announce(&self, job: &Job) -> Option<Advice> {
        if let Some(path) = &self.checkpoint {
            if let Some(cause) = job.lock_failure() {
                let advice = "counting anyway, so start no other count with this file";
                tell(format_args!("{}: cannot lock it: {cause}; {advice}", path.display()));
            }
            if let damaged @ 1.. = job.damaged() {
                tell(format_args!("{}: {}", path.display(), damage(damaged)));
            }
            if job.progress().units_done > 0 {
                tell(format_args!("resuming from {}: {}", path.display(), job.progress()));
            }
            return None;
        }
        let duration = job.rough_duration();
        if duration > LONG_COUNT && self.machine.device != Device::Gpu {
            let duration = roughly(duration);
            tell(format_args!("warning: this count may take {duration}, and {NO_CHECKPOINT}"));
            return None;
        }
        let text = format!("warning: this count will take over ten minutes, and {NO_CHECKPOINT}");
        Some(Advice { if_longer_than: LONG_COUNT, text })
    }
}

/// The JSON that every report on a count starts from. `count` stays null unless it is the total.
pub fn report(plan: &Plan) -> Value {
    json!({
        "n": plan.board().size(),
        "count": null,
        "unique": plan.is_unique(),
        "method": plan.method().to_string(),
    })
}

/// A duration in the largest unit that it has two of. The progress line's rounding is too coarse.
fn roughly(duration: Duration) -> String {
    let seconds = duration.as_secs_f64();
    let units = [("years", 31_557_600.0), ("days", 86_400.0), ("hours", 3600.0), ("minutes", 60.0)];
    match units.into_iter().find(|(_, len)| seconds >= 2.0 * len) {
        Some((name, len)) => format!("{:.1} {name}", seconds / len),
        None => format!("{seconds:.2} seconds"),
    }
}

pub fn damage(records: u64) -> String {
    match records {
        1 => "1 damaged record is left out".to_owned(),
        _ => format!("{records} damaged records are left out"),
    }
}

impl From<CountError> for Failure {
    fn from(error: CountError) -> Self {
        match &error {
            CountError::Stopped(_) => Self::Stopped,
            CountError::File { problem, .. } if !problem.is_disk_failure() => {
                Self::bad_input(error)
            }
            CountError::TooLarge(_)
            | CountError::Unsupported(_)
            | CountError::BacktrackOnGpu
            | CountError::Conflict { .. }
            | CountError::NeedsCheckpoint => Self::bad_input(error),
            _ => Self::no_answer(error),
        }
    }
}
