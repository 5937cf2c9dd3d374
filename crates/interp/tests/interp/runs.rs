//! Limits, strictness, going on after a breach, and the observer.

use llume_interp::{
    Access, AccessKind, End, Frame, Limit, Observer, Promise, Scalar, Strictness, run, run_observed,
};
use llume_ir::InstId;

use crate::{breaks, clean, options, outcome, parse, with_main};

fn limit_of(source: &str) -> Option<Limit> {
    match outcome(&with_main(source)).end {
        End::Limit { limit, .. } => Some(limit),
        _ => None,
    }
}

#[test]
fn limits() {
    assert_eq!(limit_of("br label %loop loop: br label %loop never:"), Some(Limit::Steps));
    assert_eq!(limit_of("call ptr @malloc(i64 1000000000000)"), Some(Limit::Memory));
    assert_eq!(limit_of("alloca i64, i64 -1"), Some(Limit::Memory));
    assert_eq!(
        limit_of("@big = global [4294967295 x i64] zeroinitializer main:\n ret i32 0"),
        Some(Limit::Memory)
    );
    let endless =
        run(&parse(&with_main("call i32 @main()")), &options(|options| options.max_memory = 1 << 20));
    assert!(matches!(endless.end, End::Limit { limit: Limit::Memory, .. }));
}

#[test]
fn what_is_not_modelled_is_an_error_only_when_reached() {
    for (instruction, expected) in [
        ("call i32 @system(ptr null)", "a call of @system"),
        ("load i32, ptr @elsewhere", "the contents of @elsewhere"),
        ("call void asm \"syscall\", \"\"()", "inline assembly"),
        ("add i256 1, 1", "integers of more than 128 bits"),
        ("load [4294967295 x i8], ptr @g", "values of more than 16384 elements"),
        ("call i64 @llvm.readcyclecounter()", "the intrinsic @llvm.readcyclecounter"),
    ] {
        let program = |reached: bool| {
            with_main(&format!(
                "declare i32 @system(ptr) @elsewhere = external global i32
                 main: br i1 {reached}, label %odd, label %done odd: {instruction} br label %done done:"
            ))
        };
        clean(&program(false));
        assert!(
            matches!(outcome(&program(true)).end, End::Unsupported { what, .. } if what == expected),
            "{expected}"
        );
    }
}

/// Passes one pointer down `depth` calls, each with promises about it.
fn deep_recursion(depth: u32, bottom: &str) -> String {
    format!(
        "define void @down(ptr readonly captures(none) %p, i32 %n) memory(argmem: read) {{
           load i32, ptr %p
           switch i32 %n, label %more [i32 0, label %done]
         more:
           %less = sub i32 %n, 1
           call void @down(ptr %p, i32 %less)
           ret void
         done:
           {bottom}
           ret void
         }}
         main: call void @down(ptr @g, i32 {depth})"
    )
}

#[test]
fn recursion_needs_no_host_stack() {
    breaks(Promise::ReadOnly, &deep_recursion(200_000, "${|store i32 0, ptr %p}"));
}

#[test]
fn a_ban_outlasts_the_collection_of_tags() {
    breaks(
        Promise::Captures,
        "define void @keep(ptr captures(${provenance|address}) %p) { store ptr %p, ptr @cell ret void }
         define void @churn(ptr readonly %p) { alloca i8 ret void }
         main: entry: call void @keep(ptr @g)
         br label %loop
         loop: %n = phi i32 [ 50000, %entry ], [ %less, %loop ]
         call void @churn(ptr @h)
         %less = sub i32 %n, 1
         switch i32 %less, label %loop [i32 0, label %done]
         done: %p = load ptr, ptr @cell
         load i32, ptr %p",
    );
}

