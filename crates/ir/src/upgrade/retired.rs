//! Constant expressions that LLVM has removed, turned into instructions.
//!
//! ```text
//! ret i64 mul (i64 ptrtoint (ptr @g to i64), i64 3)     %1 = mul i64 ptrtoint (ptr @g to i64), 3
//!                                                       ret i64 %1
//! ```

use rustc_hash::FxHashMap;

use super::constants::is_retired;
use super::module::UpgradeError;
use crate::{BlockId, Body, Constant, Context, InstId, Module, Op, Position, TypeId, Value};

/// Which constants hold a retired expression, at any depth.
#[derive(Default)]
struct Holders(FxHashMap<Value, bool>);

impl Holders {
    /// This recurses on the nesting of a constant, which the readers limit.
    fn holds(&mut self, cx: &Context, value: Value) -> bool {
        let Some(constant) = cx.as_constant(value) else { return false };
        if let Some(&known) = self.0.get(&value) {
            return known;
        }
        let holds = matches!(constant, Constant::Expr(expr) if is_retired(expr.op))
            || constant.operands().any(|operand| self.holds(cx, operand));
        self.0.insert(value, holds);
        holds
    }
}

/// Replaces each operand that holds an expression for which [`is_retired`] is true by instructions.
///
/// # Errors
/// If such an expression stands where no instruction can, as in the initializer of a variable.
pub fn expand_retired_expressions(module: &mut Module) -> Result<(), UpgradeError> {
    let cx = module.context();
    let mut holders = Holders::default();
    let holder = cx.globals().find(|(_, global)| global.operands().any(|value| holders.holds(cx, value)));
    if let Some((global, _)) = holder {
        let name = cx.global_name(global).escape_ascii();
        let message = format!("'@{name}' is defined by a constant expression that LLVM 22 no longer has");
        return Err(UpgradeError { global, message });
    }
    module.map_bodies_mut(|cx, body| {
        let mut expander = Expander { cx, holders: Holders::default(), expanded: FxHashMap::default() };
        for inst in body.all_insts().collect::<Vec<_>>() {
            expander.operands(body, inst);
        }
    });
    Ok(())
}

struct Expander<'a> {
    cx: &'a Context,
    holders: Holders,
    /// What has been computed before each instruction. Two inputs of a phi from one basic block must be equal.
    expanded: FxHashMap<(InstId, Value), Value>,
}

impl Expander<'_> {
    fn operands(&mut self, body: &mut Body, inst: InstId) {
        for position in 0..body.operands(inst).len() {
            let operand = body.operands(inst)[position];
            if !self.holders.holds(self.cx, operand) {
                continue;
            }
            let source: Option<BlockId> =
                body.operands(inst).get(position + 1).and_then(|next| next.as_block());
            let source = source.filter(|_| body.op(inst).is_phi());
            let before = source.and_then(|block| body.terminator(block)).unwrap_or(inst);
            let value = self.expand(body, before, operand);
            body.set_operand(inst, position, value);
        }
    }

    fn expand(&mut self, body: &mut Body, before: InstId, value: Value) -> Value {
        let cx = self.cx;
        let Some(constant) = cx.as_constant(value).filter(|_| self.holders.holds(cx, value)) else {
            return value;
        };
        if let Some(&known) = self.expanded.get(&(before, value)) {
            return known;
        }
        let (ty, position) = (cx.type_of(value), Position::Before(before));
        let parts: Vec<Value> = constant.operands().map(|part| self.expand(body, before, part)).collect();
        let lane = |index: usize| cx.const_i64(TypeId::I32, index as i64);
        let result = match constant {
            Constant::Expr(expr) => {
                let inst = body.insert(position, expr.op, ty, &parts);
                body.set_flags(inst, expr.flags);
                inst.into()
            }
            Constant::Splat(_) => {
                let unused = cx.poison(ty);
                let first = body.insert(position, Op::InsertElement, ty, &[unused, parts[0], lane(0)]);
                let mask = cx.const_zero(cx.with_scalar(ty, TypeId::I32));
                body.insert(position, Op::ShuffleVector, ty, &[first.into(), unused, mask]).into()
            }
            Constant::Aggregate(_) => {
                parts.iter().enumerate().fold(cx.poison(ty), |whole, (index, &part)| {
                    if cx.is_aggregate(ty) {
                        let op = Op::InsertValue(cx.intern_indices(&[index as u32]));
                        body.insert(position, op, ty, &[whole, part]).into()
                    } else {
                        body.insert(position, Op::InsertElement, ty, &[whole, part, lane(index)]).into()
                    }
                })
            }
            _ => value,
        };
        self.expanded.insert((before, value), result);
        result
    }
}
