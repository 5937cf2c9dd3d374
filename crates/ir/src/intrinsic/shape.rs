//! The types that fit a parameter or result of an intrinsic.

use super::traits::OperandTraits;
use crate::{Context, TypeId, VectorType};

/// A parameter or result.
#[derive(Clone, Copy)]
pub(super) struct Operand {
    pub(super) shape: Shape,
    pub(super) traits: OperandTraits,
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

    pub(super) fn fits(self, cx: &Context, ty: TypeId, overloaded: &[TypeId]) -> bool {
        let other = |index: u8| overloaded[usize::from(index)];
        let lanes = |ty| cx.vector_type(ty).map(|vector| (vector.len, vector.scalable));
        let scalar = cx.scalar_type(ty);
        match self {
            Self::I1 => ty == TypeId::I1,
            Self::I8 => ty == TypeId::I8,
            Self::I16 => ty == TypeId::I16,
            Self::I32 => ty == TypeId::I32,
            Self::I64 => ty == TypeId::I64,
            Self::Double => ty == TypeId::DOUBLE,
            Self::Ptr => ty == TypeId::PTR,
            Self::Token => ty == TypeId::TOKEN,
            Self::Metadata => ty == TypeId::METADATA,
            Self::Varargs | Self::Any => true,
            Self::AnyInt => cx.int_width(scalar).is_some(),
            Self::AnyFloat => cx.float_kind(scalar).is_some(),
            Self::AnyPtr => cx.is_ptr(ty),
            Self::AnyVector => scalar != ty,
            Self::Pointers(index) => scalar != ty && cx.is_ptr(scalar) && lanes(ty) == lanes(other(index)),
            Self::Same(index) => ty == other(index),
            Self::Mask(index) => scalar == TypeId::I1 && lanes(ty) == lanes(other(index)),
            Self::Element(index) => cx.vector_type(other(index)).is_some_and(|vector| vector.element == ty),
            Self::Part(count) => cx.vector_type(ty).is_some_and(|part| {
                let whole = part.len.checked_mul(count.into()).map(|len| VectorType { len, ..part });
                whole == cx.vector_type(other(0))
            }),
        }
    }
}