#[test]
fn keeping_going_lists_each_place_once() {
    let module = parse(&with_main(
        "define void @f(ptr nonnull %p) { load i8, ptr %p ret void }
         define void @twice() { call void @f(ptr null) ret void }
         main: call void @twice() call void @twice()
         %wrapped = add nuw i32 -1, 6
         ret i32 %wrapped",
    ));
    let listed = |strictness| {
        let outcome =
            run(&module, &options(|options| (options.keep_going, options.strictness) = (true, strictness)));
        assert_eq!((&outcome.end, outcome.clean_exit()), (&End::Exit(5), None));
        outcome.breaches.iter().map(|breach| breach.promise.name()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(listed(Strictness::Undefined), "defined-value provenance defined-value");
    assert_eq!(listed(Strictness::Attributes), "nonnull defined-value provenance defined-value");
    assert_eq!(listed(Strictness::Flags), "nonnull defined-value provenance nuw defined-value");
}

#[derive(Default)]
struct Log(Vec<String>);

impl Observer for Log {
    fn enter(&mut self, frame: Frame) {
        self.0.push(format!("enter {}", frame.depth));
    }

    fn argument(&mut self, _: Frame, index: usize, value: &[Scalar]) {
        self.0.push(format!("argument {index} at {}", value[0].offset));
    }

    fn value(&mut self, _: Frame, _: InstId, value: &[Scalar]) {
        let lanes: Vec<_> = value.iter().map(|lane| (lane.bits, lane.undef, lane.poison)).collect();
        self.0.push(format!("{lanes:?}"));
    }

    fn access(&mut self, frame: Frame, access: &Access) {
        assert!(access.kind == AccessKind::Write && access.object.predates(frame));
        self.0.push(format!("write {}", access.size));
    }

    fn leave(&mut self, frame: Frame) {
        self.0.push(format!("leave {}", frame.depth));
    }
}

#[test]
fn the_observer_sees_values_and_accesses() {
    let module = parse(&with_main(
        "define <3 x i2> @f(ptr %p) { store i16 0, ptr %p ret <3 x i2> <i2 1, i2 undef, i2 poison> }
         main: call <3 x i2> @f(ptr getelementptr (i8, ptr @g, i64 2))",
    ));
    let (mut log, options) = (Log::default(), options(|_| {}));
    assert_eq!(run_observed(&module, &options, &mut log), run(&module, &options));
    let value = "[(1, 0, false), (0, 3, false), (0, 0, true)]";
    assert_eq!(log.0, ["enter 0", "enter 1", "argument 0 at 2", "write 2", "leave 1", value, "leave 0"]);
}

#[test]
fn the_functions_without_a_model_are_listed() {
    let module = parse(&with_main(
        "declare i32 @getuid() declare extern_weak void @optional() declare void @llvm.trap()
         main: call void @free(ptr null)",
    ));
    let listed = llume_interp::unmodelled_functions(&module);
    assert_eq!(listed, [module.context().find_global("getuid").unwrap()]);
}

#[test]
fn a_report_says_where_the_memory_was_allocated_and_freed() {
    let helpers = "define ptr @make() { %p = call ptr @malloc(i64 4) ret ptr %p }
        define void @drop(ptr %p) { call void @free(ptr %p) ret void }
        define ptr @dangle() { %p = alloca i8 ret ptr %p }";
    let [made, freed] = ["the memory was allocated here: make main", "the memory was freed here: drop main"];
    for (body, expected) in [
        ("%p = call ptr @make() load i64, ptr %p", vec![made]),
        (
            "%p = call ptr @make() call void @drop(ptr %p) call ptr @malloc(i64 4) load i8, ptr %p",
            vec![made, freed],
        ),
        ("%p = call ptr @make() call void @drop(ptr %p) call void @free(ptr %p)", vec![made, freed]),
        ("%p = call ptr @dangle() load i8, ptr %p", vec!["the memory was allocated here: dangle"]),
        ("load i64, ptr @g", vec![]),
    ] {
        let module = parse(&with_main(&format!("{helpers} main: {body}")));
        let name = |place: &llume_interp::Place| {
            module.context().global_name(place.function).escape_ascii().to_string()
        };
        let notes = &run(&module, &options(|_| {})).breaches[0].notes;
        let spell = |note: &llume_interp::Note| {
            format!("{}: {}", note.text, Vec::from_iter(note.stack.iter().map(name)).join(" "))
        };
        assert_eq!(Vec::from_iter(notes.iter().map(spell)), expected);
    }
}

#[test]
fn dereferenceable_lasts_only_on_request() {
    let release = "define void @release(ptr %p) { call void @free(ptr %p) ret void }";
    for (promise, template) in [
        (
            Promise::Dereferenceable,
            "define void @f(ptr ${|dereferenceable(4)} %p) { call void @release(ptr %p) ret void }
             main: %p = call ptr @malloc(i64 4) call void @f(ptr dereferenceable(4) %p)",
        ),
        (
            Promise::DereferenceableOrNull,
            "define ptr @f(ptr dereferenceable(4) %p) { ret ptr %p }
             define ptr @inner(ptr %p) { %q = call dereferenceable(4) ptr @f(ptr %p) ret ptr %q }
             main: %p = call ptr @malloc(i64 4)
             %q = call ${|dereferenceable_or_null(4)} ptr @inner(ptr %p) call void @release(ptr %q)",
        ),
    ] {
        let [kept, broken] = crate::versions(&format!("{release} {template}"));
        let first_breach = |source: &str| {
            let outcome = run(&parse(source), &options(|options| options.lasting_dereferenceable = true));
            outcome.breaches.first().map(|breach| breach.promise)
        };
        assert_eq!((first_breach(&kept), first_breach(&broken)), (None, Some(promise)));
        clean(&broken);
    }
}
