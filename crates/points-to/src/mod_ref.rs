//! What a function or a call may modify or read, by object and field, through all that it calls.

use std::cell::OnceCell;

use llume_ir::{Attr, Call, Func, GlobalId, InstId, MemoryKind, ModRef, Module, Op, Table, Value};

use crate::{Location, ObjectId, Offsets, PointsTo, PointsToSet};

/// The bytes that some code may touch. The offsets of each location are those at which an access starts, and
/// [`Access::size`] is its length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footprint {
    accesses: Vec<Access>,
}

/// Some bytes of one object, and what may happen to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Access {
    /// The object, and the offsets at which the access may start.
    pub location: Location,
    /// The number of bytes. It is `None` if any bytes of the object may be touched.
    pub size: Option<u64>,
    /// Whether it writes. If not, it reads.
    pub is_write: bool,
}

impl Footprint {
    /// The accesses, in the order of their objects.
    pub fn accesses(&self) -> &[Access] {
        &self.accesses
    }

    /// What may happen to `size` bytes at the locations of a set.
    pub fn mod_ref(&self, points_to: &PointsTo, set: &PointsToSet, size: Option<u64>) -> ModRef {
        let overlaps = |access: &&Access| {
            points_to.may_overlap((&PointsToSet::from_iter([access.location]), access.size), (set, size))
        };
        let effect = |access: &Access| if access.is_write { ModRef::WRITE } else { ModRef::READ };
        self.accesses.iter().filter(overlaps).map(effect).collect()
    }

    fn add(&mut self, location: Location, size: Option<u64>, effect: ModRef) {
        let is_whole = size.is_none() || location.offsets == Offsets::ANY;
        let (location, size) =
            if is_whole { (Location { offsets: Offsets::ANY, ..location }, None) } else { (location, size) };
        for (is_write, happens) in [(false, effect.reads()), (true, effect.writes())] {
            self.accesses.extend(happens.then_some(Access { location, size, is_write }));
        }
    }

    fn normalize(&mut self) {
        self.accesses.sort_unstable();
        self.accesses.dedup();
    }
}

/// What some instructions do themselves, and what they leave to others.
#[derive(Default)]
struct OwnEffects {
    footprint: Footprint,
    callees: Vec<GlobalId>,
    /// Whether code outside the module may run, and call back.
    calls_outside: bool,
    /// Objects from which a library function may follow pointers, and what it may do on its way.
    handed_out: Vec<(ObjectId, ModRef)>,
}

/// Answers what functions and calls may modify or read. Each question walks the functions that can be reached.
///
/// The answer covers the accesses that the code makes itself. It leaves out those of other threads, which a
/// call that is not `nosync` may make visible.
pub struct ModRefAnalysis<'a> {
    module: &'a Module,
    points_to: &'a PointsTo,
    own: Table<GlobalId, OnceCell<OwnEffects>>,
}

impl<'a> ModRefAnalysis<'a> {
    /// Prepares for questions about `points_to`, which is the analysis of `module`.
    pub fn new(module: &'a Module, points_to: &'a PointsTo) -> Self {
        Self {
            module,
            points_to,
            own: (0..module.context().global_capacity()).map(|_| OnceCell::new()).collect(),
        }
    }

    /// What a run of a body may touch.
    pub fn of_function(&self, func: Func<'_>) -> Footprint {
        self.with_callees(&OwnEffects { callees: vec![func.id()], ..OwnEffects::default() })
    }

    /// What an instruction may touch. For a call, that includes all that its callees may.
    pub fn of_instruction(&self, func: Func<'_>, inst: InstId) -> Footprint {
        self.with_callees(&self.effects(func, [inst].into_iter()))
    }

