//! Cuts the edges that control never takes, and deletes the blocks that this strands.

use llume_flow::edit::delete_unreachable_blocks;
use llume_ir::{BlockId, Body, CallKind, Context, Func, InstId, MdKind, Op, Position, Report, TypeId};

use super::rewriter::Rewriter;
use super::{Progress, actions};
use crate::propagate::ExecutableEdges;

/// Ends a block with a terminator that has the location of `like`.
fn terminate(body: &mut Body, block: BlockId, like: InstId, target: Option<BlockId>) {
    let (op, target) = target.map_or((Op::Unreachable, None), |target| (Op::Br, Some(target.into())));
    let terminator = body.insert(Position::End(block), op, TypeId::VOID, target.as_slice());
    body.set_debug_location(terminator, body.debug_location(like));
}

/// Turns an `invoke` into a call, after which control goes to `next` or nowhere.
fn invoke_to_call(cx: &Context, body: &mut Body, invoke: InstId, next: Option<BlockId>) {
    let Op::Call(mut site) = body.op(invoke) else { return };
    site.kind = CallKind::Plain;
    let mut operands = body.operands(invoke).to_vec();
    operands.truncate(operands.len() - 2);
    body.set_op(invoke, Op::Call(site));
    body.set_operands(invoke, &operands);
    // An invoke has a weight for each edge, and a call only one.
    body.set_metadata(cx, invoke, MdKind::PROF, None);
    terminate(body, body.block_of(invoke), invoke, next);
}

pub(super) fn delete_dead_blocks(body: &mut Body, report: &mut Report) -> Progress {
    let deleted = delete_unreachable_blocks(body);
    report.count(&actions::DELETE_BLOCK, deleted as u64);
    Progress::edited_if(deleted > 0)
}

pub(super) fn drop_unused_unwind_edges(
    cx: &Context,
    body: &mut Body,
    calls: impl Iterator<Item = InstId>,
    report: &mut Report,
) -> Progress {
    let f = Func::new(cx, body);
    let never_unwinds = |inst| {
        let call = f.call(inst).filter(|call| call.site.kind == CallKind::Invoke && !call.may_unwind())?;
        (!f.catches_faults()).then(|| (inst, call.normal_target()))
    };
    let invokes: Vec<_> = calls.filter_map(never_unwinds).collect();
    for &(invoke, next) in &invokes {
        report.did(&actions::INVOKE_TO_CALL, body, invoke);
        invoke_to_call(cx, body, invoke, next);
    }
    if invokes.is_empty() {
        return Progress::None;
    }
    delete_dead_blocks(body, report);
    Progress::Edited
}

impl Rewriter<'_> {
    pub(super) fn prune(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        let (mut changed, mut has_dead_block) = (false, false);
        let mut at = Some(body.entry());
        while let Some(block) = at {
            at = body.next_block(block);
            let last_reached =
                body.insts_reversed(block).find(|&inst| self.solution.reaches(body.function(), inst));
            match last_reached {
                Some(last) if body.op(last).is_terminator() => {
                    changed |= self.prune_edges(cx, body, last, report)
                }
                Some(call) => changed |= end_after(cx, body, call, report),
                None => has_dead_block = true,
            }
        }
        let deleted =
            if changed || has_dead_block { delete_dead_blocks(body, report) } else { Progress::None };
        deleted.max(Progress::edited_if(changed))
    }

    fn prune_edges(&self, cx: &Context, body: &mut Body, terminator: InstId, report: &mut Report) -> bool {
        let exits = self.solution.edges_from(body.function(), body.block_of(terminator));
        match (body.op(terminator), exits) {
            (Op::CondBr | Op::Switch, ExecutableEdges::Only(target)) => {
                report.did(&actions::FOLD_BRANCH, body, terminator);
                let loop_hints = Func::new(cx, body).metadata(terminator, MdKind::LOOP);
                body.rewrite(terminator, Op::Br, &[target.into()]);
                body.set_metadata(cx, terminator, MdKind::LOOP, loop_hints);
                true
            }
            (Op::Call(_), ExecutableEdges::None | ExecutableEdges::Only(_)) => {
                prune_invoke(cx, body, terminator, exits, report)
            }
            _ => false,
        }
    }
}

/// Ends a block after a call that does not return.
fn end_after(cx: &Context, body: &mut Body, call: InstId, report: &mut Report) -> bool {
    if body.next_inst(call).is_none_or(|next| body.op(next) == Op::Unreachable) {
        return false;
    }
    report.did(&actions::END_BLOCK, body, call);
    let block = body.block_of(call);
    while let Some(last) = body.last_inst(block).filter(|&last| last != call) {
        body.take_debug_records(last);
        // Only blocks that are about to go use it, and no tool should iterate over them meanwhile.
        if body.ty(last) != TypeId::VOID && body.is_used(last) {
            body.replace_all_uses(last, cx.poison(body.ty(last)));
        }
        body.erase(last);
    }
    terminate(body, block, call, None);
    true
}

fn prune_invoke(
    cx: &Context,
    body: &mut Body,
    invoke: InstId,
    exits: ExecutableEdges,
    report: &mut Report,
) -> bool {
    let Some((Some(normal), Some(pad))) =
        body.call(invoke).map(|call| (call.normal_target(), call.unwind_target()))
    else {
        return false;
    };
    if !exits.contains(pad) {
        report.did(&actions::INVOKE_TO_CALL, body, invoke);
        invoke_to_call(cx, body, invoke, exits.contains(normal).then_some(normal));
        return true;
    }
    if body.first_inst(normal).is_some_and(|first| body.op(first) == Op::Unreachable) {
        return false;
    }
    report.did(&actions::END_BLOCK, body, invoke);
    let nowhere = body.add_block_after(body.block_of(invoke));
    body.name_after(nowhere, normal, ".dead");
    terminate(body, nowhere, invoke, None);
    body.set_operand(invoke, body.operands(invoke).len() - 2, nowhere);
    true
}
