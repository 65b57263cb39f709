mod class;

use std::io::{BufWriter, Write, stdout};
use std::path::Path;
use std::time::Duration;

use queens::mark::{MarkOptions, Marker};
use queens::notation;
use queens::{Board, Monitor};

use self::class::{MarkSheet, failure};
use crate::exit::{Exit, Failure, Outcome, despite_pipe, tell};
use crate::input::{BoardOptions, source_name, text_of};
use crate::options::seconds;
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  queens verify 2 4 1 3                        each row's column, from 1 or from 0
  queens verify b4 d3 a2 c1                    chess names
  queens verify homework.csv                   a drawn board, many, or a name before each
  queens verify class/*.txt --board 8          a line for each file
  queens list 8 | queens verify - --complete   are all 92 there?
  queens verify answer.txt --board puzzle.param
  queens cnf 8 | cadical | queens verify -     a SAT solver's model";

const COMMAND_LINE: &str = "the command line";

/// Check a placement, a list of them or a class's answers, and name each fault
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// Files, - for standard input, or the placement itself
    #[arg(required = true, allow_negative_numbers = true, value_name = "FILE|PLACEMENT")]
    words: Vec<String>,
    /// The board that the placements must solve: a size or a file
    #[arg(long, allow_negative_numbers = true)]
    board: Option<String>,
    /// A solution that is missing is a fault
    #[arg(long)]
    complete: bool,
    /// Print a JSON object for each file or named answer
    #[arg(long)]
    json: bool,
    /// Name every fault [default: the first 100 of each placement, or 3 on a line]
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
        let monitor = Monitor::default();
        let mut marker = self.marker(&monitor)?;
        let are_files = self.are_files()?;
        let has_many_files = are_files && self.words.len() > 1;
        let mut sheet =
            MarkSheet::new(BufWriter::new(stdout()), self.json, self.all, has_many_files);
        let mut written = Ok(());
        if has_many_files || are_files && self.json {
            for file in &self.words {
                let added = match text_of(file) {
                    Ok(text) => marker
                        .mark(file, &text)
                        .into_iter()
                        .try_for_each(|mark| sheet.add(file, mark)),
                    Err(failure) => sheet.add_unread(file, failure),
                };
                written = written.and(added);
            }
        } else {
            let source = if are_files { &self.words[0] } else { COMMAND_LINE };
            let text = if are_files { text_of(source)? } else { self.words.join(" ") };
            let marks = match marker.mark_class(&text) {
                Some(marks) => marks,
                None if self.json => vec![marker.mark_whole(source, &text)],
                None => return explain(&mut marker, source, &text, &monitor),
            };
            for mark in marks {
                written = written.and(sheet.add(source, mark));
            }
        }
        let written = written.and_then(|()| sheet.flush());
        sheet.summary().into_iter().for_each(tell);
        despite_pipe(written, sheet.exit())
    }

    fn marker(&self, monitor: &Monitor) -> Result<Marker, Failure> {
        let load = |board: &String| self.input.load(board, Board::MAX_SIZE);
        let options = MarkOptions {
            board: self.board.as_ref().map(load).transpose()?,
            read: self.input.read_options(),
            complete: self.complete,
            all_faults: self.all,
            time_limit: self.time_limit,
            monitor: monitor.clone(),
        };
        let input = self.input.clone();
        Ok(Marker::new(options).constraining(move |board| input.with_squares(board)))
    }

    /// Whether the words name files, or else are the placement itself.
    fn are_files(&self) -> Result<bool, Failure> {
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        let is_file = |word: &String| {
            !is_number(word) && word != "." && word != ".." && Path::new(word).exists()
        };
        let reads_inline = || {
            let placements =
                notation::read_placements(&self.words.join(" "), &self.input.read_options(), drop);
            placements.is_ok_and(|count| count > 0)
        };
        let may_be_name = |word: &String| !is_number(word) && !word.contains([',', ' ', '[', '\n']);
        match &self.words[..] {
            [size] if size.len() < 4 && size.parse::<u32>().is_ok_and(|size| size > 1) => {
                Err(Failure::BadInput(format!(
                    "verify takes a placement, such as 2 4 1 3; give a size as --board {size}"
                )))
            }
            [word] => Ok(word == "-" || is_file(word) || may_be_name(word) && !reads_inline()),
            [file, size] if is_file(file) && is_number(size) => {
                Err(Failure::bad_input("name the board to solve with --board"))
            }
            words => {
                let has_extension = |word: &String| {
                    Path::new(word).extension().and_then(|end| end.to_str()).is_some_and(|end| {
                        end.len() > 1 && end.chars().all(|c| c.is_ascii_lowercase())
                    })
                };
                let may_be_files = words.iter().any(is_file) || words.iter().all(has_extension);
                Ok(is_file(&words[0]) || may_be_files && !reads_inline())
            }
        }
    }
}

/// Prints each fault of one text as it is found, then the verdict, and how much of a list is there.
fn explain(marker: &mut Marker, source: &str, text: &str, monitor: &Monitor) -> Outcome {
    let (mut out, mut written) = (BufWriter::new(stdout().lock()), Ok(()));
    let mut print = |line: String| {
        if written.is_ok() {
            written = writeln!(out, "{line}");
        }
    };
    let check = marker.check(text, &mut print).map_err(|error| failure(source, error))?;
    if check.answers() == 0 {
        return Err(Failure::BadInput(format!(
            "{} holds no placement to check",
            source_name(source)
        )));
    }
    let judgement =
        progress::show(monitor, || marker.judge(check))?.map_err(|error| failure(source, error))?;
    let (verdict, exit) =
        if judgement.correct { ("CORRECT", Exit::Done) } else { ("WRONG", Exit::No) };
    judgement
        .faults
        .iter()
        .filter(|&fault| *fault != judgement.summary)
        .cloned()
        .for_each(&mut print);
    print(format!("{verdict}: {}", judgement.summary));
    let written = written.and_then(|()| out.flush());
    if written.is_err() || judgement.found.is_empty() {
        return despite_pipe(written, exit);
    }
    let shares = progress::show(monitor, || marker.shares(&judgement))?
        .map_err(|error| failure(source, error))?;
    despite_pipe(writeln!(out, "{}", shares.join("\n")).and_then(|()| out.flush()), exit)
}
