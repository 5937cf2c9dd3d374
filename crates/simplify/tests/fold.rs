//! Checks the software floats against the host's, which follow the same standard.

use llume_ir::{BinOp, CastOp, Context, Flags, FloatPredicate, Op, TypeId, Value};
use llume_simplify::fold;

const SAMPLES: [f64; 14] = [
    0.0,
    -0.0,
    1.0,
    -1.5,
    0.1,
    3.0,
    255.9,
    -128.9,
    1e300,
    5e-324,
    16777217.0,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

fn double(cx: &Context, number: f64) -> Value {
    cx.const_float(TypeId::DOUBLE, number.to_bits().into())
}

fn folded(cx: &Context, op: Op, ty: TypeId, operands: &[Value]) -> Value {
    fold::operation(cx, op, Flags::empty(), ty, operands).expect("it folds")
}

#[test]
fn arithmetic_and_compares() {
    let cx = Context::default();
    for (a, b) in SAMPLES.into_iter().flat_map(|a| SAMPLES.map(|b| (a, b))) {
        let operands = [double(&cx, a), double(&cx, b)];
        let results = [
            (BinOp::FAdd, a + b),
            (BinOp::FSub, a - b),
            (BinOp::FMul, a * b),
            (BinOp::FDiv, a / b),
            (BinOp::FRem, a % b),
        ];
        for (op, expected) in results {
            let bits = cx.as_float(folded(&cx, Op::Binary(op), TypeId::DOUBLE, &operands)).unwrap() as u64;
            assert!(
                bits == expected.to_bits() || (expected.is_nan() && f64::from_bits(bits).is_nan()),
                "{op:?} {a} {b}"
            );
        }
        let truths = [
            (FloatPredicate::Oeq, a == b),
            (FloatPredicate::Olt, a < b),
            (FloatPredicate::Oge, a >= b),
            (FloatPredicate::Une, a != b),
        ];
        for (predicate, expected) in truths {
            assert_eq!(
                folded(&cx, Op::FCmp(predicate), TypeId::I1, &operands),
                Value::bool(expected),
                "{predicate:?} {a} {b}"
            );
        }
    }
}

#[test]
fn conversions() {
    let cx = Context::default();
    for number in SAMPLES {
        let convert = |op, ty| folded(&cx, Op::Cast(op), ty, &[double(&cx, number)]);
        let byte =
            |fits: bool| if fits { cx.const_i64(TypeId::I8, number as i64) } else { cx.poison(TypeId::I8) };
        assert_eq!(convert(CastOp::FpToSi, TypeId::I8), byte(number > -129.0 && number < 128.0), "{number}");
        assert_eq!(convert(CastOp::FpToUi, TypeId::I8), byte(number > -1.0 && number < 256.0), "{number}");
        if !number.is_nan() {
            assert_eq!(
                cx.as_float(convert(CastOp::FpTrunc, TypeId::FLOAT)),
                Some((number as f32).to_bits().into())
            );
        }
    }
    for int in [0, -1, i64::MIN, (1 << 53) + 1] {
        let convert = |op| folded(&cx, Op::Cast(op), TypeId::DOUBLE, &[cx.const_i64(TypeId::I64, int)]);
        assert_eq!(convert(CastOp::SiToFp), double(&cx, int as f64));
        assert_eq!(convert(CastOp::UiToFp), double(&cx, int as u64 as f64));
    }
}

#[test]
fn a_huge_constant_is_read_without_spelling_it_out() {
    let cx = Context::default();
    let zeros = cx.const_zero(cx.array_type(TypeId::I64, u32::MAX.into()));
    assert_eq!(fold::read(&cx, zeros, 1 << 34, TypeId::PTR), Some(Value::NULL));
    assert_eq!(fold::read(&cx, zeros, 1 << 35, TypeId::PTR), None);
}
