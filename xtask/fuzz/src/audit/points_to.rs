//! The points-to analysis: every pointer of a run is in its set, and every call runs one of its callees.

use llume::memory_builtins::Builtins;
use llume::points_to::{Footprint, ModRefAnalysis, Object, ObjectId, PointsTo, PointsToSet, Site};
use llume_interp::{Access, AccessKind, Frame, Scalar};
use llume_ir::{ArgId, Func, GlobalId, Module, Op, TypeAttr, Value};
use rustc_hash::FxHashMap;

use super::Wrong;

/// What made an object of the run. Each copy of an allocation wrapper has an abstract object for one origin.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Origin {
    Global(GlobalId),
    Site(Site),
    ByVal(GlobalId, ArgId),
}

pub(super) struct PointsToAudit<'a> {
    module: &'a Module,
    points_to: &'a PointsTo,
    /// Whether a pointer may be the address of a basic block, which is in no set.
    has_labels: bool,
    mod_ref: ModRefAnalysis<'a>,
    abstract_objects: FxHashMap<Origin, Vec<ObjectId>>,
    /// `None` for an object of the library.
    origins: FxHashMap<llume_interp::ObjectId, Option<Origin>>,
    first_threads: FxHashMap<llume_interp::ObjectId, usize>,
    sets: FxHashMap<(GlobalId, Value), PointsToSet>,
    footprints: FxHashMap<Site, Footprint>,
}

pub(super) fn analyse(module: &Module) -> PointsTo {
    PointsTo::new(module, &Builtins::new(module.context()))
}

fn wrong(answer: &'static str, subject: Value, reality: String) -> Result<(), Wrong> {
    Err(Wrong { analysis: "points-to analysis", answer, subjects: vec![subject], reality })
}

impl<'a> PointsToAudit<'a> {
    pub(super) fn new(module: &'a Module, points_to: &'a PointsTo) -> Self {
        let mut abstract_objects: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (id, object) in points_to.objects() {
            let origin = match object {
                Object::Global(global) => Origin::Global(global),
                Object::Stack { site, .. } | Object::Heap { site, .. } => Origin::Site(site),
                Object::ByVal(function, arg) => Origin::ByVal(function, arg),
                _ => continue,
            };
            abstract_objects.entry(origin).or_default().push(id);
        }
        Self {
            module,
            points_to,
            has_labels: module.funcs().any(|func| func.has_addressed_blocks()),
            mod_ref: ModRefAnalysis::new(module, points_to),
            abstract_objects,
            origins: FxHashMap::default(),
            first_threads: FxHashMap::default(),
            sets: FxHashMap::default(),
            footprints: FxHashMap::default(),
        }
    }

    pub(super) fn note_global(&mut self, global: GlobalId, object: llume_interp::ObjectId) {
        self.origins.insert(object, Some(Origin::Global(global)));
    }

    /// The abstract objects that may stand for an object of the run. There are none for one of the library.
    fn candidates(&self, object: llume_interp::ObjectId) -> &[ObjectId] {
        let origin = self.origins.get(&object).copied().flatten();
        origin.and_then(|origin| self.abstract_objects.get(&origin)).map_or(&[], Vec::as_slice)
    }

    fn describe(&self, object: llume_interp::ObjectId) -> String {
        self.candidates(object)
            .first()
            .map_or("library memory".into(), |&it| format!("{:?}", self.points_to.object(it)))
    }

