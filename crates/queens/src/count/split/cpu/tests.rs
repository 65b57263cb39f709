//! The kernel at every SIMD level against the definition, unit by unit.

use super::kernel::{Pairing, Scratch, count_pairs};
use super::sieve::Index;
use super::*;
use crate::count::split::lists::{LANES, LAYER_BITS, Layer, Layout, Plane, Sliced, Swept, Window};
use crate::count::split::{Column, Folding, Frame, Level, Parity, reference};
use crate::count::worker::Worker;
use crate::count::{Method, Plan, plan};
use crate::simd::SimdLevel;
use crate::{Board, Diagonal, Square};

fn split(board: &Board) -> Plan {
    Plan::new(board, Method::Split, false).unwrap()
}

pub(crate) fn plain(size: u32) -> Plan {
    split(&Board::new(size).unwrap())
}

pub(crate) fn constrained(size: u32) -> Plan {
    let board = Board::new(size).unwrap().with_placed([Square::new(1, 2)]).unwrap();
    let board = board.with_blocked([Square::new(4, 4), Square::new(0, 5)]).unwrap();
    split(&board.with_excluded([Diagonal::Rising(size)]).unwrap())
}

/// Checks about `most` units of the plan, whole chains at a time so that tables are reused.
fn check(plan: &Plan, most: u64, levels: &[SimdLevel], tunings: &[Tuning]) {
    let chains = plan.tiles().iter().flat_map(|tile| plan.chains(tile));
    let units = chains.step_by(plan.units().div_ceil(most).max(1) as usize).flatten();
    let by_definition = |number| match plan.unit(number) {
        plan::Unit::Split(unit) => (number, reference::value(&unit)),
        _ => unreachable!(),
    };
    let expected: Vec<_> = units.map(by_definition).collect();
    for (level, tuning) in levels.iter().flat_map(|level| tunings.iter().map(move |t| (level, t))) {
        let (size, monitor) = (plan.board().size(), Monitor::default());
        let lists = Lists::new(size);
        let mut worker = Worker::new(level.detect().unwrap(), &lists, tuning, &monitor);
        for &(number, value) in &expected {
            let found = worker.value(plan.unit(number)).unwrap();
            assert_eq!(found, value, "n = {size}, unit {number}, {level}, {tuning:?}");
        }
    }
}

fn every_depth() -> Vec<Tuning> {
    let depths = [None, Some(0), Some(1), Some(2), Some(3), Some(4)];
    let tunings =
        |layout| depths.map(|sieve_depth| Tuning { sieve_depth, layout, ..Tuning::default() });
    [Some(Layout::Lanes), Some(Layout::Loose)].into_iter().flat_map(tunings).collect()
}

#[test]
fn every_level_matches_the_definition_at_every_sieve_depth() {
    let levels = SimdLevel::available();
    // Past the test harness's capture, so that a log shows what was really tested.
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("SIMD levels tested: {levels:?}\n").as_bytes(),
    )
    .unwrap();
    for plan in (0..=12).map(plain).chain([9, 10].map(constrained)) {
        check(&plan, 600, &levels, &every_depth());
    }
    for size in 13..=16 {
        check(&plain(size), 24, &levels, &every_depth());
    }
}

/// Small enough for an emulator, which can run instructions that this processor lacks.
#[test]
fn the_best_level_matches_the_definition_on_a_few_units() {
    let best = &SimdLevel::available()[..1];
    println!("SIMD level tested: {best:?}");
    let deep = |layout| Tuning { sieve_depth: Some(2), layout: Some(layout), ..Tuning::default() };
    check(&plain(8), 3, best, &[Tuning::default(), deep(Layout::Loose)]);
    check(&plain(9), 2, best, &[Tuning { cell_limit: 1, ..deep(Layout::Lanes) }]);
}

#[test]
fn short_lists_give_the_same_values() {
    let tunings =
        [[1, 1], [3, 7], [20, 17]].map(|list_lens| Tuning { list_lens, ..Tuning::default() });
    for plan in [plain(12), plain(13), constrained(11)] {
        check(&plan, 60, &[SimdLevel::Auto], &tunings);
    }
}

#[test]
fn overflowing_lanes_and_cells_are_recounted() {
    let tuning = Tuning { lane_limit: 1, cell_limit: 2, ..Tuning::default() };
    for size in [12, 13] {
        check(&plain(size), 60, &SimdLevel::available(), std::slice::from_ref(&tuning));
    }
}

