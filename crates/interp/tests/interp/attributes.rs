//! The attributes of parameters, results and functions.

use llume_interp::Promise::*;
use llume_interp::{Strictness, run};

use crate::{breaks, clean, options, parse, spoils, versions, with_main};

#[test]
fn values_of_arguments_and_results() {
    let cases = [
        (NonNull, "ptr", "nonnull", "@g", "null"),
        (Align, "ptr", "align 4", "@g", "getelementptr (i8, ptr @g, i64 2)"),
        (Range, "i8", "range(i8 -2, 3)", "-2", "3"),
        (Range, "<2 x i8>", "range(i8 0, 3)", "<i8 0, i8 2>", "<i8 0, i8 3>"),
        (NoFpClass, "double", "nofpclass(nzero nan)", "0.0", "-0.0"),
    ];
    for (promise, ty, attribute, kept, broken) in cases {
        // On the result, the parameter, the call's result and the call's argument.
        for place in 0..4 {
            let program = |attribute: &str, user: &str| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|at| if at == place { attribute } else { "" });
                format!(
                    "define {a} {ty} @same({ty} {b} %x) {{ ret {ty} %x }}
                     define void @use({ty} {user} %x) {{ ret void }}
                     main: %r = call {c} {ty} @same({ty} {d} ${{{kept}|{broken}}})
                     call void @use({ty} %r)"
                )
            };
            spoils(promise, &program(attribute, "noundef"));
            breaks(promise, &program(&format!("noundef {attribute}"), ""));
            clean(&versions(&program(attribute, ""))[1]);
        }
    }
}

#[test]
fn noundef() {
    for flaw in ["undef", "poison"] {
        breaks(
            NoUndef,
            &format!("define void @f(i8 noundef %x) {{ ret void }} main: call void @f(i8 ${{1|{flaw}}})"),
        );
        breaks(NoUndef, &format!("define noundef i8 @f() {{ ret i8 ${{1|{flaw}}} }} main: call i8 @f()"));
    }
}

#[test]
fn objects_have_no_more_alignment_than_they_ask_for() {
    for object in ["alloca i8, align 16", "call ptr @malloc(i64 64)"] {
        let program = "define void @f(ptr noundef align ${16|32} %p) { ret void } main:";
        breaks(Align, &format!("{program} %p = {object}\n call void @f(ptr %p)"));
    }
}

#[test]
fn dereferenceable() {
    breaks(
        Dereferenceable,
        "define void @f(ptr dereferenceable(${4|5}) %p) { ret void } main: call void @f(ptr @g)",
    );
    breaks(Dereferenceable, "define dereferenceable(1) ptr @f() { ret ptr ${@g|null} } main: call ptr @f()");
    breaks(
        Dereferenceable,
        "define void @f(ptr dereferenceable(4) %p) { call void @free(ptr %p) ret void }
         main: %p = call ptr @malloc(i64 4)
         ${|call void @free(ptr %p)}
         call void @f(ptr %p)",
    );
    breaks(
        DereferenceableOrNull,
        "define void @f(ptr dereferenceable_or_null(8) %p) { ret void } main: call void @f(ptr ${null|@g})",
    );
    breaks(
        DereferenceableOrNull,
        "define void @f(ptr dereferenceable_or_null(4) %p) { ret void } main: call void @f(ptr ${null|poison})",
    );
}

#[test]
fn noalias_parameter() {
    let program = |first: &str, second: &str, other: &str| {
        format!(
            "define void @f(ptr noalias %p, ptr %q) {{ {first}\n {second}\n ret void }} main: call void @f(ptr @g, ptr {other})"
        )
    };
    breaks(NoAlias, &program("store i32 1, ptr %p", "load i32, ptr %q", "${@h|@g}"));
    breaks(NoAlias, &program("load i32, ptr %q", "store i32 1, ptr %p", "${@h|@g}"));
    breaks(NoAlias, &program("load i32, ptr %p", "${load i32|store i32 1}, ptr @g", "null"));
    breaks(
        NoAlias,
        &program("store i16 1, ptr %p", "load i8, ptr %q", "getelementptr (i8, ptr @g, i64 ${2|1})"),
    );
}

#[test]
fn noalias_follows_the_pointer_and_ends_with_the_call() {
    breaks(
        NoAlias,
        "define void @inner(ptr noalias %p) { store i32 2, ptr %p ret void }
         define void @f(ptr noalias %p) {
           store i32 1, ptr %p
           store ptr ${%p|@g}, ptr @cell
           %copy = load ptr, ptr @cell
           call void @inner(ptr %copy)
           ret void
         }
         main: call void @f(ptr @g)
         store i32 3, ptr @g",
    );
}

