//! Intrinsics on constants.

use llume_ir::{ApInt, BinOp, Constant, Context, Intrinsic, TypeId, Value};
use smallvec::SmallVec;

use super::{Folder, MAX_ELEMENTS, int};

impl Folder<'_> {
    pub(super) fn intrinsic(self, intrinsic: Intrinsic, ty: TypeId, args: &[Value]) -> Option<Value> {
        let (cx, first) = (self.cx, *args.first()?);
        if let Some(op) = overflowing(intrinsic) {
            let lane = |ty: TypeId, x: &[Value], flag: bool| {
                let (result, overflow) = op(as_int(cx, x[0])?, as_int(cx, *x.get(1)?)?);
                Some(if flag { cx.const_i64(ty, overflow.into()) } else { cx.const_int(result) })
            };
            let field =
                |index| self.lanewise(cx.element_type(ty, index)?, args, |ty, x| lane(ty, x, index == 1));
            return Some(cx.const_aggregate(ty, &[field(0)?, field(1)?]));
        }
        if let Some(op) = reduction(intrinsic) {
            let count = cx.element_count(cx.type_of(first)).filter(|&count| count <= MAX_ELEMENTS)?;
            let lane = |index| cx.as_int(cx.const_element(first, index)?);
            return (1..count)
                .try_fold(lane(0)?.clone(), |all, index| op(&all, lane(index)?))
                .map(|int| cx.const_int(int));
        }
        match intrinsic {
            Intrinsic::Expect | Intrinsic::ExpectWithProbability => Some(first),
            Intrinsic::IsConstant => {
                matches!(cx.as_constant(first)?, Constant::Int(_) | Constant::Float(_) | Constant::Null)
                    .then_some(Value::TRUE)
            }
            _ => self.each_lane(ty, args, |ty, lane| {
                match lane.iter().map(|&arg| as_int(cx, arg)).collect::<Option<SmallVec<[_; 3]>>>() {
                    Some(ints) => on_ints(cx, intrinsic, ty, &ints),
                    None => self.float_intrinsic(intrinsic, ty, lane),
                }
            }),
        }
    }
}

/// A scalar integer, where undef and poison are read as zero.
fn as_int(cx: &Context, value: Value) -> Option<&ApInt> {
    cx.as_int(if cx.is_undef_or_poison(value) { cx.const_zero(cx.type_of(value)) } else { value })
}

type Overflowing = fn(&ApInt, &ApInt) -> (ApInt, bool);

fn overflowing(intrinsic: Intrinsic) -> Option<Overflowing> {
    Some(match intrinsic {
        Intrinsic::SAddWithOverflow => |a, b| (a.add(b), a.sadd_overflows(b)),
        Intrinsic::UAddWithOverflow => |a, b| (a.add(b), a.uadd_overflows(b)),
        Intrinsic::SSubWithOverflow => |a, b| (a.sub(b), a.ssub_overflows(b)),
        Intrinsic::USubWithOverflow => |a, b| (a.sub(b), a.usub_overflows(b)),
        Intrinsic::SMulWithOverflow => |a, b| (a.mul(b), a.smul_overflows(b)),
        Intrinsic::UMulWithOverflow => |a, b| (a.mul(b), a.umul_overflows(b)),
        _ => return None,
    })
}

fn reduction(intrinsic: Intrinsic) -> Option<fn(&ApInt, &ApInt) -> Option<ApInt>> {
    Some(match intrinsic {
        Intrinsic::VectorReduceAdd => |a, b| int::arithmetic(BinOp::Add, a, b),
        Intrinsic::VectorReduceMul => |a, b| int::arithmetic(BinOp::Mul, a, b),
        Intrinsic::VectorReduceAnd => |a, b| int::arithmetic(BinOp::And, a, b),
        Intrinsic::VectorReduceOr => |a, b| int::arithmetic(BinOp::Or, a, b),
        Intrinsic::VectorReduceXor => |a, b| int::arithmetic(BinOp::Xor, a, b),
        Intrinsic::VectorReduceUMin => |a, b| on_pair(Intrinsic::UMin, a, b),
        Intrinsic::VectorReduceUMax => |a, b| on_pair(Intrinsic::UMax, a, b),
        Intrinsic::VectorReduceSMin => |a, b| on_pair(Intrinsic::SMin, a, b),
        Intrinsic::VectorReduceSMax => |a, b| on_pair(Intrinsic::SMax, a, b),
        _ => return None,
    })
}

