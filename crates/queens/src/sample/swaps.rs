//! A chain of swaps: pick two rows, and exchange their columns if that is still a solution.
//!
//! The move is its own reverse, so the chain tends to the uniform distribution. Each sample has a chain
//! of its own, from a fresh solution by deal and repair, which can be any solution of the board.

use super::Source;
use crate::board::{Board, Square};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;
use crate::solve::{Residual, Searcher, repaired};

/// With fewer rows, too few swaps are possible at a time.
const LEAST_ROWS: usize = 50;
/// For each row. An empty board's chain forgets its start by a factor of e in about 40.
const TRIES: usize = 600;
/// How often a queen moves in those tries on an empty board, and the fewest that will do for another.
const MOVES: [usize; 2] = [12, 3];

pub(super) struct Swaps {
    residual: Residual,
    has_blocked: bool,
    tries_per_row: usize,
}

impl Swaps {
    /// `None` unless the queens have room to move. Many blocked squares could wall solutions off from each other.
    pub fn new(
        board: &Board,
        residual: &Residual,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let (rows, blocked) = (residual.len(), board.blocked().len());
        if rows < LEAST_ROWS || blocked > rows * rows / 16 {
            return Ok(None);
        }
        let mut swaps =
            Self { residual: residual.clone(), has_blocked: blocked > 0, tries_per_row: TRIES };
        if board.is_plain() {
            return Ok(Some(swaps));
        }
        let mut random = Random::new(0);
        let mut attempts =
            (0..8).filter_map(|_| repaired(residual, &mut random, monitor).transpose());
        let Some(mut columns) = attempts.next().transpose()? else { return Ok(None) };
        let moves = 2 * swaps.shuffle(&mut columns, &mut random, monitor)? / rows;
        swaps.tries_per_row = TRIES.max(TRIES * MOVES[0] / moves.max(1));
        Ok((moves >= MOVES[1]).then_some(swaps))
    }

    /// Runs the chain, and gives how many swaps it made.
    fn shuffle(
        &self,
        columns: &mut [u32],
        random: &mut Random,
        monitor: &Monitor,
    ) -> Result<usize, Stopped> {
        let (Residual { rows, openings, .. }, size) = (&self.residual, self.residual.board_size());
        // A byte for each diagonal is quicker to test than a bit. The falling ones come second.
        let diagonals =
            |queen: Square| [queen.rising(), 2 * size + queen.falling(size)].map(|at| at as usize);
        let closed = [&openings.rising, &openings.falling]
            .into_iter()
            .flat_map(|lines| (0..2 * size).map(|at| lines.contains(at)));
        let mut is_taken = Vec::from_iter(closed);
        let mut queens = Vec::from_iter(
            rows.iter().zip(&*columns).map(|(&row, &column)| Square::new(row, column)),
        );
        queens.iter().copied().flat_map(diagonals).for_each(|at| is_taken[at] = true);
        let mut swaps = 0;
        for _ in 0..self.tries_per_row {
            monitor.check()?;
            for _ in 0..queens.len() {
                let [i, j] = random.two_below(queens.len() as u32);
                let (one, other) = (queens[i], queens[j]);
                // Each new square shares a row or a column with both old ones, and so no diagonal.
                let new = [Square::new(one.row, other.column), Square::new(other.row, one.column)];
                let ([a, b], [c, d]) = (diagonals(new[0]), diagonals(new[1]));
                if is_taken[a] | is_taken[b] | is_taken[c] | is_taken[d]
                    || self.has_blocked && !new.iter().all(|&square| openings.contains(square))
                {
                    continue;
                }
                [one, other].into_iter().flat_map(diagonals).for_each(|at| is_taken[at] = false);
                [a, b, c, d].into_iter().for_each(|at| is_taken[at] = true);
                [queens[i], queens[j]] = new;
                swaps += 1;
            }
        }
        columns.iter_mut().zip(queens).for_each(|(column, queen)| *column = queen.column);
        Ok(swaps)
    }
}

impl Source for Swaps {
    fn draw(
        &self,
        random: &mut Random,
        _: &mut Searcher,
        monitor: &Monitor,
    ) -> Result<Vec<u32>, Stopped> {
        loop {
            if let Some(mut columns) = repaired(&self.residual, random, monitor)? {
                return self.shuffle(&mut columns, random, monitor).map(|_| columns);
            }
        }
    }
}
