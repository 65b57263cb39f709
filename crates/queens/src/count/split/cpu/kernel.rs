//! Counting the pairs of a swept and a sliced placement that share no diagonal.
//!
//! ```text
//! for each layer:
//!     sieve:     drop the swept placements that take a diagonal which the whole layer takes
//!     tabulate:  for each pair of squares in two of the swept rows, the bits that neither attacks
//!     sweep:     for each placement left, AND its pairs' entries
//!     tally:     add the bits that remain to the table, by lanes or one by one
//! ```
//!
//! Each step is written once for all instruction sets.

use fearless_simd::Simd;
use fearless_simd_macros::simd;
use prefetch_index::prefetch_index;

use super::lanes::LaneTally;
use super::loose::LooseTally;
use super::sieve::{Index, Sieve};
use super::table::{Cell, Table};
use super::tabulate::Unattacked;
use crate::count::split::Frame;
use crate::count::split::lists::{Layout, Sliced, Squares, Swept};
use crate::monitor::{Monitor, Stopped};

/// Two lists, and the part of the table that their pairs go to.
pub(super) struct Pairing<'a> {
    pub sliced: (&'a Sliced, Frame),
    pub swept: (&'a Swept, Frame),
    pub index: &'a Index,
    /// The swept list's column sets that the unit visits, in the table's order.
    pub kept: &'a [u8],
    /// The row and column of the first cell.
    pub corner: (usize, usize),
    pub lane_limit: u8,
    pub monitor: &'a Monitor,
}

/// The buffers of one worker.
pub(super) struct Scratch {
    sieve: Sieve,
    unattacked: Box<Unattacked>,
    lanes: Box<LaneTally>,
    loose: Box<LooseTally>,
}

impl Default for Scratch {
    fn default() -> Self {
        let (unattacked, lanes, loose) =
            (Box::new(Unattacked::EMPTY), Box::new(LaneTally::EMPTY), Box::new(LooseTally::EMPTY));
        Self { sieve: Sieve::default(), unattacked, lanes, loose }
    }
}

/// Adds the pairing's pairs to the table.
#[simd]
pub(super) fn count_pairs<S: Simd, C: Cell>(
    simd: S,
    pairing: &Pairing,
    Scratch { sieve, unattacked, lanes, loose }: &mut Scratch,
    table: &mut Table<C>,
) -> Result<(), Stopped> {
    let ((sliced, sliced_frame), (swept, frame)) = (pairing.sliced, pairing.swept);
    let squares = Squares::new(swept, &frame, &sliced_frame);
    sieve.start(simd, swept, pairing.index, pairing.kept);
    loose.start(pairing);
    for layer in &sliced.layers {
        pairing.monitor.check()?;
        // The list outgrows the nearest caches, and the sieve gives its planes time to arrive.
        for diagonal in 0..swept.size as usize {
            prefetch_index(layer.takes.as_slice(), diagonal);
            prefetch_index(layer.takes.as_slice(), diagonal + 32);
        }
        let words = sieve.avoiding(simd, swept, pairing.index, squares.word_bits(layer.shared));
        if words.is_empty() {
            continue;
        }
        unattacked.tabulate(simd, layer, &squares);
        match sliced.layout {
            Layout::Lanes => lanes.count(simd, pairing, layer, unattacked, words, table),
            Layout::Loose => loose.count(simd, pairing, layer, unattacked, words, table),
        }
    }
    Ok(())
}
