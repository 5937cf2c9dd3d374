//! What queries need to know of the rest of the module.
//!
//! A global variable is *private* if it is internal and no pointer to it ever gets into memory, into an
//! integer, or into code that might be this module's. Only pointers that are visibly based on it then reach it,
//! and only the functions that name it, with their callers. The second return of `setjmp`, callbacks and
//! other threads all show up as unknown calls or as synchronization, which are taken to touch every global.

use std::sync::Arc;

use llume_capture_tracking::{Way, classify_use};
use llume_flow::Sccs;
use llume_ir::{
    Attr, AttrPosition, BundleEffect, Call, Components, Context, Func, GlobalId, InstId, MdId, MemoryKind,
    ModRef, Module, Op, Place, Table, Use, Value,
};
use llume_memory_builtins::Builtins;
use llume_points_to::PointsTo;
use rustc_hash::FxHashSet;

use crate::origins::{constant_base, keeps_provenance};
use crate::threads::Synchronization;

/// How many uses of pointers into internal globals are followed, for each instruction of a body.
const STEPS_PER_INSTRUCTION: usize = 16;

/// The module-wide facts behind [`AliasAnalysis`](crate::AliasAnalysis).
///
/// They take time in proportion to the module, and borrow nothing. They stay true while instructions are
/// moved within their bodies, simplified or deleted.
#[derive(Clone, Debug)]
pub struct ModuleFacts {
    builtins: Builtins,
    privacy: Table<GlobalId, Privacy>,
    reach: Table<GlobalId, Touched>,
    synchronizing: Synchronization,
    pub(crate) points_to: Option<Arc<PointsTo>>,
    pub(crate) errno_tags: Vec<MdId>,
    /// Whether the module is part of the C library, and so may keep `errno` inside a larger object.
    pub(crate) provides_errno: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Privacy {
    Private {
        is_written: bool,
    },
    /// Code that we cannot see may name it.
    Visible,
    AddressTaken(Place),
}

/// A set of globals with reads and writes apart. Globals share its bits, so it may hold too many.
#[derive(Clone, Copy, Debug, Default)]
struct Touched {
    read: u128,
    written: u128,
}

impl Touched {
    fn bit(id: GlobalId) -> u128 {
        1 << (id.index() % 128)
    }

    fn add(&mut self, bits: u128, access: ModRef) {
        self.read |= if access.reads() { bits } else { 0 };
        self.written |= if access.writes() { bits } else { 0 };
    }
}

/// What one body does with the globals that may be private.
#[derive(Default)]
struct Summary {
    touched: Touched,
    written: Vec<GlobalId>,
    /// Constants, each with all the globals in it, whose address gets out at an instruction.
    exposed: Vec<(Value, InstId)>,
    callees: Vec<GlobalId>,
}

impl ModuleFacts {
    /// Looks at every body once.
    pub fn new(module: &Module) -> Self {
        Self::with_builtins(module, Builtins::new(module.context()))
    }

    /// As [`ModuleFacts::new`], with allocators that the caller has registered.
    pub fn with_builtins(module: &Module, builtins: Builtins) -> Self {
        let cx = module.context();
        let mut privacy = Table::filled(cx.global_capacity(), Privacy::Visible);
        for (id, global) in cx.globals() {
            // The linker gives names to the ends of a section.
            let is_hidden = global.linkage.is_local() && global.section.is_none();
            if is_hidden && global.as_variable().is_some_and(|variable| !variable.externally_initialized) {
                privacy[id] = Privacy::Private { is_written: false };
            }
        }
        let mut seen = FxHashSet::default();
        for (id, global) in cx.globals() {
            global.operands().for_each(|value| expose(cx, &mut privacy, &mut seen, value, Place::Global(id)));
        }
        let synchronizing = Synchronization::new(module, &builtins);
        let mut reach = Table::default();
        if privacy.values().iter().any(|privacy| matches!(privacy, Privacy::Private { .. })) {
            let summaries = module
                .map_funcs(|func| summarize(func, &privacy, &|call| synchronizing.at(func, &builtins, call)));
            for (id, summary) in summaries.iter().filter_map(|(id, summary)| Some((id, summary.as_ref()?))) {
                for &(value, inst) in &summary.exposed {
                    expose(cx, &mut privacy, &mut seen, value, Place::Inst(id, inst));
                }
                for &global in &summary.written {
                    if let Privacy::Private { is_written } = &mut privacy[global] {
                        *is_written = true;
                    }
                }
            }
            reach = close_over_calls(&summaries);
        }
        let errno = cx.named_metadata().iter().find(|named| cx.name(named.name) == b"llvm.errno.tbaa");
        Self {
            builtins,
            privacy,
            reach,
            synchronizing,
            points_to: None,
            provides_errno: cx
                .globals()
                .any(|(id, global)| !global.is_declaration() && locates_errno(cx.global_name(id))),
            errno_tags: errno.map(|named| named.nodes.clone()).unwrap_or_default(),
        }
    }

