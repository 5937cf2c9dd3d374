//! Where a stack slot is alive, by its lifetime markers.

use std::collections::BTreeMap;

use llume_flow::Cfg;
use llume_ir::BlockId;

use super::event::{EventKind, Events, Point};
use crate::budget::Budget;

/// Whether an object is alive on no path to a point, on some, or on all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alive {
    No,
    Maybe,
    Yes,
}

pub(crate) struct Lifetime<'a> {
    cfg: &'a Cfg,
    /// For the start of each basic block in which the object may be alive at some point.
    at_block_start: BTreeMap<u32, Alive>,
    /// For each event, the effect of the last marker up to it in its basic block.
    after_event: Vec<Option<Alive>>,
}

impl<'a> Lifetime<'a> {
    pub(crate) fn new(cfg: &'a Cfg, events: &Events, budget: &mut Budget) -> Option<Self> {
        let mut after_event: Vec<Option<Alive>> = Vec::with_capacity(events.len());
        for event in events.iter() {
            after_event.push(match event.kind {
                EventKind::Start => Some(Alive::Yes),
                EventKind::End => Some(Alive::No),
                _ => events.previous(event.point).and_then(|index| after_event[index]),
            });
        }
        let last_marker = |block| after_event[events.in_block(block).next_back()?];
        let neighbours = |blocks: &'a [BlockId]| blocks.iter().filter_map(|&block| cfg.rpo_index(block));

        // First every block that is entered alive on some path counts as always entered alive.
        let starts = events.iter().filter(|event| event.kind == EventKind::Start);
        let mut at_block_start: BTreeMap<u32, Alive> =
            starts.map(|event| (event.point.block, Alive::No)).collect();
        if at_block_start.is_empty() {
            at_block_start.insert(0, Alive::Yes);
        }
        let mut pending: Vec<u32> = at_block_start.keys().copied().collect();
        while let Some(block) = pending.pop() {
            let succs = cfg.succs(cfg.rpo()[block as usize]);
            budget.spend(2 + 2 * succs.len())?;
            if last_marker(block) != Some(Alive::No) {
                pending.extend(
                    neighbours(succs)
                        .filter(|&succ| at_block_start.insert(succ, Alive::Yes) != Some(Alive::Yes)),
                );
            }
        }

        pending.extend(at_block_start.keys());
        while let Some(block) = pending.pop() {
            let id = cfg.rpo()[block as usize];
            budget.spend(1 + cfg.preds(id).len())?;
            let is_left_alive =
                |pred| last_marker(pred).or(at_block_start.get(&pred).copied()) == Some(Alive::Yes);
            if at_block_start.get(&block) == Some(&Alive::Yes)
                && !neighbours(cfg.preds(id)).all(is_left_alive)
            {
                at_block_start.insert(block, Alive::Maybe);
                pending.extend(neighbours(cfg.succs(id)));
            }
        }
        Some(Self { cfg, at_block_start, after_event })
    }

    pub(crate) fn before(&self, events: &Events, point: Point) -> Alive {
        let in_block = events.previous(point).and_then(|index| self.after_event[index]);
        in_block.or(self.at_block_start.get(&point.block).copied()).unwrap_or(Alive::No)
    }

    /// The basic blocks in which the object may be alive at some point.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = BlockId> {
        self.at_block_start.keys().map(|&block| self.cfg.rpo()[block as usize])
    }
}
