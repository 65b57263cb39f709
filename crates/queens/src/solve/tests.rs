//! Each engine and each proof by itself, against the textbook search.

#[path = "../../tests/library/families.rs"]
mod families;

use super::complete::{Engine, Turn};
use super::evict::Eviction;
use super::exact::{Crew, Shuffled};
use super::repair::Repair;
use super::wide::Wide;
use super::*;
use crate::random::Random;
use crate::simd::SimdLevel;
use crate::{Square, textbook};

/// Small boards of every family, with their solutions.
fn small_boards() -> impl Iterator<Item = (Board, Vec<Solution>)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let cases =
        (0..60).flat_map(|round| families::FAMILIES.map(|(_, family)| (4 + round % 7, family)));
    cases.map(move |(size, family)| {
        let board = family(size, rng.u32(2..size), &mut rng);
        let solutions = textbook::solutions(&board).collect();
        (board, solutions)
    })
}

fn residual(board: &Board) -> Residual {
    Residual::new(board, &Monitor::default()).unwrap()
}

fn open_squares(residual: &Residual) -> OpenSquares {
    OpenSquares::of(residual, usize::MAX, &Monitor::default()).unwrap().unwrap()
}

/// Whether the engine finds a solution, which is checked, or `None` if it cannot say.
fn verdict(engine: &mut dyn Engine, board: &Board, budget: u64) -> Option<bool> {
    let (residual, random, monitor) = (&residual(board), &mut Random::new(1), &Monitor::default());
    match engine.advance(&mut Turn { residual, budget, random, monitor }) {
        Ok(columns) => columns.map(|columns| {
            let columns = merge(board.placed(), columns, monitor).unwrap();
            assert_eq!(board.verify(&columns).next(), None, "{board:?}");
            true
        }),
        Err(halt) => Some(halt == Halt::Stopped),
    }
}

#[test]
fn the_exhaustive_engines_decide_every_small_board() {
    for (board, solutions) in small_boards() {
        let residual = residual(&board);
        let shuffled = Shuffled::new(&residual, &mut Random::new(2), &Monitor::default());
        let crew = Crew::new(open_squares(&residual), Threads::new(3));
        let engines: [&mut dyn Engine; 3] =
            [&mut shuffled.unwrap().unwrap(), &mut crew.unwrap(), &mut Wide];
        for engine in engines {
            assert_eq!(verdict(engine, &board, 1 << 30), Some(!solutions.is_empty()), "{board:?}");
        }
    }
}

#[test]
fn the_local_engines_solve_most_small_boards_and_deny_none() {
    let (mut solvable, mut solved) = (0, [0, 0]);
    for (board, solutions) in small_boards() {
        solvable += usize::from(!solutions.is_empty());
        let engines: [(&mut dyn Engine, _); 2] =
            [(&mut Repair, 1 << 12), (&mut Eviction::default(), 1 << 18)];
        for ((engine, budget), solved) in engines.into_iter().zip(&mut solved) {
            let verdict = verdict(engine, &board, budget);
            assert_ne!(verdict, Some(false), "{board:?}");
            *solved += usize::from(verdict.is_some());
        }
    }
    assert!(2 * solved[0] > solvable && 10 * solved[1] > 9 * solvable, "{solved:?} of {solvable}");
}

#[test]
fn eviction_solves_a_large_sparse_board() {
    let board = families::FAMILIES[0].1(150, 24, &mut fastrand::Rng::with_seed(3));
    assert_eq!(verdict(&mut Eviction::default(), &board, 1 << 26), Some(true));
}

/// The corner is a small board of its own, inside one that is too large for the walker.
#[test]
fn the_wide_search_decides_a_corner_as_the_textbook_does() {
    for (corner, solutions) in
        small_boards().filter(|(board, _)| board.placed().is_empty()).take(24)
    {
        let (side, is_open) = (corner.size(), corner.openness());
        let board = families::with_open(270, |square| {
            square.row >= side || square.column < side && is_open(square)
        });
        assert_eq!(verdict(&mut Wide, &board, 1 << 30), Some(!solutions.is_empty()), "{corner:?}");
    }
}

