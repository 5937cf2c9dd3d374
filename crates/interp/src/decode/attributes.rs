//! Reads the promises of a call from attributes.

use llume_ir::{
    Attr, AttrListId, AttrPosition, AttrSet, CallSite, Components, Context, GlobalId, MemoryKind, TypeAttr,
    TypeId,
};

use crate::Promise;
use crate::contract::{Contract, Effects, Layout, Parameter, Permit, Terms, ValuePromises};
use crate::memory::Bans;
use crate::types::{Class, Decoded, Leaf, Types, Unsupported};

/// What the call site and the callee say of one position. Both must hold.
#[derive(Clone, Copy)]
pub(super) struct Sets<'a>([&'a AttrSet; 2]);

impl<'a> Sets<'a> {
    pub(super) fn new(cx: &'a Context, site: AttrListId, callee: GlobalId, position: AttrPosition) -> Self {
        Self([cx.attrs_at(site, position), cx.function_attrs(callee, position)])
    }

    fn has(self, flag: Attr) -> bool {
        self.0.iter().any(|set| set.has(flag))
    }

    fn most(self, number: impl Fn(&AttrSet) -> u64) -> u64 {
        number(self.0[0]).max(number(self.0[1]))
    }

    fn align(self) -> u64 {
        self.most(|set| set.align().map_or(0, |align| align.bytes()))
    }

    fn type_of(self, kind: TypeAttr) -> Option<TypeId> {
        self.0.iter().find_map(|set| set.type_of(kind))
    }

    pub(super) fn value_promises(self, leaves: &[Leaf]) -> Option<ValuePromises> {
        if self.0.iter().all(|set| set.is_empty()) {
            return None;
        }
        let classes = (self.0[0].no_fp_class() | self.0[1].no_fp_class()).bits();
        let bounds = |set: &AttrSet| set.range().and_then(|(low, high)| low.to_u128().zip(high.to_u128()));
        ValuePromises {
            noundef: self.has(Attr::NoUndef),
            nonnull: self.has(Attr::NonNull),
            align: self.align(),
            dereferenceable: self.most(AttrSet::dereferenceable),
            dereferenceable_or_null: self.most(AttrSet::dereferenceable_or_null),
            ranges: self.0.into_iter().filter_map(bounds).map(|range| vec![range]).collect(),
            forbidden_classes: match leaves.first().map(|leaf| leaf.class) {
                Some(Class::Float(format)) if classes != 0 => Some((format, classes)),
                _ => None,
            },
        }
        .unless_empty()
    }
}

fn dereferenceability(set: &AttrSet) -> Option<Promise> {
    let or_null = (set.dereferenceable_or_null() != 0).then_some(Promise::DereferenceableOrNull);
    (set.dereferenceable() != 0).then_some(Promise::Dereferenceable).or(or_null)
}

/// What may not be done with a copy of a pointer of which only `captured` gets out.
pub(super) fn uncaptured(captured: Components) -> Bans {
    let mut bans = Bans::empty();
    bans.set(Bans::ADDRESS, !captured.contains(Components::ADDRESS));
    bans.set(Bans::NULLNESS, !captured.contains(Components::ADDRESS_IS_NULL));
    bans.set(Bans::UNCAPTURED_READ, !captured.contains(Components::READ_PROVENANCE));
    bans.set(Bans::UNCAPTURED_WRITE, !captured.contains(Components::PROVENANCE));
    bans.set(Bans::LEAVE_COPY, captured.is_empty());
    bans
}

/// The terms of a pointer parameter, unless nothing about the call needs to tell the pointer from others.
fn terms(sets: Sets, effects: Effects, harmless: Bans, is_copy: bool) -> Option<Terms> {
    let captures = sets.0[0].captures() & sets.0[1].captures();
    // Whether a pointer is null is no secret if it is promised not to be.
    let never_null = sets.has(Attr::NonNull) || sets.most(AttrSet::dereferenceable) != 0;
    let public = if never_null { harmless | Bans::NULLNESS } else { harmless };
    let (outside, on_result) = match is_copy {
        true => (Bans::empty(), Bans::empty()),
        false => (uncaptured(captures.other) - public, uncaptured(captures.overall()) - public),
    };
    let initializes: Vec<_> =
        sets.0.iter().flat_map(|set| set.initializes()).map(|&(low, high)| low..high).collect();
    let dies = [(Attr::DeadOnReturn, Promise::DeadOnReturn), (Attr::DeadOnUnwind, Promise::DeadOnUnwind)]
        .into_iter()
        .find_map(|(attribute, promise)| sets.has(attribute).then_some(promise));
    let Permit { read, write } = if is_copy { Permit { read: true, write: true } } else { effects.arguments };

    let mut during_call = outside - Bans::UNCAPTURED_READ - Bans::UNCAPTURED_WRITE;
    during_call.set(Bans::READNONE, sets.has(Attr::ReadNone));
    during_call.set(Bans::READONLY, sets.has(Attr::ReadOnly));
    during_call.set(Bans::WRITEONLY, sets.has(Attr::WriteOnly));
    during_call.set(Bans::NOFREE, sets.has(Attr::NoFree));
    during_call.set(Bans::ARGMEM_READ, !read && !write);
    during_call.set(Bans::ARGMEM_WRITEONLY, !read && write);
    during_call.set(Bans::ARGMEM_WRITE, !write);
    during_call.set(Bans::INITIALIZES, !initializes.is_empty());
    during_call.set(Bans::DIES, dies.is_some());

    let (after_call, noalias) = (outside - Bans::LEAVE_COPY, sets.has(Attr::NoAlias));
    let needed =
        !(during_call | after_call).is_empty() || noalias || !effects.other.read || !effects.other.write;
    needed.then_some(Terms { during_call, after_call, on_result, never_null, noalias, initializes, dies })
}

