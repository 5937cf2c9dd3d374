//! Loop-closed SSA form: a value leaves its loop only through a phi in an exit block.
//!
//! No phi may stand for a token, a `swifterror` slot, or the slot that a lifetime marker names.

use llume_ir::{BlockId, Body, Context, Func, InstId, Op, Position, Report, TypeId, Use, Value};

use super::actions::CLOSE_VALUE;
use crate::{Graphs, SsaRepair, Variable, point_of_use};

/// The pass `lcssa`.
pub fn lcssa(cx: &Context, body: &mut Body, report: &mut Report) {
    let graphs = Graphs::of(body);
    let cfg = graphs.cfg(body);
    if cfg.is_acyclic() {
        return;
    }
    let (dom, loops) = (graphs.dom(body), graphs.loops(body));
    let mut exits: Vec<Vec<BlockId>> = vec![Vec::new(); loops.len()];
    for &exit in cfg.rpo() {
        for &pred in cfg.preds(exit) {
            let mut left = loops.loop_of(pred);
            while let Some(id) =
                left.filter(|&id| !loops.contains(id, exit) && exits[id.index()].last() != Some(&exit))
            {
                exits[id.index()].push(exit);
                left = loops.parent(id);
            }
        }
    }

    let mut repair = SsaRepair::new(cfg, dom);
    let in_loops = loops.order().iter().filter(|&&block| loops.loop_of(block).is_some());
    let mut pending: Vec<InstId> = in_loops.flat_map(|&block| body.insts(block)).collect();
    while let Some(inst) = pending.pop() {
        let ty = body.ty(inst);
        let slot = if let Op::Alloca(slot) = body.op(inst) { Some(slot) } else { None };
        let fits_phi = ty != TypeId::TOKEN && slot.is_none_or(|slot| !slot.swifterror);
        let Some(id) = loops.loop_of(body.block_of(inst)).filter(|_| fits_phi) else { continue };
        let outside = |body: &Body| -> Vec<Use> {
            let is_outside = |block| cfg.is_reachable(block) && !loops.contains(id, block);
            let is_marker = |user| slot.is_some() && Func::new(cx, body).lifetime_marker(user).is_some();
            body.uses(inst)
                .filter(|&used| is_outside(body.block_of_use(used)) && !is_marker(used.user))
                .collect()
        };
        // If each use is below an exit of the loop's own, the other exits need not be looked at.
        let is_beyond = |block| !loops.contains(id, block) && dom.dominates(loops.header(id), block);
        let mut homes: Vec<BlockId> = outside(body)
            .iter()
            .map(|&used| dom.highest_dominator(body.block_of_use(used), is_beyond))
            .collect();
        if homes.is_empty() {
            continue;
        }
        homes.sort_unstable_by_key(|&home| cfg.rpo_index(home));
        homes.dedup();
        let are_exits = homes.iter().flat_map(|&home| cfg.preds(home)).all(|&pred| loops.contains(id, pred));
        report.did(&CLOSE_VALUE, body, inst);

        let mut defs: Vec<(InstId, Value)> = Vec::new();
        for &exit in if are_exits { &homes } else { &exits[id.index()] } {
            if body.first_inst(exit).is_some_and(|first| dom.inst_dominates(body, inst, first)) {
                let inputs: Vec<Value> =
                    cfg.preds(exit).iter().flat_map(|&pred| [inst.into(), pred.into()]).collect();
                let phi = body.insert(Position::Start(exit), Op::Phi, ty, &inputs);
                defs.push((phi, phi.into()));
            }
        }
        // An exit that is also entered from outside the loop has just added uses out there.
        let uses = outside(body);
        let points: Vec<InstId> = uses.iter().map(|&used| point_of_use(body, used)).collect();
        let variable = Variable { ty, initial: cx.poison(ty), defs: &defs, uses: &points };
        let (values, merges) = repair.rebuild(cx, body, variable);
        uses.iter().zip(values).for_each(|(used, &value)| body.set_operand(used.user, used.operand, value));
        for phi in defs.iter().rev().map(|def| def.0).chain(merges.iter().copied()) {
            if body.is_used(phi) {
                body.name_after(phi, inst, ".lcssa");
                pending.push(phi);
            } else {
                body.erase(phi);
            }
        }
    }
}
