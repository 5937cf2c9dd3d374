//! What leaves a loop, what must stay, and the cause that is reported for it.

use llume_flow::Flow;
use llume_ir::{Module, Op, Outcome, Report};

/// A function whose loop runs `body`, after `licm`.
struct Optimized {
    module: Module,
    report: Report,
}

/// The body may use the counter `%i`, and define the `i32` `%v`, which the loop uses. A call that is
/// `convergent` stays where it is.
fn licm(parameters: &str, body: &str) -> Optimized {
    let value = if body.contains("%v =") { "%v" } else { "0" };
    let text = format!(
        "declare void @unknown()
         declare i32 @pure(i32) nounwind willreturn memory(none)
         declare i32 @reads(ptr) nounwind willreturn memory(argmem: read)
         declare void @may_throw() memory(none)
         define i32 @f({parameters}, i32 %n) {{
         entry:
           br label %loop
         loop:
           %i = phi i32 [ 0, %entry ], [ %next, %latch ]
           {body}
           br label %latch
         latch:
           %step = or i32 %i, {value}
           %next = add i32 %step, 1
           %again = icmp ult i32 %next, %n
           br i1 %again, label %loop, label %done
         done:
           ret i32 %next
         }}"
    );
    let (mut module, mut report) = (llume_text::parse(text).unwrap(), Report::new().keeping(Outcome::Missed));
    llume_licm::run_on_module(&mut module, &mut report);
    Optimized { module, report }
}

impl Optimized {
    /// How many instructions of a kind are in the loop, and how many outside it.
    fn count(&self, is_wanted: fn(Op) -> bool) -> (usize, usize) {
        let func = self.module.find_func("f").unwrap();
        let flow = Flow::new(func);
        let wanted = func.all_insts().filter(|&inst| is_wanted(func.op(inst)));
        let (inside, outside): (Vec<_>, Vec<_>) =
            wanted.partition(|&inst| flow.loops().loop_of(func.block_of(inst)).is_some());
        (inside.len(), outside.len())
    }

    fn is_in_loop(&self, name: &str) -> bool {
        let func = self.module.find_func("f").unwrap();
        Flow::new(func).loops().loop_of(func.block_of(func.find(name).unwrap().as_inst().unwrap())).is_some()
    }

    /// The reasons of the remark on `%v`.
    fn why(&self) -> Vec<&str> {
        let func = self.module.find_func("f").unwrap();
        let place = func.place(func.find("v").unwrap().as_inst().unwrap());
        let remark =
            self.report.remarks().iter().find(|remark| remark.place == place).expect("there is a remark");
        remark.steps.iter().map(|step| step.reason.name).collect()
    }
}

fn is_store(op: Op) -> bool {
    matches!(op, Op::Store(_))
}

/// `%v` is the result of `instruction` in every other iteration.
fn guarded(instruction: &str) -> String {
    format!(
        "%odd = trunc i32 %i to i1\n br i1 %odd, label %then, label %join
         then:\n %guarded = {instruction}\n br label %join
         join:\n %v = phi i32 [ %guarded, %then ], [ 0, %loop ]"
    )
}

const FILLS_Q: &str = "%to = getelementptr i32, ptr %q, i32 %i\n store i32 0, ptr %to\n";

#[test]
fn invariant_computations_leave_and_others_stay() {
    let after = licm(
        "i32 %a",
        "%square = mul i32 %a, %a\n %result = call i32 @pure(i32 %square)\n %v = udiv i32 %result, %i",
    );
    assert_eq!(["square", "result", "v"].map(|name| after.is_in_loop(name)), [false, false, true]);
}

#[test]
fn a_read_leaves_unless_something_may_clobber_it() {
    for read in ["%v = load i32, ptr %p", "%v = call i32 @reads(ptr %p)"] {
        assert!(!licm("ptr noalias %p, ptr %q", &format!("{FILLS_Q}{read}")).is_in_loop("v"));
        let after = licm("ptr %p, ptr %q", &format!("{FILLS_Q}{read}"));
        assert_eq!((after.is_in_loop("v"), after.why()), (true, vec!["may-write", "argument-may-alias"]));
    }
    let after = licm("ptr %p", "%v = load i32, ptr %p\n call void @unknown()");
    assert_eq!((after.is_in_loop("v"), after.why()[0]), (true, "call-may-write"));
}

#[test]
fn volatile_and_ordered_loads_stay() {
    for load in ["%v = load volatile i32, ptr %p", "%v = load atomic i32, ptr %p acquire, align 4"] {
        let after = licm("ptr noalias %p", load);
        assert_eq!((after.is_in_loop("v"), after.why()), (true, vec!["volatile-or-atomic"]));
    }
}

#[test]
fn a_guarded_instruction_leaves_only_if_it_cannot_trap() {
    assert!(licm("ptr %p", &guarded("load i32, ptr %p")).is_in_loop("guarded"));
    assert!(!licm("ptr align 4 dereferenceable(4) %p", &guarded("load i32, ptr %p")).is_in_loop("guarded"));
    assert!(licm("i32 %a", &guarded("udiv i32 7, %a")).is_in_loop("guarded"));
    assert!(!licm("i32 %a", &guarded("udiv i32 %a, 7")).is_in_loop("guarded"));
}

#[test]
fn a_load_does_not_overtake_a_call_that_may_throw() {
    let after = licm("ptr %p", "call void @may_throw() convergent\n %v = load i32, ptr %p");
    assert_eq!((after.is_in_loop("v"), after.why().pop()), (true, Some("may-not-continue")));
}

#[test]
fn a_location_lives_in_a_register_unless_something_else_may_use_it() {
    let counts = "%old = load i32, ptr %p\n %new = add i32 %old, %i\n store i32 %new, ptr %p\n";
    let after = licm("ptr %p", counts);
    assert_eq!((after.count(is_store), after.count(|op| matches!(op, Op::Load(_)))), ((0, 1), (0, 1)));
    assert_eq!(licm("ptr %p, ptr %q", &format!("{counts}{FILLS_Q}")).count(is_store), (2, 0));
    // The handler of the exception may look at the memory.
    assert_eq!(
        licm("ptr %p", &format!("{counts} call void @may_throw() convergent")).count(is_store),
        (1, 0)
    );
}

#[test]
fn no_store_is_added_that_another_thread_could_see() {
    let body = "%odd = trunc i32 %i to i1\n br i1 %odd, label %then, label %join
                then:\n store i32 %i, ptr %p\n br label %join\n join:";
    assert_eq!(licm("ptr align 4 dereferenceable(4) %p", body).count(is_store), (1, 0));
}

#[test]
fn rotation_moves_the_test_to_the_end_so_that_the_body_is_sure_to_run() {
    let text = "define i32 @f(ptr %p, i32 %n) {
                entry:\n br label %test
                test:\n %i = phi i32 [ 0, %entry ], [ %next, %body ]\n %go = icmp ult i32 %i, %n\n br i1 %go, label %body, label %done
                body:\n %v = load i32, ptr %p\n %next = add i32 %i, %v\n br label %test
                done:\n ret i32 %i
                }";
    let stays = [false, true].map(|is_rotated| {
        let (mut module, mut report) = (llume_text::parse(text).unwrap(), Report::new());
        if is_rotated {
            module.run_on_bodies(&mut report, llume_licm::loop_rotate);
        }
        llume_licm::run_on_module(&mut module, &mut report);
        Optimized { module, report }.is_in_loop("v")
    });
    assert_eq!(stays, [true, false]);
}
