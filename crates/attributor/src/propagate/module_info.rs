//! What is known of a module before it is solved.

use llume_alias_analysis::Synchronization;
use llume_flow::GlobalUses;
use llume_ir::{ArgId, Attr, Call, Constant, Context, Func, GlobalId, MemoryKind, Module, Value};
use llume_memory_builtins::Builtins;

use crate::Options;

/// Edits leave it true, but for `uses`, which must be updated before the whole module is solved again.
pub(crate) struct ModuleInfo {
    pub builtins: Builtins,
    pub synchronization: Synchronization,
    pub uses: GlobalUses,
    pub null_may_be_valid: bool,
    pub has_thread_locals: bool,
    pub has_debug_records: bool,
}

impl ModuleInfo {
    pub(crate) fn new(module: &Module, options: &Options) -> Self {
        let cx = module.context();
        let library = || {
            let builtins = options.builtins_for(cx);
            (Synchronization::new(module, &builtins), builtins, module.null_may_be_valid())
        };
        let uses = || GlobalUses::with_opaque_bodies(module, |f| !cx.may_optimize(f.id()));
        let ((synchronization, builtins, null_may_be_valid), uses) = llume_ir::parallel::join(library, uses);
        let has_thread_locals = cx.globals().any(|(_, global)| global.thread_local.is_some());
        let has_debug_records = module.funcs().any(|f| f.has_debug_records());
        Self { builtins, synchronization, uses, null_may_be_valid, has_thread_locals, has_debug_records }
    }

    /// The initializer of a variable whose contents are followed: one that can change, and only by the module's own
    /// instructions.
    pub(crate) fn tracked_initializer(&self, cx: &Context, id: GlobalId) -> Option<Value> {
        let global = cx.global(id);
        let is_plain = global.thread_local.is_none() && !global.as_variable()?.is_constant;
        cx.definitive_initializer(id).filter(|_| is_plain && !self.uses.is_exposed(id))
    }

    /// Whether a constant may replace a parameter. An address at which memory can change may not: accesses would no
    /// longer be based on the parameter, as `noalias` and `memory(argmem: ...)` promise.
    pub(crate) fn may_replace_param(&self, constant: Value, call: &Call, callee: Func, param: ArgId) -> bool {
        let cx = callee.cx;
        if !callee.arg_attrs(param).passes_value()
            || self.builtins.frees_parameter(cx, callee.id(), param.index())
        {
            return false;
        }
        match cx.underlying_constant(constant).as_global() {
            // Code can be patched, so the attributes must allow the same accesses through the function's own name.
            Some(id) if cx.global(id).as_function().is_some() => {
                let (attrs, memory) = (callee.arg_attrs(param), call.memory() & callee.attrs().memory());
                let access = attrs.pointer_access() & memory.get(MemoryKind::Argument);
                memory.get(MemoryKind::Other).contains(access)
                    && !(access.writes() && attrs.has(Attr::NoAlias))
            }
            Some(id) => cx.global(id).as_variable().is_some_and(|variable| variable.is_constant),
            None if cx.is_ptr(cx.scalar_type(cx.type_of(constant))) => {
                constant == Value::NULL && !self.null_may_be_valid
            }
            None => {
                let is_plain_data =
                    |part| cx.as_constant(part).is_some_and(|part| part.operands().next().is_none());
                cx.as_constant(constant).into_iter().flat_map(Constant::operands).all(is_plain_data)
            }
        }
    }
}
