//! Which squares are open: not blocked, not excluded, and not attacked by a placed queen.

use std::sync::Arc;

use super::{Board, Diagonal, Fault, Lines, Square};

/// The squares that no queen attacks diagonally and no constraint forbids.
/// Those of them in an empty row and an empty column are open.
#[derive(Clone)]
pub(crate) struct Openings {
    size: u32,
    blocked: Option<Arc<Blocked>>,
    pub rising: Lines,
    pub falling: Lines,
}

enum Blocked {
    /// A bit for each square, where that takes little more memory than the list.
    Map(Vec<u64>),
    List {
        rows: Lines,
        squares: Vec<Square>,
    },
}

impl Blocked {
    fn of(board: &Board) -> Self {
        let (size, squares) = (board.size() as usize, board.blocked());
        if size / 64 * size > 1024 + 4 * squares.len() {
            let mut rows = Lines::new(board.size());
            squares.iter().for_each(|square| rows.insert(square.row));
            return Self::List { rows, squares: squares.to_vec() };
        }
        let mut map = vec![0; (size * size).div_ceil(64)];
        for at in squares.iter().map(|square| square.row as usize * size + square.column as usize) {
            map[at / 64] |= 1 << (at % 64);
        }
        Self::Map(map)
    }

    #[inline]
    fn contains(&self, square: Square, size: u32) -> bool {
        match self {
            Self::Map(map) => {
                let at = square.row as usize * size as usize + square.column as usize;
                map[at / 64] >> (at % 64) & 1 == 1
            }
            Self::List { rows, squares } => {
                rows.contains(square.row) && squares.binary_search(&square).is_ok()
            }
        }
    }
}

impl Openings {
    pub fn new(board: &Board) -> Self {
        let size = board.size();
        let (mut rising, mut falling) = (Lines::new(size), Lines::new(size));
        for queen in board.placed() {
            rising.insert(queen.rising());
            falling.insert(queen.falling(size));
        }
        for &diagonal in board.excluded() {
            match diagonal {
                Diagonal::Rising(number) => rising.insert(number),
                Diagonal::Falling(number) => falling.insert(number),
            }
        }
        let blocked = (!board.blocked().is_empty()).then(|| Arc::new(Blocked::of(board)));
        Self { size, blocked, rising, falling }
    }

    pub fn board_size(&self) -> u32 {
        self.size
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        let attacked = self.rising.contains(square.rising())
            | self.falling.contains(square.falling(self.size));
        !attacked & !self.is_blocked(square)
    }

    #[inline]
    fn is_blocked(&self, square: Square) -> bool {
        self.blocked.as_ref().is_some_and(|blocked| blocked.contains(square, self.size))
    }

    /// Puts a queen on an open square, or lifts the one that is there.
    #[inline]
    pub fn flip(&mut self, square: Square) {
        self.rising.flip_if(true, square.rising());
        self.falling.flip_if(true, square.falling(self.size));
    }

    /// Puts a queen on each square in turn that is then open, and notes which in `taken`.
    /// The squares are in different rows and columns.
    pub fn take_open(&mut self, squares: &[Square], taken: &mut [bool]) {
        for (square, taken) in squares.iter().zip(&mut *taken) {
            self.rising.prefetch(square.rising());
            self.falling.prefetch(square.falling(self.size));
            *taken = !self.is_blocked(*square);
        }
        for (square, taken) in squares.iter().zip(taken) {
            let (up, down) = (square.rising(), square.falling(self.size));
            *taken &= !(self.rising.contains(up) | self.falling.contains(down));
            self.rising.flip_if(*taken, up);
            self.falling.flip_if(*taken, down);
        }
    }
}

impl Board {
    /// The rules that the placed queens break by themselves.
    pub(crate) fn placed_faults(&self) -> impl Iterator<Item = Fault> {
        let faults = (!self.placed.is_empty()).then(|| self.faults(self.placed.clone()));
        faults.into_iter().flatten().filter(|fault| !matches!(fault, Fault::EmptyRows { .. }))
    }

    /// The rows that have a placed queen, and the columns.
    pub(crate) fn taken_lines(&self) -> [Lines; 2] {
        let [mut rows, mut columns] = [Lines::new(self.size), Lines::new(self.size)];
        for queen in &self.placed {
            rows.insert(queen.row);
            columns.insert(queen.column);
        }
        [rows, columns]
    }

    /// A test for the open squares, which include those of the placed queens that break no rule.
    /// The solutions are exactly the placements that stay on them.
    pub(crate) fn openness(&self) -> impl Fn(Square) -> bool {
        let ([rows, columns], openings) = (self.taken_lines(), Openings::new(self));
        let culprits = self.placed_faults().flat_map(|fault| match fault {
            Fault::Attack(one, other, _) => vec![one, other],
            Fault::Blocked(queen) | Fault::Excluded(queen, _) => vec![queen],
            _ => Vec::new(),
        });
        let culprits = std::collections::HashSet::<Square>::from_iter(culprits);
        move |square| match (rows.contains(square.row), columns.contains(square.column)) {
            (false, false) => openings.contains(square),
            (true, true) => {
                self.placed.binary_search(&square).is_ok() && !culprits.contains(&square)
            }
            _ => false,
        }
    }

    /// For each row of a board of size 64 at most, a bit for each open square.
    pub(crate) fn open_masks(&self) -> Vec<u64> {
        let is_open = self.openness();
        let mask = |row| {
            let open = (0..self.size).filter(|&column| is_open(Square::new(row, column)));
            open.fold(0, |mask, column| mask | 1 << column)
        };
        (0..self.size).map(mask).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_is_open_unless_a_constraint_or_another_queen_closes_it() {
        let mut rng = fastrand::Rng::with_seed(1);
        for size in (1..12).cycle().take(200).chain([400]) {
            let mut squares = |most: u32| {
                let count = rng.u32(..most);
                Vec::from_iter((0..count).map(|_| Square::new(rng.u32(..size), rng.u32(..size))))
            };
            let excluded = squares(3).into_iter().map(|square| Diagonal::Rising(square.rising()));
            let board = Board::new(size).unwrap().with_excluded(excluded).unwrap();
            let board = board.with_placed(squares(5)).unwrap();
            let board = board.with_blocked(squares(size / 2 + 2)).unwrap();
            let is_open = board.openness();
            for square in (0..size * size).map(|at| Square::new(at / size, at % size)) {
                let expected = !board.is_blocked(square)
                    && board.excluded_through(square).is_none()
                    && board.placed().iter().all(|queen| queen.line_to(square).is_none());
                assert_eq!(is_open(square), expected, "{square:?} of {board:?}");
            }
        }
    }
}
