//! Options that several commands share.

use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use queens::count::MAX_EMPTY_SIZE;
use queens::notation::{Base, Format, Style};
use queens::{Monitor, Threads};
use strum::VariantNames;

use crate::exit::Failure;

/// Parses one of the library's named choices.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

/// Parses a time in seconds.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    seconds.ok_or("expected a number of seconds, such as 10 or 0.5")
}

/// Parses the sizes `A..B`, with B included, or one size.
pub fn sizes(text: &str) -> Result<RangeInclusive<u32>, String> {
    let ends = ["..=", "..", "-"].iter().find_map(|separator| text.split_once(separator));
    let (first, last) = ends.unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last && last <= MAX_EMPTY_SIZE => Ok(first..=last),
        _ => Err(format!(
            "expected sizes from 0 to {MAX_EMPTY_SIZE}, the smaller first, such as 4..20"
        )),
    }
}

#[derive(Args)]
pub struct ThreadOptions {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=Threads::MAX as i64))]
    threads: Option<u16>,
}

impl ThreadOptions {
    pub fn get(&self) -> Threads {
        Threads::new(self.threads.map_or(0, usize::from))
    }
}

#[derive(Args)]
pub struct TimeOptions {
    /// Give up on a board after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
}

impl TimeOptions {
    /// A monitor whose time runs from now.
    pub fn start(&self) -> Monitor {
        self.time_limit.into_iter().fold(Monitor::default(), Monitor::with_time_limit)
    }
}

#[derive(Args)]
pub struct FormatOptions {
    /// How to print a solution [default: board up to size 100, columns above]
    #[arg(long, value_name = "F", value_parser = one_of::<Format>())]
    format: Option<Format>,
}

impl FormatOptions {
    pub fn style(&self, base: Base, size: u32) -> Result<Style, Failure> {
        let format = self.format.unwrap_or(Format::default_for(size));
        Style::new(format, base, size).map_err(Failure::bad_input)
    }
}
