use predicates::str::{contains, starts_with};

use crate::{output, queens};

#[test]
fn a_board_is_shown_with_what_was_skipped() {
    let text = "Monday's puzzle\n,Q,,\n,,,\n,,x,  % a pond\n,,,\n";
    let shown = queens("show -").write_stdin(text).assert().success();
    shown
        .stdout(".Q..\n....\n..#.\n....\n")
        .stderr("skipped line 1: Monday's puzzle\nskipped line 4: % a pond\n");
}

#[test]
fn each_text_form_reads_back() {
    let family = "n = 5\nplaced: b5\nblocked: e3 b5\ndiags = [[0, 1], [3, 0]]\n";
    let json =
        r#"{"n":5,"placed":[[0,1]],"blocked":[[0,1],[2,4]],"rising":[0],"falling":[3],"base":0}"#;
    for format in ["board", "json", "csplib"] {
        let shown =
            queens(&format!("show - --format {format}")).write_stdin(family).output().unwrap();
        queens("show - --format json")
            .write_stdin(shown.stdout)
            .assert()
            .stdout(format!("{json}\n"));
    }
    assert!(output("show 4 --place b4 --format svg").contains(r##"<use href="#q" x="1" y="0"/>"##));
}

#[test]
fn a_large_board_is_not_drawn() {
    queens("show 1000000000").assert().success().stdout(starts_with(r#"{"n":1000000000,"#));
    queens("show 20001 --format board").assert().code(2).stderr(contains("from 0 to 20000"));
}
