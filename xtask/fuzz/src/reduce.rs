//! Makes a failure small: first the pipeline, then the program.

use std::time::{Duration, Instant};

use llume_ir::Report;

use crate::panics;
use crate::shrink::{self, Cut};
use crate::trial::{Failure, Mode, Original, Trial, Verdict};

pub(crate) const TIME: Duration = Duration::from_secs(20);

fn failure_of(trial: &Trial) -> Option<Failure> {
    if let Verdict::Failed(failure) = trial.judge(&mut Report::new()) { Some(failure) } else { None }
}

/// The first pass that goes wrong, if possible alone and on the input that it got.
pub(crate) fn blame(mut trial: Trial, mut failure: Failure) -> (Trial, Failure) {
    let mut adopt = |trial: &mut Trial, candidate: Trial| {
        failure_of(&candidate).map(|found| (*trial, failure) = (candidate, found)).is_some()
    };
    if trial.mode != Mode::Apart {
        let candidate = Trial { mode: Mode::Apart, ..trial.clone() };
        adopt(&mut trial, candidate);
    }
    for count in 0..trial.passes.len() {
        let candidate = Trial { passes: trial.passes[..count].to_vec(), ..trial.clone() };
        if adopt(&mut trial, candidate) {
            break;
        }
    }
    if let [earlier @ .., last] = &trial.passes[..]
        && !earlier.is_empty()
        && let Some(text) = (Trial { passes: earlier.to_vec(), ..trial.clone() }).result_as_text()
    {
        let candidate = Trial { text, passes: vec![last.clone()], ..trial.clone() };
        adopt(&mut trial, candidate);
    }
    (trial, failure)
}

/// Cuts parts out of the program for as long as it stays defined and fails in the same way.
pub(crate) fn reduce(trial: Trial, failure: Failure) -> (Trial, Failure) {
    let Ok(Ok(original)) = panics::catch(|| Original::read(&trial.text)) else { return (trial, failure) };
    let mut reducer = Reducer { trial, failure, spins: original.behavior.spins(), start: Instant::now() };
    while shrink::CUTS.iter().fold(false, |progress, &(cut, chunks)| {
        chunks.iter().fold(progress, |progress, &chunk| reducer.sweep(cut, chunk) || progress)
    }) {}
    (reducer.trial, reducer.failure)
}

struct Reducer {
    trial: Trial,
    failure: Failure,
    /// A cut must not make an endless loop, which could break a promise that nobody checks.
    spins: bool,
    start: Instant,
}

impl Reducer {
    /// Tries one kind of cut everywhere, `chunk` places at a time, and says whether any was kept.
    fn sweep(&mut self, cut: Cut, chunk: usize) -> bool {
        let places = |text: &str| {
            llume_text::parse(text).map_or(0, |mut module| shrink::apply(&mut module, cut, 0..0))
        };
        let (mut end, mut progress) = (places(&self.trial.text), false);
        // From the end, so that a cut does not move the places that are still to come.
        while end > 0 && self.start.elapsed() < TIME {
            let start = end.saturating_sub(chunk);
            progress |= self.attempt(cut, start..end).is_some();
            end = start;
        }
        progress
    }

    fn attempt(&mut self, cut: Cut, places: std::ops::Range<usize>) -> Option<()> {
        let cut_text = || {
            let mut module = llume_text::parse(&self.trial.text).ok()?;
            shrink::apply(&mut module, cut, places);
            llume_verify::verify(&module).ok()?;
            Some(llume_text::to_string(&module)).filter(|text| *text != self.trial.text)
        };
        let candidate = Trial { text: panics::catch(cut_text).ok()??, ..self.trial.clone() };
        let original = panics::catch(|| Original::read(&candidate.text)).ok()?.ok()?;
        if original.behavior.spins() && !self.spins {
            return None;
        }
        match candidate.judge_against(original, &mut Report::new()) {
            Verdict::Failed(failure) if failure.kind == self.failure.kind => {
                (self.trial, self.failure) = (candidate, failure);
                Some(())
            }
            _ => None,
        }
    }
}
