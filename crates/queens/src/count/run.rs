//! Sharing a set of units among worker threads, which count them or pass them on to GPUs.

use std::sync::Mutex;

use rangemap::RangeSet;

use super::plan::{Plan, Unit};
use super::split::Level;
use super::split::cpu::Lists;
use super::split::gpu::Cards;
use super::split::tuning::Tuning;
use super::worker::Worker;
use super::{CountError, CountOptions, Device};
use crate::monitor::{Monitor, Stopped};

/// A thread is started only for this many nanoseconds of expected work.
const WORK_PER_THREAD: f64 = 400_000.0;
/// The monitor counts work in this many steps.
const PROGRESS_STEPS: f64 = (1_u64 << 60) as f64;

/// Counts the wanted units, and gives `record` each one's number and value as it finishes.
///
/// The first failure, of a worker or of `record`, stops the others and is the result.
pub(crate) fn run(
    plan: &Plan,
    wanted: &RangeSet<u64>,
    options: &CountOptions,
    tuning: &Tuning,
    record: impl FnMut(u64, u128) -> Result<(), CountError> + Send,
) -> Result<(), CountError> {
    let (monitor, simd) = (&options.monitor.part(), options.simd.detect()?);
    let cost = cost_of(plan, wanted);
    monitor.start_work(PROGRESS_STEPS as u64);
    let record = Mutex::new(record);
    let finish = |unit: u64, value: u128| {
        monitor.add_work((plan.tile_of(unit).unit_cost / cost * PROGRESS_STEPS) as u64);
        record.lock().map_err(|_| Stopped)?(unit, value)
    };
    let queue = Mutex::new(tasks(plan, wanted, (options.device != Device::Gpu).then_some(tuning)));
    let next_task = || queue.lock().ok()?.next();
    let lists = Lists::new(plan.board().size());
    let open_cards = || Cards::open(plan, cost, simd, tuning, monitor);
    let cards = (options.device == Device::Gpu).then(open_cards).transpose()?;
    let work = || {
        let mut processor = Worker::new(simd, &lists, tuning, monitor);
        let mut card = cards.as_ref().map(Cards::worker);
        for task in std::iter::from_fn(next_task) {
            let numbers = match task {
                Task::Chain(numbers) => numbers,
                Task::Tile { first, level, classes } => {
                    let finish = |index, value| finish(first + index as u64, value);
                    processor.kernel.count_tile(level, classes, finish)?;
                    continue;
                }
            };
            for number in numbers {
                monitor.check()?;
                match (plan.unit(number), &mut card) {
                    (Unit::Split(unit), Some(card)) => card.add(number, &unit, &finish)?,
                    (unit, _) => finish(number, processor.value(unit)?)?,
                }
            }
        }
        card.map_or(Ok(()), |mut card| card.flush(&finish))
    };
    let threads = match (&cards, (cost / WORK_PER_THREAD) as usize) {
        (Some(cards), _) => cards.workers(options.threads),
        (None, 0 | 1) => 1,
        (None, worthwhile) => options.threads.get().min(worthwhile),
    };
    on_threads(threads, monitor, work)
}

/// The expected nanoseconds for these units on one core.
pub(crate) fn cost_of(plan: &Plan, units: &RangeSet<u64>) -> f64 {
    let tile_costs = plan.tiles().iter().flat_map(|tile| {
        let len = |run: &std::ops::Range<u64>| {
            run.end.min(tile.units.end) - run.start.max(tile.units.start)
        };
        units.overlapping(&tile.units).map(move |run| tile.unit_cost * len(run) as f64)
    });
    tile_costs.sum()
}

/// Units that one worker should count together.
enum Task<'a> {
    Chain(Vec<u64>),
    Tile { first: u64, level: &'a Level, classes: (usize, usize) },
}

/// The wanted units, tile by tile. Whole tiles are only for a processor, which has this tuning.
fn tasks<'a>(
    plan: &'a Plan,
    wanted: &RangeSet<u64>,
    processor: Option<&Tuning>,
) -> impl Iterator<Item = Task<'a>> {
    plan.tiles().iter().filter(|tile| wanted.overlaps(&tile.units)).flat_map(move |tile| {
        if let Some((level, classes)) =
            processor.and_then(|tuning| plan.whole_tile(tile, wanted, tuning))
        {
            return vec![Task::Tile { first: tile.units.start, level, classes }];
        }
        let mut chains = plan.chains(tile);
        chains.iter_mut().for_each(|chain| chain.retain(|unit| wanted.contains(unit)));
        chains.into_iter().filter(|chain| !chain.is_empty()).map(Task::Chain).collect()
    })
}

/// Runs `work` on this thread and on others. A panic is a failure like any other.
fn on_threads(
    threads: usize,
    monitor: &Monitor,
    work: impl Fn() -> Result<(), CountError> + Sync,
) -> Result<(), CountError> {
    let guarded = || {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(&work));
        outcome.unwrap_or(Err(CountError::WorkerPanicked)).inspect_err(|_| monitor.stop())
    };
    std::thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, guarded).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut outcomes = vec![guarded()];
        outcomes.extend(
            others.into_iter().map(|t| t.join().unwrap_or(Err(CountError::WorkerPanicked))),
        );
        // Workers that were stopped by another's failure must not hide it.
        let failures = outcomes.into_iter().filter_map(Result::err);
        failures.min_by_key(|error| matches!(error, CountError::Stopped(_))).map_or(Ok(()), Err)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Threads};

    fn run_with(record: impl FnMut(u64, u128) -> Result<(), CountError> + Send) -> CountError {
        let plan = Plan::new(&Board::new(15).unwrap(), Default::default(), false).unwrap();
        let options = CountOptions { threads: Threads::new(3), ..Default::default() };
        let all = std::iter::once(0..plan.units()).collect();
        run(&plan, &all, &options, &Tuning::default(), record).unwrap_err()
    }

    #[test]
    fn a_panic_fails_the_run() {
        let error = run_with(|unit, _| if unit == 500 { panic!("planted") } else { Ok(()) });
        assert!(matches!(error, CountError::WorkerPanicked), "{error}");
    }

    #[test]
    fn a_failure_is_not_hidden_by_the_workers_that_it_stops() {
        let error =
            run_with(|unit, _| if unit == 500 { Err(CountError::Overflow) } else { Ok(()) });
        assert!(matches!(error, CountError::Overflow), "{error}");
    }
}
