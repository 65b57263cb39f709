//! The rows of a table that are mirror images of others.
//!
//! Mirroring a colour's columns onto the same colour changes no attack. An even board has no such
//! mirror in its middle, but has one half a column to each side, for the sets that leave that
//! edge's column free. An odd board's own mirror is of use only where symmetry has not taken it.

use std::collections::HashMap;

use crate::bits::ones;
use crate::count::split::{Colour, Column, Parity};

/// A mirror has a multiple of this many columns, of which the last may be a table's padding.
pub(crate) const MIRRORED_AT_ONCE: usize = 8;

/// Row `image` holds in column `c` what row `original` holds in `columns[c]`.
#[derive(Default)]
pub(crate) struct Mirror {
    /// Each image with its original, in order.
    pub rows: Vec<(usize, usize)>,
    pub columns: Vec<u32>,
}

impl Mirror {
    pub const NONE: &Self = &Self { rows: Vec::new(), columns: Vec::new() };

    /// For a table with a row for each of the `visited` sets of that parity.
    pub fn new(size: u32, colour: Colour, parity: Parity, visited: &[Vec<Column>; 2]) -> Self {
        // The columns of the other parity must stay on the board.
        let twice_axis =
            if size % 2 == 1 { size - 1 } else { size.saturating_sub(2 * parity as u32) };
        let images = |parity: Parity| {
            let sets = visited[parity as usize]
                .iter()
                .map(move |set| colour.share(set.set, parity.all(size)));
            let places: HashMap<u64, usize> = sets.clone().map(u64::from).zip(0..).collect();
            sets.map(move |set| {
                let image = ones(set).map(|column| Some(1 << twice_axis.checked_sub(column)?));
                places.get(&image.sum::<Option<u64>>()?).copied()
            })
        };
        let Some(mut columns) =
            images(parity.other()).map(|place| Some(place? as u32)).collect::<Option<Vec<_>>>()
        else {
            return Self::default();
        };
        columns
            .extend(columns.len() as u32..columns.len().next_multiple_of(MIRRORED_AT_ONCE) as u32);
        let rows = images(parity).enumerate().filter_map(|(row, image)| Some((row, image?)));
        Self { rows: rows.filter(|(image, original)| original < image).collect(), columns }
    }

    pub fn is_image(&self, row: usize) -> bool {
        self.rows.binary_search_by_key(&row, |&(image, _)| image).is_ok()
    }
}
