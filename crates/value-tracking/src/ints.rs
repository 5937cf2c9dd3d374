//! Known bits and ranges of integers and addresses, in every lane of a vector.
//!
//! An instruction's facts follow from those of its operands, sharpened by the tests that dominate
//! it, or for a phi that lead along each edge. They hold unless the value is poison, and for every
//! reading of its undef bits. `freeze` turns poison into anything, so nothing is known of its result.

use llume_ir::{
    Align, BinOp, BlockId, Call, CastOp, Flags, Func, GepStep, InstId, Intrinsic, TypeId, Value, ValueKind,
    View,
};

use crate::conditions::{self, Conditions};
use crate::domain::NoWrap;
use crate::domain::{mask, sign_bit};
use crate::promises::{self, tracked_width};
use crate::scopes::Point;
use crate::solver::{Facts, Rules};
use crate::{IntFacts, Range, Relation, ValueTracker, poison};

/// How often a phi may change before its facts are widened, and before they are dropped.
const WIDEN_AFTER: u32 = 2;
const GIVE_UP_AFTER: u32 = 10;

/// Bits and ranges.
impl ValueTracker<'_> {
    /// What holds of `value` wherever it is used, unless it is poison. `None` for a type other than
    /// an integer of up to [`MAX_WIDTH`](crate::MAX_WIDTH) bits, a plain pointer or a vector of those.
    pub fn facts(&mut self, value: Value) -> Option<IntFacts> {
        if let Some(solved) = value.as_inst().and_then(|inst| self.ints.facts().get(inst)) {
            return Some(solved);
        }
        let width = tracked_width(self.f.cx, self.f.type_of(value))?;
        let Some(inst) = value.as_inst().filter(|&inst| !sources(self.f, inst).is_empty()) else {
            return Some(promises::facts(self.f, value, width));
        };
        let mut solver = std::mem::take(&mut self.ints);
        let facts = solver.solve(self.f.body, inst, &mut IntRules(self));
        self.ints = solver;
        Some(facts)
    }

    /// What holds of `value` at `at`, given also the branches and assumptions on the way there.
    pub fn facts_at(&mut self, value: Value, at: InstId) -> Option<IntFacts> {
        let mut facts = self.facts(value)?;
        if !self.may_be_tested(value, at) {
            return Some(facts);
        }
        let (f, width) = (self.f, facts.width());
        // Its operands may have been tested since it was computed.
        if let Some(inst) = value.as_inst().filter(|&inst| !f.op(inst).is_phi() && self.is_reachable(inst))
            && sources(f, inst).iter().any(|&source| self.is_tested_between(source, inst, at))
        {
            let solver = std::mem::take(&mut self.ints);
            facts = facts.intersect(&IntRules(self).transfer(inst, width, at, solver.facts()));
            self.ints = solver;
        }
        Some(self.refine(value, facts, at))
    }

    /// What holds of `value` at `at` if `condition` is `truth`, and both read undef bits alike.
    pub fn facts_given(
        &mut self,
        value: Value,
        condition: Value,
        truth: bool,
        at: InstId,
    ) -> Option<IntFacts> {
        let facts = self.facts_at(value, at)?;
        Some(conditions::refine(self.f, value, facts, condition, truth, &mut self.budget))
    }

    /// Whether an integer is not zero, or a pointer not null, at `at`, unless it is poison.
    pub fn is_non_zero(&mut self, value: Value, at: InstId) -> bool {
        self.facts_at(value, at).is_some_and(|facts| !facts.contains(0)) || self.was_accessed(value, at)
    }

    /// The alignment of `pointer` at `at`, unless it is poison.
    pub fn alignment(&mut self, pointer: Value, at: InstId) -> Align {
        let origin = self.origin(pointer);
        let [own, base] = [pointer, origin.base].map(|value| {
            self.facts_at(value, at)
                .map_or(Align::ONE, |facts| Align::from_log2(facts.bits().trailing_zeros()))
        });
        own.max(base.max(self.accessed_alignment(origin.base, at)).at_offset(origin.offset))
    }

    pub(crate) fn conditions(&mut self) -> &mut Conditions {
        self.conditions.get_or_insert_with(|| Conditions::new(self.flow, self.has_assumptions))
    }

    /// Whether any test of `value` can dominate `at`. Most values are asked about only in the block
    /// that defines them, where nothing but an assumption could have tested them yet.
    #[inline(always)]
    pub(crate) fn may_be_tested(&mut self, value: Value, at: InstId) -> bool {
        let f = self.f;
        let home = match value.kind() {
            ValueKind::Inst(inst) => f.block_of(inst),
            ValueKind::Arg(_) => f.entry(),
            _ => return false,
        };
        home != f.block_of(at) || *self.has_assumptions.get_or_insert_with(|| conditions::has_assumptions(f))
    }

    fn is_tested_between(&mut self, value: Value, from: InstId, to: InstId) -> bool {
        let Some(key) = self.f.local_index(value) else { return false };
        let points = Point::before(self.flow, from).zip(Point::before(self.flow, to));
        points.is_some_and(|(from, to)| self.conditions().differ(key, from, to))
    }

    #[inline(always)]
    fn refine(&mut self, value: Value, facts: IntFacts, at: InstId) -> IntFacts {
        let f = self.f;
        let point = self.may_be_tested(value, at).then(|| Point::before(self.flow, at)).flatten();
        let tested = point.and_then(|point| self.conditions().facts(f, value, facts.width(), point));
        tested.map_or(facts, |tested| tested.intersect(&facts))
    }
}

