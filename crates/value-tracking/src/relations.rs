//! How two values compare: by their ranges, by earlier tests of the same pair, and by how one is
//! computed from the other.

use llume_ir::{BinOp, Call, Flags, InstId, IntPredicate, Intrinsic, Value, View};
use smallvec::SmallVec;

use crate::conditions::{self, Comparison};
use crate::scopes::Point;
use crate::{IntFacts, Relation, ValueTracker};

/// Comparisons.
impl ValueTracker<'_> {
    /// The constant that may stand for `icmp predicate lhs, rhs` at `at`, in every lane.
    pub fn compare(&mut self, predicate: IntPredicate, lhs: Value, rhs: Value, at: InstId) -> Option<bool> {
        self.relation(lhs, rhs, at).decides(predicate.into())
    }

    /// The outcomes that comparing `lhs` with `rhs` may have at `at`, if neither is poison and an
    /// undef value that both are made from is read in the same way.
    pub fn relation(&mut self, lhs: Value, rhs: Value, at: InstId) -> Relation {
        if lhs == rhs {
            return Relation::EQ;
        }
        let f = self.f;
        let is_pointer = f.cx.is_ptr(f.type_of(lhs));
        // The bits of two unrelated addresses hardly ever tell them apart.
        let by_facts = (!is_pointer || lhs.is_constant() || rhs.is_constant())
            .then(|| Some(self.facts_at(lhs, at)?.relation(&self.facts_at(rhs, at)?)));
        let mut relation = by_facts.flatten().unwrap_or(Relation::ANY);
        let may_be_tested =
            [lhs, rhs].into_iter().all(|value| value.is_constant() || self.may_be_tested(value, at));
        let point = may_be_tested.then(|| Point::before(self.flow, at)).flatten();
        if let Some(tested) = point.and_then(|point| self.conditions().relation(f, lhs, rhs, point)) {
            relation = relation & tested;
        }
        if is_pointer {
            return relation & self.pointer_relation(lhs, rhs, at);
        }
        for (derived, source, swapped) in [(lhs, rhs, false), (rhs, lhs, true)] {
            if let Some(found) = self.derived_relation(derived, source, at) {
                relation = relation & if swapped { found.swapped() } else { found };
            }
        }
        relation & self.sibling_relation(lhs, rhs, at).unwrap_or(Relation::ANY)
    }

    /// What the `i1` value `other` must be at `at` if `condition` is `truth`, and neither is poison.
    /// For two vectors of one length, that holds lane by lane.
    pub fn implication(&mut self, condition: Value, truth: bool, other: Value, at: InstId) -> Option<bool> {
        let f = self.f;
        let mut known = SmallVec::<[Comparison; 4]>::new();
        conditions::implied(f, condition, truth, &mut self.budget, |comparison| known.push(comparison));
        let settled = known.iter().filter(|known| known.subject == other && known.relation == Relation::EQ);
        if let Some(bit) = settled.into_iter().find_map(|known| f.cx.as_int(known.other)) {
            return Some(bit.is_one());
        }
        let Some((View::ICmp { predicate, lhs, rhs }, _)) = f.definition(other) else {
            return self.facts_at(other, at)?.as_constant().map(|bit| bit == 1);
        };
        let sides = known.iter().flat_map(|known| [*known, known.swapped()]);
        let mut relation = sides
            .filter(|side| (side.subject, side.other) == (lhs, rhs))
            .fold(Relation::ANY, |all, side| all & side.relation);
        let [a, b] = [lhs, rhs].map(|value| self.facts_given(value, condition, truth, at));
        if let Some((a, b)) = a.zip(b) {
            relation = relation & a.relation(&b);
        }
        relation.decides(predicate.into())
    }

    fn pointer_relation(&mut self, lhs: Value, rhs: Value, at: InstId) -> Relation {
        let cx = self.f.cx;
        if (cx.is_zero(rhs) && self.was_accessed(lhs, at)) || (cx.is_zero(lhs) && self.was_accessed(rhs, at))
        {
            return !Relation::EQ;
        }
        if cx.is_zero(lhs) || cx.is_zero(rhs) {
            return Relation::ANY;
        }
        Relation::of_addresses(self.constant_offset(lhs), self.constant_offset(rhs))
    }

    /// How `derived` compares with `source`, if that is one of its operands.
    fn derived_relation(&mut self, derived: Value, source: Value, at: InstId) -> Option<Relation> {
        let (at_most, at_least) = (!Relation::UGT, !Relation::ULT);
        let (view, flags) = self.f.definition(derived)?;
        match view {
            View::Binary { op, lhs, rhs } if lhs == source || (rhs == source && op.is_commutative()) => {
                let other = self.facts_at(if lhs == source { rhs } else { lhs }, at);
                let differs =
                    if other.is_some_and(|other| !other.contains(0)) { !Relation::EQ } else { Relation::ANY };
                match op {
                    BinOp::Add => Some(differs & order_of_sum(flags, other)),
                    BinOp::Sub => Some(differs & order_of_sum(flags, other).swapped()),
                    BinOp::Xor => Some(differs),
                    BinOp::Or | BinOp::And => {
                        let keeps_sign = other.is_some_and(|other| {
                            if op == BinOp::Or {
                                other.is_non_negative()
                            } else {
                                other.signed_bounds().1 < 0
                            }
                        });
                        let signs = if keeps_sign { Relation::SAME_SIGN } else { Relation::ANY };
                        Some(signs & if op == BinOp::Or { at_least } else { at_most })
                    }
                    BinOp::UDiv | BinOp::URem | BinOp::LShr => {
                        let least = if op == BinOp::LShr { 1 } else { 2 };
                        let shrinks = op != BinOp::URem
                            && other.is_some_and(|other| other.unsigned_bounds().0 >= least);
                        Some(if shrinks && self.is_non_zero(source, at) { Relation::ULT } else { at_most })
                    }
                    BinOp::Shl if flags.contains(Flags::NUW) => Some(at_least),
                    _ => None,
                }
            }
            View::Binary { op: BinOp::URem, rhs, .. } if rhs == source => Some(Relation::ULT),
            View::Call(call) if call.args.contains(&source) => {
                match Call::new(self.f.cx, call).intrinsic()? {
                    Intrinsic::UMin => Some(at_most),
                    Intrinsic::UMax | Intrinsic::UAddSat => Some(at_least),
                    Intrinsic::SMin => Some(!Relation::SGT),
                    Intrinsic::SMax => Some(!Relation::SLT),
                    Intrinsic::USubSat if call.args[0] == source => Some(at_most),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// How `x + a` compares with `x + b`.
    fn sibling_relation(&mut self, lhs: Value, rhs: Value, at: InstId) -> Option<Relation> {
        let sum = |value| match self.f.definition(value)? {
            (View::Binary { op: BinOp::Add, lhs, rhs }, flags) => Some(([lhs, rhs], flags)),
            _ => None,
        };
        let ((left, left_flags), (right, right_flags)) = (sum(lhs)?, sum(rhs)?);
        let (i, j) = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find(|&(i, j)| left[i] == right[j])?;
        let (a, b) = (left[1 - i], right[1 - j]);
        let terms =
            if a == b { Relation::EQ } else { self.facts_at(a, at)?.relation(&self.facts_at(b, at)?) };
        // Adding the same to both keeps equality, and each order in which neither sum wraps.
        let kept = |classes: &[Relation]| {
            classes
                .iter()
                .filter(|&&class| class & terms != Relation::NEVER)
                .fold(Relation::NEVER, |all, &class| all | class)
        };
        let flags = left_flags & right_flags;
        let mut relation = kept(&[Relation::EQ, !Relation::EQ]);
        if flags.contains(Flags::NUW) {
            relation = relation & kept(&[Relation::EQ, Relation::ULT, Relation::UGT]);
        }
        if flags.contains(Flags::NSW) {
            relation = relation & kept(&[Relation::EQ, Relation::SLT, Relation::SGT]);
        }
        Some(relation)
    }
}

/// How `x + other` compares with `x`, by the flags of the sum.
fn order_of_sum(flags: Flags, other: Option<IntFacts>) -> Relation {
    let unsigned = if flags.contains(Flags::NUW) { !Relation::ULT } else { Relation::ANY };
    match other.filter(|_| flags.contains(Flags::NSW)).map(|other| other.signed_bounds()) {
        Some((0.., _)) => unsigned & !Relation::SLT,
        Some((_, ..=0)) => unsigned & !Relation::SGT,
        _ => unsigned,
    }
}
