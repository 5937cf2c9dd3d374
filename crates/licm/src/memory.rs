//! Asks which accesses of a loop may touch some memory, through one index for all loops.

use std::ops::ControlFlow;

use llume_alias_analysis::{AliasAnalysis, Location, LoopAccesses, ModuleFacts, Probe, Trips};
use llume_flow::{Flow, LoopId};
use llume_ir::{Components, Func, InstId, ModRef, Step, Value};

pub(crate) struct Memory<'a> {
    flow: &'a Flow<'a>,
    facts: &'a ModuleFacts,
    pub(crate) aa: AliasAnalysis<'a>,
    accesses: Option<LoopAccesses>,
}

impl<'a> Memory<'a> {
    pub(crate) fn new(flow: &'a Flow<'a>, facts: &'a ModuleFacts) -> Self {
        Self { flow, facts, aa: AliasAnalysis::new(flow, facts), accesses: None }
    }

    pub(crate) fn func(&self) -> Func<'a> {
        self.flow.func()
    }

    /// The memory that a load, store or call touches.
    pub(crate) fn probe(&self, inst: InstId) -> Probe {
        Location::of(self.func(), inst).map_or(Probe::Instruction(inst), Probe::Location)
    }

    /// The same for an instruction that is to change places with a later write, or that itself writes.
    /// Type tags do not order those.
    pub(crate) fn untyped_probe(&self, inst: InstId) -> Probe {
        let location = Location::of(self.func(), inst).map(Location::without_type_tag);
        location.map_or(Probe::Instruction(inst), Probe::Location)
    }

    /// Visits the instructions of a loop that may do any of `want` to `probe`, on any iteration: first as writers,
    /// then as readers. A call that writes only elsewhere is a reader. A volatile or atomic access never is.
    pub(crate) fn visit<B>(
        &mut self,
        probe: Probe,
        id: LoopId,
        want: ModRef,
        mut visit: impl FnMut(InstId, ModRef) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let accesses = self.accesses.get_or_insert_with(|| LoopAccesses::new(&mut self.aa));
        let func = self.flow.func();
        [ModRef::WRITE, ModRef::READ].into_iter().filter(|&kind| want.contains(kind)).try_for_each(|kind| {
            accesses.visit(&mut self.aa, probe, id, kind, |_, inst| {
                visit(inst, if func.call(inst).is_some() { kind } else { kind | func.mod_ref(inst) })
            })
        })
    }

    /// An instruction of the loop that `counts` and may write `probe`.
    pub(crate) fn find_writer(
        &mut self,
        probe: Probe,
        id: LoopId,
        mut counts: impl FnMut(InstId) -> bool,
    ) -> Option<InstId> {
        let stop_at =
            |inst, _| if counts(inst) { ControlFlow::Break(inst) } else { ControlFlow::Continue(()) };
        self.visit(probe, id, ModRef::WRITE, stop_at).break_value()
    }

    pub(crate) fn is_allocation(&self, inst: InstId) -> bool {
        self.facts.builtins().allocation(self.func(), inst).is_some()
    }

    /// Whether no copy of `object` has got out by the end of `inst`.
    pub(crate) fn is_uncaptured(&mut self, object: Value, inst: InstId) -> bool {
        self.aa.captures().captured_by_end_of(self.flow, object, inst, Components::PROVENANCE).is_no()
    }

    pub(crate) fn explain(&mut self, culprit: InstId, probe: Probe, id: LoopId) -> Vec<Step> {
        self.aa.explain(culprit, probe, Trips::Invariant(id))
    }
}
