//! Integers as sums of scaled variables.

use indexmap::IndexMap;
use indexmap::map::Entry;
use llume_ir::{BinOp, CastOp, Flags, Func, InstId, Value, View};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// A longer sum is left as one variable. That keeps each step constant in time.
pub(super) const MOST_TERMS: usize = 6;

/// Which number a variable stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    /// Its bits, read as signed.
    Signed,
    /// Its bits, read as unsigned.
    Unsigned,
    /// How many steps the phi that is the variable has taken.
    Steps,
}

/// Tells apart the values that one instruction has at different times. Zero is the present.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Epoch(pub u16);

/// A variable times a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    /// The variable.
    pub variable: Value,
    /// Which number it stands for.
    pub reading: Reading,
    /// When it had that value.
    pub epoch: Epoch,
    /// The constant.
    pub scale: i64,
    /// A lower bound that flags put on the variable, or `i64::MIN`.
    pub least: i64,
    /// A point whose dominating conditions hold for the variable.
    pub at: Option<InstId>,
}

impl Term {
    /// The variable itself, as it is now.
    pub fn new(variable: Value, reading: Reading) -> Term {
        Term { variable, reading, epoch: Epoch::default(), scale: 1, least: i64::MIN, at: None }
    }

    fn is_like(&self, other: &Term) -> bool {
        let non_negative = |term: &Term| term.reading == Reading::Signed && term.least >= 0;
        let reads_alike = self.reading == other.reading
            || non_negative(self) && other.reading == Reading::Unsigned
            || non_negative(other) && self.reading == Reading::Unsigned;
        self.variable == other.variable && self.epoch == other.epoch && reads_alike
    }
}

/// A constant plus a few terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    /// The constant.
    pub constant: i64,
    /// The terms, each of another variable.
    pub terms: SmallVec<[Term; 2]>,
    /// Whether the sum is right only modulo the width of what it stands for.
    pub may_wrap: bool,
}

impl Linear {
    pub(super) fn constant(constant: i64) -> Linear {
        Linear { constant, ..Linear::default() }
    }

    /// One term alone.
    pub fn variable(term: Term) -> Linear {
        Linear { terms: SmallVec::from_slice(&[term]), ..Linear::default() }
    }

    /// Adds `scale` times `other`.
    pub fn add(&mut self, scale: i64, other: &Linear) {
        let mut may_wrap = self.may_wrap | other.may_wrap;
        let mut add_scaled = |sum: i64, value: i64| {
            let exact = i128::from(sum) + i128::from(scale) * i128::from(value);
            may_wrap |= i64::try_from(exact).is_err();
            exact as i64
        };
        self.constant = add_scaled(self.constant, other.constant);
        for term in &other.terms {
            let Some(like) = self.terms.iter_mut().find(|known| known.is_like(term)) else {
                self.terms.push(Term { scale: add_scaled(0, term.scale), ..*term });
                continue;
            };
            like.scale = add_scaled(like.scale, term.scale);
            like.least = like.least.max(term.least);
            like.at = like.at.or(term.at);
            if term.reading == Reading::Signed {
                like.reading = Reading::Signed;
            }
        }
        self.terms.retain(|term| term.scale != 0);
        self.may_wrap = may_wrap;
    }

    /// Notes that the sum is not negative, if that bounds a variable.
    pub(super) fn assume_non_negative(&mut self) {
        if let [term] = &mut self.terms[..]
            && term.scale > 0
            && !self.may_wrap
        {
            term.least = term.least.max(self.constant.div_euclid(term.scale).saturating_neg());
        }
    }
}

/// What a sum must equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// The value, read as signed.
    Signed,
    /// The value, read as unsigned.
    Unsigned,
    /// The signed value, or failing that anything congruent to it.
    Congruent,
}

/// One operation, as a sum of at most two scaled operands.
struct Expansion {
    operands: SmallVec<[(i64, Value, Goal); 2]>,
    may_wrap: bool,
    non_negative: bool,
}

/// The linear expressions of one body's integers, found on demand.
#[derive(Default)]
pub struct Sums(IndexMap<(Value, Goal), Linear, FxBuildHasher>);

