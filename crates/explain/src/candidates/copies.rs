//! Large or repeated copies of memory that the program might do without.

use llume_alias_analysis::{Extent, Location, Probe};
use llume_ir::{Func, InstId, ModRef, Step, Value, View};

use super::effects::Bytes;
use super::{Function, Search, Verdict};
use crate::diagnostics::FindingKind;
use crate::reasons;
use crate::transfer::{Transfer, bytes_passed_by_value};

/// A copy counts from this many bytes if it is repeated, from twice as many if it is not, and from four times as
/// many if nothing suggests that it is needless.
const LEAST_BYTES: u64 = 64;
/// In a profile, any copy counts that takes this part of the run.
const HOT_SHARE: f64 = 0.01;
/// How many uses of a local, or writes in a loop, are looked at.
const MOST_USES: usize = 128;

/// What a function does with a local besides one copy.
enum LocalUse {
    OnlyRead,
    PassedTo(InstId),
    Written,
}

impl<'m> Search<'_, 'm> {
    pub(super) fn copy(&mut self, f: &mut Function<'_, 'm>, inst: InstId) {
        let func = f.func;
        let transfer = Transfer::of(func, inst).filter(|it| it.source.is_some());
        let size = transfer.map_or_else(|| Some(bytes_passed_by_value(func, inst)), |it| it.constant_size);
        if size == Some(0) || func.call(inst).is_some_and(|call| call.is_volatile()) {
            return;
        }
        let cost = self.costs.copy(func, inst);
        let is_hot = self.costs.share(cost).is_some_and(|share| share >= HOT_SHARE)
            && size.is_none_or(|it| it >= LEAST_BYTES);
        let is_repeated = self.costs.is_repeated(func, inst);
        let has = |bytes| size.is_some_and(|size| size >= bytes);
        if !(is_hot || has(2 * LEAST_BYTES) || is_repeated && (size.is_none() || has(LEAST_BYTES))) {
            return;
        }
        let cause = match transfer {
            Some(transfer) => self.why_needless(f, inst, transfer),
            None => Some(copied_for(func, inst)),
        };
        let step = cause.unwrap_or_else(|| Step::new(func.place(inst), &reasons::BOTH_ARE_USED));
        let mut found = f.candidate(FindingKind::Copy, inst, cost, vec![vec![step]]);
        if cause.is_none() && !is_hot && !(is_repeated && has(4 * LEAST_BYTES)) {
            found.verdict = Verdict::Intended;
        }
        self.found.push(found);
    }

    /// What suggests that the source could be written without this copy.
    fn why_needless(&mut self, f: &mut Function, copy: InstId, transfer: Transfer) -> Option<Step> {
        let func = f.func;
        let [destination, source] =
            [transfer.destination, transfer.source?].map(|it| f.aa.values().underlying_object(it));
        let local = |object: Value| object.as_inst().filter(|&it| func.is_alloca(it));
        let here = |reason| Step::new(func.place(copy), reason);
        if let Some(local) = local(destination) {
            return match self.other_use(f, local, copy) {
                LocalUse::OnlyRead => Some(here(&reasons::ONLY_READ).about(local)),
                LocalUse::PassedTo(call) => Some(copied_for(func, call)),
                LocalUse::Written => None,
            };
        }
        if local(source).is_some_and(|it| {
            transfer.constant_size.is_some() && func.alloca_size(it) == transfer.constant_size
        }) {
            return Some(here(&reasons::BUILT_IN_TEMPORARY).about(source));
        }
        if let Some(allocation) =
            transfer.destination.as_inst().filter(|&it| self.facts.builtins().allocation(func, it).is_some())
        {
            return Some(Step::new(func.place(allocation), &reasons::TO_NEW_ALLOCATION));
        }
        let id =
            f.loop_of(copy).filter(|&id| func.operands(copy).iter().all(|&it| f.is_invariant(it, id)))?;
        let mut is_changed = |pointer| {
            let bytes = Bytes::at(f.aa.values(), pointer, transfer.constant_size.unwrap_or(u64::MAX));
            let writers = f.conflicts(
                Probe::Location(Location::new(pointer, Extent::After)),
                id,
                ModRef::WRITE,
                MOST_USES,
            );
            writers.into_iter().filter(|&it| it != copy).any(|writer| {
                let written =
                    func.memory_access(writer).map(|it| f.aa.values().underlying_object(it.pointer));
                written == Some(bytes.base) || self.really_touches(f, writer, copy, bytes, ModRef::WRITE)
            })
        };
        (!is_changed(transfer.destination) && !is_changed(transfer.source?))
            .then(|| here(&reasons::SAME_COPY))
    }

    fn other_use(&mut self, f: &mut Function, local: InstId, copy: InstId) -> LocalUse {
        let (func, mut result) = (f.func, LocalUse::OnlyRead);
        let whole = Bytes::at(f.aa.values(), local.into(), u64::MAX);
        let (mut pending, mut budget) = (vec![local], MOST_USES);
        while let Some(pointer) = pending.pop() {
            for user in func.uses(pointer).map(|used| used.user).filter(|&user| user != copy) {
                let Some(left) = budget.checked_sub(1) else { return LocalUse::Written };
                budget = left;
                match (func.view(user), func.call(user)) {
                    (View::Gep { .. }, _) => pending.push(user),
                    (View::Load { .. }, _) => {}
                    (_, Some(call)) if call.is_lifetime_marker() => {}
                    (_, Some(_)) if let Some(transfer) = Transfer::of(func, user) => {
                        if transfer.destination == pointer.into() {
                            return LocalUse::Written;
                        }
                    }
                    (_, Some(call)) => {
                        let has_body =
                            call.direct_callee().is_some_and(|it| !func.cx.global(it).is_declaration());
                        if has_body && self.effects.touches(func, user, whole, None, ModRef::WRITE) {
                            return LocalUse::Written;
                        }
                        result = LocalUse::PassedTo(user);
                    }
                    _ => return LocalUse::Written,
                }
            }
        }
        result
    }
}

fn copied_for(func: Func, call: InstId) -> Step {
    Step::new(func.place(call), &reasons::COPIED_FOR_CALL).about(func.operands(call)[0])
}
