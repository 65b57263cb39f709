//! Cutting a listing into jobs, each of which is a prefix, and their solutions into batches.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::ListOptions;
use super::classes::Classes;
use super::endings::{Endings, Run};
use super::frame::Frame;
use super::pace::{FIRST_ROWS, Finisher, Outcome, Pace};
use crate::board::Board;
use crate::frontier::{self, Frontier};
use crate::monitor::{Monitor, Stopped, Threads};
use crate::pipeline;
use crate::simd::Instructions;
use crate::solve::{Prefixes, Reduced, Searcher, unless_unsolvable};

/// A batch is handed on once it has about this many bytes, or has taken this long.
const BATCH_BYTES: usize = 1 << 22;
const BATCH_TIME: Duration = Duration::from_millis(50);

/// Turns runs of solutions into something to hand on, on whichever thread found them.
pub(super) trait Packer: Clone + Send + 'static {
    type Batch: Default + Send + 'static;

    fn bytes_per_solution(&self) -> usize;

    fn pack(&mut self, run: Run, batch: &mut Self::Batch);
}

type Batches<Batch> = Box<dyn Iterator<Item = Result<Batch, Stopped>> + Send>;

/// The listing as batches, in order. After `Stopped` there are no more that count.
pub(super) fn batches<P: Packer>(
    board: &Board,
    options: &ListOptions,
    packer: impl FnOnce(Frame) -> P,
) -> Batches<P::Batch> {
    let monitor = options.monitor.part();
    let Reduced { queens, residual, .. } = match unless_unsolvable(Reduced::new(board, &monitor)) {
        Ok(Some(reduced)) => reduced,
        ended => return Box::new(ended.err().into_iter().map(Err)),
    };
    let pace = Arc::new(Pace::new(&residual));
    let threads = if residual.len() > FIRST_ROWS { options.threads } else { Threads::ONE };
    let classes =
        (options.unique && residual.rows.first() == Some(&0)).then(|| Classes::new(board));
    let packer = packer(Frame::new(&queens, &residual.rows));
    let (mut prefixes, job_pace) =
        (Prefixes::new(residual, options.threads, &monitor), Arc::clone(&pace));
    let jobs = std::iter::from_fn(move || match prefixes.advance(job_pace.next_rows()) {
        Ok(true)
            if classes.as_ref().is_some_and(|classes| classes.end_before(prefixes.columns())) =>
        {
            None
        }
        Ok(true) => Some(Ok(Job::new(prefixes.extensions(), job_pace.finisher))),
        ended => ended.err().map(Err),
    });
    let new_worker = || {
        let simd = Instructions::new();
        let (searcher, frontier) = (Searcher::new(simd), Frontier::new(simd));
        let mut worker = Worker {
            searcher,
            frontier,
            packer: packer.clone(),
            pace: Arc::clone(&pace),
            monitor: monitor.clone(),
        };
        move |job: Result<Job, Stopped>| worker.work(job?)
    };
    // The reader itself finishes a job that has more than one batch, which keeps memory bounded.
    let (mut reader, mut unfinished) = (new_worker(), None);
    let mut results = pipeline::in_order(jobs.fuse(), threads.get(), monitor.clone(), new_worker);
    Box::new(std::iter::from_fn(move || {
        let result = unfinished.take().map(|job| reader(Ok(job))).or_else(|| results.next())?;
        Some(result.map(|(batch, rest)| {
            unfinished = rest;
            batch
        }))
    }))
}

struct Job {
    prefixes: Prefixes,
    /// How many rows to finish at once.
    rows: usize,
    /// Those of the latest prefix that are in no batch yet.
    endings: Endings,
    outcome: Outcome,
}

impl Job {
    fn new(prefixes: Prefixes, finisher: Finisher) -> Self {
        let rows = prefixes.residual().len();
        let outcome = Outcome { rows, ..Outcome::default() };
        let rows = if finisher == Finisher::Frontier { frontier::ROWS } else { rows };
        Self { prefixes, rows, endings: Endings::NONE, outcome }
    }
}

struct Worker<P> {
    searcher: Searcher,
    frontier: Frontier,
    packer: P,
    pace: Arc<Pace>,
    monitor: Monitor,
}

impl<P: Packer> Worker<P> {
    /// The job's next batch, and the job unless that was its last.
    fn work(&mut self, mut job: Job) -> Result<(P::Batch, Option<Job>), Stopped> {
        let (mut batch, start) = (P::Batch::default(), Instant::now());
        let mut room = BATCH_BYTES / self.packer.bytes_per_solution().max(1) + 1;
        let job_room = Endings::capacity(job.outcome.rows).min((8 * room).max(256));
        self.monitor.check()?;
        loop {
            if job.endings.len() == 0 && !self.finish_next(&mut job)? {
                self.pace.learn(job.outcome, job_room);
                return Ok((batch, None));
            }
            let count = job.endings.len().min(room);
            if count > 0 {
                self.packer.pack(job.endings.take(count, job.prefixes.columns()), &mut batch);
                room -= count;
                if room == 0 || start.elapsed() > BATCH_TIME {
                    return Ok((batch, Some(job)));
                }
            }
        }
    }

    /// Finds the endings of the job's next prefix. False if it has no more.
    fn finish_next(&mut self, job: &mut Job) -> Result<bool, Stopped> {
        let start = Instant::now();
        while job.prefixes.advance(job.rows)? {
            let residual = job.prefixes.residual();
            let endings = match self.pace.finisher {
                Finisher::Frontier => Some(Endings::by_frontier(residual, &mut self.frontier)),
                Finisher::Searcher => {
                    Endings::by_searcher(residual, &mut self.searcher, &self.monitor)?
                }
            };
            if let Some(endings) = endings {
                job.outcome.took += start.elapsed();
                job.outcome.solutions += endings.len();
                job.endings = endings;
                return Ok(true);
            }
            job.rows = residual.len() - 1 - residual.len() / 8;
            job.prefixes.reopen();
        }
        job.outcome.took += start.elapsed();
        Ok(false)
    }
}
