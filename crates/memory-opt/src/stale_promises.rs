//! Drops the metadata and flags that LLVM's `mergefunc` may have left false.
//!
//! `mergefunc` merges functions that differ only in the metadata of their stores and calls, or in the flags of their
//! `getelementptr`s, and keeps those of one. A body whose scopes came from two `&mut` may then serve for two `&Cell` that are
//! equal, and an `inbounds` offset for a `wrapping_add`. Nothing shows which functions were merged, and they may have been
//! inlined since. rustc runs the pass in every optimized build, so all bodies of such a module lose these promises. To drop a
//! promise is always sound.

use llume_flow::{may_be_optimized, reachable};
use llume_ir::{
    Body, Context, Flags, Func, InstId, Intrinsic, MdKind, Module, Op, Place, Report, Use, Value,
};

use crate::actions::DROP_PROMISES;
use crate::transfer::Transfer;

/// The most uses that are followed from one address in a table.
const MOST_USES: usize = 64;

/// The pass `drop-stale-promises`. It changes only modules that rustc made, and LLVM has optimized.
///
/// Before that nothing is merged, and LLVM still has much to gain from the promises. An `optnone` body keeps them, as no pass uses them there.
pub fn drop_stale_promises(module: &mut Module, report: &mut Report) {
    if module.context().is_from_rustc() && may_be_optimized(module) {
        module.run_on_bodies(report, drop_in_body);
    }
}

fn drop_in_body(cx: &Context, body: &mut Body, report: &mut Report) {
    let f = Func::new(cx, body);
    let edits: Vec<_> = f.all_insts().filter_map(|inst| Some((inst, edit_for(f, inst)?))).collect();
    if !edits.is_empty() {
        report.did_at(&DROP_PROMISES, Place::Global(f.id()));
    }
    for (inst, edit) in edits {
        match edit {
            Edit::Erase => body.erase(inst),
            Edit::DropMetadata => body.retain_metadata(cx, inst, |kind| !may_be_stale(kind)),
            Edit::SetFlags(flags) => body.set_flags(inst, flags),
        }
    }
}

enum Edit {
    Erase,
    DropMetadata,
    SetFlags(Flags),
}

fn edit_for(f: Func, inst: InstId) -> Option<Edit> {
    if let Op::Gep(_) = f.op(inst) {
        let kept = if only_reads_table(f, inst) { f.flags(inst) - Flags::NUW } else { Flags::empty() };
        (kept != f.flags(inst)).then_some(Edit::SetFlags(kept))
    } else if f.call(inst).is_some_and(|call| call.intrinsic() == Some(Intrinsic::NoaliasScopeDecl)) {
        Some(Edit::Erase)
    } else {
        f.cx.attachments(f.attachments(inst))
            .iter()
            .any(|it| may_be_stale(it.0))
            .then_some(Edit::DropMetadata)
    }
}

fn may_be_stale(kind: MdKind) -> bool {
    matches!(kind, MdKind::ALIAS_SCOPE | MdKind::NOALIAS | MdKind::CAPTURES)
}

/// Whether an offset into a constant table is used only to read an entry or its fields.
///
/// The read must be in bounds in any function that was merged here. So `inbounds` stays, which `rel-lookup-table-converter`
/// needs to tell the fields apart. That assumes that no such function reaches its entry by way of an address outside the table.
fn only_reads_table(f: Func, gep: InstId) -> bool {
    // A step back, or by a variable, is how a program would return from a pointer past the table.
    let is_step_forward = |index: &Value| f.cx.as_i64(*index).is_some_and(|index| index >= 0);
    let derives = |used: &Use| match f.op(used.user) {
        Op::Gep(_) => f.operands(used.user)[1..].iter().all(is_step_forward),
        op => matches!(op, Op::Phi | Op::Select),
    };
    let reads = |used: Use| {
        matches!(f.op(used.user), Op::Load(_))
            || used.operand == Transfer::SOURCE && Transfer::of(f, used.user).is_some()
    };
    let uses_of = |pointer: InstId| f.uses(pointer).take(MOST_USES + 1);
    let further = |used: Use| derives(&used).then(|| uses_of(used.user)).into_iter().flatten();
    let table = f.cx.underlying_constant(f.operands(gep)[0]).as_global();
    table.and_then(|id| f.cx.global(id).as_variable()).is_some_and(|variable| variable.is_constant)
        && (0..)
            .zip(reachable(uses_of(gep), further))
            .all(|(count, used)| count < MOST_USES && (derives(&used) || reads(used)))
}
