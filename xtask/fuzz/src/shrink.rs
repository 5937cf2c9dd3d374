//! The edits that make a module smaller. They need not keep its meaning: the reducer judges each result.

use std::ops::Range;

use llume_flow::Cfg;
use llume_ir::{
    AttrListId, AttrPosition, Attribute, BinOp, Body, CallKind, CastOp, Context, Flags, Func, GlobalId,
    InstId, Module, Op, Position, TypeAttr, TypeId, Value,
};
use rustc_hash::FxHashSet;

use crate::behavior::is_watched;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cut {
    /// Nothing but what is no longer used.
    Unused,
    /// An instruction goes, and zero takes its place.
    Instruction,
    /// A terminator keeps only its target at this position.
    Branch(usize),
    /// An instruction goes, and its operand at this position takes its place.
    Operand(usize),
    /// A block joins its only predecessor.
    Block,
    /// The flags, metadata and attributes of an instruction.
    Promises,
    /// One attribute of a function.
    Attribute,
}

/// Each cut, with how many places it is tried at together.
pub(crate) const CUTS: &[(Cut, &[usize])] = &[
    (Cut::Unused, &[1]),
    (Cut::Instruction, &[32, 8]),
    (Cut::Branch(1), &[1]),
    (Cut::Branch(0), &[1]),
    (Cut::Instruction, &[1]),
    (Cut::Operand(0), &[1]),
    (Cut::Operand(1), &[1]),
    (Cut::Operand(2), &[1]),
    (Cut::Block, &[16, 1]),
    (Cut::Promises, &[16, 1]),
    (Cut::Attribute, &[16, 1]),
];

/// Numbers the places where a cut applies, and says which of them are meant.
struct Places {
    meant: Range<usize>,
    count: usize,
}

impl Places {
    fn next_is_meant(&mut self) -> bool {
        self.count += 1;
        self.meant.contains(&(self.count - 1))
    }
}

/// Makes a cut at some places, and gives the number of all places.
pub(crate) fn apply(module: &mut Module, cut: Cut, meant: Range<usize>) -> usize {
    let mut places = Places { meant, count: 0 };
    let functions: Vec<GlobalId> =
        module.funcs().map(|func| func.id()).filter(|&id| !is_watched(module.context(), id)).collect();
    match cut {
        Cut::Unused if places.next_is_meant() => remove_unused(module, true),
        Cut::Unused => {}
        Cut::Attribute => remove_attributes(module, &mut places),
        _ => {
            for id in functions {
                let Some((cx, body)) = module.body_mut(id) else { continue };
                for inst in body.all_insts().collect::<Vec<_>>() {
                    cut_at(cx, body, inst, cut, &mut places);
                }
                if matches!(cut, Cut::Branch(_)) {
                    llume_flow::edit::delete_unreachable_blocks(body);
                }
            }
            remove_unused(module, false);
        }
    }
    places.count
}

/// Whether a value depends on where objects are, and must not reach the output by a shorter way.
fn depends_on_addresses(func: Func<'_>, value: Value) -> bool {
    let Some(inst) = value.as_inst() else { return false };
    match func.op(inst) {
        Op::Cast(CastOp::PtrToInt) => true,
        Op::ICmp(_) => {
            let is_address = |&it: &Value| func.type_of(it) == TypeId::PTR || depends_on_addresses(func, it);
            func.operands(inst).iter().all(is_address)
                && func.uses(inst).any(|it| func.op(it.user) == Op::Binary(BinOp::Xor))
        }
        _ => false,
    }
}

fn cut_at(cx: &Context, body: &mut Body, inst: InstId, cut: Cut, places: &mut Places) {
    if !body.contains(inst) {
        return;
    }
    let func = Func::new(cx, body);
    let (op, ty, block) = (func.op(inst), func.ty(inst), func.block_of(inst));
    let may_go = !op.is_terminator() && !op.is_pad() && !depends_on_addresses(func, inst.into());
    match cut {
        Cut::Instruction if may_go && places.next_is_meant() => replace_with_zero(cx, body, inst),
        Cut::Operand(position) if may_go => {
            let operand = func.operands(inst).get(position).copied();
            if let Some(operand) = operand
                .filter(|&it| func.type_of(it) == ty && it != inst.into() && !depends_on_addresses(func, it))
                && places.next_is_meant()
            {
                body.replace_and_erase(inst, operand);
            }
        }
        Cut::Branch(position) if op.is_terminator() && op != Op::Br => {
            let Some(target) = func.successors(block).nth(position).filter(|&it| !func.is_pad_block(it))
            else {
                return;
            };
            if !places.next_is_meant() {
                return;
            }
            if let Op::Call(mut site) = op {
                site.kind = CallKind::Plain;
                let operands = func.operands(inst)[..func.operands(inst).len() - 2].to_vec();
                body.rewrite(inst, Op::Call(site), &operands);
            } else {
                body.erase(inst);
            }
            body.insert(Position::End(block), Op::Br, TypeId::VOID, &[target.into()]);
        }
        Cut::Block if op == Op::Br && places.next_is_meant() => merge_with_successor(body, inst),
        Cut::Promises => {
            let plain = match op {
                Op::Call(mut site) => {
                    site.attrs = without(cx, site.attrs, |_| true);
                    Op::Call(site)
                }
                _ => op,
            };
            if (plain != op
                || !func.flags(inst).is_empty()
                || func.attachments(inst).is_some()
                || func.debug_location(inst).is_some()
                || func.debug_records(inst).next().is_some())
                && places.next_is_meant()
            {
                body.set_op(inst, plain);
                body.set_flags(inst, Flags::empty());
                body.set_attachments(inst, None);
                body.set_debug_location(inst, None);
                body.take_debug_records(inst);
            }
        }
        _ => {}
    }
}

