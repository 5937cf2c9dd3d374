//! Deletes the writes to bytes of an object that are not live afterwards, and shortens copies and fills.
//!
//! ```text
//! memcpy(%slot, %from, 64)                      memcpy(%slot + 8, %from + 8, 8)
//! store i64 0, ptr %slot + 16             =>
//! call void @reads_second_word(ptr %slot)       call void @reads_second_word(ptr %slot)
//! ```

use std::ops::Range;

use llume_flow::Flow;
use llume_ir::{Body, Context, Func, InstId, Op, Report, Value};

use crate::actions::{TRIM_UNREAD, UNREAD_STORE};
use crate::budget::Budget;
use crate::facts::Facts;
use crate::objects::{Liveness, ObjectFinder, Point, candidates};
use crate::transfer::Transfer;

const STEPS_PER_INSTRUCTION: usize = 64;

enum Edit {
    Delete(InstId),
    Shorten(Transfer, Range<u64>),
}

/// Returns whether a copy now reads less.
pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, report: &mut Report) -> bool {
    let mut budget = Budget::new(body, STEPS_PER_INSTRUCTION);
    let mut reads_less = false;
    for (object, edit) in plan(Func::new(cx, body), facts, &mut budget) {
        body.hide_from_debugger(cx, object);
        match edit {
            Edit::Delete(write) => {
                reads_less |= Func::new(cx, body).mod_ref(write).reads();
                report.did(&UNREAD_STORE, body, write);
                body.erase(write);
            }
            Edit::Shorten(transfer, kept) => {
                reads_less |= transfer.source.is_some();
                report.did(&TRIM_UNREAD, body, transfer.inst);
                transfer.shorten(cx, body, kept);
            }
        }
    }
    budget.report_if_spent(&UNREAD_STORE, body, report);
    reads_less
}

fn plan(f: Func<'_>, facts: &Facts, budget: &mut Budget) -> Vec<(Value, Edit)> {
    let flow = Flow::new(f);
    let mut finder = ObjectFinder::new(&flow, facts);
    let mut edits = Vec::new();
    for pointer in candidates(f)
        .filter(|pointer| pointer.as_arg().is_none_or(|arg| f.arg_attrs(arg).pointer_access().writes()))
    {
        let Some(object) = finder.find(pointer, budget).filter(|object| !object.escapes()) else { continue };
        let Some(liveness) = Liveness::new(flow.cfg(), &object.events, budget) else { break };
        for write in object.uses.accesses.iter().filter(|access| !access.access.writes.is_empty()) {
            let inst = write.used.user;
            let transfer = Transfer::of(f, inst);
            // Through a phi or select, the write may go to another object.
            let is_only_here = write.offset.is_some() || !object.uses.is_merged;
            let is_simple = transfer.is_some() || matches!(f.op(inst), Op::Store(_));
            // A write beyond a slot is left for sanitizers, and for whoever can tell that it never runs.
            let is_inside = pointer.as_arg().is_some()
                || write.offset.is_none()
                || object.extent().covers(&write.access.writes);
            let Some(point) = Point::at(&flow, inst).filter(|_| is_only_here && is_simple && is_inside)
            else {
                continue;
            };
            let needed = liveness.after(&object.events, point).intersection(&write.access.writes);
            let edit = match (needed.hull(), transfer, write.offset) {
                (None, ..) => Some(Edit::Delete(inst)),
                (Some(hull), Some(transfer), Some(offset)) => transfer
                    .shortened_to(hull.start - offset..hull.end - offset)
                    .map(|kept| Edit::Shorten(transfer, kept)),
                _ => None,
            };
            edits.extend(edit.map(|edit| (pointer, edit)));
        }
    }
    edits
}
