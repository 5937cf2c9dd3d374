//! The header of a function.

use llume_ir::{
    Attr, AttrPosition, Function, FunctionType, Global, Linkage, MdKind, Type, TypeAttr, TypeId, UnnamedAddr,
};

use crate::attributes;
use crate::checker::Checker;
use crate::fault::Check;
use crate::types::TypeRules;

pub(crate) fn check(checker: &Checker<'_>, global: &Global, function: &Function) -> Check {
    let cx = checker.cx;
    let Some(signature) = cx.signature(global.value_type) else { fail!("a function needs a function type") };
    let (list, is_intrinsic) = (cx.attr_list(function.attrs), function.intrinsic().is_some());
    require!(
        !matches!(global.linkage, Linkage::Common | Linkage::Appending),
        "a function cannot be `{}`",
        global.linkage.name()
    );
    require!(!(is_intrinsic && function.has_body()), "an intrinsic cannot be defined");
    require!(
        function.has_body() || function.personality.is_none(),
        "a declaration cannot have a personality"
    );
    for (&ty, is_result) in signature.params.iter().map(|ty| (ty, false)).chain([(&signature.result, true)]) {
        let verb = if is_result { "return" } else { "take" };
        match cx.ty(ty) {
            Type::Void if is_result => {}
            Type::Void | Type::Label | Type::Function(_) => {
                fail!("a function cannot {verb} a {}", cx.spell(ty))
            }
            Type::Metadata | Type::Token | Type::X86Amx => {
                require!(is_intrinsic, "only an intrinsic can {verb} a {}", cx.spell(ty))
            }
            _ => {}
        }
    }
    require!(
        list.params().len() <= signature.params.len(),
        "there are attributes for a parameter that does not exist"
    );
    attributes::check_list(checker, function.attrs, global.value_type, signature, |_| TypeId::VOID)?;
    let whole = cx.attrs_at(function.attrs, AttrPosition::Function);
    require!(!whole.has(Attr::Builtin), "`builtin` applies only to calls");
    require!(
        !whole.has(Attr::JumpTable) || global.unnamed_addr == Some(UnnamedAddr::Everywhere),
        "`jumptable` needs `unnamed_addr`"
    );
    for set in list.params().iter().map(|&set| cx.attr_set(set)) {
        require!(is_intrinsic || !set.has(Attr::ImmArg), "`immarg` applies only to intrinsics");
        require!(set.type_of(TypeAttr::ElementType).is_none(), "`elementtype` applies only to calls");
        require!(
            signature.result == TypeId::VOID || set.type_of(TypeAttr::StructRet).is_none(),
            "a function with an `sret` parameter must return void"
        );
    }
    check_convention(checker, function, signature)?;
    check_metadata(checker, global, function)
}

fn check_convention(checker: &Checker<'_>, function: &Function, signature: &FunctionType) -> Check {
    let name = function.calling_conv.name().unwrap_or_default();
    let has =
        |index, kind| checker.cx.attrs_at(function.attrs, AttrPosition::Param(index)).type_of(kind).is_some();
    let is_kernel =
        matches!(name, "amdgpu_kernel" | "spir_kernel" | "amdgpu_cs_chain" | "amdgpu_cs_chain_preserve");
    let is_shader =
        is_kernel || matches!(name, "amdgpu_vs" | "amdgpu_hs" | "amdgpu_gs" | "amdgpu_ps" | "amdgpu_cs");
    require!(!is_kernel || signature.result == TypeId::VOID, "a `{name}` function must return void");
    require!(
        !signature.variadic
            || !(is_shader
                || matches!(name, "fastcc" | "coldcc" | "intel_ocl_bicc" | "ptx_kernel" | "ptx_device")),
        "a `{name}` function cannot have variable arguments"
    );
    for kind in [TypeAttr::StructRet, TypeAttr::ByVal, TypeAttr::Preallocated, TypeAttr::InAlloca] {
        if is_shader && (name != "spir_kernel" || kind == TypeAttr::StructRet) {
            require!(
                !(0..signature.params.len()).any(|index| has(index, kind)),
                "a `{name}` function cannot use `{}`",
                kind.name()
            );
        }
    }
    require!(
        name != "x86_intrcc" || signature.params.is_empty() || has(0, TypeAttr::ByVal),
        "the first parameter of an `x86_intrcc` function must be `byval`"
    );
    Ok(())
}

fn check_metadata(checker: &Checker<'_>, global: &Global, function: &Function) -> Check {
    let cx = checker.cx;
    let all =
        |kind| global.metadata.iter().filter(move |attached| attached.0 == kind).map(|attached| attached.1);
    for kind in [MdKind::DBG, MdKind::PROF, MdKind::KCFI_TYPE] {
        let name = cx.metadata_kind_name(kind).escape_ascii();
        require!(
            kind == MdKind::DBG || !function.has_body() || all(kind).count() <= 1,
            "a function can have only one !{name}"
        );
    }
    for profile in all(MdKind::PROF) {
        require!(function.has_body(), "a declaration cannot have !prof");
        let operands = cx.node(profile).operands();
        let name = operands.first().and_then(|first| first.as_string()).map(|name| cx.name(name));
        let counts = matches!(name, Some(b"function_entry_count" | b"synthetic_function_entry_count"))
            && operands.get(1).is_some_and(|count| count.as_value().is_some());
        require!(counts || name == Some(b"unknown"), "!prof on a function must give its entry count");
    }
    for hash in all(MdKind::KCFI_TYPE) {
        let is_hash =
            cx.node(hash).operands().len() == 1 && cx.node_int(hash, 0).is_some_and(|int| int.width() == 32);
        require!(is_hash, "!kcfi_type must be one constant i32");
    }
    Ok(())
}
