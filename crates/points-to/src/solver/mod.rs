//! The solver of inclusion constraints. It knows nodes, objects and offsets, and nothing of the IR.
//!
//! Sets flow along the edges of the constraint graph in waves, in topological order. A load or store adds
//! an edge for each new member of its pointer's set (difference propagation), and cycles of copies are
//! collapsed from time to time. A constraint waits until a store, a call or an escape depends on its result.
//!
//! Two groups of objects are implicit, as the escaped ones are in PIP, an analysis of incomplete
//! C programs. Each has a *sink*, a node that takes into the group
//! whatever flows there, and that stands for the contents of every writable object of the group:
//! - The *escaped* objects are those that code outside the module can reach.
//! - The *merged* objects are those that were in a set that outgrew the budget, and those that they point to.

mod budget;
mod fields;
mod graph;
mod objects;
mod sets;
mod worklist;

use llume_ir::Place;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use self::budget::{Budget, Excess};
use self::fields::{Direction, Extent, Fields};
use self::graph::CauseId;
pub(crate) use self::graph::{CallId, ConstraintId, Graph, Node, Operand, Rule};
use self::objects::ObjectState;
pub(crate) use self::objects::{Contents, Objects};
pub(crate) use self::sets::{Groups, Member, SetId, Sets, Transfer};
use self::worklist::Worklist;
use crate::{Object, ObjectId, Offsets};

/// The cause of the edges between the fields of an object, and between them and the sinks.
const NO_CAUSE: CauseId = CauseId::new(0);

/// What making an edge costs, in the budget's steps.
const STEPS_PER_EDGE: usize = 16;

/// Something that the solver found, and that its client may answer with new constraints.
pub(crate) enum Event {
    /// The members of this set are new in the set of a call's callee.
    Callees(CallId, SetId),
    FunctionEscaped(ObjectId),
    FunctionMerged(ObjectId),
}

pub(crate) struct Solver {
    graph: Graph,
    sets: Sets,
    objects: Objects,
    fields: Fields,
    worklist: Worklist,
    budget: Budget,
    /// The edges that loads and stores have made.
    edges: FxHashSet<(Operand, Node)>,
    /// The sets whose members a sink has taken.
    absorbed: FxHashSet<(Node, SetId)>,
    /// Objects that have joined the group of a sink, and whose fields are not connected to the sink yet.
    joined: Vec<(Node, ObjectId)>,
    /// Constraints that something depends on, and that are not in their source's list yet.
    activated: Vec<ConstraintId>,
    events: Vec<Event>,
    /// The places where a set outgrew the budget, and objects were merged for it.
    overflows: Vec<Place>,
    cause: CauseId,
    program_constraints: usize,
    steps: usize,
    steps_until_reordering: usize,
    have_merged_objects_escaped: bool,
    /// Whether only nodes that no store, call or escape depends on are left to be solved.
    is_finishing: bool,
}

/// Stating constraints.
impl Solver {
    pub(crate) fn new(word_size: u8) -> Self {
        let mut solver = Self {
            graph: Graph::default(),
            sets: Sets::new(),
            objects: Objects::default(),
            fields: Fields::new(word_size),
            worklist: Worklist::default(),
            budget: Budget::default(),
            edges: FxHashSet::default(),
            absorbed: FxHashSet::default(),
            joined: Vec::new(),
            activated: Vec::new(),
            events: Vec::new(),
            overflows: Vec::new(),
            cause: NO_CAUSE,
            program_constraints: 0,
            steps: 0,
            steps_until_reordering: 0,
            have_merged_objects_escaped: false,
            is_finishing: false,
        };
        // In the order of the constants of `ObjectId` and `Node`.
        for object in [
            Object::AnyEscaped,
            Object::AnyMerged,
            Object::AnyMergedFunction,
            Object::AnyEscapedFunction,
            Object::Any,
            Object::Environment,
        ] {
            solver.add_object(object, Contents::Writable, None);
        }
        solver.graph.add_node(SetId::EMPTY, true);
        solver.address_of(ObjectId::ANY_ESCAPED);
        solver.address_of(ObjectId::ANY_MERGED);
        solver.graph.causes.push(Place::Module);
        solver
    }