    fn with_callees(&self, start: &OwnEffects) -> Footprint {
        let mut is_reached = Table::filled(self.own.len(), false);
        let (mut pending, mut all) = (vec![start], OwnEffects::default());
        while let Some(effects) = pending.pop() {
            all.footprint.accesses.extend(&effects.footprint.accesses);
            all.handed_out.extend(&effects.handed_out);
            let leaves_first = effects.calls_outside && !std::mem::replace(&mut all.calls_outside, true);
            let callbacks =
                if leaves_first { self.points_to.call_targets().called_from_outside() } else { &[] };
            for func in effects.callees.iter().chain(callbacks).filter_map(|&callee| self.module.func(callee))
            {
                if !std::mem::replace(&mut is_reached[func.id()], true) {
                    pending.push(self.own[func.id()].get_or_init(|| self.effects(func, func.all_insts())));
                }
            }
        }
        for effect in [ModRef::READ, ModRef::WRITE] {
            let mut roots =
                all.handed_out.iter().filter(|it| it.1.contains(effect)).map(|it| it.0).peekable();
            if roots.peek().is_none() {
                continue;
            }
            let is_reached = self.points_to.reachable_from(roots);
            let groups = crate::solver::Groups::among(is_reached.iter().filter(|it| *it.1).map(|it| it.0));
            for (object, _) in is_reached.iter().filter(|it| *it.1) {
                if object.is_group() || !self.points_to.groups_include(groups, object) {
                    all.footprint.add(Location { object, offsets: Offsets::ANY }, None, effect);
                }
            }
        }
        all.footprint.normalize();
        all.footprint
    }

    fn effects(&self, func: Func<'_>, insts: impl Iterator<Item = InstId>) -> OwnEffects {
        let mut effects = OwnEffects::default();
        for inst in insts {
            if let Some(access) = func.memory_access(inst) {
                self.touch(&mut effects, func, access.pointer, func.cx.store_size(access.ty), access.mod_ref);
            } else if let Some(call) = func.call(inst) {
                self.call(&mut effects, func, inst, &call);
            } else if matches!(func.op(inst), Op::VaArg | Op::CatchPad | Op::CatchRet) {
                self.hand_out(&mut effects, func, func.operands(inst), ModRef::READ_WRITE);
            }
        }
        effects.footprint.normalize();
        effects.callees.sort_unstable();
        effects.callees.dedup();
        effects
    }

    fn touch(
        &self,
        effects: &mut OwnEffects,
        func: Func<'_>,
        pointer: Value,
        size: Option<u64>,
        effect: ModRef,
    ) {
        for &location in self.points_to.of(func, pointer).locations() {
            effects.footprint.add(location, size, effect);
        }
    }

    fn hand_out(&self, effects: &mut OwnEffects, func: Func<'_>, values: &[Value], effect: ModRef) {
        for &value in values
            .iter()
            .filter(|&&it| func.cx.is_ptr(func.cx.scalar_type(func.type_of(it))) || it.is_local())
        {
            effects
                .handed_out
                .extend(self.points_to.of(func, value).locations().iter().map(|it| (it.object, effect)));
        }
    }

    fn call(&self, effects: &mut OwnEffects, func: Func<'_>, inst: InstId, call: &Call) {
        let cx = func.cx;
        let Some(callees) = self.points_to.callees(func, inst) else { return };
        effects.callees.extend(callees.functions());
        let runs_own_body = |&callee: &GlobalId| cx.has_exact_definition(callee) && cx.may_optimize(callee);
        let stays_inside =
            callees.is_closed() && callees.functions().iter().all(runs_own_body) && !call.has_bundles();
        let length = call.mem_intrinsic().and_then(|it| cx.as_u64(it.len));
        for (position, &arg) in call.args.iter().enumerate() {
            let is_pointer = cx.is_ptr(cx.scalar_type(func.type_of(arg)));
            if is_pointer && (!stays_inside || call.arg(position).passes_copy()) {
                self.touch(effects, func, arg, length, call.arg_access(position));
            }
        }
        if stays_inside {
            return;
        }
        let memory = call.memory();
        let other = memory.get(MemoryKind::Other);
        let environment = Location { object: ObjectId::ENVIRONMENT, offsets: Offsets::ANY };
        effects.footprint.add(environment, None, memory.get(MemoryKind::Errno));
        if !other.is_empty() {
            effects.handed_out.extend([(ObjectId::ANY_ESCAPED, other), (ObjectId::ENVIRONMENT, other)]);
            self.hand_out(effects, func, call.args, other);
            effects.calls_outside |= !call.has(Attr::NoCallback);
        }
    }
}

impl std::fmt::Debug for ModRefAnalysis<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ModRefAnalysis").finish_non_exhaustive()
    }
}
