//! The operands and types that each opcode takes, in an instruction or a constant expression.

use llume_ir::{Access, AtomicOrdering, CastOp, Constant, Context, Flags, Op, RmwOp, Type, TypeId, Value};
use rustc_hash::FxHashSet;

use crate::fault::Check;
use crate::types::TypeRules;

#[inline]
pub(crate) fn check(
    cx: &Context,
    op: Op,
    ty: TypeId,
    operands: &[Value],
    type_of: impl Fn(Value) -> TypeId,
) -> Check {
    let pointer = |value: Value| {
        require!(
            cx.is_ptr(type_of(value)),
            "the address must be a pointer, not {}",
            cx.spell(type_of(value))
        );
        Ok(())
    };
    let alike = |left: Value, right: Value| cx.expect("the second operand", type_of(left), type_of(right));
    let result = match (op, operands) {
        (Op::Call(_), [_, ..]) => return Ok(()),
        (Op::Load(access), &[address]) => {
            pointer(address)?;
            check_access(cx, "load", access, ty, AtomicOrdering::Release)?;
            ty
        }
        (Op::Store(access), &[value, address]) => {
            pointer(address)?;
            check_access(cx, "store", access, type_of(value), AtomicOrdering::Acquire)?;
            TypeId::VOID
        }
        (Op::Gep(source), [base, indices @ ..]) => gep(cx, source, type_of(*base), indices, &type_of)?,
        (Op::Binary(operation), &[left, right]) => {
            alike(left, right)?;
            let operand = type_of(left);
            let (fits, kind) = if operation.is_float() {
                (cx.is_floats(operand), "floats")
            } else {
                (cx.is_ints(operand), "integers")
            };
            require!(fits, "`{}` works on {kind}, not on {}", operation.name(), cx.spell(operand));
            operand
        }
        (Op::ICmp(_), &[left, right]) => {
            alike(left, right)?;
            let operand = type_of(left);
            require!(
                cx.is_pointers(operand) || cx.is_ints(operand),
                "`icmp` works on integers and pointers, not on {}",
                cx.spell(operand)
            );
            cx.with_scalar(operand, TypeId::I1)
        }
        (Op::Br, &[target]) => targets(&[target])?,
        (Op::CondBr, [condition, rest @ ..]) if rest.len() == 2 => {
            cx.expect("the condition", TypeId::I1, type_of(*condition))?;
            targets(rest)?
        }
        (Op::Phi, _) if operands.len().is_multiple_of(2) => {
            require!(
                cx.is_value_type(ty) && !cx.is_token_like(ty),
                "a phi cannot be of type {}",
                cx.spell(ty)
            );
            for pair in operands.chunks_exact(2) {
                cx.expect("each input", ty, type_of(pair[0]))?;
                require!(pair[1].as_block().is_some(), "each input must come from a block");
            }
            ty
        }
        (Op::Cast(cast), &[value]) => {
            let from = type_of(value);
            require!(
                can_cast(cx, cast, from, ty),
                "`{}` cannot turn {} into {}",
                cast.name(),
                cx.spell(from),
                cx.spell(ty)
            );
            ty
        }
        (Op::Ret | Op::Unreachable, []) => TypeId::VOID,
        (Op::Ret | Op::Resume, &[value]) if value.as_block().is_none() => TypeId::VOID,
        _ => check_rare(cx, op, ty, operands, &type_of)?,
    };
    cx.expect("the result", result, ty)
}

