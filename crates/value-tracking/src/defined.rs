//! Proves that a value is not undef, or not poison.
//!
//! There are two kinds of proof. A value is well defined if its instruction makes neither undef nor
//! poison from operands that are well defined in turn, on cycles too. And it is well defined
//! wherever the program has used it, or is sure to use it, in a way that would otherwise be
//! undefined behaviour. Memory and calls are not looked into.

use llume_ir::{BinOp, CastOp, Flags, Func, InstId, Op, Place, Reason, Step, Value, ValueKind, View};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::demands::Demands;
use crate::domain::NoWrap;
use crate::poison::{self, Requires};
use crate::scopes::Point;
use crate::solver::{Facts, Rules};
use crate::{Definedness, ValueTracker, promises};

llume_ir::reasons! {
    DEPENDS "computed-from" "its value is computed from {}";
    ARGUMENT "argument-may-be-undefined" "the caller may pass undef or poison for {}",
        "mark the parameter `noundef`";
    LOADED "memory-may-be-undefined" "{} is read from memory that may be uninitialized or hold poison",
        "mark the load `!noundef`";
    RETURNED "result-may-be-undefined" "the call that gives {} may return undef or poison",
        "mark the result `noundef`";
    PROMISE "promise-makes-poison" "{} is poison if one of its flags or attributes does not hold",
        "drop the flag or attribute";
    PARTIAL "operation-makes-poison" "{} is poison for operands that are out of range";
    OPAQUE "value-may-be-undefined" "{} may be undef or poison";
}

impl Definedness {
    fn given(self, demand: Option<Requires>) -> Self {
        match demand {
            None => self,
            Some(Requires::NotPoison) => Self { poison: None, ..self },
            Some(Requires::WellDefined) => Self::WELL_DEFINED,
        }
    }

    /// The chain from `value`, which `user` uses, to the root cause. It is empty if there is none.
    pub fn steps(self, f: Func<'_>, value: Value, user: InstId) -> Vec<Step> {
        let Some(root) = self.poison.or(self.undef) else { return Vec::new() };
        let (place, reason) = match root.kind() {
            ValueKind::Arg(arg) => (Place::Arg(f.id(), arg), &ARGUMENT),
            ValueKind::Inst(inst) => (f.place(inst), creation_reason(f, inst)),
            _ => (f.place(value.as_inst().unwrap_or(user)), &OPAQUE),
        };
        let link = value
            .as_inst()
            .filter(|_| value != root)
            .map(|inst| Step::new(f.place(inst), &DEPENDS).about(root));
        link.into_iter().chain([Step::new(place, reason).about(root)]).collect()
    }
}

fn creation_reason(f: Func<'_>, inst: InstId) -> &'static Reason {
    match f.op(inst) {
        Op::Load(_) => &LOADED,
        Op::Call(_) if poison::can_create_undef(f, inst) => &RETURNED,
        _ if poison::has_poison_promise(f, inst) => &PROMISE,
        _ if poison::is_partial(f, inst) => &PARTIAL,
        _ => &OPAQUE,
    }
}

/// Undef and poison.
impl ValueTracker<'_> {
    /// Whether `value` is neither undef nor poison at `at`.
    pub fn is_well_defined(&mut self, value: Value, at: InstId) -> bool {
        self.definedness(value, at).is_well_defined()
    }

    /// Whether `value` may be undef or poison at `at`, in an execution with defined behaviour.
    pub fn definedness(&mut self, value: Value, at: InstId) -> Definedness {
        let cached = self.definedness_at_definition(value);
        if cached.is_well_defined() || !value.is_local() {
            return cached;
        }
        let Some(point) = Point::before(self.flow, at) else { return cached };
        // More may have been demanded of the values that this one was computed from, since then.
        let mut result = Definedness::WELL_DEFINED;
        let (mut pending, mut seen) = (SmallVec::<[_; 8]>::from_elem((value, None), 1), FxHashSet::default());
        while let Some((value, demand)) = pending.pop() {
            let demand = demand.max(self.demand(value, point));
            let own = self.definedness_at_definition(value).given(demand);
            let adds = result.or(own) != result;
            match value.as_inst().filter(|&inst| adds && !self.f.op(inst).is_phi()) {
                Some(inst)
                    if own.undef != Some(value) && own.poison != Some(value) && self.budget.spend() =>
                {
                    let demand = own.poison.is_none().then_some(Requires::NotPoison);
                    let operands = sources(self.f, inst).map(|operand| (operand, demand));
                    pending.extend(operands.filter(|&visit| seen.insert(visit)));
                }
                _ => result = result.or(own),
            }
        }
        Definedness { undef: cached.undef.and(result.undef), poison: cached.poison.and(result.poison) }
    }

    fn definedness_at_definition(&mut self, value: Value) -> Definedness {
        let Some(inst) = value.as_inst() else { return self.definedness_of_input(value) };
        if poison::is_result_well_defined(self.f, inst) {
            return Definedness::WELL_DEFINED;
        }
        let mut solver = std::mem::take(&mut self.defined);
        let result = solver.solve(self.f.body, inst, &mut DefinedRules(self));
        self.defined = solver;
        result
    }

    fn definedness_of_input(&mut self, value: Value) -> Definedness {
        match value.as_arg() {
            Some(arg) if self.f.arg_attrs(arg).forbids_undef() => Definedness::WELL_DEFINED,
            Some(_) => Definedness::unknown(value).given(self.demand(value, Point::start_of(0))),
            None => poison::constant_definedness(self.f.cx, value),
        }
    }

    fn demand(&mut self, value: Value, point: Point) -> Option<Requires> {
        let key = self.f.local_index(value)?;
        self.demands.get_or_insert_with(|| Demands::new(self.flow)).at(key, point)
    }

    /// Whether the ranges of the operands rule out all that would make `inst` create poison.
    fn stays_in_range(&mut self, inst: InstId) -> Option<bool> {
        let (f, flags) = (self.f, self.f.flags(inst));
        match f.view(inst) {
            View::Binary { op, lhs, rhs } if !op.is_float() && !flags.contains(Flags::EXACT) => {
                let (a, b) = (self.facts_at(lhs, inst)?, self.facts_at(rhs, inst)?);
                if op == BinOp::Or {
                    return Some(a.bits().possible() & b.bits().possible() == 0);
                }
                let count_fits = !op.is_shift() || b.unsigned_bounds().1 < a.width().into();
                Some(count_fits && a.never_wraps(op, &b, NoWrap::from(flags)))
            }
            View::Cast { op: CastOp::ZExt | CastOp::UiToFp, value } if flags == Flags::NNEG => {
                Some(self.facts_at(value, inst)?.is_non_negative())
            }
            View::Gep { source, base, indices } => {
                let start = self.origin(base).forward_offset()?;
                let added = poison::forward_offset(f.cx, source, indices)?;
                let object = self.origin(base).base;
                // An offset stays in bounds of an object that has since been freed.
                let promised = object.as_arg().map_or(0, |arg| f.arg_attrs(arg).dereferenceable());
                Some(
                    added == 0
                        || start.checked_add(added)?
                            <= promised.max(promises::object_size(f, object).unwrap_or(0)),
                )
            }
            _ => None,
        }
    }
}

