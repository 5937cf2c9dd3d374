//! What a body's own accesses and calls prove of the pointers that it hands on.
//!
//! One walk down the dominator tree keeps, for each base, what has been needed of it so far. What the
//! next instructions are sure to need counts too. Alignment, not being null and the bounds of an object
//! hold for good. That its bytes can still be loaded holds within an [epoch](crate::summary::epochs).

use llume_ir::{Func, InstId, Value};
use llume_value_tracking::Decomposition;

use super::{PointerEdge, Values};
use crate::Program;
use crate::program::Call;
use crate::solver::Facts;
use crate::values::Required;
use crate::values::summary::decomposer::Decomposer;
use crate::values::summary::epochs::{Epoch, Epochs};
use crate::values::summary::need::{Need, ValueFacts, each_need};
use crate::values::summary::paths::goes_on;

/// A pointer edge that waits for what holds at its point.
pub(super) struct Query {
    pub edge: u32,
    pub point: InstId,
    /// Whether the value is handed on after the instruction, to a phi.
    pub at_end: bool,
    pub address: Decomposition,
    /// What held of the near and the far base when they were made.
    pub born: [ValueFacts; 2],
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Seen {
    need: Need,
    /// What has been needed of it within `live_in`. Part of an object can be unmapped, so an access
    /// vouches only for its own bytes.
    recent: Need,
    /// When its object was last accessed.
    live_in: Epoch,
}

/// The bases that are asked about, with what is seen of them on the way to the current point.
struct Scope<'a> {
    func: Func<'a>,
    /// For each local value, one more than its place in `seen`.
    places: Vec<u32>,
    seen: Vec<Seen>,
    undo: Vec<(u32, Seen)>,
}

impl Scope<'_> {
    fn place(&self, value: Value) -> Option<u32> {
        self.places[self.func.local_index(value)?].checked_sub(1)
    }

    fn watch(&mut self, value: Value) {
        if let Some(index) = self.func.local_index(value).filter(|&index| self.places[index] == 0) {
            self.seen.push(Seen::default());
            self.places[index] = self.seen.len() as u32;
        }
    }

    fn is_watched(&self, address: &Decomposition) -> bool {
        self.place(address.near.0).or(self.place(address.far.0)).is_some()
    }

    fn note(&mut self, address: Decomposition, need: Need, epoch: Epoch) {
        let bases = [address.near, address.far];
        for &(base, offset) in &bases[usize::from(address.near.0 == address.far.0)..] {
            let Some(place) = self.place(base) else { continue };
            let old = self.seen[place as usize];
            let is_access = need.facts.bytes > 0 && (need.facts.non_null || offset.is_zero());
            let mut new = Seen { need: old.need.and(need.behind(offset)), ..old };
            if is_access {
                let earlier = if old.live_in.is_same(epoch) { old.recent } else { Need::NOTHING };
                (new.recent, new.live_in) = (earlier.and(need.behind(offset)), epoch);
            }
            if new != old {
                self.seen[place as usize] = new;
                self.undo.push((place, old));
            }
        }
    }

    /// What holds of a base in `epoch`, and how many of its bytes can be loaded then.
    fn facts(&self, base: Value, born: ValueFacts, is_recent: bool, epoch: Epoch) -> (ValueFacts, u32) {
        let seen = self.place(base).map(|place| self.seen[place as usize]).unwrap_or_default();
        let accessed = if seen.live_in.is_same(epoch) { seen.recent.facts.bytes } else { 0 };
        (seen.need.facts.and(born), accessed.max(if is_recent { born.bytes } else { 0 }))
    }

    fn unwind(&mut self, len: usize) {
        for (place, old) in self.undo.drain(len..).rev() {
            self.seen[place as usize] = old;
        }
    }
}

