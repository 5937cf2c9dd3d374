//! A range of bytes that something accesses.

use llume_ir::{Attr, Context, Func, InstId, MdId, MdKind, TypeId, Value};

/// How many bytes a [`Location`] covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extent {
    /// All of this many, starting at the pointer.
    Exactly(u64),
    /// Some of this many, starting at the pointer.
    AtMost(u64),
    /// Any bytes from the pointer on.
    After,
    /// Any bytes of the object, also before the pointer.
    Around,
}

impl Extent {
    /// What a load or store of this type covers.
    pub fn of_type(cx: &Context, ty: TypeId) -> Extent {
        cx.store_size(ty).map_or(Extent::After, Extent::Exactly)
    }

    pub(crate) fn most(self) -> Option<u64> {
        match self {
            Extent::Exactly(bytes) | Extent::AtMost(bytes) => Some(bytes),
            Extent::After | Extent::Around => None,
        }
    }

    pub(crate) fn least(self) -> u64 {
        if let Extent::Exactly(bytes) = self { bytes } else { 0 }
    }
}

/// What an instruction's metadata promises about its access, provided that it runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tags {
    /// `!tbaa`
    pub tbaa: Option<MdId>,
    /// `!alias.scope`
    pub scopes: Option<MdId>,
    /// `!noalias`
    pub noalias: Option<MdId>,
    /// `!invariant.load`
    pub invariant: bool,
}

impl Tags {
    /// The tags on an instruction.
    pub fn of(func: Func, inst: InstId) -> Tags {
        let mut tags = Tags::default();
        for &(kind, node) in func.cx.attachments(func.attachments(inst)) {
            match kind {
                MdKind::TBAA => tags.tbaa = Some(node),
                MdKind::ALIAS_SCOPE => tags.scopes = Some(node),
                MdKind::NOALIAS => tags.noalias = Some(node),
                MdKind::INVARIANT_LOAD => tags.invariant = true,
                _ => {}
            }
        }
        tags
    }

    /// Whether they say that the memory does not change for as long as it exists.
    pub fn promise_no_change(&self, func: Func) -> bool {
        let is_immutable =
            |tag| crate::tbaa::is_immutable(func.cx, tag) && !func.attrs().has(Attr::SanitizeType);
        self.invariant || self.tbaa.is_some_and(is_immutable)
    }
}

/// A range of bytes, and what is known about the access to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Location {
    /// Where it starts.
    pub pointer: Value,
    /// How far it goes.
    pub extent: Extent,
    /// The metadata of the access.
    pub tags: Tags,
    /// The access, whose dominating conditions may bound its indices.
    pub at: Option<InstId>,
}

impl Location {
    /// The bytes at a pointer, with nothing known about the access.
    pub fn new(pointer: Value, extent: Extent) -> Location {
        Location { pointer, extent, tags: Tags::default(), at: None }
    }

    /// What a load, store, `cmpxchg` or `atomicrmw` accesses.
    pub fn of(func: Func, inst: InstId) -> Option<Location> {
        let access = func.memory_access(inst)?;
        let extent = Extent::of_type(func.cx, access.ty);
        Some(Location { pointer: access.pointer, extent, tags: Tags::of(func, inst), at: Some(inst) })
    }

    /// The same bytes, without all that holds only if the access runs. Use this for an access that
    /// is to happen where it did not before.
    #[must_use]
    pub fn unconditional(self) -> Location {
        Location::new(self.pointer, self.extent)
    }

    /// The same access without `!tbaa`. A type tag shows only that a read does not see an earlier write: a
    /// store may give memory a new type. Use this before moving a write, or moving a read past a later write.
    #[must_use]
    pub fn without_type_tag(self) -> Location {
        Location { tags: Tags { tbaa: None, ..self.tags }, ..self }
    }
}
