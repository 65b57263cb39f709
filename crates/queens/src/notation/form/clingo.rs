//! What clingo prints: its version, a line of atoms under each `Answer:`, a verdict and statistics.

use super::context::{Context, Reading};
use super::{Form, squares};
use crate::notation::read::error::{Decline, Parsed};
use crate::notation::read::rows::{Gap, Passage};
use crate::notation::read::token::{number, tokens};
use crate::notation::read::words::{Gist, Topic};

/// Reads the text if every line is one of clingo's. No answer stands for "unsatisfiable".
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    let mut lines = text.trim_start().lines();
    let (mut models, mut is_unsatisfiable, mut skipped) = (Vec::new(), false, Vec::new());
    while let Some(line) = lines.next() {
        is_unsatisfiable |= line == "UNSATISFIABLE";
        match line.starts_with("Answer: ") {
            true => {
                models.push(lines.next().filter(|atoms| atoms.is_empty() || atoms.ends_with(')'))?)
            }
            false => skipped.push(Some(line).filter(|line| is_report(line))?),
        }
    }
    let has_verdict = is_unsatisfiable || skipped.contains(&"SATISFIABLE");
    let has_statistics = skipped.iter().any(|line| line.starts_with("Models "));
    (has_verdict
        && (has_statistics || !models.is_empty())
        && is_unsatisfiable == models.is_empty())
    .then_some(())?;
    skipped.retain(|line| !line.is_empty());
    let read = |models: Vec<&'a str>| {
        let mut passages = Vec::new();
        for model in models {
            let gaps = std::iter::once(Gap::Name).chain(std::iter::repeat(Gap::None));
            passages.extend(
                queens(model)?.into_iter().zip(gaps).map(|(pair, gap)| Passage::new(pair, gap)),
            );
        }
        Ok(Reading { form: Form::Squares, found: squares::read(&passages, context)?, skipped })
    };
    Some(read(models))
}

fn is_report(line: &str) -> bool {
    // Statistics have their colons in one column.
    let is_statistic =
        line.get(12..15) == Some(" : ") && tokens(line).filter_map(number).count() < 4;
    let starts = ["Reading from ", "Solving...", "SATISFIABLE", "UNSATISFIABLE"];
    let is_version = ["clingo version", "clasp version"].iter().any(|name| line.contains(name));
    let is_detail =
        line.get(12..15) == Some(" : ") && line.contains(" (") && line.ends_with([')', ' ']);
    line.is_empty()
        || is_statistic
        || is_detail
        || is_version
        || starts.iter().any(|start| line.starts_with(start))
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
