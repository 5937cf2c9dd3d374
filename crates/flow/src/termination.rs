//! Which loops cannot go round forever.
//!
//! A loop ends if every iteration tests a counter that must at last fail the test, or become poison, on which
//! branching is undefined. A loop that must make progress ends if nothing in it could be that progress.
//! Any other loop may be endless.

use fixedbitset::FixedBitSet;
use llume_ir::{
    Attr, BinOp, BlockId, Flags, Func, InstId, IntPredicate, MdId, MdKind, MemoryKind, ModRef, Value, View,
};

use crate::{Graphs, LoopId};

pub(crate) struct Termination {
    ends: FixedBitSet,
}

impl Termination {
    pub(crate) fn new(func: Func<'_>, graphs: &Graphs) -> Self {
        let (loops, dom) = (graphs.loops(func.body), graphs.dom(func.body));
        let mut ends = FixedBitSet::with_capacity(loops.len());
        let last_common: Vec<Option<BlockId>> = loops
            .iter()
            .map(|id| loops.latches(graphs.cfg(func.body), id).reduce(|a, b| dom.common_dominator(a, b)))
            .collect();
        for &block in loops.order() {
            let Some(id) = loops.loop_of(block) else { continue };
            let on_every_iteration = last_common[id.index()].is_some_and(|last| dom.dominates(block, last));
            if on_every_iteration && !ends[id.index()] && counts_to_exit(func, graphs, id, block) {
                ends.insert(id.index());
            }
        }
        // Only the effects within a loop that is not counted, but must make progress, can decide anything.
        let [mut matters, mut interacts] = [(); 2].map(|()| FixedBitSet::with_capacity(loops.len()));
        let mut undecided = Vec::new();
        for id in loops.iter() {
            let is_undecided = !ends[id.index()] && must_progress(func, graphs, id);
            undecided.extend(is_undecided.then_some(id));
            matters.set(id.index(), is_undecided || loops.parent(id).is_some_and(|it| matters[it.index()]));
        }
        for &block in loops.order() {
            if let Some(id) = loops.loop_of(block).filter(|id| matters[id.index()] && !interacts[id.index()])
                && func.insts(block).any(|inst| is_observable(func, inst) || !func.will_return(inst))
            {
                interacts.insert(id.index());
            }
        }
        for id in loops.iter().rev() {
            if let Some(parent) = loops.parent(id).filter(|_| interacts[id.index()]) {
                interacts.insert(parent.index());
            }
        }
        ends.extend(undecided.iter().map(|id| id.index()).filter(|&id| !interacts[id]));
        Self { ends }
    }

    pub(crate) fn holds_for(&self, id: LoopId) -> bool {
        self.ends[id.index()]
    }
}

pub(crate) fn must_progress(func: Func<'_>, graphs: &Graphs, id: LoopId) -> bool {
    let is_marked = |latch| {
        let properties = func.terminator(latch).and_then(|branch| func.metadata(branch, MdKind::LOOP));
        properties.is_some_and(|node| has_property(func, node, b"llvm.loop.mustprogress"))
    };
    func.attrs().has(Attr::MustProgress)
        || func.attrs().has(Attr::WillReturn)
        || graphs.loops(func.body).latches(graphs.cfg(func.body), id).all(is_marked)
}

fn has_property(func: Func<'_>, node: MdId, name: &[u8]) -> bool {
    let properties = func.cx.node(node).operands().iter().filter_map(|operand| operand.as_node());
    let mut keys = properties.filter_map(|property| func.cx.node(property).operands().first()?.as_string());
    keys.any(|key| func.cx.name(key) == name)
}

/// Whether the world outside may notice that an instruction ran, even if the function then never returns: it
/// may do input, output, a volatile access or synchronization.
pub fn is_observable(func: Func<'_>, inst: InstId) -> bool {
    let Some(call) = func.call(inst) else {
        return func.mod_ref(inst) == ModRef::READ_WRITE;
    };
    if call.is_mem_intrinsic() || call.is_hint() {
        return call.is_volatile();
    }
    let memory = call.memory();
    memory.get(MemoryKind::Inaccessible).writes()
        || memory.overall().writes() && !call.has(Attr::NoSync)
        || call.may_synchronize()
}