#[test]
fn noalias_holds_for_pointers_made_from_integers() {
    let program = |body: &str, first: &str, second: &str| {
        format!(
            "define void @f(ptr noalias %p, ptr %q) {{ store i32 1, ptr %p\n {body}\n ret void }}
             main: %number = ptrtoint ptr @g to i64
             %again = inttoptr i64 %number to ptr
             call void @f(ptr {first}, ptr {second})"
        )
    };
    breaks(NoAlias, &program("load i32, ptr %q", "%again", "${@h|@g}"));
    breaks(NoAlias, &program("load i32, ptr %q", "@g", "${@h|%again}"));
    breaks(NoAlias, &program("load i32, ptr %q", "%again", "${@h|%again}"));
    let round_trip = "%n = ptrtoint ptr ${%p|%q} to i64\n %r = inttoptr i64 %n to ptr\n load i32, ptr %r";
    breaks(NoAlias, &program(round_trip, "@g", "@g"));
    breaks(NoAlias, &program(round_trip, "%again", "@g"));
}

#[test]
fn noalias_result() {
    breaks(
        NoAlias,
        "define noalias ptr @make() {
           %p = call ptr @malloc(i64 4)
           store ptr ${@g|%p}, ptr @cell
           ret ptr %p
         }
         main: %p = call ptr @make()
         store i32 1, ptr %p
         %q = load ptr, ptr @cell
         load i32, ptr %q",
    );
}

#[test]
fn captures_of_provenance() {
    let program = |captures: &str, later: &str| {
        format!(
            "@cell = internal global ptr null
             define void @keep(ptr captures({captures}) %p) {{ store ptr %p, ptr @cell ret void }}
             main: call void @keep(ptr @g)
             %p = load ptr, ptr @cell
             {later}"
        )
    };
    breaks(Captures, &program("${read_provenance|address}", "load i32, ptr %p"));
    breaks(Captures, &program("${provenance|read_provenance}", "store i32 1, ptr %p"));
    breaks(Captures, &program("${address|provenance}", "icmp eq ptr %p, @h"));
    breaks(Captures, &program("none", "${|load i32, ptr %p}"));
}

#[test]
fn a_call_that_can_tell_nothing_captures_no_address() {
    for attributes in [
        "${nounwind|} willreturn memory(read)",
        "nounwind ${willreturn|} memory(read)",
        "nounwind willreturn ${memory(read)|}",
    ] {
        breaks(
            Captures,
            &format!(
                "define void @f(ptr captures(none) %p) {attributes} {{ ptrtoint ptr %p to i64\n ret void }}
                 main: call void @f(ptr @g)"
            ),
        );
    }
}

#[test]
fn captures_of_the_address() {
    let program = |captures: &str, body: &str| {
        format!(
            "define void @f(ptr captures({captures}) %p) {{ {body}\n ret void }} main: call void @f(ptr @g)"
        )
    };
    breaks(Captures, &program("${address|address_is_null}", "icmp eq ptr %p, @h"));
    breaks(Captures, &program("${address_is_null|none}", "icmp eq ptr %p, null"));
    breaks(Captures, &program("${address|provenance}", "ptrtoint ptr %p to i64"));
    breaks(Captures, &program("none", "load ${|volatile} i32, ptr %p"));
    breaks(
        Captures,
        &program("none", "%end = getelementptr i8, ptr ${%p|@g}, i64 4\n icmp ult ptr %p, %end"),
    );
}

#[test]
fn a_callee_that_is_promised_no_null_learns_nothing_from_a_test() {
    breaks(
        Captures,
        "define void @inner(ptr captures(none) ${dereferenceable(4)|} %p) { icmp eq ptr %p, null ret void }
         define void @outer(ptr captures(none) %p) { call void @inner(ptr %p) ret void }
         main: call void @outer(ptr @g)",
    );
    breaks(
        Captures,
        "define void @inner(ptr ${nonnull|} %p) { icmp eq ptr %p, null ret void }
         define void @outer(ptr captures(none) %p) {
           %far = getelementptr i8, ptr %p, i64 4096
           call void @inner(ptr captures(none) %far)
           ret void
         }
         main: call void @outer(ptr @g)",
    );
}

#[test]
fn a_callee_that_can_tell_nothing_keeps_its_callers_promise() {
    breaks(
        Captures,
        "define void @inner(ptr %p) nounwind willreturn ${memory(none)|} { ptrtoint ptr %p to i64 ret void }
         define void @outer(ptr captures(none) %p) { call void @inner(ptr %p) ret void }
         main: call void @outer(ptr @g)",
    );
}

