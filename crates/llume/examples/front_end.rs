//! A front end builds this function with no text, as plainly as it likes, and the pipeline tidies it up:
//!
//! ```c
//! long steps(const long *limit) { long i = 0; while (i < *limit) i++; return i; }
//! ```

use llume::Pipeline;
use llume::ir::{BinOp, Body, Builder, Flags, IntPredicate, Module, TypeId};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = Module::new();
    let signature = module.context().function_type(TypeId::I64, &[TypeId::PTR]);
    let steps = module.context_mut().add_function("steps", signature)?;

    let cx = module.context();
    let mut body = Body::new(cx, steps);
    let mut build = Builder::in_new_block(cx, &mut body);
    let [test, step, done] = ["test", "step", "done"].map(|name| build.block(name));
    let counter = build.alloca(TypeId::I64);
    build.store(cx.const_zero(TypeId::I64), counter);
    build.br(test);

    build.switch_to(test);
    let (i, limit) = (build.load(TypeId::I64, counter), build.load(TypeId::I64, build.arg(0)));
    let goes_on = build.icmp(IntPredicate::Slt, i, limit);
    build.cond_br(goes_on, step, done);

    build.switch_to(step);
    let next = build.binary(BinOp::Add, Flags::NSW, i, cx.const_i64(TypeId::I64, 1));
    build.store(next, counter);
    build.br(test);

    build.switch_to(done);
    build.ret(Some(i));
    module.set_body(body);

    // The pipeline verifies the module first, so a slip above is an error here.
    Pipeline::parse("default")?.run(&mut module)?;
    let text = llume::text::to_string(&module);
    print!("{text}");
    assert!(!text.contains("alloca") && text.contains("readonly"));
    Ok(())
}