    pub(crate) fn add_object(&mut self, object: Object, contents: Contents, size: Option<u64>) -> ObjectId {
        self.objects.push(ObjectState::new(object, contents, size))
    }

    pub(crate) fn add_node(&mut self) -> Node {
        self.graph.add_node(SetId::EMPTY, false)
    }

    /// A new node that points to the start of an object.
    pub(crate) fn address_of(&mut self, object: ObjectId) -> Node {
        let set = self.sets.singleton(object, &self.objects);
        self.graph.add_node(set, true)
    }

    /// Names the place that the following constraints come from.
    pub(crate) fn blame(&mut self, place: Place) {
        if self.graph.causes[self.cause] != place {
            self.cause = self.graph.causes.push(place);
        }
    }

    pub(crate) fn shifted(&mut self, operand: Operand, by: Offsets) -> Operand {
        if operand.is_empty() || by == Offsets::ZERO {
            return operand;
        }
        let by = self.sets.intern_offsets(by);
        Operand { shift: self.sets.sum(operand.shift, by), ..operand }
    }

    pub(crate) fn copy(&mut self, from: Operand, to: Node) {
        if from != to.into() {
            self.constrain(from.node, Rule::Copy { to, transfer: Transfer::Shift(from.shift) });
        }
    }

    pub(crate) fn copy_filtered(&mut self, from: Operand, to: Node, filter: Transfer) {
        self.constrain(from.node, Rule::Copy { to, transfer: filter });
    }

    pub(crate) fn load(&mut self, pointer: Operand, size: u8, to: Node) {
        self.constrain(pointer.node, Rule::Load { at: pointer.shift, size, to });
    }

    pub(crate) fn store(&mut self, value: Operand, pointer: Operand, size: u8) {
        if !value.is_empty() {
            self.constrain(pointer.node, Rule::Store { at: pointer.shift, size, value });
        }
    }

    /// Puts a value into an object before the program starts, even into a constant.
    pub(crate) fn initialize(&mut self, object: ObjectId, at: Offsets, size: u8, value: Operand) {
        for field in self.fields_at(object, Extent { starts: at, size }, Direction::Write) {
            self.copy(value, field);
        }
    }

    /// Asks for an [`Event::Callees`] whenever the set of `callee` grows.
    pub(crate) fn call(&mut self, callee: Operand, call: CallId) {
        self.constrain(callee.node, Rule::Call(call));
    }

    pub(crate) fn escape(&mut self, value: Operand) {
        self.copy(value, Node::ESCAPED);
    }

    fn constrain(&mut self, source: Node, rule: Rule) {
        if source == Node::EMPTY {
            return;
        }
        self.program_constraints += 1;
        let id = self.graph.record(source, rule, self.cause);
        match rule {
            Rule::Copy { to, .. } | Rule::Load { to, .. } if !self.graph.nodes[to].is_needed => {
                self.graph.push(to, id);
            }
            _ => self.activated.push(id),
        }
    }
}

/// Solving.
impl Solver {
    /// Propagates until there is something to tell. It returns no events at the fixpoint.
    pub(crate) fn solve(&mut self) -> Vec<Event> {
        loop {
            self.settle();
            if !self.events.is_empty() || self.worklist.is_empty() {
                return std::mem::take(&mut self.events);
            }
            // Reordering takes linear time, so it waits until propagation has taken longer than that.
            if self.steps >= self.steps_until_reordering {
                self.reorder();
            }
            self.worklist.start_wave(&self.graph);
            while let Some(node) = self.worklist.pop(&mut self.graph) {
                self.propagate(node);
                self.settle();
                self.budget.account(self.steps + self.sets.work(), self.program_constraints);
            }
        }
    }

    /// After the fixpoint, solves the nodes that no store, call or escape depends on.
    pub(crate) fn solve_remaining_nodes(&mut self) {
        self.is_finishing = true;
        self.steps_until_reordering = 0;
        for node in self.graph.nodes.ids() {
            self.need(node);
        }
        let events = self.solve();
        debug_assert!(events.is_empty(), "no call or escape depends on the remaining nodes");
    }

