//! Loads, stores and calls that stay in a loop though their operands are loop-invariant.

use std::ops::ControlFlow;

use indexmap::IndexMap;
use llume_alias_analysis::{Extent, Location, LoopAccesses, Probe, Trips};
use llume_flow::LoopId;
use llume_ir::{Attr, InstId, ModRef, Op, Step, Value, View};
use llume_value_tracking::Hazard;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::effects::{Bytes, field_tag};
use super::{Function, Search, Verdict};
use crate::diagnostics::FindingKind;
use crate::reasons;
use crate::transfer::Transfer;

/// How many conflicting accesses are looked at for one finding, and how many of them are explained.
const MOST_CONFLICTS: usize = 100;
const MOST_LISTED: usize = 24;
/// How many arguments of a call are looked at.
const MOST_ARGUMENTS: usize = 8;
/// A call that really uses a stored value is a slow path, which could get a store of its own, if it runs this much less.
const SLOW_PATH: f64 = 0.25;

/// The verdict on each location that a loop stores to.
pub(super) type StoredLocations = FxHashMap<(LoopId, Bytes), Verdict>;

impl Function<'_, '_> {
    pub(super) fn loop_of(&self, inst: InstId) -> Option<LoopId> {
        self.flow.loops().loop_of(self.func.block_of(inst))
    }

    pub(super) fn is_invariant(&self, value: Value, id: LoopId) -> bool {
        value.as_inst().is_none_or(|def| !self.flow.loops().contains(id, self.func.block_of(def)))
    }

