//! The rules for one debug-info node: its tag, and what kinds of node its fields name.

use llume_ir::debug_schema::{DiField, DiKind, Keywords, argument_count};
use llume_ir::{Context, MdContents, MdId, MdNode, Metadata};

use crate::fault::Check;

pub(crate) fn kind_of(node: &MdNode) -> Option<DiKind> {
    if matches!(node.contents, MdContents::Expression(_)) { Some(DiKind::Expression) } else { node.kind() }
}

/// What a field may hold, if it is not `null`.
#[derive(Clone, Copy, PartialEq)]
enum Wants {
    Kind(DiKind),
    Type,
    Scope,
    LocalScope,
    Tuple,
    /// A constant, a variable or an expression.
    Bound,
    Computed,
}

impl Wants {
    fn is_met_by(self, cx: &Context, value: Metadata) -> bool {
        use DiKind::*;
        let kind = value.as_node().and_then(|id| kind_of(cx.node(id)));
        match self {
            Self::Kind(wanted) => kind == Some(wanted),
            Self::Type => matches!(
                kind,
                Some(
                    BasicType
                        | FixedPointType
                        | StringType
                        | DerivedType
                        | SubrangeType
                        | CompositeType
                        | SubroutineType
                )
            ),
            Self::LocalScope => matches!(kind, Some(Subprogram | LexicalBlock | LexicalBlockFile)),
            Self::Scope => {
                matches!(kind, Some(File | CompileUnit | Namespace | CommonBlock | Module))
                    || Self::Type.is_met_by(cx, value)
                    || Self::LocalScope.is_met_by(cx, value)
            }
            Self::Tuple => value.as_node().is_some() && kind.is_none(),
            Self::Computed => matches!(kind, Some(Expression | LocalVariable | GlobalVariable)),
            Self::Bound => {
                matches!(value, Metadata::Int(_) | Metadata::Value(_)) || Self::Computed.is_met_by(cx, value)
            }
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Kind(kind) => kind.name(),
            Self::Type => "type",
            Self::Scope => "scope",
            Self::LocalScope => "subprogram or lexical block",
            Self::Tuple => "tuple",
            Self::Bound => "constant, variable or expression",
            Self::Computed => "variable or expression",
        }
    }
}

fn wants(kind: DiKind, field: DiField) -> Option<Wants> {
    use {DiField as F, DiKind as K};
    Some(match (kind, field) {
        (K::Location | K::LexicalBlock | K::LexicalBlockFile | K::LocalVariable | K::Label, F::Scope) => {
            Wants::LocalScope
        }
        (K::Module | K::GlobalVariable, F::Scope) | (K::Module, F::File) => return None,
        (_, F::Scope) => Wants::Scope,
        (_, F::File) => Wants::Kind(K::File),
        (_, F::InlinedAt) => Wants::Kind(K::Location),
        (_, F::Unit) => Wants::Kind(K::CompileUnit),
        (_, F::Var) => Wants::Kind(K::GlobalVariable),
        (_, F::Expr) => Wants::Kind(K::Expression),
        (K::Subprogram, F::Type) => Wants::Kind(K::SubroutineType),
        (K::Subprogram, F::Declaration) => Wants::Kind(K::Subprogram),
        (K::GlobalVariable, F::Declaration) => Wants::Kind(K::DerivedType),
        (K::Macro | K::MacroFile, F::Type) => return None,
        (_, F::Type | F::BaseType | F::ContainingType | F::VtableHolder) => Wants::Type,
        (K::CompositeType, F::Discriminator) => Wants::Kind(K::DerivedType),
        (K::Subrange, F::Count | F::LowerBound | F::UpperBound | F::Stride) => Wants::Bound,
        (K::GenericSubrange, F::Count | F::LowerBound | F::UpperBound | F::Stride) => Wants::Bound,
        (K::ImportedEntity, F::Elements) => return None,
        (_, F::Elements | F::Types | F::TemplateParams | F::RetainedNodes | F::ThrownTypes | F::Nodes) => {
            Wants::Tuple
        }
        (_, F::Enums | F::RetainedTypes | F::Globals | F::Imports | F::Macros) => Wants::Tuple,
        _ => return None,
    })
}

