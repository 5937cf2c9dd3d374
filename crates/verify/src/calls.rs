//! Calls: their arguments, their attributes, and `musttail`.

use llume_ir::{
    Align, Attr, AttrPosition, AttrSet, Attribute, Call, CallKind, CallSite, CallingConv, CastOp, Context,
    Func, FunctionType, InstId, Intrinsic, Op, Type, TypeAttr, TypeId, Value,
};

use crate::checker::Checker;
use crate::fault::{Check, Faults};
use crate::intrinsics::{Seen, as_alloca};
use crate::types::TypeRules;
use crate::{attributes, bundles, inline_asm, intrinsics};

pub(crate) fn check(checker: &Checker<'_>, func: Func<'_>, inst: InstId, seen: &mut Seen) -> Check {
    let (cx, operands) = (func.cx, func.operands(inst));
    let Op::Call(site) = func.op(inst) else { return Ok(()) };
    let Some(signature) = cx.signature(site.signature) else { fail!("a call needs a function type") };
    let targets = operands.iter().rev().take_while(|operand| operand.as_block().is_some()).count();
    let has_targets = match site.kind {
        CallKind::Invoke => targets == 2,
        CallKind::CallBr => targets >= 1,
        _ => targets == 0,
    };
    require!(has_targets && targets < operands.len(), "`{}` cannot have {targets} targets", site.kind.name());
    let Some(call) = func.call(inst) else { return Ok(()) };
    require!(cx.is_ptr(func.type_of(call.callee)), "the callee must be a pointer");
    cx.expect("the result", signature.result, func.ty(inst))?;
    let (given, fixed) = (call.args.len(), signature.params.len());
    require!(
        given == fixed || signature.variadic && given > fixed,
        "the call has {given} arguments, but its type {} has {fixed}",
        cx.spell(site.signature)
    );
    for (index, (&arg, &parameter)) in call.args.iter().zip(&signature.params).enumerate() {
        let ty = func.type_of(arg);
        require!(
            ty == parameter || parameter == TypeId::METADATA,
            "argument {index} must be {}, not {}",
            cx.spell(parameter),
            cx.spell(ty)
        );
    }
    let intrinsic = call.callee.as_global().and_then(|id| cx.function(id)?.intrinsic());
    let cache = &checker.good_call_attributes;
    // For an ordinary call, the attributes and the signature are all that these rules look at.
    let is_ordinary = intrinsic.is_none() && given == fixed && call.inline_asm().is_none();
    if !(is_ordinary && cache.has(site.attrs.index(), site.signature.index())) {
        check_attributes(checker, func, call, signature, intrinsic)?;
        if has_rare_attributes(cx, site) {
            check_rare_attributes(func, call)?;
        } else if is_ordinary {
            cache.add(site.attrs.index(), site.signature.index());
        }
    }
    if site.calling_conv != CallingConv::C && site.calling_conv != CallingConv::FAST {
        let name = site.calling_conv.name().unwrap_or_default();
        require!(
            !is_entry_point_convention(name),
            "a function with the convention `{name}` cannot be called"
        );
    }
    if call.has_bundles() {
        let bundled = call.bundles().map(|(_, operands)| operands.len()).sum::<usize>();
        require!(1 + given + bundled + targets == operands.len(), "the bundles do not fit the operands");
        bundles::check(func, call)?;
    }
    if let Some(intrinsic) = intrinsic {
        intrinsics::check(func, inst, call, intrinsic, seen)?;
    } else if let Some(asm) = call.inline_asm() {
        inline_asm::check(func, call, asm, signature, targets.saturating_sub(1))?;
    } else {
        require!(site.kind != CallKind::CallBr, "`callbr` can only call inline assembly");
    }
    if site.kind == CallKind::MustTail {
        check_must_tail(func, inst, call, signature)?;
    }
    Ok(())
}

/// The function that a `clang.arc.attachedcall` bundle names is called too.
pub(crate) fn is_attached_call_target(func: Func<'_>, inst: InstId, operand: usize) -> bool {
    let tag = func.body.call(inst).and_then(|call| call.bundle_of(operand));
    tag.is_some_and(|tag| func.cx.name(tag) == b"clang.arc.attachedcall")
}