impl Sums {
    /// The linear expression for an integer.
    pub fn of(&mut self, func: Func, value: Value, goal: Goal) -> Linear {
        let mut stack = SmallVec::<[_; 8]>::from_slice(&[(value, goal, false)]);
        while let Some((value, goal, has_operands)) = stack.pop() {
            let Some(expansion) = expand(func, value, goal) else { continue };
            if has_operands {
                self.combine(func, value, goal, &expansion);
            } else if let Entry::Vacant(entry) = self.0.entry((value, goal)) {
                // This is what an unreachable instruction that depends on itself finds.
                entry.insert(leaf(func, value, goal));
                stack.push((value, goal, true));
                stack.extend(expansion.operands.iter().map(|&(_, operand, goal)| (operand, goal, false)));
            }
        }
        self.known(func, value, goal)
    }

    fn known(&self, func: Func, value: Value, goal: Goal) -> Linear {
        let cached = value.as_inst().and_then(|_| self.0.get(&(value, goal)));
        cached.cloned().unwrap_or_else(|| leaf(func, value, goal))
    }

    fn combine(&mut self, func: Func, value: Value, goal: Goal, expansion: &Expansion) {
        let mut sum = Linear { may_wrap: expansion.may_wrap, ..Linear::default() };
        for &(scale, operand, goal) in &expansion.operands {
            sum.add(scale, &self.known(func, operand, goal));
        }
        if expansion.non_negative {
            sum.assume_non_negative();
        }
        if sum.terms.len() <= MOST_TERMS && (goal == Goal::Congruent || !sum.may_wrap) {
            self.0.insert((value, goal), sum);
        }
    }
}

fn constant(func: Func, value: Value, goal: Goal) -> Option<i64> {
    if goal == Goal::Unsigned { func.cx.as_u64(value)?.try_into().ok() } else { func.cx.as_i64(value) }
}

fn leaf(func: Func, value: Value, goal: Goal) -> Linear {
    let reading = if goal == Goal::Unsigned { Reading::Unsigned } else { Reading::Signed };
    constant(func, value, goal).map_or_else(|| Linear::variable(Term::new(value, reading)), Linear::constant)
}

fn expand(func: Func, value: Value, goal: Goal) -> Option<Expansion> {
    let inst = value.as_inst()?;
    let flags = func.flags(inst);
    let no_wrap = if goal == Goal::Unsigned { Flags::NUW } else { Flags::NSW };
    let is_exact = flags.intersects(no_wrap | Flags::DISJOINT);
    let arithmetic = |operands: &[(i64, Value)]| {
        let operands = operands.iter().map(|&(scale, operand)| (scale, operand, goal)).collect();
        (is_exact || goal == Goal::Congruent).then_some(Expansion {
            operands,
            may_wrap: !is_exact,
            non_negative: false,
        })
    };
    let extension = |operand, goal| {
        let operands = SmallVec::from_slice(&[(1, operand, goal)]);
        Some(Expansion { operands, may_wrap: false, non_negative: flags.contains(Flags::NNEG) })
    };
    match func.view(inst) {
        View::Binary { op: BinOp::Add, lhs, rhs } => arithmetic(&[(1, lhs), (1, rhs)]),
        View::Binary { op: BinOp::Or, lhs, rhs } if is_exact => arithmetic(&[(1, lhs), (1, rhs)]),
        View::Binary { op: BinOp::Sub, lhs, rhs } => arithmetic(&[(1, lhs), (-1, rhs)]),
        View::Binary { op: BinOp::Mul, lhs, rhs } => match constant(func, rhs, goal) {
            Some(factor) => arithmetic(&[(factor, lhs)]),
            None => arithmetic(&[(constant(func, lhs, goal)?, rhs)]),
        },
        View::Binary { op: BinOp::Shl, lhs, rhs } => {
            arithmetic(&[(1 << func.cx.as_u64(rhs).filter(|&count| count < 63)?, lhs)])
        }
        View::Cast { op: CastOp::Trunc, value } => arithmetic(&[(1, value)]),
        View::Cast { op: CastOp::SExt, value } if goal != Goal::Unsigned => extension(value, Goal::Signed),
        View::Cast { op: CastOp::ZExt, value } => {
            let inner = value.as_inst().map_or(Flags::empty(), |inst| func.flags(inst));
            let is_signed =
                flags.contains(Flags::NNEG) && (inner.contains(Flags::NSW) || !inner.contains(Flags::NUW));
            extension(value, if is_signed { Goal::Signed } else { Goal::Unsigned })
        }
        _ => None,
    }
}
