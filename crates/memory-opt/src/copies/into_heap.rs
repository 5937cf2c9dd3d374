//! Builds a value in the allocation that it is about to be copied to.
//!
//! ```text
//! ; a loop fills %local                         %box = call ptr @malloc(i64 4000)
//! %box = call ptr @malloc(i64 4000)       =>    ; the loop fills %box
//! memcpy(%box, %local, 4000)
//! ```
//!
//! The allocation moves up to the slot's first access. Control must be sure to get from there to the allocation and on to
//! the copy, so that the allocation is made exactly as often as before, and nothing may use the slot afterwards.
//!
//! If the program tests for null before the copy, the value is built in the allocation unless that is null, and else in
//! the slot, where the code for the failure finds it.

use llume_capture_tracking::classify_use;
use llume_flow::Flow;
use llume_ir::{
    BlockId, Body, Builder, Context, Func, InstId, IntPredicate, Intrinsic, Position, Report, Use, Value,
    View,
};
use llume_memory_builtins::Contents;
use rustc_hash::FxHashSet;

use crate::actions::BUILD_IN_ALLOCATION;
use crate::budget::Budget;
use crate::facts::Facts;
use crate::objects::size_and_align;
use crate::transfer::{Transfer, drop_alias_tags, offset_in_object, offset_pointer, operand_align};

const STEPS_PER_INSTRUCTION: usize = 16;
/// With a test for null, a smaller copy costs less than the choice between the allocation and the slot.
const LEAST_TESTED_SIZE: u64 = 48;

struct Plan {
    slot: Value,
    allocation: InstId,
    copy: InstId,
    /// The instruction before which the allocation goes.
    first_access: InstId,
    /// The uses that go to the allocation, each with its constant offset from the slot.
    uses: Vec<(Use, i64)>,
    accesses: Vec<InstId>,
    is_tested: bool,
}

pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, report: &mut Report) {
    let f = Func::new(cx, body);
    let flow = Flow::new(f);
    let mut budget = Budget::new(body, STEPS_PER_INSTRUCTION);
    let mut moved = FxHashSet::default();
    let plans = super::copies(f).filter_map(|(copy, slot)| plan(&flow, facts, copy, slot, &mut budget));
    // One plan must not move, or put code before, an instruction that another moves or erases.
    let plans: Vec<Plan> = plans
        .filter(|it| [it.allocation, it.copy, it.first_access].into_iter().all(|inst| moved.insert(inst)))
        .collect();
    budget.report_if_spent(&BUILD_IN_ALLOCATION, body, report);
    for plan in plans {
        report.did(&BUILD_IN_ALLOCATION, body, plan.copy);
        plan.apply(cx, body);
    }
}

fn plan(flow: &Flow<'_>, facts: &Facts, copy: Transfer, slot: Value, budget: &mut Budget) -> Option<Plan> {
    let (f, allocation) = (flow.func(), copy.destination.as_inst()?);
    let (size, align) =
        size_and_align(f, slot).filter(|&(size, _)| slot.as_inst().is_some() && size == copy.len)?;
    let made = facts
        .builtins()
        .allocation(f, allocation)
        .filter(|it| it.removable && it.contents == Contents::Undef)?;
    let call = f
        .call(allocation)
        .filter(|call| !call.may_unwind() && !call.has_bundles() && call.normal_target().is_none())?;
    let is_aligned =
        made.known_alignment(f.cx).max(operand_align(f, copy.inst, Transfer::DESTINATION)) >= align;
    if !is_aligned
        || f.ty(allocation) != f.type_of(slot)
        || call.args.iter().any(|arg| arg.is_local())
        || !flow.cfg().is_reachable(f.block_of(allocation))
    {
        return None;
    }
    let failure = path_to_copy(flow, allocation, copy.inst, budget)?;
    if failure.is_some() && size < LEAST_TESTED_SIZE {
        return None;
    }

    let (mut uses, mut accesses, mut starts, mut ends) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    // Past a variable offset, the uses follow their operand by themselves.
    let mut pending = vec![(slot, Some(0i64))];
    while let Some((pointer, offset)) = pending.pop() {
        for used in f.uses(pointer) {
            budget.spend(1)?;
            let (user, effect) = (used.user, classify_use(f, used));
            let is_on_failure =
                failure.is_some_and(|block| flow.dom().dominates(block, f.block_of_use(used)));
            match (f.view(user), f.call(user).and_then(|call| call.intrinsic())) {
                (_, Some(Intrinsic::LifetimeStart)) => starts.push(user),
                (_, Some(Intrinsic::LifetimeEnd)) => ends.push(user),
                _ if user == copy.inst || is_on_failure && offset.is_some() => {}
                (View::Gep { .. }, _) if !effect.flows.is_empty() && f.cx.is_ptr(f.ty(user)) => {
                    let further = offset.and_then(|offset| offset_in_object(f, user, offset, size));
                    uses.extend(offset.filter(|_| further.is_none()).map(|offset| (used, offset)));
                    pending.push((user.into(), further));
                }
                (_, intrinsic) => {
                    let is_direct = f.memory_access(user).is_some_and(|it| it.access.is_plain())
                        || Transfer::of(f, user).is_some();
                    let is_lent = f.call(user).is_some_and(|call| call.arg_position(used.operand).is_some())
                        && intrinsic.is_none();
                    (effect.captured.is_empty()
                        && effect.flows.is_empty()
                        && (is_direct || is_lent && !facts.has_type_tags))
                        .then_some(())?;
                    uses.extend(offset.map(|offset| (used, offset)));
                    accesses.push(user);
                }
            }
        }
    }

    let users = || uses.iter().map(|(used, _)| used.user).chain(accesses.iter().copied());
    let first_access = common_start(flow, users().chain([allocation]), f.block_of(allocation))?;
    let region = region_between(flow, first_access, allocation, budget)?;
    let is_fresh = match starts[..] {
        [] => !flow.on_cycle(f.block_of(first_access)),
        [start] => {
            flow.dominates(start, first_access)
                && (!flow.on_cycle(f.block_of(first_access)) || f.block_of(start) == f.block_of(first_access))
        }
        _ => false,
    };
    let stays_within =
        users().all(|user| region.contains(&user)) && !ends.iter().any(|end| region.contains(end));
    // The code for the failure may keep the slot's address, and so must not lead to the slot being built again.
    let is_built_again =
        failure.and_then(|block| f.first_inst(block)).is_some_and(|it| flow.may_reach(it, first_access));
    (is_fresh && !is_built_again && stays_within && !accesses.is_empty()).then_some(Plan {
        slot,
        allocation,
        copy: copy.inst,
        first_access,
        uses,
        accesses,
        is_tested: failure.is_some(),
    })
}

