//! A few hundred open squares as vectors: a lane for each row and column, with a bit for each square.
//!
//! Placing a queen is then one AND with a precomputed state. A lane's top bit stays set until its
//! line has a queen, which tells a finished line from one with no square left. After the lanes
//! may come a *record*: a byte for each row, into which the same AND writes which square was taken.

use crate::solve::squares::{Crossing, OpenSquares};

pub(super) const BLOCK_BYTES: usize = 64;
/// A line's number must fit in this many bits of a lane.
pub(super) const LINE_BITS: u32 = 9;
const NARROW_BITS: u32 = 16;
/// This keeps the table of survivors to about 16 MB.
const MOST_COST: usize = 1 << 19;

/// The widest vector. A state is a whole number of them.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Block(pub [u8; BLOCK_BYTES]);

/// The dimensions of a state. Lanes have 16 bits, but for those of the first few blocks.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub lines: usize,
    /// How many lanes are wide, and their bytes.
    wide_lanes: usize,
    pub lane_bytes: usize,
    pub record_bytes: usize,
}

impl Shape {
    /// For rows and columns with so many open squares each, if they fit.
    pub fn fitting(widths: impl Iterator<Item = u32> + Clone) -> Option<Self> {
        let (lines, widest) = (widths.clone().count(), widths.clone().max().unwrap_or(0));
        let lane_bytes = [2, 4, 8].into_iter().find(|&bytes| widest < 8 * bytes)? as usize;
        let wide_lines = widths.clone().filter(|&width| width >= NARROW_BITS).count();
        let wide_lanes = wide_lines.next_multiple_of(BLOCK_BYTES / lane_bytes).min(lines);
        let shape = Self { lines, wide_lanes, lane_bytes, record_bytes: lines / 2 };
        let squares = widths.map(|width| width as usize).sum::<usize>() / 2;
        (lines <= 1 << LINE_BITS && shape.cost(squares) <= MOST_COST).then_some(shape)
    }

    /// About the steps that a layout takes to build. It decides when a seeded search does what, so
    /// changing it changes the seeds' solutions.
    pub fn cost(&self, squares: usize) -> usize {
        squares
            * ((self.lines * self.lane_bytes).div_ceil(32).max(1) + (self.lines / 2).div_ceil(32))
    }

    pub fn without_record(self) -> Self {
        Self { record_bytes: 0, ..self }
    }

    pub fn wide_blocks(&self) -> usize {
        (self.wide_lanes * self.lane_bytes).div_ceil(BLOCK_BYTES)
    }

    /// How far from a lane's slot the lowest 16 bits of a number in it are.
    pub fn lowest_part(&self, slot: u16) -> usize {
        let is_wide = 2 * usize::from(slot) < self.wide_lanes * self.lane_bytes;
        if cfg!(target_endian = "big") && is_wide { self.lane_bytes / 2 - 1 } else { 0 }
    }

    pub fn all_lane_bytes(&self) -> usize {
        self.wide_lanes * self.lane_bytes + 2 * (self.lines - self.wide_lanes)
    }

    /// With room to read the last lane as a wide one.
    pub fn bytes(&self) -> usize {
        self.all_lane_bytes() + self.record_bytes.max(self.lane_bytes - 2)
    }

    pub fn blocks(&self) -> usize {
        self.bytes().div_ceil(BLOCK_BYTES)
    }
}

/// Its buffers serve one set of squares after another.
#[derive(Default)]
pub(super) struct Layout {
    pub shape: Shape,
    /// Where each line's lane starts, in units of 16 bits.
    pub slots: Vec<u16>,
    pub start: Vec<Block>,
    /// For each square, the state to AND with when it gets a queen.
    pub survivors: Vec<Block>,
    /// For each bit of the lanes, its square.
    pub square_at: Vec<u16>,
    /// For each square, its column on the board, and its bits in its row's and its column's lanes.
    columns: Vec<u32>,
    bits: Vec<[u16; 2]>,
    /// For each line, the state without its squares.
    without: Vec<Block>,
}

