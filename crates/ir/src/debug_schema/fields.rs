//! The fields of each kind of node.

use super::{DiField as F, DiFieldSpec, DiFieldType as T, DiKind, DiPresence, Keywords};

const U8: T = T::Unsigned(u8::MAX as u64);
const U16: T = T::Unsigned(u16::MAX as u64);
const U32: T = T::Unsigned(u32::MAX as u64);
const U64: T = T::Unsigned(u64::MAX);
const I32: T = T::Signed32;
const TAG: T = T::Keyword(Keywords::Tag);
const ENCODING: T = T::Keyword(Keywords::Encoding);

const fn field(field: F, ty: T) -> DiFieldSpec {
    DiFieldSpec { field, ty, is_required: false, presence: DiPresence::UnlessDefault, default: 0 }
}

impl DiFieldSpec {
    const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    const fn always(self) -> Self {
        Self { presence: DiPresence::Always, ..self }
    }

    const fn when_given(self) -> Self {
        Self { presence: DiPresence::WhenGiven, ..self }
    }

    const fn or(self, default: u64) -> Self {
        Self { default, ..self }
    }
}

impl DiKind {
    /// The fields that a node of this kind may have, in the order in which LLVM prints them.
    pub const fn fields(self) -> &'static [DiFieldSpec] {
        match self {
            Self::Expression | Self::ArgList | Self::AssignId => &[],
            Self::Location => LOCATION,
            Self::GlobalVariableExpression => GLOBAL_VARIABLE_EXPRESSION,
            Self::Generic => GENERIC,
            Self::Subrange => SUBRANGE,
            Self::GenericSubrange => GENERIC_SUBRANGE,
            Self::Enumerator => ENUMERATOR,
            Self::BasicType => BASIC_TYPE,
            Self::FixedPointType => FIXED_POINT_TYPE,
            Self::StringType => STRING_TYPE,
            Self::DerivedType => DERIVED_TYPE,
            Self::SubrangeType => SUBRANGE_TYPE,
            Self::CompositeType => COMPOSITE_TYPE,
            Self::SubroutineType => SUBROUTINE_TYPE,
            Self::File => FILE,
            Self::CompileUnit => COMPILE_UNIT,
            Self::Subprogram => SUBPROGRAM,
            Self::LexicalBlock => LEXICAL_BLOCK,
            Self::LexicalBlockFile => LEXICAL_BLOCK_FILE,
            Self::Namespace => NAMESPACE,
            Self::CommonBlock => COMMON_BLOCK,
            Self::Module => MODULE,
            Self::TemplateTypeParameter => TEMPLATE_TYPE_PARAMETER,
            Self::TemplateValueParameter => TEMPLATE_VALUE_PARAMETER,
            Self::GlobalVariable => GLOBAL_VARIABLE,
            Self::LocalVariable => LOCAL_VARIABLE,
            Self::Label => LABEL,
            Self::ObjCProperty => OBJC_PROPERTY,
            Self::ImportedEntity => IMPORTED_ENTITY,
            Self::Macro => MACRO,
            Self::MacroFile => MACRO_FILE,
        }
    }

    /// The fields that can hold nodes, in the order in which LLVM visits them to number a module's nodes.
    pub const fn numbering_order(self) -> &'static [F] {
        match self {
            Self::Location => &[F::Scope, F::InlinedAt],
            Self::GlobalVariableExpression => &[F::Var, F::Expr],
            Self::Generic => &[F::Operands],
            Self::Subrange => &[F::Count, F::LowerBound, F::UpperBound, F::Stride],
            Self::GenericSubrange => &[F::Count, F::LowerBound, F::UpperBound, F::Stride],
            Self::BasicType => &[F::Size],
            Self::FixedPointType => &[F::Size],
            Self::StringType => {
                &[F::Size, F::StringLength, F::StringLengthExpression, F::StringLocationExpression]
            }
            Self::DerivedType => {
                &[F::File, F::Scope, F::Size, F::Offset, F::BaseType, F::ExtraData, F::Annotations]
            }
            Self::SubrangeType => {
                &[F::File, F::Scope, F::Size, F::BaseType, F::LowerBound, F::UpperBound, F::Stride, F::Bias]
            }
            Self::CompositeType => &[
                F::File,
                F::Scope,
                F::Size,
                F::Offset,
                F::BaseType,
                F::Elements,
                F::VtableHolder,
                F::TemplateParams,
                F::Discriminator,
                F::DataLocation,
                F::Associated,
                F::Allocated,
                F::Rank,
                F::Annotations,
                F::Specification,
                F::BitStride,
            ],
            Self::SubroutineType => &[F::Types],
            Self::CompileUnit => &[F::File, F::Enums, F::RetainedTypes, F::Globals, F::Imports, F::Macros],
            Self::Subprogram => &[
                F::File,
                F::Scope,
                F::Type,
                F::Unit,
                F::Declaration,
                F::RetainedNodes,
                F::ContainingType,
                F::TemplateParams,
                F::ThrownTypes,
                F::Annotations,
            ],
            Self::LexicalBlock => &[F::File, F::Scope],
            Self::LexicalBlockFile => &[F::File, F::Scope],
            Self::Namespace => &[F::Scope],
            Self::CommonBlock => &[F::Scope, F::Declaration, F::File],
            Self::Module => &[F::File, F::Scope],
            Self::TemplateTypeParameter => &[F::Type],
            Self::TemplateValueParameter => &[F::Type, F::Value],
            Self::GlobalVariable => {
                &[F::Scope, F::File, F::Type, F::Declaration, F::TemplateParams, F::Annotations]
            }
            Self::LocalVariable => &[F::Scope, F::File, F::Type, F::Annotations],
            Self::Label => &[F::Scope, F::File],
            Self::ObjCProperty => &[F::File, F::Type],
            Self::ImportedEntity => &[F::Scope, F::Entity, F::File, F::Elements],
            Self::MacroFile => &[F::File, F::Nodes],
            Self::Expression
            | Self::ArgList
            | Self::AssignId
            | Self::Enumerator
            | Self::File
            | Self::Macro => &[],
        }
    }
}

