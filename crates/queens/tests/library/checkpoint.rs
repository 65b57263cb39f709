//! Resuming, and the faults that a file can have.

use std::fs;
use std::path::{Path, PathBuf};

use queens::count::{CountError, FileProblem, Job, Merged, Method, Shard};
use queens::simd::SimdLevel;
use queens::{Board, CountOptions, Monitor, Square, Threads};
use tempfile::TempDir;

use crate::plain;

const RECORD: usize = 24;

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count.ckpt");
    (folder, path)
}

fn options(path: &Path) -> CountOptions {
    CountOptions { method: Method::Split, checkpoint: Some(path.into()), ..Default::default() }
}

fn total(board: &Board, options: &CountOptions) -> Result<u128, CountError> {
    queens::count(board, options).map(|count| count.total)
}

fn merged_total(path: &Path) -> Result<u128, CountError> {
    Ok(Merged::read(&[path], &Monitor::default())?.count()?.total)
}

/// No published value can catch a wrong sum here, and it has few units.
fn constrained() -> (Board, u128) {
    let board = plain(6).with_blocked([Square::new(0, 1)]).unwrap();
    let solutions = queens::textbook::solutions(&board).count();
    (board, solutions as u128)
}

fn header_len(bytes: &[u8]) -> usize {
    bytes.split_inclusive(|&byte| byte == b'\n').take(3).map(<[u8]>::len).sum()
}

/// The header, and the records sorted. A count that resumes may take its units in another order.
fn in_order(bytes: &[u8]) -> (Vec<u8>, Vec<Vec<u8>>) {
    let (header, records) = bytes.split_at(header_len(bytes));
    let mut records: Vec<_> = records.chunks(RECORD).map(<[u8]>::to_vec).collect();
    records.sort();
    (header.to_vec(), records)
}

fn refusal(board: &Board, shard: Shard, options: &CountOptions) -> FileProblem {
    let path = options.checkpoint.as_ref().unwrap();
    let before = fs::read(path).unwrap();
    let Err(CountError::File { problem, .. }) = Job::new(board, shard, options) else {
        panic!("the file was not refused")
    };
    assert_eq!(fs::read(path).unwrap(), before);
    problem
}

#[test]
fn a_file_cut_at_any_byte_resumes() {
    let ((_folder, path), (board, expected)) = (scratch(), constrained());
    total(&board, &options(&path)).unwrap();
    let whole = fs::read(&path).unwrap();
    for len in 0..whole.len() {
        fs::write(&path, &whole[..len]).unwrap();
        let cut = merged_total(&path).unwrap_err();
        assert!(matches!(cut, CountError::Incomplete { .. } | CountError::NothingRecorded));
        assert_eq!(total(&board, &options(&path)).unwrap(), expected, "cut at {len}");
        assert_eq!(in_order(&fs::read(&path).unwrap()), in_order(&whole), "cut at {len}");
    }
}

#[test]
fn a_flipped_bit_is_recomputed_or_refused() {
    let ((_folder, path), (board, expected)) = (scratch(), constrained());
    total(&board, &options(&path)).unwrap();
    let whole = fs::read(&path).unwrap();
    let header = header_len(&whole);
    for bit in 0..8 * (header + 2 * RECORD) {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        fs::write(&path, &bytes).unwrap();
        assert!(merged_total(&path).is_err(), "bit {bit}");
        if bit / 8 < header {
            refusal(&board, Shard::WHOLE, &options(&path));
        } else {
            assert_eq!(total(&board, &options(&path)).unwrap(), expected, "bit {bit}");
            assert_eq!(fs::read(&path).unwrap().len(), whole.len() + RECORD);
            assert_eq!(merged_total(&path).unwrap(), expected, "bit {bit}");
        }
    }
}

#[test]
fn threads_and_simd_levels_may_change_between_runs() {
    let (_folder, path) = scratch();
    total(&plain(14), &options(&path)).unwrap();
    let len = fs::read(&path).unwrap().len();
    for (simd, threads) in SimdLevel::available().into_iter().zip([3, 1, 5, 2]) {
        fs::write(&path, &fs::read(&path).unwrap()[..len / (threads + 1)]).unwrap();
        let options = CountOptions { simd, threads: Threads::new(threads), ..options(&path) };
        assert_eq!(total(&plain(14), &options).unwrap(), 365596);
        assert_eq!(fs::read(&path).unwrap().len(), len, "a unit was counted twice");
    }
}

#[test]
fn auto_resumes_with_the_method_of_the_file() {
    for method in [Method::Split, Method::Backtrack] {
        let (_folder, path) = scratch();
        total(&plain(9), &CountOptions { method, ..options(&path) }).unwrap();
        let auto = CountOptions { method: Method::Auto, ..options(&path) };
        assert_eq!(queens::count(&plain(9), &auto).unwrap().method, method);
    }
}

