//! Constants. Each has one spelling, so equal constants are the same [`Value`].

use crate::{ApInt, ConstId, Context, Flags, GlobalId, Metadata, Name, Op, Type, TypeId, Value, ValueKind};

/// A constant other than the address of a global. Its type is kept beside it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constant {
    /// A scalar integer.
    Int(ApInt),
    /// A scalar floating-point number, as the bits that a `bitcast` to an integer gives.
    Float(FloatBits),
    /// `null`, `none` or `zeroinitializer`: the zero of any type but a scalar integer or float.
    Null,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// An array of `i8` whose elements are all plain integers, and not all zero.
    Bytes(Box<[u8]>),
    /// The elements of a struct, array or vector that has no shorter spelling.
    Aggregate(Box<[Value]>),
    /// A vector with this in every lane.
    Splat(Value),
    /// A constant expression, with the operands that the instruction would have.
    Expr(Box<ConstExpr>),
    /// `blockaddress`. [`Body::addressed_block`](crate::Body::addressed_block) finds the block.
    BlockAddress {
        /// The function that holds the block.
        function: GlobalId,
        /// The label under which that function's body knows the block.
        label: Name,
    },
    /// `dso_local_equivalent`
    DsoLocalEquivalent(GlobalId),
    /// `no_cfi`
    NoCfi(GlobalId),
    /// `ptrauth`: pointer, key, discriminator, address discriminator and deactivation symbol.
    PtrAuth(Box<[Value; 5]>),
    /// Inline assembly, as the callee of a call.
    InlineAsm(Box<InlineAsm>),
    /// Metadata, as the argument of an intrinsic.
    Metadata(Metadata),
}

/// The bits of a floating-point constant, without the alignment of a `u128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatBits([u64; 2]);

impl FloatBits {
    /// The bits, in the low end.
    pub fn get(self) -> u128 {
        u128::from(self.0[1]) << 64 | u128::from(self.0[0])
    }
}

impl From<u128> for FloatBits {
    fn from(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }
}

/// An operation on constants that is left to the linker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConstExpr {
    /// The operation.
    pub op: Op,
    /// Its flags.
    pub flags: Flags,
    /// Its operands.
    pub operands: Box<[Value]>,
    /// The `inrange` of a `getelementptr`.
    pub in_range: Option<(i64, i64)>,
}

bitflags::bitflags! {
    /// The keywords of inline assembly.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AsmFlags: u8 {
        /// `sideeffect`
        const SIDE_EFFECT = 1;
        /// `alignstack`
        const ALIGN_STACK = 2;
        /// `inteldialect`
        const INTEL_DIALECT = 4;
        /// `unwind`
        const UNWIND = 8;
    }
}

/// A piece of inline assembly. The call gives its signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// The instructions.
    pub text: Box<[u8]>,
    /// The constraints.
    pub constraints: Box<[u8]>,
    /// The keywords.
    pub flags: AsmFlags,
}

impl Value {
    /// `i1 false`
    pub const FALSE: Self = Self::builtin_constant(0);
    /// `i1 true`
    pub const TRUE: Self = Self::builtin_constant(1);
    /// `ptr null`
    pub const NULL: Self = Self::builtin_constant(2);
    /// `token none`
    pub const NONE: Self = Self::builtin_constant(3);

    /// `i1 true` or `i1 false`.
    #[inline]
    pub const fn bool(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}

/// Making and reading constants.
impl Context {
    pub(crate) fn add_builtin_constants(&self) {
        self.const_int(ApInt::zero(1));
        self.const_int(ApInt::all_ones(1));
        self.const_zero(TypeId::PTR);
        self.const_zero(TypeId::TOKEN);
    }

    /// The value of a constant that is already in its one spelling. Zeros, aggregates and splats
    /// have their own functions, which find that spelling.
    pub fn intern_constant(&self, ty: TypeId, constant: Constant) -> Value {
        ConstId::new(self.constants.intern((ty, constant))).into()
    }

    /// The constant behind an id.
    #[inline]
    pub fn constant(&self, id: ConstId) -> &Constant {
        &self.constants.get(id.index()).1
    }

    /// One more than the largest index of a constant so far.
    pub fn constant_capacity(&self) -> usize {
        self.constants.len()
    }

    /// The type of a constant or of a global's address.
    ///
    /// # Panics
    /// If the value belongs to a body: ask [`Func::type_of`](crate::Func::type_of) about those.
    #[inline]
    pub fn type_of(&self, constant: Value) -> TypeId {
        match constant.kind() {
            ValueKind::Const(id) => self.constants.get(id.index()).0,
            ValueKind::Global(id) => self.ptr_type(self.global(id).addr_space),
            local => panic!("{local:?} is not a constant"),
        }
    }

