//! `align`: the least alignment of the pointers that get to a position.

use llume_ir::{Align, GlobalId};

use super::edges;
use super::graph::{PointerEdge, Values};
use crate::program::Summaries;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

impl Lattice for Align {
    const BEST: Self = Self::MAX;

    fn meet(self, other: Self) -> Self {
        self.min(other)
    }

    fn join(self, other: Self) -> Self {
        self.max(other)
    }
}

pub(crate) struct Aligned(pub Summaries<Values>);

impl Aligned {
    pub(super) fn along<A: Attribute>(edge: &PointerEdge, update: &mut Update<A>) -> Align {
        let base =
            edge.transfer.from.map_or(Align::ONE, |from| update.read::<Self>(from)).max(edge.base.align);
        base.min(edge.offset.align()).max(edge.own.align)
    }
}

impl Attribute for Aligned {
    type State = Align;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.0, function)
    }

    fn known(&self, _: &Program, at: Position) -> Align {
        self.0[at.function].positions[at.index as usize].align
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<Align> {
        edges::has_all_edges(program, at).then_some(Lattice::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].pointers.len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let edge = &self.0[update.function()].pointers[rule];
        if !update.is_settled(edge.transfer.to) {
            let align = Self::along(edge, update);
            edges::lower(&edge.transfer, align, &reasons::LESS_ALIGNED, update);
        }
    }
}
