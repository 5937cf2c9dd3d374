//! Exception pads, and the edges that lead to them.

use llume_flow::Cfg;
use llume_ir::{BlockId, CallKind, Func, InstId, Op, TypeId, Value};
use rustc_hash::FxHashMap;

use crate::fault::{Check, Faults};
use crate::types::TypeRules;

/// Checks a body whose instructions are each well formed.
pub(crate) fn check(func: Func<'_>, cfg: &Cfg, faults: &mut Faults) {
    let mut pads = Pads { func, cfg, exception_type: None, exits: FxHashMap::default() };
    let before = faults.len();
    for block in func.blocks() {
        let first = func.first_non_phi(block);
        for inst in func.insts(block) {
            let op = func.op(inst);
            if op.is_pad() || op.is_terminator() {
                faults.note(func.place(inst), pads.check_placement(inst, op, Some(inst) == first));
            }
        }
    }
    if faults.len() > before {
        return;
    }
    for terminator in func.blocks().filter_map(|block| func.terminator(block)) {
        faults.note(func.place(terminator), pads.check_unwinding(terminator));
    }
}

struct Pads<'a> {
    func: Func<'a>,
    cfg: &'a Cfg,
    /// What the landing pads so far give, and `resume` takes.
    exception_type: Option<TypeId>,
    /// Where each funclet unwinds to: a pad, or the caller.
    exits: FxHashMap<InstId, Option<InstId>>,
}

