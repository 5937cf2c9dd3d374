//! Tests of the IR through its public API.

mod editing;
mod layout;
mod sharing;

use llume_ir::{Body, Module, TypeId};

/// A module that declares `i32 @f(i32, i32)`, and an empty body for it.
fn empty_function() -> (Module, Body) {
    let mut module = Module::new();
    let signature = module.context().function_type(TypeId::I32, &[TypeId::I32; 2]);
    let function = module.context_mut().add_function("f", signature).unwrap();
    let body = Body::new(module.context(), function);
    (module, body)
}
