//! Keeps what is costly to make for as long as the process lives, so that the next game or the next keystroke has it.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

/// Values by their keys. A key must hold all that its value depends on, so that no result shows what was kept.
pub struct Memo<K, V> {
    /// When the weights of the values add up to more than this, all are forgotten.
    capacity: usize,
    kept: Mutex<Option<Kept<K, V>>>,
}

struct Kept<K, V> {
    slots: HashMap<K, Arc<OnceLock<V>>>,
    weight: usize,
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    pub const fn new(capacity: usize) -> Self {
        Self { capacity, kept: Mutex::new(None) }
    }

    /// Gives the value for a key, and makes it if it is not there. A thread that wants it meanwhile waits for it.
    ///
    /// `make` must not share its work among threads: while it waited, it could be handed a job that wants this key.
    pub fn get(&self, key: K, weight: usize, make: impl FnOnce() -> V) -> V {
        if weight > self.capacity {
            return make();
        }
        self.slot(key, weight).get_or_init(make).clone()
    }

    fn slot(&self, key: K, weight: usize) -> Arc<OnceLock<V>> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = kept.as_ref().and_then(|kept| kept.slots.get(&key)) {
            return Arc::clone(slot);
        }
        kept.take_if(|kept| kept.weight + weight > self.capacity);
        let kept = kept.get_or_insert_with(|| Kept { slots: HashMap::default(), weight: 0 });
        kept.weight += weight;
        Arc::clone(kept.slots.entry(key).or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_kept_until_there_is_no_more_room() {
        let memo = Memo::new(10);
        assert_eq!([memo.get('a', 6, || 1), memo.get('b', 4, || 2), memo.get('a', 6, || 3)], [1, 2, 1]);
        assert_eq!([memo.get('c', 11, || 4), memo.get('c', 11, || 5), memo.get('b', 4, || 6)], [4, 5, 2]);
        assert_eq!([memo.get('d', 1, || 7), memo.get('a', 6, || 8), memo.get('d', 1, || 9)], [7, 8, 7]);
    }
}
