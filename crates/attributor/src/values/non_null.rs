//! `nonnull`: every pointer that gets to a position is not null, or is poison.

use llume_ir::GlobalId;

use super::graph::{PointerEdge, Values};
use super::{Dereferenceable, edges};
use crate::program::Summaries;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

pub(crate) struct NonNull(pub Summaries<Values>);

impl NonNull {
    pub(super) fn of_base<A: Attribute>(edge: &PointerEdge, update: &mut Update<A>) -> bool {
        edge.base.non_null || edge.transfer.from.is_some_and(|from| update.read::<Self>(from))
    }

    pub(super) fn along<A: Attribute>(edge: &PointerEdge, update: &mut Update<A>) -> bool {
        edge.own.non_null
            || Self::of_base(edge, update)
                && (edge.offset.keeps_null() || Dereferenceable::within_object(edge, update).non_null)
    }
}

impl Attribute for NonNull {
    type State = bool;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.0, function)
    }

    fn known(&self, _: &Program, at: Position) -> bool {
        self.0[at.function].positions[at.index as usize].non_null
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<bool> {
        edges::has_all_edges(program, at).then_some(Lattice::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].pointers.len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let edge = &self.0[update.function()].pointers[rule];
        if !update.is_settled(edge.transfer.to) && !Self::along(edge, update) {
            edges::lower(&edge.transfer, false, &reasons::MAY_BE_NULL, update);
        }
    }
}
