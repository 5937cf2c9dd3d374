//! SCCP on programs that use no memory.

use llume_ir::Module;

use super::{FunctionStates, ModuleInfo, Sccp, Scope};
use crate::Options;
use crate::propagate::lattice::LatticeValue;

struct Solved {
    module: Module,
    functions: FunctionStates,
}

impl Solved {
    fn new(text: &str) -> Self {
        let (module, options) = (llume_text::parse(text).unwrap(), Options::default());
        let (functions, _) =
            Sccp::solve(Scope::Module(&module), &ModuleInfo::new(&module, &options), &options);
        Self { module, functions }
    }

    /// The constant that a value of `@f` is, or `None` if it is overdefined.
    fn constant(&self, name: &str) -> Option<i64> {
        let f = self.module.find_func("f").unwrap();
        match self.functions.get(f.id()).unwrap().value_of(f, f.find(name).unwrap()) {
            LatticeValue::Overdefined => None,
            value => Some(f.cx.as_i64(value.constant().unwrap()).unwrap()),
        }
    }

    fn is_reached(&self, name: &str) -> bool {
        let f = self.module.find_func("f").unwrap();
        self.functions.get(f.id()).unwrap().is_reached(f.find(name).unwrap().as_inst().unwrap())
    }
}

#[test]
fn a_loop_carried_value_stays_constant_while_its_update_is_not_executable() {
    let solved = Solved::new(
        "define void @f(i1 %again) {
         entry:
           br label %loop
         loop:
           %x = phi i32 [ 1, %entry ], [ %next, %latch ]
           %i = phi i32 [ 0, %entry ], [ %step, %latch ]
           %changed = icmp ne i32 %x, 1
           br i1 %changed, label %update, label %latch
         update:
           %other = add i32 %x, 5
           br label %latch
         latch:
           %next = phi i32 [ %other, %update ], [ %x, %loop ]
           %step = add i32 %i, 1
           br i1 %again, label %loop, label %done
         done:
           ret void
         }",
    );
    assert_eq!([solved.constant("x"), solved.constant("i")], [Some(1), None]);
    assert!(!solved.is_reached("other"));
}

#[test]
fn constants_go_into_a_function_only_if_all_its_callers_are_known() {
    let solved = Solved::new(
        "define internal i32 @internal(i32 %x) { %y = mul i32 %x, 2  ret i32 %y }
         define i32 @visible(i32 %x) { %y = mul i32 %x, 2  ret i32 %y }
         define void @f() {
           %known = call i32 @internal(i32 21)
           %unknown = call i32 @visible(i32 21)
           ret void
         }",
    );
    assert_eq!([solved.constant("known"), solved.constant("unknown")], [Some(42), None]);
}

#[test]
fn nothing_is_executable_after_a_call_that_never_returns() {
    let solved = Solved::new(
        "define internal void @spin() { call void @spin()  ret void }
         define void @f(i32 %x) {
           %before = add i32 %x, 1
           call void @spin()
           %after = add i32 %x, 2
           ret void
         }",
    );
    assert_eq!([solved.is_reached("before"), solved.is_reached("after")], [true, false]);
}

#[test]
fn undef_is_resolved_only_when_nothing_else_can_give_it_a_value() {
    let solved = Solved::new(
        "define void @f(i1 %again) {
         entry:
           br label %loop
         loop:
           %x = phi i32 [ undef, %entry ], [ 7, %loop ]
           %low = and i32 %x, 3
           br i1 %again, label %loop, label %done
         done:
           ret void
         }",
    );
    assert_eq!(solved.constant("low"), Some(3));
}
