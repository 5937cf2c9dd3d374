//! What each instruction may read, write or throw, and whether control goes on after it.
//! This is the one table that every analysis asks. It goes by opcodes and attributes alone.

use crate::{
    Access, AsmFlags, AtomicOrdering, Attr, BlockId, Call, CallKind, Func, InstId, ModRef, Op, TypeId, Value,
    View,
};

/// The memory that a load, store, `cmpxchg` or `atomicrmw` touches.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemoryAccess {
    /// The address.
    pub pointer: Value,
    /// The type that is read or written.
    pub ty: TypeId,
    /// What happens to those bytes.
    pub mod_ref: ModRef,
    /// Alignment, volatility and ordering.
    pub access: Access,
}

/// Effects.
impl Func<'_> {
    /// Asks about an instruction that is a call. This is out of line, so that the rules for all others inline.
    #[inline(never)]
    fn of_call<R>(self, inst: InstId, question: impl FnOnce(Call) -> R) -> R {
        question(self.call(inst).expect("the instruction is a call"))
    }

    /// The memory that a load, store, `cmpxchg` or `atomicrmw` touches.
    #[inline(always)]
    pub fn memory_access(self, inst: InstId) -> Option<MemoryAccess> {
        let operands = self.operands(inst);
        let (pointer, ty, mod_ref, access) = match self.op(inst) {
            Op::Load(access) => (operands[0], self.ty(inst), ModRef::READ, access),
            Op::Store(access) => (operands[1], self.type_of(operands[0]), ModRef::WRITE, access),
            Op::CmpXchg { access, .. } | Op::AtomicRmw(_, access) => {
                (operands[0], self.type_of(operands[1]), ModRef::READ_WRITE, access)
            }
            _ => return None,
        };
        Some(MemoryAccess { pointer, ty, mod_ref, access })
    }

    /// Whether an instruction may read or write any memory. One that is volatile or orders other
    /// accesses counts as doing both.
    #[inline(always)]
    pub fn mod_ref(self, inst: InstId) -> ModRef {
        match self.op(inst) {
            Op::Load(access) if access.is_unordered() => ModRef::READ,
            Op::Store(access) if access.is_unordered() => ModRef::WRITE,
            Op::Load(_)
            | Op::Store(_)
            | Op::CmpXchg { .. }
            | Op::AtomicRmw(..)
            | Op::Fence { .. }
            | Op::VaArg
            | Op::CatchPad
            | Op::CatchRet => ModRef::READ_WRITE,
            Op::Call(_) => self.of_call(inst, |call| call.mod_ref()),
            _ => ModRef::NONE,
        }
    }

    /// Whether an exception may leave the function at this instruction. One that an `invoke` hands
    /// to a pad does not; [`Func::ends_handler_search`] tells whether the pad takes them all.
    #[inline(always)]
    pub fn may_unwind(self, inst: InstId) -> bool {
        match self.op(inst) {
            Op::Call(site) if site.kind == CallKind::Invoke => false,
            Op::Call(_) => self.of_call(inst, |call| call.may_unwind()),
            Op::Resume => true,
            Op::CleanupRet => self.operands(inst).len() == 1,
            Op::CatchSwitch { has_unwind_target } => !has_unwind_target,
            _ => false,
        }
    }

    /// Whether an exception may leave the function at this instruction, also by passing an `invoke`'s pad.
    #[inline]
    pub fn may_unwind_to_caller(self, inst: InstId) -> bool {
        let pad = || self.first_non_phi(self.call(inst).filter(|call| call.may_unwind())?.unwind_target()?);
        self.may_unwind(inst)
            || self.op(inst) == Op::CatchPad
            || pad().is_some_and(|pad| self.lets_exceptions_pass(pad))
    }

    /// Whether an exception may go by this `landingpad` without entering it, and so leave the function:
    /// the pad is no cleanup, and has no clause that takes everything.
    pub fn lets_exceptions_pass(self, pad: InstId) -> bool {
        let View::LandingPad { cleanup: false, clauses } = self.view(pad) else { return false };
        !clauses.iter().any(|&clause| match self.cx.element_count(self.type_of(clause)) {
            Some(filtered) => filtered == 0,
            None => self.cx.is_zero(clause),
        })
    }

    /// Whether the search for a handler, the first phase of unwinding, is sure to end at this unwind
    /// destination. It passes a cleanup, even one that never resumes, and if it then finds no handler in a
    /// caller, the program ends without running the cleanup. What a funclet catches is not known.
    pub fn ends_handler_search(self, destination: BlockId) -> bool {
        self.first_non_phi(destination).is_some_and(|pad| {
            matches!(self.view(pad), View::LandingPad { cleanup: false, .. })
                && !self.lets_exceptions_pass(pad)
        })
    }

    /// Whether the function's handlers also catch hardware faults, of which `nounwind` says nothing.
    pub fn catches_faults(self) -> bool {
        let personality = self.cx.function(self.id()).and_then(|function| function.personality?.as_global());
        personality.is_some_and(|id| match self.cx.global_name(id) {
            b"__C_specific_handler" | b"_except_handler3" | b"_except_handler4" => true,
            b"ProcessCLRException" | b"__gnat_personality_v0" | b"__gnat_personality_seh0" => true,
            name => {
                name.starts_with(b"__CxxFrameHandler")
                    && self.cx.module_flag("eh-asynch").is_some_and(|on| on != 0)
            }
        })
    }

    /// Whether an instruction is sure to end, by going on or by unwinding.
    #[inline(always)]
    pub fn will_return(self, inst: InstId) -> bool {
        match self.op(inst) {
            // Writing to a bad address is a known way to stop a program.
            Op::Store(access) | Op::CmpXchg { access, .. } | Op::AtomicRmw(_, access) => !access.volatile,
            Op::Call(_) => self.of_call(inst, |call| call.will_return()),
            // The personality function may run code of its own, such as a copy constructor.
            Op::CatchPad => false,
            _ => true,
        }
    }

    /// Whether control is sure to reach the next instruction, or a successor of the block.
    #[inline(always)]
    pub fn passes_control_on(self, inst: InstId) -> bool {
        match self.op(inst) {
            Op::Ret | Op::Unreachable | Op::Resume => false,
            Op::Call(_) => self.of_call(inst, |call| {
                call.will_return()
                    && match call.unwind_target() {
                        Some(pad) if call.may_unwind() || self.catches_faults() => {
                            self.ends_handler_search(pad)
                        }
                        _ => !call.may_unwind(),
                    }
            }),
            Op::CleanupRet | Op::CatchSwitch { .. } => !self.may_unwind(inst),
            _ => self.will_return(inst),
        }
    }

    /// Whether an instruction does more than compute its result, so that it must stay even if unused.
    #[inline(always)]
    pub fn has_side_effects(self, inst: InstId) -> bool {
        match self.op(inst) {
            op if op.is_terminator() || op.is_pad() => true,
            Op::Call(_) => self.of_call(inst, |call| call.has_side_effects()),
            _ => self.mod_ref(inst).writes(),
        }
    }

    /// Whether the function calls one that may return a second time, as `setjmp` does. Control can
    /// then come back to that call from any later one, along no edge. This looks at every instruction.
    pub fn calls_returns_twice(self) -> bool {
        self.calls().any(|(_, call)| call.returns_twice())
    }
}