/// A level of a sparse board, and black rows of which `queens` are odd and two are even.
pub(crate) fn tall_level(queens: u32, rng: &mut fastrand::Rng) -> (Level, u32) {
    let mut level = Level::all(&Board::new(32).unwrap()).next().unwrap();
    level.folding = Folding::None;
    let rows = 0b101 << 20 | Parity::Odd.all(2 * queens) << 4;
    level.open = (0..32).map(|_| u64::from(rng.u32(..) & rng.u32(..))).collect();
    // One placement is planted, so that there is something to count.
    let mut plant = || {
        crate::bits::ones(rows).try_fold(Vec::new(), |mut queens: Vec<Square>, row| {
            let mut squares: Vec<_> =
                (0..16).map(|half| Square::new(row, 2 * half + row % 2)).collect();
            squares.retain(|&square| queens.iter().all(|queen| queen.line_to(square).is_none()));
            queens.push(rng.choice(squares)?);
            Some(queens)
        })
    };
    let planted = std::iter::repeat_with(&mut plant).flatten().next().unwrap();
    planted.iter().for_each(|queen| level.open[queen.row as usize] |= 1 << queen.column);
    let columns = planted.iter().fold(0_u32, |set, queen| set | 1 << queen.column);
    level.columns = [Parity::Even, Parity::Odd].map(|parity| {
        let sets = [columns, columns.rotate_left(2)].map(|set| set & parity.all(32));
        sets.map(|set| Column { set, rank: 0, spread: 1 << 20, chiral: false }).into()
    });
    (level, rows)
}

/// Swept quarters of every height, on boards with few open squares to keep the lists short.
#[test]
fn tall_quarters_match_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (queens, layout) in
        (5..=12).flat_map(|queens| [(queens, Layout::Lanes), (queens, Layout::Loose)])
    {
        let (level, rows) = tall_level(queens, &mut rng);
        let unit = Unit { level: &level, rows, rank: 0, odd_rank: 0 };

        let (lists, monitor) = (Lists::new(32), Monitor::default());
        let tuning = Tuning { layout: Some(layout), sieve_depth: Some(1), ..Tuning::default() };
        let mut table = Table::<u32>::default();
        let mut filler = Filler::new(SimdLevel::Auto.detect().unwrap(), &lists, &tuning, &monitor);
        filler.fill(&unit, Colour::Black, &mut table).unwrap();
        assert!(table.largest > 0, "{queens} rows have no placement to test with");
        for (row, even) in level.columns[0].iter().enumerate() {
            for (&cell, odd) in table.row(row).iter().zip(&level.columns[1]) {
                let expected = reference::colour_count(&unit, Colour::Black, even.set | odd.set);
                assert_eq!(u128::from(cell), expected, "{queens} rows, {layout:?}");
            }
        }
    }
}

/// Every pair is peaceful here, so real lanes and real 16-bit cells overflow.
#[test]
fn nothing_wraps() {
    fn count<C: Cell>(level: SimdLevel, layout: Layout) -> C {
        let layer = Layer {
            takes: [Plane::ZERO; 64],
            present: Plane([255; LANES]),
            sets: [0; LAYER_BITS],
            shared: 0,
        };
        let sliced = Sliced { layout, layers: vec![Box::new(layer)] };
        let (window, words) = (Window::new(8, 1), vec![0; 1000]);
        let index = &Index::new(&words, &[]);
        let swept = Swept { size: 8, rows: vec![1], columns: Parity::Odd, window, words };
        let (frame, monitor) = (
            Frame::new(&Level::all(&Board::new(8).unwrap()).next().unwrap(), 1),
            &Monitor::default(),
        );
        let (sliced, swept) = ((&sliced, frame), (&swept, frame));
        let pairing = Pairing {
            sliced,
            swept,
            index,
            kept: &[0],
            corner: (0, 0),
            lane_limit: u8::MAX,
            monitor,
        };
        let mut table = Table::default();
        table.reset(1, 1);
        dispatch!(level.detect().unwrap(), simd => count_pairs(simd, &pairing, &mut Scratch::default(), &mut table)).unwrap();
        table.row(0)[0]
    }
    for level in SimdLevel::available() {
        for layout in [Layout::Lanes, Layout::Loose] {
            assert_eq!(count::<u16>(level, layout), u16::MAX, "{level}");
            assert_eq!(count::<u32>(level, layout), 512_000, "{level}");
        }
    }
}
