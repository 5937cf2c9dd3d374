//! The rules that every reader needs: which types exist, what type a result has, which fields a node holds.

use crate::debug_schema::{DiFieldSpec, DiFieldType, DiPresence};
use crate::{BinOp, CastOp, Context, Flags, Metadata, Op, StructType, Type, TypeId};

/// How deep the readers let types, constants and unnumbered metadata nodes nest in each other.
pub const MAX_NESTING: usize = 256;

/// The width of the widest integer type.
pub const MAX_INT_WIDTH: u32 = 1 << 23;

/// The number of the last address space.
pub const MAX_ADDR_SPACE: u32 = (1 << 24) - 1;

impl Op {
    /// Whether the result is computed from the operands alone, with no regard to memory or control flow.
    #[inline]
    pub fn is_computation(self) -> bool {
        use Op::*;
        matches!(self, FNeg | Binary(_) | Cast(_) | ICmp(_) | FCmp(_) | Select | Freeze | Gep(_))
            || matches!(
                self,
                ExtractElement | InsertElement | ShuffleVector | ExtractValue(_) | InsertValue(_)
            )
    }

    /// The flags that this operation may have. Fast-math flags also need a result that holds floats.
    #[inline]
    pub fn allowed_flags(self) -> Flags {
        match self {
            Self::Binary(BinOp::Add | BinOp::Sub | BinOp::Mul | BinOp::Shl) | Self::Cast(CastOp::Trunc) => {
                Flags::NUW | Flags::NSW
            }
            Self::Binary(BinOp::UDiv | BinOp::SDiv | BinOp::LShr | BinOp::AShr) => Flags::EXACT,
            Self::Binary(BinOp::Or) => Flags::DISJOINT,
            Self::Binary(op) if op.is_float() => Flags::FAST,
            Self::Cast(CastOp::ZExt | CastOp::UiToFp) => Flags::NNEG,
            Self::Cast(CastOp::FpTrunc | CastOp::FpExt) => Flags::FAST,
            Self::FNeg | Self::FCmp(_) | Self::Select | Self::Phi | Self::Call(_) => Flags::FAST,
            Self::ICmp(_) => Flags::SAMESIGN,
            Self::Gep(_) => Flags::INBOUNDS | Flags::NUW,
            _ => Flags::empty(),
        }
    }
}

/// Which types may be made of which, and the types of results.
impl Context {
    /// Whether a struct may have a field of this type, and a global variable may hold it.
    pub fn can_be_field(&self, ty: TypeId) -> bool {
        !matches!(self.ty(ty), Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_))
    }

    /// Whether an array may have elements of this type.
    pub fn can_be_array_element(&self, ty: TypeId) -> bool {
        self.can_be_field(ty) && *self.ty(ty) != Type::X86Amx
    }

    /// Whether a vector may have lanes of this type.
    pub fn can_be_lane(&self, ty: TypeId) -> bool {
        matches!(self.ty(ty), Type::Int(_) | Type::Float(_) | Type::Ptr(_) | Type::Target(_))
    }

    /// The type of a `getelementptr` from an address of type `address` after an index of type `index`.
    #[inline]
    pub fn indexed_address_type(&self, address: TypeId, index: TypeId) -> TypeId {
        if index == TypeId::I64 || index == TypeId::I32 || self.vector_type(address).is_some() {
            return address;
        }
        self.with_scalar(index, address)
    }

    /// The type of a `shufflevector`, if both its input and its mask are vectors.
    pub fn shuffled_type(&self, input: TypeId, mask: TypeId) -> Option<TypeId> {
        self.vector_type(mask)?;
        Some(self.with_scalar(mask, self.vector_type(input)?.element))
    }

    /// The type of a `cmpxchg` on a value of type `ty`.
    pub fn exchange_result_type(&self, ty: TypeId) -> TypeId {
        self.intern_type(Type::Struct(StructType { fields: [ty, TypeId::I1].into(), packed: false }))
    }
}

impl DiFieldSpec {
    /// What a node holds for this field if its input gave `given`, so that equal nodes have equal contents.
    #[inline]
    pub fn held(&self, given: Option<Metadata>) -> Option<Metadata> {
        match (given, self.presence) {
            (None, DiPresence::Always) if self.ty == DiFieldType::Node => Some(Metadata::Null),
            (None, DiPresence::Always) => Some(Metadata::Int(self.default)),
            (Some(value), DiPresence::Always) => Some(value),
            // LLVM leaves it out if it is empty, and then cannot read its own text.
            (Some(value), _) if self.is_required => Some(value),
            (None | Some(Metadata::Null), _) => None,
            (Some(value), DiPresence::UnlessDefault) if value == Metadata::Int(self.default) => None,
            (Some(value), _) => Some(value),
        }
    }
}
