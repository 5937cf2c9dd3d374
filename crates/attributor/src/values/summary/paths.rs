//! The part of a body that control is sure to get through from the entry, and what it needs of the
//! parameters there.
//!
//! A path is cut at anything that may not pass control on, and at an edge back into a cycle that
//! need not end. An edge back into a loop that ends is left out: the path goes on as one from the
//! header. What remains has no cycles.

use std::ops::Range;

use llume_ir::{BlockId, Func, InstId, Op, Table, Value};
use llume_value_tracking::Offset;

use super::decomposer::Decomposer;
use super::epochs::may_map_memory;
use super::need::{Need, ValueFacts, each_need, shown_by_branch, stated_of_argument};
use crate::Program;
use crate::control::Flag;
use crate::effects::summary::endings::{Ending, Endings};
use crate::effects::{Silent, WillReturn};
use crate::program::{Call, Promises};
use crate::solver::Facts;

/// The steps that a function may take, for each of its blocks and edges, to follow all parameters.
const STEPS_PER_EDGE: usize = 256;

/// One for each node.
pub(crate) type Needs = smallvec::SmallVec<[Need; 8]>;

#[derive(Clone, Copy)]
pub(crate) enum Demand {
    Own(Need),
    /// Whatever the callees of a call need of this argument.
    Callees {
        call: u32,
        param: u32,
        offset: Offset,
        stated: ValueFacts,
        /// Whether the bytes that they need may have been mapped since the entry.
        may_be_new: bool,
    },
}

pub(crate) struct Event {
    pub param: u32,
    pub node: u32,
    pub demand: Demand,
}

pub(crate) struct Edge {
    /// Always a later node.
    pub to: u32,
    /// What taking it shows of a parameter.
    pub shows: Option<(u32, ValueFacts)>,
}

pub(crate) struct Node {
    /// Where the path ends, if it does in this block other than by being impossible.
    pub cut: Option<InstId>,
    pub edges: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Paths {
    /// The blocks in reverse postorder.
    pub nodes: smallvec::SmallVec<[Node; 1]>,
    pub edges: Vec<Edge>,
    /// By parameter, then node.
    pub events: Vec<Event>,
    /// The parameters that anything is shown or needed of.
    pub params: smallvec::SmallVec<[u32; 4]>,
    pub is_over_budget: bool,
}

/// Whether control is sure to go on after an instruction, other than by unwinding.
#[inline(always)]
pub(crate) fn goes_on(func: Func, inst: InstId, call: Option<&Call>, facts: &Facts) -> bool {
    match (call, func.op(inst)) {
        (Some(call), _) => call.promises.contains(Promises::NO_UNWIND) && WillReturn::holds_of(call, facts),
        (None, Op::Call(_) | Op::Unreachable) => true,
        _ => func.passes_control_on(inst),
    }
}

/// For each basic block, whether a call that may map memory can run before it.
fn blocks_after_mapping(program: &Program, facts: &Facts, func: Func) -> Table<BlockId, bool> {
    let control = &program.control[func.id()];
    let mapping = control.calls.iter().filter(|call| may_map_memory(program, facts, func, call));
    let mut work: Vec<BlockId> = mapping.map(|call| func.block_of(call.inst)).collect();
    work.dedup();
    let mut is_after = Table::filled(func.block_capacity(), false);
    while let Some(block) = work.pop() {
        work.extend(
            control.cfg.succs(block).iter().filter(|&&next| !std::mem::replace(&mut is_after[next], true)),
        );
    }
    is_after
}

impl Paths {
    pub(crate) fn new(program: &Program, facts: &Facts, func: Func, endings: &Endings) -> Self {
        let (mut paths, function) = (Self::default(), func.id());
        let control = &program.control[function];
        if func.args().len() == 0 || program.catches_faults {
            return paths;
        }
        // Enough for most bodies, as paths are cut early.
        paths.events.reserve(4 * func.args().len());
        paths.nodes.reserve(func.block_capacity().min(16));
        paths.edges.reserve(2 * (func.block_capacity() - 1).min(16));
        let loop_ends = |header| match endings.ending(header) {
            Some(Ending::Surely) => true,
            Some(Ending::IfSilent) if facts.get::<Silent>(function) => true,
            _ => false,
        };
        let always_ends = facts.get::<WillReturn>(function);
        // Most paths are cut in the entry block, before which nothing runs.
        let after_mapping = std::cell::LazyCell::new(|| blocks_after_mapping(program, facts, func));
        let mut decomposer = Decomposer::new(func, control, facts);
        // For each block that a path gets to, the most branches on the way.
        let mut depths: Table<BlockId, Option<u32>> = Table::filled(func.block_capacity(), None);
        let mut numbers = Table::filled(func.block_capacity(), 0);
        let mut targets = smallvec::SmallVec::<[BlockId; 32]>::new();
        depths[func.entry()] = Some(0);
        for &block in control.cfg.rpo() {
            let Some(depth) = depths[block] else { continue };
            let node = paths.nodes.len() as u32;
            numbers[block] = node;
            let mut cut = paths.add_events(
                program,
                facts,
                func,
                &mut decomposer,
                block,
                node > 0 && after_mapping[block],
            );
            let (succs, last) = (control.cfg.succs(block), func.terminator(block));
            let depth = depth + u32::from(succs.len() > 1);
            let is_endless = |next: BlockId| {
                control.retreats(block, next)
                    && !loop_ends(next)
                    && !(always_ends && control.graphs.dom(func.body).dominates(next, block))
            };
            let too_deep = program.options.max_path_depth.is_some_and(|most| depth > most);
            if cut.is_none() && (too_deep || succs.iter().any(|&next| is_endless(next))) {
                cut = last;
            }
            let first = paths.edges.len() as u32;
            for &next in succs.iter().filter(|&&next| cut.is_none() && !control.retreats(block, next)) {
                depths[next] = depths[next].max(Some(depth));
                let shown = last.and_then(|branch| shown_by_branch(func, branch, next));
                let shows =
                    shown.and_then(|(pointer, shown)| Some((pointer.as_arg()?.index() as u32, shown)));
                paths.edges.push(Edge { to: 0, shows });
                targets.push(next);
            }
            paths.nodes.push(Node { cut, edges: first..paths.edges.len() as u32 });
        }
        paths.edges.iter_mut().zip(targets).for_each(|(edge, target)| edge.to = numbers[target]);
        paths.events.sort_by_key(|event| event.param);
        paths.params = paths
            .events
            .iter()
            .map(|event| event.param)
            .chain(paths.edges.iter().filter_map(|edge| Some(edge.shows?.0)))
            .collect();
        paths.params.sort_unstable();
        paths.params.dedup();
        paths.is_over_budget =
            paths.params.len() > STEPS_PER_EDGE && paths.nodes.len() + paths.edges.len() > STEPS_PER_EDGE;
        if paths.is_over_budget {
            paths.nodes.truncate(1);
            paths.nodes[0].cut = func.terminator(func.entry());
        }
        paths
    }

