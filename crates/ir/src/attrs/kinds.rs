//! What a single attribute can be.

use std::sync::Arc;

use super::{Captures, MemoryEffects};
use crate::keyword::keywords;
use crate::{Align, ApInt, TypeId};

keywords! {
    /// An attribute that is one word, in the order that LLVM prints them.
    #[non_exhaustive]
    pub enum Attr {
        AllocAlign = "allocalign",
        AllocPtr = "allocptr",
        AlwaysInline = "alwaysinline",
        Builtin = "builtin",
        Cold = "cold",
        Convergent = "convergent",
        CoroOnlyDestroyWhenComplete = "coro_only_destroy_when_complete",
        CoroElideSafe = "coro_elide_safe",
        DeadOnReturn = "dead_on_return",
        DeadOnUnwind = "dead_on_unwind",
        DisableSanitizerInstrumentation = "disable_sanitizer_instrumentation",
        FnRetThunkExtern = "fn_ret_thunk_extern",
        Hot = "hot",
        HybridPatchable = "hybrid_patchable",
        ImmArg = "immarg",
        InReg = "inreg",
        InlineHint = "inlinehint",
        JumpTable = "jumptable",
        MinSize = "minsize",
        MustProgress = "mustprogress",
        Naked = "naked",
        Nest = "nest",
        NoAlias = "noalias",
        NoBuiltin = "nobuiltin",
        NoCallback = "nocallback",
        NoCfCheck = "nocf_check",
        NoCreateUndefOrPoison = "nocreateundeforpoison",
        NoDivergenceSource = "nodivergencesource",
        NoDuplicate = "noduplicate",
        NoExt = "noext",
        NoFree = "nofree",
        NoImplicitFloat = "noimplicitfloat",
        NoInline = "noinline",
        NoMerge = "nomerge",
        NoProfile = "noprofile",
        NoRecurse = "norecurse",
        NoRedZone = "noredzone",
        NoReturn = "noreturn",
        NoSanitizeBounds = "nosanitize_bounds",
        NoSanitizeCoverage = "nosanitize_coverage",
        NoSync = "nosync",
        NoUndef = "noundef",
        NoUnwind = "nounwind",
        NonLazyBind = "nonlazybind",
        NonNull = "nonnull",
        NullPointerIsValid = "null_pointer_is_valid",
        OptForFuzzing = "optforfuzzing",
        OptDebug = "optdebug",
        OptSize = "optsize",
        OptNone = "optnone",
        PresplitCoroutine = "presplitcoroutine",
        ReadNone = "readnone",
        ReadOnly = "readonly",
        Returned = "returned",
        ReturnsTwice = "returns_twice",
        SignExt = "signext",
        SafeStack = "safestack",
        SanitizeAddress = "sanitize_address",
        SanitizeAllocToken = "sanitize_alloc_token",
        SanitizeHwAddress = "sanitize_hwaddress",
        SanitizeMemTag = "sanitize_memtag",
        SanitizeMemory = "sanitize_memory",
        SanitizeNumericalStability = "sanitize_numerical_stability",
        SanitizeRealtime = "sanitize_realtime",
        SanitizeRealtimeBlocking = "sanitize_realtime_blocking",
        SanitizeThread = "sanitize_thread",
        SanitizeType = "sanitize_type",
        ShadowCallStack = "shadowcallstack",
        SkipProfile = "skipprofile",
        Speculatable = "speculatable",
        SpeculativeLoadHardening = "speculative_load_hardening",
        Ssp = "ssp",
        SspReq = "sspreq",
        SspStrong = "sspstrong",
        StrictFp = "strictfp",
        SwiftAsync = "swiftasync",
        SwiftError = "swifterror",
        SwiftSelf = "swiftself",
        WillReturn = "willreturn",
        Writable = "writable",
        WriteOnly = "writeonly",
        ZeroExt = "zeroext",
    }
}

keywords! {
    /// An attribute that names a type.
    #[non_exhaustive]
    pub enum TypeAttr {
        ByRef = "byref",
        ByVal = "byval",
        ElementType = "elementtype",
        InAlloca = "inalloca",
        Preallocated = "preallocated",
        StructRet = "sret",
    }
}