/// Gives the type that the result must have.
fn check_rare(
    cx: &Context,
    op: Op,
    ty: TypeId,
    operands: &[Value],
    type_of: &dyn Fn(Value) -> TypeId,
) -> Check<TypeId> {
    let pointer = |value: Value| {
        require!(
            cx.is_ptr(type_of(value)),
            "the address must be a pointer, not {}",
            cx.spell(type_of(value))
        );
        Ok(())
    };
    let lane = |vector: Value, index: Value| {
        require!(cx.int_width(type_of(index)).is_some(), "the index must be an integer");
        let Some(vector) = cx.vector_type(type_of(vector)) else { fail!("`{}` needs a vector", op.name()) };
        Ok(vector.element)
    };
    let member = |aggregate: Value, indices| {
        let found = cx
            .extracted_type(type_of(aggregate), cx.indices(indices))
            .filter(|_| !cx.indices(indices).is_empty());
        found.ok_or_else(|| Box::from(format!("the indices do not fit {}", cx.spell(type_of(aggregate)))))
    };
    let token = |value: Value| cx.expect("the pad", TypeId::TOKEN, type_of(value));
    Ok(match (op, operands) {
        (Op::Select, &[condition, if_true, if_false]) => {
            let (chosen, test) = (type_of(if_true), type_of(condition));
            cx.expect("the second choice", chosen, type_of(if_false))?;
            require!(
                cx.is_value_type(chosen) && !cx.is_token_like(chosen),
                "`select` cannot choose a {}",
                cx.spell(chosen)
            );
            if test != TypeId::I1 {
                cx.expect("the condition", cx.with_scalar(chosen, TypeId::I1), test)?;
            }
            chosen
        }
        (Op::Alloca(slot), &[count]) => {
            require!(
                cx.has_size(slot.ty) && *cx.ty(slot.ty) != Type::X86Amx,
                "`alloca` cannot reserve a {}",
                cx.spell(slot.ty)
            );
            require!(cx.int_width(type_of(count)).is_some(), "the count must be an integer");
            require!(cx.is_ptr(ty), "`alloca` gives a pointer");
            require!(
                !slot.swifterror || cx.is_ptr(slot.ty) && cx.as_u64(count) == Some(1),
                "a `swifterror` slot holds one pointer"
            );
            ty
        }
        (Op::ExtractValue(indices), &[aggregate]) => member(aggregate, indices)?,
        (Op::InsertValue(indices), &[aggregate, element]) => {
            cx.expect("the inserted value", member(aggregate, indices)?, type_of(element))?;
            type_of(aggregate)
        }
        (Op::Switch, [value, default, cases @ ..]) if cases.len().is_multiple_of(2) => {
            check_cases(cx, type_of(*value), cases)?;
            targets(&[*default])?
        }
        (Op::FCmp(_), &[left, right]) => {
            cx.expect("the second operand", type_of(left), type_of(right))?;
            require!(
                cx.is_floats(type_of(left)),
                "`fcmp` works on floats, not on {}",
                cx.spell(type_of(left))
            );
            cx.with_scalar(type_of(left), TypeId::I1)
        }
        (Op::FNeg, &[value]) => {
            require!(
                cx.is_floats(type_of(value)),
                "`fneg` works on floats, not on {}",
                cx.spell(type_of(value))
            );
            type_of(value)
        }
        (Op::Freeze, &[value]) => {
            require!(cx.is_value_type(type_of(value)), "a {} cannot be frozen", cx.spell(type_of(value)));
            type_of(value)
        }
        (Op::ExtractElement, &[vector, index]) => lane(vector, index)?,
        (Op::InsertElement, &[vector, element, index]) => {
            cx.expect("the inserted value", lane(vector, index)?, type_of(element))?;
            type_of(vector)
        }
        (Op::ShuffleVector, &[left, right, mask]) => {
            cx.expect("the second operand", type_of(left), type_of(right))?;
            shuffle(cx, type_of(left), mask, type_of(mask))?
        }
        (Op::IndirectBr, [address, rest @ ..]) => {
            pointer(*address)?;
            targets(rest)?
        }
        (Op::Fence { ordering, .. }, []) => {
            require!(ordering >= AtomicOrdering::Acquire, "a fence cannot be `{}`", ordering.name());
            TypeId::VOID
        }
        (Op::CmpXchg { access, failure, .. }, &[address, expected, new]) => {
            pointer(address)?;
            let value = type_of(expected);
            cx.expect("the new value", value, type_of(new))?;
            require!(
                access.ordering >= Some(AtomicOrdering::Monotonic),
                "`cmpxchg` must be at least `monotonic`"
            );
            require!(
                matches!(
                    failure,
                    AtomicOrdering::Monotonic | AtomicOrdering::Acquire | AtomicOrdering::SeqCst
                ),
                "`cmpxchg` cannot be `{}` on failure",
                failure.name()
            );
            require!(
                cx.is_ptr(value) || cx.int_width(value).is_some(),
                "`cmpxchg` works on integers and pointers"
            );
            check_atomic_size(cx, value)?;
            let is_pair = matches!(cx.ty(ty), Type::Struct(pair) if *pair.fields == [value, TypeId::I1] && !pair.packed);
            require!(is_pair, "`cmpxchg` gives the old value and an i1, not {}", cx.spell(ty));
            ty
        }
        (Op::AtomicRmw(operation, access), &[address, value]) => {
            pointer(address)?;
            require!(
                access.ordering >= Some(AtomicOrdering::Monotonic),
                "`atomicrmw` must be at least `monotonic`"
            );
            let value = type_of(value);
            let fits = match operation {
                RmwOp::Xchg => {
                    cx.is_ptr(value) || cx.int_width(value).is_some() || cx.float_kind(value).is_some()
                }
                _ if operation.name().starts_with('f') => cx.is_floats(value) && !cx.is_scalable(value),
                _ => cx.int_width(value).is_some(),
            };
            require!(fits, "`atomicrmw {}` does not work on {}", operation.name(), cx.spell(value));
            check_atomic_size(cx, value)?;
            value
        }
        (Op::VaArg, &[list]) if list.as_block().is_none() => {
            require!(cx.is_value_type(ty), "`va_arg` cannot read a {}", cx.spell(ty));
            ty
        }
        (Op::LandingPad { cleanup }, clauses) => {
            require!(cleanup || !clauses.is_empty(), "a landing pad needs a clause, or `cleanup`");
            for &clause in clauses {
                require!(clause.is_constant(), "a clause must be a constant");
                let is_filter = matches!(cx.ty(type_of(clause)), Type::Array { .. });
                require!(
                    is_filter || cx.is_ptr(type_of(clause)),
                    "`catch` takes a pointer, and `filter` an array"
                );
            }
            ty
        }
        (Op::CatchPad | Op::CleanupPad, [parent, ..]) => token(*parent).map(|()| TypeId::TOKEN)?,
        (Op::CatchSwitch { has_unwind_target }, [parent, rest @ ..]) => {
            token(*parent)?;
            require!(rest.len() > usize::from(has_unwind_target), "`catchswitch` needs a handler");
            targets(rest).map(|_| TypeId::TOKEN)?
        }
        (Op::CatchRet, &[pad, target]) | (Op::CleanupRet, &[pad, target]) => {
            token(pad).and(targets(&[target]))?
        }
        (Op::CleanupRet, &[pad]) => token(pad).map(|()| TypeId::VOID)?,
        _ => fail!("`{}` cannot have these {} operands", op.name(), operands.len()),
    })
}

