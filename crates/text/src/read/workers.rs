//! Spreading items over threads.

use std::iter::Flatten;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::vec::IntoIter;

use llume_ir::parallel;

use super::body::BodyScratch;
use super::fault::Parsed;
use super::outline::Item;
use super::parser::Scratch;

/// A thread takes items until they make up this many bytes.
const BATCH_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Worker<'s> {
    pub(super) scratch: Scratch<'s>,
    pub(super) body: BodyScratch<'s>,
}

/// Workers that are not in use, so that their caches last from batch to batch.
#[derive(Default)]
pub(super) struct Workers<'s>(Mutex<Vec<Worker<'s>>>);

impl<'s> Workers<'s> {
    pub(super) fn with<R>(&self, work: impl FnOnce(&mut Worker<'s>) -> R) -> R {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut worker = idle().pop().unwrap_or_default();
        let result = work(&mut worker);
        idle().push(worker);
        result
    }

    /// The results of `work` in the order of the jobs, or the fault of the first job that has one.
    pub(super) fn map<J: Sync, R: Send>(
        &self,
        jobs: &[J],
        item: impl Fn(&J) -> Item,
        work: impl Fn(&mut Worker<'s>, &J) -> Parsed<R> + Sync,
    ) -> Parsed<Flatten<IntoIter<Vec<R>>>> {
        let (mut batches, mut start, mut bytes) = (Vec::new(), 0, 0);
        for (index, job) in jobs.iter().enumerate() {
            bytes += item(job).end() - item(job).start();
            if bytes >= BATCH_BYTES || index + 1 == jobs.len() {
                batches.push((start, &jobs[start..=index], bytes));
                (start, bytes) = (index + 1, 0);
            }
        }
        // What comes after a fault cannot change the outcome.
        let first_fault = AtomicUsize::new(usize::MAX);
        let run = |&mut (start, batch, _): &mut (usize, &[J], usize)| {
            if start > first_fault.load(Ordering::Relaxed) {
                return Ok(Vec::new());
            }
            let results = self.with(|worker| {
                let mut results = Vec::with_capacity(batch.len());
                batch.iter().try_for_each(|job| work(worker, job).map(|result| results.push(result)))?;
                Ok(results)
            });
            results.inspect_err(|_| _ = first_fault.fetch_min(start, Ordering::Relaxed))
        };
        let results: Vec<Vec<R>> =
            parallel::map_heaviest_first(&mut batches, |&(.., bytes)| bytes / BATCH_BYTES, run)
                .into_iter()
                .collect::<Parsed<_>>()?;
        Ok(results.into_iter().flatten())
    }
}
