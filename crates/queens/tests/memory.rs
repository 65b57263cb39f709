//! Memory, as the kernel counts it. It is a binary of its own, so that no other test adds to that.
#![cfg(target_os = "linux")]

use queens::{Board, Fault, Line, SolveOptions, Square, Threads, Verdict};

/// The most address space that this process has had, used or not.
fn peak_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmPeak:")).unwrap();
    peak.trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
fn the_largest_board_takes_no_memory() {
    let before = peak_kib();
    let options = SolveOptions { threads: Threads::new(1), ..Default::default() };
    let Verdict::Solved(solution) = queens::solve(&Board::new(Board::MAX_SIZE).unwrap(), &options)
    else {
        panic!("every large board has a solution")
    };
    assert_eq!((solution.size(), solution.column(0)), (Board::MAX_SIZE, 1));
    let (first, second) = (Square::new(0, 0), Square::new(7, 7));
    let faults = Board::new(Board::MAX_SIZE).unwrap().faults(vec![first, second]).last();
    assert_eq!(faults, Some(Fault::Attack(first, second, Line::Falling)));
    // Even a bit for each row would take 119 MiB.
    let grown = peak_kib() - before;
    assert!(grown < 16 << 10, "{grown} KiB");
}
