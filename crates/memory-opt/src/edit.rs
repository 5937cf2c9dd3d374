//! Edits that treat a `call` and an `invoke` alike.

use llume_flow::edit::remove_edge;
use llume_ir::{Body, InstId, Op, Position, TypeId};

/// The instruction before which code goes that is to run when `call` returns. An `invoke` gets a basic block for it.
pub(crate) fn point_after(body: &mut Body, call: InstId) -> InstId {
    let Some(normal) = body.call(call).and_then(|call| call.normal_target()) else {
        return body.next_inst(call).expect("a call is no terminator");
    };
    let from = body.block_of(call);
    let landing = body.add_block_after(from);
    body.name_after(landing, normal, ".returned");
    let jump = body.insert(Position::End(landing), Op::Br, TypeId::VOID, &[normal.into()]);
    body.set_debug_location(jump, body.debug_location(call));
    body.set_operand(call, body.operands(call).len() - 2, landing);
    for phi in body.phis(normal).collect::<Vec<InstId>>() {
        if let Some(operand) = body.operands(phi).iter().position(|&operand| operand == from.into()) {
            body.set_operand(phi, operand, landing);
        }
    }
    jump
}

/// Erases a call whose result is not used. In place of an `invoke` goes a jump, which may leave its pad unreachable.
pub(crate) fn erase_call(body: &mut Body, call: InstId) {
    let block = body.block_of(call);
    if let Some(pad) = body.erase_call(call) {
        remove_edge(body, block, pad);
    }
}
