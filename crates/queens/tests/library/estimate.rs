use std::time::Duration;

use queens::estimate::{Estimate, EstimateError, Method};
use queens::{Board, EstimateOptions, Monitor, Square, Threads};

use crate::families::FAMILIES;
use crate::plain;

fn sampled(board: &Board, precision: f64, seed: u64, threads: usize) -> Estimate {
    let (seed, threads) = (Some(seed), Threads::new(threads));
    queens::estimate(
        board,
        &EstimateOptions { precision, seed, always_sample: true, threads, ..Default::default() },
    )
    .unwrap()
}

/// The runs are as short as any that is not called rough.
#[test]
fn the_truth_is_within_two_errors_in_nine_runs_of_ten() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let blocked =
        plain(15).with_blocked((0..15).map(|row| Square::new(row, row * row % 15))).unwrap();
    for board in [plain(16), blocked, FAMILIES[0].1(27, 8, rng), FAMILIES[5].1(400, 28, rng)] {
        let truth = (queens::count(&board, &Default::default()).unwrap().total as f64).ln();
        let estimates = Vec::from_iter((0..40).map(|seed| sampled(&board, 1.0, seed, 1)));
        assert!(
            estimates
                .iter()
                .all(|estimate| estimate.method == Method::Sampled && estimate.error < 0.25)
        );
        let covered =
            estimates.iter().filter(|estimate| (estimate.ln - truth).abs() <= 2.0 * estimate.error);
        assert!(
            covered.clone().count() >= 36,
            "{} of 40 at size {}",
            covered.count(),
            board.size()
        );
    }
}

#[test]
fn a_seed_gives_the_same_estimate_everywhere() {
    let estimates = [1, 3].map(|threads| sampled(&plain(120), 0.1, 1, threads));
    assert_eq!(estimates[0], estimates[1]);
    assert_eq!(estimates[0].ln, 345.5058539104673);
    assert_ne!(estimates[0], sampled(&plain(120), 0.1, 2, 1));
}

#[test]
fn a_quick_count_is_exact() {
    for (size, count) in [(0, 1), (3, 0), (12, 14200)] {
        let estimate = queens::estimate(&plain(size), &Default::default()).unwrap();
        assert_eq!(
            (estimate.exact, estimate.method, estimate.to_string()),
            (Some(count), Method::Exact, count.to_string())
        );
    }
}

#[test]
fn the_formula_takes_over_and_agrees_with_the_walks() {
    let formula = queens::estimate(&plain(2001), &Default::default()).unwrap();
    assert_eq!(formula.method, Method::Formula);
    let at = |n: f64| (1..=n as u32).map(|k| f64::from(k).ln()).sum::<f64>() - 0.944 * n + 0.94;
    assert!((formula.ln - at(2001.0)).abs() < 0.01);
    let walks = sampled(&plain(150), 0.05, 1, 2);
    assert!((walks.ln - at(150.0)).abs() < 3.0 * walks.error, "{walks:?}");
}

#[test]
fn finding_none_is_not_a_count_of_none() {
    let monitor = Monitor::default().with_time_limit(Duration::from_millis(100));
    let board = FAMILIES[0].1(300, 6, &mut fastrand::Rng::with_seed(2));
    let board = Board::new(300)
        .unwrap()
        .with_blocked(board.blocked().iter().copied().filter(|s| (7 * s.row + 3) % 300 != s.column))
        .unwrap();
    let outcome = queens::estimate(&board, &EstimateOptions { monitor, ..Default::default() });
    assert!(matches!(outcome, Err(EstimateError::NoneFound)), "{outcome:?}");
}

#[test]
fn a_number_has_the_digits_that_its_error_bears_out() {
    let text = |count: f64, error| {
        Estimate { ln: count.ln(), error, exact: None, method: Method::Sampled, is_rough: false }
            .to_string()
    };
    assert_eq!(
        [text(2.3921e117, 0.01), text(2.3921e117, 0.004), text(9.999e20, 0.05)],
        ["2.39e117", "2.392e117", "1.00e21"]
    );
}
