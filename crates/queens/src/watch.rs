//! Doing something now and then for as long as a job runs.

use std::io;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

/// A view of a job that runs on another thread.
pub struct Watch(Receiver<()>);

impl Watch {
    /// Waits that long, or until the job ends. True if it still runs.
    pub fn runs_after(&self, pause: Duration) -> bool {
        self.0.recv_timeout(pause) == Err(RecvTimeoutError::Timeout)
    }
}

/// Runs the job on a new thread and the watcher on this one, and gives what each gave.
///
/// ```
/// use std::time::Duration;
/// use queens::{Board, CountOptions};
///
/// let (board, options) = (Board::new(14)?, CountOptions::default());
/// let (count, ()) = queens::watch(
///     || queens::count(&board, &options),
///     |job| {
///         while job.runs_after(Duration::from_secs(1)) {
///             eprintln!("{:?}", options.monitor.fraction());
///         }
///     },
/// )?;
/// assert_eq!(count?.total, 365_596);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If no thread can be started.
pub fn watch<T: Send, W>(
    job: impl FnOnce() -> T + Send,
    watcher: impl FnOnce(&Watch) -> W,
) -> io::Result<(T, W)> {
    let (running, finished) = channel();
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, move || {
            let _running = running;
            job()
        })?;
        let seen = watcher(&Watch(finished));
        Ok((thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), seen))
    })
}
