//! Families of awkward boards, for the tests and for the benchmark.

use fastrand::Rng;
use queens::solve::Goal;
use queens::{Board, Diagonal, SolveOptions, Square, Verdict};

/// Makes a board from a size, a measure of how much is left open, and some luck.
pub type Family = fn(u32, u32, &mut Rng) -> Board;

pub const FAMILIES: [(&str, Family); 8] = [
    ("sparse", sparse),
    ("banded", banded),
    ("forced rows", forced_rows),
    ("forced columns", forced_columns),
    ("forced diagonals", forced_diagonals),
    ("nearly full", nearly_full),
    ("planted", planted),
    ("crowded", crowded),
];

/// The board with just these squares open.
pub fn with_open(size: u32, mut is_open: impl FnMut(Square) -> bool) -> Board {
    let squares = (0..size).flat_map(|row| (0..size).map(move |column| Square::new(row, column)));
    Board::new(size).unwrap().with_blocked(squares.filter(|&square| !is_open(square))).unwrap()
}

fn some_solution(size: u32, rng: &mut Rng) -> Vec<Square> {
    let options = SolveOptions { goal: Goal::Seeded(rng.u64(..)), ..Default::default() };
    match queens::solve(&Board::new(size).unwrap(), &options) {
        Verdict::Solved(solution) => solution.squares().collect(),
        other => panic!("{other:?} for size {size}"),
    }
}

fn random_columns(size: u32, width: u32, rng: &mut Rng) -> Vec<Vec<u32>> {
    (0..size).map(|_| rng.choose_multiple(0..size, width as usize)).collect()
}

/// So many random open squares in each row. Solutions appear at about seven.
fn sparse(size: u32, width: u32, rng: &mut Rng) -> Board {
    let open = random_columns(size, width, rng);
    with_open(size, |square| open[square.row as usize].contains(&square.column))
}

/// The same around a solution, so that the board is barely solvable.
fn planted(size: u32, width: u32, rng: &mut Rng) -> Board {
    let (open, solution) = (random_columns(size, width - 1, rng), some_solution(size, rng));
    with_open(size, |square| {
        open[square.row as usize].contains(&square.column)
            || solution[square.row as usize] == square
    })
}

/// A band of that width along the knight's moves, which wraps around.
fn banded(size: u32, width: u32, rng: &mut Rng) -> Board {
    let shift = rng.u32(..size);
    with_open(size, |Square { row, column }| (2 * row + shift + size - column) % size < width)
}

/// All but so many rows have one open square.
fn forced_rows(size: u32, free: u32, rng: &mut Rng) -> Board {
    let (solution, free) = (some_solution(size, rng), rng.choose_multiple(0..size, free as usize));
    with_open(size, |square| free.contains(&square.row) || solution[square.row as usize] == square)
}

fn forced_columns(size: u32, free: u32, rng: &mut Rng) -> Board {
    let blocked = forced_rows(size, free, rng).blocked().to_vec();
    Board::new(size).unwrap().with_blocked(blocked.into_iter().map(Square::transposed)).unwrap()
}

/// Each direction has only so many diagonals more than a solution takes.
fn forced_diagonals(size: u32, spare: u32, rng: &mut Rng) -> Board {
    let solution = some_solution(size, rng);
    let mut excluded = |number: fn(Square, u32) -> u32| {
        let is_free =
            |&diagonal: &u32| solution.iter().all(|&queen| number(queen, size) != diagonal);
        let count = (size - 1).saturating_sub(spare);
        rng.choose_multiple((0..2 * size - 1).filter(is_free), count as usize).into_iter()
    };
    let rising = excluded(|queen, _| queen.rising()).map(Diagonal::Rising);
    let falling = excluded(Square::falling).map(Diagonal::Falling);
    Board::new(size).unwrap().with_excluded(rising.chain(falling)).unwrap()
}

/// A solution with so many queens lifted.
fn nearly_full(size: u32, empty: u32, rng: &mut Rng) -> Board {
    let solution = some_solution(size, rng);
    let kept = rng.choose_multiple(solution, size.saturating_sub(empty) as usize);
    Board::new(size).unwrap().with_placed(kept).unwrap()
}

/// So many rows are open only in one column fewer.
fn crowded(size: u32, rows: u32, rng: &mut Rng) -> Board {
    let columns = rng.choose_multiple(0..size, rows.min(size) as usize - 1);
    let rows = rng.choose_multiple(0..size, rows as usize);
    with_open(size, |square| !rows.contains(&square.row) || columns.contains(&square.column))
}
