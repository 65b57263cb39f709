//! The kernel at every SIMD level against the definition, unit by unit.

use fearless_simd::dispatch;

use super::pairing::{Pairing, Scratch, count_pairs};
use super::route::Route;
use super::*;
use crate::count::split::lists::{LANES, LAYER_BITS, Layer, Layout, Plane, Sliced, Swept, Window};
use crate::count::split::tuning::{ListLimit, Tally};
use crate::count::split::{Column, Folding, Frame, Level, Parity, reference};
use crate::count::{Method, Plan};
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

/// Most of its tables are a plain board's.
fn blocked(size: u32) -> Plan {
    split(&Board::new(size).unwrap().with_blocked([Square::new(2, 2), Square::new(5, 0)]).unwrap())
}

/// White's tables are plain, but on only some of the column sets.
fn placed(size: u32) -> Plan {
    split(&Board::new(size).unwrap().with_placed([Square::new(3, 1)]).unwrap())
}

/// Checks about `most` units of the plan: in chains so that tables are reused, and by whole tiles.
fn check(plan: &Plan, most: u64, levels: &[SimdLevel], tunings: &[Tuning]) {
    let chains = plan.tiles().iter().flat_map(|tile| plan.chains(tile));
    let units = chains.step_by(plan.units().div_ceil(most).max(1) as usize).flatten();
    let expected: Vec<_> =
        units.map(|number| (number, reference::value(&plan.split_unit(number)))).collect();
    for (level, tuning) in levels.iter().flat_map(|level| tunings.iter().map(move |t| (level, t))) {
        let (size, monitor) = (plan.board().size(), Monitor::default());
        let lists = Lists::new(size);
        let mut kernel = Kernel::new(level.detect().unwrap(), &lists, tuning, &monitor);
        let mut by_tiles = std::collections::HashMap::new();
        for &(number, value) in &expected {
            let (unit, tile) = (plan.split_unit(number), plan.tile_of(number));
            assert_eq!(
                kernel.value(&unit).unwrap(),
                value,
                "n = {size}, unit {number}, {level}, {tuning:?}"
            );
            if !by_tiles.contains_key(&number) {
                let class = |parity: usize, rank| {
                    unit.level.rows[parity].iter().position(|class| class.rank == rank).unwrap()
                };
                let finish = |index, value| {
                    assert_eq!(by_tiles.insert(tile.units.start + index as u64, value), None);
                    Ok(())
                };
                kernel
                    .count_tile(unit.level, (class(0, unit.rank), class(1, unit.odd_rank)), finish)
                    .unwrap();
            }
            assert_eq!(
                by_tiles[&number], value,
                "n = {size}, tile of {number}, {level}, {tuning:?}"
            );
        }
    }
}

fn every_depth() -> Vec<Tuning> {
    let depths = [None, Some(0), Some(1), Some(2), Some(4)];
    let tunings =
        |tally| depths.map(|sieve_depth| Tuning { sieve_depth, tally, ..Tuning::default() });
    [Tally::Dense, Tally::Sparse, Tally::Either].map(Some).into_iter().flat_map(tunings).collect()
}

