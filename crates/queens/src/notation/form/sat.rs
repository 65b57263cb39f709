//! What a SAT solver prints for the formula of [`dimacs`](crate::notation::dimacs): `v 1 -2 -3 ... 0`.

use super::Form;
use super::context::{Context, Found, Reading};
use crate::board::Square;
use crate::notation::read::error::{Decline, Parsed, Problem};
use crate::notation::read::token::tokens;

/// Reads the text if it starts as a solver's does. No model stands for "unsatisfiable".
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    let is_minisat =
        text.lines().take(5).any(|line| line.starts_with("====") && line.contains("[ Problem"));
    let is_remark = move |line: &str| {
        let is_statistic = || {
            line.starts_with(['=', '|', 'W'])
                || line.contains("  : ")
                || line.starts_with("Solved by")
        };
        line.is_empty() || line == "c" || line.starts_with("c ") || is_minisat && is_statistic()
    };
    let lines = text.lines().map(str::trim).filter(move |line| !is_remark(line));
    // Columns use -1 for a row without a queen, but no other number below 0.
    let is_model = |line| {
        tokens(line).take(5).filter(|token| token.parse::<i32>().is_ok_and(|v| v < -1)).count() > 1
    };
    let (first, second) = (lines.clone().next()?, || lines.clone().nth(1));
    let is_solver = is_minisat
        || ["s SAT", "s UN"].iter().any(|start| first.starts_with(start))
        || first.starts_with(['v', '[', '-', '1']) && is_model(first)
        || first == "SAT" && second().is_some_and(|line| is_model(line) || line == "1 0");
    is_solver.then(|| models(text, lines, context))
}

fn models<'a>(
    text: &'a str,
    lines: impl Iterator<Item = &'a str>,
    context: Context,
) -> Parsed<'a, Reading<'a>> {
    let mut reading = Reading::of(Form::Squares, Vec::new());
    let (mut start, mut trues, mut variables, mut unanswered) = (None, Vec::new(), 0, None);
    for line in lines {
        match line {
            "s UNSATISFIABLE" | "UNSATISFIABLE" | "UNSAT" => {}
            // MiniSat gives its verdict again, after the model.
            "SATISFIABLE" if !reading.found.is_empty() => {}
            "s SATISFIABLE" | "SATISFIABLE" | "SAT" | "s UNKNOWN" => unanswered = Some(line),
            _ if line.starts_with("s SOLUTIONS ") => {}
            _ => {
                // PySAT's list ends with a bracket, where others have a 0.
                let end = line.strip_suffix(']').map(|list| &line[list.len()..]);
                for token in tokens(line.strip_prefix('v').unwrap_or(line)).chain(end) {
                    let literal: i32 = (if token == "]" { "0" } else { token })
                        .parse()
                        .map_err(|_| Decline::expected("a literal", token))?;
                    let at = *start.get_or_insert(token);
                    variables = variables.max(literal.unsigned_abs());
                    if literal > 0 {
                        trues.push(literal as u32 - 1);
                    } else if literal == 0 {
                        reading.found.push(model(at, &mut trues, variables, context)?);
                        (start, variables, unanswered) = (None, 0, None);
                    }
                }
            }
        }
    }
    match start.or(unanswered) {
        Some(at) => Err(Decline::saying(at, "expected a model, in v lines that end with 0")),
        None if reading.found.is_empty()
            && !text.contains("UNSAT")
            && !text.contains("s SOLUTIONS 0") =>
        {
            Err(Decline::saying(text, "expected a model, or the verdict UNSATISFIABLE"))
        }
        None => Ok(reading),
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
