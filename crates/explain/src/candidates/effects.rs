//! Looks for evidence that a call really touches some memory.
//!
//! Alias analysis says what a call *may* do. A load that stays because the callee does write that very field is no
//! missed optimization, and hoisting it by hand would break the program. So this searches the callee, and what that
//! calls, for an access to the same bytes of the same argument or global, or to the same field of the same struct type.
//! The search is bounded, and decides only what is reported.

use std::collections::VecDeque;
use std::hash::Hash;
use std::rc::Rc;

use llume_flow::Flow;
use llume_ir::{
    ArgId, AsmFlags, Call, Func, GlobalId, InstId, MdId, MdKind, ModRef, Module, Op, Value, View,
};
use llume_value_tracking::ValueTracker;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::names;
use crate::transfer::Transfer;

/// How many functions one search looks at, and how many accesses of each.
const MOST_FUNCTIONS: usize = 256;
const MOST_ACCESSES: usize = 1024;
/// How the names of functions begin that wait for other threads.
const SYNCHRONIZING: &[&str] = &[
    "pthread_mutex_",
    "pthread_cond_",
    "pthread_rwlock_",
    "pthread_spin_",
    "pthread_barrier_",
    "pthread_join",
    "mtx_",
    "cnd_",
    "thrd_",
    "sem_",
    "std::condition_variable::",
    "std::thread::join",
    "std::sys::sync::",
];
/// Standard functions that are called for something new each time, and that a module need not mark as the library's.
const STATEFUL: &[&str] = &[
    "rand",
    "rand_r",
    "random",
    "drand48",
    "lrand48",
    "mrand48",
    "arc4random",
    "clock",
    "clock_gettime",
    "time",
    "getopt",
    "getopt_long",
    "getline",
    "readdir",
    "recv",
    "accept",
    "poll",
    "select",
    "epoll_wait",
    "wait",
    "waitpid",
    "strsep",
];

/// Bytes at a constant offset from a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Bytes {
    pub(super) base: Value,
    offset: i64,
    size: u64,
}

impl Bytes {
    pub(super) fn at(values: &mut ValueTracker, pointer: Value, size: u64) -> Self {
        let split = values.constant_offset(pointer);
        Self { base: split.base, offset: split.offset, size }
    }

    /// What a load, a store or an atomic instruction accesses.
    pub(super) fn of(values: &mut ValueTracker, inst: InstId) -> Option<Self> {
        let access = values.func().memory_access(inst)?;
        Some(Self::at(values, access.pointer, values.func().cx.store_size(access.ty)?))
    }

    pub(super) fn overlap(self, other: Self) -> bool {
        let end = |bytes: Self| i128::from(bytes.offset) + i128::from(bytes.size);
        self.base == other.base
            && i128::from(self.offset) < end(other)
            && i128::from(other.offset) < end(self)
    }
}

/// A pointer that a call is given.
#[derive(Clone, Copy)]
struct Passed {
    call: InstId,
    position: usize,
    offset: i64,
}

/// What one body does by itself.
#[derive(Default)]
struct Summary {
    /// By base pointer.
    accesses: FxHashMap<Value, Vec<(Bytes, ModRef)>>,
    /// By the type tags that name a field of a struct.
    fields: FxHashMap<MdId, ModRef>,
    /// By base pointer, in the order of the calls' ids.
    passed: FxHashMap<Value, Vec<Passed>>,
    callees: Vec<GlobalId>,
    synchronizes: bool,
    /// Whether it changes memory that outlives the call, other than by counting up a global.
    has_effect: bool,
}

/// Something that a function does itself or through a callee, whatever its arguments are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Deed {
    TouchesGlobal(Bytes, ModRef),
    TouchesField(MdId, ModRef),
    Synchronizes,
    HasEffect,
}

pub(super) struct Effects<'a, 'm> {
    module: &'m Module,
    is_library: &'a dyn Fn(GlobalId) -> bool,
    summaries: FxHashMap<GlobalId, Rc<Summary>>,
    deeds: FxHashMap<(GlobalId, Deed), bool>,
    through_argument: FxHashMap<(GlobalId, Bytes, ModRef), bool>,
}

impl<'a, 'm> Effects<'a, 'm> {
    pub(super) fn new(module: &'m Module, is_library: &'a dyn Fn(GlobalId) -> bool) -> Self {
        let (summaries, deeds, through_argument) = Default::default();
        Self { module, is_library, summaries, deeds, through_argument }
    }

    /// Whether an instruction orders memory between threads, itself or in a callee.
    pub(super) fn synchronizes(&mut self, func: Func, inst: InstId) -> bool {
        let callee = func.call(inst).and_then(|call| call.direct_callee());
        is_barrier(func, inst) || callee.is_some_and(|callee| self.does(callee, Deed::Synchronizes))
    }

    /// Whether a call evidently changes some state, so that a second call is not the same as the first.
    pub(super) fn has_effect(&mut self, call: &Call) -> bool {
        call.inline_asm().is_some()
            || call.direct_callee().is_some_and(|callee| self.does(callee, Deed::HasEffect))
    }

