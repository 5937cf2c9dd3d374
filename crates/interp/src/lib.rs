#![doc = include_str!("../README.md")]

mod arithmetic;
mod code;
mod concurrency;
mod contract;
mod decode;
mod library;
mod machine;
mod memory;
mod names;
mod observer;
mod options;
mod outcome;
mod program;
mod promise;
mod tbaa;
mod traces;
mod types;
mod word;

pub use library::Streams;
use llume_ir::{GlobalId, Module};
use machine::Machine;
pub use observer::{Access, AccessKind, Frame, ObjectId, Observer, Scalar};
pub use options::{Freeze, Options, Strictness};
pub use outcome::{Breach, Cause, End, Limit, Note, Outcome, Place};
pub use promise::Promise;

/// Runs the module's `main` with empty input, and collects what it prints.
///
/// The module must be well formed, as the verifier has it.
pub fn run(module: &Module, options: &Options) -> Outcome {
    Machine::new(module, options, None, None).run()
}

/// Like [`run`], and tells `observer` of each step.
pub fn run_observed(module: &Module, options: &Options, observer: &mut dyn Observer) -> Outcome {
    Machine::new(module, options, None, Some(observer)).run()
}

/// Like [`run`], with the program's standard streams connected to `streams`.
pub fn run_with_streams<'a>(module: &'a Module, options: &'a Options, streams: Streams<'a>) -> Outcome {
    Machine::new(module, options, Some(streams), None).run()
}

/// The functions that the module declares and the interpreter has no model of, in the module's order.
///
/// A call of one of them ends the run with [`End::Unsupported`]. Intrinsics are not listed. Nor are personality
/// functions, which are never called, and weak declarations, which are null.
pub fn unmodelled_functions(module: &Module) -> Vec<GlobalId> {
    library::unmodelled(module.context())
}
