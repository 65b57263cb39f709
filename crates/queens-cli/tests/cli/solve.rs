use predicates::str::contains;

use crate::{output, queens};

#[test]
fn prints_the_first_solution_in_each_format() {
    for (format, text) in [
        ("board", ".Q..\n...Q\nQ...\n..Q.\n"),
        ("columns", "2 4 1 3\n"),
        ("columns --base 0", "1 3 0 2\n"),
        ("matrix", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n"),
        ("leetcode", "[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]\n"),
        ("chess", "b4 d3 a2 c1\n"),
    ] {
        assert_eq!(output(&format!("solve 4 --first --format {format}")), text);
    }
}

#[test]
fn two_and_three_have_no_solution() {
    for size in [2, 3] {
        queens(&format!("solve {size}")).assert().code(1).stdout("NO SOLUTION\n");
    }
}

#[test]
fn large_boards_print_columns_and_refuse_to_be_drawn() {
    assert_eq!(output("solve 101").split(' ').count(), 101);
    queens("solve 1000000 --format board").assert().code(2).stdout("").stderr(contains("columns"));
}

#[test]
fn a_short_reason_is_told_in_the_users_terms() {
    let no = |arguments| queens(arguments).assert().code(1).stdout("NO SOLUTION\n");
    no("solve 8 --place b4,e7").stderr(contains("e7 attacks b4"));
    no("solve 4 --block 2:1,2:2,2:3,2:4").stderr("row 2 has no open square\n");
    no("solve 4 --block b1,b2,b3,b4").stderr("file b has no open square\n");
}

#[test]
fn slips_in_naming_squares_get_their_remedy() {
    queens("solve 8 --place b4 d5").assert().code(2).stdout("").stderr(contains("commas"));
    queens("solve 8 --place 0:1").assert().code(2).stderr(contains("--base 0"));
    queens("verify 8").assert().code(2).stderr(contains("--board 8"));
}

#[test]
fn a_time_limit_gives_up() {
    queens("solve 200 --first --time-limit 0.05").assert().code(3).stdout("GAVE UP\n");
    queens("solve 8 --time-limit -1").assert().code(2).stderr(contains("seconds"));
}

#[test]
fn a_batch_goes_on_past_a_bad_file() {
    let lines = queens("solve 3 =missing.txt 8").assert().code(2).stderr(contains("missing.txt"));
    let lines = String::from_utf8(lines.get_output().stdout.clone()).unwrap();
    let starts: Vec<Vec<_>> =
        lines.lines().map(|line| line.split('\t').take(2).collect()).collect();
    assert_eq!(starts, [["3", "NO SOLUTION"], ["./=missing.txt", "BAD INPUT"], ["8", "SOLVED"]]);
    queens("solve 3 8").assert().success();
    queens("solve 3 200 --first --time-limit 0.05").assert().code(3);
}

#[test]
fn json_has_the_solution_and_reads_back() {
    let text = output("solve 4 --first --json");
    let report: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!((&report["verdict"], &report["solution"]), (&"SOLVED".into(), &[2, 4, 1, 3].into()));
    queens("verify -").write_stdin(text).assert().success();
}

#[test]
fn the_search_for_the_first_solution_reports_its_nodes() {
    let report: serde_json::Value =
        serde_json::from_str(&output("solve 8 --first --json")).unwrap();
    assert!(report["nodes"].as_u64() >= Some(8), "{report}");
}
