//! The nodes that the textbook search takes to a puzzle's solution.
//!
//! That search compares each square with every queen, which on a large board would take far longer
//! than making the puzzle. This walks the same tree on the open squares alone.

use super::unique::residual;
use crate::board::Board;
use crate::monitor::{Monitor, Stopped};
use crate::solve::{Crossing, OpenSquares};

/// The search is followed for at most this many nodes.
pub const MAX_NODES: u64 = 1_000_000;

/// An empty row.
struct Row<'a> {
    squares: &'a [Crossing],
    /// A queen here is a node, and so is each placed queen from here to the next empty row.
    nodes: u64,
}

/// For a board that has a solution. `None` past [`MAX_NODES`].
pub(super) fn textbook_nodes(board: &Board, monitor: &Monitor) -> Result<Option<u64>, Stopped> {
    let residual = residual(board, monitor)?;
    let open = OpenSquares::of(&residual, usize::MAX, monitor)?.expect("there is no limit");
    let numbers = [&residual.rows[..], &[board.size()]].concat();
    let rows = open.squares.chunk_by(|a, b| a[0] == b[0]).zip(numbers.windows(2));
    let rows = Vec::from_iter(
        rows.map(|(squares, both)| Row { squares, nodes: u64::from(both[1] - both[0]) }),
    );
    let mut nodes = 1 + u64::from(numbers[0]);
    descend(&rows, &mut vec![false; open.numbers.len()], &mut nodes);
    Ok(Some(nodes).filter(|&nodes| nodes <= MAX_NODES))
}

/// Whether the search is over, with a solution or at its bound.
fn descend(rows: &[Row], is_taken: &mut [bool], nodes: &mut u64) -> bool {
    let Some((row, below)) = rows.split_first().filter(|_| *nodes <= MAX_NODES) else {
        return true;
    };
    row.squares.iter().any(|&[_, column, rising, falling]| {
        let lines = [column as usize, rising as usize, falling as usize];
        if is_taken[lines[0]] | is_taken[lines[1]] | is_taken[lines[2]] {
            return false;
        }
        *nodes += row.nodes;
        lines.iter().for_each(|&line| is_taken[line] = true);
        let is_over = descend(below, is_taken, nodes);
        lines.iter().for_each(|&line| is_taken[line] = false);
        is_over
    })
}
