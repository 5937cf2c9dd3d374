//! The sizes, alignments and field offsets of types, worked out once a type.

use rustc_hash::FxHashSet;

use crate::data_layout::Aligns;
use crate::{AddrSpace, Align, Context, StructType, TargetType, Type, TypeId, Value};

#[derive(Clone, Debug)]
pub(crate) struct TypeLayout {
    /// The least size for a scalable type. `None` if it does not fit in 64 bits.
    bits: Option<u64>,
    scalable: bool,
    aligns: Aligns,
    field_offsets: Box<[u64]>,
}

impl TypeLayout {
    fn new(bits: u64, aligns: Aligns) -> Self {
        Self { bits: Some(bits), scalable: false, aligns, field_offsets: Box::default() }
    }

    #[inline]
    fn least_alloc_size(&self) -> Option<u64> {
        let below_align = self.aligns.abi.bytes() - 1;
        Some((self.bits?.div_ceil(8) + below_align) & !below_align)
    }
}

/// What one index of a `getelementptr` adds to the address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GepStep {
    /// The offset of a struct's field, in bytes.
    Field(u64),
    /// `index`, sign-extended or truncated to the index width, times `stride` bytes.
    Scaled {
        /// The index, which may be a constant or a vector.
        index: Value,
        /// The size of an element.
        stride: u64,
    },
    /// An amount that depends on `vscale`, or cannot be told for another reason.
    Unknown,
}

/// Sizes and offsets, under the module's data layout.
impl Context {
    pub(crate) fn forget_layouts(&mut self) {
        if self.has_layouts.take().is_some() {
            for index in 0..self.types.len() {
                self.types.get_mut(index).layout.take();
            }
        }
    }

    #[inline]
    fn type_layout(&self, ty: TypeId) -> Option<&TypeLayout> {
        match self.types.get(ty.index()).layout.get() {
            Some(known) => known.as_ref(),
            None => self.lay_out(ty),
        }
    }

    /// Lays out the parts first, without recursion. A struct that contains itself has no size.
    #[cold]
    fn lay_out(&self, root: TypeId) -> Option<&TypeLayout> {
        self.has_layouts.get_or_init(|| ());
        let cell = |ty: TypeId| &self.types.get(ty.index()).layout;
        let mut opened = FxHashSet::default();
        let mut stack = vec![(root, false)];
        while let Some((ty, parts_done)) = stack.pop() {
            if parts_done {
                let layout = self.layout_from_parts(ty, |part| cell(part).get()?.as_ref());
                cell(ty).get_or_init(|| layout);
            } else if cell(ty).get().is_none() && opened.insert(ty) {
                stack.push((ty, true));
                match self.ty(ty) {
                    Type::Array { element, .. } => stack.push((*element, false)),
                    Type::Vector(vector) => stack.push((vector.element, false)),
                    _ => {
                        stack.extend(self.struct_type(ty).iter().flat_map(|s| &s.fields).map(|&f| (f, false)))
                    }
                }
            }
        }
        cell(root).get()?.as_ref()
    }

