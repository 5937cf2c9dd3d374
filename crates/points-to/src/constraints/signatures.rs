//! Which functions a call may run although their types differ from the call's.
//!
//! The Language Reference makes a call undefined if the calling conventions differ. Any other mismatch is left
//! to the target, and real programs pass surplus arguments, ignore results and pass integers for pointers. So
//! a function is ruled out only if the call would also leave undefined a value that must be defined.

use llume_ir::{
    AddrSpace, Attr, AttrPosition, Call, CallKind, CallingConv, Context, Func, GlobalId, InstId, Module, Op,
    Type, TypeAttr, TypeId, Value, View,
};
use llume_memory_builtins::Builtins;

/// How far [`needs_result`] looks beyond a call.
const MOST_INSTRUCTIONS_SEARCHED: usize = 8;

/// All of a call that decides which functions it may run, and how its arguments reach them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CallShape {
    /// The types of the result and of the arguments that are passed, with those for a `...`.
    pub signature: TypeId,
    /// It is not known for a call that a library makes.
    pub calling_conv: Option<CallingConv>,
    /// Whether the program is undefined if the result is.
    pub needs_result: bool,
    /// Whether any argument is `byval`, or is in memory for a similar reason.
    pub passes_copies: bool,
    /// Whether the callee may get more arguments than the signature has.
    may_pass_more: bool,
}

impl CallShape {
    pub(super) fn of(func: Func, inst: InstId, call: &Call) -> Self {
        let cx = func.cx;
        let is_variadic = cx.signature(call.site.signature).is_some_and(|signature| signature.variadic);
        let passed = || {
            cx.function_type(func.ty(inst), &call.args.iter().map(|&it| func.type_of(it)).collect::<Vec<_>>())
        };
        Self {
            signature: if is_variadic { passed() } else { call.site.signature },
            calling_conv: Some(call.site.calling_conv),
            needs_result: call.callee.as_global().is_none() && needs_result(func, inst, call),
            passes_copies: (0..call.args.len()).any(|position| call.arg(position).passes_copy()),
            may_pass_more: forwards_varargs(func, call),
        }
    }

    /// A call that a library makes, with this many pointers or integers.
    pub(super) fn of_callback(cx: &Context, arguments: usize) -> Self {
        let signature = cx.function_type(TypeId::PTR, &vec![TypeId::PTR; arguments]);
        Self { signature, calling_conv: None, needs_result: false, passes_copies: false, may_pass_more: true }
    }

    pub(super) fn arguments(self, cx: &Context) -> &[TypeId] {
        cx.signature(self.signature).map_or(&[], |signature| &signature.params)
    }

    pub(super) fn result(self, cx: &Context) -> TypeId {
        cx.signature(self.signature).map_or(TypeId::VOID, |signature| signature.result)
    }

    /// Whether running `callee` with a call of this shape may be defined.
    pub(crate) fn may_run(self, module: &Module, callee: GlobalId) -> bool {
        let cx = module.context();
        let (Some(function), Some(signature)) =
            (cx.function(callee), cx.signature(cx.global(callee).value_type))
        else {
            return false;
        };
        if self.calling_conv.is_some_and(|convention| convention != function.calling_conv) {
            return false;
        }
        // A variadic function may be a thunk, which returns what its own callee does.
        let is_result_missing = self.needs_result
            && !signature.variadic
            && lacks_result(cx, callee, signature.result, self.result(cx));
        !is_result_missing && !self.lacks_an_argument(module, callee, &signature.params)
    }

    /// Whether the callee uses a `noundef` parameter for which the call passes nothing.
    fn lacks_an_argument(self, module: &Module, callee: GlobalId, params: &[TypeId]) -> bool {
        let (cx, arguments) = (module.context(), self.arguments(module.context()));
        let Some(func) = module.func(callee).filter(|_| cx.has_exact_definition(callee)) else {
            return false;
        };
        // An aggregate or a wide integer may take the registers of several parameters, and floats have their own.
        if self.may_pass_more
            || self.passes_copies
            || !arguments.iter().all(|&ty| fits_register(cx, ty) || cx.float_kind(ty).is_some())
        {
            return false;
        }
        let in_registers = func.args().filter(|&arg| fits_register(cx, params[arg.index()]));
        let in_registers = in_registers.filter(|&arg| !func.arg_attrs(arg).passes_copy());
        in_registers.skip(arguments.len()).any(|arg| {
            let is_used = || func.all_insts().any(|inst| func.operands(inst).contains(&arg.into()));
            func.arg_attrs(arg).forbids_undef() && is_used()
        })
    }
}

