//! A checkpoint that nobody asked for: it starts once a count turns out long, and goes when it ends.
//!
//! It is a favour, so no trouble with it may cost the count.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::ledger::{Claim, FileProblem, Header, Progress, Record, Writer};
use crate::board::Board;
use crate::count::{Count, CountError, CountOptions, Job, Shard};

/// Where and when a count saves itself.
#[derive(Clone, Debug)]
pub struct Autosave {
    /// The folder for the checkpoints. It is made when the first is.
    pub folder: PathBuf,
    /// How long a count runs before it gets one.
    pub delay: Duration,
}

/// What became of a count's own checkpoint.
#[derive(Debug)]
pub enum Notice<'a> {
    /// An earlier run left this one, and the count carries on from it.
    Resuming(&'a Path, Progress),
    /// This one is being written from now on.
    Saving(&'a Path),
    /// The count goes on without one.
    NotSaving(CountError),
}

impl Autosave {
    /// Like [`count`](crate::count()), with a checkpoint in the folder in place of the options' own.
    pub fn count(
        &self,
        board: &Board,
        options: &CountOptions,
        notify: impl Fn(Notice),
    ) -> Result<Count, CountError> {
        let (start, path) = (Instant::now(), self.path(board, options));
        let [saved, unsaved] = [Some(path.clone()), None]
            .map(|checkpoint| CountOptions { checkpoint, ..options.clone() });
        let earlier = path.exists().then(|| Job::new(board, Shard::WHOLE, &saved));
        let mut is_due = earlier.is_none();
        let mut job = match earlier {
            Some(Err(error @ (CountError::File { .. } | CountError::Conflict { .. }))) => {
                notify(Notice::NotSaving(error));
                Job::new(board, Shard::WHOLE, &unsaved)?
            }
            Some(job) => job.inspect(|job| notify(Notice::Resuming(&path, job.progress())))?,
            None => Job::new(board, Shard::WHOLE, &unsaved)?,
        };
        let (mut writer, mut waiting) = (job.take_writer(), Vec::new());
        let mut is_ours = writer.is_some();
        let count = job.run_saving(|records: Vec<Record>| {
            waiting.extend(records);
            let mut outcome = Ok(());
            if is_due && start.elapsed() >= self.delay {
                outcome = self.create(&path, &job).map(|new| writer = Some(new));
                (is_due, is_ours) = (false, writer.is_some());
                writer.iter().for_each(|_| notify(Notice::Saving(&path)));
            }
            if !is_due {
                let records = std::mem::take(&mut waiting);
                let saved = writer
                    .as_ref()
                    .map_or(outcome, |writer| writer.save(&records).and(writer.check_in_place()));
                if let Err(error) = saved {
                    writer = None;
                    notify(Notice::NotSaving(error));
                }
            }
            Ok(())
        })?;
        drop(writer);
        if is_ours {
            // A file that stays only makes the next such count instant.
            let _ = fs::remove_file(&path);
        }
        Ok(count.expect("the whole of a count has a total"))
    }

    fn path(&self, board: &Board, options: &CountOptions) -> PathBuf {
        let question = (board, options.unique, options.method.to_string());
        let question = serde_json::to_vec(&question).expect("it is numbers and strings");
        self.folder.join(format!("count-{}-{:08x}.ckpt", board.size(), crc32fast::hash(&question)))
    }

    fn create(&self, path: &Path, job: &Job) -> Result<Writer, CountError> {
        let refuse = |problem: FileProblem| problem.at(path);
        fs::create_dir_all(&self.folder).map_err(FileProblem::Open).map_err(refuse)?;
        let Claim { file, .. } = Claim::new(path).map_err(refuse)?;
        // A twin that started about when this count did has been here first.
        if !file.metadata().is_ok_and(|metadata| metadata.len() == 0) {
            return Err(refuse(FileProblem::InUse));
        }
        Writer::new(path, file, &Header::new(job.plan(), Shard::WHOLE), None)
    }
}
