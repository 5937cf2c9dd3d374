//! Metadata and debug records.

use llume_ir::debug_schema::{DiField, DiFieldType, DiKind, Keywords, argument_count};
use llume_ir::{DebugOperand, DebugRecord, Func, MdContents, MdId, MdKind, MdNode, Metadata};

use super::writer::{BAD_REFERENCE, Writer};

impl Writer<'_> {
    pub(super) fn named_metadata(&mut self) {
        let cx = self.cx;
        self.put_if(!cx.named_metadata().is_empty(), "\n");
        for named in cx.named_metadata() {
            self.metadata_name(cx.name(named.name))
                .put(" = !{")
                .list(named.nodes.iter().copied(), Self::node);
            self.put("}\n");
        }
    }

    #[inline(always)]
    pub(super) fn attachments(&mut self, separator: &str, attachments: &[(MdKind, MdId)]) -> &mut Self {
        for &(kind, node) in attachments {
            let (name, spellings) = (self.cx.metadata_kind_name(kind), &self.printer.metadata_kinds);
            self.put(separator)
                .cached(spellings, kind.index(), |w| w.metadata_name(name))
                .put(" ")
                .node(node);
        }
        self
    }

    /// A use of a node.
    pub(super) fn node(&mut self, id: MdId) -> &mut Self {
        if let Some(number) = self.printer.numbering.nodes.position(id) {
            return self.put("!").number(number as u64);
        }
        match &self.cx.node(id).contents {
            MdContents::Expression(elements) => self.dwarf_expression(elements),
            _ => self.put(BAD_REFERENCE),
        }
    }

    pub(super) fn metadata(&mut self, metadata: Metadata) -> &mut Self {
        match metadata {
            Metadata::Node(id) => self.node(id),
            Metadata::String(text) => self.put("!").string(text),
            Metadata::Value(value) => self.typed(value),
            Metadata::Int(int) => self.int(int),
            _ => self.put("null"),
        }
    }

    /// As in LLVM, a node forgets a global that is gone.
    fn node_operand(&mut self, operand: Metadata) -> &mut Self {
        let global = operand.as_value().and_then(|value| value.as_global());
        if global.is_some_and(|id| self.cx.global(id).is_removed()) {
            self.put("null")
        } else {
            self.metadata(operand)
        }
    }

    pub(super) fn node_definition(&mut self, id: MdId) -> &mut Self {
        let node = self.cx.node(id);
        self.put_if(node.distinct, "distinct ");
        let MdContents::Debug(kind, fields) = &node.contents else { return self.put("!").tuple(node) };
        // The fields are in the schema's order, so one walk along it finds them all.
        let mut specs = kind.fields().iter();
        self.put("!").put(kind.name()).put("(");
        self.list(fields.iter(), |w, &(field, value)| {
            let spec = specs.find(|spec| spec.field == field).or_else(|| kind.field(field));
            w.put(field.name()).put(": ").field(node, spec.map_or(DiFieldType::Node, |spec| spec.ty), value)
        });
        self.put(")")
    }

    fn tuple(&mut self, node: &MdNode) -> &mut Self {
        self.put("{").list(node.operands().iter().copied(), Self::node_operand).put("}")
    }

    fn field(&mut self, node: &MdNode, ty: DiFieldType, value: Metadata) -> &mut Self {
        let is_unsigned = || {
            node.kind() == Some(DiKind::Enumerator)
                && node.field(DiField::IsUnsigned).as_int().is_some_and(|on| on != 0)
        };
        match (ty, value) {
            (DiFieldType::String, Metadata::String(text)) => self.string(text),
            (DiFieldType::String, Metadata::Null) => self.quoted(b""),
            (DiFieldType::Bool, Metadata::Int(truth)) => self.put(if truth == 0 { "false" } else { "true" }),
            (DiFieldType::Signed32, Metadata::Int(int)) => self.int(int as i32),
            (DiFieldType::SignedOrNode, Metadata::Int(int)) => self.int(int as i64),
            (DiFieldType::BigInt, Metadata::Int(int)) if !is_unsigned() => self.int(int as i64),
            (DiFieldType::BigInt, Metadata::Value(value)) => match self.cx.as_int(value) {
                Some(int) if is_unsigned() => self.signed(&int.zext(int.width() + 1)),
                Some(int) => self.signed(int),
                None => self.typed(value),
            },
            (DiFieldType::Keyword(words), Metadata::Int(int)) => self.word(words, int),
            (DiFieldType::Flags, Metadata::Int(bits)) => self.debug_flags(Keywords::Flag, bits),
            (DiFieldType::SubprogramFlags, Metadata::Int(bits)) => {
                self.debug_flags(Keywords::SubprogramFlag, bits)
            }
            (DiFieldType::List, Metadata::Node(list)) => self.tuple(self.cx.node(list)),
            _ => self.node_operand(value),
        }
    }

    fn word(&mut self, words: Keywords, value: u64) -> &mut Self {
        match words.word(value) {
            Some(word) => self.put(words.prefix()).put(word),
            None => self.int(value),
        }
    }

    fn debug_flags(&mut self, words: Keywords, bits: u64) -> &mut Self {
        let mut any = false;
        let rest = words.split_flags(bits, |word| {
            self.put_if(std::mem::replace(&mut any, true), " | ").put(words.prefix()).put(word);
        });
        if rest != 0 || !any { self.put_if(any, " | ").int(rest) } else { self }
    }

    fn dwarf_expression(&mut self, mut elements: &[u64]) -> &mut Self {
        self.put("!DIExpression(");
        while let [operation, rest @ ..] = elements {
            let name = Keywords::Operation.word(*operation).unwrap_or_default();
            let (arguments, rest) = rest.split_at(argument_count(name).min(rest.len()));
            self.word(Keywords::Operation, *operation);
            for (position, &argument) in arguments.iter().enumerate() {
                match (name, position) {
                    ("LLVM_convert", 1) => self.put(", ").word(Keywords::Encoding, argument),
                    _ => self.put(", ").int(argument),
                };
            }
            self.put_if(!rest.is_empty(), ", ");
            elements = rest;
        }
        self.put(")")
    }

    pub(super) fn debug_record(&mut self, func: Func, record: &DebugRecord) -> &mut Self {
        self.put("#").put(record.kind.name()).put("(");
        if let Some(operand) = &record.operand {
            self.debug_operand(func, operand).put(", ");
        }
        self.node(record.variable).put(", ");
        if let Some(expression) = record.expression {
            self.node(expression).put(", ");
        }
        if let Some(assign) = &record.assign {
            self.node(assign.id).put(", ").debug_operand(func, &assign.address).put(", ");
            self.node(assign.address_expression).put(", ");
        }
        self.node(record.location).put(")")
    }

    fn debug_operand(&mut self, func: Func, operand: &DebugOperand) -> &mut Self {
        let current = |value: &_| func.debug_value(func.cx, *value);
        match operand {
            DebugOperand::Value(value) => self.typed(current(value)),
            DebugOperand::List(values) => {
                self.put("!DIArgList(").list(values.iter().map(current), Self::typed).put(")")
            }
            DebugOperand::Node(node) => self.node(*node),
        }
    }
}
