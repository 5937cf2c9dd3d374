//! A run over many seeds: its threads, its progress, the failures that it saves and its summary.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Context, Result};
use llume_ir::{Action, Report};

use crate::cases::{self, Pipelines};
use crate::generator::Audience;
use crate::trial::{Failure, Trial, Verdict};
use crate::{native, reduce};

const PROGRESS_EVERY: Duration = Duration::from_secs(10);
/// A program takes milliseconds. One that hangs may be filling the memory, so the wait is short.
const HANG: Duration = Duration::from_secs(10);

pub(crate) struct Campaign {
    pub(crate) seeds: Range<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) pipelines: Pipelines,
    pub(crate) jobs: u16,
    pub(crate) most_failures: u64,
    pub(crate) kept_of_a_kind: u64,
    pub(crate) folder: PathBuf,
}

#[derive(Default)]
struct Tally {
    seeds: Range<u64>,
    /// The seeds that are being worked on, and when each counts as hanging.
    under_way: BTreeMap<u64, Instant>,
    passed: u64,
    without_evidence: u64,
    wrong_with_llvm_alone: u64,
    /// By culprit and kind.
    failures: BTreeMap<String, u64>,
    report: Report,
}

impl Tally {
    fn failed(&self) -> u64 {
        self.failures.values().sum()
    }

    fn progress(&self, elapsed: Duration) -> String {
        let Self { passed, without_evidence, .. } = self;
        let (seconds, next, failed) = (elapsed.as_secs(), self.seeds.start, self.failed());
        let set_aside = match self.wrong_with_llvm_alone {
            0 => String::new(),
            count => format!(", {count} are wrong with LLVM alone"),
        };
        format!(
            "{seconds} s, next seed {next}: {passed} passed, {failed} failed, {without_evidence} proved nothing{set_aside}"
        )
    }
}

/// The trial of one seed, and the verdict.
pub(crate) fn try_seed(seed: u64, pipelines: &Pipelines, report: &mut Report) -> (Trial, Verdict) {
    let ((passes, mode), audience) = (pipelines.choose(seed), pipelines.audience);
    match cases::program(seed, audience) {
        Ok((text, original)) => {
            let trial = Trial { text, passes, mode, audience };
            let verdict = trial.judge_against(original, report);
            (trial, verdict)
        }
        Err((text, failure)) => {
            (Trial { text, passes: Vec::new(), mode, audience }, Verdict::Failed(failure))
        }
    }
}

/// The transformations that the pipelines can make, with how often each was made.
pub(crate) fn coverage(pipelines: &Pipelines, report: &Report) -> Vec<(&'static Action, u64)> {
    let count = |action| report.counts().iter().find(|known| known.0 == action).map_or(0, |known| known.1);
    let counted = llume::actions().map(|action| (action, count(action)));
    counted.filter(|&(action, count)| count > 0 || pipelines.include(action.pass)).collect()
}

impl Campaign {
    /// Says whether no program failed.
    pub(crate) fn run(&self) -> Result<bool> {
        let start = Instant::now();
        let shared = Mutex::new(Tally { seeds: self.seeds.clone(), ..Tally::default() });
        thread::scope(|scope| {
            let workers: Vec<_> = (0..self.jobs).map(|_| scope.spawn(|| self.work(&shared, start))).collect();
            let mut next_line = PROGRESS_EVERY;
            while !workers.iter().all(|worker| worker.is_finished()) {
                thread::sleep(Duration::from_millis(100));
                let tally = lock(&shared);
                if let Some((seed, _)) =
                    tally.under_way.iter().find(|(_, deadline)| Instant::now() > **deadline)
                {
                    // A thread cannot be stopped, so the process goes.
                    let names: Vec<_> =
                        self.pipelines.choose(*seed).0.iter().map(llume::Pass::name).collect();
                    eprintln!(
                        "seed {seed} hangs with -passes={}; `--print {seed}` shows it",
                        names.join(",")
                    );
                    self.print_summary(&tally, start.elapsed());
                    std::process::exit(1);
                }
                if start.elapsed() >= next_line {
                    eprintln!("{}", tally.progress(start.elapsed()));
                    next_line += PROGRESS_EVERY;
                }
            }
            workers.into_iter().try_for_each(|worker| worker.join().expect("the passes' panics are caught"))
        })?;
        let tally = lock(&shared);
        self.print_summary(&tally, start.elapsed());
        Ok(tally.failures.is_empty())
    }

    /// How long one program may take.
    fn patience(&self) -> Duration {
        match self.pipelines.audience {
            Audience::Interpreter => HANG,
            Audience::Llvm => HANG + 3 * Duration::from_secs(native::TIMEOUT),
        }
    }

    fn work(&self, shared: &Mutex<Tally>, start: Instant) -> Result<()> {
        loop {
            let seed = {
                let mut tally = lock(shared);
                let is_over = self.time.is_some_and(|time| start.elapsed() >= time)
                    || tally.failed() >= self.most_failures;
                let Some(seed) = (!is_over).then(|| tally.seeds.next()).flatten() else { return Ok(()) };
                tally.under_way.insert(seed, Instant::now() + self.patience());
                seed
            };
            let mut report = Report::new();
            let (trial, verdict) = try_seed(seed, &self.pipelines, &mut report);
            match verdict {
                Verdict::Passed => lock(shared).passed += 1,
                Verdict::NoEvidence(_) => lock(shared).without_evidence += 1,
                Verdict::LlvmAloneIsWrong => lock(shared).wrong_with_llvm_alone += 1,
                Verdict::Failed(failure) => self.record(shared, seed, trial, failure)?,
            }
            let mut tally = lock(shared);
            tally.report.absorb(report);
            tally.under_way.remove(&seed);
        }
    }

    fn record(&self, shared: &Mutex<Tally>, seed: u64, trial: Trial, failure: Failure) -> Result<()> {
        lock(shared).under_way.insert(seed, Instant::now() + reduce::TIME + 2 * self.patience());
        let (trial, failure) = reduce::blame(trial, failure);
        let culprit = trial.passes.last().map_or("no pass", llume::Pass::name);
        let heading = format!("{culprit}: {}", failure.kind);
        let count = {
            let mut tally = lock(shared);
            let count = tally.failures.entry(heading.clone()).or_default();
            *count += 1;
            *count
        };
        if count <= self.kept_of_a_kind {
            let (trial, failure) = reduce::reduce(trial, failure);
            let file = self.folder.join(format!("{}-{seed}.ll", culprit.replace(' ', "-")));
            fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(&file, trial.to_saved(seed, &failure)))
                .with_context(|| format!("cannot write {}", file.display()))?;
            eprintln!("seed {seed}: {heading}: {}", file.display());
        }
        Ok(())
    }

    fn print_summary(&self, tally: &Tally, elapsed: Duration) {
        let coverage = coverage(&self.pipelines, &tally.report);
        for (action, count) in coverage.iter().filter(|counted| counted.1 > 0) {
            println!("{count:>10}  {} {}", action.pass, action.name);
        }
        for (action, _) in coverage.iter().filter(|counted| counted.1 == 0) {
            println!("     never  {} {}", action.pass, action.name);
        }
        for (heading, count) in &tally.failures {
            println!("{count:>10}  FAILED {heading}");
        }
        println!("{}", tally.progress(elapsed));
    }
}

fn lock(tally: &Mutex<Tally>) -> MutexGuard<'_, Tally> {
    tally.lock().expect("no thread panics while it holds the tally")
}
