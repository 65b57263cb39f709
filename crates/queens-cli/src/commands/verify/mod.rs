mod report;

use std::io::{BufWriter, Write, stdout};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use queens::count::CountError;
use queens::notation::{self, Answer, Placement, ReadOptions};
use queens::{Board, CountOptions, Monitor, SolveOptions, Verdict};

use self::report::{Report, describe};
use crate::exit::{Exit, Failure, Outcome};
use crate::input::{BoardOptions, misread, source_name, text_of};
use crate::options::seconds;
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  queens verify 2 4 1 3                        each row's column, from 1 or from 0
  queens verify b4 d3 a2 c1                    chess names
  queens verify homework.csv                   a drawn board, or many
  queens list 8 | queens verify -              are all 92 there?
  queens verify answer.txt --board puzzle.param
  queens cnf 8 | cadical | queens verify -     a SAT solver's model";

const COUNT_LIMIT: Duration = Duration::from_secs(5);
/// Above this size a board without constraints cannot be counted within the limit.
const COUNTED_UP_TO: u32 = 20;

/// Check a placement, or a list of them, and name each fault
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// A file, - for standard input, or the placement itself
    #[arg(required = true, allow_negative_numbers = true, value_name = "FILE|PLACEMENT")]
    words: Vec<String>,
    /// The board that the placements must solve: a size or a file
    #[arg(long, allow_negative_numbers = true)]
    board: Option<String>,
    /// Name every fault [default: the first 100 of each placement]
    #[arg(long)]
    all: bool,
    /// How long to count a board's solutions for a list, or to search for one for NO SOLUTION [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    input: BoardOptions,
}

impl Verify {
    pub fn run(self) -> Outcome {
        let mut report = Report::new(BufWriter::new(stdout().lock()), self.all);
        match self.check(&mut report) {
            // A fault is a fault, even if the reader of the output has left.
            Ok(()) | Err(Failure::PipeClosed) if report.wrong > 0 => Ok(Exit::No),
            checked => checked.map(|()| Exit::Done),
        }
    }

    fn check(&self, report: &mut Report<impl Write>) -> Result<(), Failure> {
        let load = |board: &String| self.input.load(board, Board::MAX_SIZE);
        let asked = self.board.as_ref().map(load).transpose()?;
        let mut options = self.input.read_options();
        if let Some(board) = &asked {
            options = ReadOptions { size: Some(board.size()), diagonals: None, ..options };
        }
        let (source, text) = self.text()?;
        let mut questions = Questions { input: &self.input, asked: asked.as_ref(), last: None };
        let mut written = Ok(());
        let mut denied = Vec::new();
        let answers = notation::read_answers(&text, &options, |answer| match answer {
            Answer::NoSolution { board, line } => denied.push((board, line)),
            Answer::Placement(placement) if written.is_ok() => {
                written = questions.pose(placement).and_then(|posed| Ok(report.add(posed)?));
            }
            Answer::Placement(_) => {}
        });
        written?;
        let answers = answers.map_err(|error| misread(source, &error))?;
        if answers == 0 {
            let source = source_name(source);
            return Err(Failure::BadInput(format!("{source} holds no placement to check")));
        }
        let monitor = Monitor::default().with_time_limit(self.time_limit.unwrap_or(COUNT_LIMIT));
        for (board, line) in &denied {
            let board = questions.about(board)?;
            report.add_denial(
                &board,
                has_solution(&board, &monitor)?,
                (answers > 1).then_some(*line),
            )?;
        }
        report.finish()?;
        if answers - denied.len() > 1 {
            for (board, found) in report.audit.boards() {
                writeln!(report.out, "{}", self.share(board, found, &monitor)?)?;
            }
        }
        Ok(report.out.flush()?)
    }

    /// Where the placements come from, and their text.
    fn text(&self) -> Result<(&str, String), Failure> {
        let first = self.words[0].as_str();
        let is_number = first.parse::<i64>().is_ok();
        let is_file = !is_number && Path::new(first).exists();
        let reads_inline = || {
            notation::read_placements(first, &self.input.read_options(), drop)
                .is_ok_and(|count| count > 0)
        };
        match self.words.len() {
            1 if first.len() < 4 && first.parse::<u32>().is_ok_and(|size| size > 1) => {
                Err(Failure::BadInput(format!(
                    "verify takes a placement, such as 2 4 1 3; give a size as --board {first}"
                )))
            }
            1 if is_file || first == "-" => Ok((first, text_of(first)?)),
            1 if !is_number && !first.contains([',', ' ', '[', '\n']) && !reads_inline() => {
                Ok((first, text_of(first)?))
            }
            _ if is_file && first != "." && first != ".." => Err(Failure::bad_input(
                "verify takes one file; name the board to solve with --board",
            )),
            _ => Ok(("the command line", self.words.join(" "))),
        }
    }

    /// How many of the board's solutions were found.
    fn share(&self, board: &Board, found: usize, monitor: &Monitor) -> Result<String, Failure> {
        let may_finish =
            self.time_limit.is_some() || board.size() <= COUNTED_UP_TO || !board.is_plain();
        let options = CountOptions { monitor: monitor.clone(), ..Default::default() };
        let count = || progress::show(monitor, || queens::count(board, &options));
        let total = match (may_finish && monitor.check().is_ok()).then(count).transpose()? {
            Some(Ok(count)) => Some(count.total),
            None
            | Some(Err(
                CountError::Stopped(_)
                | CountError::TooLarge(_)
                | CountError::Hopeless { .. }
                | CountError::OutOfMemory(_),
            )) => None,
            Some(Err(error)) => return Err(error.into()),
        };
        let board = describe(board);
        Ok(match total {
            Some(total) if total < found as u128 => {
                return Err(Failure::NoAnswer(format!(
                    "{board} was counted at {total} solutions, but the list has {found}"
                )));
            }
            Some(total) if total == found as u128 => {
                format!("{found} of the {total} solutions of {board}: the list is complete")
            }
            Some(total) => format!(
                "{found} of the {total} solutions of {board}: {} missing",
                total - found as u128
            ),
            None => format!("{found} of the solutions of {board}, which were not counted"),
        })
    }
}

fn has_solution(board: &Board, monitor: &Monitor) -> Result<bool, Failure> {
    let options = SolveOptions { monitor: monitor.clone(), ..Default::default() };
    match progress::show(monitor, || queens::solve(board, &options))? {
        Verdict::Solved(_) => Ok(true),
        Verdict::NoSolution(_) => Ok(false),
        Verdict::GaveUp => Err(Failure::no_answer(
            "NO SOLUTION was neither proved nor refuted in time; give a longer --time-limit",
        )),
    }
}

/// Adds what the command line asks to each placement's own board, once for a run of equal ones.
struct Questions<'a> {
    input: &'a BoardOptions,
    asked: Option<&'a Board>,
    last: Option<(Arc<Board>, Arc<Board>)>,
}

impl Questions<'_> {
    fn pose(&mut self, placement: Placement) -> Result<Placement, Failure> {
        let board = match self.last.take().filter(|(own, _)| *own == placement.board) {
            Some((_, board)) => board,
            None => Arc::new(self.about(&placement.board)?),
        };
        self.last = Some((placement.board, board.clone()));
        Ok(Placement { board, ..placement })
    }

    fn about(&self, own: &Board) -> Result<Board, Failure> {
        let Some(asked) = self.asked else {
            return self.input.constrain(own.clone());
        };
        asked.clone().with_constraints_of(own).map_err(Failure::bad_input)
    }
}