bitflags::bitflags! {
    /// The argument of `allockind`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct AllocKind: u8 {
        /// `alloc`
        const ALLOC = 1;
        /// `realloc`
        const REALLOC = 2;
        /// `free`
        const FREE = 4;
        /// `uninitialized`
        const UNINITIALIZED = 8;
        /// `zeroed`
        const ZEROED = 16;
        /// `aligned`
        const ALIGNED = 32;
    }

    /// A set of classes of floating-point numbers, with the bits of `llvm.is.fpclass`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct FpClass: u16 {
        /// `snan`
        const SNAN = 1;
        /// `qnan`
        const QNAN = 2;
        /// `ninf`
        const NEG_INF = 4;
        /// `nnorm`
        const NEG_NORMAL = 8;
        /// `nsub`
        const NEG_SUBNORMAL = 16;
        /// `nzero`
        const NEG_ZERO = 32;
        /// `pzero`
        const POS_ZERO = 64;
        /// `psub`
        const POS_SUBNORMAL = 128;
        /// `pnorm`
        const POS_NORMAL = 256;
        /// `pinf`
        const POS_INF = 512;
    }
}

keywords! {
    /// The argument of `uwtable`. A bare `uwtable` is asynchronous.
    pub enum UwTable {
        Sync = "sync",
        Async = "async",
    }
}

/// The parameters whose product is the size of an allocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocSize {
    /// The position of the size of an element.
    pub size: u32,
    /// The position of the number of elements.
    pub count: Option<u32>,
}

/// Any attribute. The variants are in the order that LLVM prints them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Attribute {
    /// One word.
    Flag(Attr),
    /// A word and a type.
    Type(TypeAttr, TypeId),
    /// `align`
    Align(Align),
    /// `allockind`
    AllocKind(AllocKind),
    /// `allocsize`
    AllocSize(AllocSize),
    /// `captures`
    Captures(Captures),
    /// `dereferenceable`
    Dereferenceable(u64),
    /// `dereferenceable_or_null`
    DereferenceableOrNull(u64),
    /// `memory`
    Memory(MemoryEffects),
    /// `nofpclass`
    NoFpClass(FpClass),
    /// `alignstack`
    AlignStack(Align),
    /// `uwtable`
    UwTable(UwTable),
    /// `vscale_range`: the least and the most, where zero means no limit.
    VscaleRange(u32, u32),
    /// `range`: from the first bound up to but not including the second, wrapping.
    Range(Arc<(ApInt, ApInt)>),
    /// `initializes`: half-open ranges of offsets.
    Initializes(Arc<[(i64, i64)]>),
    /// `"key"="value"`, or `"key"` if the value is empty.
    String(Arc<[u8]>, Arc<[u8]>),
}

impl Attribute {
    /// The word that starts this attribute, or `None` for a string.
    pub fn name(&self) -> Option<&'static str> {
        self.rank_and_name().1
    }

    fn rank_and_name(&self) -> (u8, Option<&'static str>) {
        let (rank, name) = match self {
            Self::Flag(flag) => (*flag as u8, flag.name()),
            Self::Type(kind, _) => (128 + *kind as u8, kind.name()),
            Self::Align(_) => (200, "align"),
            Self::AllocKind(_) => (201, "allockind"),
            Self::AllocSize(_) => (202, "allocsize"),
            Self::Captures(_) => (203, "captures"),
            Self::Dereferenceable(_) => (204, "dereferenceable"),
            Self::DereferenceableOrNull(_) => (205, "dereferenceable_or_null"),
            Self::Memory(_) => (206, "memory"),
            Self::NoFpClass(_) => (207, "nofpclass"),
            Self::AlignStack(_) => (208, "alignstack"),
            Self::UwTable(_) => (209, "uwtable"),
            Self::VscaleRange(..) => (210, "vscale_range"),
            Self::Range(_) => (211, "range"),
            Self::Initializes(_) => (212, "initializes"),
            Self::String(..) => return (u8::MAX, None),
        };
        (rank, Some(name))
    }

    /// A set holds one attribute for each key, sorted by it.
    pub(super) fn key(&self) -> (u8, &[u8]) {
        (self.rank_and_name().0, if let Self::String(key, _) = self { key } else { &[] })
    }
}

impl From<Attr> for Attribute {
    fn from(flag: Attr) -> Self {
        Self::Flag(flag)
    }
}
