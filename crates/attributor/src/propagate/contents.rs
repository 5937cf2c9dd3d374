//! What is written to each node, what is read from it, and how the one reaches the other.
//!
//! All writes of one kind to one range share a cell, and all reads of one type from one range share a
//! view. So the cost follows the pairs of different ranges that overlap, however many accesses there are.

use llume_ir::{GlobalId, InstId, Place, Step, TypeId, Value};
use llume_simplify::fold;
use smallvec::SmallVec;

use super::causes::{self, Cause};
use super::joins::Holder;
use super::queues::Event;
use super::solver::Solver;
use super::state::Offsets;
use super::{Extent, NodeId, Origin, State};

/// The widest read that a repeated byte is spelled out for.
const WIDEST_FILLED_READ: u64 = 64;

llume_ir::define_id! {
    pub(super) struct CellId;
    pub(super) struct ViewId;
    /// The state of a cell or a view.
    pub(crate) struct SlotId;
}

/// What a write puts into memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// A value of this type, in the state of the cell's slot.
    Typed(TypeId),
    Undef,
    Fill(u8),
    /// The bytes of a constant, where offset `n` of the node is its offset `n + shift`.
    Bytes {
        constant: Value,
        shift: i64,
    },
    /// The same from another node.
    Copy {
        source: NodeId,
        shift: i64,
    },
    Unknown,
}

pub(super) struct Cell {
    node: NodeId,
    pub(super) extent: Extent,
    content: Content,
    slot: SlotId,
    /// The first write.
    pub(super) step: Step,
    /// Whether anything may read it.
    pub(super) observed: bool,
    /// The cells of proxies that flow into this one.
    sources: SmallVec<[CellId; 2]>,
}

/// What a read makes of the bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reading {
    Typed(TypeId),
    /// Anything, so that the pointers among them escape.
    Opaque,
    /// Nothing, but the writes have been promised.
    Promised,
}

pub(super) struct View {
    pub(super) extent: Extent,
    reading: Reading,
    slot: SlotId,
}

/// Who needs to hear when a slot changes.
#[derive(Clone, Copy, Debug)]
pub(super) enum Watcher {
    Load(GlobalId, InstId),
    Slot(SlotId),
    View(CellId, ViewId),
}

pub(super) struct Slot {
    pub(super) node: NodeId,
    pub(super) state: State,
    watchers: SmallVec<[Watcher; 1]>,
    /// Why every pointer that arrives here escapes.
    leak: Option<Cause>,
}

