use std::io::{self, BufWriter, Write, stdout};
use std::path::PathBuf;
use std::time::Instant;

use queens::CountOptions;
use queens::count::{CountError, Difference, Merged, UnitRow};

use super::count::{MachineOptions, damage, report};
use crate::exit::{Exit, Failure, Outcome, despite_pipe, tell};
use crate::{progress, signals};

/// Add up the checkpoints of a count's shards
#[derive(clap::Args)]
#[command(after_help = "\
While units are missing, the exit status is 3 and the message names the shards to run again.

Examples:
  queens merge shards/*.ckpt
  queens merge shards/*.ckpt --recheck 1 --simd portable
  queens merge shards/*.ckpt --units > units.csv")]
pub struct Merge {
    /// Files written by `queens count --checkpoint`; they may overlap, or still be growing
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a JSON object, with the count as a string, or null while units are missing
    #[arg(long)]
    json: bool,
    /// Count this percentage of the units again, picked at random, and name any that differ
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    recheck: Option<f64>,
    /// Print each unit's row sets and value as CSV, in place of the total
    #[arg(long, conflicts_with = "json")]
    units: bool,
    #[command(flatten, next_help_heading = "For --recheck")]
    machine: MachineOptions,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
    percent.ok_or("expected a percentage from 0 to 100, such as 1 or 0.05")
}

impl Merge {
    pub fn run(self) -> Outcome {
        let (options, start) = (self.machine.get(), Instant::now());
        let merged = Merged::read(&self.files, &options.monitor)?;
        for source in merged.sources() {
            let path = source.path.display();
            if source.shard.is_none() {
                tell(format_args!("{path}: it ends within its header, so it holds no units"));
            } else if source.damaged > 0 {
                tell(format_args!("{path}: {}", damage(source.damaged)));
            }
        }
        let mut report = report(merged.plan());
        if let Some(percent) = self.recheck {
            let rechecked = || {
                report["rechecked"] = recheck(&merged, percent, &options)?.into();
                Ok(Exit::Done)
            };
            match signals::stopping(
                &options.monitor,
                || "stopped during the recheck".into(),
                rechecked,
            )? {
                Exit::Done => {}
                stopped => return Ok(stopped),
            }
        }
        let count = merged.count();
        let written = if self.units {
            write_units(&merged)
        } else if self.json {
            let progress = merged.progress();
            report["units"] = progress.units.into();
            report["units_done"] = progress.units_done.into();
            report["fraction_done"] = progress.fraction.into();
            report["seconds"] = start.elapsed().as_secs_f64().into();
            match &count {
                Ok(count) => report["count"] = count.total.to_string().into(),
                Err(CountError::Incomplete { unfinished, .. }) => {
                    report["shards"] = unfinished.of.into();
                    report["missing_shards"] = unfinished.list().into();
                }
                Err(_) => {}
            }
            writeln!(stdout(), "{report}")
        } else {
            count.iter().try_for_each(|count| writeln!(stdout(), "{}", count.total))
        };
        count?;
        despite_pipe(written, Exit::Done)
    }
}

/// Gives the number of units that were confirmed.
fn recheck(merged: &Merged, percent: f64, options: &CountOptions) -> Result<u64, Failure> {
    let recheck = progress::show(&options.monitor, || merged.recheck(percent / 100.0, options))??;
    for Difference { unit, path, recorded, recomputed } in &recheck.differences {
        let path = path.display();
        tell(format_args!("unit {unit} is {recorded} in {path}, but {recomputed} when recomputed"));
    }
    let (units, differing) = (recheck.units, recheck.differences.len());
    if differing > 0 {
        let cause = format!("{differing} of the {units} rechecked units came out differently");
        return Err(Failure::NoAnswer(format!("{cause}, so there is no count")));
    }
    tell(format_args!(
        "rechecked {units} of {} recorded units, and all agree",
        merged.progress().units_done
    ));
    Ok(units)
}

fn write_units(merged: &Merged) -> io::Result<()> {
    let mut out = BufWriter::new(stdout().lock());
    writeln!(out, "unit,kind,even_rows,odd_rows,columns,value")?;
    for UnitRow { unit, kind, rows: [even, odd], columns, value } in merged.units() {
        let columns = columns.map(|columns| columns.to_string()).unwrap_or_default();
        writeln!(out, "{unit},{kind},{even},{odd},{columns},{value}")?;
    }
    out.flush()
}
