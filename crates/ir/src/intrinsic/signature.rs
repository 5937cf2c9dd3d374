//! The types that an intrinsic may have.

use smallvec::SmallVec;

use super::Intrinsic;
use super::shape::Shape;
use crate::{Context, FloatKind, Type, TypeId};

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
