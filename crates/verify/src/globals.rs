//! What all globals share, and the rules for variables, aliases and ifuncs.

use llume_ir::{
    Context, DllStorage, Global, GlobalId, GlobalKind, Linkage, MdKind, Type, TypeId, Value, Variable,
    Visibility,
};
use rustc_hash::FxHashSet;

use crate::checker::Checker;
use crate::fault::Check;
use crate::types::TypeRules;
use crate::{attachments, constants, functions, module_metadata};

pub(crate) fn check(checker: &Checker<'_>, id: GlobalId) -> Check {
    let (cx, global) = (checker.cx, checker.cx.global(id));
    check_symbol(cx, id, global)?;
    let lists_used = matches!(cx.global_name(id), b"llvm.used" | b"llvm.compiler.used");
    for operand in global.operands() {
        // Those two lists may name intrinsics.
        if !lists_used {
            constants::check(checker, operand)?;
        }
    }
    for &(kind, node) in &global.metadata {
        check_attachment(checker, id, kind, node)?;
    }
    match &global.kind {
        GlobalKind::Function(function) => functions::check(checker, global, function),
        GlobalKind::Variable(variable) => check_variable(cx, id, global, variable),
        GlobalKind::Alias(target) => check_alias(cx, id, global, *target),
        GlobalKind::IFunc(resolver) => check_ifunc(cx, global, *resolver),
        _ => Ok(()),
    }
}

fn check_symbol(cx: &Context, id: GlobalId, global: &Global) -> Check {
    let (linkage, is_declaration) = (global.linkage, global.is_declaration());
    let is_external = matches!(linkage, Linkage::External | Linkage::ExternWeak);
    require!(!is_declaration || is_external, "a declaration cannot be `{}`", linkage.name());
    require!(
        !linkage.is_local() || global.visibility == Visibility::Default,
        "a local symbol must have default visibility"
    );
    let is_defined_elsewhere = is_declaration || linkage == Linkage::AvailableExternally;
    require!(!is_defined_elsewhere || global.comdat.is_none(), "a declaration cannot be in a comdat");
    match global.dll_storage {
        Some(_) if linkage.is_local() => fail!("a local symbol cannot have a DLL storage class"),
        Some(DllStorage::Export) => {
            require!(global.visibility != Visibility::Hidden, "a `dllexport` symbol cannot be hidden")
        }
        Some(DllStorage::Import) => {
            require!(
                global.visibility == Visibility::Default,
                "a `dllimport` symbol must have default visibility"
            );
            require!(!global.dso_local, "a `dllimport` symbol cannot be `dso_local`");
            require!(is_defined_elsewhere, "a `dllimport` symbol must be defined elsewhere");
        }
        None => {}
    }
    // In COFF, the symbol that a comdat is named after must be in the symbol table.
    if linkage == Linkage::Private
        && let Some(comdat) = global.comdat.map(|comdat| cx.comdats()[comdat])
        && cx.name(comdat.name) == cx.global_name(id)
    {
        let names = |part: &[u8]| cx.triple.split(|&byte| byte == b'-').any(|it| it.starts_with(part));
        let is_coff =
            (names(b"windows") || names(b"win32") || names(b"mingw")) && !names(b"elf") && !names(b"macho");
        require!(!is_coff, "the symbol that a comdat is named after cannot be private");
    }
    Ok(())
}

fn check_attachment(checker: &Checker<'_>, id: GlobalId, kind: MdKind, node: llume_ir::MdId) -> Check {
    let cx = checker.cx;
    match kind {
        MdKind::DBG => return Ok(()),
        MdKind::ASSOCIATED => {
            let [only] = cx.node(node).operands() else { fail!("!associated must have one operand") };
            let Some(other) = only.as_value() else { fail!("!associated must name a global") };
            require!(cx.is_ptr(cx.type_of(other)), "!associated must be a pointer");
            require!(other != id.into(), "a global cannot be associated with itself");
        }
        MdKind::ABSOLUTE_SYMBOL => {
            let bits = cx.data_layout().pointer_bits(cx.global(id).addr_space);
            attachments::check_ranges(cx, kind, node, cx.int_type(bits))?;
        }
        _ => {}
    }
    module_metadata::check_reachable(checker, node)
}

