//! Finds the memory locations to keep in a register for the length of a loop.
//!
//! If all writes to the location in the loop are plain stores of one type, its loads can take their values from
//! those stores and from one load before the loop. If nothing else reads it either, the stores too can go, for
//! one at each exit. That must not add a store that could be noticed: either each way out has passed a store,
//! or the memory is writable and no other thread can reach it. Nor may a caller look at the memory after an
//! exception or a `longjmp` that passes no exit.

mod lifetime;

use std::cell::OnceCell;
use std::ops::ControlFlow;

use llume_alias_analysis::{Alias, InstAccess, Location, MemorySsaBuilder, PartitionAccess, Probe, Trips};
use llume_flow::LoopId;
use llume_flow::edit::can_split_edge;
use llume_ir::{
    Access, Attr, BlockId, InstId, MdKind, MemoryKind, ModRef, Op, TypeAttr, TypeId, Value, ValueKind,
};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::cause::{self, Cause};
use crate::kinds;
use crate::memory::Memory;
use crate::nest::Nest;
use crate::plan::Plan;
use crate::promotion::{Promotion, Stores};

/// Up to this many accesses are each checked with their own tags and guards, and more all at once without.
const MAX_SEPARATE_PROBES: usize = 16;

pub(crate) fn plan(
    nest: &Nest<'_>,
    memory: &mut Memory<'_>,
    plan: &mut Plan,
    writes: &[InstId],
    budget: &mut Budget,
) {
    if nest.in_coroutine || writes.is_empty() {
        return;
    }
    let func = nest.func;
    let mut promoter = Promoter {
        nest,
        memory,
        builder: MemorySsaBuilder::new(nest.flow),
        boundaries: FxHashMap::default(),
        calls_setjmp: OnceCell::new(),
        budget,
    };
    let mut claimed: FxHashSet<InstId> = FxHashSet::default();
    let mut tried: FxHashSet<(Value, LoopId)> = FxHashSet::default();
    for &seed in writes.iter().filter(|&&write| matches!(func.op(write), Op::Store(_))) {
        let Some(innermost) = nest.loops.loop_of(func.block_of(seed)) else { continue };
        let pointer = plan.resolve(func.operands(seed)[1]);
        if claimed.contains(&seed)
            || plan.leaves(nest, seed, innermost)
            || !tried.insert((pointer, innermost))
        {
            continue;
        }
        if promoter.budget.is_spent() {
            plan.miss(seed, innermost, |_| Some(Cause::Fixed(&cause::OVER_BUDGET)));
            continue;
        }
        let mut group = None;
        let outermost = nest.loops.outermost_where(innermost, |id| {
            let is_open = plan.spot(nest, pointer) <= nest.spot_before(id) && nest.is_open(id).is_ok();
            let found = is_open.then(|| promoter.gather(plan, seed, id)).flatten();
            found
                .filter(|found| !found.members.iter().any(|member| claimed.contains(member)))
                .map(|found| group = Some(found))
                .is_some()
        });
        let Some((id, group)) = outermost.zip(group) else { continue };
        // What goes only part of the way out may go further in the next round.
        let promotion = promoter.decide(plan, seed, id, group).or_else(|| {
            let group = (id != innermost && nest.is_open(innermost).is_ok())
                .then(|| promoter.gather(plan, seed, innermost))??;
            promoter.decide(plan, seed, innermost, group)
        });
        if let Some(promotion) = promotion {
            claimed.extend(&promotion.members);
            plan.promotions.push(promotion);
            plan.open_a_way();
        }
    }
}

/// The accesses of a loop to one location, all of whose writes are among them.
struct Group {
    members: Vec<InstId>,
    /// Whether something else may read it.
    is_read: bool,
}

/// How control leaves a loop.
#[derive(Default)]
struct Boundary {
    /// The blocks with an edge out of the loop.
    exiting: Vec<BlockId>,
    /// Whether every such edge can be given a store.
    takes_stores: bool,
    may_unwind: bool,
    may_longjmp: bool,
}

struct Promoter<'s, 'a> {
    nest: &'s Nest<'s>,
    memory: &'s mut Memory<'a>,
    builder: MemorySsaBuilder<'s>,
    boundaries: FxHashMap<LoopId, Boundary>,
    calls_setjmp: OnceCell<bool>,
    budget: &'s mut Budget,
}

