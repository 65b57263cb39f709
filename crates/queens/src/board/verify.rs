//! Is a placement a solution, and if not, why?
//!
//! Comparing every pair of queens is quadratic. Instead each queen sets the bit of its line: no two
//! share a line exactly when as many bits are set as there are queens.

use std::collections::HashMap;

use super::{Board, Diagonal, Line, Lines, Solution, Square};

/// A reason why a placement is not a solution. [`crate::notation::Naming`] puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// A queen stands outside the board.
    Outside(Square),
    /// A run of rows has no queen.
    EmptyRows {
        /// The first of them.
        first: u32,
        /// The last of them.
        last: u32,
    },
    /// A square was given more than once.
    Twice(Square),
    /// A queen that the board has placed is not there.
    Missing(Square),
    /// A queen stands on a blocked square.
    Blocked(Square),
    /// A queen stands on an excluded diagonal.
    Excluded(Square, Diagonal),
    /// Two queens share a line, with no queen between them.
    Attack(Square, Square, Line),
}

impl Line {
    pub(crate) const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Rising, Self::Falling];

    /// The number of the line in this direction through the square.
    #[inline(always)]
    pub(crate) fn number(self, square: Square, size: u32) -> u32 {
        match self {
            Self::Row => square.row,
            Self::Column => square.column,
            Self::Rising => square.rising(),
            Self::Falling => square.falling(size),
        }
    }
}

impl Board {
    /// Whether this is one of the board's solutions, in linear time and two bits a queen.
    pub fn is_solved_by(&self, solution: &Solution) -> bool {
        let holds = |square: &Square| solution.column(square.row) == square.column;
        solution.size() == self.size
            && solution.columns().max().is_none_or(|column| column < self.size)
            && self.placed.iter().all(holds)
            && if self.blocked.len() / 8 < self.size as usize {
                !self.blocked.iter().any(holds)
            } else {
                !solution.squares().any(|queen| self.is_blocked(queen))
            }
            && self.is_clear(solution, Line::Column)
            && self.is_clear(solution, Line::Rising)
            && self.is_clear(solution, Line::Falling)
    }

    /// Whether no line of this direction has two queens, or a queen and an exclusion.
    #[inline(always)]
    fn is_clear(&self, solution: &Solution, line: Line) -> bool {
        let mut taken = Lines::new(self.size);
        // Nothing here waits for the word that it loads, so the cache misses overlap.
        solution.squares().for_each(|queen| taken.insert(line.number(queen, self.size)));
        taken.count() == self.size
            && self.excluded.iter().all(|&diagonal| match (diagonal, line) {
                (Diagonal::Rising(number), Line::Rising)
                | (Diagonal::Falling(number), Line::Falling) => !taken.contains(number),
                _ => true,
            })
    }

    /// The faults of a queen in each of these columns, top row first. A solution has none.
    ///
    /// ```
    /// use queens::{Board, Fault, Line, Square};
    ///
    /// let board = Board::new(4)?;
    /// assert_eq!(board.verify(&[1, 3, 0, 2]).next(), None);
    /// let attack = Fault::Attack(Square::new(0, 0), Square::new(1, 1), Line::Falling);
    /// assert_eq!(board.verify(&[0, 1, 2, 3]).next(), Some(attack));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self, columns: &[u32]) -> impl Iterator<Item = Fault> + use<'_> {
        self.faults((0..).zip(columns).map(|(row, &column)| Square::new(row, column)).collect())
    }

    /// The faults of queens on any squares, found as they are asked for.
    ///
    /// A line with k queens gives k - 1 attacks, between neighbours, which keeps the list linear.
    pub fn faults(&self, mut queens: Vec<Square>) -> impl Iterator<Item = Fault> + use<'_> {
        let size = self.size;
        queens.sort_unstable();
        let inside = |queen: &Square| queen.row < size && queen.column < size;
        let mut faults: Vec<_> =
            queens.iter().filter(|queen| !inside(queen)).map(|&q| Fault::Outside(q)).collect();
        let mut next_row = 0;
        for row in queens.iter().map(|queen| queen.row.min(size)).chain([size]) {
            if row > next_row {
                faults.push(Fault::EmptyRows { first: next_row, last: row - 1 });
            }
            next_row = row + 1;
        }
        queens.retain(inside);
        let repeats = queens.chunk_by(Square::eq).filter(|same| same.len() > 1);
        faults.extend(repeats.map(|same| Fault::Twice(same[0])));
        queens.dedup();
        let missing = self.placed.iter().filter(|queen| queens.binary_search(queen).is_err());
        faults.extend(missing.map(|&queen| Fault::Missing(queen)));
        let blocked = self.blocked.iter().filter(|square| queens.binary_search(square).is_ok());
        faults.extend(blocked.map(|&queen| Fault::Blocked(queen)));
        if !self.excluded.is_empty() {
            let excluded = |&queen| Some(Fault::Excluded(queen, self.excluded_through(queen)?));
            faults.extend(queens.iter().filter_map(excluded));
        }
        faults.into_iter().chain(attacks(queens, size))
    }
}

/// The attacks among sorted queens. Only the lines that are shared remember their latest queen.
fn attacks(queens: Vec<Square>, size: u32) -> impl Iterator<Item = Fault> {
    let shared_lines = |line: Line| {
        let (mut taken, mut shared) = (Lines::new(size), Lines::new(size));
        for &queen in &queens {
            let number = line.number(queen, size);
            if taken.contains(number) {
                shared.insert(number);
            }
            taken.insert(number);
        }
        shared
    };
    // A few queens on a huge board remember all their lines, since a bit for each line costs more.
    let shared = (queens.len() > size as usize / 1024).then(|| Line::ALL.map(shared_lines));
    let mut latest = HashMap::new();
    let crossings = queens.into_iter().flat_map(|queen| Line::ALL.map(|line| (queen, line)));
    crossings.filter_map(move |(queen, line)| {
        let number = line.number(queen, size);
        shared.as_ref().is_none_or(|shared| shared[line as usize].contains(number)).then_some(())?;
        Some(Fault::Attack(latest.insert((line, number), queen)?, queen, line))
    })
}
