//! A node near the root of the exhaustive search, with its own list of open squares.

use std::collections::BinaryHeap;

use super::lookahead;
use crate::board::{Line, Square};
use crate::monitor::{Monitor, Stopped};
use crate::solve::proof::{self, Spread};
use crate::solve::squares::{Crossing, OpenSquares};

const EMPTY: u32 = u32::MAX;
/// Dropping squares can close diagonals, which tightens the bound again.
const SPREAD_ROUNDS: u32 = 2;

#[derive(Clone, Debug)]
pub(crate) struct Branch {
    /// The column of each row that the search is to fill, if it has a queen yet.
    columns: Vec<u32>,
    pub open: OpenSquares,
}

/// What a look ahead makes of a branch.
pub(super) struct Survey {
    pub widths: Vec<u32>,
    weights: Vec<f32>,
    pub line_weights: Vec<f32>,
}

impl Branch {
    pub fn root(open: OpenSquares) -> Self {
        Self { columns: vec![EMPTY; open.rows()], open }
    }

    /// The branch with a queen there, unless that leaves a row or a column no square.
    pub fn after(&self, queen: Crossing) -> Option<Self> {
        let (open, mut columns) = (self.open.after(queen)?, self.columns.clone());
        let row = self.empty_rows().nth(queen[0] as usize).expect("her row is empty");
        columns[row] = self.open.square(queen).column;
        Some(Self { columns, open })
    }

    /// The same for some squares of the board, which need not be open.
    pub fn after_squares<'a>(&self, queens: impl IntoIterator<Item = &'a Square>) -> Option<Self> {
        queens
            .into_iter()
            .try_fold(self.clone(), |branch, &queen| branch.after(branch.open.find(queen)?))
    }

    /// The places in a solution of the rows that are still empty.
    pub(super) fn empty_rows(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().enumerate().filter(|&(_, &column)| column == EMPTY).map(|(at, _)| at)
    }

    pub(super) fn columns(&self) -> &[u32] {
        &self.columns
    }

    /// Drops the squares that the spread bound rules out, and weighs the others.
    /// `None` if that shows that there is no solution.
    pub(super) fn survey(&mut self) -> Option<Survey> {
        let mut rounds = SPREAD_ROUNDS;
        let (costs, slack) = loop {
            let spread = Spread::of(&self.open)?;
            let (costs, slack) =
                (spread.costs(&self.open), i64::try_from(spread.slack).unwrap_or(i64::MAX));
            let is_affordable = |[.., rising, falling]: Crossing| {
                costs[rising as usize] + costs[falling as usize] <= slack
            };
            if rounds == 0 || self.open.squares.iter().all(|&square| is_affordable(square)) {
                break (costs, slack);
            }
            self.open = self.open.keeping(self.open.rows(), is_affordable)?;
            rounds -= 1;
        };
        let widths = self.open.widths();
        let shares = costs.iter().map(|&cost| cost as f32 / (slack as f32 + 1.0));
        let weights = lookahead::weights(&self.open, &widths, shares);
        let line_weights = lookahead::line_weights(&self.open, &weights);
        Some(Survey { widths, weights, line_weights })
    }

    /// The squares of the best line to branch on, the most promising last. Every solution has just
    /// one of them, so there are none if the rows cannot be matched to the columns.
    pub(super) fn choices(&self, survey: &Survey) -> Vec<Crossing> {
        let key = |&line: &usize| (survey.widths[line] > 1, survey.line_weights[line].to_bits());
        let Some(line) = (0..survey.widths.len()).min_by_key(key) else { return Vec::new() };
        if survey.widths[line] > 1
            && proof::match_listed(&self.open, Line::Row, Line::Column).is_err()
        {
            return Vec::new();
        }
        let squares = self.open.squares.iter().zip(&survey.weights);
        let mut choices =
            Vec::from_iter(squares.filter(|(square, _)| square[..2].contains(&(line as u32))));
        choices.sort_by(|(_, one), (_, other)| one.total_cmp(other));
        choices.into_iter().map(|(&square, _)| square).collect()
    }

    /// The squares of the best line to branch on, for those who cut a search into parts.
    pub fn split(&mut self) -> Vec<Crossing> {
        self.survey().map_or(Vec::new(), |survey| self.choices(&survey))
    }

    /// Cuts the search into about so many *starts*: lists of queens, such that each solution has
    /// those of exactly one. It splits the start with the most open squares, again and again.
    pub fn starts(&self, wanted: usize, monitor: &Monitor) -> Result<Vec<Vec<Square>>, Stopped> {
        let wanted = wanted.min((1 << 26) / self.open.squares.len().max(1));
        let mut starts = BinaryHeap::from([(self.open.squares.len(), Vec::new())]);
        for _ in 0..4 * wanted {
            if starts.len() >= wanted || starts.peek().is_none_or(|&(squares, _)| squares == 0) {
                break;
            }
            monitor.check()?;
            let (_, start) = starts.pop().expect("there is one");
            let Some(mut branch) = self.after_squares(&start) else { continue };
            for queen in branch.split() {
                let longer = [&start[..], &[branch.open.square(queen)]].concat();
                starts.extend(branch.open.after(queen).map(|open| (open.squares.len(), longer)));
            }
        }
        let mut starts = Vec::from_iter(starts.into_iter().map(|(_, start)| start));
        starts.sort_unstable();
        Ok(starts)
    }
}