impl Promoter<'_, '_> {
    fn gather(&mut self, plan: &Plan, seed: InstId, id: LoopId) -> Option<Group> {
        let (nest, func) = (self.nest, self.nest.func);
        let (own, location) = (func.memory_access(seed)?, Location::of(func, seed)?);
        let is_alike = |inst| {
            let access =
                func.memory_access(inst).filter(|_| matches!(func.op(inst), Op::Load(_) | Op::Store(_)));
            access.is_some_and(|it| {
                it.ty == own.ty && Access { align: own.access.align, ..it.access } == own.access
            })
        };
        let is_same = |inst| {
            func.memory_access(inst).is_some_and(|it| plan.resolve(it.pointer) == plan.resolve(own.pointer))
        };
        let mut members = vec![seed];
        let mut is_read = false;
        let mut sort = |this: &mut Self, members: &mut Vec<InstId>, probe: Location, want| {
            // An access through another pointer needs the analysis, which the visit holds.
            let mut pending: Vec<InstId> = Vec::new();
            let budget = &mut *this.budget;
            let outcome = this.memory.visit(Probe::Location(probe), id, want, |other, effect| {
                if !budget.spend(1) {
                    return ControlFlow::Break(());
                } else if plan.leaves(nest, other, id) {
                } else if is_alike(other) {
                    pending.push(other);
                } else if effect.writes() {
                    return ControlFlow::Break(());
                } else {
                    is_read = true;
                }
                ControlFlow::Continue(())
            });
            outcome.continue_value()?;
            for other in pending {
                let must_alias = |it: Location| {
                    this.memory.aa.alias(&location.unconditional(), &it.unconditional(), Trips::Same)
                        == Alias::Must
                };
                if is_same(other) || Location::of(func, other).is_some_and(must_alias) {
                    members.push(other);
                } else if func.mod_ref(other).writes() {
                    return None;
                } else {
                    is_read = true;
                }
            }
            members.sort_by_key(|&inst| (nest.spot_of(func.block_of(inst)), func.sequence_number(inst)));
            members.dedup();
            Some(())
        };
        sort(self, &mut members, location, ModRef::READ_WRITE)?;

        // What one access's tags rule out holds only if that one runs, so each must hold by itself.
        let count = members.len();
        if count > MAX_SEPARATE_PROBES {
            sort(self, &mut members, location.unconditional(), ModRef::READ_WRITE)?;
        } else {
            let mut searched =
                SmallVec::<[(Location, ModRef); 4]>::from_elem((location, ModRef::READ_WRITE), 1);
            for member in members.clone().into_iter().filter(|&member| member != seed) {
                let is_fixed = plan.spot(nest, func.memory_access(member)?.pointer) <= nest.spot_before(id);
                let probe = if is_fixed { Location::of(func, member)? } else { location.unconditional() };
                let want = if func.mod_ref(member).writes() { ModRef::READ_WRITE } else { ModRef::WRITE };
                // Guards bound only variable indices, so without those it does not matter where an access stands.
                let root = self.memory.aa.values().constant_offset(probe.pointer).base;
                let is_plain =
                    root.as_inst().is_none_or(|def| matches!(func.op(def), Op::Alloca(_) | Op::Load(_)));
                let covers = |&(earlier, wanted): &(Location, ModRef)| {
                    (earlier.pointer, earlier.tags) == (probe.pointer, probe.tags) && wanted.contains(want)
                };
                if !(is_plain && searched.iter().any(covers)) {
                    searched.push((probe, want));
                    sort(self, &mut members, probe, want)?;
                }
            }
            if members.len() != count {
                sort(self, &mut members, location.unconditional(), ModRef::READ_WRITE)?;
            }
        }
        Some(Group { members, is_read })
    }

    fn decide(&mut self, plan: &Plan, seed: InstId, id: LoopId, group: Group) -> Option<Promotion> {
        let (nest, func) = (self.nest, self.nest.func);
        let Group { members, is_read } = group;
        let own = func.memory_access(seed)?;
        let accesses = || members.iter().filter_map(|&member| func.memory_access(member));
        let access = Access { align: accesses().map(|it| it.access.align).min()?, ..own.access };
        let (stores, loads): (Vec<InstId>, Vec<InstId>) =
            members.iter().partition(|&&inst| func.mod_ref(inst).writes());
        let pointer = plan.resolve(own.pointer);
        let is_sure = |inst: &InstId| nest.flow.is_sure_to_run(*inst, Some(id)).is_ok();
        let is_through_pointer =
            |inst: &&InstId| func.memory_access(**inst).is_some_and(|it| plan.resolve(it.pointer) == pointer);

        // Another way to the same address says nothing of this pointer, which may be poison where it is unused.
        let is_touched = members.iter().filter(is_through_pointer).any(is_sure);
        let can_load = is_touched || self.is_dereferenceable(pointer, own.ty, access, id);
        if !can_load && !members.iter().all(|member| is_through_pointer(&member)) {
            return None;
        }
        let reads_first = self.may_reach_without_store(id, &stores, &loads);

        let mut fate = Stores::Stay;
        if !is_read
            && let Some(exits) = self.exit_points(id, own.pointer)
            && !self.may_be_retyped_last(plan, seed, id, &members, &exits)
        {
            if stores.iter().any(is_sure) || !self.may_reach_without_store(id, &stores, &exits) {
                fate = Stores::Sink;
            } else if can_load && self.may_add_store(plan, seed, id, &members, loads.iter().any(is_sure)) {
                fate = Stores::SinkToAll;
            }
        }
        let loads_first = reads_first || fate == Stores::SinkToAll;
        if fate == Stores::Stay && loads.is_empty() || loads_first && !can_load {
            return None;
        }
        let header = nest.loops.header(id);
        Some(Promotion { target: id, header, seed, ty: own.ty, access, members, stores: fate, loads_first })
    }

