//! Where the record of each kind of debug-info node has its fields.
//!
//! The first operand is a header, whose lowest bit says `distinct`. Older versions of LLVM write fewer operands
//! at the end, and those that they lack have their default.

use llume_ir::debug_schema::{DiField as F, DiKind};

use self::RecordOperand::*;

/// What one operand of a record holds, or for the last few variants several operands.
#[derive(Clone, Copy)]
pub(crate) enum RecordOperand {
    /// One more than the id of any metadata, or zero for `null`.
    Reference(F),
    /// The id of a node that cannot be `null`.
    Required(F),
    /// A number, keyword, set of flags or truth value.
    Int(F),
    /// One more than a number, or zero if the field is left out.
    IntPlusOne(F),
    /// A number, or this value if the field is left out.
    IntOr(F, u64),
    /// A number, or a reference if the header has [`Layout::sizes_are_references`].
    Size(F),
    /// A reference. A number is a reference to an `i64`.
    Bound(F),
    /// A reference. A number is a reference to `!DIExpression(DW_OP_consts, ...)`.
    ComputedBound(F),
    /// A reference that is only written if it is not `null`.
    Trailing(F),
    /// Always zero.
    Unused,
    /// `language`, or with [`VERSIONED_LANGUAGE`] `sourceLanguageName`.
    Language,
    /// The five `ptrAuth` fields, packed as [`POINTER_AUTH`] says.
    PointerAuth,
    /// The number of words and the width in one operand, and then the words.
    Wide(F),
    /// The width of the value, the name, and then the words of the value.
    NameAndValue,
    /// References to the end of the record.
    List(F),
}

/// The record of one kind of node.
pub(crate) struct Layout {
    pub(crate) kind: DiKind,
    pub(crate) code: u32,
    /// The bits of the header that say that the record has the form of LLVM 19 and later.
    pub(crate) version: u64,
    /// The bit of the header that makes each [`RecordOperand::Size`] a reference.
    pub(crate) sizes_are_references: u64,
    /// The truth value that is bit 1 of the header.
    pub(crate) header_field: Option<F>,
    pub(crate) slots: &'static [RecordOperand],
}

pub(crate) const DISTINCT: u64 = 1;
pub(crate) const HEADER_FIELD: u64 = 2;
/// The header of a `DIExpression`, without `distinct`.
pub(crate) const EXPRESSION_VERSION: u64 = 3 << 1;
pub(crate) const VERSIONED_LANGUAGE: u64 = 1 << 63;
pub(crate) const DW_OP_CONSTS: u64 = 0x11;

/// Each field of [`RecordOperand::PointerAuth`], with its first bit and its width.
pub(crate) const POINTER_AUTH: [(F, u32, u32); 5] = [
    (F::PtrAuthKey, 0, 4),
    (F::PtrAuthIsAddressDiscriminated, 4, 1),
    (F::PtrAuthExtraDiscriminator, 5, 16),
    (F::PtrAuthIsaPointer, 21, 1),
    (F::PtrAuthAuthenticatesNullValues, 22, 1),
];

const fn layout(kind: DiKind, code: u32, slots: &'static [RecordOperand]) -> Layout {
    Layout { kind, code, version: 0, sizes_are_references: 0, header_field: None, slots }
}

impl Layout {
    const fn version(self, version: u64) -> Self {
        Self { version, ..self }
    }

    const fn sizes(self, sizes_are_references: u64) -> Self {
        Self { sizes_are_references, ..self }
    }

    const fn header(self, field: F) -> Self {
        Self { header_field: Some(field), ..self }
    }

    pub(crate) fn of_code(code: u32) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| layout.code == code)
    }

    pub(crate) fn of_kind(kind: DiKind) -> Option<&'static Self> {
        LAYOUTS.iter().find(|layout| layout.kind == kind)
    }
}

