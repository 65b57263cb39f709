mod measure;
mod nodes;
mod plot;
mod table;

use std::io::{Write, stdout};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use self::measure::{Row, Timer};
use self::table::Table;
use crate::exit::{Exit, Failure, Outcome};
use crate::options::{ThreadOptions, seconds, sizes};

const EXAMPLES: &str = "\
Examples:
  queens bench 4..20                        a table, a row for each size
  queens bench 4..20 --budget 60            give each method a minute
  queens bench 4..12 --nodes                why backtracking wins
  queens bench 4..16 --csv > times.csv      for a spreadsheet
  queens bench 4..16 --plot times.svg       draw it too, on a log scale";

/// Time each method for each board size
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// The sizes, B included, or one size
    #[arg(value_name = "A..B", default_value = "4..16", value_parser = sizes)]
    sizes: RangeInclusive<u32>,
    /// Drop a method once it takes longer than this
    #[arg(long, alias = "time-limit", value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    budget: Duration,
    /// Compare how many positions each search looks at, instead of times
    #[arg(long, conflicts_with = "plot")]
    nodes: bool,
    /// Print CSV, with times in seconds, instead of a table
    #[arg(long)]
    csv: bool,
    /// Draw the times on a log scale
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadOptions,
}

pub(super) fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = text.to_ascii_lowercase().ends_with(".svg");
    is_svg.then(|| text.into()).ok_or("this is an SVG picture, so its name must end in .svg")
}

impl Bench {
    pub fn run(self) -> Outcome {
        if self.nodes {
            return nodes::print(self.sizes, self.budget, self.csv);
        }
        let threads = self.threads.get().get();
        // Drawn first, to fail before the work, and after each row, so that Ctrl-C loses nothing.
        self.draw(&[], threads).map_err(Failure::BadInput)?;
        let table = if self.csv { Table::Csv } else { Table::Aligned { budget: self.budget } };
        writeln!(stdout(), "{}", table.head(threads))?;
        let mut timer = Timer::new(self.budget, threads);
        let mut rows = Vec::new();
        for size in self.sizes.clone() {
            let row = timer.row(size)?;
            writeln!(stdout(), "{}", table.line(&row, threads))?;
            rows.push(row);
            self.draw(&rows, threads).map_err(Failure::NoAnswer)?;
        }
        Ok(Exit::Done)
    }

    fn draw(&self, rows: &[Row], threads: usize) -> Result<(), String> {
        let Some(path) = &self.plot else { return Ok(()) };
        plot::draw(path, &self.sizes, rows, threads)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    }
}