    fn is_dereferenceable(&mut self, pointer: Value, ty: TypeId, access: Access, id: LoopId) -> bool {
        let (func, at) = (self.nest.func, self.nest.entry_point(id));
        !func.is_sanitized()
            && func.cx.store_size(ty).is_some_and(|size| {
                self.memory.aa.values().is_dereferenceable(pointer, size, access.align, at)
            })
    }

    /// Those of `writes`, which are in the loop, that may be the last to have run just after one of `points`.
    /// `None` means that a path from the loop's entry reaches a point with no write on it. The phis are charged to the budget.
    fn last_writes(&mut self, id: LoopId, writes: &[InstId], points: &[InstId]) -> Vec<Option<InstId>> {
        let (func, flow) = (self.nest.func, self.nest.flow);
        let entry = flow.dom().idom(self.nest.loops.header(id)).and_then(|block| func.terminator(block));
        let mut writes: Vec<_> = entry.iter().chain(writes).map(|&inst| InstAccess::at(flow, inst)).collect();
        writes.sort_by_key(InstAccess::order);
        let reads: Vec<_> = points.iter().map(|&point| InstAccess::after(flow, point)).collect();
        let ssa = self.builder.build(&writes, &reads, |_| true);
        self.budget.spend(ssa.phi_input_count());
        ssa.reaching_writes().map(|write| Some(write.inst()).filter(|&inst| Some(inst) != entry)).collect()
    }

    /// Whether control can get from the loop's entry to one of `points` without passing one of `stores`.
    fn may_reach_without_store(&mut self, id: LoopId, stores: &[InstId], points: &[InstId]) -> bool {
        !points.is_empty() && self.last_writes(id, stores, points).contains(&None)
    }

