//! The constraints for `call`, `invoke` and `callbr`: inline assembly, intrinsics and functions.

use llume_ir::{
    Attr, BundleEffect, Call, GlobalId, GlobalKind, InstId, Intrinsic, MemoryKind, TypeId, Value, View,
};
use smallvec::smallvec;

use super::body::{BodyBuilder, byte_index};
use super::calls::{CallRecord, VA_LIST_SIZE};
use super::signatures::{CallShape, forwards_varargs};
use super::words::{Words, assign, no_pointers, union, words_of};
use crate::solver::{Node, Operand};

/// How many aliases are followed to the function that a call names.
const MOST_ALIASES: usize = 8;

/// The function that a call names, maybe through aliases that the linker cannot replace.
fn named_callee(cx: &llume_ir::Context, call: &Call) -> Option<GlobalId> {
    let aliasee = |&id: &GlobalId| match cx.global(id).kind {
        GlobalKind::Alias(target) if !cx.is_interposable(id) => target.as_global(),
        _ => None,
    };
    std::iter::successors(call.callee.as_global(), aliasee)
        .take(MOST_ALIASES)
        .find(|&id| cx.function(id).is_some())
}

fn is_only_comment(assembly: &[u8]) -> bool {
    let comment = assembly.trim_ascii().strip_prefix(b"/*").and_then(|rest| rest.strip_suffix(b"*/"));
    assembly.trim_ascii().is_empty() || comment.is_some_and(|comment| !comment.contains(&b'*'))
}

impl BodyBuilder<'_, '_> {
    pub(super) fn call(&mut self, inst: InstId, call: Call) -> Words {
        for (tag, operands) in call.bundles() {
            if call.bundle_effect(tag) != BundleEffect::None {
                self.escape_all(operands);
            }
        }
        if let Some(assembly) = call.inline_asm() {
            return self.inline_assembly(inst, &call, &assembly.text);
        }
        if let Some(intrinsic) = call.intrinsic() {
            return self.intrinsic(inst, &call, intrinsic);
        }
        let (func, layout) = (self.func, self.builder.layout);
        if forwards_varargs(func, &call) {
            // No operand says where those arguments go, so they go by way of the outside.
            self.escape_all(&[call.callee]);
            let (frame, solver) = (&self.builder.frames[self.instance.frame], &mut self.builder.solver);
            frame.variadic.into_iter().for_each(|arguments| solver.escape(arguments));
            assign(solver, &[Node::ESCAPED.into()], &frame.result);
        }
        let record = CallRecord {
            place: func.place(inst),
            wrapper_call: self.instance.wrapper_call,
            shape: CallShape::of(func, inst, &call),
            args: call.args.iter().map(|&arg| self.words(arg)).collect(),
            result: layout.new_nodes(&mut self.builder.solver, func.ty(inst)),
        };
        let result = words_of(&record.result);
        match named_callee(func.cx, &call) {
            Some(callee) => {
                if call.callee != callee.into() {
                    self.builder.calls_of_aliases.push((self.site(inst), callee));
                }
                self.builder.bind(&record, callee);
            }
            None => {
                let callee = self.called_pointer(call.callee);
                self.builder.add_indirect_call(callee, record);
            }
        }
        result
    }

    fn called_pointer(&mut self, callee: Value) -> Operand {
        let func = self.func;
        let mut sources: Words = smallvec![self.pointer(callee)];
        // A distance that comes from outside may lead to any function.
        if let Some((View::Gep { source, indices, .. }, _)) = func.definition(callee) {
            sources.extend(byte_index(func, source, indices).map(|distance| self.pointer(distance)));
        }
        let space = func.cx.addr_space(func.type_of(callee));
        if space.is_some_and(|space| func.null_is_valid(space)) {
            sources.push(self.builder.environment);
        }
        union(&mut self.builder.solver, &sources)
    }

    fn escape_all(&mut self, values: &[Value]) {
        let values = self.any_of(values);
        self.builder.solver.escape(values);
    }

