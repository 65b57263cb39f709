//! Lists that workers share, kept while they fit in memory.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;

use super::Quarter;
use crate::count::split::{Colour, Parity};
use crate::monitor::Stopped;

/// What a list holds. Colour and column parity together tell sliced lists from swept ones.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    level: u32,
    colour: Colour,
    columns: Parity,
    rows: u32,
    first_set: usize,
}

impl Key {
    /// A sliced list covers only the sets that its unit visits, but its rows decide which.
    pub(super) fn new(quarter: &Quarter, first_set: usize) -> Self {
        let (colour, columns, rows) = (quarter.colour, quarter.columns, quarter.frame.rows);
        Self { level: quarter.level.queens, colour, columns, rows, first_set }
    }
}

/// Filled by the first worker that asks, while any others wait.
type Slot<T> = Arc<OnceLock<Result<Arc<T>, Stopped>>>;

pub(crate) struct Cache<T> {
    budget: usize,
    contents: Mutex<Contents<T>>,
}

struct Contents<T> {
    slots: LruCache<Key, (Slot<T>, usize)>,
    bytes: usize,
}

impl<T> Cache<T> {
    pub fn new(budget: usize) -> Self {
        Self { budget, contents: Mutex::new(Contents { slots: LruCache::unbounded(), bytes: 0 }) }
    }

    fn lock(&self) -> MutexGuard<'_, Contents<T>> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(
        &self,
        key: Key,
        build: impl FnOnce() -> Result<T, Stopped>,
        bytes: fn(&T) -> usize,
    ) -> Result<Arc<T>, Stopped> {
        let slot = Arc::clone(&self.lock().slots.get_or_insert(key, Default::default).0);
        let built = slot.get_or_init(|| {
            let list = build()?;
            self.charge(key, bytes(&list));
            Ok(Arc::new(list))
        });
        built.clone()
    }

    fn charge(&self, key: Key, bytes: usize) {
        let Contents { slots, bytes: total } = &mut *self.lock();
        if let Some((_, charged)) = slots.get_mut(&key) {
            *total = *total + bytes - std::mem::replace(charged, bytes);
        }
        while *total > self.budget
            && let Some((_, (_, charged))) = slots.pop_lru()
        {
            *total -= charged;
        }
    }
}
