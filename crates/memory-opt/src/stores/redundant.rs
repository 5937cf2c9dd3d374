//! Deletes a store of the value that the memory holds already.
//!
//! ```text
//! %old = load i32, ptr %state
//! %idle = icmp eq i32 %old, 0
//! br i1 %idle, label %clear, label %done
//! clear:
//! store i32 0, ptr %state                       ; goes
//! ```
//!
//! The value is known from the load that it came from, from the store that is the bytes' clobber, or from a test on each
//! edge into the store's basic block. A store can also give the memory a new type, so in a module with type tags
//! the earlier access must have the store's tag.

use llume_alias_analysis::{ClobberWalker, Field, Location};
use llume_flow::Flow;
use llume_ir::{BlockId, Body, Context, Func, InstId, IntPredicate, MdKind, Op, Report, Value, View};
use rustc_hash::FxHashSet;

use crate::actions::REDUNDANT_STORE;
use crate::budget;
use crate::facts::Facts;

/// The most edges into a basic block whose tests are looked at.
const MOST_EDGES: usize = 8;

pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, report: &mut Report) {
    let f = Func::new(cx, body);
    let flow = Flow::new(f);
    let mut search = Search { flow: &flow, facts, walker: facts.walker(&flow), stored: FxHashSet::default() };
    let insts = flow.cfg().rpo().iter().flat_map(|&block| f.body.insts(block));
    let redundant: Vec<InstId> = insts.filter(|&inst| search.is_redundant(inst) == Some(true)).collect();
    if search.walker.is_exhausted() {
        budget::report_spent(&REDUNDANT_STORE, body, report);
    }
    drop(search);
    for store in redundant {
        report.did(&REDUNDANT_STORE, body, store);
        body.erase(store);
    }
}

struct Search<'a> {
    flow: &'a Flow<'a>,
    facts: &'a Facts,
    walker: ClobberWalker<'a>,
    /// The value, base and offset of each store so far. Only a repeated one is worth a walk.
    stored: FxHashSet<(Value, Value, i64)>,
}

impl Search<'_> {
    fn is_redundant(&mut self, store: InstId) -> Option<bool> {
        let f = self.flow.func();
        let View::Store { value, access, .. } = f.view(store) else { return None };
        // Type tags do not order two writes, so the walks go without them.
        let location = Location::of(f, store).filter(|_| access.is_plain())?.unconditional();
        let field = self.walker.aliases().field(location);
        // Few stores get as far as asking for a state, so most functions need no MemorySSA.
        if let Some(load) = value.as_inst()
            && self.loads_same_bytes(load, store, &field)
            && self.walker.is_unchanged_since(load, self.walker.before(store), &field)
        {
            return Some(true);
        }
        if !self.stored.insert((value, field.base, field.bytes.hull()?.start))
            && let clobber = self.walker.clobber_before(store, &field)
            && let Some(earlier) = self.walker.writer(clobber)
            && matches!(f.view(earlier), View::Store { value: earlier_value, .. } if earlier_value == value)
            && self.is_same_access(earlier, store, &field)
        {
            return Some(true);
        }
        let block = f.block_of(store);
        let preds = self.flow.cfg().preds(block);
        if f.cx.as_int(value).is_none() || !(1..=MOST_EDGES).contains(&preds.len()) {
            return None;
        }
        let holds_on_edge = |&pred: &BlockId| {
            let load = tested_on_edge(f, pred, block, value).filter(|_| self.flow.cfg().is_reachable(pred));
            load.is_some_and(|load| {
                self.loads_same_bytes(load, store, &field)
                    && self.walker.is_unchanged_since(load, self.walker.at_end(pred), &field)
            })
        };
        let is_invariant = field.base.as_inst().is_none_or(|base| f.block_of(base) != block);
        let holds_on_entry = is_invariant && preds.iter().all(holds_on_edge);
        Some(
            holds_on_entry
                && self.walker.is_unchanged_since(f.first_inst(block)?, self.walker.before(store), &field),
        )
    }

    /// Whether `load` read the bytes that `store` writes.
    fn loads_same_bytes(&mut self, load: InstId, store: InstId, field: &Field) -> bool {
        matches!(self.flow.func().op(load), Op::Load(_)) && self.is_same_access(load, store, field)
    }

    fn is_same_access(&mut self, earlier: InstId, store: InstId, field: &Field) -> bool {
        let f = self.flow.func();
        let tag = f.metadata(store, MdKind::TBAA);
        let keeps_type =
            !self.facts.has_type_tags || tag.is_some() && tag == f.metadata(earlier, MdKind::TBAA);
        let is_plain = f.memory_access(earlier).is_some_and(|it| it.access.is_plain());
        let other = Location::of(f, earlier).filter(|_| is_plain && keeps_type);
        other
            .map(|it| self.walker.aliases().field(it))
            .is_some_and(|it| it.base == field.base && it.bytes == field.bytes)
    }
}

/// The instruction whose result is known to equal `constant` on the edge from `from` to `to`.
fn tested_on_edge(f: Func<'_>, from: BlockId, to: BlockId, constant: Value) -> Option<InstId> {
    let View::CondBr { condition, if_true, if_false } = f.view(f.terminator(from)?) else { return None };
    let View::ICmp { predicate, lhs, rhs } = f.view(condition.as_inst()?) else { return None };
    let holding = if if_true == to { predicate } else { predicate.inverse() };
    lhs.as_inst().filter(|_| if_true != if_false && holding == IntPredicate::Eq && rhs == constant)
}
