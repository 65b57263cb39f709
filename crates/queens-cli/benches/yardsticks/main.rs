//! Times whole `queens` processes, beside the yardstick programs where they are given.
//!
//! `cargo bench --bench yardsticks -- --help` lists the options. It prints Markdown tables.

mod awkward;
mod boards;
#[path = "../../../queens/tests/library/families.rs"]
mod families;
mod jobs;
mod timing;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Options {
    /// Which tables to measure [default: all]
    tables: Vec<Table>,
    /// A folder with any of the programs cpu, bitmask, estimate, greedy and weighted
    #[arg(long, value_name = "FOLDER")]
    yardsticks: Option<PathBuf>,
    /// A folder with CSPLib's boards in blocked/ and diagonals/, each with its answers.tsv
    #[arg(long, value_name = "FOLDER")]
    csplib: Option<PathBuf>,
    /// An earlier release of queens, to time in the same run
    #[arg(long, value_name = "PROGRAM")]
    release: Option<PathBuf>,
    /// How long a job may take, in the tables that compare with the release
    #[arg(long, value_name = "SECONDS", default_value_t = 100)]
    patience: u32,
    /// Picks the awkward boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The largest board to count in full
    #[arg(long, value_name = "N", default_value_t = 22)]
    largest: u32,
    /// Passed by Cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Table {
    Count,
    Shards,
    Forecast,
    Solve,
    List,
    Complete,
    First,
    Awkward,
    Sampling,
    Teaching,
}

impl Options {
    fn yardstick(&self, name: &str) -> Option<PathBuf> {
        Some(self.yardsticks.as_ref()?.join(name)).filter(|path| path.exists())
    }
}

fn main() {
    let options = Options::parse();
    let tables = if options.tables.is_empty() { Table::value_variants() } else { &options.tables };
    for table in tables {
        println!(
            "\n## {table:?}\n\n| Job | Time | Peak memory | Beside | Its time | Ratio |\n|---|---|---|---|---|---|"
        );
        match table {
            Table::Count => jobs::count(&options),
            Table::Shards => jobs::shards(&options),
            Table::Forecast => jobs::forecast(),
            Table::Solve => jobs::solve(&options),
            Table::List => jobs::list(&options),
            Table::Complete => boards::complete(&options),
            Table::First => awkward::first_solutions(&options),
            Table::Sampling => jobs::sampling(&options),
            Table::Teaching => jobs::teaching(),
            Table::Awkward => awkward::families(&options),
        }
    }
}
