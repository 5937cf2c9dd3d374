//! What an instruction's own nature allows.

use llume_ir::{
    AsmFlags, Attr, AttrPosition, Call, CallKind, Func, InstId, Intrinsic, ModRef, Op, Reason, TypeId,
};
use llume_value_tracking::is_always_speculatable;

use crate::cause;

/// How an instruction can move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// It only computes, and may run anywhere.
    Arithmetic,
    /// It touches no memory, but may be undefined, unwind or never return.
    Pure,
    /// A load, or a call that only reads.
    Reads,
    /// A store, or a call that only writes and does not unwind.
    Writes,
    /// An access or call that never moves.
    Pinned(&'static Reason),
    /// Control flow, a stack slot, a marker: nothing that one would expect to move.
    Structural,
}

pub(crate) fn kind(func: Func<'_>, inst: InstId, in_coroutine: bool) -> Kind {
    let kind = match func.op(inst) {
        Op::Load(access) if access.is_unordered() => Kind::Reads,
        Op::Load(_) => Kind::Pinned(&cause::ORDERED),
        Op::Store(access) if access.is_unordered() => Kind::Writes,
        Op::Call(_) => {
            func.call(inst).map_or(Kind::Structural, |call| call_kind(func, inst, &call, in_coroutine))
        }
        _ if is_always_speculatable(func, inst) => Kind::Arithmetic,
        Op::Binary(_) => Kind::Pure,
        _ => Kind::Structural,
    };
    if in_coroutine && func.operands(inst).iter().any(|&operand| func.cx.depends_on_thread(operand)) {
        return if matches!(kind, Kind::Reads) { Kind::Pinned(&cause::COROUTINE) } else { Kind::Structural };
    }
    kind
}

fn call_kind(func: Func<'_>, inst: InstId, call: &Call<'_>, in_coroutine: bool) -> Kind {
    let effect = func.mod_ref(inst);
    if call.intrinsic() == Some(Intrinsic::Assume)
        && !call.has_bundles()
        && call.site.kind != CallKind::Invoke
    {
        return Kind::Pure;
    } else if call.is_marker() {
        return Kind::Structural;
    }
    let is_tied = || {
        [Attr::Convergent, Attr::ReturnsTwice, Attr::NoReturn, Attr::StrictFp]
            .into_iter()
            .any(|attr| call.has(attr))
            || call.has_bundles()
            || call.site.kind == CallKind::MustTail
            || func.ty(inst) == TypeId::TOKEN
            || call.args.iter().any(|&arg| func.type_of(arg) == TypeId::TOKEN)
            || call.inline_asm().is_some_and(|asm| asm.flags.contains(AsmFlags::SIDE_EFFECT))
    };
    let allocates = || {
        let sets = [call.own_attrs(AttrPosition::Function), call.callee_attrs(AttrPosition::Function)];
        call.result().has(Attr::NoAlias) || sets.iter().any(|set| set.alloc_kind().is_some())
    };
    Kind::Pinned(match effect {
        ModRef::READ_WRITE => &cause::READS_AND_WRITES,
        _ if func.op(inst).is_terminator() => &cause::BRANCHES,
        _ if is_tied() => &cause::TIED,
        _ if allocates() => &cause::ALLOCATES,
        ModRef::NONE
            if is_always_speculatable(func, inst) && (!in_coroutine || call.intrinsic().is_some()) =>
        {
            return Kind::Arithmetic;
        }
        _ if in_coroutine => &cause::COROUTINE,
        ModRef::NONE => return Kind::Pure,
        ModRef::READ => return Kind::Reads,
        _ if call.may_unwind() => &cause::WRITES_AND_UNWINDS,
        _ => return Kind::Writes,
    })
}

/// Whether an instruction may be a `longjmp`, after which code up the stack looks at memory. That takes a call
/// that both reads and writes: any other that does not return has hung, or stopped the program.
pub(crate) fn may_longjmp(func: Func<'_>, inst: InstId) -> bool {
    !func.will_return(inst)
        && func.call(inst).is_some_and(|call| call.memory().overall() == ModRef::READ_WRITE)
}
