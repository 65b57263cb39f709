//! Every way to place one queen in each of a quarter's rows and columns.

use crate::bits::ones;
use crate::board::from_centre;

/// The bits of a square's two diagonals. All squares of one colour have the same parity of
/// `row + column`, so halving loses nothing, and each direction fits 32 bits. A row off the board
/// may have a diagonal that no square on it has; that bit is `None`.
pub(crate) fn diagonals(row: i32, column: u32, size: u32) -> [Option<u32>; 2] {
    let bit = |sum: i32| u32::try_from(sum >> 1).ok().filter(|&bit| bit < 32);
    [bit(row + column as i32), bit(row + (size - 1 - column) as i32).map(|bit| bit + 32)]
}

/// Queens of one quarter that do not attack each other.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    /// The [`diagonals`] that they take.
    pub diagonals: u64,
    /// Half the column of each queen in four bits, in the order of [`Placer::rows`], below a set
    /// of the half columns that are still free.
    columns: u64,
}

impl Placement {
    const FREE_SHIFT: u32 = 48;

    /// Half the column of the queen in that one of the quarter's rows; 0 past the last.
    #[inline]
    pub fn half_column(&self, row_index: usize) -> u32 {
        (self.columns >> (4 * row_index)) as u32 & 15
    }
}

/// Rows of one parity, on columns of one parity.
pub(crate) struct Placer {
    /// The rows, central ones first, as they rule out the most.
    pub rows: Vec<u32>,
    /// For each row and half column, the square's diagonals and whether it is open.
    squares: Vec<[(u64, bool); 16]>,
    partial: Vec<Placement>,
    extended: Vec<Placement>,
}

impl Placer {
    /// The most rows of a quarter in any level of a board that can be counted.
    pub const MAX_ROWS: usize = 12;

    /// `open` has the open columns of each row of the board.
    pub fn new(rows: u32, columns: super::Parity, open: &[u64]) -> Self {
        let size = open.len() as u32;
        let mut rows: Vec<u32> = ones(rows).collect();
        assert!(rows.len() <= Self::MAX_ROWS, "the spread bound leaves no such level");
        rows.sort_by_key(|&row| from_centre(row, size));
        let square = |row: u32, column: u32| match open[row as usize] >> column & 1 {
            0 => (0, false),
            _ => {
                let bits = diagonals(row as i32, column, size).into_iter().flatten();
                (bits.fold(0, |mask, bit| mask | 1 << bit), true)
            }
        };
        let row_squares =
            |&row| std::array::from_fn(|i| square(row, 2 * i as u32 + columns as u32));
        let squares = rows.iter().map(row_squares).collect();
        Self { rows, squares, partial: Vec::new(), extended: Vec::new() }
    }

    /// The placements on exactly these columns.
    ///
    /// It goes row by row over all partial placements at once. Each then has the same number of
    /// free columns, so unlike backtracking this has no branch to mispredict.
    pub fn placements(&mut self, columns: u32) -> &[Placement] {
        let free = ones(columns).fold(0, |free, column| free | 1 << (column / 2));
        self.partial.clear();
        self.partial.push(Placement { diagonals: 0, columns: free << Placement::FREE_SHIFT });
        let mut len = 1;
        for (depth, squares) in self.squares.iter().enumerate() {
            let most = len * (self.rows.len() - depth);
            if self.extended.len() < most {
                self.extended.resize(most, Placement::default());
            }
            let mut kept = 0;
            for partial in &self.partial[..len] {
                for half in ones(partial.columns >> Placement::FREE_SHIFT) {
                    let (diagonals, open) = squares[half as usize % 16];
                    let taken =
                        1 << (Placement::FREE_SHIFT + half) | u64::from(half) << (4 * depth);
                    self.extended[kept] = Placement {
                        diagonals: partial.diagonals | diagonals,
                        columns: partial.columns ^ taken,
                    };
                    kept += usize::from(open & (partial.diagonals & diagonals == 0));
                }
            }
            std::mem::swap(&mut self.partial, &mut self.extended);
            len = kept;
        }
        &self.partial[..len]
    }
}
