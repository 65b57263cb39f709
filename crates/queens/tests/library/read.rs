//! Reading: what we print, what others print, and what people type.

use queens::notation::{
    Base, BoardFormat, Format, Placement, Problem, ReadOptions, Style, read_board, read_placements,
};
use queens::solve::Goal;
use queens::{Board, Diagonal, Solution, SolveOptions, Square, Verdict, textbook};

use crate::{plain, random_boards};

fn placements(text: &str) -> Vec<Placement> {
    let mut placements = Vec::new();
    let read = read_placements(text, &Default::default(), |placement| placements.push(placement));
    read.unwrap_or_else(|error| panic!("{error} in\n{text}"));
    placements
}

fn answers(text: &str) -> Vec<(u32, Vec<Square>)> {
    let sorted = |Placement { board, mut queens, .. }| {
        queens.sort();
        (board.size(), queens)
    };
    placements(text).into_iter().map(sorted).collect()
}

fn answer(solution: &Solution) -> (u32, Vec<Square>) {
    (solution.size(), solution.squares().collect())
}

fn board(text: &str) -> Board {
    read_board(text, &Default::default()).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

/// Checks every text before it fails, so that one run shows all that broke.
fn assert_all(texts: &str, check: impl Fn(&str) + std::panic::RefUnwindSafe) {
    let texts = texts.split("\n~\n").map(|text| text.replace("<TAB>", "\t").replace("<CR>", "\r"));
    let failed: Vec<_> =
        texts.filter(|text| std::panic::catch_unwind(|| check(text)).is_err()).collect();
    assert!(failed.is_empty(), "{failed:#?}");
}

#[test]
fn printing_then_reading_is_the_identity() {
    let mut rng = fastrand::Rng::with_seed(6);
    for size in (4..=30).chain([1]).chain([100, 101, 111, 703]) {
        let mut random = || {
            let options = SolveOptions { goal: Goal::Seeded(rng.u64(..)), ..Default::default() };
            match queens::solve(&plain(size), &options) {
                Verdict::Solved(solution) => solution,
                other => panic!("{other:?}"),
            }
        };
        let lists = [vec![random()], vec![random(), random(), random()]];
        let formats =
            [Format::Board, Format::Columns, Format::Matrix, Format::Leetcode, Format::Chess];
        for (list, format) in lists.iter().flat_map(|list| formats.map(|f| (list, f))) {
            if size == 1 && list.len() > 1 {
                continue;
            }
            let style =
                Style::new(format, if rng.bool() { Base::Zero } else { Base::One }, size).unwrap();
            let suffix = if rng.bool() { " (class of 8)" } else { "" };
            let texts = Vec::from_iter(list.iter().map(|solution| {
                let mut text = Vec::new();
                style.write(solution, &mut text).unwrap();
                String::from_utf8(text).unwrap().trim_end().to_owned() + suffix
            }));
            let text = match format {
                Format::Leetcode => format!("[\n{}\n]\n", texts.join(",\n")),
                Format::Board | Format::Matrix => texts.join("\n\n"),
                _ => texts.join("\n"),
            };
            assert_eq!(answers(&text), Vec::from_iter(list.iter().map(answer)), "{text}");
            if size > 1 {
                assert_eq!(board(&texts[0]), plain(size).with_placed(list[0].squares()).unwrap());
            }
        }
    }
}

#[test]
fn a_long_permutation_reads_back_however_it_is_wrapped() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (base, per_line) in [0, 1].into_iter().flat_map(|base| [1, 3, 20].map(|k| (base, k))) {
        let mut columns = Vec::from_iter(0..5000);
        rng.shuffle(&mut columns);
        let numbers = Vec::from_iter(columns.iter().map(|column| (column + base).to_string()));
        let text = Vec::from_iter(numbers.chunks(per_line).map(|line| line.join(" "))).join("\n");
        assert!(
            answers(&text)
                == [(5000, Vec::from_iter((0..).zip(columns).map(|(r, c)| Square::new(r, c))))],
            "base {base}, {per_line} a line"
        );
    }
}

