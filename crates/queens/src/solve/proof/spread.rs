//! The spread bound: the queens' diagonals cannot lie further apart than their rows and columns allow.
//!
//! However the queens stand, they use up the same rows r and columns c. That fixes the sum of r + c,
//! the sum of r - c, and the sum of (r + c)² + (r - c)² = 2r² + 2c². So give diagonal d the price
//! (d - low)(d - high), with a `low` and a `high` for each direction, and every solution pays the
//! same total. None can pay less than for all the diagonals whose price is negative. What the total
//! has beyond that is the *slack*, and no queen's positive prices can exceed it.

use crate::board::Line;
use crate::solve::squares::OpenSquares;

pub(crate) struct Spread {
    /// The numbers `low` and `high`, for the rising and for the falling diagonals.
    windows: [[i64; 2]; 2],
    pub slack: i128,
}

impl Spread {
    /// `None` if the slack is negative, so that there is no solution.
    pub fn of(open: &OpenSquares) -> Option<Self> {
        Self::new(Line::ALL.map(|direction| &open.numbers[open.lines(direction)]), open.board_size)
    }

    /// From the empty rows and columns and the diagonals that may be used, each in order.
    pub fn new([rows, columns, rising, falling]: [&[u32]; 4], size: u32) -> Option<Self> {
        let queens = rows.len() as i128;
        let squares = |lines: &[u32]| lines.iter().map(|&n| i128::from(n).pow(2)).sum::<i128>();
        // Falling diagonals are numbered r - c + shift.
        let (difference, shift) = (sum(rows) - sum(columns), i128::from(size) - 1);
        let totals = [sum(rows) + sum(columns), difference + queens * shift];
        let mut slack =
            2 * (squares(rows) + squares(columns)) + shift * (2 * difference + queens * shift);
        let mut windows = [[0; 2]; 2];
        for ((diagonals, total), window) in
            [rising, falling].into_iter().zip(totals).zip(&mut windows)
        {
            *window = best_window(diagonals, rows.len(), total)?;
            let [low, high] = window.map(i128::from);
            let least: i128 = diagonals.iter().map(|&d| i128::from(price(*window, d).min(0))).sum();
            slack += queens * low * high - (low + high) * total - least;
        }
        (slack >= 0).then_some(Self { windows, slack })
    }

    /// For each line, how much of the slack a queen on it uses up.
    pub fn costs(&self, open: &OpenSquares) -> Vec<i64> {
        let mut costs = vec![0; open.numbers.len()];
        for (direction, window) in [Line::Rising, Line::Falling].into_iter().zip(self.windows) {
            open.lines(direction)
                .for_each(|line| costs[line] = price(window, open.numbers[line]).max(0));
        }
        costs
    }
}

fn price([low, high]: [i64; 2], diagonal: u32) -> i64 {
    (i64::from(diagonal) - low) * (i64::from(diagonal) - high)
}

fn sum(numbers: &[u32]) -> i128 {
    numbers.iter().map(|&number| u64::from(number)).sum::<u64>().into()
}

/// The ends that leave the least slack: those of the run of diagonals whose sum is nearest to
/// `total`. `None` if no choice of so many diagonals has that sum.
fn best_window(diagonals: &[u32], queens: usize, total: i128) -> Option<[i64; 2]> {
    let mut run = Some(sum(diagonals.get(..queens)?)).filter(|&least| least <= total)?;
    for (&low, &high) in diagonals.iter().zip(&diagonals[queens..]) {
        run += i128::from(high - low);
        if run >= total {
            return Some([low.into(), high.into()]);
        }
    }
    let ends = [diagonals.first(), diagonals.last()].map(|end| end.map_or(0, |&end| end.into()));
    (run == total).then_some(ends)
}
