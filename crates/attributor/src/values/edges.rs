//! What the attributes of values share: their positions, and how a loss along an edge is blamed.

use llume_ir::{Attr, GlobalId, Reason};

use super::graph::{RESULT, Transfer, Values, param_position};
use crate::program::Summaries;
use crate::{Attribute, Position, Program, Update, reasons};

pub(super) fn positions(values: &Summaries<Values>, function: GlobalId) -> usize {
    values.get(function).map_or(0, |values| values.positions.len())
}

/// Whether every value that a position can get comes along an edge. A `speculatable` function may yet be
/// called where nothing guards it.
pub(super) fn has_all_edges(program: &Program, at: Position) -> bool {
    let is_param = at.index != RESULT && at.index < param_position(program.params(at.function).len());
    !is_param
        || program.has_known_callers(at.function)
            && !program.attrs(at.function).has(Attr::Speculatable)
            && !program.param_attrs(at.function, at.index as usize - 1).passes_copy()
}

/// Lowers the position at the end of an edge. Its source, if it has one, must have been read last.
pub(super) fn lower<A: Attribute>(
    transfer: &Transfer,
    state: A::State,
    root: &'static Reason,
    update: &mut Update<A>,
) {
    match transfer.from {
        Some(_) => update.pass_on(
            transfer.to,
            state,
            update.at(transfer.inst, &reasons::COMES_FROM).about(transfer.value),
        ),
        None => update.lower(transfer.to, state, update.at(transfer.inst, root).about(transfer.value)),
    }
}
