use predicates::str::contains;

use crate::{output, queens};

fn csv(arguments: &str) -> Vec<Vec<String>> {
    let text = output(&format!("bench --csv {arguments}"));
    text.lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

#[test]
fn a_row_for_each_size_holds_its_counts_and_times() {
    let rows = csv("5..7 --threads 2 --budget 600");
    let counts = Vec::from_iter(rows.iter().map(|row| row[..3].join(" ")));
    assert_eq!(counts, ["n solutions unique", "5 10 2", "6 4 1", "7 40 6"]);
    for row in &rows[1..] {
        assert_eq!(row.len(), rows[0].len());
        assert!(row[3..].iter().all(|time| time.parse::<f64>().unwrap() > 0.0), "{row:?}");
    }
    let table = output("bench 6 --budget 600");
    assert!(table.lines().nth(2).unwrap().split_whitespace().take(3).eq(["6", "4", "1"]));
}

#[test]
fn a_method_past_the_budget_is_dropped() {
    let textbook = Vec::from_iter(csv("4..5 --budget 0").into_iter().map(|row| row[4].clone()));
    assert!(!textbook[1].is_empty() && textbook[2].is_empty(), "{textbook:?}");
}

#[test]
fn the_plot_names_the_methods() {
    let folder = tempfile::tempdir().unwrap();
    for sizes in ["0", "4..6"] {
        let mut command = queens(&format!("bench {sizes} --budget 600 --plot times.svg"));
        command.current_dir(&folder).assert().success();
        let svg = std::fs::read_to_string(folder.path().join("times.svg")).unwrap();
        assert!(svg.contains("count: textbook") && svg.trim_end().ends_with("</svg>"));
    }
}

#[test]
fn bad_arguments_are_refused_before_any_work() {
    for (arguments, cause) in [
        ("9..4", "the smaller first"),
        ("4..33", "from 0 to 32"),
        ("4..", "such as 4..20"),
        ("4..8 --plot times.png", "must end in .svg"),
        ("4..8 --plot no/such/folder.svg", "cannot write no/such/folder.svg"),
    ] {
        queens(&format!("bench {arguments}")).assert().code(2).stdout("").stderr(contains(cause));
    }
}

#[test]
fn the_searches_are_set_side_by_side() {
    let rows = csv("8 --nodes --budget 600");
    assert_eq!(rows[1][..6], ["8", "4426165368", "16777216", "40320", "15720", "2057"]);
    assert!((92..2057).contains(&rows[1][6].parse().unwrap()));
    assert!(output("bench 32 --nodes --budget 0").contains(" 1.46e48 "));
}
