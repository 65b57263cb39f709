//! A walk as a list of its open squares, for a few empty rows on a large board.
//!
//! There a square is much of each of its lines, and a factor for the line would make it its own rival.
//! So each line tells each of its squares how much room the *others* leave. That is belief propagation.

use super::walk::{FACTORS, Outlook, Walk, rough_log2};
use crate::board::{Line, Square};
use crate::solve::{Crossing, OpenSquares};

/// With few solutions left, propagation grows sure of too much, and the rest are all but never found.
/// So a board that starts thin gets more doubt.
pub(super) const DOUBT: f32 = 1e-3;
pub(super) const THIN_DOUBT: f32 = 0.4;

pub(super) struct Sparse {
    open: OpenSquares,
    /// For each square, the room that each of its lines has for it.
    rooms: Vec<[f32; 4]>,
    /// Where each row's squares start, and where the last ends.
    starts: Vec<u32>,
    /// The least share of a line that its other squares are taken to claim.
    doubt: f32,
}

impl Sparse {
    /// Every row has a square. `rooms` gives a first guess for the room on each line of a square.
    pub fn new(open: OpenSquares, doubt: f32, rooms: impl Fn(Square) -> [f32; 4]) -> Self {
        let rooms = open.squares.iter().map(|&square| rooms(open.square(square))).collect();
        Self::with(open, doubt, rooms)
    }

    fn with(open: OpenSquares, doubt: f32, rooms: Vec<[f32; 4]>) -> Self {
        let mut starts = vec![0; open.rows() + 1];
        (1..).zip(&open.squares).for_each(|(end, square)| starts[square[0] as usize + 1] = end);
        Self { open, rooms, starts, doubt }
    }

    fn row(&self, row: usize) -> std::ops::Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    /// One round. The promise is Bethe's estimate, from the rooms that the round began with.
    fn propagate(&mut self, sums: &mut Vec<f32>) -> Outlook {
        let rows = self.open.rows();
        sums.clear();
        sums.resize(self.open.lines(Line::Rising).start, 0.0);
        // A diagonal may stay empty, which weighs 1.
        sums.resize(self.open.numbers.len(), 1.0);
        let (mut log2, mut tightest) = (0.0, (0.0, 0));
        for row in 0..rows {
            let range = self.row(row);
            let (squares, rooms) = (&self.open.squares[range.clone()], &mut self.rooms[range]);
            let sum: f32 = rooms.iter().map(weight).sum();
            let (mut crowding, mut unchosen) = (0.0, 1.0);
            for (square, room) in squares.iter().zip(rooms) {
                let [_, column, rising, falling] = *room;
                let (own, share) = (room_beside(sum, weight(room), self.doubt), weight(room) / sum);
                // For now it holds what the square claims of each line.
                *room =
                    [own, own * rising * falling, own * column * falling, own * column * rising];
                (1..4).for_each(|at| sums[square[at] as usize] += room[at]);
                (crowding, unchosen) =
                    (crowding + share * share, unchosen * (1.0 + own * column * rising * falling));
            }
            log2 += rough_log2(sum) - 3.0 * rough_log2(unchosen);
            tightest = if crowding > tightest.0 { (crowding, row) } else { tightest };
        }
        for (square, room) in self.open.squares.iter().zip(&mut self.rooms) {
            *room = std::array::from_fn(|at| {
                room_beside(sums[square[at] as usize], room[at], self.doubt)
            });
        }
        log2 += sums[rows..].iter().map(|&sum| rough_log2(sum)).sum::<f32>();
        Outlook { ln_promise: f64::from(log2) * std::f64::consts::LN_2, tightest_row: tightest.1 }
    }
}

#[inline(always)]
fn weight(&[_, column, rising, falling]: &[f32; 4]) -> f32 {
    column * rising * falling
}

/// The room that a line has for one square, given what all its squares claim and what that one does.
#[inline(always)]
fn room_beside(sum: f32, claim: f32, doubt: f32) -> f32 {
    (1.0 / (sum - claim).max(doubt * sum)).clamp(FACTORS.0, FACTORS.1)
}

fn is_free(taken: &[bool], square: Crossing) -> bool {
    !square.iter().fold(false, |any, &line| any | taken[line as usize])
}

impl Walk for Sparse {
    /// Which lines are taken.
    type Draft = Vec<bool>;

    fn rows(&self) -> usize {
        self.open.rows()
    }

    fn bytes(&self) -> usize {
        2 * size_of_val(&self.rooms[..]) + size_of_val(&self.open.numbers[..])
    }

    fn fit(&mut self, scratch: &mut Vec<f32>) -> Option<Outlook> {
        Some(self.propagate(scratch))
    }

    fn draft(&self) -> Vec<bool> {
        vec![false; self.open.numbers.len()]
    }

    fn weigh(&self, taken: &Vec<bool>, row: usize, weights: &mut Vec<f32>) {
        weights.clear();
        weights.extend(
            self.row(row).map(|at| {
                weight(&self.rooms[at]) * f32::from(is_free(taken, self.open.squares[at]))
            }),
        );
    }

    fn place(&self, taken: &mut Vec<bool>, row: usize, place: usize) -> Square {
        let queen = self.open.squares[self.row(row).start + place];
        queen.iter().for_each(|&line| taken[line as usize] = true);
        self.open.square(queen)
    }

    fn after(&self, taken: Vec<bool>) -> Option<Self> {
        let rows = taken[..self.rows()].iter().filter(|&&taken| !taken).count();
        let open = self.open.keeping(rows, |square| is_free(&taken, square))?;
        let (mut rooms, mut kept) = (vec![[0.0; 4]; open.squares.len() + 1], 0);
        for (&square, &room) in self.open.squares.iter().zip(&self.rooms) {
            rooms[kept] = room;
            kept += usize::from(is_free(&taken, square));
        }
        rooms.truncate(kept);
        Some(Self::with(open, self.doubt, rooms))
    }

    fn open_squares(&self) -> OpenSquares {
        self.open.clone()
    }
}