pub(super) fn fill_in(
    program: &Program,
    facts: &Facts,
    func: Func,
    decomposer: &mut Decomposer,
    mut queries: Vec<Query>,
    values: &mut Values,
) {
    if queries.is_empty() || program.catches_faults {
        return;
    }
    let control = &program.control[func.id()];
    let dominators = control.graphs.dom(func.body);
    let epochs = Epochs::new(program, facts, func, dominators);
    let mut scope = Scope {
        func,
        places: vec![0; func.local_capacity()],
        seen: Vec::with_capacity(queries.len()),
        undo: Vec::with_capacity(queries.len()),
    };
    for query in &queries {
        scope.watch(query.address.near.0);
        scope.watch(query.address.far.0);
    }
    let block_order = |query: &Query| dominators.subtree(func.block_of(query.point)).start;
    queries
        .sort_unstable_by_key(|query| (block_order(query), query.at_end, func.sequence_number(query.point)));
    let mut queries = &queries[..];
    let mut open: Vec<(u32, usize)> = Vec::new();
    for &block in dominators.preorder() {
        let subtree = dominators.subtree(block);
        let Some(next) = queries.first() else { break };
        while let Some((_, len)) = open.pop_if(|above| above.0 <= subtree.start) {
            scope.unwind(len);
        }
        if block_order(next) >= subtree.end {
            continue;
        }
        open.push((subtree.end, scope.undo.len()));
        let mut epoch = epochs.after(control, block, 0);
        let mut answer = |scope: &Scope, epoch: Epoch, is_due: &dyn Fn(&Query) -> bool| {
            while let Some(query) =
                queries.first().filter(|query| func.block_of(query.point) == block && is_due(query))
            {
                let is_recent =
                    |base: Value| epochs.of_definition(func, control, base.as_inst()).is_same(epoch);
                complete(&mut values.pointers[query.edge as usize], query, scope, epoch, is_recent);
                queries = &queries[1..];
            }
        };
        for (inst, number) in control.insts(func, block) {
            let mut note = |value: Value, need: &dyn Fn() -> Need| {
                let address = func.cx.is_ptr(func.type_of(value)).then(|| decomposer.decompose(value));
                if let Some(address) = address.filter(|address| scope.is_watched(address)) {
                    scope.note(address, need(), epoch);
                }
            };
            each_need(func, inst, |value, need| note(value, &|| need().into()));
            let call = number.map(|number| &control.calls[number]);
            call.into_iter().for_each(|call| each_need_of_callees(func, facts, call, &mut note));
            let after = number.map_or(epoch, |number| epochs.after(control, block, number + 1));
            if after != epoch || !goes_on(func, inst, call, facts) {
                answer(&scope, epoch, &|query| {
                    !query.at_end && func.sequence_number(query.point) <= func.sequence_number(inst)
                });
                epoch = after;
            }
        }
        answer(&scope, epoch, &|_| true);
    }
}

fn each_need_of_callees(
    func: Func,
    facts: &Facts,
    call: &Call,
    note: &mut impl FnMut(Value, &dyn Fn() -> Need),
) {
    let (&[callee], Some(site)) = (call.analysed_callees(), func.call(call.inst)) else { return };
    for (position, (&arg, need)) in site.args.iter().zip(facts.of::<Required>(callee)).enumerate() {
        if arg.is_local() && need.0.facts != ValueFacts::DEFINED && need.0.facts.defined {
            note(arg, &|| if site.arg(position).passes_copy() { Need::NOTHING } else { need.0 });
        }
    }
}

fn complete(
    edge: &mut PointerEdge,
    query: &Query,
    scope: &Scope,
    epoch: Epoch,
    is_recent: impl Fn(Value) -> bool,
) {
    let Decomposition { near, far, .. } = query.address;
    edge.is_recent = is_recent(far.0);
    let (base, live) = scope.facts(far.0, query.born[1], edge.is_recent, epoch);
    edge.base = edge.base.and(base);
    edge.live_at_base = edge.live_at_base.max(live);
    if near.0 == far.0 {
        edge.own.defined |= edge.base.ahead(far.1).defined;
    } else {
        let (base, live) = scope.facts(near.0, query.born[0], is_recent(near.0), epoch);
        edge.own = edge.own.and(base.ahead(near.1));
        edge.live = edge.live.max(ValueFacts { bytes: live, ..base }.ahead(near.1).bytes);
    }
}
