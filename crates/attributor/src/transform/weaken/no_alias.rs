//! The parameters whose `noalias` LLVM may make false.
//!
//! A forward walk from each address of a writable global, through direct calls and returns too, finds the compares
//! that it reaches. A backward walk from their other sides, out to callers too, finds the parameters. A function that stores
//! the address may compare it with any parameter.
//!
//! Neither walk goes through memory into another function, and the forward one not through a call by pointer. Only what a front end stated is at stake
//! there: `effects/sharing.rs` deduces `noalias` for no parameter that can be both a global and compared.

use llume_capture_tracking::{CaptureTracker, may_hold_pointer};
use llume_flow::reachable;
use llume_ir::{ArgId, BinOp, Components, Func, GlobalId, InstId, Op, Table, TypeId, Use, Value, ValueKind};
use rustc_hash::FxHashSet;

use super::calls::Calls;
use super::{Targets, captured_params};

pub(super) fn compared(calls: &Calls) -> Targets {
    let mut worklist = other_sides(calls);
    let (mut seen, mut signatures, mut found) = (FxHashSet::default(), Table::default(), Targets::default());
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
        for site @ (caller, call) in calls.all(f, signatures.entry(arg)) {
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
    operands.iter().copied().filter(move |&source| match source.kind() {
        ValueKind::Inst(_) | ValueKind::Arg(_) => true,
        ValueKind::Block(_) => false,
        _ => may_hold_pointer(f.cx, f.type_of(source)),
    })
}

/// The values that may be compared with one that LLVM may fold to an address in a writable global.
fn other_sides(calls: &Calls) -> Vec<(GlobalId, Value)> {
    let (mut sides, mut places, mut lost_in) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for (function, used) in uses_of_addresses(calls) {
        let Some(f) = calls.module.func(function) else { continue };
        sides.extend(other_side(f, used).map(|side| (function, side)));
        // The walk loses an address that is stored, so it may meet any parameter.
        if let (Op::Store(_), 0, &[_, place]) = (f.op(used.user), used.operand, f.operands(used.user))
            && places.insert((function, place))
            && !is_scalar_variable(f, place)
            && lost_in.insert(function)
        {
            let mut tracker = CaptureTracker::new(f);
            let params = captured_params(f).map(Value::from);
            let params = params.filter(|&it| tracker.captures(it).overall().contains(Components::ADDRESS));
            sides.extend(params.map(|param| (function, param)));
        }
    }
    sides
}

/// The uses of the addresses in writable globals, and of the values that are computed from them.
fn uses_of_addresses(calls: &Calls) -> impl Iterator<Item = (GlobalId, Use)> {
    let named = calls
        .uses
        .bodies()
        .flat_map(|(function, body)| body.writable_addresses().map(move |used| (function, used)));
    let mut seen = FxHashSet::default();
    reachable(named, move |(function, used)| {
        let carrier = calls.module.func(function).and_then(|f| Carrier::of(f, used));
        let values = carrier.filter(|&it| seen.insert(it)).into_iter().flat_map(|it| it.values(calls));
        let funcs = values.filter_map(|(function, value)| Some((calls.module.func(function)?, value)));
        funcs.flat_map(|(f, value)| f.body.uses(value).map(move |used| (f.id(), used)))
    })
}

/// The other operand, if this use may become a test for equality. InstCombine makes one of `a <= b && a >= b`, of
/// `a - b == 0`, and of `llvm.ucmp(a, b) == 0`.
fn other_side(f: Func, Use { user, operand }: Use) -> Option<Value> {
    let (left, right) = match (f.op(user), f.operands(user)) {
        (Op::ICmp(_) | Op::Binary(BinOp::Sub | BinOp::Xor), &[left, right]) => (left, right),
        (Op::Call(_), &[_, left, right]) if is_intrinsic_with_result(f, user) => (left, right),
        _ => return None,
    };
    let other = if f.operands(user)[operand] == left { right } else { left };
    (other.is_local() && !have_one_root(f, left, right)).then_some(other)
}

/// Such as `llvm.umin` or `llvm.ptrmask`.
fn is_intrinsic_with_result(f: Func, inst: InstId) -> bool {
    f.call(inst).is_some_and(|call| call.intrinsic().is_some()) && f.ty(inst) != TypeId::VOID
}

/// Whether a stack slot is only loaded from and stored to. The attributor forwards such loads, and then walks again.
fn is_scalar_variable(f: Func, place: Value) -> bool {
    f.is_alloca(place)
        && f.uses(place).all(|Use { user, operand }| match f.op(user) {
            Op::Load(_) => true,
            Op::Store(_) => operand == 1,
            _ => f.lifetime_marker(user).is_some(),
        })
}

/// Where an address goes from one of its uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Carrier {
    Value(GlobalId, Value),
    /// The results of all direct calls of this function.
    ResultOf(GlobalId),
}

impl Carrier {
    fn of(f: Func, Use { user, operand }: Use) -> Option<Self> {
        let result = Self::Value(f.id(), user.into());
        match f.op(user) {
            Op::Gep(_) | Op::Cast(_) => (operand == 0).then_some(result),
            Op::Select | Op::Phi | Op::Freeze | Op::Binary(_) => Some(result),
            Op::InsertValue(_) | Op::ExtractValue(_) => Some(result),
            Op::Call(_) if is_intrinsic_with_result(f, user) => Some(result),
            Op::Ret => Some(Self::ResultOf(f.id())),
            _ => {
                let call = f.call(user)?;
                let position = call.arg_position(operand)?;
                Some(Self::Value(call.direct_callee()?, ArgId::new(position).into()))
            }
        }
    }

    fn values<'a>(self, calls: &'a Calls) -> impl Iterator<Item = (GlobalId, Value)> + use<'a> {
        let (value, sites) = match self {
            Self::Value(function, value) => (Some((function, value)), &[][..]),
            Self::ResultOf(function) => (None, calls.direct(function)),
        };
        value.into_iter().chain(sites.iter().map(|&(caller, call)| (caller, call.into())))
    }
}

/// Whether two pointers come from one value alone, as the ends of a loop over an array do. To replace one by the other then
/// changes nothing of what it is based on.
fn have_one_root(f: Func, left: Value, right: Value) -> bool {
    const MOST_STEPS: usize = 16;
    const MOST_OPERANDS: usize = 16;
    let has_few_operands =
        |value: Value| value.as_inst().is_none_or(|inst| f.operands(inst).len() <= MOST_OPERANDS);
    let next = |value| has_few_operands(value).then(|| sources(f, value)).into_iter().flatten();
    let met: Vec<Value> = reachable([left, right], next).take(MOST_STEPS + 1).collect();
    met.len() <= MOST_STEPS
        && met.iter().all(|&value| has_few_operands(value))
        && met.iter().filter(|&&value| sources(f, value).next().is_none()).count() == 1
}
