//! A body together with its context: what analyses work on.

use crate::{
    AddrSpace, Align, ArgId, Attr, AttrPosition, AttrSet, BlockId, Body, Context, Flags, Global, GlobalId,
    InstId, IntPredicate, MdId, MdKind, Op, TypeId, Value, ValueKind, View,
};

/// A defined function. It dereferences to its [`Body`].
#[derive(Clone, Copy)]
pub struct Func<'a> {
    /// What all bodies share.
    pub cx: &'a Context,
    /// The body.
    pub body: &'a Body,
}

impl std::ops::Deref for Func<'_> {
    type Target = Body;

    #[inline]
    fn deref(&self) -> &Body {
        self.body
    }
}

impl<'a> Func<'a> {
    /// Pairs a body with its context.
    #[inline]
    pub fn new(cx: &'a Context, body: &'a Body) -> Self {
        Self { cx, body }
    }

    /// The function's id.
    #[inline]
    pub fn id(self) -> GlobalId {
        self.body.function()
    }

    /// The function as a symbol of the module.
    #[inline]
    pub fn global(self) -> &'a Global {
        self.cx.global(self.id())
    }

    /// The attributes of the function as a whole.
    #[inline]
    pub fn attrs(self) -> &'a AttrSet {
        self.cx.function_attrs(self.id(), AttrPosition::Function)
    }

    /// The attributes of the function's result.
    #[inline]
    pub fn result_attrs(self) -> &'a AttrSet {
        self.cx.function_attrs(self.id(), AttrPosition::Result)
    }

    /// The attributes of an argument.
    #[inline]
    pub fn arg_attrs(self, arg: ArgId) -> &'a AttrSet {
        self.cx.function_attrs(self.id(), AttrPosition::Param(arg.index()))
    }

    /// The type that the function returns.
    pub fn result_type(self) -> TypeId {
        self.cx.signature(self.global().value_type).map_or(TypeId::VOID, |signature| signature.result)
    }

    /// The type of any value.
    #[inline(always)]
    pub fn type_of(self, value: impl Into<Value>) -> TypeId {
        let value = value.into();
        match value.as_inst() {
            Some(inst) => self.body.ty(inst),
            None => self.type_of_other(value),
        }
    }

    #[inline(always)]
    fn type_of_other(self, value: Value) -> TypeId {
        if let Some(constant) = value.as_const() {
            return self.cx.constants.get(constant.index()).0;
        }
        match value.kind() {
            ValueKind::Arg(arg) => self.body.arg_type(arg),
            ValueKind::Block(_) => TypeId::LABEL,
            _ => self.cx.type_of(value),
        }
    }

    /// The instruction or constant expression that computes a value, and its flags.
    #[inline(always)]
    pub fn definition(self, value: Value) -> Option<(View<'a>, Flags)> {
        match value.as_inst() {
            Some(inst) => Some((self.body.view(inst), self.body.flags(inst))),
            None => self.cx.as_expr(value).map(|expr| (View::new(expr.op, &expr.operands), expr.flags)),
        }
    }

    /// One kind of metadata on an instruction.
    #[inline]
    pub fn metadata(self, inst: InstId, kind: MdKind) -> Option<MdId> {
        if kind == MdKind::DBG {
            return self.body.debug_location(inst);
        }
        self.cx
            .attachments(self.body.attachments(inst))
            .iter()
            .find(|known| known.0 == kind)
            .map(|known| known.1)
    }

    /// The functions of which a call runs one, or else is undefined, going by its `!callees`. It is `None` without
    /// a list that is [proved](Context::callee_lists_are_proved), for one with anything but functions of the module, and
    /// for one so long that going through it at each call would take quadratic time.
    pub fn listed_callees(self, call: InstId) -> Option<impl Iterator<Item = GlobalId> + Clone + use<'a>> {
        const MOST_CALLEES: usize = 64;
        let cx = self.cx;
        let list = self.metadata(call, MdKind::CALLEES).filter(|_| cx.callee_lists_are_proved)?;
        let listed = cx.node(list).operands();
        let globals = listed.iter().filter_map(|callee| callee.as_value()?.as_global());
        let is_function = |&id: &GlobalId| cx.function(id).is_some() && !cx.global(id).is_removed();
        let is_usable =
            listed.len() <= MOST_CALLEES && globals.clone().filter(is_function).count() == listed.len();
        is_usable.then_some(globals)
    }

    /// Whether a sanitizer checks the accesses of this function, so that none may be added.
    pub fn is_sanitized(self) -> bool {
        let checks =
            [Attr::SanitizeAddress, Attr::SanitizeHwAddress, Attr::SanitizeThread, Attr::SanitizeMemTag];
        checks.into_iter().any(|check| self.attrs().has(check))
    }

    /// Where a conditional branch or a `switch` goes if its condition is this integer constant.
    pub fn taken_successor(self, branch: InstId, condition: Value) -> Option<BlockId> {
        self.cx.as_int(condition)?;
        match self.view(branch) {
            View::CondBr { if_true, if_false, .. } => {
                Some(if condition == Value::TRUE { if_true } else { if_false })
            }
            View::Switch { default, cases, .. } => {
                Some(cases.iter().find(|case| case.0 == condition).map_or(default, |case| case.1))
            }
            _ => None,
        }
    }

    /// The pointer that a condition compares with null, and whether the condition is that it is null.
    pub fn null_test(self, condition: Value) -> Option<(Value, bool)> {
        let View::ICmp { predicate, lhs, rhs } = self.view(condition.as_inst()?) else { return None };
        let pointer = if self.cx.is_zero(rhs) { lhs } else { Some(rhs).filter(|_| self.cx.is_zero(lhs))? };
        (predicate.is_equality() && self.cx.is_ptr(self.type_of(pointer)))
            .then_some((pointer, predicate == IntPredicate::Eq))
    }

    /// Whether an object can be at the null address of a space, as this function sees it.
    #[inline]
    pub fn null_is_valid(self, space: AddrSpace) -> bool {
        space != AddrSpace::DEFAULT || self.attrs().has(Attr::NullPointerIsValid)
    }

    /// The most that a new stack slot should be aligned to. More than a page would waste the stack. Where the
    /// frame may not be realigned, the code generator silently gives a slot no more than the stack has.
    pub fn most_stack_alignment(self) -> Align {
        if self.attrs().string("no-realign-stack").is_none() {
            return Align::of(4096);
        }
        let overridden = self.cx.module_flag("override-stack-alignment").and_then(Align::new);
        overridden.or(self.cx.data_layout().stack_align()).unwrap_or(Align::ONE)
    }

    /// The `ret` instructions, in order.
    pub fn returns(self) -> impl Iterator<Item = InstId> + use<'a> {
        self.body
            .blocks()
            .filter_map(move |block| self.terminator(block))
            .filter(move |&end| self.op(end) == Op::Ret)
    }

    /// Whether a value is the result of an `alloca`.
    #[inline]
    pub fn is_alloca(self, value: impl Into<Value>) -> bool {
        value.into().as_inst().is_some_and(|inst| matches!(self.op(inst), Op::Alloca(_)))
    }

    /// The size in bytes of an `alloca` with a constant count.
    pub fn alloca_size(self, inst: InstId) -> Option<u64> {
        let Op::Alloca(slot) = self.body.op(inst) else { return None };
        self.cx.alloc_size(slot.ty)?.checked_mul(self.cx.as_u64(self.body.operands(inst)[0])?)
    }
}
