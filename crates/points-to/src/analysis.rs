//! The result of the analysis, and the questions about pointers and objects that it answers.

use std::sync::OnceLock;

use llume_ir::{Constant, Func, GlobalId, Module, Table, Value};
use llume_memory_builtins::Builtins;

use crate::constraints::{self, Goal, Solution};
use crate::solver::{Contents, Groups, Operand};
use crate::{CallTargets, Callees, Location, Object, ObjectId, Offsets, Site};

/// The locations that a value may point to, in order. Its groups, such as [`ObjectId::ANY_ESCAPED`], come first
/// and stand for objects that it need not list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PointsToSet(Vec<Location>);

impl PointsToSet {
    /// Its members.
    pub fn locations(&self) -> &[Location] {
        &self.0
    }

    /// Its members in one object, leaving aside the groups that the object is in.
    pub fn locations_in(&self, object: ObjectId) -> &[Location] {
        let start = self.0.partition_point(|location| location.object < object);
        &self.0[start..start + self.0[start..].partition_point(|location| location.object == object)]
    }

    pub(crate) fn groups(&self) -> Groups {
        Groups::among(self.0.iter().map(|location| location.object))
    }

    fn anything() -> Self {
        Self(vec![Location { object: ObjectId::ANY, offsets: Offsets::ANY }])
    }
}

impl FromIterator<Location> for PointsToSet {
    fn from_iter<I: IntoIterator<Item = Location>>(locations: I) -> Self {
        let mut locations = Vec::from_iter(locations);
        locations.sort_unstable();
        locations.dedup();
        Self(locations)
    }
}

/// What each value of a module may point to.
///
/// It borrows nothing. Its answers hold for every run of the module as it was analysed. A value that is added
/// later may point to anything, and one whose meaning is changed makes the analysis stale.
pub struct PointsTo {
    pub(crate) solution: Solution,
    /// Whether an object can be at the null address, where no set follows it.
    null_may_be_valid: bool,
    shared_between_threads: OnceLock<Table<ObjectId, bool>>,
}

impl CallTargets {
    /// Analyses a module.
    pub fn new(module: &Module, builtins: &Builtins) -> Self {
        constraints::solve(module, builtins, Goal::Callees).targets
    }
}

impl PointsTo {
    /// Analyses a module.
    pub fn new(module: &Module, builtins: &Builtins) -> Self {
        Self {
            solution: constraints::solve(module, builtins, Goal::EveryValue),
            null_may_be_valid: module.null_may_be_valid(),
            shared_between_threads: OnceLock::new(),
        }
    }

    /// The points-to set of a value of any type: a constant, or an argument or instruction of `func`.
    pub fn of(&self, func: Func<'_>, value: Value) -> PointsToSet {
        let Some(operands) = self.operands(func, value) else { return PointsToSet::anything() };
        operands.into_iter().flat_map(|operand| self.locations(operand)).collect()
    }

    /// What the words of a value are in the constraint graph, unless the analysis has not seen the value.
    pub(crate) fn operands(&self, func: Func<'_>, value: Value) -> Option<Vec<Operand>> {
        let solution = &self.solution;
        if let Some(index) = func.local_index(value) {
            let instances = solution.locals.get(func.id()).filter(|instances| !instances.is_empty())?;
            let words = instances.iter().map(|locals| locals.get(index)).collect::<Option<Vec<_>>>()?;
            return Some(words.into_iter().flatten().copied().collect());
        }
        match func.cx.as_constant(value) {
            None => Some(vec![*solution.globals.get(value.as_global()?)?]),
            Some(Constant::Null | Constant::Undef | Constant::Poison) => Some(Vec::new()),
            Some(_) => solution.constants.get(&value).map(|words| words.to_vec()),
        }
    }

    pub(crate) fn locations(&self, operand: Operand) -> impl Iterator<Item = Location> {
        let solver = &self.solution.solver;
        let (sets, shift) = (solver.sets(), solver.sets().offsets(operand.shift));
        sets.members(solver.graph().set(operand.node)).iter().map(move |&member| {
            let location = sets.location(member);
            Location { offsets: location.offsets.plus(shift), ..location }
        })
    }

    /// The callees of the calls through pointers.
    pub fn call_targets(&self) -> &CallTargets {
        &self.solution.targets
    }

    /// The callees of any call, by name or through a pointer. It is `None` for any other instruction.
    pub fn callees(&self, func: Func<'_>, call: llume_ir::InstId) -> Option<Callees> {
        let named = func.call(call)?.callee.as_global();
        let through_pointer = self.call_targets().of(Site { function: func.id(), inst: call }).cloned();
        through_pointer
            .or_else(|| Some(Callees { functions: named.into_iter().collect(), is_closed: named.is_some() }))
    }

