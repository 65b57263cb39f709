use predicates::str::contains;

use crate::{output, queens};

#[test]
fn squares_are_named_or_numbered() {
    for squares in ["b4,d5", "B4 --place D5", "5:2,4:4", "(5,2),(4,4)", "4:1,3:3 --base 0"] {
        assert_eq!(output(&format!("count 8 --place {squares}")), "2\n", "{squares}");
    }
    assert_eq!(output("count 4 --block b4"), "1\n");
    queens("count 8 --place b4,i9").assert().code(2).stderr(contains("8 x 8 board, found \"i9\""));
}

#[test]
fn a_bad_size_is_refused_with_the_limit() {
    for size in ["-3", "8.5", "1e30", "1000001", "1,000", &"9".repeat(40)] {
        queens(&format!("count {size}")).assert().code(2).stderr(contains("from 0 to 1000000"));
        for text in
            [size.to_owned(), format!("n = {size}")].into_iter().filter(|t| !t.contains(','))
        {
            queens("count -")
                .write_stdin(text)
                .assert()
                .code(2)
                .stderr(contains("from 0 to 1000000"));
        }
    }
}

#[test]
fn an_ambiguous_board_names_the_option_that_settles_it() {
    for (text, option, value, count) in [
        (".*..\n....\n....\n....", "--star", "queen", "1\n"),
        ("*...\n....\n....\n....", "--star", "blocked", "2\n"),
        (".o..\n....\n....\n....", "--signs", "queen=o", "1\n"),
        ("n = 4\nbase = 1\n1,2 4,2", "--form", "squares", "0\n"),
        ("b4 d5", "--size", "8", "2\n"),
        ("n = 8\n(5,2), (4,4)", "--base", "1", "2\n"),
    ] {
        queens("count -").write_stdin(text).assert().code(2).stderr(contains(option));
        queens(&format!("count - {option} {value}")).write_stdin(text).assert().stdout(count);
    }
}

#[test]
fn a_family_gives_its_first_diagonals() {
    let family = "n = 4\nnumdiags = 2\ndiags = [[0, 1], [1, 1]]\n";
    for (option, count) in [("--diagonals 1", "2\n"), ("--diagonals 2", "0\n"), ("", "0\n")] {
        queens(&format!("count - {option}")).write_stdin(family).assert().stdout(count);
    }
    queens("count - --diagonals 3").write_stdin(family).assert().code(2).stderr(contains("has 2"));
}

#[test]
fn a_file_is_read_in_utf_16_too() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "\u{feff}\t♛\t\t\r\n\t\t\t\r\n\t\t\t\r\n\t\t\t\r\n";
    std::fs::write(&file, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    queens("solve --format columns").arg(file.path()).assert().stdout("2 4 1 3\n");
    queens("solve absent.txt").assert().code(2).stderr(contains("absent.txt"));
}

#[test]
fn cnf_writes_dimacs() {
    assert!(output("cnf 1 --block a1").ends_with("p cnf 1 2\n1 0\n-1 0\n"));
    queens("cnf 10001").assert().code(2).stderr(contains("from 0 to 10000"));
}
