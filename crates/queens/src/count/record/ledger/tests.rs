//! What the format promises, at the level of bytes and of unit numbers.

use std::fs;
use std::io::{BufWriter, Write};
use std::time::Instant;

use super::*;
use crate::Board;
use crate::count::{Merged, Method};

fn plain(size: u32) -> Plan {
    Plan::new(&Board::new(size).unwrap(), Method::Split, false).unwrap()
}

/// A checkpoint with sound checksums, whatever its values.
fn forge(path: &Path, header: &Header, records: impl Iterator<Item = (u64, u128)>) {
    let (mut file, seed) = (BufWriter::new(fs::File::create(path).unwrap()), header.checksum());
    file.write_all(&header.bytes()).unwrap();
    for (unit, value) in records {
        file.write_all(&Record { unit, value }.encode(seed)).unwrap();
    }
    file.flush().unwrap();
}

fn merge(plan: &Plan, records: impl Iterator<Item = (u64, u128)>) -> Merged {
    let file = tempfile::NamedTempFile::new().unwrap();
    forge(file.path(), &Header::new(plan, Shard::WHOLE), records);
    Merged::read(&[file.path()], &Monitor::default()).unwrap()
}

#[test]
fn a_sum_past_64_bits_is_exact() {
    let board = Board::new(12).unwrap().with_blocked([crate::Square::new(0, 0)]).unwrap();
    let plan = Plan::new(&board, Method::Split, false).unwrap();
    let merged = merge(&plan, (0..plan.units()).map(|unit| (unit, 3 << 70)));
    assert_eq!(merged.count().unwrap().total, u128::from(plan.units()) << 70);
}

#[test]
fn a_record_that_no_count_could_write_is_damaged() {
    let plan = plain(8);
    let merged = merge(&plan, [(plan.units(), 3), (0, u128::MAX), (1, 3)].into_iter());
    assert_eq!((merged.sources()[0].damaged, merged.progress().units_done), (2, 1));
}

#[test]
fn a_record_is_valid_only_under_its_own_header() {
    let [own, other] = [8, 9].map(|size| Header::new(&plain(size), Shard::WHOLE).checksum());
    let record = Record { unit: 5, value: 48 };
    assert_eq!(Record::decode(&record.encode(own), own), Some(record));
    assert_eq!(Record::decode(&record.encode(own), other), None);
    assert_eq!(Record::decode(&[0; record::LEN], own), None);
}

#[test]
fn gaps_are_the_units_without_a_value() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..50 {
        let (mut values, mut missing) = (Values::new(9000), RangeSet::new());
        missing.insert(7..9000);
        for _ in 0..rng.u32(..6) {
            let start = rng.u64(..9000);
            let run = start..(start + rng.u64(1..1500)).min(9000);
            run.clone().for_each(|unit| values.insert(Record { unit, value: 0 }, 0).unwrap());
            missing.remove(run);
        }
        assert!(values.gaps(7..9000).eq(missing.iter().cloned()));
    }
}

#[test]
fn a_record_is_saved_while_the_next_unit_is_still_running() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let header = Header::new(&plain(8), Shard::WHOLE);
    let writer = Writer::new(file.path(), Claim::new(file.path()).unwrap().file, &header, None);
    let saved = || fs::read(file.path()).unwrap().len() - header.bytes().len();
    let long_unit = |finished: &(dyn Fn(Record) + Sync)| {
        finished(Record { unit: 0, value: 24 });
        let patience = Monitor::default().with_time_limit(std::time::Duration::from_secs(120));
        while saved() < record::LEN {
            patience.check()?;
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        Ok(())
    };
    let writer = writer.unwrap();
    record_during(&Monitor::default(), long_unit, |records| writer.save(&records)).unwrap();
    assert_eq!(saved(), record::LEN);
}

#[test]
fn a_claimed_file_can_be_read_but_not_claimed_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    forge(&path, &Header::new(&plain(8), Shard::WHOLE), [(0, 24)].into_iter());
    let claim = Claim::new(&path).unwrap();
    assert!(claim.lock_failure.is_none());
    assert!(matches!(Claim::new(&path), Err(FileProblem::InUse)));
    assert_eq!(Merged::read(&[&path], &Monitor::default()).unwrap().progress().units_done, 1);
}

/// `cargo test --release -p queens --lib -- --ignored --nocapture made_up`
#[test]
#[ignore = "a measurement, which writes about 1 GB"]
fn made_up_records_for_30_queens_merge() {
    const SHARDS: u64 = 500;
    let (plan, folder) = (plain(30), tempfile::tempdir().unwrap());
    let total = 33731 * 10_u128.pow(16);
    let (each, rest) = (3 * total / u128::from(plan.units()), 3 * total % u128::from(plan.units()));
    let paths: Vec<_> = (0..SHARDS).map(|i| folder.path().join(format!("{i}.ckpt"))).collect();
    for (index, path) in (0..).zip(&paths) {
        let shard = Shard::new(index, SHARDS).unwrap();
        let units = shard.units(&plan).into_iter().flatten();
        let records = units.map(|unit| (unit, each + if unit == 0 { rest } else { 0 }));
        forge(path, &Header::new(&plan, shard), records);
    }
    let bytes: u64 = paths.iter().map(|path| fs::metadata(path).unwrap().len()).sum();
    let start = Instant::now();
    let count = Merged::read(&paths, &Monitor::default()).unwrap().count().unwrap();
    println!("{} units in {bytes} bytes, merged in {:.1?}", plan.units(), start.elapsed());
    assert_eq!(count.total, total);
}
