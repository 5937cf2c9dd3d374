//! Follows the phases of a run, for the status line and `-time-passes`.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use llume::Observer;
use llume::cli::{Failure, Output, Progress};

use crate::flags::{Flags, PROGRAM};

pub(crate) struct Watch {
    progress: Progress,
    timed: bool,
    /// Each phase, and when it began.
    phases: Vec<(String, Instant)>,
    reports: BufWriter<Reports>,
}

/// Standard error, as printer passes see it.
struct Reports {
    /// Whether the run has outputs to write, and so must go on when the reader of the reports has stopped.
    outlives_reader: bool,
}

impl Write for Reports {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match io::stderr().write(bytes) {
            Err(error) if self.outlives_reader && error.kind() == io::ErrorKind::BrokenPipe => {
                Ok(bytes.len())
            }
            result => result,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

impl Watch {
    pub(crate) fn start(flags: &Flags) -> Self {
        let outlives_reader = flags.output.is_some() || flags.remarks.file.is_some();
        Self {
            progress: Progress::start(PROGRAM),
            timed: flags.time_passes,
            phases: Vec::new(),
            reports: BufWriter::new(Reports { outlives_reader }),
        }
    }

    /// Ends the status line, before other text goes to the terminal.
    pub(crate) fn free_terminal(&mut self) {
        self.progress.stop();
    }

    /// Prints the times, if they were asked for. A phase that came several times has one row.
    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        self.free_terminal();
        if !self.timed {
            return Ok(());
        }
        self.starting("");
        let mut rows: Vec<(&str, Duration)> = Vec::new();
        for [(name, start), (_, end)] in self.phases.array_windows() {
            match rows.iter_mut().find(|row| row.0 == name) {
                Some(row) => row.1 += *end - *start,
                None => rows.push((name, *end - *start)),
            }
        }
        let total = rows.iter().map(|row| row.1).sum();
        let mut table = String::from("=== Wall time ===\n");
        for (name, time) in rows.into_iter().chain([("total", total)]) {
            let share = 100.0 * time.div_duration_f64(total);
            _ = writeln!(table, "{:10.4} s {share:5.1}%  {name}", time.as_secs_f64());
        }
        Output::standard_error().write(|out| out.write_all(table.as_bytes()))
    }
}

impl Observer for Watch {
    fn starting(&mut self, passes: &str) {
        self.progress.set(passes);
        self.phases.push((passes.to_owned(), Instant::now()));
    }

    fn wants_passes_apart(&self) -> bool {
        self.timed
    }

    fn output(&mut self) -> Option<&mut dyn Write> {
        self.free_terminal();
        Some(&mut self.reports)
    }
}
