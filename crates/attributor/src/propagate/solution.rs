//! What the solver found, as the transformations ask for it.

use std::ops::BitOrAssign;

use llume_flow::Sccs;
use llume_ir::{
    Align, ArgId, BlockId, Constant, Context, Func, GlobalId, Id, InstId, Place, Step, Table, Value, parallel,
};
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::causes::Cause;
use super::contents::{Cell, CellId, Slot, SlotId, View, ViewId};
use super::frame::{Frame, Visit};
use super::joins::Holder;
use super::mentions::globals_in;
use super::objects::Node;
use super::state::Offsets;
use super::transfer::global_and_offset;
use super::{Exits, Extent, NodeId, Origin, Pointer, State, Travel};

/// A set of objects, in which several share each bit. Only the objects that a function can reach by more
/// than a direct pointer are in any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Signature(u128);

impl Signature {
    pub(crate) fn may_share_with(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl BitOrAssign for Signature {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

pub(crate) struct Solution {
    pub(super) frames: Table<GlobalId, Option<Box<Frame>>>,
    /// The functions that have unknown callers.
    pub(super) entries: Vec<GlobalId>,
    pub(super) variables: Table<GlobalId, Option<NodeId>>,
    pub(super) nodes: Table<NodeId, Node>,
    /// Whether each node has a cause of escape. Nearly every step asks, and this stays in the cache.
    pub(super) escaped: Table<NodeId, bool>,
    pub(super) cells: Table<CellId, Cell>,
    pub(super) views: Table<ViewId, View>,
    pub(super) slots: Table<SlotId, Slot>,
    signatures: Table<NodeId, Signature>,
    /// What a call of each function may write, and last what code outside the module may.
    writes: Vec<Signature>,
    recursive: Vec<bool>,
    has_thread_locals: bool,
    /// The chains of escapes (`true`) and of other departures that were asked for.
    departures: llume_ir::SharedChains<(NodeId, bool)>,
}

impl Solution {
    pub(super) fn new(cx: &Context) -> Self {
        let globals = cx.global_capacity();
        Self {
            departures: Default::default(),
            has_thread_locals: cx.globals().any(|(_, global)| global.thread_local.is_some()),
            frames: (0..globals).map(|_| None).collect(),
            entries: Vec::new(),
            variables: Table::filled(globals, None),
            nodes: Table::default(),
            escaped: Table::default(),
            cells: Table::default(),
            views: Table::default(),
            slots: Table::default(),
            signatures: Table::default(),
            writes: Vec::new(),
            recursive: Vec::new(),
        }
    }

    /// Takes over the emptied tables of another solution, and gives its frames.
    pub(super) fn take_room_of(&mut self, outdated: Self) -> Table<GlobalId, Option<Box<Frame>>> {
        let Self { frames, mut nodes, mut cells, mut views, mut slots, .. } = outdated;
        parallel::join(|| (nodes.clear(), views.clear()), || (cells.clear(), slots.clear()));
        (self.nodes, self.cells, self.views, self.slots) = (nodes, cells, views, slots);
        frames
    }

    fn frame(&self, function: GlobalId) -> Option<&Frame> {
        self.frames.get(function)?.as_deref()
    }

    /// Whether a function can be called at all.
    pub(crate) fn runs(&self, function: GlobalId) -> bool {
        self.frame(function).is_some()
    }

    pub(crate) fn reaches(&self, function: GlobalId, inst: InstId) -> bool {
        self.frame(function)
            .and_then(|frame| frame.visits.get(inst))
            .is_some_and(|&visit| visit != Visit::Never)
    }

    pub(crate) fn exits(&self, function: GlobalId, block: BlockId) -> Exits {
        self.frame(function).and_then(|frame| frame.exits.get(block)).copied().unwrap_or(Exits::All)
    }

    /// The state of a value. One that was made after solving is unknown.
    #[inline(always)]
    pub(crate) fn state(&self, f: Func, value: Value) -> State {
        match f.local_index(value) {
            Some(index) => {
                let kept = self.frame(f.id()).and_then(|frame| frame.values.get(index));
                kept.map_or(State::Unknown, |&state| self.settled(state))
            }
            None => self.constant_state(f.cx, value),
        }
    }

    /// A pointer into a node that has escaped is as good as any other.
    #[inline]
    pub(super) fn settled(&self, state: State) -> State {
        match state {
            State::Pointer(pointer) if self.escaped[pointer.node] => State::Unknown,
            other => other,
        }
    }

    #[inline]
    pub(super) fn constant_state(&self, cx: &Context, constant: Value) -> State {
        match cx.as_constant(constant) {
            Some(Constant::Poison) => State::Poison,
            Some(Constant::Undef) => State::Undef,
            Some(Constant::Expr(_) | Constant::Aggregate(_) | Constant::Splat(_) | Constant::PtrAuth(_))
            | None => self.address_state(cx, constant),
            Some(_) => State::Constant(constant),
        }
    }

    fn address_state(&self, cx: &Context, constant: Value) -> State {
        let Some((global, offset)) = global_and_offset(cx, constant) else {
            let is_thread_local = |&id: &GlobalId| cx.global(id).thread_local.is_some();
            let varies = !constant.is_constant()
                || self.has_thread_locals && globals_in(cx, constant).iter().any(is_thread_local);
            return if varies { State::Unknown } else { State::Constant(constant) };
        };
        match self.variables.get(global).copied().flatten() {
            Some(node) => {
                let offsets = offset
                    .map_or(Offsets::ANY, |bytes| Offsets::ZERO.plus(bytes.into(), bytes.into(), false));
                self.settled(State::Pointer(Pointer { node, offsets, direct: true }))
            }
            // The same name is another address on another thread.
            None if self.has_thread_locals && cx.global(global).thread_local.is_some() => State::Unknown,
            None => State::Constant(constant),
        }
    }

    pub(crate) fn origin(&self, node: NodeId) -> Origin {
        self.nodes[node].origin
    }

    pub(crate) fn travel(&self, node: NodeId) -> Travel {
        self.nodes[node].travel
    }

    /// Whether a function's own instructions read or write any node that has not escaped.
    pub(crate) fn accesses_tracked_memory(&self, function: GlobalId) -> bool {
        let mut accessed = self.frame(function).into_iter().flat_map(|frame| &frame.accessed);
        accessed.any(|&node| !self.escaped[node])
    }

    /// The object that an instruction makes, whether it escapes or not.
    pub(crate) fn object_of(&self, f: Func, inst: InstId) -> Option<NodeId> {
        let node = self.frame(f.id())?.values.get(f.local_index(inst.into())?)?.pointer()?.node;
        [Origin::Stack(inst), Origin::Heap(inst)].contains(&self.origin(node)).then_some(node)
    }

    /// The heap block that a pointer is sure to be the start of, unless it is null. Only a few phis and
    /// selects may lie between, so that unless the block departs, it was made in this run of this function.
    pub(crate) fn only_block(&self, pointer: Pointer) -> Option<NodeId> {
        const MOST_MERGES: usize = 8;
        let mut found: SmallVec<[NodeId; MOST_MERGES]> = smallvec![pointer.node];
        let (mut block, mut next) = (None, 0);
        while let Some(&id) = found.get(next) {
            let node = &self.nodes[id];
            match node.origin {
                Origin::Heap(_) if block.is_none() => block = Some(id),
                Origin::Proxy(Holder::Inst(..)) if !node.open => {}
                _ => return None,
            }
            for link in &node.links {
                found.extend((!found.contains(&link.target)).then_some(link.target));
                if link.offsets != Offsets::ZERO || found.len() > MOST_MERGES + 1 {
                    return None;
                }
            }
            next += 1;
        }
        block.filter(|_| pointer.offsets == Offsets::ZERO)
    }

    /// The most alignment that is expected of a pointer into an object.
    pub(crate) fn expected_alignment(&self, object: NodeId) -> Align {
        self.nodes[object].align
    }

    /// Whether an object escapes, may outlive its function, or may be freed by other code.
    pub(crate) fn departs(&self, object: NodeId) -> bool {
        self.nodes[object].escape.or(self.nodes[object].departure).is_some()
    }

    /// The chain of steps by which an object departs.
    pub(crate) fn explain_departure(&self, object: NodeId) -> Vec<Step> {
        let escapes = self.nodes[object].escape.is_some();
        let cause_of =
            |node: NodeId| if escapes { self.nodes[node].escape } else { self.nodes[node].departure };
        let follow = |(node, _)| {
            let cause: Option<Cause> = cause_of(node);
            let step = cause.map(|cause| cause.step).filter(|step| step.place != Place::Module);
            (step, cause.and_then(|cause| Some((cause.then?, escapes))))
        };
        self.departures.chain((object, escapes), follow).0
    }

    /// Whether nothing can ever read what an access through `pointer` writes.
    pub(crate) fn is_never_read(&self, pointer: Pointer, size: Option<u64>) -> bool {
        let node = &self.nodes[pointer.node];
        let extent = pointer.extent(size);
        let mut cells = node.cells.ids().filter(|&cell| self.cells[cell].extent == extent);
        let is_unread = |cell: CellId| !self.cells[cell].observed;
        !node.open && node.cells.merged.map_or_else(|| cells.all(is_unread), is_unread)
    }

    /// These nodes, and all that they stand for.
    pub(crate) fn with_targets(&self, mut nodes: Vec<NodeId>) -> FxHashSet<NodeId> {
        let mut found = FxHashSet::default();
        while let Some(node) = nodes.pop() {
            if found.insert(node) {
                nodes.extend(self.nodes[node].links.iter().map(|link| link.target));
            }
        }
        found
    }

    /// What a followed callee may read and write through a parameter, as offsets from it. `None` if
    /// that is not known, as for a parameter that no tracked pointer reached.
    pub(crate) fn accesses_through(
        &self,
        callee: GlobalId,
        param: ArgId,
    ) -> Option<(impl Iterator<Item = Extent>, impl Iterator<Item = Extent>)> {
        let node = &self.nodes[self.frame(callee)?.values.get(param.index())?.pointer()?.node];
        let reads = node.views.current().map(|view| self.views[view].extent);
        node.is_proxy().then(|| (reads, node.cells.current().map(|cell| self.cells[cell].extent)))
    }

    /// The objects that a node may be.
    pub(crate) fn signature(&self, node: NodeId) -> Signature {
        self.signatures[node]
    }

    /// The objects that a call of a function may write.
    pub(crate) fn written_by(&self, function: GlobalId) -> Signature {
        self.writes[function.index()]
    }

    /// The objects that code outside the module may have written for it.
    pub(crate) fn written_from_outside(&self) -> Signature {
        self.writes[self.frames.len()]
    }

    /// Whether calls in the module can lead from a function back to it.
    pub(crate) fn is_recursive(&self, function: GlobalId) -> bool {
        self.recursive[function.index()]
    }

    pub(super) fn finish(&mut self) {
        let find_recursion = || {
            let sccs = self.components(|frame| frame.calls_indirectly);
            (0..self.frames.len() as u32).map(|function| sccs.is_on_cycle(function)).collect()
        };
        let ((signatures, recursive), sccs) = parallel::join(
            || (self.sign_nodes(), find_recursion()),
            || self.components(|frame| frame.yields),
        );
        (self.signatures, self.recursive) = (signatures, recursive);
        self.writes = vec![Signature::default(); self.frames.len() + 1];
        for component in sccs.iter() {
            let mut all = Signature::default();
            for &member in component {
                let frame = self.frame(GlobalId::new(member as usize));
                let written = frame.into_iter().flat_map(|frame| &frame.written);
                written
                    .map(|&node| self.signatures[node])
                    .chain(
                        self.callees(member, |frame| frame.yields).map(|callee| self.writes[callee as usize]),
                    )
                    .for_each(|signature| all |= signature);
            }
            component.iter().for_each(|&member| self.writes[member as usize] = all);
        }
    }

    /// The calls by name, and a last node that leads from each function that `calls_anything` to each
    /// that has unknown callers.
    fn callees(&self, node: u32, calls_anything: fn(&Frame) -> bool) -> impl Iterator<Item = u32> {
        let (anything, frame) = (self.frames.len() as u32, self.frame(GlobalId::new(node as usize)));
        let named =
            if node == anything { &self.entries[..] } else { frame.map_or(&[][..], |frame| &frame.callees) };
        let named = named.iter().map(|callee| callee.index() as u32);
        named.chain(frame.is_some_and(calls_anything).then_some(anything))
    }

    fn components(&self, calls_anything: fn(&Frame) -> bool) -> Sccs {
        Sccs::new(self.frames.len() + 1, |node| self.callees(node, calls_anything))
    }

    fn birthplace(&self, object: NodeId) -> Place {
        self.nodes[object].cells.ids().next().map_or(Place::Module, |first| self.cells[first].step.place)
    }

    fn sign_nodes(&self) -> Table<NodeId, Signature> {
        let is_shared = |node: &Node| {
            let wanders =
                matches!(node.origin, Origin::Global(_)) || !(node.travel - Travel::FREED).is_empty();
            wanders && !node.is_proxy() && node.escape.is_none()
        };
        let mut stack: Vec<NodeId> =
            self.nodes.iter().filter(|(_, node)| is_shared(node)).map(|(id, _)| id).collect();
        // Nodes are numbered as they are found, which must not decide who shares a bit.
        stack.sort_by_cached_key(|&object| match self.birthplace(object) {
            Place::Inst(function, inst) => (Some(function), 1, inst.index()),
            Place::Arg(function, arg) => (Some(function), 0, arg.index()),
            other => (other.global(), 0, 0),
        });
        let mut signatures = Table::filled(self.nodes.len(), Signature::default());
        for (&object, bit) in stack.iter().zip((0..u128::BITS).cycle()) {
            signatures[object] = Signature(1 << bit);
        }
        while let Some(node) = stack.pop() {
            let signature = signatures[node];
            for &proxy in &self.nodes[node].referrers {
                let before = signatures[proxy];
                signatures[proxy] |= signature;
                stack.extend((signatures[proxy] != before).then_some(proxy));
            }
        }
        signatures
    }
}