fn check_variable(cx: &Context, id: GlobalId, global: &Global, variable: &Variable) -> Check {
    let ty = global.value_type;
    let is_storable = cx.is_value_type(ty) && !matches!(cx.ty(ty), Type::Token | Type::X86Amx);
    require!(is_storable, "a global cannot hold a {}", cx.spell(ty));
    let scales = |ty: &Type| matches!(ty, Type::Vector(vector) if vector.scalable);
    require!(
        !if cx.is_sized(ty) { cx.is_scalable(ty) } else { cx.contains_type(ty, scales) },
        "a global cannot hold a scalable type"
    );
    if let Some(initializer) = variable.initializer {
        cx.expect("the initializer", ty, cx.type_of(initializer))?;
        require!(cx.is_sized(ty), "a global of type {}, which has no size, cannot be defined", cx.spell(ty));
        if global.linkage == Linkage::Common {
            require!(cx.is_zero(initializer), "a `common` global must start as zero");
            require!(!variable.is_constant, "a `common` global cannot be constant");
            require!(global.comdat.is_none(), "a `common` global cannot be in a comdat");
        }
    }
    let element = if let Type::Array { element, .. } = cx.ty(ty) { Some(*element) } else { None };
    require!(global.linkage != Linkage::Appending || element.is_some(), "only an array can be `appending`");
    let name = cx.global_name(id);
    let lists_functions = matches!(name, b"llvm.global_ctors" | b"llvm.global_dtors");
    if !lists_functions && !matches!(name, b"llvm.used" | b"llvm.compiler.used") {
        return Ok(());
    }
    let name = name.escape_ascii();
    require!(
        variable.initializer.is_none() || global.linkage == Linkage::Appending,
        "@{name} must be `appending`"
    );
    let Some(element) = element else { return Ok(()) };
    if lists_functions {
        let fields = cx.struct_type(element).map(|entry| &*entry.fields);
        let fits = matches!(fields, Some(&[TypeId::I32, code, data]) if cx.is_ptr(code) && cx.is_ptr(data));
        require!(fits, "each entry of @{name} must be {{ i32, ptr, ptr }}");
        return Ok(());
    }
    require!(cx.is_ptr(element), "@{name} must be an array of pointers");
    let Some(list) = variable.initializer else { return Ok(()) };
    let Some(llume_ir::Constant::Aggregate(members)) = cx.as_constant(list) else {
        fail!("@{name} must list its members")
    };
    for &member in members {
        let Some(member) = without_casts(cx, member).as_global() else {
            fail!("each member of @{name} must be a global")
        };
        require!(!cx.global(member).is_removed(), "a global that has been removed is still used");
        require!(cx.global(member).name().is_some(), "each member of @{name} must have a name");
    }
    Ok(())
}

fn without_casts(cx: &Context, mut value: Value) -> Value {
    while let Some(expr) = cx.as_expr(value)
        && let [base, indices @ ..] = &*expr.operands
        && cx.is_ptr(cx.type_of(*base))
        && indices.iter().all(|&index| cx.is_zero(index))
    {
        value = *base;
    }
    value
}

fn can_be_indirect(linkage: Linkage) -> bool {
    !matches!(linkage, Linkage::Common | Linkage::Appending | Linkage::ExternWeak)
}

fn check_alias(cx: &Context, id: GlobalId, global: &Global, target: Value) -> Check {
    require!(can_be_indirect(global.linkage), "an alias cannot be `{}`", global.linkage.name());
    cx.expect("the aliasee", cx.ptr_type(global.addr_space), cx.type_of(target))?;
    require!(
        target.as_global().is_some() || cx.as_expr(target).is_some(),
        "an alias must name a global or an expression"
    );
    let is_copy = |global: &Global| global.linkage == Linkage::AvailableExternally;
    if is_copy(global) {
        let names_copy = target.as_global().is_some_and(|target| is_copy(cx.global(target)));
        require!(names_copy, "an `available_externally` alias must name a global that is too");
    }
    // Every alias is checked, so a long chain need not be followed to its end from each.
    const LOOKED_AT: usize = 1000;
    let (mut seen, mut work) = (FxHashSet::default(), vec![target]);
    while let Some(value) = work.pop().filter(|_| seen.len() < LOOKED_AT) {
        require!(value != id.into(), "aliases cannot form a cycle");
        if !seen.insert(value) {
            continue;
        }
        let Some(named) = value.as_global().map(|id| cx.global(id)) else {
            work.extend(cx.as_constant(value).into_iter().flat_map(|constant| constant.operands()));
            continue;
        };
        require!(
            is_copy(global) || !(named.is_declaration() || is_copy(named)),
            "an alias must name a definition"
        );
        if let GlobalKind::Alias(next) = named.kind {
            require!(
                !named.linkage.is_interposable(),
                "an alias cannot name an alias that the linker may replace"
            );
            work.push(next);
        }
    }
    Ok(())
}

fn check_ifunc(cx: &Context, global: &Global, mut resolver: Value) -> Check {
    let linkage = global.linkage;
    require!(
        can_be_indirect(linkage) && linkage != Linkage::AvailableExternally,
        "an ifunc cannot be `{}`",
        linkage.name()
    );
    cx.expect("the resolver", cx.ptr_type(global.addr_space), cx.type_of(resolver))?;
    for _ in 0..cx.global_capacity() {
        resolver = without_casts(cx, resolver);
        match resolver.as_global().map(|id| &cx.global(id).kind) {
            Some(&GlobalKind::Alias(next)) => resolver = next,
            _ => break,
        }
    }
    let function = resolver.as_global().map(|id| cx.global(id)).filter(|it| it.as_function().is_some());
    let Some(function) = function else { fail!("the resolver of an ifunc must be a function") };
    require!(
        !function.is_declaration() && function.linkage != Linkage::AvailableExternally,
        "the resolver of an ifunc must be defined"
    );
    require!(
        cx.signature(function.value_type).is_some_and(|it| cx.is_ptr(it.result)),
        "the resolver of an ifunc must return a pointer"
    );
    Ok(())
}
