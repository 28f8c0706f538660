/// A cache that forgets what has not been asked for in the last few frames.
pub(crate) struct Recent<K, V> {
    /// With the frame on which each was last used.
    entries: Vec<(K, V, u64)>,
    frame: u64,
}

/// Long enough to span a round of thumbnails between two frames of a viewport.
const KEPT_FRAMES: u64 = 24;

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self { entries: Vec::new(), frame: 0 }
    }
}

impl<K: PartialEq + Clone, V: Clone> Recent<K, V> {
    pub(crate) fn next_frame(&mut self) {
        self.frame += 1;
        self.entries.retain(|(.., used)| self.frame - used <= KEPT_FRAMES);
    }

    pub(crate) fn get(&mut self, key: &K, make: impl FnOnce() -> V) -> V {
        let index = self.entries.iter().position(|(known, ..)| known == key).unwrap_or_else(|| {
            self.entries.push((key.clone(), make(), 0));
            self.entries.len() - 1
        });
        self.entries[index].2 = self.frame;
        self.entries[index].1.clone()
    }
}
