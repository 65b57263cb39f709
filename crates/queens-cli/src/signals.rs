//! Turning SIGINT, SIGTERM and SIGHUP into an orderly stop.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use queens::{Monitor, Watch};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::exit::{Exit, Failure, Outcome};

const POLL: Duration = Duration::from_millis(20);

struct Handlers {
    /// While no job is watched, the signals end the process as usual.
    idle: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

/// A handler cannot be taken out again, so a process that runs many commands gets them once.
static HANDLERS: LazyLock<Handlers> = LazyLock::new(|| {
    let (idle, caught) = (Arc::new(AtomicBool::new(true)), Arc::default());
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        flag::register_conditional_default(signal, Arc::clone(&idle))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&caught), signal as usize))
            .expect("these signals can be caught");
    }
    // At a limit on file size, the write should fail as it does on a full disk.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).expect("it can be caught");
    Handlers { idle, caught }
});

/// The signal of a closed terminal, unless it is ignored: a count under `nohup` must carry on.
#[cfg(unix)]
#[allow(unsafe_code)]
fn hang_up() -> Option<c_int> {
    use signal_hook::consts::SIGHUP;
    const SIG_IGN: usize = 1;
    unsafe extern "C" {
        fn signal(number: c_int, handler: usize) -> usize;
    }
    // SAFETY: ignoring a signal runs no code. The call gives what was done with it before.
    (unsafe { signal(SIGHUP, SIG_IGN) } != SIG_IGN).then_some(SIGHUP)
}

#[cfg(not(unix))]
fn hang_up() -> Option<c_int> {
    None
}

/// Runs the job, and stops its monitor on a signal. `farewell` then says what became of the work.
pub fn stopping(
    monitor: &Monitor,
    farewell: impl FnOnce() -> String,
    job: impl FnOnce() -> Outcome + Send,
) -> Outcome {
    let Handlers { idle, caught } = &*HANDLERS;
    caught.store(0, SeqCst);
    idle.store(false, SeqCst);
    let listen = |job: &Watch| {
        while job.runs_after(POLL) {
            if caught.load(SeqCst) != 0 {
                monitor.stop();
            }
        }
    };
    let outcome =
        queens::watch(job, listen).map_err(Failure::no_thread).and_then(|(outcome, ())| outcome);
    idle.store(true, SeqCst);
    let signal = caught.load(SeqCst) as c_int;
    // An answer that beat the signal stands, and so does a failure to save.
    if signal == 0 || !matches!(outcome, Err(Failure::Stopped)) {
        return outcome;
    }
    crate::exit::tell(farewell());
    match signal {
        SIGINT => Ok(Exit::Interrupted),
        SIGTERM => Ok(Exit::Terminated),
        // With the work saved, a hang-up ends the process as usual, which a shell reports as 129.
        _ => {
            let _ = low_level::emulate_default_handler(signal);
            outcome
        }
    }
}
