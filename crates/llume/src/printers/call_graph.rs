//! `print<callgraph>` and `print<callgraph-dot>`: whom each function may call, also through pointers.

use std::collections::BTreeSet;
use std::io::{self, Write};

use llume_flow::CallGraph;
use llume_ir::{Func, GlobalId, Module};
use llume_points_to::{CallTargets, Site};
use llume_text::Renderer;

use crate::Options;

/// The functions that a function calls by name, other than intrinsics.
fn direct_callees<'a>(graph: &'a CallGraph, func: Func<'a>) -> impl Iterator<Item = GlobalId> {
    let is_intrinsic = move |callee| func.cx.function(callee).is_some_and(|it| it.intrinsic().is_some());
    graph.callees(func.id()).iter().copied().filter(move |&callee| !is_intrinsic(callee))
}

pub(crate) fn print(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let targets = CallTargets::new(module, &options.builtins(module.context()));
    let (renderer, graph) = (Renderer::new(module), CallGraph::new(module));
    let list = |functions: &[GlobalId]| functions.iter().map(|&it| renderer.value(it)).collect::<Vec<_>>();
    writeln!(out, "called from outside: {}", list(targets.called_from_outside()).join(", "))?;
    for func in module.funcs() {
        writeln!(out, "function {}", renderer.value(func.id()))?;
        for callee in direct_callees(&graph, func) {
            writeln!(out, "  calls {}", renderer.value(callee))?;
        }
        let names = renderer.function(func);
        for inst in func.all_insts() {
            let Some(callees) = targets.of(Site { function: func.id(), inst }) else { continue };
            let mut listed = list(callees.functions());
            if !callees.is_closed() {
                listed.push("unknown code".into());
            } else if listed.is_empty() {
                listed.push("nothing".into());
            }
            writeln!(out, "  {} calls {}", names.value(func.operands(inst)[0]), listed.join(", "))?;
        }
    }
    Ok(())
}

/// Calls through pointers are dashed. One node stands for all code outside the module that has no name in it.
pub(crate) fn print_dot(module: &Module, options: &Options, out: &mut dyn Write) -> io::Result<()> {
    let targets = CallTargets::new(module, &options.builtins(module.context()));
    let (renderer, graph) = (Renderer::new(module), CallGraph::new(module));
    writeln!(out, "digraph calls {{\n  node [shape=box];\n  outside [shape=ellipse];")?;
    for (id, global) in module.context().globals() {
        if let Some(function) = global.as_function().filter(|function| function.intrinsic().is_none()) {
            let label = renderer.value(id).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
            let style = if function.has_body() { "" } else { ", style=dotted" };
            writeln!(out, "  f{} [label=\"{label}\"{style}];", id.index())?;
        }
    }
    for callee in targets.called_from_outside() {
        writeln!(out, "  outside -> f{};", callee.index())?;
    }
    for func in module.funcs() {
        let caller = func.id().index();
        for callee in direct_callees(&graph, func) {
            writeln!(out, "  f{caller} -> f{};", callee.index())?;
        }
        let calls = func.all_insts().filter_map(|inst| targets.of(Site { function: func.id(), inst }));
        for callee in calls.clone().flat_map(|callees| callees.functions()).collect::<BTreeSet<_>>() {
            writeln!(out, "  f{caller} -> f{} [style=dashed];", callee.index())?;
        }
        if calls.clone().any(|callees| !callees.is_closed()) {
            writeln!(out, "  f{caller} -> outside [style=dashed];")?;
        }
    }
    writeln!(out, "}}")
}
