//! Answers do not depend on how long a chain or a cycle is, and need no stack for it.

use std::fmt::Write;

use llume_flow::Flow;
use llume_ir::{InstId, Value};
use llume_value_tracking::{Objects, ValueTracker};

const LENGTH: usize = 20_000;

/// Asks about what `@f` returns. `link` is repeated with `{i}` counting up and `{j}` one ahead.
fn ask<R>(
    start: &str,
    link: &str,
    count: usize,
    end: &str,
    query: impl Fn(&mut ValueTracker, Value, InstId) -> R,
) -> R {
    let mut text = format!("{start}\n");
    for i in 0..count {
        writeln!(text, "{}", link.replace("{i}", &i.to_string()).replace("{j}", &(i + 1).to_string()))
            .unwrap();
    }
    text += end;
    let module = llume_text::parse(text.replace("{n}", &count.to_string()).as_bytes()).unwrap();
    let func = module.find_func("f").unwrap();
    let ret = func.all_insts().last().unwrap();
    query(&mut ValueTracker::new(&Flow::new(func)), func.operands(ret)[0], ret)
}

#[test]
fn a_long_cycle_stays_even_and_defined() {
    let start = "define i32 @f(i1 %more) { e: br label %l l: %v0 = phi i32 [0, %e], [%v{n}, %l]";
    let end = "br i1 %more, label %l, label %x x: ret i32 %v{n} }";
    let (zeros, defined) = ask(start, "%v{j} = add i32 %v{i}, 6", LENGTH + 1, end, |tracker, value, at| {
        (tracker.facts(value).unwrap().bits().trailing_zeros(), tracker.is_well_defined(value, at))
    });
    assert_eq!((zeros, defined), (1, true));
}

#[test]
fn a_long_chain_of_offsets_adds_up() {
    let link = "%p{j} = getelementptr inbounds i16, ptr %p{i}, i64 1";
    let split = ask("define ptr @f(ptr %p0) {", link, LENGTH, "ret ptr %p{n} }", |tracker, value, _| {
        tracker.constant_offset(value)
    });
    assert!(split.base.as_arg().is_some() && split.inbounds);
    assert_eq!(split.offset, 2 * LENGTH as i64);
}

#[test]
fn a_long_ladder_of_tests_adds_up() {
    let link = "b{i}: %c{i} = icmp eq i32 %x, {i} br i1 %c{i}, label %s{i}, label %b{j} s{i}: unreachable";
    let bounds = ask("define i32 @f(i32 %x) {", link, LENGTH, "b{n}: ret i32 %x }", |tracker, value, at| {
        tracker.facts_at(value, at).unwrap().unsigned_bounds()
    });
    assert_eq!(bounds, (LENGTH as u128, u32::MAX.into()));
}

#[test]
fn objects_are_named_up_to_the_capacity() {
    let link = "%slot{i} = alloca i8 %p{j} = select i1 %c, ptr %p{i}, ptr %slot{i}";
    let named = |slots| {
        ask("define ptr @f(ptr %p0, i1 %c) {", link, slots, "ret ptr %p{n} }", |tracker, value, _| {
            tracker.underlying_objects(value).map(|objects| objects.len())
        })
    };
    assert_eq!(named(Objects::CAPACITY - 1), Some(Objects::CAPACITY));
    assert_eq!(named(Objects::CAPACITY), None);
}
