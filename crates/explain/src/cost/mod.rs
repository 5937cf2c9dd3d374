//! What each instruction costs, in executed instructions: measured by a profile, or else estimated.

mod frequency;
mod matching;
mod measured;

use llume_ir::{Func, GlobalId, Id, InstId, Table};

use self::frequency::Frequencies;
use self::measured::{CallCosts, Measured};
use crate::diagnostics::Ranking;
use crate::profile::Profile;
use crate::source::Sources;
use crate::subject::Subject;
use crate::transfer::bytes_moved;

/// Without a profile: the instructions of an allocation, of any other call, and of a copy of unknown size.
const ALLOCATION: f64 = 100.0;
const CALL: f64 = 25.0;
const COPY: f64 = 30.0;
/// What the jump through a pointer costs, and how much of its callee inlining is likely to save.
const INDIRECTION: f64 = 3.0;
const SAVED_BY_INLINING: f64 = 10.0;
/// A load and a store move 16 bytes.
const BYTES_PER_INSTRUCTION: f64 = 8.0;
/// An instruction is repeated if it is estimated to run this often, or if the profile saw it run that often.
const REPEATED_ESTIMATE: f64 = 2.0;
const REPEATED_COUNT: f64 = 100.0;

pub(crate) struct Costs {
    estimates: Table<GlobalId, Option<Frequencies>>,
    has_entry_counts: bool,
    measured: Option<Measured>,
}

impl Costs {
    /// A profile in which nothing of the module has run is left aside.
    pub(crate) fn new(
        subject: &Subject,
        sources: &Sources,
        profile: Option<&Profile>,
        is_library: &dyn Fn(GlobalId) -> bool,
    ) -> Self {
        let (estimates, has_entry_counts) = frequency::estimate(subject.module());
        let measured =
            profile.and_then(|profile| Measured::new(subject, sources, profile, &estimates, is_library));
        Self { estimates, has_entry_counts, measured }
    }

    pub(crate) fn ranking(&self) -> Ranking {
        match self.measured {
            Some(_) => Ranking::Profile,
            None if self.has_entry_counts => Ranking::EntryCounts,
            None => Ranking::Estimate,
        }
    }

    /// A cost's part of the profiled run. A recursion counts its callee many times over, hence the limit.
    pub(crate) fn share(&self, cost: f64) -> Option<f64> {
        Some((cost / self.measured.as_ref()?.total).min(1.0))
    }

    fn estimates(&self, func: Func) -> &Frequencies {
        self.estimates[func.id()].as_ref().expect("every body has estimates")
    }

    fn call(&self, func: Func, inst: InstId) -> Option<&CallCosts> {
        self.measured.as_ref()?.calls.get(&(func.id(), inst))
    }

    pub(crate) fn loop_depth(&self, func: Func, inst: InstId) -> u32 {
        self.estimates(func).loop_depths[func.block_of(inst).index()]
    }

    /// How often an instruction is estimated to run in one call of its function, whatever a profile says.
    pub(crate) fn static_frequency(&self, func: Func, inst: InstId) -> f64 {
        self.estimates(func).blocks[func.block_of(inst).index()]
    }

    fn estimate(&self, func: Func, inst: InstId) -> f64 {
        self.estimates(func).entries * self.static_frequency(func, inst)
    }

    /// The cost of a plain instruction, such as a load.
    pub(crate) fn own(&self, func: Func, inst: InstId) -> f64 {
        match &self.measured {
            Some(measured) => measured.blocks[func.id().index()][func.block_of(inst).index()],
            None => self.estimate(func, inst),
        }
    }

    /// How often an instruction runs. A profile counts calls exactly.
    pub(crate) fn executions(&self, func: Func, inst: InstId) -> f64 {
        self.call(func, inst)
            .map(|call| call.count)
            .filter(|&count| count > 0.0)
            .unwrap_or_else(|| self.own(func, inst))
    }

    pub(crate) fn is_repeated(&self, func: Func, inst: InstId) -> bool {
        self.loop_depth(func, inst) > 0
            || self.estimate(func, inst) >= REPEATED_ESTIMATE
            || self.measured.is_some() && self.executions(func, inst) >= REPEATED_COUNT
    }

    /// Whether `inst` runs less than `part` as often as `other`.
    pub(crate) fn runs_less_than(&self, func: Func, inst: InstId, other: InstId, part: f64) -> bool {
        match self.executions(func, other) {
            0.0 => self.static_frequency(func, inst) < part * self.static_frequency(func, other),
            often => self.executions(func, inst) < part * often,
        }
    }

    /// The cost of a call with its callee, which is taken to be `guess` each time if there is no profile.
    fn with_callee(&self, func: Func, inst: InstId, guess: f64) -> f64 {
        match self.call(func, inst) {
            Some(call) => call.count + call.inclusive,
            None if self.measured.is_some() => self.own(func, inst),
            None => self.own(func, inst) * guess,
        }
    }

    pub(crate) fn inclusive(&self, func: Func, call: InstId) -> f64 {
        self.with_callee(func, call, CALL)
    }

    pub(crate) fn allocation(&self, func: Func, call: InstId) -> f64 {
        self.with_callee(func, call, ALLOCATION)
    }

    /// What the profile shows a library function to spend in allocators.
    pub(crate) fn allocations_in_callee(&self, func: Func, call: InstId) -> f64 {
        self.call(func, call).map_or(0.0, |call| call.allocating)
    }

    /// The cost of a `memcpy`, or of the copies for a call's `byval` arguments.
    pub(crate) fn copy(&self, func: Func, inst: InstId) -> f64 {
        let size = bytes_moved(func, inst);
        match (self.call(func, inst).filter(|call| call.copying > 0.0), &self.measured) {
            (Some(call), _) => call.copying,
            (None, Some(_)) => self.own(func, inst) * matching::weight(func, inst),
            (None, None) => {
                self.own(func, inst) * size.map_or(COPY, |bytes| bytes as f64 / BYTES_PER_INSTRUCTION)
            }
        }
    }

    /// The callee's work is needed anyway, so only the call itself counts, with what inlining a small callee saves.
    pub(crate) fn indirect_call(&self, func: Func, inst: InstId) -> f64 {
        let executions = self.executions(func, inst);
        let callee = self.call(func, inst).map_or(f64::INFINITY, |call| call.inclusive);
        executions * INDIRECTION + callee.min(executions * SAVED_BY_INLINING)
    }

    /// The function that most of the calls through a pointer ran in the profile.
    pub(crate) fn usual_target(&self, func: Func, inst: InstId) -> Option<&str> {
        let call = self.call(func, inst)?;
        call.top_target.as_ref().filter(|(_, count)| *count > call.count / 2.0).map(|(name, _)| &**name)
    }
}
