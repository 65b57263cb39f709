//! `estimate` and `sample`.

use predicates::str::contains;

use crate::{output, queens};

#[test]
fn an_estimate_says_how_it_was_made() {
    assert_eq!(output("estimate 8"), "exactly 92 solutions\n");
    assert!(
        output("estimate 40 --seed 1 --precision 5 --time-limit 600")
            .ends_with("(one standard error)\n")
    );
    assert!(output("estimate 1000000000").ends_with("by a published formula\n"));
    let report: serde_json::Value = serde_json::from_str(&output("estimate 8 --json")).unwrap();
    assert_eq!(
        (&report["n"], &report["count"], &report["method"]),
        (&8.into(), &"92".into(), &"exact".into())
    );
    queens("estimate 500 --time-limit 0").assert().code(3).stdout("").stderr(contains("no walk"));
    queens("count 40").assert().code(2).stderr(contains("estimate"));
}

#[test]
fn samples_read_back_as_a_list_in_every_format() {
    for format in ["board", "columns", "matrix", "leetcode", "chess"] {
        let samples = output(&format!("sample 6 --count 4 --distinct --format {format}"));
        queens("verify -").write_stdin(samples).assert().success().stdout(contains("complete"));
    }
    queens("sample 3").assert().code(1).stdout("NO SOLUTION\n");
    queens("sample 6 --count 5 --distinct").assert().code(2).stdout("").stderr(contains("only 4"));
}

#[test]
fn a_heatmap_replaces_an_old_file_only_when_it_is_ready() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.svg");
    std::fs::write(&path, "old").unwrap();
    queens("sample 3 --heatmap map.svg").current_dir(&folder).assert().code(1);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
    queens("sample 8 --count 9 --heatmap map.svg").current_dir(&folder).assert().success();
    assert!(std::fs::read_to_string(&path).unwrap().contains("in 9 samples of size 8"));
}
