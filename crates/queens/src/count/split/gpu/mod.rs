//! Counting units on NVIDIA GPUs.
//!
//! The method is the [processor's](super::cpu), on the same [lists](super::lists). The host builds those, and the
//! card fills the tables and multiplies them:
//!
//! ```text
//! worker threads   gather units into batches, and build the lists that they lack
//! two streams      for each card, copy a batch's lists, launch the kernels, and read the values
//! ```
//!
//! There are more workers than streams, so batches queue for a busy card, and it works through
//! them while the lists of the next tile are built.

mod batch;
mod card;
mod check;
mod error;
mod images;
mod layout;
mod limits;
mod memory;
mod stream;
#[cfg(test)]
mod tests;
mod words;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(crate) use worker::Worker;

use self::card::Card;
use self::check::Check;
use self::memory::{Needs, STREAMS_PER_CARD};
use self::stream::Stream;
use self::worker::{Builder, Station};
use super::GpuError;
use super::tuning::Tuning;
use crate::count::{CountError, Plan};
use crate::monitor::{Monitor, Threads};
use crate::simd::Instructions;

/// The cards are checked before this many nanoseconds of one core's work, or more.
const LONG_RUN: f64 = 1e9;
/// Each worker holds a batch's lists, so more would only cost memory.
const MOST_WORKERS_PER_CARD: usize = 16;

/// Fails unless the machine has a driver and a card that can count.
pub(crate) fn detect() -> Result<(), GpuError> {
    card::usable().map(drop)
}

/// The most bytes of lists that the host keeps for the cards.
pub(crate) fn list_budget(plan: &Plan) -> usize {
    Needs::of(plan).list_bytes
}

/// Every usable card, ready for the units of one plan.
pub(crate) struct Cards<'a> {
    builder: Builder<'a>,
    stations: Vec<Station>,
    workers: AtomicUsize,
}

impl<'a> Cards<'a> {
    /// `cost` is the work to come, in nanoseconds on one core.
    pub fn open(
        plan: &Plan,
        cost: f64,
        simd: Instructions,
        tuning: &Tuning,
        monitor: &'a Monitor,
    ) -> Result<Self, CountError> {
        let needs = Needs::of(plan);
        let stations = if cost < LONG_RUN {
            stations(needs)?
        } else {
            let check = Check::new()?;
            // The driver takes longer to start than the processor needs for its side of the check.
            let (stations, expected) = std::thread::scope(|scope| {
                let expected = scope.spawn(|| check.expected(simd, monitor));
                (stations(needs.max(check.needs())), expected.join())
            });
            let (stations, expected) = (stations?, expected.or(Err(CountError::WorkerPanicked))??);
            check.confirm(stations.iter().step_by(STREAMS_PER_CARD), &expected, simd, monitor)?;
            stations
        };
        let builder = Builder::new(simd, tuning, monitor, needs.list_bytes);
        Ok(Self { builder, stations, workers: AtomicUsize::new(0) })
    }

    /// How many workers to start. Every stream needs one, which sleeps while the card works.
    pub fn workers(&self, threads: Threads) -> usize {
        let streams = self.stations.len();
        threads.get().clamp(streams, streams / STREAMS_PER_CARD * MOST_WORKERS_PER_CARD)
    }

    /// A worker for the next stream in turn.
    pub fn worker(&self) -> Worker<'_> {
        let turn = self.workers.fetch_add(1, Relaxed);
        Worker::new(&self.builder, &self.stations[turn % self.stations.len()])
    }
}

/// The streams of each card in turn.
fn stations(needs: Needs) -> Result<Vec<Station>, GpuError> {
    let mut stations = Vec::new();
    for number in card::usable()? {
        let failed = |error| GpuError::failed(number, error);
        let card = Card::open(number).map_err(failed)?;
        let (free, _) = card.context.mem_get_info().map_err(failed)?;
        let too_little = GpuError::Memory { card: number, free, needed: needs.least() };
        let room = needs.room(free).ok_or(too_little)?;
        for _ in 0..STREAMS_PER_CARD {
            stations.push(Station::new(Stream::new(Arc::clone(&card), room).map_err(failed)?));
        }
    }
    Ok(stations)
}
