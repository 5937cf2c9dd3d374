//! Why an object is in a set: the shortest chain of constraints from where its address is made.

use std::collections::VecDeque;

use llume_ir::{Func, Module, Op, Place, Step, Table, Value};

use crate::solver::{ConstraintId, Groups, Node, Rule};
use crate::{Object, ObjectId, PointsTo};

llume_ir::reasons! {
    LOADED "loaded" "the pointer is loaded here";
    STORED "stored" "the pointer is stored here";
    THROUGH_CALL "through-call" "the pointer goes into or comes out of this call";
    RETURNED "returned" "the pointer is returned here";
    COMPUTED "computed" "the pointer flows into this value";
    BY_GLOBAL "by-global" "{} holds the pointer at the start, or is reached from outside";
    MADE "object-made" "the object is made here";
    ADDRESS_TAKEN "address-taken" "the address of {} is taken";
}

/// Answers why-questions about one analysis. Making it takes time linear in the size of the module.
pub struct Explainer<'a> {
    module: &'a Module,
    points_to: &'a PointsTo,
    /// The edges that lead to each node.
    incoming: Table<Node, Vec<ConstraintId>>,
}

impl<'a> Explainer<'a> {
    /// Prepares for questions about `points_to`, which is the analysis of `module`.
    pub fn new(module: &'a Module, points_to: &'a PointsTo) -> Self {
        let graph = points_to.solution.solver.graph();
        let mut incoming = Table::filled(graph.node_count(), Vec::new());
        for (id, constraint) in graph.constraints.iter() {
            if let Rule::Copy { to, .. } = constraint.rule {
                incoming[to].push(id);
            }
        }
        Self { module, points_to, incoming }
    }

    /// The instructions that put `object` into the set of a value, from the value back to the origin of the
    /// object. Casts and address computations are left out. It is empty if the set does not include the object.
    pub fn membership(&self, func: Func<'_>, value: Value, object: ObjectId) -> Vec<Step> {
        let operands = self.points_to.operands(func, value).unwrap_or_default();
        self.chain(operands.iter().map(|operand| operand.node), object)
    }

    /// The instructions that let an object escape, from the last back to the origin of the object.
    pub fn escape(&self, object: ObjectId) -> Vec<Step> {
        self.chain([Node::ESCAPED].into_iter(), object)
    }

    /// The instructions that got an object merged, from the last back to the origin of the object.
    pub fn merge(&self, object: ObjectId) -> Vec<Step> {
        self.chain([Node::MERGED].into_iter(), object)
    }

    fn holds(&self, node: Node, object: ObjectId) -> bool {
        let solver = &self.points_to.solution.solver;
        let set = solver.graph().set(node);
        solver.sets().lists(set, object)
            || self.points_to.groups_include(Groups::of(solver.sets().members(set)), object)
    }

    /// Searches breadth first, against the edges, through the nodes that hold the object.
    fn chain(&self, ends: impl Iterator<Item = Node>, object: ObjectId) -> Vec<Step> {
        let solver = &self.points_to.solution.solver;
        let graph = solver.graph();
        let is_origin = |node: Node| {
            let has_no_edges = self.incoming[node].is_empty() || node.is_sink() && object.is_group();
            has_no_edges
                && solver.sets().lists(graph.set(node), object)
                && (node != Node::MERGED || object != ObjectId::ANY_ESCAPED)
        };
        // For each node that the search has reached, the edge that leads from it towards an end.
        let mut onward = rustc_hash::FxHashMap::default();
        let mut queue: VecDeque<_> = ends.filter(|&node| self.holds(node, object)).collect();
        onward.extend(queue.iter().map(|&node| (node, None)));
        let (mut origin, mut last_reached) = (None, None);
        while let Some(node) = queue.pop_front() {
            last_reached = Some(node);
            if is_origin(node) {
                origin = Some(node);
                break;
            }
            for &edge in &self.incoming[node] {
                let source = graph.constraints[edge].source;
                if !onward.contains_key(&source) && self.holds(source, object) {
                    onward.insert(source, Some((edge, node)));
                    queue.push_back(source);
                }
            }
        }
        // An object can also escape along with all merged objects, which no edge shows.
        let Some(start) = origin.or(last_reached) else { return Vec::new() };
        let edges = std::iter::successors(onward[&start], |(_, node)| onward[node]);
        let places = edges.map(|(edge, _)| graph.causes[graph.constraints[edge].cause]);
        let mut steps: Vec<_> =
            self.origin(object).into_iter().chain(places.filter_map(|it| self.step(it))).collect();
        steps.dedup_by_key(|step| step.place);
        steps.reverse();
        steps
    }

    fn origin(&self, object: ObjectId) -> Option<Step> {
        match self.points_to.object(object) {
            Object::Global(id) => Some(Step::new(Place::Global(id), &ADDRESS_TAKEN).about(id)),
            Object::Stack { site, .. } | Object::Heap { site, .. } => {
                Some(Step::new(Place::Inst(site.function, site.inst), &MADE))
            }
            Object::ByVal(function, arg) => Some(Step::new(Place::Arg(function, arg), &MADE)),
            Object::VarArgs(function) => Some(Step::new(Place::Global(function), &MADE)),
            _ => None,
        }
    }

    fn step(&self, place: Place) -> Option<Step> {
        let reason = match place {
            Place::Global(id) => return Some(Step::new(place, &BY_GLOBAL).about(id)),
            Place::Arg(..) => &THROUGH_CALL,
            Place::Inst(function, inst) => match self.module.func(function)?.op(inst) {
                Op::Load(_) | Op::VaArg => &LOADED,
                Op::Store(_) => &STORED,
                Op::Call(_) => &THROUGH_CALL,
                Op::Ret => &RETURNED,
                _ => &COMPUTED,
            },
            _ => return None,
        };
        Some(Step::new(place, reason))
    }
}

impl std::fmt::Debug for Explainer<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Explainer").finish_non_exhaustive()
    }
}
