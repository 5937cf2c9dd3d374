//! Drops the aliasing metadata that LLVM's `mergefunc` may have left false.
//!
//! `mergefunc` merges functions that differ only in the metadata of their stores and calls, and keeps that of one. A body
//! whose scopes came from two `&mut` may then serve for two `&Cell` that are equal. Nothing shows which functions were merged,
//! and they may have been inlined since. rustc runs the pass in every optimized build, so all bodies of its modules lose
//! their scopes. To drop metadata is always sound.

use llume_ir::{Body, Context, Func, InstId, Intrinsic, MdKind, Place, Report};

use crate::actions::DROP_SCOPES;

/// The pass `drop-stale-scopes`. It changes only modules that rustc made.
pub fn drop_stale_scopes(cx: &Context, body: &mut Body, report: &mut Report) {
    if !cx.is_from_rustc() {
        return;
    }
    let f = Func::new(cx, body);
    let has_stale_metadata = |inst| cx.attachments(f.attachments(inst)).iter().any(|it| may_be_stale(it.0));
    let concerned: Vec<InstId> =
        f.all_insts().filter(|&inst| has_stale_metadata(inst) || declares_scope(f, inst)).collect();
    if !concerned.is_empty() {
        report.did_at(&DROP_SCOPES, Place::Global(f.id()));
    }
    for inst in concerned {
        if declares_scope(Func::new(cx, body), inst) {
            body.erase(inst);
        } else {
            body.retain_metadata(cx, inst, |kind| !may_be_stale(kind));
        }
    }
}

fn may_be_stale(kind: MdKind) -> bool {
    matches!(kind, MdKind::ALIAS_SCOPE | MdKind::NOALIAS | MdKind::CAPTURES)
}

fn declares_scope(f: Func, inst: InstId) -> bool {
    f.call(inst).is_some_and(|call| call.intrinsic() == Some(Intrinsic::NoaliasScopeDecl))
}
