//! The only place where the library crates use threads: rayon's current pool with the feature
//! `parallel`, and none without it. Results always come in the order of the items.
//!
//! Do not free a busy thread's memory in bulk: both threads then queue at the lock of its heap.

mod stream;

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "parallel")]
use rayon::prelude::*;

pub use self::stream::stream;

/// Functions differ in size by orders of magnitude, so no thread commits to many at once.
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

/// As [`map_mut`], for items whose cost differs widely and is about their `weight`.
///
/// Each thread starts on a share of its own, so from one pass to the next a body mostly stays with one cache and one
/// heap. It takes the heaviest batches first, so that none is left alone with a large item at the end.
pub fn map_heaviest_first<T: Send, R: Send>(
    items: &mut [T],
    weight: impl Fn(&T) -> usize,
    work: impl Fn(&mut T) -> R + Sync,
) -> Vec<R> {
    if threads() == 1 || items.len() <= 1 {
        return items.iter_mut().map(work).collect();
    }
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let size = batch(items.len());
    let weighed = items.chunks_mut(size).zip(results.chunks_mut(size));
    let weighed = weighed.map(|batch| (batch.0.iter().map(|item| 1 + weight(item)).sum(), batch));
    let shares = share_out(weighed.collect());
    on_each_thread(|own| {
        for share in shares.iter().cycle().skip(own).take(shares.len()) {
            let next_batch = || lock(share).next();
            while let Some((_, (items, results))) = next_batch() {
                items.iter_mut().zip(results).for_each(|(item, result)| *result = Some(work(item)));
            }
        }
    });
    drop(shares);
    results.into_iter().map(|result| result.expect("every batch has run")).collect()
}

/// Cuts batches with their weights into a run of about equal weight for each thread, and sorts each run.
fn share_out<B>(batches: Vec<(usize, B)>) -> Vec<Mutex<std::vec::IntoIter<(usize, B)>>> {
    let mut shares = Vec::from_iter((0..threads()).map(|_| Vec::new()));
    let share_weight = batches.iter().map(|batch| batch.0).sum::<usize>().div_ceil(shares.len());
    let mut before = 0;
    for (weight, batch) in batches {
        shares[(before + weight / 2) / share_weight].push((weight, batch));
        before += weight;
    }
    shares.iter_mut().for_each(|share| share.sort_by_key(|batch| Reverse(batch.0)));
    shares.into_iter().map(|share| Mutex::new(share.into_iter())).collect()
}

/// Runs `work` as often as there are threads, with the number of the thread that it runs on. A thread may get several
/// of these calls, or none.
fn on_each_thread(work: impl Fn(usize) + Sync) {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        let calls = (0..threads()).into_par_iter().with_max_len(1);
        return calls.for_each(|_| work(rayon::current_thread_index().unwrap_or(0)));
    }
    work(0);
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs two jobs, side by side if a thread is free.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "parallel")]
    if threads() > 1 {
        return rayon::join(first, second);
    }
    (first(), second())
}