    /// After solving, counts among the escaped objects one that belongs to the outside in the first place.
    pub(crate) fn mark_as_outside(&mut self, object: ObjectId) {
        self.objects[object].has_escaped = true;
    }

    fn need(&mut self, node: Node) {
        if !std::mem::replace(&mut self.graph.nodes[node].is_needed, true) {
            self.graph.take_list(node, &mut self.activated);
        }
    }

    /// Does the work that was put off to keep the solver from recursing.
    fn settle(&mut self) {
        loop {
            if let Some(id) = self.activated.pop() {
                self.activate(id);
            } else if let Some((sink, object)) = self.joined.pop() {
                self.connect_object(sink, object);
            } else {
                return;
            }
        }
    }

    fn activate(&mut self, id: ConstraintId) {
        let constraint = self.graph.constraints[id];
        self.need(constraint.source);
        if let Rule::Store { value, .. } = constraint.rule {
            self.need(value.node);
        }
        let source = self.graph.representative(constraint.source);
        self.graph.push(source, id);
        // What the source has gained since then reaches this constraint along with the others.
        let set = self.graph.nodes[source].propagated;
        if set != SetId::EMPTY {
            self.apply(id, set, set);
        }
    }

    fn reorder(&mut self) {
        // Collapsing would apply the constraints of finished nodes again.
        let collapsed = if self.is_finishing { Vec::new() } else { self.graph.collapse_cycles() };
        for (gone, kept) in collapsed {
            let state = self.graph.nodes[gone];
            if state.propagated != self.graph.nodes[kept].propagated {
                self.graph.nodes[kept].propagated = SetId::EMPTY;
            }
            self.add_to(kept, state.set, NO_CAUSE);
            self.worklist.push(&mut self.graph, kept);
        }
        self.graph.rank_nodes();
        self.steps_until_reordering =
            self.steps + 8 * (self.graph.nodes.len() + self.graph.constraints.len());
    }

    fn propagate(&mut self, node: Node) {
        let state = &mut self.graph.nodes[node];
        let (set, earlier) = (state.set, std::mem::replace(&mut state.propagated, state.set));
        if set == earlier {
            return;
        }
        let (mut next, mut difference) = (self.graph.first(node), None);
        while let Some(id) = next {
            next = self.graph.next(id);
            if difference.is_none() && !matches!(self.graph.constraints[id].rule, Rule::Copy { .. }) {
                difference = Some(self.sets.difference(set, earlier, &self.objects));
            }
            self.apply(id, set, difference.unwrap_or(set));
        }
    }

    /// Applies a constraint to the set of its source, of which only `difference` is new.
    fn apply(&mut self, id: ConstraintId, set: SetId, difference: SetId) {
        let constraint = self.graph.constraints[id];
        self.steps += 1;
        match constraint.rule {
            Rule::Copy { to, transfer } => {
                let arriving = self.sets.transfer(set, transfer, &self.objects);
                self.add_to(to, arriving, constraint.cause);
            }
            Rule::Load { at, size, to } => {
                for index in 0..self.sets.members(difference).len() {
                    let member = self.sets.members(difference)[index];
                    if member.object == ObjectId::ANY {
                        self.add_to(to, difference, constraint.cause);
                    }
                    for field in self.accessed_nodes(member, at, size, Direction::Read) {
                        self.add_edge(field.into(), to, constraint.cause);
                    }
                }
            }
            Rule::Store { at, size, value } => {
                for index in 0..self.sets.members(difference).len() {
                    let member = self.sets.members(difference)[index];
                    for field in self.accessed_nodes(member, at, size, Direction::Write) {
                        self.add_edge(value, field, constraint.cause);
                    }
                }
            }
            Rule::Call(call) => self.events.push(Event::Callees(call, difference)),
        }
    }

    fn add_edge(&mut self, from: Operand, to: Node, cause: CauseId) {
        self.steps += 1;
        if self.edges.insert((from, to)) {
            self.connect(from, to, cause);
        }
    }

