//! Attributes, the sets that they form on one position, and the lists of sets on a function or call.

mod captures;
mod kinds;
mod memory;

use std::sync::Arc;

pub use captures::{Captures, Components};
pub use kinds::{AllocKind, AllocSize, Attr, Attribute, FpClass, TypeAttr, UwTable};
pub use memory::{MemoryEffects, MemoryKind, ModRef};

use crate::{Align, ApInt, Context, TypeId};

crate::define_id! {
    /// An interned [`AttrSet`].
    pub struct AttrSetId;
    /// An interned [`AttrList`].
    pub struct AttrListId;
}

impl AttrSetId {
    /// The set with no attribute.
    pub const EMPTY: Self = Self::new(0);
}

impl AttrListId {
    /// The list with no attribute anywhere.
    pub const EMPTY: Self = Self::new(0);
}

impl Default for AttrListId {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// The attributes of one function, result, parameter or global: at most one of each kind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttrSet {
    flags: u128,
    /// Sorted by key, as are the strings. Those are many and seldom asked for, so they are kept apart, and copies
    /// of the set share them.
    others: Vec<Attribute>,
    strings: Option<Arc<Vec<Attribute>>>,
}

macro_rules! find {
    ($set:expr, $pattern:pat $(if $guard:expr)? => $value:expr) => {
        $set.others.iter().find_map(|attribute| match attribute {
            $pattern $(if $guard)? => Some($value),
            _ => None,
        })
    };
}

impl AttrSet {
    /// Adds an attribute, in place of any other of its kind.
    pub fn insert(&mut self, attribute: impl Into<Attribute>) {
        match attribute.into() {
            Attribute::Flag(flag) => self.flags |= 1 << flag as u32,
            other => {
                let list = match other {
                    Attribute::String(..) => Arc::make_mut(self.strings.get_or_insert_default()),
                    _ => &mut self.others,
                };
                match list.binary_search_by(|known| known.key().cmp(&other.key())) {
                    Ok(at) => list[at] = other,
                    Err(at) => list.insert(at, other),
                }
            }
        }
    }

    /// Replaces `memory`. One that would allow everything is left out, as LLVM leaves it out.
    pub fn set_memory(&mut self, effects: MemoryEffects) {
        match effects {
            MemoryEffects::ANY => self.others.retain(|known| !matches!(known, Attribute::Memory(_))),
            _ => self.insert(Attribute::Memory(effects)),
        }
    }

    /// Takes out a one-word attribute.
    pub fn remove(&mut self, flag: Attr) {
        self.flags &= !(1 << flag as u32);
    }

    /// Takes out the attributes that `keep` says no to.
    pub fn retain(&mut self, mut keep: impl FnMut(&Attribute) -> bool) {
        for flag in self.flags() {
            if !keep(&Attribute::Flag(flag)) {
                self.remove(flag);
            }
        }
        self.others.retain(&mut keep);
        let kept: Vec<&Attribute> = self.string_attributes().iter().filter(|string| keep(string)).collect();
        if kept.len() < self.string_attributes().len() {
            self.strings = (!kept.is_empty()).then(|| Arc::new(kept.into_iter().cloned().collect()));
        }
    }

    fn string_attributes(&self) -> &[Attribute] {
        self.strings.as_deref().map_or(&[], Vec::as_slice)
    }

    /// Whether there is no attribute.
    pub fn is_empty(&self) -> bool {
        self.flags == 0 && self.others.is_empty() && self.strings.is_none()
    }

    fn flags(&self) -> impl Iterator<Item = Attr> + use<> {
        let mut left = self.flags;
        std::iter::from_fn(move || {
            let flag = *Attr::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(flag)
        })
    }

