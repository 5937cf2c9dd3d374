//! Operand bundles with a tag that LLVM knows.

use llume_ir::{Attr, Call, Func, Intrinsic, Op, TypeId, Value};

use crate::fault::Check;

const KNOWN: [&str; 10] = [
    "deopt",
    "gc-transition",
    "gc-live",
    "funclet",
    "cfguardtarget",
    "ptrauth",
    "kcfi",
    "preallocated",
    "convergencectrl",
    "clang.arc.attachedcall",
];

pub(crate) fn check(func: Func<'_>, call: Call<'_>) -> Check {
    let cx = func.cx;
    let intrinsic_of = |value: Value| func.call(value.as_inst()?)?.intrinsic();
    let is_i32_constant = |value: Value| cx.as_int(value).is_some_and(|int| int.width() == 32);
    let mut seen = [false; KNOWN.len()];
    for (tag, operands) in call.bundles() {
        if call.intrinsic() == Some(Intrinsic::Assume) {
            check_assumption(func, cx.name(tag), operands)?;
        }
        let Some(index) = KNOWN.iter().position(|known| known.as_bytes() == cx.name(tag)) else { continue };
        let tag = KNOWN[index];
        require!(!std::mem::replace(&mut seen[index], true), "a call can have only one \"{tag}\" bundle");
        let (fits, needs) = match (tag, operands) {
            ("funclet", _) => {
                let is_pad = |pad: Value| {
                    pad.as_inst().is_some_and(|it| matches!(func.op(it), Op::CatchPad | Op::CleanupPad))
                };
                (matches!(operands, &[pad] if is_pad(pad)), "one `catchpad` or `cleanuppad`")
            }
            ("cfguardtarget", _) => (operands.len() == 1, "one operand"),
            ("ptrauth", _) => {
                let is_direct = call.callee.as_global().is_some_and(|id| cx.function(id).is_some());
                require!(!is_direct, "a direct call cannot have a \"ptrauth\" bundle");
                let fits = matches!(operands, &[key, salt] if is_i32_constant(key) && func.type_of(salt) == TypeId::I64);
                (fits, "a constant i32 and an i64")
            }
            ("kcfi", _) => (matches!(operands, &[hash] if is_i32_constant(hash)), "one constant i32"),
            ("preallocated", _) => {
                let fits = matches!(operands, &[token] if intrinsic_of(token) == Some(Intrinsic::CallPreallocatedSetup));
                (fits, "the result of `llvm.call.preallocated.setup`")
            }
            ("convergencectrl", _) => {
                require!(
                    call.has(Attr::Convergent),
                    "only a convergent call can have a \"convergencectrl\" bundle"
                );
                use Intrinsic::{ConvergenceAnchor, ConvergenceEntry, ConvergenceLoop};
                let controls = |token| {
                    matches!(
                        intrinsic_of(token),
                        Some(ConvergenceAnchor | ConvergenceEntry | ConvergenceLoop)
                    )
                };
                (matches!(operands, &[token] if controls(token)), "the result of a convergence intrinsic")
            }
            ("clang.arc.attachedcall", _) => {
                let result =
                    cx.signature(call.site.signature).map_or(TypeId::VOID, |signature| signature.result);
                require!(
                    cx.is_ptr(result) || result == TypeId::VOID && call.has(Attr::NoReturn),
                    "a call with a \"clang.arc.attachedcall\" bundle must give a pointer, or never return"
                );
                let claims = |function: Value| {
                    let name = function.as_global().map_or(&[][..], |id| cx.global_name(id));
                    let stem = name.strip_prefix(b"llvm.objc.").or_else(|| name.strip_prefix(b"objc_"));
                    let verb = stem.and_then(|stem| stem.strip_suffix(b"AutoreleasedReturnValue"));
                    matches!(verb, Some(b"retain" | b"claim" | b"unsafeClaim"))
                };
                (
                    matches!(operands, &[function] if claims(function)),
                    "a function that claims an autoreleased value",
                )
            }
            _ => continue,
        };
        require!(fits, "a \"{tag}\" bundle needs {needs}");
    }
    Ok(())
}

/// A bundle of `llvm.assume` states an attribute.
fn check_assumption(func: Func<'_>, tag: &[u8], operands: &[Value]) -> Check {
    const WITH_NUMBER: &[&[u8]] = &[
        b"allockind",
        b"allocsize",
        b"alignstack",
        b"captures",
        b"dereferenceable_or_null",
        b"memory",
        b"nofpclass",
        b"uwtable",
        b"vscale_range",
    ];
    let cx = func.cx;
    let is_pointer = |&value: &Value| cx.is_ptr(func.type_of(value));
    let is_integer = |&value: &Value| cx.int_width(func.type_of(value)).is_some();
    let (fits, needs) = match (tag, operands) {
        (b"ignore", _) => return Ok(()),
        (b"separate_storage", _) => (operands.len() == 2 && operands.iter().all(is_pointer), "two pointers"),
        (b"align", [pointer, numbers @ ..]) => (
            is_pointer(pointer) && matches!(numbers.len(), 1 | 2) && numbers.iter().all(is_integer),
            "a pointer and one or two integers",
        ),
        (b"dereferenceable", [pointer, bytes]) => {
            (is_pointer(pointer) && is_integer(bytes), "a pointer and an integer")
        }
        (b"align" | b"dereferenceable", _) => (false, "a pointer and an integer"),
        _ if WITH_NUMBER.contains(&tag) => (
            matches!(operands, &[_, number] if cx.as_int(number).is_some()),
            "a value and a constant integer",
        ),
        _ => match Attr::from_name(tag) {
            Some(flag) if crate::attributes::fits_parameter(&flag.into()) => {
                (operands.len() == 1, "one operand")
            }
            Some(_) => (operands.is_empty(), "no operand"),
            None => {
                let is_attribute =
                    llume_ir::TypeAttr::from_name(tag).is_some() || matches!(tag, b"range" | b"initializes");
                require!(is_attribute, "\"{}\" is no attribute, so it cannot be assumed", tag.escape_ascii());
                return Ok(());
            }
        },
    };
    require!(fits, "the assumption \"{}\" needs {needs}", tag.escape_ascii());
    Ok(())
}
