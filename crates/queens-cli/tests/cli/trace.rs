use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use predicates::str::{contains, ends_with};
use serde_json::{Value, json};

use crate::{output, queens};

#[test]
fn ends_with_labelled_counters() {
    let counters = "squares tried: 26\nsquares rejected: 18\nqueens placed: 8\nbacktracks: 4\n\
                    tree nodes: 9\nsolutions: 1\n";
    queens("trace 4").assert().success().stdout(ends_with(counters)).stderr("");
    queens("trace 8 --all").assert().success().stdout(ends_with("nodes: 2057\nsolutions: 92\n"));
}

#[test]
fn an_exhausted_search_ends_in_no_solution() {
    queens("trace 3").assert().code(1).stdout(ends_with("solutions: 0\nNO SOLUTION\n"));
    queens("trace 2 --format jsonl").assert().code(1).stderr(ends_with("NO SOLUTION\n"));
}

#[test]
fn placed_queens_stay_and_blocked_squares_are_rejected() {
    let story = queens("trace 4 --place a3 --block a4").assert().success();
    story
        .stdout(contains("reject (1,1): it is blocked\n"))
        .stdout(contains("place (2,1), as given\n"))
        .stdout(contains("solution 1: 3 1 4 2\n"));
}

#[test]
fn the_empty_board_is_its_own_solution() {
    assert_eq!(output("trace 0 --all --format jsonl"), "{\"event\":\"solution\",\"columns\":[]}\n");
    queens("trace 0 --all").assert().success().stdout(ends_with("solutions: 1\n"));
}

#[test]
fn jsonl_is_one_object_a_line() {
    let text = output("trace 4 --by-columns --format jsonl");
    let events: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(events.len(), 31);
    assert_eq!(events[0], json!({"event": "place", "row": 1, "column": 1}));
    let reject = json!({"event": "reject", "row": 1, "column": 2, "reason": "attacked",
        "by": {"row": 1, "column": 1}, "line": "row"});
    assert_eq!(events[1], reject);
    assert_eq!(events[8], json!({"event": "backtrack", "row": 3, "column": 2}));
    assert_eq!(events[30], json!({"event": "solution", "columns": [3, 1, 4, 2]}));
    queens("trace 8 --format jsonl").assert().stderr(contains("squares tried: 876\n"));
}

#[test]
fn an_endless_trace_streams_and_ends_quietly_with_its_reader() {
    for format in ["text", "jsonl"] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
        command.args(["trace", "50", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.map_while(Result::ok).take(1000).count(), 1000);
        let end = child.wait_with_output().unwrap();
        assert_eq!((end.status.code(), end.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn html_is_one_file_with_the_search_in_it() {
    let page = output("trace 4 --format html");
    assert!(page.starts_with("<!doctype html>"));
    assert!(page.contains(r#""pages":[[[0,0,0],[3,1,0,1,0,0],"#));
    queens("trace 3 --format html").assert().code(1).stdout(ends_with("</html>\n"));
}

#[test]
fn html_refuses_a_long_trace_and_says_what_to_do() {
    for (arguments, advice) in [("11 --all", "leave out --all"), ("50", "take a smaller board")] {
        let refusal = queens(&format!("trace {arguments} --format html")).assert().code(2);
        refusal.stdout("").stderr(contains(advice)).stderr(contains("queens serve"));
    }
}

#[test]
fn the_drawn_tree_marks_dead_ends_and_solutions() {
    let dot = output("trace 4 --all --format dot");
    let counts = ["->", "class=dead_end", "class=solution"].map(|mark| dot.matches(mark).count());
    assert_eq!(counts, [16, 4, 2]);
    queens("trace 10 --all --format dot").assert().code(2).stdout("");
}
