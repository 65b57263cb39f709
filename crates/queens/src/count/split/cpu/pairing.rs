//! Counting the pairs of a swept and a sliced placement that share no diagonal.
//!
//! ```text
//! for each layer:
//!     tabulate:  for each pair of squares in two of the swept rows, the bits that neither attacks
//!     for each strip of 64 columns:
//!         sieve:     drop the swept placements that take a diagonal which the whole layer takes
//!         sweep:     for each placement left, AND its pairs' entries
//!         tally:     add the bits that remain to the table
//! ```
//!
//! Each step is written once for all instruction sets.

use bytemuck::zeroed_box;
use fearless_simd::Simd;
use fearless_simd_macros::simd;
use prefetch_index::prefetch_index;

use super::dense::DenseTally;
use super::pending::Pending;
use super::route::Route;
use super::sieve::Sieve;
use super::sparse::SparseTally;
use super::survivors::Survivors;
use super::table::{Cell, STRIP, Table};
use super::tabulate::{self, Unattacked};
use crate::count::split::Frame;
use crate::count::split::lists::{Layer, MAX_SETS, Sliced, Squares, Swept};
use crate::count::split::tuning::Tally;
use crate::monitor::{Monitor, Stopped};

const STRIPS: usize = MAX_SETS / STRIP;
/// With more pairs than this for each column, a dense tally of a layer would have been faster.
const MANY_PAIRS: usize = 6;
/// So many layers after it then get one.
const DENSE_SPELL: usize = 10;

/// Two lists, and the part of the table that their pairs go to.
pub(super) struct Pairing<'a> {
    pub sliced: (&'a Sliced, Frame),
    pub swept: (&'a Swept, Frame),
    pub route: &'a Route,
    pub tally: Tally,
    /// The swept list's column sets that the unit visits, in the table's order.
    pub kept: &'a [u8],
    /// The row and column of the first cell.
    pub corner: (usize, usize),
    pub monitor: &'a Monitor,
}

/// The buffers of one thread.
pub(super) struct Scratch {
    sieves: [Sieve; STRIPS],
    survivors: Survivors,
    unattacked: Box<Unattacked>,
    dense: Box<DenseTally>,
    pending: [Pending; STRIPS],
    sparse: Box<SparseTally>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (sieves, survivors, pending) = Default::default();
        Self {
            sieves,
            survivors,
            unattacked: zeroed_box(),
            dense: zeroed_box(),
            pending,
            sparse: zeroed_box(),
        }
    }
}

/// Adds the pairing's pairs to the table.
#[inline(always)]
pub(super) fn count_pairs<S: Simd, C: Cell>(
    simd: S,
    pairing: &Pairing,
    scratch: &mut Scratch,
    table: &mut Table<C>,
) -> Result<(), Stopped> {
    match tabulate::pairs(pairing.swept.0.rows.len()) {
        2 => count::<S, C, 2, 2>(simd, pairing, scratch, table),
        3 => count::<S, C, 3, 2>(simd, pairing, scratch, table),
        4 => count::<S, C, 4, 2>(simd, pairing, scratch, table),
        5 => count::<S, C, 5, 3>(simd, pairing, scratch, table),
        _ => count::<S, C, 6, 3>(simd, pairing, scratch, table),
    }
}

/// For a swept quarter with that many pairs of rows, and so that many fields in the sieve.
#[simd]
fn count<S: Simd, C: Cell, const PAIRS: usize, const FIELDS: usize>(
    simd: S,
    pairing: &Pairing,
    Scratch { sieves, survivors, unattacked, dense, pending, sparse }: &mut Scratch,
    table: &mut Table<C>,
) -> Result<(), Stopped> {
    let ((sliced, sliced_frame), (swept, frame)) = (pairing.sliced, pairing.swept);
    let (squares, (first_row, first_column)) =
        (Squares::new(swept, &frame, &sliced_frame), pairing.corner);
    let strips = pairing.kept.len().div_ceil(STRIP);
    for ((sieve, pending), sets) in
        sieves.iter_mut().zip(&mut *pending).zip(pairing.kept.chunks(STRIP))
    {
        sieve.start::<S, FIELDS>(simd, swept, sets);
        pending.start(sliced.sets);
    }
    // The first layer that gets a sparse tally again.
    let mut dense_until = if pairing.tally == Tally::Dense { usize::MAX } else { 0 };
    for (index, (layer, leg)) in sliced.layers.iter().zip(&pairing.route.0).enumerate() {
        pairing.monitor.check()?;
        let sieved = squares.window_bits(layer.shared);
        unattacked.tabulate(simd, layer, &squares);
        let tabulated = (&**layer, &**unattacked);
        for (strip, sieve) in sieves[..strips].iter_mut().enumerate() {
            if strip + 1 == strips
                && let Some(next) = sliced.layers.get(index + 1)
            {
                prefetch(next, swept.size);
            }
            let mut rows =
                pending[strip].above(table.corner(first_row, first_column + STRIP * strip));
            let stage = sieve.follow::<S, FIELDS>(simd, leg, &squares);
            let columns = STRIP.min(pairing.kept.len() - STRIP * strip);
            if index >= dense_until {
                stage.pick_singly::<S, FIELDS>(simd, sieved, survivors);
                let pairs = sparse.count::<S, C, PAIRS>(simd, tabulated, survivors, &mut rows);
                if pairing.tally == Tally::Either && pairs > MANY_PAIRS * columns {
                    dense_until = index + 1 + DENSE_SPELL;
                }
            } else {
                stage.pick_in_groups::<S, FIELDS>(simd, sieved, survivors);
                dense.count::<S, C, PAIRS>(simd, tabulated, survivors, columns, &mut rows);
            }
        }
    }
    for (strip, pending) in pending[..strips].iter_mut().enumerate() {
        let mut rows = pending.above(table.corner(first_row, first_column + STRIP * strip));
        for row in 0..sliced.sets {
            rows.settle(row as u16);
        }
    }
    Ok(())
}

/// A long list outgrows the caches, and its layers lie apart.
#[inline(always)]
fn prefetch(layer: &Layer, size: u32) {
    for diagonal in 0..size as usize {
        prefetch_index(layer.takes.as_slice(), diagonal);
        prefetch_index(layer.takes.as_slice(), diagonal + 32);
    }
    for bit in (0..layer.sets.len()).step_by(32) {
        prefetch_index(layer.sets.as_slice(), bit);
    }
}
