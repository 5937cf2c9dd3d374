//! Finds the [`Choices`] of a phi, by following what a loop derives from it back to the phi.

use std::rc::Rc;

use llume_ir::{InstId, Value, View};
use smallvec::SmallVec;

use crate::AliasAnalysis;
use crate::choices::{Choices, Drift};
use crate::distance::gcd;

/// How many pointers within a loop are followed back to its header's phi.
const MOST_STEPS: usize = 64;

impl AliasAnalysis<'_> {
    pub(crate) fn choices(&mut self, phi: InstId) -> Rc<Choices> {
        if let Some(known) = self.choices.get(&phi) {
            return Rc::clone(known);
        }
        let choices = self.recurrence(phi).unwrap_or_else(|| self.plain_choices(phi));
        Rc::clone(self.choices.entry(phi).or_insert(Rc::new(choices)))
    }

    pub(crate) fn plain_choices(&self, phi: InstId) -> Choices {
        let reachable =
            self.func.incoming(phi).iter().filter(|&(_, from)| self.flow.cfg().is_reachable(from));
        Choices { inputs: reachable.map(|(value, from)| (value, Some(from))).collect(), drift: None }
    }

    /// The choices of a phi that comes back to itself.
    fn recurrence(&mut self, phi: InstId) -> Option<Choices> {
        let (func, flow) = (self.func, self.flow);
        let header = func.block_of(phi);
        let width = func.cx.index_bits(func.ty(phi)).filter(|&width| width <= 64 && flow.on_cycle(header))?;
        let mut inputs = SmallVec::new();
        let mut work = SmallVec::<[Value; 8]>::new();
        for (value, from) in func.incoming(phi).iter().filter(|&(_, from)| flow.cfg().is_reachable(from)) {
            if !flow.dom().dominates(header, from) {
                inputs.push((value, Some(from)));
            } else if !work.contains(&value) {
                work.push(Some(value).filter(|_| work.len() < MOST_STEPS)?);
            }
        }
        let mut drift = Drift {
            stride: 0,
            one_way: true,
            once_an_iteration: work.len() == 1,
            may_wrap: false,
            in_bounds: true,
        };
        let (mut stride, mut rises, mut falls, mut comes_back) = (0, false, false, false);
        let mut next = 0;
        while let Some(&value) = work.get(next) {
            next += 1;
            let address = self.addresses.of(func, value);
            let step = self.distance(&address.offset, width);
            stride = gcd(stride, step.common_factor());
            rises |= step.high().is_none_or(|high| high > 0);
            falls |= step.low().is_none_or(|low| low < 0);
            drift.may_wrap |= address.offset.may_wrap;
            drift.in_bounds &= address.in_bounds;
            drift.once_an_iteration &= address.base == phi.into() && address.offset.terms.is_empty();
            let inner =
                address.base.as_inst().filter(|&inst| flow.dom().dominates(header, func.block_of(inst)));
            let mut follow = |value| {
                if !work.contains(&value) {
                    work.push(value);
                }
                (work.len() <= MOST_STEPS).then_some(())
            };
            match inner.map(|inst| (inst, func.view(inst))) {
                Some((inst, _)) if inst == phi => comes_back = true,
                Some((inst, View::Phi { incoming })) if func.block_of(inst) != header => {
                    incoming.values().try_for_each(follow)?;
                }
                Some((_, View::Select { if_true, if_false, .. })) => follow(if_true).and(follow(if_false))?,
                _ => inputs.push((address.base, None)),
            }
        }
        drift.stride = i64::try_from(if falls && !rises { -stride } else { stride }).ok()?;
        drift.one_way = !(rises && falls);
        comes_back.then_some(Choices { inputs, drift: Some(drift) })
    }
}
