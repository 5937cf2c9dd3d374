//! The parameters whose `noalias` LLVM may make false.
//!
//! A forward walk from each address of a writable global, into callees too, finds the tests for equality that it reaches. A
//! backward walk from their other sides, out to callers too, finds the parameters. Neither goes through memory: deduction
//! gives `noalias` to no parameter that can be both a global and compared, so only what a front end stated is at stake.

use llume_capture_tracking::may_hold_pointer;
use llume_flow::reachable;
use llume_ir::{ArgId, CastOp, Func, GlobalId, Op, Use, Value, ValueKind};
use rustc_hash::FxHashSet;

use super::Compared;
use super::calls::Calls;

pub(super) fn compared(calls: &Calls) -> Compared {
    let mut worklist = other_sides(calls);
    let (mut seen, mut signatures, mut found) =
        (FxHashSet::default(), FxHashSet::default(), Compared::default());
    while let Some((function, value)) = worklist.pop() {
        let Some(f) = calls.module.func(function).filter(|_| seen.insert((function, value))) else {
            continue;
        };
        worklist.extend(sources(f, value).map(|source| (function, source)));
        let ValueKind::Arg(arg) = value.kind() else { continue };
        if f.arg_attrs(arg).passes_copy() {
            continue;
        }
        found.params.push((function, arg));
        for site @ (caller, call) in calls.all(f, |signature| signatures.insert((signature, arg))) {
            let call = calls.module.func(caller).and_then(|caller| caller.call(call));
            if let Some(&argument) = call.and_then(|call| call.args.get(arg.index())) {
                found.arguments.push((site, arg.index()));
                worklist.push((caller, argument));
            }
        }
    }
    found
}

/// The values of the body that an address may be computed from.
fn sources(f: Func<'_>, value: Value) -> impl Iterator<Item = Value> {
    let operands = value.as_inst().map_or(&[][..], |inst| match f.op(inst) {
        Op::Gep(_) => &f.body.operands(inst)[..1],
        Op::Select => &f.body.operands(inst)[1..],
        Op::Load(_) | Op::AtomicRmw(..) | Op::CmpXchg { .. } => &[],
        _ => f.body.operands(inst),
    });
    let may_be_address = move |&source: &Value| match source.kind() {
        ValueKind::Block(_) => false,
        ValueKind::Inst(inst) if f.op(inst) == Op::Cast(CastOp::PtrToInt) => true,
        _ => may_hold_pointer(f.cx, f.type_of(source)),
    };
    operands.iter().copied().filter(may_be_address)
}

/// The values that are tested for equality with one that LLVM may fold to an address in a writable global.
fn other_sides(calls: &Calls) -> Vec<(GlobalId, Value)> {
    let named = calls
        .uses
        .bodies()
        .flat_map(|(function, body)| body.writable_addresses().map(move |used| (function, used)));
    let mut seen = FxHashSet::default();
    let mut next_uses = |(function, used)| {
        let result = calls.module.func(function).and_then(|f| result_of(f, used));
        let (function, value) = result.filter(|&result| seen.insert(result))?;
        Some(calls.module.func(function)?.body.uses(value).map(move |used| (function, used)))
    };
    let other_side = |(function, Use { user, operand })| {
        let f = calls.module.func(function)?;
        let (Op::ICmp(predicate), &[left, right]) = (f.op(user), f.operands(user)) else { return None };
        let other = [right, left][operand];
        (predicate.is_equality() && other.is_local() && !is_loop_over_one_object(f, left, right))
            .then_some((function, other))
    };
    reachable(named, |used| next_uses(used).into_iter().flatten()).filter_map(other_side).collect()
}

/// The value that is a constant address if this operand is one.
fn result_of(f: Func, Use { user, operand }: Use) -> Option<(GlobalId, Value)> {
    match f.op(user) {
        Op::Gep(_) | Op::Cast(_) | Op::Freeze => (operand == 0).then(|| (f.id(), user.into())),
        Op::Select | Op::Phi => Some((f.id(), user.into())),
        _ => {
            let call = f.call(user)?;
            // The callee is the first operand.
            let position = operand.checked_sub(1).filter(|&position| position < call.args.len())?;
            Some((call.direct_callee()?, ArgId::new(position).into()))
        }
    }
}

/// Whether two pointers come from one value alone, as the ends of a loop over an array do. To replace one by the other then
/// changes nothing of what it is based on.
fn is_loop_over_one_object(f: Func, left: Value, right: Value) -> bool {
    const MOST_STEPS: usize = 16;
    let met: Vec<Value> = reachable([left, right], |value| sources(f, value)).take(MOST_STEPS + 1).collect();
    met.len() <= MOST_STEPS && met.iter().filter(|&&value| sources(f, value).next().is_none()).count() == 1
}
