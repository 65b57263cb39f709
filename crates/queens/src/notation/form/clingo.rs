//! What clingo prints: its version, a line of atoms under each `Answer:`, a verdict and statistics.

use super::context::{Context, Found, Reading};
use super::{Form, squares};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Gap, Passage};
use crate::notation::read::token::{number, only_token};
use crate::notation::read::words::{Gist, Topic};

/// Reads the text if every line is one of clingo's. No answer stands for "unsatisfiable".
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    let (mut lines, mut models, mut skipped) = (text.trim_start().lines(), Vec::new(), Vec::new());
    while let Some(line) = lines.next() {
        if is_heading(line) {
            models.push(lines.next().filter(|atoms| atoms.is_empty() || atoms.ends_with(')'))?);
        } else if !line.is_empty() {
            skipped.push(is_report(line).then_some(line)?);
        }
    }
    let is_clingos = match models.is_empty() {
        true => {
            skipped.contains(&"UNSATISFIABLE")
                && skipped.iter().any(|line| line.starts_with("Models "))
        }
        false => skipped.contains(&"SATISFIABLE") && !skipped.contains(&"UNSATISFIABLE"),
    };
    is_clingos
        .then(|| Ok(Reading { form: Form::Squares, found: answers(&models, context)?, skipped }))
}

/// `Answer: 1`, perhaps with its time.
fn is_heading(line: &str) -> bool {
    line.strip_prefix("Answer: ").and_then(|rest| number(rest.split(" (Time: ").next()?)).is_some()
}

fn is_report(line: &str) -> bool {
    let starts =
        ["clingo version", "pyclingo version", "clasp version", "Reading from ", "Solving..."];
    // Statistics have their colons in one column, and any further figures in brackets.
    let is_statistic = line.get(12..15) == Some(" : ")
        && line[15..].split(" (").next().and_then(only_token).is_some();
    is_statistic
        || ["SATISFIABLE", "UNSATISFIABLE"].contains(&line)
        || starts.iter().any(|start| line.starts_with(start))
}

fn answers<'a>(models: &[&'a str], context: Context) -> Parsed<'a, Vec<Found<'a>>> {
    let mut passages = Vec::new();
    for model in models {
        for (index, pair) in queens(model)?.into_iter().enumerate() {
            passages.push(Passage::new(pair, if index == 0 { Gap::Name } else { Gap::None }));
        }
    }
    squares::read(&passages, context)
}

/// The arguments of a model's queens. Atoms such as `row(3)` only describe the board.
fn queens(model: &str) -> Parsed<'_, Vec<&str>> {
    let (mut pairs, mut predicate) = (Vec::new(), None);
    for atom in model.split_ascii_whitespace() {
        let (name, arguments) =
            atom.split_at(atom.find('(').ok_or_else(|| Decline::expected("an atom", atom))?);
        let gist = Gist::of(name);
        let is_domain = !arguments.contains(',')
            || ["cell", "square"].contains(&name) && model.contains("queen(");
        if is_domain && gist.negative.is_none() && !gist.has(Topic::Queen) {
            continue;
        } else if gist.negative.is_some() || *predicate.get_or_insert(name) != name {
            return Err(Decline::expected("only the queens' atoms, as after #show queen/2", atom));
        }
        pairs.push(arguments);
    }
    if pairs.is_empty() {
        Err(Decline::expected("atoms such as queen(1,2)", model))
    } else {
        Ok(pairs)
    }
}