#[test]
fn a_readonly_noalias_parameter_is_not_written_by_way_of_an_integer() {
    breaks(
        NoAlias,
        "define void @f(ptr noalias ${|readonly} %p) {
           %address = ptrtoint ptr %p to i64
           %again = inttoptr i64 %address to ptr
           store i32 1, ptr %again
           load i32, ptr %p
           ret void
         }
         main: call void @f(ptr @g)",
    );
}

#[test]
fn captures_none_leaves_no_copy() {
    breaks(
        Captures,
        "define void @f(ptr captures(none) %p) {
           %own = alloca ptr
           store ptr %p, ptr %own
           call void @llvm.memcpy(ptr @cell, ptr %own, i64 8, i1 false)
           ${store ptr null, ptr @cell|}
           ret void
         }
         main: call void @f(ptr @g)",
    );
}

#[test]
fn captures_none_leaves_no_copy_in_an_allocation_that_is_returned() {
    breaks(
        Captures,
        "define ptr @f(ptr captures(none) %p) {
           %box = call ptr @malloc(i64 8)
           store ptr %p, ptr %box
           ret ptr ${null|%box}
         }
         main: call ptr @f(ptr @g)",
    );
}

#[test]
fn captures_through_the_result() {
    let program = |captures: &str| {
        format!(
            "define ptr @f(ptr captures({captures}) %p) {{ ret ptr %p }}
             main: %p = call ptr @f(ptr @g)
             store i32 1, ptr %p"
        )
    };
    breaks(Captures, &program("${ret: address, provenance|none}"));
    breaks(Captures, &program("ret: ${provenance|address, read_provenance}"));
}

#[test]
fn access_through_a_parameter() {
    let program = |attribute: &str, access: &str| {
        format!(
            "define i32 @inner(ptr %p) {{ {access} }}
             define i32 @f(ptr {attribute} %p) {{ %v = call i32 @inner(ptr %p) ret i32 %v }}
             main: %v = call i32 @f(ptr @g)
             store i32 0, ptr @g
             ret i32 %v"
        )
    };
    breaks(ReadOnly, &program("readonly", "store i32 1, ptr ${@g|%p} ret i32 0"));
    breaks(ReadNone, &program("${readonly|readnone}", "load i32, ptr %p ret i32 0"));
    spoils(WriteOnly, &program("writeonly", "store ${i32|i16} 1, ptr %p %v = load i32, ptr %p ret i32 %v"));
    spoils(
        Initializes,
        &program("initializes((0, 2))", "store ${i16|i8} 1, ptr %p %v = load i32, ptr %p ret i32 %v"),
    );
    breaks(Initializes, &program("initializes((0, 4))", "store ${|volatile} i32 1, ptr %p ret i32 0"));
}

#[test]
fn what_is_left_in_an_argument() {
    let program = |attribute: &str| {
        format!(
            "define void @f(ptr {attribute} %p) {{ store i16 1, ptr %p ret void }}
             main: call void @f(ptr @g)
             %v = load i32, ptr @g
             ret i32 %v"
        )
    };
    spoils(Initializes, &program("initializes((0, ${2|4}))"));
    spoils(DeadOnReturn, &program("${dead_on_unwind|dead_on_return}"));
    spoils(
        DeadOnUnwind,
        "define void @f(ptr ${|dead_on_unwind} %p) personality ptr @personality { store i32 1, ptr %p resume i8 0 }
         main: invoke void @f(ptr @g) to label %done unwind label %pad
         pad: landingpad i8 cleanup
         br label %done
         done: %v = load i32, ptr @g
         ret i32 %v",
    );
}

#[test]
fn only_what_is_written_through_a_dead_argument_dies() {
    spoils(
        DeadOnReturn,
        "define void @f(ptr dead_on_return %dead, ptr dead_on_unwind %other) { store i32 1, ptr ${%other|%dead} ret void }
         main: call void @f(ptr @g, ptr @g)
         %v = load i32, ptr @g
         ret i32 %v",
    );
}

#[test]
fn writable() {
    breaks(
        Writable,
        "@g = ${global|constant} i32 0
         define void @f(ptr writable dereferenceable(4) %p) { ret void } main: call void @f(ptr @g)",
    );
}