#[inline]
fn targets(operands: &[Value]) -> Check<TypeId> {
    require!(operands.iter().all(|target| target.as_block().is_some()), "each target must be a block");
    Ok(TypeId::VOID)
}

fn check_cases(cx: &Context, ty: TypeId, cases: &[Value]) -> Check {
    /// Up to here, looking back beats hashing.
    const FEW: usize = 32;
    require!(cx.int_width(ty).is_some(), "`switch` works on an integer, not on {}", cx.spell(ty));
    let mut seen = FxHashSet::default();
    for (index, case) in cases.chunks_exact(2).enumerate() {
        let Some(number) = cx.as_int(case[0]) else { fail!("each case must be a constant integer") };
        cx.expect("each case", ty, cx.type_of(case[0]))?;
        let is_new =
            if cases.len() <= FEW { !cases[..2 * index].contains(&case[0]) } else { seen.insert(case[0]) };
        require!(is_new, "the case {number} comes twice");
        targets(&case[1..])?;
    }
    Ok(())
}

#[inline(always)]
fn check_access(cx: &Context, name: &str, access: Access, ty: TypeId, wrong_way: AtomicOrdering) -> Check {
    let is_common = matches!(ty, TypeId::PTR | TypeId::I8 | TypeId::I32 | TypeId::I64);
    require!(is_common || cx.has_size(ty), "cannot {name} {}, which has no size", cx.spell(ty));
    let Some(ordering) = access.ordering else {
        require!(access.scope.is_none(), "only an atomic {name} has a `syncscope`");
        return Ok(());
    };
    require!(
        ordering != wrong_way && ordering != AtomicOrdering::AcqRel,
        "a {name} cannot be `{}`",
        ordering.name()
    );
    require!(
        cx.is_ints(ty) || cx.is_floats(ty) || cx.is_pointers(ty),
        "a {name} of {} cannot be atomic",
        cx.spell(ty)
    );
    check_atomic_size(cx, ty)
}

fn check_atomic_size(cx: &Context, ty: TypeId) -> Check {
    require!(
        cx.bit_size(ty).is_some_and(|bits| bits >= 8 && bits.is_power_of_two()),
        "an atomic access must be a power of two bytes long, which {} is not",
        cx.spell(ty)
    );
    Ok(())
}

#[inline]
fn gep(
    cx: &Context,
    source: TypeId,
    base: TypeId,
    indices: &[Value],
    type_of: impl Fn(Value) -> TypeId,
) -> Check<TypeId> {
    require!(cx.is_pointers(base), "the base must be a pointer, not {}", cx.spell(base));
    let mut result = base;
    for &index in indices {
        let ty = type_of(index);
        if ty != TypeId::I64 && ty != TypeId::I32 {
            require!(cx.is_ints(ty), "each index must be an integer, not {}", cx.spell(ty));
            if let Some(lanes) = cx.lanes(ty) {
                require!(
                    cx.lanes(result).is_none_or(|known| known == lanes),
                    "all vector operands must be equally long"
                );
                result = cx.with_scalar(ty, cx.scalar_type(base));
            }
        }
    }
    if source != TypeId::I8 || indices.len() > 1 {
        require!(cx.is_sized(source), "cannot step over {}, which has no size", cx.spell(source));
        require!(
            !(cx.is_scalable(source) && cx.struct_type(source).is_some()),
            "cannot step into a struct that holds a scalable vector"
        );
        require!(
            cx.gep_element_type(source, indices).is_some(),
            "the indices do not fit {}",
            cx.spell(source)
        );
    }
    Ok(result)
}

