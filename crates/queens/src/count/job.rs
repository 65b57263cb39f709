//! One run of a count or of a shard, which may pick up where a checkpoint left off.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::time::Duration;

use rangemap::RangeSet;

use super::record::{
    Claim, FileProblem, Header, Ledger, Opening, Progress, Record, Writer, record_during,
};
use super::{Count, CountError, CountOptions, Forecast, Method, Plan, Shard, forecast, run};
use crate::board::Board;
use crate::memory::OutOfMemory;
use crate::monitor::Monitor;

/// A count of a smaller board takes too little memory to be worth checking.
const LARGE_SIZE: u32 = 21;

/// A count that is planned, with its checkpoint read and locked, and ready to run.
///
/// [`count`](crate::count()) does all this in one call. Use a job to run a shard, or to see what is
/// left before starting.
pub struct Job<'a> {
    options: &'a CountOptions,
    plan: Plan,
    shard: Shard,
    missing: RangeSet<u64>,
    /// The sum of the units that are not missing.
    sum: u128,
    progress: Progress,
    damaged: u64,
    writer: Option<Writer>,
    lock_failure: Option<io::Error>,
}

impl<'a> Job<'a> {
    /// Plans the shard, and opens [`CountOptions::checkpoint`] if there is one. A file that is
    /// refused is left as it was.
    pub fn new(board: &Board, shard: Shard, options: &'a CountOptions) -> Result<Self, CountError> {
        // A count that cannot start must leave no file behind.
        options.check()?;
        let Some(path) = &options.checkpoint else {
            return match shard {
                Shard::WHOLE => Self::fresh(board, shard, options)?.check_memory(),
                _ => Err(CountError::NeedsCheckpoint),
            };
        };
        let planned = (!path.exists())
            .then(|| Self::fresh(board, shard, options)?.check_memory())
            .transpose()?;
        let Claim { file, lock_failure } = Claim::new(path).map_err(|problem| problem.at(path))?;
        let (mut job, header, records_len) =
            Self::resumed(board, shard, options, path, &file, planned)?;
        job.writer = Some(Writer::new(path, file, &header, records_len)?);
        job.lock_failure = lock_failure;
        if records_len.is_some() { job.check_memory() } else { Ok(job) }
    }

    /// Times samples of what [`Job::run`] would do, for up to half a minute. The checkpoint, which
    /// may be absent or in use, is only read.
    pub fn forecast(
        board: &Board,
        shard: Shard,
        options: &'a CountOptions,
    ) -> Result<(Plan, Forecast), CountError> {
        options.check()?;
        let job = match options.checkpoint.as_ref().filter(|path| path.exists()) {
            Some(path) => {
                let file = File::open(path).map_err(|error| FileProblem::Open(error).at(path))?;
                Self::resumed(board, shard, options, path, &file, None)?.0
            }
            None => Self::fresh(board, shard, options)?,
        };
        let forecast = forecast::forecast(&job.plan, &job.missing, options)?;
        Ok((job.plan, forecast))
    }

    fn fresh(board: &Board, shard: Shard, options: &'a CountOptions) -> Result<Self, CountError> {
        let plan = Plan::with(board, options, None)?;
        Ok(Self::after(Ledger::new(plan), shard, options))
    }

    /// Also gives the header that the file has or should get and, if it has one, the length of
    /// its whole records.
    fn resumed(
        board: &Board,
        shard: Shard,
        options: &'a CountOptions,
        path: &Path,
        file: &File,
        planned: Option<Self>,
    ) -> Result<(Self, Header, Option<u64>), CountError> {
        let refuse = |problem: FileProblem| problem.at(path);
        let len = file.metadata().map_err(FileProblem::Read).map_err(refuse)?.len();
        let mut reader = BufReader::new(file.take(len));
        match Header::read(&mut reader).map_err(refuse)? {
            Opening::Cut(bytes) => {
                let job = planned.map_or_else(|| Self::fresh(board, shard, options), Ok)?;
                let header = Header::new(&job.plan, shard);
                match header.bytes().starts_with(&bytes) {
                    true => Ok((job, header, None)),
                    false => Err(refuse(FileProblem::DamagedHeader)),
                }
            }
            Opening::Header(header) => {
                // Another release may have thought another method faster.
                let is_free = options.method == Method::Auto && header.board == *board;
                let (method, starts) = (
                    if is_free { header.method } else { options.method },
                    header.starts.as_deref(),
                );
                let mut ledger = Ledger::new(Plan::with(
                    board,
                    &CountOptions { method, ..options.clone() },
                    starts,
                )?);
                header.check_plan(&Header::new(&ledger.plan, shard)).map_err(refuse)?;
                header.check_shard(shard).map_err(refuse)?;
                let records_len = ledger.read(path, &header, reader, &options.monitor)?;
                Ok((Self::after(ledger, shard, options), header, Some(records_len)))
            }
        }
    }