impl Layout {
    /// Lays out the open squares. Each line tries its own in the order of `squares`.
    pub fn build(
        &mut self,
        shape: Shape,
        open: &OpenSquares,
        widths: &[u32],
        squares: &[Crossing],
    ) {
        self.shape = shape;
        self.lay_out_lanes(widths, open.numbers.len());
        let mut next_bits = Vec::from_iter(self.slots.iter().map(|slot| 16 * slot));
        let without: &mut [u8] = bytemuck::cast_slice_mut(&mut self.without);
        let bytes = shape.blocks() * BLOCK_BYTES;
        self.square_at.resize(8 * bytes, 0);
        self.bits.clear();
        self.columns.clear();
        for (index, &[row, column, rising, falling]) in (0..).zip(squares) {
            let bits = [next_bits[row as usize], next_bits[column as usize]];
            for (bit, own, crossing) in [(bits[0], row, column), (bits[1], column, row)] {
                next_bits[own as usize] += 1;
                self.square_at[usize::from(bit)] = index;
                for line in [crossing, rising, falling] {
                    without[line as usize * bytes + usize::from(bit / 8)] &= !(1 << (bit % 8));
                }
            }
            self.bits.push(bits);
            self.columns.push(open.numbers[column as usize]);
        }
        self.combine(squares);
    }

    /// Gives each line its lane, which is full at the start and empty without that line.
    fn lay_out_lanes(&mut self, widths: &[u32], all_lines: usize) {
        let (shape, blocks) = (self.shape, self.shape.blocks());
        self.slots.clear();
        self.start.clear();
        self.without.clear();
        // The walker counts the bits beyond the lanes too, and 64 in a word would wrap its keys.
        self.start.resize(blocks, Block([u8::MAX >> 1; BLOCK_BYTES]));
        self.without.resize(all_lines * blocks, Block([u8::MAX; BLOCK_BYTES]));
        let start: &mut [u16] = bytemuck::cast_slice_mut(&mut self.start);
        let mut spare =
            shape.wide_lanes - widths.iter().filter(|&&width| width >= NARROW_BITS).count();
        let mut next_slots = [shape.wide_lanes * shape.lane_bytes / 2, 0];
        for (&width, without) in widths.iter().zip(self.without.chunks_exact_mut(blocks)) {
            let is_wide = width >= NARROW_BITS || spare > 0;
            spare -= usize::from(is_wide && width < NARROW_BITS);
            let (slot, parts) =
                (next_slots[usize::from(is_wide)], if is_wide { shape.lane_bytes / 2 } else { 1 });
            let lane = crate::bits::low(width) | 1 << (16 * parts - 1);
            for part in 0..parts {
                start[slot + part] = ((lane >> (16 * part)) as u16).to_le();
                bytemuck::cast_slice_mut(without)[slot + part] = 0_u16;
            }
            next_slots[usize::from(is_wide)] += parts;
            self.slots.push(slot as u16);
        }
    }

    /// Works out each square's survivors from those of its four lines.
    fn combine(&mut self, squares: &[Crossing]) {
        let (shape, blocks) = (self.shape, self.shape.blocks());
        self.survivors.resize(self.survivors.len().max(squares.len() * blocks), self.start[0]);
        let states = self.survivors.chunks_exact_mut(blocks);
        for ((state, square), &[in_row, _]) in states.zip(squares).zip(&self.bits) {
            for (at, block) in state.iter_mut().enumerate() {
                let mut kept = [u8::MAX; BLOCK_BYTES];
                for &line in square {
                    let without = &self.without[line as usize * blocks + at].0;
                    kept.iter_mut().zip(without).for_each(|(kept, without)| *kept &= without);
                }
                block.0 = kept;
            }
            if shape.record_bytes > 0 {
                let row = square[0] as usize;
                bytemuck::cast_slice_mut(state)[shape.all_lane_bytes() + row] =
                    (in_row - 16 * self.slots[row]) as u8;
            }
        }
    }

    /// Each row's column on the board, from the record of a state in which every line has a queen.
    pub fn columns(&self, record: &[u8]) -> impl Iterator<Item = u32> {
        let square = |(&slot, &bit)| self.square_at[16 * usize::from(slot) + usize::from(bit)];
        self.slots
            .iter()
            .zip(record)
            .map(move |taken: (&u16, &u8)| self.columns[usize::from(square(taken))])
    }
}
