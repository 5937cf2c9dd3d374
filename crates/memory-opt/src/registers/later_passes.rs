//! What LLVM's optimizer may still do after us, and how to hold it back.
//!
//! Its inliner can move a call into another frame, and turn it into an `invoke` there. Its `argpromotion` can give a function
//! more parameters. And before its first run, any call may yet become a jump or a loop.

use llume_flow::{CallGraph, CallGraphNode, GlobalUses, reachable};
use llume_ir::{
    Attr, AttrPosition, BlockId, Call, Context, Func, Global, GlobalId, GlobalKind, InstId, Linkage, Module,
    Op, Table, TypeId, Value, Variable,
};

use crate::facts::is_free;

/// LLVM's threshold for a function with `inlinehint`, in instructions, and what it charges for a call in the body.
const MOST_INLINED: usize = 65;
const CALL_PENALTY: usize = 5;

/// About how many machine instructions a basic block has.
pub(super) fn size_of(f: Func<'_>, block: BlockId) -> usize {
    let is_code = |&inst: &InstId| {
        !is_free(f, inst) && !matches!(f.op(inst), Op::Phi | Op::Alloca(_) | Op::Gep(_) | Op::Br)
    };
    f.insts(block).filter(is_code).count()
}

/// Whether LLVM is unlikely to inline a function that has `calls` calls by name, so that `noinline` would lose nothing.
pub(super) fn stays_out_of_line(f: Func<'_>, calls: usize) -> bool {
    let penalty = |call: Call| call.intrinsic().map_or(CALL_PENALTY + call.args.len(), |_| 0);
    let penalties: usize = f.all_insts().filter_map(|inst| f.call(inst)).map(penalty).sum();
    let is_large = penalties + f.blocks().map(|block| size_of(f, block)).sum::<usize>() > MOST_INLINED;
    // The only call of a function is inlined at almost any size.
    f.attrs().has(Attr::NoInline)
        || !f.attrs().has(Attr::AlwaysInline) && (calls == 0 || calls > 1 && is_large)
}

/// Whether a function's frame may have a size that is known only at run time. LLVM may then keep a base pointer in a
/// callee-saved register.
pub(super) fn has_variable_frame(f: Func<'_>) -> bool {
    let moves_stack_pointer = |inst| match f.op(inst) {
        Op::Alloca(_) => f.block_of(inst) != f.entry() || f.alloca_size(inst).is_none(),
        _ => (f.call(inst).and_then(|call| call.inline_asm()))
            .is_some_and(|assembly| assembly.constraints.windows(3).any(|it| it == b"sp}")),
    };
    f.attrs().has(Attr::SanitizeAddress) || f.all_insts().any(moves_stack_pointer)
}

/// The functions whose code inlining may put into a variable frame. That may be one of another module, at link time.
pub(super) fn in_variable_frames(module: &Module, uses: &GlobalUses) -> Table<GlobalId, bool> {
    let cx = module.context();
    let has = |function, attr| cx.function_attrs(function, AttrPosition::Function).has(attr);
    let is_variable = module.map_funcs(has_variable_frame);
    let variable = is_variable.ids().filter(|&it| is_variable[it] == Some(true));
    // Only the system calls `main` and personalities.
    let mut is_called_by_system = Table::filled(is_variable.len(), false);
    let personalities = module.funcs().filter_map(|f| cx.function(f.id())?.personality?.as_global());
    personalities.chain(cx.find_global("main")).for_each(|function| is_called_by_system[function] = true);
    // A variable frame itself moves to a caller that passes a constant size, and from there to any other.
    let is_anywhere = variable.clone().any(|it| !has(it, Attr::NoInline) && !is_called_by_system[it]);
    let inlinable =
        module.funcs().map(Func::id).filter(|&it| !has(it, Attr::NoInline) && !is_called_by_system[it]);
    let exported = inlinable.clone().filter(|&function| !cx.global(function).linkage.is_local());
    // A call through a pointer may yet become direct.
    let graph = CallGraph::from_uses(uses, inlinable.filter(|&function| uses.is_exposed(function)));

    let stays = |node: &_| matches!(*node, CallGraphNode::Function(it) if has(it, Attr::NoInline));
    let inlined = |node| graph.successors(node).filter(|node| !stays(node));
    let mut found = Table::filled(is_variable.len(), is_anywhere);
    for node in reachable(variable.chain(exported).map(CallGraphNode::Function), inlined) {
        if let CallGraphNode::Function(function) = node {
            found[function] = true;
        }
    }
    found
}

/// Adds functions to `llvm.compiler.used`, after which LLVM leaves their parameters as they are.
pub(super) fn pin_signatures(cx: &mut Context, functions: &[GlobalId]) {
    const LIST: &str = "llvm.compiler.used";
    if functions.is_empty() {
        return;
    }
    let list = cx.find_global(LIST).unwrap_or_else(|| {
        let empty = Global::new(cx.array_type(TypeId::PTR, 0), GlobalKind::Variable(Variable::default()));
        cx.add_global(LIST, empty).expect("the name is free")
    });
    let old = cx.global(list).operands().filter_map(|contents| cx.as_constant(contents));
    let members: Vec<Value> =
        old.flat_map(|contents| contents.operands()).chain(functions.iter().map(|&it| it.into())).collect();
    let ty = cx.array_type(TypeId::PTR, members.len() as u64);
    let (contents, section) = (cx.const_aggregate(ty, &members), cx.intern_name("llvm.metadata"));
    let list = cx.global_mut(list);
    (list.value_type, list.linkage, list.section) = (ty, Linkage::Appending, Some(section));
    list.as_variable_mut().into_iter().for_each(|it| it.initializer = Some(contents));
}
