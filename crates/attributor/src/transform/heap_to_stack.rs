//! Moves small allocations to the stack that stay within their function, or that it is sure to free.
//!
//! Each gets one slot in the entry block. That is enough for a site in a loop if no pointer to an earlier
//! one is still around when the next is made. A frame grows by a bounded amount, and functions
//! that the module shows to be recursive are left alone.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use llume_flow::edit::add_slot;
use llume_flow::{Flow, GlobalUses};
use llume_ir::{
    Align, Attr, AttrPosition, Body, Builder, CallKind, Context, Func, GlobalId, InstId, Intrinsic, Module,
    Reason, Report, Step, Table, TypeId, Value,
};
use llume_memory_builtins::{Allocation, Contents};
use rustc_hash::FxHashMap;

use super::rewriter::Rewriter;
use super::sure_free::sure_frees;
use super::{Progress, actions, control};
use crate::propagate::{LocationId, PointerFlow};

/// All allocations that move in one function add up to at most this many times the limit for one.
const ALLOCATIONS_PER_FRAME: u64 = 32;

llume_ir::reasons! {
    NOT_REMOVABLE "allocator-has-effects" "the call does more than allocate";
    UNKNOWN_CONTENTS "unknown-contents" "its first contents are not known",
        "if the allocator is your own, add `zeroed` or `uninitialized` to its -allocator flag";
    REALLOCATES "reallocates" "it resizes an earlier allocation, whose contents it keeps";
    OTHER_SPACE "other-address-space" "it is in another address space than the stack";
    QUERIED "allocator-is-queried" "the module may ask the allocator for the size of any allocation";
    VARIABLE_SIZE "size-not-constant" "its size is known only at run time";
    TOO_LARGE "too-large" "it is larger than the limit for the stack",
        "raise the limit with -max-heap-to-stack-size";
    ODD_ALIGNMENT "alignment-not-constant" "its alignment is not a small constant";
    ODD_FRAME "special-frame" "the function is a coroutine, or uses `setjmp` or `musttail`";
    RECURSIVE "recursive" "the function may call itself, so the stack could grow without bound";
    MANY_AT_ONCE "several-alive" "it is in a loop, and the allocation of an earlier iteration may still be in use";
    ODD_FREE "freed-by-other-family" "it is freed here, by a call that cannot be removed with it";
    FRAME_FULL "frame-full" "the function's stack frame has grown as much as it may",
        "raise the limit with -max-heap-to-stack-size";
}

/// What moving allocations needs across rounds.
pub(super) struct Stack {
    /// The largest allocation that moves.
    max_bytes: u64,
    /// The bytes that each function's frame has grown by.
    grown: Table<GlobalId, AtomicU64>,
    /// The intrinsics that a slot may need are declared ahead, as bodies are edited side by side.
    start: Option<GlobalId>,
    fill: Option<GlobalId>,
    added: Vec<GlobalId>,
}

impl Stack {
    pub(super) fn prepare(cx: &mut Context, max_bytes: u64) -> Self {
        let known = cx.global_capacity();
        let pointer = cx.ptr_type(cx.data_layout().alloca_space());
        let start =
            cx.declare_intrinsic(Intrinsic::LifetimeStart, cx.function_type(TypeId::VOID, &[pointer]));
        let fill_type = cx.function_type(TypeId::VOID, &[pointer, TypeId::I8, TypeId::I64, TypeId::I1]);
        let fill = cx.declare_intrinsic(Intrinsic::Memset, fill_type);
        Self {
            max_bytes,
            grown: (0..known).map(|_| AtomicU64::new(0)).collect(),
            start,
            fill,
            added: (known..cx.global_capacity()).map(GlobalId::new).collect(),
        }
    }

    pub(super) fn remove_unused_intrinsics(&self, module: &mut Module, uses: &GlobalUses) {
        let is_called =
            |id| uses.bodies().any(|(_, body)| body.calls().iter().any(|&(callee, _)| callee == id));
        self.added.iter().filter(|&&id| !is_called(id)).for_each(|&id| module.remove_global(id));
    }
}

/// An allocation that can move.
struct Move {
    allocation: InstId,
    frees: Vec<InstId>,
    size: u64,
    align: Align,
    zeroed: bool,
    in_cycle: bool,
    /// Whether pointers to it go where they are not followed.
    escapes: bool,
}

enum Obstacle {
    Escapes(LocationId),
    At(InstId, &'static Reason),
}

/// What keeps one allocation on the heap.
struct Obstacles {
    found: Vec<Obstacle>,
    /// A listener wants them all. Otherwise the first is enough.
    wants_all: bool,
}

impl Obstacles {
    /// Notes `obstacle` unless the condition holds. Returns `None` if there is no need to look further.
    fn unless(&mut self, holds: bool, obstacle: Obstacle) -> Option<()> {
        self.found.extend((!holds).then_some(obstacle));
        (holds || self.wants_all).then_some(())
    }
}

/// What all candidates in one function share.
struct Frame<'a> {
    flow: Flow<'a>,
    frees: FxHashMap<LocationId, Vec<InstId>>,
    is_special: bool,
    room: u64,
}

