//! Finds the accesses of a loop that may touch something, without asking about each.
//!
//! The index only rules accesses out in bulk: by object, by tags, and by offset from a common base. Each that
//! is left gets the ordinary query. Where that keeps saying no, the index runs out of its budget, and
//! takes the accesses that it has not looked at to conflict.

use std::ops::{ControlFlow, Range};

use llume_flow::LoopId;
use llume_ir::{Components, InstId, ModRef};

use crate::bucket::{Bucket, List, OffsetRange};
use crate::catalog::Catalog;
use crate::footprint::{Footprint, Frame};
use crate::origins::Root;
use crate::{AliasAnalysis, Location, Probe, Trips};

/// So many accesses are asked about one by one before the rest are sorted. Most searches end by then.
const FEW: usize = 24;
/// What each access and each search adds to the number of fruitless steps that all searches may take.
const STEPS_EACH: usize = 32;
const STEPS_AT_FIRST: usize = 8192;
/// Calls with many pointer arguments cost a step for so many pairs of them, whatever the answer.
const PAIRS_PER_STEP: usize = 16;
/// And a query costs a step for so many inputs of phis and selects.
const CASES_PER_STEP: usize = 2;

/// The memory accesses among some instructions of one body.
pub struct AccessIndex {
    positions: Vec<u32>,
    footprints: Vec<Footprint>,
    /// The reads, and the writes.
    kinds: [(List, Option<Catalog>); 2],
    /// The last search that has dealt with each access.
    seen: Vec<u32>,
    searches: u32,
    budget: usize,
}

enum Stop<B> {
    Asked(B),
    OutOfBudget,
}

#[derive(Clone)]
enum Sought {
    Location(Location),
    Footprint(Footprint),
}

struct Search<'s, 'a, F> {
    analysis: &'s mut AliasAnalysis<'a>,
    positions: &'s [u32],
    footprints: &'s [Footprint],
    seen: &'s mut [u32],
    number: u32,
    budget: &'s mut usize,
    probe: Sought,
    id: LoopId,
    range: Range<u32>,
    wanted: ModRef,
    visit: F,
}

impl AccessIndex {
    /// Indexes instructions by their positions in `insts`. Those that touch no memory take no room.
    pub fn new(analysis: &mut AliasAnalysis, insts: impl IntoIterator<Item = InstId>) -> Self {
        let (mut positions, mut footprints) = (Vec::new(), Vec::new());
        let mut kinds: [(List, _); 2] = Default::default();
        for (position, inst) in (0..).zip(insts) {
            if analysis.func.mod_ref(inst).is_empty()
                && analysis.func.call(inst).is_none_or(|call| !call.returns_twice())
            {
                continue;
            }
            let footprint = analysis.footprint(inst);
            for (kind, (list, _)) in [ModRef::READ, ModRef::WRITE].into_iter().zip(&mut kinds) {
                if footprint.overall().intersects(kind) {
                    list.push(footprints.len() as u32);
                }
            }
            positions.push(position);
            footprints.push(footprint);
        }
        let (seen, budget) = (vec![0; footprints.len()], STEPS_AT_FIRST + STEPS_EACH * footprints.len());
        Self { positions, footprints, kinds, seen, searches: 0, budget }
    }

