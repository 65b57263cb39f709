//! Every job on awkward boards. Without the reduced board, most of these tests would not end.

use fastrand::Rng;
use queens::count::Method;
use queens::notation::{Base, Naming};
use queens::solve::{Goal, SolveError, try_solve};
use queens::{
    Board, CountOptions, Diagonal, ListOptions, Solution, SolveOptions, Square, Symmetry, Threads,
    Verdict, textbook,
};

use crate::families::{FAMILIES, with_open};
use crate::plain;

fn solve(board: &Board, goal: Goal) -> Verdict {
    queens::solve(board, &SolveOptions { goal, ..Default::default() })
}

fn list(board: &Board, unique: bool) -> Vec<Solution> {
    queens::list(board, &ListOptions { unique, threads: Threads::new(3), ..Default::default() })
        .unwrap()
        .collect()
}

fn count(board: &Board, method: Method, unique: bool) -> usize {
    queens::count(board, &CountOptions { method, unique, ..Default::default() }).unwrap().total
        as usize
}

#[test]
fn small_boards_of_every_family_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(2);
    for (size, (name, family)) in
        (0..35).flat_map(|round| FAMILIES.map(|family| (4 + round % 7, family)))
    {
        let board = family(size, rng.u32(2..size), &mut rng);
        let solutions = Vec::from_iter(textbook::solutions(&board));
        assert_eq!(list(&board, false), solutions, "{name} {board:?}");
        assert_eq!(count(&board, Method::Tightest, false), solutions.len(), "{name} {board:?}");
        match solve(&board, Goal::First) {
            Verdict::Solved(first) => {
                assert_eq!(Some(&first), solutions.first(), "{name} {board:?}")
            }
            verdict => {
                assert!(solutions.is_empty() && verdict != Verdict::GaveUp, "{name} {board:?}")
            }
        }
    }
}

#[test]
fn large_boards_of_every_family_have_lists_as_long_as_their_counts() {
    let cases = [
        (0, 26, 8),
        (1, 29, 4),
        (2, 60, 18),
        (3, 28, 13),
        (4, 16, 7),
        (5, 300, 28),
        (5, 20_000, 22),
        (6, 400, 3),
        (7, 70, 20),
    ];
    for (index, size, measure) in cases {
        let (name, family) = FAMILIES[index];
        let board = family(size, measure, &mut Rng::with_seed(1));
        let solutions = list(&board, false);
        assert_eq!(solutions.is_empty(), name == "crowded", "{name}");
        assert!(
            solutions.is_sorted_by(|a, b| a < b) && solutions.iter().all(|s| board.is_solved_by(s)),
            "{name}"
        );
        assert_eq!(count(&board, Method::Auto, false), solutions.len(), "{name}");
        if size <= 16 {
            assert_eq!(count(&board, Method::Split, false), solutions.len(), "{name}");
        }
    }
}

#[test]
fn a_large_board_with_a_half_turn_has_its_classes_counted() {
    let Verdict::Solved(stairs) = solve(&plain(46), Goal::Any) else { panic!() };
    let board = plain(46)
        .with_placed(stairs.squares().filter(|queen| queen.row.min(45 - queen.row) % 4 != 0))
        .unwrap();
    assert!(board.symmetries().contains(&Symmetry::HalfTurn));
    let classes = list(&board, true).len();
    assert!(classes < list(&board, false).len());
    assert_eq!(count(&board, Method::Auto, true), classes);
}

#[test]
fn each_quick_proof_serves_every_job_and_has_its_words() {
    let size = 3000;
    let two_rows =
        [4, 899].into_iter().flat_map(|row| (1..size).map(move |column| Square::new(row, column)));
    let three_rows =
        (0..3).flat_map(|row| (2..size).map(move |column| Square::new(2 * row, column)));
    let cases = [
        (
            with_open(40, |s| s.row >= 16 || s.column < 15),
            "these 16 rows have only 15 columns between them: 1 to 16",
        ),
        (
            with_open(40, |s| s.column >= 16 || s.row < 15),
            "these 25 rows have only 24 columns between them: 16 to 40",
        ),
        (
            with_open(40, |s| s.rising() % 2 == 1),
            "these 40 rows have only 39 rising diagonals between them: 1 to 40",
        ),
        (
            with_open(41, |s| s.rising() % 2 == 0),
            "the open diagonals cannot be spread as the empty rows and columns are",
        ),
        (
            with_open(24, |s| s.row == 11 || ![5, 9].contains(&s.column)),
            "with 1 forced queen in place, column 10 has no open square",
        ),
        (
            plain(size).with_blocked(two_rows).unwrap(),
            "with 1 forced queen in place, row 900 has no open square",
        ),
        (
            plain(size).with_blocked(three_rows).unwrap(),
            "these 3 rows have only 2 columns between them: 1, 3, 5",
        ),
        (
            plain(size).with_excluded((0..size).map(|d| Diagonal::Falling(2 * d))).unwrap(),
            "3000 queens are left to place, on only 2999 free falling diagonals",
        ),
    ];
    for (board, words) in cases {
        for goal in [Goal::Any, Goal::First, Goal::Seeded(1)] {
            let Verdict::NoSolution(Some(reason)) = solve(&board, goal) else { panic!("{words}") };
            assert_eq!(Naming::Numbers(Base::One).reason(reason, board.size()), words);
        }
        assert_eq!(
            (list(&board, false).len(), count(&board, Method::Auto, false)),
            (0, 0),
            "{words}"
        );
    }
}

/// Fifteen rows need the first column and 14 others, which the top row would take if it could.
#[test]
fn a_list_does_not_wander_into_a_pigeonhole() {
    let mut rng = Rng::with_seed(1);
    let (rows, columns) = (rng.choose_multiple(1..30, 15), rng.choose_multiple(2..30, 14));
    let board =
        with_open(30, |s| !rows.contains(&s.row) || s.column == 0 || columns.contains(&s.column));
    let first = queens::list(&board, &ListOptions::default()).unwrap().next().unwrap();
    assert_eq!(first.column(0), 1);
}

#[test]
fn the_library_keeps_the_limit_of_the_first_solution() {
    let options = SolveOptions { goal: Goal::First, ..Default::default() };
    assert_eq!(try_solve(&plain(1_000_001), &options), Err(SolveError::TooLarge(1_000_001)));
}

#[test]
fn solutions_sort_hash_and_print_by_their_columns() {
    let Verdict::Solved(by_formula) = solve(&plain(4), Goal::Any) else { panic!() };
    let all = std::collections::HashSet::<Solution>::from_iter(list(&plain(4), false));
    assert!(all.contains(&by_formula) && all.iter().min() == Some(&by_formula));
    assert_eq!(by_formula.to_string(), "1 3 0 2");
    assert!(
        [vec![0, 0], vec![1], vec![0, 1]]
            .into_iter()
            .all(|columns| Solution::try_from(columns).is_err())
    );
}
