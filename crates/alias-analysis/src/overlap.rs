//! Compares two locations by their pointers.
//!
//! Pointers with one base are compared by their offsets, and others by their objects. Where neither
//! decides, a base that is a phi or select is replaced by each of its inputs in turn. An input may have been
//! computed on an earlier iteration, so its variables get a new [`Epoch`], and cancel only within that.

use llume_ir::{BlockId, InstId, Value, View};
use smallvec::SmallVec;

use crate::choices::{Choices, Drift};
use crate::distance::Distance;
use crate::{Alias, AliasAnalysis, Doubt, Extent, Location, Proof, Trips};
use llume_value_tracking::linear::Address;
use llume_value_tracking::linear::{Epoch, Linear, Reading, Term};

/// How many inputs of phis and selects one query may try. Their objects are always all compared.
const MOST_CASES: u32 = 96;

/// One of the two locations.
#[derive(Clone, Debug)]
pub(crate) struct Side {
    pub address: Address,
    /// That of the base.
    epoch: Epoch,
    pub extent: Extent,
}

struct Query {
    /// For each epoch but the present: the block that began it, and the epoch that it branched from.
    /// Values that dominate the block are the same in both.
    epochs: SmallVec<[(Option<BlockId>, Epoch); 8]>,
    cases_left: u32,
}

impl Query {
    fn begin_epoch(&mut self, block: Option<BlockId>, parent: Epoch) -> Epoch {
        self.epochs.push((block, parent));
        Epoch(self.epochs.len() as u16)
    }
}

/// A replacement for the base of a side: a pointer, and the epoch that it is from.
#[derive(Clone, Copy)]
struct Input {
    pointer: Value,
    epoch: Epoch,
    /// With the variable that counts its steps.
    drift: Option<(Drift, InstId)>,
}

impl Input {
    fn plain(pointer: Value, epoch: Epoch) -> Input {
        Input { pointer, epoch, drift: None }
    }
}

