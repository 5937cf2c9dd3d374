//! The questions about one body, and their caches.

use std::ops::{ControlFlow, Range};

use llume_flow::Flow;
use llume_ir::{Attr, Captures, Components, Func, InstId, Step, Value, View};
use rustc_hash::FxHashMap;

use crate::sites::{self, Site};
use crate::table::CaptureTable;
use crate::walk::Walker;
use crate::{Escape, Link, Way, explain};

/// How many uses may be followed for each instruction of the body, by all pointers together. Only many
/// pointers that flow into the same values with many uses come near it.
const STEPS_PER_INSTRUCTION: usize = 64;

/// Answers where the arguments and instruction results of one body are captured.
///
/// Each answer is about the given value and what is based on it, not about other copies of the same
/// pointer. A constant or global counts as captured from the start.
pub struct CaptureTracker<'a> {
    func: Func<'a>,
    table: Option<CaptureTable>,
    walker: Walker,
    /// `None` for a pointer that was met after the budget was spent.
    site_ranges: FxHashMap<Value, Option<Range<usize>>>,
    sites: Vec<Site>,
    /// Whether control can go from after any escape back to before any instruction, by `longjmp` or by resuming.
    is_reentered: Option<bool>,
}

/// Whether a pointer may have been captured at some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Captured {
    /// It has not.
    No,
    /// It may have been, by this use.
    By(Escape),
    /// It is a constant, or the body has too many tangled pointers to follow each.
    Untracked,
}

/// An `icmp eq` or `icmp ne` that can see the address of an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Observer {
    /// The compare. It is listed twice if both of its operands may be based on the object.
    pub compare: InstId,
    /// The operand that may be based on the object.
    pub pointer: Value,
    /// How that operand stands to the object.
    pub link: Link,
    /// The other operand.
    pub other: Value,
}

impl<'a> CaptureTracker<'a> {
    /// A tracker that has done no work yet.
    pub fn new(func: Func<'a>) -> Self {
        let (site_ranges, sites, walker) = Default::default();
        Self { func, table: None, walker, site_ranges, sites, is_reentered: None }
    }

    /// What the function may capture of a pointer, through its result and otherwise. The first call
    /// finds this for all pointers of the body, in linear time.
    pub fn captures(&mut self, pointer: Value) -> Captures {
        self.table.get_or_insert_with(|| CaptureTable::new(self.func)).get(self.func, pointer)
    }

    /// The nearest use that lets out any of `components`, also by returning it.
    pub fn escape(&mut self, pointer: Value, components: Components) -> Captured {
        if !self.captures(pointer).overall().intersects(components) {
            return Captured::No;
        }
        let is_it = |escape: Escape| escape.components.intersects(components).then_some(escape);
        self.find(pointer, is_it).err().unwrap_or(Captured::No)
    }

    /// Whether any of `components` may have got out before `inst` starts, on this or an earlier iteration.
    pub fn captured_before(
        &mut self,
        flow: &Flow,
        pointer: Value,
        inst: InstId,
        components: Components,
    ) -> Captured {
        self.captured_at(flow, pointer, components, |point| flow.may_reach(point, inst))
    }

    /// Whether any of `components` may have got out by the time that `inst` ends.
    pub fn captured_by_end_of(
        &mut self,
        flow: &Flow,
        pointer: Value,
        inst: InstId,
        components: Components,
    ) -> Captured {
        self.captured_at(flow, pointer, components, |point| point == inst || flow.may_reach(point, inst))
    }

    /// Whether any of `components` may get out while the function still runs.
    pub fn captured_within(&mut self, flow: &Flow, pointer: Value, components: Components) -> Captured {
        self.captured_at(flow, pointer, components, |_| true)
    }

    /// The last instruction that is or dominates every use that lets out any of `components`, apart
    /// from the returns of a function that is no coroutine. It is `None` if there is no such use.
    pub fn earliest_escape(&mut self, flow: &Flow, pointer: Value, components: Components) -> Option<InstId> {
        let Some(range) = self.sites(flow, pointer) else {
            let captured = self.captured_while_running(pointer).intersects(components);
            return self.func.first_inst(self.func.entry()).filter(|_| captured);
        };
        let points = self.sites[range].iter().filter(|site| site.lets_out(components)).map(|site| site.point);
        points.reduce(|first, second| sites::common_point(flow, first, second))
    }

