//! What each instruction may read, write or throw, and whether control goes on after it.
//! This is the one table that every analysis asks. It goes by opcodes and attributes alone.

use crate::{Access, AsmFlags, Attr, CallKind, Func, InstId, ModRef, Op, TypeId, Value, View};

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
    /// The memory that a load, store, `cmpxchg` or `atomicrmw` touches.
    #[inline]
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
    #[inline]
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
            Op::Call(_) => self.call(inst).map_or(ModRef::READ_WRITE, |call| call.mod_ref()),
            _ => ModRef::NONE,
        }
    }

    /// Whether an exception may leave the function at this instruction. One that an `invoke` hands
    /// to a pad does not; [`Func::lets_exceptions_pass`] tells whether the pad takes them all.
    #[inline]
    pub fn may_unwind(self, inst: InstId) -> bool {
        match self.op(inst) {
            Op::Call(site) if site.kind == CallKind::Invoke => false,
            Op::Call(_) => self.call(inst).is_some_and(|call| call.may_unwind()),
            Op::Resume => true,
            Op::CleanupRet => self.operands(inst).len() == 1,
            Op::CatchSwitch { has_unwind_target } => !has_unwind_target,
            _ => false,
        }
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

    /// Whether an instruction is sure to end, by going on or by unwinding.
    #[inline]
    pub fn will_return(self, inst: InstId) -> bool {
        match self.op(inst) {
            // Writing to a bad address is a known way to stop a program.
            Op::Store(access) | Op::CmpXchg { access, .. } | Op::AtomicRmw(_, access) => !access.volatile,
            Op::Call(_) => self.call(inst).is_some_and(|call| call.will_return()),
            // The personality function may run code of its own, such as a copy constructor.
            Op::CatchPad => false,
            _ => true,
        }
    }

    /// Whether control is sure to reach the next instruction, or a successor of the block.
    #[inline]
    pub fn passes_control_on(self, inst: InstId) -> bool {
        match self.op(inst) {
            Op::Ret | Op::Unreachable | Op::Resume => false,
            Op::Call(_) => self.call(inst).is_some_and(|call| {
                let passes_pad =
                    |target| self.first_non_phi(target).is_some_and(|pad| self.lets_exceptions_pass(pad));
                call.will_return()
                    && (!call.may_unwind() || call.unwind_target().is_some_and(|pad| !passes_pad(pad)))
            }),
            Op::CleanupRet | Op::CatchSwitch { .. } => !self.may_unwind(inst),
            _ => self.will_return(inst),
        }
    }

    /// Whether an instruction does more than compute its result, so that it must stay even if unused.
    #[inline]
    pub fn has_side_effects(self, inst: InstId) -> bool {
        match self.op(inst) {
            op if op.is_terminator() || op.is_pad() => true,
            Op::Call(_) => self.call(inst).is_none_or(|call| call.has_side_effects()),
            _ => self.mod_ref(inst).writes(),
        }
    }

    /// Whether the function calls one that may return a second time, as `setjmp` does. Control can
    /// then come back to that call from any later one, along no edge. This looks at every instruction.
    pub fn calls_returns_twice(self) -> bool {
        self.all_insts().filter_map(|inst| self.call(inst)).any(|call| call.returns_twice())
    }
}

impl crate::Call<'_> {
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
