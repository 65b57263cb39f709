//! Lists that workers share, kept while they fit in memory.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use lru::LruCache;

use super::{Pattern, Quarter};
use crate::count::split::Colour;
use crate::monitor::Stopped;

/// What a list holds. Sliced lists and swept ones have a cache each.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(super) level: u32,
    pub(super) colour: Colour,
    /// Each quarter's rows in its frame, and whether it is plain.
    pub(super) rows: Vec<(u32, bool)>,
    pub(super) first_set: usize,
    /// How many sets a sliced list's unit visits. That tells which, as they are those up to some rank.
    pub(super) sets: usize,
    pub(super) pattern: Pattern,
    /// Whether it leaves out the sets that are mirror images.
    pub(super) is_halved: bool,
}

impl Key {
    pub(super) fn new(quarters: &[Quarter], first_set: usize) -> Self {
        let (level, colour) = (quarters[0].level.queens, quarters[0].colour);
        let rows = quarters.iter().map(|quarter| (quarter.frame.rows, quarter.is_plain)).collect();
        Self {
            level,
            colour,
            rows,
            first_set,
            sets: 0,
            pattern: Pattern::default(),
            is_halved: false,
        }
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
        let slot = Arc::clone(&self.lock().slots.get_or_insert_ref(&key, Default::default).0);
        let built = slot.get_or_init(|| {
            let list = build()?;
            self.charge(&key, bytes(&list));
            Ok(Arc::new(list))
        });
        built.clone()
    }

    fn charge(&self, key: &Key, bytes: usize) {
        let Contents { slots, bytes: total } = &mut *self.lock();
        if let Some((_, charged)) = slots.get_mut(key) {
            *total = *total + bytes - std::mem::replace(charged, bytes);
        }
        while *total > self.budget
            && let Some((_, (_, charged))) = slots.pop_lru()
        {
            *total -= charged;
        }
    }
}
