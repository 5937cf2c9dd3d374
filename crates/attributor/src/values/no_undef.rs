//! `noundef`: no value that gets to a position is undef or poison, nor becomes poison by failing an
//! attribute there.

use llume_ir::{Align, GlobalId};

use super::graph::Values;
use super::{Aligned, Dereferenceable, NonNull, edges};
use crate::program::Summaries;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

pub(crate) struct NoUndef(pub Summaries<Values>);

impl Attribute for NoUndef {
    type State = bool;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.0, function)
    }

    fn known(&self, _: &Program, at: Position) -> bool {
        self.0[at.function].positions[at.index as usize].defined
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<bool> {
        edges::has_all_edges(program, at).then_some(Lattice::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].defined.len()
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let values = &self.0[update.function()];
        let edge = &values.defined[rule];
        if update.is_settled(edge.transfer.to) {
            return;
        }
        let pointer =
            edge.pointer.map(|(number, is_shifted)| (&values.pointers[number as usize], is_shifted));
        let is_seen = pointer.is_some_and(|(pointer, _)| pointer.own.defined);
        if !is_seen && !edge.is_defined && !edge.transfer.from.is_some_and(|from| update.read::<Self>(from)) {
            return edges::lower(&edge.transfer, false, &reasons::MAY_BE_UNDEFINED, update);
        }
        let wanted = edge.conditions.facts;
        let passes = match pointer {
            Some((pointer, is_shifted)) => {
                // An offset that stays within its object cannot make poison.
                (is_seen
                    || !is_shifted
                    || Dereferenceable::within_object(pointer, update).defined && !pointer.offset.is_zero())
                    && (!wanted.non_null || NonNull::along(pointer, update))
                    && (wanted.align == Align::ONE || Aligned::along(pointer, update) >= wanted.align)
            }
            None => !wanted.non_null && wanted.align == Align::ONE,
        };
        if !passes || edge.conditions.others {
            let cause = update.at(edge.transfer.inst, &reasons::MAY_BE_UNDEFINED).about(edge.transfer.value);
            update.lower(edge.transfer.to, false, cause);
        }
    }
}
