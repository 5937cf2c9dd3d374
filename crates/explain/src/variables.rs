//! Which variable of the source each value of a function is.

use std::collections::HashMap;

use llume_ir::debug_schema::DiField;
use llume_ir::{DebugOperand, DebugRecord, Func, MdContents, MdId, Value};

/// `DW_OP_LLVM_fragment`
const FRAGMENT: u64 = 0x1000;

/// A variable that a value is, is part of, or is the address of.
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    /// Its `DILocalVariable`.
    pub(crate) node: MdId,
    /// The location of the call that it was inlined at.
    pub(crate) inlined_at: Option<MdId>,
}

/// The first variable of each value, and one of the function's own before one of an inlined callee's.
pub(crate) fn of(func: Func, counts: impl Fn(MdId) -> bool) -> HashMap<Value, Variable> {
    let cx = func.cx;
    let mut variables: HashMap<Value, Variable> = HashMap::new();
    let is_plain = |expression: MdId| match &cx.node(expression).contents {
        MdContents::Expression(operations) => matches!(**operations, [] | [FRAGMENT, _, _]),
        _ => false,
    };
    for record in func.all_insts().flat_map(|inst| func.debug_records(inst)) {
        let DebugRecord { operand, expression, assign, variable: node, .. } = record;
        let address = assign.as_ref().map(|assign| (&assign.address, assign.address_expression));
        for (operand, expression) in address.into_iter().chain(operand.as_ref().zip(*expression)) {
            let DebugOperand::Value(value) = *operand else { continue };
            let value = func.debug_value(cx, value);
            let has_name = cx.node(*node).field(DiField::Name).as_string().is_some();
            if value.is_local() && has_name && is_plain(expression) {
                let inlined_at = cx.debug_location(record.location).and_then(|at| at.inlined_at);
                let is_better =
                    variables.get(&value).is_none_or(|it| it.inlined_at.is_some() && inlined_at.is_none());
                if is_better && (inlined_at.is_none() || counts(*node)) {
                    variables.insert(value, Variable { node: *node, inlined_at });
                }
            }
        }
    }
    variables
}
