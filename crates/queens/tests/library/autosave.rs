//! The checkpoint that a long count keeps for itself.

use std::cell::RefCell;
use std::fs;
use std::path::Path;
use std::time::Duration;

use queens::count::{Autosave, CountError, Notice};
use queens::{CountOptions, Monitor};

use crate::plain;

/// Counts 11 queens, and gives the result with the kind of each notice.
fn count(
    folder: &Path,
    delay: u64,
    monitor: Monitor,
) -> (Result<u128, CountError>, Vec<&'static str>) {
    let (autosave, notices) = (
        Autosave { folder: folder.into(), delay: Duration::from_secs(delay) },
        RefCell::new(Vec::new()),
    );
    let note = |notice: Notice| {
        notices.borrow_mut().push(match notice {
            Notice::Resuming(..) => "resuming",
            Notice::Saving(_) => "saving",
            Notice::NotSaving(_) => "not saving",
        });
    };
    let count = autosave.count(&plain(11), &CountOptions { monitor, ..Default::default() }, note);
    (count.map(|count| count.total), notices.into_inner())
}

fn stopped() -> Monitor {
    Monitor::default().with_time_limit(Duration::ZERO)
}

fn files(folder: &Path) -> Vec<std::path::PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
fn a_short_count_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        matches!(count(&folder.path().join("new"), 1000, Monitor::default()), (Ok(2680), notices) if notices.is_empty())
    );
    assert!(files(folder.path()).is_empty());
}

#[test]
fn a_long_count_is_saved_resumed_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        matches!(count(folder.path(), 0, stopped()), (Err(CountError::Stopped(_)), notices) if notices == ["saving"])
    );
    assert_eq!(files(folder.path()).len(), 1);
    assert!(
        matches!(count(folder.path(), 1000, Monitor::default()), (Ok(2680), notices) if notices == ["resuming"])
    );
    assert!(files(folder.path()).is_empty());
}

#[test]
fn trouble_with_the_file_costs_only_a_notice() {
    let folder = tempfile::tempdir().unwrap();
    let counts_unsaved = |folder: &Path| matches!(count(folder, 0, Monitor::default()), (Ok(2680), notices) if notices == ["not saving"]);
    count(folder.path(), 0, stopped()).0.unwrap_err();
    let path = files(folder.path()).remove(0);
    assert!(counts_unsaved(&path.join("a folder in a file")));

    let options = CountOptions { checkpoint: Some(path.clone()), ..Default::default() };
    let twin = queens::count::Job::new(&plain(11), queens::count::Shard::WHOLE, &options).unwrap();
    assert!(counts_unsaved(folder.path()));
    drop(twin);

    fs::write(&path, "something else").unwrap();
    assert!(counts_unsaved(folder.path()));
    assert_eq!(fs::read_to_string(&path).unwrap(), "something else");
}