fn on_ints(cx: &Context, intrinsic: Intrinsic, ty: TypeId, args: &[&ApInt]) -> Option<Value> {
    let width = cx.int_width(ty)?;
    let count = |count: u32| ApInt::from_u64(width, count.into());
    let result = match (intrinsic, args) {
        (Intrinsic::Abs, &[a, forbidden]) if a.is_signed_min() && forbidden.is_one() => {
            return Some(cx.poison(ty));
        }
        (Intrinsic::Ctlz | Intrinsic::Cttz, &[a, forbidden]) if a.is_zero() && forbidden.is_one() => {
            return Some(cx.poison(ty));
        }
        (Intrinsic::Abs, &[a, _]) => a.abs(),
        (Intrinsic::Ctlz, &[a, _]) => count(a.leading_zeros()),
        (Intrinsic::Cttz, &[a, _]) => count(a.trailing_zeros()),
        (Intrinsic::Ctpop, &[a]) => count(a.count_ones()),
        (Intrinsic::Bswap, &[a]) if width.is_multiple_of(16) => a.swap_bytes(),
        (Intrinsic::BitReverse, &[a]) => a.reverse_bits(),
        (Intrinsic::UCmp, &[a, b]) => ApInt::from_i64(width, a.ucmp(b) as i64),
        (Intrinsic::SCmp, &[a, b]) => ApInt::from_i64(width, a.scmp(b) as i64),
        (Intrinsic::Fshl | Intrinsic::Fshr, &[high, low, by]) => {
            let by = by.urem(&count(width))?.to_u64()? as u32;
            let left = if intrinsic == Intrinsic::Fshl { by } else { width - by };
            high.shl(left).or(&low.lshr(width - left))
        }
        (_, &[a, b]) => on_pair(intrinsic, a, b)?,
        _ => return None,
    };
    Some(cx.const_int(result))
}

fn on_pair(intrinsic: Intrinsic, a: &ApInt, b: &ApInt) -> Option<ApInt> {
    let width = a.width();
    let first_if = |wins: bool| if wins { a.clone() } else { b.clone() };
    let signed_limit = || if a.is_negative() { ApInt::signed_min(width) } else { ApInt::signed_max(width) };
    Some(match intrinsic {
        Intrinsic::UMin => first_if(a.ucmp(b).is_lt()),
        Intrinsic::UMax => first_if(a.ucmp(b).is_gt()),
        Intrinsic::SMin => first_if(a.scmp(b).is_lt()),
        Intrinsic::SMax => first_if(a.scmp(b).is_gt()),
        Intrinsic::UAddSat if a.uadd_overflows(b) => ApInt::all_ones(width),
        Intrinsic::USubSat if a.usub_overflows(b) => ApInt::zero(width),
        Intrinsic::UShlSat if a.ushl_overflows(int::shift_count(b)?) => ApInt::all_ones(width),
        Intrinsic::SAddSat if a.sadd_overflows(b) => signed_limit(),
        Intrinsic::SSubSat if a.ssub_overflows(b) => signed_limit(),
        Intrinsic::SShlSat if a.sshl_overflows(int::shift_count(b)?) => signed_limit(),
        Intrinsic::UAddSat | Intrinsic::SAddSat => a.add(b),
        Intrinsic::USubSat | Intrinsic::SSubSat => a.sub(b),
        Intrinsic::UShlSat | Intrinsic::SShlSat => a.shl(int::shift_count(b)?),
        _ => return None,
    })
}
