//! The shape of LLVM's specialized metadata nodes: their kinds, their fields and the words that stand for numbers.
//!
//! A node holds exactly the fields that LLVM would print for it, in the order of [`DiKind::fields`]. So equal
//! nodes have equal contents, and a printer needs no rules of its own.

mod fields;
mod keywords;

pub use keywords::{Keywords, argument_count};

use crate::keyword::keywords;

keywords! {
    /// The kind of a specialized metadata node.
    #[non_exhaustive]
    pub enum DiKind {
        /// A place in the source.
        Location = "DILocation",
        /// A DWARF expression. It has a list of numbers in place of fields.
        Expression = "DIExpression",
        /// The values that an expression refers to. It has a list of values in place of fields.
        ArgList = "DIArgList",
        /// Links a store to the records of the assignment that it makes.
        AssignId = "DIAssignID",
        /// A global variable and the way to compute it.
        GlobalVariableExpression = "DIGlobalVariableExpression",
        /// A DWARF node with any tag and operands.
        Generic = "GenericDINode",
        /// The bounds of one dimension of an array.
        Subrange = "DISubrange",
        /// The bounds of an array whose rank is known only at run time.
        GenericSubrange = "DIGenericSubrange",
        /// A member of an enumeration.
        Enumerator = "DIEnumerator",
        /// A primitive type.
        BasicType = "DIBasicType",
        /// A fixed-point number type.
        FixedPointType = "DIFixedPointType",
        /// A string type, as in Fortran.
        StringType = "DIStringType",
        /// A pointer, qualifier, typedef or member.
        DerivedType = "DIDerivedType",
        /// A range of another type, as in Ada.
        SubrangeType = "DISubrangeType",
        /// A structure, union, array or enumeration.
        CompositeType = "DICompositeType",
        /// A function type.
        SubroutineType = "DISubroutineType",
        /// A source file.
        File = "DIFile",
        /// A translation unit.
        CompileUnit = "DICompileUnit",
        /// A function.
        Subprogram = "DISubprogram",
        /// A nested scope.
        LexicalBlock = "DILexicalBlock",
        /// A part of a scope that has another file or discriminator.
        LexicalBlockFile = "DILexicalBlockFile",
        /// A namespace.
        Namespace = "DINamespace",
        /// A Fortran common block.
        CommonBlock = "DICommonBlock",
        /// A module of the source language.
        Module = "DIModule",
        /// A type argument of a template.
        TemplateTypeParameter = "DITemplateTypeParameter",
        /// A value argument of a template.
        TemplateValueParameter = "DITemplateValueParameter",
        /// A variable that lives as long as the program.
        GlobalVariable = "DIGlobalVariable",
        /// A variable or parameter of a function.
        LocalVariable = "DILocalVariable",
        /// A label in the source.
        Label = "DILabel",
        /// An Objective-C property.
        ObjCProperty = "DIObjCProperty",
        /// A name that is brought into a scope.
        ImportedEntity = "DIImportedEntity",
        /// The definition of a macro, or its removal.
        Macro = "DIMacro",
        /// The macros of an included file.
        MacroFile = "DIMacroFile",
    }
}

