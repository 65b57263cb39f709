//! The kernels against the definition and the processor, unit by unit.
//!
//! These need a card, or the stand-in driver that `.ci/checks/gpu` builds, so they run only with
//! `cargo test --lib split::gpu -- --ignored`.

mod extremes;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rangemap::RangeSet;

use super::memory::Room;
use super::*;
use crate::count::split::cpu::tests::{constrained, plain, short_lists};
use crate::count::split::reference;
use crate::count::split::tuning::Tally;
use crate::count::{CountOptions, Device, run};

/// Held for the whole run, so that the tests open each card once.
static CARDS: LazyLock<Vec<Arc<Card>>> = LazyLock::new(|| {
    card::usable().unwrap().into_iter().map(|number| Card::open(number).unwrap()).collect()
});

/// About `most` units from all over the plan, in pieces of chains so that tables are reused.
fn sample(plan: &Plan, most: usize) -> RangeSet<u64> {
    let pieces = most.div_ceil(3) as u64;
    let piece = |i: u64| {
        let number = plan.units() * (2 * i + 1) / (2 * pieces);
        let chains = (number < plan.units()).then(|| plan.chains(plan.tile_of(number)));
        let chain = chains.into_iter().flatten().find(|chain| chain.contains(&number));
        chain.into_iter().flatten().take(3)
    };
    (0..pieces).flat_map(piece).map(|unit| unit..unit + 1).collect()
}

fn values(
    plan: &Plan,
    units: &RangeSet<u64>,
    device: Device,
    tuning: &Tuning,
) -> BTreeMap<u64, u128> {
    LazyLock::force(&CARDS);
    let (options, mut values) = (CountOptions { device, ..Default::default() }, BTreeMap::new());
    let record = |unit, value| {
        assert_eq!(values.insert(unit, value), None);
        Ok(())
    };
    run::run(plan, units, &options, tuning, record).unwrap();
    values
}

fn check(plan: &Plan, most: usize, tunings: &[Tuning]) {
    let (units, size) = (sample(plan, most), plan.board().size());
    let by_definition = |unit| (unit, reference::value(&plan.split_unit(unit)));
    let expected = match size {
        ..=14 => units.iter().cloned().flatten().map(by_definition).collect(),
        _ => values(plan, &units, Device::Cpu, &Tuning::default()),
    };
    assert!(size < 10 || expected.values().any(|&value| value > 0), "n = {size}");
    for tuning in tunings {
        let found = values(plan, &units, Device::Gpu, tuning);
        assert_eq!(found, expected, "the card miscounts n = {size}, {tuning:?}");
    }
}

fn tunings(depths: &[Option<u32>]) -> Vec<Tuning> {
    let both = |&sieve_depth| {
        [Tally::Lanes, Tally::Sparse].map(|tally| Tuning {
            sieve_depth,
            tally: Some(tally),
            ..Tuning::default()
        })
    };
    depths.iter().flat_map(both).collect()
}

#[test]
#[ignore = "needs a card"]
fn small_boards_match_the_definition_at_every_sieve_depth() {
    for plan in (0..=14).map(plain).chain([9, 10].map(constrained)) {
        check(&plan, 24, &tunings(&[Some(0), Some(1), Some(2), Some(4)]));
    }
}

/// Enough layers, words and tiles that every warp and every barrier has work to do.
#[test]
#[ignore = "needs a card"]
fn busy_blocks_match_the_processor() {
    check(&plain(20), 6, &tunings(&[Some(2)]));
}

#[test]
#[ignore = "needs a card"]
fn larger_boards_match_the_processor() {
    for plan in [plain(17), constrained(18), plain(19), plain(21), plain(22)] {
        check(&plan, 9, &[Tuning::default()]);
    }
}

#[test]
#[ignore = "needs a card"]
fn short_lists_give_the_same_values() {
    let tunings = short_lists();
    for (plan, most) in [(plain(12), 18), (plain(13), 18), (constrained(10), 48)] {
        check(&plan, most, &tunings);
    }
}

fn station(list_bytes: usize, launch_work: Option<u64>) -> Station {
    let room = Room { table_bytes: 1 << 16, list_bytes };
    let mut stream = Stream::new(Arc::clone(&CARDS[0]), room).unwrap();
    stream.limits.launch_work = launch_work.unwrap_or(stream.limits.launch_work);
    Station::new(stream)
}

#[test]
#[ignore = "needs a card"]
fn cramped_buffers_and_launches_give_the_same_values_or_an_error() {
    let (plan, tuning, monitor) = (plain(15), Tuning::default(), Monitor::default());
    let units = sample(&plan, 60);
    let expected = values(&plan, &units, Device::Cpu, &tuning);
    let count = |list_bytes, launch_work| {
        let builder = Builder::new(Instructions::new(), &tuning, &monitor, 1 << 16);
        let station = station(list_bytes, launch_work);
        let mut worker = Worker::new(&builder, &station);
        let found = std::cell::RefCell::new(BTreeMap::new());
        let finish = |unit, value| {
            found.borrow_mut().insert(unit, value);
            Ok(())
        };
        for &unit in expected.keys() {
            worker.add(unit, &plan.split_unit(unit), &finish)?;
        }
        worker.flush(&finish).map(|()| found.into_inner())
    };
    assert_eq!(count(100_000, None).unwrap(), expected);
    assert_eq!(count(1 << 24, Some(1)).unwrap(), expected);
    assert!(matches!(count(1000, None), Err(CountError::Gpu(GpuError::ListTooLarge(_)))));
}
