//! Loop rotation: turns a loop that tests at the top into a guard and a loop that tests at the bottom.
//!
//! The header is copied into the preheader and the original becomes the latch. Every path runs the same
//! instructions as before, and the body is now sure to run once the loop is entered, so that its loads and
//! calls can be hoisted. All loops of a function rotate together, so the graphs are rebuilt only once.

use llume_flow::{Graphs, LoopId, SsaRepair, Variable, edit, point_of_use};
use llume_ir::{
    Attr, BlockId, Body, Call, CastOp, Context, DebugOperand, DebugRecord, DebugRecordKind, Func, InstId,
    Intrinsic, MdKind, Op, Position, Report, TypeId, Use, Value, View,
};
use rustc_hash::FxHashMap;

use crate::actions::ROTATE;

/// The most instructions that a header may have to be copied, apart from its phis.
const MAX_HEADER_SIZE: usize = 24;

struct Rotation {
    preheader: BlockId,
    header: BlockId,
    latch: BlockId,
    /// Each value of the header, and what stands for it in the preheader.
    copies: Vec<(InstId, InstId)>,
}

fn can_copy(func: Func<'_>, inst: InstId) -> bool {
    let is_unique = |call: Call<'_>| {
        // A second declaration of a scope would need scopes of its own.
        call.has(Attr::Convergent)
            || call.has(Attr::NoDuplicate)
            || call.intrinsic() == Some(Intrinsic::NoaliasScopeDecl)
    };
    let is_slot = func.is_alloca(inst);
    !is_slot && func.ty(inst) != TypeId::TOKEN && !func.call(inst).is_some_and(is_unique)
}

/// The one latch of a loop that gains from rotation.
fn latch_if_rotatable(func: Func<'_>, graphs: &Graphs, id: LoopId) -> Option<BlockId> {
    let (cfg, loops) = (graphs.cfg(func.body), graphs.loops(func.body));
    let header = loops.header(id);
    let leaves = |block| cfg.succs(block).iter().any(|&succ| !loops.contains(id, succ));
    let mut latches = loops.latches(cfg, id);
    let latch = latches.next().filter(|&latch| latches.next().is_none() && !leaves(latch))?;
    let is_small = func.insts(header).filter(|&inst| !func.op(inst).is_phi()).nth(MAX_HEADER_SIZE).is_none();
    let tests_first = func.op(func.terminator(header)?) == Op::CondBr && leaves(header);
    (tests_first && is_small && func.insts(header).all(|inst| can_copy(func, inst))).then_some(latch)
}

/// The pass `loop-rotate`. It leaves the loops as `loop-simplify` does.
pub fn loop_rotate(cx: &Context, body: &mut Body, report: &mut Report) {
    llume_flow::loop_simplify(cx, body, report);
    let graphs = Graphs::of(body);
    if graphs.cfg(body).is_acyclic() || Func::new(cx, body).attrs().has(Attr::PresplitCoroutine) {
        return;
    }
    let loops = graphs.loops(body);
    let plan = |id| {
        let latch = latch_if_rotatable(Func::new(cx, body), &graphs, id)?;
        Some(Rotation {
            preheader: graphs.preheader(body, id)?,
            header: loops.header(id),
            latch,
            copies: Vec::new(),
        })
    };
    let mut rotations: Vec<Rotation> = loops.iter().filter_map(plan).collect();
    if rotations.is_empty() {
        return;
    }
    for rotation in &mut rotations {
        rotation.copy_header(cx, body, report);
    }
    repair_uses(cx, body, &rotations);
    let mut has_lost_edges = false;
    for rotation in &rotations {
        rotation.remove_stand_ins(body);
        has_lost_edges |= fold_guard(cx, body, rotation);
    }
    for rotation in &rotations {
        rotation.close_loop(cx, body);
    }
    if has_lost_edges {
        edit::delete_unreachable_blocks(body);
    }
    llume_flow::loop_simplify(cx, body, report);
}

fn debug_values(record: &mut DebugRecord) -> &mut [Value] {
    record.operand.as_mut().map_or(&mut [], DebugOperand::values_mut)
}

impl Rotation {
    /// Makes the preheader do the header's work and take its branch. Other users of its values are left wrong.
    fn copy_header(&mut self, cx: &Context, body: &mut Body, report: &mut Report) {
        let Some(entry_branch) = body.terminator(self.preheader) else { return };
        let mut copy_of: FxHashMap<Value, Value> = FxHashMap::default();
        let mut before_the_loop = body.take_debug_records(entry_branch);
        for inst in body.insts(self.header).collect::<Vec<_>>() {
            let position = Position::Before(entry_branch);
            let copy = if let Some(first) = body.incoming(inst).value_for(self.preheader) {
                // `first` may itself need repair, so a cast that does nothing holds it as an ordinary use.
                body.retain_incoming(inst, |_, from| from != self.preheader);
                body.insert(position, Op::Cast(CastOp::BitCast), body.ty(inst), &[first])
            } else {
                let copy = body.insert_copy(position, inst);
                let operands: Vec<Value> =
                    body.operands(inst).iter().map(|old| *copy_of.get(old).unwrap_or(old)).collect();
                body.set_operands(copy, &operands);
                body.name_after(copy, inst, ".first");
                copy
            };
            before_the_loop.drain(..).for_each(|record| body.push_debug_record(copy, record));
            let records =
                body.debug_records(inst).filter(|record| record.kind == DebugRecordKind::Value).cloned();
            for mut record in records.collect::<Vec<_>>() {
                for value in debug_values(&mut record) {
                    *value = *copy_of.get(&body.debug_value(cx, *value)).unwrap_or(value);
                }
                body.push_debug_record(copy, record);
            }
            if body.op(inst).is_terminator() {
                report.did(&ROTATE, body, inst);
                body.set_metadata(cx, copy, MdKind::LOOP, None);
            } else {
                copy_of.insert(inst.into(), copy.into());
                self.copies.push((inst, copy));
            }
        }
        body.erase(entry_branch);
        let phis: Vec<InstId> = body.successors(self.header).flat_map(|succ| body.phis(succ)).collect();
        for phi in phis {
            if let Some(value) = body.incoming(phi).value_for(self.header) {
                body.add_incoming(phi, value, self.preheader);
            }
        }
    }

