//! What branches and assumptions say of values, indexed by value and by where it holds.
//!
//! Branching on undef or poison, or assuming it, is undefined behaviour. So a test that has been
//! passed holds of its operands outright, whichever way their undef bits are read.

use std::cell::OnceCell;

use llume_flow::Flow;
use llume_ir::{
    Align, BinOp, BlockId, Call, CastOp, Flags, Func, InstId, Intrinsic, Op, TypeId, Value, View,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::domain::NoWrap;
use crate::promises::{self, tracked_width};
use crate::scopes::{Point, Region, Scope, ScopeId, Scopes};
use crate::{IntFacts, KnownBits, Range, Relation};

/// `subject` stands in `relation` to `other`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Comparison {
    pub(crate) subject: Value,
    pub(crate) relation: Relation,
    pub(crate) other: Value,
}

impl Comparison {
    pub(crate) fn swapped(self) -> Self {
        Self { subject: self.other, relation: self.relation.swapped(), other: self.subject }
    }

    /// The same comparison with its operands in a fixed order, locals first.
    fn ordered(self, f: Func<'_>) -> Self {
        let rank = |value| f.local_index(value).unwrap_or(usize::MAX);
        if rank(self.subject) <= rank(self.other) { self } else { self.swapped() }
    }

    /// The local values that this says something of: the subject, then what it adds a constant to
    /// or masks, then what that is a cast of.
    #[inline(always)]
    fn keys(self, f: Func<'_>) -> impl Iterator<Item = Value> {
        let first_operand = |value: Value, fits: fn(Op, &[Value]) -> bool| {
            value.as_inst().filter(|&inst| fits(f.op(inst), f.operands(inst))).map(|inst| f.operands(inst)[0])
        };
        let operand = first_operand(self.subject, |op, operands| {
            matches!(op, Op::Binary(BinOp::Add | BinOp::And)) && operands[1].is_constant()
        });
        let source = first_operand(operand.unwrap_or(self.subject), |op, _| {
            matches!(op, Op::Cast(CastOp::ZExt | CastOp::SExt | CastOp::Trunc | CastOp::PtrToInt))
        });
        [Some(self.subject), operand, source].into_iter().flatten().filter(|key| key.is_local())
    }

    /// What this says of one of its keys.
    fn facts_of(self, f: Func<'_>, key: Value) -> Option<IntFacts> {
        let width = |value| tracked_width(f.cx, f.type_of(value));
        let mut facts = IntFacts::related_to(self.relation, &bound(f, self.other, width(self.other)?));
        for value in self.keys(f) {
            if value == key {
                return Some(facts);
            }
            facts = match f.definition(value)? {
                (View::Binary { op: BinOp::Add, rhs, .. }, _) => {
                    facts.sub(&promises::facts(f, rhs, facts.width()), NoWrap::default())
                }
                (View::Binary { rhs, .. }, _) => {
                    let mask = promises::facts(f, rhs, facts.width()).bits();
                    let kept = facts.intersect(&KnownBits::new(facts.width(), mask.zeros(), 0).into());
                    let bits =
                        KnownBits::new(facts.width(), kept.bits().zeros() & mask.ones(), kept.bits().ones());
                    IntFacts::new(bits, Range::unsigned(facts.width(), kept.unsigned_bounds().0, u128::MAX))
                }
                (View::Cast { op, value: source }, flags) => uncast(facts, op, flags, width(source)?),
                _ => return None,
            };
        }
        None
    }
}

/// What is known of the other side of a comparison without solving for it.
fn bound(f: Func<'_>, value: Value, width: u32) -> IntFacts {
    if let Some((View::Cast { op: CastOp::ZExt, value: source }, _)) = f.definition(value)
        && let Some(narrow) = tracked_width(f.cx, f.type_of(source))
    {
        return promises::facts(f, source, narrow).zext(width);
    }
    promises::facts(f, value, width)
}

