//! Constant folding: the result of an operation on constants, with no function body needed.
//!
//! Each result refines the operation. An `undef` operand may be read as any one value, a broken
//! flag such as `nsw` gives the wrapped value in place of poison, and undefined behaviour gives
//! poison. Floats are computed in software, exactly and alike on every host. Folding gives up on
//! addresses that only the linker knows, on `ppc_fp128`, on functions that need not round
//! correctly, and on results of more than [`MAX_ELEMENTS`] elements.
//!
//! ```
//! use llume_ir::{BinOp, Context, Flags, Op, TypeId};
//! use llume_simplify::fold;
//!
//! let cx = Context::default();
//! let int = |value| cx.const_i64(TypeId::I8, value);
//! let sum = fold::operation(&cx, Op::Binary(BinOp::Add), Flags::empty(), TypeId::I8, &[int(100), int(100)]);
//! assert_eq!(sum, Some(int(-56)));
//! ```

mod address;
mod aggregate;
mod cast;
pub(crate) mod float;
mod int;
mod intrinsic;
mod memory;

use llume_ir::{Attr, CastOp, Constant, Context, Flags, Func, InstId, Op, TypeId, Value, View};
use llume_value_tracking::poison::propagates_poison;
use smallvec::SmallVec;

pub(crate) use self::int::with_undef;
pub use self::memory::{load, read};

/// The most elements or lanes that a fold spells out one by one.
pub const MAX_ELEMENTS: u64 = 256;

/// The result of an operation of type `ty` on constant operands, in the default floating-point
/// environment. Calls and loads are left to [`instruction`].
pub fn operation(cx: &Context, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Option<Value> {
    operands.iter().all(|operand| operand.is_constant()).then_some(())?;
    Folder { cx, floats: FloatMode::Ieee }.operation(op, flags, ty, operands)
}

/// The constant that an instruction gives if each operand is what `operand` makes of it.
///
/// This takes in calls of intrinsics and loads from constant globals, and minds the function's
/// floating-point attributes. Whether the instruction can then be removed is another question.
pub fn instruction(f: Func<'_>, inst: InstId, mut operand: impl FnMut(Value) -> Value) -> Option<Value> {
    let (op, ty, call) = (f.op(inst), f.ty(inst), f.call(inst));
    let intrinsic = match call {
        Some(call) if call.has_bundles() || call.has(Attr::StrictFp) => return None,
        Some(call) => Some(call.intrinsic()?),
        None => None,
    };
    let constant = |&value: &Value| Some(operand(value)).filter(|value| value.is_constant());
    let operands: SmallVec<[Value; 4]> =
        call.map_or(f.operands(inst), |call| call.args).iter().map(constant).collect::<Option<_>>()?;
    let has_floats = operands
        .first()
        .is_some_and(|&first| f.cx.float_kind(f.cx.scalar_type(f.cx.type_of(first))).is_some());
    let may_round = has_floats || matches!(op, Op::Cast(CastOp::SiToFp | CastOp::UiToFp));
    let folder = Folder { cx: f.cx, floats: if may_round { FloatMode::of(f) } else { FloatMode::Ieee } };
    let poisons =
        |(index, &arg): (usize, &Value)| f.cx.is_poison(arg) && propagates_poison(f, inst, index + 1);
    match (op, intrinsic) {
        (_, Some(_)) if operands.iter().enumerate().any(poisons) => Some(f.cx.poison(ty)),
        (_, Some(intrinsic)) => folder.intrinsic(intrinsic, ty, &operands),
        (Op::Load(access), _) => load(f.cx, operands[0], ty).filter(|_| !access.volatile),
        _ => folder.operation(op, f.flags(inst), ty, &operands),
    }
}

/// What a function says of its floating-point environment.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FloatMode {
    Ieee,
    /// Subnormal operands and results may count as zero.
    MayFlush,
    /// The rounding may differ, and exceptions may be watched.
    Strict,
}

