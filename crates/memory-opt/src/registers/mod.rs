//! The pass `calling-conventions`, which removes saves and restores of registers around calls inside the module.
//!
//! Under the platform's convention every function pushes and pops the callee-saved registers that it uses, whether or not
//! its caller has anything in them. With all calls in sight, the work can go to the side where it is least:
//! `cold_calls` hands it to a callee that rarely runs, and `caller_saved` takes it from one that would save the most.
//!
//! A convention changes where values travel, and never what they are. What can go wrong is in the machine code: a landing
//! pad that expects a register which the unwinder does not restore, or a jump that becomes a call and so grows the stack.
//! The two modules say how they avoid those. The pass works only for x86-64 Linux, on a module that LLVM has optimized.

mod caller_saved;
mod cold_calls;
mod later_passes;
mod pressure;
mod slow_paths;

use llume_flow::{BlockFrequencies, Flow};
use llume_ir::{Attr, AttrSet, CallingConv, Func, Module, Report, TypeAttr, TypeId};

use self::pressure::RegisterPressure;
pub use self::slow_paths::split_slow_paths;
use crate::calls::signature::has_own_register;
use crate::target::is_x86_64_linux;

/// The pass `calling-conventions`: picks for internal functions the conventions under which the fewest registers are saved.
pub fn calling_conventions(module: &mut Module, report: &mut Report) {
    if !may_tune(module) {
        return;
    }
    let mut costs = module.map_funcs(Costs::of).into_iter().map(Option::flatten).collect();
    cold_calls::run(module, &mut costs, report);
    caller_saved::run(module, &mut costs, report);
}

/// Whether the code that LLVM will make of a module can be foreseen.
fn may_tune(module: &Module) -> bool {
    is_x86_64_linux(module.context()) && llume_flow::is_surely_optimized(module)
}

/// What saving registers costs one function.
struct Costs {
    pressure: RegisterPressure,
    frequencies: BlockFrequencies,
    /// How many registers it pushes.
    saved: usize,
}

impl Costs {
    /// It is `None` for a function whose calls must stay as they are.
    fn of(f: Func<'_>) -> Option<Self> {
        if !has_plain_frame(f) {
            return None;
        }
        let flow = Flow::new(f);
        let pressure = RegisterPressure::new(&flow)?;
        Some(Self { saved: pressure.saved(|_| true), pressure, frequencies: BlockFrequencies::new(&flow) })
    }
}

/// Whether LLVM lays out a function's frame in the usual way. Instrumentation expects the platform's registers.
fn has_plain_frame(f: Func<'_>) -> bool {
    let is_special = |key: &[u8]| {
        [
            "split-stack",
            "interrupt",
            "no_caller_saved",
            "no_callee_saved",
            "instrument-function",
            "function-instrument",
            "fentry-call",
            "patchable-function",
            "xray-",
            "zero-call-used-regs",
        ]
        .iter()
        .any(|it| key.starts_with(it.as_bytes()))
    };
    let is_bare =
        f.cx.function(f.id())
            .is_some_and(|it| it.gc.is_none() && it.prologue.is_none() && it.prefix.is_none());
    is_bare
        && crate::facts::has_plain_control_flow(f)
        && !f.attrs().strings().any(|(key, _)| is_special(key))
        && !later_passes::has_variable_frame(f)
}

/// Whether a function has the platform's convention, and takes and returns only values that fit registers.
fn has_plain_signature(f: Func<'_>) -> bool {
    let cx = f.cx;
    let is_scalar = |ty| {
        !cx.is_aggregate(ty) && cx.vector_type(ty).is_none() && cx.bit_size(ty).is_some_and(|bits| bits <= 64)
    };
    let is_special = |attrs: &AttrSet| {
        attrs.passes_copy() || attrs.type_of(TypeAttr::ByRef).is_some() || has_own_register(attrs)
    };
    let result = f.result_type();
    let is_small_struct = cx
        .struct_type(result)
        .is_some_and(|it| it.fields.len() <= 3 && it.fields.iter().all(|&ty| is_scalar(ty)));
    cx.function(f.id()).is_some_and(|it| matches!(it.calling_conv, CallingConv::C | CallingConv::FAST))
        && cx.signature(f.global().value_type).is_some_and(|it| !it.variadic)
        && (result == TypeId::VOID || is_scalar(result) || is_small_struct)
        && f.args().all(|arg| is_scalar(f.arg_type(arg)) && !is_special(f.arg_attrs(arg)))
        && !f.attrs().has(Attr::ReturnsTwice)
}
