//! The questions about one body.

use std::rc::Rc;

use llume_capture_tracking::CaptureTracker;
use llume_flow::Flow;
use llume_ir::{Attr, Components, Func, InstId, ModRef, TypeAttr, Value};
use llume_value_tracking::ValueTracker;
use llume_value_tracking::linear::Addresses;
use rustc_hash::FxHashMap;

use crate::choices::Choices;
use crate::footprint::Footprint;
use crate::module_facts::Privacy;
use crate::origins::{Origins, Root, Roots};
use crate::tags::TagCache;
use crate::{Alias, Location, ModuleFacts, Proof, Trips};

/// Answers questions about the memory accesses of one body. It does no work until it is asked, and keeps
/// what it learns about each value.
pub struct AliasAnalysis<'a> {
    pub(crate) func: Func<'a>,
    pub(crate) flow: &'a Flow<'a>,
    pub(crate) module: &'a ModuleFacts,
    pub(crate) values: ValueTracker<'a>,
    pub(crate) captures: CaptureTracker<'a>,
    pub(crate) addresses: Addresses,
    pub(crate) choices: FxHashMap<InstId, Rc<Choices>>,
    pub(crate) tags: TagCache,
    /// How many inputs of phis and selects all queries have tried.
    pub(crate) cases_tried: usize,
    origins: Origins<'a>,
    /// The footprints of instructions that were blamed. One call may be blamed for each of its many arguments.
    pub(crate) blamed: FxHashMap<InstId, Rc<crate::footprint::Footprint>>,
}

impl<'a> AliasAnalysis<'a> {
    /// The analysis of the function that `flow` is about.
    pub fn new(flow: &'a Flow<'a>, module: &'a ModuleFacts) -> Self {
        let func = flow.func();
        Self {
            func,
            flow,
            module,
            values: ValueTracker::new(flow),
            captures: CaptureTracker::new(func),
            addresses: Addresses::default(),
            choices: FxHashMap::default(),
            tags: TagCache::default(),
            cases_tried: 0,
            origins: Origins::new(module.builtins()),
            blamed: FxHashMap::default(),
        }
    }

    /// The value tracker that it uses, for a caller who wants to share the cache.
    pub fn values(&mut self) -> &mut ValueTracker<'a> {
        &mut self.values
    }

    /// The capture tracker that it uses, for a caller who wants to share the cache.
    pub fn captures(&mut self) -> &mut CaptureTracker<'a> {
        &mut self.captures
    }

    /// Whether two locations overlap, if both are accessed. Tags count only where the pointers leave it
    /// open, so plain type punning is seen for what it is. Type tags do not order two writes: see
    /// [`Location::without_type_tag`].
    pub fn alias(&mut self, a: &Location, b: &Location, trips: Trips) -> Alias {
        match self.compare_pointers(a, b, trips) {
            Alias::May(doubt) => self
                .tags
                .separate(self.flow, &a.tags, &b.tags, trips)
                .or_else(|| self.separate_by_sets(a, b))
                .map_or(Alias::May(doubt), Alias::No),
            certain => certain,
        }
    }

    fn separate_by_sets(&self, a: &Location, b: &Location) -> Option<Proof> {
        let points_to = self.module.points_to.as_deref()?;
        let [a, b] = [a, b].map(|it| (points_to.of(self.func, it.pointer), it.extent.most()));
        (!points_to.may_overlap((&a.0, a.1), (&b.0, b.1))).then_some(Proof::PointsTo)
    }

    /// Whether an instruction may read or write a location. Ordering it with another thread counts as both.
    ///
    /// A call that makes an object is taken to fill it only if the location is visibly based on its result.
    pub fn mod_ref(&mut self, inst: InstId, location: &Location, trips: Trips) -> ModRef {
        self.touch(&self.footprint(inst), location, trips, ModRef::READ_WRITE).found
    }

    /// Whether `inst` may read what `other` writes, and whether it may write what `other` reads or writes.
    /// Type tags play no part, so two instructions that have no effect on each other can change places.
    pub fn mod_ref_between(&mut self, inst: InstId, other: InstId, trips: Trips) -> ModRef {
        let other = self.footprint(other).without_type_tags();
        self.touch_between(&self.footprint(inst), &other, trips, ModRef::READ_WRITE).found
    }

    /// Whether nothing can write a location while the function runs, if the location is accessed.
    pub fn is_constant(&mut self, location: &Location) -> bool {
        let func = self.func;

        let is_frozen_argument = |object: Value| {
            let attrs = object.as_arg().map(|arg| func.arg_attrs(arg));
            attrs.is_some_and(|attrs| attrs.has(Attr::NoAlias) && attrs.has(Attr::ReadOnly))
        };
        location.tags.promise_no_change(func)
            || self.roots(location.pointer).iter().all(|&root| match root {
                Root::Local(object) => is_frozen_argument(object),
                _ => self.is_constant_global(root),
            })
    }

    /// Whether a pointer can only be into global variables that nothing ever writes.
    pub fn is_in_constant_global(&mut self, pointer: Value) -> bool {
        self.roots(pointer).iter().all(|&root| self.is_constant_global(root))
    }

    /// Whether a pointer can only be into stack slots, `byval` arguments and results of `noalias` calls that
    /// have not been captured by the end of `inst`. No other thread, and no caller, can see those.
    pub fn is_unescaped_local(&mut self, pointer: Value, inst: InstId) -> bool {
        let func = self.func;
        let roots = self.roots(pointer);
        !roots.is_empty()
            && roots.iter().all(|&root| {
                let Root::Local(object) = root else { return false };
                object.as_arg().is_none_or(|arg| func.arg_attrs(arg).type_of(TypeAttr::ByVal).is_some())
                    && self
                        .captures
                        .captured_by_end_of(self.flow, object, inst, Components::PROVENANCE)
                        .is_no()
            })
    }

    fn is_constant_global(&self, root: Root) -> bool {
        let Root::Global(id) = root else { return false };
        self.func.cx.global(id).as_variable().is_some_and(|variable| variable.is_constant)
            || self.module.privacy(id) == Privacy::Private { is_written: false }
    }

    pub(crate) fn roots(&mut self, pointer: Value) -> Roots {
        self.origins.of(self.func, pointer)
    }

    pub(crate) fn footprint(&self, inst: InstId) -> Footprint {
        Footprint::of(self.func, self.module, inst)
    }
}
