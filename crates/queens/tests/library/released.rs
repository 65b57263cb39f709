//! Checkpoints of format 1, as release 0.1.0 wrote them. Each unit must keep its number and value.

use std::path::{Path, PathBuf};

use queens::count::{Job, Merged, Shard};
use queens::{CountOptions, Monitor};

use crate::plain;

const RECORD: usize = 24;

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/library/checkpoints-1/{name}.ckpt"))
}

/// Counts again what the file lacks without its last records, and merges that with the whole file,
/// which fails if any value differs.
fn resumed(name: &str, shard: Shard, dropped: usize) -> Merged {
    let (folder, original) = (tempfile::tempdir().unwrap(), released(name));
    let (copy, bytes) = (folder.path().join("copy.ckpt"), std::fs::read(&original).unwrap());
    std::fs::write(&copy, &bytes[..bytes.len() - RECORD * dropped]).unwrap();
    let before = Merged::read(&[&original], &Monitor::default()).unwrap();
    let (checkpoint, unique) = (Some(copy.clone()), before.plan().is_unique());
    let options = CountOptions { checkpoint, unique, ..Default::default() };
    Job::new(before.plan().board(), shard, &options).unwrap().run().unwrap();
    Merged::read(&[original, copy], &Monitor::default()).unwrap()
}

#[test]
fn whole_counts_resume_and_every_unit_keeps_its_value() {
    for (name, total) in
        [("13-backtrack", 5984), ("14-unique", 45752), ("15-blocked-half", 2_001_271)]
    {
        let merged = resumed(name, Shard::WHOLE, 100);
        assert_eq!(merged.count().unwrap().total, total);
        let recheck = merged.recheck(1.0, &CountOptions::default()).unwrap();
        assert_eq!((recheck.units, recheck.differences.len()), (merged.plan().units(), 0));
    }
}

#[test]
fn a_shard_of_24_queens_keeps_its_units_and_their_values() {
    let merged = resumed("24-shard-150-of-400", Shard::new(150, 400).unwrap(), 4);
    assert_eq!(merged.progress().units_done, 1477);
}

#[test]
fn a_shard_of_28_queens_keeps_its_units() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.ckpt");
    std::fs::copy(released("28-shard-7000-of-100000"), &copy).unwrap();
    let options = CountOptions { checkpoint: Some(copy), ..Default::default() };
    let job = Job::new(&plain(28), Shard::new(7000, 100_000).unwrap(), &options).unwrap();
    assert_eq!((job.progress().units_done, job.progress().units), (121, 121));
}