/// The common kinds come first.
#[rustfmt::skip]
static LAYOUTS: &[Layout] = &[
    layout(DiKind::Location, 7, &[
        Int(F::Line), Int(F::Column), Required(F::Scope), Reference(F::InlinedAt), Int(F::IsImplicitCode),
        Int(F::AtomGroup), Int(F::AtomRank),
    ]),
    layout(DiKind::LocalVariable, 28, &[
        Reference(F::Scope), Reference(F::Name), Reference(F::File), Int(F::Line), Reference(F::Type),
        Int(F::Arg), Int(F::Flags), Int(F::Align), Reference(F::Annotations),
    ]).version(2),
    layout(DiKind::LexicalBlock, 22, &[Reference(F::Scope), Reference(F::File), Int(F::Line), Int(F::Column)]),
    layout(DiKind::Subprogram, 21, &[
        Reference(F::Scope), Reference(F::Name), Reference(F::LinkageName), Reference(F::File), Int(F::Line),
        Reference(F::Type), Int(F::ScopeLine), Reference(F::ContainingType), Int(F::SpFlags),
        Int(F::VirtualIndex), Int(F::Flags), Reference(F::Unit), Reference(F::TemplateParams),
        Reference(F::Declaration), Reference(F::RetainedNodes), Int(F::ThisAdjustment),
        Reference(F::ThrownTypes), Reference(F::Annotations), Reference(F::TargetFuncName),
        Int(F::KeyInstructions),
    ]).version(6),
    layout(DiKind::DerivedType, 17, &[
        Int(F::Tag), Reference(F::Name), Reference(F::File), Int(F::Line), Reference(F::Scope),
        Reference(F::BaseType), Size(F::Size), Int(F::Align), Size(F::Offset), Int(F::Flags),
        Reference(F::ExtraData), IntPlusOne(F::DwarfAddressSpace), Reference(F::Annotations), PointerAuth,
    ]).sizes(2),
    layout(DiKind::CompositeType, 18, &[
        Int(F::Tag), Reference(F::Name), Reference(F::File), Int(F::Line), Reference(F::Scope),
        Reference(F::BaseType), Size(F::Size), Int(F::Align), Size(F::Offset), Int(F::Flags),
        Reference(F::Elements), Int(F::RuntimeLang), Reference(F::VtableHolder), Reference(F::TemplateParams),
        Reference(F::Identifier), Reference(F::Discriminator), Reference(F::DataLocation),
        Reference(F::Associated), Reference(F::Allocated), Bound(F::Rank), Reference(F::Annotations),
        Int(F::NumExtraInhabitants), Reference(F::Specification), IntOr(F::EnumKind, u32::MAX as u64),
        Reference(F::BitStride),
    ]).version(2).sizes(4),
    layout(DiKind::SubroutineType, 19, &[Int(F::Flags), Reference(F::Types), Int(F::Cc)]).version(2),
    layout(DiKind::TemplateTypeParameter, 25, &[Reference(F::Name), Reference(F::Type), Int(F::Defaulted)]),
    layout(DiKind::AssignId, 47, &[]),
    layout(DiKind::Namespace, 24, &[Reference(F::Scope), Reference(F::Name)]).header(F::ExportSymbols),
    layout(DiKind::LexicalBlockFile, 23, &[Reference(F::Scope), Reference(F::File), Int(F::Discriminator)]),
    layout(DiKind::Enumerator, 14, &[NameAndValue]).version(4).header(F::IsUnsigned),
    layout(DiKind::File, 16, &[
        Reference(F::Filename), Reference(F::Directory), IntOr(F::Checksumkind, 0), Reference(F::Checksum),
        Trailing(F::Source),
    ]),
    layout(DiKind::GlobalVariable, 27, &[
        Reference(F::Scope), Reference(F::Name), Reference(F::LinkageName), Reference(F::File), Int(F::Line),
        Reference(F::Type), Int(F::IsLocal), Int(F::IsDefinition), Reference(F::Declaration),
        Reference(F::TemplateParams), Int(F::Align), Reference(F::Annotations),
    ]).version(4),
    layout(DiKind::GlobalVariableExpression, 37, &[Reference(F::Var), Reference(F::Expr)]),
    layout(DiKind::ImportedEntity, 31, &[
        Int(F::Tag), Reference(F::Scope), Reference(F::Entity), Int(F::Line), Reference(F::Name),
        Reference(F::File), Reference(F::Elements),
    ]),
    layout(DiKind::TemplateValueParameter, 26, &[
        Int(F::Tag), Reference(F::Name), Reference(F::Type), Int(F::Defaulted), Reference(F::Value),
    ]),
    layout(DiKind::Subrange, 13, &[
        Bound(F::Count), Bound(F::LowerBound), Bound(F::UpperBound), Bound(F::Stride),
    ]).version(4),
    layout(DiKind::BasicType, 15, &[
        Int(F::Tag), Reference(F::Name), Size(F::Size), Int(F::Align), Int(F::Encoding), Int(F::Flags),
        Int(F::NumExtraInhabitants), Int(F::DataSize),
    ]).sizes(2),
    layout(DiKind::Label, 40, &[
        Reference(F::Scope), Reference(F::Name), Reference(F::File), Int(F::Line), Int(F::Column),
        IntOr(F::CoroSuspendIdx, u64::MAX),
    ]).header(F::IsArtificial),
    layout(DiKind::Macro, 33, &[Int(F::Type), Int(F::Line), Reference(F::Name), Reference(F::Value)]),
    layout(DiKind::MacroFile, 34, &[Int(F::Type), Int(F::Line), Reference(F::File), Reference(F::Nodes)]),
    layout(DiKind::CompileUnit, 20, &[
        Language, Reference(F::File), Reference(F::Producer), Int(F::IsOptimized), Reference(F::Flags),
        Int(F::RuntimeVersion), Reference(F::SplitDebugFilename), Int(F::EmissionKind), Reference(F::Enums),
        Reference(F::RetainedTypes), Unused, Reference(F::Globals), Reference(F::Imports), Int(F::DwoId),
        Reference(F::Macros), Int(F::SplitDebugInlining), Int(F::DebugInfoForProfiling), Int(F::NameTableKind),
        Int(F::RangesBaseAddress), Reference(F::Sysroot), Reference(F::Sdk), Int(F::SourceLanguageVersion),
    ]),
    layout(DiKind::Module, 32, &[
        Reference(F::File), Reference(F::Scope), Reference(F::Name), Reference(F::ConfigMacros),
        Reference(F::IncludePath), Reference(F::Apinotes), Int(F::Line), Int(F::IsDecl),
    ]),
    layout(DiKind::Generic, 12, &[Int(F::Tag), Unused, Reference(F::Header), List(F::Operands)]),
    layout(DiKind::ObjCProperty, 30, &[
        Reference(F::Name), Reference(F::File), Int(F::Line), Reference(F::Setter), Reference(F::Getter),
        Int(F::Attributes), Reference(F::Type),
    ]),
    layout(DiKind::StringType, 41, &[
        Int(F::Tag), Reference(F::Name), Reference(F::StringLength), Reference(F::StringLengthExpression),
        Reference(F::StringLocationExpression), Size(F::Size), Int(F::Align), Int(F::Encoding),
    ]).sizes(2),
    layout(DiKind::CommonBlock, 44, &[
        Reference(F::Scope), Reference(F::Declaration), Reference(F::Name), Reference(F::File), Int(F::Line),
    ]),
    layout(DiKind::GenericSubrange, 45, &[
        ComputedBound(F::Count), ComputedBound(F::LowerBound), ComputedBound(F::UpperBound),
        ComputedBound(F::Stride),
    ]),
    layout(DiKind::SubrangeType, 48, &[
        Reference(F::Name), Reference(F::File), Int(F::Line), Reference(F::Scope), Size(F::Size), Int(F::Align),
        Int(F::Flags), Reference(F::BaseType), Reference(F::LowerBound), Reference(F::UpperBound),
        Reference(F::Stride), Reference(F::Bias),
    ]).sizes(2),
    layout(DiKind::FixedPointType, 49, &[
        Int(F::Tag), Reference(F::Name), Size(F::Size), Int(F::Align), Int(F::Encoding), Int(F::Flags),
        Int(F::Kind), Int(F::Factor), Wide(F::Numerator), Wide(F::Denominator),
    ]).sizes(2),
];

#[test]
fn every_kind_with_fields_has_a_layout() {
    for &kind in DiKind::ALL {
        assert_eq!(Layout::of_kind(kind).is_none(), matches!(kind, DiKind::Expression | DiKind::ArgList));
    }
}
