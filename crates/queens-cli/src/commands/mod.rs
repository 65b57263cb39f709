//! A file for each command.

mod bench;
mod cnf;
mod completions;
mod count;
mod estimate;
mod generate;
mod list;
mod man;
mod merge;
mod sample;
mod serve;
mod show;
mod solve;
mod trace;
mod verify;

use crate::exit::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    List(list::List),
    Count(count::Count),
    Estimate(estimate::Estimate),
    Sample(sample::Sample),
    Generate(generate::Generate),
    Merge(merge::Merge),
    Verify(verify::Verify),
    Show(show::Show),
    Trace(trace::Trace),
    Serve(serve::Serve),
    Bench(bench::Bench),
    Cnf(cnf::Cnf),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Solve(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Estimate(command) => command.run(),
            Self::Sample(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Show(command) => command.run(),
            Self::Trace(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Cnf(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
