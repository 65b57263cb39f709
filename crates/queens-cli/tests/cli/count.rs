use predicates::str::contains;
use queens::simd::SimdLevel;

use crate::{output, queens};

#[test]
fn prints_the_bare_number() {
    for (arguments, count) in
        [("0", 1), ("3", 0), ("8", 92), ("8 --unique", 12), ("8 --place b4,d5", 2)]
    {
        for method in ["auto", "split", "backtrack"] {
            assert_eq!(
                output(&format!("count {arguments} --method {method}")),
                format!("{count}\n")
            );
        }
    }
}

#[test]
fn json_has_the_count_as_a_string() {
    let report: serde_json::Value = serde_json::from_str(&output("count 14 --json")).unwrap();
    assert_eq!((&report["n"], &report["count"]), (&14.into(), &"365596".into()));
    assert_eq!(report["method"], "split");
    assert!(report["seconds"].is_f64());
}

#[test]
fn a_bad_size_is_refused_with_the_limit() {
    for size in ["1000001", "-1", "8.5", "1e30", "99999999999999999999999999"] {
        queens(&format!("count {size}")).assert().code(2).stdout("").stderr(contains("1000000"));
    }
}

#[test]
fn a_missing_simd_level_is_an_error() {
    let levels = [SimdLevel::Avx512, SimdLevel::Avx2, SimdLevel::Neon];
    for level in levels.into_iter().filter(|level| !SimdLevel::available().contains(level)) {
        let refusal = contains(format!("has no {level}"));
        queens(&format!("count 8 --simd {level}")).assert().code(2).stdout("").stderr(refusal);
    }
}

#[test]
fn a_dry_run_estimates_what_is_left_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| queens(arguments).current_dir(&folder).assert().success();
    let units = |arguments: &str| {
        let run = run(&format!("count 14 --dry-run --json {arguments}"));
        let report: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        assert!(report["count"].is_null() && report["expected_seconds"].is_f64());
        report["units"].as_u64().unwrap()
    };
    assert_eq!(units("--shard 0/2") + units("--shard 1/2"), units("--checkpoint file"));
    assert!(!folder.path().join("file").exists());
    run("count 14 --checkpoint file");
    assert_eq!(units("--checkpoint file"), 0);
}

#[test]
fn a_dry_run_of_a_long_count_ends_with_duration_and_memory() {
    let report = output("count 32 --method backtrack --dry-run");
    assert!(report.contains(" years\nmemory "), "{report}");
}

#[test]
fn without_a_gpu_only_asking_for_one_fails() {
    // Where there is a driver, this hides its cards.
    let without_gpu = |device| {
        queens(&format!("count 12 --device {device}")).env("CUDA_VISIBLE_DEVICES", "-1").assert()
    };
    without_gpu("auto").success().stdout("14200\n");
    without_gpu("cpu").success().stdout("14200\n");
    without_gpu("gpu").code(3).stdout("").stderr(contains("NVIDIA driver"));
}

#[test]
fn what_a_gpu_cannot_do_is_a_bad_argument() {
    queens("count 8 --device gpu --method backtrack").assert().code(2).stderr(contains("split"));
}

#[test]
fn several_boards_get_a_line_each() {
    assert_eq!(output("count 4..6 8"), "4\t2\n5\t10\n6\t4\n8\t92\n");
    assert_eq!(output("count 8..8 --unique"), "8\t12\n");
    assert!(output("count 4 5 --json").lines().nth(1).unwrap().contains(r#""name":"5""#));
    queens("count 4 absent.txt 5").assert().code(2).stdout("4\t2\nabsent.txt\tBAD INPUT\n5\t10\n");
    queens("count 4..6 --dry-run").assert().code(2).stdout("");
    queens("count 6..4").assert().code(2).stdout("");
}
