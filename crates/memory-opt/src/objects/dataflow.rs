//! The two classic dataflow problems over the bytes of one object: which are live, and which may be written.
//!
//! Both are solved with a worklist that visits only the basic blocks in which the answer is not empty, so the
//! cost goes with the object's live range and not with the function. Sets are widened, and only ever too large.

use std::collections::BTreeSet;

use llume_alias_analysis::ByteSet;
use llume_flow::Cfg;
use rustc_hash::FxHashMap;

use super::event::{Events, Point};
use crate::budget::Budget;

/// Adds `bytes` to what is known at one end of a basic block, and says whether that grew.
fn join(known: &mut FxHashMap<u32, ByteSet>, block: u32, bytes: &ByteSet) -> bool {
    let known = known.entry(block).or_default();
    let grows = !known.covers(bytes);
    if grows {
        known.insert(bytes);
        known.widen();
    }
    grows
}

/// The answer at an event, if there is one, or else at the end of the basic block where the search for one stopped.
fn at_event_or_boundary(
    at_events: &[ByteSet],
    event: Option<usize>,
    at_boundary: Option<&ByteSet>,
) -> ByteSet {
    event.map(|index| &at_events[index]).or(at_boundary).cloned().unwrap_or_default()
}

/// The bytes that may be read later, before they are overwritten.
pub(crate) struct Liveness {
    at_block_end: FxHashMap<u32, ByteSet>,
    before_event: Vec<ByteSet>,
}

impl Liveness {
    pub(crate) fn new(cfg: &Cfg, events: &Events, budget: &mut Budget) -> Option<Self> {
        let mut at_block_end: FxHashMap<u32, ByteSet> = FxHashMap::default();
        let mut before_event = vec![ByteSet::default(); events.len()];
        let mut pending: BTreeSet<u32> = events.iter().map(|event| event.point.block).collect();
        while let Some(block) = pending.pop_last() {
            let (indices, preds) = (events.in_block(block), cfg.preds(cfg.rpo()[block as usize]));
            budget.spend(1 + indices.len() + preds.len())?;
            let mut live = at_block_end.get(&block).cloned().unwrap_or_default();
            for index in indices.rev() {
                live = live.without(&events[index].overwrites);
                live.insert(&events[index].reads);
                live.widen();
                before_event[index] = live.clone();
            }
            if !live.is_empty() {
                let preds = preds.iter().filter_map(|&pred| cfg.rpo_index(pred));
                pending.extend(preds.filter(|&pred| join(&mut at_block_end, pred, &live)));
            }
        }
        Some(Self { at_block_end, before_event })
    }

    pub(crate) fn before_event(&self, index: usize) -> &ByteSet {
        &self.before_event[index]
    }

    pub(crate) fn after(&self, events: &Events, point: Point) -> ByteSet {
        at_event_or_boundary(&self.before_event, events.next(point), self.at_block_end.get(&point.block))
    }

    pub(crate) fn at_block_start(&self, events: &Events, block: u32) -> ByteSet {
        at_event_or_boundary(&self.before_event, events.in_block(block).next(), self.at_block_end.get(&block))
    }
}

/// The bytes that may hold something other than undef.
pub(crate) struct Written {
    at_block_start: FxHashMap<u32, ByteSet>,
    after_event: Vec<ByteSet>,
}

impl Written {
    pub(crate) fn new(cfg: &Cfg, events: &Events, on_entry: &ByteSet, budget: &mut Budget) -> Option<Self> {
        let mut at_block_start = FxHashMap::from_iter([(0, on_entry.clone())]);
        let mut after_event = vec![ByteSet::default(); events.len()];
        let mut pending: BTreeSet<u32> = events.iter().map(|event| event.point.block).chain([0]).collect();
        while let Some(block) = pending.pop_first() {
            let (indices, succs) = (events.in_block(block), cfg.succs(cfg.rpo()[block as usize]));
            budget.spend(1 + indices.len() + succs.len())?;
            let mut written = at_block_start.get(&block).cloned().unwrap_or_default();
            for index in indices {
                let event = &events[index];
                written.insert(&event.writes);
                if event.leaves_undef {
                    written = written.without(&event.overwrites);
                }
                written.widen();
                after_event[index] = written.clone();
            }
            if !written.is_empty() {
                let succs = succs.iter().filter_map(|&succ| cfg.rpo_index(succ));
                pending.extend(succs.filter(|&succ| join(&mut at_block_start, succ, &written)));
            }
        }
        Some(Self { at_block_start, after_event })
    }

    pub(crate) fn after_event(&self, index: usize) -> &ByteSet {
        &self.after_event[index]
    }

    pub(crate) fn before(&self, events: &Events, point: Point) -> ByteSet {
        at_event_or_boundary(&self.after_event, events.previous(point), self.at_block_start.get(&point.block))
    }

    pub(crate) fn at_block_end(&self, events: &Events, block: u32) -> ByteSet {
        at_event_or_boundary(
            &self.after_event,
            events.in_block(block).next_back(),
            self.at_block_start.get(&block),
        )
    }

    /// The basic blocks at whose start some bytes may be written, with those bytes, in no particular order.
    pub(crate) fn block_starts(&self) -> impl Iterator<Item = (u32, &ByteSet)> {
        self.at_block_start.iter().map(|(&block, bytes)| (block, bytes))
    }
}
