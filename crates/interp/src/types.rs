//! Types as flat lists of scalars.

use std::rc::Rc;

use llume_ir::{Context, FloatKind, Type, TypeId};
use rustc_hash::FxHashMap;

use crate::arithmetic::float::Format;
use crate::word::MAX_WIDTH;

/// Names something that the interpreter does not model.
#[derive(Debug)]
pub(crate) struct Unsupported(pub(crate) String);

impl Unsupported {
    pub(crate) fn new(what: &str) -> Self {
        Self(what.into())
    }
}

pub(crate) type Decoded<T = ()> = Result<T, Unsupported>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Integer,
    Float(Format),
    Pointer,
}

/// One scalar of a type, and where it lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Leaf {
    pub(crate) class: Class,
    pub(crate) width: u32,
    pub(crate) offset: u64,
}

impl Leaf {
    pub(crate) fn size(&self) -> u64 {
        self.width.div_ceil(8).into()
    }
}

/// The most elements, at all levels together, of a vector or aggregate that is held in registers.
const MAX_ELEMENTS: u64 = 1 << 14;

pub(crate) struct Types<'a> {
    cx: &'a Context,
    known: FxHashMap<TypeId, Rc<[Leaf]>>,
}

impl<'a> Types<'a> {
    pub(crate) fn new(cx: &'a Context) -> Self {
        Self { cx, known: FxHashMap::default() }
    }

    /// The type of one lane: `ty` itself, or the element of a vector.
    pub(crate) fn lane(&self, ty: TypeId) -> Decoded<Leaf> {
        let (class, width) = match *self.cx.ty(self.cx.scalar_type(ty)) {
            Type::Int(width) if width <= MAX_WIDTH => (Class::Integer, width),
            Type::Int(_) => return Err(Unsupported::new("integers of more than 128 bits")),
            Type::Ptr(space) => match self.cx.data_layout().pointer_bits(space) {
                width @ ..=64 => (Class::Pointer, width),
                _ => return Err(Unsupported::new("pointers of more than 64 bits")),
            },
            Type::Float(kind) => {
                let format = match kind {
                    FloatKind::Half => Format::Half,
                    FloatKind::BFloat => Format::BFloat,
                    FloatKind::Float => Format::Single,
                    FloatKind::Double => Format::Double,
                    FloatKind::X86Fp80 => Format::X87,
                    FloatKind::Fp128 => Format::Quad,
                    _ => return Err(Unsupported::new("the type ppc_fp128")),
                };
                (Class::Float(format), format.width())
            }
            _ => return Err(Unsupported::new("values of target-specific types")),
        };
        Ok(Leaf { class, width, offset: 0 })
    }

    pub(crate) fn format(&self, ty: TypeId) -> Decoded<Format> {
        match self.lane(ty)?.class {
            Class::Float(format) => Ok(format),
            _ => Err(Unsupported::new("a floating-point operation on another type")),
        }
    }

    pub(crate) fn alloc_size(&self, ty: TypeId) -> Decoded<u64> {
        self.cx.alloc_size(ty).ok_or_else(|| Unsupported::new("types without a fixed size"))
    }

    /// The type and the offset in bytes of each element of a vector or an aggregate.
    pub(crate) fn elements(
        &self,
        ty: TypeId,
    ) -> Decoded<impl DoubleEndedIterator<Item = (TypeId, u64)> + use<'a>> {
        let cx = self.cx;
        let (count, stride) = match *cx.ty(ty) {
            Type::Vector(vector) if vector.scalable => return Err(Unsupported::new("scalable vectors")),
            Type::Vector(vector) => (vector.len.into(), (self.lane(ty)?.width / 8).into()),
            Type::Array { element, len } => (len, self.alloc_size(element)?),
            _ => (self.alloc_size(ty).map(|_| cx.element_count(ty).unwrap_or(0))?, 0),
        };
        let offsets = cx.struct_type(ty).and_then(|_| cx.field_offsets(ty));
        let offset =
            move |index: u64| offsets.map_or(index.wrapping_mul(stride), |offsets| offsets[index as usize]);
        Ok((0..count).filter_map(move |index| Some((cx.element_type(ty, index)?, offset(index)))))
    }

    pub(crate) fn has_elements(&self, ty: TypeId) -> bool {
        self.cx.is_aggregate(ty) || self.cx.vector_type(ty).is_some()
    }

    /// Whether `ty` is a vector whose lanes are no whole bytes, and so lie in memory as one integer.
    pub(crate) fn is_bit_packed(&self, ty: TypeId) -> bool {
        self.cx.vector_type(ty).is_some() && self.lane(ty).is_ok_and(|lane| !lane.width.is_multiple_of(8))
    }

    /// The scalars of a type, in order. Tokens, labels and `void` have none.
    pub(crate) fn leaves(&mut self, ty: TypeId) -> Decoded<Rc<[Leaf]>> {
        if let Some(known) = self.known.get(&ty) {
            return Ok(known.clone());
        }
        let (mut leaves, mut pending, mut elements) = (Vec::new(), vec![(ty, 0u64)], 0);
        while let Some((ty, start)) = pending.pop() {
            if self.has_elements(ty) {
                for (element, offset) in self.elements(ty)?.rev() {
                    elements += 1;
                    if elements > MAX_ELEMENTS {
                        return Err(Unsupported(format!("values of more than {MAX_ELEMENTS} elements")));
                    }
                    pending.push((element, start.wrapping_add(offset)));
                }
            } else if !matches!(self.cx.ty(ty), Type::Void | Type::Label | Type::Metadata | Type::Token) {
                leaves.push(Leaf { offset: start, ..self.lane(ty)? });
            }
        }
        Ok(self.known.entry(ty).or_insert(leaves.into()).clone())
    }

    /// How many registers a value takes.
    pub(crate) fn count(&mut self, ty: TypeId) -> Decoded<u32> {
        match self.cx.ty(ty) {
            Type::Void => Ok(0),
            Type::Int(..=MAX_WIDTH) | Type::Ptr(_) => Ok(1),
            _ => Ok(self.leaves(ty)?.len() as u32),
        }
    }

    /// The position among the leaves of the element at `path`.
    pub(crate) fn position(&mut self, mut ty: TypeId, path: &[u32]) -> Decoded<u32> {
        let mut position = 0;
        for &index in path {
            for (element, _) in self.elements(ty)?.take(index as usize) {
                position += self.count(element)?;
            }
            ty = self.cx.element_type(ty, index.into()).unwrap_or(TypeId::VOID);
        }
        Ok(position)
    }
}
