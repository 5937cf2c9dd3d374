//! The functions that are known by their name and prototype.

mod c;
mod cxx;
mod heap;
mod operators;
mod posix;
pub(crate) mod row;
mod runtime;

use llume_ir::{CallingConv, Context, FloatKind, GlobalId, Linkage, Type, TypeId};
use rustc_hash::FxHashMap;

use self::row::{CType, Row};
use crate::target::{System, Target};

/// Finds the library's functions among the globals of a module, in their order.
pub(crate) fn recognize(cx: &Context, target: Target) -> Vec<(GlobalId, Row)> {
    // A module declares far fewer functions than the tables hold, so it is the module that gets hashed.
    let mut candidates = FxHashMap::default();
    let mut found = Vec::new();
    for (id, global) in cx.globals() {
        let Some(function) = global.as_function().filter(|function| function.intrinsic().is_none()) else {
            continue;
        };
        // The ARM conventions from 66 to 68 are what C uses there.
        let is_c = matches!(function.calling_conv, CallingConv::C | CallingConv(66..=68));
        if !is_c || global.linkage.is_local() {
            continue;
        }
        let name = cx.global_name(id);
        if let Some(row) = operators::operator(name) {
            found.push((id, row, None));
        } else if !function.has_body() || global.linkage == Linkage::AvailableExternally {
            candidates.insert(plain_name(name), id);
            found.extend(cxx::string_member(name).map(|row| (id, row, None)));
        }
    }
    for row in tables(target.system).into_iter().flatten().chain(runtime::tables(cx)).copied().flatten() {
        let ids = row.names.split_ascii_whitespace().filter_map(|name| candidates.get(name.as_bytes()));
        found.extend(ids.map(|&id| (id, *row, None)));
    }
    let mut spelled = Vec::new();
    for row in c::MATH.iter().filter(|_| target.system != System::Device) {
        for name in row.names.split_ascii_whitespace() {
            for (suffix, real) in [("", Some(FloatKind::Double)), ("f", Some(FloatKind::Float)), ("l", None)]
            {
                // With `-ffinite-math-only`, older glibc headers call `expf` by the name `__expf_finite`.
                for (before, after) in [("", ""), ("__", "_finite")] {
                    spelled.clear();
                    [before, name, suffix, after]
                        .iter()
                        .for_each(|part| spelled.extend_from_slice(part.as_bytes()));
                    found.extend(candidates.get(&spelled[..]).map(|&id| (id, *row, real)));
                }
            }
        }
    }
    found.retain(|(id, row, real)| fits(cx, target, cx.global(*id).value_type, row, *real));
    found.sort_by_key(|entry| entry.0);
    found.into_iter().map(|(id, row, _)| (id, row)).collect()
}

fn tables(system: System) -> [&'static [&'static [Row]]; 4] {
    static EVERYWHERE: &[&[Row]] = &[heap::EVERYWHERE];
    static C: &[&[Row]] = &[heap::C, c::STRINGS, c::UTILITIES, c::STREAMS, cxx::ABI, cxx::STANDARD_LIBRARY];
    static POSIX: &[&[Row]] = &[heap::POSIX, posix::POSIX];
    static OWN: [&[Row]; 4] = [posix::LINUX, posix::DARWIN, heap::AIX, heap::WINDOWS];
    match system {
        System::Linux => [EVERYWHERE, C, POSIX, &OWN[0..1]],
        System::Darwin => [EVERYWHERE, C, POSIX, &OWN[1..2]],
        System::Aix => [EVERYWHERE, C, POSIX, &OWN[2..3]],
        System::Windows => [EVERYWHERE, C, &[], &OWN[3..4]],
        System::Other => [EVERYWHERE, C, POSIX, &[]],
        System::Device => [EVERYWHERE, &[], &[], &[]],
    }
}

/// The name without what the compiler adds: the mark of a literal symbol, or the path that rustc
/// puts before the names of its allocator.
pub(crate) fn plain_name(name: &[u8]) -> &[u8] {
    let in_rustc = || {
        let rest = name.strip_prefix(b"_RNvC")?;
        let after = rest.windows(8).position(|window| window == b"7___rust")? + "7___rustc".len();
        let item = rest.get(after..)?;
        item.get(item.iter().position(|byte| !byte.is_ascii_digit())? + 1..)
            .filter(|item| item.starts_with(b"__rust_"))
    };
    in_rustc().or_else(|| name.strip_prefix(b"\x01")).unwrap_or(name)
}

/// Whether a function type is that of the row. `real` is `None` for `long double`, which varies.
fn fits(cx: &Context, target: Target, signature: TypeId, row: &Row, real: Option<FloatKind>) -> bool {
    let Some(signature) = cx.signature(signature) else { return false };
    if row.result.ty == CType::Unchecked {
        return true;
    }
    let matches = |ty: TypeId, wanted: CType| match (cx.ty(ty), wanted) {
        (Type::Void, CType::Void) | (Type::Ptr(_), CType::Pointer) => true,
        (Type::Int(_), CType::Integer) | (Type::Float(_), CType::AnyFloat) => true,
        (&Type::Int(bits), CType::Int) => bits == target.int_bits,
        (&Type::Int(bits), CType::Size) => bits == target.size_bits,
        (&Type::Float(kind), CType::Real) => real.is_none_or(|real| real == kind),
        _ => false,
    };
    let variadic = row.params.last().is_some_and(|last| last.ty == CType::Rest);
    let params = &row.params[..row.params.len() - usize::from(variadic)];
    signature.variadic == variadic
        && signature.params.len() == params.len()
        && matches(signature.result, row.result.ty)
        && signature.params.iter().zip(params).all(|(&ty, slot)| matches(ty, slot.ty))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_in_two_rows() {
        for system in [System::Linux, System::Darwin, System::Aix, System::Windows] {
            let rows = tables(system).into_iter().flatten().copied().flatten().chain(c::MATH);
            let mut seen = rustc_hash::FxHashSet::default();
            for name in rows.flat_map(|row| row.names.split_ascii_whitespace()) {
                assert!(seen.insert(name), "{name}");
            }
        }
    }
}
