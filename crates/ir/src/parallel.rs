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

/// As [`map_mut`], for items whose cost differs widely and is about their `weight`. Batches of them start in the
/// order of their weights, so that no thread is left alone with a large item at the end.
pub fn map_heaviest_first<T: Send, R: Send>(
    items: &mut [T],
    weight: impl Fn(&T) -> usize,
    work: impl Fn(&mut T) -> R + Sync,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if threads() > 1 && items.len() > 1 {
        let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
        let size = batch(items.len());
        let mut batches: Vec<_> = items.chunks_mut(size).zip(results.chunks_mut(size)).collect();
        batches.sort_by_cached_key(|(items, _)| std::cmp::Reverse(items.iter().map(&weight).sum::<usize>()));
        batches.into_iter().par_bridge().for_each(|(items, results)| {
            items.iter_mut().zip(results).for_each(|(item, result)| *result = Some(work(item)));
        });
        return results.into_iter().map(|result| result.expect("every batch has run")).collect();
    }
    _ = weight;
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
