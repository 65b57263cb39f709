//! Adding up checkpoints, and checking what they hold.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use rangemap::RangeSet;

use super::ledger::{FileProblem, Header, Ledger, Opening, Progress, Source};
use super::shard;
use crate::board::Symmetry;
use crate::count::plan::Unit;
use crate::count::split::Parity;
use crate::count::split::tuning::Tuning;
use crate::count::{Count, CountError, CountOptions, MAX_EMPTY_SIZE, Plan, Shard, run};
use crate::monitor::Monitor;
use crate::random::Random;

/// The units that some checkpoints of one count hold between them.
pub struct Merged {
    ledger: Ledger,
    missing: RangeSet<u64>,
}

/// The shards that hold the missing units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfinished {
    /// Their numbers.
    pub shards: RangeSet<u64>,
    /// How many shards the count was cut into.
    pub of: u64,
}

/// The result of [`Merged::recheck`].
#[derive(Clone, Debug, Default)]
pub struct Recheck {
    /// How many units were counted again.
    pub units: u64,
    /// Those that came out differently, by rising number.
    pub differences: Vec<Difference>,
}

/// A unit whose recorded value was not confirmed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Its number.
    pub unit: u64,
    /// A checkpoint that has it.
    pub path: PathBuf,
    /// The value there.
    pub recorded: u128,
    /// The value now.
    pub recomputed: u128,
}

/// A recorded unit. Sets of rows and columns are masks, with bit i for line i.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitRow {
    /// Its number.
    pub unit: u64,
    /// `split`, `search`, `start`, `half-turn` or `quarter-turn`.
    pub kind: &'static str,
    /// The even and the odd rows that black takes, or that a search starts with. The tightest method has none.
    pub rows: [u32; 2],
    /// The columns that a search starts with.
    pub columns: Option<u32>,
    /// What it adds to the sum.
    pub value: u128,
}

impl Merged {
    /// Reads the checkpoints, which may overlap and may still be growing.
    pub fn read(paths: &[impl AsRef<Path>], monitor: &Monitor) -> Result<Self, CountError> {
        let (mut first, mut cut) = (None, Vec::new());
        for path in paths.iter().map(AsRef::as_ref) {
            let refuse = |problem: FileProblem| problem.at(path);
            let file = File::open(path).map_err(FileProblem::Open).map_err(refuse)?;
            let mut reader = BufReader::new(file);
            let Opening::Header(header) = Header::read(&mut reader).map_err(refuse)? else {
                cut.push(Source { path: path.to_owned(), shard: None, damaged: 0 });
                continue;
            };
            let (ledger, wanted) = match &mut first {
                Some(first) => first,
                None => {
                    let Header { method, unique, .. } = header;
                    let options = CountOptions {
                        method,
                        unique,
                        monitor: monitor.clone(),
                        ..Default::default()
                    };
                    let plan = Plan::with(&header.board, &options, header.starts.as_deref())?;
                    let wanted = Header::new(&plan, Shard::WHOLE);
                    first.insert((Ledger::new(plan), wanted))
                }
            };
            header.check_plan(wanted).map_err(|problem| {
                match (problem, ledger.sources.first()) {
                    (FileProblem::OtherCount { found, wanted }, Some(Source { path, .. })) => {
                        let wanted = format!("{wanted} as {} is", path.display());
                        refuse(FileProblem::OtherCount { found, wanted })
                    }
                    (problem, _) => refuse(problem),
                }
            })?;
            ledger.read(path, &header, reader, monitor)?;
        }
        let (mut ledger, _) = first.ok_or(CountError::NothingRecorded)?;
        ledger.sources.append(&mut cut);
        let missing = ledger.missing(&Shard::WHOLE.units(&ledger.plan));
        Ok(Self { ledger, missing })
    }

    /// The count that the files belong to.
    pub fn plan(&self) -> &Plan {
        &self.ledger.plan
    }

    /// The files.
    pub fn sources(&self) -> &[Source] {
        &self.ledger.sources
    }

    /// How far the whole count is.
    pub fn progress(&self) -> Progress {
        self.ledger.progress(&Shard::WHOLE.units(self.plan()), &self.missing)
    }

