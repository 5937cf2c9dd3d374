//! The table of types. Pointers are opaque, so a type only refers to those before it.

use llume_ir::{
    AddrSpace, Context, FloatKind, FunctionType, MAX_ADDR_SPACE, Name, StructType, TargetType, Type, TypeId,
    VectorType,
};
use rustc_hash::FxHashSet;

use super::tables::{Nesting, Types};
use crate::fault::{Decoded, fail};
use crate::format::codes::ty;
use crate::format::enums::Numbered;
use crate::format::numbers::decode_width;
use crate::stream::{Extent, Operands, Record, Stream};

struct TypeReader<'a> {
    cx: &'a mut Context,
    types: Types,
    /// That of each type.
    nesting: Vec<Nesting>,
    /// That of each part of the type that is being read.
    parts: Vec<Nesting>,
    /// The name for the next struct or target type.
    name: Vec<u8>,
    struct_names: FxHashSet<Name>,
}

pub(super) fn read_types(cx: &mut Context, stream: &Stream<'_>, extent: Extent) -> Decoded<Types> {
    let (types, nesting, parts, name, struct_names) = Default::default();
    let mut reader = TypeReader { cx, types, nesting, parts, name, struct_names };
    stream.for_each_record(extent, &mut Record::default(), |record| reader.record(record))?;
    Ok(reader.types)
}

pub(super) fn addr_space(number: u64) -> Decoded<AddrSpace> {
    if number > MAX_ADDR_SPACE.into() {
        fail!("{number} is not an address space");
    }
    Ok(AddrSpace(number as u32))
}

impl TypeReader<'_> {
    fn record(&mut self, record: &Record<'_>) -> Decoded {
        let mut operands = record.operands();
        self.parts.clear();
        let id = match record.code {
            ty::COUNT => return Ok(()),
            ty::NAME => {
                self.name = operands.bytes();
                return Ok(());
            }
            ty::OPAQUE => self.named_struct(None)?,
            ty::NAMED_STRUCT => {
                let body = self.struct_body(operands)?;
                // Where it is used, only its name is spelled.
                self.parts.clear();
                self.named_struct(Some(body))?
            }
            _ => {
                let ty = self.literal(record)?;
                self.cx.intern_type(ty)
            }
        };
        self.nesting.push(Nesting::around(self.parts.iter().copied())?);
        self.types.0.push(id);
        Ok(())
    }

    fn literal(&mut self, record: &Record<'_>) -> Decoded<Type> {
        let mut operands = record.operands();
        Ok(match record.code {
            ty::VOID => Type::Void,
            ty::LABEL => Type::Label,
            ty::METADATA => Type::Metadata,
            ty::TOKEN => Type::Token,
            ty::X86_AMX => Type::X86Amx,
            ty::X86_MMX => Type::Vector(VectorType { element: TypeId::I64, len: 1, scalable: false }),
            ty::INTEGER => Type::Int(decode_width(operands.next()?)?),
            ty::POINTER => Type::Ptr(addr_space(operands.next()?)?),
            ty::LITERAL_STRUCT => Type::Struct(self.struct_body(operands)?),
            ty::ARRAY => {
                let len = operands.next()?;
                Type::Array { len, element: self.part(operands.next()?, Context::can_be_array_element)? }
            }
            ty::VECTOR => {
                let len = operands.narrow()?;
                if len == 0 {
                    fail!("a vector needs at least one element");
                }
                let element = self.part(operands.next()?, Context::can_be_lane)?;
                Type::Vector(VectorType { element, len, scalable: operands.or_zero() != 0 })
            }
            ty::FUNCTION => {
                let variadic = operands.next()? != 0;
                let is_result =
                    |cx: &Context, ty| [TypeId::VOID, TypeId::TOKEN].contains(&ty) || cx.can_be_field(ty);
                let is_param =
                    |cx: &Context, ty| [TypeId::METADATA, TypeId::TOKEN].contains(&ty) || cx.can_be_field(ty);
                let result = self.part(operands.next()?, is_result)?;
                Type::Function(FunctionType { result, params: self.list(operands.0, is_param)?, variadic })
            }
            ty::TARGET => {
                let count = operands.next()?;
                let types = self.list(operands.take(count)?, |_, _| true)?;
                let ints = (0..operands.0.len()).map(|_| operands.narrow()).collect::<Decoded<_>>()?;
                Type::Target(Box::new(TargetType {
                    name: std::mem::take(&mut self.name).into(),
                    types,
                    ints,
                }))
            }
            code if let Some(kind) = FloatKind::find(code.into()) => Type::Float(kind),
            _ => return Err(record.unknown("a type")),
        })
    }

    fn part(&mut self, id: u64, fits: fn(&Context, TypeId) -> bool) -> Decoded<TypeId> {
        let ty = self.types.get(id)?;
        if !fits(self.cx, ty) {
            fail!("type {id} cannot be a part of this type");
        }
        self.parts.push(self.nesting[id as usize]);
        Ok(ty)
    }

    fn list(&mut self, ids: &[u64], fits: fn(&Context, TypeId) -> bool) -> Decoded<Box<[TypeId]>> {
        ids.iter().map(|&id| self.part(id, fits)).collect()
    }

    fn struct_body(&mut self, mut operands: Operands<'_>) -> Decoded<StructType> {
        let packed = operands.next()? != 0;
        Ok(StructType { fields: self.list(operands.0, Context::can_be_field)?, packed })
    }

    fn named_struct(&mut self, body: Option<StructType>) -> Decoded<TypeId> {
        let text = std::mem::take(&mut self.name);
        let name = (!text.is_empty()).then(|| self.cx.intern_name(&text));
        if name.is_some_and(|name| !self.struct_names.insert(name)) {
            fail!("the type '%{}' is defined twice", text.escape_ascii());
        }
        let id = self.cx.add_named_struct(name);
        if let Some(body) = body {
            self.cx.set_struct_body(id, body);
        }
        Ok(self.cx.named_struct(id).ty)
    }
}