    /// Whether a write that only type tags keep apart from the location may be the last to it before an exit.
    /// Such a write may give the memory a new type, and a store at the exit would undo it. If one of the
    /// `members` follows it, that is a load which shows that the two do not overlap, or a store that came later.
    fn may_be_retyped_last(
        &mut self,
        plan: &Plan,
        seed: InstId,
        id: LoopId,
        members: &[InstId],
        exits: &[InstId],
    ) -> bool {
        let (nest, func, budget) = (self.nest, self.nest.func, &mut *self.budget);
        if members.iter().all(|&member| func.metadata(member, MdKind::TBAA).is_none()) {
            return false;
        }
        let own: FxHashSet<InstId> = members.iter().copied().collect();
        let mut accesses = members.to_vec();
        let search = self.memory.visit(self.memory.untyped_probe(seed), id, ModRef::WRITE, |other, _| {
            accesses.extend((!own.contains(&other) && !plan.leaves(nest, other, id)).then_some(other));
            if budget.spend(1) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        if search.is_break() || accesses.len() == members.len() {
            return search.is_break();
        }
        self.last_writes(id, &accesses, exits).iter().flatten().any(|last| !own.contains(last))
    }

    /// The terminators at which control leaves the loop, if stores to `pointer` may be put off until then.
    fn exit_points(&mut self, id: LoopId, pointer: Value) -> Option<Vec<InstId>> {
        let (nest, func) = (self.nest, self.nest.func);
        let boundary = self.boundaries.entry(id).or_insert_with(|| Boundary::of(nest, id, self.budget));
        if !boundary.takes_stores || !self.budget.spend(boundary.exiting.len()) {
            return None;
        }
        if boundary.may_unwind || boundary.may_longjmp {
            let object = self.memory.aa.values().underlying_object(pointer);
            let has = |attr| object.as_arg().is_some_and(|arg| func.arg_attrs(arg).has(attr));
            let is_frame = match object.kind() {
                ValueKind::Inst(inst) => func.is_alloca(inst),
                ValueKind::Arg(arg) => func.arg_attrs(arg).type_of(TypeAttr::ByVal).is_some(),
                _ => false,
            };
            let is_lost = is_frame
                || !boundary.may_longjmp && (has(Attr::DeadOnUnwind) || has(Attr::DeadOnReturn))
                || object.as_inst().is_some()
                    && self.memory.aa.is_unescaped_local(object, func.first_inst(nest.loops.header(id))?);
            if !is_lost || *self.calls_setjmp.get_or_init(|| func.calls_returns_twice()) {
                return None;
            }
        }
        Some(boundary.exiting.iter().filter_map(|&block| func.terminator(block)).collect())
    }

    /// Whether the location may be written with its own value where the loop had not written it.
    fn may_add_store(
        &mut self,
        plan: &Plan,
        seed: InstId,
        id: LoopId,
        members: &[InstId],
        is_loaded: bool,
    ) -> bool {
        let (nest, func) = (self.nest, self.nest.func);
        let Some((own, location)) = func.memory_access(seed).zip(Location::of(func, seed)) else {
            return false;
        };
        // Padding does not survive being loaded and stored again.
        let bits = func.cx.store_size(own.ty).map(|bytes| 8 * bytes);
        if bits.is_none() || func.cx.is_aggregate(own.ty) || func.cx.bit_size(own.ty) != bits {
            return false;
        }
        let Some(start) = func.first_inst(nest.loops.header(id)) else { return false };
        let object = self.memory.aa.values().underlying_object(own.pointer);
        let is_private = match object.kind() {
            ValueKind::Inst(inst) if func.is_alloca(inst) => {
                self.memory.aa.is_unescaped_local(object, start)
                    && lifetime::is_live_in(nest, inst, id, self.budget)
            }
            ValueKind::Inst(inst) => {
                self.memory.is_allocation(inst) && self.memory.aa.is_unescaped_local(object, start)
            }
            ValueKind::Arg(arg) if func.arg_attrs(arg).type_of(TypeAttr::ByVal).is_some() => {
                func.arg_attrs(arg).pointer_access().writes()
                    && self.memory.aa.is_unescaped_local(object, start)
            }
            ValueKind::Arg(arg) => {
                let attrs = func.arg_attrs(arg);
                let origin = self.memory.aa.values().constant_offset(own.pointer);
                let end = u64::try_from(origin.offset)
                    .ok()
                    .zip(func.cx.store_size(own.ty))
                    .map(|(at, size)| at.saturating_add(size));
                attrs.has(Attr::NoAlias)
                    && attrs.has(Attr::Writable)
                    && origin.base == object
                    && end.is_some_and(|end| end <= attrs.dereferenceable())
                    && attrs.pointer_access() & func.attrs().memory().get(MemoryKind::Argument)
                        == ModRef::READ_WRITE
                    && self.memory.is_uncaptured(object, start)
            }
            _ => false,
        };
        // If no member runs, their tags prove nothing, and the new store must undo no other.
        let own: FxHashSet<InstId> = members.iter().copied().collect();
        let is_foreign = |other, _| {
            if own.contains(&other) || plan.leaves(nest, other, id) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        is_private
            && (is_loaded
                || self
                    .memory
                    .visit(Probe::Location(location.unconditional()), id, ModRef::WRITE, is_foreign)
                    .is_continue())
    }
}

impl Boundary {
    fn of(nest: &Nest<'_>, id: LoopId, budget: &mut Budget) -> Self {
        let (func, cfg) = (nest.func, nest.flow.cfg());
        let mut boundary = Self { takes_stores: true, ..Self::default() };
        let mut is_dedicated: FxHashMap<BlockId, bool> = FxHashMap::default();
        for &block in nest.loops.blocks(id) {
            for inst in func.insts(block) {
                if !budget.spend(1) {
                    return Self::default();
                }
                boundary.may_unwind |= func.may_unwind_to_caller(inst);
                boundary.may_longjmp |= kinds::may_longjmp(func, inst);
            }
            for &exit in cfg.succs(block).iter().filter(|&&succ| !nest.loops.contains(id, succ)) {
                let is_own = || {
                    cfg.preds(exit).iter().all(|&pred| nest.loops.contains(id, pred))
                        && func.first_insertion_point(exit).is_some()
                };
                boundary.takes_stores &= can_split_edge(func.body, block, exit)
                    || *is_dedicated.entry(exit).or_insert_with(is_own);
                if boundary.exiting.last() != Some(&block) {
                    boundary.exiting.push(block);
                }
            }
        }
        // A loop with no way out would lose its stores altogether.
        boundary.takes_stores &= !boundary.exiting.is_empty();
        boundary
    }
}