impl Pads<'_> {
    fn op_of(&self, value: Value) -> Option<Op> {
        value.as_inst().map(|inst| self.func.op(inst))
    }

    fn pad_of(&self, block: BlockId) -> Option<InstId> {
        self.func.first_non_phi(block).filter(|&inst| self.func.op(inst).is_pad())
    }

    fn unwind_target(&self, terminator: InstId) -> Option<BlockId> {
        match self.func.op(terminator) {
            Op::Call(site) if site.kind != CallKind::Invoke => None,
            Op::Call(_) | Op::CleanupRet | Op::CatchSwitch { has_unwind_target: true } => {
                self.func.operands(terminator).last()?.as_block()
            }
            _ => None,
        }
    }

    fn check_placement(&mut self, inst: InstId, op: Op, is_first: bool) -> Check {
        let (func, name) = (self.func, op.name());
        let operands = func.operands(inst);
        if op.is_pad() || matches!(op, Op::Resume) {
            let has_personality = func.global().as_function().is_some_and(|it| it.personality.is_some());
            require!(has_personality, "a function with `{name}` needs a personality");
        }
        if op.is_pad() {
            require!(is_first, "`{name}` must come first in its block, after any phis");
            require!(func.block_of(inst) != func.entry(), "the entry block cannot start with `{name}`");
            self.check_entries(inst, op)?;
        }
        let parent = operands.first().and_then(|&parent| self.op_of(parent));
        match op {
            Op::LandingPad { .. } | Op::Resume => {
                let ty = if op == Op::Resume { func.type_of(operands[0]) } else { func.ty(inst) };
                func.cx.expect(
                    "each exception of this function",
                    *self.exception_type.get_or_insert(ty),
                    ty,
                )?;
            }
            Op::CatchPad => require!(
                matches!(parent, Some(Op::CatchSwitch { .. })),
                "`catchpad` must be within a `catchswitch`"
            ),
            Op::CatchRet => require!(parent == Some(Op::CatchPad), "`catchret` must leave a `catchpad`"),
            Op::CleanupRet => {
                require!(parent == Some(Op::CleanupPad), "`cleanupret` must leave a `cleanuppad`")
            }
            Op::CleanupPad | Op::CatchSwitch { .. } => require!(
                operands[0] == Value::NONE || matches!(parent, Some(Op::CatchPad | Op::CleanupPad)),
                "`{name}` must be within `none`, a `catchpad` or a `cleanuppad`"
            ),
            _ => {}
        }
        if let Op::CatchSwitch { has_unwind_target } = op {
            for handler in operands[1..operands.len() - usize::from(has_unwind_target)]
                .iter()
                .filter_map(|it| it.as_block())
            {
                let is_catch = self.pad_of(handler).is_some_and(|pad| func.op(pad) == Op::CatchPad);
                require!(is_catch, "each handler must start with `catchpad`");
            }
        }
        if let Some(target) = self.unwind_target(inst) {
            let Some(pad) = self.pad_of(target) else {
                fail!("the unwind target must start with an exception pad")
            };
            let is_landing_pad = matches!(func.op(pad), Op::LandingPad { .. });
            require!(!is_landing_pad || matches!(op, Op::Call(_)), "`{name}` cannot unwind to a landing pad");
        }
        Ok(())
    }

    fn check_entries(&self, pad: InstId, op: Op) -> Check {
        let (func, block) = (self.func, self.func.block_of(pad));
        for terminator in self.cfg.preds(block).iter().filter_map(|&pred| func.terminator(pred)) {
            let unwinds_here = self.unwind_target(terminator) == Some(block);
            if op == Op::CatchPad {
                let is_own = func.operands(pad)[0] == terminator.into();
                require!(
                    is_own && !unwinds_here,
                    "a `catchpad` can only be reached as a handler of its `catchswitch`"
                );
            } else {
                let returns_here =
                    func.call(terminator).is_some_and(|call| call.normal_target() == Some(block));
                require!(unwinds_here && !returns_here, "`{}` can only be reached by unwinding", op.name());
            }
        }
        Ok(())
    }

    /// An unwind edge leaves some funclets, and enters one. All edges out of a funclet go to one place.
    fn check_unwinding(&mut self, terminator: InstId) -> Check {
        let func = self.func;
        let target = self.unwind_target(terminator).and_then(|block| self.pad_of(block));
        let mut inside = match (func.op(terminator), func.call(terminator)) {
            _ if target.is_some_and(|pad| matches!(func.op(pad), Op::LandingPad { .. })) => return Ok(()),
            (Op::CleanupRet, _) => func.operands(terminator)[0],
            (Op::CatchSwitch { has_unwind_target: true }, _) => terminator.into(),
            (_, Some(call)) if target.is_some() => {
                // An intrinsic that cannot unwind needs no bundle, so its edge says nothing.
                if func.call(terminator).is_some_and(|call| call.intrinsic().is_some() && !call.may_unwind())
                {
                    return Ok(());
                }
                let funclet = call.bundles().find(|&(tag, _)| func.cx.name(tag) == b"funclet");
                funclet.and_then(|(_, operands)| operands.first().copied()).unwrap_or(Value::NONE)
            }
            _ => return Ok(()),
        };
        let outside = target.map_or(Value::NONE, |pad| func.operands(pad)[0]);
        require!(
            func.op(terminator) != Op::CleanupRet || inside != outside,
            "`cleanupret` must leave its cleanup"
        );
        let mut steps = 0;
        while inside != outside {
            let Some(pad) = inside.as_inst() else {
                fail!("an unwind edge may enter only one exception pad")
            };
            require!(Some(pad) != target, "an exception pad cannot handle what is thrown within it");
            steps += 1;
            require!(steps <= func.block_capacity(), "exception pads cannot be within each other");
            let own = match func.op(pad) {
                Op::CatchSwitch { .. } => self.unwind_target(pad).and_then(|block| self.pad_of(block)),
                _ => target,
            };
            let known = self.exits.insert(pad, own);
            require!(
                known.unwrap_or(own) == target,
                "all unwind edges out of a funclet must go to the same place"
            );
            if known.is_some() && steps > 1 {
                // An earlier edge has left this pad for the same target, and so all the pads around it.
                break;
            }
            inside = func.operands(pad)[0];
        }
        Ok(())
    }
}