    fn remove_stand_ins(&self, body: &mut Body) {
        for &(original, copy) in &self.copies {
            if let View::Phi { incoming } = body.view(original) {
                let from_latch = incoming.get(0).0;
                body.replace_and_erase(original, from_latch);
                body.replace_and_erase(copy, body.operands(copy)[0]);
            }
        }
    }

    /// Moves the loop's properties to its new back edge, and joins the old header to the latch.
    fn close_loop(&self, cx: &Context, body: &mut Body) {
        let (Some(jump), Some(test)) = (body.terminator(self.latch), body.terminator(self.header)) else {
            return;
        };
        let properties = Func::new(cx, body).metadata(jump, MdKind::LOOP);
        body.set_metadata(cx, jump, MdKind::LOOP, None);
        body.set_metadata(cx, test, MdKind::LOOP, properties);
        let Some(first) = body.first_inst(self.header) else { return };
        if body.op(jump) != Op::Br || body.is_address_taken(self.header) {
            return;
        }
        let phis: Vec<InstId> = body.successors(self.header).flat_map(|succ| body.phis(succ)).collect();
        for phi in phis {
            if let Some(operand) = body.operands(phi).iter().position(|&from| from == self.header.into()) {
                body.set_operand(phi, operand, self.latch);
            }
        }
        body.erase(jump);
        body.move_tail(first, self.latch);
        body.erase_block(self.header);
    }
}

/// Gives each use of a header's value the original, the copy or a phi of the two.
fn repair_uses(cx: &Context, body: &mut Body, rotations: &[Rotation]) {
    let graphs = Graphs::of(body);
    let dom = graphs.dom(body);
    let mut repair = SsaRepair::new(graphs.cfg(body), dom);
    let mut merges: FxHashMap<Value, Vec<InstId>> = FxHashMap::default();
    for rotation in rotations {
        for &(original, copy) in &rotation.copies {
            let uses: Vec<Use> =
                body.uses(original).filter(|&used| body.block_of_use(used) != rotation.header).collect();
            let points: Vec<InstId> = uses.iter().map(|&used| point_of_use(body, used)).collect();
            let (ty, defs) = (body.ty(original), [(original, original.into()), (copy, copy.into())]);
            if ty == TypeId::VOID {
                continue;
            }
            let (values, phis) =
                repair.rebuild(cx, body, Variable { ty, initial: cx.poison(ty), defs: &defs, uses: &points });
            uses.iter()
                .zip(values)
                .for_each(|(used, &value)| body.set_operand(used.user, used.operand, value));
            phis.iter().for_each(|&phi| body.name_after(phi, original, "."));
            if body.has_debug_records() {
                merges.insert(original.into(), phis.to_vec());
            }
        }
    }

    // Debug records must not cause phis. They take the one at the new header, or else lose their value.
    let holders: Vec<InstId> =
        body.all_insts().filter(|&inst| body.debug_records(inst).next().is_some()).collect();
    let loops = if holders.is_empty() { return } else { graphs.loops(body) };
    for inst in holders {
        let block = body.block_of(inst);
        for mut record in body.take_debug_records(inst) {
            for value in debug_values(&mut record) {
                let current = body.debug_value(cx, *value);
                let Some((original, phis)) = current.as_inst().zip(merges.get(&current)) else { continue };
                let home = body.block_of(original);
                if home != block {
                    let rotated = loops.loop_of(home).filter(|&id| loops.contains(id, block));
                    let phi = phis
                        .iter()
                        .find(|&&phi| rotated.is_some_and(|id| body.block_of(phi) == loops.header(id)));
                    *value = phi.map_or_else(|| cx.poison(body.ty(original)), |&phi| phi.into());
                }
            }
            body.push_debug_record(inst, record);
        }
    }
}

/// Removes a guard that constants decide. The phis of the other target are left to be mended.
fn fold_guard(cx: &Context, body: &mut Body, rotation: &Rotation) -> bool {
    for &(_, copy) in &rotation.copies {
        if body.contains(copy)
            && !Func::new(cx, body).has_side_effects(copy)
            && let Some(constant) =
                llume_simplify::fold::instruction(Func::new(cx, body), copy, |operand| operand)
        {
            body.replace_and_erase(copy, constant);
        }
    }
    let Some(guard) = body.terminator(rotation.preheader) else { return false };
    let target = match body.view(guard) {
        View::CondBr { condition: Value::TRUE, if_true, .. } => if_true,
        View::CondBr { condition: Value::FALSE, if_false, .. } => if_false,
        _ => return false,
    };
    body.rewrite(guard, Op::Br, &[target.into()]);
    true
}