#[test]
fn a_file_for_another_count_is_refused() {
    let ((_folder, path), (board, _)) = (scratch(), constrained());
    let same = options(&path);
    total(&board, &same).unwrap();
    let moved = plain(6).with_blocked([Square::new(0, 2)]).unwrap();
    let unique = CountOptions { unique: true, ..options(&path) };
    let backtrack = CountOptions { method: Method::Backtrack, ..options(&path) };
    for (board, shard, options, cause) in [
        (&plain(7), Shard::WHOLE, &same, "size 6 (1 blocked), not for the empty 7 x 7 board"),
        (&moved, Shard::WHOLE, &same, "other constraints"),
        (&board, Shard::WHOLE, &unique, "all solutions, not for unique solutions"),
        (&board, Shard::WHOLE, &backtrack, "the split method, not for the backtrack method"),
        (&board, Shard::new(1, 2).unwrap(), &same, "the whole count, not for shard 1/2"),
    ] {
        let message = refusal(board, shard, options).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_that_is_no_checkpoint_is_refused() {
    let (_folder, path) = scratch();
    for bytes in [&b"92\n"[..], b"\n", b"my notes", b"queens\n", &[0; 100_000]] {
        fs::write(&path, bytes).unwrap();
        assert!(matches!(refusal(&plain(8), Shard::WHOLE, &options(&path)), FileProblem::Foreign));
    }
    fs::write(&path, "queens checkpoint 2\n").unwrap();
    assert!(matches!(refusal(&plain(8), Shard::WHOLE, &options(&path)), FileProblem::Version(_)));
}

#[test]
fn a_file_with_another_fingerprint_is_refused() {
    let (_folder, path) = scratch();
    let json = r#"{"n":8,"placed":[],"blocked":[],"rising":[],"falling":[],"method":"split","#;
    let json = format!(r#"{json}"unique":false,"shard":[0,1],"units":30,"fingerprint":"0"}}"#);
    let text = format!("queens checkpoint 1\n{json}\n");
    fs::write(&path, format!("{text}{:08x}\n", crc32fast::hash(text.as_bytes()))).unwrap();
    assert!(matches!(refusal(&plain(8), Shard::WHOLE, &options(&path)), FileProblem::OtherPlan));
    let merged = merged_total(&path);
    assert!(matches!(merged, Err(CountError::File { problem: FileProblem::OtherPlan, .. })));
}

#[test]
fn a_count_that_cannot_start_leaves_no_file() {
    let (_folder, path) = scratch();
    assert!(matches!(total(&plain(33), &options(&path)), Err(CountError::Hopeless { .. })));
    assert!(!path.exists());
}

#[test]
fn a_header_keeps_the_bytes_of_format_1() {
    let (_folder, path) = scratch();
    let board =
        plain(6).with_placed([Square::new(0, 1)]).unwrap().with_blocked([Square::new(2, 4)]);
    let diagonals = [queens::Diagonal::Falling(3), queens::Diagonal::Rising(0)];
    let board = board.unwrap().with_excluded(diagonals).unwrap();
    total(&board, &CountOptions { method: Method::Backtrack, ..options(&path) }).unwrap();
    let start = concat!(
        "queens checkpoint 1\n",
        r#"{"n":6,"placed":[[0,1]],"blocked":[[2,4]],"rising":[0],"falling":[3],"#,
        r#""method":"backtrack","unique":false,"shard":[0,1],"units":"#,
    );
    assert_eq!(str::from_utf8(&fs::read(&path).unwrap()[..start.len()]), Ok(start));
}

#[test]
fn the_tightest_method_resumes_and_merges_with_the_starts_of_its_file() {
    let board = crate::families::FAMILIES[5].1(300, 28, &mut fastrand::Rng::with_seed(1));
    let (expected, (folder, path)) = (total(&board, &Default::default()).unwrap(), scratch());
    let options = |path: &Path| CountOptions { method: Method::Auto, ..options(path) };
    let shards = [0, 1].map(|index| {
        let path = folder.path().join(index.to_string());
        Job::new(&board, Shard::new(index, 2).unwrap(), &options(&path)).unwrap().run().unwrap();
        path
    });
    let merged = Merged::read(&shards, &Monitor::default()).unwrap();
    assert_eq!(
        (merged.plan().method(), merged.count().unwrap().total),
        (Method::Tightest, expected)
    );
    assert!(merged.plan().units() > 1);

    total(&board, &options(&path)).unwrap();
    let bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..header_len(&bytes) + RECORD]).unwrap();
    let resumed = options(&path);
    assert_eq!(total(&board, &resumed).unwrap(), expected);
    assert!(resumed.monitor.head_start() > 0.0);
}

#[test]
fn joined_checkpoints_are_named_as_such() {
    let ((board, _), (_folder, path)) = (constrained(), scratch());
    total(&board, &options(&path)).unwrap();
    fs::write(&path, fs::read(&path).unwrap().repeat(2)).unwrap();
    assert!(matches!(refusal(&board, Shard::WHOLE, &options(&path)), FileProblem::Joined));
    assert!(matches!(
        merged_total(&path),
        Err(CountError::File { problem: FileProblem::Joined, .. })
    ));
}

#[test]
#[cfg(unix)]
fn a_deleted_checkpoint_fails_a_shard_but_not_a_whole_count() {
    let ((board, solutions), (_folder, path)) = (constrained(), scratch());
    let options = options(&path);
    let run = |shard| {
        let job = Job::new(&board, shard, &options).unwrap();
        fs::remove_file(&path).unwrap();
        job.run()
    };
    let failure = run(Shard::new(0, 2).unwrap());
    assert!(matches!(failure, Err(CountError::File { problem: FileProblem::Gone, .. })));
    assert_eq!(options.monitor.check(), Ok(()), "a failure must not stop the caller's monitor");
    assert_eq!(run(Shard::WHOLE).unwrap().unwrap().total, solutions);
}