/// The operands that the facts of an instruction follow from.
#[inline(always)]
fn sources(f: Func<'_>, inst: InstId) -> &[Value] {
    match f.body.view(inst) {
        View::Binary { .. }
        | View::Cast { .. }
        | View::ICmp { .. }
        | View::Select { .. }
        | View::Phi { .. }
        | View::Gep { .. }
        | View::ExtractElement { .. }
        | View::InsertElement { .. }
        | View::ShuffleVector { .. } => f.body.operands(inst),
        View::ExtractValue { aggregate, .. } => {
            as_overflow_call(f, aggregate).map_or(&[], |(call, ..)| call.args)
        }
        View::Call(view) => {
            let call = Call::new(f.cx, view);
            if call.intrinsic().is_some() || call.returned_arg().is_some() { view.args } else { &[] }
        }
        _ => &[],
    }
}

/// The operation of a `with.overflow` intrinsic, and the wrapping that it reports.
fn as_overflow_call(f: Func<'_>, value: Value) -> Option<(Call<'_>, BinOp, NoWrap)> {
    let call = f.call(value.as_inst()?).filter(|call| call.args.len() == 2)?;
    let (op, signed) = match call.intrinsic()? {
        Intrinsic::SAddWithOverflow => (BinOp::Add, true),
        Intrinsic::UAddWithOverflow => (BinOp::Add, false),
        Intrinsic::SSubWithOverflow => (BinOp::Sub, true),
        Intrinsic::USubWithOverflow => (BinOp::Sub, false),
        Intrinsic::SMulWithOverflow => (BinOp::Mul, true),
        Intrinsic::UMulWithOverflow => (BinOp::Mul, false),
        _ => return None,
    };
    Some((call, op, NoWrap { signed, unsigned: !signed }))
}

fn truth(answer: Option<bool>) -> IntFacts {
    answer.map_or(IntFacts::unknown(1), |bit| IntFacts::constant(1, bit.into()))
}

struct IntRules<'t, 'a>(&'t mut ValueTracker<'a>);

impl IntRules<'_, '_> {
    fn width(&self, value: impl Into<Value>) -> Option<u32> {
        tracked_width(self.0.f.cx, self.0.f.type_of(value))
    }

    fn is_solved_for(&self, inst: InstId) -> bool {
        !sources(self.0.f, inst).is_empty() && self.width(inst).is_some()
    }

    fn operand(&mut self, value: Value, at: InstId, solved: &Facts<IntFacts>) -> Option<IntFacts> {
        let facts = match value.as_inst().and_then(|inst| solved.get(inst)) {
            Some(facts) => facts,
            None => promises::facts(self.0.f, value, self.width(value)?),
        };
        Some(self.0.refine(value, facts, at))
    }

    /// The facts of `inst`, with its operands as they are known at `at`.
    fn transfer(&mut self, inst: InstId, width: u32, at: InstId, solved: &Facts<IntFacts>) -> IntFacts {
        let computed = self.compute(inst, width, at, solved).filter(|facts| facts.width() == width);
        let promised = promises::facts(self.0.f, inst.into(), width);
        match computed {
            Some(computed) if promised.is_unknown() => computed,
            Some(computed) => computed.intersect(&promised),
            None => promised,
        }
    }

