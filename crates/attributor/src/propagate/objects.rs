//! What pointers point into, and how far they travel.
//!
//! A pointer has one node. That is an object, or a proxy for wherever several pointers meet: a
//! parameter, a phi, a result or a place in memory. Accesses are recorded on the proxy, once, and flow
//! along its links to each object. So no value holds a set, and a callee's accesses are summarized once
//! however many objects it is called with.

use llume_ir::{Align, ArgId, GlobalId, InstId, Step};
use smallvec::SmallVec;

use super::causes::Cause;
use super::contents::{CellId, Content, ViewId};
use super::joins::Holder;
use super::queues::Event;
use super::ranges::Ranges;
use super::solver::Solver;
use super::state::Offsets;
use super::{Extent, Pointer, State};

/// Every allocator is taken to give this much, which spares following smaller alignments.
const COMMON_ALIGN: Align = Align::of(16);

llume_ir::define_id! {
    /// An object or a proxy.
    #[derive(PartialOrd, Ord)]
    pub(crate) struct NodeId;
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
    pub(super) cells: Ranges<CellId>,
    pub(super) views: Ranges<ViewId>,
}

impl Node {
    pub(super) fn is_proxy(&self) -> bool {
        matches!(self.origin, Origin::Proxy(_))
    }
}

impl Solver<'_> {
    pub(super) fn add_node(&mut self, origin: Origin) -> NodeId {
        self.found.escaped.push(false);
        self.found.nodes.push(Node {
            origin,
            escape: None,
            open: false,
            travel: Travel::empty(),
            align: COMMON_ALIGN,
            departure: None,
            links: SmallVec::new(),
            referrers: SmallVec::new(),
            cells: Ranges::new(),
            views: Ranges::new(),
        })
    }

    /// A pointer to a new object that starts with `content`.
    pub(super) fn add_object(&mut self, origin: Origin, content: Content, step: Step) -> Pointer {
        let node = self.add_node(origin);
        self.write(node, Extent::EVERYTHING, content, step);
        Pointer::to_start_of(node)
    }

    pub(super) fn add_proxy(&mut self, holder: Holder, inputs: &[(State, Step)]) -> State {
        let node = self.add_node(Origin::Proxy(holder));
        inputs.iter().for_each(|&(input, step)| self.absorb(node, self.found.settled(input), step));
        let direct = self.is_exclusive_holder(holder);
        State::Pointer(Pointer { node, offsets: Offsets::ZERO, direct })
    }

    pub(super) fn absorb(&mut self, proxy: NodeId, input: State, step: Step) {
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
        if self.found.escaped[proxy] {
            return self.escape_node(target, onward);
        }
        if self.found.nodes[target].open {
            self.open(proxy);
        }
        self.found.nodes[target].referrers.push(proxy);
        let node = &mut self.found.nodes[proxy];
        node.links.push(link);
        self.queues.events.extend(node.cells.ids().map(|cell| Event::PassCell(cell, target, offsets)));
        self.queues.events.extend(node.views.ids().map(|view| Event::PassView(view, target, offsets)));
        self.queues.events.extend(node.cells.merged.map(|cell| Event::MergeCells(target, cell)));
        self.queues.events.extend(node.views.merged.map(|_| Event::MergeViews(target)));
        let (travel, align) = (node.travel - Travel::MERGED, node.align);
        self.travel(target, travel, onward);
        self.expect_aligned(target, align);
    }

    pub(super) fn escape(&mut self, state: State, cause: impl Into<Cause>) {
        if let State::Pointer(pointer) = state {
            self.escape_node(pointer.node, cause.into());
        }
    }

    pub(super) fn escape_node(&mut self, node: NodeId, cause: Cause) {
        if !std::mem::replace(&mut self.found.escaped[node], true) {
            self.found.nodes[node].escape = Some(cause);
            self.queues.events.push(Event::Escaped(node));
            self.open(node);
        }
    }

    pub(super) fn spread_escape(&mut self, node: NodeId) {
        self.revisit_dependents(node);
        self.admit_escaped(node);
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
            // That it is in memory says less than what happens to it from there, as when `Rc` frees it in a callee.
            if known.travel - Travel::MERGED == Travel::KEPT
                && travel.intersects(Travel::FREED | Travel::RETURNED)
            {
                known.departure = None;
            }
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
