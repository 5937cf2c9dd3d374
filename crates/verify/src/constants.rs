//! Constants, and all that they are made of.

use llume_ir::{Constant, Context, GlobalId, TypeId, Value, ValueKind};
use smallvec::{SmallVec, smallvec};

use crate::checker::Checker;
use crate::fault::Check;
use crate::instructions;
use crate::types::TypeRules;

pub(crate) fn can_only_be_called(cx: &Context, value: Value) -> bool {
    match value.as_global() {
        Some(id) => {
            is_in_module(cx, id) && cx.function(id).is_some_and(|function| function.intrinsic().is_some())
        }
        None => matches!(cx.as_constant(value), Some(Constant::InlineAsm(_))),
    }
}

fn is_in_module(cx: &Context, id: GlobalId) -> bool {
    id.index() < cx.global_capacity() && !cx.global(id).is_removed()
}

/// Checks a constant that is used for its value.
pub(crate) fn check(checker: &Checker<'_>, root: Value) -> Check {
    if let Some(id) = root.as_global() {
        return check_global(checker.cx, id);
    }
    // Parts come first, so a mark means that all below it is good.
    let mut work: SmallVec<[_; 8]> = smallvec![(root, false)];
    while let Some((value, parts_are_good)) = work.pop() {
        match value.kind() {
            ValueKind::Const(id) if checker.good_constants.has(id.index()) => {}
            ValueKind::Const(id) if parts_are_good => {
                check_itself(checker, value, checker.cx.constant(id))?;
                checker.good_constants.add(id.index());
            }
            ValueKind::Const(id) => {
                work.push((value, true));
                let constant = checker.cx.constant(id);
                if !matches!(constant, Constant::Metadata(_)) {
                    let is_new = |part: &Value| {
                        !part.as_const().is_some_and(|id| checker.good_constants.has(id.index()))
                    };
                    work.extend(constant.operands().filter(is_new).map(|part| (part, false)));
                }
            }
            ValueKind::Global(id) => check_global(checker.cx, id)?,
            _ => fail!("a constant cannot be made of a value that belongs to a function"),
        }
    }
    Ok(())
}

fn check_global(cx: &Context, id: GlobalId) -> Check {
    require!(is_in_module(cx, id), "a global that has been removed is still used");
    require!(
        !can_only_be_called(cx, id.into()),
        "@{} is an intrinsic, so it has no address",
        cx.global_name(id).escape_ascii()
    );
    Ok(())
}

fn check_itself(checker: &Checker<'_>, value: Value, constant: &Constant) -> Check {
    let (cx, ty) = (checker.cx, checker.cx.type_of(value));
    match constant {
        Constant::Expr(expr) => {
            instructions::check(cx, expr.op, ty, &expr.operands, |operand| cx.type_of(operand))?;
            instructions::check_flags(cx, expr.op, expr.flags, ty)?;
        }
        Constant::Aggregate(elements) => {
            require!(
                cx.element_count(ty) == Some(elements.len() as u64),
                "{} cannot have {} elements",
                cx.spell(ty),
                elements.len()
            );
            for (index, &element) in elements.iter().enumerate() {
                cx.expect(
                    "the element",
                    cx.element_type(ty, index as u64).unwrap_or(TypeId::VOID),
                    cx.type_of(element),
                )?;
            }
        }
        Constant::Splat(lane) => cx.expect("the lane", cx.scalar_type(ty), cx.type_of(*lane))?,
        Constant::BlockAddress { function, label } => {
            let body = checker.module.body(*function);
            let Some((body, block)) = body.and_then(|body| Some((body, body.addressed_block(*label)?)))
            else {
                fail!("`blockaddress` must name a block of a defined function")
            };
            require!(body.contains_block(block), "a block whose address is taken has been erased");
            require!(block != body.entry(), "the entry block has no address");
        }
        Constant::PtrAuth(parts) => {
            let [pointer, key, discriminator, address, _] = **parts;
            require!(cx.is_ptr(ty) && cx.type_of(pointer) == ty, "`ptrauth` signs a pointer of its own type");
            cx.expect("the key", TypeId::I32, cx.type_of(key))?;
            cx.expect("the discriminator", TypeId::I64, cx.type_of(discriminator))?;
            require!(cx.is_ptr(cx.type_of(address)), "the address discriminator must be a pointer");
        }
        Constant::InlineAsm(_) => fail!("inline assembly has no address"),
        _ => {}
    }
    Ok(())
}