    /// Whether the call `inst` evidently does any of `wanted` to `bytes`, which have the type tag `field`.
    pub(super) fn touches(
        &mut self,
        func: Func,
        inst: InstId,
        bytes: Bytes,
        field: Option<MdId>,
        wanted: ModRef,
    ) -> bool {
        let Some(call) = func.call(inst) else { return false };
        let summary = self.summary(func.id());
        let all = summary.passed.get(&bytes.base).map_or(&[][..], Vec::as_slice);
        let own = all[all.partition_point(|it| it.call < inst)..].iter().take_while(|it| it.call == inst);
        let callee = call.direct_callee().filter(|&callee| self.module.body(callee).is_some());
        let is_local = func.is_alloca(bytes.base);
        for &passed in own.take(MOST_ACCESSES).filter(|it| call.arg_access(it.position).intersects(wanted)) {
            let is_touched = match callee {
                Some(callee) => self.touches_argument(callee, passed.in_callee(bytes), wanted),
                // A local is handed over to be filled, and an object to have its stored fields read.
                None => {
                    self.handed_bytes(func, &call, passed, bytes.base).overlap(bytes)
                        || call.intrinsic().is_none() && (is_local || wanted.reads())
                }
            };
            if is_touched {
                return true;
            }
        }
        let global = bytes.base.as_global().map(|_| Deed::TouchesGlobal(bytes, wanted));
        let field =
            field.filter(|_| !is_local && global.is_none()).map(|field| Deed::TouchesField(field, wanted));
        callee.zip(global.or(field)).is_some_and(|(callee, deed)| self.does(callee, deed))
    }

    /// What a function without a body is taken to access through a pointer. Of one that is no library function,
    /// that is only the very field whose address it gets.
    fn handed_bytes(&self, func: Func, call: &Call, passed: Passed, base: Value) -> Bytes {
        let is_known = call.intrinsic().is_some() || call.direct_callee().is_some_and(self.is_library);
        let size = match Transfer::of(func, passed.call).and_then(|it| it.constant_size) {
            Some(size) => size,
            None if passed.offset != 0 => 1,
            None if is_known || base.as_global().is_some() => u64::MAX,
            None => 0,
        };
        Bytes { base, offset: passed.offset, size }
    }

    fn touches_argument(&mut self, callee: GlobalId, bytes: Bytes, wanted: ModRef) -> bool {
        if let Some(&known) = self.through_argument.get(&(callee, bytes, wanted)) {
            return known;
        }
        let found = search((callee, bytes), |(function, bytes), next| {
            let (summary, func) = (self.summary(function), self.module.func(function)?);
            for &passed in summary.passed.get(&bytes.base).into_iter().flatten().take(MOST_FUNCTIONS) {
                let Some(call) =
                    func.call(passed.call).filter(|it| it.arg_access(passed.position).intersects(wanted))
                else {
                    continue;
                };
                match call.direct_callee().filter(|&callee| self.module.body(callee).is_some()) {
                    Some(callee) => next.push((callee, passed.in_callee(bytes))),
                    None if self.handed_bytes(func, &call, passed, bytes.base).overlap(bytes) => {
                        return Some(());
                    }
                    None => {}
                }
            }
            summary.touches(bytes, wanted).then_some(())
        });
        self.through_argument.insert((callee, bytes, wanted), found);
        found
    }

    fn does(&mut self, callee: GlobalId, deed: Deed) -> bool {
        if let Some(&known) = self.deeds.get(&(callee, deed)) {
            return known;
        }
        let found = search(callee, |function, next| {
            if let Some(&known) = self.deeds.get(&(function, deed)) {
                return known.then_some(());
            }
            let summary = self.summary(function);
            next.extend(summary.callees.iter().take(MOST_FUNCTIONS));
            let is_done = match deed {
                Deed::TouchesGlobal(bytes, wanted) => summary.touches(bytes, wanted),
                Deed::TouchesField(tag, wanted) => {
                    summary.fields.get(&tag).is_some_and(|done| done.intersects(wanted))
                }
                Deed::Synchronizes => summary.synchronizes,
                Deed::HasEffect => summary.has_effect,
            };
            is_done.then_some(())
        });
        self.deeds.insert((callee, deed), found);
        found
    }

    fn summary(&mut self, function: GlobalId) -> Rc<Summary> {
        let (module, is_library) = (self.module, self.is_library);
        let of_declaration = || {
            let cx = module.context();
            let name = names::demangled(cx.global_name(function));
            let writes = cx.function_attrs(function, llume_ir::AttrPosition::Function).memory().overall()
                == ModRef::READ_WRITE;
            Summary {
                synchronizes: SYNCHRONIZING.iter().any(|start| name.starts_with(start)),
                has_effect: writes && (is_library(function) || STATEFUL.contains(&&*name)),
                ..Summary::default()
            }
        };
        let new = || Rc::new(module.func(function).map_or_else(of_declaration, Summary::of));
        Rc::clone(self.summaries.entry(function).or_insert_with(new))
    }
}

