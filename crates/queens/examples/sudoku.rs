//! Sudoku on the template, with state that follows the choices, timed beside plain recursion.
//!
//! `cargo run --release -p queens --example sudoku [81 digits, with dots for blanks]`

use std::ops::Range;
use std::time::Instant;

use queens::backtrack::{self, Problem};

/// It has one solution, which filling the blanks in order takes long to find.
const PUZZLE: &str =
    "....9...........5..8..13..2.............2..4.7.48.1..5.2..6...9..7....1.8.15..37.";

#[derive(Clone)]
struct Sudoku {
    /// Each blank's row, column and box, as places in `used`.
    blanks: Vec<[usize; 3]>,
    /// A bit for each digit in each row, column and box. Without it, each try would scan the choices.
    used: [u16; 27],
}

impl Sudoku {
    /// `None` unless there are 81 cells, whose digits do not clash.
    fn new(cells: &str) -> Option<Self> {
        let mut sudoku = Self { blanks: Vec::new(), used: [0; 27] };
        (cells.len() == 81).then_some(())?;
        for (at, cell) in cells.bytes().enumerate() {
            let groups = [at / 9, 9 + at % 9, 18 + at / 27 * 3 + at % 9 / 3];
            match cell {
                b'1'..=b'9' if sudoku.clashes(groups, cell - b'0') => return None,
                b'1'..=b'9' => sudoku.flip(groups, cell - b'0'),
                _ => sudoku.blanks.push(groups),
            }
        }
        Some(sudoku)
    }

    fn clashes(&self, [row, column, block]: [usize; 3], digit: u8) -> bool {
        (self.used[row] | self.used[column] | self.used[block]) >> digit & 1 == 1
    }

    fn flip(&mut self, groups: [usize; 3], digit: u8) {
        groups.into_iter().for_each(|group| self.used[group] ^= 1 << digit);
    }
}

/// Choice number i is the digit of blank number i.
impl Problem for Sudoku {
    type Choice = u8;
    type Choices = Range<u8>;
    type Objection = ();

    fn choices(&self, _: &[u8]) -> Range<u8> {
        1..10
    }

    fn objection(&self, digits: &[u8], &digit: &u8) -> Option<()> {
        self.clashes(self.blanks[digits.len()], digit).then_some(())
    }

    fn is_solution(&self, digits: &[u8]) -> bool {
        digits.len() == self.blanks.len()
    }

    fn make(&mut self, digits: &[u8], &digit: &u8) {
        self.flip(self.blanks[digits.len()], digit);
    }

    fn take_back(&mut self, digits: &[u8], &digit: &u8) {
        self.flip(self.blanks[digits.len()], digit);
    }
}

/// The same search with no template.
fn count_by_recursion(sudoku: &mut Sudoku, filled: usize) -> u128 {
    let Some(&groups) = sudoku.blanks.get(filled) else { return 1 };
    let mut count = 0;
    for digit in 1..10 {
        if !sudoku.clashes(groups, digit) {
            sudoku.flip(groups, digit);
            count += count_by_recursion(sudoku, filled + 1);
            sudoku.flip(groups, digit);
        }
    }
    count
}

fn solved(cells: &str) -> Option<String> {
    let mut digits =
        backtrack::first(Sudoku::new(cells)?)?.into_iter().map(|digit| char::from(b'0' + digit));
    cells
        .chars()
        .map(|cell| if matches!(cell, '1'..='9') { Some(cell) } else { digits.next() })
        .collect()
}

fn main() {
    let cells = std::env::args().nth(1).unwrap_or(PUZZLE.to_owned());
    let (Some(sudoku), Some(solution)) = (Sudoku::new(&cells), solved(&cells)) else {
        return println!("that is not 81 cells with a solution");
    };
    (0..9).for_each(|row| println!("{}", &solution[9 * row..][..9]));
    let start = Instant::now();
    println!("the template counts {} in {:.1?}", backtrack::count(sudoku.clone()), start.elapsed());
    let start = Instant::now();
    println!(
        "plain recursion counts {} in {:.1?}",
        count_by_recursion(&mut sudoku.clone(), 0),
        start.elapsed()
    );
}

#[test]
fn the_solution_keeps_the_rules_and_the_count_is_that_of_recursion() {
    let solution = solved(PUZZLE).unwrap();
    assert!(Sudoku::new(&solution).unwrap().blanks.is_empty());
    assert_eq!(backtrack::count(Sudoku::new(PUZZLE).unwrap()), 1);
    let loose = Sudoku::new(&(".".repeat(36) + &solution[36..])).unwrap();
    let count = backtrack::count(loose.clone());
    assert!(count > 1);
    assert_eq!(count, count_by_recursion(&mut loose.clone(), 0));
}
