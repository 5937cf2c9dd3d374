//! Decides which allocations move to the stack, and into whose frame.
//!
//! An allocation is *private* to a function if `reach` finds no escape while the function runs. A private allocation can
//! move if every call that may free it can go, which takes that all else that the call may free moves too. That is a
//! greatest fixpoint: all private allocations start out moving.

use llume_flow::{Flow, Site};
use llume_ir::{Align, Attr, CallKind, Func, GlobalId, InstId, Module, Table, Value};
use llume_memory_builtins::{Allocation, Builtins, Contents};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Limits;
use super::origins::allocations_of;
use super::reach::{Obstacle, Reach, Role, Tracker};
use super::reasons::{FRAME_FULL, NOT_SMALL, OUTLIVES, SEVERAL_ALIVE, SHARED_FREE, UNSUITABLE_FRAME};
use crate::budget::Budget;
use crate::callers::Callers;
use crate::calls::signature::calls_if_changeable;

/// The most calls of a function that each get a slot for an allocation that the function returns.
const MOST_OWNERS: usize = 16;
const STEPS_PER_INSTRUCTION: usize = 32;

/// An allocation that can move.
pub(super) struct Move {
    pub allocation: Site,
    pub size: u64,
    pub align: Align,
    pub is_zeroed: bool,
    /// For a `realloc`: the old allocation, and the bytes that are kept of it.
    pub keeps: Option<(Value, u64)>,
    /// The frames that hold the allocation: its own function's, or that of each caller.
    pub owners: Vec<Owner>,
    pub releases: Vec<Site>,
}

pub(super) struct Owner {
    /// The allocation itself, or the call during which it is made.
    pub at: Site,
    pub slots: Reuse,
    /// The values that may be or lead to the address.
    pub carriers: Vec<Value>,
}

/// How many objects of one allocation site are in use at once.
#[derive(Clone, Copy)]
pub(super) enum Reuse {
    /// The site runs at most once.
    Never,
    /// The object of the last iteration is no longer used when the next one is made.
    EachIteration,
    /// This value may still point to the start of one earlier object, so two slots take turns.
    Alternating(Value),
}

pub(super) struct Judge<'a> {
    pub module: &'a Module,
    pub builtins: &'a Builtins,
    pub callers: &'a Callers,
    pub tracker: Tracker<'a>,
    /// Whether each function's frame can hold allocations.
    pub suitable_frames: &'a Table<GlobalId, Option<bool>>,
    pub limits: Limits,
    pub has_type_tags: bool,
}

type Verdict = (Site, Result<Move, Obstacle>);