    fn compute(
        &mut self,
        inst: InstId,
        width: u32,
        at: InstId,
        solved: &Facts<IntFacts>,
    ) -> Option<IntFacts> {
        let (f, flags) = (self.0.f, self.0.f.flags(inst));
        let mut of = |value| self.operand(value, at, solved);
        match f.view(inst) {
            View::Binary { op, lhs, rhs } => of(lhs)?.apply(op, &of(rhs)?, flags),
            View::Cast { op, value } => {
                let source = of(value)?;
                match op {
                    CastOp::SExt => Some(source.sext(width)),
                    CastOp::ZExt if flags.contains(Flags::NNEG) => Some(
                        source.intersect(&Range::signed(source.width(), 0, i128::MAX).into()).zext(width),
                    ),
                    CastOp::Trunc if flags.contains(Flags::NUW) => {
                        Some(source.intersect(&IntFacts::unknown(width).zext(source.width())).zext(width))
                    }
                    CastOp::Trunc if flags.contains(Flags::NSW) => {
                        Some(source.intersect(&IntFacts::unknown(width).sext(source.width())).zext(width))
                    }
                    CastOp::ZExt
                    | CastOp::Trunc
                    | CastOp::PtrToInt
                    | CastOp::PtrToAddr
                    | CastOp::IntToPtr => Some(source.zext(width)),
                    CastOp::BitCast => Some(source),
                    _ => None,
                }
            }
            View::ICmp { predicate, lhs, rhs } => {
                let relation = of(lhs)?.relation(&of(rhs)?);
                Some(if relation == Relation::NEVER {
                    IntFacts::empty(1)
                } else {
                    truth(relation.decides(predicate.into()))
                })
            }
            View::Select { condition, if_true, if_false } => {
                let choice = of(condition)?;
                let arms = [(if_true, true), (if_false, false)]
                    .into_iter()
                    .filter(|arm| choice.contains(arm.1.into()));
                arms.into_iter().try_fold(IntFacts::empty(width), |all, (arm, truth)| {
                    let facts = self.operand(arm, at, solved)?;
                    // The condition and the arm could each read undef bits in their own way.
                    let agrees = arm.as_inst().is_some_and(|arm| poison::is_result_well_defined(f, arm))
                        || arm.as_arg().is_some_and(|arm| f.arg_attrs(arm).forbids_undef());
                    Some(all.union(&if agrees {
                        conditions::refine(f, arm, facts, condition, truth, &mut self.0.budget)
                    } else {
                        facts
                    }))
                })
            }
            View::Phi { incoming } => {
                incoming.iter().try_fold(IntFacts::empty(width), |all, (value, from)| {
                    let all = all.union(&self.along_edge(value, from, f.block_of(inst), width, solved)?);
                    (!all.is_unknown()).then_some(all)
                })
            }
            View::Gep { source, base, indices } => offset_pointer(f, inst, source, of(base)?, indices, of),
            View::ExtractElement { vector, .. } => of(vector),
            View::InsertElement { vector: a, element: b, .. }
            | View::ShuffleVector { lhs: a, rhs: b, .. } => Some(of(a)?.union(&of(b)?)),
            View::ExtractValue { aggregate, indices } => {
                let (call, op, wrap) = as_overflow_call(f, aggregate)?;
                let (a, b) = (of(call.args[0])?, of(call.args[1])?);
                match f.cx.indices(indices) {
                    [0] => a.apply(op, &b, Flags::empty()),
                    _ => Some(truth(a.never_wraps(op, &b, wrap).then_some(false))),
                }
            }
            View::Call(view) => {
                let call = Call::new(f.cx, view);
                match call.returned_arg() {
                    Some(arg) => of(arg).filter(|_| f.type_of(arg) == f.ty(inst)),
                    None => intrinsic(call, width, of),
                }
            }
            _ => None,
        }
    }

    fn along_edge(
        &mut self,
        value: Value,
        from: BlockId,
        to: BlockId,
        width: u32,
        solved: &Facts<IntFacts>,
    ) -> Option<IntFacts> {
        let f = self.0.f;
        let Some(branch) = f.terminator(from).filter(|&branch| self.0.is_reachable(branch)) else {
            return Some(IntFacts::empty(width));
        };
        let facts = self.operand(value, branch, solved)?;
        Some(match f.view(branch) {
            View::CondBr { condition, if_true, if_false } if if_true != if_false => {
                conditions::refine(f, value, facts, condition, to == if_true, &mut self.0.budget)
            }
            _ => facts,
        })
    }
}

fn offset_pointer(
    f: Func<'_>,
    gep: InstId,
    source: TypeId,
    base: IntFacts,
    indices: &[Value],
    mut of: impl FnMut(Value) -> Option<IntFacts>,
) -> Option<IntFacts> {
    let (width, plain, flags) = (base.width(), NoWrap::default(), f.flags(gep));
    let offset = f.cx.gep_steps(source, indices).fold(IntFacts::constant(width, 0), |sum, step| {
        let term = match step {
            GepStep::Field(offset) => IntFacts::constant(width, offset.into()),
            GepStep::Scaled { index, stride } => {
                let index = of(index).map_or(IntFacts::unknown(width), |index| index.sext(width));
                index.mul(&IntFacts::constant(width, stride.into()), plain)
            }
            GepStep::Unknown => IntFacts::unknown(width),
        };
        sum.add(&term, plain)
    });
    let in_object = flags.contains(Flags::INBOUNDS) && promises::null_is_no_object(f, f.ty(gep));
    let non_null = (in_object || flags.contains(Flags::NUW)) && !(base.contains(0) && offset.contains(0));
    Some(base.add(&offset, plain).non_zero_if(non_null))
}

