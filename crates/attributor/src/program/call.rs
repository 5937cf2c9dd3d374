//! One call: whom it may run, and what is promised of it.

use llume_ir::{
    Attr, AttrSet, CallKind, Func, GlobalId, GlobalKind, InstId, MemoryEffects, MemoryKind, ModRef,
};

use crate::Program;

bitflags::bitflags! {
    /// What holds of a call or a function, going by attributes.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Promises: u16 {
        const NO_UNWIND = 1;
        const WILL_RETURN = 1 << 1;
        const NO_SYNC = 1 << 2;
        const NO_FREE = 1 << 3;
        /// It does no volatile or atomic access and no input or output.
        const SILENT = 1 << 4;
        /// It does not lead back into a function that is running.
        const NO_CALLBACK = 1 << 5;
        const NO_RETURN = 1 << 6;
        /// What an intrinsic promises that only computes, or accesses its arguments.
        const INERT = (1 << 6) - 1;
    }
}

impl Promises {
    fn new(has: impl Fn(Attr) -> bool, memory: MemoryEffects, is_declared: bool) -> Self {
        // Atomic and volatile accesses count as writes, and so does freeing.
        let only_reads = !memory.overall().writes();
        // A body is looked at instead: it may hold an acquiring load, whatever its attributes say.
        let cannot_wait = memory == MemoryEffects::NONE
            || is_declared && !memory.allows_synchronization(has(Attr::WillReturn));
        let silent = only_reads && (cannot_wait || has(Attr::NoSync)) && !has(Attr::Convergent);
        let mut promises = Self::empty();
        promises.set(Self::NO_UNWIND, has(Attr::NoUnwind));
        promises.set(Self::WILL_RETURN, has(Attr::WillReturn));
        promises.set(Self::NO_SYNC, silent || has(Attr::NoSync));
        promises.set(Self::NO_FREE, only_reads || has(Attr::NoFree));
        promises.set(Self::SILENT, silent);
        promises.set(Self::NO_CALLBACK, has(Attr::NoRecurse) || is_declared && has(Attr::NoCallback));
        promises.set(Self::NO_RETURN, has(Attr::NoReturn));
        promises
    }

    pub(crate) fn of_function(program: &Program, function: GlobalId) -> Self {
        let attrs: &AttrSet = program.attrs(function);
        Self::new(|flag| attrs.has(flag), attrs.memory(), program.module().body(function).is_none())
    }
}

enum Targets {
    Unknown,
    One(GlobalId),
    Many(Box<[GlobalId]>),
}

/// A call that a function may make.
pub struct Call {
    pub(crate) inst: InstId,
    targets: Targets,
    /// Whether there are callees, and all are analysed.
    pub(crate) is_analysed: bool,
    /// Whether the callee is a local value, and not a constant.
    pub(crate) is_indirect: bool,
    pub(crate) kind: CallKind,
    pub(crate) promises: Promises,
    pub(crate) memory: MemoryEffects,
    /// Whether, before any deduction, it may make another thread's writes visible.
    pub(crate) may_synchronize: bool,
    /// The point of [`Control`](super::Control) at which it is made.
    pub(crate) point: u32,
}

impl Call {
    /// The instruction.
    pub fn inst(&self) -> InstId {
        self.inst
    }

    /// The functions that it may run. Empty if it may run unknown code.
    #[inline]
    pub fn callees(&self) -> &[GlobalId] {
        match &self.targets {
            Targets::Unknown => &[],
            Targets::One(callee) => std::slice::from_ref(callee),
            Targets::Many(callees) => callees,
        }
    }

    /// The callees whose deduced facts say more than the call's attributes: all or none.
    #[inline]
    pub(crate) fn analysed_callees(&self) -> &[GlobalId] {
        if self.is_analysed { self.callees() } else { &[] }
    }

    /// `None` for an [inert](Promises::INERT) intrinsic.
    pub(super) fn new(
        program: &Program,
        func: Func,
        inst: InstId,
        call: &llume_ir::Call,
        point: u32,
    ) -> Option<Self> {
        let intrinsic = call.intrinsic();
        let is_invoke = call.unwind_target().is_some();
        if call.is_hint() && !is_invoke {
            return None;
        }
        let memory = call.memory();
        let is_declared =
            call.callee.as_global().is_none_or(|callee| program.module().body(callee).is_none());
        let mut promises = Promises::new(|flag| call.has(flag), memory, is_declared);
        promises.set(Promises::NO_UNWIND, !call.may_unwind());
        promises.set(Promises::WILL_RETURN, call.will_return());
        if call.is_volatile() {
            promises -= Promises::NO_SYNC;
        } else if intrinsic.is_some() {
            let only_arguments = memory.with(MemoryKind::Argument, ModRef::NONE) == MemoryEffects::NONE;
            let is_local = promises.contains(Promises::NO_SYNC) || call.is_mem_intrinsic();
            if only_arguments && is_local {
                promises |= Promises::NO_SYNC | Promises::SILENT;
            }
            if only_arguments && promises == Promises::INERT && !is_invoke {
                return None;
            }
        }
        let targets = Self::targets(program, func, inst, call);
        let may_synchronize = program.synchronization.at(func, &program.builtins, call);
        let (is_indirect, kind) = (call.callee.is_local(), call.site.kind);
        let mut summary = Self {
            inst,
            targets,
            is_analysed: false,
            is_indirect,
            kind,
            promises,
            memory,
            may_synchronize,
            point,
        };
        let callees = summary.callees();
        summary.is_analysed =
            !callees.is_empty() && callees.iter().all(|&callee| program.is_analysed(callee));
        Some(summary)
    }

    fn targets(program: &Program, func: Func, inst: InstId, call: &llume_ir::Call) -> Targets {
        let cx = func.cx;
        let aliased = || {
            let alias = call.callee.as_global().filter(|&alias| cx.has_exact_definition(alias))?;
            let GlobalKind::Alias(target) = cx.global(alias).kind else { return None };
            target.as_global().filter(|&target| call.fits(target))
        };
        if call.bundle_effects() != llume_ir::BundleEffect::None || call.is_volatile() {
            return Targets::Unknown;
        }
        if let Some(callee) = call.direct_callee().or_else(aliased) {
            return Targets::One(callee);
        }
        program.callees.of(func.id(), inst).map_or(Targets::Unknown, |callees| Targets::Many(callees.into()))
    }
}
