//! The names of functions and globals, as their authors wrote them.

use crate::printable::printable;
use cpp_demangle::{DemangleOptions, Symbol};

/// A symbol without its mangling, hash and parameters, safe to show.
pub(crate) fn demangled(symbol: &[u8]) -> String {
    let rust = || {
        let symbol = rustc_demangle::try_demangle(str::from_utf8(symbol).ok()?).ok()?;
        Some(format!("{symbol:#}"))
    };
    let cpp = || {
        // Any other name might read as a type: `f` is `float`.
        let symbol = Symbol::new(Some(symbol).filter(|symbol| symbol.starts_with(b"_Z"))?).ok()?;
        let name = symbol.demangle_with_options(&DemangleOptions::new().no_params().no_return_type()).ok()?;
        Some(name.split(" [clone ").next()?.to_owned())
    };
    rust().or_else(cpp).map_or_else(|| printable(symbol), |name| printable(name.as_bytes()))
}

/// A name that is short enough for a sentence: long lists of template arguments are left out.
pub(crate) fn short(name: &str) -> String {
    const LONGEST: usize = 48;
    if name.len() <= LONGEST { name.into() } else { without_arguments(name, "<..>") }
}

/// What a function's names in the IR and in a profile have in common: its path, with no template arguments,
/// parameters, result type or suffix for a clone or a level of recursion.
pub(crate) fn plain(name: &[u8]) -> String {
    let name = demangled(name).replace("(anonymous namespace)", "{anonymous}");
    let name = name
        .rsplit_once('\'')
        .filter(|(_, level)| level.parse::<u32>().is_ok())
        .map_or(&*name, |(name, _)| name);
    let name = without_arguments(name, "");
    // The parentheses of a Rust path are those of tuple types, before its last `>`.
    let is_rust_method = name.starts_with('<') || name.contains("::<impl ");
    let path = if is_rust_method {
        &name
    } else {
        name.split(['(', '[', '.', '@']).next().unwrap_or_default().trim_end()
    };
    let before_operator = path.find("operator").unwrap_or(path.len());
    let start = path[..before_operator].rfind(' ').filter(|_| !is_rust_method).map_or(0, |space| space + 1);
    path[start..].into()
}

/// Whether the user means this function by `typed`: its whole path or the end of it, with or without arguments.
pub(crate) fn matches(name: &str, typed: &str) -> bool {
    let ends_it =
        |name: &str| name.strip_suffix(typed).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"));
    let plain = without_arguments(name, "");
    // Rust writes `<Type as Trait>::method` and `<Type>::method`.
    let method = plain
        .strip_prefix('<')
        .and_then(|rest| rest.split_once(">::"))
        .map(|(owner, method)| format!("{}::{method}", owner.split_once(" as ").map_or(owner, |(ty, _)| ty)));
    ends_it(name) || ends_it(&plain) || method.is_some_and(|method| ends_it(&method))
}

fn without_arguments(name: &str, mark: &str) -> String {
    let (mut kept, mut depth, mut previous) = (String::new(), 0_usize, ' ');
    for character in name.chars() {
        let follows_name = (previous.is_alphanumeric() || previous == '_') && !kept.ends_with("operator");
        match character {
            '<' if depth > 0 || follows_name || kept.ends_with("::") && !name.contains("::<impl ") => {
                kept.push_str(if depth == 0 { mark } else { "" });
                depth += 1;
            }
            '>' if depth > 0 && previous != '-' => depth -= 1,
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
        previous = character;
    }
    kept.trim_end_matches("::").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_are_demangled() {
        assert_eq!(demangled(b"_ZN4Grid3sumEPKii"), "Grid::sum");
        assert_eq!(demangled(b"_ZN3app5total17h0123456789abcdefE"), "app::total");
        assert_eq!(demangled(b"_RNvCs1234_3app5total"), "app::total");
        assert_eq!(demangled(b"f"), "f");
        assert_eq!(demangled(b"_Z3a\x1bbv"), "_Z3a\\1Bbv");
    }

    #[test]
    fn a_profile_names_functions_in_its_own_way() {
        for (in_module, in_profile) in [
            ("_ZN4Grid3sumEPKii", "Grid::sum(int const*, int)'2"),
            ("_Z3maxIiET_S0_S0_", "int max<int>(int, int) [clone .isra.0]"),
            ("_ZN12_GLOBAL__N_14walkEv", "(anonymous namespace)::walk()"),
            ("_Znwm", "operator new(unsigned long)"),
            ("_ZN3app5total17h0123456789abcdefE", "app::total"),
            ("sort.part.0", "sort'3"),
            ("memcpy", "memcpy@@GLIBC_2.14"),
        ] {
            assert_eq!(plain(in_module.as_bytes()), plain(in_profile.as_bytes()));
        }
        assert_eq!(plain(b"<a::Row<T> as core::fmt::Debug>::fmt"), "<a::Row as core::fmt::Debug>::fmt");
    }

    #[test]
    fn long_arguments_are_left_out() {
        assert_eq!(short("max<int>"), "max<int>");
        let long = "std::vector<std::pair<int, int>, std::allocator<int> >::operator<<";
        assert_eq!(short(long), "std::vector<..>::operator<<");
    }

    #[test]
    fn a_name_may_leave_out_the_start_of_its_path() {
        assert!(matches("app::Grid<int>::sum", "sum") && matches("app::Grid<int>::sum", "Grid::sum"));
        assert!(
            matches("<app::Row<T> as core::ops::Drop>::drop", "Row::drop") && matches("app::f::<u8>", "f")
        );
        assert!(!matches("app::checksum", "sum"));
    }
}
