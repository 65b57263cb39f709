//! How much each way of searching has to look at, to see every solution.

use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::time::Duration;

use num_bigint::BigUint;
use queens::{Board, Monitor, solve};

use super::measure::walk_textbook;
use crate::exit::{Exit, Failure, Outcome};

/// Each column's heading in two lines, and its name in CSV.
const COLUMNS: [(&str, &str, &str); 7] = [
    ("", "n", "n"),
    ("n queens", "anywhere", "anywhere"),
    ("one in", "each row", "one_in_each_row"),
    ("", "permutations", "permutations"),
    ("textbook:", "squares tried", "textbook_tried"),
    ("textbook:", "nodes", "textbook_nodes"),
    ("solver:", "nodes", "solver_nodes"),
];
/// The table rounds a number with more digits.
const WIDTH: usize = 13;

pub fn print(sizes: RangeInclusive<u32>, budget: Duration, csv: bool) -> Outcome {
    if csv {
        writeln!(stdout(), "{}", COLUMNS.map(|column| column.2).join(","))?;
    } else {
        writeln!(
            stdout(),
            "{}\n{}",
            aligned(COLUMNS.map(|column| column.0)),
            aligned(COLUMNS.map(|column| column.1))
        )?;
    }
    let (mut runs_textbook, mut runs_solver) = (true, true);
    for size in sizes {
        let board = Board::new(size).map_err(Failure::bad_input)?;
        let monitor = || Monitor::default().with_time_limit(budget);
        let textbook = runs_textbook.then(|| walk_textbook(&board, &monitor())).flatten();
        let solver = runs_solver.then(|| solve::tree_nodes(&board, &monitor()).ok()?).flatten();
        (runs_textbook, runs_solver) = (textbook.is_some(), solver.is_some());
        let searched = [
            textbook.map(|counters| counters.tried()),
            textbook.map(|counters| counters.nodes()),
            solver,
        ];
        let mut cells = vec![size.to_string()];
        cells.extend(arrangements(size).map(|count| count.to_string()));
        cells.extend(searched.map(|count| count.map_or(String::new(), |count| count.to_string())));
        let line =
            if csv { cells.join(",") } else { aligned(cells.iter().map(|cell| short(cell))) };
        writeln!(stdout(), "{line}")?;
    }
    Ok(Exit::Done)
}

/// The ways to put n queens on any squares, one in each row, and one in each row and column.
fn arrangements(size: u32) -> [BigUint; 3] {
    let permutations: BigUint = (1..=size).map(BigUint::from).product();
    let in_order: BigUint = (0..size).map(|placed| BigUint::from(size * size - placed)).product();
    [in_order / &permutations, BigUint::from(size).pow(size), permutations]
}

fn short(digits: &str) -> String {
    match digits.parse::<f64>() {
        Ok(number) if digits.len() > WIDTH => format!("{number:.2e}"),
        Ok(_) => digits.to_owned(),
        Err(_) => "-".to_owned(),
    }
}

fn aligned(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let widths = [2].into_iter().chain(std::iter::repeat(WIDTH));
    Vec::from_iter(
        cells.into_iter().zip(widths).map(|(cell, width)| format!("{:>width$}", cell.as_ref())),
    )
    .join(" ")
}
