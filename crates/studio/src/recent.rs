//! A cache that keeps what was used last.

use crate::locked;
use std::sync::{Arc, Mutex};

/// At most `MOST` values, the most recently used last.
pub struct Recent<K, V, const MOST: usize>(Mutex<Vec<(K, Arc<V>)>>);

impl<K, V, const MOST: usize> Default for Recent<K, V, MOST> {
    fn default() -> Self {
        Recent(Mutex::default())
    }
}

impl<K: PartialEq, V, const MOST: usize> Recent<K, V, MOST> {
    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        let mut entries = locked(&self.0);
        let place = entries.iter().position(|entry| entry.0 == *key)?;
        entries[place..].rotate_left(1);
        entries.last().map(|entry| entry.1.clone())
    }

    pub fn put(&self, key: K, value: V) -> Arc<V> {
        let (mut entries, value) = (locked(&self.0), Arc::new(value));
        entries.retain(|entry| entry.0 != key);
        if entries.len() == MOST {
            entries.remove(0);
        }
        entries.push((key, value.clone()));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_goes_first() {
        let recent = Recent::<_, _, 2>::default();
        recent.put('a', 1);
        recent.put('b', 2);
        recent.get(&'a');
        recent.put('c', 3);
        assert_eq!(['a', 'b', 'c'].map(|key| recent.get(&key).map(|value| *value)), [Some(1), None, Some(3)]);
    }
}
