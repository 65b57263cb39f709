//! Running batches on a card, in buffers that are allocated once.

use std::collections::HashMap;
use std::sync::Arc;

use cudarc::driver::sys::{CUdeviceptr, CUevent_flags};
use cudarc::driver::{CudaEvent, CudaSlice, CudaStream, DevicePtr, DriverError};

use super::GpuError;
use super::batch::{Batch, Job, MAX_UNITS, RESULTS};
use super::card::{Card, Kernel, allocate};
use super::images::Image;
use super::layout::{COUNT_THREADS, JOIN_SHARED_BYTES, JOIN_THREADS, Join, Pairing, WARP};
use super::limits::{Limits, Portion, work};
use super::memory::Room;
use crate::count::CountError;
use crate::monitor::Monitor;

const PAIRINGS_PER_LAUNCH: usize = 4096;
const LAYERS_PER_BLOCK: u32 = 4;
const TILES_PER_BLOCK: u32 = 8;
/// No level has more column sets of one parity: 16 choose 8, padded.
const MAX_SETS: usize = 12_896;
/// Lists start on a line of the card's cache.
const LIST_ALIGNMENT: usize = 16;

pub(super) struct Stream {
    stream: Arc<CudaStream>,
    /// Waiting for this puts the thread to sleep, where waiting for the stream would spin.
    done: CudaEvent,
    tables: CudaSlice<u32>,
    lists: CudaSlice<u64>,
    pairings: CudaSlice<Pairing>,
    joins: CudaSlice<Join>,
    weights: CudaSlice<u16>,
    results: CudaSlice<u64>,
    /// Where each image lies in `lists`, and where the next one goes.
    resident: HashMap<u64, u32>,
    lists_end: usize,
    card: Arc<Card>,
    pub limits: Limits,
}

impl Stream {
    pub fn new(card: Arc<Card>, room: Room) -> Result<Self, DriverError> {
        let stream = card.context.new_stream()?;
        Ok(Self {
            done: card.context.new_event(Some(CUevent_flags::CU_EVENT_BLOCKING_SYNC))?,
            tables: allocate(&stream, room.table_bytes / size_of::<u32>())?,
            lists: allocate(&stream, room.list_bytes / size_of::<u64>())?,
            pairings: allocate(&stream, PAIRINGS_PER_LAUNCH)?,
            joins: allocate(&stream, MAX_UNITS)?,
            weights: allocate(&stream, MAX_UNITS * 2 * MAX_SETS)?,
            results: allocate(&stream, RESULTS)?,
            resident: HashMap::new(),
            lists_end: 0,
            stream,
            limits: card.limits,
            card,
        })
    }

    /// How many cells a batch's tables may have.
    pub fn cells(&self) -> usize {
        self.tables.len()
    }

    pub fn card_number(&self) -> usize {
        self.card.context.ordinal()
    }

    /// The values of the batch's units.
    pub fn run(&mut self, batch: &Batch, monitor: &Monitor) -> Result<Vec<u128>, CountError> {
        let card = self.card_number();
        let failed = |error| GpuError::failed(card, error);
        self.stream.memset_zeros(&mut self.tables.slice_mut(..batch.cells)).map_err(failed)?;
        self.stream.memset_zeros(&mut self.results).map_err(failed)?;
        let portions: Vec<_> =
            batch.jobs.iter().flat_map(|job| self.limits.portions(job)).collect();
        let mut left = &portions[..];
        while let [Portion { job: first, .. }, ..] = left {
            monitor.check()?;
            if !self.has_room_for(first) {
                self.resident.clear();
                self.lists_end = 0;
            }
            if !self.has_room_for(first) {
                return Err(GpuError::ListTooLarge(card).into());
            }
            left = &left[self.count_pairs(left).map_err(failed)?..];
            if !left.is_empty() {
                self.wait().map_err(failed)?;
            }
        }
        batch.values(&self.join(batch).map_err(failed)?, card)
    }

