//! The upgrades of calls that depend on other instructions, or add some.

use std::borrow::Cow;

use llume_ir::{
    BinOp, Body, CallSite, CastOp, Func, InstId, Intrinsic, Op, Position, TypeId, Use, Value, View,
};
use rustc_hash::FxHashMap;

use crate::read::parser::Parser;

/// What is left to do for a call that already has its new callee and arguments.
#[derive(Clone, Copy)]
pub(in crate::read) enum Unfinished {
    /// Today's lifetime markers take the stack slot itself. Those on anything else go.
    Lifetime,
    /// `llvm.coro.end` no longer tells whether the coroutine has been resumed.
    CoroutineEnd,
    /// An intrinsic now returns a literal struct, but the users of the call expect a named one.
    LiteralResult,
}

impl Parser<'_, '_> {
    pub(in crate::read) fn finish_upgrades(&mut self, body: &mut Body, calls: &[(InstId, Unfinished)]) {
        let mut slots = FxHashMap::default();
        for &(call, unfinished) in calls {
            match unfinished {
                Unfinished::Lifetime => {
                    match stack_slot(Func::new(self.cx, body), body.operands(call)[1], &mut slots) {
                        Some(slot) => self.point_marker_at(body, call, slot),
                        None => body.erase(call),
                    }
                }
                Unfinished::CoroutineEnd => self.change_result(body, call, Self::has_resumed),
                Unfinished::LiteralResult => self.change_result(body, call, Self::repack),
            }
        }
        body.drop_use_lists();
    }

    fn point_marker_at(&mut self, body: &mut Body, marker: InstId, slot: InstId) {
        let (cx, callee, pointer) = (self.cx, body.operands(marker)[0], body.operands(marker)[1]);
        body.set_operand(marker, 1, slot);
        if body.ty(slot) != Func::new(cx, body).type_of(pointer) {
            let intrinsic = callee.as_global().and_then(|id| cx.function(id)?.intrinsic());
            let starts = intrinsic == Some(Intrinsic::LifetimeStart);
            let name: &[u8] = if starts { b"llvm.lifetime.start" } else { b"llvm.lifetime.end" };
            let signature = cx.function_type(TypeId::VOID, &[body.ty(slot)]);
            let (callee, _) = self.intrinsic(Cow::Borrowed(name), signature, self.pos);
            body.rewrite(marker, Op::Call(CallSite::new(signature)), &[callee, slot.into()]);
        }
    }

    /// Gives a call the result type of its signature. Its users get what `old_result` adds after it.
    fn change_result(
        &mut self,
        body: &mut Body,
        call: InstId,
        old_result: fn(&mut Self, &mut Body, InstId, TypeId) -> Value,
    ) {
        let signature = body.call(call).and_then(|view| self.cx.signature(view.site.signature));
        let (old_type, users) = (body.ty(call), body.uses(call).collect::<Vec<Use>>());
        body.set_type(call, signature.map_or(old_type, |signature| signature.result));
        body.set_name(call, "");
        let replacement =
            if users.is_empty() { self.cx.poison(old_type) } else { old_result(self, body, call, old_type) };
        users.into_iter().for_each(|used| body.set_operand(used.user, used.operand, replacement));
        body.redirect_debug_uses(call.into(), replacement);
    }

    fn has_resumed(&mut self, body: &mut Body, call: InstId, ty: TypeId) -> Value {
        let signature = self.cx.function_type(ty, &[]);
        let (callee, _) = self.intrinsic(Cow::Borrowed(b"llvm.coro.is_in_ramp"), signature, self.pos);
        let in_ramp = body.insert(Position::After(call), Op::Call(CallSite::new(signature)), ty, &[callee]);
        body.insert(Position::After(in_ramp), Op::Binary(BinOp::Xor), ty, &[in_ramp.into(), Value::TRUE])
            .into()
    }

    fn repack(&mut self, body: &mut Body, call: InstId, named: TypeId) -> Value {
        let (mut last, mut packed) = (call, self.cx.poison(named));
        for (index, &field) in self.cx.struct_type(named).iter().flat_map(|body| &body.fields).enumerate() {
            let indices = self.cx.intern_indices(&[index as u32]);
            last = body.insert(Position::After(last), Op::ExtractValue(indices), field, &[call.into()]);
            last =
                body.insert(Position::After(last), Op::InsertValue(indices), named, &[packed, last.into()]);
            packed = last.into();
        }
        packed
    }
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
