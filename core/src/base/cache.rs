//! Caches in which a layer keeps what a later layer works out, without naming its type.

use std::any::Any;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// One value, worked out at first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct OnceCache(OnceLock<Arc<dyn Any + Send + Sync>>);

impl OnceCache {
    /// The cached value, or else what `make` gives. If a value of another type is cached, nothing more is.
    pub(crate) fn get_or_insert<T: Any + Send + Sync>(&self, make: impl Fn() -> Arc<T>) -> Arc<T> {
        let cached = self.0.get_or_init(|| make());
        Arc::clone(cached).downcast().unwrap_or_else(|_| make())
    }
}

/// The values of any types that were asked for most recently. Clones share them.
#[derive(Clone, Debug, Default)]
pub(crate) struct RecentCache {
    /// The most recently used comes last.
    entries: Arc<Mutex<Vec<Box<dyn Any + Send>>>>,
}

impl RecentCache {
    /// The most values of one type that are kept.
    const CAPACITY: usize = 48;

    /// The value for a key. It is built outside the cache's lock, so only those who want the same one wait for it.
    pub(crate) fn get_or_build<Key, Value>(&self, key: Key, build: impl FnOnce(&Key) -> Value) -> Arc<Value>
    where
        Key: Any + Clone + PartialEq + Send + Sync,
        Value: Any + Send + Sync,
    {
        let is_wanted = |entry: &Arc<(Key, OnceLock<Arc<Value>>)>| entry.0 == key;
        let entry = self.get_or_insert(is_wanted, || Arc::new((key.clone(), OnceLock::new())));
        let (key, value) = &*entry;
        Arc::clone(value.get_or_init(|| build(key).into()))
    }

    /// The cached value that `is_wanted` accepts, or else what `make` gives.
    pub(crate) fn get_or_insert<T: Any + Clone + Send>(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        make: impl FnOnce() -> T,
    ) -> T {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let position = entries.iter().position(|entry| entry.downcast_ref().is_some_and(&is_wanted));
        let cached = position.and_then(|index| entries.remove(index).downcast::<T>().ok());
        let value = cached.map_or_else(make, |boxed| *boxed);

        let count = entries.iter().filter(|entry| entry.is::<T>()).count();
        if count > Self::CAPACITY
            && let Some(oldest) = entries.iter().position(|entry| entry.is::<T>())
        {
            entries.remove(oldest);
        }
        entries.push(Box::new(value.clone()));
        value
    }
}
