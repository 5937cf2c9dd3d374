//! Builds a [`FieldModRef`].
//!
//! Each parameter gets a summary, callees before callers. A summary is the union of the accesses that are
//! based on the parameter, so it exists only if the parameter's provenance is not captured, and only for a
//! body that is sure to be the one that runs. A recursive call is judged by its attributes.

use llume_flow::{CallGraph, Flow};
use llume_ir::{Components, Func, Module, Table, Value, parallel};
use llume_value_tracking::ValueTracker;

use crate::field_mod_ref::Summary;
use crate::{ByteSet, FieldAccess, FieldModRef, UseFinder};

impl FieldModRef {
    /// Summarizes every function. The [`Default`] has no summary, and goes by attributes alone.
    pub fn new(module: &Module, calls: &CallGraph) -> Self {
        let capacity = module.context().global_capacity();
        // Functions of one level in the call graph do not need each other's summaries.
        let level_of = calls.levels();
        let mut levels: Vec<Vec<Func<'_>>> = Vec::new();
        for function in calls.sccs().flatten() {
            levels.resize(levels.len().max(level_of[function]), Vec::new());
            levels[level_of[function] - 1].extend(module.func(function));
        }
        let mut fields = Self { summaries: Table::filled(capacity, Vec::new()) };
        for level in levels {
            let summaries = parallel::map(&level, |&func| fields.summarize(func));
            for (func, summary) in level.iter().zip(summaries) {
                fields.summaries[func.id()] = summary;
            }
        }
        fields
    }

    fn summarize(&self, func: Func<'_>) -> Vec<Option<Summary>> {
        let (cx, id) = (func.cx, func.id());
        let has_pointers = func.args().any(|arg| cx.is_ptr(func.arg_type(arg)));
        if !has_pointers || !cx.is_analysable(id) {
            return Vec::new();
        }
        let flow = Flow::new(func);
        let (mut values, mut finder) = (ValueTracker::new(&flow), UseFinder::new(func, self));
        let summarize_parameter = |arg| {
            let bits = cx.index_bits(func.arg_type(arg)).filter(|_| cx.is_ptr(func.arg_type(arg)))?;
            let uses = finder.find(&mut values, Value::from(arg))?;
            let mut summary = FieldAccess::default();
            for used in uses.accesses {
                summary.reads.insert(&used.access.reads);
                summary.writes.insert(&used.access.writes);
                summary.reads.widen();
                summary.writes.widen();
            }
            // Offsets add up along a chain of calls, and must never get near wrapping.
            let limit = 1 << bits.clamp(4, 64).saturating_sub(4);
            for bytes in [&mut summary.reads, &mut summary.writes] {
                if !ByteSet::from(-limit..limit).covers(bytes) {
                    *bytes = ByteSet::all();
                }
            }
            let captured = uses.captured;
            (!captured.intersects(Components::PROVENANCE)).then_some(Summary { access: summary, captured })
        };
        func.args().map(summarize_parameter).collect()
    }
}
