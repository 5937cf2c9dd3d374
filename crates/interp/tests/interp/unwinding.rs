//! The search phase of unwinding.

use llume_interp::End;
use llume_interp::Promise::NoUnwind;

use crate::{breaks, clean, outcome, versions, with_main};

/// `@guarded` throws under a cleanup that prints and exits. `main` invokes it with `clause`.
fn program(attributes: &str, clause: &str) -> String {
    format!(
        "@type = external constant ptr @other = external constant ptr
         define void @guarded() {attributes} personality ptr @personality {{
           %object = call ptr @__cxa_allocate_exception(i64 4)
           invoke void @__cxa_throw(ptr %object, ptr @type, ptr null) to label %never unwind label %pad
         pad:
           landingpad {{ ptr, i32 }} cleanup
           call i32 @putchar(i32 99)
           call void @exit(i32 0)
           unreachable
         never:
           unreachable
         }}
         main: invoke void @guarded() to label %done unwind label %pad
         pad: landingpad {{ ptr, i32 }} {clause} unreachable
         done:"
    )
}

#[test]
fn no_cleanup_runs_unless_a_handler_is_found() {
    for clause in
        ["${catch ptr null|cleanup}", "catch ptr ${@type|@other}", "filter [1 x ptr] [ptr ${@other|@type}]"]
    {
        let [handled, unhandled] = versions(&program("", clause));
        assert_eq!(clean(&handled), (0, "c".into()));
        let outcome = outcome(&unhandled);
        assert!(matches!(outcome.end, End::Abort { .. }) && outcome.stdout.is_empty(), "{clause}");
    }
}

#[test]
fn the_search_must_not_pass_a_nounwind_call() {
    breaks(NoUnwind, &program("${|nounwind}", "catch ptr null"));
}

#[test]
fn raising_returns_if_there_is_no_handler() {
    let program = "declare i32 @_Unwind_RaiseException(ptr)
        main: %code = call i32 @_Unwind_RaiseException(ptr @g)\n ret i32 %code";
    assert_eq!(clean(&with_main(program)).0, 5);
}