/// What the facts of a cast's result say of its operand, which has `width` bits.
fn uncast(result: IntFacts, op: CastOp, flags: Flags, width: u32) -> IntFacts {
    let all = IntFacts::unknown(width);
    match op {
        CastOp::SExt => result.intersect(&all.sext(result.width())).zext(width),
        _ if width <= result.width() => result.intersect(&all.zext(result.width())).zext(width),
        _ if flags.contains(Flags::NUW) => result.zext(width),
        _ if flags.contains(Flags::NSW) => result.sext(width),
        _ => IntFacts::from(KnownBits::new(width, result.bits().zeros(), result.bits().ones()))
            .non_zero_if(!result.contains(0)),
    }
}

/// Calls `visit` with the comparisons that hold if `condition` is `truth`, through `and`, `or` and `not`.
pub(crate) fn implied(
    f: Func<'_>,
    condition: Value,
    truth: bool,
    budget: &mut Budget,
    mut visit: impl FnMut(Comparison),
) {
    let mut pending = SmallVec::<[(Value, bool); 4]>::from_elem((condition, truth), 1);
    while let Some((condition, truth)) = pending.pop() {
        visit(Comparison { subject: condition, relation: Relation::EQ, other: Value::bool(truth) });
        let Some((view, flags)) = f.definition(condition) else { continue };
        match (view, truth) {
            (View::ICmp { predicate, lhs, rhs }, _) => {
                let tested = Relation::from(if truth { predicate } else { predicate.inverse() });
                let signs = if flags.contains(Flags::SAMESIGN) { Relation::SAME_SIGN } else { Relation::ANY };
                visit(Comparison { subject: lhs, relation: tested & signs, other: rhs });
            }
            (View::Binary { op: BinOp::And, lhs, rhs }, true)
            | (View::Binary { op: BinOp::Or, lhs, rhs }, false)
            | (View::Select { condition: lhs, if_true: rhs, if_false: Value::FALSE }, true)
            | (View::Select { condition: lhs, if_true: Value::TRUE, if_false: rhs }, false)
                if budget.spend() =>
            {
                pending.extend([(lhs, truth), (rhs, truth)]);
            }
            (View::Binary { op: BinOp::Xor, lhs, rhs: Value::TRUE }, _) if budget.spend() => {
                pending.push((lhs, !truth))
            }
            _ => {}
        }
    }
}

/// What `condition` being `truth` adds to the facts of `value`; for vectors, lane by lane.
pub(crate) fn refine(
    f: Func<'_>,
    value: Value,
    mut facts: IntFacts,
    condition: Value,
    truth: bool,
    budget: &mut Budget,
) -> IntFacts {
    if value.is_local() {
        implied(f, condition, truth, budget, |comparison| {
            for side in [comparison, comparison.swapped()] {
                if side.keys(f).any(|key| key == value)
                    && let Some(more) = side.facts_of(f, value)
                {
                    facts = facts.intersect(&more);
                }
            }
        });
    }
    facts
}

pub(crate) fn has_assumptions(f: Func<'_>) -> bool {
    let assume = f.cx.find_global("llvm.assume").map(Value::from);
    assume.is_some() && f.all_insts().any(|inst| is_call_of(f, inst, assume))
}

#[inline]
fn is_call_of(f: Func<'_>, inst: InstId, callee: Option<Value>) -> bool {
    matches!(f.op(inst), Op::Call(_)) && f.operands(inst).first() == callee.as_ref()
}

/// One thing that is known of a value.
#[derive(Clone, Copy, Debug)]
enum Test {
    Compared(Comparison),
    /// It lies between two constants, unsigned.
    Between(Value, Value),
    Aligned(Align),
}

/// The tests of one function.
pub(crate) struct Conditions {
    tests: Scopes<Test>,
    /// What a test and all those around it say together, once someone has asked.
    sums: FxHashMap<ScopeId, IntFacts>,
    /// The comparisons of wider types than `i1`, in the order of their regions.
    comparisons: Vec<(Comparison, Region)>,
    /// Their index, which few clients ask for.
    relations: OnceCell<Relations>,
}

