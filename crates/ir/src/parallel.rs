//! The only place where the library crates use threads: rayon's current pool with the feature
//! `parallel`, and none without it. Results always come in the order of the items.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Functions differ in size by orders of magnitude, so no thread commits to many at once.
#[cfg(feature = "parallel")]
fn batch(items: usize) -> usize {
    (items / 256).max(1)
}

/// The number of threads that work is spread over.
pub fn threads() -> usize {
    #[cfg(feature = "parallel")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "parallel"))]
    1
}

/// Applies `work` to each item.
pub fn map<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    map_with(items, || (), |(), item| work(item))
}

/// Applies `work` to each item, with scratch space that serves a run of items.
pub fn map_with<'a, T: Sync, S, R: Send>(
    items: &'a [T],
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, &'a T) -> R + Sync,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        return items.par_iter().with_max_len(batch(items.len())).map_init(&scratch, &work).collect();
    }
    let mut scratch = scratch();
    items.iter().map(|item| work(&mut scratch, item)).collect()
}

/// Applies `work` to each item, which it may change.
pub fn map_mut<T: Send, R: Send>(items: &mut [T], work: impl Fn(&mut T) -> R + Sync) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        let batch = batch(items.len());
        return items.par_iter_mut().with_max_len(batch).map(&work).collect();
    }
    items.iter_mut().map(work).collect()
}

/// Runs two jobs, side by side if a thread is free.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        return rayon::join(first, second);
    }
    (first(), second())
}
