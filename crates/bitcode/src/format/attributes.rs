//! The numbers of attributes. In a group, each attribute is a [form], a key and what the form calls for.

use llume_ir::{Attr, AttrPosition, TypeAttr};

use super::enums::{Numbered, numbered};

pub(crate) mod form {
    pub(crate) const FLAG: u64 = 0;
    pub(crate) const INTEGER: u64 = 1;
    pub(crate) const STRING: u64 = 3;
    pub(crate) const STRING_WITH_VALUE: u64 = 4;
    pub(crate) const TYPE: u64 = 6;
    pub(crate) const RANGE: u64 = 7;
    pub(crate) const RANGE_LIST: u64 = 8;
}

/// The keys of the attributes that have an argument other than a type.
pub(crate) mod key {
    pub(crate) const ALIGN: u64 = 1;
    /// What LLVM 20 and older have for `captures(none)`.
    pub(crate) const NO_CAPTURE: u64 = 11;
    pub(crate) const ALIGN_STACK: u64 = 25;
    pub(crate) const UW_TABLE: u64 = 33;
    pub(crate) const DEREFERENCEABLE: u64 = 41;
    pub(crate) const DEREFERENCEABLE_OR_NULL: u64 = 42;
    pub(crate) const ALLOC_SIZE: u64 = 51;
    pub(crate) const VSCALE_RANGE: u64 = 74;
    pub(crate) const ALLOC_KIND: u64 = 82;
    pub(crate) const MEMORY: u64 = 86;
    pub(crate) const NO_FP_CLASS: u64 = 87;
    pub(crate) const RANGE: u64 = 92;
    pub(crate) const INITIALIZES: u64 = 94;
    pub(crate) const CAPTURES: u64 = 102;
}

/// The top byte of `memory` is the version of its encoding. Each kind of memory then takes two bits.
pub(crate) const MEMORY_VERSION_SHIFT: u32 = 56;
pub(crate) const MEMORY_VERSION: u64 = 1;

/// What `allocsize` has in place of the position of a count.
pub(crate) const NO_COUNT: u32 = u32::MAX;

const FUNCTION_POSITION: u32 = u32::MAX;

pub(crate) fn encode_position(position: AttrPosition) -> u64 {
    match position {
        AttrPosition::Function => FUNCTION_POSITION.into(),
        AttrPosition::Result => 0,
        AttrPosition::Param(index) => index as u64 + 1,
    }
}

pub(crate) fn decode_position(number: u32) -> AttrPosition {
    match number {
        FUNCTION_POSITION => AttrPosition::Function,
        0 => AttrPosition::Result,
        _ => AttrPosition::Param(number as usize - 1),
    }
}

numbered! {
    TypeAttr, "an attribute with a type" {
        ByVal = 3, StructRet = 29, InAlloca = 38, Preallocated = 65, ByRef = 69, ElementType = 77,
    }
    Attr, "an attribute" {
        AlwaysInline = 2, InlineHint = 4, InReg = 5, MinSize = 6, Naked = 7, Nest = 8, NoAlias = 9,
        NoBuiltin = 10, NoDuplicate = 12, NoImplicitFloat = 13, NoInline = 14, NonLazyBind = 15,
        NoRedZone = 16, NoReturn = 17, NoUnwind = 18, OptSize = 19, ReadNone = 20, ReadOnly = 21,
        Returned = 22, ReturnsTwice = 23, SignExt = 24, Ssp = 26, SspReq = 27, SspStrong = 28,
        SanitizeAddress = 30, SanitizeThread = 31, SanitizeMemory = 32, ZeroExt = 34, Builtin = 35, Cold = 36,
        OptNone = 37, NonNull = 39, JumpTable = 40, Convergent = 43, SafeStack = 44, SwiftSelf = 46,
        SwiftError = 47, NoRecurse = 48, WriteOnly = 52, Speculatable = 53, StrictFp = 54,
        SanitizeHwAddress = 55, NoCfCheck = 56, OptForFuzzing = 57, ShadowCallStack = 58,
        SpeculativeLoadHardening = 59, ImmArg = 60, WillReturn = 61, NoFree = 62, NoSync = 63,
        SanitizeMemTag = 64, NoMerge = 66, NullPointerIsValid = 67, NoUndef = 68, MustProgress = 70,
        NoCallback = 71, Hot = 72, NoProfile = 73, SwiftAsync = 75, NoSanitizeCoverage = 76,
        DisableSanitizerInstrumentation = 78, NoSanitizeBounds = 79, AllocAlign = 80, AllocPtr = 81,
        PresplitCoroutine = 83, FnRetThunkExtern = 84, SkipProfile = 85, OptDebug = 88, Writable = 89,
        CoroOnlyDestroyWhenComplete = 90, DeadOnUnwind = 91, SanitizeNumericalStability = 93,
        HybridPatchable = 95, SanitizeRealtime = 96, SanitizeRealtimeBlocking = 97, CoroElideSafe = 98,
        NoExt = 99, NoDivergenceSource = 100, SanitizeType = 101, DeadOnReturn = 103,
        SanitizeAllocToken = 104, NoCreateUndefOrPoison = 105,
    }
}
