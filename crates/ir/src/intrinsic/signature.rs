//! The types that an intrinsic may have.

use smallvec::SmallVec;

use super::Intrinsic;
use super::traits::OperandTraits;
use crate::{Context, FloatKind, Type, TypeId, VectorType};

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
}

impl Intrinsic {
    /// Whether the intrinsic can have this signature. [`Other`](Self::Other) can have any.
    pub fn accepts(self, cx: &Context, signature: TypeId) -> bool {
        self == Self::Other || self.overloaded_types(cx, signature).is_some()
    }

    /// The name that the intrinsic has with this signature, such as `llvm.memset.p0.i64`.
    ///
    /// There is none if the signature does not fit, or if the name would hold a struct that has only a number.
    pub fn full_name(self, cx: &Context, signature: TypeId) -> Option<Vec<u8>> {
        let mut name = [b"llvm.", self.stem()?.as_bytes()].concat();
        for ty in self.overloaded_types(cx, signature)? {
            name.push(b'.');
            mangle(cx, ty, &mut name)?;
        }
        Some(name)
    }

    fn overloaded_types(self, cx: &Context, signature: TypeId) -> Option<SmallVec<[TypeId; 4]>> {
        let (row, signature) = (self.row()?, cx.signature(signature)?);
        let results = match (row.results.len(), cx.ty(signature.result)) {
            (0, Type::Void) => &[],
            (1, _) => std::slice::from_ref(&signature.result),
            (count @ 2.., Type::Struct(body)) if body.fields.len() == count && !body.packed => {
                &body.fields[..]
            }
            _ => return None,
        };
        let variadic = row.params.last().is_some_and(|last| last.shape == Shape::Varargs);
        if variadic != signature.variadic
            || row.params.len() != signature.params.len() + usize::from(variadic)
        {
            return None;
        }
        let slots = || row.results.iter().zip(results).chain(row.params.iter().zip(&signature.params));
        let overloaded: SmallVec<_> =
            slots().filter(|(slot, _)| slot.shape.is_overloaded()).map(|(_, &ty)| ty).collect();
        slots().all(|(slot, &ty)| slot.shape.fits(cx, ty, &overloaded)).then_some(overloaded)
    }
}

impl Shape {
    fn fits(self, cx: &Context, ty: TypeId, overloaded: &[TypeId]) -> bool {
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

/// Appends the spelling that a type has in the name of an intrinsic.
fn mangle(cx: &Context, ty: TypeId, name: &mut Vec<u8>) -> Option<()> {
    enum Piece {
        Type(TypeId),
        Text(String),
    }
    let text = |text: &str| Piece::Text(text.to_owned());
    let mut pending = vec![Piece::Type(ty)];
    while let Some(piece) = pending.pop() {
        let ty = match piece {
            Piece::Type(ty) => ty,
            Piece::Text(text) => {
                name.extend(text.bytes());
                continue;
            }
        };
        let mut then = |types: &[TypeId], end: &str| {
            pending.push(text(end));
            pending.extend(types.iter().rev().copied().map(Piece::Type));
        };
        let start = match cx.ty(ty) {
            Type::Void => "isVoid".to_owned(),
            Type::Metadata => "Metadata".to_owned(),
            Type::X86Amx => "x86amx".to_owned(),
            Type::Int(bits) => format!("i{bits}"),
            Type::Float(FloatKind::BFloat) => "bf16".to_owned(),
            Type::Float(FloatKind::PpcFp128) => "ppcf128".to_owned(),
            Type::Float(kind) => format!("f{}", kind.bits()),
            Type::Ptr(space) => format!("p{}", space.0),
            Type::Vector(vector) => {
                then(&[vector.element], "");
                format!("{}v{}", if vector.scalable { "nx" } else { "" }, vector.len)
            }
            Type::Array { element, len } => {
                then(&[*element], "");
                format!("a{len}")
            }
            Type::Struct(body) => {
                then(&body.fields, "s");
                "sl_".to_owned()
            }
            Type::Named(id) => {
                name.extend([b"s_", cx.name(cx.named_struct(*id).name?)].concat());
                "s".to_owned()
            }
            Type::Function(signature) => {
                then(&signature.params, if signature.variadic { "varargf" } else { "f" });
                then(&[signature.result], "");
                "f_".to_owned()
            }
            Type::Target(target) => {
                pending.push(Piece::Text(
                    target.ints.iter().map(|int| format!("_{int}")).chain(["t".to_owned()]).collect(),
                ));
                pending.extend(target.types.iter().rev().flat_map(|&ty| [Piece::Type(ty), text("_")]));
                name.push(b't');
                name.extend(&target.name);
                continue;
            }
            Type::Label | Type::Token => return None,
        };
        name.extend(start.bytes());
    }
    Some(())
}