fn check_attributes(
    checker: &Checker<'_>,
    func: Func<'_>,
    call: Call<'_>,
    signature: &FunctionType,
    intrinsic: Option<Intrinsic>,
) -> Check {
    let (cx, site) = (func.cx, call.site);
    let list = cx.attr_list(site.attrs);
    require!(list.params().len() <= call.args.len(), "the call has attributes for an argument that it lacks");
    attributes::check_list(checker, site.attrs, site.signature, signature, |index| {
        func.type_of(call.args[index])
    })?;
    if intrinsic.is_some() {
        return Ok(());
    }
    for &ty in signature.params.iter().chain([&signature.result]) {
        let is_special = ty == TypeId::METADATA || cx.is_token_like(ty);
        require!(!is_special, "only an intrinsic can take or give a {}", cx.spell(ty));
    }
    require!(
        signature.result == TypeId::VOID
            || *cx.ty(signature.result) != Type::X86Amx
            || call.inline_asm().is_some(),
        "only an intrinsic can give an x86_amx"
    );
    for (index, &set) in list.params().iter().enumerate() {
        let set = cx.attr_set(set);
        require!(!set.has(Attr::ImmArg), "`immarg` applies only to intrinsics");
        let may_have_element_type = call.inline_asm().is_some();
        require!(
            may_have_element_type || set.type_of(TypeAttr::ElementType).is_none(),
            "`elementtype` applies only to intrinsics and inline assembly"
        );
        require!(
            index < signature.params.len() || set.type_of(TypeAttr::StructRet).is_none(),
            "`sret` cannot be on a variable argument"
        );
    }
    const MAX_ALIGN: Align = Align::from_log2(32);
    let is_overaligned = |&ty: &TypeId| cx.abi_align(ty).is_some_and(|align| align > MAX_ALIGN);
    require!(
        !signature.params.iter().chain([&signature.result]).any(is_overaligned),
        "a type is too aligned to be passed"
    );
    Ok(())
}

fn is_entry_point_convention(name: &str) -> bool {
    name == "spir_kernel" || name.starts_with("amdgpu_") && !name.starts_with("amdgpu_gfx")
}

fn has_rare_attributes(cx: &Context, site: CallSite) -> bool {
    let is_rare = |&set| {
        let set: &AttrSet = cx.attr_set(set);
        set.has(Attr::SwiftError)
            || [TypeAttr::InAlloca, TypeAttr::Preallocated].iter().any(|&kind| set.type_of(kind).is_some())
    };
    let whole = cx.attrs_at(site.attrs, AttrPosition::Function);
    whole.has(Attr::Speculatable)
        || whole.type_of(TypeAttr::Preallocated).is_some()
        || cx.attr_list(site.attrs).params().iter().any(is_rare)
}

/// The rules for attributes that concern the callee, or where an argument comes from.
fn check_rare_attributes(func: Func<'_>, call: Call<'_>) -> Check {
    let whole = call.own_attrs(AttrPosition::Function);
    require!(
        !whole.has(Attr::Speculatable) || call.callee_attrs(AttrPosition::Function).has(Attr::Speculatable),
        "a call is only `speculatable` if its callee is"
    );
    require!(
        whole.type_of(TypeAttr::Preallocated).is_none()
            || call.intrinsic() == Some(Intrinsic::CallPreallocatedArg),
        "only `llvm.call.preallocated.arg` has `preallocated` as a whole"
    );
    for (index, &arg) in call.args.iter().enumerate() {
        let (set, slot) = (call.own_attrs(AttrPosition::Param(index)), as_alloca(func, arg));
        if set.type_of(TypeAttr::InAlloca).is_some() {
            require!(index + 1 == call.args.len(), "`inalloca` must be on the last argument");
            require!(
                slot.is_none_or(|slot| slot.inalloca),
                "an `inalloca` argument needs an `inalloca` slot"
            );
        }
        if set.has(Attr::SwiftError) {
            require!(
                is_swift_error(func, arg),
                "a `swifterror` argument must be a `swifterror` slot or parameter"
            );
        }
        if set.type_of(TypeAttr::Preallocated).is_some() {
            let has_bundle = call.bundles().any(|(tag, _)| func.cx.name(tag) == b"preallocated");
            require!(
                has_bundle != (call.site.kind == CallKind::MustTail),
                "a `preallocated` argument needs either a bundle of that name or `musttail`"
            );
        }
    }
    Ok(())
}