    fn after(ledger: Ledger, shard: Shard, options: &'a CountOptions) -> Self {
        let units = shard.units(&ledger.plan);
        let missing = ledger.missing(&units);
        Self {
            options,
            shard,
            sum: ledger.values.sum(),
            progress: ledger.progress(&units, &missing),
            damaged: ledger.sources.iter().map(|source| source.damaged).sum(),
            missing,
            plan: ledger.plan,
            writer: None,
            lock_failure: None,
        }
    }

    /// The plan, with the checkpoint's method if the choice was left open.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// How much of the shard the checkpoint already holds.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// How many of the checkpoint's records failed their checksum, and were left out.
    pub fn damaged(&self) -> u64 {
        self.damaged
    }

    /// Why the checkpoint could not be locked, as on some cluster file systems. The job still runs,
    /// but nothing keeps a second one out of the file.
    pub fn lock_failure(&self) -> Option<&io::Error> {
        self.lock_failure.as_ref()
    }

    /// How long the rest takes on a fast processor, by a model that measures nothing.
    pub fn rough_duration(&self) -> Duration {
        let seconds = run::cost_of(&self.plan, &self.missing) * 1e-9;
        forecast::duration(seconds / forecast::cores(self.options) as f64)
    }

    /// Counts the missing units. Only [`Shard::WHOLE`] has a count: other shards' checkpoints must
    /// be [merged](super::Merged).
    pub fn run(mut self) -> Result<Option<Count>, CountError> {
        let Some(writer) = self.take_writer() else {
            return self.count_missing(&self.options.monitor, |_| ());
        };
        // A whole count can still print its answer, but a shard has nothing but its file.
        let outcome = self.run_saving(|records| {
            writer.save(&records)?;
            if self.shard == Shard::WHOLE { Ok(()) } else { writer.check_in_place() }
        });
        if let Err(CountError::Stopped(_)) = outcome {
            writer.check_in_place()?;
        }
        outcome
    }

    pub(super) fn take_writer(&mut self) -> Option<Writer> {
        self.writer.take()
    }

    /// Runs, and hands the finished units to `save`.
    pub(super) fn run_saving(
        &self,
        save: impl FnMut(Vec<Record>) -> Result<(), CountError>,
    ) -> Result<Option<Count>, CountError> {
        let monitor = self.options.monitor.part();
        record_during(&monitor, |finished| self.count_missing(&monitor, finished), save)
    }

    fn count_missing(
        &self,
        monitor: &Monitor,
        finished: impl Fn(Record) + Sync,
    ) -> Result<Option<Count>, CountError> {
        let (mut sum, options) =
            (self.sum, CountOptions { monitor: monitor.clone(), ..self.options.clone() });
        self.options.monitor.set_head_start(self.progress.fraction);
        run::run(&self.plan, &self.missing, &options, &self.plan.tuning(), |unit, value| {
            finished(Record { unit, value });
            sum += value;
            Ok(())
        })?;
        (self.shard == Shard::WHOLE).then(|| Count::checked(&self.plan, sum)).transpose()
    }

    /// Refuses a count whose lists and tables would not fit.
    fn check_memory(self) -> Result<Self, CountError> {
        if self.plan.board().size() >= LARGE_SIZE {
            OutOfMemory::check(forecast::memory::bytes(&self.plan, &self.missing, self.options))?;
        }
        Ok(self)
    }
}