fn shuffle(cx: &Context, input: TypeId, mask: Value, mask_type: TypeId) -> Check<TypeId> {
    let Some(vector) = cx.vector_type(input) else { fail!("`shufflevector` needs vectors") };
    let shape =
        cx.vector_type(mask_type).filter(|it| it.element == TypeId::I32 && it.scalable == vector.scalable);
    require!(shape.is_some(), "the mask must be a vector of i32 that scales as the operands do");
    let picks = |&lane: &Value| {
        cx.is_undef_or_poison(lane) || cx.as_u64(lane).is_some_and(|it| it < 2 * u64::from(vector.len))
    };
    let is_good = match cx.as_constant(mask) {
        Some(Constant::Null | Constant::Undef | Constant::Poison) => true,
        Some(Constant::Splat(lane)) => !vector.scalable && picks(lane),
        Some(Constant::Aggregate(lanes)) => lanes.iter().all(picks),
        _ => false,
    };
    require!(is_good, "the mask must be a constant that picks lanes of the operands");
    Ok(cx.with_scalar(mask_type, vector.element))
}

pub(crate) fn can_cast(cx: &Context, cast: CastOp, from: TypeId, to: TypeId) -> bool {
    let space = |ty| cx.addr_space(cx.scalar_type(ty));
    let (ints, floats) = (|| cx.is_ints(from) && cx.is_ints(to), || cx.is_floats(from) && cx.is_floats(to));
    let fits = match cast {
        CastOp::BitCast => return can_bitcast(cx, from, to),
        CastOp::Trunc => ints() && cx.lane_bits(from) > cx.lane_bits(to),
        CastOp::ZExt | CastOp::SExt => ints() && cx.lane_bits(from) < cx.lane_bits(to),
        CastOp::FpTrunc => floats() && cx.lane_bits(from) > cx.lane_bits(to),
        CastOp::FpExt => floats() && cx.lane_bits(from) < cx.lane_bits(to),
        CastOp::FpToUi | CastOp::FpToSi => cx.is_floats(from) && cx.is_ints(to),
        CastOp::UiToFp | CastOp::SiToFp => cx.is_ints(from) && cx.is_floats(to),
        CastOp::PtrToInt => cx.is_pointers(from) && cx.is_ints(to),
        CastOp::PtrToAddr => {
            cx.is_ints(to)
                && space(from).is_some_and(|space| cx.data_layout().index_bits(space) == cx.lane_bits(to))
        }
        CastOp::IntToPtr => cx.is_ints(from) && cx.is_pointers(to),
        CastOp::AddrSpaceCast => cx.is_pointers(from) && cx.is_pointers(to) && space(from) != space(to),
        _ => true,
    };
    fits && cx.lanes(from) == cx.lanes(to)
}

fn can_bitcast(cx: &Context, from: TypeId, to: TypeId) -> bool {
    if cx.is_pointers(from) || cx.is_pointers(to) {
        let lanes = |ty| cx.lanes(ty).unwrap_or((1, false));
        return cx.scalar_type(from) == cx.scalar_type(to) && lanes(from) == lanes(to);
    }
    // A type with no plain bits, such as a target's, has the size zero.
    let size = |ty| match cx.ty(ty) {
        Type::X86Amx => (8192, false),
        _ => {
            let (len, scalable) = cx.lanes(ty).unwrap_or((1, false));
            (u64::from(len) * u64::from(cx.lane_bits(ty)), scalable)
        }
    };
    [from, to].iter().all(|&ty| cx.is_value_type(ty) && !cx.is_aggregate(ty)) && size(from) == size(to)
}

#[inline(always)]
pub(crate) fn check_flags(cx: &Context, op: Op, flags: Flags, ty: TypeId) -> Check {
    if flags.is_empty() {
        return Ok(());
    }
    let allowed = match op {
        Op::Phi | Op::Select | Op::Call(_) if !cx.holds_floats(ty) => Flags::empty(),
        _ => op.allowed_flags(),
    };
    require!(allowed.contains(flags), "this `{}` has a flag that does not apply to it", op.name());
    Ok(())
}
