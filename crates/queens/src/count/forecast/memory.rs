//! The memory that a count takes: the shared lists, and each thread's tables and buffers.

use std::collections::HashSet;

use rangemap::RangeSet;

use crate::count::plan::{Plan, Tile, Unit};
use crate::count::split::cpu::Lists;
use crate::count::split::{self, Colour, Frame, Parity};
use crate::count::{CountOptions, Device, split::gpu};

/// The program itself, and a thread's stack and fixed buffers.
const PROCESS: f64 = 9e6;
const THREAD: f64 = 0.6e6;
/// Bytes for each placement in a sliced list, in a swept one, and in a thread that builds one.
const PER_PLACEMENT: [f64; 2] = [15.0, 14.0];
const BUILDING: f64 = 30.0;
/// A thread builds lists of about this many placements at most.
const LONGEST_LIST: f64 = 1e6;
/// Lists that come and go leave holes in the heap, beyond their budget.
const WITH_HOLES: f64 = 1.25;
/// Three tables of 16-bit cells.
const PER_CELL: f64 = 6.0;
/// From this size some cells may need 32 bits, and so three more tables of twice the bytes.
const WIDE_FROM: u32 = 30;

pub(in crate::count) fn bytes(plan: &Plan, wanted: &RangeSet<u64>, options: &CountOptions) -> u64 {
    // By the parity of their rows: even rows are sliced, and odd ones swept.
    let (mut lists, mut tables, mut longest) = ([0.0; 2], 0.0_f64, 0.0_f64);
    let mut seen = HashSet::new();
    for tile in plan.tiles().iter().filter(|tile| wanted.overlaps(&tile.units)) {
        let Unit::Split(unit) = plan.unit(tile.units.start) else { continue };
        tables = tables.max(PER_CELL * tile.tuples.unwrap_or(0) as f64);
        for (rows, rank) in [(Parity::Even, unit.rank), (Parity::Odd, unit.odd_rank)] {
            if seen.insert((unit.level.queens, rows, rank)) {
                for colour in Colour::BOTH {
                    let placements = placements(&unit, colour, rows);
                    let shapes = shapes(plan, tile, colour, rows) as f64;
                    lists[rows as usize] += shapes * placements * PER_PLACEMENT[rows as usize];
                    longest = longest.max(placements.min(LONGEST_LIST));
                }
            }
        }
    }
    let budget = match options.device {
        Device::Gpu => gpu::list_budget(plan),
        _ => Lists::budget(plan.board().size()),
    };
    let (half_budget, threads) = (budget as f64 / 2.0, options.threads.get());
    let widening = if plan.board().size() < WIDE_FROM { 1.0 } else { 3.0 };
    let shared = lists.map(|bytes| bytes.min(WITH_HOLES * half_budget)).iter().sum::<f64>();
    let own = THREAD + widening * tables + BUILDING * longest;
    (PROCESS + size_of_val(plan.tiles()) as f64 + shared + threads as f64 * own) as u64
}

/// About how many placements the colour's lists have for one set of rows of that parity.
fn placements(unit: &split::Unit, colour: Colour, rows: Parity) -> f64 {
    let (level, columns) = (unit.level, colour.columns_in(rows));
    let sets = match rows {
        Parity::Even => unit.visited(columns).count(),
        Parity::Odd => level.columns[columns as usize].len(),
    };
    sets as f64 * level.placements((unit.rows_of(colour) & rows.all(level.size)).count_ones())
}

/// How many sets of rows, of the tile's, need lists of their own.
fn shapes(plan: &Plan, tile: &Tile, colour: Colour, rows: Parity) -> usize {
    let frames = tile.units.clone().filter_map(|number| {
        let Unit::Split(unit) = plan.unit(number) else { return None };
        Some(Frame::new(unit.level, unit.rows_of(colour) & rows.all(unit.level.size)).rows)
    });
    frames.collect::<HashSet<_>>().len()
}
