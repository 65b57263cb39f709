use predicates::str::contains;
use serde_json::Value;

use crate::{output, queens};

#[test]
fn a_puzzle_reads_back_with_one_solution() {
    for kind in ["unique", "unique-blocked"] {
        let puzzle = output(&format!("generate 9 --kind {kind}"));
        queens("count -").write_stdin(puzzle).assert().success().stdout("1\n");
    }
}

#[test]
fn a_json_line_has_the_board_as_show_prints_it_and_its_solution() {
    let lines = output("generate 10 --count 3 --seed 1 --format jsonl");
    for line in lines.lines() {
        let puzzle: Value = serde_json::from_str(line).unwrap();
        let run = |command: &str| -> Value {
            let ran = queens(command).write_stdin(puzzle["board"].to_string()).assert().success();
            serde_json::from_slice(&ran.get_output().stdout).unwrap()
        };
        assert_eq!(run("show - --format json"), puzzle["board"]);
        assert_eq!(run("solve - --json")["solution"], puzzle["solution"]);
        assert!(puzzle["nodes"].as_u64() > Some(10));
    }
    queens("verify -")
        .write_stdin(lines)
        .assert()
        .success()
        .stdout(contains("3 different solutions"));
}

#[test]
fn a_sheet_has_the_puzzles_and_then_the_answers() {
    let sheet = output("generate 6 --count 2 --format svg");
    let (puzzles, answers) = sheet.split_once(">Answers").unwrap();
    assert!(!puzzles.contains("ringed") && answers.len() > puzzles.len() / 2);
    assert!(sheet.trim_end().ends_with("</svg>"));
}

#[test]
fn what_cannot_be_made_is_said() {
    queens("generate 8 --givens 7 --format svg")
        .assert()
        .code(3)
        .stdout("")
        .stderr(contains("--allow-spare"));
    queens("generate 8 --kind blocked").assert().code(2).stderr(contains("--givens"));
    queens("generate 3").assert().code(2).stderr(contains("no solution"));
    queens("generate 4 --count 2").assert().success().stderr(contains("only 1 "));
}
