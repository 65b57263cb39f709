//! The row sets and column sets of one level, ranked so that symmetry can skip most of them.
//!
//! Checkpoints store units by number, so the sets, their order and their ranks are a file format.

use std::cmp::Reverse;

use super::lines::{Parity, reversed, spread};
use super::unit::{Colour, Unit};
use crate::bits::ones;
use crate::board::Board;

/// Which symmetries of the board are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folding {
    /// None: every tuple of sets is visited.
    None,
    /// All eight of an even board, where they permute the four sets and may complement them all.
    EvenBoard,
    /// All eight of an odd board, where they reverse the rows, reverse the columns or swap the two.
    OddBoard,
}

/// A set of columns that black may take; white takes the rest of that parity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub set: u32,
    pub rank: u32,
    pub spread: i32,
    /// Whether the set differs from its mirror image.
    pub chiral: bool,
}

/// Row sets of one rank, in increasing order.
#[derive(Debug)]
pub(crate) struct Class {
    pub rank: u32,
    pub sets: Vec<u32>,
}

/// The tuples in which black has the same number of queens on even rows.
#[derive(Debug)]
pub(crate) struct Level {
    pub size: u32,
    /// Black's queens on even rows, which is also its number on even columns.
    pub queens: u32,
    pub folding: Folding,
    /// For each row, the columns where a queen may stand.
    pub open: Vec<u64>,
    /// By parity, black's row sets in classes of rising rank.
    pub rows: [Vec<Class>; 2],
    /// By parity, black's column sets in order of rising spread.
    pub columns: [Vec<Column>; 2],
    /// By colour, the rows with a closed square of that colour in a column that it may take.
    pub constrained_rows: [u32; 2],
}

impl Level {
    /// The levels that can hold a solution, by rising number of black queens.
    pub fn all(board: &Board) -> impl Iterator<Item = Self> {
        let size = board.size();
        let folding = match size % 2 {
            _ if !board.is_plain() || size < 2 => Folding::None,
            0 => Folding::EvenBoard,
            _ => Folding::OddBoard,
        };
        // No rows and columns spread wider than the whole board's; see `column_spread_needed`.
        let fits = move |queens: u32| 2 * (queens.pow(3) - queens) <= size.pow(3) - size;
        let open = board.open_masks();
        (size % 2..=Parity::Even.count(size))
            .filter(move |&queens| folding != Folding::EvenBoard || 4 * queens >= size)
            .filter(move |&queens| {
                fits(2 * queens - size % 2) && fits(size + size % 2 - 2 * queens)
            })
            .map(move |queens| Self::new(size, queens, folding, open.clone()))
    }

    fn new(size: u32, queens: u32, folding: Folding, open: Vec<u64>) -> Self {
        let (rows, columns, constrained_rows) = Default::default();
        let mut level = Self { size, queens, folding, open, rows, columns, constrained_rows };
        level.rows = [Parity::Even, Parity::Odd].map(|parity| level.row_classes(parity));
        level.columns = [Parity::Even, Parity::Odd].map(|parity| level.column_sets(parity));
        level.constrained_rows = Colour::BOTH.map(|colour| level.find_constrained_rows(colour));
        level
    }

    /// Whether the colour's queens in these rows meet no constraint.
    pub fn is_plain(&self, colour: Colour, rows: u32) -> bool {
        rows & self.constrained_rows[colour as usize] == 0
    }

    fn find_constrained_rows(&self, colour: Colour) -> u32 {
        let rows_of = |rows: Parity| {
            let columns = colour.columns_in(rows);
            let sets = self.columns[columns as usize].iter();
            let used =
                sets.fold(0, |used, set| used | colour.share(set.set, columns.all(self.size)));
            ones(rows.all(self.size))
                .filter(move |&row| used & !self.open[row as usize] as u32 != 0)
        };
        [Parity::Even, Parity::Odd].into_iter().flat_map(rows_of).map(|row| 1 << row).sum()
    }

