#![doc = include_str!("../README.md")]

mod arithmetic;
mod code;
mod contract;
mod decode;
mod library;
mod machine;
mod memory;
mod observer;
mod options;
mod outcome;
mod program;
mod promise;
mod word;

pub use library::Streams;
use llume_ir::Module;
use machine::Machine;
pub use observer::{Access, AccessKind, Frame, ObjectId, Observer, Scalar};
pub use options::{Freeze, Options, Strictness};
pub use outcome::{Breach, Cause, End, Limit, Outcome, Place};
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
