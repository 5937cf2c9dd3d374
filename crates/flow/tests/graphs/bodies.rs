//! What needs real bodies: the call graph, dominance of uses, and edits.

use llume_flow::{CallGraph, CallGraphNode, Cfg, Flow, edit};
use llume_ir::{BlockId, Body, InstId, Module, Op, Use};

fn block(body: &Body, name: &str) -> BlockId {
    body.find(name).unwrap().as_block().unwrap()
}

fn inst(body: &Body, name: &str) -> InstId {
    body.find(name).unwrap().as_inst().unwrap()
}

/// The text of a module after an edit to its function `f`.
fn edited(text: &str, change: impl FnOnce(&mut Body)) -> String {
    let mut module: Module = llume_text::parse(text).unwrap();
    change(module.body_mut(module.context().find_global("f").unwrap()).unwrap().1);
    llume_text::to_string(&module)
}

#[test]
fn callees_come_before_their_callers() {
    let module = llume_text::parse(
        "define void @top(ptr %p) { call void @ping()  call void %p()  ret void }
         define void @ping() { call void @pong()  call void @leaf()  call void @pong()  ret void }
         define void @pong() { call void @ping()  ret void }
         define void @leaf() { call void @outside()  ret void }
         declare void @outside()",
    )
    .unwrap();
    let [top, ping, pong, leaf] =
        ["top", "ping", "pong", "leaf"].map(|name| module.find_func(name).unwrap().id());
    let graph = CallGraph::new(&module);
    let order: Vec<Vec<_>> = graph.sccs().map(Iterator::collect).collect();
    assert_eq!(order, [vec![leaf], vec![pong, ping], vec![top]]);
    assert_eq!(graph.callees(ping), [pong, leaf]);
    assert_eq!([top, ping, leaf].map(|it| graph.is_recursive(it)), [false, true, false]);
    let calls_indirectly =
        |it| graph.successors(CallGraphNode::Function(it)).any(|next| next == CallGraphNode::External);
    assert_eq!([top, ping].map(calls_indirectly), [true, false]);
}

#[test]
fn the_result_of_an_invoke_exists_only_where_it_returned() {
    let module = llume_text::parse(
        "declare i32 @get()
         define i32 @f() personality ptr @get {
         entry:
           %v = invoke i32 @get() to label %join unwind label %pad
         pad:
           %e = landingpad i32 cleanup
           br label %join
         join:
           %r = phi i32 [ %v, %entry ], [ 0, %pad ]
           %s = add i32 %r, 1
           ret i32 %s
         }",
    )
    .unwrap();
    let func = module.find_func("f").unwrap();
    let (flow, [v, e, r, s]) = (Flow::new(func), ["v", "e", "r", "s"].map(|name| inst(func.body, name)));
    assert!(flow.dominates_use(v.into(), Use { user: r, operand: 0 }));
    assert!(!flow.dominates_use(v.into(), Use { user: r, operand: 2 }));
    assert!(!flow.dominates(v, e) && !flow.dominates(v, s) && flow.dominates(r, s) && !flow.dominates(s, s));
    assert!(flow.may_reach(e, s) && !flow.may_reach(s, e) && !flow.may_reach(s, r));
}

const SWITCH: &str = "
    @target = global ptr blockaddress(@f, %named)
    define i32 @f(i32 %n) {
    entry:
      switch i32 %n, label %other [ i32 0, label %join  i32 1, label %join ]
    other:
      br label %named
    named:
      br label %join
    join:
      %r = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %named ]
      ret i32 %r
    }";

#[test]
fn parallel_edges_are_split_together() {
    let text = edited(SWITCH, |body| {
        edit::split_edge(body, &Cfg::new(body), body.entry(), block(body, "join")).unwrap();
    });
    assert!(text.contains("phi i32 [ 2, %named ], [ 1, %join.split ]\n"), "{text}");
}

#[test]
fn parallel_edges_are_removed_one_at_a_time() {
    let text = edited(SWITCH, |body| edit::remove_edge(body, body.entry(), block(body, "join")));
    assert!(text.contains("phi i32 [ 1, %entry ], [ 2, %named ]\n"), "{text}");
}

#[test]
fn unreachable_blocks_go_unless_their_address_is_taken() {
    let text = edited(SWITCH, |body| {
        body.rewrite(body.terminator(body.entry()).unwrap(), Op::Br, &[block(body, "join").into()]);
        assert_eq!(edit::delete_unreachable_blocks(body), 2);
        assert_eq!(edit::delete_unreachable_blocks(body), 0);
    });
    assert!(
        text.contains("phi i32 [ 1, %entry ]\n") && text.contains("named:") && !text.contains("other:"),
        "{text}"
    );
}