keywords! {
    /// The name of a field of a specialized metadata node.
    #[non_exhaustive]
    pub enum DiField {
        Align = "align",
        Allocated = "allocated",
        Annotations = "annotations",
        Apinotes = "apinotes",
        Arg = "arg",
        Associated = "associated",
        AtomGroup = "atomGroup",
        AtomRank = "atomRank",
        Attributes = "attributes",
        BaseType = "baseType",
        Bias = "bias",
        BitStride = "bitStride",
        Cc = "cc",
        Checksum = "checksum",
        Checksumkind = "checksumkind",
        Column = "column",
        ConfigMacros = "configMacros",
        ContainingType = "containingType",
        CoroSuspendIdx = "coroSuspendIdx",
        Count = "count",
        DataLocation = "dataLocation",
        DataSize = "dataSize",
        DebugInfoForProfiling = "debugInfoForProfiling",
        Declaration = "declaration",
        Defaulted = "defaulted",
        Denominator = "denominator",
        Directory = "directory",
        Discriminator = "discriminator",
        DwarfAddressSpace = "dwarfAddressSpace",
        DwoId = "dwoId",
        Elements = "elements",
        EmissionKind = "emissionKind",
        Encoding = "encoding",
        Entity = "entity",
        EnumKind = "enumKind",
        Enums = "enums",
        ExportSymbols = "exportSymbols",
        Expr = "expr",
        ExtraData = "extraData",
        Factor = "factor",
        File = "file",
        Filename = "filename",
        Flags = "flags",
        Getter = "getter",
        Globals = "globals",
        Header = "header",
        Identifier = "identifier",
        Imports = "imports",
        IncludePath = "includePath",
        InlinedAt = "inlinedAt",
        IsArtificial = "isArtificial",
        IsDecl = "isDecl",
        IsDefinition = "isDefinition",
        IsImplicitCode = "isImplicitCode",
        IsLocal = "isLocal",
        IsOptimized = "isOptimized",
        IsUnsigned = "isUnsigned",
        KeyInstructions = "keyInstructions",
        Kind = "kind",
        Language = "language",
        Line = "line",
        LinkageName = "linkageName",
        LowerBound = "lowerBound",
        Macros = "macros",
        Name = "name",
        NameTableKind = "nameTableKind",
        Nodes = "nodes",
        NumExtraInhabitants = "num_extra_inhabitants",
        Numerator = "numerator",
        Offset = "offset",
        Operands = "operands",
        Producer = "producer",
        PtrAuthAuthenticatesNullValues = "ptrAuthAuthenticatesNullValues",
        PtrAuthExtraDiscriminator = "ptrAuthExtraDiscriminator",
        PtrAuthIsAddressDiscriminated = "ptrAuthIsAddressDiscriminated",
        PtrAuthIsaPointer = "ptrAuthIsaPointer",
        PtrAuthKey = "ptrAuthKey",
        RangesBaseAddress = "rangesBaseAddress",
        Rank = "rank",
        RetainedNodes = "retainedNodes",
        RetainedTypes = "retainedTypes",
        RuntimeLang = "runtimeLang",
        RuntimeVersion = "runtimeVersion",
        Scope = "scope",
        ScopeLine = "scopeLine",
        Sdk = "sdk",
        Setter = "setter",
        Size = "size",
        Source = "source",
        SourceLanguageName = "sourceLanguageName",
        SourceLanguageVersion = "sourceLanguageVersion",
        Specification = "specification",
        SpFlags = "spFlags",
        SplitDebugFilename = "splitDebugFilename",
        SplitDebugInlining = "splitDebugInlining",
        Stride = "stride",
        StringLength = "stringLength",
        StringLengthExpression = "stringLengthExpression",
        StringLocationExpression = "stringLocationExpression",
        Sysroot = "sysroot",
        Tag = "tag",
        TargetFuncName = "targetFuncName",
        TemplateParams = "templateParams",
        ThisAdjustment = "thisAdjustment",
        ThrownTypes = "thrownTypes",
        Type = "type",
        Types = "types",
        Unit = "unit",
        UpperBound = "upperBound",
        Value = "value",
        Var = "var",
        VirtualIndex = "virtualIndex",
        Virtuality = "virtuality",
        VtableHolder = "vtableHolder",
    }
}

/// What a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiFieldType {
    /// Any metadata, or `null`.
    Node,
    /// Any metadata but `null`.
    NonNullNode,
    /// A string, written without the `!`.
    String,
    /// `true` or `false`.
    Bool,
    /// An integer from zero to this limit.
    Unsigned(u64),
    /// A signed 32-bit integer.
    Signed32,
    /// An integer of any size.
    BigInt,
    /// A signed 64-bit integer, or metadata that computes it.
    SignedOrNode,
    /// An unsigned 64-bit integer, or metadata that computes it.
    UnsignedOrNode,
    /// An integer that is written as a word of this set if it has one.
    Keyword(Keywords),
    /// Bits that are written as words of [`Keywords::Flag`], joined by `|`.
    Flags,
    /// Bits that are written as words of [`Keywords::SubprogramFlag`], joined by `|`.
    SubprogramFlags,
    /// Metadata between braces.
    List,
}

/// When a node holds a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiPresence {
    /// Always, with the default if the text gave no value.
    Always,
    /// Unless its value is the default.
    UnlessDefault,
    /// Whenever the text gave a value other than `null`.
    WhenGiven,
}

/// One field of one kind of node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiFieldSpec {
    /// Its name.
    pub field: DiField,
    /// What it holds.
    pub ty: DiFieldType,
    /// Whether the text must give it.
    pub is_required: bool,
    /// When a node holds it.
    pub presence: DiPresence,
    /// The default of an integer or a truth value. That of a node is `null`, and that of a string is empty.
    pub default: u64,
}

impl DiKind {
    /// The description of `field` in a node of this kind, if it may have one.
    pub fn field(self, field: DiField) -> Option<&'static DiFieldSpec> {
        self.fields().iter().find(|spec| spec.field == field)
    }
}
