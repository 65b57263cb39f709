use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;
use indicatif::DecimalBytes;
use queens::count::{
    Autosave, CountError, Device, Forecast, Job, MAX_SIZE, Method, Notice, Plan, Shard,
};
use queens::simd::SimdLevel;
use queens::{Board, CountOptions};
use serde_json::{Value, json};

use crate::exit::{Exit, Failure, Outcome, as_field, despite_pipe, tell};
use crate::input::BoardOptions;
use crate::options::{ThreadOptions, TimeOptions, one_of, sizes};
use crate::progress::{self, interject};
use crate::signals;

/// A count that has run this long gets a checkpoint of its own.
const AUTOSAVE_DELAY: Duration = Duration::from_secs(10);
/// A longer count with no checkpoint gets a warning.
const LONG_COUNT: Duration = Duration::from_secs(600);

/// Count the solutions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens count 18
  queens count 4..12
  queens count 8 --unique
  queens count 8 --place b4,d5
  queens count 23 --dry-run                         # how long would it take?
  queens count 23 --checkpoint 23.ckpt              # run it again to resume
  queens count 24 --shard 3/16 --checkpoint 3.ckpt  # then: queens merge *.ckpt")]
pub struct Count {
    /// A size, a file, or - for standard input; several, or sizes such as 4..12, get a line each
    #[arg(required = true, allow_negative_numbers = true, value_name = "BOARD")]
    boards: Vec<String>,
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
    /// Keep no checkpoint; by default a count of over ten seconds keeps one in your cache folder
    #[arg(long, conflicts_with = "checkpoint")]
    no_checkpoint: bool,
    /// Do only share I of K, with I from 0; needs a checkpoint, for `queens merge` to add up
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// Do not count: time some samples, and print the expected duration and memory
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    time: TimeOptions,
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
        if self.shard.is_some() && self.checkpoint.is_none() && !self.dry_run {
            return Err(Failure::bad_input(
                "--shard needs --checkpoint FILE to record its work in",
            ));
        }
        match &self.boards[..] {
            [name] if !is_range(name) => self.count_one(name, false),
            _ => self.count_each(),
        }
    }

    /// One that fails does not stop the rest.
    fn count_each(&self) -> Outcome {
        if self.checkpoint.is_some() || self.shard.is_some() || self.dry_run {
            return Err(Failure::bad_input("--checkpoint, --shard and --dry-run take one board"));
        }
        let mut names = Vec::new();
        for name in &self.boards {
            match is_range(name) {
                true => names
                    .extend(sizes(name).map_err(Failure::BadInput)?.map(|size| size.to_string())),
                false => names.push(name.clone()),
            }
        }
        let mut worst = Exit::Done;
        for name in &names {
            let (words, exit, cause) = match self.count_one(name, true) {
                Ok(Exit::Done) => continue,
                Err(Failure::BadInput(cause)) => ("BAD INPUT", Exit::BadInput, cause),
                Err(Failure::NoAnswer(cause)) => {
                    ("GAVE UP", Exit::NoAnswer, format!("{name}: {cause}"))
                }
                Err(Failure::Stopped) => {
                    ("GAVE UP", Exit::NoAnswer, format!("{name}: the time limit passed"))
                }
                Err(Failure::PipeClosed) => break,
                other => return other,
            };
            worst = if worst == Exit::BadInput { worst } else { exit };
            tell(format_args!("error: {cause}"));
            let object = json!({ "name": name, "count": null, "verdict": words });
            let line =
                if self.json { object.to_string() } else { format!("{}\t{words}", as_field(name)) };
            despite_pipe(writeln!(stdout(), "{line}"), worst)?;
        }
        Ok(worst)
    }

    fn count_one(&self, name: &str, is_named: bool) -> Outcome {
        let monitor = self.time.start();
        let board = self.input.load_within(name, MAX_SIZE, &monitor)?;
        let (method, unique, checkpoint) = (self.method, self.unique, self.checkpoint.clone());
        let options = CountOptions { method, unique, checkpoint, monitor, ..self.machine.get() };
        if self.dry_run {
            return signals::stopping(
                &options.monitor,
                || "stopped".into(),
                || self.estimate(&board, &options),
            );
        }
        let saved = SavedIn::default();
        let farewell = || format!("stopped{}", saved.words());
        match signals::stopping(&options.monitor, farewell, || {
            self.count(&board, is_named.then_some(name), &options, &saved)
        }) {
            Err(Failure::Stopped) => {
                Err(Failure::NoAnswer(format!("the time limit passed{}", saved.words())))
            }
            outcome => outcome,
        }
    }

    fn count(
        &self,
        board: &Board,
        name: Option<&str>,
        options: &CountOptions,
        saved: &SavedIn,
    ) -> Outcome {
        let start = Instant::now();
        let count = || match self.autosave() {
            Some(autosave) => {
                let count = autosave.count(board, options, |notice| saved.note(notice))?;
                let mut report = report_on(board, options.unique, count.method);
                report["count"] = count.total.to_string().into();
                Ok(report)
            }
            None => self.run_job(board, options, saved),
        };
        let mut report = progress::show(&options.monitor, count)??;
        report["seconds"] = start.elapsed().as_secs_f64().into();
        let label = name.map_or(String::new(), |name| {
            report["name"] = name.into();
            as_field(name) + "\t"
        });
        let line = match self.shard {
            _ if self.json => report.to_string(),
            Some(shard) => format!(
                "shard {shard} is done, with {} units; queens merge adds the shards up",
                report["units"]
            ),
            None => label + report["count"].as_str().expect("a whole count has a total"),
        };
        writeln!(stdout(), "{line}")?;
        Ok(Exit::Done)
    }

    fn autosave(&self) -> Option<Autosave> {
        (self.checkpoint.is_none() && !self.no_checkpoint).then_some(())?;
        let folder = etcetera::choose_base_strategy().ok()?.cache_dir().join("queens");
        Some(Autosave { folder, delay: AUTOSAVE_DELAY })
    }

    /// Counts with the checkpoint that the user named, or with none.
    fn run_job(
        &self,
        board: &Board,
        options: &CountOptions,
        saved: &SavedIn,
    ) -> Result<Value, CountError> {
        let job = Job::new(board, self.shard.unwrap_or(Shard::WHOLE), options)?;
        let (mut report, units) = (report(job.plan()), job.progress().units);
        if let Some(path) = &self.checkpoint {
            saved.set(Some(path));
            announce(&job, path);
        } else if job.rough_duration() > LONG_COUNT && options.device != Device::Gpu {
            let duration = roughly(job.rough_duration());
            let loss = "a stop or a crash would lose it all; add --checkpoint FILE";
            interject(format_args!("warning: this count may take {duration}, and {loss}"));
        }
        let count = job.run()?;
        if let Some(shard) = self.shard {
            report["shard"] = shard.to_string().into();
            report["units"] = units.into();
        } else {
            report["count"] = count.map(|count| count.total.to_string()).into();
        }
        Ok(report)
    }

    fn estimate(&self, board: &Board, options: &CountOptions) -> Outcome {
        let (plan, forecast) = Job::forecast(board, self.shard.unwrap_or(Shard::WHOLE), options)?;
        let Forecast { duration, memory, checkpoint, units, threads } = forecast;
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
}

