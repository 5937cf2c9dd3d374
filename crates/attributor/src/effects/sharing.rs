//! Which arguments are the callee's only way to their memory.
//!
//! That holds of a pointer into a local, a new allocation or a `noalias` parameter if its provenance has
//! not escaped before the call, and no other argument may lead to the same object. Two arguments
//! that are only read through may share it.
//!
//! LLVM also takes a `nounwind` call to return, and so drops or delays a store through a `noalias` parameter
//! ahead of a `longjmp`. A parameter that is written is therefore not `noalias` if a frame that can see its
//! object may be jumped to: a caller that calls `setjmp` or catches faults, or one that cannot be seen.
//!
//! A parameter whose `noalias` was stated may point to a global. A callee that compares its address does not inherit
//! that, since LLVM [may put the global in its place](crate::weaken_attributes).

use llume_ir::{Attr, Components, Func, GlobalId, InstId};
use smallvec::SmallVec;

use super::captures::captured_by;
use super::summary::pointers::{Action, Origin, PointerUse, Pointers, param_node};
use super::summary::touch::Touch;
use super::{Access, Captured, Memory, ResultSource, WillReturn};
use crate::solver::Facts;
use crate::{Position, Program};

#[derive(Clone, Copy)]
pub(crate) enum Sharing {
    /// The object is this parameter's, so it depends on whether that is `noalias`.
    AsParam(u32),
    Shared,
    /// The caller may look at the object after the callee has left by a `longjmp` or a fault.
    SeenAfterJump,
    /// It may point to a global, and the callee may compare its address with that.
    Compared,
}

/// An argument that may take `noalias` away from a parameter.
pub(crate) struct Argument {
    pub to: Position,
    pub inst: InstId,
    pub sharing: Sharing,
}

/// A moment in a body. It never goes down along a path, and stands still on a cycle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Time(u32, u32);

const NEVER: Time = Time(u32::MAX, u32::MAX);

/// How many of a call's arguments are accessed through, and how many are written through.
#[derive(Clone, Copy, Default)]
struct Users {
    any: u32,
    writing: u32,
}

impl Users {
    fn count(&mut self, touch: Touch) {
        self.any += u32::from(!touch.is_empty());
        self.writing += u32::from(touch.intersects(Touch::WRITE | Touch::FREE));
    }
}

/// Whether a function may leave by `longjmp`. It must at least read the `jmp_buf`.
fn may_longjmp(facts: &Facts, function: GlobalId) -> bool {
    !facts.get::<WillReturn>(function) && facts.get::<Memory>(function).overall().reads()
}

fn per_node<T: Clone>(pointers: &Pointers, value: T) -> SmallVec<[T; 16]> {
    SmallVec::from_elem(value, pointers.origins.len())
}

pub(crate) fn arguments(program: &Program, facts: &Facts, func: Func, pointers: &Pointers) -> Vec<Argument> {
    let (function, control) = (func.id(), &program.control[func.id()]);
    let closed_callee = |used: &PointerUse| match used.action {
        Action::Pass(pass) => match *control.calls[pass.call as usize].callees() {
            [callee] if program.has_known_callers(callee) => Some((callee, pass.param)),
            _ => None,
        },
        _ => None,
    };
    let passes: SmallVec<[_; 16]> =
        pointers.uses.iter().filter_map(|used| Some((used, closed_callee(used)?))).collect();
    if passes.is_empty() {
        return Vec::new();
    }
    let cycles = (!control.cfg.is_acyclic()).then(|| control.graphs.cycles(func.body));
    // What a callee does with an argument comes just after the call, unless the call runs again.
    let time = |inst: InstId, is_after: bool| {
        let (block, within) =
            (func.block_of(inst), func.sequence_number(inst).saturating_add(is_after.into()));
        match &cycles {
            _ if control.returns_twice => Time(0, 0),
            Some(cycles) => {
                Time(u32::MAX - 1 - cycles.component(block), if cycles.on_cycle(block) { 0 } else { within })
            }
            None => Time(control.cfg.rpo_index(block).unwrap_or(0), within),
        }
    };
    let (mut escapes, mut is_copied) = (per_node(pointers, NEVER), per_node(pointers, NEVER));
    let own_captures = facts.of::<Captured>(function);
    for used in pointers.uses.iter().filter(|used| pointers.origins[used.node as usize] != Origin::Shared) {
        let (node, is_pass) = (used.node as usize, matches!(used.action, Action::Pass(_)));
        let escaping = |captures: llume_ir::Captures| captures.other.intersects(Components::PROVENANCE);
        if escaping(own_captures[node])
            && escaping(captured_by(used, function, &control.calls, |at| facts.get::<Captured>(at)))
        {
            escapes[node] = escapes[node].min(time(used.inst, is_pass));
        }
        let is_copy = match used.action {
            Action::Pass(pass) => {
                pass.result.is_some()
                    && ResultSource::may_be_argument(&control.calls[pass.call as usize], facts)
            }
            action => matches!(action, Action::Flow(..)),
        };
        if is_copy {
            is_copied[node] = is_copied[node].min(time(used.inst, is_pass));
        }
    }
    let touch = |(callee, param): (_, u32)| facts.get::<Access>((callee, param_node(param as usize)));
    // Of a `noalias` that is deduced here, the callers have been asked the same.
    let is_from_unseen_frame = |origin| {
        matches!(origin, Origin::Param(param)
            if program.param_attrs(function, param as usize).has(Attr::NoAlias))
    };
    let is_seen_after_jump = |origin, callee| {
        func.catches_faults()
            || (control.returns_twice || is_from_unseen_frame(origin)) && may_longjmp(facts, callee)
    };
    let is_compared = |(callee, param): (_, u32)| {
        facts.get::<Captured>((callee, param_node(param as usize))).other.contains(Components::ADDRESS)
    };
    let mut users = per_node(pointers, Users::default());
    let mut arguments = Vec::with_capacity(passes.len());
    for call in passes.chunk_by(|a, b| a.0.inst == b.0.inst) {
        let (inst, mut copies) = (call[0].0.inst, Users::default());
        let now = time(inst, false);
        for &(used, param) in call {
            users[used.node as usize].count(touch(param));
            if matches!(
                pointers.origins[used.node as usize],
                Origin::Merge | Origin::Result(_) | Origin::Fresh(_)
            ) {
                copies.count(touch(param));
            }
        }
        for &(used, param) in call {
            let (node, mut own) = (used.node as usize, Users::default());
            own.count(touch(param));
            let is_rival = |users: Users, own: Users| {
                users.writing > own.writing || own.writing > 0 && users.any > own.any
            };
            let among_copies = |users: Users| users.writing > 0 || own.writing > 0 && users.any > 0;
            let is_alone = escapes[node] > now
                && !is_rival(users[node], own)
                && (is_copied[node] > now || !among_copies(copies));
            let sharing = match pointers.origins[node] {
                _ if !is_alone => Sharing::Shared,
                origin if own.writing > 0 && is_seen_after_jump(origin, param.0) => Sharing::SeenAfterJump,
                origin if is_from_unseen_frame(origin) && is_compared(param) => Sharing::Compared,
                Origin::Alloca | Origin::Fresh(_) => continue,
                Origin::Result(number) if ResultSource::is_fresh(&control.calls[number as usize], facts) => {
                    continue;
                }
                Origin::Param(index) => Sharing::AsParam(index),
                _ => Sharing::Shared,
            };
            arguments.push(Argument { to: param.into(), inst, sharing });
        }
        call.iter().for_each(|(used, _)| users[used.node as usize] = Users::default());
    }
    arguments
}
