//! What a count will take on this machine, from timed samples of it.
//!
//! The cost model says how the work is spread, and samples say how this machine compares with the
//! model. They are drawn in proportion to expected cost, so their mean pace scales the model's
//! total without bias, however wrong the model is.

pub(super) mod memory;
mod samples;
mod split;
mod stretches;
mod workload;

use std::time::{Duration, Instant};

use rangemap::RangeSet;

use self::workload::Workload;
use super::{CountError, CountOptions, Device, Plan, record, run};
use crate::monitor::Threads;

/// A count of fewer nanoseconds on each core is simply timed whole.
const SHORT_COUNT: f64 = 1e9;

/// The result of [`Job::forecast`](super::Job::forecast).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forecast {
    /// The time on the clock.
    pub duration: Duration,
    /// The most bytes in the host's memory at once.
    pub memory: u64,
    /// The bytes that the units add to a checkpoint.
    pub checkpoint: u64,
    /// The units to count.
    pub units: u64,
    /// The threads that count them.
    pub threads: usize,
}

pub(super) fn forecast(
    plan: &Plan,
    wanted: &RangeSet<u64>,
    options: &CountOptions,
) -> Result<Forecast, CountError> {
    let threads = options.threads.get();
    let units = wanted.iter().map(|run| run.end - run.start).sum();
    Ok(Forecast {
        duration: duration(seconds(plan, wanted, options)?),
        memory: memory::bytes(plan, wanted, options),
        checkpoint: units * record::RECORD_LEN as u64,
        units,
        threads,
    })
}

fn seconds(plan: &Plan, wanted: &RangeSet<u64>, options: &CountOptions) -> Result<f64, CountError> {
    let workload = Workload::new(plan, wanted);
    if workload.cost < SHORT_COUNT * cores(options) as f64 {
        let start = Instant::now();
        run::run(plan, wanted, options, &plan.tuning(), |_, _| Ok(()))?;
        return Ok(start.elapsed().as_secs_f64());
    }
    let paces = match options.device {
        Device::Gpu => stretches::paces(plan, wanted, &workload, options)?,
        _ => samples::paces(plan, wanted, &workload, options)?,
    };
    if paces.is_empty() {
        return Err(CountError::NoSample);
    }
    Ok(paces.iter().sum::<f64>() / paces.len() as f64 * workload.cost * 1e-9)
}

/// The threads that can really run at once.
pub(super) fn cores(options: &CountOptions) -> usize {
    options.threads.get().min(Threads::default().get())
}

pub(super) fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}