fn is_range(argument: &str) -> bool {
    let is_numeric = argument.bytes().all(|byte| byte.is_ascii_digit() || b".=".contains(&byte));
    is_numeric && argument.contains("..") && !Path::new(argument).exists()
}

/// The checkpoint that has the finished work, if one has.
#[derive(Default)]
struct SavedIn(Mutex<Option<PathBuf>>);

impl SavedIn {
    fn set(&self, path: Option<&Path>) {
        *self.0.lock().expect("no one panics with the lock") = path.map(Path::to_owned);
    }

    fn note(&self, notice: Notice) {
        match notice {
            Notice::Resuming(path, progress) => {
                self.set(Some(path));
                interject(format_args!("resuming from {}: {progress}", path.display()));
            }
            Notice::Saving(path) => {
                self.set(Some(path));
                interject(format_args!("saving this count in {} until it is done", path.display()));
            }
            Notice::NotSaving(cause) => {
                self.set(None);
                interject(format_args!("counting on without a checkpoint: {cause}"));
            }
        }
    }

    /// What to add to the news that the count has stopped.
    fn words(&self) -> String {
        let saved = |path: &PathBuf| {
            format!("; finished work is saved in {}, and the same command resumes", path.display())
        };
        self.0.lock().expect("no one panics with the lock").as_ref().map(saved).unwrap_or_default()
    }
}

/// Says what the checkpoint shows at the start.
fn announce(job: &Job, path: &Path) {
    let path = path.display();
    if let Some(cause) = job.lock_failure() {
        let advice = "counting anyway, so start no other count with this file";
        interject(format_args!("{path}: cannot lock it: {cause}; {advice}"));
    }
    if let damaged @ 1.. = job.damaged() {
        interject(format_args!("{path}: {}", damage(damaged)));
    }
    if job.progress().units_done > 0 {
        interject(format_args!("resuming from {path}: {}", job.progress()));
    }
}

/// The JSON that every report on a count starts from. `count` stays null unless it is the total.
pub fn report(plan: &Plan) -> Value {
    report_on(plan.board(), plan.is_unique(), plan.method())
}

fn report_on(board: &Board, unique: bool, method: Method) -> Value {
    json!({ "n": board.size(), "count": null, "unique": unique, "method": method.to_string() })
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
            _ if error.is_bad_input() => Self::bad_input(error),
            _ => Self::no_answer(error),
        }
    }
}
