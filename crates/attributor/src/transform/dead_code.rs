//! Deletes instructions that nothing needs, cycles of them too, and blocks that are only made and freed.

use fixedbitset::FixedBitSet;
use llume_ir::{Body, Context, Func, Id, InstId, Intrinsic, Op, Report, Value};
use llume_memory_builtins::Builtins;

use super::{Progress, actions};

/// The slot or block that an instruction only starts, ends or frees, and goes together with.
fn owner(f: Func, builtins: &Builtins, inst: InstId) -> Option<InstId> {
    let call = f.call(inst).filter(|call| !call.has_bundles() && !f.op(inst).is_terminator())?;
    if matches!(call.intrinsic(), Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)) {
        return call.args.last()?.as_inst();
    }
    let free = builtins.deallocation(f, inst).filter(|free| free.removable)?;
    let block = free.pointer.as_inst()?;
    (is_removable_allocation(f, builtins, block) && builtins.allocation(f, block)?.is_freed_by(&free))
        .then_some(block)
}

fn is_removable_allocation(f: Func, builtins: &Builtins, inst: InstId) -> bool {
    let is_plain_call = f.call(inst).is_some_and(|call| !call.has_bundles()) && !f.op(inst).is_terminator();
    is_plain_call && builtins.allocation(f, inst).is_some_and(|allocation| allocation.removable)
}

/// Deletes all that no side effect depends on. `deleting` sees each instruction first.
pub(super) fn sweep(
    cx: &Context,
    body: &mut Body,
    builtins: &Builtins,
    report: &mut Report,
    mut deleting: impl FnMut(Func, InstId),
) -> Progress {
    let f = Func::new(cx, body);
    let mut needed = FixedBitSet::with_capacity(f.inst_capacity());
    let (mut stack, mut owned) = (Vec::with_capacity(f.inst_capacity()), Vec::new());
    let mut total = 0;
    for inst in f.all_insts() {
        total += 1;
        let is_root = match f.op(inst) {
            Op::Call(_) => match owner(f, builtins, inst) {
                Some(owner) => {
                    owned.push((owner, inst));
                    false
                }
                None => f.has_side_effects(inst) && !is_removable_allocation(f, builtins, inst),
            },
            _ => f.has_side_effects(inst),
        };
        if is_root {
            needed.insert(inst.index());
            stack.push(inst);
        }
    }
    owned.sort_unstable();
    while let Some(inst) = stack.pop() {
        let companions =
            owned[owned.partition_point(|pair| pair.0 < inst)..].iter().take_while(|pair| pair.0 == inst);
        let operands = f.operands(inst).iter().copied().filter_map(Value::as_inst);
        stack.extend(operands.chain(companions.map(|pair| pair.1)).filter(|used| !needed.put(used.index())));
    }
    if needed.count_ones(..) == total {
        return Progress::None;
    }
    let dead: Vec<InstId> = f.all_insts().filter(|inst| !needed.contains(inst.index())).collect();
    for &inst in &dead {
        deleting(f, inst);
        let action = match f.call(inst) {
            Some(_) if builtins.allocation(f, inst).is_some() => &actions::DELETE_ALLOCATION,
            Some(call) if call.intrinsic().is_none() => &actions::DELETE_CALL,
            _ => &actions::DELETE_INSTRUCTION,
        };
        report.did(action, body, inst);
    }
    dead.into_iter().for_each(|inst| body.erase(inst));
    Progress::Edited
}
