//! The types that an intrinsic may have.
#![allow(dead_code)]

use super::traits::SlotTraits;

/// A parameter or result.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub(super) shape: Shape,
    pub(super) traits: SlotTraits,
}

/// The types that fit a slot. A number counts the overloaded slots, results first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    I1,
    I8,
    I16,
    I32,
    I64,
    Double,
    Ptr,
    Token,
    Metadata,
    /// The `...` that ends the parameters.
    Varargs,
    Any,
    /// An integer or a vector of them.
    AnyInt,
    /// A float or a vector of them.
    AnyFloat,
    AnyPtr,
    AnyVector,
    /// A vector of any pointers that is as long as that overloaded type. It is overloaded too.
    Pointers(u8),
    /// That overloaded type.
    Same(u8),
    /// One `i1` for each element of that overloaded type.
    Mask(u8),
    /// The element of that overloaded type.
    Element(u8),
    /// One of this many equal parts of the first overloaded type.
    Part(u8),
}

impl Shape {
    pub(super) fn is_overloaded(self) -> bool {
        use Shape::*;
        matches!(self, Any | AnyInt | AnyFloat | AnyPtr | AnyVector | Pointers(_))
    }
}
