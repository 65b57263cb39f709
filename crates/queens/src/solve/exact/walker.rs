//! The inner loop of the exhaustive search, on one layout.
//!
//! It branches on the row or column with the fewest open squares, and among those on the one that
//! has most often run out. Plain depth-first search would wait at every node for a mispredicted
//! branch and a long chain of dependent steps. So it expands the top few nodes of its stack
//! together, with no branch on what it finds.
//!
//! A seed's solution is the first that this meets, so the order of its steps must not change.

use std::cmp::Reverse;

use fearless_simd::{dispatch, prelude::*, u16x32, u32x16};
use fearless_simd_macros::simd;

use super::layout::{BLOCK_BYTES, Block, LINE_BITS, Layout};
use super::pile::{LANES, Pile};
use super::step::step;
use crate::bits::{low, ones};
use crate::simd::Instructions;

/// The most nodes that are expanded together.
pub(super) const BATCH: usize = 2 * LANES;
/// So many of each batch show which lines fail.
const SAMPLE: usize = 8;
/// Between stints the walker reranks its lines.
const STINT: u64 = 1 << 12;
const LINES: usize = 1 << LINE_BITS;
/// A *key* is a number of squares times `LINES`, plus a line's rank. From here on it is no line's.
const NO_LINE: u16 = 1 << 15;

pub(super) struct Walker {
    batch: usize,
    states: Vec<Block>,
    /// A node is a state's number in its high half. Its low half is the key of the line that it
    /// branches on, whose lane loses each square as that is tried.
    stack: Pile,
    unused_states: Pile,
    /// How often the line of each rank has run out lately.
    failures: Box<[u32; LINES]>,
    /// The lines' slots, of those that failed most first, and a state that makes their widths into keys.
    by_rank: Box<[u16; LINES]>,
    ranks: Vec<Block>,
    order: Vec<(Reverse<u32>, u16, u16)>,
    pub solutions: u64,
    /// The solutions' records, end to end, if the layout has them.
    pub records: Vec<u8>,
}

impl Walker {
    /// It expands so many nodes together, up to [`BATCH`].
    pub fn new(batch: usize) -> Self {
        let (states, stack, unused_states, ranks, order, solutions, records) = Default::default();
        let (failures, by_rank) = (Box::new([0; LINES]), Box::new([0; LINES]));
        Self {
            batch,
            states,
            stack,
            unused_states,
            failures,
            by_rank,
            ranks,
            order,
            solutions,
            records,
        }
    }

    /// Starts on a layout with at least one row. It prefers lines in that order, until it knows better.
    pub fn start(&mut self, layout: &Layout, preferred: &[u16], widths: &[u32]) {
        self.by_rank
            .iter_mut()
            .zip(preferred)
            .for_each(|(slot, &line)| *slot = layout.slots[usize::from(line)]);
        self.failures[..preferred.len()].fill(0);
        self.states.clone_from(&layout.start);
        self.records.clear();
        (self.unused_states.len, self.solutions) = (0, 0);
        self.add_states(layout);
        let keys =
            (0..).zip(preferred).map(|(rank, &line)| widths[usize::from(line)] << LINE_BITS | rank);
        self.stack.items[0] = keys.min().expect("there is a row");
        self.stack.len = usize::from(self.stack.items[0] >= LINES as u32);
    }

    pub fn is_finished(&self) -> bool {
        self.stack.len == 0
    }

    /// Takes about a stint of steps, or fewer if it has that many solutions. Gives how many steps.
    pub fn walk(&mut self, simd: Instructions, layout: &Layout, enough: u64) -> u64 {
        self.rank_lines(layout);
        dispatch!(simd, simd => self.walk_with(simd, layout, enough))
    }

    fn rank_lines(&mut self, layout: &Layout) {
        let (shape, mut new_ranks) = (layout.shape, [0; LINES]);
        let lines = &mut self.by_rank[..shape.lines];
        let ranked = lines.iter().zip(self.failures.iter()).enumerate();
        self.order.clear();
        self.order.extend(
            ranked.map(|(rank, (&line, &failures))| (Reverse(failures), rank as u16, line)),
        );
        self.order.sort_unstable();
        for (rank, &(Reverse(failures), old_rank, line)) in self.order.iter().enumerate() {
            (lines[rank], self.failures[rank]) = (line, failures - failures / 8);
            new_ranks[usize::from(old_rank)] = rank as u16;
        }
        for node in &mut self.stack.items[..self.stack.len] {
            *node = *node & !(LINES as u32 - 1) | u32::from(new_ranks[*node as usize % LINES]);
        }
        self.ranks.clear();
        self.ranks.resize(shape.blocks(), bytemuck::cast([NO_LINE; BLOCK_BYTES / 2]));
        let ranks = bytemuck::cast_slice_mut(&mut self.ranks);
        for (rank, &slot) in (0_u16..).zip(&*lines) {
            // A lane's top bit is no square, so take one off. A finished lane's key then wraps around.
            ranks[usize::from(slot) + shape.lowest_part(slot)] = rank.wrapping_sub(1 << LINE_BITS);
        }
    }

    #[inline(always)]
    fn walk_with<S: Simd>(&mut self, simd: S, layout: &Layout, enough: u64) -> u64 {
        match const { S::u8s::LEN } {
            64 => self.walk_by::<S, 64>(simd, layout, enough),
            32 => self.walk_by::<S, 32>(simd, layout, enough),
            _ => self.walk_by::<S, 16>(simd, layout, enough),
        }
    }