/// How the two values of each pair have been compared.
struct Relations {
    pairs: FxHashMap<(Value, Value), usize>,
    scopes: Scopes<Relation>,
}

impl Relations {
    fn new(f: Func<'_>, comparisons: &[(Comparison, Region)]) -> Self {
        let mut pairs = FxHashMap::with_capacity_and_hasher(comparisons.len() / 2, Default::default());
        let scope_of = |&(comparison, region): &(Comparison, Region)| {
            let (Comparison { subject, relation, other }, fresh) = (comparison.ordered(f), pairs.len());
            Scope { key: *pairs.entry((subject, other)).or_insert(fresh), region, fact: relation }
        };
        let scopes = comparisons.iter().map(scope_of).collect();
        Self { scopes: Scopes::new(pairs.len(), scopes).accumulate(|outer, inner| *outer & *inner), pairs }
    }
}

struct Scan<'a> {
    f: Func<'a>,
    tests: Vec<Scope<Test>>,
    comparisons: Vec<(Comparison, Region)>,
    /// The least and the greatest case that leads along each edge of a `switch`.
    cases: FxHashMap<(BlockId, BlockId), (Value, Value)>,
    budget: Budget,
}

impl Scan<'_> {
    fn add(&mut self, value: Value, region: Region, fact: Test) {
        if let Some(key) = self.f.local_index(value) {
            self.tests.push(Scope { key, region, fact });
        }
    }

    fn add_condition(&mut self, condition: Value, truth: bool, region: Region) {
        let (f, mut found) = (self.f, SmallVec::<[Comparison; 4]>::new());
        implied(f, condition, truth, &mut self.budget, |comparison| found.push(comparison));
        for comparison in found {
            for side in [comparison, comparison.swapped()].into_iter().filter(|side| side.subject.is_local())
            {
                side.keys(f).for_each(|key| self.add(key, region, Test::Compared(side)));
            }
            if f.type_of(comparison.subject) != TypeId::I1 {
                self.comparisons.push((comparison, region));
            }
        }
    }

    fn enter(&mut self, flow: &Flow<'_>, block: BlockId, region: Region) {
        let (f, dom) = (self.f, flow.dom());
        let Some((from, branch)) = dom.idom(block).and_then(|from| Some((from, f.terminator(from)?))) else {
            return;
        };
        let is_other_way_in =
            |&pred: &BlockId| pred != from && dom.is_reachable(pred) && !dom.dominates(block, pred);
        if !matches!(f.op(branch), Op::CondBr | Op::Switch)
            || flow.cfg().preds(block).iter().any(is_other_way_in)
        {
            return;
        }
        match f.view(branch) {
            View::CondBr { condition, if_true, if_false } if if_true != if_false => {
                self.add_condition(condition, block == if_true, region)
            }
            View::Switch { value, default, .. } if block != default => {
                if let Some(&(low, high)) = self.cases.get(&(from, block)) {
                    self.add(value, region, Test::Between(low, high));
                }
            }
            _ => {}
        }
    }

    fn assume(&mut self, call: Call<'_>, region: Region) {
        let cx = self.f.cx;
        if let Some(&condition) = call.args.first() {
            self.add_condition(condition, true, region);
        }
        for (tag, operands) in call.bundles() {
            match (cx.name(tag), operands) {
                (b"nonnull", &[subject]) if cx.is_ptr(self.f.type_of(subject)) => {
                    let other = cx.const_zero(self.f.type_of(subject));
                    self.add(
                        subject,
                        region,
                        Test::Compared(Comparison { subject, relation: !Relation::EQ, other }),
                    );
                }
                (b"align", &[pointer, bytes]) => {
                    if let Some(align) = cx.as_u64(bytes).and_then(Align::new) {
                        self.add(pointer, region, Test::Aligned(align));
                    }
                }
                _ => {}
            }
        }
    }

    fn note_cases(&mut self, from: BlockId, cases: llume_ir::Pairs<'_>) {
        let bits = |case| self.f.cx.as_int(case).and_then(|int| int.to_u128());
        for (case, target) in cases.iter() {
            let (low, high) = self.cases.entry((from, target)).or_insert((case, case));
            *low = std::cmp::min_by_key(*low, case, |&case| bits(case));
            *high = std::cmp::max_by_key(*high, case, |&case| bits(case));
        }
    }
}