#[test]
fn every_solution_of_a_small_board_reads_back_alone() {
    for solution in (4..=8).flat_map(|size| textbook::solutions(&plain(size))) {
        for format in [Format::Board, Format::Columns, Format::Matrix, Format::Chess] {
            let mut text = Vec::new();
            Style::new(format, Base::Zero, solution.size())
                .unwrap()
                .write(&solution, &mut text)
                .unwrap();
            assert_eq!(answers(str::from_utf8(&text).unwrap()), [answer(&solution)]);
        }
    }
}

#[test]
fn a_drawn_board_reads_back_in_every_spelling() {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut pick = |options: &[&'static str]| options[rng.usize(..options.len())];
    for original in random_boards(3000, 12).filter(|board| board.size() > 3) {
        let size = original.size();
        let blocked =
            original.blocked().iter().filter(|square| !original.placed().contains(square));
        let expected = plain(size)
            .with_placed(original.placed().to_vec())
            .unwrap()
            .with_blocked(blocked.copied())
            .unwrap();
        let between = pick(&["", " ", "\t", ",", ";", ", ", " | "]);
        let free = pick(&[
            ".",
            "_",
            "-",
            "0",
            if between.trim_matches(' ').len() == 1 && between.len() == 1 { "" } else { "·" },
        ]);
        let (queen, block) = (pick(&["Q", "q", "1", "♛"]), pick(&["#", "x", "X"]));
        let row = |row| {
            let sign =
                |square| match (expected.placed().contains(&square), expected.is_blocked(square)) {
                    (true, _) => queen,
                    (_, true) => block,
                    _ => free,
                };
            Vec::from_iter((0..size).map(|column| sign(Square::new(row, column)))).join(between)
        };
        let top = pick(&["", "\u{feff}", "My board\n", "SIZE\n", "n = SIZE\n\n"])
            .replace("SIZE", &size.to_string());
        let text = top
            + &Vec::from_iter((0..size).map(row)).join("\n").replace('\n', pick(&["\n", "\r\n"]));
        assert_eq!(board(&text), expected, "{text}");
    }
}

#[test]
fn one_solution_in_many_forms() {
    assert_all(include_str!("texts/solution.txt"), |text| {
        assert_eq!(answers(text), [answer(&vec![1, 3, 0, 2].try_into().unwrap())]);
    });
}

#[test]
fn two_solutions_in_many_forms() {
    assert_all(include_str!("texts/list.txt"), |text| {
        assert_eq!(
            answers(text),
            [vec![1, 3, 0, 2], vec![2, 0, 3, 1]]
                .map(|columns| answer(&columns.try_into().unwrap()))
        );
    });
}

#[test]
fn one_puzzle_in_many_forms() {
    let expected =
        plain(5).with_placed([Square::new(0, 1)]).unwrap().with_blocked([Square::new(2, 4)]);
    assert_all(include_str!("texts/puzzle.txt"), |text| assert_eq!(Ok(board(text)), expected));
}

#[test]
fn a_size_in_many_forms() {
    for text in [
        "8",
        "8\n",
        "n = 8;",
        "% eight\nint: n = 8;",
        "{\"n\": 8}",
        "letting n be 8",
        "N,8",
        "8x8",
        "8/8/8/8/8/8/8/8 w - - 0 1",
    ] {
        assert_eq!(board(text), plain(8), "{text}");
    }
}

#[test]
fn an_empty_row_under_a_title_is_a_margin() {
    let expected = plain(4).with_placed([Square::new(0, 1), Square::new(3, 2)]).unwrap();
    assert_eq!(board("Puzzle,,,\n,,,\n,Q,,\n,,,\n,,,\n,,Q,\n"), expected);
}

#[test]
fn diagonals_keep_their_direction() {
    let expected = plain(10).with_excluded([Diagonal::Rising(4), Diagonal::Falling(14)]).unwrap();
    assert_eq!(board("n =  10\nnumdiags =  2\ndiags =  [[4, 1], [14, 0]]\n"), expected);
}

#[test]
fn a_bad_text_is_refused_with_its_place_and_cause() {
    assert_all(include_str!("texts/refused.txt"), |case| {
        let (message, text) = case.split_once('\n').unwrap();
        let error = read_board(text, &Default::default()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    });
}

#[test]
fn limits_are_kept() {
    let deep = read_board(&"[".repeat(1 << 20), &Default::default()).unwrap_err();
    assert!(matches!(deep.problem, Problem::TooDeep));
    let small = ReadOptions { max_size: 3, ..Default::default() };
    for text in ["4", "n = 4", "2 4 1 3", "b4 d3 a2 c1", "4/4/4/4", "....\n....\n....\n...."] {
        assert!(
            read_board(text, &small).unwrap_err().to_string().contains("from 0 to 3"),
            "{text}"
        );
    }
    assert_eq!(board("n = 1000000000\ninit = [[999999999, 5]]").placed().len(), 1);
}

#[test]
fn damaged_texts_never_panic() {
    let all = [
        include_str!("texts/solution.txt"),
        include_str!("texts/list.txt"),
        include_str!("texts/puzzle.txt"),
        include_str!("texts/refused.txt"),
    ]
    .join("\n~\n");
    let signs: Vec<char> = all.chars().chain("\t\r\\é".chars()).collect();
    let mut rng = fastrand::Rng::with_seed(8);
    let mut read = 0;
    for text in all.split("\n~\n").flat_map(|text| [text; 200]) {
        let mut text: Vec<char> = text.chars().collect();
        for _ in 0..rng.u8(1..4) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..3).pow(rng.u32(1..6)));
            text.splice(start..end, (0..rng.u8(..3)).map(|_| signs[rng.usize(..signs.len())]));
        }
        let text = String::from_iter(text);
        let options = ReadOptions { size: rng.bool().then(|| rng.u32(..6)), ..Default::default() };
        let attempt = std::panic::catch_unwind(|| {
            let _ = read_placements(&text, &options, |placement| {
                placement.faults().take(9).for_each(drop)
            });
            read_board(&text, &options).is_ok()
        });
        read += u32::from(attempt.unwrap_or_else(|_| panic!("{text:?} with {options:?}")));
    }
    assert!(read > 100);
}