    /// The common lengths of a state get loops of their own, which the compiler unrolls.
    #[inline(always)]
    fn walk_by<S: Simd, const WIDTH: usize>(
        &mut self,
        simd: S,
        layout: &Layout,
        enough: u64,
    ) -> u64 {
        let shape = layout.shape;
        let lane_bytes = if shape.wide_blocks() > 1 { 0 } else { shape.lane_bytes };
        match (lane_bytes, shape.bytes().div_ceil(WIDTH)) {
            (2, 1) => self.expand::<S, S::u16s, WIDTH, 1>(simd, layout, enough),
            (2, 2) => self.expand::<S, S::u16s, WIDTH, 2>(simd, layout, enough),
            (2, 3) => self.expand::<S, S::u16s, WIDTH, 3>(simd, layout, enough),
            (2, 4) => self.expand::<S, S::u16s, WIDTH, 4>(simd, layout, enough),
            (4, 2) => self.expand::<S, S::u32s, WIDTH, 2>(simd, layout, enough),
            (4, 3) => self.expand::<S, S::u32s, WIDTH, 3>(simd, layout, enough),
            (4, 4) => self.expand::<S, S::u32s, WIDTH, 4>(simd, layout, enough),
            _ => match shape.lane_bytes {
                2 => self.expand::<S, S::u16s, WIDTH, 0>(simd, layout, enough),
                4 => self.expand::<S, S::u32s, WIDTH, 0>(simd, layout, enough),
                _ => self.expand::<S, S::u64s, WIDTH, 0>(simd, layout, enough),
            },
        }
    }

    /// A state is `VECTORS` vectors of `WIDTH` bytes, with one block of wide lanes. With 0, the layout says.
    #[simd]
    fn expand<S: Simd, V, const WIDTH: usize, const VECTORS: usize>(
        &mut self,
        simd: S,
        layout: &Layout,
        enough: u64,
    ) -> u64
    where
        V: SimdInt<S, ByteVector = S::u8s>,
    {
        let (vectors, wide_blocks) = match VECTORS {
            0 => (layout.shape.bytes().div_ceil(WIDTH), layout.shape.wide_blocks()),
            fixed => (fixed, 1),
        };
        let wide = wide_blocks * BLOCK_BYTES / WIDTH;
        let (mut steps, mut keys) = (0, [0; BATCH]);
        while steps < STINT && self.stack.len > 0 && self.solutions < enough {
            if self.unused_states.len < BATCH {
                self.add_states(layout);
            }
            let len = self.stack.len.min(self.batch);
            let [parents, children] = [*self.stack.pop::<BATCH>(len), *self.unused_states.pop(len)];
            let ranks = &bytemuck::cast_slice(&self.ranks).as_chunks::<WIDTH>().0[..vectors];
            let (states, by_rank) = (&mut self.states[..], &*self.by_rank);
            for at in 0..len.min(BATCH) {
                let slot = by_rank[parents[at] as usize % LINES].into();
                let (from, to) = (parents[at] as usize >> 16, children[at] as usize);
                keys[at] =
                    step::<S, V, WIDTH>(simd, layout, (ranks, wide), states, slot, [from, to]);
            }
            steps += len as u64;
            self.sort_out(simd, layout, len, [&parents, &children], &keys);
        }
        steps
    }

    /// Puts back the nodes that have squares to try, and frees the states of the others.
    #[inline(always)]
    fn sort_out<S: Simd>(
        &mut self,
        simd: S,
        layout: &Layout,
        len: usize,
        [parents, children]: [&[u32; BATCH]; 2],
        keys: &[u16; BATCH],
    ) {
        let (all, untried) = (low(len as u32), u32::from(NO_LINE) - LINES as u32);
        let solved = u16x32::load_array_ref(simd, keys).simd_ge(NO_LINE).to_bitmask() & all;
        // Children go on top, so that the search stays deep and the stack short.
        for (is_child, wanted) in [(false, all), (true, all & !solved)] {
            for first in [0, LANES] {
                let part =
                    |array: &[u32; BATCH]| u32x16::from_slice(simd, &array[first..][..LANES]);
                let nodes = match is_child {
                    true => {
                        part(children) << 16 | u32x16::from_fn(simd, |at| keys[first + at].into())
                    }
                    false => part(parents) - LINES as u32,
                };
                let live = !(nodes & untried).simd_eq(0).to_bitmask()
                    & wanted >> first
                    & low(LANES as u32);
                self.stack.push(nodes, live);
                self.unused_states.push(nodes >> 16, all >> first & !live & low(LANES as u32));
            }
        }
        for &key in &keys[..len.min(SAMPLE)] {
            self.failures[usize::from(key) % LINES] += u32::from(usize::from(key) < LINES);
        }
        self.solutions += u64::from(solved.count_ones());
        let shape = layout.shape;
        for at in ones(if shape.record_bytes > 0 { solved } else { 0 }) {
            let state = &self.states[children[at as usize] as usize * shape.blocks()..];
            self.records.extend_from_slice(
                &bytemuck::cast_slice(state)[shape.all_lane_bytes()..][..shape.record_bytes],
            );
        }
    }

    #[cold]
    fn add_states(&mut self, layout: &Layout) {
        let first = self.states.len() / layout.start.len();
        let end = first + 2 * BATCH;
        assert!(end <= 1 << 16, "the stack has a few nodes for each row");
        self.states.resize(end * layout.start.len(), layout.start[0]);
        for pile in [&mut self.stack, &mut self.unused_states] {
            pile.items.resize(pile.items.len().max(end + BATCH), 0);
        }
        let unused = &mut self.unused_states;
        unused.items[unused.len..]
            .iter_mut()
            .zip(first..end)
            .for_each(|(item, state)| *item = state as u32);
        unused.len += end - first;
    }
}
