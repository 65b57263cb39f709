//! The memory that a count takes: the shared lists, and each thread's tables and buffers.

use std::collections::HashSet;

use rangemap::RangeSet;

use crate::count::plan::{Plan, Tile, Unit};
use crate::count::split::cpu::{Lists, family_bytes};
use crate::count::split::{self, Colour, Frame, LIST_BYTES, Parity};
use crate::count::{CountOptions, Device, split::gpu};

/// The program itself, and a thread's stack and fixed buffers.
const PROCESS: f64 = 9e6;
const THREAD: f64 = 0.6e6;
/// Bytes for each placement of the longest lists, in a thread that builds a sliced one and in one
/// that sieves a swept one.
const PER_PLACEMENT_IN_USE: [f64; 2] = [40.0, 30.0];
/// Lists that come and go leave holes in the heap, beyond their budget.
const WITH_HOLES: f64 = 1.5;
/// Three tables of 16-bit cells.
const PER_CELL: f64 = 6.0;
/// From this size some cells may need 32 bits, and so three more tables of twice the bytes.
const WIDE_FROM: u32 = 30;

pub(in crate::count) fn bytes(plan: &Plan, wanted: &RangeSet<u64>, options: &CountOptions) -> u64 {
    let (tuning, is_on_card) = (plan.tuning(), options.device == Device::Gpu);
    let widening = if plan.board().size() < WIDE_FROM { 1.0 } else { 3.0 };
    // For sliced lists, and for swept ones.
    let (mut lists, mut longest) = ([0.0; 2], [0.0_f64; 2]);
    let (mut tables, mut seen) = (0.0_f64, HashSet::new());
    for tile in plan.tiles().iter().filter(|tile| wanted.overlaps(&tile.units)) {
        let (Unit::Split(unit), Some(tuples)) = (plan.unit(tile.units.start), tile.tuples) else {
            continue;
        };
        let whole = plan.whole_tile(tile, wanted, &tuning).filter(|_| !is_on_card);
        let families =
            whole.and_then(|(level, classes)| family_bytes(&tuning, level, classes, tuples));
        tables = tables.max(widening * PER_CELL * tuples as f64 + families.unwrap_or(0.0));
        for colour in Colour::BOTH {
            let sliced = tuning.sliced_rows(unit.level, colour);
            for (kind, rows) in [sliced, sliced.other()].into_iter().enumerate() {
                let rank = [unit.rank, unit.odd_rank][rows as usize];
                if seen.insert((unit.level.queens, colour, rows, rank)) {
                    let is_family = kind == 0 && whole.is_some();
                    let each = placements(&unit, colour, rows, kind == 0);
                    let row_sets = row_sets(plan, tile, colour, rows, is_family) as f64;
                    lists[kind] +=
                        LIST_BYTES[kind] * each * row_sets * if is_family { 2.2 } else { 1.0 };
                    longest[kind] =
                        longest[kind].max(each * if is_family { row_sets } else { 1.0 });
                }
            }
        }
    }
    let budgets = if is_on_card {
        [gpu::list_budget(plan) / 2; 2]
    } else {
        Lists::budgets(plan.board().size())
    };
    let limits = [tuning.sliced_limit, tuning.swept_limit];
    let shared = |kind: usize| lists[kind].min(WITH_HOLES * budgets[kind] as f64);
    let in_use =
        |kind: usize| PER_PLACEMENT_IN_USE[kind] * longest[kind].min(limits[kind].placements);
    let own = THREAD + tables + in_use(0) + in_use(1);
    (PROCESS
        + size_of_val(plan.tiles()) as f64
        + shared(0)
        + shared(1)
        + options.threads.get() as f64 * own) as u64
}

/// About how many placements the colour's lists have for one set of rows of that parity.
fn placements(unit: &split::Unit, colour: Colour, rows: Parity, is_sliced: bool) -> f64 {
    let (level, columns) = (unit.level, colour.columns_in(rows));
    let sets = if is_sliced {
        unit.visited(columns).count()
    } else {
        level.columns[columns as usize].len()
    };
    sets as f64 * level.placements((unit.rows_of(colour) & rows.all(level.size)).count_ones())
}

/// How many of the tile's sets of rows have placements of their own: all, or one of each shape.
fn row_sets(plan: &Plan, tile: &Tile, colour: Colour, rows: Parity, is_family: bool) -> usize {
    let size = plan.board().size();
    let sets =
        tile.units.clone().map(|number| plan.split_unit(number).rows_of(colour) & rows.all(size));
    let in_frame = |set| if is_family { set } else { Frame::centred(set, size).rows };
    sets.map(in_frame).collect::<HashSet<_>>().len()
}