#[test]
fn data_is_never_skipped_as_a_title() {
    let corner = plain(8).with_placed([Square::new(0, 0)]).unwrap();
    let from_one = ReadOptions { base: Some(Base::One), ..Default::default() };
    for line in ["Queen at row 1 col 1", "Row 1: 1", "put one at 1,1", "and a8"] {
        assert_eq!(read_board(&format!("n = 8\n{line}"), &from_one).unwrap(), corner, "{line}");
    }
    for second in ["Found solution [3, 1, 2, 4]", "Solution 2 is 3 1 2 4"] {
        assert_eq!(
            answers(&format!("2 4 1 3\n{second}"))[1],
            (4, Vec::from_iter((0..).zip([2, 0, 1, 3]).map(|(r, c)| Square::new(r, c))))
        );
    }
    for second in ["EEQE", "[[False, True, False, False]]"] {
        let read = read_placements(&format!("2 4 1 3\n{second}"), &Default::default(), drop);
        assert!(read.is_err(), "{second}");
    }
}

#[test]
fn a_shown_board_reads_back() {
    let crowded = (0..6).map(|size| {
        let squares = (0..size * size).map(|at| Square::new(at / size, at % size));
        plain(size)
            .with_blocked(squares.clone())
            .unwrap()
            .with_placed(squares.take(size as usize / 2))
            .unwrap()
    });
    for original in random_boards(3000, 12).chain(crowded).chain([64, 65, 101].map(plain)) {
        for format in [BoardFormat::Board, BoardFormat::Json, BoardFormat::Csplib] {
            let mut text = Vec::new();
            format.write(&original, &mut text).unwrap();
            let text = String::from_utf8(text).unwrap();
            assert_eq!(board(&text), original, "{text}");
        }
    }
}

#[test]
fn an_answer_may_fill_its_free_squares_with_any_sign() {
    for text in ["*Q**\n***Q\nQ***\n**Q*", "XQXX\nXXXQ\nQXXX\nXXQX"] {
        assert_eq!(*placements(text)[0].board, plain(4), "{text}");
    }
}

#[test]
fn an_answer_with_both_zero_and_the_size_counts_from_one() {
    let faults: Vec<_> = placements("2 4 0 3")[0].faults().collect();
    assert_eq!(faults, [queens::Fault::EmptyRows { first: 2, last: 2 }]);
}
