//! Lists whose memory is used again, so that working out a pose allocates nothing once a few have been made.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// The most spare lists that a thread keeps for each type.
const MOST_LISTS: usize = 96;
/// A list with more memory than this is freed, and not kept.
const MOST_BYTES: usize = 256 << 10;

thread_local! {
    /// For each type, its spare lists. There are only a handful of types.
    static POOLS: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Runs `work` on this thread's spare lists of one type. `None` while the thread is ending.
fn with_pool<T: 'static, R>(work: impl FnOnce(&mut Vec<Vec<T>>) -> R) -> Option<R> {
    let on_pool = |pools: &RefCell<Vec<Box<dyn Any>>>| {
        let mut pools = pools.borrow_mut();
        if let Some(pool) = pools.iter_mut().find_map(|pool| pool.downcast_mut()) {
            return work(pool);
        }
        let mut pool = Vec::with_capacity(MOST_LISTS);
        let result = work(&mut pool);
        pools.push(Box::new(pool));
        result
    };
    POOLS.try_with(on_pool).ok()
}

/// A `Vec` that leaves its memory to the next one that its thread makes.
#[derive(PartialEq)]
pub struct Pooled<T: 'static>(Vec<T>);

impl<T> Pooled<T> {
    pub(crate) fn with_capacity(count: usize) -> Self {
        let mut list = if count == 0 { Vec::new() } else { with_pool(Vec::pop).flatten().unwrap_or_default() };
        list.reserve_exact(count);
        Self(list)
    }
}

impl<T: Clone> Pooled<T> {
    pub(crate) fn filled(value: T, count: usize) -> Self {
        let mut list = Self::with_capacity(count);
        list.resize(count, value);
        list
    }
}

impl<T> Drop for Pooled<T> {
    fn drop(&mut self) {
        if (1..=MOST_BYTES).contains(&(self.0.capacity() * size_of::<T>())) {
            self.0.clear();
            with_pool(|pool| {
                if pool.len() < MOST_LISTS {
                    pool.push(std::mem::take(&mut self.0));
                }
            });
        }
    }
}

impl<T> Default for Pooled<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> From<&[T]> for Pooled<T> {
    fn from(items: &[T]) -> Self {
        let mut list = Self::with_capacity(items.len());
        list.extend_from_slice(items);
        list
    }
}

impl<T: Clone> Clone for Pooled<T> {
    fn clone(&self) -> Self {
        self.as_slice().into()
    }
}

impl<T> FromIterator<T> for Pooled<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let items = items.into_iter();
        let (least, most) = items.size_hint();
        let mut list = Self::with_capacity(if most == Some(0) { 0 } else { least.max(1) });
        list.extend(items);
        list
    }
}

impl<T> Deref for Pooled<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Pooled<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T> IntoIterator for Pooled<T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    /// The list's memory goes with the iterator, and does not return to the pool.
    fn into_iter(mut self) -> Self::IntoIter {
        std::mem::take(&mut self.0).into_iter()
    }
}

impl<'a, T> IntoIterator for &'a Pooled<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut Pooled<T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

impl<T: fmt::Debug> fmt::Debug for Pooled<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