impl FloatMode {
    pub(crate) fn of(f: Func<'_>) -> Self {
        let flushes = |key| {
            f.attrs().string(key).is_some_and(|modes| modes.split(|&c| c == b',').any(|mode| mode != b"ieee"))
        };
        if f.attrs().has(Attr::StrictFp) {
            Self::Strict
        } else if flushes("denormal-fp-math") || flushes("denormal-fp-math-f32") {
            Self::MayFlush
        } else {
            Self::Ieee
        }
    }
}

#[derive(Clone, Copy)]
struct Folder<'a> {
    cx: &'a Context,
    floats: FloatMode,
}

impl Folder<'_> {
    fn operation(self, op: Op, flags: Flags, ty: TypeId, operands: &[Value]) -> Option<Value> {
        let cx = self.cx;
        match op {
            Op::Binary(op) if op.is_float() => {
                self.lanewise(ty, operands, |ty, x| self.float_binary(op, ty, x[0], x[1]))
            }
            Op::Binary(op) => self.lanewise(ty, operands, |ty, x| int::binary(cx, op, ty, x[0], x[1])),
            Op::FNeg => self.lanewise(ty, operands, |ty, x| float::negate(cx, ty, x[0])),
            Op::ICmp(predicate) => {
                self.lanewise(ty, operands, |_, x| int::compare(cx, predicate, x[0], x[1]))
            }
            Op::FCmp(predicate) => {
                self.lanewise(ty, operands, |_, x| self.float_compare(predicate, x[0], x[1]))
            }
            Op::Cast(CastOp::BitCast) => cast::reinterpret(cx, operands[0], ty),
            Op::Cast(op) => self.lanewise(ty, operands, |ty, x| self.cast(op, x[0], ty)),
            Op::Freeze => {
                let defined =
                    llume_value_tracking::poison::constant_definedness(cx, operands[0]).is_well_defined();
                defined.then_some(operands[0])
            }
            Op::Select if cx.type_of(operands[0]) == TypeId::I1 => select(cx, ty, operands),
            Op::Select => self.each_lane(ty, operands, |ty, lane| select(cx, ty, lane)),
            Op::Gep(source) => address::offset(cx, source, flags, ty, operands[0], &operands[1..]),
            Op::ExtractElement
            | Op::InsertElement
            | Op::ShuffleVector
            | Op::ExtractValue(_)
            | Op::InsertValue(_) => aggregate::rearrange(cx, View::new(op, operands), ty),
            _ => None,
        }
    }

    /// Applies an operation that poison goes through to scalars, or to each lane of vectors.
    fn lanewise(
        self,
        ty: TypeId,
        operands: &[Value],
        scalar: impl Fn(TypeId, &[Value]) -> Option<Value>,
    ) -> Option<Value> {
        self.each_lane(ty, operands, |ty, lane| {
            if lane.iter().any(|&operand| self.cx.is_poison(operand)) {
                Some(self.cx.poison(ty))
            } else {
                scalar(ty, lane)
            }
        })
    }

    fn each_lane(
        self,
        ty: TypeId,
        operands: &[Value],
        scalar: impl Fn(TypeId, &[Value]) -> Option<Value>,
    ) -> Option<Value> {
        let cx = self.cx;
        let Some(vector) = cx.vector_type(ty) else { return scalar(ty, operands) };
        let lane = |index| {
            let pick = |&operand: &Value| match cx.vector_type(cx.type_of(operand)) {
                Some(_) => cx.const_element(operand, index),
                None => Some(operand),
            };
            scalar(vector.element, &operands.iter().map(pick).collect::<Option<SmallVec<[Value; 4]>>>()?)
        };
        if !operands.iter().any(|&operand| matches!(cx.as_constant(operand), Some(Constant::Aggregate(_)))) {
            return Some(cx.const_splat(ty, lane(0)?));
        }
        aggregate::build(cx, ty, lane)
    }
}

fn select(cx: &Context, ty: TypeId, operands: &[Value]) -> Option<Value> {
    let &[condition, if_true, if_false] = operands else { return None };
    match condition {
        _ if cx.is_poison(condition) => Some(cx.poison(ty)),
        Value::TRUE => Some(if_true),
        Value::FALSE => Some(if_false),
        _ => (if_true == if_false || cx.is_undef(condition)).then_some(if_false),
    }
}