/// Checks that the copy is the first thing to happen to the allocation. Returns the basic block for null, if there is a test.
fn path_to_copy(
    flow: &Flow<'_>,
    allocation: InstId,
    copy: InstId,
    budget: &mut Budget,
) -> Option<Option<BlockId>> {
    let f = flow.func();
    let (mut inst, mut failure) = (f.next_inst(allocation)?, None);
    while inst != copy {
        budget.spend(1)?;
        if let View::CondBr { condition, if_true, if_false } = f.view(inst) {
            let View::ICmp { predicate, lhs, rhs } = f.view(condition.as_inst()?) else { return None };
            let (null, other) =
                if predicate == IntPredicate::Eq { (if_true, if_false) } else { (if_false, if_true) };
            let is_test = predicate.is_equality()
                && lhs == allocation.into()
                && rhs == Value::NULL
                && failure.is_none();
            (is_test && [null, other].iter().all(|&block| flow.cfg().preds(block).len() == 1))
                .then_some(())?;
            (inst, failure) = (f.first_inst(other)?, Some(null));
        } else {
            inst = f.next_inst(inst).filter(|_| !f.has_side_effects(inst) && f.mod_ref(inst).is_empty())?;
        }
    }
    Some(failure)
}

/// The last instruction that is or dominates all of `insts`, outside every loop that does not hold the basic block `end`.
fn common_start(
    flow: &Flow<'_>,
    insts: impl Iterator<Item = InstId> + Clone,
    end: BlockId,
) -> Option<InstId> {
    let (f, dom, loops) = (flow.func(), flow.dom(), flow.loops());
    let mut block = insts.clone().map(|inst| f.block_of(inst)).reduce(|a, b| dom.common_dominator(a, b))?;
    while let Some(inner) = loops.loop_of(block).filter(|&inner| !loops.contains(inner, end)) {
        block = dom.idom(loops.header(inner))?;
    }
    insts
        .filter(|&inst| f.block_of(inst) == block)
        .min_by_key(|&inst| f.sequence_number(inst))
        .or(f.terminator(block))
}

/// The instructions from `first` up to `end`, if control is sure to get from the one to the other, and does so once each time.
fn region_between(
    flow: &Flow<'_>,
    first: InstId,
    end: InstId,
    budget: &mut Budget,
) -> Option<FxHashSet<InstId>> {
    let (f, cfg, loops) = (flow.func(), flow.cfg(), flow.loops());
    let outer = loops.loop_of(f.block_of(first));
    (outer == loops.loop_of(f.block_of(end)) && loops.is_reducible()).then_some(())?;
    let (mut region, mut pending) = (FxHashSet::default(), vec![first]);
    while let Some(inst) = pending.pop() {
        if inst == end || !region.insert(inst) {
            continue;
        }
        budget.spend(1).filter(|()| f.passes_control_on(inst))?;
        pending.extend(f.next_inst(inst));
        let block = f.block_of(inst);
        for &succ in cfg.succs(block).iter().filter(|_| f.op(inst).is_terminator()) {
            let ends = |id| flow.terminates(id) && !loops.contains(id, f.block_of(first));
            (cfg.rpo_index(succ) > cfg.rpo_index(block) || loops.headed_by(succ).is_some_and(ends))
                .then_some(())?;
            pending.extend(f.first_inst(succ));
        }
    }
    Some(region)
}

impl Plan {
    fn apply(&self, cx: &Context, body: &mut Body) {
        body.move_inst(self.allocation, Position::Before(self.first_access));
        let mut home = Value::from(self.allocation);
        if self.is_tested {
            let location = body.debug_location(self.allocation);
            let mut build = Builder::new(cx, body, Position::Before(self.first_access));
            build.set_debug_location(location);
            let has_failed = build.icmp(IntPredicate::Eq, home, Value::NULL);
            home = build.select(has_failed, self.slot, home);
        }
        for &(used, offset) in &self.uses {
            let pointer = offset_pointer(cx, body, used.user, home, offset);
            body.set_operand(used.user, used.operand, pointer);
        }
        for &access in &self.accesses {
            drop_alias_tags(cx, body, access);
        }
        body.erase(self.copy);
        body.hide_from_debugger(cx, self.slot);
    }
}
