//! Sinks what is computed on every iteration but used only after the loop, and deletes what is not used at all.
//!
//! An instruction dominates its uses and its operands dominate it, so no operand can be computed anew between
//! its last run and a use: a copy outside the loop gives the same value. For the same reason, a load can go to
//! an exit if every write in the loop that may change its memory dominates it.

use llume_alias_analysis::{ModuleFacts, Tags};
use llume_flow::edit::{EdgeSplitter, can_split_edge};
use llume_flow::{Flow, Graphs, LoopForest, LoopId};
use llume_ir::{
    Attr, BlockId, Body, Context, Func, InstId, MdKind, Op, Position, Promises, Report, Table, TypeId, Use,
    Value,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::actions::{DELETE, SINK, SINK_READ};
use crate::kinds::{self, Kind};
use crate::memory::Memory;
use crate::plan::{drop_line, drop_promises_of_a_trip};

/// The most exits that one instruction is copied to.
const MAX_COPIES: usize = 8;

/// Knows which phis only pass one value on, as those of loop-closed form do.
#[derive(Default)]
struct Relays(FxHashMap<InstId, bool>);

impl Relays {
    fn is_relay(&mut self, body: &Body, inst: InstId) -> bool {
        let incoming = body.incoming(inst);
        let is_uniform = || incoming.values().all(|value| value == incoming.get(0).0);
        !incoming.is_empty() && *self.0.entry(inst).or_insert_with(is_uniform)
    }
}

/// The depth of the innermost loop that holds both loop `id` and `block`.
fn shared_depth(loops: &LoopForest, id: LoopId, block: BlockId) -> u32 {
    loops.common_loop(id, block).map_or(0, |common| loops.depth(common))
}

/// What may sink, users before their operands, each with the depth that it cannot go below.
#[derive(Default)]
struct Survey {
    candidates: Vec<(InstId, u32)>,
    /// The exits on which a phi uses a candidate, and which so need a block.
    edges: Vec<(BlockId, BlockId)>,
}

fn can_sink(func: Func<'_>, inst: InstId) -> bool {
    matches!(kinds::kind(func, inst, false), Kind::Arithmetic | Kind::Pure | Kind::Reads)
        && !func.has_side_effects(inst)
        && !func.call(inst).is_some_and(|call| call.has(Attr::NoDuplicate))
        && !relies_on_live_memory(func, inst)
}

/// Whether a promise of the instruction ends when memory is freed, which the rest of the iteration may do unnoticed.
fn relies_on_live_memory(func: Func<'_>, inst: InstId) -> bool {
    let promises_bytes =
        |promises: Promises<'_>| promises.dereferenceable().max(promises.dereferenceable_or_null()) > 0;
    Tags::of(func, inst).promise_no_change(func)
        || [MdKind::DEREFERENCEABLE, MdKind::DEREFERENCEABLE_OR_NULL]
            .iter()
            .any(|&kind| func.metadata(inst, kind).is_some())
        || func.call(inst).is_some_and(|call| {
            promises_bytes(call.result())
                || (0..call.args.len()).any(|position| promises_bytes(call.arg(position)))
        })
}

/// Whether no object that `inst` reads can have been made in the loop. The index relies on that.
fn reads_older_objects(flow: &Flow<'_>, memory: &mut Memory<'_>, inst: InstId, id: LoopId) -> bool {
    let func = flow.func();
    func.operands(inst)
        .iter()
        .filter(|&&operand| func.cx.is_ptr(func.cx.scalar_type(func.type_of(operand))))
        .all(|&pointer| {
            let object = memory.aa.values().underlying_object(pointer).as_inst();
            object.is_none_or(|def| {
                matches!(func.op(def), Op::Load(_)) || !flow.loops().contains(id, func.block_of(def))
            })
        })
}

fn survey(flow: &Flow<'_>, facts: &ModuleFacts, relays: &mut Relays) -> Survey {
    let (func, loops) = (flow.func(), flow.loops());
    let mut memory = Memory::new(flow, facts);
    // The depth that each instruction will at least be at, or `None` if it will be deleted.
    let mut floors: Table<InstId, Option<u32>> = Table::filled(func.inst_capacity(), Some(u32::MAX));
    let mut survey = Survey::default();
    for &block in loops.order().iter().rev() {
        let Some(innermost) = loops.loop_of(block) else { continue };
        let depth = loops.depth(innermost);
        'insts: for inst in func.insts_reversed(block) {
            if func.op(inst).is_terminator() || func.ty(inst) == TypeId::VOID {
                continue;
            }
            let (mut floor, mut is_needed, edges) = (0, false, survey.edges.len());
            for used in func.uses(inst).filter(|used| flow.cfg().is_reachable(func.block_of(used.user))) {
                let (from, to) = (func.block_of_use(used), func.block_of(used.user));
                let Some(user_floor) = floors[used.user] else { continue };
                is_needed = true;
                let mut shared = shared_depth(loops, innermost, to).min(user_floor);
                if func.op(used.user).is_phi() && !relays.is_relay(func.body, used.user) {
                    let before = shared_depth(loops, innermost, from);
                    if shared < before && can_split_edge(func.body, from, to) {
                        survey.edges.push((from, to));
                    } else {
                        shared = before;
                    }
                }
                floor = floor.max(shared);
                if floor == depth {
                    survey.edges.truncate(edges);
                    continue 'insts;
                }
            }
            if !is_needed
                && !func.has_side_effects(inst)
                && func.ty(inst) != TypeId::TOKEN
                && !func.op(inst).is_phi()
            {
                survey.candidates.push((inst, depth));
                floors[inst] = None;
                continue;
            }
            if can_sink(func, inst) {
                if func.mod_ref(inst).reads() {
                    let is_stable = |id| {
                        loops.depth(id) > floor
                            && reads_older_objects(flow, &mut memory, inst, id)
                            && memory
                                .find_writer(memory.untyped_probe(inst), id, |writer| {
                                    !flow.dominates(writer, inst)
                                })
                                .is_none()
                    };
                    floor =
                        loops.outermost_where(innermost, is_stable).map_or(depth, |id| loops.depth(id) - 1);
                }
                survey.candidates.extend((floor < depth).then_some((inst, floor)));
            } else if relays.is_relay(func.body, inst) {
                survey.edges.truncate(edges);
            } else {
                floor = depth;
            }
            if floor == depth {
                survey.edges.truncate(edges);
            }
            floors[inst] = Some(floor);
        }
    }
    survey
}

