use queens::count::{CountError, Method};
use queens::simd::SimdLevel;
use queens::{Board, CountOptions, Diagonal, Square, Symmetry, Threads, textbook};

use crate::{plain, random_boards};

/// OEIS A000170 and A002562, from n = 0.
const ALL: [u128; 18] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
];
const UNIQUE: [u128; 18] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939];
const METHODS: [Method; 4] = [Method::Auto, Method::Split, Method::Backtrack, Method::Tightest];

fn count(board: &Board, method: Method, unique: bool) -> u128 {
    queens::count(board, &CountOptions { method, unique, ..Default::default() }).unwrap().total
}

#[test]
fn totals_match_the_published_ones() {
    for (method, largest) in [(Method::Split, 17), (Method::Backtrack, 13), (Method::Auto, 13)] {
        for n in 0..=largest {
            assert_eq!(count(&plain(n), method, false), ALL[n as usize], "{method} {n}");
            assert_eq!(count(&plain(n), method, true), UNIQUE[n as usize], "{method} {n}");
        }
    }
}

#[test]
fn threads_and_simd_levels_change_nothing() {
    for (simd, threads) in SimdLevel::available().into_iter().zip([1, 3, 7, 2]) {
        let options = CountOptions { simd, threads: Threads::new(threads), ..Default::default() };
        assert_eq!(queens::count(&plain(15), &options).unwrap().total, ALL[15]);
    }
}

#[test]
fn constrained_boards_agree_with_the_textbook() {
    for board in random_boards(300, 9) {
        let expected = textbook::solutions(&board).count() as u128;
        for method in METHODS {
            assert_eq!(count(&board, method, false), expected, "{method} {board:?}");
        }
    }
}

#[test]
fn the_methods_agree_on_larger_constrained_boards() {
    for board in random_boards(25, 14) {
        assert_eq!(
            count(&board, Method::Split, false),
            count(&board, Method::Backtrack, false),
            "{board:?}"
        );
    }
}

#[test]
fn unique_uses_only_the_symmetries_that_the_board_has() {
    for n in 4..=9 {
        let orbit = |symmetries: &[Symmetry]| {
            plain(n)
                .with_blocked(symmetries.iter().map(|s| s.square(Square::new(0, 2), n)))
                .unwrap()
        };
        let mut boards = vec![orbit(&Symmetry::ALL), orbit(&Symmetry::ALL[..4])];
        boards.extend(Symmetry::ALL.map(|symmetry| orbit(&[Symmetry::Identity, symmetry])));
        boards.push(plain(n).with_placed([Square::new(n / 2, n / 2)]).unwrap());
        boards.push(plain(n).with_excluded([Diagonal::Rising(n - 1)]).unwrap());
        for board in boards {
            let symmetries = board.symmetries();
            let least = textbook::solutions(&board).filter(|solution| {
                symmetries.iter().all(|s| solution.columns().le(s.solution(solution).columns()))
            });
            let expected = least.count() as u128;
            for method in METHODS {
                assert_eq!(count(&board, method, true), expected, "{method} {board:?}");
            }
        }
    }
}

#[test]
fn the_largest_board_is_counted_when_most_queens_are_placed() {
    let queens::Verdict::Solved(solution) = queens::solve(&plain(32), &Default::default()) else {
        panic!()
    };
    let board =
        plain(32).with_placed(solution.squares().filter(|queen| queen.row % 3 != 0)).unwrap();
    let expected = textbook::solutions(&board).count() as u128;
    for method in METHODS {
        assert_eq!(count(&board, method, false), expected, "{method}");
    }
}

#[test]
fn a_stopped_count_gives_no_number() {
    let options = CountOptions::default();
    options.monitor.stop();
    assert!(matches!(queens::count(&plain(20), &options), Err(CountError::Stopped(_))));
}

#[test]
fn a_board_past_all_hope_is_refused() {
    let refusal = |board: Board, method| {
        queens::count(&board, &CountOptions { method, ..Default::default() }).unwrap_err()
    };
    let corner = |size| plain(size).with_placed([Square::new(0, 0)]).unwrap();
    assert!(matches!(refusal(plain(33), Method::Auto), CountError::Hopeless { empty_rows: 33 }));
    for size in [40, 200, 50_000] {
        assert!(
            matches!(refusal(corner(size), Method::Auto), CountError::Hopeless { .. }),
            "{size}"
        );
    }
    assert!(matches!(
        refusal(corner(33), Method::Split),
        CountError::TooLargeFor(Method::Split, 33)
    ));
    assert!(matches!(refusal(plain(1_000_001), Method::Auto), CountError::TooLarge(1_000_001)));
}
