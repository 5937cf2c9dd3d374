//! Calls to intrinsics whose parameters have changed.

use std::borrow::Cow;

use llume_ir::{
    Align, AttrSetId, Attribute, Body, CallKind, CallSite, CastOp, Func, InstId, Intrinsic, Op, TypeId,
    Value, View,
};
use rustc_hash::FxHashMap;

use super::Upgrade;
use crate::read::body::BodyParser;
use crate::read::error::{Parsed, fail};
use crate::read::parser::Parser;

/// In the list of a call's attribute sets, those of the function and the result come first.
const FIRST_ARGUMENT_SET: usize = 2;

impl BodyParser<'_, '_> {
    /// Rewrites the call whose callee is the operand at `first`. It keeps what LLVM's upgrade keeps.
    pub(in crate::read) fn upgrade_call(
        &mut self,
        upgrade: Upgrade,
        first: usize,
        site: &mut CallSite,
        function_attrs: &mut AttrSetId,
        offset: usize,
    ) -> Parsed {
        let cx = self.cx;
        let Some(callee) = self.gathered.operands[first].as_global() else { return Ok(()) };
        if matches!(site.kind, CallKind::Invoke | CallKind::CallBr) {
            fail!(offset, "this intrinsic can only be the callee of a 'call'");
        }
        let (written, old_types) =
            (site.kind, cx.signature(site.signature).map_or(&[][..], |old| &old.params));
        *site = CallSite::new(cx.global(callee).value_type);
        let args = first + 1;
        self.drops_metadata = true;
        if upgrade != Upgrade::BlockAlign {
            *function_attrs = AttrSetId::EMPTY;
            self.scratch.attribute_sets.fill(AttrSetId::EMPTY);
        }
        match upgrade {
            Upgrade::Name => {}
            Upgrade::Lifetime => {
                self.gathered.operands.remove(args);
                self.gathered.old_markers.push(self.next_inst());
            }
            Upgrade::BlockAlign => {
                if let Some(align) = self.take_align(args, 3, offset)? {
                    (0..2)
                        .filter(|&index| cx.is_ptr(old_types[index]))
                        .for_each(|index| self.add_align(index, align));
                }
            }
            Upgrade::MaskedAlign { pointer } => {
                let data = if pointer == 0 { old_types[3] } else { old_types[0] };
                let natural =
                    || cx.abi_align(cx.scalar_type(data)).filter(|_| !cx.is_ptr(old_types[pointer]));
                let align = self.take_align(args, pointer + 1, offset)?.or_else(natural);
                self.add_align(pointer, align.unwrap_or(Align::ONE));
                (site.kind, self.drops_metadata) = (written, false);
            }
            Upgrade::MoreArguments => {
                let params = cx.signature(site.signature).map_or(&[][..], |new| &new.params);
                self.gathered.operands.extend(params[old_types.len()..].iter().map(|&ty| cx.const_zero(ty)));
            }
        }
        Ok(())
    }

    /// Takes out an argument that is an alignment, or zero for none.
    fn take_align(&mut self, args: usize, position: usize, offset: usize) -> Parsed<Option<Align>> {
        self.scratch.attribute_sets.remove(FIRST_ARGUMENT_SET + position);
        match self.cx.as_u64(self.gathered.operands.remove(args + position)) {
            Some(0) => Ok(None),
            bytes if let Some(align) = bytes.and_then(Align::new) => Ok(Some(align)),
            _ => fail!(offset, "the alignment argument of this intrinsic must be a constant power of two"),
        }
    }

    fn add_align(&mut self, position: usize, align: Align) {
        let cx = self.cx;
        let id = &mut self.scratch.attribute_sets[FIRST_ARGUMENT_SET + position];
        let mut set = cx.attr_set(*id).clone();
        set.insert(Attribute::Align(align));
        *id = cx.intern_attr_set(set);
    }
}

impl Parser<'_, '_> {
    /// Today's markers take the stack slot itself. Those on anything else go.
    pub(in crate::read) fn upgrade_lifetime_markers(&mut self, body: &mut Body, markers: &[InstId]) {
        let (cx, mut slots) = (self.cx, FxHashMap::default());
        for &marker in markers {
            let (callee, pointer) = (body.operands(marker)[0], body.operands(marker)[1]);
            let Some(slot) = stack_slot(Func::new(cx, body), pointer, &mut slots) else {
                body.erase(marker);
                continue;
            };
            body.set_operand(marker, 1, slot);
            if body.ty(slot) != Func::new(cx, body).type_of(pointer) {
                let intrinsic = callee.as_global().and_then(|id| cx.function(id)?.intrinsic());
                let starts = intrinsic == Some(Intrinsic::LifetimeStart);
                let name: &[u8] = if starts { b"llvm.lifetime.start" } else { b"llvm.lifetime.end" };
                let signature = cx.function_type(TypeId::VOID, &[body.ty(slot)]);
                let (callee, _) = self.intrinsic(Cow::Borrowed(name), signature, self.pos);
                body.set_operand(marker, 0, callee);
                body.set_op(marker, Op::Call(CallSite::new(signature)));
            }
        }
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
