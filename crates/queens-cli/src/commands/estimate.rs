use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use queens::estimate::{EstimateError, Method};
use queens::{Board, EstimateOptions, Monitor};

use crate::exit::{Exit, Failure, Outcome};
use crate::input::BoardOptions;
use crate::options::{ThreadOptions, seconds};
use crate::progress;

/// Estimate how many solutions there are, with the error
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens estimate 100
  queens estimate 40 --place a1,c2 --precision 0.1 --time-limit 60
  queens estimate 1000 --seed 7 --json")]
pub struct Estimate {
    /// A size, a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// Stop once the standard error is this percentage of the count
    #[arg(long, value_name = "PERCENT", default_value = "1", value_parser = percent, allow_negative_numbers = true)]
    precision: f64,
    /// Stop after this long, with what is known by then
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// The same seed gives the same estimate, if the precision ends it
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Take random walks even where a count would be quick
    #[arg(long)]
    always_sample: bool,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    input: BoardOptions,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent =
        text.trim_end_matches('%').parse().ok().filter(|percent| (0.0..=100.0).contains(percent));
    percent.ok_or("expected a percentage from 0 to 100, such as 1 or 0.5")
}

impl Estimate {
    pub fn run(self) -> Outcome {
        let (monitor, start) =
            (Monitor::default().with_time_limit(self.time_limit), Instant::now());
        let board = self.input.load_within(&self.board, Board::MAX_SIZE, &monitor)?;
        let Self { seed, always_sample, .. } = self;
        let options = EstimateOptions {
            precision: self.precision / 100.0,
            seed,
            always_sample,
            threads: self.threads.get(),
            monitor,
        };
        let estimate = progress::show(&options.monitor, || queens::estimate(&board, &options))??;
        let report = || {
            serde_json::json!({
                "n": board.size(),
                "count": estimate.to_string(),
                "ln": estimate.ln,
                "error": estimate.error,
                "method": estimate.method.to_string(),
                "rough": estimate.is_rough,
                "seconds": start.elapsed().as_secs_f64(),
            })
        };
        writeln!(
            stdout(),
            "{}",
            if self.json { report().to_string() } else { in_words(&estimate) }
        )?;
        Ok(Exit::Done)
    }
}

fn in_words(estimate: &queens::estimate::Estimate) -> String {
    let error = match estimate.error {
        error @ ..0.3 => format!(
            "{:.*}%",
            (-(100.0 * error).log10() + 1.0).ceil().clamp(0.0, 9.0) as usize,
            100.0 * error
        ),
        error @ ..10.0 => format!("a factor of {:.1}", error.exp()),
        error => format!("a factor of 1e{:.0}", error / std::f64::consts::LN_10),
    };
    let about = format!("about {estimate} solutions, give or take {error}");
    match estimate.method {
        Method::Exact if estimate.exact == Some(1) => "exactly 1 solution".to_owned(),
        Method::Exact => format!("exactly {estimate} solutions"),
        Method::Formula => format!("{about}, by a published formula"),
        Method::Sampled if estimate.is_rough => {
            format!("{about}, but the walks were too few to judge that error; allow more time")
        }
        Method::Sampled => format!("{about} (one standard error)"),
    }
}

impl From<EstimateError> for Failure {
    fn from(error: EstimateError) -> Self {
        match error {
            EstimateError::TooLarge => Self::bad_input(error),
            _ => Self::no_answer(error),
        }
    }
}