    /// These facts, with the module's points-to sets as one more source of "no alias". They then hold only until
    /// an instruction is changed in place.
    #[must_use]
    pub fn with_points_to(self, points_to: Arc<PointsTo>) -> Self {
        Self { points_to: Some(points_to), ..self }
    }

    /// The module's allocators and library functions.
    pub fn builtins(&self) -> &Builtins {
        &self.builtins
    }

    /// Whether a global is internal, and no pointer to it gets out of the instructions that name it.
    pub fn is_private(&self, global: GlobalId) -> bool {
        matches!(self.privacy(global), Privacy::Private { .. })
    }

    pub(crate) fn privacy(&self, global: GlobalId) -> Privacy {
        self.privacy.get(global).copied().unwrap_or(Privacy::Visible)
    }

    /// Whether a call may make the writes and frees of another thread visible.
    pub fn may_synchronize(&self, func: Func, call: &Call) -> bool {
        self.synchronizing.at(func, &self.builtins, call)
    }

    /// What a call may do to a private global, other than through its arguments.
    pub(crate) fn call_access(&self, func: Func, call: InstId, global: GlobalId) -> ModRef {
        callees_of(func, call).map(|callee| self.callee_access(callee, global)).collect()
    }

    fn callee_access(&self, callee: Callee, global: GlobalId) -> ModRef {
        let touched = match callee {
            Callee::Harmless => return ModRef::NONE,
            Callee::Defined(id) => self.reach.get(id),
            Callee::Unknown => None,
        };
        let mut access = ModRef::NONE;
        access.set(ModRef::READ, touched.is_none_or(|touched| touched.read & Touched::bit(global) != 0));
        access.set(ModRef::WRITE, touched.is_none_or(|touched| touched.written & Touched::bit(global) != 0));
        access
    }
}

/// The functions through which C libraries find `errno`.
fn locates_errno(name: &[u8]) -> bool {
    matches!(name, b"__errno" | b"_errno" | b"___errno" | b"__errno_location" | b"__error" | b"__getreent")
}

enum Callee {
    /// It neither runs the module's code nor waits for a thread that does.
    Harmless,
    Defined(GlobalId),
    Unknown,
}

/// What a call may run: each function of its `!callees`, or else its one callee.
fn callees_of(func: Func, inst: InstId) -> impl Iterator<Item = Callee> {
    let (cx, call) = (func.cx, func.call(inst));
    let is_plain = |call: &Call| {
        call.callee.is_local() && call.bundle_effects() == BundleEffect::None && !call.returns_twice()
    };
    let listed = call.filter(is_plain).and_then(|_| func.listed_callees(inst));
    let only = listed.is_none().then(|| call.map_or(Callee::Unknown, |call| callee_of(cx, &call)));
    let judge = move |id| match cx.has_exact_definition(id)
        && !cx.function_attrs(id, AttrPosition::Function).has(Attr::ReturnsTwice)
    {
        true => Callee::Defined(id),
        false => Callee::Unknown,
    };
    listed.into_iter().flatten().map(judge).chain(only)
}

fn callee_of(cx: &Context, call: &Call) -> Callee {
    match call
        .direct_callee()
        .filter(|_| call.bundle_effects() == BundleEffect::None && !call.returns_twice())
    {
        Some(id) if cx.has_exact_definition(id) => Callee::Defined(id),
        Some(_) if stays_outside(cx, call) && call.has(Attr::NoSync) => Callee::Harmless,
        _ => Callee::Unknown,
    }
}

fn stays_outside(cx: &Context, call: &Call) -> bool {
    call.has(Attr::NoCallback) && call.direct_callee().is_some_and(|id| cx.global(id).is_declaration())
}

fn expose(
    cx: &Context,
    privacy: &mut Table<GlobalId, Privacy>,
    seen: &mut FxHashSet<Value>,
    root: Value,
    at: Place,
) {
    let mut work = smallvec::SmallVec::<[Value; 8]>::from_slice(&[root]);
    while let Some(value) = work.pop() {
        if let Some(id) = value.as_global().filter(|&id| matches!(privacy[id], Privacy::Private { .. })) {
            privacy[id] = Privacy::AddressTaken(at);
        } else if let Some(constant) = cx.as_constant(value).filter(|it| it.operands().next().is_some())
            && seen.insert(value)
        {
            work.extend(constant.operands());
        }
    }
}

fn summarize(
    func: Func,
    privacy: &Table<GlobalId, Privacy>,
    may_synchronize: &dyn Fn(&Call) -> bool,
) -> Summary {
    let cx = func.cx;
    let mut summary = Summary::default();
    let is_candidate = |&id: &GlobalId| matches!(privacy[id], Privacy::Private { .. });
    let mut derived = Vec::new();
    for user in func.all_insts() {
        summary.note_calls_and_threads(func, user, may_synchronize);
        for (operand, &value) in
            func.operands(user).iter().enumerate().filter(|(_, value)| value.is_constant())
        {
            let base = match value.as_global() {
                Some(_) => value,
                None if cx.as_constant(value).is_some_and(|it| it.operands().next().is_none()) => continue,
                None => {
                    summary.note_inner_constants(cx, value, user);
                    constant_base(cx, value)
                }
            };
            if let Some(id) = base.as_global().filter(is_candidate) {
                derived.extend(summary.note_use(func, Use { user, operand }, id).then_some((user, id)));
            }
        }
    }
    // Many globals that flow into the same long chains would take quadratic time. Those that are left get out.
    let mut steps_left = STEPS_PER_INSTRUCTION * func.inst_capacity();
    let mut seen = FxHashSet::default();
    while let Some((pointer, id)) = derived.pop() {
        if !seen.insert((pointer, id)) {
            continue;
        }
        for used in func.uses(pointer) {
            let Some(left) = steps_left.checked_sub(1) else {
                summary.exposed.push((id.into(), pointer));
                break;
            };
            steps_left = left;
            derived.extend(summary.note_use(func, used, id).then_some((used.user, id)));
        }
    }
    summary
}

impl Summary {
    fn note_calls_and_threads(&mut self, func: Func, inst: InstId, may_synchronize: &dyn Fn(&Call) -> bool) {
        if self.touched.read & self.touched.written == u128::MAX {
            return;
        }
        let Some(call) = func.call(inst) else {
            if func.op(inst).synchronizes() || matches!(func.op(inst), Op::CatchPad | Op::CatchRet) {
                self.touched.add(u128::MAX, ModRef::READ_WRITE);
            }
            return;
        };
        let access = call.memory().get(MemoryKind::Other);
        if access != ModRef::READ_WRITE && may_synchronize(&call) {
            self.touched.add(u128::MAX, ModRef::READ_WRITE);
        } else if !access.is_empty() {
            for callee in callees_of(func, inst) {
                match callee {
                    Callee::Defined(id) => self.callees.push(id),
                    Callee::Unknown => self.touched.add(u128::MAX, access),
                    Callee::Harmless => {}
                }
            }
        }
    }