fn replace_with_zero(cx: &Context, body: &mut Body, inst: InstId) {
    match body.ty(inst) {
        TypeId::VOID => body.erase(inst),
        ty => body.replace_and_erase(inst, cx.const_zero(ty)),
    }
}

fn merge_with_successor(body: &mut Body, branch: InstId) {
    let block = body.block_of(branch);
    let Some(next) = body.successors(block).next().filter(|&next| next != block) else { return };
    let Some(first) = body.first_inst(next).filter(|&first| !body.op(first).is_phi()) else { return };
    if Cfg::new(body).preds(next).len() > 1 {
        return;
    }
    body.erase(branch);
    body.move_tail(first, block);
    body.erase_block(next);
    for phi in body.successors(block).flat_map(|after| body.phis(after)).collect::<Vec<_>>() {
        let moved = |&operand: &Value| if operand == next.into() { block.into() } else { operand };
        body.set_operands(phi, &body.operands(phi).iter().map(moved).collect::<Vec<_>>());
    }
}

/// `list` without the attributes that `goes` says yes to. Those that change what a call means stay.
fn without(cx: &Context, mut list: AttrListId, mut goes: impl FnMut(&Attribute) -> bool) -> AttrListId {
    let parameters = (0..cx.attr_list(list).params().len()).map(AttrPosition::Param);
    for position in [AttrPosition::Function, AttrPosition::Result].into_iter().chain(parameters) {
        let stays = |attribute: &Attribute| {
            matches!(attribute, Attribute::Type(TypeAttr::ByVal, _) | Attribute::String(..))
                || matches!(attribute.name(), Some("returns_twice" | "allocsize" | "allocptr" | "allockind"))
        };
        list =
            cx.edit_attrs(list, position, |set| set.retain(|attribute| stays(attribute) || !goes(attribute)));
    }
    list
}

fn remove_attributes(module: &mut Module, places: &mut Places) {
    let cx = module.context_mut();
    for id in cx.globals().map(|(id, _)| id).collect::<Vec<_>>() {
        // The reader gives an intrinsic its attributes back.
        let Some(list) = cx.function(id).filter(|it| it.intrinsic().is_none()).map(|it| it.attrs) else {
            continue;
        };
        let list = without(cx, list, |_| places.next_is_meant());
        if let Some(function) = cx.global_mut(id).as_function_mut() {
            function.attrs = list;
        }
    }
}

/// Removes the globals that `main` does not reach, and perhaps the instructions that nothing needs.
fn remove_unused(module: &mut Module, instructions_too: bool) {
    if instructions_too {
        module.map_bodies_mut(|cx, body| {
            for inst in body.all_insts().collect::<Vec<_>>().into_iter().rev() {
                let (func, op) = (Func::new(cx, body), body.op(inst));
                if !(op.is_terminator() || op.is_pad() || func.is_used(inst) || func.has_side_effects(inst)) {
                    body.erase(inst);
                }
            }
        });
    }
    let cx = module.context();
    let (mut reached, mut work) =
        (FxHashSet::default(), Vec::from_iter(cx.find_global("main").map(Value::from)));
    while let Some(value) = work.pop() {
        if !value.is_constant() || !reached.insert(value) {
            continue;
        }
        work.extend(cx.as_constant(value).into_iter().flat_map(|constant| constant.operands()));
        if let Some(id) = value.as_global() {
            work.extend(cx.global(id).operands());
            work.extend(
                module.body(id).iter().flat_map(|body| body.all_insts().flat_map(|inst| body.operands(inst))),
            );
        }
    }
    for id in cx.globals().map(|(id, _)| id).filter(|&id| !reached.contains(&id.into())).collect::<Vec<_>>() {
        module.remove_global(id);
    }
}
