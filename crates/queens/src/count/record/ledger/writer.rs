//! Adding records to a checkpoint.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::time::Duration;

use super::record::Record;
use super::{FileProblem, Header};
use crate::count::CountError;
use crate::{Monitor, Watch, watch};

/// Finished units reach the disk this often.
const SAVE_EVERY: Duration = Duration::from_secs(2);

/// Runs the job, and hands the units that it reports to `save`: now and then, and at the end however
/// that comes. So no worker waits for the disk, and no record for the next unit, which may take hours.
/// A failure to save stops the monitor.
pub(crate) fn record_during<T: Send>(
    monitor: &Monitor,
    job: impl FnOnce(&(dyn Fn(Record) + Sync)) -> Result<T, CountError> + Send,
    mut save: impl FnMut(Vec<Record>) -> Result<(), CountError>,
) -> Result<T, CountError> {
    let (finished, unsaved) = channel();
    let job = || job(&|record| finished.send(record).expect("the receiver outlives the job"));
    let keep_saving = |job: &Watch| -> Result<(), CountError> {
        loop {
            let is_last = !job.runs_after(SAVE_EVERY);
            save(unsaved.try_iter().collect()).inspect_err(|_| monitor.stop())?;
            if is_last {
                return Ok(());
            }
        }
    };
    let (outcome, saved) = watch(job, keep_saving).or(Err(CountError::WorkerPanicked))?;
    saved.and(outcome)
}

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
        file: File,
        header: &Header,
        records_len: Option<u64>,
    ) -> Result<Self, CountError> {
        let (writer, bytes) =
            (Self { path: path.to_owned(), file, seed: header.checksum() }, header.bytes());
        let end = records_len.map_or(0, |len| bytes.len() as u64 + len);
        (&writer.file).seek(SeekFrom::Start(end)).map_err(|error| writer.failed(error))?;
        if records_len.is_none() {
            writer.write(&bytes)?;
        }
        Ok(writer)
    }

    pub fn save(&self, records: &[Record]) -> Result<(), CountError> {
        match records {
            [] => Ok(()),
            _ => self
                .write(&Vec::from_iter(records.iter().flat_map(|record| record.encode(self.seed)))),
        }
    }

    /// Fails if the path no longer leads to this file, which can still be written, but to no use.
    pub fn check_in_place(&self) -> Result<(), CountError> {
        let own = self.file.metadata().map_err(|error| self.failed(error))?;
        match self.path.metadata() {
            Ok(named) if named.len() == own.len() => Ok(()),
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.failed(error)),
            _ => Err(FileProblem::Gone.at(&self.path)),
        }
    }

    fn write(&self, bytes: &[u8]) -> Result<(), CountError> {
        (&self.file)
            .write_all(bytes)
            .and_then(|()| self.file.sync_data())
            .map_err(|error| self.failed(error))
    }

    fn failed(&self, error: io::Error) -> CountError {
        FileProblem::Write(error).at(&self.path)
    }
}
