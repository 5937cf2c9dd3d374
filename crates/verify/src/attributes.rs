//! Attributes: where each may stand, on which types, and beside which others.

use llume_ir::{
    AllocKind, Attr, AttrListId, AttrPosition, AttrSet, AttrSetId, Attribute, Context, FunctionType,
    MemoryKind, ModRef, TypeAttr, TypeId,
};

use crate::checker::Checker;
use crate::fault::Check;
use crate::types::TypeRules;

/// Checks the attributes of a function or call. The list has none beyond the last argument.
pub(crate) fn check_list(
    checker: &Checker<'_>,
    list: AttrListId,
    signature_id: TypeId,
    signature: &FunctionType,
    variable_argument_type: impl Fn(usize) -> TypeId,
) -> Check {
    if list == AttrListId::EMPTY {
        return Ok(());
    }
    let (cx, list) = (checker.cx, checker.cx.attr_list(list));
    let whole = list.get(AttrPosition::Function);
    let check_whole = || check_function_set(cx, cx.attr_set(whole), signature);
    checker.good_function_attributes.once(whole.index(), signature_id.index(), check_whole)?;
    let result = list.get(AttrPosition::Result);
    if result != AttrSetId::EMPTY {
        for attribute in cx.attr_set(result).iter() {
            require!(fits_result(&attribute), "`{}` does not apply to a result", word(&attribute));
        }
        check_value_set(checker, result, signature.result)?;
    }
    let mut used_up = [false; ONLY_ONCE.len() + 1];
    for (index, &id) in list.params().iter().enumerate().filter(|(_, id)| **id != AttrSetId::EMPTY) {
        let ty = signature.params.get(index).copied().unwrap_or_else(|| variable_argument_type(index));
        check_value_set(checker, id, ty)?;
        let set = cx.attr_set(id);
        let is_struct_return = set.type_of(TypeAttr::StructRet).is_some();
        let marks =
            ONLY_ONCE.iter().map(|&flag| (set.has(flag), flag.name())).chain([(is_struct_return, "sret")]);
        for ((is_here, name), used_up) in marks.zip(&mut used_up) {
            require!(!(is_here && std::mem::replace(used_up, true)), "only one parameter can be `{name}`");
        }
        require!(
            !is_struct_return || index < 2 || index >= signature.params.len(),
            "`sret` must be on the first or second parameter"
        );
        require!(
            !set.has(Attr::Returned) || is_lossless(cx, ty, signature.result),
            "a `returned` parameter of type {} does not fit the result {}",
            cx.spell(ty),
            cx.spell(signature.result)
        );
        require!(
            index + 1 >= signature.params.len() || set.type_of(TypeAttr::InAlloca).is_none(),
            "`inalloca` must be on the last parameter"
        );
        require!(
            !set.has(Attr::Writable)
                || cx.attr_set(whole).memory().get(MemoryKind::Argument).contains(ModRef::WRITE),
            "`writable` needs a `memory` attribute that allows writing to arguments"
        );
    }
    Ok(())
}

const ONLY_ONCE: [Attr; 5] =
    [Attr::Nest, Attr::Returned, Attr::SwiftSelf, Attr::SwiftAsync, Attr::SwiftError];

fn is_lossless(cx: &Context, from: TypeId, to: TypeId) -> bool {
    let size =
        |ty| cx.lanes(ty).map(|(len, scalable)| (u64::from(len) * u64::from(cx.lane_bits(ty)), scalable));
    from == to || size(from).is_some() && size(from) == size(to)
}

fn word(attribute: &Attribute) -> &'static str {
    attribute.name().unwrap_or("a string")
}

fn fits_result(attribute: &Attribute) -> bool {
    use Attr::*;
    match attribute {
        Attribute::Flag(flag) => {
            matches!(flag, InReg | NoAlias | NoExt | NoUndef | NonNull | SignExt | ZeroExt)
        }
        Attribute::Align(_)
        | Attribute::AlignStack(_)
        | Attribute::Dereferenceable(_)
        | Attribute::DereferenceableOrNull(_)
        | Attribute::NoFpClass(_)
        | Attribute::Range(_)
        | Attribute::String(..) => true,
        _ => false,
    }
}

pub(crate) fn fits_parameter(attribute: &Attribute) -> bool {
    use Attr::*;
    fits_result(attribute)
        || match attribute {
            Attribute::Flag(flag) => matches!(
                flag,
                AllocAlign
                    | AllocPtr
                    | DeadOnReturn
                    | DeadOnUnwind
                    | ImmArg
                    | Nest
                    | NoFree
                    | ReadNone
                    | ReadOnly
                    | Returned
                    | SwiftAsync
                    | SwiftError
                    | SwiftSelf
                    | Writable
                    | WriteOnly
            ),
            Attribute::Type(..) | Attribute::Captures(_) | Attribute::Initializes(_) => true,
            _ => false,
        }
}