    fn layout_from_parts<'a>(
        &self,
        ty: TypeId,
        part: impl Fn(TypeId) -> Option<&'a TypeLayout>,
    ) -> Option<TypeLayout> {
        let target = self.data_layout();
        Some(match self.ty(ty) {
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function(_) => return None,
            Type::X86Amx => TypeLayout::new(8192, Aligns::both(Align::of(64))),
            Type::Int(bits) => TypeLayout::new((*bits).into(), target.int_aligns(*bits)),
            Type::Float(kind) => TypeLayout::new(kind.bits().into(), target.float_aligns(kind.bits())),
            Type::Ptr(space) => self.pointer_layout(*space),
            Type::Vector(vector) => {
                let bits = part(vector.element)?.bits?.checked_mul(vector.len.into())?;
                TypeLayout { scalable: vector.scalable, ..TypeLayout::new(bits, target.vector_aligns(bits)) }
            }
            Type::Array { element, len } => {
                let element = part(*element)?;
                let bits = element.least_alloc_size().and_then(|size| size.checked_mul(*len)?.checked_mul(8));
                TypeLayout { bits, scalable: element.scalable, ..TypeLayout::new(0, element.aligns) }
            }
            Type::Struct(_) | Type::Named(_) => self.struct_layout(self.struct_type(ty)?, part)?,
            Type::Target(ty) => self.target_type_layout(ty)?,
        })
    }

    fn pointer_layout(&self, space: AddrSpace) -> TypeLayout {
        TypeLayout::new(
            self.data_layout().pointer_bits(space).into(),
            self.data_layout().pointer_aligns(space),
        )
    }

    fn struct_layout<'a>(
        &self,
        body: &StructType,
        part: impl Fn(TypeId) -> Option<&'a TypeLayout>,
    ) -> Option<TypeLayout> {
        let (mut end, mut align, mut scalable) = (Some(0u64), Align::ONE, false);
        let mut offsets = Vec::with_capacity(body.fields.len());
        for &field in &body.fields {
            let field = part(field)?;
            let field_align = if body.packed { Align::ONE } else { field.aligns.abi };
            let offset = end.and_then(|end| end.checked_next_multiple_of(field_align.bytes()));
            offsets.extend(offset);
            end = offset.and_then(|offset| offset.checked_add(field.least_alloc_size()?));
            align = align.max(field_align);
            scalable |= field.scalable;
        }
        let least = self.data_layout().aggregates;
        let abi = if body.packed { Align::ONE } else { align.max(least.abi) };
        Some(TypeLayout {
            bits: end.and_then(|end| end.checked_next_multiple_of(align.bytes())?.checked_mul(8)),
            scalable,
            aligns: Aligns { abi, preferred: align.max(least.preferred) },
            field_offsets: offsets.into(),
        })
    }

    /// Only the target types that LLVM lets into memory have a layout. No analysis needs their size.
    fn target_type_layout(&self, ty: &TargetType) -> Option<TypeLayout> {
        let opaque = |aligns, scalable| TypeLayout { bits: None, scalable, ..TypeLayout::new(0, aligns) };
        let target = self.data_layout();
        match &*ty.name {
            b"aarch64.svcount" => Some(opaque(target.vector_aligns(16), true)),
            b"riscv.vector.tuple" => Some(opaque(target.vector_aligns(64), true)),
            b"amdgcn.named.barrier" => Some(opaque(target.vector_aligns(128), false)),
            name if name.starts_with(b"spirv.") || name.starts_with(b"dx.") => {
                Some(opaque(target.pointer_aligns(AddrSpace::DEFAULT), false))
            }
            _ => None,
        }
    }

    /// Whether values of this type can be kept in memory.
    #[inline]
    pub fn is_sized(&self, ty: TypeId) -> bool {
        self.type_layout(ty).is_some()
    }

    /// Whether the size of this type is a multiple of `vscale`.
    #[inline]
    pub fn is_scalable(&self, ty: TypeId) -> bool {
        self.type_layout(ty).is_some_and(|layout| layout.scalable)
    }

    /// The number of bits in a value; for a scalable type, when `vscale` is one.
    #[inline]
    pub fn least_bit_size(&self, ty: TypeId) -> Option<u64> {
        self.type_layout(ty)?.bits
    }

    /// The number of bits in a value, if that is a known constant.
    #[inline]
    pub fn bit_size(&self, ty: TypeId) -> Option<u64> {
        self.type_layout(ty).filter(|layout| !layout.scalable)?.bits
    }

    /// The number of bytes that a load or store touches, if that is a known constant.
    #[inline]
    pub fn store_size(&self, ty: TypeId) -> Option<u64> {
        Some(self.bit_size(ty)?.div_ceil(8))
    }

    /// The distance in bytes between elements of an array, if that is a known constant.
    #[inline]
    pub fn alloc_size(&self, ty: TypeId) -> Option<u64> {
        self.type_layout(ty).filter(|layout| !layout.scalable)?.least_alloc_size()
    }

    /// The alignment that the ABI requires of a sized type.
    #[inline]
    pub fn abi_align(&self, ty: TypeId) -> Option<Align> {
        Some(self.type_layout(ty)?.aligns.abi)
    }

    /// The alignment that the target prefers for a sized type.
    pub fn preferred_align(&self, ty: TypeId) -> Option<Align> {
        Some(self.type_layout(ty)?.aligns.preferred)
    }

    /// The offset in bytes of each field of a struct whose size is a known constant.
    #[inline]
    pub fn field_offsets(&self, ty: TypeId) -> Option<&[u64]> {
        let layout = self.type_layout(ty).filter(|layout| !layout.scalable && layout.bits.is_some())?;
        Some(&layout.field_offsets)
    }

    /// The distance in bytes between the elements of an array, or of a vector whose lanes are whole bytes.
    pub fn element_stride(&self, ty: TypeId) -> Option<u64> {
        match *self.ty(ty) {
            Type::Array { element, .. } => self.alloc_size(element),
            Type::Vector(vector) => {
                self.bit_size(vector.element).filter(|bits| bits.is_multiple_of(8)).map(|bits| bits / 8)
            }
            _ => None,
        }
    }

    /// The offset in bytes of an element of a struct, an array or a vector.
    pub fn element_offset(&self, ty: TypeId, index: u64) -> Option<u64> {
        if self.struct_type(ty).is_some() {
            return self.field_offsets(ty)?.get(index as usize).copied();
        }
        let is_inside = self.vector_type(ty).is_none_or(|vector| index < vector.len.into());
        self.element_stride(ty).filter(|_| is_inside)?.checked_mul(index)
    }

    /// The width at which offsets from a pointer, or from a vector of pointers, wrap.
    #[inline]
    pub fn index_bits(&self, pointer: TypeId) -> Option<u32> {
        let space = self.addr_space(pointer).or_else(|| self.addr_space(self.scalar_type(pointer)))?;
        Some(self.data_layout().index_bits(space))
    }

    /// What each index of a `getelementptr` over `source` adds to the address.
    pub fn gep_steps<'a>(
        &'a self,
        source: TypeId,
        indices: &'a [Value],
    ) -> impl Iterator<Item = GepStep> + 'a {
        let mut inside = None;
        indices.iter().enumerate().map(move |(position, &index)| {
            let outer = inside;
            if let Some(outer) = outer.filter(|&outer| self.struct_type(outer).is_some()) {
                let field = self.as_int_or_splat(index).and_then(|field| field.to_u64());
                inside = field.and_then(|field| self.element_type(outer, field));
                let offset = inside.and_then(|_| self.field_offsets(outer)?.get(field? as usize));
                return offset.map_or(GepStep::Unknown, |&offset| GepStep::Field(offset));
            }
            inside = if position == 0 { Some(source) } else { outer.and_then(|ty| self.element_type(ty, 0)) };
            // The lanes of a vector follow each other without padding.
            let in_vector = outer.is_some_and(|outer| self.vector_type(outer).is_some());
            let stride =
                inside.and_then(|ty| if in_vector { self.store_size(ty) } else { self.alloc_size(ty) });
            stride.map_or(GepStep::Unknown, |stride| GepStep::Scaled { index, stride })
        })
    }

    /// The bytes that a `getelementptr` with constant scalar indices adds to a pointer of type `pointer`:
    /// wrapped at the index width, which must be at most 64, and read as signed.
    pub fn gep_constant_offset(&self, pointer: TypeId, source: TypeId, indices: &[Value]) -> Option<i64> {
        if !indices.iter().all(|index| index.is_constant()) {
            return None;
        }
        let unused_bits = 64u32.checked_sub(self.data_layout().index_bits(self.addr_space(pointer)?))?;
        let offset = self.gep_steps(source, indices).try_fold(0i64, |sum, step| match step {
            GepStep::Field(offset) => Some(sum.wrapping_add(offset as i64)),
            GepStep::Scaled { index, stride } => {
                Some(sum.wrapping_add(self.as_i64(index)?.wrapping_mul(stride as i64)))
            }
            GepStep::Unknown => None,
        })?;
        Some(offset << unused_bits >> unused_bits)
    }

    /// The type of the element that a `getelementptr` arrives at, if its indices fit.
    pub fn gep_element_type(&self, source: TypeId, indices: &[Value]) -> Option<TypeId> {
        indices.iter().skip(1).try_fold(source, |ty, &index| match self.struct_type(ty) {
            Some(_) => {
                self.element_type(ty, self.as_int_or_splat(index).filter(|i| i.width() == 32)?.to_u64()?)
            }
            None => self.element_type(ty, 0),
        })
    }
}
