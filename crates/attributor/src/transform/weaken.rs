//! Drops the attributes that LLVM makes false when it replaces a pointer by a global that the pointer is equal to.
//!
//! ```llvm
//! define void @count(ptr noalias %p) memory(argmem: readwrite) {
//!   %is_main = icmp eq ptr %p, @main_log
//!   br i1 %is_main, label %hit, label %done
//! hit:
//!   store i32 1, ptr %p                       ; LLVM makes this a store to @main_log, and keeps both attributes
//! ```
//!
//! The access is then no longer based on the parameter. LLVM may have done that to the input, and may do it to the output.
//! So a backward walk from each such compare finds the parameters that can reach it, also those of callers. Each loses
//! `noalias`, and its function may do to other memory what it does to its arguments'. To drop a promise is always sound.
//!
//! The walk ends at a load. A pointer that was stored has been captured, and analyses expect other accesses to its object.

use std::cell::OnceCell;

use llume_capture_tracking::may_hold_pointer;
use llume_flow::{BodyUses, CallSites, GlobalUses};
use llume_ir::{
    ArgId, Attr, AttrPosition, AttrSet, Func, GlobalId, InstId, MemoryEffects, MemoryKind, Module, Op, Place,
    Report, TypeId, Value, ValueKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::actions::WEAKEN_PARAMETER;

/// A call, with its function.
type Site = (GlobalId, InstId);

/// The pass `weaken-attrs`: drops `noalias`, and widens `memory`, where a parameter is compared with a global's address.
pub fn weaken_attributes(module: &mut Module, report: &mut Report) {
    weaken(module, &GlobalUses::new(module), report);
}

/// The same, for a caller that has the module's `uses` already.
pub(crate) fn weaken(module: &mut Module, uses: &GlobalUses, report: &mut Report) {
    let Compared { params, arguments } = Search::new(module, uses).run();
    for (function, arg) in params {
        let cx = module.context_mut();
        let before = cx.function(function).map(|it| it.attrs);
        cx.edit_function_attrs(function, AttrPosition::Param(arg.index()), drop_no_alias);
        cx.edit_function_attrs(function, AttrPosition::Function, widen_memory);
        if cx.function(function).map(|it| it.attrs) != before {
            report.did_at(&WEAKEN_PARAMETER, Place::Arg(function, arg));
        }
    }
    for ((caller, call), position) in arguments {
        if let Some((cx, body)) = module.body_mut(caller).filter(|(cx, _)| cx.may_optimize(caller)) {
            body.edit_call_attrs(cx, call, AttrPosition::Param(position), drop_no_alias);
            body.edit_call_attrs(cx, call, AttrPosition::Function, widen_memory);
        }
    }
}

fn drop_no_alias(attrs: &mut AttrSet) {
    attrs.remove(Attr::NoAlias);
}

fn widen_memory(attrs: &mut AttrSet) {
    let stated = attrs.memory();
    attrs.set_memory(stated | MemoryEffects::only(MemoryKind::Other, stated.get(MemoryKind::Argument)));
}

/// Where the pointers pass that are compared with a global's address.
#[derive(Default)]
struct Compared {
    params: Vec<(GlobalId, ArgId)>,
    /// Each with its position in the call.
    arguments: Vec<(Site, usize)>,
}

struct Search<'a> {
    module: &'a Module,
    uses: &'a GlobalUses,
    direct_calls: OnceCell<CallSites>,
    /// By signature.
    indirect_calls: OnceCell<FxHashMap<TypeId, Vec<Site>>>,
    /// The signatures and positions whose indirect calls have been followed.
    followed: FxHashSet<(TypeId, usize)>,
}

impl<'a> Search<'a> {
    fn new(module: &'a Module, uses: &'a GlobalUses) -> Self {
        let (direct_calls, indirect_calls, followed) = Default::default();
        Self { module, uses, direct_calls, indirect_calls, followed }
    }

    fn run(mut self) -> Compared {
        let compared = self.uses.bodies().flat_map(|(function, body)| {
            body.compared_with_variables().iter().map(move |&pointer| (function, pointer))
        });
        let mut worklist: Vec<(GlobalId, Value)> = compared.collect();
        let (mut seen, mut found) = (FxHashSet::default(), Compared::default());
        while let Some((function, value)) = worklist.pop() {
            let is_new_pointer =
                |f: &Func| may_hold_pointer(f.cx, f.type_of(value)) && seen.insert((function, value));
            let Some(f) = self.module.func(function).filter(is_new_pointer) else { continue };
            match value.kind() {
                ValueKind::Inst(inst)
                    if !matches!(f.op(inst), Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. }) =>
                {
                    let sources = f.operands(inst).iter().filter(|operand| operand.is_local());
                    worklist.extend(sources.map(|&source| (function, source)));
                }
                ValueKind::Arg(arg) if !f.arg_attrs(arg).passes_copy() => {
                    found.params.push((function, arg));
                    for site @ (caller, call) in self.calls_to_follow(f, arg) {
                        let call = self.module.func(caller).and_then(|caller| caller.call(call));
                        if let Some(&argument) = call.and_then(|call| call.args.get(arg.index())) {
                            found.arguments.push((site, arg.index()));
                            worklist.push((caller, argument));
                        }
                    }
                }
                _ => {}
            }
        }
        found
    }

    /// The calls that may pass `arg` to `callee`. A call through a pointer may run any exposed function of its
    /// signature, and is given once for all of those.
    fn calls_to_follow(&mut self, callee: Func, arg: ArgId) -> Vec<Site> {
        let mut calls = self.direct_calls.get_or_init(|| CallSites::new(self.uses)).of(callee.id()).to_vec();
        let signature = callee.global().value_type;
        if self.uses.is_exposed(callee.id()) && self.followed.insert((signature, arg.index())) {
            let by_signature = self.indirect_calls.get_or_init(|| indirect_calls(self.module, self.uses));
            calls.extend(by_signature.get(&signature).into_iter().flatten());
        }
        calls
    }
}

fn indirect_calls(module: &Module, uses: &GlobalUses) -> FxHashMap<TypeId, Vec<Site>> {
    let mut by_signature: FxHashMap<TypeId, Vec<Site>> = FxHashMap::default();
    for f in module.funcs() {
        for &inst in uses.of_body(f.id()).map_or(&[][..], BodyUses::indirect_calls) {
            if let Some(call) = f.call(inst) {
                by_signature.entry(call.site.signature).or_default().push((f.id(), inst));
            }
        }
    }
    by_signature
}
