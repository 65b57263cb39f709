use std::fs::File;
use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use queens::SampleOptions;
use queens::notation::Style;
use queens::sample::{Heatmap, MAX_SIZE, SampleError, Samples};

use crate::exit::{Exit, Failure, Outcome, despite_pipe};
use crate::input::BoardOptions;
use crate::options::{FormatOptions, ThreadOptions, TimeOptions};
use crate::progress;

/// Samples that come more slowly than this are shown one by one.
const FLUSH_EVERY: Duration = Duration::from_millis(50);

/// Draw solutions uniformly and independently
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens sample 8
  queens sample 1000 --count 50 --seed 7
  queens sample 100 --count 20000 --heatmap 100.svg > /dev/null")]
pub struct Sample {
    /// A size, a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: String,
    /// How many to draw
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same samples
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Draw no solution twice
    #[arg(long)]
    distinct: bool,
    /// Also draw how often each square holds a queen
    #[arg(long, value_name = "FILE.svg", value_parser = super::bench::svg_path)]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    time: TimeOptions,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    input: BoardOptions,
}

impl Sample {
    pub fn run(self) -> Outcome {
        let monitor = self.time.start();
        let board = self.input.load_within(&self.board, MAX_SIZE, &monitor)?;
        let style = self.format.style(self.input.base(), board.size())?;
        // Opened before the work, so that a bad name costs none, but emptied only after it.
        let open = |path: &PathBuf| {
            let file = File::options().write(true).create(true).truncate(false).open(path);
            file.map_err(|error| Failure::BadInput(format!("{}: {error}", path.display())))
        };
        let (file, mut heatmap) =
            (self.heatmap.as_ref().map(open).transpose()?, Heatmap::new(board.size()));
        let Self { count, seed, distinct, .. } = self;
        let options = SampleOptions { count, seed, distinct, threads: self.threads.get(), monitor };
        let draw = || match queens::sample(&board, &options) {
            Err(SampleError::NoSolution) => {
                despite_pipe(writeln!(stdout(), "NO SOLUTION"), Exit::No)
            }
            samples => print(samples?, style, file.as_ref().map(|_| &mut heatmap)),
        };
        let exit = progress::show_beside_output(&options.monitor, draw)??;
        if let Some(file) = file.filter(|_| exit == Exit::Done) {
            file.set_len(0).and_then(|()| heatmap.write(&file))?;
        }
        Ok(exit)
    }
}

/// Prints the samples as a list is printed. A heatmap is finished even if the reader leaves.
fn print(samples: Samples, style: Style, mut heatmap: Option<&mut Heatmap>) -> Outcome {
    let framing = style.format().framing();
    let (mut out, mut flushed) = (BufWriter::new(stdout().lock()), Instant::now());
    let (mut written, mut is_first) = (Ok(()), true);
    for sample in samples {
        let sample = sample?;
        let before =
            if std::mem::take(&mut is_first) { framing.opening } else { framing.separator };
        written = written
            .and_then(|()| out.write_all(before))
            .and_then(|()| style.write_bare(&sample, &mut out));
        written = written.and_then(|()| out.write_all(framing.terminator));
        if flushed.elapsed() > FLUSH_EVERY {
            (written, flushed) = (written.and_then(|()| out.flush()), Instant::now());
        }
        match &mut heatmap {
            Some(heatmap) => heatmap.add(&sample),
            None if written.is_err() => break,
            None => {}
        }
    }
    let last = if is_first { framing.empty } else { framing.closing };
    despite_pipe(written.and_then(|()| out.write_all(last)).and_then(|()| out.flush()), Exit::Done)
}

impl From<SampleError> for Failure {
    fn from(error: SampleError) -> Self {
        match error {
            SampleError::TooLarge(_) | SampleError::TooFew(_) => Self::bad_input(error),
            SampleError::Estimate(error) => error.into(),
            SampleError::Stopped(_) => {
                Self::no_answer("the time limit passed before all the samples were drawn")
            }
            _ => Self::no_answer(error),
        }
    }
}
