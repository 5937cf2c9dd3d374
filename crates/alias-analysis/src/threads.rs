//! Finds the calls that synchronize with other threads although `memory(...)` says that they touch little.
//!
//! A function that takes a spin lock touches only its argument. After it, all that other threads can reach
//! may still have changed. A callee with a body is judged by that body, and any other by its attributes.

use llume_ir::{Attr, Call, Context, Func, GlobalId, MemoryKind, ModRef, Module, Table};
use llume_memory_builtins::Builtins;

/// Which functions of a module synchronize, themselves or through their calls.
#[derive(Clone, Debug)]
pub struct Synchronization(Table<GlobalId, bool>);

/// Whether a function's body decides: it is what runs, and the attributes alone would be too pessimistic.
fn is_consulted(cx: &Context, function: GlobalId) -> bool {
    let attrs = cx.function_attrs(function, llume_ir::AttrPosition::Function);
    cx.function(function).is_some_and(|function| function.has_body())
        && !attrs.has(Attr::NoSync)
        && attrs.memory().get(MemoryKind::Other) != ModRef::READ_WRITE
}

impl Synchronization {
    /// Looks at the bodies whose attributes could hide synchronization.
    pub fn new(module: &Module, builtins: &Builtins) -> Self {
        let cx = module.context();
        let mut found = Self(Table::filled(cx.global_capacity(), false));
        let (mut work, mut calls) = (Vec::new(), Vec::new());
        for func in module.funcs().filter(|func| is_consulted(cx, func.id())) {
            for inst in func.all_insts() {
                let call = func.call(inst);
                if call.map_or(func.op(inst).synchronizes(), |call| found.at(func, builtins, &call)) {
                    work.push(func.id());
                    break;
                }
                calls.extend(call.and_then(|call| Some((call.callee.as_global()?, func.id()))));
            }
        }
        if !work.is_empty() {
            calls.sort_unstable();
        }
        while let Some(callee) = work.pop() {
            if !std::mem::replace(&mut found.0[callee], true) {
                let from_here = &calls[calls.partition_point(|call| call.0 < callee)..];
                work.extend(from_here.iter().take_while(|call| call.0 == callee).map(|call| call.1));
            }
        }
        found
    }

    /// Whether a call may make the writes of another thread visible.
    pub fn at(&self, func: Func, builtins: &Builtins, call: &Call) -> bool {
        let cx = func.cx;
        let Some(callee) = call.callee.as_global() else { return call.may_synchronize() };
        match self.0.get(callee) {
            Some(true) => true,
            Some(false) if is_consulted(cx, callee) && !cx.is_interposable(callee) && !call.has_bundles() => {
                false
            }
            _ => builtins.may_synchronize(func, call),
        }
    }
}