    /// Exposes every global in a constant but the one that it is plainly based on.
    fn note_inner_constants(&mut self, cx: &Context, mut value: Value, user: InstId) {
        let is_compound =
            |&value: &Value| cx.as_constant(value).is_some_and(|it| it.operands().next().is_some());
        while let Some(expr) = cx.as_expr(value).filter(|expr| keeps_provenance(expr.op)) {
            self.exposed
                .extend(expr.operands[1..].iter().copied().filter(is_compound).map(|index| (index, user)));
            value = expr.operands[0];
        }
        self.exposed.extend(Some(value).filter(is_compound).map(|value| (value, user)));
    }

    /// Says whether the global flows on into the user's result.
    fn note_use(&mut self, func: Func, used: Use, id: GlobalId) -> bool {
        let effect = classify_use(func, used);
        let mut is_exposed = (effect.captured | effect.returned).intersects(Components::PROVENANCE);
        // With `!captures`, a stored pointer cannot be accessed, but is still not worth the risk.
        is_exposed |= effect.how == Way::Stored;
        let mut access = ModRef::NONE;
        if let Some(call) = func.call(used.user) {
            // A callee of this module would have an argument that points to the global.
            match call.arg_position(used.operand).filter(|_| stays_outside(func.cx, &call)) {
                Some(position) => access = call.arg_access(position),
                None => is_exposed = true,
            }
        } else if let Some(memory) = func.memory_access(used.user) {
            access = memory.mod_ref;
        } else if func.op(used.user) == Op::VaArg {
            access = ModRef::READ_WRITE;
        }
        if is_exposed {
            self.exposed.push((id.into(), used.user));
            return false;
        }
        self.touched.add(Touched::bit(id), access);
        self.written.extend(access.writes().then_some(id));
        !effect.flows.is_empty()
    }
}

fn close_over_calls(summaries: &Table<GlobalId, Option<Summary>>) -> Table<GlobalId, Touched> {
    let summary = |node: u32| summaries.values().get(node as usize)?.as_ref();
    let callees = |node| summary(node).into_iter().flat_map(|it| &it.callees).map(|id| id.index() as u32);
    let mut reach = vec![Touched::default(); summaries.len()];
    for group in Sccs::new(summaries.len(), callees).iter() {
        let mut all = Touched::default();
        for &node in group {
            let own = summary(node).map(|summary| summary.touched);
            for touched in callees(node).map(|callee| reach[callee as usize]).chain(own) {
                all.read |= touched.read;
                all.written |= touched.written;
            }
        }
        group.iter().for_each(|&node| reach[node as usize] = all);
    }
    reach.into()
}
