//! Choosing the line to branch on near the root, where a good choice is worth some thought.
//!
//! The line with the fewest squares is not always best. A queen who attacks much of what other
//! lines have left leaves a small tree, so a line of several such squares may cost less.
//!
//! Shards on different machines must choose alike, so this uses only arithmetic that rounds alike.

use crate::solve::squares::{Crossing, OpenSquares};

/// How fast a tree shrinks with the load of a queen's row or column, with that of her diagonals,
/// and with her share of the slack. They were fitted on first solutions and on CSPLib's boards.
const STRAIGHT_RATE: f32 = 0.4;
const DIAGONAL_RATE: f32 = 0.5;
const SLACK_RATE: f32 = 3.0;

/// For each square, about how large a tree its queen leaves, on some scale.
/// `costs` has the share of the spread's slack that a queen on each line uses up.
pub(super) fn weights(
    open: &OpenSquares,
    widths: &[u32],
    costs: impl Iterator<Item = f32>,
) -> Vec<f32> {
    // A line's load: the shares of rows and columns that its squares are, added up.
    let shares = Vec::from_iter(widths.iter().map(|&width| 1.0 / width as f32));
    let mut loads = vec![0.0; open.numbers.len()];
    for &[row, column, rising, falling] in &open.squares {
        let (of_row, of_column) = (shares[row as usize], shares[column as usize]);
        loads[row as usize] += of_column;
        loads[column as usize] += of_row;
        loads[rising as usize] += of_row + of_column;
        loads[falling as usize] += of_row + of_column;
    }
    for (line, (load, cost)) in loads.iter_mut().zip(costs).enumerate() {
        let rate = if line < widths.len() { STRAIGHT_RATE } else { DIAGONAL_RATE };
        *load = decay(rate * *load + SLACK_RATE * cost);
    }
    let load = |line: u32| loads[line as usize];
    let weight = |&[a, b, c, d]: &Crossing| (load(a) * load(b)) * (load(c) * load(d));
    open.squares.iter().map(weight).collect()
}

/// For each row and column, the weight of its squares.
pub(super) fn line_weights(open: &OpenSquares, weights: &[f32]) -> Vec<f32> {
    let mut sums = vec![0.0; 2 * open.rows()];
    for (&[row, column, ..], weight) in open.squares.iter().zip(weights) {
        sums[row as usize] += weight;
        sums[column as usize] += weight;
    }
    sums
}

/// About e to the power of -x.
fn decay(x: f32) -> f32 {
    (0..3).fold(1.0 / (1.0 + x / 8.0), |power, _| power * power)
}
