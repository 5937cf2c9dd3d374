//! Checks each operation against the results that it must cover: on all ranges and all patterns of
//! known bits at small widths, and on values near the limits at large ones.

use super::*;

/// A set, and some of its members.
type Sample = (IntFacts, Vec<u128>);

fn ranges(width: u32) -> Vec<Range> {
    let values = || 0..=mask(width);
    let intervals = values().flat_map(|first| values().map(move |last| Range::wrapping(width, first, last)));
    intervals.chain([Range::empty(width)]).collect()
}

fn members(range: Range) -> Vec<u128> {
    (0..=mask(range.width())).filter(|&value| range.contains(value)).collect()
}

fn samples(width: u32) -> Vec<Sample> {
    if width > 4 {
        let half = sign_bit(width);
        let edges = [0, 1, 3, 1 << (width / 2), half - 1, half, mask(width) - 1, mask(width)];
        let pair = |a, b| (IntFacts::constant(width, a).union(&IntFacts::constant(width, b)), vec![a, b]);
        return edges.iter().flat_map(|&a| edges.map(|b| pair(a, b))).collect();
    }
    let mut all: Vec<Sample> =
        ranges(width).into_iter().map(|range| (range.into(), members(range))).collect();
    for zeros in 0..=mask(width) {
        for ones in (0..=mask(width)).filter(|ones| ones & zeros == 0) {
            let bits = KnownBits::new(width, zeros, ones);
            all.push((bits.into(), (0..=mask(width)).filter(|&value| bits.contains(value)).collect()));
        }
    }
    all
}

const WIDTHS: [u32; 5] = [1, 2, 3, 64, 128];

/// `exact` gives the result for two members, or nothing if that is poison or undefined.
#[track_caller]
fn covers(op: impl Fn(&IntFacts, &IntFacts) -> IntFacts, exact: impl Fn(u32, u128, u128) -> Option<u128>) {
    for width in WIDTHS {
        let samples = samples(width);
        for (a, xs) in &samples {
            for (b, ys) in &samples {
                let facts = op(a, b);
                for result in xs
                    .iter()
                    .flat_map(|&x| ys.iter().map(move |&y| (x, y)))
                    .filter_map(|(x, y)| exact(width, x, y))
                {
                    assert!(
                        facts.contains(result & mask(facts.width())),
                        "{a:?} and {b:?} give {result}, not in {facts:?}"
                    );
                }
            }
        }
    }
}

fn outcome(width: u32, x: u128, y: u128) -> Relation {
    let unsigned = if x < y { Relation::ULT } else { Relation::UGT };
    let signed = if signed(width, x) < signed(width, y) { Relation::SLT } else { Relation::SGT };
    if x == y { Relation::EQ } else { unsigned & signed }
}

#[test]
fn union_and_intersection_of_ranges_are_the_smallest_possible() {
    let all = ranges(3);
    let smallest = |wanted: Vec<u128>| {
        all.iter()
            .filter(|range| wanted.iter().all(|&v| range.contains(v)))
            .map(|&range| members(range).len())
            .min()
    };
    for &a in &all {
        assert_eq!(members(a).len() + members(a.complement()).len(), 8);
        assert!(a.intersect(&a.complement()).is_empty());
        for &b in &all {
            let shared: Vec<_> = members(a).into_iter().filter(|&v| b.contains(v)).collect();
            assert_eq!(a.includes(&b), shared == members(b));
            assert!(shared.iter().all(|&v| a.intersect(&b).contains(v)));
            assert!(a.union(&b).includes(&a) && a.union(&b).includes(&b));
            assert_eq!(Some(members(a.intersect(&b)).len()), smallest(shared));
            assert_eq!(Some(members(a.union(&b)).len()), smallest([members(a), members(b)].concat()));
        }
    }
}

#[test]
fn set_operations() {
    covers(IntFacts::union, |_, x, _| Some(x));
    covers(IntFacts::intersect, |_, x, y| (x == y).then_some(x));
    covers(|a, b| a.widen(&a.union(b)), |_, x, _| Some(x));
    covers(|a, b| a.widen(&a.union(b)), |_, _, y| Some(y));
}

#[test]
fn arithmetic_with_and_without_wrapping() {
    for (unsigned, signed) in [(false, false), (false, true), (true, false), (true, true)] {
        let no_wrap = NoWrap { unsigned, signed };
        let allowed = |width, as_unsigned: Option<u128>, as_signed: Option<i128>| {
            (!unsigned || as_unsigned.is_some_and(|value| value <= mask(width)))
                && (!signed || as_signed.is_some_and(|value| super::signed(width, value as u128) == value))
        };
        let s = super::signed;
        covers(
            |a, b| a.add(b, no_wrap),
            |w, x, y| allowed(w, x.checked_add(y), s(w, x).checked_add(s(w, y))).then(|| x.wrapping_add(y)),
        );
        covers(
            |a, b| a.sub(b, no_wrap),
            |w, x, y| allowed(w, x.checked_sub(y), s(w, x).checked_sub(s(w, y))).then(|| x.wrapping_sub(y)),
        );
        covers(
            |a, b| a.mul(b, no_wrap),
            |w, x, y| allowed(w, x.checked_mul(y), s(w, x).checked_mul(s(w, y))).then(|| x.wrapping_mul(y)),
        );
        covers(
            |a, b| a.shl(b, no_wrap),
            |w, x, n| {
                let shifted = (n < w.into()).then(|| x << n & mask(w))?;
                ((!unsigned || shifted >> n == x) && (!signed || s(w, shifted) >> n == s(w, x)))
                    .then_some(shifted)
            },
        );
    }
}

