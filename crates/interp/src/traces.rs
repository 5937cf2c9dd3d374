//! Short call stacks, each kept once, for reports that say where an object was allocated and freed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Place;

/// How many calls a trace has at most. That is enough to look past a program's wrappers around `malloc`.
pub(crate) const TRACE_DEPTH: usize = 6;

/// An index into [`Traces`]. The default is the empty trace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TraceId(u32);

#[derive(Default)]
pub(crate) struct Traces {
    traces: Vec<Rc<[Place]>>,
    ids: FxHashMap<Rc<[Place]>, TraceId>,
}

impl Traces {
    pub(crate) fn intern(&mut self, places: &[Place]) -> TraceId {
        if let Some(&known) = self.ids.get(places) {
            return known;
        }
        let (trace, id) = (Rc::<[Place]>::from(places), TraceId(self.traces.len() as u32 + 1));
        self.traces.push(trace.clone());
        self.ids.insert(trace, id);
        id
    }

    /// The calls, innermost first.
    pub(crate) fn get(&self, id: TraceId) -> &[Place] {
        id.0.checked_sub(1).map_or(&[], |index| &self.traces[index as usize])
    }
}
