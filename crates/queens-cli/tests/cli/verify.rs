use predicates::str::{contains, ends_with};

use crate::{output, queens};

#[test]
fn a_placement_is_given_on_the_command_line() {
    for placement in [
        "2 4 1 3",
        "1 3 0 2",
        "2,4,1,3",
        "[1,3,0,2]",
        "2413",
        "b4 d3 a2 c1",
        ".Q.. ...Q Q... ..Q.",
        "1Q2/3Q/Q3/2Q1",
    ] {
        assert_eq!(
            output(&format!("verify {placement}")),
            "CORRECT: a solution of the 4 x 4 board\n"
        );
    }
}

#[test]
fn faults_are_named_in_the_numbering_of_the_answer() {
    for (placement, fault) in [
        ("1 3 0 4 2", "(row 2, column 0) attacks (row 4, column 2) along a falling diagonal\n"),
        ("0 1 2 3", "(row 0, column 0) attacks (row 1, column 1) along a falling diagonal\n"),
        ("4 3 2 1", "(row 1, column 4) attacks (row 2, column 3) along a rising diagonal\n"),
        ("b4 d3 a2 b1", "b4 attacks b1 along a file\n"),
        ("2 4 1 --size 4", "row 4 has no queen\n"),
        ("1 3 -1 2 --base 0", "row 2 has no queen\n"),
        ("2 4 1 9", "the queen on (row 4, column 9) is outside the 4 x 4 board\n"),
        ("2 4 1 3 --block b4", "the queen on (row 1, column 2) is on a blocked square\n"),
        ("b4 d3 a2 c1 --board 4 --place c4", "the placed queen on c4 is missing\n"),
    ] {
        queens(&format!("verify {placement}")).assert().code(1).stdout(contains(fault));
    }
}

#[test]
fn a_list_is_compared_with_the_count() {
    for format in ["board", "columns", "matrix", "leetcode", "chess"] {
        queens("verify -").write_stdin(output(&format!("list 8 --format {format}"))).assert().success().stdout(
            "CORRECT: 92 different solutions\n92 of the 92 solutions of the 8 x 8 board: the list is complete\n",
        );
    }
    queens("verify -").write_stdin("2 4 1 3\n\n1 3 0 2\n3 1 4\n").assert().code(1).stdout(
        "placement 2 (line 3): repeats placement 1\n\
         placement 3 (line 4): row 4 has no queen\n\
         WRONG: 2 of the 3 placements\n\
         1 of the 2 solutions of the 4 x 4 board: 1 missing\n",
    );
}

#[test]
fn a_list_on_a_large_board_is_not_counted() {
    let solution = output("solve 30 --format columns");
    let mirrored = Vec::from_iter(solution.split_whitespace().rev()).join(" ");
    queens("verify -")
        .write_stdin(solution + &mirrored)
        .assert()
        .success()
        .stdout(ends_with("not counted\n"));
}

#[test]
fn an_answer_is_checked_against_its_puzzle() {
    let puzzle = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&puzzle, "letting n = 4\nletting blocks = [[1,2],\n]").unwrap();
    queens("verify 3 1 4 2 --board").arg(puzzle.path()).assert().success();
    queens("verify 2 4 1 3 --board")
        .arg(puzzle.path())
        .assert()
        .code(1)
        .stdout(contains("blocked"));
}

#[test]
fn nothing_to_check_is_not_a_pass() {
    for text in ["", "GAVE UP\n", "n = 8\n"] {
        queens("verify -").write_stdin(text).assert().code(2).stderr(contains("no placement"));
    }
    queens("verify absent.txt").assert().code(2).stderr(contains("absent.txt"));
}

#[test]
fn no_solution_is_an_answer() {
    for text in ["NO SOLUTION\n", "s UNSATISFIABLE\n", "=====UNSATISFIABLE=====\n", "false.\n"] {
        let verify =
            |options: &str| queens(&format!("verify - {options}")).write_stdin(text).assert();
        verify("--board 3").success().stdout("CORRECT: the 3 x 3 board has no solution\n");
        verify("--board 4 --place a1").success();
        verify("--size 4").code(1).stdout("WRONG: the 4 x 4 board has a solution\n");
        verify("").code(2).stderr(contains("--size"));
    }
    queens("verify -").write_stdin(output("solve 3 4 --json")).assert().success();
    queens("verify -")
        .write_stdin("n = 4\n2 4 1 3\nn = 5\nNo solution\n")
        .assert()
        .code(1)
        .stdout(contains("line 4: the 5 x 5 board has a solution\nWRONG"));
}
