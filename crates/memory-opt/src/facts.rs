//! What the passes know of the whole module while they edit one body.

use llume_alias_analysis::{ClobberWalker, FieldModRef, ModuleFacts};
use llume_flow::{CallGraph, Flow, GlobalUses};
use llume_ir::{ArgId, Attr, CallKind, Func, GlobalId, InstId, Intrinsic, MdKind, Module, Op};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashSet;

pub(crate) struct Facts {
    pub module: ModuleFacts,
    pub fields: FieldModRef,
    /// See [`has_type_tags`].
    pub has_type_tags: bool,
    /// What holds of arguments. It is empty unless `objects::facts_with_arguments` has filled it.
    pub of_arguments: FxHashSet<ArgumentFact>,
}

/// What all callers of a function may have in common about the memory behind an argument.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Property {
    InCallersFrame,
    StartsUndefined,
}

pub(crate) type ArgumentFact = (GlobalId, ArgId, Property);

impl Facts {
    pub(crate) fn new(module: &Module, builtins: &Builtins) -> Self {
        Self::from_uses(module, builtins, &GlobalUses::new(module))
    }

    pub(crate) fn from_uses(module: &Module, builtins: &Builtins, uses: &GlobalUses) -> Self {
        Self {
            module: ModuleFacts::from_uses(module, builtins.clone(), uses),
            fields: FieldModRef::new(module, &CallGraph::from_uses(uses, [])),
            has_type_tags: has_type_tags(module),
            of_arguments: FxHashSet::default(),
        }
    }

    pub(crate) fn builtins(&self) -> &Builtins {
        self.module.builtins()
    }

    /// Whether the memory is a stack slot of a caller, with no `setjmp` in that caller or below it. Nobody can free the
    /// slot, and nobody can read it after a `longjmp` out of the function.
    pub(crate) fn is_in_callers_frame(&self, function: GlobalId, arg: ArgId) -> bool {
        self.of_arguments.contains(&(function, arg, Property::InCallersFrame))
    }

    /// Whether all dereferenceable bytes of a `writable` argument are undef when the function is entered.
    pub(crate) fn starts_undefined(&self, function: GlobalId, arg: ArgId) -> bool {
        self.of_arguments.contains(&(function, arg, Property::StartsUndefined))
    }

    pub(crate) fn walker<'a>(&'a self, flow: &'a Flow<'a>) -> ClobberWalker<'a> {
        ClobberWalker::new(flow, &self.module, &self.fields)
    }
}

/// Whether any access has a `!tbaa` or `!invariant.group`. A write can then change the type of memory, and so matter
/// even if it changes no byte.
pub(crate) fn has_type_tags(module: &Module) -> bool {
    let is_tag = |&(kind, _): &(MdKind, _)| kind == MdKind::TBAA || kind == MdKind::INVARIANT_GROUP;
    let has_tags =
        |f: Func<'_>| f.all_insts().any(|inst| f.cx.attachments(f.attachments(inst)).iter().any(is_tag));
    module.map_funcs(has_tags).values().contains(&Some(true))
}

/// Whether control moves through a function only along the edges of its CFG, and code may be put before every
/// terminator. The passes leave other functions alone: coroutines, callers of `setjmp`, and those with
/// funclets, with handlers for hardware faults, or with a call that must be the last.
pub(crate) fn has_plain_control_flow(f: Func<'_>) -> bool {
    let is_plain = |inst| match f.op(inst) {
        Op::CatchSwitch { .. } | Op::CatchPad | Op::CleanupPad => false,
        _ => f.call(inst).is_none_or(|call| {
            !call.returns_twice()
                && !matches!(call.site.kind, CallKind::MustTail | CallKind::CallBr)
                && call.intrinsic() != Some(Intrinsic::Deoptimize)
        }),
    };
    f.cx.may_optimize(f.id())
        && !f.attrs().has(Attr::PresplitCoroutine)
        && !f.catches_faults()
        && f.all_insts().all(is_plain)
}

/// Whether an instruction becomes no machine code.
pub(crate) fn is_free(f: Func<'_>, inst: InstId) -> bool {
    f.call(inst).is_some_and(|call| call.is_marker())
}