impl Op {
    /// Whether this is a fence, or an atomic access that orders other accesses between threads.
    /// For calls, see [`Call::may_synchronize`].
    #[inline]
    pub fn synchronizes(self) -> bool {
        let orders = |ordering| !matches!(ordering, AtomicOrdering::Unordered | AtomicOrdering::Monotonic);
        match self {
            Op::Fence { .. } => true,
            Op::Load(access) | Op::Store(access) | Op::AtomicRmw(_, access) => {
                access.ordering.is_some_and(orders)
            }
            Op::CmpXchg { access, failure, .. } => access.ordering.is_some_and(orders) || orders(failure),
            _ => false,
        }
    }
}

impl Call<'_> {
    fn mod_ref(&self) -> ModRef {
        let overall = self.memory().overall();
        if overall == ModRef::READ_WRITE {
            return overall;
        }
        let copied = (0..self.args.len()).filter(|&position| self.arg(position).passes_copy());
        copied.fold(overall, |all, position| all | self.arg_access(position))
    }

    fn has_side_effects(&self) -> bool {
        !self.will_return()
            || self.mod_ref().writes()
            || self.may_unwind()
            || self.site.kind == CallKind::MustTail
            || self.has(Attr::ReturnsTwice)
            || self.inline_asm().is_some_and(|asm| asm.flags.contains(AsmFlags::SIDE_EFFECT))
    }

    /// Whether control may come out of this call a second time.
    #[inline]
    pub fn returns_twice(&self) -> bool {
        self.has(Attr::ReturnsTwice) || self.callee_name() == b"llvm.eh.sjlj.setjmp"
    }
}