    fn inline_assembly(&mut self, inst: InstId, call: &Call, text: &[u8]) -> Words {
        let (func, cx) = (self.func, self.func.cx);
        let names_symbol = self.builder.escape_symbols_in(text);
        let is_narrow = |&ty: &TypeId| {
            ty == TypeId::VOID || cx.int_width(ty).is_some() && cx.bit_size(ty) < cx.bit_size(TypeId::PTR)
        };
        let result = func.ty(inst);
        let results = cx.struct_type(result).map_or(std::slice::from_ref(&result), |it| &it.fields);
        // Without a symbol or an operand that can hold an address, it is `cpuid`, `nop` or the like.
        if !names_symbol
            && results.iter().all(is_narrow)
            && call.args.iter().all(|&arg| is_narrow(&func.type_of(arg)))
        {
            return self.computed_from(call.args);
        }
        // Libraries hide the address of a table from the optimizer like this. Any other operand of such a barrier
        // is meant to be taken as read and written.
        let is_table = |arg: &Value| {
            arg.as_global().and_then(|it| cx.global(it).as_variable()).is_some_and(|it| it.is_constant)
        };
        if is_only_comment(text) && !call.args.is_empty() && call.args.iter().all(is_table) {
            return self.computed_from(call.args);
        }
        self.escape_all(call.args);
        if call.may_unwind() {
            self.builder.assume_outside_code();
        }
        smallvec![Node::ESCAPED.into()]
    }

    fn intrinsic(&mut self, inst: InstId, call: &Call, intrinsic: Intrinsic) -> Words {
        use Intrinsic as I;
        let (cx, layout, args) = (self.func.cx, self.builder.layout, call.args);
        match intrinsic {
            I::LifetimeStart
            | I::LifetimeEnd
            | I::InvariantStart
            | I::InvariantEnd
            | I::Assume
            | I::NoaliasScopeDecl
            | I::VaEnd
            | I::Prefetch
            | I::StackSave
            | I::StackRestore
            | I::FakeUse
            | I::VarAnnotation
            | I::ObjectSize
            | I::IsConstant
            | I::TypeTest
            | I::PublicTypeTest
            | I::EhTypeidFor
            | I::SCmp
            | I::UCmp
            | I::Trap
            | I::DebugTrap
            | I::UbsanTrap => no_pointers(),
            I::ThreadlocalAddress
            | I::LaunderInvariantGroup
            | I::StripInvariantGroup
            | I::SsaCopy
            | I::Expect
            | I::ExpectWithProbability
            | I::Annotation
            | I::PtrAnnotation => self.words(args[0]),
            I::Memcpy
            | I::MemcpyInline
            | I::Memmove
            | I::MemcpyElementUnorderedAtomic
            | I::MemmoveElementUnorderedAtomic
            | I::VaCopy => {
                let size = if intrinsic == I::VaCopy { Some(VA_LIST_SIZE) } else { cx.as_u64(args[2]) };
                let (to, from) = (self.pointer(args[0]), self.pointer(args[1]));
                layout.copy_bytes(&mut self.builder.solver, to, from, size);
                no_pointers()
            }
            I::VaStart => {
                let list = self.pointer(args[0]);
                let arguments = self.builder.frames[self.instance.frame].variadic.unwrap_or(Operand::EMPTY);
                layout.store_bytes(&mut self.builder.solver, arguments, list, Some(VA_LIST_SIZE));
                no_pointers()
            }
            I::LoadRelative | I::TypeCheckedLoad | I::TypeCheckedLoadRelative => {
                let table = self.pointer(args[0]).at_any_offset();
                let entry = layout.load_bytes(&mut self.builder.solver, table, None);
                smallvec![union(&mut self.builder.solver, &[entry.at_any_offset(), table])]
            }
            I::MaskedGather | I::MaskedScatter | I::MaskedExpandload | I::VpGather | I::VpScatter => {
                self.access_through_arguments(call)
            }
            _ if self.keeps_nothing(inst, call, intrinsic) => self.access_through_arguments(call),
            // Such as an instruction that reads a control register, which may hold an address of the system.
            I::Other if !args.iter().copied().chain([inst.into()]).any(|it| self.holds_pointer_type(it)) => {
                let sources = [self.any_of(args).at_any_offset(), self.builder.environment];
                smallvec![union(&mut self.builder.solver, &sources)]
            }
            _ => {
                self.escape_all(args);
                if !call.has(Attr::NoCallback) && !args.is_empty() {
                    self.builder.assume_outside_code();
                }
                smallvec![Node::ESCAPED.into()]
            }
        }
    }

