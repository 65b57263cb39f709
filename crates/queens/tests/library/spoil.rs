//! Spoil or add one line of a correct text: it is refused, is at fault, or is the same for a reason.

use queens::audit::{Audit, Finding};
use queens::notation::{Answer, Base, ReadOptions, read_answers, read_board, read_puzzle};
use queens::{Solution, Square};

const ANSWERS: [&str; 2] = [include_str!("texts/solution.txt"), include_str!("texts/list.txt")];

fn texts(file: &str) -> impl Iterator<Item = Vec<String>> {
    let lines = |text: &str| {
        let text = text.replace("<TAB>", "\t").replace("<CR>\n", "\n").replace("<CR>", "\n");
        text.lines().map(str::to_owned).collect()
    };
    file.split("\n~\n").map(lines)
}

/// Whether the text is read, and every answer in it is a solution of its own.
fn passes(lines: &[String]) -> bool {
    let (mut audit, mut are_right) = (Audit::default(), true);
    let read = read_answers(&lines.join("\n"), &Default::default(), |answer| {
        if let Answer::Placement(placement) = answer {
            are_right &= audit.check(&placement) == Finding::New;
        }
    });
    read.is_ok_and(|count| count > 0) && are_right
}

fn with_line(lines: &[String], at: usize, line: String) -> Vec<String> {
    [&lines[..at], &[line], &lines[at..]].concat()
}

/// A wrong answer for the 4 x 4 board, on one line, in some form and under some name.
fn wrong_answer(rng: &mut fastrand::Rng) -> String {
    let columns = loop {
        let columns = Vec::from_iter((0..4).map(|_| rng.u32(..4)));
        // Beside a drawing, 1 2 3 4 names its columns.
        if Solution::try_from(columns.clone()).is_err() && columns != [0, 1, 2, 3] {
            break columns;
        }
    };
    let each = |name: &dyn Fn(u32, u32) -> String, between| {
        Vec::from_iter((0..).zip(&columns).map(|(row, &column)| name(row, column))).join(between)
    };
    let forms = [
        each(&|_, column| (column + 1).to_string(), " "),
        each(&|_, column| (column + 1).to_string(), ","),
        format!("{columns:?}"),
        each(&|row, column| format!("({},{})", row + 1, column + 1), " "),
        each(&|row, column| format!("queen({},{})", row + 1, column + 1), " "),
        each(&|row, column| queens::notation::chess::name(Square::new(row, column), 4), " "),
        each(&|_, column| format!("{:.<4}", ".".repeat(column as usize) + "Q"), "/"),
    ];
    let names = ["", "", "Kim ", "Kim: ", "Solution 9: ", "7) ", "Time: ", "I found ", "q = "];
    format!("{}{}", rng.choice(names).unwrap(), rng.choice(forms).unwrap())
}

#[test]
fn a_wrong_answer_never_hides_among_right_ones() {
    let (mut rng, mut hidden) = (fastrand::Rng::with_seed(11), Vec::new());
    for lines in ANSWERS.into_iter().flat_map(texts) {
        assert!(passes(&lines), "{lines:?}");
        for _ in 0..300 {
            let spoilt = with_line(&lines, rng.usize(..=lines.len()), wrong_answer(&mut rng));
            hidden.extend(passes(&spoilt).then(|| spoilt.join("\n")));
        }
    }
    assert!(
        hidden.is_empty(),
        "{} texts, such as {:#?}",
        hidden.len(),
        &hidden[..hidden.len().min(25)]
    );
}

/// Why a change at that place of a correct text may leave it correct.
fn excuse(lines: &[String], line: usize, at: usize) -> Option<&'static str> {
    let (before, after) = lines[line].split_at(at);
    let puzzle = read_puzzle(&lines.join("\n"), &Default::default());
    let is_skipped =
        puzzle.is_ok_and(|puzzle| puzzle.skipped.iter().any(|skip| skip.0 == line + 1));
    let after_number = after.trim_start_matches(char::is_numeric);
    let is_named =
        before.ends_with(['#']) || before.ends_with("Solution ") || before.ends_with("Queen ");
    let is_ordinal = is_named
        || before.is_empty()
            && after_number.starts_with(['.', ')'])
            && after_number[1..].starts_with(' ');
    let is_remark =
        ["\"nodes\"", "\"name\"", "solutions"].iter().any(|name| lines[line].contains(name))
            && !before.contains("\"solution\":[");
    let has_ruler = lines.iter().any(|line| {
        ["a b c", "a | b", ",0,1,2,3", ",A,B", "4 | ."].iter().any(|ruler| line.contains(ruler))
    });
    let reasons = [
        (is_skipped, "show says that the line is skipped"),
        (is_ordinal, "the number only names an answer"),
        (after.starts_with("Queen"), "the letter is in a name"),
        (at < 3 && has_ruler, "rows are taken top first, whatever their labels say"),
        (is_remark, "the number is a statistic"),
        (before.contains(" - - "), "FEN counts moves there"),
        (
            before.ends_with("array1d(") || before.ends_with("1.."),
            "MiniZinc's range only numbers the rows",
        ),
        (lines[0].starts_with(",row") && before.is_empty(), "pandas' index only numbers the lines"),
    ];
    reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}

#[test]
fn a_changed_digit_or_queen_is_noticed() {
    let (mut rng, mut missed) = (fastrand::Rng::with_seed(12), Vec::new());
    for lines in ANSWERS.into_iter().flat_map(texts) {
        for (line, text) in lines.iter().enumerate() {
            for (at, sign) in text.match_indices(|c: char| c.is_ascii_digit() || "Q♛*".contains(c))
            {
                let others = if sign.starts_with(char::is_numeric) { "56789z" } else { "._#7z" };
                let other = rng
                    .choice(Vec::from_iter(others.chars().filter(|&c| !sign.contains(c))))
                    .unwrap();
                let mut spoilt = lines.clone();
                spoilt[line].replace_range(at..at + sign.len(), &other.to_string());
                if passes(&spoilt) && excuse(&lines, line, at).is_none() {
                    missed.push(spoilt.join("\n"));
                }
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_constraint_added_to_a_puzzle_is_never_lost_or_taken_for_a_queen() {
    let names = ["blocked: ", "Holes: ", "walls = ", "no queen on ", "Avoid ", "not ", "Ponds: "];
    let squares = ["c2", "(4,3)", "[[4,3]]", "row 4, column 3", "4:3"];
    let (options, mut lost) =
        (ReadOptions { base: Some(Base::One), ..Default::default() }, Vec::new());
    for lines in texts(include_str!("texts/puzzle.txt")) {
        let before = read_board(&lines.join("\n"), &options).unwrap();
        let added = names.iter().flat_map(|name| squares.map(|square| format!("{name}{square}")));
        for (line, at) in added.flat_map(|line| (0..=lines.len()).map(move |at| (line.clone(), at)))
        {
            let text = with_line(&lines, at, line).join("\n");
            let Ok(after) = read_board(&text, &options) else { continue };
            // A name also takes the squares on the lines under it.
            let has_no_new_queen =
                after.placed().iter().all(|queen| before.placed().contains(queen));
            if !has_no_new_queen || after.blocked().len() <= before.blocked().len() {
                lost.push(text);
            }
        }
    }
    assert!(lost.is_empty(), "{} texts, such as {:#?}", lost.len(), &lost[..lost.len().min(25)]);
}
