//! Questions about types that several rules ask, and their spelling in messages.

use std::fmt;

use llume_ir::{AddrSpace, Context, Type, TypeId};
use rustc_hash::FxHashSet;

use crate::fault::Check;

pub(crate) trait TypeRules {
    fn cx(&self) -> &Context;

    /// An integer, or a vector of them.
    #[inline]
    fn is_ints(&self, ty: TypeId) -> bool {
        matches!(ty, TypeId::I1 | TypeId::I8 | TypeId::I32 | TypeId::I64)
            || self.cx().int_width(self.cx().scalar_type(ty)).is_some()
    }

    #[inline]
    fn is_floats(&self, ty: TypeId) -> bool {
        self.cx().float_kind(self.cx().scalar_type(ty)).is_some()
    }

    #[inline]
    fn is_pointers(&self, ty: TypeId) -> bool {
        ty == TypeId::PTR || self.cx().is_ptr(self.cx().scalar_type(ty))
    }

    /// The length of a vector, and whether it scales.
    #[inline]
    fn lanes(&self, ty: TypeId) -> Option<(u32, bool)> {
        self.cx().vector_type(ty).map(|vector| (vector.len, vector.scalable))
    }

    /// The width of an integer or float, or of each lane.
    fn lane_bits(&self, ty: TypeId) -> u32 {
        match self.cx().ty(self.cx().scalar_type(ty)) {
            Type::Int(bits) => *bits,
            Type::Float(kind) => kind.bits(),
            _ => 0,
        }
    }

    /// Whether an instruction can have a result of this type.
    #[inline]
    fn is_value_type(&self, ty: TypeId) -> bool {
        !matches!(self.cx().ty(ty), Type::Void | Type::Label | Type::Metadata | Type::Function(_))
    }

    /// A struct with a scalable field has a size only if all its fields are of that one type.
    #[inline]
    fn has_size(&self, ty: TypeId) -> bool {
        let cx = self.cx();
        let is_uniform =
            |fields: &[TypeId]| fields.iter().all(|&it| it == fields[0] && cx.vector_type(it).is_some());
        cx.is_sized(ty)
            && (!cx.is_scalable(ty) || cx.struct_type(ty).is_none_or(|body| is_uniform(&body.fields)))
    }

    /// A token, or a target's type that must be handled like one.
    fn is_token_like(&self, ty: TypeId) -> bool {
        ty == TypeId::TOKEN
            || matches!(self.cx().ty(ty), Type::Target(target) if target.name.starts_with(b"dx."))
    }

    /// Whether fast-math flags and `nofpclass` apply: floats, and arrays and uniform structs of them.
    fn holds_floats(&self, mut ty: TypeId) -> bool {
        if let Type::Struct(body) = self.cx().ty(ty) {
            let first = body.fields.first();
            return first
                .is_some_and(|&first| self.is_floats(first) && body.fields.iter().all(|&it| it == first));
        }
        while let Type::Array { element, .. } = self.cx().ty(ty) {
            ty = *element;
        }
        self.is_floats(ty)
    }

    /// Whether `ty`, or a type that it holds in memory, is `wanted`.
    fn contains_type(&self, ty: TypeId, wanted: impl Fn(&Type) -> bool) -> bool {
        if !self.cx().is_aggregate(ty) {
            return wanted(self.cx().ty(ty));
        }
        let (mut seen, mut work) = (FxHashSet::default(), vec![ty]);
        while let Some(ty) = work.pop() {
            match self.cx().ty(ty) {
                Type::Array { element, .. } => work.push(*element),
                Type::Struct(_) | Type::Named(_) if seen.insert(ty) => {
                    work.extend(self.cx().struct_type(ty).iter().flat_map(|body| &body.fields));
                }
                other if wanted(other) => return true,
                _ => {}
            }
        }
        false
    }

    /// Requires `what` to have the type `expected`.
    #[inline]
    fn expect(&self, what: &str, expected: TypeId, found: TypeId) -> Check {
        require!(found == expected, "{what} must be {}, not {}", self.spell(expected), self.spell(found));
        Ok(())
    }

    fn spell(&self, ty: TypeId) -> Spelled<'_> {
        Spelled { cx: self.cx(), ty, depth: 3 }
    }
}

impl TypeRules for Context {
    #[inline]
    fn cx(&self) -> &Context {
        self
    }
}

/// A type as LLVM spells it, with what is deep or long left out.
pub(crate) struct Spelled<'a> {
    cx: &'a Context,
    ty: TypeId,
    depth: u8,
}

impl fmt::Display for Spelled<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LISTED: usize = 6;
        let Some(depth) = self.depth.checked_sub(1) else { return out.write_str("...") };
        let part = |ty: &TypeId| Spelled { ty: *ty, depth, ..*self };
        let list = |types: &[TypeId], has_more: bool| {
            let parts = types.iter().take(LISTED).map(|ty| part(ty).to_string());
            parts
                .chain((has_more || types.len() > LISTED).then(|| "...".into()))
                .collect::<Vec<_>>()
                .join(", ")
        };
        match self.cx.ty(self.ty) {
            Type::Void => out.write_str("void"),
            Type::Label => out.write_str("label"),
            Type::Metadata => out.write_str("metadata"),
            Type::Token => out.write_str("token"),
            Type::X86Amx => out.write_str("x86_amx"),
            Type::Int(bits) => write!(out, "i{bits}"),
            Type::Float(kind) => out.write_str(kind.name()),
            Type::Ptr(AddrSpace::DEFAULT) => out.write_str("ptr"),
            Type::Ptr(space) => write!(out, "ptr addrspace({})", space.0),
            Type::Vector(vector) if vector.scalable => {
                write!(out, "<vscale x {} x {}>", vector.len, part(&vector.element))
            }
            Type::Vector(vector) => write!(out, "<{} x {}>", vector.len, part(&vector.element)),
            Type::Array { element, len } => write!(out, "[{len} x {}]", part(element)),
            Type::Struct(body) if body.packed => write!(out, "<{{ {} }}>", list(&body.fields, false)),
            Type::Struct(body) => write!(out, "{{ {} }}", list(&body.fields, false)),
            Type::Named(id) => match self.cx.named_struct(*id).name {
                Some(name) => write!(out, "%{}", self.cx.name(name).escape_ascii()),
                None => out.write_str("a numbered struct"),
            },
            Type::Function(signature) => {
                write!(out, "{} ({})", part(&signature.result), list(&signature.params, signature.variadic))
            }
            Type::Target(target) => write!(out, "target(\"{}\")", target.name.escape_ascii()),
            _ => out.write_str("an unknown type"),
        }
    }
}