    fn holds_pointer_type(&self, value: Value) -> bool {
        let (cx, ty) = (self.func.cx, self.func.type_of(value));
        let is_number = |&ty: &TypeId| {
            cx.int_width(cx.scalar_type(ty)).is_some() || cx.float_kind(cx.scalar_type(ty)).is_some()
        };
        !(ty == TypeId::VOID
            || is_number(&ty)
            || cx.struct_type(ty).is_some_and(|it| it.fields.iter().all(is_number)))
    }

    /// Whether an intrinsic only computes, or moves values through its pointer arguments.
    fn keeps_nothing(&self, inst: InstId, call: &Call, intrinsic: Intrinsic) -> bool {
        let (func, cx, memory) = (self.func, self.func.cx, call.memory());
        let is_pointer = |ty| cx.is_ptr(cx.scalar_type(ty));
        let has_hidden_state = intrinsic.stem().is_some_and(|stem| {
            ["coro.", "experimental.gc.", "eh.", "gc", "local", "init.trampoline", "call.preallocated"]
                .iter()
                .any(|family| stem.starts_with(family))
        });
        let takes_pointer = call.args.iter().any(|&arg| is_pointer(func.type_of(arg)));
        // Such as the address of the frame.
        let makes_up_pointer = is_pointer(func.ty(inst)) && !takes_pointer;
        let may_keep_pointer = takes_pointer && !memory.get(MemoryKind::Inaccessible).is_empty();
        !has_hidden_state
            && !makes_up_pointer
            && !may_keep_pointer
            && memory.get(MemoryKind::Other).is_empty()
    }

    /// An intrinsic whose result, and whatever it stores, is computed from its operands and from what it loads.
    fn access_through_arguments(&mut self, call: &Call) -> Words {
        let (func, cx, layout) = (self.func, self.func.cx, self.builder.layout);
        let access = call.memory().overall();
        let is_fill = matches!(
            call.intrinsic(),
            Some(Intrinsic::Memset | Intrinsic::MemsetInline | Intrinsic::MemsetElementUnorderedAtomic)
        );
        let args = if is_fill { &call.args[..2] } else { call.args };
        // A gather or a scatter has its addresses in a vector.
        let has_scalar_pointer = args.iter().any(|&arg| cx.is_ptr(func.type_of(arg)));
        let (mut values, mut addresses) = (Words::new(), Words::new());
        for (position, &arg) in args.iter().enumerate() {
            let (operand, ty) = (self.pointer(arg), func.type_of(arg));
            let is_mask = !access.is_empty() && cx.scalar_type(ty) == TypeId::I1 && position > 0;
            if cx.is_ptr(if has_scalar_pointer { ty } else { cx.scalar_type(ty) }) {
                addresses.push(operand.at_any_offset());
            }
            let is_only_address =
                cx.is_ptr(ty) && !access.is_empty() && call.arg_captures(position).overall().is_empty();
            if !is_mask && !is_only_address {
                values.push(operand);
            }
        }
        let solver = &mut self.builder.solver;
        let address = union(solver, &addresses);
        if access.reads() {
            values.push(layout.load_bytes(solver, address, None));
        }
        let value = union(solver, &values).at_any_offset();
        if access.writes() {
            layout.store_bytes(solver, value, address, None);
        }
        smallvec![value]
    }
}
