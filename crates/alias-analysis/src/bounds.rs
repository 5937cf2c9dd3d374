//! What value tracking knows of the variables in an offset.

use llume_ir::IntPredicate;

use crate::AliasAnalysis;
use crate::distance::{Distance, Values};
use llume_value_tracking::linear::{Goal, Linear, Reading, Term};

impl AliasAnalysis<'_> {
    pub(crate) fn distance(&mut self, sum: &Linear, width: u32) -> Distance {
        let mut distance = Distance::new(sum.constant.into(), width, sum.may_wrap);
        for term in &sum.terms {
            distance.add(term.scale, self.values_of(term));
        }
        distance
    }

    /// The same for `scale·(x - y) + constant`, using how `x` and `y` stand to each other.
    pub(crate) fn related_distance(&mut self, sum: &Linear, width: u32) -> Option<Distance> {
        let [x, y] = &sum.terms[..] else { return None };
        let func = self.func;
        let ty = func.type_of(x.variable);
        let are_alike = x.reading == y.reading && x.epoch == y.epoch && ty == func.type_of(y.variable);
        if !are_alike || x.reading == Reading::Steps || x.scale.checked_neg() != Some(y.scale) {
            return None;
        }
        let (of_x, of_y) = (self.values_of(x), self.values_of(y));
        let minus = |a: Option<i128>, b: Option<i128>| a?.checked_sub(b?);
        let mut values =
            Values { low: minus(of_x.low, of_y.high), high: minus(of_x.high, of_y.low), ..Values::ANY };
        // An extension hides `y = x + 1` if that may wrap, but the two still differ by one modulo their width.
        let mut gap = self.addresses.sums.of(func, x.variable, Goal::Congruent);
        gap.add(-1, &self.addresses.sums.of(func, y.variable, Goal::Congruent));
        if gap.terms.is_empty() && gap.constant == 0 && func.cx.int_width(ty)? <= 64 {
            return Some(Distance::new(sum.constant.into(), width, sum.may_wrap));
        } else if gap.terms.is_empty() {
            values.modulus = 1 << func.cx.int_width(ty)?.min(32);
            values.residue = gap.constant.into();
        } else if let [step @ Term { scale: 1 | -1, .. }] = gap.terms[..]
            && gap.constant == 0
            && func.type_of(step.variable) == ty
            && !self.values_of(&step).may_be_zero
        {
            values.may_be_zero = false;
        } else {
            let are_known_at = |&at: &_| {
                self.flow.value_dominates(x.variable, at) && self.flow.value_dominates(y.variable, at)
            };
            let mut points = [x.at, y.at].into_iter().flatten().filter(are_known_at);
            points.find(|&at| {
                self.values.compare(IntPredicate::Ne, x.variable, y.variable, at) == Some(true)
            })?;
            values.may_be_zero = false;
        }
        let mut distance = Distance::new(sum.constant.into(), width, sum.may_wrap);
        distance.add(x.scale, values);
        Some(distance)
    }

    fn values_of(&mut self, term: &Term) -> Values {
        let least = (term.least != i64::MIN).then_some(i128::from(term.least));
        let facts = match (term.reading, term.at) {
            (Reading::Steps, _) => None,
            (_, Some(at)) => self.values.facts_at(term.variable, at),
            (_, None) => self.values.facts(term.variable),
        };
        let Some(facts) = facts.filter(|facts| !facts.is_empty() && facts.width() <= 64) else {
            return Values { low: least, ..Values::ANY };
        };
        let (low, high) = match (term.reading, facts.unsigned_bounds()) {
            (Reading::Unsigned, (low, high)) => (low as i128, high as i128),
            _ => facts.signed_bounds(),
        };
        let bits = facts.bits();
        let known_low_bits = (bits.zeros() | bits.ones()).trailing_ones().min(facts.width()).min(32);
        Values {
            low: Some(low).max(least),
            high: Some(high),
            modulus: 1 << known_low_bits,
            residue: (bits.ones() % (1 << known_low_bits)) as i128,
            may_be_zero: facts.contains(0),
        }
    }
}
