//! Makes random, well-defined, terminating programs, aimed at what the passes deduce and transform.
//!
//! Statements are composed freely. What keeps a program defined is a small type system ([`values`]):
//! each value in scope says how far it can be trusted, and each pointer what it points to and for how
//! long. Nothing else is held back, so most programs have near misses, where one legality condition is
//! all that stops a transformation.
//!
//! On top of that come *dares*: promises such as `nsw`, `nonnull` or `noalias` that are merely likely
//! to hold. A [`Program`] is defined without any of them. Whoever runs it finds out which ones hold.

/// Adds an instruction without a result.
macro_rules! emit {
    ($builder:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $builder.line(&text)
    }};
}

/// Adds an instruction and gives the name of its result.
macro_rules! define {
    ($builder:expr, $($format:tt)*) => {{
        let text = format!($($format)*);
        $builder.define(&text)
    }};
}

mod access;
mod arithmetic;
mod builder;
mod calls;
mod carriers;
mod control;
mod debug_info;
mod dice;
mod effects;
mod function;
mod guards;
mod hazards;
mod late;
mod library;
mod moves;
mod objects;
mod partner;
mod plan;
mod pointers;
mod program;
mod runtime;
mod statement;
mod unwinding;
mod values;

pub(crate) use program::Program;

/// The functions named like this exist to be watched: their arguments, which may be undef or poison,
/// are part of what a program does.
pub(crate) const SHOW_PREFIX: &str = "show.";

/// The arguments of this function are the globals that another thread could look at.
pub(crate) const SHARE: &str = "share";

const BIG_ENDIAN: &str = r#"target datalayout = "E-m:e-Fi64-i64:64-i128:128-n32:64"
target triple = "powerpc64-unknown-linux-gnu"
"#;
const LITTLE_ENDIAN: &str = r#"target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
"#;
/// Some passes wait for what LLVM's optimizer leaves behind.
const SIGNS_OF_LLVM: &str =
    "define fastcc void @optimized() noinline {\n  tail call fastcc void @optimized()\n  ret void\n}\n";

/// Who is to run a program.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    Interpreter,
    /// Also this machine, after LLVM's optimizer. The program then leaves out what LLVM is known to get wrong.
    Llvm,
}

/// The program that belongs to `seed`.
pub(crate) fn generate(seed: u64, audience: Audience) -> Program {
    let dice = dice::Dice::new(seed);
    let plan = plan::Plan::new(&dice, audience);
    let mut runtime = runtime::Runtime::default();
    let mut summaries = Vec::new();
    let is_big_endian = dice.chance(10) && audience == Audience::Interpreter;
    let mut text = format!("{}\n", if is_big_endian { BIG_ENDIAN } else { LITTLE_ENDIAN });
    if !seed.is_multiple_of(8) {
        text += SIGNS_OF_LLVM;
    }
    if seed % 4 == 3 {
        // The planned globals name the planned functions, which such a program does not have.
        let plan = plan::Plan { globals: Vec::new(), ..plan };
        text += &moves::generate(&dice, &plan, &mut runtime);
        runtime.print(&plan, &mut text);
        return Program::new(&text);
    }
    for signature in &plan.functions {
        let (definition, summary) = function::generate(&dice, &plan, &mut runtime, &mut summaries, signature);
        summaries.push(summary);
        text += &definition;
    }
    if dice.chance(10) {
        runtime.require(&dice, "@llvm.global_ctors");
    }
    if dice.chance(5) {
        let compiler = runtime.node(|_| r#"!{!"rustc version 1.95.0"}"#.into());
        text += &format!("!llvm.ident = !{{{compiler}}}\n");
    }
    runtime.print(&plan, &mut text);
    Program::new(&text)
}