impl Rewriter<'_> {
    /// Judges every allocation of a function.
    fn plan(&self, f: Func, wants_all: bool) -> Vec<(InstId, Result<Move, Vec<Obstacle>>)> {
        let mut frame = None;
        let mut verdicts = Vec::new();
        for inst in self.solution.allocations(f.id()).into_iter().filter(|&inst| f.contains(inst)) {
            let (Some(allocation), Some(object)) =
                (self.info.builtins.allocation(f, inst), self.solution.object_of(f, inst))
            else {
                continue;
            };
            let mut obstacles = Obstacles { found: Vec::new(), wants_all };
            let verdict = self.judge(f, &mut frame, inst, &allocation, object, &mut obstacles);
            verdicts.push((inst, verdict.ok_or(obstacles.found)));
        }
        verdicts
    }

    fn survey<'a>(&self, f: Func<'a>) -> Frame<'a> {
        let mut frees: FxHashMap<LocationId, Vec<InstId>> = FxHashMap::default();
        let mut is_special = f.attrs().has(Attr::PresplitCoroutine);
        let room = self
            .stack
            .max_bytes
            .saturating_mul(ALLOCATIONS_PER_FRAME)
            .saturating_sub(self.stack.grown[f.id()].load(Relaxed));
        for inst in f.all_insts() {
            is_special |=
                f.call(inst).is_some_and(|call| call.returns_twice() || call.site.kind == CallKind::MustTail);
            if let Some(freed) = self
                .info
                .builtins
                .deallocation(f, inst)
                .and_then(|free| self.solution.value(f, free.pointer).pointer())
            {
                frees
                    .entry(self.solution.points_to().sole_allocation(freed).unwrap_or(freed.location))
                    .or_default()
                    .push(inst);
            }
        }
        Frame { flow: Flow::new(f), frees, is_special, room }
    }

    fn judge<'a>(
        &self,
        f: Func<'a>,
        frame: &mut Option<Frame<'a>>,
        inst: InstId,
        allocation: &Allocation,
        object: LocationId,
        obstacles: &mut Obstacles,
    ) -> Option<Move> {
        let stop = |reason| Obstacle::At(inst, reason);
        let is_simple =
            |call| f.call(call).is_some_and(|call| !call.has_bundles() && call.site.kind != CallKind::CallBr);
        let is_fresh = allocation.reallocates.is_none();
        obstacles.unless(is_fresh, stop(&REALLOCATES))?;
        let fits_stack = f.cx.addr_space(f.ty(inst)) == Some(f.cx.data_layout().alloca_space());
        obstacles.unless(fits_stack, stop(&OTHER_SPACE))?;
        obstacles.unless(!self.info.builtins.allocator_may_see_any_allocation(), stop(&QUERIED))?;
        let size = allocation.constant_size(f.cx);
        obstacles.unless(size.is_some(), stop(&VARIABLE_SIZE))?;
        let escapes = self.solution.points_to().outlives_frame(object);
        let sure_frees = escapes.then(|| self.frees_despite_escape(f, inst, allocation)).flatten();
        obstacles.unless(!escapes || sure_frees.is_some(), Obstacle::Escapes(object))?;
        let zeroed = allocation.contents == Contents::Zero;
        let is_removable =
            allocation.removable && is_simple(inst) && self.stack.start.and(self.stack.fill).is_some();
        obstacles.unless(is_removable || !is_fresh, stop(&NOT_REMOVABLE))?;
        let has_known_contents = zeroed || allocation.contents == Contents::Undef;
        obstacles.unless(has_known_contents || !is_removable || !is_fresh, stop(&UNKNOWN_CONTENTS))?;
        obstacles.unless(size.is_none_or(|size| size <= self.stack.max_bytes), stop(&TOO_LARGE))?;
        let align = allocation
            .relied_alignment(f.cx)
            .map(|align| align.max(self.solution.points_to().expected_alignment(object)))
            .filter(|&align| align <= f.most_stack_alignment());
        obstacles.unless(align.is_some(), stop(&ODD_ALIGNMENT))?;
        obstacles.unless(!self.callees.graph.is_recursive(f.id()), stop(&RECURSIVE))?;

        let frame = frame.get_or_insert_with(|| self.survey(f));
        obstacles.unless(!frame.is_special, stop(&ODD_FRAME))?;
        let in_cycle = frame.flow.on_cycle(f.block_of(inst));
        obstacles.unless(
            !in_cycle || escapes || !self.solution.points_to().flow(object).contains(PointerFlow::MERGED),
            stop(&MANY_AT_ONCE),
        )?;
        let frees = sure_frees.or_else(|| frame.frees.remove(&object)).unwrap_or_default();
        let goes_with_it = |free: InstId| {
            let fits = self
                .info
                .builtins
                .deallocation(f, free)
                .is_some_and(|free| free.removable && allocation.is_freed_by(&free));
            fits && is_simple(free) && !f.is_used(free)
        };
        if let Some(&free) = frees.iter().find(|&&free| !goes_with_it(free)) {
            obstacles.found.push(Obstacle::At(free, &ODD_FREE));
        }
        let (size, align) = size.zip(align).filter(|_| obstacles.found.is_empty())?;
        // Even an empty allocation has an address of its own.
        let size = size.max(1);
        let room = frame.room.checked_sub(size.next_multiple_of(align.bytes()));
        obstacles.unless(room.is_some(), stop(&FRAME_FULL))?;
        frame.room = room?;
        Some(Move { allocation: inst, frees, size, align, zeroed, in_cycle, escapes })
    }

    /// Code that is not followed may count on an alignment that the allocator does not state. On a GPU it may
    /// hand the allocation to other threads, which cannot reach the stack.
    fn frees_despite_escape(&self, f: Func, inst: InstId, allocation: &Allocation) -> Option<Vec<InstId>> {
        // An unknown size is an obstacle of its own, and leaves the alignment unknown.
        let is_aligned =
            allocation.constant_size(f.cx).is_none() || allocation.known_alignment(f.cx) > Align::ONE;
        (!self.info.builtins.is_device() && is_aligned).then(|| sure_frees(f, &self.info.builtins, inst))?
    }

    pub(super) fn explain_heap(&self, f: Func, report: &mut Report) {
        for (inst, verdict) in self.plan(f, true) {
            for obstacle in verdict.err().into_iter().flatten() {
                report.missed(&actions::HEAP_TO_STACK, f.body, inst, || match obstacle {
                    Obstacle::Escapes(object) => self.solution.points_to().explain_outliving(object),
                    Obstacle::At(at, reason) => vec![Step::new(f.place(at), reason)],
                });
            }
        }
    }

    pub(super) fn move_to_stack(&self, cx: &Context, body: &mut Body, report: &mut Report) -> Progress {
        let moves: Vec<Move> = self
            .plan(Func::new(cx, body), false)
            .into_iter()
            .filter_map(|(_, verdict)| verdict.ok())
            .collect();
        if moves.is_empty() {
            return Progress::None;
        }
        self.drop_tail_marks(cx, body, &moves);
        let mut cut_edges = false;
        for moved in moves {
            let action = if moved.escapes { &actions::FREED_HEAP_TO_STACK } else { &actions::HEAP_TO_STACK };
            report.did(action, body, moved.allocation);
            self.stack.grown[body.function()]
                .fetch_add(moved.size.next_multiple_of(moved.align.bytes()), Relaxed);
            let slot = self.add_slot(cx, body, &moved);
            body.replace_all_uses(moved.allocation, slot);
            for call in moved.frees.into_iter().chain([moved.allocation]) {
                cut_edges |= body.erase_call(call).is_some();
            }
        }
        if cut_edges {
            control::delete_dead_blocks(body, report);
        }
        // A stack slot is never null, which an allocation may be.
        Progress::Enabling
    }

    /// `tail` promises that the callee touches none of the caller's stack slots.
    fn drop_tail_marks(&self, cx: &Context, body: &mut Body, moves: &[Move]) {
        let any_may_find_one = moves.iter().any(|moved| moved.escapes);
        let f = Func::new(cx, body);
        let gets_tracked =
            |inst| f.operands(inst).iter().any(|&it| self.solution.value(f, it).pointer().is_some());
        let is_tail = |inst| f.call(inst).is_some_and(|call| call.site.kind == CallKind::Tail);
        for inst in f
            .all_insts()
            .filter(|&inst| is_tail(inst) && (any_may_find_one || gets_tracked(inst)))
            .collect::<Vec<_>>()
        {
            body.drop_tail_mark(inst);
        }
    }

    fn add_slot(&self, cx: &Context, body: &mut Body, moved: &Move) -> Value {
        let slot = add_slot(cx, body, moved.allocation, body.ty(moved.allocation), moved.size, moved.align);

        let mut build = Builder::before(cx, body, moved.allocation);
        if let Some(fill) = self.stack.fill.filter(|_| moved.zeroed) {
            let (zero, size) = (cx.const_zero(TypeId::I8), cx.const_i64(TypeId::I64, moved.size as i64));
            if let Some(call) = build.call(fill, &[slot, zero, size, Value::FALSE]).as_inst() {
                let aligned = llume_ir::Attribute::Align(moved.align);
                body.edit_call_attrs(cx, call, AttrPosition::Param(0), |attrs| attrs.insert(aligned));
            }
        } else if let Some(start) = self.stack.start.filter(|_| moved.in_cycle) {
            // What the last iteration left may be poison, which is worse than the undef of a new allocation.
            build.call(start, &[slot]);
        }
        slot
    }
}
