//! Dead code elimination, by marking what effects depend on and sweeping the rest.
//!
//! Instructions that use each other in a cycle go too, and so does an object that is only made and freed.

use llume_ir::{Body, CallKind, Context, Func, Id, InstId, Intrinsic, Report, Value};
use llume_memory_builtins::Builtins;
use smallvec::SmallVec;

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
#[inline(always)]
pub(crate) fn plain_call(f: Func<'_>, inst: InstId) -> Option<llume_ir::Call<'_>> {
    let is_plain = |kind| matches!(kind, CallKind::Plain | CallKind::Tail | CallKind::NoTail);
    f.call(inst).filter(|call| is_plain(call.site.kind) && !call.has_bundles())
}

#[inline(always)]
fn need(f: Func<'_>, builtins: &Builtins, inst: InstId) -> Need {
    if !f.has_side_effects(inst) {
        return Need::IfUsed;
    }
    let Some(call) = plain_call(f, inst) else { return Need::Always };
    let is_idle = match (call.intrinsic(), call.args) {
        (_, &[slot]) if call.is_lifetime_marker() => match slot.as_inst() {
            Some(slot) if f.is_alloca(slot) => return Need::With(slot),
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
    let mut liveness = Liveness::new(f);
    let (mut doubtful, mut companions) = (SmallVec::<[InstId; 64]>::new(), SmallVec::<[_; 32]>::new());
    // Users mostly have higher ids than their operands, so one pass from the last id down settles nearly all.
    for inst in (0..f.inst_capacity()).rev().map(InstId::new).filter(|&inst| f.contains(inst)) {
        match if liveness.is_live[inst.index()] { Need::Always } else { need(f, builtins, inst) } {
            Need::Always => liveness.mark_in_passing(f, inst),
            Need::IfUsed => doubtful.push(inst),
            Need::With(object) => {
                doubtful.push(inst);
                companions.push((object, inst));
            }
        }
    }
    companions.sort_unstable();
    let of_live_objects = companions.iter().filter(|pair| liveness.is_live[pair.0.index()]);
    liveness.pending.extend(of_live_objects.map(|pair| pair.1));
    liveness.mark_pending(f, &companions);
    doubtful.retain(|inst| !liveness.is_live[inst.index()]);
    doubtful.iter().for_each(|&inst| deleting(f, inst));
    doubtful.iter().for_each(|&inst| body.erase(inst));
    !doubtful.is_empty()
}

struct Liveness {
    is_live: Vec<bool>,
    /// Instructions that are needed, and that the pass over all ids has left behind.
    pending: SmallVec<[InstId; 32]>,
}

impl Liveness {
    fn new(f: Func<'_>) -> Self {
        Self { is_live: vec![false; f.inst_capacity()], pending: SmallVec::new() }
    }

    /// Marks an instruction and its operands. The pass over all ids has yet to come to those with lower ones.
    #[inline(always)]
    fn mark_in_passing(&mut self, f: Func<'_>, inst: InstId) {
        self.is_live[inst.index()] = true;
        for operand in f.operands(inst) {
            // To mark `inst` again for any other kind of operand is cheaper than a branch on the kind.
            let needed = operand.as_inst().unwrap_or(inst);
            if needed > inst {
                self.pending.push(needed);
            } else {
                self.is_live[needed.index()] = true;
            }
        }
    }

    /// Marks what is pending and all that it needs: its operands, and its `companions`, which are sorted by object.
    fn mark_pending(&mut self, f: Func<'_>, companions: &[(InstId, InstId)]) {
        while let Some(inst) = self.pending.pop() {
            if !std::mem::replace(&mut self.is_live[inst.index()], true) {
                let own = &companions[companions.partition_point(|pair| pair.0 < inst)..];
                self.pending.extend(own.iter().take_while(|pair| pair.0 == inst).map(|pair| pair.1));
                self.pending.extend(f.operands(inst).iter().filter_map(|operand| operand.as_inst()));
            }
        }
    }
}
