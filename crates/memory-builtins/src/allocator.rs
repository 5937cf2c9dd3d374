//! What a function does to the heap, in terms of its parameters.

use llume_ir::{Align, AllocKind, AllocSize, Attr, AttrPosition, Call};

/// How a function allocates, resizes or frees. Parameters are numbered from zero.
///
/// ```
/// use llume_memory_builtins::Allocator;
///
/// // void *gc_new(struct heap *, size_t bytes), which throws when it runs out.
/// let gc_new = Allocator::allocating("gc").size(1).zeroed().never_null();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allocator<'a> {
    pub(crate) family: &'a [u8],
    pub(crate) action: Action,
    pub(crate) size: Size<u32>,
    pub(crate) alignment: Alignment<u32>,
    pub(crate) contents: Contents,
    pub(crate) may_be_null: bool,
    pub(crate) removable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Allocate,
    /// Stores the new object through this parameter.
    AllocateInto(u32),
    Reallocate(u32),
    Free(u32),
}

/// The number of bytes in a new object, in terms of a call's arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size<T> {
    /// Nothing says how large it is.
    Unknown,
    /// This many.
    Bytes(T),
    /// The product of the two. The call fails if that overflows.
    Product(T, T),
    /// As many as this string has, with its terminator.
    String(T),
}

/// What a new object is aligned to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alignment<T> {
    /// What the target's `malloc` gives: enough for any fundamental type that fits the object.
    Fundamental,
    /// Whatever suits the allocator. Its callers may know more than the IR says.
    Unstated,
    /// This argument.
    Given(T),
    /// Always this much.
    Fixed(Align),
    /// A page.
    Page,
}

/// What a new object holds before its first store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Contents {
    /// Every byte is undef.
    Undef,
    /// Every byte is zero.
    Zero,
    /// The allocator has put something there, as `realloc` and `strdup` do.
    Unknown,
}

impl<T> Size<T> {
    pub(crate) fn resolve<U>(self, mut find: impl FnMut(T) -> Option<U>) -> Size<U> {
        let size = match self {
            Size::Unknown => None,
            Size::Bytes(bytes) => find(bytes).map(Size::Bytes),
            Size::Product(count, each) => {
                find(count).zip(find(each)).map(|(count, each)| Size::Product(count, each))
            }
            Size::String(string) => find(string).map(Size::String),
        };
        size.unwrap_or(Size::Unknown)
    }
}

impl<T> Alignment<T> {
    pub(crate) fn resolve<U>(self, find: impl FnOnce(T) -> Option<U>) -> Alignment<U> {
        match self {
            Alignment::Fundamental => Alignment::Fundamental,
            Alignment::Unstated => Alignment::Unstated,
            Alignment::Given(given) => find(given).map_or(Alignment::Unstated, Alignment::Given),
            Alignment::Fixed(align) => Alignment::Fixed(align),
            Alignment::Page => Alignment::Page,
        }
    }
}

impl<'a> Allocator<'a> {
    /// What `allockind` and the attributes that go with it say of a call.
    pub(crate) fn from_attributes(call: &Call<'a>) -> Option<Self> {
        let sets = [call.own_attrs(AttrPosition::Function), call.callee_attrs(AttrPosition::Function)];
        let kind = sets.iter().find_map(|set| set.alloc_kind())?;
        let marked = |flag| (0..call.args.len()).find(|&at| call.arg(at).has(flag)).map(|at| at as u32);
        let action = if kind.contains(AllocKind::FREE) {
            Action::Free(marked(Attr::AllocPtr)?)
        } else if kind.contains(AllocKind::REALLOC) {
            Action::Reallocate(marked(Attr::AllocPtr)?)
        } else {
            kind.contains(AllocKind::ALLOC).then_some(Action::Allocate)?
        };
        let family = sets.iter().find_map(|set| set.string("alloc-family")).unwrap_or_default();
        Some(Allocator {
            size: match sets.iter().find_map(|set| set.alloc_size()) {
                Some(AllocSize { size, count: Some(count) }) => Size::Product(size, count),
                Some(AllocSize { size, count: None }) => Size::Bytes(size),
                None => Size::Unknown,
            },
            alignment: marked(Attr::AllocAlign).map_or(Alignment::Unstated, Alignment::Given),
            // On a `realloc`, the two words speak of the added bytes only.
            contents: match action {
                Action::Allocate if kind.contains(AllocKind::ZEROED) => Contents::Zero,
                Action::Allocate if kind.contains(AllocKind::UNINITIALIZED) => Contents::Undef,
                _ => Contents::Unknown,
            },
            ..Self::new(family, action)
        })
    }

    pub(crate) const fn new(family: &'a [u8], action: Action) -> Self {
        Allocator {
            family,
            action,
            size: Size::Unknown,
            alignment: Alignment::Unstated,
            contents: Contents::Unknown,
            may_be_null: true,
            removable: true,
        }
    }

    /// A function that returns a new object, or null. Only functions of its `family` free that object.
    pub const fn allocating(family: &'a str) -> Self {
        Self::new(family.as_bytes(), Action::Allocate)
    }

    /// A function that stores a new object through the parameter `slot` when it succeeds.
    pub const fn allocating_into(family: &'a str, slot: u32) -> Self {
        Self::new(family.as_bytes(), Action::AllocateInto(slot)).with_side_effects()
    }

    /// A function that returns a new object with the contents of the parameter `old`, and frees that.
    pub const fn reallocating(family: &'a str, old: u32) -> Self {
        Self::new(family.as_bytes(), Action::Reallocate(old))
    }

    /// A function that frees the parameter `object`.
    pub const fn freeing(family: &'a str, object: u32) -> Self {
        Self::new(family.as_bytes(), Action::Free(object))
    }

    /// The object has as many bytes as the parameter `bytes` says.
    pub const fn size(self, bytes: u32) -> Self {
        Self { size: Size::Bytes(bytes), ..self }
    }

    /// The object has as many bytes as the product of two parameters.
    pub const fn size_product(self, count: u32, each: u32) -> Self {
        Self { size: Size::Product(count, each), ..self }
    }

    /// The object is aligned as the parameter `alignment` says.
    pub const fn aligned(self, alignment: u32) -> Self {
        Self { alignment: Alignment::Given(alignment), ..self }
    }

    /// The allocation always has this alignment.
    pub const fn aligned_to(self, alignment: Align) -> Self {
        Self { alignment: Alignment::Fixed(alignment), ..self }
    }

    /// The object starts as undef.
    pub const fn uninitialized(self) -> Self {
        Self { contents: Contents::Undef, ..self }
    }

    /// The object starts as zero.
    pub const fn zeroed(self) -> Self {
        Self { contents: Contents::Zero, ..self }
    }

    /// The function does not return when it fails.
    pub const fn never_null(self) -> Self {
        Self { may_be_null: false, ..self }
    }

    /// A call must stay even if nothing uses its object.
    pub const fn with_side_effects(self) -> Self {
        Self { removable: false, ..self }
    }

    pub(crate) const fn with_alignment(self, alignment: Alignment<u32>) -> Self {
        Self { alignment, ..self }
    }

    pub(crate) const fn copying_string(self, string: u32) -> Self {
        Self { size: Size::String(string), ..self }
    }
}
