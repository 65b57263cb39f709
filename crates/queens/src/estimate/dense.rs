//! A walk as nothing but a factor for each column and diagonal of the board, with 0 for a taken one.
//!
//! A square's weight is the product of its lines' factors. They are scaled so that a row's or a column's
//! squares add up to 1, and a diagonal's do together with its own factor, which stands for staying empty.
//!
//! Along a row, the columns and both kinds of diagonal lie side by side in memory. So a row's weights
//! are a product of three runs of floats, and closed squares cost less than skipping them would.

use std::sync::Arc;

use fearless_simd::{dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;

use super::sparse::{DOUBT, Sparse};
use super::walk::{FACTORS, Outlook, Walk, rough_log2};
use crate::board::{Line, Square};
use crate::simd::Instructions;
use crate::solve::OpenSquares;

const LANES: usize = 16;
const FILLED: u32 = u32::MAX;

pub(super) struct Dense {
    board: Arc<Shared>,
    /// The board's numbers of the empty rows.
    rows: Vec<u32>,
    /// Those of the columns, then of row + column, then of column - row + size - 1.
    factors: Vec<f32>,
}

struct Shared {
    simd: Instructions,
    size: u32,
    /// The size, rounded up to whole vectors.
    width: usize,
    /// For each row that was empty at the start, 0 on each blocked square and else 1. Most have none.
    masks: Vec<Vec<f32>>,
}

impl Shared {
    /// Where the runs of factors for a row's columns and diagonals start.
    #[inline(always)]
    fn runs(&self, row: u32) -> [usize; 3] {
        [0, self.width + row as usize, 3 * self.width + (self.size - 1 - row) as usize]
    }

    /// Writes the row's weights, and gives their sum and the sum of their squares.
    #[inline(always)]
    fn weigh<S: Simd>(&self, simd: S, factors: &[f32], row: u32, weights: &mut [f32]) -> [f32; 2] {
        let ([a, b, c], weights) =
            (self.runs(row), weights[..self.width].as_chunks_mut::<LANES>().0);
        let run = |start: usize| factors[start..][..self.width].as_chunks::<LANES>().0;
        let (load, mask) =
            (|chunk| f32x16::load_array_ref(simd, chunk), self.masks[row as usize].as_chunks().0);
        let [mut sum, mut squares] = [f32x16::splat(simd, 0.0); 2];
        for (at, (((out, a), b), c)) in
            weights.iter_mut().zip(run(a)).zip(run(b)).zip(run(c)).enumerate()
        {
            let mut weight = load(a) * load(b) * load(c);
            if let Some(mask) = mask.get(at) {
                weight *= load(mask);
            }
            weight.store_array(out);
            (sum, squares) = (sum + weight, squares + weight * weight);
        }
        [sum.reduce_sum(), squares.reduce_sum()]
    }
}

impl Dense {
    pub fn new(open: &OpenSquares, simd: Instructions) -> Self {
        let (size, width) = (open.board_size, (open.board_size as usize).next_multiple_of(LANES));
        let mut board = Shared { simd, size, width, masks: vec![Vec::new(); size as usize] };
        let (mut factors, mut weights) = (vec![0.0; 5 * width], vec![0.0; width]);
        for square in open.squares.iter().map(|&square| open.square(square)) {
            board
                .runs(square.row)
                .into_iter()
                .for_each(|run| factors[run + square.column as usize] = 1.0);
        }
        for squares in open.squares.chunk_by(|one, other| one[0] == other[0]) {
            let row = open.square(squares[0]).row;
            let [crossings, _] =
                dispatch!(simd, simd => board.weigh(simd, &factors, row, &mut weights));
            if crossings as usize > squares.len() {
                let mask = &mut board.masks[row as usize];
                mask.resize(width, 0.0);
                squares.iter().for_each(|&square| mask[open.square(square).column as usize] = 1.0);
            }
        }
        Self { board: Arc::new(board), rows: open.numbers[open.lines(Line::Row)].to_vec(), factors }
    }

    pub fn board_size(&self) -> u32 {
        self.board.size
    }

    /// The same walk as a list of squares.
    pub fn to_sparse(&self) -> Sparse {
        Sparse::new(self.open_squares(), DOUBT, |square| {
            let [column, rising, falling] =
                self.board.runs(square.row).map(|run| self.factors[run + square.column as usize]);
            [1.0, column, rising, falling]
        })
    }

    #[simd]
    fn fit_with<S: Simd>(&mut self, simd: S, scratch: &mut Vec<f32>) -> Option<Outlook> {
        let (board, width, mut reckoning) = (&*self.board, self.board.width, Reckoning::default());
        scratch.clear();
        scratch.resize(6 * width + LANES, 0.0);
        // A vector that straddles two cache lines is stored at half the speed.
        let aligned = scratch.as_ptr().align_offset(size_of::<[f32; LANES]>()) % LANES;
        let (loads, weights) = scratch[aligned..].split_at_mut(5 * width);
        for &row in &self.rows {
            let [sum, squares] = board.weigh(simd, &self.factors, row, weights);
            if sum == 0.0 {
                return None;
            }
            reckoning.add_row(sum, squares);
            let (scale, [columns, rising, falling]) =
                (f32x16::splat(simd, 1.0 / sum), board.runs(row));
            let runs = loads
                .get_disjoint_mut([columns, rising, falling].map(|start| start..start + width));
            let [a, b, c] =
                runs.expect("each has its own part").map(|run| run.as_chunks_mut::<LANES>().0);
            for (((a, b), c), weights) in a.iter_mut().zip(b).zip(c).zip(weights.as_chunks().0) {
                let shares = f32x16::load_array_ref(simd, weights) * scale;
                for loads in [a, b, c] {
                    (f32x16::load_array_ref(simd, loads) + shares).store_array(loads);
                }
            }
        }
        let (mut log2, mut is_closed) = ([0.0; LANES], [false; LANES]);
        let chunks =
            self.factors.as_chunks_mut::<LANES>().0.iter_mut().zip(loads.as_chunks::<LANES>().0);
        for (at, (factors, loads)) in chunks.enumerate() {
            let is_diagonal = at * LANES >= width;
            for lane in 0..LANES {
                is_closed[lane] |= !is_diagonal & (factors[lane] > 0.0) & (loads[lane] == 0.0);
                factors[lane] = rescaled(factors[lane], loads[lane], is_diagonal);
                log2[lane] += rough_log2(factors[lane]);
            }
        }
        (!is_closed.contains(&true))
            .then(|| reckoning.finish(f32x16::load_array(simd, log2).reduce_sum()))
    }
}

impl Walk for Dense {
    /// The rows, with those that have got a queen marked, and the factors with her lines' at 0.
    type Draft = (Vec<u32>, Vec<f32>);

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.factors[..]) + size_of_val(&self.rows[..])
    }

    fn fit(&mut self, scratch: &mut Vec<f32>) -> Option<Outlook> {
        dispatch!(self.board.simd, simd => self.fit_with(simd, scratch))
    }

    fn draft(&self) -> Self::Draft {
        (self.rows.clone(), self.factors.clone())
    }

    fn weigh(&self, (_, factors): &Self::Draft, row: usize, weights: &mut Vec<f32>) {
        weights.resize(self.board.width, 0.0);
        dispatch!(self.board.simd, simd => self.board.weigh(simd, factors, self.rows[row], weights));
    }

    fn place(&self, (rows, factors): &mut Self::Draft, row: usize, column: usize) -> Square {
        self.board.runs(self.rows[row]).into_iter().for_each(|run| factors[run + column] = 0.0);
        Square::new(std::mem::replace(&mut rows[row], FILLED), column as u32)
    }

    fn after(&self, (mut rows, factors): Self::Draft) -> Option<Self> {
        rows.retain(|&row| row != FILLED);
        Some(Self { board: Arc::clone(&self.board), rows, factors })
    }

    fn open_squares(&self) -> OpenSquares {
        let columns = Vec::from_iter(
            (0..self.board.size).filter(|&column| self.factors[column as usize] > 0.0),
        );
        let is_open = |Square { row, column }| {
            let is_free = self
                .board
                .runs(row)
                .iter()
                .fold(true, |free, run| free & (self.factors[run + column as usize] > 0.0));
            is_free & (self.board.masks[row as usize].get(column as usize) != Some(&0.0))
        };
        let squares = OpenSquares::among(
            [&self.rows, &columns],
            self.board.size,
            is_open,
            usize::MAX,
            &Default::default(),
        );
        squares.ok().flatten().expect("nothing limits the listing")
    }
}

