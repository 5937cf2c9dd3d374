//! The metadata on instructions, other than debug info.

use llume_ir::{ApInt, CallKind, Context, Func, InstId, MdId, MdKind, Metadata, Op, TypeId};

use crate::checker::Checker;
use crate::fault::Check;
use crate::types::TypeRules;
use crate::{module_metadata, type_tags};

#[inline]
pub(crate) fn check(checker: &Checker<'_>, func: Func<'_>, inst: InstId) -> Check {
    let Some(list) = func.attachments(inst) else { return Ok(()) };
    let check_all = || {
        func.cx
            .attachments(Some(list))
            .iter()
            .try_for_each(|&(kind, node)| check_one(checker, func, inst, kind, node))
    };
    match func.op(inst) {
        Op::Load(_) | Op::Store(_) => {
            checker.good_attachments.once(list.index(), func.ty(inst).index(), check_all)
        }
        _ => check_all(),
    }
}

fn check_one(checker: &Checker<'_>, func: Func<'_>, inst: InstId, kind: MdKind, node: MdId) -> Check {
    let (cx, op, ty) = (func.cx, func.op(inst), func.ty(inst));
    let (name, operands) = (cx.metadata_kind_name(kind).escape_ascii(), cx.node(node).operands());
    let (is_load, is_call) = (matches!(op, Op::Load(_)), matches!(op, Op::Call(_)));
    let is_update = matches!(op, Op::AtomicRmw(..) | Op::CmpXchg { .. });
    let is_access = is_load || is_update || is_call || matches!(op, Op::Store(_));
    let applies = |holds: bool, to: &str| {
        require!(holds, "!{name} applies only to {to}");
        Ok(())
    };
    let one_i64 = || {
        let number = cx.node_int(node, 0).filter(|int| int.width() == 64 && operands.len() == 1);
        number.and_then(ApInt::to_u64).ok_or_else(|| Box::from(format!("!{name} must be one constant i64")))
    };
    match kind {
        MdKind::TBAA => {
            applies(is_access || op == Op::VaArg, "memory accesses and calls")?;
            return checker.good_type_tags.once(node.index(), || type_tags::check(checker, node));
        }
        MdKind::ALIAS_SCOPE | MdKind::NOALIAS => {
            return checker.good_scope_lists.once(node.index(), || check_scopes(checker, node));
        }
        // These hold debug info, which LLVM would drop before it looks at them.
        MdKind::LOOP | MdKind::DI_ASSIGN_ID => return Ok(()),
        _ if cx.metadata_kind_name(kind) == b"heapallocsite" => return Ok(()),
        MdKind::RANGE => {
            applies(is_load || is_call, "loads and calls")?;
            check_ranges(cx, kind, node, cx.scalar_type(ty))?;
        }
        MdKind::NOALIAS_ADDRSPACE => {
            applies(is_access, "memory accesses and calls")?;
            check_ranges(cx, kind, node, TypeId::I32)?;
        }
        MdKind::NONNULL => {
            applies(is_load && cx.is_ptr(ty), "loads of a pointer")?;
            require!(operands.is_empty(), "!nonnull must be empty");
        }
        MdKind::ALIGN => {
            applies(is_load && cx.is_ptr(ty), "loads of a pointer")?;
            require!(llume_ir::Align::new(one_i64()?).is_some(), "!align must be a power of two, up to 2^32");
        }
        MdKind::DEREFERENCEABLE | MdKind::DEREFERENCEABLE_OR_NULL => {
            applies(
                cx.is_ptr(ty) && (is_load || op == Op::Cast(llume_ir::CastOp::IntToPtr)),
                "loads of a pointer and `inttoptr`",
            )?;
            one_i64()?;
        }
        MdKind::INVARIANT_GROUP => applies(is_load || matches!(op, Op::Store(_)), "loads and stores")?,
        MdKind::FPMATH => {
            applies(cx.is_floats(ty), "floating-point results")?;
            let accuracy =
                operands.first().and_then(|it| it.as_value()).filter(|&it| cx.type_of(it) == TypeId::FLOAT);
            let accuracy = accuracy.and_then(|it| cx.as_float(it)).map(|bits| f32::from_bits(bits as u32));
            require!(
                operands.len() == 1 && accuracy.is_some_and(|it| it.is_finite() && it > 0.0),
                "!fpmath must be one positive float"
            );
        }
        MdKind::PROF => check_profile(func, inst, operands)?,
        MdKind::ANNOTATION => {
            let is_text = |it: &Metadata| it.as_string().is_some();
            let is_texts = |it: &Metadata| {
                is_text(it) || it.as_node().is_some_and(|it| cx.node(it).operands().iter().all(is_text))
            };
            require!(
                !operands.is_empty() && operands.iter().all(is_texts),
                "!annotation must list strings, or tuples of them"
            );
        }
        MdKind::ACCESS_GROUP => {
            let is_group = |id: MdId| cx.node(id).distinct && cx.node(id).operands().is_empty();
            let are_groups = is_group(node) || operands.iter().all(|it| it.as_node().is_some_and(is_group));
            require!(are_groups, "an access group must be an empty distinct node");
        }
        MdKind::CALLSITE => {
            applies(is_call, "calls")?;
            check_call_stack(cx, node)?;
        }
        MdKind::MEMPROF => {
            applies(is_call, "calls")?;
            require!(!operands.is_empty(), "!memprof cannot be empty");
            for block in operands.iter().map(|block| block.as_node().map(|block| cx.node(block).operands())) {
                let Some(&[Metadata::Node(stack), Metadata::String(_), ..]) = block else {
                    fail!("each operand of !memprof must start with a call stack and a string")
                };
                check_call_stack(cx, stack)?;
            }
        }
        _ => {}
    }
    module_metadata::check_reachable(checker, node)
}

