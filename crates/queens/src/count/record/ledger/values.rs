//! The recorded value of each unit, and the file that it came from.

use std::ops::Range;

use super::record::{Record, VALUE_BITS};

const PAGE: usize = 1024;

/// Pages appear as they are needed, so one shard of a huge count takes little memory.
pub(crate) struct Values {
    /// A cell is 0, or the value below one more than the number of its source.
    pages: Vec<Option<Box<[u128; PAGE]>>>,
    sum: u128,
}

impl Values {
    pub(super) fn new(units: u64) -> Self {
        Self { pages: vec![None; (units as usize).div_ceil(PAGE)], sum: 0 }
    }

    /// A unit counts once, however often it is given. If it had another value, gives that value
    /// and its source.
    pub(super) fn insert(&mut self, record: Record, source: usize) -> Result<(), (u128, usize)> {
        let unit = record.unit as usize;
        let page = self.pages[unit / PAGE].get_or_insert_with(|| Box::new([0; PAGE]));
        match unpack(page[unit % PAGE]) {
            None => {
                page[unit % PAGE] = (source as u128 + 1) << VALUE_BITS | record.value;
                self.sum += record.value;
                Ok(())
            }
            Some((value, _)) if value == record.value => Ok(()),
            Some(earlier) => Err(earlier),
        }
    }

    /// The unit's value, and the number of the first source that has it.
    pub fn get(&self, unit: u64) -> Option<(u128, usize)> {
        unpack(self.pages[unit as usize / PAGE].as_ref()?[unit as usize % PAGE])
    }

    pub fn sum(&self) -> u128 {
        self.sum
    }

    /// Every record, by rising unit.
    pub fn iter(&self) -> impl Iterator<Item = Record> {
        let pages = (0..).step_by(PAGE).zip(&self.pages);
        let cells = pages.flat_map(|(first, page)| (first..).zip(page.iter().flat_map(|p| &p[..])));
        cells.filter_map(|(unit, &cell)| Some(Record { unit, value: unpack(cell)?.0 }))
    }

    /// The runs of these units that have no value.
    pub(super) fn gaps(&self, mut units: Range<u64>) -> impl Iterator<Item = Range<u64>> {
        std::iter::from_fn(move || {
            let start = units.find(|&unit| self.get(unit).is_none())?;
            let mut end = start;
            while end < units.end && self.get(end).is_none() {
                let is_blank = self.pages[end as usize / PAGE].is_none();
                end = if is_blank { (end + 1).next_multiple_of(PAGE as u64) } else { end + 1 };
            }
            units.start = end.min(units.end);
            Some(start..units.start)
        })
    }
}

fn unpack(cell: u128) -> Option<(u128, usize)> {
    let source = ((cell >> VALUE_BITS) as usize).checked_sub(1)?;
    Some((cell & ((1 << VALUE_BITS) - 1), source))
}
