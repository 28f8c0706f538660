//! A shared handle to something that does not change once it is made.

use std::ops::Deref;
use std::sync::{Arc, Weak};

/// A decoded asset. Two are equal only if they are the very same, which is how caches know them.
#[derive(Debug)]
pub struct Loaded<T>(Arc<T>);

impl<T> Loaded<T> {
    /// A handle for a cache that should not keep the asset alive.
    pub fn downgrade(&self) -> Weak<T> {
        Arc::downgrade(&self.0)
    }
}

impl<T> From<T> for Loaded<T> {
    fn from(asset: T) -> Self {
        Self(Arc::new(asset))
    }
}

impl<T> From<Arc<T>> for Loaded<T> {
    fn from(shared: Arc<T>) -> Self {
        Self(shared)
    }
}

impl<T> Clone for Loaded<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Loaded<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Loaded<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
