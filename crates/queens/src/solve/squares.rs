//! A residual as a list of its open squares, whose size does not depend on the board's.

use std::ops::Range;

use super::residual::Residual;
use crate::bits::{low, ones};
use crate::board::{Line, Square};
use crate::monitor::{Monitor, Stopped};

/// A square as its row, its column and its two diagonals, in the order of [`Line::ALL`].
pub(crate) type Crossing = [u32; 4];

/// The open squares, row by row. Their lines are counted in one run: the empty rows, the empty
/// columns, and then the rising and the falling diagonals that have an open square.
#[derive(Clone, Debug)]
pub(crate) struct OpenSquares {
    pub board_size: u32,
    /// Each line's number on the board.
    pub numbers: Vec<u32>,
    /// Where each direction's lines start, and where the last ends.
    starts: [usize; 5],
    pub squares: Vec<Crossing>,
}

impl OpenSquares {
    /// `None` if there are more than `most`.
    pub fn of(
        residual: &Residual,
        most: usize,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let is_open = |square| residual.openings.contains(square);
        Self::among(
            [&residual.rows, &residual.columns],
            residual.board_size(),
            is_open,
            most,
            monitor,
        )
    }

    /// The same for some empty rows and columns of a board of that size.
    pub fn among(
        [empty_rows, columns]: [&[u32]; 2],
        size: u32,
        is_open: impl Fn(Square) -> bool,
        most: usize,
        monitor: &Monitor,
    ) -> Result<Option<Self>, Stopped> {
        let rows = empty_rows.len();
        let mut squares: Vec<Crossing> = Vec::with_capacity(rows * rows.min(8));
        for (i, &row) in (0..).zip(empty_rows) {
            if rows > 256 {
                monitor.check()?;
            }
            // Every square is written, and only an open one kept, so that nothing branches on it.
            let mut kept = squares.len();
            squares.resize(kept + rows, [0; 4]);
            for (j, &column) in (rows as u32..).zip(columns) {
                let square = Square::new(row, column);
                squares[kept] = [i, j, square.rising(), square.falling(size)];
                kept += usize::from(is_open(square));
            }
            squares.truncate(kept);
            if kept > most {
                return Ok(None);
            }
        }
        let mut numbers = [empty_rows, columns].concat();
        let mut starts = [0, rows, 2 * rows, 0, 0];
        for direction in [Line::Rising, Line::Falling].map(|line| line as usize) {
            let mut live = rank(&mut squares, direction, starts[direction] as u32, 2 * size);
            numbers.append(&mut live);
            starts[direction + 1] = numbers.len();
        }
        Ok(Some(Self { board_size: size, numbers, starts, squares }))
    }

    /// The number of queens still to place.
    pub fn rows(&self) -> usize {
        self.starts[1]
    }

    pub fn lines(&self, direction: Line) -> Range<usize> {
        self.starts[direction as usize]..self.starts[direction as usize + 1]
    }

    pub fn square(&self, [row, column, ..]: Crossing) -> Square {
        Square::new(self.numbers[row as usize], self.numbers[column as usize])
    }

    /// The open square that is this one of the board, if it is open.
    pub fn find(&self, square: Square) -> Option<Crossing> {
        let at = self.squares.binary_search_by_key(&square, |&open| self.square(open));
        at.ok().map(|at| self.squares[at])
    }

    /// How many open squares each row has, and then each column.
    pub fn widths(&self) -> Vec<u32> {
        let mut widths = vec![0; 2 * self.rows()];
        for &[row, column, ..] in &self.squares {
            widths[row as usize] += 1;
            widths[column as usize] += 1;
        }
        widths
    }

    /// What a queen here leaves, unless some row or column then has no square.
    pub fn after(&self, queen: Crossing) -> Option<Self> {
        let is_safe =
            |square: Crossing| (0..4).fold(true, |safe, i| safe & (square[i] != queen[i]));
        self.keeping(self.rows() - 1, is_safe)
    }

    /// The squares that pass the test, if they lie in that many rows and as many columns.
    pub fn keeping(&self, rows: usize, test: impl Fn(Crossing) -> bool) -> Option<Self> {
        // Nothing here branches on a square, since no predictor could guess which ones stay.
        let (mut squares, mut kept) = (vec![[0; 4]; self.squares.len()], 0);
        for &square in &self.squares {
            squares[kept] = square;
            kept += usize::from(test(square));
        }
        squares.truncate(kept);
        let mut places = vec![0; self.numbers.len()];
        squares.as_flattened().iter().for_each(|&line| places[line as usize] = 1);
        let (mut numbers, mut starts, mut live) = (vec![0; self.numbers.len()], [0; 5], 0);
        for direction in Line::ALL {
            for line in self.lines(direction) {
                numbers[live] = self.numbers[line];
                live += std::mem::replace(&mut places[line], live as u32) as usize;
            }
            starts[direction as usize + 1] = live;
        }
        if starts[1..3] != [rows, 2 * rows] {
            return None;
        }
        numbers.truncate(live);
        squares.as_flattened_mut().iter_mut().for_each(|line| *line = places[*line as usize]);
        Some(Self { board_size: self.board_size, numbers, starts, squares })
    }
}

/// Gives the numbers, all below `end`, that the squares have in one direction, and replaces each by
/// its place among them, counted from `first`.
fn rank(squares: &mut [Crossing], direction: usize, first: u32, end: u32) -> Vec<u32> {
    // For each 64 numbers, which of them there are, and how many come before.
    let mut words = vec![(0_u64, 0); end.div_ceil(64) as usize];
    squares.iter().for_each(|square| {
        words[square[direction] as usize / 64].0 |= 1 << (square[direction] % 64)
    });
    let mut live = Vec::with_capacity(squares.len().min(end as usize));
    for (start, (bits, before)) in (0..).step_by(64).zip(&mut words) {
        *before = live.len() as u32;
        live.extend(ones(*bits).map(|bit| start + bit));
    }
    for number in squares.iter_mut().map(|square| &mut square[direction]) {
        let (bits, before) = words[*number as usize / 64];
        *number = first + before + (bits & low(*number % 64)).count_ones();
    }
    live
}
