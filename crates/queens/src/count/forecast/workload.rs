//! Drawing units in proportion to their expected cost.

use std::ops::Range;

use rangemap::RangeSet;

use crate::count::Plan;

/// Units laid end to end, each as long as its expected cost.
pub(super) struct Workload {
    /// Runs of equally dear units, each with the cost of those before it and with its own.
    runs: Vec<(Range<u64>, f64, f64)>,
    pub cost: f64,
}

impl Workload {
    pub fn new(plan: &Plan, units: &RangeSet<u64>) -> Self {
        let (mut runs, mut cost) = (Vec::new(), 0.0);
        for tile in plan.tiles() {
            for run in units.overlapping(&tile.units) {
                let run = run.start.max(tile.units.start)..run.end.min(tile.units.end);
                let own = tile.unit_cost * (run.end - run.start) as f64;
                runs.push((run, cost, own));
                cost += own;
            }
        }
        Self { runs, cost }
    }

    /// The unit at that share, from 0 to 1, of the way along.
    pub fn unit_at(&self, place: f64) -> u64 {
        let cost = place * self.cost;
        let (run, before, own) = &self.runs[self.runs.partition_point(|run| run.1 <= cost) - 1];
        let within = (cost - before) / own * (run.end - run.start) as f64;
        (run.start + within as u64).min(run.end - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::count::{Method, Shard, run};

    #[test]
    fn units_are_drawn_in_proportion_to_their_cost() {
        let plan = Plan::new(&Board::new(14).unwrap(), Method::Split, true).unwrap();
        let units = Shard::new(1, 3).unwrap().units(&plan);
        let (workload, draws) = (Workload::new(&plan, &units), 200_000);
        let mut drawn = vec![0.0; plan.units() as usize];
        for draw in 0..draws {
            drawn[workload.unit_at(f64::from(draw) / f64::from(draws)) as usize] += 1.0;
        }
        for (unit, drawn) in (0..).zip(drawn) {
            let cost = if units.contains(&unit) { plan.tile_of(unit).unit_cost } else { 0.0 };
            let expected = cost / run::cost_of(&plan, &units) * f64::from(draws);
            assert!((drawn - expected).abs() <= 1.0, "unit {unit}: {drawn}, not {expected}");
        }
    }
}