    /// The total, once no unit is missing.
    pub fn count(&self) -> Result<Count, CountError> {
        if self.missing.is_empty() {
            return Count::checked(self.plan(), self.ledger.values.sum());
        }
        // Where the files cut the count in several ways, the way that most of them have.
        let shards = self.sources().iter().filter_map(|source| source.shard);
        let mut counts: Vec<_> = shards.map(Shard::count).collect();
        counts.sort_unstable();
        let of = counts.chunk_by(u64::eq).max_by_key(|same| same.len()).map_or(1, |same| same[0]);
        let unfinished = Unfinished { shards: shard::owners(self.plan(), of, &self.missing), of };
        Err(CountError::Incomplete { progress: self.progress(), unfinished })
    }

    /// Counts a share, from 0 to 1, of the recorded units again. They are picked at random, and
    /// sieved to another depth than a count would choose.
    pub fn recheck(&self, share: f64, options: &CountOptions) -> Result<Recheck, CountError> {
        let mut left = self.progress().units_done;
        let units = ((left as f64 * share).ceil() as u64).min(left);
        let (mut rng, mut wanted) = (Random::new(Random::fresh_seed()), units);
        let mut picked = RangeSet::new();
        for record in self.ledger.values.iter() {
            if (rng.below(left as usize) as u64) < wanted {
                options.monitor.check()?;
                picked.insert(record.unit..record.unit + 1);
                wanted -= 1;
            }
            left -= 1;
        }
        // A narrower window makes other layers, and no families make other lists, at little cost.
        let most_window_bits = (self.plan().board().size().min(MAX_EMPTY_SIZE) * 2 / 3).max(2);
        let tuning = Tuning { most_window_bits, family_bytes: 0.0, ..Tuning::default() };
        let mut differences = Vec::new();
        run::run(self.plan(), &picked, options, &tuning, |unit, recomputed| {
            let (recorded, source) = self.ledger.values.get(unit).expect("it was picked from them");
            if recorded != recomputed {
                let path = self.sources()[source].path.clone();
                differences.push(Difference { unit, path, recorded, recomputed });
            }
            Ok(())
        })?;
        differences.sort_by_key(|difference| difference.unit);
        Ok(Recheck { units, differences })
    }

    /// The recorded units, by rising number.
    pub fn units(&self) -> impl Iterator<Item = UnitRow> {
        let size = self.plan().board().size().min(MAX_EMPTY_SIZE);
        self.ledger.values.iter().map(move |record| {
            let kind = |rotation| match rotation {
                Symmetry::HalfTurn => "half-turn",
                Symmetry::QuarterTurn => "quarter-turn",
                _ => "search",
            };
            let (kind, rows, columns) = match self.plan().unit(record.unit) {
                Unit::Split(unit) => ("split", unit.rows, None),
                Unit::Search(search, index) => {
                    let (rows, columns) = search.start(index);
                    (kind(search.rotation), rows, Some(columns))
                }
                Unit::Start(..) => ("start", 0, None),
                Unit::Unchanged(_, rotation) => (kind(rotation), 0, None),
            };
            let rows = [Parity::Even, Parity::Odd].map(|parity| rows & parity.all(size));
            UnitRow { unit: record.unit, kind, rows, columns, value: record.value }
        })
    }
}

impl Unfinished {
    /// The shards as Slurm's `--array` takes them, such as `3,5-7`.
    pub fn list(&self) -> String {
        let runs = self.shards.iter().map(|run| match run.end - 1 {
            last if last == run.start => last.to_string(),
            last => format!("{}-{last}", run.start),
        });
        runs.collect::<Vec<_>>().join(",")
    }
}

impl std::fmt::Display for Unfinished {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MOST_RUNS: usize = 5000;
        if self.of == 1 {
            return f.write_str("run the count again to finish it");
        }
        let shown = Self { shards: self.shards.iter().take(MOST_RUNS).cloned().collect(), ..*self };
        let more = if self.shards.len() > MOST_RUNS { " and more" } else { "" };
        write!(f, "of the {} shards, run these again: {}{more}", self.of, shown.list())
    }
}