    /// Each tile's classes of even and of odd rows, as indices into [`Level::rows`].
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let [even, odd] = &self.rows;
        let pairs = (0..even.len()).flat_map(|a| (0..odd.len()).map(move |b| (a, b)));
        pairs.filter(|&(a, b)| self.folding != Folding::EvenBoard || odd[b].rank <= even[a].rank)
    }

    /// A tile has a unit for each even row set with each odd row set.
    pub fn tile_len(&self, (even, odd): (usize, usize)) -> usize {
        self.rows[0][even].sets.len() * self.rows[1][odd].sets.len()
    }

    /// The unit at that index in the tile, where the odd row set changes fastest.
    pub fn unit(&self, (even, odd): (usize, usize), index: usize) -> Unit<'_> {
        let (even, odd) = (&self.rows[0][even], &self.rows[1][odd]);
        Unit {
            level: self,
            rows: even.sets[index / odd.sets.len()] | odd.sets[index % odd.sets.len()],
            rank: even.rank,
            odd_rank: odd.rank,
        }
    }

    /// How many lines of that parity black takes.
    pub fn black_lines(&self, parity: Parity) -> u32 {
        self.queens - parity as u32 * (self.size % 2)
    }

    /// Whether a set of an even board has as many lines as its complement.
    fn is_balanced(&self) -> bool {
        self.folding == Folding::EvenBoard && 4 * self.queens == self.size
    }

    /// A set's rank is its bracelet, so that the sets of one chain share it.
    fn rank(&self, parity: Parity, set: u32) -> u32 {
        let bracelet = |set| parity.bracelet(set, self.size);
        match self.is_balanced() {
            true => bracelet(set).min(bracelet(set ^ parity.all(self.size))),
            false => bracelet(set),
        }
    }

    /// Whether this set of even lines is the one visited, of it and its image under a reflection.
    fn leads(&self, set: u32) -> bool {
        // Spread changes little from one link of a chain to the next, so few chains are cut.
        let key =
            |set| (Parity::Even.bracelet(set, self.size), Reverse(spread(set, self.size - 1)), set);
        match self.folding {
            Folding::OddBoard => set <= reversed(set, self.size),
            _ if self.is_balanced() => key(set) < key(set ^ Parity::Even.all(self.size)),
            _ => true,
        }
    }

    /// The sets that black may take, given for each line the crossing lines that are open.
    fn sets(&self, parity: Parity, crossing: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
        let all = parity.all(self.size);
        let lines_open_on = |crossing_parity: Parity| {
            let open =
                ones(all).filter(|&line| crossing(line) & crossing_parity.all(self.size) != 0);
            open.fold(0, |set, line| set | 1 << line)
        };
        let (black, white) = (lines_open_on(parity), lines_open_on(parity.other()));
        let subsets = parity.subsets(self.size, self.black_lines(parity));
        subsets.filter(move |set| set & !black == 0 && (set ^ all) & !white == 0)
    }

    fn row_classes(&self, parity: Parity) -> Vec<Class> {
        let sets = self.sets(parity, |row| self.open[row as usize] as u32);
        let visited = sets.filter(|&set| parity == Parity::Odd || self.leads(set));
        let mut ranked: Vec<_> = visited.map(|set| (self.rank(parity, set), set)).collect();
        ranked.sort_unstable();
        let class = |same: &[(u32, u32)]| Class {
            rank: same[0].0,
            sets: same.iter().map(|&(_, set)| set).collect(),
        };
        ranked.chunk_by(|a, b| a.0 == b.0).map(class).collect()
    }

    fn column_sets(&self, parity: Parity) -> Vec<Column> {
        let open_rows = |column: u32| {
            self.open.iter().rev().fold(0, |rows, open| rows << 1 | (open >> column & 1) as u32)
        };
        let up_to_reversal = parity == Parity::Even && self.folding == Folding::OddBoard;
        let column = |set| Column {
            set,
            rank: self.rank(parity, set),
            spread: spread(set, self.size),
            chiral: set != reversed(set, self.size),
        };
        let sets = self.sets(parity, open_rows).filter(|&set| !up_to_reversal || self.leads(set));
        let mut columns: Vec<_> = sets.map(column).collect();
        columns.sort_by_key(|column| column.spread);
        columns
    }
}