    /// A scalar integer.
    pub fn const_int(&self, int: ApInt) -> Value {
        self.intern_constant(self.int_type(int.width()), Constant::Int(int))
    }

    /// `int`, wrapped to an integer type or to each lane of a vector of integers.
    ///
    /// # Panics
    /// If `ty` is neither.
    pub fn const_i64(&self, ty: TypeId, int: i64) -> Value {
        let width = self.int_width(self.scalar_type(ty)).expect("an integer type");
        self.const_splat(ty, self.const_int(ApInt::from_i64(width, int)))
    }

    /// The number with these bits in a scalar floating-point type.
    pub fn const_float(&self, ty: TypeId, bits: u128) -> Value {
        self.intern_constant(ty, Constant::Float(bits.into()))
    }

    /// The value of any type whose bits are all zero.
    pub fn const_zero(&self, ty: TypeId) -> Value {
        match self.ty(ty) {
            Type::Int(width) => self.const_int(ApInt::zero(*width)),
            Type::Float(_) => self.const_float(ty, 0),
            _ => self.intern_constant(ty, Constant::Null),
        }
    }

    /// `undef`
    pub fn undef(&self, ty: TypeId) -> Value {
        self.intern_constant(ty, Constant::Undef)
    }

    /// `poison`
    pub fn poison(&self, ty: TypeId) -> Value {
        self.intern_constant(ty, Constant::Poison)
    }

    /// An array of `i8`.
    pub fn const_bytes(&self, bytes: &[u8]) -> Value {
        let zero = bytes.iter().all(|&byte| byte == 0);
        let ty = self.array_type(TypeId::I8, bytes.len() as u64);
        self.intern_constant(ty, if zero { Constant::Null } else { Constant::Bytes(bytes.into()) })
    }

    /// `scalar` in every lane of the vector type `ty`, or `scalar` itself if `ty` is no vector.
    pub fn const_splat(&self, ty: TypeId, scalar: Value) -> Value {
        if self.vector_type(ty).is_none() {
            return scalar;
        }
        self.intern_constant(ty, self.uniform(&[scalar]).unwrap_or(Constant::Splat(scalar)))
    }

    /// The struct, array or vector with these elements.
    pub fn const_aggregate(&self, ty: TypeId, elements: &[Value]) -> Value {
        if let Some(uniform) = self.uniform(elements) {
            return self.intern_constant(ty, uniform);
        }
        match self.ty(ty) {
            Type::Vector(_) if elements.iter().all(|&lane| lane == elements[0]) => {
                return self.const_splat(ty, elements[0]);
            }
            Type::Array { element: TypeId::I8, .. } => {
                if let Some(bytes) = elements.iter().map(|&byte| Some(self.as_u64(byte)? as u8)).collect() {
                    return self.intern_constant(ty, Constant::Bytes(bytes));
                }
            }
            _ => {}
        }
        self.intern_constant(ty, Constant::Aggregate(elements.into()))
    }

    fn uniform(&self, elements: &[Value]) -> Option<Constant> {
        if elements.iter().all(|&element| self.is_zero(element)) {
            Some(Constant::Null)
        } else if elements.iter().all(|&element| self.is_poison(element)) {
            Some(Constant::Poison)
        } else {
            elements.iter().all(|&element| self.is_undef(element)).then_some(Constant::Undef)
        }
    }

    /// A constant expression of type `ty`, as it stands: nothing is folded.
    pub fn const_expr(&self, ty: TypeId, op: Op, flags: Flags, operands: &[Value]) -> Value {
        let expr = ConstExpr { op, flags, operands: operands.into(), in_range: None };
        self.intern_constant(ty, Constant::Expr(Box::new(expr)))
    }

    /// The constant that a value is, unless it is a global or belongs to a body.
    #[inline]
    pub fn as_constant(&self, value: Value) -> Option<&Constant> {
        Some(self.constant(value.as_const()?))
    }

    /// The constant expression that a value is.
    #[inline]
    pub fn as_expr(&self, value: Value) -> Option<&ConstExpr> {
        if let Constant::Expr(expr) = self.as_constant(value)? { Some(expr) } else { None }
    }

    /// The scalar integer that a value is.
    #[inline]
    pub fn as_int(&self, value: Value) -> Option<&ApInt> {
        if let Constant::Int(int) = self.as_constant(value)? { Some(int) } else { None }
    }