    /// The attributes, in the order that LLVM prints them.
    pub fn iter(&self) -> impl Iterator<Item = Attribute> + '_ {
        self.flags().map(Attribute::Flag).chain(self.others.iter().chain(self.string_attributes()).cloned())
    }

    /// Whether a one-word attribute is there.
    #[inline]
    pub fn has(&self, flag: Attr) -> bool {
        self.flags >> flag as u32 & 1 != 0
    }

    /// The type that `byval`, `sret` or one of their kin names.
    #[inline]
    pub fn type_of(&self, kind: TypeAttr) -> Option<TypeId> {
        find!(self, Attribute::Type(known, ty) if *known == kind => *ty)
    }

    /// Whether the callee gets its own copy of what this parameter points to: `byval`, `inalloca`
    /// or `preallocated`.
    #[inline]
    pub fn passes_copy(&self) -> bool {
        find!(self, Attribute::Type(TypeAttr::ByVal | TypeAttr::InAlloca | TypeAttr::Preallocated, _) => ())
            .is_some()
    }

    /// Whether the parameter is the very value that the caller passed, and may be used like any other: it is neither
    /// the address of [a copy](Self::passes_copy) nor `swifterror`.
    #[inline]
    pub fn passes_value(&self) -> bool {
        !self.passes_copy() && !self.has(Attr::SwiftError)
    }

    /// `align`
    #[inline]
    pub fn align(&self) -> Option<Align> {
        find!(self, Attribute::Align(align) => *align)
    }

    /// `allockind`
    #[inline]
    pub fn alloc_kind(&self) -> Option<AllocKind> {
        find!(self, Attribute::AllocKind(kind) => *kind)
    }

    /// `allocsize`
    pub fn alloc_size(&self) -> Option<AllocSize> {
        find!(self, Attribute::AllocSize(size) => *size)
    }

    /// `captures`, or everything.
    #[inline]
    pub fn captures(&self) -> Captures {
        find!(self, Attribute::Captures(captures) => *captures).unwrap_or(Captures::ALL)
    }

    /// `dereferenceable`, or zero.
    #[inline]
    pub fn dereferenceable(&self) -> u64 {
        find!(self, Attribute::Dereferenceable(bytes) => *bytes).unwrap_or(0)
    }

    /// `dereferenceable_or_null`, or zero.
    #[inline]
    pub fn dereferenceable_or_null(&self) -> u64 {
        find!(self, Attribute::DereferenceableOrNull(bytes) => *bytes).unwrap_or(0)
    }

    /// `memory`, or anything.
    #[inline]
    pub fn memory(&self) -> MemoryEffects {
        find!(self, Attribute::Memory(effects) => *effects).unwrap_or(MemoryEffects::ANY)
    }

    /// What `readnone`, `readonly` and `writeonly` leave allowed through this parameter.
    #[inline]
    pub fn pointer_access(&self) -> ModRef {
        let mut access = ModRef::NONE;
        access.set(ModRef::READ, !self.has(Attr::ReadNone) && !self.has(Attr::WriteOnly));
        access.set(ModRef::WRITE, !self.has(Attr::ReadNone) && !self.has(Attr::ReadOnly));
        access
    }

    /// `nofpclass`, or no class.
    pub fn no_fp_class(&self) -> FpClass {
        find!(self, Attribute::NoFpClass(classes) => *classes).unwrap_or_default()
    }

    /// `range`
    #[inline]
    pub fn range(&self) -> Option<(&ApInt, &ApInt)> {
        find!(self, Attribute::Range(bounds) => (&bounds.0, &bounds.1))
    }

    /// `initializes`, or no range.
    pub fn initializes(&self) -> &[(i64, i64)] {
        find!(self, Attribute::Initializes(ranges) => &ranges[..]).unwrap_or_default()
    }

    /// `vscale_range`
    pub fn vscale_range(&self) -> Option<(u32, u32)> {
        find!(self, Attribute::VscaleRange(least, most) => (*least, *most))
    }

    /// The value of a string attribute, which is empty if it has only a key.
    pub fn string(&self, key: &str) -> Option<&[u8]> {
        self.strings().find(|string| string.0 == key.as_bytes()).map(|string| string.1)
    }

    /// The keys and values of all string attributes.
    pub fn strings(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        self.string_attributes().iter().filter_map(|attribute| match attribute {
            Attribute::String(key, value) => Some((&key[..], &value[..])),
            _ => None,
        })
    }

    /// Whether a value that breaks one of these attributes becomes poison.
    pub fn can_make_poison(&self) -> bool {
        self.has(Attr::NonNull)
            || find!(self, Attribute::Align(_) | Attribute::Range(_) | Attribute::NoFpClass(_) => ())
                .is_some()
    }

    /// Whether passing undef or poison here is undefined behaviour.
    #[inline]
    pub fn forbids_undef(&self) -> bool {
        self.has(Attr::NoUndef)
            || find!(self, Attribute::Dereferenceable(_) | Attribute::DereferenceableOrNull(_) => ())
                .is_some()
    }
}

