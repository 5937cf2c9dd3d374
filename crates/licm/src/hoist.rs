//! Decides which computations, loads and calls that write nothing go to which preheader.
//!
//! An instruction can leave a loop if its operands are invariant and nothing in the loop may write what it
//! reads. It then gives the same result before the loop. It must also be sure to run on the first iteration, or be
//! harmless if it had not. One that may unwind or never return overtakes no effect that could then be seen.
//!
//! One sweep visits each instruction after its operands, so whole chains leave together.

use llume_flow::{Certainty, LoopId, Obstacle, is_observable};
use llume_ir::{Attr, BlockId, InstId, Intrinsic, Op, TypeId, Value};
use llume_value_tracking::Hazard;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::cause::Cause;
use crate::kinds::{self, Kind};
use crate::memory::Memory;
use crate::nest::{Nest, Spot};
use crate::plan::{Plan, Runs};

/// Plans what needs no analysis. Also returns whether something invariant stays that [`plan_all`] might move.
pub(crate) fn plan_arithmetic(nest: &Nest<'_>) -> (Plan, bool) {
    let mut plan = Plan::new(nest.func, false);
    let (mut equals, mut has_more) = (Equals::default(), false);
    for (block, innermost) in nest.blocks() {
        for inst in nest.func.insts(block) {
            let is_invariant = |plan: &Plan, value| plan.spot(nest, value) <= nest.spot_before(innermost);
            match nest.func.op(inst) {
                Op::Phi => fold_phi(nest, &mut plan, inst, innermost),
                Op::Store(_) => has_more |= is_invariant(&plan, nest.func.operands(inst)[1]),
                _ if !nest.func.operands(inst).iter().all(|&operand| is_invariant(&plan, operand)) => {}
                _ => match kinds::kind(nest.func, inst, nest.in_coroutine) {
                    Kind::Arithmetic => hoist_arithmetic(nest, &mut plan, &mut equals, inst, innermost),
                    Kind::Pure | Kind::Reads | Kind::Writes => has_more = true,
                    Kind::Pinned(_) | Kind::Structural => {}
                },
            }
        }
    }
    (plan, has_more)
}

/// Plans all but the writes. Returns those of them, in order, whose address or arguments are invariant.
pub(crate) fn plan_all(nest: &Nest<'_>, memory: &mut Memory<'_>, plan: &mut Plan) -> Vec<InstId> {
    let mut sweep = Sweep { nest, memory, stop: None, is_blocked: false };
    let (mut equals, mut writes) = (Equals::default(), Vec::new());
    let (func, mut effects) = (nest.func, Effects::default());
    for (block, innermost) in nest.blocks() {
        sweep.stop = None;
        for inst in func.insts(block) {
            let op = func.op(inst);
            let needed =
                if matches!(op, Op::Store(_)) { &func.operands(inst)[1..] } else { func.operands(inst) };
            if op.is_phi() {
                fold_phi(nest, plan, inst, innermost);
            } else if needed.iter().all(|&operand| plan.spot(nest, operand) <= nest.spot_before(innermost)) {
                match kinds::kind(func, inst, nest.in_coroutine) {
                    Kind::Arithmetic => hoist_arithmetic(nest, plan, &mut equals, inst, innermost),
                    Kind::Pure | Kind::Reads => sweep.hoist(plan, &mut equals, &mut effects, inst, innermost),
                    Kind::Writes => writes.push(inst),
                    Kind::Pinned(reason) => plan.miss(inst, innermost, |_| Some(Cause::Fixed(reason))),
                    Kind::Structural => {}
                }
            }
            if !func.passes_control_on(inst) {
                sweep.stop = sweep.stop.max(Some((plan.spot(nest, inst.into()), inst)));
            }
        }
    }
    if sweep.is_blocked && plan.has_edits() {
        plan.open_a_way();
    }
    writes
}

/// Replaces a phi that only passes on an invariant, as those of loop-closed form come to do.
fn fold_phi(nest: &Nest<'_>, plan: &mut Plan, phi: InstId, innermost: LoopId) {
    let values = nest.func.incoming(phi).values().map(|value| plan.resolve(value));
    let mut others = values.filter(|&value| value != phi.into());
    let is_invariant = |value| plan.spot(nest, value) <= nest.spot_before(innermost);
    if let Some(only) =
        others.next().filter(|&first| is_invariant(first) && others.all(|other| other == first))
        && nest.is_open(innermost).is_ok()
    {
        plan.replace(phi, only);
    }
}

fn hoist_arithmetic(nest: &Nest<'_>, plan: &mut Plan, equals: &mut Equals, inst: InstId, innermost: LoopId) {
    let operands = plan.operands_spot(nest, inst);
    let can_leave = |id| operands <= nest.spot_before(id) && nest.is_open(id).is_ok();
    if let Some(id) = nest.loops.outermost_where(innermost, can_leave) {
        equals.hoist_or_merge(nest, plan, inst, id, Runs::Speculatively);
    }
}

/// The instructions that go to each preheader, by what they compute.
#[derive(Default)]
struct Equals(FxHashMap<Key, InstId>);

type Key = (LoopId, Op, TypeId, SmallVec<[Value; 4]>);

impl Equals {
    fn key(nest: &Nest<'_>, plan: &Plan, inst: InstId, id: LoopId) -> Key {
        let func = nest.func;
        (
            id,
            func.op(inst),
            func.ty(inst),
            func.operands(inst).iter().map(|&operand| plan.resolve(operand)).collect(),
        )
    }

