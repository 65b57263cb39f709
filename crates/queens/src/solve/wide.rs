//! Exhaustive search on a residual whose open squares are too many to list, in memory linear in the board.
//!
//! It keeps the number of open squares in each line, branches on the line with the fewest, and
//! hands over to [`Shuffled`] as soon as what is left fits there.

use super::Halt;
use super::complete::{Engine, Turn};
use super::exact::Shuffled;
use super::residual::Residual;
use crate::board::Square;
use crate::monitor::{Monitor, Stopped};

const ROWS: usize = 0;
const COLUMNS: usize = 1;

/// Each turn starts afresh, in another random order.
pub(super) struct Wide;

impl Engine for Wide {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt> {
        let &mut Turn { mut budget, monitor, .. } = turn;
        // Counting the open squares takes this long, and so does one descent.
        if budget < (turn.residual.len() as u64).pow(2) {
            return Ok(None);
        }
        let mut board = Counted::new(turn.residual.clone(), monitor)?;
        let mut path: Vec<Choice> = Vec::new();
        loop {
            monitor.check()?;
            monitor.add_nodes(1);
            let (residual, len) = (&board.residual, board.residual.len());
            let Some(left) = budget.checked_sub(len as u64) else { return Ok(None) };
            budget = left;
            if board.fits_walker() {
                let mut rest = Shuffled::new(residual, turn.random, monitor)?.expect("it fits");
                match rest.advance(&mut Turn { residual, budget, random: turn.random, monitor }) {
                    Ok(Some(columns)) => return Ok(Some(by_row(&path, &residual.rows, columns))),
                    Err(Halt::NoSolution(_)) => budget = budget.saturating_sub(rest.cost()),
                    unfinished => return unfinished,
                }
            } else {
                let first = turn.random.below(len);
                path.push(Choice {
                    line: board.tightest_line(),
                    untried: first..first + len,
                    queen: None,
                });
            }
            while !path.last_mut().is_some_and(|choice| choice.place_next(&mut board)) {
                path.pop().ok_or(Halt::NoSolution(None))?;
            }
        }
    }
}

/// The columns of the path's queens and of the other rows, in order of their rows.
fn by_row(path: &[Choice], rows: &[u32], columns: Vec<u32>) -> Vec<u32> {
    let others = rows.iter().zip(columns).map(|(&row, column)| Square::new(row, column));
    let mut queens = Vec::from_iter(path.iter().filter_map(|choice| choice.queen).chain(others));
    queens.sort_unstable();
    queens.iter().map(|queen| queen.column).collect()
}

/// A row or column, and which of its squares is being tried.
struct Choice {
    line: (usize, u32),
    /// Positions among the empty crossing lines, which wrap around.
    untried: std::ops::Range<usize>,
    queen: Option<Square>,
}

impl Choice {
    fn place_next(&mut self, board: &mut Counted) -> bool {
        if let Some(queen) = self.queen {
            board.lift(queen);
        }
        let Residual { rows, columns, openings, .. } = &board.residual;
        let square = |at: usize| match self.line {
            (ROWS, row) => Square::new(row, columns[at % columns.len()]),
            (_, column) => Square::new(rows[at % rows.len()], column),
        };
        self.queen = self.untried.by_ref().map(square).find(|&square| openings.contains(square));
        self.queen.inspect(|&queen| board.place(queen)).is_some()
    }
}

/// A residual, with the number of open squares in each of its rows and columns.
struct Counted {
    residual: Residual,
    counts: [Vec<u32>; 2],
    is_empty_column: Vec<bool>,
}

impl Counted {
    fn new(residual: Residual, monitor: &Monitor) -> Result<Self, Stopped> {
        let size = residual.board_size() as usize;
        let (mut counts, mut is_empty_column) = ([vec![0; size], vec![0; size]], vec![false; size]);
        residual.columns.iter().for_each(|&column| is_empty_column[column as usize] = true);
        for &row in &residual.rows {
            monitor.check()?;
            for &column in &residual.columns {
                let open = u32::from(residual.openings.contains(Square::new(row, column)));
                counts[ROWS][row as usize] += open;
                counts[COLUMNS][column as usize] += open;
            }
        }
        Ok(Self { residual, counts, is_empty_column })
    }

    fn lines(&self) -> impl Iterator<Item = (u32, (usize, u32))> + Clone {
        let lines = [&self.residual.rows, &self.residual.columns].into_iter().enumerate();
        lines.flat_map(move |(way, lines)| {
            lines.iter().map(move |&line| (self.counts[way][line as usize], (way, line)))
        })
    }

    fn tightest_line(&self) -> (usize, u32) {
        self.lines().min().expect("a residual without lines fits the walker").1
    }

    fn fits_walker(&self) -> bool {
        Shuffled::fits(self.lines().map(|(count, _)| count))
    }

    fn place(&mut self, queen: Square) {
        self.recount(queen, -1);
        self.is_empty_column[queen.column as usize] = false;
        self.residual.place(queen);
    }

    fn lift(&mut self, queen: Square) {
        self.residual.lift(queen);
        self.is_empty_column[queen.column as usize] = true;
        self.recount(queen, 1);
    }

    /// Changes the counts by the open squares that a queen here would attack.
    fn recount(&mut self, queen: Square, change: i32) {
        let Residual { rows, columns, openings, .. } = &self.residual;
        let in_row = columns.iter().map(|&column| Square::new(queen.row, column));
        let elsewhere = rows.iter().filter(|&&row| row != queen.row).flat_map(|&row| {
            let (column, distance) = (queen.column, row.abs_diff(queen.row));
            [column, column + distance, column.wrapping_sub(distance)]
                .map(|column| Square::new(row, column))
        });
        for square in in_row.chain(elsewhere) {
            if self.is_empty_column.get(square.column as usize) == Some(&true)
                && openings.contains(square)
            {
                for (counts, line) in self.counts.iter_mut().zip([square.row, square.column]) {
                    counts[line as usize] = counts[line as usize].wrapping_add_signed(change);
                }
            }
        }
    }
}
