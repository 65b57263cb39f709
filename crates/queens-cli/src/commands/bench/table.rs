//! The rows as text. Each is printed as soon as it is measured, so the widths are fixed.

use std::time::Duration;

use super::measure::{Job, Row, Time};

const WIDTHS: [usize; 10] = [2, 14, 13, 10, 10, 10, 10, 10, 10, 9];
const CSV_HEAD: &str = "n,solutions,unique,first_seconds,textbook_seconds,bitmask_seconds,\
                        split_seconds,split_threads_seconds,speed_up,threads,exhaustive_seconds";

pub enum Table {
    Aligned { budget: Duration },
    Csv,
}

impl Table {
    pub fn head(&self, threads: usize) -> String {
        let many = if threads == 1 { "threads".into() } else { format!("{threads} threads") };
        let lines = [
            [
                "", "", "", "find the", "count by", "count by", "count by", "count by", "split on",
                "",
            ],
            [
                "n",
                "solutions",
                "unique",
                "first",
                "exhaustion",
                "textbook",
                "bitmask",
                "split",
                &many,
                "speed-up",
            ],
        ];
        match self {
            Self::Aligned { .. } => lines.map(aligned).join("\n"),
            Self::Csv => CSV_HEAD.into(),
        }
    }

    pub fn line(&self, row: &Row, threads: usize) -> String {
        let mut cells = vec![Some(row.size.to_string())];
        cells.extend([row.solutions, row.unique].map(|count| Some(count?.to_string())));
        match *self {
            Self::Aligned { budget } => {
                cells.extend(row.times.map(|time| match time {
                    Time::Took(time) => Some(readable(time.as_secs_f64())),
                    Time::Late => Some(format!("> {} s", budget.as_secs_f64())),
                    Time::NotRun => None,
                }));
                cells.push(row.speed_up().map(|ratio| format!("{ratio:.2}x")));
                aligned(cells.iter().map(|cell| cell.as_deref().unwrap_or("-")))
            }
            Self::Csv => {
                cells.extend(row.times.map(|time| Some(format!("{:.9}", time.seconds()?))));
                cells.push(row.speed_up().map(|ratio| format!("{ratio:.3}")));
                cells.push(Some(threads.to_string()));
                // It comes last, so that scripts find the other columns in their places.
                let exhaustive = cells.remove(3 + Job::Exhaustive as usize);
                cells.push(exhaustive);
                Vec::from_iter(cells.into_iter().map(Option::unwrap_or_default)).join(",")
            }
        }
    }
}

fn aligned<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let padded = cells.into_iter().zip(WIDTHS).map(|(cell, width)| format!("{cell:>width$}"));
    Vec::from_iter(padded).join(" ").trim_end().into()
}

/// A time to three figures, in the unit that suits it.
pub fn readable(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let unit = units.into_iter().find(|&(length, _)| seconds >= 0.9995 * length);
    let (length, name) = unit.unwrap_or((1e-9, "ns"));
    let number = seconds / length;
    let decimals = [9.995, 99.95].iter().filter(|&&limit| number < limit).count();
    format!("{number:.decimals$} {name}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_figures_across_units() {
        let times = [4.2e-8, 9.999e-7, 1.234e-5, 0.09999, 0.5, 1.0, 1234.0].map(readable);
        let texts = ["42.0 ns", "1.00 µs", "12.3 µs", "100 ms", "500 ms", "1.00 s", "1234 s"];
        assert_eq!(times, texts);
    }

    #[test]
    fn a_late_or_dropped_method_has_no_time() {
        let took = |millis| Time::Took(Duration::from_millis(millis));
        let times = [took(1), took(7), Time::NotRun, Time::Late, took(3000), took(1600)];
        let row = Row { size: 18, solutions: Some(16), unique: None, times };
        let aligned = Table::Aligned { budget: Duration::from_secs(5) }.line(&row, 2);
        let words = Vec::from_iter(aligned.split_whitespace()).join(" ");
        assert_eq!(words, "18 16 - 1.00 ms 7.00 ms - > 5 s 3.00 s 1.60 s 1.88x");
        let csv = "18,16,,0.001000000,,,3.000000000,1.600000000,1.875,2,0.007000000";
        assert_eq!(Table::Csv.line(&row, 2), csv);
    }
}
