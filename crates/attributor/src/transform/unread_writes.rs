//! Deletes the writes to tracked objects that nothing reads, anywhere in the module.

use llume_ir::{Body, Context, Func, InstId, MemIntrinsic, Report, View, parallel};
use rustc_hash::FxHashSet;

use super::rewriter::Rewriter;
use super::{Progress, actions};
use crate::propagate::{LocationId, Solution};

/// The location that an instruction writes, if it does nothing else and nobody reads that.
#[inline(always)]
fn unread_target(solution: &Solution, f: Func, inst: InstId) -> Option<LocationId> {
    let (target, size) = match f.view(inst) {
        View::Store { value, pointer, access } if access.is_plain() => {
            (pointer, f.cx.store_size(f.type_of(value)))
        }
        View::Call(_) if !f.op(inst).is_terminator() => {
            let MemIntrinsic { destination, len, .. } = f.call(inst)?.plain_mem_intrinsic()?;
            (destination, solution.value(f, len).constant().and_then(|len| f.cx.as_u64(len)))
        }
        _ => return None,
    };
    let pointer = solution.value(f, target).pointer()?;
    solution.points_to().is_never_read(pointer, size).then_some(pointer.location)
}

fn unread_writes(solution: &Solution, f: Func) -> Vec<(InstId, LocationId)> {
    let mut unread = Vec::new();
    if solution.accesses_tracked_memory(f.id()) {
        for inst in f.all_insts() {
            if let Some(target) = unread_target(solution, f, inst)
                && solution.reaches(f.id(), inst)
            {
                unread.push((inst, target));
            }
        }
    }
    unread
}

/// The objects that are about to lose a write in one of `funcs`.
pub(super) fn stale_objects(funcs: &[Func], solution: &Solution) -> FxHashSet<LocationId> {
    let unread = parallel::map(funcs, |&f| unread_writes(solution, f));
    solution.points_to().with_members(unread.iter().flatten().map(|&(_, target)| target).collect())
}

impl Rewriter<'_> {
    pub(super) fn delete_unread_writes(
        &self,
        cx: &Context,
        body: &mut Body,
        report: &mut Report,
    ) -> Progress {
        let f = Func::new(cx, body);
        let mut unread = unread_writes(self.solution, f);
        // Beside `setjmp`, LLVM forwards stale values out of an object that does not escape. A store of a pointer may
        // be all that keeps it from doing so.
        if !unread.is_empty() && f.calls_returns_twice() {
            let stores_pointer = |write| match f.view(write) {
                View::Store { value, .. } => value.is_local() && f.cx.is_ptr(f.type_of(value)),
                _ => false,
            };
            unread.retain(|&(write, _)| !stores_pointer(write));
        }
        self.hide_stale_variables(cx, body);
        for &(write, _) in &unread {
            report.did(&actions::DELETE_UNREAD_STORE, body, write);
            body.erase(write);
        }
        Progress::edited_if(!unread.is_empty())
    }

    /// Keeps a debugger from showing the objects of this body that lose a write, in whichever function.
    pub(super) fn hide_stale_variables(&self, cx: &Context, body: &mut Body) {
        let f = Func::new(cx, body);
        if self.stale.is_empty() || !f.has_debug_records() {
            return;
        }
        let is_stale =
            |&inst: &InstId| self.solution.object_of(f, inst).is_some_and(|it| self.stale.contains(&it));
        for object in Vec::from_iter(f.all_insts().filter(is_stale)) {
            body.hide_from_debugger(cx, object.into());
        }
    }
}