    fn find(&self, nest: &Nest<'_>, plan: &Plan, inst: InstId, id: LoopId) -> Option<InstId> {
        self.0.get(&Self::key(nest, plan, inst, id)).copied()
    }

    fn hoist_or_merge(&mut self, nest: &Nest<'_>, plan: &mut Plan, inst: InstId, id: LoopId, runs: Runs) {
        let may_merge = !nest.func.call(inst).is_some_and(|call| call.has(Attr::NoMerge));
        match may_merge.then(|| *self.0.entry(Self::key(nest, plan, inst, id)).or_insert(inst)) {
            Some(first) if first != inst => plan.merge(inst, first),
            _ => plan.hoist(nest, inst, id, runs),
        }
    }
}

/// The last instructions with effects that the sweep has passed, found only when someone asks.
#[derive(Default)]
struct Effects {
    /// The next instruction to look at, and the position of its block.
    cursor: Option<(InstId, usize)>,
    last_write: Option<InstId>,
    last_observable: Option<InstId>,
}

impl Effects {
    /// The last effect before `call` that must have happened if `call` does not return.
    fn before(&mut self, nest: &Nest<'_>, call: InstId) -> Option<InstId> {
        let (func, order) = (nest.func, nest.loops.order());
        let start = |position: usize| Some((func.first_inst(*order.get(position)?)?, position));
        let mut cursor = self.cursor.or_else(|| start(0));
        while let Some((inst, position)) = cursor.filter(|&(inst, _)| inst != call) {
            // An assumption is no effect. It may also leave the loop, and would then hide those before it.
            let is_assumption =
                || func.call(inst).is_some_and(|call| call.intrinsic() == Some(Intrinsic::Assume));
            if func.mod_ref(inst).writes() && !is_assumption() {
                self.last_write = Some(inst);
                self.last_observable =
                    Some(inst).filter(|_| is_observable(func, inst)).or(self.last_observable);
            }
            cursor = func.next_inst(inst).map(|next| (next, position)).or_else(|| start(position + 1));
        }
        self.cursor = cursor;
        if func.may_unwind(call) { self.last_write } else { self.last_observable }
    }
}

struct Sweep<'s, 'a> {
    nest: &'s Nest<'s>,
    memory: &'s mut Memory<'a>,
    /// The last earlier instruction of the block that may not pass control on, and where it will be.
    stop: Option<(Spot, InstId)>,
    /// Whether something stays only for want of facts that others' moves may bring.
    is_blocked: bool,
}

impl Sweep<'_, '_> {
    fn hoist(
        &mut self,
        plan: &mut Plan,
        equals: &mut Equals,
        effects: &mut Effects,
        inst: InstId,
        innermost: LoopId,
    ) {
        let nest = self.nest;
        let operands = plan.operands_spot(nest, inst);
        let may_stop = !nest.func.passes_control_on(inst);
        let effect = may_stop.then(|| effects.before(nest, inst)).flatten();
        let mut runs = Runs::AsBefore;
        let left = nest.loops.outermost_where(innermost, |id| {
            let verdict =
                (operands <= nest.spot_before(id)).then(|| self.can_leave(plan, equals, inst, effect, id));
            verdict.and_then(Result::ok).map(|how| runs = how).is_some()
        });
        if let Some(id) = nest.remains_in(innermost, left).filter(|&id| operands <= nest.spot_before(id)) {
            plan.miss(inst, id, |plan| self.can_leave(plan, equals, inst, effect, id).err());
        }
        if let Some(id) = left {
            equals.hoist_or_merge(nest, plan, inst, id, runs);
            // Later blocks may now be sure to run, and pointers that looked different may be one.
            if may_stop || plan.resolve(inst.into()) != inst.into() && nest.func.cx.is_ptr(nest.func.ty(inst))
            {
                plan.open_a_way();
            }
        }
    }

    fn can_leave(
        &mut self,
        plan: &Plan,
        equals: &Equals,
        inst: InstId,
        effect: Option<InstId>,
        id: LoopId,
    ) -> Result<Runs, Cause> {
        let (nest, func) = (self.nest, self.nest.func);
        nest.is_open(id)?;
        if func.mod_ref(inst).reads()
            && let Some(writer) = self.memory.find_writer(self.memory.probe(inst), id, |_| true)
        {
            return Err(Cause::Written(writer));
        }
        if equals.find(nest, plan, inst, id).is_some()
            && !func.call(inst).is_some_and(|call| call.has(Attr::NoMerge))
        {
            return Ok(Runs::Speculatively);
        }
        if let Some(effect) = effect.filter(|&effect| !plan.leaves(nest, effect, id)) {
            return Err(Cause::EffectFirst(effect));
        }
        let Err(obstacle) = self.is_sure(func.block_of(inst), id) else { return Ok(Runs::AsBefore) };
        let verdict = self.memory.aa.values().can_speculate(inst, nest.entry_point(id));
        self.is_blocked |= verdict.is_err_and(|hazard| hazard != Hazard::NotPure);
        verdict.map(|()| Runs::Speculatively).map_err(|hazard| Cause::NotSure(obstacle, hazard))
    }

    fn is_sure(&self, block: BlockId, id: LoopId) -> Result<(), Obstacle> {
        match (self.nest.flow.must_execute().certainty(block), self.stop) {
            (Certainty::Below(level, obstacle), _) if self.nest.loops.depth(id) <= level => Err(obstacle),
            (_, Some((spot, stop))) if spot > self.nest.spot_before(id) => Err(Obstacle::Stop(stop)),
            _ => Ok(()),
        }
    }
}
