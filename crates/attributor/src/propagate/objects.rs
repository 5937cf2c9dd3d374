//! What pointers point into, and how far they travel.
//!
//! A pointer has one node. That is an object, or a proxy for wherever several pointers meet: a
//! parameter, a phi, a result or a place in memory. Accesses are recorded on the proxy, once, and flow
//! along its links to each object. So no value holds a set, and a callee's accesses are summarized once
//! however many objects it is called with.

use llume_ir::{Align, ArgId, GlobalId, InstId, Place, Step, Table};
use llume_value_tracking::poison::constant_definedness;
use smallvec::SmallVec;

use super::causes::{self, Cause};
use super::contents::{CellId, Content, SlotId, ViewId};
use super::queues::Event;
use super::solver::Solver;
use super::state::Offsets;
use super::{Extent, Pointer, State};

/// The most places that the pointers in one range of memory are followed to.
const MOST_TARGETS_IN_MEMORY: usize = 8;

/// Every allocator is taken to give this much, which spares following smaller alignments.
const COMMON_ALIGN: Align = Align::of(16);

llume_ir::define_id! {
    /// An object or a proxy.
    #[derive(PartialOrd, Ord)]
    pub(crate) struct NodeId;
}

/// Where a state is kept that several others are joined into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Inst(GlobalId, InstId),
    Param(GlobalId, ArgId),
    Result(GlobalId),
    Slot(SlotId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Global(GlobalId),
    Stack(InstId),
    Heap(InstId),
    ByVal(ArgId),
    Proxy(Holder),
}

bitflags::bitflags! {
    /// Where a pointer to a node goes, short of escaping.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Travel: u8 {
        /// Into a phi, a select or a call's result, in the function that defines the node.
        const MERGED = 1;
        const RETURNED = 2;
        /// Into tracked memory.
        const KEPT = 4;
        /// To something that may free it, other than a plain `free` of a direct pointer.
        const FREED = 8;
    }
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) target: NodeId,
    pub(super) offsets: Offsets,
    step: Step,
}

pub(super) struct Node {
    pub(super) origin: Origin,
    /// An object, or the proxy of a `noalias` parameter.
    acts_as_object: bool,
    pub(super) escape: Option<Cause>,
    /// Whether this may be memory that is not tracked.
    pub(super) open: bool,
    pub(super) travel: Travel,
    /// The most that any access or promise expects of a pointer into it.
    pub(super) align: Align,
    /// The first travel that a stack slot could not make.
    pub(super) departure: Option<Cause>,
    pub(super) links: SmallVec<[Link; 1]>,
    pub(super) referrers: SmallVec<[NodeId; 4]>,
    pub(super) cells: SmallVec<[CellId; 4]>,
    pub(super) views: SmallVec<[ViewId; 4]>,
    /// What stands for all writes, and for all reads, once there are too many to tell apart.
    pub(super) merged_cell: Option<CellId>,
    pub(super) merged_view: Option<SlotId>,
}

impl Node {
    pub(super) fn is_proxy(&self) -> bool {
        matches!(self.origin, Origin::Proxy(_))
    }
}