fn check_call_stack(cx: &Context, stack: MdId) -> Check {
    let frames = cx.node(stack).operands().len();
    require!(
        frames > 0 && (0..frames).all(|at| cx.node_int(stack, at).is_some()),
        "a call stack must list constant integers"
    );
    Ok(())
}

/// Pairs of bounds, in order, that neither overlap nor touch.
pub(crate) fn check_ranges(cx: &Context, kind: MdKind, node: MdId, ty: TypeId) -> Check {
    let (name, count) = (cx.metadata_kind_name(kind).escape_ascii(), cx.node(node).operands().len());
    require!(count > 0 && count.is_multiple_of(2), "!{name} must list pairs of bounds");
    let mut ranges = Vec::new();
    for at in (0..count).step_by(2) {
        let (Some(low), Some(high)) = (cx.node_int(node, at), cx.node_int(node, at + 1)) else {
            fail!("the bounds in !{name} must be constant integers")
        };
        for bound in [low, high] {
            cx.expect("each bound", ty, cx.int_type(bound.width()))?;
        }
        let is_whole_space = kind == MdKind::ABSOLUTE_SYMBOL && low.is_all_ones();
        require!(low != high || is_whole_space, "a range in !{name} cannot be empty, or allow every value");
        ranges.push((low, high));
    }
    // The upper bound counts as inside, as ranges that touch must be merged.
    let reaches = |(low, high): (&ApInt, &ApInt), value: &ApInt| value.sub(low).ucmp(&high.sub(low)).is_le();
    let are_apart = |a, b| !reaches(a, (b as (&ApInt, &ApInt)).0) && !reaches(b, (a as (&ApInt, &ApInt)).0);
    require!(ranges.is_sorted_by(|a, b| a.0.scmp(b.0).is_lt()), "the ranges in !{name} must be in order");
    let last = ranges.len() - 1;
    let all_apart = ranges.windows(2).all(|pair| are_apart(pair[0], pair[1]))
        && (last < 2 || are_apart(ranges[0], ranges[last]));
    require!(all_apart, "the ranges in !{name} cannot overlap or touch");
    Ok(())
}

pub(crate) fn check_scopes(checker: &Checker<'_>, list: MdId) -> Check {
    let cx = checker.cx;
    let is_named = |id: MdId, name: &Metadata| *name == Metadata::Node(id) || name.as_string().is_some();
    for scope in cx.node(list).operands() {
        let Some(scope) = scope.as_node() else { fail!("a list of scopes must hold only nodes") };
        let domain = match cx.node(scope).operands() {
            [name, Metadata::Node(domain)] | [name, Metadata::Node(domain), Metadata::String(_)]
                if is_named(scope, name) =>
            {
                *domain
            }
            _ => fail!("a scope must be itself or a string, then a domain, and perhaps a string"),
        };
        let is_domain = matches!(cx.node(domain).operands(), [name] | [name, Metadata::String(_)] if is_named(domain, name));
        require!(is_domain, "a domain must be itself or a string, and perhaps another string");
    }
    Ok(())
}

fn check_profile(func: Func<'_>, inst: InstId, operands: &[Metadata]) -> Check {
    let (cx, op) = (func.cx, func.op(inst));
    let [Metadata::String(name), rest @ ..] = operands else { fail!("!prof must start with a string") };
    require!(!rest.is_empty(), "!prof must have at least two operands");
    if cx.name(*name) != b"branch_weights" {
        return Ok(());
    }
    let weights = if rest[0].as_string().is_some() { &rest[1..] } else { rest };
    let fits = match op {
        Op::Call(site) if site.kind == CallKind::Invoke => matches!(weights.len(), 1 | 2),
        Op::Call(site) if site.kind != CallKind::CallBr => weights.len() == 1,
        Op::Select => weights.len() == 2,
        Op::Br | Op::CondBr | Op::Switch | Op::IndirectBr | Op::Call(_) => {
            weights.len() == func.successors(func.block_of(inst)).count()
        }
        _ => fail!("branch weights do not apply to `{}`", op.name()),
    };
    require!(fits, "this `{}` cannot have {} branch weights", op.name(), weights.len());
    let is_integer = |weight: &Metadata| weight.as_value().is_some_and(|value| cx.as_int(value).is_some());
    require!(weights.iter().all(is_integer), "branch weights must be constant integers");
    Ok(())
}