#[test]
fn proofs_that_nothing_wraps() {
    use llume_ir::BinOp;
    type Exact = fn(i128, i128) -> Option<i128>;
    let operations: [(BinOp, Exact); 3] =
        [(BinOp::Add, i128::checked_add), (BinOp::Sub, i128::checked_sub), (BinOp::Mul, i128::checked_mul)];
    let claim = |safe: bool| if safe { IntFacts::constant(1, 1) } else { IntFacts::unknown(1) };
    for (op, exact) in operations {
        covers(
            |a, b| claim(a.never_wraps(op, b, NoWrap { signed: true, unsigned: false })),
            |w, x, y| {
                Some(exact(signed(w, x), signed(w, y)).is_some_and(|r| signed(w, r as u128) == r).into())
            },
        );
        covers(
            |a, b| claim(a.never_wraps(op, b, NoWrap { signed: false, unsigned: true })),
            |w, x, y| Some(exact(x as i128, y as i128).is_some_and(|r| r as u128 <= mask(w)).into()),
        );
    }
    let byte = IntFacts::unknown(8).zext(32);
    assert!(byte.never_wraps(BinOp::Mul, &byte, NoWrap { signed: true, unsigned: true }));
}

#[test]
fn division() {
    let defined = |w, x, y| !(x == sign_bit(w) && y == mask(w)) && y != 0;
    covers(IntFacts::udiv, |_, x, y| x.checked_div(y));
    covers(IntFacts::urem, |_, x, y| x.checked_rem(y));
    covers(IntFacts::sdiv, |w, x, y| defined(w, x, y).then(|| (signed(w, x) / signed(w, y)) as u128));
    covers(IntFacts::srem, |w, x, y| defined(w, x, y).then(|| (signed(w, x) % signed(w, y)) as u128));
}

#[test]
fn bitwise_operations() {
    covers(IntFacts::and, |_, x, y| Some(x & y));
    covers(IntFacts::or, |_, x, y| Some(x | y));
    covers(IntFacts::xor, |_, x, y| Some(x ^ y));
    covers(IntFacts::lshr, |w, x, n| (n < w.into()).then(|| x >> n));
    covers(IntFacts::ashr, |w, x, n| (n < w.into()).then(|| (signed(w, x) >> n) as u128));
}

#[test]
fn operations_on_one_value() {
    for width in [1, 2, 5, 128] {
        covers(|a, _| a.zext(width), |_, x, _| Some(x));
        covers(|a, _| a.sext(width), |w, x, _| Some(signed(w, x) as u128));
    }
    covers(|a, _| a.abs(), |w, x, _| Some(signed(w, x).unsigned_abs()));
    covers(|a, _| a.count_ones(), |_, x, _| Some(x.count_ones().into()));
    covers(|a, _| a.leading_zeros(), |w, x, _| Some((w - bit_length(x)).into()));
    covers(|a, _| a.trailing_zeros(), |w, x, _| Some(x.trailing_zeros().min(w).into()));
    let reverse = |w: u32, x: u128| x.reverse_bits() >> (128 - w);
    covers(|a, _| a.permute(|bits| reverse(a.width(), bits)), |w, x, _| Some(reverse(w, x)));
}

#[test]
fn comparisons() {
    for order in [Relation::ULT, Relation::UGT, Relation::SLT, Relation::SGT] {
        covers(
            |a, b| a.extreme(b, order),
            |w, x, y| Some(if outcome(w, x, y).implies(order) { x } else { y }),
        );
    }
    for base in [Relation::EQ, Relation::ULT, Relation::UGT, Relation::SLT, Relation::SGT] {
        for relation in [base, !base, base & Relation::SAME_SIGN] {
            let holds = |w, x, y| outcome(w, x, y).implies(relation);
            covers(|_, b| IntFacts::related_to(relation, b), |w, x, y| holds(w, x, y).then_some(x));
            let as_facts = |answer: Option<bool>| {
                answer.map_or(IntFacts::unknown(1), |bit| IntFacts::constant(1, bit.into()))
            };
            covers(|a, b| as_facts(a.relation(b).decides(relation)), |w, x, y| Some(holds(w, x, y).into()));
            covers(
                |a, b| as_facts(b.relation(a).swapped().decides(relation)),
                |w, x, y| Some(holds(w, x, y).into()),
            );
        }
    }
}

#[test]
fn constants_stay_exact() {
    let int = |value| IntFacts::constant(8, value);
    let plain = NoWrap::default();
    for (x, y) in (0..256).flat_map(|x| (1..8).map(move |y| (x, y))) {
        let (a, b) = (int(x), int(y));
        assert_eq!([a.add(&b, plain), a.sub(&b, plain)], [int(x + y), int(x.wrapping_sub(y))]);
        assert_eq!([a.mul(&b, plain), a.shl(&b, plain), a.lshr(&b)], [int(x * y), int(x << y), int(x >> y)]);
        assert_eq!(
            [a.and(&b), a.or(&b), a.xor(&b), a.udiv(&b)],
            [int(x & y), int(x | y), int(x ^ y), int(x / y)]
        );
        assert_eq!(a.relation(&b), outcome(8, x, y));
    }
}

#[test]
fn widening_keeps_the_sign_and_the_stride_of_a_counter() {
    let start = IntFacts::constant(32, 0);
    let widened = start.widen(&start.union(&IntFacts::constant(32, 4)));
    assert!(widened.is_non_negative() && widened.contains(1 << 30));
    assert_eq!(widened.bits().trailing_zeros(), 2);
}
