//! Timing slices of single units on the processor.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rangemap::RangeSet;

use super::split;
use super::workload::Workload;
use crate::board::{Board, Symmetry};
use crate::count::plan::{Plan, Unit};
use crate::count::search::Search;
use crate::count::split::cpu::{Kernel, Lists};
use crate::count::{CountError, CountOptions};
use crate::frontier::Frontier;
use crate::monitor::{Monitor, Stopped};

/// Sampling ends once it has lasted this long and has this many samples, or else at the limit.
const ENOUGH: (Duration, u32) = (Duration::from_secs(3), 200);
const TIME_LIMIT: Duration = Duration::from_secs(30);
/// A search unit of more nanoseconds is not timed. A search of this size stands in for it.
const LONG_SEARCH: f64 = 3e9;
const STAND_IN_SIZE: u32 = 17;
/// Multiples of these, mod 1, spread evenly over a square.
const STRIDES: [f64; 2] = [0.618_033_988_749_895, 0.414_213_562_373_095];

/// For each sample, the nanoseconds on the clock for one of the cost model.
pub(super) fn paces(
    plan: &Plan,
    wanted: &RangeSet<u64>,
    workload: &Workload,
    options: &CountOptions,
) -> Result<Vec<f64>, CountError> {
    let (start, cores) = (Instant::now(), super::cores(options));
    let (simd, tuning) = (options.simd.detect()?, plan.tuning());
    let monitor = options.monitor.clone().with_time_limit(TIME_LIMIT);
    let lists = Lists::new(plan.board().size());
    let stand_in = Board::new(STAND_IN_SIZE).expect("it is a small board");
    let stand_in = Search::new(&stand_in, Symmetry::Identity);
    let stand_in = (&stand_in, stand_in.unit_cost());
    let draws = AtomicU32::new(0);
    let samples = || {
        let mut kernel = Kernel::new(simd, &lists, &tuning, &monitor);
        let mut frontier = Frontier::new(simd);
        let sample = |draw: u32| -> Result<f64, Stopped> {
            monitor.check()?;
            let [place, position] = STRIDES.map(|step| (0.5 + f64::from(draw) * step).fract());
            let number = workload.unit_at(place);
            let expected = plan.tile_of(number).unit_cost;
            Ok(match plan.unit(number) {
                Unit::Split(unit) => {
                    split::sample(
                        (plan, wanted),
                        (&mut kernel, &tuning),
                        (number, &unit),
                        position,
                    )? / expected
                }
                Unit::Start(tightest, index) => tightest.time(index, simd, &monitor)? / expected,
                Unit::Unchanged(..) => 1.0,
                Unit::Search(search, index) if expected < LONG_SEARCH => {
                    time_search(search, index, &mut frontier, &monitor)? / expected
                }
                Unit::Search(..) => {
                    let index = (position * stand_in.0.units() as f64) as usize;
                    time_search(stand_in.0, index, &mut frontier, &monitor)? / stand_in.1
                }
            })
        };
        let draws = std::iter::repeat_with(|| draws.fetch_add(1, Relaxed));
        let draws = draws.take_while(|&draw| start.elapsed() < ENOUGH.0 || draw < ENOUGH.1);
        draws.map(sample).map_while(Result::ok).collect::<Vec<_>>()
    };
    // All at once, as cores that share caches and memory slow each other down.
    let ratios = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(samples)).collect();
        threads.into_iter().map(|thread| thread.join()).collect::<Result<Vec<_>, _>>()
    });
    let ratios = ratios.or(Err(CountError::WorkerPanicked))?.concat();
    options.monitor.check()?;
    Ok(ratios.iter().map(|ratio| ratio / cores as f64).collect())
}

fn time_search(
    search: &Search,
    index: usize,
    frontier: &mut Frontier,
    monitor: &Monitor,
) -> Result<f64, Stopped> {
    let start = Instant::now();
    std::hint::black_box(search.count(index, frontier, monitor)?);
    Ok(start.elapsed().as_nanos() as f64)
}
