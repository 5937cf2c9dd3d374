//! The signals that end a process.

use std::ffi::c_int;
use std::{fs, io, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
use signal_hook::iterator::Signals;

/// What a terminal, a build system or a resource limit sends to end a process.
const FATAL: [c_int; 6] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ];

/// From now on, a fatal signal runs `handle` on a thread of its own, and does not end the process.
pub(super) fn on_fatal(handle: impl FnMut(c_int) + Send + 'static) -> io::Result<()> {
    let ignored = ignored_mask().unwrap_or(0);
    let mut signals = Signals::new(FATAL.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0))?;
    thread::Builder::new().spawn(move || signals.forever().for_each(handle)).map(drop)
}

/// The signals that our parent told us to ignore, as `nohup` does. Only Linux tells that to safe code.
fn ignored_mask() -> Option<u128> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
