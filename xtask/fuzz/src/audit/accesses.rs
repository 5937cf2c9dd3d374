//! Alias analysis: of two accesses that meet, it must not say that they don't.
//!
//! Two reads may meet in spite of `noalias`, so one of each pair writes. Type tags count only for a read and the
//! write that it sees.

use llume_alias_analysis::{Alias, AliasAnalysis, Location, Trips};
use llume_interp::{Access, AccessKind};
use llume_ir::{Func, InstId, ModRef};
use rustc_hash::FxHashMap;

use super::Wrong;

/// How many earlier accesses of its call each access is compared with.
const WINDOW: usize = 64;

/// The accesses that one call of a function has made, itself or through callees.
#[derive(Default)]
pub(super) struct History {
    events: Vec<Event>,
    /// Counts the edges that went backwards.
    iteration: u32,
}

#[derive(Clone, Copy)]
struct Event {
    inst: InstId,
    access: Access,
    iteration: u32,
}

impl Event {
    fn meets(&self, other: &Self) -> bool {
        let (a, b) = (self.access, other.access);
        a.object == b.object && a.address < b.address + b.size && b.address < a.address + a.size
    }

    fn effect(&self) -> ModRef {
        if self.access.kind == AccessKind::Read { ModRef::READ } else { ModRef::WRITE }
    }
}

impl History {
    pub(super) fn begin_iteration(&mut self) {
        self.iteration += 1;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Question {
    trips: Trips,
    uses_type_tags: bool,
}

pub(super) struct AccessAudit<'a> {
    func: Func<'a>,
    analysis: AliasAnalysis<'a>,
    aliases: FxHashMap<(InstId, InstId, Question), Alias>,
    effects: FxHashMap<(InstId, InstId, Question), ModRef>,
}

impl<'a> AccessAudit<'a> {
    pub(super) fn new(func: Func<'a>, analysis: AliasAnalysis<'a>) -> Self {
        Self { func, analysis, aliases: FxHashMap::default(), effects: FxHashMap::default() }
    }

    pub(super) fn check(
        &mut self,
        history: &mut History,
        inst: InstId,
        access: &Access,
    ) -> Result<(), Wrong> {
        let new = Event { inst, access: *access, iteration: history.iteration };
        // A call that reads back what it wrote is still only a writer to its caller.
        let mut own =
            history.events.iter().rev().take_while(|old| old.inst == inst && old.iteration == new.iteration);
        if new.effect() == ModRef::READ && own.any(|old| old.effect() == ModRef::WRITE && old.meets(&new)) {
            return Ok(());
        }
        let mut is_overwritten = false;
        for old in history.events.iter().rev().take(WINDOW) {
            let is_seen = new.effect() == ModRef::READ && !is_overwritten;
            is_overwritten |= old.effect() == ModRef::WRITE && old.meets(&new);
            let is_same_run = old.inst == inst && old.iteration == new.iteration;
            // Accesses of different objects only test "must alias", so a sample of them will do.
            let is_near = old.access.object == access.object || history.events.len().is_multiple_of(8);
            if is_near && !is_same_run && (old.effect() | new.effect()).contains(ModRef::WRITE) {
                if old.iteration == new.iteration {
                    self.compare(old, &new, Question { trips: Trips::Same, uses_type_tags: is_seen })?;
                }
                self.compare(old, &new, Question { trips: Trips::Any, uses_type_tags: is_seen })?;
            }
        }
        history.events.push(new);
        Ok(())
    }

    fn compare(&mut self, old: &Event, new: &Event, question: Question) -> Result<(), Wrong> {
        let (func, Question { trips, uses_type_tags }) = (self.func, question);
        let location =
            |inst| Location::of(func, inst).map(|it| if uses_type_tags { it } else { it.without_type_tag() });
        let (meet, distance) = (old.meets(new), new.access.address.wrapping_sub(old.access.address) as i64);
        let wrong = |answer, first: &Event, second: &Event| {
            let reality =
                format!("with {trips:?} trips, the later access starts {distance} bytes after the earlier");
            Err(Wrong {
                analysis: "alias analysis",
                answer,
                subjects: vec![first.inst.into(), second.inst.into()],
                reality,
            })
        };
        if let (Some(first), Some(second)) = (location(old.inst), location(new.inst)) {
            let ask = || self.analysis.alias(&first, &second, trips);
            match *self.aliases.entry((old.inst, new.inst, question)).or_insert_with(ask) {
                Alias::No(_) if meet => return wrong("no alias", old, new),
                Alias::Must if distance != 0 => return wrong("must alias", old, new),
                Alias::Partial(offset) if !meet || offset.is_some_and(|offset| offset != distance) => {
                    return wrong("partial alias", old, new);
                }
                _ => {}
            }
        }
        for (first, second) in [(old, new), (new, old)].into_iter().filter(|_| meet) {
            let ask = || match location(second.inst) {
                Some(location) => self.analysis.mod_ref(first.inst, &location, trips),
                None => self.analysis.mod_ref_between(first.inst, second.inst, trips),
            };
            if !self
                .effects
                .entry((first.inst, second.inst, question))
                .or_insert_with(ask)
                .contains(first.effect())
            {
                return wrong(
                    if first.effect() == ModRef::READ { "no read" } else { "no write" },
                    first,
                    second,
                );
            }
        }
        Ok(())
    }
}
