//! The commands' thread pool.

use super::Failure;

/// Sets how many threads work, this one included. Zero is one a core.
pub fn start_threads(count: usize) -> Result<(), Failure> {
    let cannot_start =
        |error: &dyn std::error::Error| Failure::new(format_args!("cannot start threads: {error}"));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).use_current_thread().stack_size(8 << 20);
    pool.build_global().map_err(|error| cannot_start(&error))?;
    #[cfg(target_os = "linux")]
    start_workers_on_other_cores().map_err(|error| cannot_start(&error))?;
    Ok(())
}

/// Linux may keep waking a new thread on its parent's core, beside an idle one, for as long as a small module takes.
///
/// The workers are kept off this core only at first. To do so for the whole run makes a parallel build a tenth slower.
#[cfg(target_os = "linux")]
fn start_workers_on_other_cores() -> std::io::Result<()> {
    use std::{thread, time::Duration};

    use rustix::thread::{gettid, sched_getaffinity, sched_getcpu, sched_setaffinity};

    const AT_FIRST: Duration = Duration::from_millis(20);

    let Ok(allowed) = sched_getaffinity(None) else { return Ok(()) };
    let mut others = allowed;
    others.unset(sched_getcpu());
    // The system refuses if there is no other core, and the worker then stays as it is.
    let moved =
        rayon::broadcast(|it| (it.index() > 0 && sched_setaffinity(None, &others).is_ok()).then(gettid));
    let workers = Vec::from_iter(moved.into_iter().flatten());
    if !workers.is_empty() {
        thread::Builder::new().spawn(move || {
            thread::sleep(AT_FIRST);
            workers.into_iter().for_each(|worker| _ = sched_setaffinity(Some(worker), &allowed));
        })?;
    }
    Ok(())
}
