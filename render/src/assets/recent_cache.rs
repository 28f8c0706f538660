//! A cache that forgets what has not been asked for in the last few frames.

/// Long enough to span a round of thumbnails between two frames of a viewport.
const KEPT_FRAMES: u64 = 24;

pub(crate) struct RecentCache<K, V> {
    entries: Vec<Entry<K, V>>,
    frame: u64,
}

struct Entry<K, V> {
    key: K,
    value: V,
    last_used_frame: u64,
}

impl<K, V> Default for RecentCache<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), frame: 0 }
    }
}

impl<K: PartialEq + Clone, V: Clone> RecentCache<K, V> {
    pub(crate) fn next_frame(&mut self) {
        self.frame += 1;
        self.entries.retain(|entry| self.frame - entry.last_used_frame <= KEPT_FRAMES);
    }

    pub(crate) fn get_or_insert_with(&mut self, key: &K, make: impl FnOnce() -> V) -> V {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.key == *key) {
            entry.last_used_frame = self.frame;
            return entry.value.clone();
        }
        let value = make();
        self.entries.push(Entry { key: key.clone(), value: value.clone(), last_used_frame: self.frame });
        value
    }
}