pub(crate) fn run(
    cx: &Context,
    body: &mut Body,
    graphs: &mut Graphs,
    facts: &ModuleFacts,
    report: &mut Report,
) {
    let func = Func::new(cx, body);
    let mut relays = Relays::default();
    let flow = Flow::new(func);
    let Survey { candidates, mut edges } = survey(&flow, facts, &mut relays);
    // Control comes back into these along no edge, and a coroutine's frame may be gone at its exits.
    if candidates.is_empty() || func.attrs().has(Attr::PresplitCoroutine) || func.calls_returns_twice() {
        return;
    }
    let is_funclet = |block| {
        body.first_non_phi(block).is_some_and(|pad| matches!(body.op(pad), Op::CatchPad | Op::CleanupPad))
    };
    let has_funclets = body.blocks().any(is_funclet);

    edges.sort_unstable();
    edges.dedup();
    let mut splitter = EdgeSplitter::new(graphs.cfg(body));
    for (from, to) in edges {
        splitter.split(body, &[from], to, ".loopexit");
    }
    if splitter.finish(body) {
        *graphs = Graphs::of(body);
    }

    let mut sinker = Sinker { cx, graphs, relays, homes: FxHashMap::default() };
    for (inst, floor) in candidates {
        // A call that went into a funclet would need a bundle that names it.
        if !(has_funclets && matches!(body.op(inst), Op::Call(_))) {
            sinker.sink(body, inst, floor, report);
        }
    }
}

/// A block that instructions sink to.
#[derive(Clone, Copy)]
struct Home {
    /// What the next one goes before.
    front: Option<InstId>,
    /// The least and the greatest position of its predecessors.
    entered_from: (u32, u32),
}

struct Sinker<'a> {
    cx: &'a Context,
    graphs: &'a Graphs,
    relays: Relays,
    homes: FxHashMap<BlockId, Home>,
}

