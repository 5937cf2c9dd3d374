//! `dereferenceable` and `dereferenceable_or_null`: how many bytes are live behind every pointer
//! that gets to a slot, at the moment that it gets there.
//!
//! Bytes that were live when a pointer was defined count later only if nothing can have been freed
//! since, or if the object *lasts*: it is a global, or a local of this function or of a caller.

use llume_flow::Sccs;
use llume_ir::GlobalId;

use super::{NoFree, NoSync, NonNull, ResultSource, Sources, edges};
use crate::solver::Facts;
use crate::summary::need::ValueFacts;
use crate::summary::values::{PointerEdge, Role, Transfer, Values, param_slot};
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

use crate::program::Summaries;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Extent {
    /// As in [`ValueFacts::bytes`].
    pub bytes: u32,
    /// Whether the object cannot be freed while the slot's function runs.
    pub lasts: bool,
}

impl Lattice for Extent {
    const BEST: Self = Self { bytes: ValueFacts::ENDLESS, lasts: true };

    fn meet(self, other: Self) -> Self {
        Self { bytes: self.bytes.min(other.bytes), lasts: self.lasts & other.lasts }
    }

    fn join(self, other: Self) -> Self {
        Self { bytes: self.bytes.max(other.bytes), lasts: self.lasts | other.lasts }
    }
}

/// The cycles that pointer edges form, across all functions.
struct Cycles {
    /// Where each function's slots start among all.
    starts: Vec<u32>,
    sccs: Sccs,
}

impl Cycles {
    fn new(program: &Program, values: &Summaries<Values>) -> Self {
        let mut starts = vec![0];
        for function in (0..program.cx().global_capacity()).map(GlobalId::new) {
            starts.push(starts[function.index()] + edges::positions(values, function) as u32);
        }
        let number = |at: Position| starts[at.function.index()] + at.index;
        let all = program.callees_first().iter().flat_map(|&function| &values[function].pointers);
        let mut links: Vec<(u32, u32)> =
            all.filter_map(|edge| Some((number(edge.transfer.from?), number(edge.transfer.to)))).collect();
        links.sort_unstable();
        let slots = starts[starts.len() - 1] as usize;
        let mut firsts = vec![0; slots + 1];
        links.iter().for_each(|link| firsts[link.0 as usize + 1] += 1);
        (0..slots).for_each(|slot| firsts[slot + 1] += firsts[slot]);
        let sccs = Sccs::new(slots, |slot| {
            links[firsts[slot as usize]..firsts[slot as usize + 1]].iter().map(|link| link.1)
        });
        Self { starts, sccs }
    }

    fn share_cycle(&self, a: Position, b: Position) -> bool {
        let component = |at: Position| self.sccs.component_of(self.starts[at.function.index()] + at.index);
        component(a) == component(b)
    }
}

/// With the cycles, and for each global whether it is a function in which nothing older is freed.
pub(crate) struct Dereferenceable(Summaries<Values>, Cycles, Vec<bool>);

impl Dereferenceable {
    pub(crate) fn new(program: &Program, facts: &Facts, values: Summaries<Values>) -> Self {
        let keeps = |function| {
            program.is_analysed(function) && facts.get::<NoFree>(function) && facts.get::<NoSync>(function)
        };
        let cycles = Cycles::new(program, &values);
        Self(values, cycles, (0..program.cx().global_capacity()).map(GlobalId::new).map(keeps).collect())
    }

    /// What follows for an edge's pointer from the bytes behind its base, if that is well defined,
    /// and whether its object lasts.
    pub(super) fn shifted<A: Attribute>(edge: &PointerEdge, update: &mut Update<A>) -> (ValueFacts, bool) {
        let non_null = !edge.offset.is_zero() && NonNull::of_base(edge, update);
        let source =
            edge.transfer.from.map_or(Extent { bytes: 0, lasts: false }, |from| update.read::<Self>(from));
        let lasts = edge.lasts || source.lasts;
        let bytes = if lasts {
            source.bytes.max(edge.earlier_bytes)
        } else if edge.is_recent {
            source.bytes
        } else {
            0
        };
        let base = ValueFacts { non_null, bytes: bytes.max(edge.base.bytes), ..ValueFacts::DEFINED };
        let facts = base.ahead(edge.offset);
        (ValueFacts { bytes: facts.bytes.max(edge.own.bytes), ..facts }, lasts)
    }
}

impl Attribute for Dereferenceable {
    type State = Extent;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.0, function)
    }

    fn known(&self, program: &Program, at: Position) -> Extent {
        let is_param = (param_slot(0)..param_slot(program.params(at.function).len())).contains(&at.index);
        Extent {
            bytes: self.0[at.function].slots[at.index as usize].bytes,
            lasts: is_param && self.2[at.function.index()],
        }
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<Extent> {
        edges::has_all_edges(program, at).then_some(Lattice::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].pointers.len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let edge = &self.0[function].pointers[rule];
        let to = edge.transfer.to;
        if update.is_settled(to) {
            return;
        }
        // Round such a cycle, the bytes would run out one trip at a time.
        let moves_on =
            !edge.offset.is_zero() && edge.transfer.from.is_some_and(|from| self.1.share_cycle(from, to));
        let own = PointerEdge { transfer: Transfer { from: None, ..edge.transfer }, ..*edge };
        let (facts, lasts) = Self::shifted(edge, update);
        let bytes = if moves_on { Self::shifted(&own, update).0.bytes } else { facts.bytes };
        let extent = match edge.role {
            Role::Result if update.read::<ResultSource>(function).contains(Sources::FRAME) => {
                Extent { bytes: 0, lasts: false }
            }
            Role::Result => Extent { bytes, lasts: false },
            Role::Merge | Role::Argument => Extent { bytes, lasts },
        };
        edge.transfer.from.into_iter().for_each(|from| _ = update.read::<Self>(from));
        edges::lower(&edge.transfer, extent, &reasons::FEWER_BYTES, update);
    }
}
