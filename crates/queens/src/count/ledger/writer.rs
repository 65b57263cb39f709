//! Adding records to a checkpoint while the count runs.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::record::Record;
use super::{FileProblem, Header};
use crate::count::CountError;
use crate::monitor::Monitor;

/// Finished units reach the disk this often.
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// A checkpoint that this process has claimed, open at its end.
pub(crate) struct Writer {
    path: PathBuf,
    file: File,
    seed: u32,
}

impl Writer {
    /// Writes on from the end of the last whole record, over any part of one that follows.
    /// With no `records_len`, the file lacks its header too.
    pub fn new(
        path: &Path,
        mut file: File,
        header: &Header,
        records_len: Option<u64>,
    ) -> io::Result<Self> {
        let bytes = header.bytes();
        file.seek(SeekFrom::Start(records_len.map_or(0, |len| bytes.len() as u64 + len)))?;
        let writer = Self { path: path.to_owned(), file, seed: header.checksum() };
        if records_len.is_none() {
            writer.save(&bytes)?;
        }
        Ok(writer)
    }

    /// Runs the job, and saves the units that it reports, however it ends.
    ///
    /// A thread of its own does the saving: no worker waits for the disk, and no record waits for
    /// the next unit, which may take hours.
    pub fn record_during(
        &self,
        monitor: &Monitor,
        job: impl FnOnce(&(dyn Fn(u64, u128) + Sync)) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        let unsaved = Mutex::new(Vec::new());
        let unsaved = || unsaved.lock().unwrap_or_else(PoisonError::into_inner);
        let (running, finished) = channel::<()>();
        let save_until_finished = move || loop {
            let is_last = finished.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
            let bytes = std::mem::take(&mut *unsaved());
            self.save(&bytes).inspect_err(|_| monitor.stop())?;
            if is_last {
                return Ok(());
            }
        };
        let failed = |error| FileProblem::Write(error).at(&self.path);
        std::thread::scope(|scope| {
            let saver = std::thread::Builder::new().spawn_scoped(scope, save_until_finished);
            let saver = saver.map_err(failed)?;
            let outcome =
                job(&|unit, value| unsaved().extend(Record { unit, value }.encode(self.seed)));
            drop(running);
            saver.join().map_err(|_| CountError::WorkerPanicked)?.map_err(failed)?;
            outcome
        })
    }

    fn save(&self, bytes: &[u8]) -> io::Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        (&self.file).write_all(bytes)?;
        self.file.sync_data()
    }
}
