//! Moves an allocation into the one path that keeps it, as partial escape analysis does.
//!
//! ```text
//! %box = call ptr @malloc(i64 8)                store i64 %v, ptr %box.stack
//! store i64 %v, ptr %box                        br i1 %keep, label %kept, label %drop
//! br i1 %keep, label %kept, label %drop   =>  kept:
//! drop:                                         %box = call ptr @malloc(i64 8)
//! call void @free(ptr %box)                     memcpy(%box, %box.stack, 8)
//! ```
//!
//! Until the start of the basic block that dominates all escapes, a stack slot stands in. No use outside that block's
//! region may follow it. The allocation may fail at the new place, so the program must not have been prepared for that:
//! it stores to the allocation at once.

use llume_capture_tracking::classify_use;
use llume_flow::edit::{add_slot, can_split_edge, split_edge};
use llume_flow::{Flow, reachable};
use llume_ir::{
    Align, BlockId, GlobalId, InstId, Intrinsic, Module, Op, Position, Report, TypeId, Use, Value,
};
use llume_memory_builtins::{Builtins, Contents};
use rustc_hash::FxHashSet;

use super::Limits;
use super::decide::is_replaceable;
use super::rewrite::call_intrinsic;
use crate::actions::SINK_ALLOCATION;
use crate::transfer::{Transfer, offset_in_object, offset_pointer};

/// Each move changes the CFG and so costs time in proportion to the body.
const MOST_PER_FUNCTION: usize = 8;
const MOST_USES: usize = 64;

struct Sinking {
    allocation: InstId,
    size: u64,
    align: Align,
    /// The basic block at whose start the allocation goes, or with a predecessor, the edge from there.
    target: (Option<BlockId>, BlockId),
    /// The uses that get the stack slot, and those that get the allocation, with their offsets.
    early: Vec<(Use, i64)>,
    late: Vec<(Use, i64)>,
    frees: Vec<InstId>,
    offsets: Vec<InstId>,
}

pub(super) fn run(
    module: &mut Module,
    builtins: &Builtins,
    function: GlobalId,
    limits: Limits,
    report: &mut Report,
) {
    for _ in 0..MOST_PER_FUNCTION {
        let Some(f) = module.func(function) else { return };
        let flow = Flow::new(f);
        let mut floods = 0..MOST_PER_FUNCTION;
        let Some(sinking) = f.all_insts().find_map(|inst| plan(&flow, builtins, inst, limits, &mut floods))
        else {
            return;
        };
        let cfg = flow.cfg().clone();
        report.did(&SINK_ALLOCATION, f.body, sinking.allocation);
        sinking.apply(module, function, &cfg);
    }
}