    /// Up to `most` instructions of a loop that may do any of `wanted` to `probe`, in the order of the code.
    pub(super) fn conflicts(&mut self, probe: Probe, id: LoopId, wanted: ModRef, most: usize) -> Vec<InstId> {
        let accesses = self.accesses.get_or_insert_with(|| LoopAccesses::new(&mut self.aa));
        let mut found = Vec::new();
        _ = accesses.visit(&mut self.aa, probe, id, wanted, |position, inst| {
            found.push((position, inst));
            if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found.sort_unstable();
        found.into_iter().map(|(_, inst)| inst).collect()
    }

    /// Keeps one of the copies that unrolling has made of each expression.
    fn one_for_each_place(&self, insts: &mut Vec<InstId>) {
        let mut seen = rustc_hash::FxHashSet::default();
        insts.retain(|&inst| {
            let at = self.func.debug_location(inst).and_then(|node| self.func.cx.debug_location(node));
            let caller = at.and_then(|at| self.func.cx.debug_location(at.inlined_at?));
            let places = [at, caller].map(|at| at.map(|at| (at.scope, at.line, at.column)));
            at.is_none() || seen.insert((places, self.func.op(inst)))
        });
    }

    fn explain_conflicts(&mut self, conflicts: &[InstId], probe: Probe, id: LoopId) -> Vec<Vec<Step>> {
        conflicts
            .iter()
            .take(MOST_LISTED)
            .map(|&other| self.aa.explain(other, probe, Trips::Invariant(id)))
            .collect()
    }

    /// Why an instruction could not run before its loop even if nothing wrote what it reads.
    fn why_not_speculated(&mut self, inst: InstId, id: LoopId) -> Option<Vec<Step>> {
        let obstacle = self.flow.is_sure_to_run(inst, Some(id)).err()?;
        let entry = self.func.terminator(self.flow.dom().idom(self.flow.loops().header(id))?)?;
        let mut steps = match self.aa.values().can_speculate(inst, entry).err()? {
            Hazard::NotPure => Vec::new(),
            hazard => hazard.steps(self.func, inst),
        };
        steps.extend([Step::new(self.func.place(inst), &reasons::NOT_SURE_TO_RUN), obstacle.step(self.func)]);
        Some(steps)
    }

    /// The branch by which a value, or its comparison with a constant, ends a loop.
    fn exit_decided_by(&self, inst: InstId, id: LoopId) -> Option<InstId> {
        const MOST_STEPS: usize = 16;
        let (func, mut pending) = (self.func, vec![inst]);
        for _ in 0..MOST_STEPS {
            for user in func.uses(pending.pop()?).take(MOST_STEPS).map(|used| used.user) {
                let (block, loops) = (func.block_of(user), self.flow.loops());
                match func.view(user) {
                    _ if !loops.contains(id, block) => {}
                    View::CondBr { .. } if func.successors(block).any(|next| !loops.contains(id, next)) => {
                        return Some(user);
                    }
                    View::ICmp { lhs, rhs, .. } | View::Binary { lhs, rhs, .. }
                        if lhs.is_constant() || rhs.is_constant() =>
                    {
                        pending.push(user);
                    }
                    View::Cast { .. } | View::Freeze { .. } => pending.push(user),
                    _ => {}
                }
            }
        }
        None
    }

    /// Whether the loop would never end if the value did not change.
    fn is_awaited(&self, inst: InstId, id: LoopId) -> bool {
        const MOST_BLOCKS: usize = 256;
        let (func, loops) = (self.func, self.flow.loops());
        let is_normal = |exit| {
            func.terminator(exit).is_none_or(|it| !matches!(func.op(it), Op::Unreachable | Op::Resume))
        };
        let is_only_exit = |branch| {
            loops.exits(self.flow.cfg(), id).all(|(from, to)| from == func.block_of(branch) || !is_normal(to))
        };
        loops.blocks(id).len() <= MOST_BLOCKS && self.exit_decided_by(inst, id).is_some_and(is_only_exit)
    }
}

impl Search<'_, '_> {
    /// Whether `other` evidently does any of `wanted` to the `bytes` that `inst` accesses.
    pub(super) fn really_touches(
        &mut self,
        f: &mut Function,
        other: InstId,
        inst: InstId,
        bytes: Bytes,
        wanted: ModRef,
    ) -> bool {
        let Some(call) = f.func.call(other) else {
            return Bytes::of(f.aa.values(), other).is_some_and(|it| it.overlap(bytes));
        };
        // A variable that is declared in the loop is a new one in each iteration.
        call.is_lifetime_marker()
            || self.effects.touches(f.func, other, bytes, field_tag(f.func, inst), wanted)
    }
}

impl<'m> Search<'_, 'm> {
    /// `cause` is the chain of the pass's remark.
    pub(super) fn load_in_loop(
        &mut self,
        f: &mut Function<'_, 'm>,
        load: InstId,
        cause: &[Step],
        stored: &StoredLocations,
    ) {
        let (Some(id), Some(location)) = (f.loop_of(load), Location::of(f.func, load)) else { return };
        let mut found =
            f.candidate(FindingKind::Load, load, self.costs.own(f.func, load), vec![cause.to_vec()]);
        let bytes = Bytes::of(f.aa.values(), load);
        let is_plain = f.func.memory_access(load).is_some_and(|it| it.access.is_plain());
        if let Some(&verdict) = bytes.and_then(|bytes| stored.get(&(id, bytes))) {
            found.verdict = verdict.max(Verdict::PartOfStore);
        } else if !is_plain || f.is_awaited(load, id) {
            found.verdict = Verdict::Intended;
        } else {
            let probe = Probe::Location(location);
            let writers = f.conflicts(probe, id, ModRef::WRITE, MOST_CONFLICTS);
            let mut changes_it = |&other: &InstId| {
                bytes.is_some_and(|bytes| self.really_touches(f, other, load, bytes, ModRef::WRITE))
                    || self.effects.synchronizes(f.func, other)
            };
            if writers.iter().any(&mut changes_it) {
                found.verdict = Verdict::Intended;
            } else {
                add_blockers(f, &mut found, writers, probe, id);
            }
        }
        self.found.push(found);
    }

    pub(super) fn call_in_loop(&mut self, f: &mut Function<'_, 'm>, inst: InstId, cause: &[Step]) {
        let (Some(id), Some(call)) = (f.loop_of(inst), f.func.call(inst)) else { return };
        if Transfer::of(f.func, inst).is_some_and(|it| it.source.is_some()) {
            return;
        }
        let mut found =
            f.candidate(FindingKind::Call, inst, self.costs.inclusive(f.func, inst), vec![cause.to_vec()]);
        let access = f.func.mod_ref(inst);
        let is_for_its_effect = !f.func.is_used(inst)
            || call.result().has(Attr::NoAlias)
            || self.facts.builtins().allocation(f.func, inst).is_some()
            || cause
                .first()
                .is_some_and(|step| matches!(step.reason.name, "call-tied-to-place" | "call-allocates"))
            || self.effects.synchronizes(f.func, inst)
            || access.writes()
                && (call.direct_callee().is_none()
                    || f.exit_decided_by(inst, id).is_some()
                    || self.effects.has_effect(&call));
        if is_for_its_effect || f.is_awaited(inst, id) || self.gets_changing_memory(f, inst, id) {
            found.verdict = Verdict::Intended;
        } else if !access.writes() {
            let probe = Probe::Instruction(inst);
            let writers = f.conflicts(probe, id, ModRef::WRITE, MOST_CONFLICTS);
            if writers.iter().any(|&other| self.changes_what_it_reads(f, other, inst)) {
                found.verdict = Verdict::Intended;
            } else {
                add_blockers(f, &mut found, writers, probe, id);
            }
        }
        self.found.push(found);
    }

    /// Whether a call is handed memory that the loop evidently changes, or that the call is meant to change.
    fn gets_changing_memory(&mut self, f: &mut Function, inst: InstId, id: LoopId) -> bool {
        let func = f.func;
        let Some(call) = func.call(inst) else { return false };
        let is_declared = call.direct_callee().is_some_and(|callee| func.cx.global(callee).is_declaration());
        let arguments = call.args.iter().enumerate().take(MOST_ARGUMENTS);
        arguments.filter(|(_, arg)| func.cx.is_ptr(func.type_of(**arg))).any(|(position, &pointer)| {
            // Rust's `&mut`, or the place for a result.
            if is_declared && call.arg(position).has(Attr::NoAlias) && call.arg_access(position).writes() {
                return true;
            }
            let whole = Bytes::at(f.aa.values(), pointer, u64::MAX);
            let is_local = func.is_alloca(whole.base);
            let probe = Probe::Location(Location::new(pointer, Extent::After));
            // Where the callee has a body, it is known which fields it reads.
            let writers = if is_local || is_declared {
                f.conflicts(probe, id, ModRef::WRITE, MOST_CONFLICTS)
            } else {
                Vec::new()
            };
            writers
                .into_iter()
                .any(|other| other != inst && self.really_touches(f, other, inst, whole, ModRef::WRITE))
        })
    }

    /// Whether `writer` evidently changes something that the read-only call `reader` reads.
    fn changes_what_it_reads(&mut self, f: &mut Function, writer: InstId, reader: InstId) -> bool {
        if let Some(bytes) = Bytes::of(f.aa.values(), writer) {
            return self.really_touches(f, reader, writer, bytes, ModRef::READ);
        }
        let func = f.func;
        let arguments = func.call(reader).map_or(&[][..], |call| call.args);
        let is_passed_too = |&pointer: &Value| {
            let whole = Bytes::at(f.aa.values(), pointer, u64::MAX);
            self.really_touches(f, writer, reader, whole, ModRef::WRITE)
        };
        let mut pointers =
            arguments.iter().take(MOST_ARGUMENTS).filter(|&&it| func.cx.is_ptr(func.type_of(it)));
        pointers.any(is_passed_too) || self.effects.synchronizes(func, writer)
    }

    /// Finds the locations that could live in a register during a loop.
    pub(super) fn stores_in_loops(&mut self, f: &mut Function<'_, 'm>) -> StoredLocations {
        let mut groups: IndexMap<(LoopId, Bytes), Vec<InstId>, FxBuildHasher> = IndexMap::default();
        let func = f.func;
        for inst in func.all_insts().filter(|&inst| matches!(func.op(inst), Op::Load(_) | Op::Store(_))) {
            let is_invariant =
                |&id: &LoopId| func.memory_access(inst).is_some_and(|it| f.is_invariant(it.pointer, id));
            if let Some(id) = f.loop_of(inst).filter(is_invariant)
                && let Some(bytes) = Bytes::of(f.aa.values(), inst)
            {
                groups.entry((id, bytes)).or_default().push(inst);
            }
        }
        let verdicts = groups.iter().filter_map(|(&(id, bytes), members)| {
            Some(((id, bytes), self.store_in_loop(f, id, bytes, members)?))
        });
        verdicts.collect()
    }

    /// `members` are the loads and stores of `bytes` in the loop.
    fn store_in_loop(
        &mut self,
        f: &mut Function<'_, 'm>,
        id: LoopId,
        bytes: Bytes,
        members: &[InstId],
    ) -> Option<Verdict> {
        let (func, costs) = (f.func, self.costs);
        let stores = members.iter().rev().copied().filter(|&inst| matches!(func.op(inst), Op::Store(_)));
        let store = stores
            .max_by(|&a, &b| costs.static_frequency(func, a).total_cmp(&costs.static_frequency(func, b)))?;
        let probe = Probe::Location(Location::of(func, store)?);
        let mut others = f.conflicts(probe, id, ModRef::READ_WRITE, members.len() + MOST_CONFLICTS);
        others.retain(|&other| Bytes::of(f.aa.values(), other) != Some(bytes));

        let is_plain = |&inst: &InstId| func.memory_access(inst).is_some_and(|it| it.access.is_plain());
        let is_loaded = members.iter().any(|&inst| matches!(func.op(inst), Op::Load(_)));
        let needs_it = |&other: &InstId| {
            let is_slow_path =
                func.call(other).is_some() && costs.runs_less_than(func, other, store, SLOW_PATH);
            self.effects.synchronizes(func, other)
                || !is_slow_path && self.really_touches(f, other, store, bytes, ModRef::READ_WRITE)
        };
        let is_intended = !members.iter().all(is_plain) || others.iter().any(needs_it);
        f.one_for_each_place(&mut others);
        let mut blockers = f.explain_conflicts(
            &others[..if is_intended { others.len().min(1) } else { others.len() }],
            probe,
            id,
        );
        // A store under a condition, of which the loop reads nothing back, is as cheap as it gets.
        let obstacle = f.flow.is_sure_to_run(store, Some(id)).err();
        let is_result = !is_loaded && obstacle.is_some();
        if blockers.is_empty() {
            let not_sure = |obstacle: llume_flow::Obstacle| {
                vec![Step::new(func.place(store), &reasons::NOT_SURE_TO_RUN), obstacle.step(func)]
            };
            let code = f.flow.loops().blocks(id).iter().flat_map(|&block| func.insts(block));
            let unwinding = || code.take(MOST_CONFLICTS * MOST_LISTED).find(|&inst| func.may_unwind(inst));
            blockers.push(
                obstacle
                    .map(not_sure)
                    .or_else(|| Some(vec![Step::new(func.place(unwinding()?), &reasons::MAY_UNWIND)]))?,
            );
        }
        let cost = members.iter().map(|&inst| costs.own(func, inst)).sum();
        let mut found = f.candidate(FindingKind::Store, store, cost, blockers);
        if is_intended || is_result {
            found.verdict = Verdict::Intended;
        } else {
            found.unlisted_blockers = others.len().saturating_sub(MOST_LISTED);
        }
        let verdict = found.verdict;
        self.found.push(found);
        Some(verdict)
    }
}

/// Adds to the pass's one cause the other instructions that may write what a load or call reads, and its guard.
fn add_blockers(
    f: &mut Function,
    found: &mut super::Candidate,
    mut writers: Vec<InstId>,
    probe: Probe,
    id: LoopId,
) {
    let reported = found.blockers[0].first().map(|step| step.place);
    let is_guard_reported =
        found.blockers[0].iter().any(|step| step.reason.name == reasons::NOT_SURE_TO_RUN.name);
    f.one_for_each_place(&mut writers);
    writers.retain(|&writer| Some(f.func.place(writer)) != reported);
    found.unlisted_blockers = writers.len().saturating_sub(MOST_LISTED);
    found.blockers.extend(f.explain_conflicts(&writers, probe, id));
    if !is_guard_reported {
        found.blockers.extend(f.why_not_speculated(found.inst, id));
    }
}
