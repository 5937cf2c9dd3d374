//! The pass `drop-uncalled`: removes the code of functions whose address is taken, but that no call can run.
//!
//! Such a function typically sits in a table of methods of which the program calls only some. Its address may
//! still be compared, so it keeps one, and only its body becomes a trap. If the address is `unnamed_addr`, the
//! table entries share one trap instead, and the function goes.

use llume_flow::{Exposure, GlobalUses, reachable};
use llume_ir::{
    Body, Builder, Constant, Context, GlobalId, Intrinsic, MdKind, Module, Place, Report, TypeId,
    UnnamedAddr, Value,
};
use llume_memory_builtins::Builtins;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::pass::{DROP_BODY, DROP_TABLE_ENTRY, list_callees};
use crate::{CallTargets, Callees, Site};

/// Does what [`called_value_propagation`](crate::called_value_propagation) does, and drops the functions that no
/// call can reach.
pub fn drop_uncalled(module: &mut Module, builtins: &Builtins, report: &mut Report) {
    let targets = list_callees(module, builtins, report);
    let (cx, uses) = (module.context(), GlobalUses::new(module));
    let may_be_dropped = |func: &llume_ir::Func| {
        let id = func.id();
        let is_plain = cx.function(id).is_some_and(|it| it.prefix.is_none() && it.prologue.is_none())
            && !func.has_addressed_blocks();
        matches!(uses.exposure(id), Some(Exposure::AddressTaken(_))) && cx.may_optimize(id) && is_plain
    };
    let mut dropped: Vec<GlobalId> = module.funcs().filter(may_be_dropped).map(|func| func.id()).collect();
    if !dropped.is_empty() {
        let is_reached = reached(cx, &uses, &targets.unwrap_or_else(|| CallTargets::new(module, builtins)));
        dropped.retain(|&function| !is_reached.contains(&function));
    }
    if dropped.is_empty() {
        return;
    }
    let outside_tables = named_outside_tables(module);
    let signature = cx.function_type(TypeId::VOID, &[]);
    let Some(trap) = module.context_mut().declare_intrinsic(Intrinsic::Trap, signature) else { return };
    for &function in &dropped {
        if module.func(function).is_some_and(|func| !is_trap(func, trap)) {
            let mut body = Body::new(module.context(), function);
            let mut builder = Builder::in_new_block(module.context(), &mut body);
            builder.call(trap, &[]);
            builder.unreachable();
            module.set_body(body);
            report.did_at(&DROP_BODY, Place::Global(function));
        }
    }
    // A comparison may need the address in a table to equal the one that is named elsewhere.
    dropped.retain(|&function| !outside_tables.contains(&function.into()));
    share_table_entries(module, &dropped, report);
}

fn is_trap(func: llume_ir::Func, trap: GlobalId) -> bool {
    func.all_insts().count() == 2 && func.all_insts().any(|inst| func.operands(inst) == [trap.into()])
}

/// The functions that may run, and the globals that the program asks to keep.
fn reached(cx: &Context, uses: &GlobalUses, targets: &CallTargets) -> FxHashSet<GlobalId> {
    let mut seen_lists = FxHashSet::default();
    let callees = |function| {
        let Some(body) = uses.of_body(function) else { return Vec::new() };
        let lists = body.indirect_calls().iter().filter_map(|&inst| targets.of(Site { function, inst }));
        // Many calls share one list.
        let new_lists = lists.map(Callees::functions).filter(|list| seen_lists.insert(list.as_ptr()));
        body.calls().iter().map(|&(callee, _)| callee).chain(new_lists.flatten().copied()).collect()
    };
    reachable(targets.called_from_outside().iter().copied().chain(kept(cx)), callees).collect()
}

/// What `llvm.used` and `llvm.compiler.used` name, also through initializers. A debugger may call those.
fn kept(cx: &Context) -> impl Iterator<Item = GlobalId> {
    let lists = ["llvm.used", "llvm.compiler.used"].into_iter().filter_map(|name| cx.find_global(name));
    let operands = |value: Value| {
        let of_global = value.as_global().into_iter().flat_map(|id| cx.global(id).operands());
        of_global.chain(cx.as_constant(value).into_iter().flat_map(Constant::operands))
    };
    reachable(lists.map(Value::from), operands).filter_map(Value::as_global)
}

