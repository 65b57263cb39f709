use predicates::str::contains;
use serde_json::Value;

use crate::{output, queens};

/// Each line's name and verdict.
fn verdicts(stdout: &[u8]) -> String {
    let text = String::from_utf8_lossy(stdout);
    let fields = |line: &str| Vec::from_iter(line.split('\t').take(2)).join(" ");
    Vec::from_iter(text.lines().map(fields)).join(", ")
}

#[test]
fn a_sheet_gets_a_line_for_each_name_however_it_is_typed() {
    for sheet in [
        "Ann: 2 4 1 3\nBo Li: 1 2 3 4\nCy: 3 1 4 2\nDee:\n",
        "Name,Answer\nAnn,2 4 1 3\nBo Li,1 2 3 4\nCy,3 1 4 2\nDee,\n",
        "Homework 3\r\n\r\nname;q1;q2;q3;q4\r\nAnn;2;4;1;3\r\n;;;;\r\nBo Li;1;2;3;4\r\nCy;3;1;4;2\r\nDee;;;;\r\nTotal;6;7;8;9\r\n",
        "Student\tAnswer\nAnn\t[1,3,0,2]\nBo Li\t[0,1,2,3]\nCy\tc4 a3 d2 b1\nDee\t[]\n",
        "Ann:\n.Q..\n...Q\nQ...\n..Q.\n\nBo Li:\nQ...\n.Q..\n..Q.\n...Q\n\nCy:\n3 1 4 2\n\nDee:\n",
        r#"{"Ann": [2,4,1,3], "Bo Li": [1,2,3,4], "Cy": [3,1,4,2], "Dee": []}"#,
    ] {
        for options in ["", "--board 4"] {
            let ran = queens(&format!("verify - {options}")).write_stdin(sheet).assert();
            let expected = "Ann CORRECT, Bo Li WRONG, Cy CORRECT, Dee WRONG";
            assert_eq!(verdicts(&ran.get_output().stdout), expected, "{sheet}");
            ran.code(1).stderr("2 CORRECT, 2 WRONG\n");
        }
    }
}

#[test]
fn one_unreadable_file_does_not_stop_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.txt", "2 4 1 3"),
        ("b.txt", "[2, 4"),
        ("c.txt", ""),
        ("d.txt", "Eve: 3 1 4 2\nFay: 2 4 1 3"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |options: &str| {
        queens(&format!("verify a.txt absent.txt b.txt c.txt d.txt {options}"))
            .current_dir(&folder)
            .assert()
            .code(2)
    };
    assert_eq!(
        verdicts(&run("").get_output().stdout),
        "a.txt CORRECT, absent.txt BAD INPUT, b.txt BAD INPUT, c.txt WRONG, d.txt: Eve CORRECT, d.txt: Fay CORRECT"
    );
    let json = String::from_utf8(run("--json").get_output().stdout.clone()).unwrap();
    let objects = json.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let fields = objects.map(|mark| {
        format!(
            "{} {} {}",
            mark["name"].as_str().unwrap(),
            mark["correct"],
            mark["faults"].as_array().unwrap().len()
        )
    });
    assert_eq!(
        Vec::from_iter(fields).join(", "),
        "a.txt true 0, absent.txt null 1, b.txt null 1, c.txt false 1, Eve true 0, Fay true 0"
    );
}

#[test]
fn files_that_are_all_absent_are_not_taken_for_a_placement() {
    let ran = queens("verify absent.txt gone.csv").assert().code(2);
    assert_eq!(verdicts(&ran.get_output().stdout), "absent.txt BAD INPUT, gone.csv BAD INPUT");
}

#[test]
fn names_stay_text() {
    let sheet = "Name,Answer\n=1+1,2 4 1 3\n@Bo,2 4 1 3\n\"Cy\tD\u{202e}\",2 4 1 3\n";
    let ran = queens("verify -").write_stdin(sheet).assert().success();
    assert_eq!(
        verdicts(&ran.get_output().stdout),
        "'=1+1 CORRECT, '@Bo CORRECT, Cy\\tD\\u{202e} CORRECT"
    );
}

#[test]
fn a_missing_solution_is_a_fault_only_if_all_were_asked_for() {
    let some = output("list 6 --limit 3 --format columns");
    queens("verify -").write_stdin(some.clone()).assert().success();
    queens("verify - --complete")
        .write_stdin(some)
        .assert()
        .code(1)
        .stdout(contains("the solution 5 3 1 6 4 2 is missing\n"));
    queens("verify - --complete").write_stdin(output("list 6")).assert().success();
    queens("verify 1 5 8 6 3 7 2 4 --complete")
        .assert()
        .code(1)
        .stdout(contains("91 solutions are missing"));
}

#[test]
fn an_empty_answer_is_right_only_as_a_complete_list() {
    for text in ["", "[]\n"] {
        let verify =
            |options: &str| queens(&format!("verify - {options}")).write_stdin(text).assert();
        verify("--board 3").code(1).stdout("WRONG: the answer is empty\n");
        verify("--board 3 --complete").success();
        verify("--board 4 --complete").code(1);
    }
}