/// Lists of so many sets, sliced and swept, and then lists that are cut by their diagonals.
pub(crate) fn short_lists() -> Vec<Tuning> {
    let limits = [([1, 1], 1e6), ([3, 7], 1e6), ([20, 17], 1e6), ([1000, 200], 12.0)];
    let tuning = |(sets, placements): ([usize; 2], f64)| {
        let [sliced_limit, swept_limit] = sets.map(|sets| ListLimit { sets, placements });
        Tuning { sliced_limit, swept_limit, ..Tuning::default() }
    };
    limits.map(tuning).into()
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
    for plan in (0..=12)
        .map(plain)
        .chain([constrained, blocked, placed].into_iter().flat_map(|board| [9, 10].map(board)))
    {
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
    let deep = |tally| Tuning { sieve_depth: Some(2), tally: Some(tally), ..Tuning::default() };
    check(&plain(8), 3, best, &[Tuning::default(), deep(Tally::Sparse)]);
    check(&plain(9), 2, best, &[Tuning { cell_limit: 1, ..deep(Tally::Dense) }]);
}

#[test]
fn short_lists_give_the_same_values() {
    for plan in [plain(12), plain(13), constrained(11), blocked(12)] {
        check(&plan, 60, &[SimdLevel::Auto], &short_lists());
    }
}

#[test]
fn overflowing_cells_are_recounted() {
    let tuning = Tuning { cell_limit: 2, ..Tuning::default() };
    for size in [12, 13] {
        check(&plain(size), 60, &SimdLevel::available(), std::slice::from_ref(&tuning));
    }
}

/// A level of a sparse board, and black rows of which `queens` are odd and two are even.
pub(crate) fn tall_level(queens: u32, rng: &mut fastrand::Rng) -> (Level, u32) {
    let mut level = Level::all(&Board::new(32).unwrap()).next().unwrap();
    (level.folding, level.constrained_rows) = (Folding::None, [u32::MAX; 2]);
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
    for (queens, tally) in
        (5..=12).flat_map(|queens| [(queens, Tally::Dense), (queens, Tally::Sparse)])
    {
        let (level, rows) = tall_level(queens, &mut rng);
        let unit = Unit { level: &level, rows, rank: 0, odd_rank: 0 };

        let (lists, monitor) = (Lists::new(32), Monitor::default());
        let tuning = Tuning { tally: Some(tally), sieve_depth: Some(1), ..Tuning::default() };
        let mut table = Table::<u32>::default();
        let mut filler = Filler::new(SimdLevel::Auto.detect().unwrap(), &lists, &tuning, &monitor);
        filler.fill(&[unit], Colour::Black, &mut table, &mut Table::default()).unwrap();
        assert!(table.part(0).largest > 0, "{queens} rows have no placement to test with");
        for (row, even) in table.part(0).rows().zip(&level.columns[0]) {
            for (&cell, odd) in row.iter().zip(&level.columns[1]) {
                let expected = reference::colour_count(&unit, Colour::Black, even.set | odd.set);
                assert_eq!(u128::from(cell), expected, "{queens} rows, {tally:?}");
            }
        }
    }
}

/// Boards large enough for several strips, stages of the sieve, and cells that leave their bytes.
#[test]
fn larger_units_agree_with_a_sweep_of_every_pair() {
    let plain_sweep =
        Tuning { sieve_depth: Some(0), tally: Some(Tally::Sparse), ..Tuning::default() };
    let (usual, monitor) = (Tuning::default(), Monitor::default());
    for plan in [plain(19), plain(20)] {
        for tiles in plan.parts() {
            let unit = plan.split_unit(tiles[tiles.len() - 1].units.start);
            let value = |level: SimdLevel, tuning| {
                Kernel::new(level.detect().unwrap(), &Lists::new(20), tuning, &monitor)
                    .value(&unit)
                    .unwrap()
            };
            let expected = value(SimdLevel::Auto, &plain_sweep);
            for level in SimdLevel::available() {
                assert_eq!(value(level, &usual), expected, "{level}, rows {:b}", unit.rows);
            }
        }
    }
}

/// Every pair is peaceful here, so real counters, pending bytes and 16-bit cells overflow.
#[test]
fn nothing_wraps() {
    fn count<C: Cell>(level: SimdLevel, tally: Tally, twin_lanes: usize, placements: usize) -> C {
        let (takes, present) = ([Plane::ZERO; 64], Plane([255; LANES]));
        let layer =
            Box::new(Layer { takes, present, sets: [0; LAYER_BITS], shared: 0, twin_lanes });
        let sliced = Sliced { layout: Layout::Loose, sets: 1, layers: vec![layer] };
        let swept = Swept {
            size: 8,
            rows: vec![1],
            columns: Parity::Odd,
            window: Window::new(8, 8),
            starts: vec![0, placements],
            diagonals: vec![0; placements + 16],
            pairs: [vec![0; placements + 16], Vec::new()],
        };
        let (frame, monitor, route) = (Frame::fixed(2), &Monitor::default(), &Route::new(&[0]));
        let (sliced, swept) = ((&sliced, frame), (&swept, frame));
        let pairing = Pairing { sliced, swept, route, tally, kept: &[0], corner: (0, 0), monitor };
        let mut table = Table::default();
        table.reset(1, [1, 1]);
        dispatch!(level.detect().unwrap(), simd => count_pairs(simd, &pairing, &mut Scratch::default(), &mut table)).unwrap();
        table.part(0).rows().next().unwrap()[0]
    }
    for level in SimdLevel::available() {
        for (tally, twins) in
            [(Tally::Dense, 0), (Tally::Dense, 30), (Tally::Dense, LANES), (Tally::Sparse, 0)]
        {
            for placements in [1, 14, 15, 16, 17, 127, 128, 1000] {
                let pairs = (LAYER_BITS * placements) as u32;
                assert_eq!(count::<u32>(level, tally, twins, placements), pairs, "{level}");
                assert_eq!(
                    u32::from(count::<u16>(level, tally, twins, placements)),
                    pairs.min(65_535),
                    "{level}"
                );
            }
        }
    }
}
