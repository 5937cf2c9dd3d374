//! Dead code elimination, by marking what effects depend on and sweeping the rest.
//!
//! Instructions that use each other in a cycle go too, and so does an object that is only made and freed.

use llume_ir::{Body, CallKind, Context, Func, Id, InstId, Intrinsic, Op, Report, Value};
use llume_memory_builtins::Builtins;

use crate::actions::REMOVE_DEAD;

/// The pass `dce`. It leaves basic blocks and branches as they are.
pub fn remove_dead_code(cx: &Context, body: &mut Body, builtins: &Builtins, report: &mut Report) {
    sweep(cx, body, builtins, |f, inst| report.did(&REMOVE_DEAD, f.body, inst));
}

/// When an instruction has to stay.
enum Need {
    Always,
    IfUsed,
    /// It only starts, ends or frees the object that this instruction makes, and goes with that.
    With(InstId),
}

/// The call that an instruction is, if nothing about its form keeps it from being deleted.
fn plain_call(f: Func<'_>, inst: InstId) -> Option<llume_ir::Call<'_>> {
    let is_plain = |kind| matches!(kind, CallKind::Plain | CallKind::Tail | CallKind::NoTail);
    f.call(inst).filter(|call| is_plain(call.site.kind) && !call.has_bundles())
}

fn need(f: Func<'_>, builtins: &Builtins, inst: InstId) -> Need {
    if !f.has_side_effects(inst) {
        return Need::IfUsed;
    }
    let Some(call) = plain_call(f, inst) else { return Need::Always };
    let is_idle = match (call.intrinsic(), call.args) {
        (Some(Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd), &[slot]) => match slot.as_inst() {
            Some(slot) if matches!(f.op(slot), Op::Alloca(_)) => return Need::With(slot),
            _ => f.cx.is_poison(slot),
        },
        (Some(Intrinsic::Assume | Intrinsic::Guard), &[Value::TRUE]) => true,
        (Some(intrinsic), _) => matches!(intrinsic, Intrinsic::StackSave | Intrinsic::LaunderInvariantGroup),
        (None, _) if f.cx.is_ptr(f.ty(inst)) => builtins.allocation(f, inst).is_some_and(|it| it.removable),
        (None, _) => return need_of_deallocation(f, builtins, inst).unwrap_or(Need::Always),
    };
    if is_idle { Need::IfUsed } else { Need::Always }
}

fn need_of_deallocation(f: Func<'_>, builtins: &Builtins, inst: InstId) -> Option<Need> {
    let free = builtins.deallocation(f, inst).filter(|free| free.removable)?;
    if free.pointer == Value::NULL {
        return (!f.null_is_valid(Default::default())).then_some(Need::IfUsed);
    }
    let maker = free.pointer.as_inst().filter(|&maker| plain_call(f, maker).is_some())?;
    builtins
        .allocation(f, maker)
        .filter(|it| it.removable && it.is_freed_by(&free))
        .map(|_| Need::With(maker))
}

/// Deletes every instruction that no effect depends on, and says whether there was any. `deleting` sees each
/// of them while the body is still whole.
pub fn sweep(
    cx: &Context,
    body: &mut Body,
    builtins: &Builtins,
    mut deleting: impl FnMut(Func<'_>, InstId),
) -> bool {
    let f = Func::new(cx, body);
    let mut liveness = Liveness { is_live: vec![false; f.inst_capacity()], pending: Vec::with_capacity(32) };
    let (mut doubtful, mut companions) = (Vec::new(), Vec::new());
    // Users mostly have higher ids than their operands, which are then known to be live without being looked at.
    for inst in (0..f.inst_capacity()).rev().map(InstId::new) {
        if liveness.is_live[inst.index()] || !f.contains(inst) {
            continue;
        }
        match need(f, builtins, inst) {
            Need::Always => liveness.mark(f, inst, &[]),
            Need::IfUsed => doubtful.push(inst),
            Need::With(object) => {
                doubtful.push(inst);
                companions.push((object, inst));
            }
        }
    }
    companions.sort_unstable();
    for &(object, companion) in &companions {
        if liveness.is_live[object.index()] && !liveness.is_live[companion.index()] {
            liveness.mark(f, companion, &companions);
        }
    }
    doubtful.retain(|inst| !liveness.is_live[inst.index()]);
    doubtful.iter().for_each(|&inst| deleting(f, inst));
    doubtful.iter().for_each(|&inst| body.erase(inst));
    !doubtful.is_empty()
}

struct Liveness {
    is_live: Vec<bool>,
    pending: Vec<InstId>,
}

impl Liveness {
    /// Marks an instruction and all that it needs: its operands, and its `companions`, which are sorted by object.
    fn mark(&mut self, f: Func<'_>, root: InstId, companions: &[(InstId, InstId)]) {
        self.is_live[root.index()] = true;
        self.pending.push(root);
        while let Some(inst) = self.pending.pop() {
            let operands = f.operands(inst).iter().filter_map(|operand| operand.as_inst());
            let own = &companions[companions.partition_point(|pair| pair.0 < inst)..];
            for needed in operands.chain(own.iter().take_while(|pair| pair.0 == inst).map(|pair| pair.1)) {
                if !std::mem::replace(&mut self.is_live[needed.index()], true) {
                    self.pending.push(needed);
                }
            }
        }
    }
}