/// What each member of a list may be.
fn is_member(cx: &Context, field: DiField, member: Metadata) -> bool {
    use {DiField as F, DiKind as K};
    let kind = member.as_node().and_then(|id| cx.node(id).kind());
    match field {
        F::Types => member == Metadata::Null || Wants::Type.is_met_by(cx, member),
        F::ThrownTypes => Wants::Type.is_met_by(cx, member),
        F::TemplateParams => matches!(kind, Some(K::TemplateTypeParameter | K::TemplateValueParameter)),
        F::RetainedNodes => {
            matches!(kind, Some(K::LocalVariable | K::Label | K::ImportedEntity))
                || Wants::Type.is_met_by(cx, member)
        }
        F::Enums => kind == Some(K::CompositeType),
        F::RetainedTypes => kind == Some(K::Subprogram) || Wants::Type.is_met_by(cx, member),
        F::Globals => kind == Some(K::GlobalVariableExpression),
        F::Imports => kind == Some(K::ImportedEntity),
        F::Macros | F::Nodes => matches!(kind, Some(K::Macro | K::MacroFile)),
        _ => member != Metadata::Null,
    }
}

pub(crate) fn check(cx: &Context, id: MdId) -> Check {
    let node = cx.node(id);
    let (kind, fields) = match &node.contents {
        MdContents::Debug(kind, fields) => (*kind, fields),
        MdContents::Expression(elements) => return check_expression(elements),
        _ => return Ok(()),
    };
    for &(field, value) in fields.iter().filter(|field| field.1 != Metadata::Null) {
        let Some(wants) = wants(kind, field) else { continue };
        require!(
            wants.is_met_by(cx, value),
            "`{}` of a {} must be a {}",
            field.name(),
            kind.name(),
            wants.name()
        );
        if let (Wants::Tuple, Metadata::Node(list)) = (wants, value) {
            let fits = cx.node(list).operands().iter().all(|&member| is_member(cx, field, member));
            require!(fits, "`{}` of a {} has a member that does not belong there", field.name(), kind.name());
        }
    }
    check_kind(cx, node, kind)
}

