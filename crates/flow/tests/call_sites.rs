//! The calls of each function.

use llume_flow::{CallSites, GlobalUses};

#[test]
fn calls_are_listed_by_callee_in_the_order_of_the_module() {
    let module = llume_text::parse(
        "declare void @leaf()
         define void @first(ptr %other) {\n call void @leaf()\n call void %other()\n call void @leaf()\n ret void\n }
         define void @second() {\n call void @first(ptr @second)\n call void @leaf()\n ret void\n }",
    )
    .unwrap();
    let (cx, calls) = (module.context(), CallSites::new(&GlobalUses::new(&module)));
    let callers = |name| {
        Vec::from_iter(calls.of(cx.find_global(name).unwrap()).iter().map(|call| cx.global_name(call.0)))
    };
    assert_eq!(callers("leaf"), [&b"first"[..], b"first", b"second"]);
    assert_eq!(callers("first"), [b"second"]);
    assert!(callers("second").is_empty());
}