    /// All objects with their ids.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, Object)> {
        self.solution.solver.objects().iter().map(|(id, state)| (id, state.object))
    }

    /// What an id stands for.
    pub fn object(&self, id: ObjectId) -> Object {
        self.solution.solver.objects()[id].object
    }

    /// The object of a function or variable. A variable of the C library is part of the environment.
    pub fn object_of(&self, global: GlobalId) -> Option<ObjectId> {
        *self.solution.global_objects.get(global)?
    }

    /// Whether code outside the module can reach an object.
    pub fn has_escaped(&self, object: ObjectId) -> bool {
        object == ObjectId::ANY_ESCAPED || self.solution.solver.objects()[object].has_escaped
    }

    /// Whether an object was merged with others to keep within the budget, and so lost its fields.
    pub fn is_merged(&self, object: ObjectId) -> bool {
        self.solution.solver.objects()[object].is_merged
    }

    /// Whether offsets mean anything in an object. They do not in a group, a function or the environment.
    pub fn has_fields(&self, object: ObjectId) -> bool {
        self.solution.solver.objects()[object].has_offsets
    }

    /// Whether one of the groups of a set stands for `object`.
    pub(crate) fn groups_include(&self, groups: Groups, object: ObjectId) -> bool {
        let state = &self.solution.solver.objects()[object];
        groups.any
            || groups.escaped && (state.has_escaped || object == ObjectId::ENVIRONMENT)
            || groups.merged && state.is_merged
            || groups.merged_functions && state.is_merged && state.contents == Contents::Code
            || groups.escaped_functions && state.has_escaped && state.contents == Contents::Code
    }

    /// Whether a set has any location in an object, listed or through a group.
    pub fn includes(&self, set: &PointsToSet, object: ObjectId) -> bool {
        self.implies(set, object) || !set.locations_in(object).is_empty()
    }

    /// Whether a set has all of an object through one of its groups.
    pub fn implies(&self, set: &PointsToSet, object: ObjectId) -> bool {
        self.groups_include(set.groups(), object)
    }

    /// Whether `first_size` bytes at a location of one set may overlap `second_size` bytes at a location of
    /// another. A size of `None` stands for any bytes of the object, also those before the location.
    pub fn may_overlap(
        &self,
        (first, first_size): (&PointsToSet, Option<u64>),
        (second, second_size): (&PointsToSet, Option<u64>),
    ) -> bool {
        // An empty set is that of null, or of an address that the analysis takes to be unmapped.
        if self.null_may_be_valid || first.0.is_empty() || second.0.is_empty() {
            return true;
        }
        // The environment may point into any escaped object, and two groups may share objects.
        let is_vague = |location: &Location| location.object <= ObjectId::ENVIRONMENT;
        let reaches = |set: &PointsToSet, other: &Location| {
            self.groups_include(set.groups(), other.object)
                || is_vague(other) && is_vague(&set.0[0])
                || self.has_escaped(other.object) && !set.locations_in(ObjectId::ENVIRONMENT).is_empty()
        };
        let size = |size: Option<u64>| u32::try_from(size?).ok();
        let meets = |a: &Location, b: &Location| {
            size(first_size)
                .zip(size(second_size))
                .is_none_or(|sizes| a.offsets.overlaps(sizes.0, b.offsets, sizes.1))
        };
        second.0.iter().any(|location| reaches(first, location))
            || first
                .0
                .iter()
                .any(|a| reaches(second, a) || second.locations_in(a.object).iter().any(|b| meets(a, b)))
    }

    /// Whether only the thread that makes an instance of an object can access that instance.
    pub fn is_thread_local(&self, module: &Module, object: ObjectId) -> bool {
        let shared = self.shared_between_threads.get_or_init(|| {
            let is_shared = |id: ObjectId, object: Object| match object {
                _ if self.has_escaped(id) => true,
                Object::Global(global) => module.context().global(global).thread_local.is_none(),
                _ => id == ObjectId::ENVIRONMENT,
            };
            let handed_to_threads = self.locations(self.solution.thread_values.into()).map(|it| it.object);
            self.reachable_from(
                self.objects()
                    .filter(|&(id, object)| is_shared(id, object))
                    .map(|(id, _)| id)
                    .chain(handed_to_threads),
            )
        });
        !object.is_group() && !shared[object]
    }

    /// For each object, whether it is one of `roots`, or a chain of pointers in memory leads to it from one.
    pub(crate) fn reachable_from(&self, roots: impl Iterator<Item = ObjectId>) -> Table<ObjectId, bool> {
        let solver = &self.solution.solver;
        let mut is_reached = Table::filled(solver.objects().len(), false);
        let (mut pending, mut seen_sets) = (Vec::from_iter(roots), rustc_hash::FxHashSet::default());
        while let Some(object) = pending.pop() {
            if std::mem::replace(&mut is_reached[object], true) {
                continue;
            }
            if object.is_group() {
                let group = Groups::among([object].into_iter());
                pending.extend(solver.objects().ids().filter(|&id| self.groups_include(group, id)));
            }
            for set in solver
                .contents(object)
                .map(|node| solver.graph().set(node))
                .filter(|&set| seen_sets.insert(set))
            {
                pending.extend(solver.sets().members(set).iter().map(|member| member.object));
            }
        }
        is_reached
    }
}

impl std::fmt::Debug for PointsTo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PointsTo")
            .field("objects", &self.solution.solver.objects().len())
            .finish_non_exhaustive()
    }
}