const LOCATION: &[DiFieldSpec] = &[
    field(F::Line, U32).always(),
    field(F::Column, U16),
    field(F::Scope, T::NonNullNode).required().always(),
    field(F::InlinedAt, T::Node),
    field(F::IsImplicitCode, T::Bool),
    field(F::AtomGroup, U64),
    field(F::AtomRank, U8),
];
const GLOBAL_VARIABLE_EXPRESSION: &[DiFieldSpec] =
    &[field(F::Var, T::Node).required(), field(F::Expr, T::Node).required()];
const GENERIC: &[DiFieldSpec] =
    &[field(F::Tag, TAG).required().always(), field(F::Header, T::String), field(F::Operands, T::List)];
const SUBRANGE: &[DiFieldSpec] = &[
    field(F::Count, T::SignedOrNode).when_given(),
    field(F::LowerBound, T::SignedOrNode).when_given(),
    field(F::UpperBound, T::SignedOrNode).when_given(),
    field(F::Stride, T::SignedOrNode).when_given(),
];
const GENERIC_SUBRANGE: &[DiFieldSpec] = &[
    field(F::Count, T::SignedOrNode).when_given(),
    field(F::LowerBound, T::SignedOrNode).when_given(),
    field(F::UpperBound, T::SignedOrNode).when_given(),
    field(F::Stride, T::SignedOrNode).when_given(),
];
const ENUMERATOR: &[DiFieldSpec] = &[
    field(F::Name, T::String).required().always(),
    field(F::Value, T::BigInt).required().always(),
    field(F::IsUnsigned, T::Bool),
];
const BASIC_TYPE: &[DiFieldSpec] = &[
    field(F::Tag, TAG).or(0x24),
    field(F::Name, T::String),
    field(F::Size, T::UnsignedOrNode),
    field(F::Align, U32),
    field(F::DataSize, U32),
    field(F::Encoding, ENCODING),
    field(F::NumExtraInhabitants, U32),
    field(F::Flags, T::Flags),
];
const FIXED_POINT_TYPE: &[DiFieldSpec] = &[
    field(F::Tag, TAG).or(0x24),
    field(F::Name, T::String),
    field(F::Size, T::UnsignedOrNode),
    field(F::Align, U32),
    field(F::Encoding, ENCODING),
    field(F::Flags, T::Flags),
    field(F::Kind, T::Keyword(Keywords::FixedPointKind)).always(),
    field(F::Factor, I32),
    field(F::Numerator, T::BigInt).when_given(),
    field(F::Denominator, T::BigInt).when_given(),
];
const STRING_TYPE: &[DiFieldSpec] = &[
    field(F::Tag, TAG).or(0x12),
    field(F::Name, T::String),
    field(F::StringLength, T::Node),
    field(F::StringLengthExpression, T::Node),
    field(F::StringLocationExpression, T::Node),
    field(F::Size, T::UnsignedOrNode),
    field(F::Align, U32),
    field(F::Encoding, ENCODING),
];
const DERIVED_TYPE: &[DiFieldSpec] = &[
    field(F::Tag, TAG).required().always(),
    field(F::Name, T::String),
    field(F::Scope, T::Node),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::BaseType, T::Node).required().always(),
    field(F::Size, T::UnsignedOrNode),
    field(F::Align, U32),
    field(F::Offset, T::UnsignedOrNode),
    field(F::Flags, T::Flags),
    field(F::ExtraData, T::Node),
    field(F::DwarfAddressSpace, U32).when_given(),
    field(F::Annotations, T::Node),
    field(F::PtrAuthKey, T::Unsigned(7)),
    field(F::PtrAuthIsAddressDiscriminated, T::Bool).when_given(),
    field(F::PtrAuthExtraDiscriminator, U16),
    field(F::PtrAuthIsaPointer, T::Bool).when_given(),
    field(F::PtrAuthAuthenticatesNullValues, T::Bool).when_given(),
];
const SUBRANGE_TYPE: &[DiFieldSpec] = &[
    field(F::Name, T::String),
    field(F::Scope, T::Node),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Size, T::UnsignedOrNode),
    field(F::Align, U32),
    field(F::Flags, T::Flags),
    field(F::BaseType, T::Node).always(),
    field(F::LowerBound, T::SignedOrNode).when_given(),
    field(F::UpperBound, T::SignedOrNode).when_given(),
    field(F::Stride, T::SignedOrNode).when_given(),
    field(F::Bias, T::SignedOrNode).when_given(),
];
const COMPOSITE_TYPE: &[DiFieldSpec] = &[
    field(F::Tag, TAG).required().always(),
    field(F::Name, T::String),
    field(F::Scope, T::Node),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::BaseType, T::Node),
    field(F::Size, T::UnsignedOrNode),
    field(F::Align, U32),
    field(F::Offset, T::UnsignedOrNode),
    field(F::NumExtraInhabitants, U32),
    field(F::Flags, T::Flags),
    field(F::Elements, T::Node),
    field(F::RuntimeLang, T::Keyword(Keywords::Language)),
    field(F::VtableHolder, T::Node),
    field(F::TemplateParams, T::Node),
    field(F::Identifier, T::String),
    field(F::Discriminator, T::Node),
    field(F::DataLocation, T::Node),
    field(F::Associated, T::Node),
    field(F::Allocated, T::Node),
    field(F::Rank, T::SignedOrNode).when_given(),
    field(F::Annotations, T::Node),
    field(F::Specification, T::Node),
    field(F::EnumKind, T::Keyword(Keywords::EnumKind)).when_given(),
    field(F::BitStride, T::Node),
];
const SUBROUTINE_TYPE: &[DiFieldSpec] = &[
    field(F::Flags, T::Flags),
    field(F::Cc, T::Keyword(Keywords::CallingConvention)),
    field(F::Types, T::Node).required().always(),
];
const FILE: &[DiFieldSpec] = &[
    field(F::Filename, T::String).required().always(),
    field(F::Directory, T::String).required().always(),
    field(F::Checksumkind, T::Keyword(Keywords::ChecksumKind)).when_given(),
    field(F::Checksum, T::String).when_given(),
    field(F::Source, T::String).when_given(),
];
const COMPILE_UNIT: &[DiFieldSpec] = &[
    field(F::Language, T::Keyword(Keywords::Language)).when_given(),
    field(F::SourceLanguageName, T::Keyword(Keywords::LanguageName)).when_given(),
    field(F::SourceLanguageVersion, U32),
    field(F::File, T::NonNullNode).required().always(),
    field(F::Producer, T::String),
    field(F::IsOptimized, T::Bool).always(),
    field(F::Flags, T::String),
    field(F::RuntimeVersion, U32).always(),
    field(F::SplitDebugFilename, T::String),
    field(F::EmissionKind, T::Keyword(Keywords::EmissionKind)).always(),
    field(F::Enums, T::Node),
    field(F::RetainedTypes, T::Node),
    field(F::Globals, T::Node),
    field(F::Imports, T::Node),
    field(F::Macros, T::Node),
    field(F::DwoId, U64),
    field(F::SplitDebugInlining, T::Bool).or(1),
    field(F::DebugInfoForProfiling, T::Bool),
    field(F::NameTableKind, T::Keyword(Keywords::NameTableKind)),
    field(F::RangesBaseAddress, T::Bool),
    field(F::Sysroot, T::String),
    field(F::Sdk, T::String),
];
const SUBPROGRAM: &[DiFieldSpec] = &[
    field(F::Name, T::String),
    field(F::LinkageName, T::String),
    field(F::Scope, T::Node).always(),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Type, T::Node),
    field(F::ScopeLine, U32),
    field(F::ContainingType, T::Node),
    field(F::VirtualIndex, U32).when_given(),
    field(F::ThisAdjustment, I32),
    field(F::Flags, T::Flags),
    field(F::SpFlags, T::SubprogramFlags).always(),
    field(F::Unit, T::Node),
    field(F::TemplateParams, T::Node),
    field(F::Declaration, T::Node),
    field(F::RetainedNodes, T::Node),
    field(F::ThrownTypes, T::Node),
    field(F::Annotations, T::Node),
    field(F::TargetFuncName, T::String),
    field(F::KeyInstructions, T::Bool),
    field(F::IsLocal, T::Bool).when_given(),
    field(F::IsDefinition, T::Bool).when_given(),
    field(F::IsOptimized, T::Bool).when_given(),
    field(F::Virtuality, T::Keyword(Keywords::Virtuality)).when_given(),
];
const LEXICAL_BLOCK: &[DiFieldSpec] = &[
    field(F::Scope, T::NonNullNode).required().always(),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Column, U16),
];
const LEXICAL_BLOCK_FILE: &[DiFieldSpec] = &[
    field(F::Scope, T::NonNullNode).required().always(),
    field(F::File, T::Node),
    field(F::Discriminator, U32).required().always(),
];
const NAMESPACE: &[DiFieldSpec] = &[
    field(F::Name, T::String),
    field(F::Scope, T::Node).required().always(),
    field(F::ExportSymbols, T::Bool),
];
const COMMON_BLOCK: &[DiFieldSpec] = &[
    field(F::Scope, T::Node).required().always(),
    field(F::Declaration, T::Node).always(),
    field(F::Name, T::String),
    field(F::File, T::Node),
    field(F::Line, U32),
];
const MODULE: &[DiFieldSpec] = &[
    field(F::Scope, T::Node).required().always(),
    field(F::Name, T::String).required(),
    field(F::ConfigMacros, T::String),
    field(F::IncludePath, T::String),
    field(F::Apinotes, T::String),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::IsDecl, T::Bool),
];
const TEMPLATE_TYPE_PARAMETER: &[DiFieldSpec] =
    &[field(F::Name, T::String), field(F::Type, T::Node).required().always(), field(F::Defaulted, T::Bool)];
