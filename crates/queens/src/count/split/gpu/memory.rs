//! How much memory a count takes, on a card and on the host.

use super::batch::{MAX_UNITS, padded};
use crate::count::Plan;

/// While one stream waits for copies or for the host, the other keeps the card busy.
pub(super) const STREAMS_PER_CARD: usize = 2;
/// Left free on a card, for the small buffers, the driver and a desktop.
const RESERVE: usize = 256 << 20;
const MOST_TABLE_BYTES: usize = 2 << 30;
/// Two lists of a million placements take 20 to 50 MB.
const LEAST_LIST_BYTES: usize = 128 << 20;

/// What a plan asks of memory.
#[derive(Clone, Copy)]
pub(super) struct Needs {
    /// The largest table.
    table_bytes: usize,
    /// How many bytes of lists are worth keeping.
    pub list_bytes: usize,
}

/// The two large buffers of a stream.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub table_bytes: usize,
    pub list_bytes: usize,
}

impl Needs {
    pub fn of(plan: &Plan) -> Self {
        let cells = plan
            .levels()
            .iter()
            .map(|level| level.columns.iter().map(|sets| padded(sets.len())).product::<usize>());
        Self {
            table_bytes: cells.max().unwrap_or(0) * size_of::<u32>(),
            list_bytes: (LEAST_LIST_BYTES << plan.board().size().saturating_sub(19)).min(6 << 30),
        }
    }

    /// Enough for either plan.
    pub fn max(self, other: Self) -> Self {
        let table_bytes = self.table_bytes.max(other.table_bytes);
        Self { table_bytes, list_bytes: self.list_bytes.max(other.list_bytes) }
    }

    /// The least free memory that a card must have.
    pub fn least(self) -> usize {
        RESERVE + STREAMS_PER_CARD * (2 * self.table_bytes + LEAST_LIST_BYTES)
    }

    /// Shares out a card's free memory. Tables get a third of what is spare, up to a full batch.
    pub fn room(self, free: usize) -> Option<Room> {
        let spare = free.checked_sub(self.least())? / STREAMS_PER_CARD;
        let more_tables = (spare / 3).min(MAX_UNITS * self.table_bytes).min(MOST_TABLE_BYTES);
        Some(Room {
            table_bytes: 2 * self.table_bytes + more_tables,
            list_bytes: (LEAST_LIST_BYTES + spare - more_tables).min(self.list_bytes),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;
    use crate::count::Method;

    #[test]
    fn the_buffers_fit_in_what_is_free_and_hold_a_unit() {
        for size in [0, 12, 22, 28] {
            let needs =
                Needs::of(&Plan::new(&Board::new(size).unwrap(), Method::Split, false).unwrap());
            assert!(needs.room(needs.least() - 1).is_none());
            for free in [needs.least(), 1 << 30, 7 << 30, 140 << 30] {
                let room = needs.room(free).unwrap();
                assert!(RESERVE + STREAMS_PER_CARD * (room.table_bytes + room.list_bytes) <= free);
                assert!(room.table_bytes >= 2 * needs.table_bytes, "n = {size}: {room:?}");
            }
        }
    }
}
