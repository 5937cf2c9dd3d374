//! Where values meet: a phi, a select, a load, a parameter, a result or a place in memory.
//!
//! A number is joined at once. A pointer waits until no work is left, and then all that wait are let in
//! together. What they make, a plain pointer or a proxy, is then the same in any order of the work. So are the
//! accesses through it, which the budgets count. Only a `noalias` parameter, which always has a proxy, does not wait.

use llume_ir::{ArgId, GlobalId, InstId, Place, Step, Value};
use llume_value_tracking::poison::constant_definedness;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::causes::Cause;
use super::contents::SlotId;
use super::solver::Solver;
use super::{NodeId, Origin, State, causes};

/// Where a state is kept that several others are joined into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Inst(GlobalId, InstId),
    Param(GlobalId, ArgId),
    Result(GlobalId),
    Slot(SlotId),
}

type Inputs = SmallVec<[(State, Step); 1]>;

/// The inputs that wait to change which pointer a holder has.
#[derive(Default)]
pub(super) struct Arrivals {
    holders: Vec<Holder>,
    inputs: FxHashMap<Holder, Inputs>,
    /// The holders at which pointers into each node wait.
    of_nodes: FxHashMap<NodeId, SmallVec<[Holder; 1]>>,
}

impl Solver<'_> {
    /// The state of `holder`, for now, once it may be `new` as well as `old`.
    pub(super) fn join(&mut self, old: State, new: State, holder: Holder, step: Step) -> State {
        let new = self.found.settled(new);
        if let Some(proxy) = self.own_proxy(old, holder) {
            self.absorb(proxy, new, step);
            return old;
        }
        match (self.found.settled(old), new) {
            (_, State::Poison) => old,
            (old, new) if old == new => old,
            (State::Undef, State::Constant(constant)) | (State::Constant(constant), State::Undef)
                if constant_definedness(self.cx, constant).poison.is_some() =>
            {
                State::Unknown
            }
            (State::Poison, State::Undef) => new,
            (old, State::Undef) => old,
            (State::Pointer(_), _) | (_, State::Pointer(_)) => {
                self.arrive(holder, new, step);
                old
            }
            (State::Poison | State::Undef, new) => new,
            _ => State::Unknown,
        }
    }

    fn own_proxy(&self, state: State, holder: Holder) -> Option<NodeId> {
        state.pointer().map(|it| it.node).filter(|&node| self.found.origin(node) == Origin::Proxy(holder))
    }

    /// The same for a `noalias` parameter, which has a proxy whatever it is given, unless that is always null.
    pub(super) fn join_exclusive(&mut self, old: State, new: State, holder: Holder, step: Step) -> State {
        if new.is_vacant() || old == new {
            self.join(old, new, holder, step)
        } else if old.is_vacant() && new != State::Constant(Value::NULL) {
            let mut inputs = self.arrivals.inputs.remove(&holder).unwrap_or_default();
            inputs.push((new, step));
            self.add_proxy(holder, &inputs)
        } else {
            self.arrive(holder, new, step);
            old
        }
    }

    fn arrive(&mut self, holder: Holder, input: State, step: Step) {
        let Arrivals { holders, inputs, of_nodes } = &mut self.arrivals;
        let inputs = inputs.entry(holder).or_default();
        if inputs.is_empty() {
            holders.push(holder);
        }
        if inputs.last().is_none_or(|last| last.0 != input) {
            inputs.push((input, step));
            if let State::Pointer(pointer) = input {
                of_nodes.entry(pointer.node).or_default().push(holder);
            }
        }
    }

    /// Lets the pointer that a holder has escape, and those that wait there.
    pub(super) fn escape_held(&mut self, holder: Holder, cause: Cause) {
        let held = self.held(holder);
        self.escape(held, cause);
        for (input, _) in self.arrivals.inputs.get(&holder).cloned().unwrap_or_default() {
            self.escape(input, cause);
        }
    }

    /// Lets in the pointers to a node that has escaped. Had it escaped sooner, they would not have waited.
    pub(super) fn admit_escaped(&mut self, node: NodeId) {
        for holder in self.arrivals.of_nodes.remove(&node).unwrap_or_default() {
            let (old, step) = (self.held(holder), Step::new(Place::Module, &causes::KEPT));
            if old.pointer().is_none() && !self.is_exclusive_holder(holder) {
                let joined = self.join(old, State::Unknown, holder, step);
                self.hold(holder, joined);
            }
        }
    }

    /// Lets in all that waits, and says whether there was any. Nothing escapes until all is in.
    pub(super) fn admit_arrivals(&mut self) -> bool {
        let holders = std::mem::take(&mut self.arrivals.holders);
        let mut in_memory = Vec::new();
        for &holder in &holders {
            let Some(inputs) = self.arrivals.inputs.remove(&holder) else { continue };
            for pointer in inputs.iter().filter_map(|input| input.0.pointer()) {
                self.arrivals.of_nodes.remove(&pointer.node);
            }
            let (step, joined) = (inputs[0].1, self.join_all(holder, inputs));
            self.hold(holder, joined);
            if let (Holder::Slot(slot), Some(proxy)) = (holder, self.own_proxy(joined, holder)) {
                in_memory.push((proxy, self.found.slots[slot].node, step));
            }
        }
        // A proxy in memory has memory with proxies of its own, so a linked structure would unfold for ever.
        self.proxies_in_memory += in_memory.len();
        for (proxy, container, step) in in_memory {
            let is_nested = matches!(self.found.origin(container), Origin::Proxy(Holder::Slot(_)));
            if is_nested || self.proxies_in_memory > self.budgets.proxies_in_memory {
                self.escape_node(proxy, Step::new(step.place, &causes::TANGLED).into());
            }
        }
        !holders.is_empty()
    }

    fn join_all(&mut self, holder: Holder, mut inputs: Inputs) -> State {
        let old = self.held(holder);
        inputs.extend((!old.is_vacant()).then_some((old, inputs[0].1)));
        inputs.iter_mut().for_each(|input| input.0 = self.found.settled(input.0));
        let first = inputs[0].0;
        let is_one = inputs.iter().all(|input| input.0 == first);
        let has_pointer = inputs.iter().any(|input| input.0.pointer().is_some());
        // A callee's accesses are summarized on the proxy of its parameter, however few callers it has.
        let needs_proxy = match holder {
            Holder::Param(..) if self.is_exclusive_holder(holder) => {
                !is_one || first != State::Constant(Value::NULL)
            }
            Holder::Param(..) => has_pointer,
            _ => has_pointer && !is_one,
        };
        match (needs_proxy, is_one) {
            (true, _) => self.add_proxy(holder, &inputs),
            (false, true) => first,
            (false, false) => State::Unknown,
        }
    }

    fn held(&mut self, holder: Holder) -> State {
        match holder {
            Holder::Inst(function, inst) => self.kept(self.func(function), inst),
            Holder::Param(function, arg) => self.kept(self.func(function), arg),
            Holder::Result(function) => self.frame(function).result,
            Holder::Slot(slot) => self.found.slots[slot].state,
        }
    }

    fn hold(&mut self, holder: Holder, state: State) {
        match holder {
            Holder::Inst(function, inst) => self.set(self.func(function), inst.into(), state),
            Holder::Param(function, arg) => self.set(self.func(function), arg.into(), state),
            Holder::Result(function) => self.set_result(function, state),
            Holder::Slot(slot) => self.set_slot(slot, state),
        }
    }
}
