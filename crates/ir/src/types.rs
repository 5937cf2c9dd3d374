//! Types.

use std::hash::BuildHasher;
use std::sync::OnceLock;

use rustc_hash::FxBuildHasher;

use crate::keyword::keywords;
use crate::layout::TypeLayout;
use crate::{AddrSpace, Context, Name};

crate::define_id! {
    /// An interned [`Type`]. Equal types have equal ids.
    pub struct TypeId;
    /// A struct type with an identity of its own, such as `%node`.
    pub struct NamedStructId;
}

keywords! {
    /// A floating-point format.
    #[non_exhaustive]
    pub enum FloatKind {
        Half = "half",
        BFloat = "bfloat",
        Float = "float",
        Double = "double",
        X86Fp80 = "x86_fp80",
        Fp128 = "fp128",
        PpcFp128 = "ppc_fp128",
    }
}

impl FloatKind {
    /// The number of bits in a value.
    pub const fn bits(self) -> u32 {
        match self {
            Self::Half | Self::BFloat => 16,
            Self::Float => 32,
            Self::Double => 64,
            Self::X86Fp80 => 80,
            Self::Fp128 | Self::PpcFp128 => 128,
        }
    }
}

/// A type of LLVM IR.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Type {
    /// `void`
    Void,
    /// `label`
    Label,
    /// `metadata`
    Metadata,
    /// `token`
    Token,
    /// `x86_amx`
    X86Amx,
    /// An integer of this many bits.
    Int(u32),
    /// A floating-point number.
    Float(FloatKind),
    /// A pointer.
    Ptr(AddrSpace),
    /// A vector.
    Vector(VectorType),
    /// An array.
    Array {
        /// The type of each element.
        element: TypeId,
        /// The number of elements.
        len: u64,
    },
    /// A literal struct. [`Context::struct_type`] reads this and the named kind alike.
    Struct(StructType),
    /// An identified struct, made by [`Context::add_named_struct`].
    Named(NamedStructId),
    /// A function's signature.
    Function(FunctionType),
    /// `target("name", ...)`
    Target(Box<TargetType>),
}

/// `<len x element>` or `<vscale x len x element>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    /// The type of each lane.
    pub element: TypeId,
    /// The number of lanes, or for a scalable vector the least number.
    pub len: u32,
    /// Whether `len` is multiplied by `vscale`.
    pub scalable: bool,
}

/// The fields of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    /// The type of each field.
    pub fields: Box<[TypeId]>,
    /// Whether the fields follow each other without padding.
    pub packed: bool,
}

/// A function's signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    /// The type of the result.
    pub result: TypeId,
    /// The types of the fixed parameters.
    pub params: Box<[TypeId]>,
    /// Whether more arguments may follow.
    pub variadic: bool,
}

/// A type that only its target understands.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TargetType {
    /// Its name, such as `spirv.Image`.
    pub name: Box<[u8]>,
    /// Its type parameters.
    pub types: Box<[TypeId]>,
    /// Its integer parameters.
    pub ints: Box<[u32]>,
}

/// An identified struct.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedStruct {
    /// Its name, or `None` for a numbered one such as `%0`.
    pub name: Option<Name>,
    /// Its fields, or `None` while it is opaque.
    pub body: Option<StructType>,
    /// The type that stands for it.
    pub ty: TypeId,
}

#[derive(Clone)]
pub(crate) struct TypeEntry {
    pub(crate) ty: Type,
    pub(crate) layout: OnceLock<Option<TypeLayout>>,
}