    /// Launches as many of the portions as one launch can take, and gives that number.
    fn count_pairs(&mut self, portions: &[Portion]) -> Result<usize, DriverError> {
        let (mut pairings, mut total_work) = (Vec::new(), 0);
        for Portion { job, pairing } in portions.iter().take(PAIRINGS_PER_LAUNCH) {
            total_work += work(pairing);
            let is_too_long = total_work > self.limits.launch_work && !pairings.is_empty();
            if is_too_long || !self.has_room_for(job) {
                break;
            }
            let first_layer = self.upload(&job.sliced)? + pairing.first_layer;
            pairings.push(Pairing {
                first_layer,
                first_word: self.upload(&job.swept)?,
                ..*pairing
            });
        }
        self.stream.memcpy_htod(&pairings, &mut self.pairings)?;
        let layers = pairings.iter().map(|pairing| pairing.layers).max().unwrap_or(1);
        let shared_bytes = pairings.iter().map(Pairing::shared_bytes).max().unwrap_or(0);
        let grid = (layers.div_ceil(LAYERS_PER_BLOCK), pairings.len(), COUNT_THREADS);
        let inputs = [self.address(&self.pairings), self.address(&self.lists)];
        self.launch(Kernel::CountPairs, grid, shared_bytes, inputs)?;
        Ok(pairings.len())
    }

    fn join(&mut self, batch: &Batch) -> Result<Vec<u64>, DriverError> {
        self.stream.memcpy_htod(&batch.joins, &mut self.joins)?;
        self.stream.memcpy_htod(&batch.weights, &mut self.weights)?;
        let tiles = batch.joins.iter().map(|join| join.rows * join.columns / WARP.pow(2) as u32);
        let across = tiles.max().unwrap_or(1).div_ceil(TILES_PER_BLOCK);
        let inputs = [self.address(&self.joins), self.address(&self.weights)];
        let grid = (across, batch.joins.len(), JOIN_THREADS);
        self.launch(Kernel::Join, grid, JOIN_SHARED_BYTES, inputs)?;
        self.wait()?;
        let results = self.stream.clone_dtoh(&self.results)?;
        self.stream.synchronize()?;
        Ok(results)
    }

    #[allow(unsafe_code)]
    fn launch(
        &self,
        kernel: Kernel,
        grid: (u32, usize, u32),
        shared_bytes: usize,
        [work, data]: [CUdeviceptr; 2],
    ) -> Result<(), DriverError> {
        let addresses = [work, data, self.address(&self.tables), self.address(&self.results)];
        // SAFETY: a batch's offsets lie within its cells and weights, and `upload` gave those of
        // the lists. The slices and copies before this have checked that all those fit.
        unsafe { self.card.launch(&self.stream, kernel, grid, shared_bytes, addresses) }
    }

    fn address<T>(&self, buffer: &CudaSlice<T>) -> CUdeviceptr {
        buffer.device_ptr(&self.stream).0
    }

    fn wait(&self) -> Result<(), DriverError> {
        self.done.record(&self.stream)?;
        self.done.synchronize()
    }

    fn has_room_for(&self, job: &Job) -> bool {
        self.lists_end + self.missing(&job.sliced) + self.missing(&job.swept) <= self.lists.len()
    }

    fn missing<L>(&self, image: &Image<L>) -> usize {
        match self.resident.contains_key(&image.id) {
            true => 0,
            false => image.data.len().next_multiple_of(LIST_ALIGNMENT),
        }
    }

    /// Where the image lies on the card, once it is there.
    fn upload<L>(&mut self, image: &Image<L>) -> Result<u32, DriverError> {
        if let len @ 1.. = self.missing(image) {
            self.stream.memcpy_htod(&image.data, &mut self.lists.slice_mut(self.lists_end..))?;
            self.resident.insert(image.id, self.lists_end as u32);
            self.lists_end += len;
        }
        Ok(self.resident[&image.id])
    }
}