fn intrinsic(call: Call<'_>, width: u32, mut of: impl FnMut(Value) -> Option<IntFacts>) -> Option<IntFacts> {
    let intrinsic = call.intrinsic()?;
    let a = of(*call.args.first()?)?;
    let mut second = || of(*call.args.get(1)?).filter(|b| b.width() == a.width());
    // The flag of `abs`, `ctlz` and `cttz` makes one operand poison.
    let without = |excluded| match call.args.get(1) {
        Some(&Value::TRUE) => a.intersect(&Range::constant(a.width(), excluded).complement().into()),
        _ => a,
    };
    let reverse = |bits: u128| bits >> (128 - a.width());
    Some(match intrinsic {
        Intrinsic::UMin => a.extreme(&second()?, Relation::ULT),
        Intrinsic::UMax => a.extreme(&second()?, Relation::UGT),
        Intrinsic::SMin => a.extreme(&second()?, Relation::SLT),
        Intrinsic::SMax => a.extreme(&second()?, Relation::SGT),
        Intrinsic::Abs => without(sign_bit(a.width())).abs(),
        Intrinsic::Ctpop => a.count_ones(),
        Intrinsic::Ctlz => without(0).leading_zeros(),
        Intrinsic::Cttz => without(0).trailing_zeros(),
        Intrinsic::Bswap if width.is_multiple_of(16) => a.permute(|bits| reverse(bits.swap_bytes())),
        Intrinsic::BitReverse => a.permute(|bits| reverse(bits.reverse_bits())),
        Intrinsic::SCmp | Intrinsic::UCmp => Range::signed(width, -1, 1).into(),
        Intrinsic::PtrMask => a.and(&second()?),
        Intrinsic::Expect
        | Intrinsic::ExpectWithProbability
        | Intrinsic::LaunderInvariantGroup
        | Intrinsic::StripInvariantGroup => a,
        Intrinsic::UAddSat | Intrinsic::USubSat => {
            let (a, b) = (a.unsigned_bounds(), second()?.unsigned_bounds());
            let (low, high) = match intrinsic {
                Intrinsic::UAddSat => (a.0.saturating_add(b.0), a.1.saturating_add(b.1)),
                _ => (a.0.saturating_sub(b.1), a.1.saturating_sub(b.0)),
            };
            Range::unsigned(width, low.min(mask(width)), high).into()
        }
        Intrinsic::SAddSat | Intrinsic::SSubSat => {
            let (a, b, max) = (a.signed_bounds(), second()?.signed_bounds(), mask(width - 1) as i128);
            let (low, high) = match intrinsic {
                Intrinsic::SAddSat => (a.0.saturating_add(b.0), a.1.saturating_add(b.1)),
                _ => (a.0.saturating_sub(b.1), a.1.saturating_sub(b.0)),
            };
            Range::signed(width, low.min(max), high.max(!max)).into()
        }
        _ => return None,
    })
}

impl Rules for IntRules<'_, '_> {
    type Fact = IntFacts;

    const NARROWS: bool = true;

    fn inputs(&mut self, inst: InstId, out: &mut Vec<InstId>) {
        if self.0.is_reachable(inst) {
            let operands = sources(self.0.f, inst).iter().filter_map(|operand| operand.as_inst());
            out.extend(operands.filter(|&operand| self.is_solved_for(operand)));
        }
    }

    fn optimistic(&self, inst: InstId) -> IntFacts {
        IntFacts::empty(self.width(inst).unwrap_or(1))
    }

    fn pessimistic(&self, inst: InstId) -> IntFacts {
        IntFacts::unknown(self.width(inst).unwrap_or(1))
    }

    fn evaluate(&mut self, inst: InstId, solved: &Facts<IntFacts>) -> IntFacts {
        match self.width(inst).filter(|_| self.0.is_reachable(inst)) {
            Some(width) => self.transfer(inst, width, inst, solved),
            None => self.pessimistic(inst),
        }
    }

    /// Every cycle passes a phi, so it is enough that those only weaken.
    fn weaken(&self, inst: InstId, old: IntFacts, new: IntFacts, changes: u32) -> IntFacts {
        if !self.0.f.op(inst).is_phi() {
            return new;
        }
        let grown = old.union(&new);
        match changes {
            _ if grown == old => old,
            0..WIDEN_AFTER => grown,
            WIDEN_AFTER..GIVE_UP_AFTER => old.widen(&grown),
            _ => self.pessimistic(inst),
        }
    }
}