impl<A: Into<Attribute>> FromIterator<A> for AttrSet {
    fn from_iter<Items: IntoIterator<Item = A>>(attributes: Items) -> Self {
        let mut set = Self::default();
        attributes.into_iter().for_each(|attribute| set.insert(attribute));
        set
    }
}

/// A position on a function or call that can carry attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AttrPosition {
    /// The function or call as a whole.
    Function,
    /// Its result.
    Result,
    /// The parameter or argument at this position.
    Param(usize),
}

/// The attributes on every position of a function or call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AttrList {
    function: AttrSetId,
    result: AttrSetId,
    /// Never ends in an empty set.
    params: smallvec::SmallVec<[AttrSetId; 4]>,
}

impl Default for AttrList {
    fn default() -> Self {
        Self::new(AttrSetId::EMPTY, AttrSetId::EMPTY, &[])
    }
}

impl AttrList {
    /// The list with these sets.
    pub fn new(function: AttrSetId, result: AttrSetId, params: &[AttrSetId]) -> Self {
        let used = params.iter().rposition(|&set| set != AttrSetId::EMPTY).map_or(0, |last| last + 1);
        Self { function, result, params: params[..used].into() }
    }

    /// The set on one position.
    #[inline]
    pub fn get(&self, position: AttrPosition) -> AttrSetId {
        match position {
            AttrPosition::Function => self.function,
            AttrPosition::Result => self.result,
            AttrPosition::Param(index) => self.params.get(index).copied().unwrap_or(AttrSetId::EMPTY),
        }
    }

    /// The sets on the parameters, up to the last one that is not empty.
    pub fn params(&self) -> &[AttrSetId] {
        &self.params
    }

    /// Replaces the set on one position.
    pub fn set(&mut self, position: AttrPosition, set: AttrSetId) {
        match position {
            AttrPosition::Function => self.function = set,
            AttrPosition::Result => self.result = set,
            AttrPosition::Param(index) => {
                self.params.resize(self.params.len().max(index + 1), AttrSetId::EMPTY);
                self.params[index] = set;
                while self.params.last() == Some(&AttrSetId::EMPTY) {
                    self.params.pop();
                }
            }
        }
    }
}

/// Making and reading attributes.
impl Context {
    /// The id of a set.
    pub fn intern_attr_set(&self, set: AttrSet) -> AttrSetId {
        AttrSetId::new(self.attr_sets.intern(set))
    }

    /// The id of a list.
    pub fn intern_attr_list(&self, list: AttrList) -> AttrListId {
        AttrListId::new(self.attr_lists.intern(list))
    }

    /// The set behind an id.
    #[inline]
    pub fn attr_set(&self, id: AttrSetId) -> &AttrSet {
        self.attr_sets.get(id.index())
    }

    /// One more than the largest index of a set so far.
    pub fn attr_set_capacity(&self) -> usize {
        self.attr_sets.len()
    }

    /// The list behind an id.
    #[inline]
    pub fn attr_list(&self, id: AttrListId) -> &AttrList {
        self.attr_lists.get(id.index())
    }

    /// The set on one position of a list.
    #[inline]
    pub fn attrs_at(&self, list: AttrListId, position: AttrPosition) -> &AttrSet {
        self.attr_set(self.attr_list(list).get(position))
    }

    /// The list that `list` becomes when `edit` changes the set on one position.
    #[must_use]
    pub fn edit_attrs(
        &self,
        list: AttrListId,
        position: AttrPosition,
        edit: impl FnOnce(&mut AttrSet),
    ) -> AttrListId {
        let old = self.attrs_at(list, position);
        let mut set = old.clone();
        edit(&mut set);
        if set == *old {
            return list;
        }
        let mut edited = self.attr_list(list).clone();
        edited.set(position, self.intern_attr_set(set));
        self.intern_attr_list(edited)
    }
}