fn is_swift_error(func: Func<'_>, value: Value) -> bool {
    as_alloca(func, value).is_some_and(|slot| slot.swifterror)
        || value.as_arg().is_some_and(|arg| func.arg_attrs(arg).has(Attr::SwiftError))
}

/// A `swifterror` value is only loaded from, stored to, and passed as such.
pub(crate) fn check_swift_errors(func: Func<'_>, has_alloca: bool, faults: &mut Faults) {
    if !has_alloca && !func.args().any(|arg| func.arg_attrs(arg).has(Attr::SwiftError)) {
        return;
    }
    for inst in func.all_insts() {
        let is_allowed = |index: usize| match func.op(inst) {
            Op::Load(_) => true,
            Op::Store(_) => index == 1,
            _ => func.call(inst).is_some_and(|call| {
                call.arg_position(index).is_none_or(|at| call.arg(at).has(Attr::SwiftError))
            }),
        };
        let mut operands = func.operands(inst).iter().enumerate();
        if operands.any(|(index, &operand)| is_swift_error(func, operand) && !is_allowed(index)) {
            let message =
                "a `swifterror` value can only be loaded from, stored to, or passed as `swifterror`";
            faults.note(func.place(inst), Err(message.into()));
        }
    }
}

fn check_must_tail(func: Func<'_>, inst: InstId, call: Call<'_>, signature: &FunctionType) -> Check {
    let cx = func.cx;
    let (Some(own), Some(function)) = (cx.signature(func.global().value_type), func.global().as_function())
    else {
        return Ok(());
    };
    require!(call.inline_asm().is_none(), "inline assembly cannot be a `musttail` call");
    require!(
        own.variadic == signature.variadic,
        "`musttail` needs caller and callee to agree on variable arguments"
    );
    require!(own.result == signature.result, "`musttail` needs caller and callee to return the same type");
    require!(
        function.calling_conv == call.site.calling_conv,
        "`musttail` needs caller and callee to share a convention"
    );
    let (mut result, mut next) = (Value::from(inst), func.next_inst(inst));
    if let Some(cast) =
        next.filter(|&cast| func.op(cast) == Op::Cast(CastOp::BitCast) && func.operands(cast) == [result])
    {
        (result, next) = (cast.into(), func.next_inst(cast));
    }
    let Some(ret) = next.filter(|&ret| func.op(ret) == Op::Ret) else {
        fail!("`ret` must follow a `musttail` call")
    };
    let returns_it = func.operands(ret).iter().all(|&value| value == result || cx.is_undef_or_poison(value));
    require!(returns_it, "the result of a `musttail` call must be returned");

    let passing = |list, index| passing(cx.attrs_at(list, AttrPosition::Param(index)));
    if let Some(name @ ("tailcc" | "swifttailcc")) = function.calling_conv.name() {
        require!(!own.variadic, "a `musttail` call with `{name}` cannot have variable arguments");
        for (list, count) in [(function.attrs, own.params.len()), (call.site.attrs, signature.params.len())] {
            let names =
                (0..count).flat_map(|index| passing(list, index)).filter_map(|attribute| attribute.name());
            for word in names {
                let is_allowed =
                    !matches!(word, "inalloca" | "inreg" | "swifterror" | "preallocated" | "byref");
                require!(is_allowed, "a `musttail` call with `{name}` cannot involve `{word}`");
            }
        }
        return Ok(());
    }
    require!(
        call.intrinsic().is_some() || own.params == signature.params,
        "`musttail` needs caller and callee to have the same parameters"
    );
    for index in 0..own.params.len() {
        require!(
            passing(function.attrs, index) == passing(call.site.attrs, index),
            "`musttail` needs caller and callee to pass parameter {index} in the same way"
        );
    }
    Ok(())
}

/// The attributes that decide how an argument is passed.
fn passing(set: &AttrSet) -> Vec<Attribute> {
    let is_in_memory = [TypeAttr::ByVal, TypeAttr::ByRef].iter().any(|&kind| set.type_of(kind).is_some());
    let decides = |attribute: &Attribute| match attribute {
        Attribute::Flag(flag) => {
            matches!(flag, Attr::InReg | Attr::SwiftSelf | Attr::SwiftAsync | Attr::SwiftError)
        }
        Attribute::Type(kind, _) => *kind != TypeAttr::ElementType,
        Attribute::AlignStack(_) => true,
        Attribute::Align(_) => is_in_memory,
        _ => false,
    };
    set.iter().filter(decides).collect()
}
