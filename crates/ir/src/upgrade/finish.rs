//! The upgrades of calls that depend on other instructions, or add some.

use rustc_hash::FxHashMap;

use crate::{
    BinOp, Body, CallSite, CastOp, Context, Func, InstId, Intrinsic, Op, Position, TypeId, Use, Value, View,
};

/// How an upgrade gets at the intrinsics that its new instructions call.
pub trait Declarer {
    /// The context of the body that is upgraded.
    fn context(&self) -> &Context;
    /// The callee for the intrinsic `name`, which lacks its type suffixes, with this signature.
    fn intrinsic(&mut self, name: &'static [u8], signature: TypeId) -> Value;
}

/// What is left to do for a call that already has its new callee and arguments.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Unfinished {
    /// Today's lifetime markers take the stack slot itself. Those on anything else go.
    Lifetime,
    /// `llvm.coro.end` no longer tells whether the coroutine has been resumed.
    CoroutineEnd,
    /// An intrinsic now returns a literal struct, but the users of the call expect a named one.
    LiteralResult,
}

/// Does what is left to do for the upgraded `calls` of a whole body.
pub fn finish_calls<D: Declarer>(declarer: &mut D, body: &mut Body, calls: &[(InstId, Unfinished)]) {
    let mut slots = FxHashMap::default();
    for &(call, unfinished) in calls {
        match unfinished {
            Unfinished::Lifetime => {
                match stack_slot(Func::new(declarer.context(), body), body.operands(call)[1], &mut slots) {
                    Some(slot) => point_marker_at(declarer, body, call, slot),
                    None => body.erase(call),
                }
            }
            Unfinished::CoroutineEnd => change_result(declarer, body, call, has_resumed),
            Unfinished::LiteralResult => change_result(declarer, body, call, repack),
        }
    }
    body.drop_use_lists();
}

fn point_marker_at(declarer: &mut impl Declarer, body: &mut Body, marker: InstId, slot: InstId) {
    let (cx, callee, pointer) = (declarer.context(), body.operands(marker)[0], body.operands(marker)[1]);
    body.set_operand(marker, 1, slot);
    if body.ty(slot) != Func::new(cx, body).type_of(pointer) {
        let intrinsic = callee.as_global().and_then(|id| cx.function(id)?.intrinsic());
        let starts = intrinsic == Some(Intrinsic::LifetimeStart);
        let name: &[u8] = if starts { b"llvm.lifetime.start" } else { b"llvm.lifetime.end" };
        let signature = cx.function_type(TypeId::VOID, &[body.ty(slot)]);
        let callee = declarer.intrinsic(name, signature);
        body.rewrite(marker, Op::Call(CallSite::new(signature)), &[callee, slot.into()]);
    }
}

/// Gives a call the result type of its signature. Its users get what `old_result` adds after it.
fn change_result<D: Declarer>(
    declarer: &mut D,
    body: &mut Body,
    call: InstId,
    old_result: fn(&mut D, &mut Body, InstId, TypeId) -> Value,
) {
    let signature = body.call(call).and_then(|view| declarer.context().signature(view.site.signature));
    let (old_type, users) = (body.ty(call), body.uses(call).collect::<Vec<Use>>());
    body.set_type(call, signature.map_or(old_type, |signature| signature.result));
    body.set_name(call, "");
    let replacement = if users.is_empty() {
        declarer.context().poison(old_type)
    } else {
        old_result(declarer, body, call, old_type)
    };
    users.into_iter().for_each(|used| body.set_operand(used.user, used.operand, replacement));
    body.redirect_debug_uses(call.into(), replacement);
}

fn has_resumed(declarer: &mut impl Declarer, body: &mut Body, call: InstId, ty: TypeId) -> Value {
    let signature = declarer.context().function_type(ty, &[]);
    let callee = declarer.intrinsic(b"llvm.coro.is_in_ramp", signature);
    let in_ramp = body.insert(Position::After(call), Op::Call(CallSite::new(signature)), ty, &[callee]);
    body.insert(Position::After(in_ramp), Op::Binary(BinOp::Xor), ty, &[in_ramp.into(), Value::TRUE]).into()
}

fn repack(declarer: &mut impl Declarer, body: &mut Body, call: InstId, named: TypeId) -> Value {
    let (mut last, mut packed) = (call, declarer.context().poison(named));
    for (index, &field) in
        declarer.context().struct_type(named).iter().flat_map(|body| &body.fields).enumerate()
    {
        let indices = declarer.context().intern_indices(&[index as u32]);
        last = body.insert(Position::After(last), Op::ExtractValue(indices), field, &[call.into()]);
        last = body.insert(Position::After(last), Op::InsertValue(indices), named, &[packed, last.into()]);
        packed = last.into();
    }
    packed
}

/// The `alloca` that a pointer is a cast of. `known` makes a cycle end, and all walks together linear.
fn stack_slot(
    func: Func<'_>,
    mut pointer: Value,
    known: &mut FxHashMap<InstId, Option<InstId>>,
) -> Option<InstId> {
    let mut path = Vec::new();
    let slot = loop {
        let Some(inst) = pointer.as_inst() else { break None };
        if let Some(&slot) = known.get(&inst) {
            break slot;
        }
        pointer = match func.view(inst) {
            View::Alloca { .. } => break Some(inst),
            View::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value } => value,
            View::Gep { base, indices, .. } if indices.iter().all(|&index| func.cx.is_zero(index)) => base,
            _ => break None,
        };
        known.insert(inst, None);
        path.push(inst);
    };
    known.extend(path.into_iter().map(|inst| (inst, slot)));
    slot
}
