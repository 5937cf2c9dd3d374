//! Shortens a copy to the bytes of its source that may have been written, as for a small variant of a large enum.
//!
//! ```text
//! store i64 0, ptr %slot                        store i64 0, ptr %slot
//! memcpy(%out, %slot, 200)                =>    memset(%out + 8, undef, 192)
//!                                               memcpy(%out, %slot, 8)
//! ```

use std::ops::Range;

use llume_alias_analysis::ByteSet;
use llume_flow::Flow;
use llume_ir::{Body, Context, Func, Report};

use crate::actions::TRIM_UNDEFINED;
use crate::budget::Budget;
use crate::facts::Facts;
use crate::objects::{ObjectFinder, Point, Written, candidates};
use crate::transfer::{Memset, Transfer};

const STEPS_PER_INSTRUCTION: usize = 64;

pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, memset: Memset, report: &mut Report) {
    let mut budget = Budget::new(body, STEPS_PER_INSTRUCTION);
    for (copy, kept) in plan(Func::new(cx, body), facts, memset, &mut budget) {
        report.did(&TRIM_UNDEFINED, body, copy.inst);
        let undefined =
            ByteSet::span(0, copy.len).without(&ByteSet::span(kept.start as i64, kept.end - kept.start));
        let Some(next) = body.next_inst(copy.inst) else { continue };
        undefined.ranges().for_each(|bytes| memset.forget(cx, body, next, copy.destination, bytes));
        if kept.is_empty() { body.erase(copy.inst) } else { copy.shorten(cx, body, kept) }
    }
    budget.report_if_spent(&TRIM_UNDEFINED, body, report);
}

fn plan(f: Func<'_>, facts: &Facts, memset: Memset, budget: &mut Budget) -> Vec<(Transfer, Range<u64>)> {
    let flow = Flow::new(f);
    let mut finder = ObjectFinder::new(&flow, facts);
    let mut trims = Vec::new();
    for slot in candidates(f).filter(|pointer| pointer.as_inst().is_some()) {
        let Some(object) = finder.find(slot, budget).filter(|object| !object.escapes()) else { continue };
        let sources = object.uses.accesses.iter().filter(|it| it.used.operand == Transfer::SOURCE);
        let copies: Vec<(Transfer, i64, Point)> = sources
            .filter_map(|it| {
                Some((Transfer::of(f, it.used.user)?, it.offset?, Point::at(&flow, it.used.user)?))
            })
            .filter(|(copy, ..)| copy.len > 0 && memset.takes(f, copy.destination))
            .collect();
        if copies.is_empty() {
            continue;
        }
        let Some(written) = Written::new(flow.cfg(), &object.events, &object.written_on_entry, budget) else {
            break;
        };
        for (copy, offset, point) in copies {
            let defined = written
                .before(&object.events, point)
                .shifted(-offset)
                .intersection(&ByteSet::span(0, copy.len));
            let kept = defined.hull().map_or(Some(0..0), |hull| copy.shortened_to(hull));
            trims.extend(kept.map(|kept| (copy, kept)));
        }
    }
    trims
}
