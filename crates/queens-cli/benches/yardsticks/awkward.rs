//! Every job on families of awkward boards, beside an earlier release.

use std::path::Path;

use queens::notation::BoardFormat;

use crate::Options;
use crate::families::FAMILIES;
use crate::timing::{QUEENS, Timing, print_row, within};

/// A family, a size, and the family's measure of how much is open.
const CASES: [(&str, u32, u32); 16] = [
    ("nearly full", 40, 19),
    ("nearly full", 300, 28),
    ("nearly full", 1000, 30),
    ("nearly full", 100_000, 25),
    ("sparse", 32, 8),
    ("sparse", 48, 7),
    ("sparse", 100, 11),
    ("sparse", 300, 15),
    ("planted", 56, 6),
    ("planted", 400, 3),
    ("banded", 29, 7),
    ("forced rows", 28, 17),
    ("forced columns", 28, 13),
    ("forced columns", 60, 22),
    ("forced diagonals", 20, 6),
    ("crowded", 40, 16),
];
const JOBS: [&str; 4] = ["solve", "solve --first", "list --format columns", "count"];

pub fn families(options: &Options) {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (name, size, measure) in CASES {
        let (_, family) = FAMILIES.into_iter().find(|&(other, _)| other == name).unwrap();
        let board = family(size, measure, &mut fastrand::Rng::with_seed(options.seed));
        BoardFormat::Csplib.write(&board, std::fs::File::create(&file).unwrap()).unwrap();
        for job in JOBS {
            let arguments = format!("{job} {} --threads 1", file.path().display());
            compare(options, &format!("{name} {size}, {measure}: `{job}`"), &arguments);
        }
    }
}

pub fn first_solutions(options: &Options) {
    for job in
        ["solve 36 --first", "solve 38 --first", "solve 40 --first", "list 28 --limit 100000"]
    {
        compare(options, &format!("`{job}`"), &format!("{job} --threads 1"));
    }
}

/// Times both programs, and names in the row any that gave no answer.
pub fn compare(options: &Options, name: &str, arguments: &str) {
    let time = |program: &Path| within(program, arguments, options.patience);
    let note = |timing: &Timing| if timing.status > 1 { " (no answer)" } else { "" };
    let (ours, theirs) = (time(Path::new(QUEENS)), options.release.as_deref().map(time));
    let release = format!("the release{}", theirs.as_ref().map_or("", note));
    print_row(&format!("{name}{}", note(&ours)), ours, theirs.map(|timing| (&*release, timing)));
}
