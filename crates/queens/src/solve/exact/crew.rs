//! The exhaustive search for one solution, on several threads that can pause and resume.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::{Branch, Findings, Pending, Searcher};
use crate::monitor::{Monitor, Threads};
use crate::solve::Halt;
use crate::solve::complete::{Engine, MANY_ROWS, Turn};
use crate::solve::squares::OpenSquares;

/// A search takes this many steps alone, as most end before more threads could help.
const STEPS_ALONE: u64 = 1 << 17;

pub(in crate::solve) struct Crew {
    threads: Threads,
    searchers: Vec<Searcher>,
    pool: Pool,
}

/// What the threads share.
struct Pool {
    pending: Vec<Pending>,
    solution: Option<Vec<u32>>,
    steps: u64,
    /// The number of steps at which to pause.
    pause_at: u64,
    /// How many threads are exploring a branch, and so may add more.
    busy: usize,
}

impl Crew {
    /// `None` if the lists of squares along one path could take too much memory.
    pub fn new(open: OpenSquares, threads: Threads) -> Option<Self> {
        (open.rows() * open.squares.len() <= 1 << 24).then(|| {
            let pending = vec![(Arc::new(Branch::root(open)), None)];
            let pool = Pool { pending, solution: None, steps: 0, pause_at: 0, busy: 0 };
            Self { threads, searchers: Vec::new(), pool }
        })
    }
}

impl Engine for Crew {
    fn advance(&mut self, turn: &mut Turn) -> Result<Option<Vec<u32>>, Halt> {
        let threads = if self.pool.steps < STEPS_ALONE { 1 } else { self.threads.get() };
        self.searchers.resize_with(threads, Searcher::best);
        // Its steps are slow on a large board, and seldom lead anywhere.
        let budget = if turn.residual.len() > MANY_ROWS { turn.budget / 16 } else { turn.budget };
        self.pool.pause_at = self.pool.steps.saturating_add(budget.saturating_mul(threads as u64));
        let shared = Shared { pool: Mutex::new(&mut self.pool), changed: Condvar::new() };
        let (own, others) = self.searchers.split_first_mut().expect("there is a thread");
        std::thread::scope(|scope| {
            for searcher in others {
                // A thread that cannot be started leaves its share to the others.
                let _ = std::thread::Builder::new()
                    .spawn_scoped(scope, || shared.work(searcher, turn.monitor));
            }
            shared.work(own, turn.monitor);
        });
        match self.pool.solution.take() {
            None if self.pool.pending.is_empty() => Err(Halt::NoSolution(None)),
            None => Ok(turn.monitor.check().map(|()| None)?),
            solution => Ok(solution),
        }
    }
}

struct Shared<'a> {
    pool: Mutex<&'a mut Pool>,
    changed: Condvar,
}

/// Marks a thread as busy until it is dropped, so that a panic leaves none waiting for it.
struct Busy<'a, 'b>(&'b Shared<'a>);

impl Drop for Busy<'_, '_> {
    fn drop(&mut self) {
        self.0.lock().busy -= 1;
        self.0.changed.notify_all();
    }
}

impl<'a> Shared<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self, searcher: &mut Searcher, monitor: &Monitor) {
        while let Some((next, _busy)) = self.take(monitor) {
            let (mut findings, mut children) = (Findings::keeping(1), Vec::new());
            let steps = searcher.explore(next, &mut findings, &mut children, monitor);
            let mut pool = self.lock();
            pool.steps += steps;
            pool.pending.append(&mut children);
            if findings.is_full() {
                findings.columns.truncate(findings.columns.len() / findings.count as usize);
                pool.solution = Some(findings.columns);
            }
        }
    }

    /// The next branch, once there is one. `None` when it is time to stop.
    fn take(&self, monitor: &Monitor) -> Option<(Pending, Busy<'a, '_>)> {
        monitor.check().ok()?;
        let must_wait = |pool: &mut &mut Pool| pool.pending.is_empty() && pool.busy > 0;
        let mut pool =
            self.changed.wait_while(self.lock(), must_wait).unwrap_or_else(PoisonError::into_inner);
        if pool.solution.is_some() || pool.steps >= pool.pause_at {
            return None;
        }
        let next = pool.pending.pop()?;
        pool.busy += 1;
        Some((next, Busy(self)))
    }
}