/// Lets one dropped function stand in all initializers for the others whose addresses do not matter. Whichever of
/// those nothing names any more is left to the removal of dead globals.
fn share_table_entries(module: &mut Module, dropped: &[GlobalId], report: &mut Report) {
    let cx = module.context();
    let is_anonymous = |id: &&GlobalId| {
        let global = cx.global(**id);
        // Checks of control flow go by `!type` and its kin.
        let is_untagged = global.metadata.iter().all(|it| it.0 == MdKind::DBG);
        global.unnamed_addr == Some(UnnamedAddr::Everywhere) && is_untagged
    };
    let mut stand_ins = FxHashMap::default();
    let mut replacements: FxHashMap<Value, Value> = FxHashMap::default();
    for &function in dropped.iter().filter(is_anonymous) {
        // Programs keep tags in the low bits of aligned addresses.
        let global = cx.global(function);
        replacements.insert(
            function.into(),
            (*stand_ins.entry((global.addr_space, global.align)).or_insert(function)).into(),
        );
    }
    if replacements.len() == stand_ins.len() {
        return;
    }
    let variables = cx.globals().filter_map(|(id, global)| Some((id, global.as_variable()?.initializer?)));
    for (id, old) in variables.collect::<Vec<_>>() {
        let new = replace_elements(module.context(), old, &mut replacements);
        if let Some(variable) = module.context_mut().global_mut(id).as_variable_mut().filter(|_| new != old) {
            variable.initializer = Some(new);
            report.did_at(&DROP_TABLE_ENTRY, Place::Global(id));
        }
    }
}

/// The constants that a module names other than as plain elements of initializers, or as callees of calls by name.
fn named_outside_tables(module: &Module) -> FxHashSet<Value> {
    let cx = module.context();
    let has_address = |&value: &Value| cx.may_name_global(value);
    let in_bodies = module.map_funcs(|func| {
        let operands = |inst| {
            &func.operands(inst)
                [usize::from(func.call(inst).is_some_and(|it| it.direct_callee().is_some()))..]
        };
        func.all_insts().flat_map(operands).copied().filter(has_address).collect::<Vec<_>>()
    });
    let mut pending: Vec<_> =
        in_bodies.values().iter().flatten().flatten().map(|&value| (value, false)).collect();
    pending.extend(
        cx.globals().flat_map(|(_, global)| global.operands().map(|it| (it, global.as_variable().is_some()))),
    );
    let (mut in_tables, mut elsewhere) = (FxHashSet::default(), FxHashSet::default());
    while let Some((value, is_in_table)) = pending.pop() {
        let is_new = if is_in_table { in_tables.insert(value) } else { elsewhere.insert(value) };
        if let Some(constant) = cx.as_constant(value).filter(|_| is_new) {
            let stays_in_table = is_in_table && matches!(constant, Constant::Aggregate(_));
            pending.extend(constant.operands().filter(has_address).map(|operand| (operand, stays_in_table)));
        }
    }
    elsewhere
}

/// `constant` with its elements replaced, at any depth. `replacements` also remembers the aggregates that are done.
fn replace_elements(cx: &Context, constant: Value, replacements: &mut FxHashMap<Value, Value>) -> Value {
    let mut pending = vec![(constant, false)];
    while let Some((value, are_elements_done)) = pending.pop() {
        let Some(Constant::Aggregate(elements)) = cx.as_constant(value) else { continue };
        if are_elements_done {
            let new: Vec<_> = elements.iter().map(|it| *replacements.get(it).unwrap_or(it)).collect();
            replacements.insert(
                value,
                if new[..] == elements[..] { value } else { cx.const_aggregate(cx.type_of(value), &new) },
            );
        } else if !replacements.contains_key(&value) {
            pending.push((value, true));
            pending.extend(elements.iter().map(|&element| (element, false)));
        }
    }
    *replacements.get(&constant).unwrap_or(&constant)
}