    /// Checks an argument or a result. The first value that points to a new object tells where that was made.
    pub(super) fn check_value(&mut self, func: Func, local: Value, scalars: &[Scalar]) -> Result<(), Wrong> {
        let (cx, ty) = (func.cx, func.type_of(local));
        let is_pointer = cx.is_ptr(cx.scalar_type(ty));
        for scalar in
            scalars.iter().filter(|it| !it.poison && it.undef == 0 && (is_pointer || cx.is_aggregate(ty)))
        {
            let Some(object) = scalar.object else { continue };
            self.origins.entry(object).or_insert_with(|| match (local.as_inst(), local.as_arg()) {
                (Some(inst), _) => {
                    let is_by_name = func.call(inst).is_some_and(|call| call.direct_callee().is_some());
                    let allocates = is_by_name || matches!(func.op(inst), Op::Alloca(_));
                    allocates.then_some(Origin::Site(Site { function: func.id(), inst }))
                }
                (_, arg) => {
                    let copy = arg.filter(|&arg| func.arg_attrs(arg).type_of(TypeAttr::ByVal).is_some());
                    copy.map(|arg| Origin::ByVal(func.id(), arg))
                }
            });
            self.check_pointer(func, local, object, is_pointer.then_some(scalar.offset))?;
        }
        Ok(())
    }

    fn check_pointer(
        &mut self,
        func: Func,
        pointer: Value,
        object: llume_interp::ObjectId,
        offset: Option<i64>,
    ) -> Result<(), Wrong> {
        let (points_to, key) = (self.points_to, (func.id(), pointer));
        self.sets.entry(key).or_insert_with(|| points_to.of(func, pointer));
        let (set, candidates) = (&self.sets[&key], self.candidates(object));
        let is_in_set = |&candidate: &ObjectId| {
            let mut listed = set.locations_in(candidate).iter();
            listed.any(|it| offset.is_none_or(|offset| it.offsets.contains(offset)))
                || points_to.implies(set, candidate)
        };
        if candidates.iter().any(is_in_set)
            || candidates.is_empty() && (!set.locations().is_empty() || self.has_labels)
        {
            return Ok(());
        }
        let reality =
            format!("it points to {} at {offset:?}, and not to {:?}", self.describe(object), set.locations());
        wrong("a pointer cannot point there", pointer, reality)
    }

    /// Checks a call that begins. `caller` is the instruction that makes it, unless the library does.
    pub(super) fn check_call(&self, caller: Option<Site>, callee: GlobalId) -> Result<(), Wrong> {
        let targets = self.points_to.call_targets();
        let is_from_outside =
            self.module.func(callee).is_none() || targets.called_from_outside().contains(&callee);
        let is_allowed = match caller.map(|site| targets.of(site)) {
            Some(Some(callees)) => {
                callees.functions().contains(&callee) || !callees.is_closed() && is_from_outside
            }
            Some(None) => true,
            None => is_from_outside,
        };
        if is_allowed {
            Ok(())
        } else {
            wrong("a call cannot run this function", callee.into(), "it runs".into())
        }
    }

    /// Checks an access that the instruction at `site` makes, itself or through its callees.
    pub(super) fn check_access(&mut self, frame: Frame, site: Site, access: &Access) -> Result<(), Wrong> {
        let Some(func) = self.module.func(site.function) else { return Ok(()) };
        if let Some(own) = func.memory_access(site.inst) {
            self.check_pointer(func, own.pointer, access.object, None)?;
        }
        let first_thread = *self.first_threads.entry(access.object).or_insert(frame.thread);
        self.footprints.entry(site).or_insert_with(|| self.mod_ref.of_instruction(func, site.inst));
        let (points_to, candidates) = (self.points_to, self.candidates(access.object));
        if candidates.is_empty() {
            return Ok(());
        }
        if first_thread != frame.thread
            && candidates.iter().all(|&it| points_to.is_thread_local(self.module, it))
        {
            return wrong(
                "thread-local",
                site.inst.into(),
                format!("two threads access {}", self.describe(access.object)),
            );
        }
        let is_write = access.kind != AccessKind::Read;
        let of_kind = self.footprints[&site].accesses().iter().filter(|it| it.is_write == is_write);
        let touched: PointsToSet = of_kind.map(|it| it.location).collect();
        if candidates.iter().any(|&it| points_to.includes(&touched, it)) {
            return Ok(());
        }
        wrong(
            if is_write { "no write" } else { "no read" },
            site.inst.into(),
            format!("it touches {}", self.describe(access.object)),
        )
    }
}