macro_rules! builtin_types {
    ($($index:literal $name:ident $text:literal = $ty:expr,)*) => {
        impl TypeId {
            $(#[doc = concat!("`", $text, "`")] pub const $name: Self = Self::new($index);)*
        }

        pub(crate) const BUILTIN_TYPES: &[Type] = &[$($ty,)*];
    };
}

builtin_types! {
    0 VOID "void" = Type::Void,
    1 LABEL "label" = Type::Label,
    2 METADATA "metadata" = Type::Metadata,
    3 TOKEN "token" = Type::Token,
    4 PTR "ptr" = Type::Ptr(AddrSpace::DEFAULT),
    5 I1 "i1" = Type::Int(1),
    6 I8 "i8" = Type::Int(8),
    7 I16 "i16" = Type::Int(16),
    8 I32 "i32" = Type::Int(32),
    9 I64 "i64" = Type::Int(64),
    10 I128 "i128" = Type::Int(128),
    11 FLOAT "float" = Type::Float(FloatKind::Float),
    12 DOUBLE "double" = Type::Float(FloatKind::Double),
}

/// Making and reading types.
impl Context {
    /// The id of a type.
    pub fn intern_type(&self, ty: Type) -> TypeId {
        let make = |ty| TypeEntry { ty, layout: OnceLock::new() };
        TypeId::new(self.types.find_or_add(
            FxBuildHasher.hash_one(&ty),
            ty,
            |known, ty| known.ty == *ty,
            make,
        ))
    }

    /// The type behind an id.
    #[inline]
    pub fn ty(&self, id: TypeId) -> &Type {
        &self.types.get(id.index()).ty
    }

    /// One more than the largest index of a type so far.
    pub fn type_capacity(&self) -> usize {
        self.types.len()
    }

    /// The integer type of this many bits.
    #[inline]
    pub fn int_type(&self, bits: u32) -> TypeId {
        match bits {
            1 => TypeId::I1,
            8 => TypeId::I8,
            16 => TypeId::I16,
            32 => TypeId::I32,
            64 => TypeId::I64,
            128 => TypeId::I128,
            _ => self.intern_type(Type::Int(bits)),
        }
    }

    /// The type of a pointer into `space`.
    #[inline]
    pub fn ptr_type(&self, space: AddrSpace) -> TypeId {
        if space == AddrSpace::DEFAULT { TypeId::PTR } else { self.intern_type(Type::Ptr(space)) }
    }

    /// `[len x element]`
    pub fn array_type(&self, element: TypeId, len: u64) -> TypeId {
        self.intern_type(Type::Array { element, len })
    }

    /// The signature with these parameters and no more.
    pub fn function_type(&self, result: TypeId, params: &[TypeId]) -> TypeId {
        self.intern_type(Type::Function(FunctionType { result, params: params.into(), variadic: false }))
    }

    /// Adds an identified struct, which is opaque until [`Context::set_struct_body`].
    pub fn add_named_struct(&mut self, name: Option<Name>) -> NamedStructId {
        let ty = self.intern_type(Type::Named(NamedStructId::new(self.named_structs.len())));
        self.named_structs.push(NamedStruct { name, body: None, ty })
    }

    /// Gives an identified struct its fields.
    pub fn set_struct_body(&mut self, id: NamedStructId, body: StructType) {
        self.named_structs[id].body = Some(body);
        self.forget_layouts();
    }

    /// An identified struct.
    #[inline]
    pub fn named_struct(&self, id: NamedStructId) -> &NamedStruct {
        &self.named_structs[id]
    }

    /// All identified structs, in the order that they were added.
    pub fn named_structs(&self) -> impl Iterator<Item = (NamedStructId, &NamedStruct)> {
        self.named_structs.iter()
    }

    /// The fields of a literal struct, or of an identified one that is not opaque.
    #[inline]
    pub fn struct_type(&self, ty: TypeId) -> Option<&StructType> {
        match self.ty(ty) {
            Type::Struct(body) => Some(body),
            Type::Named(id) => self.named_structs[*id].body.as_ref(),
            _ => None,
        }
    }

    /// The parts of a function type.
    #[inline]
    pub fn signature(&self, ty: TypeId) -> Option<&FunctionType> {
        if let Type::Function(signature) = self.ty(ty) { Some(signature) } else { None }
    }

    /// The parts of a vector type.
    #[inline]
    pub fn vector_type(&self, ty: TypeId) -> Option<VectorType> {
        if let Type::Vector(vector) = self.ty(ty) { Some(*vector) } else { None }
    }

    /// The width of a scalar integer type.
    #[inline]
    pub fn int_width(&self, ty: TypeId) -> Option<u32> {
        if let Type::Int(bits) = self.ty(ty) { Some(*bits) } else { None }
    }

    /// The format of a scalar floating-point type.
    #[inline]
    pub fn float_kind(&self, ty: TypeId) -> Option<FloatKind> {
        if let Type::Float(kind) = self.ty(ty) { Some(*kind) } else { None }
    }

    /// The address space of a scalar pointer type.
    #[inline]
    pub fn addr_space(&self, ty: TypeId) -> Option<AddrSpace> {
        if ty == TypeId::PTR {
            return Some(AddrSpace::DEFAULT);
        }
        if let Type::Ptr(space) = self.ty(ty) { Some(*space) } else { None }
    }

    /// Whether this is a scalar pointer type.
    #[inline]
    pub fn is_ptr(&self, ty: TypeId) -> bool {
        ty == TypeId::PTR || self.addr_space(ty).is_some()
    }

    /// Whether this is a struct or an array.
    #[inline]
    pub fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.ty(ty), Type::Array { .. } | Type::Struct(_) | Type::Named(_))
    }

    /// The type of a vector's lanes, or else the type itself.
    #[inline]
    pub fn scalar_type(&self, ty: TypeId) -> TypeId {
        self.vector_type(ty).map_or(ty, |vector| vector.element)
    }

    /// A vector of `scalar` with as many lanes as `shape`, or `scalar` if `shape` is no vector.
    #[inline]
    pub fn with_scalar(&self, shape: TypeId, scalar: TypeId) -> TypeId {
        let reshape = |vector| self.intern_type(Type::Vector(VectorType { element: scalar, ..vector }));
        self.vector_type(shape).map_or(scalar, reshape)
    }

    /// The types that `ty` is made of: its element or fields, or a function's result and parameters.
    pub fn contained_types(&self, ty: TypeId) -> impl DoubleEndedIterator<Item = TypeId> {
        let (first, rest): (Option<TypeId>, &[TypeId]) = match self.ty(ty) {
            Type::Array { element, .. } => (Some(*element), &[]),
            Type::Vector(vector) => (Some(vector.element), &[]),
            Type::Function(signature) => (Some(signature.result), &signature.params),
            Type::Target(target) => (None, &target.types),
            _ => (None, self.struct_type(ty).map_or(&[], |body| &body.fields)),
        };
        first.into_iter().chain(rest.iter().copied())
    }

    /// The number of elements of a struct, an array or a vector of fixed length.
    pub fn element_count(&self, ty: TypeId) -> Option<u64> {
        match self.ty(ty) {
            Type::Array { len, .. } => Some(*len),
            Type::Vector(vector) => (!vector.scalable).then_some(vector.len.into()),
            _ => Some(self.struct_type(ty)?.fields.len() as u64),
        }
    }

    /// The type of a struct's field, or of any element of an array or vector, in bounds or not.
    #[inline]
    pub fn element_type(&self, ty: TypeId, index: u64) -> Option<TypeId> {
        match self.ty(ty) {
            Type::Array { element, .. } | Type::Vector(VectorType { element, .. }) => Some(*element),
            _ => self.struct_type(ty)?.fields.get(usize::try_from(index).ok()?).copied(),
        }
    }

    /// The type that `extractvalue` gives for these indices, if they fit.
    pub fn extracted_type(&self, aggregate: TypeId, indices: &[u32]) -> Option<TypeId> {
        indices.iter().try_fold(aggregate, |ty, &index| {
            let fits = self.is_aggregate(ty) && u64::from(index) < self.element_count(ty)?;
            fits.then(|| self.element_type(ty, index.into()))?
        })
    }
}
