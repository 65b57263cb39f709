//! A line for each file or named answer.

use std::io::{self, Write};

use queens::mark::{Judgement, Mark, MarkError};
use serde_json::json;

use crate::exit::{Exit, Failure, as_field, printable};
use crate::input::{misread, source_name};

/// A line names this many faults, unless all are asked for.
const FAULTS_ON_LINE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Correct,
    Wrong,
    BadInput,
    GaveUp,
}

const WORDS: [&str; 4] = ["CORRECT", "WRONG", "BAD INPUT", "GAVE UP"];

/// Prints marks, and keeps their tally.
pub struct MarkSheet<W> {
    out: W,
    json: bool,
    all_faults: bool,
    /// Whether a name needs its file beside it.
    has_many_files: bool,
    /// How many there are of each verdict.
    tally: [usize; 4],
}

impl<W: Write> MarkSheet<W> {
    pub fn new(out: W, json: bool, all_faults: bool, has_many_files: bool) -> Self {
        Self { out, json, all_faults, has_many_files, tally: [0; 4] }
    }

    pub fn add(&mut self, file: &str, Mark { name, is_named, outcome }: Mark) -> io::Result<()> {
        let outcome = outcome.map_err(|error| failure(file, error));
        self.write(file, is_named.then_some(&name), outcome)
    }

    pub fn add_unread(&mut self, file: &str, failure: Failure) -> io::Result<()> {
        self.write(file, None, Err(failure))
    }

    fn write(
        &mut self,
        file: &str,
        name: Option<&str>,
        outcome: Result<Judgement, Failure>,
    ) -> io::Result<()> {
        let (verdict, summary, faults) = match outcome {
            Ok(Judgement { correct, summary, faults, .. }) => {
                (if correct { Verdict::Correct } else { Verdict::Wrong }, summary, faults)
            }
            Err(Failure::BadInput(cause)) => {
                let cause =
                    cause.strip_prefix(&format!("{}: ", source_name(file))).unwrap_or(&cause);
                (Verdict::BadInput, cause.to_owned(), vec![cause.to_owned()])
            }
            Err(Failure::NoAnswer(cause)) => (Verdict::GaveUp, cause.clone(), vec![cause]),
            Err(_) => (Verdict::GaveUp, queens::Stopped.to_string(), Vec::new()),
        };
        self.tally[verdict as usize] += 1;
        let words = WORDS[verdict as usize];
        if self.json {
            let correct = matches!(verdict, Verdict::Correct | Verdict::Wrong)
                .then_some(verdict == Verdict::Correct);
            let line = json!({ "name": name.unwrap_or(file), "file": file, "correct": correct, "verdict": words, "summary": summary, "faults": faults });
            return writeln!(self.out, "{line}");
        }
        let name = match name {
            None => as_field(file),
            Some(name) if self.has_many_files => format!("{}: {}", as_field(file), printable(name)),
            Some(name) => as_text(name),
        };
        let shown = if self.all_faults { faults.len() } else { faults.len().min(FAULTS_ON_LINE) };
        let more = if shown < faults.len() { "; and more" } else { "" };
        let detail = if faults.is_empty() { summary } else { faults[..shown].join("; ") + more };
        writeln!(self.out, "{name}\t{words}\t{}", as_text(&detail))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    /// Such as `27 CORRECT, 3 WRONG`, if there is more than one mark.
    pub fn summary(&self) -> Option<String> {
        let counts = self.tally.iter().zip(WORDS).filter(|(count, _)| **count > 0);
        let counts = Vec::from_iter(counts.map(|(count, words)| format!("{count} {words}")));
        (self.tally.iter().sum::<usize>() > 1).then(|| counts.join(", "))
    }

    pub fn exit(&self) -> Exit {
        let exits = [
            (Verdict::BadInput, Exit::BadInput),
            (Verdict::GaveUp, Exit::NoAnswer),
            (Verdict::Wrong, Exit::No),
        ];
        let worst = exits.into_iter().find(|&(verdict, _)| self.tally[verdict as usize] > 0);
        worst.map_or(Exit::Done, |(_, exit)| exit)
    }
}

pub fn failure(file: &str, error: MarkError) -> Failure {
    match error {
        MarkError::Read(error) => misread(file, &error),
        MarkError::Undecided | MarkError::Unlisted => {
            Failure::NoAnswer(format!("{error} with --time-limit"))
        }
        _ if error.is_bad_input() => Failure::bad_input(error),
        _ => Failure::no_answer(error),
    }
}

/// A field that a spreadsheet will not take for a formula, or for the start of a quotation.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@', '"']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}