#[test]
fn writable_needs_a_call_that_may_write_its_arguments() {
    breaks(
        Writable,
        "define void @f(ptr writable dereferenceable(4) %p) { ret void }
         main: call void @f(ptr @g) memory(argmem: ${write|read})",
    );
}

#[test]
fn returned() {
    breaks(Returned, "define i8 @f(i8 returned %a, i8 %b) { ret i8 %b } main: call i8 @f(i8 1, i8 ${1|2})");
}

#[test]
fn memory_by_location() {
    let program = |effects: &str, body: &str| {
        format!(
            "@fixed = constant i32 1
             declare ptr @__errno_location() memory(none)
             define void @inner(ptr %p) {{ {body}\n ret void }}
             define void @f(ptr %p) memory({effects}) {{ call void @inner(ptr %p) ret void }}
             main: call void @f(ptr @g)"
        )
    };
    breaks(Memory, &program("${readwrite|read}", "store i32 7, ptr @g"));
    breaks(Memory, &program("argmem: ${write|read}", "store i32 7, ptr %p"));
    breaks(Memory, &program("argmem: readwrite", "load i32, ptr ${%p|@g}"));
    breaks(Memory, &program("readwrite, argmem: none", "load i32, ptr ${@g|%p}"));
    breaks(Memory, &program("none", "load i32, ptr ${@fixed|@g}"));
    breaks(Memory, &program("none", "%own = alloca i32 store i32 1, ptr ${%own|%p}"));
    breaks(Memory, &program("${inaccessiblemem: readwrite|read}", "call i32 @putchar(i32 10)"));
    breaks(
        Memory,
        &program("errnomem: ${write|read}", "%e = call ptr @__errno_location() store i32 0, ptr %e"),
    );
    let branch = "%v = load i1, ptr @h br i1 %v, label %next, label %next next:";
    spoils(Memory, &program("write", &format!("${{store i1 0, ptr @h|}} {branch}")));
}

#[test]
fn memory_of_an_outer_call_binds_the_arguments_of_an_inner_one() {
    breaks(
        Memory,
        "define void @set(ptr %p) memory(argmem: write) { store i32 1, ptr %p ret void }
         define void @f(ptr %p) memory(argmem: write) { call void @set(ptr ${%p|@g}) ret void }
         main: call void @f(ptr @g)",
    );
}

#[test]
fn a_private_block_is_no_effect() {
    breaks(
        Memory,
        "define ptr @f() memory(none) {
           %p = call ptr @malloc(i64 4)
           store i32 1, ptr %p
           ${call void @free(ptr %p) ret ptr null|ret ptr %p}
         }
         main: call ptr @f()",
    );
}

#[test]
fn nofree() {
    for (parameter, function) in [("nofree", ""), ("", "nofree")] {
        breaks(
            NoFree,
            &format!(
                "define void @f(ptr {parameter} %p) {function} {{
                   %own = call ptr @malloc(i64 1)
                   call void @free(ptr ${{%own|%p}})
                   ret void
                 }}
                 main: %p = call ptr @malloc(i64 1)
                 call void @f(ptr %p)"
            ),
        );
    }
}

#[test]
fn nosync() {
    for operation in [
        "load ${|volatile} i32, ptr @g",
        "load atomic i32, ptr @g ${monotonic|acquire}, align 4",
        "cmpxchg ptr @g, i32 0, i32 1 monotonic ${monotonic|seq_cst}",
        "fence ${syncscope(\"singlethread\")|} seq_cst",
    ] {
        breaks(NoSync, &format!("define void @f() nosync {{ {operation}\n ret void }} main: call void @f()"));
    }
}

#[test]
fn nounwind() {
    for (function, site) in [("${|nounwind}", ""), ("", "${|nounwind}")] {
        breaks(
            NoUnwind,
            &format!(
                "define void @throw() personality ptr @personality {{ resume i8 0 }}
                 define void @f() {function} {{ call void @throw() {site} ret void }}
                 main: invoke void @f() to label %done unwind label %pad
                 pad: landingpad i8 catch ptr null
                 br label %done
                 done:"
            ),
        );
    }
}

#[test]
fn norecurse() {
    breaks(
        NoRecurse,
        "define void @nothing(ptr %next) { ret void }
         define void @through(ptr %next) { call void %next(ptr @nothing) ret void }
         define void @f(ptr %next) norecurse { call void %next(ptr ${@nothing|@f}) ret void }
         main: call void @f(ptr @through)
         call void @f(ptr @through)",
    );
    breaks(
        NoRecurse,
        "define void @nothing(ptr %next) { ret void }
         define void @outer(ptr %next) { call void %next(ptr @nothing) ret void }
         define void @f(ptr %next) ${|norecurse} { call void @outer(ptr %next) ret void }
         main: call void @outer(ptr @f)",
    );
}