    /// Adds an edge that is known to be new.
    fn connect(&mut self, from: Operand, to: Node, cause: CauseId) {
        self.steps += STEPS_PER_EDGE;
        let rule = Rule::Copy { to, transfer: Transfer::Shift(from.shift) };
        self.activated.push(self.graph.record(from.node, rule, cause));
    }

    fn add_to(&mut self, original: Node, set: SetId, cause: CauseId) {
        if original.is_sink() {
            return self.absorb(original, set);
        }
        let node = self.graph.representative(original);
        let old = self.graph.nodes[node].set;
        let mut new = self.sets.union(old, set, &self.objects);
        if new == old {
            return;
        }
        if let Some(excess) = self.budget.excess(self.sets.size(new), || Groups::of(self.sets.members(new))) {
            new = self.shrink(original, new, excess, cause);
        }
        self.graph.nodes[node].set = new;
        self.worklist.push(&mut self.graph, node);
    }

    /// A set within the budget that covers `set`.
    fn shrink(&mut self, node: Node, set: SetId, excess: Excess, cause: CauseId) -> SetId {
        if self.is_finishing {
            return self.sets.singleton(ObjectId::ANY, &self.objects);
        }
        let merged_before = self.joined.len();
        for index in 0..self.sets.members(set).len() {
            let object = self.sets.members(set)[index].object;
            let is_writable = self.objects[object].contents == Contents::Writable;
            if !object.is_group() && if is_writable { excess.writable } else { excess.read_only } {
                self.join(Node::MERGED, object);
            }
        }
        if self.joined.len() > merged_before {
            self.overflows.push(self.graph.causes[cause]);
        }
        // These two are only for explanations: they are in no list, and so never applied.
        self.graph.record(node, Rule::Copy { to: Node::MERGED, transfer: Transfer::UNCHANGED }, cause);
        self.graph.record(Node::MERGED, Rule::Copy { to: node, transfer: Transfer::UNCHANGED }, cause);
        self.sets.with_merged_objects_implied(set, &self.objects)
    }
}

/// Memory, and the groups of objects.
impl Solver {
    /// The nodes that an access through one member of a set reads or writes.
    fn accessed_nodes(
        &mut self,
        member: Member,
        at: sets::OffsetsId,
        size: u8,
        direction: Direction,
    ) -> SmallVec<[Node; 2]> {
        let state = &self.objects[member.object];
        let only = |node| SmallVec::from_slice(&[node]);
        match (member.object, state.contents) {
            (ObjectId::ANY_ESCAPED, _) => only(Node::ESCAPED),
            (ObjectId::ANY_MERGED, _) => only(Node::MERGED),
            (ObjectId::ANY_MERGED_FUNCTION | ObjectId::ANY_ESCAPED_FUNCTION | ObjectId::ANY, _) => {
                SmallVec::new()
            }
            (_, Contents::Constant) if direction == Direction::Write => SmallVec::new(),
            (_, Contents::Writable) if state.has_escaped => only(Node::ESCAPED),
            (_, Contents::Writable) if state.is_merged => only(Node::MERGED),
            (object, _) => {
                let starts = self.sets.sum(member.offsets, at);
                self.fields_at(object, Extent { starts: self.sets.offsets(starts), size }, direction)
            }
        }
    }

    fn fields_at(&mut self, object: ObjectId, access: Extent, direction: Direction) -> SmallVec<[Node; 2]> {
        let extents = self.fields.extents(object, self.objects[object].size, access);
        let field = |extent| {
            self.fields
                .find(object, extent, direction)
                .unwrap_or_else(|| self.add_field(object, extent, direction))
        };
        extents.into_iter().map(field).collect()
    }

    fn add_field(&mut self, object: ObjectId, extent: Extent, direction: Direction) -> Node {
        let node = self.graph.add_node(SetId::EMPTY, true);
        for other in self.fields.add(object, extent, direction, node) {
            let (written, read) = if direction == Direction::Write { (node, other) } else { (other, node) };
            self.connect(written.into(), read, NO_CAUSE);
        }
        if self.objects[object].has_escaped {
            self.connect_field(Node::ESCAPED, object, node, direction);
        }
        if self.objects[object].is_merged {
            self.connect_field(Node::MERGED, object, node, direction);
        }
        node
    }

