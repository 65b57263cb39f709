//! A board as a formula in DIMACS CNF, with one model for each solution.
//!
//! Variable `row * n + column + 1` says that a queen stands on that square. "At most one" is a
//! clause for each pair on a short line, which solvers like best. On a long line that would make
//! the formula cubic, so a ladder of extra variables says "a queen stands here or earlier". Each is
//! defined in both directions, and so adds no models.
//!
//! What is already decided is left out: a closed square or a forced queen gets one short clause.

use std::io::{self, BufWriter, Write};

use super::{Base, Naming};
use crate::board::{Board, Line, Square};
use crate::monitor::Monitor;
use crate::solve::{Halt, Reduced};

/// The largest board that is written. Its variables still fit the 32 bits that solvers use.
pub const MAX_SIZE: u32 = 10_000;

/// The most open squares on a line that gets a clause for each pair.
const PAIRWISE_UP_TO: usize = 32;

/// Writes the formula, in memory that is linear in the board's size.
///
/// # Errors
///
/// Those of `out`, and [`io::ErrorKind::InvalidInput`] above [`MAX_SIZE`].
pub fn write(board: &Board, out: impl Write) -> io::Result<()> {
    write_with(board, PAIRWISE_UP_TO, out)
}

fn write_with(board: &Board, pairwise_up_to: usize, out: impl Write) -> io::Result<()> {
    let size = board.size();
    if size > MAX_SIZE {
        let message = format!("DIMACS takes a board size from 0 to {MAX_SIZE}, not {size}");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let reduced = Reduced::proved(board, &Monitor::default());
    let mut out = BufWriter::with_capacity(1 << 16, out);
    writeln!(
        out,
        "c {size} queens; variable row * {size} + column + 1 is a queen there (both from 0)"
    )?;
    let board = &match reduced {
        Ok(reduced) => board.clone().with_placed(reduced.queens).expect("they are on the board"),
        Err(Halt::NoSolution(Some(reason))) => {
            writeln!(out, "c no solution: {}", Naming::Numbers(Base::Zero).reason(reason, size))?;
            writeln!(out, "p cnf {} 2\n1 0\n-1 0", size * size)?;
            return out.flush();
        }
        Err(_) => board.clone(),
    };
    let mut clauses = 0u64;
    let variables = encode(board, pairwise_up_to, |_| {
        clauses += 1;
        Ok(())
    })?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    encode(board, pairwise_up_to, |clause| {
        for &literal in clause {
            out.write_all(itoa::Buffer::new().format(literal).as_bytes())?;
            out.write_all(b" ")?;
        }
        out.write_all(b"0\n")
    })?;
    out.flush()
}

/// Hands over each clause, and returns the number of variables.
fn encode(
    board: &Board,
    pairwise_up_to: usize,
    mut clause: impl FnMut(&[i32]) -> io::Result<()>,
) -> io::Result<i32> {
    let size = board.size();
    let variable = |square: Square| (square.row * size + square.column + 1) as i32;
    let mut variables = (size * size) as i32;
    let is_open = board.openness();
    board.placed().iter().try_for_each(|&queen| clause(&[variable(queen)]))?;
    for line in Line::ALL {
        let needs_queen = matches!(line, Line::Row | Line::Column);
        for number in 0..if needs_queen { size } else { (2 * size).saturating_sub(1) } {
            let (open, closed): (Vec<_>, Vec<_>) =
                squares(line, number, size).partition(|&s| is_open(s));
            if line == Line::Row {
                closed.iter().try_for_each(|&square| clause(&[-variable(square)]))?;
            }
            let open: Vec<_> = open.into_iter().map(variable).collect();
            match (needs_queen, open.is_empty()) {
                // Some solvers reject an empty clause, and a closed square is as false.
                (true, true) => clause(&[variable(closed[0])])?,
                (true, false) => clause(&open)?,
                (false, _) => {}
            }
            if open.len() <= pairwise_up_to {
                for (index, &first) in open.iter().enumerate() {
                    open[index + 1..].iter().try_for_each(|&second| clause(&[-first, -second]))?;
                }
                continue;
            }
            let mut earlier = open[0];
            for &queen in &open[1..] {
                variables += 1;
                clause(&[-earlier, -queen])?;
                clause(&[-earlier, variables])?;
                clause(&[-queen, variables])?;
                clause(&[-variables, earlier, queen])?;
                earlier = variables;
            }
        }
    }
    Ok(variables)
}

fn squares(line: Line, number: u32, size: u32) -> impl Iterator<Item = Square> {
    (0..size).filter_map(move |step| {
        let square = match line {
            Line::Row => Square::new(number, step),
            Line::Column => Square::new(step, number),
            Line::Rising => Square::new(step, number.checked_sub(step)?),
            Line::Falling => Square::new(step, (step + size - 1).checked_sub(number)?),
        };
        (square.column < size).then_some(square)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Diagonal;
    use crate::textbook;

    /// Counts models by giving each variable in turn both values.
    fn models(by_last_variable: &[Vec<Vec<i32>>], values: &mut Vec<bool>) -> usize {
        let Some(clauses) = by_last_variable.get(values.len()) else { return 1 };
        let mut count = 0;
        for value in [false, true] {
            values.push(value);
            let holds =
                |&literal: &i32| values[literal.unsigned_abs() as usize - 1] == (literal > 0);
            if clauses.iter().all(|clause| clause.iter().any(holds)) {
                count += models(by_last_variable, values);
            }
            values.pop();
        }
        count
    }

    fn count_models(board: &Board, pairwise_up_to: usize) -> usize {
        let mut text = Vec::new();
        write_with(board, pairwise_up_to, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let numbers = |line: &str| Vec::from_iter(line.split(' ').flat_map(str::parse::<i32>));
        let lines: Vec<_> =
            text.lines().filter(|line| !line.starts_with('c')).map(numbers).collect();
        assert_eq!(lines[0][1] as usize, lines.len() - 1);
        let mut by_last_variable = vec![Vec::new(); lines[0][0] as usize];
        for line in &lines[1..] {
            let clause = line.strip_suffix(&[0]).unwrap();
            let last = clause.iter().map(|literal| literal.unsigned_abs()).max().unwrap();
            by_last_variable[last as usize - 1].push(clause.to_vec());
        }
        models(&by_last_variable, &mut Vec::new())
    }

    #[test]
    fn there_is_a_model_for_each_solution() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..300 {
            let size = round % 7;
            let mut board = Board::new(size).unwrap();
            for _ in 0..rng.u32(..=size.min(3)) {
                let square = Square::new(rng.u32(..size), rng.u32(..size));
                let constrained = match rng.u8(..4) {
                    0 => board.with_placed([square]),
                    1 => board.with_blocked([square]),
                    2 => board.with_excluded([Diagonal::Rising(square.rising())]),
                    _ => board.with_excluded([Diagonal::Falling(square.falling(size))]),
                };
                board = constrained.unwrap();
            }
            let solutions = textbook::solutions(&board).count();
            assert_eq!(count_models(&board, PAIRWISE_UP_TO), solutions, "{board:?}");
            if size < 5 {
                assert_eq!(count_models(&board, 1), solutions, "ladders on {board:?}");
            }
        }
    }
}