#[test]
fn noreturn_and_willreturn() {
    breaks(
        NoReturn,
        "define void @f() noreturn { ${call void @exit(i32 0)|} ret void } main: call void @f()",
    );
    breaks(
        WillReturn,
        "define void @f() willreturn { ${|call void @exit(i32 0)} ret void } main: call void @f()",
    );
    breaks(
        WillReturn,
        "define void @f() ${nounwind|willreturn} { call void @longjmp(ptr @jump, i32 1) unreachable }
         main: %r = call i32 @_setjmp(ptr @jump)
         switch i32 %r, label %done [i32 0, label %first]
         first: call void @f()
         unreachable
         done:",
    );
}

#[test]
fn the_library_is_held_to_its_declarations() {
    breaks(
        Captures,
        "@text = constant [2 x i8] c\"a\\00\"
         declare ptr @strchr(ptr captures(${ret: address, provenance|none}), i32) memory(argmem: read)
         main: call ptr @strchr(ptr @text, i32 97)",
    );
}

#[test]
fn byval_passes_a_copy() {
    let program = "define i32 @f(ptr byval(i32) %p) memory(argmem: read) {
          %old = load i32, ptr %p
          store i32 100, ptr %p
          ret i32 %old
        }
        main: %old = call i32 @f(ptr byval(i32) @g)
        %now = load i32, ptr @g
        %sum = add i32 %old, %now
        ret i32 %sum";
    assert_eq!(clean(&with_main(program)).0, 14);
}

#[test]
fn calls_must_fit_their_callee() {
    breaks(Target, "define void @f(i32 %x) { ret void } main: call void @f(${i32 1, i32 2|i64 1})");
    breaks(Target, "define fastcc void @f() { ret void } main: call ${fastcc|} void @f()");
    breaks(Target, "define void @f() { ret void } main: call void ${@f|@g}()");
}

#[test]
fn a_tail_call_leaves_the_callers_stack_alone() {
    breaks(
        Tail,
        "define void @f() { %p = load ptr, ptr @cell store i8 0, ptr %p ret void }
         main: %p = alloca i8 store ptr %p, ptr @cell
         tail call i32 @putchar(i32 10)
         ${|tail} call void @f()",
    );
    breaks(Tail, "%p = alloca i32 tail call void @llvm.memset(ptr ${@g|%p}, i8 0, i64 4, i1 false)");
}

#[test]
fn speculated_code_breaks_a_promise_only_if_its_result_is_used() {
    let cases = [
        (ReadNone, "readnone", "", "%x = load i1, ptr %p"),
        (Memory, "", "memory(none)", "%x = load i1, ptr %p"),
        (Memory, "", "memory(argmem: read)", "%x = load i1, ptr @h"),
        (NoAlias, "noalias", "", "store i1 true, ptr %p\n %x = load i1, ptr @g"),
        (Captures, "captures(none)", "", "%x = icmp eq ptr %p, @h"),
        (Captures, "captures(none)", "", "%x = ptrtoint ptr %p to i1"),
    ];
    for (promise, parameter, function, body) in cases {
        let [unused, used] = versions(&format!(
            "define void @use(i1 ${{|noundef}} %x) {{ ret void }}
             define void @f(ptr {parameter} %p) {function} {{ {body}\n call void @use(i1 %x) ret void }}
             main: call void @f(ptr @g)"
        ));
        let breaches =
            |text, level| run(&parse(text), &options(|options| options.strictness = level)).breaches;
        assert_eq!(breaches(&unused, Strictness::Undefined)[0].promise, promise, "{unused}");
        assert!(breaches(&unused, Strictness::Speculative).is_empty(), "{unused}");
        let cause = breaches(&used, Strictness::Speculative)[0].cause;
        assert_eq!(cause.map(|cause| cause.promise), Some(promise), "{used}");
    }
}

#[test]
fn a_null_test_outside_the_object_shows_the_address() {
    let program = |argument: &str, offset: &str| {
        format!(
            "define void @f(ptr captures(address_is_null) %p) {{
               %q = getelementptr i8, ptr %p, i64 {offset}
               icmp eq ptr %q, null
               ret void
             }}
             main: call void @f(ptr {argument})"
        )
    };
    breaks(Captures, &program("@g", "${4|5}"));
    breaks(Captures, &program("getelementptr (i8, ptr @g, i64 64)", "${0|1}"));
}
