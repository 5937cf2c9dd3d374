//! What LLVM's inliner may do after us. It can move a call into another frame, and turn it into an `invoke` there.

use llume_flow::GlobalUses;
use llume_ir::{Attr, BlockId, Func, GlobalId, InstId, Module, Op, Table};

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
    let penalty = |call: llume_ir::Call| call.intrinsic().map_or(CALL_PENALTY + call.args.len(), |_| 0);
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

/// The functions whose code inlining may put into a variable frame.
pub(super) fn in_variable_frames(module: &Module, uses: &GlobalUses) -> Table<GlobalId, bool> {
    let has = |function, attr| module.func(function).is_some_and(|f| f.attrs().has(attr));
    let is_variable = module.map_funcs(has_variable_frame);
    let mut pending: Vec<GlobalId> = is_variable.ids().filter(|&it| is_variable[it] == Some(true)).collect();
    // With `alwaysinline` the variable frame itself moves, to any caller.
    let is_anywhere = pending.iter().any(|&function| has(function, Attr::AlwaysInline));
    let mut found = Table::filled(is_variable.len(), is_anywhere);
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut found[function], true) {
            let callees = uses.of_body(function).into_iter().flat_map(|body| body.calls());
            pending.extend(callees.map(|&(callee, _)| callee).filter(|&it| !has(it, Attr::NoInline)));
        }
    }
    found
}
