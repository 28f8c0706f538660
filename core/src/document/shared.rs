//! Copy-on-write parts of the document.

use std::ops::{Deref, DerefMut, Range};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A copy-on-write part of the document. Snapshots share it until one of them changes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shared<T>(Arc<T>);

impl<T> Shared<T> {
    /// Whether the two are the very same part, which is quicker to tell than whether they are equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// `None` while anything else shares it.
    pub fn unshared(&mut self) -> Option<&mut T> {
        Arc::get_mut(&mut self.0)
    }

    /// The stretch of each of two lists that lies between the parts that they share at their starts and at their ends.
    pub fn differing(old: &[Self], new: &[Self]) -> [Range<usize>; 2] {
        let first = old.iter().zip(new).take_while(|(old, new)| old.is(new)).count();
        let ends = old[first..].iter().rev().zip(new[first..].iter().rev());
        let last = ends.take_while(|(old, new)| old.is(new)).count();
        [first..old.len() - last, first..new.len() - last]
    }
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    /// Comparing two snapshots costs only what differs between them.
    fn eq(&self, other: &Self) -> bool {
        self.is(other) || self.0 == other.0
    }
}