#[test]
fn a_proof_is_never_about_a_board_with_a_solution() {
    let mut kinds = std::collections::HashSet::new();
    for (board, solutions) in small_boards() {
        // With no effort to list the squares, the proofs for large boards take over.
        let unlisted = Residual { effort: u64::from(board.size()).pow(2) - 1, ..residual(&board) };
        let unlisted = proof::refute(&unlisted, &Monitor::default()).err();
        match Reduced::proved(&board, &Monitor::default()) {
            Ok(reduced) => {
                let has_all = |solution: &Solution| {
                    reduced.queens.iter().all(|q| solution.column(q.row) == q.column)
                };
                assert!(solutions.iter().all(has_all), "{board:?}");
            }
            Err(Halt::NoSolution(Some(reason))) if solutions.is_empty() => {
                kinds.insert(std::mem::discriminant(&reason));
            }
            Err(halt) => panic!("{halt:?} on {board:?}"),
        }
        assert!(unlisted.is_none() || solutions.is_empty(), "{unlisted:?} on {board:?}");
    }
    assert!(kinds.len() >= 3, "{kinds:?}");
}

#[test]
fn the_spread_bound_drops_squares_but_none_of_a_solution() {
    let mut dropped = 0;
    for (board, solutions) in small_boards().filter(|(_, solutions)| !solutions.is_empty()) {
        let mut branch = Branch::root(open_squares(&residual(&board)));
        let before = branch.open.squares.len();
        assert!(!branch.split().is_empty(), "{board:?}");
        dropped += before - branch.open.squares.len();
        let is_kept =
            |queen: Square| board.placed().contains(&queen) || branch.open.find(queen).is_some();
        assert!(solutions.iter().flat_map(Solution::squares).all(is_kept), "{board:?}");
    }
    assert!(dropped > 5, "{dropped}");
}

fn sorted_findings(board: &Board, level: SimdLevel, limit: u64) -> Vec<Solution> {
    let (residual, monitor, mut findings) =
        (residual(board), Monitor::default(), Findings::keeping(limit));
    let root = Branch::root(open_squares(&residual));
    Searcher::new(level.detect().unwrap()).search(root, &mut findings, &monitor).unwrap();
    let merged = |columns: &[u32]| merge(board.placed(), columns.to_vec(), &monitor).unwrap();
    let mut solutions = Vec::from_iter(
        findings.columns.chunks(residual.len()).map(|c| merged(c).try_into().unwrap()),
    );
    solutions.sort();
    solutions
}

#[test]
fn every_level_finds_the_textbooks_solutions() {
    for (board, solutions) in small_boards().step_by(3) {
        for level in SimdLevel::available() {
            assert_eq!(sorted_findings(&board, level, u64::MAX), solutions, "{level} on {board:?}");
        }
    }
}

/// These take lanes of 16, 32 and 64 bits, and states of each length that has a loop of its own.
#[test]
fn every_level_and_lane_width_finds_the_same_solutions() {
    for size in [12, 15, 16, 20, 26, 31, 32, 63] {
        let board = Board::new(size).unwrap();
        let found =
            SimdLevel::available().into_iter().map(|level| sorted_findings(&board, level, 50));
        let found = Vec::from_iter(found);
        assert!(
            found.iter().all(|solutions| solutions.len() >= 50 && *solutions == found[0]),
            "{size}"
        );
    }
}

#[test]
fn the_best_level_solves_small_boards() {
    let board = Board::new(6).unwrap();
    let solutions = Vec::from_iter(textbook::solutions(&board));
    assert_eq!(sorted_findings(&board, SimdLevel::available()[0], u64::MAX), solutions);
}
