//! The commands' thread pool.

use super::Failure;

/// Sets how many threads work, this one included. Zero is one a core.
pub fn start_threads(count: usize) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().stack_size(8 << 20);
    pool.build_global().map_err(|error| Failure::new(format_args!("cannot start threads: {error}")))?;
    #[cfg(target_os = "linux")]
    start_workers_on_other_cores();
    Ok(())
}

/// Keeps the workers off this thread's core for a moment. Linux may otherwise keep waking them here, beside an idle core,
/// for as long as a small module takes.
///
/// To keep them off for good makes several commands that run at once a tenth slower.
#[cfg(target_os = "linux")]
fn start_workers_on_other_cores() {
    use std::{thread, time::Duration};

    use rustix::thread::{gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

    const MOMENT: Duration = Duration::from_millis(20);

    let Ok(allowed) = sched_getaffinity(None) else { return };
    let mut others = allowed;
    others.unset(sched_getcpu());
    // The system refuses if there is no other core, and the worker then stays as it is.
    let moved =
        rayon::broadcast(|it| (it.index() > 0 && sched_setaffinity(None, &others).is_ok()).then(gettid));
    let workers = Vec::from_iter(moved.into_iter().flatten());
    if workers.is_empty() {
        return;
    }
    let release = move || workers.iter().for_each(|&worker| _ = sched_setaffinity(Some(worker), &allowed));
    let release_later = release.clone();
    let timer = thread::Builder::new().spawn(move || {
        thread::sleep(MOMENT);
        release_later();
    });
    if timer.is_err() {
        release();
    }
}