fn plan(
    flow: &Flow<'_>,
    builtins: &Builtins,
    inst: InstId,
    limits: Limits,
    floods: &mut std::ops::Range<usize>,
) -> Option<Sinking> {
    let f = flow.func();
    let allocation = builtins
        .allocation(f, inst)
        .filter(|it| is_replaceable(f, builtins, inst, it) && it.reallocates.is_none())?;
    let size = allocation.constant_size(f.cx).filter(|size| (1..=limits.allocation).contains(size))?;
    let align = allocation.relied_alignment(f.cx).filter(|&align| align <= f.most_stack_alignment())?;
    let is_quiet = f.call(inst).is_some_and(|call| !call.may_unwind() && !call.has_bundles())
        && !f.op(inst).is_terminator();
    if !is_quiet || allocation.contents != Contents::Undef || !flow.cfg().is_reachable(f.block_of(inst)) {
        return None;
    }

    let (mut uses, mut offsets, mut pending) = (Vec::new(), Vec::new(), vec![(inst, 0i64)]);
    while let Some((pointer, offset)) = pending.pop() {
        for used in f.uses(pointer).take(MOST_USES + 1) {
            match offset_in_object(f, used.user, offset, size) {
                Some(further) => _ = (pending.push((used.user, further)), offsets.push(used.user)),
                None => uses.push((used, offset)),
            }
        }
        (uses.len() + offsets.len() <= MOST_USES).then_some(())?;
    }
    let is_free = |user| {
        let free =
            builtins.deallocation(f, user).filter(|free| free.removable && allocation.is_freed_by(free));
        free.is_some_and(|free| free.pointer == inst.into())
            && !f.op(user).is_terminator()
            && !f.is_used(user)
    };
    let is_access = |used: Use| {
        let is_plain =
            f.memory_access(used.user).is_some_and(|it| it.access.is_plain() && it.access.align <= align);
        (is_plain || Transfer::of(f, used.user).is_some()) && classify_use(f, used).captured.is_empty()
    };
    let escapes: Vec<Use> =
        uses.iter().map(|it| it.0).filter(|&used| !is_access(used) && !is_free(used.user)).collect();
    let (first, dom) = (*escapes.first()?, flow.dom());
    let phi_edge =
        |used: Use| f.op(used.user).is_phi().then(|| (f.block_of_use(used), f.block_of(used.user)));
    let edge = phi_edge(first).filter(|&edge| escapes.iter().all(|&used| phi_edge(used) == Some(edge)));
    let target = match edge.filter(|&(from, to)| {
        can_split_edge(f.body, from, to) && f.successors(from).filter(|&it| it == to).count() == 1
    }) {
        Some((from, to)) => (Some(from), to),
        None => (
            None,
            escapes.iter().map(|&used| f.block_of_use(used)).reduce(|a, b| dom.common_dominator(a, b))?,
        ),
    };
    // Splitting the edge renumbers the operands of the phis, which therefore must not need a new one.
    if target.0.is_some() && uses.iter().any(|&(used, offset)| offset != 0 && escapes.contains(&used)) {
        return None;
    }
    let is_late = |used: Use| match target {
        (Some(_), _) => phi_edge(used) == edge,
        (None, block) => dom.dominates(block, f.block_of_use(used)),
    };
    let (late, early): (Vec<_>, Vec<_>) = uses.into_iter().partition(|&(used, _)| is_late(used));
    let (frees, early): (Vec<_>, Vec<_>) = early.into_iter().partition(|&(used, _)| is_free(used.user));
    let mut sure_to_run =
        std::iter::successors(f.next_inst(inst), |&it| f.next_inst(it).filter(|_| f.passes_control_on(it)))
            .take(MOST_USES);
    let is_written = |it| early.iter().any(|(used, _)| used.user == it) && matches!(f.op(it), Op::Store(_));
    let is_placeable = target.0.is_some()
        || dom.strictly_dominates(f.block_of(inst), target.1) && f.first_insertion_point(target.1).is_some();
    if frees.is_empty() || !is_placeable || !sure_to_run.any(is_written) {
        return None;
    }

    // After the new place, control must get to the old one before it gets to an early use or to the new place again.
    floods.next()?;
    let forbidden: FxHashSet<BlockId> = early
        .iter()
        .chain(&frees)
        .map(|(used, _)| f.block_of(used.user))
        .chain([target.0.unwrap_or(target.1)])
        .collect();
    let stays_behind = |&block: &BlockId| block != f.block_of(inst);
    let onward = |block| f.body.successors(block).filter(stays_behind);
    let after: Vec<BlockId> =
        if target.0.is_some() { vec![target.1] } else { f.successors(target.1).collect() };
    if reachable(after.into_iter().filter(stays_behind), onward).any(|block| forbidden.contains(&block)) {
        return None;
    }
    // A path that has freed the allocation must not make it again at the new place, where it would leak.
    let freeing = frees.iter().map(|(used, _)| f.block_of(used.user));
    if reachable(freeing, onward).any(|block| block == target.0.unwrap_or(target.1)) {
        return None;
    }
    let frees = frees.into_iter().map(|(used, _)| used.user).collect();
    Some(Sinking { allocation: inst, size, align, target, early, late, frees, offsets })
}

impl Sinking {
    fn apply(&self, module: &mut Module, function: GlobalId, cfg: &llume_flow::Cfg) -> Option<()> {
        let (cx, body) = module.body_mut(function)?;
        let slot = add_slot(cx, body, self.allocation, body.ty(self.allocation), self.size, self.align);
        let len = cx.const_i64(TypeId::I64, self.size as i64);
        call_intrinsic(module, (function, self.allocation), Intrinsic::LifetimeStart, &[slot]);

        let (cx, body) = module.body_mut(function)?;
        self.frees.iter().for_each(|&free| body.erase(free));
        let block = match self.target {
            (Some(from), to) => split_edge(body, cfg, from, to)?,
            (None, block) => block,
        };
        let before = body.first_insertion_point(block)?;
        body.move_inst(self.allocation, Position::Before(before));
        for &(used, offset) in &self.early {
            let pointer = offset_pointer(cx, body, used.user, slot, offset);
            body.set_operand(used.user, used.operand, pointer);
            body.drop_tail_mark(used.user);
        }
        for &(used, offset) in self.late.iter().filter(|(_, offset)| *offset != 0) {
            let pointer = offset_pointer(cx, body, before, self.allocation.into(), offset);
            body.set_operand(used.user, used.operand, pointer);
        }
        // What is left of the uses of the old offsets is at offset zero.
        self.offsets.iter().for_each(|&old| body.redirect_debug_uses(old.into(), cx.poison(body.ty(old))));
        for &old in self.offsets.iter().rev() {
            body.uses(old)
                .collect::<Vec<Use>>()
                .into_iter()
                .for_each(|it| body.set_operand(it.user, it.operand, self.allocation));
            body.erase(old);
        }
        // A debug record before the new place must not name the allocation.
        body.redirect_debug_uses(self.allocation.into(), cx.poison(body.ty(self.allocation)));
        // The instruction that was first may have been one of the old offsets.
        let before = body.next_inst(self.allocation)?;
        call_intrinsic(
            module,
            (function, before),
            Intrinsic::Memcpy,
            &[self.allocation.into(), slot, len, Value::FALSE],
        );
        Some(())
    }
}
