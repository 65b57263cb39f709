//! What a unit of the split costs in the midst of a count, where it shares tables and lists.

use rangemap::RangeSet;

use crate::count::plan::{Plan, Tile};
use crate::count::split::cpu::{Kernel, Lists};
use crate::count::split::tuning::Tuning;
use crate::count::split::{Colour, Frame, LIST_BYTES, Unit};
use crate::monitor::Stopped;

/// Clearing, turning and multiplying tables add about this much to filling them.
const TABLE_WORK: f64 = 1.08;
/// A tile's families have larger tables, and their lists serve so many tiles that they add little.
const FAMILY_WORK: f64 = 1.3;

/// About how many nanoseconds each wanted unit of this one's tile takes, by timing the piece at
/// `position`, from 0 to 1, of each of its tables.
pub(super) fn sample(
    (plan, wanted): (&Plan, &RangeSet<u64>),
    (kernel, tuning): (&mut Kernel, &Tuning),
    (number, unit): (u64, &Unit),
    position: f64,
) -> Result<f64, Stopped> {
    let (tile, mut seconds) = (plan.tile_of(number), 0.0);
    if unit.is_empty() {
        return Ok(0.0);
    }
    for colour in Colour::BOTH {
        seconds += match plan.whole_tile(tile, wanted, tuning) {
            Some((level, classes)) => {
                let families = level.families(classes, colour, tuning.sliced_rows(level, colour));
                let family =
                    &families.members[families.sources[(number - tile.units.start) as usize].0];
                let units: Vec<_> =
                    family.iter().map(|&index| level.unit(classes, index)).collect();
                let tables_per_unit = families.members.concat().len() as f64 / tile.len() as f64;
                FAMILY_WORK * tables_per_unit * kernel.sample(&units, colour, position)?.filling
                    / units.len() as f64
            }
            None => {
                let (tables, tables_per_unit) = tables(plan, wanted, tile, colour);
                let times = kernel.sample(&[*unit], colour, position)?;
                let [sliced, swept] = builds(&tables, colour, tuning, times.sliced_lists);
                tables_per_unit
                    * (TABLE_WORK * times.filling
                        + sliced * times.building[0]
                        + swept * times.building[1])
            }
        };
    }
    Ok(seconds * 1e9)
}

/// The tile's wanted units that fill the colour's table, in order, and what share of them those are.
fn tables<'a>(
    plan: &'a Plan,
    wanted: &RangeSet<u64>,
    tile: &Tile,
    colour: Colour,
) -> (Vec<Unit<'a>>, f64) {
    let numbers = plan.chains(tile).into_iter().flatten().filter(|number| wanted.contains(number));
    let mut units: Vec<_> =
        numbers.map(|number| plan.split_unit(number)).filter(|unit| !unit.is_empty()).collect();
    let all = units.len();
    units.dedup_by_key(|unit| unit.shape(colour));
    let share = units.len() as f64 / all as f64;
    (units, share)
}

/// How often the sliced lists and the swept ones are built for each table, as their caches allow.
fn builds(tables: &[Unit], colour: Colour, tuning: &Tuning, sliced_lists: usize) -> [f64; 2] {
    let level = tables[0].level;
    let sliced = tuning.sliced_rows(level, colour);
    [0, 1].map(|kind| {
        let rows = [sliced, sliced.other()][kind];
        let shape = |unit: &Unit| {
            Frame::centred(unit.rows_of(colour) & rows.all(level.size), level.size).rows
        };
        let mut shapes: Vec<u32> = tables.iter().map(shape).collect();
        let sets = tables[0].visited(colour.columns_in(rows)).count();
        let bytes = LIST_BYTES[kind] * sets as f64 * level.placements(shapes[0].count_ones());
        let fitting = Lists::budgets(level.size)[kind] as f64 / bytes;
        if fitting < 1.0 {
            return [1.0, sliced_lists as f64][kind];
        }
        shapes.dedup();
        let changes = shapes.len();
        shapes.sort_unstable();
        shapes.dedup();
        (if shapes.len() as f64 <= fitting { shapes.len() } else { changes }) as f64
            / tables.len() as f64
    })
}
