//! Work that is spread over all cores, or done in turn without the `threads` feature. The results are the same.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// What `work` gives for each index below `count`, in order.
pub(crate) fn map<T: Send>(count: usize, work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "threads")]
    let indices = (0..count).into_par_iter();
    #[cfg(not(feature = "threads"))]
    let indices = 0..count;
    indices.map(work).collect()
}

/// Calls `work` for each index below `count`, in any order.
pub(crate) fn for_each(count: usize, work: impl Fn(usize) + Send + Sync) {
    map(count, work);
}

/// What two pieces of work give.
pub(crate) fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "threads")]
    return rayon::join(first, second);
    #[cfg(not(feature = "threads"))]
    (first(), second())
}

/// Calls `work` with the number and the items of each run of `length` items, in any order.
pub(crate) fn for_each_chunk<T: Send>(items: &mut [T], length: usize, work: impl Fn(usize, &mut [T]) + Send + Sync) {
    #[cfg(feature = "threads")]
    items.par_chunks_mut(length).enumerate().for_each(|(number, chunk)| work(number, chunk));
    #[cfg(not(feature = "threads"))]
    for (number, chunk) in items.chunks_mut(length).enumerate() {
        work(number, chunk);
    }
}
