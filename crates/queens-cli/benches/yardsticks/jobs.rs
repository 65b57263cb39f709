//! The jobs on boards that are given by their size.

use std::path::Path;
use std::process::Command;

use queens::simd::SimdLevel;

use crate::Options;
use crate::timing::{QUEENS, Timing, job, once, print_row, time};

fn yardstick(options: &Options, name: &'static str, size: u32) -> Option<(&'static str, Timing)> {
    options.yardstick(name).map(|program| (name, time(program, &size.to_string())))
}

/// Times a count on one thread, beside the release or else the other, if there is one.
fn count_job(options: &Options, board: &str, other: Option<(&str, Timing)>) -> Timing {
    let arguments = format!("count {board} --threads 1");
    job(
        &arguments,
        options.release.as_ref().map(|release| ("release", time(release, &arguments))).or(other),
    )
}

pub fn count(options: &Options) {
    for board in ["12", "14", "16", "18", "19 --block c3", "19 --block c3,k9,d16", "20 --place c3"]
    {
        count_job(options, board, None);
    }
    let backtrack = time(QUEENS, "count 16 --threads 1 --method backtrack");
    job("count 16 --threads 1", Some(("`--method backtrack`", backtrack)));
    for size in 19..=options.largest {
        let one = count_job(options, &size.to_string(), yardstick(options, "cpu", size));
        let two = job(&format!("count {size} --threads 2"), Some(("one thread", one)));
        if size == 20 {
            job("count 20 --threads 2 --unique", Some(("all solutions", two)));
            for level in &SimdLevel::available()[1..] {
                job(&format!("count 20 --threads 2 --simd {level}"), Some(("the best level", two)));
            }
        }
    }
}

pub fn shards(options: &Options) {
    for shard in [
        "24 --shard 150/400",
        "25 --shard 400/1000",
        "26 --shard 700/2000",
        "28 --shard 7000/100000",
    ] {
        // A second run would find its checkpoint finished.
        let run = |program: &Path| {
            let folder = tempfile::tempdir().unwrap();
            let checkpoint = folder.path().join("shard.ckpt");
            let rest = ["--threads", "1", "--checkpoint", checkpoint.to_str().unwrap()];
            let timing = once(
                program,
                &Vec::from_iter(["count"].into_iter().chain(shard.split(' ')).chain(rest)),
                "",
            );
            assert_eq!(timing.status, 0, "count {shard} failed");
            timing
        };
        let release = options.release.as_ref().map(|release| ("release", run(release)));
        print_row(&format!("`count {shard}`"), run(Path::new(QUEENS)), release);
    }
}

/// Boards that take too long are timed on a sample of their units.
pub fn forecast() {
    for size in ["24", "26", "28", "30"] {
        let output = Command::new(QUEENS)
            .args(["count", size, "--threads", "1", "--dry-run", "--json"])
            .output();
        let report: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        let (seconds, peak_bytes) =
            (report["expected_seconds"].as_f64(), report["memory_bytes"].as_u64());
        let expected =
            Timing { seconds: seconds.unwrap(), peak_bytes: peak_bytes.unwrap(), status: 0 };
        print_row(&format!("`count {size} --threads 1`, from `--dry-run`"), expected, None);
    }
}

fn slowest(name: &str, commands: impl Iterator<Item = String>) {
    let timings = commands.map(|command| (time(QUEENS, &command), command));
    let (timing, command) = timings.max_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds)).unwrap();
    print_row(&format!("slowest of {name}: `{command}`"), timing, None);
}

pub fn solve(options: &Options) {
    let sizes = || (4..=70).chain((100..=1000).step_by(50));
    slowest("n up to 1,000", sizes().map(|size| format!("solve {size}")));
    slowest("n up to 1,000", sizes().map(|size| format!("solve {size} --seed {size}")));
    job("solve 100000000", None);
    for size in [10_000_000, 100_000_000] {
        job(&format!("solve {size} --seed 1"), yardstick(options, "greedy", size));
    }
    slowest("n up to 32", (4..=32).map(|size| format!("solve {size} --first --threads 1")));
    job("solve 34 --first --threads 1", None);
}

pub fn list(options: &Options) {
    let one = job("list 16 --format columns --threads 1", yardstick(options, "bitmask", 16));
    job("list 16 --format columns --threads 2", Some(("one thread", one)));
    for format in ["chess", "board", "leetcode", "matrix", "svg", "columns --unique"] {
        job(&format!("list 16 --format {format} --threads 1"), Some(("columns", one)));
    }
    job("list 32 --limit 5 --threads 1", None);
    for size in [20, 28] {
        job(&format!("list {size} --limit 100000 --format columns --threads 1"), None);
    }
}

/// The pace of samples, and the error of an estimate after ten seconds.
pub fn sampling(options: &Options) {
    for (size, count) in [(30, 2000), (100, 5000), (1000, 500), (100_000, 4)] {
        job(&format!("sample {size} --count {count} --format columns --threads 1"), None);
    }
    let output =
        |command: &mut Command| String::from_utf8(command.output().unwrap().stdout).unwrap();
    println!();
    for size in ["30", "40", "50", "100", "1000"] {
        let arguments = ["estimate", size, "--precision=0", "--threads=1", "--json"];
        print!("{}", output(Command::new(QUEENS).args(arguments)));
        if let Some(yardstick) =
            options.yardstick("estimate").filter(|_| !["30", "50"].contains(&size))
        {
            print!("yardstick: {}", output(Command::new(yardstick).args([size, "10"])));
        }
    }
}

pub fn teaching() {
    for (size, count) in [(20, 10_000), (100, 200), (1000, 10), (10_000, 1)] {
        job(&format!("generate {size} --count {count} --seed 2 --format jsonl --threads 1"), None);
    }
    job("generate 20 --kind unique-blocked --count 20 --seed 2 --format jsonl --threads 1", None);
    let folder = tempfile::tempdir().unwrap();
    let list = Command::new(QUEENS).args(["list", "8"]).output().unwrap().stdout;
    let files = Vec::from_iter((0..1000).map(|number| folder.path().join(format!("{number}.txt"))));
    files.iter().for_each(|file| std::fs::write(file, &list).unwrap());
    let names = files.iter().map(|file| file.to_str().unwrap());
    let timing = once(
        Path::new(QUEENS),
        &Vec::from_iter(["verify", "--complete"].into_iter().chain(names)),
        "",
    );
    assert_eq!(timing.status, 0, "verify found a fault");
    print_row("`verify --complete` of 1,000 files", timing, None);
}