impl Solver<'_> {
    pub(super) fn add_node(&mut self, origin: Origin) -> NodeId {
        let acts_as_object = match origin {
            Origin::Proxy(Holder::Param(function, arg)) => self.is_exclusive(function, arg),
            Origin::Proxy(_) => false,
            _ => true,
        };
        self.found.nodes.push(Node {
            origin,
            acts_as_object,
            escape: None,
            open: false,
            travel: Travel::empty(),
            align: COMMON_ALIGN,
            departure: None,
            links: SmallVec::new(),
            referrers: SmallVec::new(),
            cells: SmallVec::new(),
            views: SmallVec::new(),
            merged_cell: None,
            merged_view: None,
        })
    }

    /// A pointer to a new object that starts with `content`.
    pub(super) fn add_object(&mut self, origin: Origin, content: Content, step: Step) -> Pointer {
        let node = self.add_node(origin);
        self.write(node, Extent::EVERYTHING, content, step);
        Pointer::to_start_of(node)
    }

    /// The state of `holder` once it may be `new` as well as `old`.
    pub(super) fn join(&mut self, old: State, new: State, holder: Holder, step: Step) -> State {
        let new = self.found.settled(new);
        if let Some(own) =
            old.pointer().filter(|it| self.found.nodes[it.node].origin == Origin::Proxy(holder))
        {
            self.absorb(own.node, new, step);
            return old;
        }
        // Two different pointers need a proxy. So does one that may have been another at first, or the order
        // would matter: a range of offsets starts as one, and a merge as one of its inputs.
        let needs_proxy = |it: Pointer| {
            let is_merge = matches!(
                self.found.origin(it.node),
                Origin::Proxy(Holder::Inst(..) | Holder::Result(_) | Holder::Slot(_))
            );
            matches!(holder, Holder::Param(..)) || it.offsets.exact().is_none() || is_merge
        };
        match (self.found.settled(old), new) {
            (_, State::Poison) => old,
            (old, new) if old == new => old,
            (State::Undef, State::Constant(constant)) | (State::Constant(constant), State::Undef)
                if constant_definedness(self.cx, constant).poison.is_some() =>
            {
                State::Unknown
            }
            (State::Poison | State::Undef, new) if !new.pointer().is_some_and(needs_proxy) => new,
            (old, State::Undef) => old,
            (old, new) if old.pointer().or(new.pointer()).is_some() => {
                self.add_proxy(holder, [old, new], step)
            }
            _ => State::Unknown,
        }
    }

    pub(super) fn add_proxy(&mut self, holder: Holder, inputs: [State; 2], step: Step) -> State {
        let node = self.add_node(Origin::Proxy(holder));
        inputs.into_iter().for_each(|input| self.absorb(node, input, step));
        let direct = self.found.nodes[node].acts_as_object;
        State::Pointer(Pointer { node, offsets: Offsets::ZERO, direct })
    }

    fn absorb(&mut self, proxy: NodeId, input: State, step: Step) {
        match input {
            State::Poison | State::Undef => {}
            State::Constant(llume_ir::Value::NULL) if !self.null_is_valid => {}
            State::Pointer(pointer) => self.link(proxy, pointer, step),
            State::Constant(_) | State::Unknown => self.open(proxy),
        }
    }

    fn link(&mut self, proxy: NodeId, pointer: Pointer, step: Step) {
        let target = pointer.node;
        // A pointer that steps round a loop may end up anywhere.
        let offsets =
            if target == proxy && pointer.offsets != Offsets::ZERO { Offsets::ANY } else { pointer.offsets };
        if (target, offsets) == (proxy, Offsets::ZERO) || !self.links.insert((proxy, target, offsets)) {
            return;
        }
        let link = Link { target, offsets, step };
        let onward = Cause { step, then: Some(proxy) };
        if self.is_too_tangled(proxy) {
            self.escape_node(proxy, Step::new(step.place, &causes::TANGLED).into());
        }
        if self.found.nodes[proxy].escape.is_some() {
            return self.escape_node(target, onward);
        }
        if self.found.nodes[target].open {
            self.open(proxy);
        }
        self.found.nodes[target].referrers.push(proxy);
        let node = &mut self.found.nodes[proxy];
        node.links.push(link);
        self.queues.events.extend(node.cells.iter().map(|&cell| Event::PassCell(cell, target, offsets)));
        self.queues.events.extend(node.views.iter().map(|&view| Event::PassView(view, target, offsets)));
        let (travel, align) = (node.travel - Travel::MERGED, node.align);
        self.travel(target, travel, onward);
        self.expect_aligned(target, align);
    }

    /// Whether to stop following a proxy rather than link it again. Memory that is reached through a proxy
    /// has proxies of its own, so without a limit a linked structure would unfold for ever.
    fn is_too_tangled(&self, proxy: NodeId) -> bool {
        let slot_of = |node: NodeId| match self.found.origin(node) {
            Origin::Proxy(Holder::Slot(slot)) => Some(&self.found.slots[slot]),
            _ => None,
        };
        let is_crowded = self.found.nodes[proxy].links.len() >= MOST_TARGETS_IN_MEMORY;
        self.found.slots.len() > self.most_slots
            || slot_of(proxy).is_some_and(|slot| is_crowded || slot_of(slot.node).is_some())
    }

    pub(super) fn escape(&mut self, state: State, cause: impl Into<Cause>) {
        if let State::Pointer(pointer) = state {
            self.escape_node(pointer.node, cause.into());
        }
    }

    fn escape_node(&mut self, node: NodeId, cause: Cause) {
        if self.found.nodes[node].escape.is_none() {
            self.found.nodes[node].escape = Some(cause);
            self.queues.events.push(Event::Escaped(node));
            self.open(node);
        }
    }

    pub(super) fn spread_escape(&mut self, node: NodeId) {
        self.revisit_compares(node);
        for link in std::mem::take(&mut self.found.nodes[node].links) {
            self.escape_node(link.target, Cause { step: link.step, then: Some(node) });
        }
    }

    fn open(&mut self, node: NodeId) {
        if !std::mem::replace(&mut self.found.nodes[node].open, true) {
            self.queues.events.push(Event::Opened(node));
        }
    }

    pub(super) fn spread_opening(&mut self, node: NodeId) {
        for referrer in self.found.nodes[node].referrers.clone() {
            self.open(referrer);
        }
        self.expose_contents(node);
    }

    pub(super) fn travel(&mut self, node: NodeId, travel: Travel, cause: impl Into<Cause>) {
        let known = &mut self.found.nodes[node];
        if !known.travel.contains(travel) {
            known.travel |= travel;
            if travel != Travel::MERGED {
                known.departure.get_or_insert(cause.into());
                self.queues.events.push(Event::Travelled(node));
            }
        }
    }

    pub(super) fn expect_aligned(&mut self, node: NodeId, align: Align) {
        if align > self.found.nodes[node].align {
            self.found.nodes[node].align = align;
            self.queues.events.push(Event::Travelled(node));
        }
    }

    pub(super) fn spread_travel(&mut self, node: NodeId) {
        let (travel, align) = (self.found.nodes[node].travel - Travel::MERGED, self.found.nodes[node].align);
        for link in self.found.nodes[node].links.clone() {
            self.travel(link.target, travel, Cause { step: link.step, then: Some(node) });
            self.expect_aligned(link.target, align);
        }
    }

    /// Gives up each proxy all of whose objects have escaped. Had they escaped sooner, it would not exist.
    pub(super) fn forget_empty_proxies(&mut self) {
        let objects =
            self.found.nodes.iter().filter(|(_, node)| node.escape.is_none() && node.acts_as_object);
        let mut stack: Vec<NodeId> = objects.map(|(id, _)| id).collect();
        let mut has_object = Table::filled(self.found.nodes.len(), false);
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut has_object[node], true) {
                stack.extend(&self.found.nodes[node].referrers);
            }
        }
        for (node, _) in has_object.iter().filter(|(_, has_object)| !**has_object) {
            self.found.nodes[node].escape.get_or_insert(Step::new(Place::Module, &causes::KEPT).into());
        }
    }

    /// `state` as it is after `travel`. There is only one of each global, so its pointers stay direct.
    pub(super) fn sent(&mut self, state: State, travel: Travel, step: Step) -> State {
        let State::Pointer(pointer) = state else { return state };
        self.travel(pointer.node, travel, step);
        let is_global = matches!(self.found.nodes[pointer.node].origin, Origin::Global(_));
        if is_global { state } else { State::Pointer(pointer.indirect()) }
    }
}

impl Origin {
    /// Whether this is an object that one run of a function makes for itself.
    pub(crate) fn is_local_object(self) -> bool {
        matches!(self, Self::Stack(_) | Self::Heap(_) | Self::ByVal(_))
    }
}