/// The operands that the result is made of.
fn sources(f: Func<'_>, inst: InstId) -> impl Iterator<Item = Value> {
    let operands = match f.body.view(inst) {
        View::Call(call) => call.args,
        // A splat takes lane 0 and nothing else.
        View::ShuffleVector { lhs, mask, .. } if f.cx.is_zero(mask) => {
            match (lhs.as_inst(), f.definition(lhs)) {
                (Some(insert), Some((View::InsertElement { index, .. }, _))) if f.cx.is_zero(index) => {
                    &f.body.operands(insert)[1..2]
                }
                _ => &f.body.operands(inst)[..1],
            }
        }
        _ => f.body.operands(inst),
    };
    operands.iter().copied().filter(|operand| operand.as_block().is_none())
}

struct DefinedRules<'t, 'a>(&'t mut ValueTracker<'a>);

impl DefinedRules<'_, '_> {
    fn is_leaf(&self, inst: InstId) -> bool {
        let f = self.0.f;
        poison::is_result_well_defined(f, inst)
            || poison::can_create_undef(f, inst)
            || !self.0.is_reachable(inst)
    }

    /// `value` as `user` sees it.
    fn operand(&mut self, value: Value, user: InstId, facts: &Facts<Definedness>) -> Definedness {
        let known = value.as_inst().map_or_else(|| self.0.definedness_of_input(value), |inst| facts.of(inst));
        self.at(known, value, user)
    }

    fn at(&mut self, known: Definedness, value: Value, at: InstId) -> Definedness {
        if known.is_well_defined() {
            return known;
        }
        known.given(Point::before(self.0.flow, at).and_then(|point| self.0.demand(value, point)))
    }
}

impl Rules for DefinedRules<'_, '_> {
    type Fact = Definedness;

    fn inputs(&mut self, inst: InstId, out: &mut Vec<InstId>) {
        if !self.is_leaf(inst) {
            out.extend(sources(self.0.f, inst).filter_map(Value::as_inst));
        }
    }

    fn optimistic(&self, _: InstId) -> Definedness {
        Definedness::WELL_DEFINED
    }

    fn pessimistic(&self, inst: InstId) -> Definedness {
        Definedness::unknown(inst.into())
    }

    fn evaluate(&mut self, inst: InstId, facts: &Facts<Definedness>) -> Definedness {
        let f = self.0.f;
        if poison::is_result_well_defined(f, inst) {
            return Definedness::WELL_DEFINED;
        }
        if self.is_leaf(inst) {
            return self.at(self.pessimistic(inst), inst.into(), inst);
        }
        let creates = poison::can_create_poison(f, inst) && self.0.stays_in_range(inst) != Some(true);
        let mut result = Definedness { undef: None, poison: creates.then(|| inst.into()) };
        if f.op(inst).is_phi() {
            for (value, from) in f.incoming(inst).iter() {
                if let Some(edge) = f.terminator(from).filter(|&edge| self.0.is_reachable(edge)) {
                    result = result.or(self.operand(value, edge, facts));
                }
            }
        } else {
            result =
                sources(f, inst).fold(result, |result, value| result.or(self.operand(value, inst, facts)));
        }
        self.at(result, inst.into(), inst)
    }

    fn weaken(&self, _: InstId, old: Definedness, new: Definedness, _: u32) -> Definedness {
        old.or(new)
    }
}
