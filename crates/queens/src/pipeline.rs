//! Doing jobs on several threads while keeping their order.
//!
//! Each worker takes the next job and, in the same turn, queues the channel that its result will
//! come through. The queue is short, so a slow reader holds the workers back. Making a job can
//! itself take long, which is why the reader never does it: it would sit on finished results.

use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::monitor::Monitor;

const QUEUED_PER_THREAD: usize = 2;

/// The results, in the order of the jobs. Each thread does its jobs with a worker from `new_worker`.
/// Dropping the iterator stops `monitor`, which the jobs should heed, and waits for the threads.
pub(crate) fn in_order<Job, T, Worker>(
    jobs: impl Iterator<Item = Job> + Send + 'static,
    threads: usize,
    monitor: Monitor,
    new_worker: impl Fn() -> Worker,
) -> Box<dyn Iterator<Item = T> + Send>
where
    T: Send + 'static,
    Worker: FnMut(Job) -> T + Send + 'static,
{
    if threads == 1 {
        return Box::new(jobs.map(new_worker()));
    }
    let (queue, results) = sync_channel(QUEUED_PER_THREAD * threads);
    let turn = Arc::new(Mutex::new((jobs, queue)));
    let spawn = |_| {
        let (turn, mut worker) = (Arc::clone(&turn), new_worker());
        let next_job = move || {
            let (jobs, queue) = &mut *turn.lock().ok()?;
            let (job, (reply, result)) = (jobs.next()?, sync_channel(1));
            queue.send(result).ok().map(|()| (job, reply))
        };
        // A failed reply only means that the reader has left.
        let work = move || {
            std::iter::from_fn(next_job).for_each(|(job, reply)| drop(reply.send(worker(job))))
        };
        std::thread::Builder::new().spawn(work).ok()
    };
    let threads: Vec<_> = (0..threads).map_while(spawn).collect();
    assert!(!threads.is_empty(), "no thread could be started");
    Box::new(Results { results: Some(results), threads, monitor })
}

struct Results<T> {
    results: Option<Receiver<Receiver<T>>>,
    threads: Vec<JoinHandle<()>>,
    monitor: Monitor,
}

impl<T> Results<T> {
    /// Ends the threads, and tells whether one of them panicked.
    fn finish(&mut self) -> bool {
        self.monitor.stop();
        self.results = None;
        self.threads.drain(..).filter_map(|thread| thread.join().err()).count() > 0
    }
}

impl<T> Iterator for Results<T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        let result = self.results.as_ref()?.recv().and_then(|result| result.recv()).ok();
        assert!(
            result.is_some() || !self.finish(),
            "a worker thread failed, so the results are not whole"
        );
        result
    }
}

impl<T> Drop for Results<T> {
    fn drop(&mut self) {
        self.finish();
    }
}
