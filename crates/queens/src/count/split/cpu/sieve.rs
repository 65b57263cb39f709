//! Picking the swept placements that avoid a layer's shared diagonals.
//!
//! A sieve has the placements of one strip of the table, in the order of its columns. It narrows
//! them down in stages, as the [route](super::route) says. Each column is padded to whole blocks,
//! so that a step needs no branch to know whose placements it keeps.
//!
//! Every field has its bits inverted. The zeros that a compress leaves then make a record that
//! avoids nothing and has no squares, which is the padding.

use fearless_simd::{prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::route::Leg;
use super::survivors::{FAR, GROUP, NEAR, Survivors};
use crate::count::split::lists::fields::{Appender, Fields};
use crate::count::split::lists::{Squares, Swept, Window};

/// The field of a placement, beside its squares, with the window's diagonals that it avoids.
const AVOIDS: usize = 1;
/// A bit below the window, which only padding lacks.
const REAL: u32 = 1;
const _: () = assert!(Window::MAX_BITS < 32);
const BLOCK: usize = 16;

/// Placements in blocks, each of which belongs to one column of the strip.
#[derive(Default)]
pub(super) struct Stage {
    placements: Fields<3>,
    columns: Vec<u8>,
    /// For each block, all ones if it is its column's last, and else zero.
    lasts: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Sieve {
    /// The whole strip, and then ever fewer of its placements.
    stages: Vec<Stage>,
}

impl Sieve {
    /// Starts on a strip whose columns are these sets of the list.
    #[simd]
    pub fn start<S: Simd, const FIELDS: usize>(&mut self, simd: S, swept: &Swept, sets: &[u8]) {
        self.stages.resize_with(Window::MAX_BITS + 1, Default::default);
        let run = |set: u8| swept.starts[usize::from(set)]..swept.starts[usize::from(set) + 1];
        let blocks = sets.iter().map(|&set| run(set).len().div_ceil(BLOCK)).sum();
        let (out, columns) = self.stages[0].begin::<FIELDS>(blocks);
        let (mut arrays, mut block) = (out.arrays, 0);
        let (sources, places) = (
            [&swept.pairs[0][..], &swept.diagonals, &swept.pairs[1]],
            u32x16::from_fn(simd, |at| at as u32),
        );
        for (column, &set) in (0..).zip(sets) {
            let run = run(set);
            for index in 0..run.len().div_ceil(BLOCK) {
                let at = run.start + BLOCK * index;
                let is_real = places.simd_lt((run.end - at) as u32);
                for (array, source) in arrays.iter_mut().zip(&sources) {
                    let field = !u32x16::from_slice(simd, &source[at..at + BLOCK]);
                    is_real
                        .select(field, u32x16::splat(simd, 0))
                        .store_array(&mut array.as_chunks_mut().0[block]);
                }
                columns[block] = column;
                block += 1;
            }
        }
        self.stages[0].end(blocks);
    }

    /// Follows the leg, and gives the last stage.
    #[simd]
    pub fn follow<S: Simd, const FIELDS: usize>(
        &mut self,
        simd: S,
        leg: &Leg,
        squares: &Squares,
    ) -> &Stage {
        for (depth, &diagonals) in (leg.kept..).zip(&leg.new) {
            let [from, to] = self.stages.get_disjoint_mut([depth, depth + 1]).expect("they differ");
            let (out, columns) = to.begin::<FIELDS>(from.blocks());
            let note =
                |column, start: usize, _| columns[start / BLOCK..start / BLOCK + 2].fill(column);
            let len =
                from.narrow::<S, FIELDS, BLOCK>(simd, squares.window_bits(diagonals), out, note);
            to.end(len / BLOCK);
        }
        &self.stages[leg.kept + leg.new.len()]
    }
}

impl Stage {
    /// Picks the placements that have none of these bits, and notes where each column's end.
    #[simd]
    pub fn pick_in_groups<S: Simd, const FIELDS: usize>(
        &self,
        simd: S,
        bits: u32,
        survivors: &mut Survivors,
    ) {
        let Survivors { placements, ends, .. } = survivors;
        (placements.len, *ends) = (0, [0; _]);
        let out = placements.appender::<FIELDS>((self.blocks() + 1) * BLOCK);
        let note = |column: u8, _, end: usize| ends[usize::from(column) % ends.len()] = end as u32;
        placements.len = self.narrow::<S, FIELDS, GROUP>(simd, bits, out, note);
        survivors.make_words::<S, FIELDS>(simd);
    }

    /// The same with no padding between the columns, noting each placement's column.
    #[simd]
    pub fn pick_singly<S: Simd, const FIELDS: usize>(
        &self,
        simd: S,
        bits: u32,
        survivors: &mut Survivors,
    ) {
        let Survivors { placements, columns, .. } = survivors;
        let room = (self.blocks() + 1) * BLOCK;
        placements.len = 0;
        columns.resize(columns.len().max(room), 0);
        let (out, columns) = (placements.appender::<FIELDS>(room), columns.as_mut_slice());
        let note = |column, start: usize, _| columns[start..start + BLOCK].fill(column);
        placements.len = self.narrow::<S, FIELDS, 1>(simd, bits, out, note);
        placements.pad(NEAR, 0);
        survivors.make_words::<S, FIELDS>(simd);
    }

    /// Copies the placements that have none of these bits, and pads each column's to a multiple of
    /// `PADDED`. Only whole blocks can be narrowed again, so only those keep what they avoid. For
    /// each block, `note` gets the column and the length before and after. Gives the last length.
    #[inline(always)]
    fn narrow<S: Simd, const FIELDS: usize, const PADDED: usize>(
        &self,
        simd: S,
        bits: u32,
        mut out: Appender<FIELDS>,
        mut note: impl FnMut(u8, usize, usize),
    ) -> usize {
        let (width, bits, mut len) = (S::u32s::LEN, bits | REAL, 0_u32);
        let blocks =
            |field: usize| self.placements.field(field.min(FIELDS - 1)).as_chunks::<BLOCK>().0;
        let records = blocks(NEAR).iter().zip(blocks(AVOIDS)).zip(blocks(FAR));
        for (((near, avoids), far), (&column, &last)) in
            records.zip(self.columns.iter().zip(&self.lasts))
        {
            let (start, mut kept) = (len as usize, 0);
            for vector in 0..BLOCK / width {
                let load = |field: &[u32; BLOCK]| {
                    S::u32s::from_slice(simd, &field[vector * width..][..width])
                };
                let survives = (load(avoids) & bits).simd_eq(bits);
                let mut keep = |field: usize, records: &[u32; BLOCK]| {
                    let room = &mut out.arrays[field.min(FIELDS - 1)][start..start + 2 * BLOCK]
                        [kept % BLOCK..];
                    load(records).compress(survives).store_slice(&mut room[..width]);
                    let marks_padding = field == if PADDED == BLOCK { AVOIDS } else { NEAR };
                    if marks_padding && PADDED > 1 && (vector + 1) * width == BLOCK {
                        room[width..width + PADDED].fill(0);
                    }
                };
                keep(NEAR, near);
                if PADDED == BLOCK {
                    keep(AVOIDS, avoids);
                }
                if FIELDS > FAR {
                    keep(FAR, far);
                }
                kept += survives.to_bitmask().count_ones() as usize;
            }
            let padding = u32::from(last) & (PADDED as u32 - 1);
            len = (len + kept as u32 + padding) & !padding;
            note(column, start, len as usize);
        }
        len as usize
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.placements.len / BLOCK
    }

    /// Empties the stage, and gives room for so many blocks and their columns.
    #[inline(always)]
    fn begin<const FIELDS: usize>(&mut self, blocks: usize) -> (Appender<'_, FIELDS>, &mut [u8]) {
        self.placements.len = 0;
        for bytes in [&mut self.columns, &mut self.lasts] {
            bytes.resize(bytes.len().max(blocks + 2), 0);
        }
        (self.placements.appender((blocks + 1) * BLOCK), &mut self.columns)
    }

    #[inline(always)]
    fn end(&mut self, blocks: usize) {
        (self.placements.len, self.columns[blocks]) = (blocks * BLOCK, u8::MAX);
        let neighbours = self.columns.iter().zip(&self.columns[1..=blocks]);
        for (last, (column, next)) in self.lasts.iter_mut().zip(neighbours) {
            *last = if column == next { 0 } else { u8::MAX };
        }
    }
}
