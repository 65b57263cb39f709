//! A few small units that every card must count as the processor does, before it is trusted.
//!
//! The kernel has a form for each layout of a layer and each way to tabulate it, and the driver
//! compiles each apart. The units are counted in all of them, whichever the count will take.

pub(super) mod crowded;

use self::crowded::Crowd;
use super::GpuError;
use super::memory::Needs;
use super::worker::{Builder, Station, Worker};
use crate::Board;
use crate::count::split::cpu::{self, Lists};
use crate::count::split::tuning::{Tally, Tuning};
use crate::count::{CountError, Method, Plan};
use crate::monitor::Monitor;
use crate::simd::Instructions;

/// The smallest board whose quarters have from 3 to 7 rows, and so reach each number of pairs.
const SIZE: u32 = 20;
/// The second unit of a chain reuses a table.
const UNITS_PER_LEVEL: usize = 2;

pub(super) struct Check {
    plan: Plan,
    numbers: Vec<u64>,
}

impl Check {
    pub fn new() -> Result<Self, CountError> {
        let board = Board::new(SIZE).expect("the size is small");
        let plan = Plan::new(&board, Method::Split, false)?;
        let numbers = plan.parts().flat_map(|tiles| {
            let chains = plan.chains(&tiles[tiles.len() / 4]);
            chains.into_iter().max_by_key(Vec::len).into_iter().flatten().take(UNITS_PER_LEVEL)
        });
        Ok(Self { numbers: numbers.collect(), plan })
    }

    pub fn needs(&self) -> Needs {
        Needs::of(&self.plan)
    }

    /// The units' numbers and values, by the processor.
    pub fn expected(
        &self,
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<Vec<(u64, u128)>, CountError> {
        let (lists, tuning) = (Lists::new(SIZE), Tuning::default());
        let mut kernel = cpu::Kernel::new(simd, &lists, &tuning, monitor);
        let value = |&number| Ok((number, kernel.value(&self.plan.split_unit(number))?));
        self.numbers.iter().map(value).collect()
    }

    pub fn confirm<'a>(
        &self,
        stations: impl Iterator<Item = &'a Station>,
        expected: &[(u64, u128)],
        simd: Instructions,
        monitor: &Monitor,
    ) -> Result<(), CountError> {
        let stations: Vec<_> = stations.collect();
        self.in_every_form(simd, monitor, |builder| {
            stations.iter().try_for_each(|station| self.compare(builder, station, expected))
        })?;
        let (batch, value) = Crowd::new(&self.plan).sample()?;
        for station in stations {
            if station.run(&batch, monitor)? != [value] {
                return Err(GpuError::Miscounts(station.card).into());
            }
        }
        Ok(())
    }

    fn in_every_form(
        &self,
        simd: Instructions,
        monitor: &Monitor,
        mut count: impl FnMut(&Builder) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        for tally in [Tally::Lanes, Tally::Sparse] {
            let tuning = Tuning { tally: Some(tally), ..Tuning::default() };
            let mut builder = Builder::new(simd, &tuning, monitor, self.needs().list_bytes);
            count(&builder)?;
            builder.singles_only = true;
            count(&builder)?;
        }
        Ok(())
    }

    fn compare(
        &self,
        builder: &Builder,
        station: &Station,
        expected: &[(u64, u128)],
    ) -> Result<(), CountError> {
        let compare = |number, value| match expected.contains(&(number, value)) {
            true => Ok(()),
            false => Err(GpuError::Miscounts(station.card).into()),
        };
        let mut worker = Worker::new(builder, station);
        for &number in &self.numbers {
            worker.add(number, &self.plan.split_unit(number), &compare)?;
        }
        worker.flush(&compare)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::split::Colour;
    use crate::count::split::gpu::batch::Batch;
    use crate::count::split::gpu::layout::Pairing;
    use crate::count::split::gpu::limits::{Limits, tests::CARDS};
    use crate::count::split::lists::{Quarters, Visited};

    #[test]
    fn no_unit_of_the_check_is_zero() {
        let check = Check::new().unwrap();
        let values = check.expected(Instructions::new(), &Monitor::default()).unwrap();
        assert_eq!(values.len(), 3 * UNITS_PER_LEVEL);
        assert!(values.iter().all(|&(_, value)| value > 0), "{values:?}");
    }

    #[test]
    fn the_check_takes_every_form_that_a_larger_board_can() {
        let (check, mut pairings) = (Check::new().unwrap(), Vec::new());
        let gather = |builder: &Builder| {
            let (mut batch, mut visited) = (Batch::default(), Visited::default());
            for unit in check.numbers.iter().map(|&number| check.plan.split_unit(number)) {
                for colour in Colour::BOTH {
                    let quarters = Quarters::new(
                        std::slice::from_ref(&unit),
                        colour,
                        &mut visited,
                        &builder.tuning,
                    );
                    builder.add_table(&quarters, &mut batch)?;
                }
            }
            pairings.extend(batch.jobs.iter().map(|job| job.pairing));
            Ok(())
        };
        check.in_every_form(Instructions::new(), &Monitor::default(), gather).unwrap();
        for limits in CARDS.map(Limits::of) {
            let form = |pairing: &Pairing| (limits.fit(*pairing).pairs, pairing.loose);
            let checked: Vec<_> = pairings.iter().map(form).collect();
            for (rows, columns) in (0..=12).flat_map(|rows| (SIZE / 2..=16).map(move |c| (rows, c)))
            {
                for loose in [0, 1] {
                    let wanted = form(&Pairing { loose, ..Pairing::of(rows, columns) });
                    assert!(checked.contains(&wanted), "{rows} by {columns}: {wanted:?}");
                }
            }
        }
    }
}