impl Judge<'_> {
    /// A verdict on each allocation that the program does not rely on being made.
    pub(super) fn decide(&self) -> Vec<Verdict> {
        let (mut verdicts, mut flows) = (Vec::new(), FxHashMap::default());
        for f in self.module.funcs().filter(|f| f.cx.may_optimize(f.id())) {
            let mut budget = Budget::new(f.body, STEPS_PER_INSTRUCTION);
            for inst in f.all_insts().filter(|&inst| f.call(inst).is_some_and(|call| !call.has_bundles())) {
                if let Some(allocation) =
                    self.builtins.allocation(f, inst).filter(|it| is_replaceable(f, self.builtins, inst, it))
                {
                    verdicts
                        .push(((f.id(), inst), self.judge(f, inst, &allocation, &mut flows, &mut budget)));
                }
            }
        }
        self.limit_frames(&mut verdicts);
        self.settle_releases(&mut verdicts);
        verdicts
    }

    fn judge<'f>(
        &'f self,
        f: Func<'f>,
        inst: InstId,
        allocation: &Allocation<'_>,
        flows: &mut FxHashMap<GlobalId, Flow<'f>>,
        budget: &mut Budget,
    ) -> Result<Move, Obstacle> {
        let site = (f.id(), inst);
        let size = allocation.constant_size(f.cx).filter(|size| (1..=self.limits.allocation).contains(size));
        let (size, mut align) = size.zip(allocation.relied_alignment(f.cx)).ok_or((site, &NOT_SMALL))?;
        let reaches: Vec<(Site, Reach)> = match self.tracker.follow(site, f.id(), None) {
            Ok(reach) => vec![(site, reach)],
            Err(obstacle) if obstacle.1.name == OUTLIVES.name => {
                let is_once = !flows.entry(f.id()).or_insert_with(|| Flow::new(f)).on_cycle(f.block_of(inst));
                let calls = self.callers.of(f.id()).filter(|calls| {
                    calls.len() <= MOST_OWNERS && is_once && self.suitable_frames[f.id()] == Some(true)
                });
                let calls = calls
                    .and_then(|_| budget.spend(f.inst_capacity()))
                    .and_then(|()| calls_if_changeable(self.module, self.callers, f))
                    .ok_or(obstacle)?;
                let follow = |&(caller, call): &Site| {
                    Ok(((caller, call), self.tracker.follow(site, caller, Some(call))?))
                };
                calls.iter().map(follow).collect::<Result<_, Obstacle>>()?
            }
            Err(obstacle) => return Err(obstacle),
        };
        align = reaches.iter().filter_map(|(_, reach)| reach.align).fold(align, Align::max);

        let (mut owners, mut releases) = (Vec::new(), Vec::new());
        for (at, reach) in reaches {
            let owner = self
                .module
                .func(at.0)
                .filter(|_| self.suitable_frames[at.0] == Some(true))
                .ok_or((at, &UNSUITABLE_FRAME))?;
            if align > owner.most_stack_alignment() {
                return Err((site, &NOT_SMALL));
            }
            let flow = flows.entry(at.0).or_insert_with(|| Flow::new(owner));
            let slots = match self.slots(flow, at.1, &reach, budget) {
                // Only a lifetime marker keeps the type tags of one object from being applied to the next.
                Some(Reuse::Alternating(_)) if self.has_type_tags => None,
                Some(Reuse::EachIteration | Reuse::Alternating(_)) if allocation.reallocates.is_some() => {
                    None
                }
                slots => slots,
            };
            let carriers = reach.in_owner.iter().map(|&(value, _)| value).collect();
            owners.push(Owner { at, slots: slots.ok_or((at, &SEVERAL_ALIVE))?, carriers });
            releases.extend(reach.releases);
        }
        let keeps = allocation.reallocates.map(|old| (old, 0));
        Ok(Move {
            allocation: site,
            size,
            align,
            is_zeroed: allocation.contents == Contents::Zero,
            keeps,
            owners,
            releases,
        })
    }

    fn slots(&self, flow: &Flow<'_>, at: InstId, reach: &Reach, budget: &mut Budget) -> Option<Reuse> {
        let f = flow.func();
        if !flow.on_cycle(f.block_of(at)) {
            return Some(Reuse::Never);
        }
        let mut slots = Some(Reuse::EachIteration).filter(|_| !reach.is_stored);
        for &(value, role) in &reach.in_owner {
            if is_live_at(flow, value.as_inst()?, at, budget)? {
                let is_start = role == Role::Address { is_start: true } && f.cx.is_ptr(f.type_of(value));
                slots =
                    (is_start && matches!(slots?, Reuse::EachIteration)).then_some(Reuse::Alternating(value));
            }
        }
        slots
    }

    fn limit_frames(&self, verdicts: &mut [Verdict]) {
        let mut grown: FxHashMap<GlobalId, u64> = FxHashMap::default();
        for (_, verdict) in verdicts {
            let Ok(moved) = verdict else { continue };
            let mut fits = |owner: &&Owner| {
                let count = if matches!(owner.slots, Reuse::Alternating(_)) { 2 } else { 1 };
                let grown = grown.entry(owner.at.0).or_default();
                *grown = grown
                    .saturating_add(moved.size.next_multiple_of(moved.align.bytes()).saturating_mul(count));
                *grown <= self.limits.frame
            };
            if let Some(full) = moved.owners.iter().find(|owner| !fits(owner)) {
                *verdict = Err((full.at, &FRAME_FULL));
            }
        }
    }

    /// Keeps on the heap each allocation that shares a release with one that stays there.
    fn settle_releases(&self, verdicts: &mut [Verdict]) {
        let moves = || verdicts.iter().filter_map(|(_, verdict)| verdict.as_ref().ok());
        let sizes: FxHashMap<Site, u64> = moves().map(|it| (it.allocation, it.size)).collect();
        let mut staying: Vec<(Site, Site)> = Vec::new();
        // The allocations that a release touches, which move together or not at all.
        let mut groups: FxHashMap<Site, Vec<Site>> = FxHashMap::default();
        let mut memberships: FxHashMap<Site, Vec<Site>> = FxHashMap::default();
        let mut old_sizes = FxHashMap::default();
        for moved in moves() {
            for &release in moved.releases.iter().chain(moved.keeps.map(|_| &moved.allocation)) {
                groups.entry(release).or_insert_with(|| {
                    let group = self
                        .released_by(release)
                        .filter(|group| group.iter().all(|it| sizes.contains_key(it)));
                    let mut group = group.unwrap_or_default();
                    // A `realloc` copies a constant number of bytes, and is itself one of the group.
                    if self.allocation_at(release).is_some() {
                        let size = group
                            .first()
                            .map(|first| sizes[first])
                            .filter(|&size| group.iter().all(|it| sizes[it] == size));
                        match size.filter(|_| sizes.contains_key(&release) && self.is_never_null(release)) {
                            Some(size) => _ = (old_sizes.insert(release, size), group.push(release)),
                            None => group.clear(),
                        }
                    }
                    group.iter().for_each(|&member| memberships.entry(member).or_default().push(release));
                    group
                });
                if groups[&release].is_empty() {
                    staying.push((moved.allocation, release));
                }
            }
        }
        let mut stays: FxHashMap<Site, Site> = FxHashMap::default();
        while let Some((allocation, release)) = staying.pop() {
            stays.entry(allocation).or_insert(release);
            for release in memberships.remove(&allocation).unwrap_or_default() {
                staying.extend(groups.remove(&release).into_iter().flatten().map(|member| (member, release)));
            }
        }
        for (site, verdict) in verdicts {
            match (stays.get(site), &mut *verdict) {
                (Some(&release), _) => *verdict = Err((release, &SHARED_FREE)),
                (None, Ok(Move { keeps: Some((_, kept)), size, .. })) => *kept = old_sizes[site].min(*size),
                _ => {}
            }
        }
    }

    fn allocation_at(&self, (function, inst): Site) -> Option<Allocation<'_>> {
        self.builtins.allocation(self.module.func(function)?, inst)
    }

    /// Whether the old pointer of a `realloc` is itself an allocation, and so can be copied from.
    fn is_never_null(&self, (function, realloc): Site) -> bool {
        let old = self.allocation_at((function, realloc)).and_then(|it| it.reallocates?.as_inst());
        old.is_some_and(|old| self.allocation_at((function, old)).is_some())
    }

    /// The allocations that a `free` or `realloc` may be given, if the call can go together with them.
    fn released_by(&self, (function, release): Site) -> Option<Vec<Site>> {
        let f = self.module.func(function)?;
        let (pointer, family) = match self.builtins.deallocation(f, release) {
            Some(free) => (free.pointer, free.family.filter(|_| free.removable && !f.is_used(release))),
            None => self.builtins.allocation(f, release).and_then(|it| Some((it.reallocates?, it.family)))?,
        };
        let allocations = allocations_of(self.module, self.builtins, self.callers, function, pointer)?;
        let is_of_family = |&site: &Site| self.allocation_at(site).is_some_and(|it| it.family == family);
        let is_plain =
            f.call(release).is_some_and(|call| !call.has_bundles() && call.site.kind != CallKind::MustTail);
        (family.is_some() && is_plain && allocations.iter().all(is_of_family)).then_some(allocations)
    }
}