/// Adds up an outlook. The promise is the weights' entropy, with Bethe's correction for heavy squares.
#[derive(Default)]
struct Reckoning {
    rows: usize,
    log2: f32,
    crowding: f32,
    tightest: (f32, usize),
}

impl Reckoning {
    /// The next row, from the sum of its weights and the sum of their squares.
    #[inline(always)]
    fn add_row(&mut self, sum: f32, squares: f32) {
        let crowding = squares / (sum * sum);
        if crowding > self.tightest.0 {
            self.tightest = (crowding, self.rows);
        }
        self.rows += 1;
        self.log2 += rough_log2(sum);
        self.crowding += crowding;
    }

    /// Given the sum of the new factors' logarithms to base 2.
    #[inline(always)]
    fn finish(self, log2_factors: f32) -> Outlook {
        let entropy = f64::from(self.log2 - log2_factors) * std::f64::consts::LN_2;
        // The theory has 3 for each row, which falls a little short on the last few.
        let ln_promise = entropy - 2.9 * self.rows as f64 + 1.5 * f64::from(self.crowding);
        Outlook { ln_promise, tightest_row: self.tightest.1 }
    }
}

/// A line's next factor, from the shares of their rows that its squares have. A taken line keeps its 0.
#[inline(always)]
fn rescaled(factor: f32, load: f32, may_stay_empty: bool) -> f32 {
    let scaled = factor / (load + if may_stay_empty { factor } else { 0.0 });
    if factor > 0.0 { scaled.clamp(FACTORS.0, FACTORS.1) } else { 0.0 }
}