impl Conditions {
    pub(crate) fn new(flow: &Flow<'_>, has_assumptions: Option<bool>) -> Self {
        let f = flow.func();
        let blocks = f.block_capacity();
        let mut scan = Scan {
            f,
            tests: Vec::with_capacity(2 * blocks),
            comparisons: Vec::with_capacity(blocks),
            cases: FxHashMap::default(),
            budget: Budget::for_table(f),
        };
        let assume =
            f.cx.find_global("llvm.assume").map(Value::from).filter(|_| has_assumptions != Some(false));
        for &block in flow.dom().preorder() {
            let region = Region::of_block(flow, block);
            scan.enter(flow, block, region);
            if assume.is_some() {
                for inst in f.insts(block).filter(|&inst| is_call_of(f, inst, assume)) {
                    if let Some(call) = f.call(inst).filter(|it| it.intrinsic() == Some(Intrinsic::Assume)) {
                        scan.assume(call, region.after(flow, inst));
                    }
                }
            }
            if let Some(last) = f.last_inst(block).filter(|&last| matches!(f.op(last), Op::Switch))
                && let View::Switch { cases, .. } = f.view(last)
            {
                scan.note_cases(block, cases);
            }
        }
        Self {
            tests: Scopes::new(f.local_capacity(), scan.tests),
            sums: FxHashMap::default(),
            comparisons: scan.comparisons,
            relations: OnceCell::new(),
        }
    }

    /// What the tests that dominate `point` say of `value`, which has the tracked width `width`.
    pub(crate) fn facts(&mut self, f: Func<'_>, value: Value, width: u32, point: Point) -> Option<IntFacts> {
        let innermost = self.tests.innermost(f.local_index(value)?, point)?;
        let mut sum = IntFacts::unknown(width);
        let mut unsummed = SmallVec::<[ScopeId; 4]>::new();
        for id in std::iter::successors(Some(innermost), |&id| self.tests.parent(id)) {
            if let Some(&known) = self.sums.get(&id) {
                sum = known;
                break;
            }
            unsummed.push(id);
        }
        for id in unsummed.into_iter().rev() {
            let facts = match self.tests.get(id).fact {
                Test::Compared(comparison) => comparison.facts_of(f, value),
                Test::Between(low, high) => {
                    let [low, high] =
                        [low, high].map(|case| promises::facts(f, case, width).unsigned_bounds());
                    Some(Range::unsigned(width, low.0, high.1).into())
                }
                Test::Aligned(align) => Some(IntFacts::aligned(width, align.bytes())),
            };
            sum = facts.map_or(sum, |facts| sum.intersect(&facts));
            self.sums.insert(id, sum);
        }
        Some(sum)
    }

    /// Whether other tests of the local with the index `key` hold at `a` than at `b`.
    pub(crate) fn differ(&self, key: usize, a: Point, b: Point) -> bool {
        self.tests.innermost(key, a) != self.tests.innermost(key, b)
    }

    /// What the tests that dominate `point` say of how `lhs` compares with `rhs`.
    pub(crate) fn relation(&self, f: Func<'_>, lhs: Value, rhs: Value, point: Point) -> Option<Relation> {
        let Comparison { subject, other, .. } =
            Comparison { subject: lhs, relation: Relation::ANY, other: rhs }.ordered(f);
        let Relations { pairs, scopes } = self.relations.get_or_init(|| Relations::new(f, &self.comparisons));
        let relation = *scopes.fact(*pairs.get(&(subject, other))?, point)?;
        Some(if subject == lhs { relation } else { relation.swapped() })
    }
}
