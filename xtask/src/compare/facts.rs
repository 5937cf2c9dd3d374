//! What a module's attributes state about its defined functions, spelled out so that two ways to say
//! the same thing count the same.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};
use llume::ir::{Attr, AttrPosition, AttrSet, Captures, Func, MemoryKind, ModRef, Module};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Flag(Attr),
    Dereferenceable,
    Align,
    NotCaptured,
    /// Of a kind of memory, or through a pointer.
    NotRead(Option<MemoryKind>),
    NotWritten(Option<MemoryKind>),
}

pub(super) type Fact = (AttrPosition, Kind);

/// By the function's name. The amount is a number of bytes, or else 1.
pub(super) struct Facts(BTreeMap<Vec<u8>, BTreeMap<Fact, u64>>);

impl Facts {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let module = llume::text::parse(&std::fs::read(path)?).with_context(|| path.display().to_string())?;
        Ok(Self::of(&module))
    }

    fn of(module: &Module) -> Self {
        Self(
            module.funcs().map(|func| (func.cx.global_name(func.id()).to_vec(), of_function(func))).collect(),
        )
    }

    pub(super) fn keep_common_functions(all: &mut [Self]) {
        for (one, other) in
            (1..all.len()).map(|index| (0, index)).chain((1..all.len()).map(|index| (index, 0)))
        {
            let [one, other] = all.get_disjoint_mut([one, other]).expect("two different positions");
            one.0.retain(|name, _| other.0.contains_key(name));
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&[u8], Fact, u64)> {
        self.0.iter().flat_map(|(name, facts)| facts.iter().map(|(&fact, &amount)| (&name[..], fact, amount)))
    }

    pub(super) fn amount(&self, function: &[u8], fact: Fact) -> u64 {
        self.0.get(function).and_then(|facts| facts.get(&fact).copied()).unwrap_or(0)
    }
}

fn of_function(func: Func) -> BTreeMap<Fact, u64> {
    use Attr::{NoFree, NoRecurse, NoReturn, NoSync, NoUnwind, WillReturn};
    let attrs = func.attrs();
    let flags = [NoUnwind, NoRecurse, NoSync, NoFree, WillReturn, NoReturn]
        .map(|it| (Kind::Flag(it), attrs.has(it).into()));
    let memory = [MemoryKind::Argument, MemoryKind::Inaccessible, MemoryKind::Other];
    let memory = memory.into_iter().flat_map(|kind| of_access(Some(kind), attrs.memory().get(kind)));
    let whole =
        flags.into_iter().chain(memory).map(|(kind, amount)| ((AttrPosition::Function, kind), amount));

    let values = func.args().map(|arg| AttrPosition::Param(arg.index())).chain([AttrPosition::Result]);
    let values = values.flat_map(|position| {
        of_value(func.cx.function_attrs(func.id(), position))
            .map(move |(kind, amount)| ((position, kind), amount))
    });
    whole.chain(values).filter(|&(_, amount)| amount > 0).collect()
}

fn of_value(attrs: &AttrSet) -> impl Iterator<Item = (Kind, u64)> {
    let bytes = attrs.dereferenceable();
    let has = move |flag| attrs.has(flag) || bytes > 0 && matches!(flag, Attr::NonNull | Attr::NoUndef);
    let flags = [Attr::NonNull, Attr::NoUndef, Attr::NoAlias, Attr::NoFree, Attr::Returned];
    let others = [
        (Kind::Dereferenceable, bytes),
        (Kind::Align, attrs.align().map(|align| align.bytes()).filter(|&bytes| bytes > 1).unwrap_or(0)),
        (Kind::NotCaptured, (attrs.captures() == Captures::NONE).into()),
    ];
    let flags = flags.into_iter().map(move |flag| (Kind::Flag(flag), has(flag).into()));
    flags.chain(others).chain(of_access(None, attrs.pointer_access()))
}

fn of_access(memory: Option<MemoryKind>, access: ModRef) -> [(Kind, u64); 2] {
    [(Kind::NotRead(memory), (!access.reads()).into()), (Kind::NotWritten(memory), (!access.writes()).into())]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn implied_facts_are_spelled_out() {
        let text = b"define void @f(ptr readonly align 1 dereferenceable(8) %p) memory(readwrite, argmem: read) { ret void }";
        let facts = Facts::of(&llume::text::parse(text).unwrap());
        let (whole, p) = (AttrPosition::Function, AttrPosition::Param(0));
        let expected = [
            ((whole, Kind::NotWritten(Some(MemoryKind::Argument))), 1),
            ((p, Kind::Flag(Attr::NoUndef)), 1),
            ((p, Kind::Flag(Attr::NonNull)), 1),
            ((p, Kind::Dereferenceable), 8),
            ((p, Kind::NotWritten(None)), 1),
        ];
        assert_eq!(facts.iter().map(|(_, fact, amount)| (fact, amount)).collect::<Vec<_>>(), expected);
    }
}