fn fits_function(attribute: &Attribute) -> bool {
    !fits_parameter(attribute)
        || matches!(
            attribute,
            Attribute::Flag(Attr::NoFree)
                | Attribute::Type(TypeAttr::Preallocated, _)
                | Attribute::AlignStack(_)
                | Attribute::String(..)
        )
}

fn fits_type(cx: &Context, attribute: &Attribute, ty: TypeId) -> bool {
    use Attr::*;
    match attribute {
        Attribute::Flag(AllocAlign | SignExt | ZeroExt) => cx.int_width(ty).is_some(),
        Attribute::Flag(NoUndef) => ty != TypeId::VOID,
        Attribute::Flag(
            AllocPtr | DeadOnReturn | DeadOnUnwind | Nest | NoAlias | NonNull | ReadNone | ReadOnly
            | SwiftError | Writable,
        )
        | Attribute::Type(..)
        | Attribute::Captures(_)
        | Attribute::Dereferenceable(_)
        | Attribute::DereferenceableOrNull(_)
        | Attribute::Initializes(_) => cx.is_ptr(ty),
        Attribute::Align(_) => cx.is_pointers(ty),
        Attribute::NoFpClass(_) => cx.holds_floats(ty),
        Attribute::Range(bounds) => cx.is_ints(ty) && cx.lane_bits(ty) == bounds.0.width(),
        _ => true,
    }
}

fn check_value_set(checker: &Checker<'_>, id: AttrSetId, ty: TypeId) -> Check {
    let (cx, set) = (checker.cx, checker.cx.attr_set(id));
    checker.good_parameter_attributes.once(id.index(), ty.index(), || {
        let mut passing = None;
        for attribute in set.iter() {
            let name = word(&attribute);
            require!(fits_parameter(&attribute), "`{name}` does not apply to a parameter");
            require!(fits_type(cx, &attribute, ty), "this `{name}` does not apply to {}", cx.spell(ty));
            require!(
                !set.has(Attr::ImmArg) || matches!(name, "immarg" | "range"),
                "`immarg` cannot go with `{name}`"
            );
            if matches!(name, "byval" | "inalloca" | "preallocated" | "sret" | "inreg" | "nest" | "byref")
                && let Some(other) = passing.replace(name)
            {
                require!((other, name) == ("inreg", "sret"), "`{other}` cannot go with `{name}`");
            }
            check_value_attribute(cx, &attribute)?;
        }
        require!(
            !(set.has(Attr::ReadOnly) && set.type_of(TypeAttr::InAlloca).is_some()),
            "`inalloca` cannot go with `readonly`"
        );
        require!(
            !(set.has(Attr::Returned) && set.type_of(TypeAttr::StructRet).is_some()),
            "`sret` cannot go with `returned`"
        );
        use Attr::*;
        for group in [
            &[ZeroExt, SignExt, NoExt][..],
            &[ReadNone, ReadOnly, WriteOnly],
            &[Writable, ReadNone],
            &[Writable, ReadOnly],
        ] {
            at_most_one(set, group)?;
        }
        check_strings(set)
    })
}

fn check_value_attribute(cx: &Context, attribute: &Attribute) -> Check {
    match attribute {
        Attribute::Type(TypeAttr::ElementType | TypeAttr::StructRet, _) => {}
        Attribute::Type(kind, ty) => {
            require!(cx.is_sized(*ty), "`{}` needs a type with a size, not {}", kind.name(), cx.spell(*ty));
            let is_small = cx.is_scalable(*ty) || cx.alloc_size(*ty).is_some_and(|bytes| bytes < 1 << 32);
            require!(is_small, "`{}` needs a type of less than 4 GiB", kind.name());
        }
        Attribute::NoFpClass(classes) => require!(!classes.is_empty(), "`nofpclass` needs a class"),
        Attribute::Range(bounds) => {
            require!(bounds.0.width() == bounds.1.width(), "the bounds of `range` must have one type");
            require!(bounds.0 != bounds.1 || bounds.0.is_zero(), "`range` cannot allow every value");
        }
        Attribute::Initializes(ranges) => {
            let is_ordered =
                ranges.iter().all(|range| range.0 < range.1) && ranges.is_sorted_by(|a, b| a.1 < b.0);
            require!(
                !ranges.is_empty() && is_ordered,
                "`initializes` needs ranges in order, with gaps between them"
            );
        }
        _ => {}
    }
    Ok(())
}

