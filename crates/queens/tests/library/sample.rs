use std::collections::HashMap;

use queens::sample::{Heatmap, Method, SampleError};
use queens::solve::Goal;
use queens::{Board, SampleOptions, Solution, SolveOptions, Square, Threads, Verdict, textbook};

use crate::families::FAMILIES;
use crate::plain;

fn options(count: u64, threads: usize) -> SampleOptions {
    SampleOptions { count, seed: Some(1), threads: Threads::new(threads), ..Default::default() }
}

fn samples(board: &Board, options: &SampleOptions, method: Method) -> Vec<Solution> {
    let samples = queens::sample(board, options).unwrap();
    assert_eq!(samples.method(), method);
    samples.map(Result::unwrap).collect()
}

fn seeded(board: &Board, count: u64) -> Vec<Solution> {
    let solve = |seed| match queens::solve(
        board,
        &SolveOptions { goal: Goal::Seeded(seed), threads: Threads::ONE, ..Default::default() },
    ) {
        Verdict::Solved(solution) => solution,
        other => panic!("{other:?}"),
    };
    (0..count).map(solve).collect()
}

/// Whether chi-squared is within four of its standard deviations, for classes of these true sizes.
fn is_fair(drawn: impl Iterator<Item = usize>, sizes: &[u128]) -> bool {
    let mut seen = vec![0.0; sizes.len()];
    drawn.for_each(|class| seen[class] += 1.0);
    let scale = seen.iter().sum::<f64>() / sizes.iter().sum::<u128>() as f64;
    let term =
        |(seen, &size): (&f64, &u128)| (seen - scale * size as f64).powi(2) / (scale * size as f64);
    let freedom = sizes.len() as f64 - 1.0;
    seen.iter().zip(sizes).map(term).sum::<f64>() < freedom + 4.0 * (2.0 * freedom).sqrt()
}

#[test]
fn small_boards_are_drawn_fairly_and_seeded_solutions_are_not() {
    for board in [plain(8), plain(10).with_placed([Square::new(4, 2)]).unwrap()] {
        let numbers: HashMap<_, _> = textbook::solutions(&board).zip(0..).collect();
        let is_fair = |drawn: Vec<Solution>| {
            is_fair(drawn.iter().map(|solution| numbers[solution]), &vec![1; numbers.len()])
        };
        assert!(is_fair(samples(&board, &options(10_000, 2), Method::Exact)));
        assert!(!is_fair(seeded(&board, 10_000)));
    }
}

fn check_row(size: u32, count: u64) {
    let count_with = |column| {
        let board = plain(size).with_placed([Square::new(0, column)]).unwrap();
        queens::count(&board, &Default::default()).unwrap().total
    };
    // The two halves of a row mirror each other.
    let sizes = Vec::from_iter(
        (0..size.div_ceil(2)).map(|column| count_with(column) << u32::from(2 * column + 1 != size)),
    );
    let class = |column: u32| column.min(size - 1 - column) as usize;
    let drawn = samples(&plain(size), &options(count, 2), Method::Waves);
    assert!(is_fair(drawn.iter().map(|solution| class(solution.column(0))), &sizes), "{size}");
    assert!(
        !is_fair((0..count as u32).map(|draw| class(draw % size)), &sizes),
        "equal shares must fail"
    );
}

#[test]
fn a_row_of_16_is_drawn_fairly() {
    check_row(16, 1500);
}

#[test]
#[ignore = "it takes a minute: cargo test --release -- --ignored rows_up_to"]
fn rows_up_to_19_are_drawn_fairly() {
    (16..=19).for_each(|size| check_row(size, 20_000));
}

/// No count can judge the swaps, so the estimator does: by how many solutions each part of a row has.
#[test]
fn swaps_agree_with_the_estimator() {
    let part = |column: u32| (column.min(63 - column) / 8) as usize;
    let estimate = |wanted| {
        let board = plain(64)
            .with_blocked((0..64).filter(|&c| part(c) != wanted).map(|c| Square::new(0, c)))
            .unwrap();
        let options =
            queens::EstimateOptions { precision: 0.03, seed: Some(1), ..Default::default() };
        (queens::estimate(&board, &options).unwrap().ln - 130.0).exp() as u128
    };
    let sizes = Vec::from_iter((0..4).map(estimate));
    let drawn = samples(&plain(64), &options(1000, 2), Method::Swaps);
    assert!(is_fair(drawn.iter().map(|solution| part(solution.column(0))), &sizes));
}

#[test]
fn a_seed_gives_the_same_samples_on_any_number_of_threads() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let boards = [
        (plain(12), Method::Exact),
        (plain(30), Method::Waves),
        (FAMILIES[0].1(50, 14, rng), Method::Waves),
        (plain(100), Method::Swaps),
        (FAMILIES[5].1(200, 150, rng).with_blocked([Square::new(0, 0)]).unwrap(), Method::Swaps),
    ];
    for (board, method) in boards {
        let drawn = samples(&board, &options(6, 1), method);
        assert_eq!(drawn, samples(&board, &options(6, 3), method));
        assert!(
            drawn.windows(2).all(|pair| pair[0] != pair[1])
                && drawn.iter().all(|s| board.is_solved_by(s))
        );
    }
}

#[test]
fn distinct_samples_never_repeat_and_too_few_solutions_are_named() {
    let distinct = |count| SampleOptions { distinct: true, ..options(count, 2) };
    let mut drawn = samples(&plain(8), &distinct(92), Method::Exact);
    drawn.sort();
    assert_eq!(drawn, Vec::from_iter(textbook::solutions(&plain(8))));
    assert!(matches!(queens::sample(&plain(8), &distinct(93)), Err(SampleError::TooFew(92))));
    assert!(matches!(queens::sample(&plain(3), &distinct(1)), Err(SampleError::NoSolution)));
    assert_eq!(samples(&plain(0), &options(2, 1), Method::Exact).len(), 2);
}

#[test]
fn a_heatmap_has_each_squares_share_and_a_scale() {
    let (mut heatmap, mut svg) = (Heatmap::new(4), Vec::new());
    textbook::solutions(&plain(4)).for_each(|solution| heatmap.add(&solution));
    heatmap.write(&mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains(r##"<rect x="0" y="0" width="1" height="1" fill="#fcfaf2"/>"##), "{svg}");
    assert!(
        svg.contains(r##"<rect x="1" y="0" width="1" height="1" fill="#2a0e48"/>"##)
            && svg.contains(">50.0%<"),
        "{svg}"
    );
}
