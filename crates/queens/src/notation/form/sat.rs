//! What a SAT solver prints for the formula of [`dimacs`](crate::notation::dimacs): `v 1 -2 -3 ... 0`.

use super::Form;
use super::context::{Context, Found, Reading};
use crate::board::Square;
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::token::tokens;

/// Reads the text if it starts as a solver's does. No model stands for "unsatisfiable".
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    // MiniSat may print a model and a warning above its table.
    let is_minisat =
        text.lines().take(5).any(|line| line.starts_with("====") && line.contains("[ Problem"));
    let is_remark = move |line: &str| {
        line.is_empty()
            || line == "c"
            || line.starts_with("c ")
            || is_minisat && is_minisat_report(line)
    };
    let lines = text.lines().map(str::trim).filter(move |line| !is_remark(line));
    let (first, second) = (lines.clone().next()?, || lines.clone().nth(1));
    let is_solver = is_minisat
        || ["s SAT", "s UN"].iter().any(|start| first.starts_with(start))
        || first.starts_with(['v', '[', '-', '1']) && is_model(first)
        || first == "SAT" && second().is_some_and(|line| is_model(line) || line == "1 0");
    is_solver.then(|| models(text, lines, context))
}

fn is_minisat_report(line: &str) -> bool {
    let is_statistic = line.get(21..24) == Some(" : ");
    is_statistic || ["=", "|", "WARNING", "Solved by"].iter().any(|start| line.starts_with(start))
}

/// Columns use -1 for a row without a queen, but no other number below 0.
fn is_model(line: &str) -> bool {
    tokens(line).take(5).filter(|token| token.parse::<i32>().is_ok_and(|v| v < -1)).count() > 1
}

fn models<'a>(
    text: &'a str,
    lines: impl Iterator<Item = &'a str>,
    context: Context,
) -> Parsed<'a, Reading<'a>> {
    let (mut found, mut trues, mut variables) = (Vec::new(), Vec::new(), 0);
    // Where the next model is promised, or starts.
    let (mut start, mut is_unsatisfiable) = (None, false);
    let prefix = if text.starts_with("v ") || text.contains("\nv ") { "v" } else { "" };
    for line in lines {
        match line {
            "s UNSATISFIABLE" | "s SOLUTIONS 0" | "UNSATISFIABLE" | "UNSAT" => {
                is_unsatisfiable = true
            }
            // MiniSat gives its verdict again, after the model.
            "SATISFIABLE" if !found.is_empty() => {}
            "s SATISFIABLE" | "SATISFIABLE" | "SAT" | "s UNKNOWN" => start = start.or(Some(line)),
            _ if line.starts_with("s SOLUTIONS ") => {}
            _ => {
                let literals =
                    line.strip_prefix(prefix).ok_or_else(|| Decline::expected("a v line", line))?;
                // PySAT's list ends with a bracket, where others have a 0.
                for token in tokens(literals).chain(line.ends_with(']').then_some("0")) {
                    let literal: i32 =
                        token.parse().map_err(|_| Decline::expected("a literal", token))?;
                    let at = *start.get_or_insert(line);
                    variables = variables.max(literal.unsigned_abs());
                    if literal > 0 {
                        trues.push(literal as u32 - 1);
                    } else if literal == 0 {
                        found.push(model(at, &mut trues, variables, context)?);
                        (start, variables) = (None, 0);
                    }
                }
            }
        }
    }
    match start.or((found.is_empty() && !is_unsatisfiable).then_some(text)) {
        Some(at) => Err(Decline::saying(at, "expected a model, in v lines that end with 0")),
        None => Ok(Reading::of(Form::Squares, found)),
    }
}

/// The queens of a model, from its true variables, counted from 0. Those past the squares are helpers.
fn model<'a>(
    at: &'a str,
    trues: &mut Vec<u32>,
    variables: u32,
    context: Context,
) -> Parsed<'a, Found<'a>> {
    trues.sort_unstable();
    let root = variables.isqrt();
    let has_only_squares = root * root == variables && trues.len() <= 2 * root as usize;
    let fills_rows = |&size: &u32| {
        trues.partition_point(|&square| square < size * size) == size as usize
            && (0..size).all(|row| trues[row as usize] / size == row)
    };
    let size = context
        .size
        .or(has_only_squares.then_some(root))
        .or_else(|| (4..=root + 1).rev().find(fills_rows));
    let size =
        context.check_size(size.ok_or(Decline::new(at, Problem::NeedsSize))? as usize, at)?;
    let squares = trues.drain(..).filter(|&square| u64::from(square) < u64::from(size).pow(2));
    Ok(Found::new(
        at,
        size,
        squares.map(|square| Square::new(square / size, square % size)).collect(),
        context.naming(),
    ))
}
