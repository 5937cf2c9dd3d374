//! A status line for long runs, on a terminal only.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::tell;

const QUIET: Duration = Duration::from_secs(2);
const REFRESH: Duration = Duration::from_millis(200);
const ERASE_LINE: &str = "\r\x1b[K";

/// Shows what a command is doing once it has run for two seconds. Dropping it erases the line.
pub struct Progress(Option<(Sender<String>, JoinHandle<()>)>);

impl Progress {
    /// Starts the clock.
    pub fn start(program: &'static str) -> Self {
        let capable =
            io::stderr().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        Self(capable.then(|| {
            let (sender, receiver) = mpsc::channel();
            (sender, thread::spawn(move || show(program, &receiver)))
        }))
    }

    /// Names the work that now begins.
    pub fn set(&self, activity: &str) {
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(activity.to_owned());
        }
    }

    /// Erases the line for good, so that the terminal is free for other text.
    pub fn stop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.stop();
    }
}

fn show(program: &str, activities: &Receiver<String>) {
    let start = Instant::now();
    let (mut activity, mut shown) = (String::new(), false);
    loop {
        match activities.recv_timeout(REFRESH) {
            Ok(next) => activity = next,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if start.elapsed() >= QUIET {
            tell(format!("{ERASE_LINE}{program}: {activity} ({} s)", start.elapsed().as_secs()).as_bytes());
            shown = true;
        }
    }
    if shown {
        tell(ERASE_LINE.as_bytes());
    }
}