/// A value that changes by the same amount, other than zero, on every iteration.
struct Counter {
    step: i64,
    /// Whether it turns to poison before it could come round to where it began.
    poisons: bool,
}

/// The value that `next` adds a constant to, and how.
fn increment(func: Func<'_>, next: Value) -> Option<(Value, Counter)> {
    let (view, flags) = func.definition(next)?;
    let (from, step) = match view {
        View::Binary { op: BinOp::Add, lhs, rhs } if lhs.is_constant() => (rhs, func.cx.as_i64(lhs)?),
        View::Binary { op: BinOp::Add, lhs, rhs } => (lhs, func.cx.as_i64(rhs)?),
        View::Binary { op: BinOp::Sub, lhs, rhs } => (lhs, func.cx.as_i64(rhs)?.checked_neg()?),
        View::Gep { source, base, indices } => {
            (base, func.cx.gep_constant_offset(func.type_of(base), source, indices)?)
        }
        _ => return None,
    };
    (step != 0)
        .then_some((from, Counter { step, poisons: flags.intersects(Flags::NUW | Flags::NSW | Flags::NUSW) }))
}

/// The counter that `value` is: a phi of the header, or that phi's next value.
fn counter(func: Func<'_>, graphs: &Graphs, id: LoopId, value: Value) -> Option<Counter> {
    let loops = graphs.loops(func.body);
    let stepped = increment(func, value).map(|(from, _)| from);
    let phi = stepped.unwrap_or(value).as_inst().filter(|&phi| func.block_of(phi) == loops.header(id))?;
    let mut next_values = func.incoming(phi).iter().filter(|&(_, from)| loops.contains(id, from));
    let (next, _) = next_values.next()?;
    let (from, counter) = increment(func, next)?;
    let is_steady = from == phi.into() && next_values.all(|(other, _)| other == next);
    (is_steady && (stepped.is_none() || value == next)).then_some(counter)
}

/// Whether `block` leaves the loop on a test that cannot pass forever.
fn counts_to_exit(func: Func<'_>, graphs: &Graphs, id: LoopId, block: BlockId) -> bool {
    let loops = graphs.loops(func.body);
    let Some(View::CondBr { condition, if_true, if_false }) = func.terminator(block).map(|it| func.view(it))
    else {
        return false;
    };
    let Some((View::ICmp { predicate, lhs, rhs }, _)) = func.definition(condition) else { return false };
    let stays_if = match (loops.contains(id, if_true), loops.contains(id, if_false)) {
        (true, false) => predicate,
        (false, true) => predicate.inverse(),
        _ => return false,
    };
    [(lhs, stays_if, rhs), (rhs, stays_if.swapped(), lhs)].into_iter().any(|(value, stays_if, bound)| {
        let is_fixed = bound.as_inst().is_none_or(|def| !loops.contains(id, func.block_of(def)));
        counter(func, graphs, id, value).is_some_and(|counter| {
            counter.poisons || is_fixed && must_fail(func, counter.step, stays_if, bound)
        })
    })
}

/// Whether an integer that wraps, and moves by `step`, must come to fail the comparison with `bound`.
fn must_fail(func: Func<'_>, step: i64, stays_if: IntPredicate, bound: Value) -> bool {
    use IntPredicate::*;
    let Some(bits) = func.cx.int_width(func.type_of(bound)) else { return false };
    match stays_if {
        Eq => true,
        // An odd step visits every value, and so the bound itself.
        Ne | Ult | Slt | Ugt | Sgt if step % 2 != 0 => true,
        Ne => false,
        _ if bits > 64 => false,
        _ => {
            // The values that fail are side by side, so a step no longer than their number cannot skip them.
            let (least, bound) = match stays_if.is_signed() {
                true => (-(1i128 << (bits - 1)), func.cx.as_i64(bound).map(i128::from)),
                false => (0, func.cx.as_u64(bound).map(i128::from)),
            };
            let Some(below) = bound.map(|bound| bound - least) else { return false };
            let beyond =
                if matches!(stays_if, Ult | Ule | Slt | Sle) { (1 << bits) - 1 - below } else { below };
            i128::from(step).abs() <= beyond + i128::from(!stays_if.holds_when_equal())
        }
    }
}
