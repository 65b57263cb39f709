//! Checkpoint files: a header that names the count, then a record for each finished unit.
//!
//! A file only ever grows, so no crash can spoil what it already holds. The format is described in
//! `docs/checkpoints.md`.

mod header;
mod lock;
mod record;
#[cfg(test)]
mod tests;
mod values;
mod writer;

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use rangemap::RangeSet;

pub(crate) use self::header::{Header, Opening};
pub(crate) use self::lock::Claim;
pub(crate) use self::record::{LEN as RECORD_LEN, Record};
pub(crate) use self::writer::{Writer, record_during};

use self::values::Values;
use crate::count::{CountError, Plan, Shard, run};
use crate::monitor::Monitor;

/// Records are read in this many bytes at a time.
const CHUNK: usize = record::LEN << 15;

/// What is wrong with a checkpoint file.
#[derive(Debug, thiserror::Error)]
pub enum FileProblem {
    /// It cannot be opened.
    #[error("cannot open it: {0}")]
    Open(io::Error),
    /// Reading failed.
    #[error("cannot read it: {0}")]
    Read(io::Error),
    /// Writing failed, as on a full disk.
    #[error("cannot write it: {0}; the records before this are intact")]
    Write(io::Error),
    /// Another count has it locked.
    #[error("another process is using it")]
    InUse,
    /// It was deleted or replaced while a count was writing it.
    #[error("it was deleted or moved during the count, so the work is not saved there")]
    Gone,
    /// It has a second header among its records.
    #[error("it is several checkpoints joined into one; give merge the separate files")]
    Joined,
    /// It is some other kind of file.
    #[error("it is not a queens checkpoint")]
    Foreign,
    /// It has a format version that this release does not know.
    #[error("it has format version {0:?}, and this release reads only {v}", v = header::VERSION)]
    Version(String),
    /// The header fails its checksum, so nothing says what the records belong to.
    #[error("its header is damaged; move it away to count its units again")]
    DamagedHeader,
    /// It belongs to another board, method or shard.
    #[error("it is for {found}, not for {wanted}")]
    OtherCount {
        /// What the file counts.
        found: String,
        /// What was asked for, or what the other files count.
        wanted: String,
    },
    /// Its writer cut the same count into other units.
    #[error("its plan's fingerprint is not this release's, so its unit numbers mean other units")]
    OtherPlan,
}

impl FileProblem {
    /// Whether the disk is at fault, and not the file or its name.
    pub fn is_disk_failure(&self) -> bool {
        match self {
            Self::Open(error) => {
                matches!(error.kind(), ErrorKind::StorageFull | ErrorKind::QuotaExceeded)
            }
            Self::Read(error) => error.kind() != ErrorKind::IsADirectory,
            problem => matches!(problem, Self::Write(_) | Self::Gone),
        }
    }

    pub(crate) fn at(self, path: &Path) -> CountError {
        CountError::File { path: path.to_owned(), problem: self }
    }
}

/// How far a count, or a shard of one, has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Progress {
    /// The units that are recorded.
    pub units_done: u64,
    /// All of its units.
    pub units: u64,
    /// The recorded units' share of the expected work, from 0 to 1.
    pub fraction: f64,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        // Rounded down, so that an unfinished count never shows as 100%.
        let most = if self.units_done < self.units { 999.0 } else { 1000.0 };
        let percent = (self.fraction * 1000.0).floor().min(most) / 10.0;
        write!(f, "{percent:.1}% of the work is done ({} of {} units)", self.units_done, self.units)
    }
}

/// A checkpoint that was read.
#[derive(Clone, Debug)]
pub struct Source {
    /// Where it is.
    pub path: PathBuf,
    /// The shard that it is for, unless it ends before its header does.
    pub shard: Option<Shard>,
    /// How many of its records failed their checksum, and were left out.
    pub damaged: u64,
}

/// The units of one plan that some checkpoints hold.
pub(crate) struct Ledger {
    pub plan: Plan,
    pub values: Values,
    pub sources: Vec<Source>,
}

impl Ledger {
    pub fn new(plan: Plan) -> Self {
        Self { values: Values::new(plan.units()), plan, sources: Vec::new() }
    }

    /// Adds the records that follow a header. Gives the bytes that whole records take.
    pub fn read(
        &mut self,
        path: &Path,
        header: &Header,
        mut records: impl Read,
        monitor: &Monitor,
    ) -> Result<u64, CountError> {
        let source = self.sources.len();
        self.sources.push(Source { path: path.to_owned(), shard: Some(header.shard), damaged: 0 });
        let (mut chunk, mut len) = (Vec::new(), 0);
        let seed = header.checksum();
        loop {
            monitor.check()?;
            chunk.clear();
            (records.by_ref().take(CHUNK as u64).read_to_end(&mut chunk))
                .map_err(|error| FileProblem::Read(error).at(path))?;
            if memchr::memmem::find(&chunk, header::MAGIC.as_bytes()).is_some() {
                return Err(FileProblem::Joined.at(path));
            }
            for bytes in chunk.as_chunks().0 {
                match Record::decode(bytes, seed).filter(|record| record.unit < self.plan.units()) {
                    Some(record) => self.insert(record, source)?,
                    None => self.sources[source].damaged += 1,
                }
                len += record::LEN as u64;
            }
            if chunk.len() < CHUNK {
                return Ok(len);
            }
        }
    }

    fn insert(&mut self, record: Record, source: usize) -> Result<(), CountError> {
        self.values.insert(record, source).map_err(|(value, earlier)| CountError::Conflict {
            unit: record.unit,
            values: [value, record.value],
            paths: [earlier, source].map(|source| self.sources[source].path.clone()).into(),
        })
    }

    /// Those of the units that no checkpoint holds.
    pub fn missing(&self, units: &RangeSet<u64>) -> RangeSet<u64> {
        units.iter().flat_map(|run| self.values.gaps(run.clone())).collect()
    }

    pub fn progress(&self, units: &RangeSet<u64>, missing: &RangeSet<u64>) -> Progress {
        let len = |set: &RangeSet<u64>| set.iter().map(|run| run.end - run.start).sum::<u64>();
        let [all, left] = [units, missing].map(|set| run::cost_of(&self.plan, set));
        let fraction = if missing.is_empty() { 1.0 } else { 1.0 - left / all };
        Progress { units_done: len(units) - len(missing), units: len(units), fraction }
    }
}
