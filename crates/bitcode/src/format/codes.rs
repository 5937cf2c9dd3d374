//! The ids of blocks, and the codes of the records in each.

macro_rules! codes {
    ($($(#[$doc:meta])* $module:ident: $ty:ty { $($name:ident = $code:expr),* $(,)? })*) => {$(
        $(#[$doc])*
        pub(crate) mod $module {
            $(pub(crate) const $name: $ty = $code;)*
        }
    )*};
}

codes! {
    block: u32 {
        MODULE = 8, ATTRIBUTE_LISTS = 9, ATTRIBUTE_GROUPS = 10, CONSTANTS = 11, FUNCTION = 12,
        IDENTIFICATION = 13, VALUE_NAMES = 14, METADATA = 15, ATTACHMENTS = 16, TYPES = 17, THIN_LTO_SUMMARY = 20,
        BUNDLE_TAGS = 21, METADATA_KINDS = 22, STRING_TABLE = 23, SYNC_SCOPES = 26,
    }
    identification: u32 { PRODUCER = 1, EPOCH = 2 }
    /// The one record of the string table, of the bundle tags and of the synchronization scopes.
    table: u32 { ENTRY = 1 }
    module: u32 {
        VERSION = 1, TRIPLE = 2, DATA_LAYOUT = 3, ASM = 4, SECTION_NAME = 5, VARIABLE = 7, FUNCTION = 8,
        GC_NAME = 11, COMDAT = 12, FUNCTION_INDEX_OFFSET = 13, ALIAS = 14, SOURCE_FILENAME = 16, HASH = 17,
        IFUNC = 18,
    }
    attribute: u32 { LIST = 2, GROUP = 3 }
    ty: u32 {
        COUNT = 1, VOID = 2, FLOAT = 3, DOUBLE = 4, LABEL = 5, OPAQUE = 6, INTEGER = 7, HALF = 10, ARRAY = 11,
        VECTOR = 12, X86_FP80 = 13, FP128 = 14, PPC_FP128 = 15, METADATA = 16, X86_MMX = 17,
        LITERAL_STRUCT = 18, NAME = 19, NAMED_STRUCT = 20, FUNCTION = 21, TOKEN = 22, BFLOAT = 23, X86_AMX = 24,
        POINTER = 25, TARGET = 26,
    }
    name: u32 { VALUE = 1, BASIC_BLOCK = 2, FUNCTION_OFFSET = 3 }
    /// The codes of debug-info nodes with fields are in [`debug_nodes`](crate::format::debug_nodes).
    metadata: u32 {
        VALUE = 2, TUPLE = 3, NAME = 4, DISTINCT_TUPLE = 5, KIND = 6, NAMED = 10, ATTACHMENT = 11,
        EXPRESSION = 29, STRINGS = 35, GLOBAL_ATTACHMENT = 36, INDEX_OFFSET = 38, INDEX = 39, ARG_LIST = 46,
    }
    constant: u32 {
        SET_TYPE = 1, NULL = 2, UNDEF = 3, INTEGER = 4, WIDE_INTEGER = 5, FLOAT = 6, AGGREGATE = 7, STRING = 8,
        C_STRING = 9, BINARY = 10, CAST = 11, EXTRACT_ELEMENT = 14, INSERT_ELEMENT = 15, SHUFFLE = 16,
        RESIZING_SHUFFLE = 19, BLOCK_ADDRESS = 21, DATA = 22, POISON = 26, DSO_LOCAL_EQUIVALENT = 27,
        NO_CFI = 29, INLINE_ASM = 30, GEP_IN_RANGE = 31, GEP = 32, PTRAUTH = 33, PTRAUTH_WITH_SYMBOL = 34,
    }
    function: u32 {
        BLOCK_COUNT = 1, BINARY = 2, CAST = 3, EXTRACT_ELEMENT = 6, INSERT_ELEMENT = 7, SHUFFLE = 8, RET = 10,
        BR = 11, SWITCH = 12, INVOKE = 13, UNREACHABLE = 15, PHI = 16, ALLOCA = 19, LOAD = 20, VA_ARG = 23,
        EXTRACT_VALUE = 26, INSERT_VALUE = 27, COMPARE = 28, SELECT = 29, INDIRECT_BR = 31, SAME_LOCATION = 33,
        CALL = 34, LOCATION = 35, FENCE = 36, RESUME = 39, ATOMIC_LOAD = 41, GEP = 43, STORE = 44,
        ATOMIC_STORE = 45, CMPXCHG = 46, LANDING_PAD = 47, CLEANUP_RET = 48, CATCH_RET = 49, CATCH_PAD = 50,
        CLEANUP_PAD = 51, CATCH_SWITCH = 52, BUNDLE = 55, UNARY = 56, CALL_BR = 57, FREEZE = 58,
        ATOMIC_RMW = 59, BLOCK_ADDRESS_USERS = 60, DEBUG_VALUE = 61, DEBUG_DECLARE = 62, DEBUG_ASSIGN = 63,
        DEBUG_SIMPLE_VALUE = 64, DEBUG_LABEL = 65, DEBUG_DECLARE_VALUE = 66,
    }
    /// The bits beside the calling convention of a call.
    call: u64 {
        TAIL = 1, CONVENTION_MASK = 0x3ff, INVOKE_HAS_TYPE = 1 << 13, MUST_TAIL = 1 << 14, HAS_TYPE = 1 << 15,
        NO_TAIL = 1 << 16, HAS_FLAGS = 1 << 17, METADATA_IN_BUNDLE = 1 << 31,
    }
    /// The bits of an `alloca`. The five lowest and those from `HIGH_ALIGN_SHIFT` hold the alignment.
    alloca: u64 {
        LOW_ALIGN_MASK = 31, INALLOCA = 1 << 5, HAS_TYPE = 1 << 6, SWIFTERROR = 1 << 7, HIGH_ALIGN_SHIFT = 8,
    }
    /// The bits beside the address space of a global variable.
    variable: u64 { CONSTANT = 1, HAS_TYPE = 2, SPACE_SHIFT = 2 }
}