impl AliasAnalysis<'_> {
    pub(crate) fn compare_pointers(&mut self, a: &Location, b: &Location, trips: Trips) -> Alias {
        if a.extent.most() == Some(0) || b.extent.most() == Some(0) {
            return Alias::No(Proof::Empty);
        }
        let mut query = Query { epochs: SmallVec::new(), cases_left: MOST_CASES };
        let now = Epoch::default();
        let (of_a, of_b) = match trips {
            Trips::Same | Trips::Invariant(_) => (now, now),
            Trips::Of(id) => (now, query.begin_epoch(Some(self.flow.loops().header(id)), now)),
            // What is on no cycle is of the present, and made of the last iteration's values. Neither side need be.
            Trips::Any => (query.begin_epoch(None, now), query.begin_epoch(None, now)),
        };
        let (a, b) = (self.side(&query, a, of_a), self.side(&query, b, of_b));
        self.compare(&mut query, &a, &b)
    }

    fn side(&mut self, query: &Query, location: &Location, epoch: Epoch) -> Side {
        let mut address = self.addresses.of(self.func, location.pointer);
        for term in &mut address.offset.terms {
            term.epoch = self.epoch_of(query, term.variable, epoch);
            term.at = location.at;
        }
        Side { epoch: self.epoch_of(query, address.base, epoch), address, extent: location.extent }
    }

    /// The oldest epoch in which `value` is what it is in `epoch`.
    fn epoch_of(&self, query: &Query, value: Value, mut epoch: Epoch) -> Epoch {
        let block = value.as_inst().filter(|_| epoch.0 > 0).map(|inst| self.func.block_of(inst));
        let Some(block) = block.filter(|&block| self.flow.on_cycle(block)) else { return Epoch::default() };
        while let Some(&(Some(start), parent)) = query.epochs.get(usize::from(epoch.0).wrapping_sub(1))
            && self.flow.dom().strictly_dominates(block, start)
        {
            epoch = parent;
        }
        epoch
    }

    fn compare(&mut self, query: &mut Query, a: &Side, b: &Side) -> Alias {
        let (base_a, base_b) = (a.address.base, b.address.base);
        if base_a == base_b && a.epoch == b.epoch {
            return self.compare_offsets(a, b);
        }
        let doubt = match self.compare_objects(a, b) {
            Ok(proof) => return Alias::No(proof),
            Err(doubt) => doubt,
        };
        let func = self.func;
        let choice = |base: Value| {
            let inst = base.as_inst().filter(|&inst| func.cx.is_ptr(func.ty(inst)))?;
            let is_choice = matches!(func.view(inst), View::Phi { .. } | View::Select { .. });
            Some((
                is_choice.then(|| self.flow.cfg().rpo_index(func.block_of(inst)))??,
                func.sequence_number(inst),
                inst,
            ))
        };
        let cases = match (choice(base_a), choice(base_b)) {
            (Some((.., first)), Some((.., second)))
                if let Some(pairs) = self.paired_inputs(query, (first, a), (second, b)) =>
            {
                pairs
            }
            // The later one may be made of the earlier.
            (first @ Some((.., inst)), second) if first >= second => {
                self.inputs(query, inst, a.epoch).into_iter().map(|input| (Some(input), None)).collect()
            }
            (_, Some((.., inst))) => {
                self.inputs(query, inst, b.epoch).into_iter().map(|input| (None, Some(input))).collect()
            }
            _ => return Alias::May(doubt),
        };
        let mut answer = None;
        for (for_a, for_b) in cases {
            let Some(left) = query.cases_left.checked_sub(1) else { return Alias::May(doubt) };
            query.cases_left = left;
            self.cases_tried += 1;
            let (a, b) = (self.substitute(query, a, for_a), self.substitute(query, b, for_b));
            answer = Some(match (answer, self.compare(query, &a, &b)) {
                (_, Alias::May(doubt)) => return Alias::May(doubt),
                (None, case) | (Some(Alias::No(_)), case @ Alias::No(_)) => case,
                (Some(Alias::No(_)), _) | (_, Alias::No(_)) => return Alias::May(doubt),
                (Some(so_far), case) if so_far == case => case,
                _ => Alias::Partial(None),
            });
        }
        answer.unwrap_or(Alias::May(doubt))
    }

    fn compare_offsets(&mut self, a: &Side, b: &Side) -> Alias {
        let mut gap = a.address.offset.clone();
        gap.add(-1, &b.address.offset);
        let unsure = Alias::May(Doubt::SameObject(a.address.base));
        let width =
            self.func.cx.index_bits(self.func.type_of(a.address.base)).map_or(64, |width| width.min(64));
        let distances = [Some(self.distance(&gap, width)), self.related_distance(&gap, width)];
        let mut constant = distances.iter().flatten().find_map(Distance::constant);
        // A condition may pin a variable where an access runs, but `Must` lets one pointer stand for the other anywhere.
        if constant.is_some() && !gap.terms.is_empty() {
            gap.terms.iter_mut().for_each(|term| term.at = None);
            constant = self
                .distance(&gap, width)
                .constant()
                .or(self.related_distance(&gap, width).and_then(|it| it.constant()));
        }
        let lies_after = |later: &Side, earlier: &Side| {
            let offset =
                Some(&earlier.address.offset).filter(|offset| offset.terms.is_empty() && !offset.may_wrap);
            let end = offset.and_then(|offset| offset.constant.checked_add_unsigned(earlier.extent.most()?));
            end.is_some_and(|end| later.address.floor >= Some(end))
        };
        if constant == Some(0) {
            Alias::Must
        } else if a.extent == Extent::Around || b.extent == Extent::Around {
            unsure
        } else if lies_after(a, b)
            || lies_after(b, a)
            || distances
                .iter()
                .flatten()
                .any(|distance| !distance.may_overlap(a.extent.most(), b.extent.most()))
        {
            Alias::No(Proof::Offsets)
        } else if let (Extent::Exactly(size_a), Extent::Exactly(size_b)) = (a.extent, b.extent)
            && (constant.is_some()
                || self.module.builtins().object_size(self.func, a.address.base) == Some(size_a.max(size_b)))
        {
            Alias::Partial(constant.and_then(i64::checked_neg))
        } else {
            unsure
        }
    }

    /// The inputs of a phi or select, up to one more than can be tried.
    fn inputs(&mut self, query: &mut Query, choice: InstId, epoch: Epoch) -> SmallVec<[Input; 4]> {
        if let View::Select { if_true, if_false, .. } = self.func.view(choice) {
            return [if_true, if_false].into_iter().map(|pointer| Input::plain(pointer, epoch)).collect();
        }
        let choices = self.choices(choice);
        let epoch = query.begin_epoch(Some(self.func.block_of(choice)), epoch);
        let drift = choices.drift.map(|drift| (drift, choice));
        let inputs = choices.inputs.iter().take(MOST_CASES as usize + 1);
        inputs.map(|&(pointer, _)| Input { pointer, epoch, drift }).collect()
    }

    /// The inputs of two phis or selects that always choose alike.
    fn paired_inputs(&mut self, query: &mut Query, a: (InstId, &Side), b: (InstId, &Side)) -> Option<Cases> {
        let (func, (first, a), (second, b)) = (self.func, a, b);
        match (func.view(first), func.view(second)) {
            (
                View::Select { condition, if_true, if_false },
                View::Select { condition: other, if_true: other_true, if_false: other_false },
            ) if condition == other
                && !func.cx.is_undef(condition)
                && self.epoch_of(query, condition, a.epoch) == self.epoch_of(query, other, b.epoch) =>
            {
                let pair = |x, y| (Some(Input::plain(x, a.epoch)), Some(Input::plain(y, b.epoch)));
                Some([pair(if_true, other_true), pair(if_false, other_false)].into_iter().collect())
            }
            (View::Phi { .. }, View::Phi { .. })
                if func.block_of(first) == func.block_of(second) && a.epoch == b.epoch =>
            {
                let (mut of_a, mut of_b) = (self.choices(first), self.choices(second));
                let by_edge = |choices: &Choices| choices.inputs.iter().all(|input| input.1.is_some());
                if [first, second].iter().any(|&phi| func.incoming(phi).len() > MOST_CASES as usize) {
                    return None;
                }
                if of_a.drift.is_some() != of_b.drift.is_some() && self.is_made_of_other_phi(first, second) {
                    (of_a, of_b) = (self.plain_choices(first).into(), self.plain_choices(second).into());
                } else if !by_edge(&of_a) || !by_edge(&of_b) || of_a.drift.is_some() != of_b.drift.is_some() {
                    return None;
                }
                let epoch = query.begin_epoch(Some(func.block_of(first)), a.epoch);
                let in_step = [of_a.drift, of_b.drift].iter().flatten().all(|drift| drift.once_an_iteration);
                let drift_a = of_a.drift.map(|drift| (drift, first));
                let drift_b = of_b.drift.map(|drift| (drift, if in_step { first } else { second }));
                let pair = |&(pointer, edge): &(Value, _)| {
                    let (other, _) = *of_b.inputs.iter().find(|input| input.1 == edge)?;
                    Some((
                        Some(Input { pointer, epoch, drift: drift_a }),
                        Some(Input { pointer: other, epoch, drift: drift_b }),
                    ))
                };
                of_a.inputs.iter().map(pair).collect()
            }
            _ => None,
        }
    }

    /// Whether on some edge both phis take an offset from the same one of them.
    fn is_made_of_other_phi(&mut self, first: InstId, second: InstId) -> bool {
        let func = self.func;
        let is_either = |base: Value| base == first.into() || base == second.into();
        func.incoming(first).iter().any(|(value, edge)| {
            let base = self.addresses.of(func, value).base;
            is_either(base)
                && func
                    .incoming(second)
                    .value_for(edge)
                    .is_some_and(|other| self.addresses.of(func, other).base == base)
        })
    }

    fn substitute(&mut self, query: &Query, side: &Side, input: Option<Input>) -> Side {
        let Some(input) = input else { return side.clone() };
        let mut inner = self.side(query, &Location::new(input.pointer, side.extent), input.epoch);
        inner.address.advance(&side.address);
        if let Some((drift, counter)) = input.drift {
            let least = if drift.one_way { 0 } else { i64::MIN };
            let steps = Term { epoch: input.epoch, least, ..Term::new(counter.into(), Reading::Steps) };
            inner
                .address
                .offset
                .add(drift.stride, &Linear { may_wrap: drift.may_wrap, ..Linear::variable(steps) });
            inner.address.in_bounds &= drift.in_bounds;
            inner.address.floor = None;
        }
        inner
    }
}

/// What to put in place of each side's base, if anything.
type Cases = SmallVec<[(Option<Input>, Option<Input>); 2]>;
