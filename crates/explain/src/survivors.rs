//! Which instructions the whole optimizer leaves.
//!
//! Findings speak of the program as it was written, so the passes that explain themselves change no signature and
//! merge no stack slots. The whole optimizer runs on a clone, and what it removes there is no finding.

use std::mem::{Discriminant, discriminant};

use llume_flow::Flow;
use llume_ir::{Func, GlobalId, Id, InstId, MdId, Module, Op, Table};
use rustc_hash::FxHashMap;

use crate::optimizer::Optimizer;

/// What is left of each function after [`Optimizer::optimize_fully`].
pub(crate) struct Survivors {
    functions: Table<GlobalId, Option<FunctionSurvivors>>,
}

struct FunctionSurvivors {
    /// Ids below this mean the same instruction in the module and in its clone. Passes have made the others.
    shared_ids: usize,
    /// The loop depth of each instruction that was there from the start.
    old: FxHashMap<(InstId, Operation), u32>,
    /// The greatest loop depth of the instructions that passes have made, such as a copy that is now shorter.
    new: FxHashMap<(MdId, Operation), u32>,
}

/// An opcode, with the callee of a direct call. An instruction that a pass turns into another is gone.
type Operation = (Discriminant<Op>, Option<GlobalId>);

fn operation(func: Func, inst: InstId) -> Operation {
    (discriminant(&func.op(inst)), func.call(inst).and_then(|call| call.callee.as_global()))
}

fn may_be_a_finding(func: Func, inst: InstId) -> bool {
    matches!(func.op(inst), Op::Load(_) | Op::Store(_) | Op::Call(_) | Op::Freeze)
}

impl Survivors {
    /// Gives `None` if the optimizer has no passes but those that are explained.
    pub(crate) fn new(module: &Module, optimizer: &dyn Optimizer) -> Option<Self> {
        let optimized = optimizer.optimize_fully(module)?;
        let functions = optimized.map_funcs(|func| {
            let shared_ids = module.body(func.id()).map_or(0, |body| body.inst_capacity());
            let (old, new) = Default::default();
            let (mut left, flow) = (FunctionSurvivors { shared_ids, old, new }, Flow::new(func));
            for inst in func.all_insts().filter(|&inst| may_be_a_finding(func, inst)) {
                let depth = flow.loops().block_depth(func.block_of(inst));
                if inst.index() < shared_ids {
                    left.old.insert((inst, operation(func, inst)), depth);
                } else if let Some(location) = func.debug_location(inst) {
                    let greatest = left.new.entry((location, operation(func, inst))).or_default();
                    *greatest = depth.max(*greatest);
                }
            }
            left
        });
        Some(Self { functions })
    }

    /// Whether an instruction of the explained module is left, inside at least `loop_depth` loops.
    pub(crate) fn contains(&self, func: Func, inst: InstId, loop_depth: u32) -> bool {
        let Some(Some(left)) = self.functions.get(func.id()) else { return false };
        if !may_be_a_finding(func, inst) {
            return true;
        }
        let operation = operation(func, inst);
        let itself = left.old.get(&(inst, operation));
        let stand_in = func.debug_location(inst).and_then(|location| left.new.get(&(location, operation)));
        // Nothing identifies what a pass has made without a location, so it may well be left.
        let is_unknown = inst.index() >= left.shared_ids && func.debug_location(inst).is_none();
        is_unknown || itself.into_iter().chain(stand_in).any(|&depth| depth >= loop_depth)
    }
}