    /// Takes the members of a set into the group of a sink.
    fn absorb(&mut self, sink: Node, set: SetId) {
        if !self.absorbed.insert((sink, set)) {
            return;
        }
        self.steps += self.sets.members(set).len();
        for index in 0..self.sets.members(set).len() {
            match (self.sets.members(set)[index].object, sink) {
                (group @ (ObjectId::ANY_ESCAPED | ObjectId::ANY_ESCAPED_FUNCTION), Node::MERGED) => {
                    let (merged, escaped) =
                        (self.graph.set(Node::MERGED), self.sets.singleton(group, &self.objects));
                    self.graph.nodes[sink].set = self.sets.union(merged, escaped, &self.objects);
                    self.worklist.push(&mut self.graph, sink);
                }
                (ObjectId::ANY_MERGED | ObjectId::ANY_MERGED_FUNCTION, Node::ESCAPED) => self.escape_merged(),
                (object, _) if object.is_group() => {}
                (object, _) => self.join(sink, object),
            }
        }
    }

    fn escape_merged(&mut self) {
        if !std::mem::replace(&mut self.have_merged_objects_escaped, true) {
            for object in self.objects.ids() {
                if self.objects[object].is_merged {
                    self.join(Node::ESCAPED, object);
                }
            }
        }
    }

    fn join(&mut self, sink: Node, object: ObjectId) {
        let state = &mut self.objects[object];
        let is_member = if sink == Node::ESCAPED { &mut state.has_escaped } else { &mut state.is_merged };
        if !std::mem::replace(is_member, true) {
            self.joined.push((sink, object));
        }
    }

    fn connect_object(&mut self, sink: Node, object: ObjectId) {
        if sink == Node::MERGED && self.have_merged_objects_escaped {
            self.join(Node::ESCAPED, object);
        }
        let state = &self.objects[object];
        match state.contents {
            Contents::Code if sink == Node::ESCAPED => self.events.push(Event::FunctionEscaped(object)),
            Contents::Code => self.events.push(Event::FunctionMerged(object)),
            // Its contents are those of both groups.
            Contents::Writable if state.has_escaped && state.is_merged => {
                self.add_edge(Node::ESCAPED.into(), Node::MERGED, NO_CAUSE);
                self.add_edge(Node::MERGED.into(), Node::ESCAPED, NO_CAUSE);
            }
            Contents::Writable | Contents::Constant => {}
        }
        for field in self.fields.all(object).collect::<Vec<_>>() {
            self.connect_field(sink, object, field.node, field.direction);
        }
    }

    fn connect_field(&mut self, sink: Node, object: ObjectId, field: Node, direction: Direction) {
        match direction {
            Direction::Write => self.connect(field.into(), sink, NO_CAUSE),
            Direction::Read if self.objects[object].contents == Contents::Writable => {
                self.connect(sink.into(), field, NO_CAUSE);
            }
            Direction::Read => {}
        }
    }
}

/// Reading the solution.
impl Solver {
    pub(crate) fn graph(&self) -> &Graph {
        &self.graph
    }

    pub(crate) fn sets(&self) -> &Sets {
        &self.sets
    }

    pub(crate) fn objects(&self) -> &Objects {
        &self.objects
    }

    pub(crate) fn overflows(&self) -> &[Place] {
        &self.overflows
    }

    /// The nodes whose sets together are all that an object may hold.
    pub(crate) fn contents(&self, object: ObjectId) -> impl Iterator<Item = Node> {
        let state = &self.objects[object];
        let is_writable = state.contents == Contents::Writable;
        let escaped = object == ObjectId::ANY_ESCAPED || is_writable && state.has_escaped;
        let merged = object == ObjectId::ANY_MERGED || is_writable && state.is_merged;
        let written = self.fields.all(object).filter(|field| field.direction == Direction::Write);
        written
            .map(|field| field.node)
            .chain(escaped.then_some(Node::ESCAPED))
            .chain(merged.then_some(Node::MERGED))
    }
}