    /// Shows `visit` the position and instruction of each access that may read or write `probe`, as `wanted`
    /// says, on any iteration of the loop `id`. Each comes once, in a fixed order that is not that of the positions.
    ///
    /// The positions `within` must all be in the loop, and the probe's operands must be the same on every iteration.
    pub fn visit<B>(
        &mut self,
        analysis: &mut AliasAnalysis,
        probe: Probe,
        id: LoopId,
        within: Range<u32>,
        wanted: ModRef,
        visit: impl FnMut(u32, InstId) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.searches += 1;
        self.budget += STEPS_EACH;
        let is_constant = matches!(&probe, Probe::Location(location) if analysis.is_constant(location));
        let number_at = |position| self.positions.partition_point(|&known| known < position) as u32;
        let mut search = Search {
            probe: match probe {
                Probe::Location(location) => Sought::Location(location),
                Probe::Instruction(inst) => Sought::Footprint(analysis.footprint(inst).without_type_tags()),
            },
            range: number_at(within.start)..number_at(within.end),
            analysis,
            positions: &self.positions,
            footprints: &self.footprints,
            seen: &mut self.seen,
            number: self.searches,
            budget: &mut self.budget,
            id,
            wanted,
            visit,
        };
        for (kind, (list, catalog)) in [ModRef::READ, ModRef::WRITE].into_iter().zip(&mut self.kinds).rev() {
            if !wanted.intersects(kind) || kind.writes() && is_constant {
                continue;
            }
            let candidates = list.within(&search.range);
            match search.run(candidates, catalog, kind) {
                ControlFlow::Continue(()) => {}
                ControlFlow::Break(Stop::Asked(result)) => return ControlFlow::Break(result),
                ControlFlow::Break(Stop::OutOfBudget) => {
                    candidates.iter().try_for_each(|&access| search.assume_conflict(access as usize))?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl<B, F: FnMut(u32, InstId) -> ControlFlow<B>> Search<'_, '_, F> {
    fn run(
        &mut self,
        candidates: &[u32],
        catalog: &mut Option<Catalog>,
        kind: ModRef,
    ) -> ControlFlow<Stop<B>> {
        if candidates.len() <= FEW || catalog.is_none() {
            self.test_each(&candidates[..candidates.len().min(FEW)])?;
        }
        if candidates.len() <= FEW {
            return ControlFlow::Continue(());
        }
        let catalog = catalog.get_or_insert_with(|| Catalog::new(self.analysis, self.footprints, kind));
        self.test_list(&catalog.anywhere)?;
        let footprint = match self.probe.clone() {
            Sought::Location(location) => return self.look_up(candidates, catalog, &location),
            Sought::Footprint(footprint) if footprint.frame != Frame::Untouched => {
                return self.test_each(candidates);
            }
            Sought::Footprint(footprint) => footprint,
        };
        let matters = |access: ModRef| crate::mod_ref::conflicting(access).intersects(kind);
        if matters(footprint.hidden.overall()) {
            self.test_list(&catalog.hidden)?;
        }
        if matters(footprint.shared | footprint.errno) {
            let lists = [
                &catalog.shared,
                &catalog.errno,
                &catalog.unknown.all,
                &catalog.exposed.all,
                &catalog.private,
            ];
            lists.into_iter().try_for_each(|list| self.test_list(list))?;
        }
        let mut parts = footprint.parts.iter().filter(|part| matters(part.1));
        parts.try_for_each(|(location, _)| self.look_up(candidates, catalog, location))
    }

    fn look_up(
        &mut self,
        candidates: &[u32],
        catalog: &Catalog,
        location: &Location,
    ) -> ControlFlow<Stop<B>> {
        let (func, flow) = (self.analysis.func, self.analysis.flow);
        let offsets = OffsetRange::of(self.analysis, location);
        let header = func.first_inst(flow.loops().header(self.id)).expect("a header has a terminator");
        for root in self.analysis.roots(location.pointer) {
            if let Some(bucket) = catalog.objects.get(&root) {
                self.search_bucket(bucket, location, offsets.as_ref())?;
            }
            let is_exposed = match root {
                Root::Anything => return self.test_each(candidates),
                // Whatever can run before an access in the loop can run before its header.
                Root::Local(object) => {
                    if self
                        .analysis
                        .captures
                        .captured_by_end_of(flow, object, header, Components::PROVENANCE)
                        .is_no()
                    {
                        continue;
                    }
                    true
                }
                Root::Global(id) => !self.analysis.module.is_private(id),
                Root::Argument(_) | Root::Source(_) | Root::Outside => true,
            };
            self.test_list(&catalog.shared)?;
            if is_exposed {
                self.search_bucket(&catalog.unknown, location, offsets.as_ref())?;
            }
            if !root.is_identified() {
                self.search_bucket(&catalog.exposed, location, offsets.as_ref())?;
            }
            if self.analysis.may_be_errno(root, location) {
                self.test_list(&catalog.errno)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn search_bucket(
        &mut self,
        bucket: &Bucket,
        location: &Location,
        offsets: Option<&OffsetRange>,
    ) -> ControlFlow<Stop<B>> {
        let range = self.range.clone();
        if bucket.all.within(&range).len() <= bucket.groups.len() {
            return self.test_list(&bucket.all);
        }
        for group in &bucket.groups {
            self.spend(1)?;
            let (flow, trips) = (self.analysis.flow, Trips::Invariant(self.id));
            let accesses = group.all.within(&range);
            if accesses.is_empty() {
                continue;
            }
            // Tags do not overrule pointers that plainly overlap, so the probe's own shape is still searched.
            let are_apart = self.analysis.tags.separate(flow, &group.tags, &location.tags, trips).is_some();
            let own = offsets.and_then(|offsets| Some((offsets, group.run_of(&offsets.shape)?)));
            if let Some((offsets, run)) = own {
                for near in run.near(offsets, &range) {
                    self.spend(1)?;
                    near.iter().try_for_each(|entry| self.test(entry.2))?;
                }
            }
            if are_apart {
                continue;
            }
            if accesses.len() <= group.runs.len() {
                self.test_each(accesses)?;
                continue;
            }
            for run in group.runs.iter().filter(|&run| own.is_none_or(|(_, own)| !std::ptr::eq(run, own))) {
                self.spend(1)?;
                self.test_list(&run.all)?;
            }
        }
        ControlFlow::Continue(())
    }

    fn test_list(&mut self, list: &List) -> ControlFlow<Stop<B>> {
        self.test_each(list.within(&self.range))
    }

    fn test_each(&mut self, accesses: &[u32]) -> ControlFlow<Stop<B>> {
        accesses.iter().try_for_each(|&access| self.test(access))
    }

    fn test(&mut self, access: u32) -> ControlFlow<Stop<B>> {
        let access = access as usize;
        if self.seen[access] == self.number {
            return ControlFlow::Continue(());
        }
        let (footprint, trips) = (&self.footprints[access], Trips::Invariant(self.id));
        let probe_parts = if let Sought::Footprint(probe) = &self.probe { probe.parts.len() } else { 1 };
        self.spend(footprint.parts.len() * probe_parts / PAIRS_PER_STEP)?;
        let cases_before = self.analysis.cases_tried;
        let touch = match &self.probe {
            Sought::Location(location) => self.analysis.touch(footprint, location, trips, self.wanted),
            Sought::Footprint(probe) => self.analysis.touch_between(footprint, probe, trips, self.wanted),
        };
        let steps = (self.analysis.cases_tried - cases_before) / CASES_PER_STEP;
        if touch.found.is_empty() {
            self.seen[access] = self.number;
            return self.spend(1 + steps);
        }
        *self.budget = self.budget.saturating_sub(steps);
        self.assume_conflict(access).map_break(Stop::Asked)
    }

    fn assume_conflict(&mut self, access: usize) -> ControlFlow<B> {
        if std::mem::replace(&mut self.seen[access], self.number) == self.number {
            return ControlFlow::Continue(());
        }
        (self.visit)(self.positions[access], self.footprints[access].inst)
    }

    fn spend(&mut self, steps: usize) -> ControlFlow<Stop<B>> {
        *self.budget = self.budget.saturating_sub(steps);
        if *self.budget == 0 { ControlFlow::Break(Stop::OutOfBudget) } else { ControlFlow::Continue(()) }
    }
}
