//! Lists whose memory is used again, so that working out a pose allocates nothing once a few have been made.

use std::any::Any;
use std::cell::RefCell;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// What a thread keeps for each type: so many lists, none larger than so many bytes.
const MOST_KEPT: (usize, usize) = (96, 256 << 10);

thread_local! {
    /// For each type, its spare lists. There are only a handful of types.
    static SHELVES: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// `None` while the thread is ending.
fn with_shelf<T: 'static, R>(work: impl FnOnce(&mut Vec<Vec<T>>) -> R) -> Option<R> {
    let on_shelf = |shelves: &RefCell<Vec<Box<dyn Any>>>| {
        let mut shelves = shelves.borrow_mut();
        if let Some(shelf) = shelves.iter_mut().find_map(|own| own.downcast_mut()) {
            return work(shelf);
        }
        let mut shelf = Vec::with_capacity(MOST_KEPT.0);
        let result = work(&mut shelf);
        shelves.push(Box::new(shelf));
        result
    };
    SHELVES.try_with(on_shelf).ok()
}

/// A `Vec` that leaves its memory to the next one that its thread makes.
#[derive(PartialEq)]
pub struct Pooled<T: 'static>(Vec<T>);

impl<T> Pooled<T> {
    pub(crate) fn with_capacity(count: usize) -> Self {
        let mut list = if count == 0 { Vec::new() } else { with_shelf(Vec::pop).flatten().unwrap_or_default() };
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
        if (1..=MOST_KEPT.1).contains(&(self.0.capacity() * size_of::<T>())) {
            self.0.clear();
            with_shelf(|shelf| shelf.extend((shelf.len() < MOST_KEPT.0).then(|| std::mem::take(&mut self.0))));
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

    /// Its memory is not used again.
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
