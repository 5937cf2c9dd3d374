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
//! Inlining and load forwarding bring more such compares to light, which no walk can see yet. So `memory` is also widened
//! wherever a parameter's address is captured, and the function or a callee has the address of a global or makes an
//! indirect call. A global that callers pass needs no care: LLVM's IPSCCP widens `memory` itself when it puts one in a
//! parameter's place. This rule leaves `noalias`, since deduction gives it to no such parameter that can point to a global.

use std::cell::OnceCell;

use llume_capture_tracking::may_hold_pointer;
use llume_flow::{BodyUses, CallSites, GlobalUses, Site, reachable};
use llume_ir::{
    ArgId, Attr, AttrListId, AttrPosition, Components, Context, Func, GlobalId, MemoryEffects, MemoryKind,
    Module, Op, Place, Report, TypeId, Value, ValueKind,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::actions::WEAKEN_PARAMETER;

/// The pass `weaken-attrs`: drops `noalias`, and widens `memory`, where a parameter may be compared with a global's address.
pub fn weaken_attributes(module: &mut Module, report: &mut Report) {
    weaken(module, &GlobalUses::new(module), report);
}

/// The same, for a caller that has the module's `uses` already.
pub(crate) fn weaken(module: &mut Module, uses: &GlobalUses, report: &mut Report) {
    let mut search = Search::new(module, uses);
    let (compared, maybe_compared) = (search.compared(), search.maybe_compared_after_inlining());
    compared.edit(module, report, |cx, attrs, position| {
        let attrs = cx.edit_attrs(attrs, AttrPosition::Param(position), |param| param.remove(Attr::NoAlias));
        widen_memory(cx, attrs)
    });
    maybe_compared.edit(module, report, |cx, attrs, _| widen_memory(cx, attrs));
}

fn widen_memory(cx: &Context, attrs: AttrListId) -> AttrListId {
    cx.edit_attrs(attrs, AttrPosition::Function, |function| function.set_memory(widened(function.memory())))
}

/// What may be done to the arguments' memory may also be done to globals.
fn widened(memory: MemoryEffects) -> MemoryEffects {
    memory | MemoryEffects::only(MemoryKind::Other, memory.get(MemoryKind::Argument))
}

/// The parameters and call arguments that may flow into a compare with a global's address.
#[derive(Default)]
struct Compared {
    params: Vec<(GlobalId, ArgId)>,
    /// Each with its position in the call.
    arguments: Vec<(Site, usize)>,
}

impl Compared {
    /// Changes the attributes of each function and call. `change` is also given the position of the pointer.
    fn edit(
        self,
        module: &mut Module,
        report: &mut Report,
        change: impl Fn(&Context, AttrListId, usize) -> AttrListId,
    ) {
        for (function, arg) in self.params {
            let cx = module.context_mut();
            let changed = cx.function(function).map(|old| change(cx, old.attrs, arg.index()));
            if let Some((new, old)) = changed.zip(cx.global_mut(function).as_function_mut())
                && new != old.attrs
            {
                old.attrs = new;
                report.did_at(&WEAKEN_PARAMETER, Place::Arg(function, arg));
            }
        }
        for ((caller, call), position) in self.arguments {
            if let Some((cx, body)) = module.body_mut(caller).filter(|(cx, _)| cx.may_optimize(caller)) {
                body.edit_call_site(call, |site| site.attrs = change(cx, site.attrs, position));
            }
        }
    }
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

    /// Walks back from each compare with a global's address. The walk ends at a load.
    fn compared(&mut self) -> Compared {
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

    /// A captured parameter of each function that has the address of a global, or will once its callees are inlined.
    /// Only functions whose `memory` can be widened are given.
    fn maybe_compared_after_inlining(&mut self) -> Compared {
        let (module, uses, mut found) = (self.module, self.uses, Compared::default());
        let captured_param = |f: Func<'a>| {
            let is_captured = |&arg: &ArgId| {
                let attrs = f.arg_attrs(arg);
                may_hold_pointer(f.cx, f.type_of(arg))
                    && !attrs.passes_copy()
                    && attrs.captures().overall().contains(Components::ADDRESS)
            };
            Some((f, f.args().find(is_captured)?))
        };
        let narrow = module.funcs().filter(|f| widened(f.attrs().memory()) != f.attrs().memory());
        let candidates: Vec<_> = narrow.filter_map(captured_param).collect();
        if candidates.is_empty() {
            return found;
        }
        // LLVM may find the callee of a call through a pointer, and inline that too.
        let holders = uses
            .bodies()
            .filter(|(_, body)| body.has_variable_address() || !body.indirect_calls().is_empty());
        let direct_calls = self.direct_calls.get_or_init(|| CallSites::new(uses));
        let callers = |callee| direct_calls.of(callee).iter().map(|&(caller, _)| caller);
        let with_address: FxHashSet<GlobalId> =
            reachable(holders.map(|(function, _)| function), callers).collect();
        for (f, arg) in candidates.into_iter().filter(|(f, _)| with_address.contains(&f.id())) {
            found.params.push((f.id(), arg));
            found.arguments.extend(self.calls_to_follow(f, arg).into_iter().map(|site| (site, arg.index())));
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