    /// The scalar integer that a value is, read as unsigned, if it fits.
    #[inline]
    pub fn as_u64(&self, value: Value) -> Option<u64> {
        self.as_int(value)?.to_u64()
    }

    /// The scalar integer that a value is, read as signed, if it fits.
    #[inline]
    pub fn as_i64(&self, value: Value) -> Option<i64> {
        self.as_int(value)?.to_i64()
    }

    /// The integer that a value is, or has in every lane.
    #[inline]
    pub fn as_int_or_splat(&self, value: Value) -> Option<&ApInt> {
        match self.as_constant(value)? {
            Constant::Int(int) => Some(int),
            Constant::Splat(scalar) => self.as_int(*scalar),
            Constant::Null => self.as_int(self.const_zero(self.vector_type(self.type_of(value))?.element)),
            _ => None,
        }
    }

    /// The bits of the scalar floating-point number that a value is.
    #[inline]
    pub fn as_float(&self, value: Value) -> Option<u128> {
        if let Constant::Float(bits) = self.as_constant(value)? { Some(bits.get()) } else { None }
    }

    /// Whether a value is a constant whose bits are all zero.
    #[inline]
    pub fn is_zero(&self, value: Value) -> bool {
        match self.as_constant(value) {
            Some(Constant::Int(int)) => int.is_zero(),
            Some(Constant::Float(bits)) => bits.get() == 0,
            other => matches!(other, Some(Constant::Null)),
        }
    }

    /// Whether a value is the constant `undef`, and not `poison`.
    #[inline]
    pub fn is_undef(&self, value: Value) -> bool {
        matches!(self.as_constant(value), Some(Constant::Undef))
    }

    /// Whether a value is the constant `poison`.
    #[inline]
    pub fn is_poison(&self, value: Value) -> bool {
        matches!(self.as_constant(value), Some(Constant::Poison))
    }

    /// Whether a value is the constant `undef` or `poison`.
    #[inline]
    pub fn is_undef_or_poison(&self, value: Value) -> bool {
        matches!(self.as_constant(value), Some(Constant::Undef | Constant::Poison))
    }

    /// An element of a constant struct, array or vector, however that is spelled.
    pub fn const_element(&self, aggregate: Value, index: u64) -> Option<Value> {
        let constant = self.as_constant(aggregate)?;
        let ty = self.type_of(aggregate);
        if index >= self.element_count(ty).or_else(|| Some(self.vector_type(ty)?.len.into()))? {
            return None;
        }
        let element = self.element_type(ty, index)?;
        match constant {
            Constant::Null => Some(self.const_zero(element)),
            Constant::Undef | Constant::Poison => Some(self.intern_constant(element, constant.clone())),
            Constant::Bytes(bytes) => Some(self.const_i64(element, (*bytes.get(index as usize)?).into())),
            Constant::Aggregate(elements) => elements.get(index as usize).copied(),
            Constant::Splat(scalar) => Some(*scalar),
            _ => None,
        }
    }

    /// The last element of an aggregate or vector that starts at or before `offset`, and the offset from its start.
    pub fn const_element_at(&self, aggregate: Value, offset: u64) -> Option<(Value, u64)> {
        let ty = self.type_of(aggregate);
        let (index, start) = match self.struct_type(ty) {
            Some(_) => {
                let offsets = self.field_offsets(ty)?;
                let index = offsets.partition_point(|&start| start <= offset).checked_sub(1)?;
                (index as u64, offsets[index])
            }
            None => {
                let stride = self.element_stride(ty)?;
                let index = offset.checked_div(stride)?;
                (index, index * stride)
            }
        };
        Some((self.const_element(aggregate, index)?, offset - start))
    }
}

impl Constant {
    /// The constants and globals that this one is directly made of.
    pub fn operands(&self) -> impl Iterator<Item = Value> + '_ {
        let (many, one): (&[Value], Option<Value>) = match self {
            Self::Aggregate(elements) => (elements, None),
            Self::Expr(expr) => (&expr.operands, None),
            Self::PtrAuth(operands) => (&operands[..], None),
            Self::Splat(scalar) => (&[], Some(*scalar)),
            Self::BlockAddress { function: global, .. }
            | Self::DsoLocalEquivalent(global)
            | Self::NoCfi(global) => (&[], Some((*global).into())),
            _ => (&[], None),
        };
        many.iter().copied().chain(one)
    }

    /// Whether it is made of other constants or globals.
    #[inline]
    pub fn has_operands(&self) -> bool {
        !matches!(self, Self::Int(_) | Self::Null) && self.operands().next().is_some()
    }
}
