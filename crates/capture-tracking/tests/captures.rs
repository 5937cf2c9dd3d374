//! What each kind of use lets out of a pointer, and from when on.

use llume_capture_tracking::{CaptureTracker, Captured, Link, Way};
use llume_flow::Flow;
use llume_ir::{Components, Func, InstId, Module};

/// A function `@f` with the local `%p` and the parameters `%other` and `%c`, which goes on with `body`.
fn module(body: &str) -> Module {
    let text = format!(
        "@kept = global ptr null
         declare void @unknown(ptr)
         declare void @borrows(ptr captures(none))
         declare void @compares(ptr captures(address))
         declare ptr @hands_back(ptr captures(ret: address, provenance))
         define ptr @f(ptr %other, i1 %c) {{
           %p = alloca [4 x i32]
           {body}
         }}"
    );
    llume_text::parse(text).unwrap()
}

fn inst(func: Func, name: &str) -> InstId {
    func.find(name).unwrap().as_inst().unwrap()
}

/// How the address of `%p` gets out, and how its provenance does.
fn ways(body: &str) -> [Option<Way>; 2] {
    let module = module(&if body.contains("ret ") { body.into() } else { format!("{body}\n ret ptr null") });
    let func = module.find_func("f").unwrap();
    let mut tracker = CaptureTracker::new(func);
    [Components::ADDRESS, Components::PROVENANCE].map(|wanted| {
        match tracker.escape(func.find("p").unwrap(), wanted) {
            Captured::No => None,
            Captured::By(escape) => Some(escape.how),
            Captured::Untracked => panic!("a small body is always tracked"),
        }
    })
}

#[test]
fn accesses_let_nothing_out() {
    for body in [
        "store i32 1, ptr %p\n %v = load i32, ptr %p",
        "store ptr %other, ptr %p",
        "%old = atomicrmw add ptr %p, i32 1 seq_cst",
        "call void @borrows(ptr %p)",
        "%same = call ptr @hands_back(ptr %p)\n store i32 1, ptr %same",
    ] {
        assert_eq!(ways(body), [None, None], "{body}");
    }
}

#[test]
fn some_uses_show_only_the_address() {
    for (body, way) in
        [("%same = icmp eq ptr %p, %other", Way::Compared), ("call void @compares(ptr %p)", Way::Passed)]
    {
        assert_eq!(ways(body), [Some(way), None], "{body}");
    }
}

#[test]
fn other_uses_let_everything_out_also_through_derived_pointers() {
    for (body, way) in [
        ("store ptr %p, ptr @kept", Way::Stored),
        ("%old = cmpxchg ptr @kept, ptr null, ptr %p seq_cst seq_cst", Way::Stored),
        ("store volatile i32 1, ptr %p", Way::Volatile),
        ("%number = ptrtoint ptr %p to i64", Way::Converted),
        ("%field = getelementptr i32, ptr %p, i64 1\n call void @unknown(ptr %field)", Way::Passed),
        ("%either = select i1 %c, ptr %p, ptr %other\n ret ptr %either", Way::Returned),
        ("%same = call ptr @hands_back(ptr %p)\n store ptr %same, ptr @kept", Way::Stored),
    ] {
        assert_eq!(ways(body), [Some(way), Some(way)], "{body}");
    }
}

#[test]
fn returning_is_told_from_other_captures() {
    let module = module("ret ptr %p");
    let func = module.find_func("f").unwrap();
    let (mut tracker, p) = (CaptureTracker::new(func), func.find("p").unwrap());
    let captures = tracker.captures(p);
    assert_eq!((captures.other, captures.returned), (Components::NONE, Components::ALL));
    assert!(tracker.captured_within(&Flow::new(func), p, Components::ALL).is_no());
}

#[test]
fn an_escape_counts_from_where_it_happens_and_in_later_iterations() {
    let module = module(
        "%before = load i32, ptr %p
         br label %loop
       loop:
         %early = load i32, ptr %p
         %call = call ptr %other(ptr %p)
         br i1 %c, label %loop, label %done
       done:
         %after = load i32, ptr %p
         ret ptr null",
    );
    let func = module.find_func("f").unwrap();
    let (flow, mut tracker, p) = (Flow::new(func), CaptureTracker::new(func), func.find("p").unwrap());
    let is_private = ["before", "early", "after"]
        .map(|at| tracker.captured_before(&flow, p, inst(func, at), Components::ALL).is_no());
    assert_eq!(is_private, [true, false, false]);
    assert_eq!(tracker.earliest_escape(&flow, p, Components::ALL), Some(inst(func, "call")));
}

#[test]
fn an_escape_on_one_branch_does_not_reach_the_other() {
    let module = module(
        "br i1 %c, label %keeps, label %reads
       keeps:
         %call = call ptr %other(ptr %p)
         ret ptr null
       reads:
         %v = load i32, ptr %p
         ret ptr null",
    );
    let func = module.find_func("f").unwrap();
    let (flow, mut tracker, p) = (Flow::new(func), CaptureTracker::new(func), func.find("p").unwrap());
    assert!(tracker.captured_by_end_of(&flow, p, inst(func, "v"), Components::ALL).is_no());
    assert!(tracker.captured_before(&flow, p, inst(func, "call"), Components::ALL).is_no());
    assert!(!tracker.captured_by_end_of(&flow, p, inst(func, "call"), Components::ALL).is_no());
}

#[test]
fn observers_are_listed_only_if_nothing_else_sees_the_address() {
    let observers = |more: &str| {
        let module = module(&format!("%same = icmp eq ptr %p, %other\n {more}\n ret ptr null"));
        let func = module.find_func("f").unwrap();
        let found = CaptureTracker::new(func).observers(func.find("p").unwrap()).ok()?;
        Some(found.iter().map(|it| (it.compare == inst(func, "same"), it.link)).collect::<Vec<_>>())
    };
    assert_eq!(observers(""), Some(vec![(true, Link::Same)]));
    assert_eq!(observers("%less = icmp ult ptr %p, %other"), None);
}

#[test]
fn an_escape_is_explained_step_by_step() {
    let module =
        module("%either = select i1 %c, ptr %p, ptr %other\n store ptr %either, ptr @kept\n ret ptr null");
    let func = module.find_func("f").unwrap();
    let (mut tracker, p) = (CaptureTracker::new(func), func.find("p").unwrap());
    let Captured::By(escape) = tracker.escape(p, Components::PROVENANCE) else { panic!("it escapes") };
    let reasons: Vec<_> = tracker.explain(p, escape).iter().map(|step| step.reason.name).collect();
    assert_eq!(reasons, ["merged", "stored-to-global"]);
}

#[test]
fn the_number_of_uses_has_no_limit() {
    let loads = "load i32, ptr %p\n".repeat(5000);
    assert_eq!(ways(&loads), [None, None]);
    assert_eq!(ways(&(loads + "store ptr %p, ptr @kept")), [Some(Way::Stored); 2]);
}