/// Whether a stack slot with the same contents can stand in for an allocation.
pub(super) fn is_replaceable(
    f: Func<'_>,
    builtins: &Builtins,
    inst: InstId,
    allocation: &Allocation<'_>,
) -> bool {
    let has_known_contents = match allocation.reallocates {
        Some(_) => f.call(inst).is_some_and(|call| !call.has(Attr::NoBuiltin) || call.has(Attr::Builtin)),
        None => allocation.removable && matches!(allocation.contents, Contents::Undef | Contents::Zero),
    };
    // The threads of a GPU cannot reach each other's stacks, and a callee may lend them the address.
    has_known_contents
        && !builtins.is_device()
        && !builtins.allocator_may_see_any_allocation()
        && f.cx.addr_space(f.ty(inst)) == Some(f.cx.data_layout().alloca_space())
}

/// Whether the result of `value` may be used by `at` or after it, before it is computed again.
fn is_live_at(flow: &Flow<'_>, value: InstId, at: InstId, budget: &mut Budget) -> Option<bool> {
    let (f, home, block) = (flow.func(), flow.func().block_of(value), flow.func().block_of(at));
    if !flow.dominates(value, at) {
        return Some(false);
    }
    // The basic blocks at whose start the value is live.
    let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
    for used in f.uses(value) {
        let user_block = f.block_of_use(used);
        if user_block == block && (f.op(used.user).is_phi() || !f.comes_before(used.user, at)) {
            return Some(true);
        }
        pending.push(user_block);
    }
    while let Some(live_in) = pending.pop() {
        budget.spend(1)?;
        if live_in != home && seen.insert(live_in) {
            if flow.cfg().preds(live_in).contains(&block) {
                return Some(true);
            }
            pending.extend(flow.cfg().preds(live_in));
        }
    }
    Some(false)
}