const TEMPLATE_VALUE_PARAMETER: &[DiFieldSpec] = &[
    field(F::Tag, TAG).or(0x30),
    field(F::Name, T::String),
    field(F::Type, T::Node),
    field(F::Defaulted, T::Bool),
    field(F::Value, T::Node).required().always(),
];
const GLOBAL_VARIABLE: &[DiFieldSpec] = &[
    field(F::Name, T::String),
    field(F::LinkageName, T::String),
    field(F::Scope, T::Node).always(),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Type, T::Node),
    field(F::IsLocal, T::Bool).always(),
    field(F::IsDefinition, T::Bool).always().or(1),
    field(F::Declaration, T::Node),
    field(F::TemplateParams, T::Node),
    field(F::Align, U32),
    field(F::Annotations, T::Node),
];
const LOCAL_VARIABLE: &[DiFieldSpec] = &[
    field(F::Name, T::String),
    field(F::Arg, U16),
    field(F::Scope, T::NonNullNode).required().always(),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Type, T::Node),
    field(F::Flags, T::Flags),
    field(F::Align, U32),
    field(F::Annotations, T::Node),
];
const LABEL: &[DiFieldSpec] = &[
    field(F::Scope, T::NonNullNode).required().always(),
    field(F::Name, T::String).required(),
    field(F::File, T::Node).required(),
    field(F::Line, U32).required(),
    field(F::Column, U16),
    field(F::IsArtificial, T::Bool),
    field(F::CoroSuspendIdx, U32).when_given(),
];
const OBJC_PROPERTY: &[DiFieldSpec] = &[
    field(F::Name, T::String),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Setter, T::String),
    field(F::Getter, T::String),
    field(F::Attributes, U32),
    field(F::Type, T::Node),
];
const IMPORTED_ENTITY: &[DiFieldSpec] = &[
    field(F::Tag, TAG).required().always(),
    field(F::Name, T::String),
    field(F::Scope, T::Node).required().always(),
    field(F::Entity, T::Node),
    field(F::File, T::Node),
    field(F::Line, U32),
    field(F::Elements, T::Node),
];
const MACRO: &[DiFieldSpec] = &[
    field(F::Type, T::Keyword(Keywords::MacroKind)).required().always(),
    field(F::Line, U32),
    field(F::Name, T::String).required(),
    field(F::Value, T::String),
];
const MACRO_FILE: &[DiFieldSpec] = &[
    field(F::Type, T::Keyword(Keywords::MacroKind)).or(3),
    field(F::Line, U32),
    field(F::File, T::Node).required().always(),
    field(F::Nodes, T::Node),
];