    /// Every equality compare that can see the address of `object`, if nothing else can. Whoever picks
    /// an address for the object must make all of them agree.
    ///
    /// # Errors
    /// The other use that lets the address or the provenance out. Learning only that the object is not
    /// null does not count.
    pub fn observers(&mut self, object: Value) -> Result<Vec<Observer>, Captured> {
        let func = self.func;
        let mut compares = Vec::new();
        self.find(object, |escape| match func.view(escape.at.user) {
            View::ICmp { predicate, .. } if predicate.is_equality() => {
                compares.push(escape);
                None
            }
            _ => (escape.components != Components::ADDRESS_IS_NULL).then_some(escape),
        })?;
        compares.sort_by_key(|escape| (escape.at.user, escape.at.operand, std::cmp::Reverse(escape.link)));
        compares.dedup_by_key(|escape| escape.at);
        let observer = |Escape { at, link, .. }| {
            let operands = func.operands(at.user);
            Observer {
                compare: at.user,
                pointer: operands[at.operand],
                link,
                other: operands[1 - at.operand],
            }
        };
        Ok(compares.into_iter().map(observer).collect())
    }

    /// The steps from `pointer` to one of its escapes.
    pub fn explain(&self, pointer: Value, escape: Escape) -> Vec<Step> {
        let mut walker = Walker::default();
        let _ = walker.walk(self.func, pointer, |found| match found.at == escape.at {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        });
        let trail = walker.trail(pointer, self.func.operands(escape.at.user)[escape.at.operand]);
        let passages = trail.into_iter().filter_map(|inst| explain::passage(self.func, pointer, inst));
        passages.chain([escape.step(self.func)]).collect()
    }

    fn captured_while_running(&mut self, pointer: Value) -> Components {
        let captures = self.captures(pointer);
        if is_coroutine(self.func) { captures.overall() } else { captures.other }
    }

    fn captured_at(
        &mut self,
        flow: &Flow,
        pointer: Value,
        components: Components,
        comes_first: impl Fn(InstId) -> bool,
    ) -> Captured {
        let Some(range) = self.sites(flow, pointer) else {
            let captured = self.captured_while_running(pointer).intersects(components);
            return if captured { Captured::Untracked } else { Captured::No };
        };
        let mut sites = self.sites[range].iter().filter(|site| site.lets_out(components)).peekable();
        let Some(&&first) = sites.peek() else { return Captured::No };
        match sites.find(|site| comes_first(site.point)) {
            Some(site) => Captured::By(site.escape),
            None if *self
                .is_reentered
                .get_or_insert_with(|| is_coroutine(self.func) || self.func.calls_returns_twice()) =>
            {
                Captured::By(first.escape)
            }
            None => Captured::No,
        }
    }

    fn sites(&mut self, flow: &Flow, pointer: Value) -> Option<Range<usize>> {
        if let Some(known) = self.site_ranges.get(&pointer) {
            return known.clone();
        }
        let (mut escapes, func) = (Vec::new(), self.func);
        let walked = self.find(pointer, |escape| {
            escapes.extend(Some(escape).filter(|escape| escape.how != Way::Returned || is_coroutine(func)));
            None
        });
        let start = self.sites.len();
        sites::summarize(flow, &mut escapes, &mut self.sites);
        let range = walked.ok().map(|()| start..self.sites.len());
        self.site_ranges.insert(pointer, range.clone());
        range
    }

    /// Fails with the first escape that `pick` returns.
    fn find(
        &mut self,
        pointer: Value,
        mut pick: impl FnMut(Escape) -> Option<Escape>,
    ) -> Result<(), Captured> {
        if !pointer.is_local() || self.walker.steps > STEPS_PER_INSTRUCTION * self.func.local_capacity() {
            return Err(Captured::Untracked);
        }
        let picked = |escape| pick(escape).map_or(ControlFlow::Continue(()), ControlFlow::Break);
        self.walker
            .walk(self.func, pointer, picked)
            .break_value()
            .map_or(Ok(()), |escape| Err(Captured::By(escape)))
    }
}

/// A coroutine returns when it is first suspended, and goes on after that.
fn is_coroutine(func: Func) -> bool {
    func.attrs().has(Attr::PresplitCoroutine)
}

impl Captured {
    /// Whether the pointer is sure not to have been captured.
    pub fn is_no(self) -> bool {
        self == Captured::No
    }
}
