//! Each rule is tested on one program in two versions. `${kept|broken}` marks where they differ.

mod attributes;
mod library;
mod memory;
mod metadata;
mod runs;
mod threads;
mod unwinding;
mod values;

use llume_interp::{End, Options, Outcome, Promise, Strictness, run};
use llume_ir::Module;

/// Declared for each test that names them and does not declare them itself.
const DECLARATIONS: &[&str] = &[
    "declare ptr @malloc(i64)",
    "declare ptr @calloc(i64, i64)",
    "declare ptr @realloc(ptr, i64)",
    "declare void @free(ptr)",
    "declare void @exit(i32)",
    "declare i32 @printf(ptr, ...)",
    "declare i32 @putchar(i32)",
    "declare i32 @_setjmp(ptr) returns_twice",
    "declare void @longjmp(ptr, i32)",
    "declare ptr @__cxa_allocate_exception(i64)",
    "declare void @__cxa_throw(ptr, ptr, ptr)",
    "declare ptr @__cxa_begin_catch(ptr)",
    "declare void @__cxa_end_catch()",
    "declare i32 @personality(...)",
    "@g = global i32 7",
    "@h = global i32 8",
    "@cell = global ptr null",
    "@jump = global [25 x i64] zeroinitializer",
];

fn parse(source: &str) -> Module {
    let mut text = source.to_owned();
    for declaration in DECLARATIONS {
        let name = declaration.split([' ', '(']).find(|word| word.starts_with('@')).unwrap();
        let declares = |rest: &str| rest.split_inclusive('(').next().unwrap().ends_with(&format!("{name}("));
        let is_declared =
            source.split("declare ").skip(1).any(declares) || source.contains(&format!("{name} ="));
        if source.contains(name) && !is_declared {
            text = format!("{text}\n{declaration}");
        }
    }
    let module = llume_text::parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    llume_verify::verify(&module).unwrap_or_else(|faults| panic!("{}\n{text}", faults[0].message));
    module
}

fn options(set: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    options.max_steps = 10_000_000;
    set(&mut options);
    options
}

fn outcome(source: &str) -> Outcome {
    run(&parse(source), &options(|_| {}))
}

/// The exit code and the output of a program that must run cleanly.
#[track_caller]
fn clean(source: &str) -> (i32, String) {
    let module = parse(source);
    let outcome = run(&module, &options(|_| {}));
    let code = outcome.clean_exit().unwrap_or_else(|| panic!("{}\n{source}", outcome.describe(&module)));
    (code, String::from_utf8(outcome.stdout).unwrap())
}

/// A module whose `main` is `body`, which is the last thing in `source` and follows `main:`.
fn with_main(source: &str) -> String {
    let (before, body) = source.split_once("main:").unwrap_or(("", source));
    let ending =
        if body.trim_end().lines().last().unwrap().trim().starts_with("ret ") { "" } else { "ret i32 0" };
    format!("{before}\ndefine i32 @main() personality ptr @personality {{\n{body}\n{ending}\n}}")
}

fn versions(template: &str) -> [String; 2] {
    assert!(template.contains("${"), "the versions must differ");
    [0, 1].map(|version| {
        let mut parts = template.split("${");
        let start = parts.next().unwrap().to_owned();
        with_main(&parts.fold(start, |text, part| {
            let (choices, rest) = part.split_once('}').unwrap();
            text + choices.split('|').nth(version).unwrap() + rest
        }))
    })
}

/// The first version is clean, and the second is undefined because of `promise`.
#[track_caller]
fn breaks(promise: Promise, template: &str) {
    let [kept, broken] = versions(template);
    clean(&kept);
    let module = parse(&broken);
    let outcome = run(&module, &options(|_| {}));
    let found = outcome.breaches.first().map(|breach| breach.promise);
    assert_eq!(
        (found, &outcome.end),
        (Some(promise), &End::Breach),
        "{}\n{broken}",
        outcome.describe(&module)
    );
}

/// The first version is clean even when strict, and the second uses a value that `promise` has spoiled.
#[track_caller]
fn spoils(promise: Promise, template: &str) {
    let [kept, broken] = versions(template);
    let module = parse(&kept);
    let strict = run(&module, &options(|options| options.strictness = Strictness::Flags));
    assert!(strict.clean_exit().is_some(), "{}\n{kept}", strict.describe(&module));
    let module = parse(&broken);
    let outcome = run(&module, &options(|_| {}));
    let cause = outcome.breaches.first().and_then(|breach| breach.cause);
    assert_eq!(cause.map(|cause| cause.promise), Some(promise), "{}\n{broken}", outcome.describe(&module));
}