impl Sinker<'_> {
    fn home(&mut self, body: &Body, block: BlockId) -> &mut Home {
        self.homes.entry(block).or_insert_with(|| {
            let positions = self
                .graphs
                .cfg(body)
                .preds(block)
                .iter()
                .filter_map(|&pred| self.graphs.loops(body).position(pred));
            let entered_from = positions
                .fold((u32::MAX, 0), |(low, high), position| (low.min(position), high.max(position)));
            Home { front: body.first_insertion_point(block), entered_from }
        })
    }

    /// The uses of `inst` in reachable code, looking through the phis that only pass it on, and those phis.
    fn final_uses(&mut self, body: &Body, inst: InstId) -> (SmallVec<[Use; 4]>, SmallVec<[InstId; 4]>) {
        let (mut uses, mut passed) = (SmallVec::new(), SmallVec::<[InstId; 4]>::from_slice(&[inst]));
        let mut next = 0;
        while let Some(&value) = passed.get(next) {
            for used in body.uses(value) {
                if !(self.graphs.cfg(body).is_reachable(body.block_of(used.user))
                    && self.relays.is_relay(body, used.user))
                {
                    uses.extend(self.graphs.cfg(body).is_reachable(body.block_of_use(used)).then_some(used));
                } else if used.operand == 0 {
                    passed.push(used.user);
                }
            }
            next += 1;
        }
        passed.remove(0);
        (uses, passed)
    }

    fn sink(&mut self, body: &mut Body, inst: InstId, floor: u32, report: &mut Report) -> Option<()> {
        let (loops, dom) = (self.graphs.loops(body), self.graphs.dom(body));
        let innermost = loops.loop_of(body.block_of(inst))?;
        let (uses, relays) = self.final_uses(body, inst);
        if uses.is_empty() {
            report.did(&DELETE, body, inst);
            self.erase(body, inst, &relays, |_| None);
            return Some(());
        }
        let floor = uses
            .iter()
            .map(|&used| shared_depth(loops, innermost, body.block_of_use(used)))
            .fold(floor, u32::max);
        let left = loops.outermost_where(innermost, |id| loops.depth(id) > floor)?;

        let is_beyond = |block| !loops.contains(left, block) && dom.dominates(loops.header(left), block);
        let homes: SmallVec<[BlockId; 4]> =
            uses.iter().map(|&used| dom.highest_dominator(body.block_of_use(used), is_beyond)).collect();
        let mut blocks = homes.clone();
        blocks.sort_unstable();
        blocks.dedup();
        let reads = Func::new(self.cx, body).mod_ref(inst).reads();
        // Just one exit block runs each time the loop ends, and before any other write.
        let needs_exits = reads || blocks.len() > 1 || !loops.is_reducible();
        let fits = |&block: &BlockId| {
            let Home { front, entered_from: (low, high) } = *self.home(body, block);
            let is_exit = loops.span(left).contains(&low) && loops.span(left).contains(&high);
            front.is_some() && loops.headed_by(block).is_none() && (is_exit || !needs_exits)
        };
        if blocks.len() > MAX_COPIES || !blocks.iter().all(fits) {
            return None;
        }

        report.did(if reads { &SINK_READ } else { &SINK }, body, inst);
        let mut copies: SmallVec<[(BlockId, Value); 4]> = SmallVec::new();
        for block in blocks {
            let copy = body.insert_copy(Position::Before(self.home(body, block).front?), inst);
            body.name_after(copy, inst, ".le");
            drop_line(self.cx, body, copy);
            drop_promises_of_a_trip(self.cx, body, copy, true);
            self.home(body, block).front = Some(copy);
            copies.push((block, copy.into()));
        }
        let copy_over = |block| copies.iter().find(|copy| dom.dominates(copy.0, block)).map(|copy| copy.1);
        for (used, home) in uses.into_iter().zip(homes) {
            body.set_operand(used.user, used.operand, copy_over(home)?);
        }
        self.erase(body, inst, &relays, copy_over);
        Some(())
    }

    /// Erases `inst` and the phis that passed it on, which only debug records and unreachable code still name.
    fn erase(
        &self,
        body: &mut Body,
        inst: InstId,
        relays: &[InstId],
        copy_over: impl Fn(BlockId) -> Option<Value>,
    ) {
        let poison = self.cx.poison(body.ty(inst));
        for &phi in relays {
            body.replace_all_uses(phi, poison);
            body.redirect_debug_uses(phi.into(), copy_over(body.block_of(phi)).unwrap_or(poison));
            body.erase(phi);
        }
        body.replace_and_erase(inst, poison);
    }
}
