//! What is left of a board once its queens are placed.

use super::{Halt, Reason};
use crate::board::{Board, Line, Lines, Openings, Square};
use crate::monitor::{Monitor, Stopped};

/// The empty rows and columns of a board whose placed queens are at peace, in increasing order.
#[derive(Clone)]
pub(crate) struct Residual {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
    pub openings: Openings,
    /// How many squares a quick proof may look at: some times the size of the board's description.
    pub effort: u64,
}

impl Residual {
    pub fn new(board: &Board, monitor: &Monitor) -> Result<Self, Halt> {
        if let Some(fault) = board.placed_faults().next() {
            return Err(Reason::Placed(fault).into());
        }
        let len = board.size() as usize - board.placed().len();
        let empty = |taken: &Lines| {
            monitor.collect(len, (0..board.size()).filter(|&line| !taken.contains(line)))
        };
        let [rows, columns] = board.taken_lines();
        Ok(Self {
            rows: empty(&rows)?,
            columns: empty(&columns)?,
            openings: Openings::new(board),
            effort: (1 << 23) + 32 * (len + board.blocked().len()) as u64,
        })
    }

    pub fn board_size(&self) -> u32 {
        self.openings.board_size()
    }

    /// The number of queens still to place.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// The empty rows, or the empty columns.
    pub fn lines(&self, direction: Line) -> &[u32] {
        if direction == Line::Row { &self.rows } else { &self.columns }
    }

    /// Puts a queen on an open square of an empty row and column.
    pub fn place(&mut self, queen: Square) {
        self.rows.remove(self.rows.partition_point(|&row| row < queen.row));
        self.columns.remove(self.columns.partition_point(|&column| column < queen.column));
        self.openings.flip(queen);
    }

    /// Undoes [`Residual::place`].
    pub fn lift(&mut self, queen: Square) {
        self.rows.insert(self.rows.partition_point(|&row| row < queen.row), queen.row);
        self.columns
            .insert(self.columns.partition_point(|&column| column < queen.column), queen.column);
        self.openings.flip(queen);
    }

    /// The squares where an empty row or column meets the other empty lines, open or not.
    /// Closed ones often come in long runs, so the order is scattered, in a way that `salt` picks.
    #[inline]
    pub fn crossings(&self, line: Line, number: u32, salt: usize) -> impl Iterator<Item = Square> {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let others = if line == Line::Row { &self.columns } else { &self.rows };
        // An odd stride visits every place on a ring whose length is a power of two.
        let (ring, hash) = (others.len().next_power_of_two(), GOLDEN.wrapping_mul(salt as u64 + 1));
        let stride = ((u128::from(hash) * ring as u128) >> 64) as usize | 1;
        let places = (0..ring).map(move |step| step.wrapping_mul(stride).wrapping_add(salt));
        places.filter_map(move |place| others.get(place & (ring - 1))).map(move |&other| {
            if line == Line::Row { Square::new(number, other) } else { Square::new(other, number) }
        })
    }
}

/// Every row's column, from some queens in order of their rows, and the other rows' columns.
pub(crate) fn merge(
    queens: &[Square],
    others: Vec<u32>,
    monitor: &Monitor,
) -> Result<Vec<u32>, Stopped> {
    let len = queens.len() + others.len();
    let (mut others, mut queens) = (others.into_iter(), queens.iter().peekable());
    let column = |row| {
        let queen = queens.next_if(|queen| queen.row == row);
        queen.map(|queen| queen.column).or_else(|| others.next())
    };
    monitor.collect(len, (0..).map_while(column))
}
