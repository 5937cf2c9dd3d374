//! Removes the instructions that no effect depends on, also where they use each other in a cycle.

use llume_ir::{Action, Body, CallKind, Context, Func, Id, InstId, Intrinsic, Op, Report, Value};
use llume_memory_builtins::Builtins;

use crate::actions::REMOVE_DEAD;

/// The pass `dce`. It leaves blocks and branches as they are.
pub fn remove_dead_code(cx: &Context, body: &mut Body, builtins: &Builtins, report: &mut Report) {
    sweep(cx, body, builtins, &REMOVE_DEAD, report);
}

/// When an instruction has to stay.
enum Need {
    Always,
    IfUsed,
    /// It marks the lifetime of this stack slot, and goes with it.
    With(InstId),
}

fn need(f: Func<'_>, builtins: &Builtins, inst: InstId) -> Need {
    if !f.has_side_effects(inst) {
        return Need::IfUsed;
    }
    let removable = |kind| matches!(kind, CallKind::Plain | CallKind::Tail | CallKind::NoTail);
    let Some(call) = f.call(inst).filter(|call| removable(call.site.kind) && !call.has_bundles()) else {
        return Need::Always;
    };
    let is_idle = match (call.intrinsic(), call.args) {
        (Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd), &[slot]) => match slot.as_inst() {
            Some(slot) if matches!(f.op(slot), Op::Alloca(_)) => return Need::With(slot),
            _ => f.cx.is_poison(slot),
        },
        (Some(Intrinsic::Assume | Intrinsic::Guard), &[Value::TRUE]) => true,
        (Some(intrinsic), _) => matches!(intrinsic, Intrinsic::StackSave | Intrinsic::LaunderInvariantGroup),
        (None, _) if f.cx.is_ptr(f.ty(inst)) => {
            builtins.allocation(f, inst).is_some_and(|block| block.removable)
        }
        (None, args) => {
            args.contains(&Value::NULL)
                && !f.null_is_valid(Default::default())
                && builtins
                    .deallocation(f, inst)
                    .is_some_and(|free| free.removable && free.pointer == Value::NULL)
        }
    };
    if is_idle { Need::IfUsed } else { Need::Always }
}

pub(crate) fn sweep(
    cx: &Context,
    body: &mut Body,
    builtins: &Builtins,
    action: &'static Action,
    report: &mut Report,
) {
    let f = Func::new(cx, body);
    let mut live = vec![false; f.inst_capacity()];
    let (mut pending, mut doubtful) = (Vec::new(), Vec::new());
    // Users mostly have higher ids than their operands, which are then known to be live unasked.
    for inst in (0..f.inst_capacity()).rev().map(InstId::new) {
        if live[inst.index()] || !f.contains(inst) {
            continue;
        }
        match need(f, builtins, inst) {
            Need::IfUsed => doubtful.push((inst, inst)),
            Need::With(slot) => doubtful.push((inst, slot)),
            Need::Always => pending.push(inst),
        }
        while let Some(needed) = pending.pop() {
            if !std::mem::replace(&mut live[needed.index()], true) {
                let operands = f.operands(needed).iter().filter_map(|operand| operand.as_inst());
                pending.extend(operands.filter(|operand| !live[operand.index()]));
            }
        }
    }
    for (inst, _) in doubtful.into_iter().filter(|(_, keeper)| !live[keeper.index()]) {
        report.did(action, body, inst);
        body.erase(inst);
    }
}