fn at_most_one(set: &AttrSet, group: &[Attr]) -> Check {
    let mut present = group.iter().filter(|&&flag| set.has(flag));
    if let (Some(first), Some(second)) = (present.next(), present.next()) {
        fail!("`{}` cannot go with `{}`", first.name(), second.name());
    }
    Ok(())
}

fn check_function_set(cx: &Context, set: &AttrSet, signature: &FunctionType) -> Check {
    use Attr::*;
    for attribute in set.iter() {
        require!(fits_function(&attribute), "`{}` does not apply to a function", word(&attribute));
    }
    for group in [
        &[NoInline, AlwaysInline][..],
        &[OptNone, OptDebug, OptSize],
        &[OptNone, OptDebug, MinSize],
        &[SanitizeRealtime, SanitizeRealtimeBlocking],
    ] {
        at_most_one(set, group)?;
    }
    require!(!set.has(OptNone) || set.has(NoInline), "`optnone` needs `noinline`");
    for position in set.alloc_size().iter().flat_map(|size| [Some(size.size), size.count]).flatten() {
        let is_integer =
            signature.params.get(position as usize).is_some_and(|&ty| cx.int_width(ty).is_some());
        require!(is_integer, "`allocsize` names parameter {position}, which must exist and be an integer");
    }
    if let Some(kind) = set.alloc_kind() {
        let action = kind & (AllocKind::ALLOC | AllocKind::REALLOC | AllocKind::FREE);
        require!(action.bits().is_power_of_two(), "`allockind` needs exactly one of alloc, realloc and free");
        require!(action != AllocKind::FREE || kind == action, "`allockind(\"free\")` takes no modifier");
        require!(
            !kind.contains(AllocKind::ZEROED | AllocKind::UNINITIALIZED),
            "a block cannot be both zeroed and uninitialized"
        );
    }
    if let Some((least, most)) = set.vscale_range() {
        let is_good = least.is_power_of_two() && (most == 0 || most.is_power_of_two() && least <= most);
        require!(is_good, "`vscale_range` needs powers of two, the smaller first");
    }
    for group in [
        &["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"][..],
        &[
            "aarch64_new_za",
            "aarch64_in_za",
            "aarch64_inout_za",
            "aarch64_out_za",
            "aarch64_preserves_za",
            "aarch64_za_state_agnostic",
        ],
        &[
            "aarch64_new_zt0",
            "aarch64_in_zt0",
            "aarch64_inout_zt0",
            "aarch64_out_zt0",
            "aarch64_preserves_zt0",
            "aarch64_za_state_agnostic",
        ],
    ] {
        let mut present = group.iter().filter(|key| set.string(key).is_some());
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            fail!("\"{first}\" cannot go with \"{second}\"");
        }
    }
    for (key, value) in set.strings() {
        let is_good = match key {
            b"frame-pointer" => {
                matches!(value, b"all" | b"non-leaf" | b"non-leaf-no-reserve" | b"none" | b"reserved")
            }
            b"patchable-function-prefix" | b"patchable-function-entry" | b"warn-stack-size" => {
                value.first() != Some(&b'+')
                    && str::from_utf8(value).is_ok_and(|text| text.parse::<u32>().is_ok())
            }
            b"sign-return-address" => matches!(value, b"none" | b"all" | b"non-leaf"),
            b"sign-return-address-key" => matches!(value, b"a_key" | b"b_key"),
            b"denormal-fp-math" | b"denormal-fp-math-f32" => value
                .splitn(2, |&byte| byte == b',')
                .all(|mode| matches!(mode, b"" | b"ieee" | b"preserve-sign" | b"positive-zero" | b"dynamic")),
            _ => true,
        };
        require!(is_good, "\"{}\" cannot be \"{}\"", key.escape_ascii(), value.escape_ascii());
    }
    check_strings(set)
}

fn check_strings(set: &AttrSet) -> Check {
    const TRUTH_VALUES: &[&[u8]] = &[
        b"less-precise-fpmad",
        b"no-infs-fp-math",
        b"no-inline-line-tables",
        b"no-jump-tables",
        b"no-nans-fp-math",
        b"no-signed-zeros-fp-math",
        b"profile-sample-accurate",
        b"use-sample-profile",
    ];
    for (key, value) in set.strings().filter(|(key, _)| TRUTH_VALUES.contains(key)) {
        let is_truth_value = matches!(value, b"" | b"true" | b"false");
        require!(is_truth_value, "\"{}\" cannot be \"{}\"", key.escape_ascii(), value.escape_ascii());
    }
    Ok(())
}