/// The contract of a call of `callee` with arguments of the given types.
pub(crate) fn contract(
    cx: &Context,
    types: &mut Types,
    callee: GlobalId,
    site: &CallSite,
    arguments: impl Iterator<Item = TypeId>,
) -> Decoded<Contract> {
    let signature = |ty| cx.signature(ty).ok_or_else(|| Unsupported::new("calls without a function type"));
    let sets = |position| Sets::new(cx, site.attrs, callee, position);
    let function = sets(AttrPosition::Function);
    let memory = match site.bundles {
        // A bundle may add effects to those of the callee.
        Some(_) => function.0[0].memory(),
        None => function.0[0].memory() & function.0[1].memory(),
    };
    let permit = |kind| Permit { read: memory.get(kind).reads(), write: memory.get(kind).writes() };
    let effects = Effects {
        arguments: permit(MemoryKind::Argument),
        inaccessible: permit(MemoryKind::Inaccessible),
        errno: permit(MemoryKind::Errno),
        other: permit(MemoryKind::Other),
    };

    let is_mute = signature(site.signature)?.result == TypeId::VOID
        && !memory.overall().writes()
        && function.has(Attr::NoUnwind)
        && function.has(Attr::WillReturn);
    let harmless = if is_mute { Bans::ADDRESS | Bans::NULLNESS } else { Bans::empty() };

    let (mut parameters, mut all_leaves, mut returned) = (Vec::new(), Vec::new(), None);
    for (index, ty) in arguments.enumerate() {
        let (sets, leaves) = (sets(AttrPosition::Param(index)), types.leaves(ty)?);
        let byval = sets.type_of(TypeAttr::ByVal).map(|ty| {
            let natural = cx.abi_align(ty).map_or(1, |align| align.bytes());
            Ok(Layout {
                size: types.alloc_size(ty)?,
                align: if sets.align() == 0 { natural } else { sets.align() },
            })
        });
        let is_pointer = cx.is_ptr(cx.scalar_type(ty));
        returned = returned.or(sets.has(Attr::Returned).then_some(index));
        parameters.push(Parameter {
            registers: all_leaves.len()..all_leaves.len() + leaves.len(),
            value: sets.value_promises(&leaves),
            terms: is_pointer.then(|| terms(sets, effects, harmless, byval.is_some())).flatten(),
            byval: byval.transpose()?,
            writable: sets.has(Attr::Writable) && sets.most(AttrSet::dereferenceable) != 0,
            dereferenceable_in_body: dereferenceability(sets.0[1]).filter(|_| leaves.len() == 1),
        });
        all_leaves.extend_from_slice(&leaves);
    }

    let own = signature(cx.global(callee).value_type)?;
    let (result, result_leaves) =
        (sets(AttrPosition::Result), types.leaves(signature(site.signature)?.result)?);
    Ok(Contract {
        parameters,
        leaves: all_leaves,
        variadic_from: own.variadic.then_some(own.params.len()),
        result: result.value_promises(&result_leaves),
        result_width: result_leaves.first().map_or(0, |leaf| leaf.width),
        dereferenceable_result: result.0.into_iter().find_map(dereferenceability),
        noalias_result: result.has(Attr::NoAlias),
        returned,
        effects,
        nofree: function.has(Attr::NoFree),
        nosync: function.has(Attr::NoSync),
        nounwind: function.has(Attr::NoUnwind),
        norecurse: function.has(Attr::NoRecurse),
        noreturn: function.has(Attr::NoReturn),
        willreturn: function.has(Attr::WillReturn),
        is_mute,
    })
}
