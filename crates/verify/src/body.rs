//! One function's body: its blocks, and each instruction in turn.
//!
//! The rules run in an order in which each can rely on those before it: blocks end in terminators that
//! name blocks; operands exist; there are as many as the opcode needs; and only then, all the rest.

use llume_ir::{Attr, BlockId, Func, InstId, Op, Place, TypeId, Value, ValueKind};

use crate::checker::Checker;
use crate::dominance::{self, Dominance};
use crate::fault::{Check, Faults};
use crate::{attachments, calls, constants, instructions, intrinsics, pads};

/// Space that serves one body after another.
#[derive(Default)]
pub(crate) struct Scratch {
    dominance: dominance::Scratch,
}

pub(crate) fn check(checker: &Checker<'_>, func: Func<'_>, scratch: &mut Scratch, faults: &mut Faults) {
    let before = faults.len();
    func.prefetch();
    if func.blocks().next().is_none() {
        faults.note(Place::Global(func.id()), Err("a definition must have a block".into()));
    }
    for block in func.blocks() {
        let place = func.last_inst(block).map_or(Place::Block(func.id(), block), |last| func.place(last));
        faults.note(place, check_ending(func, block));
    }
    if faults.len() > before {
        return;
    }
    let mut dominance = Dominance::new(func, &mut scratch.dominance);
    let mut special = Special::default();
    let is_naked = func.attrs().has(Attr::Naked);
    for block in func.blocks() {
        let mut phis_are_over = false;
        for inst in func.insts(block) {
            let (op, ty, flags, operands) =
                (func.op(inst), func.ty(inst), func.flags(inst), func.body.operands(inst));
            let mut check = || {
                require!(!(phis_are_over && op.is_phi()), "phis must come first in their block");
                require!(
                    !op.is_terminator() || func.next_inst(inst).is_none(),
                    "`{}` ends a block, so nothing may follow it",
                    op.name()
                );
                let uses = check_operands(checker, func, (inst, operands), block, &mut dominance)?;
                require!(!(is_naked && uses.an_argument), "a naked function may not use its arguments");
                instructions::check(
                    func.cx,
                    op,
                    ty,
                    operands,
                    #[inline(always)]
                    |value| func.type_of(value),
                )?;
                instructions::check_flags(func.cx, op, flags, ty)?;
                special.check(checker, func, inst, op, &mut dominance)?;
                if let Some(operand) = uses.first_unchecked {
                    dominance.check_use(inst, operand)?;
                }
                attachments::check(checker, func, inst)
            };
            faults.note(func.place(inst), check());
            phis_are_over |= !op.is_phi();
        }
    }
    if faults.len() == before {
        if special.has_pads {
            pads::check(func, dominance.cfg(), faults);
        }
        calls::check_swift_errors(func, special.has_swift_error_slot, faults);
    }
}

fn check_ending(func: Func<'_>, block: BlockId) -> Check {
    let Some(terminator) = func.terminator(block) else { fail!("a block must end in a terminator") };
    for target in func.operands(terminator).iter().filter_map(|operand| operand.as_block()) {
        require!(func.contains_block(target), "the target is not a block of this function");
        require!(target != func.entry(), "nothing may branch to the entry block");
    }
    Ok(())
}

struct Uses {
    an_argument: bool,
    /// The first operand that the quick test of dominance does not settle.
    first_unchecked: Option<usize>,
}

#[inline]
fn check_operands(
    checker: &Checker<'_>,
    func: Func<'_>,
    (inst, operands): (InstId, &[Value]),
    block: BlockId,
    dominance: &mut Dominance<'_>,
) -> Check<Uses> {
    // A phi uses its inputs at the ends of other blocks, so the quick test does not apply.
    let mut uses = Uses { an_argument: false, first_unchecked: func.op(inst).is_phi().then_some(0) };
    for (index, &operand) in operands.iter().enumerate() {
        match operand.kind() {
            ValueKind::Inst(definition) => {
                require!(
                    func.contains(definition),
                    "operand {index} has been erased, or is in another function"
                );
                require!(func.ty(definition) != TypeId::VOID, "operand {index} has no value");
                if uses.first_unchecked.is_none() && !dominance.plainly_dominates(definition, inst, block) {
                    uses.first_unchecked = Some(index);
                }
            }
            ValueKind::Arg(arg) => {
                require!(
                    arg.index() < func.args().len(),
                    "operand {index} is an argument of another function"
                );
                uses.an_argument = true;
            }
            ValueKind::Block(named) => {
                require!(func.contains_block(named), "operand {index} is not a block of this function");
            }
            ValueKind::Const(id) if checker.good_constants.has(id.index()) => {}
            ValueKind::Const(_) | ValueKind::Global(_) => {
                check_constant_operand(checker, func, inst, index, operand)?
            }
        }
    }
    Ok(uses)
}

/// Intrinsics and inline assembly have no address: they can only be called.
fn check_constant_operand(
    checker: &Checker<'_>,
    func: Func<'_>,
    inst: InstId,
    index: usize,
    value: Value,
) -> Check {
    let is_called = matches!(func.op(inst), Op::Call(_))
        && (index == 0 || calls::is_attached_call_target(func, inst, index));
    if is_called && constants::can_only_be_called(checker.cx, value) {
        return Ok(());
    }
    constants::check(checker, value)
}

/// The rules that need more than the types of an instruction's operands.
#[derive(Default)]
struct Special {
    has_pads: bool,
    has_swift_error_slot: bool,
    calls: intrinsics::Seen,
}

impl Special {
    #[inline]
    fn check(
        &mut self,
        checker: &Checker<'_>,
        func: Func<'_>,
        inst: InstId,
        op: Op,
        dominance: &mut Dominance<'_>,
    ) -> Check {
        use crate::types::TypeRules;
        match op {
            Op::Phi => return dominance.check_phi(inst),
            Op::Call(_) => {
                self.has_pads |= op.is_terminator();
                return calls::check(checker, func, inst, &mut self.calls);
            }
            Op::Ret => {
                let found = func.operands(inst).first().map_or(TypeId::VOID, |&value| func.type_of(value));
                return func.cx.expect("the returned value", func.result_type(), found);
            }
            Op::Alloca(slot) => self.has_swift_error_slot |= slot.swifterror,
            Op::Resume | Op::CatchRet | Op::CleanupRet => self.has_pads = true,
            _ => self.has_pads |= op.is_pad(),
        }
        Ok(())
    }
}
