//! Adds an abstract attribute to the Attributor's solver: a function is *quiet* if it never prints.
//!
//! Run it with `cargo run --example custom_attribute`.

use llume::attributor::{Attribute, Deduction, Options, Position, Program, Update};
use llume::ir::{GlobalId, Reason};

static PRINTS: Reason = Reason { name: "prints", text: "it calls a function that may print", help: None };
static UNKNOWN: Reason = Reason { name: "unknown", text: "it calls unknown code", help: None };

struct Quiet;

impl Attribute for Quiet {
    /// Each function with a body is assumed to be quiet until a rule shows otherwise.
    type State = bool;

    fn known(&self, program: &Program, at: Position) -> bool {
        matches!(program.module().context().global_name(at.function), b"malloc" | b"free")
    }

    /// One rule for each call.
    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        program.calls(function).len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let call = &program.calls(function)[rule];
        if call.callees().is_empty() {
            update.lower(function, false, update.at(call.inst(), &UNKNOWN));
        }
        for &callee in call.callees() {
            // This rule runs again if what it reads here turns out to be wrong.
            let is_quiet = update.read::<Self>(callee);
            update.pass_on(function, is_quiet, update.at(call.inst(), &PRINTS));
        }
    }
}

const PROGRAM: &str = "
    declare i32 @puts(ptr)
    declare void @free(ptr)

    define void @release(ptr %node) {
      %next = load ptr, ptr %node
      call void @free(ptr %node)
      %last = icmp eq ptr %next, null
      br i1 %last, label %done, label %more
    more:
      call void @release(ptr %next)
      ret void
    done:
      ret void
    }

    define void @log(ptr %text) {
      call i32 @puts(ptr %text)
      ret void
    }

    define void @finish(ptr %list, ptr %text) {
      call void @release(ptr %list)
      call void @log(ptr %text)
      ret void
    }";

fn main() -> Result<(), llume::text::ParseError> {
    let module = llume::text::parse(PROGRAM.as_bytes())?;
    let mut options = Options::default();
    options.kinds.clear();
    let mut deduction = Deduction::new(&module, &options);
    deduction.solve(Quiet);

    let name = |function| String::from_utf8_lossy(module.context().global_name(function));
    for function in module.funcs().map(|func| func.id()) {
        let steps = deduction.why_not::<Quiet>(function, true);
        let through: Vec<_> = steps.iter().filter_map(|step| step.place.global()).map(name).collect();
        if deduction.get::<Quiet>(function) {
            println!("{} is quiet", name(function));
        } else {
            println!("{} may print: {}", name(function), through.join(" -> "));
        }
    }
    Ok(())
}