/// For each leading argument of a call, the most bytes that are dereferenceable there, if that is plain to see.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct ArgumentSizes(Vec<Option<u64>>);

impl ArgumentSizes {
    pub(super) fn of(func: Func, inst: InstId, builtins: &Builtins) -> Self {
        let cx = func.cx;
        let Some(call) = func.call(inst).filter(|_| !func.null_is_valid(AddrSpace::DEFAULT)) else {
            return Self::default();
        };
        let size = |&arg: &Value| {
            let is_too_narrow = cx.bit_size(func.type_of(arg)) < cx.bit_size(TypeId::PTR);
            if is_too_narrow || cx.is_zero(arg) { Some(0) } else { builtins.bytes_remaining(func, arg) }
        };
        // Up to the first argument of another kind, each argument arrives in the parameter of its position.
        let is_plain = |&(position, &arg): &(usize, &Value)| {
            fits_register(cx, func.type_of(arg)) && !call.arg(position).passes_copy()
        };
        Self(call.args.iter().enumerate().take_while(is_plain).map(|(_, arg)| size(arg)).collect())
    }

    /// Whether no argument breaks a `dereferenceable` of the callee, which would make the call undefined.
    pub(super) fn satisfy(&self, cx: &Context, callee: GlobalId) -> bool {
        let params =
            cx.signature(cx.global(callee).value_type).map_or(&[][..], |signature| &signature.params);
        let attrs = |position| cx.function_attrs(callee, AttrPosition::Param(position));
        let paired = self.0.iter().zip(params).enumerate();
        !cx.has_exact_definition(callee)
            || paired
                .take_while(|&(position, (_, &ty))| fits_register(cx, ty) && !attrs(position).passes_copy())
                .all(|(position, (size, _))| {
                    size.is_none_or(|size| attrs(position).dereferenceable() <= size)
                })
    }
}

/// Whether a call hands on the `...` of its own function, as a thunk does.
pub(super) fn forwards_varargs(func: Func, call: &Call) -> bool {
    call.site.kind == CallKind::MustTail
        && func.cx.signature(func.global().value_type).is_some_and(|it| it.variadic)
}

/// Whether a value of this type travels in one general register.
pub(super) fn fits_register(cx: &Context, ty: TypeId) -> bool {
    let is_scalar = matches!(cx.ty(ty), Type::Int(_) | Type::Ptr(_));
    is_scalar && cx.bit_size(ty) <= cx.bit_size(TypeId::PTR)
}

/// Whether some bits of a result of type `expected` are undefined when `callee` returns.
fn lacks_result(cx: &Context, callee: GlobalId, returned: TypeId, expected: TypeId) -> bool {
    // Several targets return the address of an `sret` parameter.
    let has_sret = cx.function_attrs(callee, AttrPosition::Param(0)).type_of(TypeAttr::StructRet).is_some();
    let attrs = cx.function_attrs(callee, AttrPosition::Result);
    let least_bits = if attrs.has(Attr::ZeroExt) || attrs.has(Attr::SignExt) { 32 } else { 0 };
    match returned {
        _ if has_sret || attrs.has(Attr::InReg) => false,
        // A function that never returns leaves nothing undefined.
        _ if cx.function_attrs(callee, AttrPosition::Function).has(Attr::NoReturn) => false,
        TypeId::VOID => true,
        _ if fits_register(cx, returned) && fits_register(cx, expected) => {
            cx.bit_size(returned).max(Some(least_bits)) < cx.bit_size(expected)
        }
        _ => false,
    }
}

/// Whether the result of a call is `noundef`, or is sure to be dereferenced or branched on right away.
fn needs_result(func: Func, inst: InstId, call: &Call) -> bool {
    if func.ty(inst) == TypeId::VOID {
        return false;
    }
    let mut undefined = vec![Value::from(inst)];
    let following = std::iter::successors(func.next_inst(inst), |&inst| func.next_inst(inst));
    for next in
        following.take(MOST_INSTRUCTIONS_SEARCHED).take_while(|&next| !matches!(func.op(next), Op::Call(_)))
    {
        match func.view(next) {
            View::CondBr { condition: value, .. }
            | View::Load { pointer: value, .. }
            | View::Store { pointer: value, .. }
                if undefined.contains(&value) =>
            {
                return true;
            }
            View::ICmp { predicate, lhs, .. } if predicate.is_equality() && undefined.contains(&lhs) => {
                undefined.push(next.into());
            }
            _ => {}
        }
    }
    call.result().forbids_undef()
}