    /// Adds what a block needs, up to the instruction that cuts it, if one does.
    fn add_events(
        &mut self,
        program: &Program,
        facts: &Facts,
        func: Func,
        decomposer: &mut Decomposer,
        block: BlockId,
        mut may_be_new: bool,
    ) -> Option<InstId> {
        let (node, control) = (self.nodes.len() as u32, &program.control[func.id()]);
        let mut param_of = |value: Value| {
            let (base, offset) = if func.cx.is_ptr(func.type_of(value)) {
                decomposer.decompose(value).far
            } else {
                (value, Offset::ZERO)
            };
            Some((base.as_arg()?.index() as u32, offset))
        };
        for (inst, number) in control.insts(func, block) {
            each_need(func, inst, |value, need| {
                let Some((param, offset)) = param_of(value) else { return };
                let need = Need::from(need()).behind(offset);
                let need = if may_be_new { need.without_bytes() } else { need };
                match self.events.last_mut() {
                    Some(Event { param: known, node: at, demand: Demand::Own(sum) })
                        if (*known, *at) == (param, node) =>
                    {
                        *sum = sum.and(need)
                    }
                    _ if need == Need::NOTHING => {}
                    _ => self.events.push(Event { param, node, demand: Demand::Own(need) }),
                }
            });
            let call = number.map(|number| &control.calls[number]);
            if let Some((number, site)) =
                number.filter(|&number| control.calls[number].is_analysed).zip(func.call(inst))
            {
                let fixed =
                    func.cx.signature(site.site.signature).map_or(0, |signature| signature.params.len());
                for (position, &arg) in site.args[..fixed].iter().enumerate() {
                    let Some((param, offset)) = param_of(arg).filter(|_| !site.arg(position).passes_copy())
                    else {
                        continue;
                    };
                    let stated = stated_of_argument(func, &site, position);
                    let demand = Demand::Callees {
                        call: number as u32,
                        param: position as u32,
                        offset,
                        stated,
                        may_be_new,
                    };
                    self.events.push(Event { param, node, demand });
                }
            }
            if !goes_on(func, inst, call, facts) {
                return Some(inst);
            }
            may_be_new |= call.is_some_and(|call| may_map_memory(program, facts, func, call));
        }
        None
    }

    /// What every path from each node needs of a parameter.
    pub(crate) fn needs(&self, param: u32, mut of_callees: impl FnMut(u32, u32, Offset) -> Need) -> Needs {
        let events = &self.events[self.events.partition_point(|event| event.param < param)..];
        let mut needs = Needs::from_elem(Need::NOTHING, self.nodes.len());
        for event in
            events.iter().take_while(|event| event.param == param && (event.node as usize) < self.nodes.len())
        {
            let need = match event.demand {
                Demand::Own(need) => need,
                Demand::Callees { call, param, offset, stated, may_be_new } => {
                    let need = of_callees(call, param, offset).past(stated).behind(offset);
                    if may_be_new { need.without_bytes() } else { need }
                }
            };
            needs[event.node as usize] = needs[event.node as usize].and(need);
        }
        for (number, node) in self.nodes.iter().enumerate().rev().filter(|node| node.1.cut.is_none()) {
            let later = self
                .edges_of(node)
                .iter()
                .fold(Need::EVERYTHING, |all, edge| all.or(edge.need(param, &needs)));
            needs[number] = needs[number].and(later);
        }
        needs
    }

    pub(crate) fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.edges.start as usize..node.edges.end as usize]
    }
}

impl Edge {
    pub(crate) fn need(&self, param: u32, needs: &[Need]) -> Need {
        let shown = self.shows.filter(|shows| shows.0 == param).map(|shows| shows.1);
        needs[self.to as usize].and(shown.unwrap_or_default().into())
    }
}
