//! `noundef`: no value that gets to a position is undef or poison, nor becomes poison by failing an
//! attribute there. For a result, that includes the attributes of its calls.

use llume_ir::{Align, GlobalId, Place, Step, Table};

use super::graph::{RESULT, Values};
use super::{Aligned, Dereferenceable, NonNull, edges};
use crate::program::Summaries;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

pub(crate) struct NoUndef {
    pub values: Summaries<Values>,
    /// For each function, a call that may make poison of its result.
    pub poisoning_calls: Table<GlobalId, Option<Place>>,
}

impl Attribute for NoUndef {
    type State = bool;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        edges::positions(&self.values, function)
    }

    fn known(&self, _: &Program, at: Position) -> bool {
        self.values[at.function].positions[at.index as usize].defined
    }

    fn assumed(&self, program: &Program, at: Position) -> Option<bool> {
        edges::has_all_edges(program, at).then_some(Lattice::BEST)
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.values[function].defined.len() + usize::from(self.poisoning_calls[function].is_some())
    }

    fn apply(&self, _: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let values = &self.values[function];
        let Some(edge) = values.defined.get(rule) else {
            let call = self.poisoning_calls[function].expect("the last rule is for that call");
            return update.lower((function, RESULT), false, Step::new(call, &reasons::CALL_MAKES_POISON));
        };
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
