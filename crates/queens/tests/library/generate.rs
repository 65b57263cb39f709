use std::collections::HashSet;

use queens::generate::{GenerateError, Kind, Puzzle};
use queens::{Board, GenerateOptions, Symmetry, Threads, Trace, textbook};

use crate::plain;

fn options(kind: Kind, count: u64) -> GenerateOptions {
    GenerateOptions { kind, count, seed: Some(5), ..Default::default() }
}

fn made(size: u32, options: &GenerateOptions) -> Result<Vec<Puzzle>, GenerateError> {
    queens::generate(size, options)?.collect()
}

/// The board with each one of its givens left out.
fn loosened(board: &Board) -> Vec<Board> {
    let without = |squares: &[_], at: usize| [&squares[..at], &squares[at + 1..]].concat();
    let (placed, blocked, empty) = (board.placed(), board.blocked(), || plain(board.size()));
    let fewer_queens = (0..placed.len()).map(|at| empty().with_placed(without(placed, at)));
    let fewer_blocks = (0..blocked.len()).map(|at| empty().with_blocked(without(blocked, at)));
    fewer_queens.chain(fewer_blocks).map(Result::unwrap).collect()
}

#[test]
fn a_unique_puzzle_has_one_solution_no_spare_given_and_the_nodes_of_its_trace() {
    for kind in [Kind::Unique, Kind::UniqueBlocked] {
        for size in [0, 1, 4, 5, 6, 7, 8, 9, 10] {
            for Puzzle { board, solution, nodes, .. } in made(size, &options(kind, 4)).unwrap() {
                assert_eq!(Vec::from_iter(textbook::solutions(&board)), [solution.unwrap()]);
                assert!(
                    loosened(&board)
                        .iter()
                        .all(|looser| textbook::solutions(looser).nth(1).is_some())
                );
                assert!(
                    if kind == Kind::Unique { board.blocked() } else { board.placed() }.is_empty()
                );
                let mut trace = Trace::new(&board, Default::default());
                trace.by_ref().for_each(drop);
                assert_eq!(nodes, Some(trace.counters().nodes()), "{board:?}");
            }
        }
    }
}

#[test]
fn so_has_a_large_one() {
    let solutions =
        |board: &Board| queens::list(board, &Default::default()).unwrap().take(2).count();
    for (size, kind) in
        [(20, Kind::Unique), (70, Kind::Unique), (150, Kind::Unique), (14, Kind::UniqueBlocked)]
    {
        for Puzzle { board, solution, .. } in made(size, &options(kind, 2)).unwrap() {
            assert!(board.is_solved_by(&solution.unwrap()));
            assert_eq!(solutions(&board), 1);
            assert!(loosened(&board).iter().all(|looser| solutions(looser) == 2));
        }
    }
}

#[test]
fn puzzles_differ_under_symmetry_while_enough_exist() {
    let mut seen = HashSet::new();
    for puzzle in made(9, &options(Kind::Unique, 150)).unwrap() {
        assert!(!puzzle.is_repeat && !seen.contains(&puzzle.board));
        seen.extend(
            plain(9).symmetries().into_iter().map(|turn: Symmetry| turn.board(&puzzle.board)),
        );
    }
    // Every puzzle of size 4 is one queen beside a corner.
    let repeats =
        made(4, &options(Kind::Unique, 3)).unwrap().into_iter().map(|puzzle| puzzle.is_repeat);
    assert_eq!(Vec::from_iter(repeats), [false, true, true]);
}

#[test]
fn a_seed_gives_the_same_puzzles_on_any_threads_and_for_any_count() {
    let on = |threads, count| {
        made(
            11,
            &GenerateOptions { threads: Threads::new(threads), ..options(Kind::Unique, count) },
        )
        .unwrap()
    };
    assert_eq!(on(1, 60), on(3, 60));
    assert_eq!(on(2, 3), on(1, 60)[..3]);
    assert_ne!(
        on(1, 3),
        made(11, &GenerateOptions { seed: Some(6), ..options(Kind::Unique, 3) }).unwrap()
    );
}

#[test]
fn the_givens_are_as_many_as_asked_for_or_none_is_found() {
    let with = |kind, givens, allow_spare| {
        made(8, &GenerateOptions { givens: Some(givens), allow_spare, ..options(kind, 5) })
    };
    for (kind, givens, allow_spare) in [
        (Kind::Unique, 2, false),
        (Kind::Unique, 6, true),
        (Kind::Placed, 5, false),
        (Kind::Blocked, 40, false),
        (Kind::Diagonals, 9, false),
    ] {
        for Puzzle { board, solution, .. } in with(kind, givens, allow_spare).unwrap() {
            let had = board.placed().len() + board.blocked().len() + board.excluded().len();
            assert_eq!((had as u64, solution.is_some()), (givens, kind.is_unique()));
            let queens = board.placed();
            assert!(
                queens.iter().all(|a| queens.iter().all(|b| a == b || a.line_to(*b).is_none()))
            );
            assert!(!kind.is_unique() || textbook::solutions(&board).count() == 1);
        }
    }
    assert!(matches!(with(Kind::Unique, 7, false), Err(GenerateError::NotFound { givens: 7, .. })));
    assert_eq!(with(Kind::Placed, 9, false), Err(GenerateError::TooManyGivens(8)));
    assert_eq!(made(8, &options(Kind::Blocked, 1)), Err(GenerateError::NeedsGivens));
    assert_eq!(made(3, &options(Kind::Unique, 1)), Err(GenerateError::NoSolution(3)));
}
