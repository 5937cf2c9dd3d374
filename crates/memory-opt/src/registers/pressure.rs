//! Estimates what a function does with the general registers of x86-64, from the liveness of its SSA values.
//!
//! A value that is live across a call needs a callee-saved register, and each such register costs the function a push and
//! a pop. Liveness is found value by value, by walking back from each use to the definition (Brandner and others, 2011).
//! The figures only steer choices, so nothing here has to be exact.

use llume_flow::Flow;
use llume_ir::{BlockId, CallKind, CastOp, Func, InstId, Op, Table, Value, View};
use rustc_hash::FxHashSet;

use crate::budget::Budget;
use crate::facts::is_free;
use crate::target::{CALLEE_SAVED, CALLER_SAVED};
use crate::transfer::Transfer;

/// LLVM expands a copy or fill of up to this many bytes, and calls the library for a longer one.
const MOST_EXPANDED_BYTES: u64 = 128;
const STEPS_PER_INSTRUCTION: usize = 64;

/// A call in the machine code.
#[derive(Clone, Copy)]
pub(crate) struct MachineCall {
    pub inst: InstId,
    /// How many values are live across it, up to [`CALLEE_SAVED`].
    pub live_across: usize,
    pub is_in_loop: bool,
}

pub(crate) struct RegisterPressure {
    /// The calls that can run, sorted by instruction.
    pub calls: Vec<MachineCall>,
    /// For each basic block, the callee-saved registers that it takes even without calls, for its many live values.
    pub overflow: Table<BlockId, u8>,
}

impl RegisterPressure {
    /// It is `None` for a function with too many long live ranges.
    pub(crate) fn new(flow: &Flow<'_>) -> Option<Self> {
        let f = flow.func();
        let live_out = live_out(flow)?;
        let mut pressure = Self { calls: Vec::new(), overflow: Table::filled(f.block_capacity(), 0) };
        let mut live = FxHashSet::default();
        for &block in flow.cfg().rpo() {
            live.clear();
            live.extend(&live_out[block]);
            let mut most = live.len();
            for inst in f.insts_reversed(block).take_while(|&inst| !f.op(inst).is_phi()) {
                live.remove(&Value::from(inst));
                if is_machine_call(f, inst) {
                    let is_in_loop = flow.loops().block_depth(block) > 0;
                    pressure.calls.push(MachineCall {
                        inst,
                        live_across: live.len().min(CALLEE_SAVED),
                        is_in_loop,
                    });
                }
                live.extend(registers_read(f, inst).map(|(_, value)| value));
                most = most.max(live.len());
            }
            pressure.overflow[block] = most.saturating_sub(CALLER_SAVED).min(CALLEE_SAVED) as u8;
        }
        pressure.calls.sort_unstable_by_key(|call| call.inst);
        Some(pressure)
    }

    /// How many callee-saved registers the function takes, if only the calls that `counts` picks overwrite registers.
    pub(crate) fn saved(&self, counts: impl Fn(InstId) -> bool) -> usize {
        let for_calls = self.calls.iter().filter(|call| counts(call.inst)).map(|call| call.live_across);
        for_calls.chain(self.overflow.values().iter().map(|&it| it.into())).max().unwrap_or(0)
    }

    /// How many values are live across a call, up to [`CALLEE_SAVED`].
    pub(crate) fn live_across(&self, call: InstId) -> usize {
        self.calls.binary_search_by_key(&call, |it| it.inst).map_or(0, |index| self.calls[index].live_across)
    }
}

fn live_out(flow: &Flow<'_>) -> Option<Table<BlockId, Vec<Value>>> {
    let (f, cfg) = (flow.func(), flow.cfg());
    let mut budget = Budget::new(f.body, STEPS_PER_INSTRUCTION);
    // Each value with a basic block at whose end it is live.
    let mut needed: Vec<(Value, BlockId)> = Vec::new();
    let home = |value: Value| value.as_inst().map_or(f.entry(), |inst| f.block_of(inst));
    for &block in cfg.rpo() {
        for inst in f.insts(block) {
            for (operand, value) in registers_read(f, inst) {
                if f.op(inst).is_phi() {
                    needed.push((value, f.incoming(inst).get(operand / 2).1));
                } else if home(value) != block {
                    budget.spend(cfg.preds(block).len())?;
                    needed.extend(cfg.preds(block).iter().map(|&pred| (value, pred)));
                }
            }
        }
    }
    needed.sort_unstable_by_key(|&(value, _)| f.local_index(value));
    let mut live_out: Table<BlockId, Vec<Value>> = Table::filled(f.block_capacity(), Vec::new());
    while let Some((value, block)) = needed.pop() {
        budget.spend(1)?;
        if live_out[block].last() != Some(&value) {
            live_out[block].push(value);
            if home(value) != block {
                needed.extend(cfg.preds(block).iter().map(|&pred| (value, pred)));
            }
        }
    }
    Some(live_out)
}

/// The operands of an instruction that are in general registers, each with its position.
fn registers_read(f: Func<'_>, inst: InstId) -> impl Iterator<Item = (usize, Value)> {
    let operands = if is_free(f, inst) { &[] } else { f.body.operands(inst) };
    operands.iter().enumerate().filter_map(move |(position, &value)| Some((position, register_of(f, value)?)))
}

/// The value whose register holds `value`, or its base if an addressing mode can add the rest.
fn register_of(f: Func<'_>, mut value: Value) -> Option<Value> {
    const MOST_FOLDED: usize = 4;
    for _ in 0..MOST_FOLDED {
        value = match f.definition(value).map(|(view, _)| view) {
            Some(View::Alloca { .. }) => return None,
            Some(View::Gep { base, indices, .. }) if indices.iter().all(|it| it.is_constant()) => base,
            Some(View::Cast { op: CastOp::PtrToInt | CastOp::IntToPtr, value }) => value,
            _ => break,
        };
    }
    let is_general = |ty| f.cx.is_ptr(ty) || f.cx.int_width(ty).is_some() || f.cx.is_aggregate(ty);
    (value.is_local() && is_general(f.type_of(value))).then_some(value)
}

pub(crate) fn is_machine_call(f: Func<'_>, inst: InstId) -> bool {
    let is_expanded = |it: Transfer| it.len <= MOST_EXPANDED_BYTES || it.fills_with_undef(f);
    f.call(inst).is_some_and(|call| match call.intrinsic() {
        Some(_) => call.is_mem_intrinsic() && !Transfer::of(f, inst).is_some_and(is_expanded),
        None => call.inline_asm().is_none(),
    })
}

/// Whether LLVM may turn a call into a jump, because the function only returns afterwards.
pub(crate) fn may_be_sibling_call(f: Func<'_>, call: InstId) -> bool {
    const MOST_STEPS: usize = 32;
    if f.call(call).is_none_or(|it| matches!(it.site.kind, CallKind::Invoke | CallKind::NoTail)) {
        return false;
    }
    let mut next = f.next_inst(call);
    for _ in 0..MOST_STEPS {
        let Some(inst) = next else { break };
        next = match f.view(inst) {
            View::Ret { .. } => return true,
            View::Br { target } => f.first_non_phi(target),
            _ if is_free(f, inst) => f.next_inst(inst),
            _ if matches!(f.op(inst), Op::Cast(_) | Op::ExtractValue(_) | Op::InsertValue(_)) => {
                f.next_inst(inst)
            }
            _ => return false,
        };
    }
    true
}