impl Solver<'_> {
    fn add_slot(&mut self, node: NodeId) -> SlotId {
        self.found.slots.push(Slot { node, state: State::Poison, watchers: SmallVec::new(), leak: None })
    }

    fn most_ranges(&self, node: NodeId) -> usize {
        if self.found.nodes[node].is_proxy() { self.budgets.proxy_ranges } else { self.budgets.object_ranges }
    }

    /// Records a write, and gives the slot that its value goes to.
    pub(super) fn write(&mut self, node: NodeId, extent: Extent, content: Content, step: Step) -> SlotId {
        let cell = self.cell(node, extent, content, step);
        self.found.cells[cell].slot
    }

    /// Whether a write adds no range to any node. A copy into merged cells adds one to its source.
    pub(super) fn is_recorded(&self, node: NodeId, extent: Extent, content: Content) -> bool {
        match content {
            Content::Copy { source, shift } if self.found.nodes[node].cells.merged.is_some() => {
                self.known_view(source, extent.shifted(shift), Reading::Opaque).is_some()
            }
            _ => self.known_cell(node, extent, content).is_some(),
        }
    }

    /// The cell that a write has already.
    fn known_cell(&self, node: NodeId, extent: Extent, content: Content) -> Option<CellId> {
        let cells = &self.found.cells;
        self.found.nodes[node]
            .cells
            .find(extent, |id| cells[id].extent == extent && cells[id].content == content)
    }

    fn cell(&mut self, node: NodeId, extent: Extent, content: Content, step: Step) -> CellId {
        let cell = match self.known_cell(node, extent, content) {
            Some(cell) => cell,
            None if self.found.nodes[node].cells.len() < self.most_ranges(node) => {
                self.add_cell(node, extent, content, step)
            }
            None => self.merge_cells(node, step),
        };
        if self.found.nodes[node].cells.merged.is_some() {
            self.read_source(extent, content);
        }
        cell
    }

    /// Stops telling the writes to a node apart. That includes the earlier ones, and those to the targets that
    /// it may have handed them to, or the order would matter.
    #[cold]
    pub(super) fn merge_cells(&mut self, node: NodeId, step: Step) -> CellId {
        let merged = self
            .known_cell(node, Extent::ANYWHERE, Content::Unknown)
            .unwrap_or_else(|| self.add_cell(node, Extent::ANYWHERE, Content::Unknown, step));
        let known = &mut self.found.nodes[node];
        if known.cells.merged.replace(merged).is_none() {
            self.queues.events.extend(known.links.iter().map(|link| Event::MergeCells(link.target, merged)));
            for cell in known.cells.clone().ids() {
                self.leak(cell);
                self.pass_observation(merged, cell);
            }
        }
        merged
    }

    fn add_cell(&mut self, node: NodeId, extent: Extent, content: Content, step: Step) -> CellId {
        let slot = self.add_slot(node);
        let cell = Cell { node, extent, content, slot, step, observed: false, sources: SmallVec::new() };
        let cell = self.found.cells.push(cell);
        let known = &mut self.found.nodes[node];
        known.cells.push(cell, extent);
        self.queues
            .events
            .extend(known.links.iter().map(|link| Event::PassCell(cell, link.target, link.offsets)));
        if !known.is_proxy() {
            self.queues.events.extend(known.views.overlapping(extent).map(|view| Event::Meet(cell, view)));
        }
        if known.open {
            self.expose(cell);
        }
        cell
    }

    /// Records a read, and gives the slot that holds what it sees.
    pub(super) fn read(&mut self, node: NodeId, extent: Extent, reading: Reading) -> SlotId {
        let view = match self.known_view(node, extent, reading) {
            Some(view) => view,
            None if self.found.nodes[node].views.len() < self.most_ranges(node) => {
                self.add_view(node, extent, reading)
            }
            None => self.merge_views(node),
        };
        self.found.views[view].slot
    }

    /// The view that a read has already.
    pub(super) fn known_view(&self, node: NodeId, extent: Extent, reading: Reading) -> Option<ViewId> {
        let views = &self.found.views;
        self.found.nodes[node]
            .views
            .find(extent, |id| views[id].extent == extent && views[id].reading == reading)
    }

    /// As [`Self::merge_cells`], for the reads.
    #[cold]
    pub(super) fn merge_views(&mut self, node: NodeId) -> ViewId {
        let merged = self
            .known_view(node, Extent::ANYWHERE, Reading::Opaque)
            .unwrap_or_else(|| self.add_view(node, Extent::ANYWHERE, Reading::Opaque));
        let known = &mut self.found.nodes[node];
        if known.views.merged.replace(merged).is_none() {
            self.queues.events.extend(known.links.iter().map(|link| Event::MergeViews(link.target)));
            self.blind_views(node);
        }
        merged
    }

    fn add_view(&mut self, node: NodeId, extent: Extent, reading: Reading) -> ViewId {
        let slot = self.add_slot(node);
        let view = self.found.views.push(View { extent, reading, slot });
        let known = &mut self.found.nodes[node];
        known.views.push(view, extent);
        self.queues
            .events
            .extend(known.links.iter().map(|link| Event::PassView(view, link.target, link.offsets)));
        if !known.is_proxy() {
            self.queues.events.extend(known.cells.overlapping(extent).map(|cell| Event::Meet(cell, view)));
        }
        if known.open || reading == Reading::Opaque {
            self.found.slots[slot].state = State::Unknown;
        }
        view
    }

    /// Gives up on following a copy, which then reads its source in ways unknown.
    fn read_source(&mut self, extent: Extent, content: Content) {
        if let Content::Copy { source, shift } = content {
            self.read(source, extent.shifted(shift), Reading::Opaque);
        }
    }

    /// Hands a write to a proxy on to one of its targets.
    pub(super) fn pass_cell(&mut self, id: CellId, target: NodeId, offsets: Offsets) {
        if self.found.escaped[target] {
            return;
        }
        let Cell { extent, content, slot, step, .. } = self.found.cells[id];
        let moved = extent.moved(offsets);
        let moved_content = match (content, offsets.exact().filter(|_| moved.exact)) {
            (Content::Bytes { constant, shift }, Some(offset)) => {
                Content::Bytes { constant, shift: shift - offset }
            }
            (Content::Copy { source, shift }, Some(offset)) => {
                Content::Copy { source, shift: shift - offset }
            }
            (Content::Bytes { .. } | Content::Copy { .. }, None) => {
                self.read_source(extent, content);
                Content::Unknown
            }
            _ => content,
        };
        let passed = self.cell(target, moved, moved_content, step);
        self.pass_observation(passed, id);
        self.watch(slot, Watcher::Slot(self.found.cells[passed].slot));
    }

    /// Hands a read of a proxy on to one of its targets.
    pub(super) fn pass_view(&mut self, id: ViewId, target: NodeId, offsets: Offsets) {
        if !self.found.escaped[target] {
            let View { extent, reading, slot, .. } = self.found.views[id];
            let seen = self.read(target, extent.moved(offsets), reading);
            self.watch(seen, Watcher::Slot(slot));
        }
    }

    /// Lets a read of an object see a write that overlaps it.
    pub(super) fn meet(&mut self, cell: CellId, view: ViewId) {
        self.observe(cell);
        let View { extent: read, reading, slot, .. } = self.found.views[view];
        let Cell { extent: written, content, slot: stored, .. } = self.found.cells[cell];
        let ty = match reading {
            Reading::Typed(ty) => ty,
            Reading::Opaque => return self.expose(cell),
            Reading::Promised => return,
        };
        let within = read.exact && written.covers(read);
        if !within && self.cx.is_ptr(ty) {
            // With some of its bytes changed, a pointer may lead elsewhere in its object.
            let step = Step::new(self.found.cells[cell].step.place, &causes::PARTLY_OVERWRITTEN);
            self.leak_slot(slot, step.into());
        }
        let seen = match content {
            Content::Typed(_) => return self.watch(stored, Watcher::View(cell, view)),
            Content::Copy { .. } if within => return self.waits.copied_reads.push((cell, view)),
            Content::Undef => return self.join_slot(slot, State::Undef),
            Content::Fill(byte) => filled(self.cx, byte, ty),
            Content::Bytes { constant, shift } if within => {
                part_of(self.cx, constant, read.start + shift, ty)
            }
            Content::Bytes { .. } => None,
            Content::Copy { .. } | Content::Unknown => {
                self.expose(cell);
                None
            }
        };
        self.join_slot(
            slot,
            seen.map_or(State::Unknown, |constant| self.found.constant_state(self.cx, constant)),
        );
    }

    /// Queues the reads of copies that wait, and says whether there were any. Each counts against the budget of the
    /// source, so it must not depend on whether it came before the copy's own node was given up.
    pub(super) fn admit_copied_reads(&mut self) -> bool {
        let reads = std::mem::take(&mut self.waits.copied_reads);
        for &(cell, view) in &reads {
            let node = &self.found.nodes[self.found.cells[cell].node];
            if node.escape.is_none() && node.cells.merged.is_none() && node.views.merged.is_none() {
                self.queues.events.push(Event::ReadThrough(cell, view));
            }
        }
        !reads.is_empty()
    }

    /// Hands a read of a copy on to its source.
    pub(super) fn read_through(&mut self, cell: CellId, view: ViewId) {
        let View { extent, reading, slot } = self.found.views[view];
        if let Content::Copy { source, shift } = self.found.cells[cell].content {
            let copied = self.read(source, extent.shifted(shift), reading);
            self.watch(copied, Watcher::Slot(slot));
        }
    }

    /// What a read sees of a stored value.
    fn seen(&mut self, cell: CellId, view: ViewId) -> State {
        let (Cell { extent: written, content, slot, .. }, View { extent: read, reading, .. }) =
            (&self.found.cells[cell], &self.found.views[view]);
        let (state, &Reading::Typed(ty)) = (self.found.slots[*slot].state, reading) else {
            return State::Unknown;
        };
        let part = match state {
            _ if state.is_vacant() || written.exact && written == read && *content == Content::Typed(ty) => {
                return state;
            }
            State::Constant(constant) if self.cx.is_zero(constant) => filled(self.cx, 0, ty),
            State::Constant(constant) if read.exact && written.covers(*read) => {
                part_of(self.cx, constant, read.start - written.start, ty)
            }
            _ => {
                self.expose(cell);
                None
            }
        };
        part.map_or(State::Unknown, |constant| self.found.constant_state(self.cx, constant))
    }

    pub(super) fn watch(&mut self, slot: SlotId, watcher: Watcher) {
        self.found.slots[slot].watchers.push(watcher);
        if !matches!(watcher, Watcher::Load(..)) {
            self.tell(slot, watcher);
        }
    }

    fn tell(&mut self, slot: SlotId, watcher: Watcher) {
        match watcher {
            Watcher::Load(function, inst) => self.revisit(function, inst),
            Watcher::Slot(target) => self.join_slot(target, self.found.slots[slot].state),
            Watcher::View(cell, view) => {
                let seen = self.seen(cell, view);
                self.join_slot(self.found.views[view].slot, seen);
            }
        }
    }

    pub(super) fn tell_watchers(&mut self, slot: SlotId) {
        for index in 0..self.found.slots[slot].watchers.len() {
            self.tell(slot, self.found.slots[slot].watchers[index]);
        }
    }

    pub(super) fn join_slot(&mut self, slot: SlotId, new: State) {
        if let Some(cause) = self.found.slots[slot].leak {
            self.escape(new, cause);
        }
        let old = self.found.slots[slot].state;
        let step = Step::new(Place::Module, &causes::KEPT);
        let joined = self.join(old, new, Holder::Slot(slot), step);
        self.set_slot(slot, joined);
    }

    pub(super) fn set_slot(&mut self, slot: SlotId, state: State) {
        if std::mem::replace(&mut self.found.slots[slot].state, state) != state {
            self.queues.events.push(Event::Changed(slot));
        }
    }

    fn observe(&mut self, cell: CellId) {
        if !std::mem::replace(&mut self.found.cells[cell].observed, true) {
            self.queues.events.push(Event::Observed(cell));
        }
    }

    /// Lets `source` be observed whenever `cell` is.
    fn pass_observation(&mut self, cell: CellId, source: CellId) {
        match self.found.cells[cell].observed {
            true => self.observe(source),
            false => self.found.cells[cell].sources.push(source),
        }
    }

    pub(super) fn spread_observation(&mut self, cell: CellId) {
        for source in std::mem::take(&mut self.found.cells[cell].sources) {
            self.observe(source);
        }
    }

    /// Lets code that is not followed read a cell.
    fn expose(&mut self, cell: CellId) {
        self.leak(cell);
        self.observe(cell);
    }

    /// Lets the pointers in a cell escape.
    fn leak(&mut self, cell: CellId) {
        let Cell { node, extent, content, slot, step, .. } = self.found.cells[cell];
        if self.found.slots[slot].leak.is_some() {
            return;
        }
        let holder = &self.found.nodes[node];
        let step = match holder.origin {
            _ if !holder.open => Step::new(step.place, &causes::READ_AS_BYTES),
            Origin::Global(global) => Step::new(step.place, &causes::STORED_IN_GLOBAL).about(global),
            _ => Step::new(step.place, &causes::STORED),
        };
        self.leak_slot(slot, Cause { step, then: holder.escape.map(|_| node) });
        self.read_source(extent, content);
    }

    fn leak_slot(&mut self, slot: SlotId, cause: Cause) {
        if self.found.slots[slot].leak.is_none() {
            self.found.slots[slot].leak = Some(cause);
            self.escape_held(Holder::Slot(slot), cause);
        }
    }

    /// Lets code that is not followed read and write a node.
    pub(super) fn expose_contents(&mut self, node: NodeId) {
        for cell in self.found.nodes[node].cells.clone().ids() {
            self.expose(cell);
        }
        self.blind_views(node);
    }

    fn blind_views(&mut self, node: NodeId) {
        for view in self.found.nodes[node].views.clone().ids() {
            self.join_slot(self.found.views[view].slot, State::Unknown);
        }
    }
}

/// The value of type `ty` whose bytes are all `byte`.
pub(crate) fn filled(cx: &llume_ir::Context, byte: u8, ty: TypeId) -> Option<Value> {
    let size = cx.store_size(ty).filter(|&size| size <= WIDEST_FILLED_READ)?;
    fold::read(cx, cx.const_bytes(&vec![byte; size as usize]), 0, ty)
}

/// The value of type `ty` at an offset inside a constant.
pub(crate) fn part_of(cx: &llume_ir::Context, constant: Value, offset: i64, ty: TypeId) -> Option<Value> {
    let offset = u64::try_from(offset).ok()?;
    let fits = offset + cx.store_size(ty)? <= cx.store_size(cx.type_of(constant))?;
    fits.then(|| fold::read(cx, constant, offset, ty))?
}
