//! Types.

use llume_ir::{AddrSpace, NamedStructId, StructType, Type, TypeId};

use super::writer::Writer;

impl Writer<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: TypeId) -> &mut Self {
        self.cached(&self.printer.types, ty.index(), |w| w.spell_type(ty))
    }

    fn spell_type(&mut self, ty: TypeId) -> &mut Self {
        match self.cx.ty(ty) {
            Type::Void => self.put("void"),
            Type::Label => self.put("label"),
            Type::Metadata => self.put("metadata"),
            Type::Token => self.put("token"),
            Type::X86Amx => self.put("x86_amx"),
            Type::Int(bits) => self.put("i").int(*bits),
            Type::Float(kind) => self.put(kind.name()),
            Type::Ptr(AddrSpace::DEFAULT) => self.put("ptr"),
            Type::Ptr(space) => self.put("ptr ").addr_space(*space),
            Type::Vector(vector) => {
                self.put("<").put_if(vector.scalable, "vscale x ").int(vector.len);
                self.put(" x ").spell_type(vector.element).put(">")
            }
            Type::Array { element, len } => self.put("[").int(*len).put(" x ").spell_type(*element).put("]"),
            Type::Struct(body) => self.struct_body(body),
            Type::Named(id) => self.struct_name(*id),
            Type::Function(signature) => {
                self.spell_type(signature.result)
                    .put(" (")
                    .list(signature.params.iter().copied(), Self::spell_type);
                self.ellipsis(signature.variadic, signature.params.len()).put(")")
            }
            Type::Target(target) => {
                self.put("target(").quoted(&target.name);
                target.types.iter().for_each(|&ty| _ = self.put(", ").spell_type(ty));
                target.ints.iter().for_each(|&int| _ = self.put(", ").int(int));
                self.put(")")
            }
            other => unreachable!("{other:?} has no spelling"),
        }
    }

    /// The `...` after this many parameters.
    pub(super) fn ellipsis(&mut self, variadic: bool, params: usize) -> &mut Self {
        self.put_if(variadic, if params == 0 { "..." } else { ", ..." })
    }

    pub(super) fn addr_space(&mut self, space: AddrSpace) -> &mut Self {
        self.put("addrspace(").int(space.0).put(")")
    }

    /// The space of a function or callee, where a reader could not tell it otherwise.
    pub(super) fn code_space(&mut self, space: AddrSpace) -> &mut Self {
        if space == AddrSpace::DEFAULT && self.cx.data_layout().program_space() == AddrSpace::DEFAULT {
            return self;
        }
        self.put(" ").addr_space(space)
    }

    fn struct_name(&mut self, id: NamedStructId) -> &mut Self {
        match self.cx.named_struct(id).name {
            Some(name) => self.put("%").interned(name),
            None => {
                let number = self.printer.numbering.unnamed_structs.get(&id).map_or(id.index(), |&n| n);
                self.put("%").int(number)
            }
        }
    }

    fn struct_body(&mut self, body: &StructType) -> &mut Self {
        self.braces(body.packed, &body.fields, Self::spell_type)
    }

    /// The fields of a struct type or constant.
    pub(super) fn braces<T: Copy>(
        &mut self,
        packed: bool,
        fields: &[T],
        write: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        let spaced = !fields.is_empty();
        self.put_if(packed, "<").put("{").put_if(spaced, " ").list(fields.iter().copied(), write);
        self.put_if(spaced, " ").put("}").put_if(packed, ">")
    }

    pub(super) fn type_definitions(&mut self) {
        let structs = &self.printer.numbering.structs;
        self.put_if(!structs.is_empty(), "\n");
        for &id in structs {
            self.struct_name(id).put(" = type ");
            match &self.cx.named_struct(id).body {
                Some(body) => self.struct_body(body).put("\n"),
                None => self.put("opaque\n"),
            };
        }
    }
}
