//! What queries need to know of the rest of the module.
//!
//! A global variable is *private* if it is internal and no pointer to it ever gets into memory, into an
//! integer, or into code that might be this module's. Only pointers that are visibly based on it then reach it,
//! and only the functions that name it, with their callers. The second return of `setjmp`, callbacks and
//! other threads all show up as unknown calls or as synchronization, which are taken to touch every global.

use std::borrow::Cow;
use std::sync::Arc;

use llume_capture_tracking::{Way, classify_use};
use llume_flow::{BodyUses, CallGraph, CallGraphNode, Exposure, GlobalUses};
use llume_ir::{
    Attr, AttrPosition, BundleEffect, Call, Components, Context, Func, GlobalId, InstId, MdId, MemoryKind,
    ModRef, Module, Op, Place, Table, Use, parallel,
};
use llume_memory_builtins::Builtins;
use llume_points_to::PointsTo;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::threads::Synchronization;
use crate::{ModRefSets, ModRefSummary, ObjectSet};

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
    mod_ref: ModRefSummary,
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

impl Privacy {
    fn expose_at(&mut self, place: Place) {
        if let Privacy::Private { .. } = self {
            *self = Privacy::AddressTaken(place);
        }
    }
}

/// What one body does with the globals that may be private.
#[derive(Default)]
struct Summary {
    /// What its own instructions, and the unknown code that they call, may do.
    own: ModRefSets,
    written: SmallVec<[GlobalId; 4]>,
    /// The globals whose address gets out, each with the instruction that lets it.
    captured: Vec<(GlobalId, InstId)>,
    callees: SmallVec<[GlobalId; 4]>,
}

impl ModuleFacts {
    /// Looks at every body once.
    pub fn new(module: &Module) -> Self {
        Self::with_builtins(module, Builtins::new(module.context()))
    }

    /// As [`ModuleFacts::new`], with allocators that the caller has registered.
    pub fn with_builtins(module: &Module, builtins: Builtins) -> Self {
        Self::build(module, builtins, || Cow::Owned(GlobalUses::new(module)))
    }

    /// The same for a client that has the module's `uses` already.
    pub fn from_uses(module: &Module, builtins: Builtins, uses: &GlobalUses) -> Self {
        Self::build(module, builtins, || Cow::Borrowed(uses))
    }

    fn build<'a>(
        module: &Module,
        builtins: Builtins,
        uses: impl FnOnce() -> Cow<'a, GlobalUses> + Send,
    ) -> Self {
        let cx = module.context();
        let mut privacy = Table::filled(cx.global_capacity(), Privacy::Visible);
        for (id, global) in cx.globals() {
            // The linker gives names to the ends of a section.
            let is_hidden = global.linkage.is_local() && global.section.is_none();
            if is_hidden && global.as_variable().is_some_and(|variable| !variable.externally_initialized) {
                privacy[id] = Privacy::Private { is_written: false };
            }
        }
        let has_private = privacy.values().iter().any(|privacy| matches!(privacy, Privacy::Private { .. }));
        let (synchronizing, uses) =
            parallel::join(|| Synchronization::new(module, &builtins), || has_private.then(uses));
        let mut mod_ref = ModRefSummary::default();
        if let Some(uses) = uses {
            for (id, _) in cx.globals() {
                if let Some(Exposure::AddressTaken(place)) = uses.exposure(id) {
                    privacy[id].expose_at(place);
                }
            }
            let summaries = module.map_funcs(|func| {
                summarize(func, &uses, &privacy, &|call| synchronizing.at(func, &builtins, call))
            });
            for (function, summary) in
                summaries.iter().filter_map(|(id, summary)| Some((id, summary.as_ref()?)))
            {
                for &(global, inst) in &summary.captured {
                    privacy[global].expose_at(Place::Inst(function, inst));
                }
                for &global in &summary.written {
                    if let Privacy::Private { is_written } = &mut privacy[global] {
                        *is_written = true;
                    }
                }
            }
            let callees =
                |id| Some(summaries[id].as_ref()?.callees.iter().copied().map(CallGraphNode::Function));
            mod_ref =
                ModRefSummary::new(&CallGraph::from_edges(summaries.len(), callees, []), |node| match node {
                    CallGraphNode::Function(id) => {
                        summaries[id].as_ref().map(|it| it.own).unwrap_or_default()
                    }
                    CallGraphNode::External => ModRefSets::default(),
                });
        }
        let errno = cx.named_metadata().iter().find(|named| cx.name(named.name) == b"llvm.errno.tbaa");
        Self {
            builtins,
            privacy,
            mod_ref,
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
        match callee {
            Callee::Harmless => ModRef::NONE,
            Callee::Defined(id) => {
                self.mod_ref.of(CallGraphNode::Function(id)).access_to(ObjectSet::of(global.index()))
            }
            Callee::Unknown => ModRef::READ_WRITE,
        }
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

fn summarize(
    func: Func,
    uses: &GlobalUses,
    privacy: &Table<GlobalId, Privacy>,
    may_synchronize: &dyn Fn(&Call) -> bool,
) -> Summary {
    let mut summary = Summary::default();
    for inst in func.all_insts() {
        summary.note_calls_and_threads(func, inst, may_synchronize);
        if summary.own.read == ObjectSet::ALL && summary.own.written == ObjectSet::ALL {
            break;
        }
    }
    let mut derived = Vec::new();
    for (id, used) in uses.of_body(func.id()).into_iter().flat_map(BodyUses::variables) {
        if matches!(privacy[id], Privacy::Private { .. }) && summary.note_use(func, used, id) {
            derived.push((used.user, id));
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
                summary.captured.push((id, pointer));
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
        let Some(call) = func.call(inst) else {
            if func.op(inst).synchronizes() || matches!(func.op(inst), Op::CatchPad | Op::CatchRet) {
                self.own.add(ObjectSet::ALL, ModRef::READ_WRITE);
            }
            return;
        };
        let access = call.memory().get(MemoryKind::Other);
        if access != ModRef::READ_WRITE && may_synchronize(&call) {
            self.own.add(ObjectSet::ALL, ModRef::READ_WRITE);
        } else if !access.is_empty() {
            for callee in callees_of(func, inst) {
                match callee {
                    Callee::Defined(id) => self.callees.push(id),
                    Callee::Unknown => self.own.add(ObjectSet::ALL, access),
                    Callee::Harmless => {}
                }
            }
        }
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
            self.captured.push((id, used.user));
            return false;
        }
        self.own.add(ObjectSet::of(id.index()), access);
        self.written.extend(access.writes().then_some(id));
        !effect.flows.is_empty()
    }
}
