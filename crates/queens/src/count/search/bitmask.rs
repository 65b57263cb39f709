//! Counting by bitmask backtracking: all solutions, or those that a rotation leaves unchanged.
//!
//! A symmetric solution is found by placing each queen together with its images. A unit is one way
//! to fill the first few rows. Checkpoints store units by number, so their order is a file format.

use crate::bits::{low, ones};
use crate::board::{Board, Square, Symmetry, from_centre};
use crate::frontier::{self, EmptyRow, Frontier};
use crate::monitor::{Monitor, Stopped};
use crate::random::Random;

/// Nanoseconds for a node of the tree: with a [`Frontier`], which skips many, and without.
const NODE_COST: [f64; 2] = [1.0, 9.0];
const PROBES: u32 = 200;

/// The lines that some queens take.
#[derive(Clone, Copy, Debug, Default)]
struct Taken {
    rows: u32,
    columns: u32,
    /// Bit `row + column`.
    rising: u64,
    /// Bit `column - row + 31`.
    falling: u64,
}

impl Taken {
    fn by(Square { row, column }: Square) -> Self {
        let (rising, falling) = (1 << (row + column), 1 << (column + 31 - row));
        Self { rows: 1 << row, columns: 1 << column, rising, falling }
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            rising: self.rising | other.rising,
            falling: self.falling | other.falling,
        }
    }
}

/// One row of the search.
#[derive(Debug)]
struct Row {
    number: u32,
    open: u32,
    /// What a queen in each column takes, with its images.
    takes: [Taken; 32],
}

impl Row {
    #[inline(always)]
    fn choices(&self, taken: Taken) -> u32 {
        let diagonals = taken.rising >> self.number | taken.falling >> (31 - self.number);
        self.open & !(taken.columns | diagonals as u32)
    }
}

/// A way to fill the first rows.
#[derive(Clone, Copy, Debug, Default)]
struct Start {
    taken: Taken,
    /// Whether the mirror image is a different start, which this one stands for too.
    doubled: bool,
}

/// The search for the solutions that one rotation leaves unchanged.
#[derive(Debug)]
pub(crate) struct Search {
    pub rotation: Symmetry,
    /// Tightest rows first, then central ones, which rule out the most.
    rows: Vec<Row>,
    starts: Vec<Start>,
}

impl Search {
    /// The rotation is one of the board's symmetries, or the identity to count everything.
    pub fn new(board: &Board, rotation: Symmetry) -> Self {
        let size = board.size();
        let mut rows: Vec<_> = (0..)
            .zip(board.open_masks())
            .map(|(row, open)| Self::row(row, open, rotation, size))
            .collect();
        rows.sort_by_key(|row| (row.open.count_ones(), from_centre(row.number, size)));
        let mut search = Self { rotation, rows, starts: vec![Start::default()] };
        let mirrored = board.symmetries().contains(&Symmetry::Mirror);
        let wanted = 1_usize << (size * size / 24).min(16);
        for _ in 0..size {
            if search.starts.len() >= wanted.max(2) {
                break;
            }
            search.deepen(mirrored, size);
        }
        search
    }

    fn row(number: u32, open: u64, rotation: Symmetry, size: u32) -> Row {
        let mut row = Row { number, open: 0, takes: [Taken::default(); 32] };
        for column in ones(open) {
            let square = Square::new(number, column);
            let orbit = || rotation.orbit(square, size);
            if orbit().all(|image| image.line_to(square).is_none()) {
                row.open |= 1 << column;
                row.takes[column as usize] =
                    orbit().map(Taken::by).fold(Taken::default(), Taken::and);
            }
        }
        row
    }

    /// Fills one more row in every start. Of two mirror images, the one further left is kept.
    fn deepen(&mut self, mirrored: bool, size: u32) {
        let mut deeper = Vec::new();
        for &start in &self.starts {
            let Some((row, _)) = next_row(&self.rows, start.taken) else {
                deeper.push(start);
                continue;
            };
            let undecided = mirrored && !start.doubled;
            let columns = low(if undecided { size.div_ceil(2) } else { size }) as u32;
            deeper.extend(ones(row.choices(start.taken) & columns).map(|column| Start {
                taken: start.taken.and(row.takes[column as usize]),
                doubled: start.doubled || (undecided && 2 * column + 1 != size),
            }));
        }
        self.starts = deeper;
    }

    pub fn units(&self) -> usize {
        self.starts.len()
    }

    /// The rows and the columns that the unit starts with.
    pub fn start(&self, unit: usize) -> (u32, u32) {
        (self.starts[unit].taken.rows, self.starts[unit].taken.columns)
    }

    /// The number of solutions that the unit stands for.
    pub fn count(
        &self,
        unit: usize,
        frontier: &mut Frontier,
        monitor: &Monitor,
    ) -> Result<u128, Stopped> {
        let start = self.starts[unit];
        Ok(self.below(&self.rows, start.taken, frontier, monitor)? << u32::from(start.doubled))
    }

    fn below(
        &self,
        rows: &[Row],
        taken: Taken,
        frontier: &mut Frontier,
        monitor: &Monitor,
    ) -> Result<u128, Stopped> {
        match next_row(rows, taken) {
            Some((row, rest)) if rest.len() >= frontier::ROWS => {
                monitor.check()?;
                let with = |column| {
                    self.below(rest, taken.and(row.takes[column as usize]), frontier, monitor)
                };
                ones(row.choices(taken)).map(with).sum()
            }
            _ if self.rotation != Symmetry::Identity => Ok(completions(rows, taken).into()),
            _ => {
                let empty = rows.iter().filter(|row| taken.rows >> row.number & 1 == 0);
                let mut empty: Vec<_> = empty
                    .map(|row| EmptyRow { number: row.number, open: row.choices(taken) })
                    .collect();
                empty.sort_unstable_by_key(|row| row.number);
                let free_columns = low(self.rows.len() as u32) as u32 & !taken.columns;
                Ok(frontier.endings(&empty, free_columns).len() as u128)
            }
        }
    }

    /// Nanoseconds for an average unit, by Knuth's estimate from random walks down the tree.
    pub fn unit_cost(&self) -> f64 {
        let mut rng = Random::new(0);
        let mut nodes = 0.0;
        for probe in 0..PROBES as usize {
            let Some(start) = self.starts.get(probe * self.starts.len() / PROBES as usize) else {
                break;
            };
            let (mut taken, mut width) = (start.taken, 1.0);
            while let Some((row, _)) = next_row(&self.rows, taken) {
                let choices = row.choices(taken);
                width *= f64::from(choices.count_ones());
                nodes += width;
                let pick = rng.below(choices.count_ones() as usize);
                let Some(column) = ones(choices).nth(pick) else { break };
                taken = taken.and(row.takes[column as usize]);
            }
        }
        NODE_COST[usize::from(self.rotation != Symmetry::Identity)]
            * (100.0 + nodes / f64::from(PROBES))
    }
}

/// The first row that no queen or image has filled, and the rows after it.
#[inline(always)]
fn next_row(rows: &[Row], taken: Taken) -> Option<(&Row, &[Row])> {
    let at = rows.iter().position(|row| taken.rows >> row.number & 1 == 0)?;
    Some((&rows[at], &rows[at + 1..]))
}

/// For a rotation, whose images fill other rows too, which a [`Frontier`] cannot follow.
fn completions(rows: &[Row], taken: Taken) -> u64 {
    let Some((row, rest)) = next_row(rows, taken) else { return 1 };
    let mut count = 0;
    for column in ones(row.choices(taken)) {
        count += completions(rest, taken.and(row.takes[column as usize % 32]));
    }
    count
}