fn check_kind(cx: &Context, node: &MdNode, kind: DiKind) -> Check {
    use {DiField as F, DiKind as K};
    let has = |field| node.field(field) != Metadata::Null;
    let needs = |field: DiField| {
        require!(has(field), "a {} needs `{}`", kind.name(), field.name());
        Ok(())
    };
    let tag = node.field(F::Tag).as_int().map(|tag| Keywords::Tag.word(tag).unwrap_or_default());
    let has_tag = |tags: &str| {
        require!(
            tag.is_none_or(|tag| tags.split(' ').any(|known| known == tag)),
            "a {} cannot have this tag",
            kind.name()
        );
        Ok(())
    };
    let has_flag = |name: &str| {
        let bit = Keywords::Flag.value(name.as_bytes()).unwrap_or(0);
        node.field(F::Flags).as_int().is_some_and(|flags| flags & bit != 0)
    };
    require!(
        !(has_flag("DIFlagLValueReference") && has_flag("DIFlagRValueReference")) || kind == K::DerivedType,
        "a {} cannot be both kinds of reference",
        kind.name()
    );
    match kind {
        K::Location | K::LexicalBlock | K::LexicalBlockFile | K::LocalVariable | K::Label => needs(F::Scope)?,
        K::Subrange | K::GenericSubrange => {
            require!(
                !(has(F::Count) && has(F::UpperBound)),
                "a {} cannot have both `count` and `upperBound`",
                kind.name()
            );
            if kind == K::GenericSubrange {
                needs(F::LowerBound).and(needs(F::Stride))?;
            } else {
                require!(
                    node.field(F::Count).as_int().is_none_or(|count| count as i64 >= -1),
                    "`count` cannot be below -1"
                );
            }
        }
        K::BasicType => has_tag("base_type unspecified_type string_type")?,
        K::StringType => has_tag("string_type")?,
        K::DerivedType => {
            has_tag(
                "typedef pointer_type ptr_to_member_type reference_type rvalue_reference_type const_type immutable_type \
                 volatile_type restrict_type atomic_type LLVM_ptrauth_type member variable inheritance friend set_type \
                 template_alias",
            )?;
            require!(
                !has(F::DwarfAddressSpace)
                    || matches!(tag, Some("pointer_type" | "reference_type" | "rvalue_reference_type")),
                "only a pointer or reference type has `dwarfAddressSpace`"
            );
            if tag == Some("set_type") && has(F::BaseType) {
                let base = node.field(F::BaseType).as_node().map(|base| cx.node(base));
                let encoding =
                    base.and_then(|base| Keywords::Encoding.word(base.field(F::Encoding).as_int()?));
                let base_tag = base.and_then(|base| Keywords::Tag.word(base.field(F::Tag).as_int()?));
                let is_discrete = matches!(
                    encoding,
                    Some("unsigned" | "signed" | "unsigned_char" | "signed_char" | "boolean")
                ) || base_tag == Some("enumeration_type")
                    || base.is_some_and(|base| base.kind() == Some(K::SubrangeType));
                require!(is_discrete, "a set must be of integers or of an enumeration");
            }
        }
        K::CompositeType => {
            has_tag(
                "array_type structure_type union_type enumeration_type class_type variant_part variant namelist",
            )?;
            for field in [F::DataLocation, F::Associated, F::Allocated, F::Rank] {
                require!(
                    !has(field) || tag == Some("array_type"),
                    "only an array type has `{}`",
                    field.name()
                );
            }
            require!(
                !has(F::Discriminator) || tag == Some("variant_part"),
                "only a variant part has `discriminator`"
            );
            require!(tag != Some("array_type") || has(F::BaseType), "an array type needs `baseType`");
            let elements = node.field(F::Elements).as_node().map_or(&[][..], |list| cx.node(list).operands());
            let is_one_range = matches!(elements, &[only] if Wants::Kind(K::Subrange).is_met_by(cx, only));
            require!(
                !has_flag("DIFlagVector") || is_one_range,
                "a vector type must have one subrange as its elements"
            );
        }
        K::File => {
            let digits =
                match node.field(F::Checksumkind).as_int().and_then(|it| Keywords::ChecksumKind.word(it)) {
                    Some("MD5") => 32,
                    Some("SHA1") => 40,
                    _ => 64,
                };
            if let Some(sum) = node.field(F::Checksum).as_string().map(|sum| cx.name(sum)) {
                require!(
                    sum.len() == digits && sum.iter().all(u8::is_ascii_hexdigit),
                    "the checksum must be {digits} hexadecimal digits"
                );
            }
        }
        K::CompileUnit => require!(node.distinct, "a compile unit must be distinct"),
        K::Subprogram => {
            require!(
                has(F::File) || node.field(F::Line).as_int().unwrap_or(0) == 0,
                "a subprogram with a line needs `file`"
            );
            if is_definition(node) {
                require!(node.distinct, "the definition of a subprogram must be distinct");
                needs(F::Unit)?;
            } else {
                require!(
                    !has(F::Unit) && !has(F::Declaration),
                    "the declaration of a subprogram has no `unit` or `declaration`"
                );
            }
        }
        K::TemplateValueParameter => {
            has_tag("template_value_parameter GNU_template_template_param GNU_template_parameter_pack")?
        }
        K::ImportedEntity => has_tag("imported_module imported_declaration")?,
        K::GlobalVariable if node.field(F::IsDefinition).as_int() != Some(0) => needs(F::Type)?,
        K::GlobalVariableExpression => needs(F::Var)?,
        K::AssignId => require!(node.distinct, "a DIAssignID must be distinct"),
        _ => {}
    }
    let is_function = Wants::Kind(K::SubroutineType).is_met_by(cx, node.field(F::Type));
    require!(kind != K::LocalVariable || !is_function, "a variable cannot have a function's type");
    Ok(())
}

pub(crate) fn is_definition(subprogram: &MdNode) -> bool {
    let bit = Keywords::SubprogramFlag.value(b"DISPFlagDefinition").unwrap_or(0);
    subprogram.field(DiField::SpFlags).as_int().is_some_and(|flags| flags & bit != 0)
}

/// Each operation has its arguments, and a fragment comes last.
fn check_expression(mut elements: &[u64]) -> Check {
    while let [operation, rest @ ..] = elements {
        let name = Keywords::Operation.word(*operation).unwrap_or_default();
        require!(!name.is_empty(), "a DIExpression has the unknown operation {operation}");
        let arguments = argument_count(name);
        let Some(next) = rest.get(arguments..) else { fail!("DW_OP_{name} needs {arguments} arguments") };
        let following = next.first().and_then(|&next| Keywords::Operation.word(next));
        match name {
            _ if name.starts_with("breg") || name.starts_with("reg") => return Ok(()),
            "LLVM_fragment" => require!(next.is_empty(), "DW_OP_LLVM_fragment must come last"),
            "stack_value" => require!(
                next.is_empty() || following == Some("LLVM_fragment"),
                "only a fragment can follow DW_OP_stack_value"
            ),
            "LLVM_entry_value" => require!(rest[0] == 1, "DW_OP_LLVM_entry_value must cover one operation"),
            _ => {}
        }
        elements = next;
    }
    Ok(())
}
