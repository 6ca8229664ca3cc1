//! Keeps what is slow to make from one compile to the next.
//!
//! A key is a hash of all that its value was made from. So what is kept or dropped changes the wait, never the result.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::fingerprint::Fingerprint;

const MIB: usize = 1 << 20;
const ROOM_FOR_RESULTS: usize = 128 * MIB;
/// This holds the drafts of about eighty photos.
const ROOM_FOR_DRAFTS: usize = 192 * MIB;
/// About what an entry takes beside its value, in bytes.
const ENTRY_SIZE: usize = 256;

/// Its clones share what it holds.
#[derive(Clone, Debug)]
pub struct Cache {
    /// What is needed again if a photo is printed as before.
    pub results: Shelf,
    /// What is needed only if its size changes.
    pub drafts: Shelf,
}

impl Default for Cache {
    /// Makes a cache that keeps no drafts.
    fn default() -> Self {
        Self { results: Shelf::new(ROOM_FOR_RESULTS), drafts: Shelf::new(0) }
    }
}

impl Cache {
    /// Makes the cache for a game that is drawn again at each change.
    pub fn for_editing() -> Self {
        Self { drafts: Shelf::new(ROOM_FOR_DRAFTS), ..Self::default() }
    }
}

/// Values of any type. When they outgrow its room, those that have been unused for longest go.
#[derive(Clone)]
pub struct Shelf(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    /// The bytes that are still free.
    free: usize,
    room: usize,
    entries: BTreeMap<u128, Entry>,
    /// The keys, by the time of their last use.
    order: BTreeMap<u64, u128>,
    clock: u64,
    #[cfg(test)]
    offers: usize,
}

struct Entry {
    value: Arc<dyn Any + Send + Sync>,
    size: usize,
    last_use: u64,
}

impl Shelf {
    fn new(room: usize) -> Self {
        Self(Arc::new(Mutex::new(Contents { free: room, room, ..Contents::default() })))
    }

    pub fn get<T: Any + Send + Sync>(&self, key: Fingerprint) -> Option<Arc<T>> {
        let mut contents = self.lock();
        let Entry { value, size, .. } = contents.remove(key.0)?;
        contents.insert(key.0, Arc::clone(&value), size);
        value.downcast().ok()
    }

    /// Keeps a value that takes `size` bytes, unless it alone is larger than the shelf. Gives it back either way.
    pub fn keep<T: Any + Send + Sync>(&self, key: Fingerprint, value: T, size: usize) -> Arc<T> {
        let (value, size, mut contents) = (Arc::new(value), size + ENTRY_SIZE, self.lock());
        #[cfg(test)]
        (contents.offers += 1);
        if size <= contents.room {
            contents.remove(key.0);
            while contents.free < size
                && let Some((_, oldest)) = contents.order.pop_first()
            {
                contents.remove(oldest);
            }
            contents.insert(key.0, Arc::<T>::clone(&value), size);
        }
        value
    }

    /// Counts the values that were made for this shelf, whether or not they were kept.
    #[cfg(test)]
    pub fn offers(&self) -> usize {
        self.lock().offers
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Contents {
    fn insert(&mut self, key: u128, value: Arc<dyn Any + Send + Sync>, size: usize) {
        self.clock += 1;
        self.free -= size;
        self.order.insert(self.clock, key);
        self.entries.insert(key, Entry { value, size, last_use: self.clock });
    }

    fn remove(&mut self, key: u128) -> Option<Entry> {
        let entry = self.entries.remove(&key)?;
        self.order.remove(&entry.last_use);
        self.free += entry.size;
        Some(entry)
    }
}

impl fmt::Debug for Shelf {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Shelf").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_shelf_drops_what_has_been_unused_for_longest() {
        let shelf = Shelf::new(3 * (1000 + ENTRY_SIZE));
        let keep = |number: u8, size| shelf.keep(Fingerprint(number.into()), number, size);
        let held = || (1..=5).filter_map(|key| shelf.get::<u8>(Fingerprint(key))).map(|it| *it).collect::<Vec<_>>();
        [1, 2, 2, 3].into_iter().for_each(|number| drop(keep(number, 1000)));
        shelf.get::<u8>(Fingerprint(1));
        keep(4, 1000);
        assert_eq!(held(), [1, 3, 4]);
        assert_eq!(*keep(5, 10_000), 5);
        assert_eq!(held(), [1, 3, 4]);
        keep(5, 2000);
        assert_eq!(held(), [4, 5]);
    }
}
