//! The eight rotations and reflections of a square board.

use super::{Board, Diagonal, Solution, Square};

/// A rotation or reflection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symmetry {
    /// Nothing moves.
    Identity,
    /// 90 degrees clockwise.
    QuarterTurn,
    /// 180 degrees.
    HalfTurn,
    /// 270 degrees clockwise.
    ThreeQuarterTurn,
    /// Left and right change places.
    Mirror,
    /// Top and bottom change places.
    Flip,
    /// Reflection in the diagonal `\`.
    Transpose,
    /// Reflection in the diagonal `/`.
    AntiTranspose,
}

impl Symmetry {
    /// All eight, the identity first.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::QuarterTurn,
        Self::HalfTurn,
        Self::ThreeQuarterTurn,
        Self::Mirror,
        Self::Flip,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// Where the square goes on a board of that size.
    #[inline]
    pub fn square(self, Square { row, column }: Square, size: u32) -> Square {
        let (far_row, far_column) = (size - 1 - row, size - 1 - column);
        match self {
            Self::Identity => Square::new(row, column),
            Self::QuarterTurn => Square::new(column, far_row),
            Self::HalfTurn => Square::new(far_row, far_column),
            Self::ThreeQuarterTurn => Square::new(far_column, row),
            Self::Mirror => Square::new(row, far_column),
            Self::Flip => Square::new(far_row, column),
            Self::Transpose => Square::new(column, row),
            Self::AntiTranspose => Square::new(far_column, far_row),
        }
    }

    /// The square, and each other that doing this again and again takes it to.
    pub(crate) fn orbit(self, square: Square, size: u32) -> impl Iterator<Item = Square> {
        let image = move |&at: &Square| Some(self.square(at, size)).filter(|&next| next != square);
        std::iter::successors(Some(square), image)
    }

    /// The image of a solution.
    pub fn solution(self, solution: &Solution) -> Solution {
        let mut columns = vec![0; solution.size() as usize];
        for queen in solution.squares() {
            let image = self.square(queen, solution.size());
            columns[image.row as usize] = image.column;
        }
        Solution::unchecked(columns)
    }

    /// The image of a board's constraints.
    pub fn board(self, board: &Board) -> Board {
        let size = board.size;
        let images = |squares: &[Square]| {
            Vec::from_iter(squares.iter().map(|&square| self.square(square, size)))
        };
        let excluded = board.excluded.iter().map(|&diagonal| self.diagonal(diagonal, size));
        let image = Board::new(size).and_then(|image| {
            image
                .with_placed(images(&board.placed))?
                .with_blocked(images(&board.blocked))?
                .with_excluded(excluded)
        });
        image.expect("a symmetry keeps everything on the board")
    }

    /// How a solution's image compares with the solution, given the row of each column's queen.
    pub(crate) fn compare(self, columns: &[u32], rows: &[u32]) -> std::cmp::Ordering {
        let size = columns.len() as u32;
        let inverse = match self {
            Self::QuarterTurn => Self::ThreeQuarterTurn,
            Self::ThreeQuarterTurn => Self::QuarterTurn,
            other => other,
        };
        let swaps = matches!(
            self,
            Self::QuarterTurn | Self::ThreeQuarterTurn | Self::Transpose | Self::AntiTranspose
        );
        let image = (0..size).map(|row| {
            let Square { row, column } = inverse.square(Square::new(row, 0), size);
            let queen = match swaps {
                true => Square::new(rows[column as usize], column),
                false => Square::new(row, columns[row as usize]),
            };
            self.square(queen, size).column
        });
        image.cmp(columns.iter().copied())
    }

    fn diagonal(self, diagonal: Diagonal, size: u32) -> Diagonal {
        use Symmetry::*;
        let (rising, number) = match diagonal {
            Diagonal::Rising(number) => (true, number),
            Diagonal::Falling(number) => (false, number),
        };
        let turns = matches!(self, QuarterTurn | ThreeQuarterTurn | Mirror | Flip);
        let reverses = match self {
            Identity | Mirror => false,
            HalfTurn | Flip => true,
            ThreeQuarterTurn | AntiTranspose => rising,
            QuarterTurn | Transpose => !rising,
        };
        let number = if reverses { 2 * size - 2 - number } else { number };
        if rising == turns { Diagonal::Falling(number) } else { Diagonal::Rising(number) }
    }
}

impl Board {
    /// The symmetries that map each kind of constraint onto itself, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        fn keeps<T: Copy + Ord>(sorted: &[T], image: impl Fn(T) -> T) -> bool {
            sorted.iter().all(|&item| sorted.binary_search(&image(item)).is_ok())
        }
        let holds = |symmetry: &Symmetry| {
            keeps(&self.placed, |square| symmetry.square(square, self.size))
                && keeps(&self.blocked, |square| symmetry.square(square, self.size))
                && keeps(&self.excluded, |diagonal| symmetry.diagonal(diagonal, self.size))
        };
        Symmetry::ALL.into_iter().filter(holds).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_diagonal_moves_with_its_squares() {
        let size = 5;
        let through =
            |s: Square| [Diagonal::Rising(s.rising()), Diagonal::Falling(s.falling(size))];
        for symmetry in Symmetry::ALL {
            for square in (0..size * size).map(|i| Square::new(i / size, i % size)) {
                let mut moved = through(square).map(|diagonal| symmetry.diagonal(diagonal, size));
                moved.sort();
                assert_eq!(moved, through(symmetry.square(square, size)), "{symmetry:?}");
            }
        }
    }
}