impl Passed {
    /// The same bytes, as the callee addresses them.
    fn in_callee(self, bytes: Bytes) -> Bytes {
        Bytes {
            base: ArgId::new(self.position).into(),
            offset: bytes.offset.wrapping_sub(self.offset),
            size: bytes.size,
        }
    }
}

impl Summary {
    fn of(func: Func) -> Self {
        let (flow, mut summary) = (Flow::new(func), Self::default());
        let mut values = ValueTracker::new(&flow);
        let mut seen = FxHashSet::default();
        for inst in func.all_insts() {
            // The way to a panic or an abort says nothing of what a call that returns has done.
            let is_fatal =
                func.terminator(func.block_of(inst)).is_some_and(|it| func.op(it) == Op::Unreachable);
            if is_fatal {
                continue;
            }
            summary.synchronizes |= is_barrier(func, inst);
            let mut outlives = |pointer| !func.is_alloca(values.underlying_object(pointer));
            if let Some(call) = func.call(inst) {
                summary.has_effect |= Transfer::of(func, inst).is_some_and(|it| outlives(it.destination));
                summary.callees.extend(call.direct_callee().filter(|_| call.intrinsic().is_none()));
                for (position, &arg) in
                    call.args.iter().enumerate().filter(|(_, arg)| func.cx.is_ptr(func.type_of(**arg)))
                {
                    let Bytes { base, offset, .. } = Bytes::at(&mut values, arg, 0);
                    summary.passed.entry(base).or_default().push(Passed { call: inst, position, offset });
                }
            } else if let Some(access) = func.memory_access(inst) {
                summary.has_effect |= access.access.volatile
                    || access.mod_ref.writes() && outlives(access.pointer) && !counts_up_a_global(func, inst);
                if let Some(bytes) =
                    Bytes::of(&mut values, inst).filter(|&it| seen.insert((it, access.mod_ref)))
                {
                    summary.accesses.entry(bytes.base).or_default().push((bytes, access.mod_ref));
                }
                if let Some(tag) = field_tag(func, inst) {
                    *summary.fields.entry(tag).or_insert(ModRef::NONE) |= access.mod_ref;
                }
            }
        }
        summary.callees.sort_unstable();
        summary.callees.dedup();
        summary.passed.values_mut().for_each(|calls| calls.sort_by_key(|it| it.call));
        summary
    }

    fn touches(&self, bytes: Bytes, wanted: ModRef) -> bool {
        let mut accesses = self.accesses.get(&bytes.base).into_iter().flatten().take(MOST_ACCESSES);
        accesses.any(|&(accessed, done)| done.intersects(wanted) && accessed.overlap(bytes))
    }
}

/// Breadth-first search for a state at which `visit` returns `Some`. `visit` also lists the states that come next.
fn search<State: Copy + Eq + Hash>(
    start: State,
    mut visit: impl FnMut(State, &mut Vec<State>) -> Option<()>,
) -> bool {
    let (mut seen, mut queue, mut next) =
        (FxHashSet::from_iter([start]), VecDeque::from([start]), Vec::new());
    while let Some(state) = queue.pop_front() {
        if visit(state, &mut next).is_some() {
            return true;
        }
        queue.extend(next.drain(..).filter(|&state| seen.len() < MOST_FUNCTIONS && seen.insert(state)));
    }
    false
}

/// The type tag of an access, if it names a field of a struct and not just a scalar type.
pub(super) fn field_tag(func: Func, inst: InstId) -> Option<MdId> {
    let tag = func.metadata(inst, MdKind::TBAA)?;
    matches!(func.cx.node(tag).operands(), [base, accessed, ..] if base != accessed).then_some(tag)
}

fn is_barrier(func: Func, inst: InstId) -> bool {
    let is_ordered =
        || func.memory_access(inst).is_some_and(|it| !it.access.volatile && !it.access.is_unordered());
    let asm = func.call(inst).and_then(|call| call.inline_asm());
    matches!(func.view(inst), View::Fence { .. })
        || is_ordered()
        || asm.is_some_and(|it| it.flags.contains(AsmFlags::SIDE_EFFECT))
}

/// Whether a store is `global += something`, of which nothing else uses the result: a statistic.
fn counts_up_a_global(func: Func, store: InstId) -> bool {
    let View::Store { value, pointer, .. } = func.view(store) else { return false };
    let is_private = |value: Value| value.as_inst().is_some_and(|inst| func.uses(inst).nth(1).is_none());
    let is_old_count = |value: Value| {
        is_private(value)
            && matches!(func.definition(value), Some((View::Load { pointer: read, .. }, _)) if read == pointer)
    };
    let Some((View::Binary { op: llume_ir::BinOp::Add, lhs, rhs }, _)) = func.definition(value) else {
        return false;
    };
    pointer.as_global().is_some() && is_private(value) && (is_old_count(lhs) || is_old_count(rhs))
}
