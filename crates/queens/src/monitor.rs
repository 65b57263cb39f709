//! Running a long job: how many threads it gets, how far it is, and when it must stop.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How many threads a job may use. The default is one for each core.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threads(Option<NonZeroUsize>);

impl Threads {
    /// The most threads that may be asked for.
    pub const MAX: usize = 4096;
    /// One thread.
    pub const ONE: Self = Self(NonZeroUsize::new(1));

    /// `count` threads, up to [`Threads::MAX`]; 0 means one for each core.
    pub fn new(count: usize) -> Self {
        Self(NonZeroUsize::new(count.min(Self::MAX)))
    }

    /// The number of threads on this machine. More than its cores, or than 4, would only take memory.
    pub fn get(self) -> usize {
        const ALWAYS_GRANTED: usize = 4;
        let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        match self.0.map(NonZeroUsize::get) {
            Some(count) if count <= ALWAYS_GRANTED => count,
            Some(count) => count.min(cores().max(ALWAYS_GRANTED)),
            None => cores(),
        }
    }
}

/// The job was stopped, by [`Monitor::stop`] or its time limit, before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped before there was an answer")]
pub struct Stopped;

/// A handle on a running job. Give the job a clone; any thread may then read its progress or stop it.
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    shared: Arc<Shared>,
    /// The job that this one is a part of.
    parent: Option<Arc<Monitor>>,
    deadline: Option<Instant>,
}

#[derive(Debug, Default)]
struct Shared {
    stop: AtomicBool,
    nodes: AtomicU64,
    solutions: AtomicU64,
    work_done: AtomicU64,
    work_total: AtomicU64,
    /// The bits of an `f64`.
    head_start: AtomicU64,
}

impl Monitor {
    /// The same monitor, for a job that must also stop once `limit` has passed from now.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// How long it is until the time limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Asks the job to stop soon.
    pub fn stop(&self) {
        self.shared.stop.store(true, Relaxed);
    }

    /// Fails once the job should stop.
    pub fn check(&self) -> Result<(), Stopped> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.shared.stop.load(Relaxed) {
            return Err(Stopped);
        }
        self.parent.as_ref().map_or(Ok(()), |parent| parent.check())
    }

    /// The search nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.shared.nodes.load(Relaxed)
    }

    /// The solutions that a listing has written so far.
    pub fn solutions(&self) -> u64 {
        self.shared.solutions.load(Relaxed)
    }

    /// The share of the work that is done, from 0 to 1, if the job knows how much there is.
    pub fn fraction(&self) -> Option<f64> {
        let total = self.shared.work_total.load(Relaxed);
        let of_the_rest = self.shared.work_done.load(Relaxed) as f64 / total as f64;
        (total > 0).then(|| (self.head_start() + (1.0 - self.head_start()) * of_the_rest).min(1.0))
    }

    /// The share of the work that was done before this run, if it resumed a checkpoint.
    pub fn head_start(&self) -> f64 {
        f64::from_bits(self.shared.head_start.load(Relaxed))
    }

    pub(crate) fn set_head_start(&self, fraction: f64) {
        self.shared.head_start.store(fraction.to_bits(), Relaxed);
    }

    /// A monitor that stops with this one, but can also be stopped alone.
    pub(crate) fn part(&self) -> Self {
        Self { parent: Some(Arc::new(self.clone())), ..Self::default() }
    }

    /// Collects up to `len` items, with a check now and then, since a billion take seconds.
    pub(crate) fn collect<T>(
        &self,
        len: usize,
        mut items: impl Iterator<Item = T>,
    ) -> Result<Vec<T>, Stopped> {
        const BETWEEN_CHECKS: usize = 1 << 20;
        let mut all = Vec::with_capacity(len);
        for start in (0..len).step_by(BETWEEN_CHECKS) {
            if start > 0 {
                self.check()?;
            }
            all.extend(items.by_ref().take(BETWEEN_CHECKS));
        }
        Ok(all)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.shared.nodes.fetch_add(nodes, Relaxed);
        self.parent.iter().for_each(|parent| parent.add_nodes(nodes));
    }

    pub(crate) fn add_solutions(&self, solutions: u64) {
        self.shared.solutions.fetch_add(solutions, Relaxed);
    }

    pub(crate) fn start_work(&self, total: u64) {
        self.shared.work_done.store(0, Relaxed);
        self.shared.work_total.store(total, Relaxed);
        self.parent.iter().for_each(|parent| parent.start_work(total));
    }

    /// The share of the time from then to the limit that has passed, or 0 with no limit.
    pub(crate) fn time_used(&self, since: Instant) -> f64 {
        self.deadline.map_or(0.0, |deadline| since.elapsed().div_duration_f64(deadline - since))
    }

    /// For a job that knows its share done, and not the size of its steps.
    pub(crate) fn set_fraction(&self, fraction: f64) {
        const STEPS: u64 = 1 << 30;
        self.shared.work_done.store((fraction.min(1.0) * STEPS as f64) as u64, Relaxed);
        self.shared.work_total.store(STEPS, Relaxed);
    }

    pub(crate) fn add_work(&self, done: u64) {
        self.shared.work_done.fetch_add(done, Relaxed);
        self.parent.iter().for_each(|parent| parent.add_work(done));
    }
}
