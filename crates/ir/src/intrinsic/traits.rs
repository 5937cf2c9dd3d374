//! The attributes of intrinsics, in a form that fits a constant table.

bitflags::bitflags! {
    /// Function attributes. With none of the memory bits, any memory may be accessed.
    #[derive(Clone, Copy)]
    pub(super) struct FunctionTraits: u32 {
        const NO_CALLBACK = 1;
        const NO_FREE = 1 << 1;
        const NO_SYNC = 1 << 2;
        const NO_UNWIND = 1 << 3;
        const WILL_RETURN = 1 << 4;
        const SPECULATABLE = 1 << 5;
        const NO_POISON = 1 << 6;
        const STRICT_FP = 1 << 7;
        const NO_DUPLICATE = 1 << 8;
        const NO_MERGE = 1 << 9;
        const CONVERGENT = 1 << 10;
        const COLD = 1 << 11;
        const NO_RETURN = 1 << 12;

        const NO_MEMORY = 1 << 16;
        const ARG_READ = 1 << 17;
        const ARG_WRITE = 1 << 18;
        const HIDDEN_READ = 1 << 19;
        const HIDDEN_WRITE = 1 << 20;
        const ANY_READ = 1 << 21;
        const ANY_WRITE = 1 << 22;
        const ARG = Self::ARG_READ.bits() | Self::ARG_WRITE.bits();
        /// Reads and writes inaccessible memory.
        const HIDDEN = Self::HIDDEN_READ.bits() | Self::HIDDEN_WRITE.bits();

        /// Tame, but for a volatile form that may synchronize.
        const VOLATILE =
            Self::NO_CALLBACK.bits() | Self::NO_FREE.bits() | Self::NO_UNWIND.bits() | Self::WILL_RETURN.bits();
        const TAME = Self::VOLATILE.bits() | Self::NO_SYNC.bits();
        const PURE = Self::TAME.bits() | Self::SPECULATABLE.bits() | Self::NO_MEMORY.bits();
    }

    /// Attributes of a parameter or result.
    #[derive(Clone, Copy)]
    pub(super) struct SlotTraits: u16 {
        const IMMEDIATE = 1;
        const UNCAPTURED = 1 << 1;
        const READ_NONE = 1 << 2;
        const READ_ONLY = 1 << 3;
        const WRITE_ONLY = 1 << 4;
        const NO_ALIAS = 1 << 5;
        const RETURNED = 1 << 6;
        const NO_UNDEF = 1 << 7;
        const NON_NULL = 1 << 8;
        /// Is -1, 0 or 1.
        const THREE_WAY = 1 << 9;

        const UNUSED = Self::READ_NONE.bits() | Self::UNCAPTURED.bits();
        const READ = Self::READ_ONLY.bits() | Self::UNCAPTURED.bits();
        const WRITTEN = Self::WRITE_ONLY.bits() | Self::UNCAPTURED.bits();
        const SOURCE = Self::READ.bits() | Self::NO_ALIAS.bits();
        const TARGET = Self::WRITTEN.bits() | Self::NO_ALIAS.bits();
    }
}
