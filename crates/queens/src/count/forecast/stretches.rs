//! Timing a count by doing a few stretches of it, which works on any device.
//!
//! A GPU keeps its pace only while whole batches queue for it, so single units would say little.

use std::time::{Duration, Instant};

use rangemap::RangeSet;

use super::workload::Workload;
use crate::count::{CountError, CountOptions, Plan, run};

const STRETCHES: u32 = 5;
const STRETCH: Duration = Duration::from_secs(6);

/// For each stretch that got far enough, the nanoseconds on the clock for one of the cost model.
pub(super) fn paces(
    plan: &Plan,
    wanted: &RangeSet<u64>,
    workload: &Workload,
    options: &CountOptions,
) -> Result<Vec<f64>, CountError> {
    let mut paces = Vec::new();
    for stretch in 0..STRETCHES {
        let first = workload.unit_at((f64::from(stretch) + 0.5) / f64::from(STRETCHES));
        let mut units = wanted.clone();
        if let earlier @ 1.. = plan.tile_of(first).units.start {
            units.remove(0..earlier);
        }
        let monitor = options.monitor.clone().with_time_limit(STRETCH);
        let (start, mut finished) = (Instant::now(), Vec::new());
        let limited = CountOptions { monitor, ..options.clone() };
        let outcome = run::run(plan, &units, &limited, &plan.tuning(), |unit, _| {
            finished.push((start.elapsed().as_nanos() as f64, plan.tile_of(unit).unit_cost));
            Ok(())
        });
        options.monitor.check()?;
        match outcome {
            Ok(()) | Err(CountError::Stopped(_)) => paces.extend(steady_pace(&finished)),
            Err(failure) => return Err(failure),
        }
    }
    Ok(paces)
}

/// The time for each unit of cost, given when units finished and their costs. Only the later half
/// counts, from the end of one batch to the end of another.
fn steady_pace(finished: &[(f64, f64)]) -> Option<f64> {
    let (first, last) = (finished.first()?.0, finished.last()?.0);
    let (early, late) =
        finished.split_at(finished.partition_point(|f| f.0 <= first.midpoint(last)));
    let cost: f64 = late.iter().map(|&(_, cost)| cost).sum();
    (cost > 0.0).then_some((last - early.last()?.0) / cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::count::{Method, Shard};

    #[test]
    fn every_stretch_gives_a_pace_unless_the_caller_stops() {
        let plan = Plan::new(&Board::new(14).unwrap(), Method::Split, false).unwrap();
        let (units, options) = (Shard::WHOLE.units(&plan), CountOptions::default());
        let paces = || paces(&plan, &units, &Workload::new(&plan, &units), &options);
        assert_eq!(paces().unwrap().len(), STRETCHES as usize);
        options.monitor.stop();
        assert!(matches!(paces(), Err(CountError::Stopped(_))));
    }

    #[test]
    fn the_pace_leaves_out_the_start_and_counts_whole_batches() {
        let batches = [50.0, 60.0, 70.0, 80.0].map(|time| [(time, 1.0); 5]);
        assert_eq!(steady_pace(batches.as_flattened()), Some(2.0));
        assert_eq!(steady_pace(&batches[0]), None);
        assert_eq!(steady_pace(&[]), None);
    }
}
