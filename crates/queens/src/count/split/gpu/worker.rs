//! One thread's part: it gathers units into a batch, builds their lists, and waits for its stream.

use std::sync::Mutex;

use super::batch::{Batch, Table, padded};
use super::images::Image;
use super::layout::NO_SET;
use super::stream::Stream;
use crate::count::CountError;
use crate::count::split::lists::{Cache, Quarters, Sliced, Slicer, Swept, Visited};
use crate::count::split::tuning::Tuning;
use crate::count::split::{Colour, Contents, Unit};
use crate::monitor::{Monitor, Stopped};
use crate::simd::Instructions;

/// What the workers of one plan share.
pub(super) struct Builder<'a> {
    simd: Instructions,
    pub tuning: Tuning,
    monitor: &'a Monitor,
    sliced: Cache<Image<Sliced>>,
    swept: Cache<Image<Swept>>,
    /// Tabulate single squares even where pairs would fit, as a large board must.
    pub singles_only: bool,
}

impl<'a> Builder<'a> {
    /// It keeps up to `bytes` of lists.
    pub fn new(simd: Instructions, tuning: &Tuning, monitor: &'a Monitor, bytes: usize) -> Self {
        let tuning = tuning.for_card(NO_SET.into());
        let (sliced, swept) = (Cache::new(bytes / 2), Cache::new(bytes / 2));
        Self { simd, tuning, monitor, sliced, swept, singles_only: false }
    }

    /// Adds the table to the batch, with the jobs that fill it.
    pub fn add_table(&self, quarters: &Quarters, batch: &mut Batch) -> Result<Table, Stopped> {
        let (table, earlier) = (batch.add_table(quarters.table_size()), batch.jobs.len());
        for piece in &quarters.pieces() {
            let sliced = || {
                quarters
                    .sliced_list(piece, &mut Slicer::default(), self.simd, self.monitor)
                    .map(Image::from)
            };
            let sliced = self.sliced.get(quarters.sliced_key(piece), sliced, Image::bytes)?;
            let swept = || quarters.swept_list(piece, self.simd, self.monitor).map(Image::from);
            let swept = self.swept.get(quarters.swept_key(piece), swept, Image::bytes)?;
            batch.add_piece((quarters, table), piece, sliced, swept);
        }
        if self.singles_only {
            batch.jobs[earlier..].iter_mut().for_each(|job| job.pairing.pairs = 0);
        }
        Ok(table)
    }
}

/// A stream that workers take turns at.
pub(super) struct Station {
    pub card: usize,
    /// How many cells a batch's tables may have.
    cells: usize,
    stream: Mutex<Stream>,
}

impl Station {
    pub fn new(stream: Stream) -> Self {
        Self { card: stream.card_number(), cells: stream.cells(), stream: Mutex::new(stream) }
    }

    /// The values of the batch's units, once it has had its turn.
    pub fn run(&self, batch: &Batch, monitor: &Monitor) -> Result<Vec<u128>, CountError> {
        // A poisoned stream means that another worker has panicked, which is the failure to report.
        self.stream.lock().map_err(|_| Stopped)?.run(batch, monitor)
    }
}

/// Takes a unit's number and value.
type Finish<'a> = dyn Fn(u64, u128) -> Result<(), CountError> + 'a;

pub(crate) struct Worker<'a> {
    builder: &'a Builder<'a>,
    station: &'a Station,
    batch: Batch,
    numbers: Vec<u64>,
    visited: Visited,
    /// By colour, what the batch's latest table counts, and where it lies.
    tables: [Option<(Contents, Table)>; 2],
}

impl<'a> Worker<'a> {
    pub(super) fn new(builder: &'a Builder, station: &'a Station) -> Self {
        let (batch, numbers, visited, tables) = Default::default();
        Self { builder, station, batch, numbers, visited, tables }
    }

    /// Takes on a unit. `finish` gets its value in this call or a later one.
    pub fn add(&mut self, number: u64, unit: &Unit, finish: &Finish) -> Result<(), CountError> {
        if unit.is_empty() {
            return finish(number, 0);
        }
        let cells: usize = self.visited.by(unit).iter().map(|sets| padded(sets.len())).product();
        if self.batch.is_full() || self.batch.cells + 2 * cells > self.station.cells {
            self.flush(finish)?;
        }
        let mut tables = [Table::default(); 2];
        for colour in Colour::BOTH {
            let (contents, latest) = (unit.contents(colour), &mut self.tables[colour as usize]);
            let table = match *latest {
                Some((same, table)) if same == contents => table,
                _ => {
                    let quarters = Quarters::new(
                        std::slice::from_ref(unit),
                        colour,
                        &mut self.visited,
                        &self.builder.tuning,
                    );
                    self.builder.add_table(&quarters, &mut self.batch)?
                }
            };
            (*latest, tables[colour as usize]) = (Some((contents, table)), table);
        }
        self.batch.add_unit(unit, self.visited.by(unit), tables);
        self.numbers.push(number);
        Ok(())
    }

    /// Finishes every unit taken on.
    pub fn flush(&mut self, finish: &Finish) -> Result<(), CountError> {
        if self.numbers.is_empty() {
            return Ok(());
        }
        let batch = std::mem::take(&mut self.batch);
        self.tables = [None; 2];
        let values = self.station.run(&batch, self.builder.monitor)?;
        self.numbers.drain(..).zip(values).try_for_each(|(number, value)| finish(number, value))
    }
}
