//! `dereferenceable` and `dereferenceable_or_null`: how many bytes can be loaded behind every pointer
//! that gets to a slot, at the moment that it gets there.
//!
//! That is two facts. An object never shrinks, so the bytes that it once had behind a pointer are
//! there for as long as it is allocated. And it is allocated if any byte of it was, and either nothing
//! can have been freed since or it *lasts*: it is a global, or a local of this function or a caller.

use llume_flow::Sccs;
use llume_ir::GlobalId;

use super::{NoFree, NoSync, NonNull, ResultSource, Sources, edges};
use crate::solver::Facts;
use crate::summary::need::ValueFacts;
use crate::summary::values::{PointerEdge, Role, Transfer, Values, param_slot};
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

use crate::program::Summaries;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    /// As in [`ValueFacts::bytes`], if the object is allocated.
    pub bytes: u32,
    /// Whether it is, or the pointer is null.
    pub is_live: bool,
    /// Whether the object cannot be freed while the slot's function runs.
    pub lasts: bool,
}

impl Lattice for Extent {
    const BEST: Self = Self { bytes: ValueFacts::ENDLESS, is_live: true, lasts: true };

    fn meet(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.min(other.bytes),
            is_live: self.is_live & other.is_live,
            lasts: self.lasts & other.lasts,
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.max(other.bytes),
            is_live: self.is_live | other.is_live,
            lasts: self.lasts | other.lasts,
        }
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

pub(crate) struct Dereferenceable {
    values: Summaries<Values>,
    cycles: Cycles,
    /// For each global, whether it is a function during which nothing older is freed.
    frees_nothing: Vec<bool>,
}

impl Dereferenceable {
    pub(crate) fn new(program: &Program, facts: &Facts, values: Summaries<Values>) -> Self {
        let frees_nothing = |function| {
            program.is_analysed(function) && facts.get::<NoFree>(function) && facts.get::<NoSync>(function)
        };
        let frees_nothing =
            (0..program.cx().global_capacity()).map(GlobalId::new).map(frees_nothing).collect();
        Self { cycles: Cycles::new(program, &values), values, frees_nothing }
    }

    fn source<A: Attribute>(edge: &PointerEdge, update: &mut Update<A>) -> Extent {
        edge.transfer.from.map_or(Extent::default(), |from| update.read::<Self>(from))
    }

    /// What follows for an edge's pointer from the size of its object, if its base is well defined.
    pub(super) fn within_object<A: Attribute>(edge: &PointerEdge, update: &mut Update<A>) -> ValueFacts {
        let bytes = Self::source(edge, update).bytes;
        shifted(edge, bytes, NonNull::of_base(edge, update))
    }
}

fn shifted(edge: &PointerEdge, source_bytes: u32, non_null: bool) -> ValueFacts {
    ValueFacts { non_null, bytes: source_bytes.max(edge.base.bytes), ..ValueFacts::DEFINED }
        .ahead(edge.offset)
}

impl Attribute for Dereferenceable {
    type State = Extent;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.values, function)
    }

    fn known(&self, program: &Program, at: Position) -> Extent {
        let is_param = (param_slot(0)..param_slot(program.params(at.function).len())).contains(&at.index);
        let bytes = self.values[at.function].slots[at.index as usize].bytes;
        Extent { bytes, is_live: bytes > 0, lasts: is_param && self.frees_nothing[at.function.index()] }
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<Extent> {
        edges::has_all_edges(program, at).then_some(Extent::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.values[function].pointers.len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let edge = &self.values[function].pointers[rule];
        let Transfer { from, to, .. } = edge.transfer;
        if update.is_settled(to) {
            return;
        }
        let dangles =
            edge.role == Role::Result && update.read::<ResultSource>(function).contains(Sources::FRAME);
        let non_null = !edge.offset.is_zero() && NonNull::of_base(edge, update);
        let source = Self::source(edge, update);
        // Round such a cycle, the bytes would run out one trip at a time.
        let moves_on = !edge.offset.is_zero() && from.is_some_and(|from| self.cycles.share_cycle(from, to));
        let bytes =
            shifted(edge, if moves_on { 0 } else { source.bytes }, non_null).bytes.max(edge.own.bytes);
        let lasts = edge.lasts || source.lasts;
        let was_live = source.is_live || edge.base.bytes > 0;
        let is_live = edge.is_live || edge.is_recent && source.is_live || lasts && was_live;
        let extent =
            Extent { bytes, is_live: is_live && !dangles, lasts: lasts && edge.role != Role::Result };
        if edge.transfer.from.is_some() && source.is_live && !is_live {
            let cause = update.at(edge.transfer.inst, &reasons::MAY_BE_FREED).about(edge.transfer.value);
            update.lower(to, Extent { is_live, ..Extent::BEST }, cause);
        }
        edges::lower(&edge.transfer, extent, &reasons::FEWER_BYTES, update);
    }
}
