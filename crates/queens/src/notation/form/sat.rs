//! What a SAT solver prints for the formula of [`dimacs`](crate::notation::dimacs): `v 1 -2 -3 ... 0`.

use super::Form;
use super::context::{Context, Found, Reading};
use crate::board::Square;
use crate::notation::read::error::{Decline, Parsed, Problem};

/// Reads the text if it starts as a solver's does. No model stands for "unsatisfiable".
pub fn read<'a>(text: &'a str, context: Context) -> Option<Parsed<'a, Reading<'a>>> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_comment = |line: &str| line == "c" || line.starts_with("c ");
    let mut start = lines.clone().filter(|line| !is_comment(line));
    let is_model = |line: &str| {
        line.split(' ')
            .take(4)
            .filter(|literal| literal.parse::<i32>().is_ok_and(|v| v < -1))
            .count()
            > 1
    };
    let first = start.next()?;
    let is_solver = first.starts_with("s SAT")
        || first.starts_with("s UN")
        || first.starts_with("v ") && is_model(first)
        || first == "SAT" && start.next().is_some_and(is_model);
    is_solver.then(|| models(lines.filter(|line| !is_comment(line)), context))
}

fn models<'a>(lines: impl Iterator<Item = &'a str>, context: Context) -> Parsed<'a, Reading<'a>> {
    let mut reading = Reading::of(Form::Squares, Vec::new());
    let (mut start, mut trues, mut variables, mut unanswered) = (None, Vec::new(), 0, None);
    for line in lines {
        match line {
            "s UNSATISFIABLE" | "s SOLUTIONS 0" => continue,
            "s SATISFIABLE" | "SAT" | "s UNKNOWN" => unanswered = Some(line),
            _ if line.starts_with("s SOLUTIONS ") => {}
            _ => {
                for token in line.strip_prefix('v').unwrap_or(line).split_ascii_whitespace() {
                    let literal: i32 =
                        token.parse().map_err(|_| Decline::expected("a literal", token))?;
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
