use std::io::{BufWriter, Write, stdout};
use std::path::Path;
use std::time::Instant;

use queens::notation::{Naming, chess};
use queens::solve::{Goal, SolveError, try_solve};
use queens::{SolveOptions, Verdict};

use crate::exit::{self, Exit, Failure, Outcome, as_field, despite_pipe, tell};
use crate::input::BoardOptions;
use crate::options::{FormatOptions, ThreadOptions, TimeOptions};
use crate::progress;

/// Find one solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  queens solve 8
  queens solve 1000000 --seed 7
  queens solve 8 --place b4,d5 --format chess
  queens solve boards/*.param --time-limit 60")]
pub struct Solve {
    /// A size, a file, or - for standard input. Several boards get a line each
    #[arg(required = true, allow_negative_numbers = true, value_name = "BOARD")]
    boards: Vec<String>,
    /// Find the lexicographically first solution
    #[arg(long, conflicts_with = "seed")]
    first: bool,
    /// Find a random solution, the same one for the same seed; for a fair draw, see queens sample
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    time: TimeOptions,
    /// Print a JSON object for each board, with its solution
    #[arg(long, conflicts_with = "format")]
    json: bool,
    #[command(flatten)]
    format: FormatOptions,
    #[command(flatten)]
    threads: ThreadOptions,
    #[command(flatten)]
    input: BoardOptions,
}

/// What became of one board.
struct Report {
    /// Unknown if the time ran out while the board was read.
    size: Option<u32>,
    verdict: Verdict,
    nodes: u64,
    seconds: f64,
}

impl Report {
    fn gave_up(start: Instant) -> Self {
        Self {
            size: None,
            verdict: Verdict::GaveUp,
            nodes: 0,
            seconds: start.elapsed().as_secs_f64(),
        }
    }

    fn words_and_exit(&self) -> (&'static str, Exit) {
        match self.verdict {
            Verdict::Solved(_) => ("SOLVED", Exit::Done),
            Verdict::NoSolution(_) => ("NO SOLUTION", Exit::No),
            Verdict::GaveUp => ("GAVE UP", Exit::NoAnswer),
        }
    }
}

impl Solve {
    pub fn run(self) -> Outcome {
        let is_square = |name: &&String| {
            self.input.uses_chess_names()
                && chess::file_and_rank(name).is_some()
                && !Path::new(name).exists()
        };
        if let Some(square) = self.boards.iter().find(is_square) {
            return Err(Failure::BadInput(format!(
                "{square} is no file; join squares with commas alone, as in b4,d5"
            )));
        }
        match &self.boards[..] {
            [name] => self.solve_one(name),
            _ => self.solve_batch(),
        }
    }

    fn solve_one(&self, name: &str) -> Outcome {
        let mut style = None;
        let report = self.solve(name, |size| {
            style = Some(self.format.style(self.input.base(), size)?);
            Ok(())
        })?;
        let (words, exit) = report.words_and_exit();
        let written = match (&report.verdict, style) {
            _ if self.json => self.print_json(name, &report),
            (Verdict::Solved(solution), Some(style)) => style.write(solution, &mut stdout().lock()),
            _ => writeln!(stdout(), "{words}")
                .inspect(|()| self.reason(&report).into_iter().for_each(tell)),
        };
        despite_pipe(written, exit)
    }

    fn solve_batch(&self) -> Outcome {
        let (mut any_bad, mut any_gave_up) = (false, false);
        let written = self.boards.iter().try_for_each(|name| {
            let report = match self.solve(name, |_| Ok(())) {
                Ok(report) => report,
                Err(Failure::NoAnswer(cause)) => {
                    tell(format_args!("error: {name}: {cause}"));
                    Report::gave_up(Instant::now())
                }
                Err(failure) => {
                    exit::status(Err(failure));
                    any_bad = true;
                    return self.print_bad(name);
                }
            };
            any_gave_up |= report.verdict == Verdict::GaveUp;
            if self.json {
                self.print_json(name, &report)
            } else {
                let (Report { nodes, seconds, .. }, words) = (&report, report.words_and_exit().0);
                writeln!(stdout(), "{}\t{words}\t{nodes}\t{seconds:.6}", as_field(name))
            }
        });
        let exit = match (any_bad, any_gave_up) {
            (true, _) => Exit::BadInput,
            (false, true) => Exit::NoAnswer,
            (false, false) => Exit::Done,
        };
        despite_pipe(written, exit)
    }

    /// Reads a board, and solves it if its size passes the check.
    fn solve(
        &self,
        name: &str,
        check: impl FnOnce(u32) -> Result<(), Failure>,
    ) -> Result<Report, Failure> {
        let goal = if self.first { Goal::First } else { self.seed.map_or(Goal::Any, Goal::Seeded) };
        let (monitor, start) = (self.time.start(), Instant::now());
        let board = match self.input.load_within(name, goal.max_size(), &monitor) {
            Err(Failure::Stopped) => return Ok(Report::gave_up(start)),
            loaded => loaded?,
        };
        check(board.size())?;
        let (options, start) =
            (SolveOptions { goal, threads: self.threads.get(), monitor }, Instant::now());
        let verdict = match progress::show(&options.monitor, || try_solve(&board, &options))? {
            Ok(verdict) => verdict,
            Err(error @ SolveError::TooLarge(_)) => return Err(Failure::bad_input(error)),
            Err(error) => return Err(Failure::no_answer(error)),
        };
        let (nodes, seconds) = (options.monitor.nodes(), start.elapsed().as_secs_f64());
        Ok(Report { size: Some(board.size()), verdict, nodes, seconds })
    }

    fn reason(&self, report: &Report) -> Option<String> {
        let Verdict::NoSolution(Some(reason)) = &report.verdict else { return None };
        let naming = if self.input.uses_chess_names() {
            Naming::Chess
        } else {
            Naming::Numbers(self.input.base())
        };
        Some(naming.reason(reason.clone(), report.size?))
    }

    fn print_bad(&self, name: &str) -> std::io::Result<()> {
        match self.json {
            true => writeln!(
                stdout(),
                "{}",
                serde_json::json!({ "name": name, "verdict": "BAD INPUT" })
            ),
            false => writeln!(stdout(), "{}\tBAD INPUT\t0\t0.000000", as_field(name)),
        }
    }

    fn print_json(&self, name: &str, report: &Report) -> std::io::Result<()> {
        #[derive(serde::Serialize)]
        struct Line<'a> {
            name: &'a str,
            n: Option<u32>,
            verdict: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            reason: Option<String>,
            nodes: u64,
            seconds: f64,
            base: u32,
            solution: Option<Columns<'a>>,
        }
        /// Streams, since a solution may have a billion columns.
        struct Columns<'a>(&'a queens::Solution, u32);
        impl serde::Serialize for Columns<'_> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.columns().map(|column| column + self.1))
            }
        }
        let (&Report { size: n, nodes, seconds, .. }, base) = (report, self.input.base() as u32);
        let solution = if let Verdict::Solved(solution) = &report.verdict {
            Some(Columns(solution, base))
        } else {
            None
        };
        let (verdict, reason) = (report.words_and_exit().0, self.reason(report));
        let mut out = BufWriter::with_capacity(1 << 16, stdout().lock());
        serde_json::to_writer(
            &mut out,
            &Line { name, n, verdict, reason, nodes, seconds, base, solution },
        )?;
        writeln!(out)?;
        out.flush()
    }
}
