//! `dereferenceable` and `dereferenceable_or_null`: how many bytes can be loaded behind every pointer
//! that gets to a position, at the moment that it gets there.
//!
//! That is three facts. The *bounds* of an object stay, so an offset within them never makes poison. Its
//! *live* bytes are those that were accessed with nothing freed or unmapped since. Its *lifetime* says how long
//! they stay so. The attribute is written only if that is long enough for the way in which LLVM uses it.

use llume_flow::Sccs;
use llume_ir::GlobalId;

use super::graph::{PointerEdge, Role, Transfer, Values, param_position};
use super::summary::need::{Lifetime, ValueFacts};
use super::{NonNull, edges};
use crate::effects::{NoFree, NoSync, ResultSource, Sources};
use crate::program::Summaries;
use crate::solver::Facts;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Extent {
    /// How many bytes are within the object's bounds, as in [`ValueFacts::bytes`].
    pub bytes: u32,
    /// How many of those can be loaded now.
    pub live: u32,
    pub lifetime: Lifetime,
}

impl Lattice for Extent {
    const BEST: Self =
        Self { bytes: ValueFacts::ENDLESS, live: ValueFacts::ENDLESS, lifetime: Lifetime::Static };

    fn meet(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.min(other.bytes),
            live: self.live.min(other.live),
            lifetime: self.lifetime.min(other.lifetime),
        }
    }

    fn join(self, other: Self) -> Self {
        Self {
            bytes: self.bytes.max(other.bytes),
            live: self.live.max(other.live),
            lifetime: self.lifetime.max(other.lifetime),
        }
    }
}

/// The cycles that pointer edges form, across all functions.
struct Cycles {
    /// Where each function's positions start among all.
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
        let all = program.callees_first.iter().flat_map(|&function| &values[function].pointers);
        let mut links: Vec<(u32, u32)> =
            all.filter_map(|edge| Some((number(edge.transfer.from?), number(edge.transfer.to)))).collect();
        links.sort_unstable();
        let positions = starts[starts.len() - 1] as usize;
        let mut firsts = vec![0; positions + 1];
        links.iter().for_each(|link| firsts[link.0 as usize + 1] += 1);
        (0..positions).for_each(|position| firsts[position + 1] += firsts[position]);
        let sccs = Sccs::new(positions, |position| {
            links[firsts[position as usize]..firsts[position as usize + 1]].iter().map(|link| link.1)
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
        shifted(edge, bytes.max(edge.base.bytes), NonNull::of_base(edge, update))
    }
}

fn shifted(edge: &PointerEdge, bytes: u32, non_null: bool) -> ValueFacts {
    ValueFacts { non_null, bytes, ..ValueFacts::DEFINED }.ahead(edge.offset)
}

impl Attribute for Dereferenceable {
    type State = Extent;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.values, function)
    }

    fn known(&self, program: &Program, at: Position) -> Extent {
        let is_param =
            (param_position(0)..param_position(program.params(at.function).len())).contains(&at.index);
        let bytes = self.values[at.function].positions[at.index as usize].bytes;
        let lasts = is_param && self.frees_nothing[at.function.index()];
        Extent { bytes, live: bytes, lifetime: if lasts { Lifetime::Call } else { Lifetime::Unknown } }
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
        // Round such a cycle, the bytes would run out one iteration at a time.
        let moves_on = !edge.offset.is_zero() && from.is_some_and(|from| self.cycles.share_cycle(from, to));
        let source = if moves_on { Extent { bytes: 0, live: 0, ..source } } else { source };
        let bytes = shifted(edge, source.bytes.max(edge.base.bytes), non_null).bytes.max(edge.own.bytes);
        let lifetime = edge.lifetime.max(source.lifetime);
        let still_live = match lifetime {
            Lifetime::Unknown if edge.is_recent => source.live,
            Lifetime::Unknown => 0,
            Lifetime::Call | Lifetime::Static => source.live.max(edge.base.bytes),
        };
        let live = shifted(edge, still_live.max(edge.live_at_base), non_null).bytes.max(edge.live);
        // What lasts for the callee's run need not last for its caller's.
        let ends_here = edge.role == Role::Result && lifetime == Lifetime::Call;
        let extent = Extent {
            bytes,
            live: if dangles { 0 } else { live },
            lifetime: if ends_here { Lifetime::Unknown } else { lifetime },
        };
        if source.live > 0 && still_live == 0 {
            let cause = update.at(edge.transfer.inst, &reasons::MAY_BE_FREED).about(edge.transfer.value);
            update.lower(to, Extent { live, ..Extent::BEST }, cause);
        }
        edges::lower(&edge.transfer, extent, &reasons::FEWER_BYTES, update);
    }
}
