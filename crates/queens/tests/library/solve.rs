use std::time::Duration;

use queens::solve::{Goal, Reason};
use queens::{
    Board, Diagonal, Fault, Line, Monitor, Solution, SolveOptions, Square, Threads, Verdict,
    textbook,
};

use crate::{plain, random_boards};

fn solve_on(board: &Board, goal: Goal, threads: usize) -> Verdict {
    queens::solve(
        board,
        &SolveOptions { goal, threads: Threads::new(threads), ..Default::default() },
    )
}

fn solution(board: &Board, goal: Goal) -> Option<Solution> {
    match solve_on(board, goal, 2) {
        Verdict::Solved(solution) => {
            assert_eq!(board.faults(solution.squares().collect()).next(), None, "{board:?}");
            Some(solution)
        }
        Verdict::NoSolution(_) => None,
        Verdict::GaveUp => panic!("gave up with no time limit"),
    }
}

/// A board with about `open` open squares in each row.
fn sparse(size: u32, open: u32, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let squares = (0..size * size).map(|i| Square::new(i / size, i % size));
    plain(size).with_blocked(squares.filter(|_| rng.u32(..size) >= open)).unwrap()
}

#[test]
fn every_size_is_solved_by_formula_and_by_search() {
    for size in (0..=200).chain([999, 1000, 1001, 1002, 1003, 1004, 100_000]) {
        for goal in [Goal::Any, Goal::Seeded(size.into())] {
            assert_eq!(solution(&plain(size), goal).is_some(), size != 2 && size != 3, "{size}");
        }
    }
}

#[test]
fn first_is_the_textbooks_first() {
    for board in (0..=19).map(plain).chain(random_boards(150, 14)) {
        assert_eq!(solution(&board, Goal::First), textbook::solutions(&board).next(), "{board:?}");
    }
}

#[test]
fn first_reaches_sizes_that_the_textbook_cannot() {
    let first = solution(&plain(32), Goal::First).unwrap().into_vec();
    assert_eq!(first[..12], [1, 3, 5, 2, 4, 9, 11, 13, 15, 6, 18, 24].map(|column| column - 1));
}

#[test]
fn verdicts_agree_with_the_textbook() {
    for board in random_boards(500, 10) {
        let solvable = textbook::solutions(&board).next().is_some();
        for goal in [Goal::Any, Goal::Seeded(5)] {
            assert_eq!(solution(&board, goal).is_some(), solvable, "{board:?}");
        }
    }
}

#[test]
fn verdicts_on_sparse_boards_agree_with_the_counter() {
    let verdicts: Vec<bool> = (0..20)
        .map(|seed| {
            let board = sparse(30, 5 + seed as u32 % 2, seed);
            let solvable = queens::count(&board, &Default::default()).unwrap().total > 0;
            assert_eq!(solution(&board, Goal::Any).is_some(), solvable, "{seed}");
            solvable
        })
        .collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}

#[test]
fn threads_share_a_long_proof() {
    // The first solution has its eleventh queen further right, which takes a long search to see.
    let columns = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7];
    let board = plain(32).with_placed((0..).zip(columns).map(|(r, c)| Square::new(r, c))).unwrap();
    for threads in [1, 2, 5] {
        let options = SolveOptions { threads: Threads::new(threads), ..Default::default() };
        assert_eq!(queens::solve(&board, &options), Verdict::NoSolution(None));
        assert!(options.monitor.nodes() > 100_000, "too short to be shared");
    }
}

#[test]
fn threads_find_a_planted_solution_of_a_hard_board() {
    for seed in 0..6 {
        let planted = solution(&plain(56), Goal::Seeded(seed)).unwrap();
        let blocked = sparse(56, 5, seed).blocked().to_vec();
        let board = plain(56)
            .with_blocked(blocked.into_iter().filter(|s| planted.column(s.row) != s.column))
            .unwrap();
        assert!(matches!(solve_on(&board, Goal::Any, 4), Verdict::Solved(_)), "{seed}");
        assert_eq!(solve_on(&board, Goal::Seeded(1), 1), solve_on(&board, Goal::Seeded(1), 3));
    }
}

#[test]
fn a_seed_gives_the_same_board_everywhere() {
    let start =
        |size, seed| solution(&plain(size), Goal::Seeded(seed)).unwrap().into_vec()[..6].to_vec();
    assert_eq!([start(8, 1), start(1000, 1)], [[3, 5, 7, 2, 0, 6], [130, 863, 567, 301, 154, 659]]);
    assert_ne!(start(1000, 1), start(1000, 2));
}

#[test]
fn any_number_of_kept_queens_is_completed() {
    let whole = solution(&plain(400), Goal::Seeded(3)).unwrap();
    let mut queens: Vec<Square> = whole.squares().collect();
    fastrand::Rng::with_seed(3).shuffle(&mut queens);
    for kept in (0..=400).step_by(16) {
        let board = plain(400).with_placed(queens[..kept].iter().copied()).unwrap();
        assert!(solution(&board, Goal::Any).is_some(), "{kept}");
    }
}

#[test]
fn large_boards_with_few_open_squares_are_solved() {
    for (size, open) in [(100, 12), (200, 16), (400, 25)] {
        assert!(solution(&sparse(size, open, 1), Goal::Any).is_some(), "{size}");
    }
}

#[test]
fn a_short_proof_is_given() {
    let reason = |board: Board| solve_on(&board, Goal::Any, 1);
    let (a, b) = (Square::new(0, 0), Square::new(3, 3));
    let attack = Reason::Placed(Fault::Attack(a, b, Line::Falling));
    assert_eq!(reason(plain(8).with_placed([a, b]).unwrap()), Verdict::NoSolution(Some(attack)));
    let excluded = plain(8).with_placed([a]).unwrap().with_excluded([Diagonal::Rising(0)]).unwrap();
    assert!(matches!(
        reason(excluded),
        Verdict::NoSolution(Some(Reason::Placed(Fault::Excluded(..))))
    ));
    for size in [8, 5000] {
        let row = || (0..size).map(|column| Square::new(4, column));
        assert_eq!(
            reason(plain(size).with_blocked(row()).unwrap()),
            Verdict::NoSolution(Some(Reason::ClosedRow(4)))
        );
        let column = plain(size).with_blocked(row().map(Square::transposed)).unwrap();
        assert_eq!(reason(column), Verdict::NoSolution(Some(Reason::ClosedColumn(4))));
    }
}

#[test]
fn a_time_limit_is_never_taken_for_a_proof() {
    for (board, goal) in
        [(plain(90), Goal::First), (plain(100_000), Goal::Seeded(1)), (sparse(56, 7, 1), Goal::Any)]
    {
        let monitor = Monitor::default().with_time_limit(Duration::ZERO);
        assert_eq!(
            queens::solve(&board, &SolveOptions { goal, monitor, ..Default::default() }),
            Verdict::GaveUp
        );
    }
}

/// The first columns are those of release 0.1.0.
#[test]
fn a_seed_keeps_its_solution_on_boards_with_constraints() {
    let start = |(size, open): (u32, u64)| {
        let hash = |s: Square| {
            u64::from(s.row * size + s.column).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40
        };
        let board =
            crate::families::with_open(size, |square| hash(square) % u64::from(size) < open);
        solution(&board, Goal::Seeded(1)).unwrap().into_vec()[..5].to_vec()
    };
    assert_eq!(
        [(20, 12), (44, 9), (100, 13), (270, 24)].map(start),
        [[16, 6, 3, 9, 14], [30, 33, 16, 26, 15], [25, 71, 57, 19, 34], [152, 102, 112, 206, 157]]
    );
}
