//! Value tracking: undef, poison, bits, ranges, null, alignment and what a pointer is based on.

use llume_flow::Flow;
use llume_interp::Scalar;
use llume_ir::{Id, InstId, Table, TypeId, Value};
use llume_value_tracking::{Definedness, IntFacts, ValueTracker};

use super::Wrong;
use crate::behavior::spell;

/// What the tracker says of one value at one point.
struct Claims {
    value: Value,
    definedness: Definedness,
    facts: Option<IntFacts>,
    is_non_zero: bool,
    /// For a pointer: its alignment, its base with the offset from that, and its object.
    pointer: Option<(u64, (Value, i64), Value)>,
}

pub(super) struct ValueAudit<'a> {
    flow: &'a Flow<'a>,
    tracker: ValueTracker<'a>,
    claims: Table<InstId, Option<Vec<Claims>>>,
}

impl<'a> ValueAudit<'a> {
    pub(super) fn new(flow: &'a Flow<'a>) -> Self {
        Self { flow, tracker: ValueTracker::new(flow), claims: Table::default() }
    }

    /// The operands, and one other value, so that a condition is also tested where it must not apply.
    fn ask(&mut self, at: InstId) -> Vec<Claims> {
        let func = self.flow.func();
        let (arguments, pick) = (func.args().len(), at.index().wrapping_mul(2_654_435_761) >> 8);
        let other = match pick % (arguments + 8) {
            index if index < arguments => func.args().nth(index).map(Value::from),
            _ => Some(InstId::new(pick / 16 % (at.index() + 1)))
                .filter(|&inst| {
                    func.contains(inst)
                        && func.ty(inst) != TypeId::VOID
                        && inst != at
                        && self.flow.dominates(inst, at)
                })
                .map(Value::from),
        };
        let tracker = &mut self.tracker;
        let claims = |value| {
            let (facts, is_pointer) = (tracker.facts_at(value, at), func.type_of(value) == TypeId::PTR);
            let pointer = is_pointer.then(|| {
                let split = tracker.constant_offset(value);
                (
                    tracker.alignment(value, at).bytes(),
                    (split.base, split.offset),
                    tracker.underlying_object(value),
                )
            });
            let is_non_zero = facts.is_some() && tracker.is_non_zero(value, at);
            Claims { value, definedness: tracker.definedness(value, at), facts, is_non_zero, pointer }
        };
        func.operands(at)
            .iter()
            .copied()
            .filter(|operand| operand.is_local())
            .chain(other)
            .map(claims)
            .collect()
    }

    /// `values` has the latest value of each argument and instruction, as `at` is about to run.
    pub(super) fn check(&mut self, at: InstId, values: &[Vec<Scalar>]) -> Result<(), Wrong> {
        let func = self.flow.func();
        if func.op(at).is_phi() {
            return Ok(());
        }
        if self.claims.entry(at).is_none() {
            self.claims[at] = Some(self.ask(at));
        }
        let lanes = |value| func.local_index(value).map_or(&[][..], |index| &values[index]);
        for claims in self.claims[at].iter().flatten() {
            for lane in lanes(claims.value) {
                if let Some(answer) = claims
                    .refuted_by(lane, |value| lanes(value).first().filter(|it| !it.poison && it.undef == 0))
                {
                    let reality = format!("the first is {} just before the second", spell(lane));
                    return Err(Wrong {
                        analysis: "value tracking",
                        answer,
                        subjects: vec![claims.value, at.into()],
                        reality,
                    });
                }
            }
        }
        Ok(())
    }
}

impl Claims {
    fn refuted_by<'s>(
        &self,
        lane: &Scalar,
        defined: impl Fn(Value) -> Option<&'s Scalar>,
    ) -> Option<&'static str> {
        if lane.poison {
            return self.definedness.poison.is_none().then_some("not poison");
        }
        if lane.undef != 0 {
            return self.definedness.undef.is_none().then_some("not undef");
        }
        let (align, (base, offset), object) = self.pointer.unwrap_or((1, (self.value, 0), self.value));
        let is_at_offset = |base: &Scalar| (base.bits as u64).wrapping_add_signed(offset) == lane.bits as u64;
        let is_in = |object: &Scalar| lane.object.zip(object.object).is_none_or(|(own, its)| own == its);
        let tests = [
            ("these bits", self.facts.is_none_or(|facts| facts.bits().contains(lane.bits))),
            ("this range", self.facts.is_none_or(|facts| facts.range().contains(lane.bits))),
            ("not zero", !self.is_non_zero || lane.bits != 0),
            ("this alignment", lane.bits.is_multiple_of(align.into())),
            ("this base and offset", self.pointer.is_none() || defined(base).is_none_or(is_at_offset)),
            ("this object", self.pointer.is_none() || defined(object).is_none_or(is_in)),
        ];
        tests.iter().find(|test| !test.1).map(|test| test.0)
    }
}
