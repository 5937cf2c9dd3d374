//! The attributes of intrinsics, in a form that fits a constant table.

use std::sync::Arc;

use crate::{ApInt, Attr, AttrSet, Attribute, Captures, Context, MemoryEffects, MemoryKind, ModRef, TypeId};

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
    pub(super) struct OperandTraits: u16 {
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

impl FunctionTraits {
    pub(super) fn attributes(self) -> AttrSet {
        let flags = [
            (Self::NO_CALLBACK, Attr::NoCallback),
            (Self::NO_FREE, Attr::NoFree),
            (Self::NO_SYNC, Attr::NoSync),
            (Self::NO_UNWIND, Attr::NoUnwind),
            (Self::WILL_RETURN, Attr::WillReturn),
            (Self::SPECULATABLE, Attr::Speculatable),
            (Self::NO_POISON, Attr::NoCreateUndefOrPoison),
            (Self::STRICT_FP, Attr::StrictFp),
            (Self::NO_DUPLICATE, Attr::NoDuplicate),
            (Self::NO_MERGE, Attr::NoMerge),
            (Self::CONVERGENT, Attr::Convergent),
            (Self::COLD, Attr::Cold),
            (Self::NO_RETURN, Attr::NoReturn),
        ];
        let accesses = [
            (Self::NO_MEMORY, MemoryEffects::NONE),
            (Self::ARG_READ, MemoryEffects::only(MemoryKind::Argument, ModRef::READ)),
            (Self::ARG_WRITE, MemoryEffects::only(MemoryKind::Argument, ModRef::WRITE)),
            (Self::HIDDEN_READ, MemoryEffects::only(MemoryKind::Inaccessible, ModRef::READ)),
            (Self::HIDDEN_WRITE, MemoryEffects::only(MemoryKind::Inaccessible, ModRef::WRITE)),
            (Self::ANY_READ, MemoryEffects::everywhere(ModRef::READ)),
            (Self::ANY_WRITE, MemoryEffects::everywhere(ModRef::WRITE)),
        ];
        let memory = accesses.into_iter().filter(|access| self.contains(access.0)).map(|access| access.1);
        let flags =
            flags.into_iter().filter(|flag| self.contains(flag.0)).map(|flag| Attribute::Flag(flag.1));
        flags.chain(memory.reduce(|all, one| all | one).map(Attribute::Memory)).collect()
    }
}

impl OperandTraits {
    pub(super) fn attributes(self, cx: &Context, ty: TypeId) -> AttrSet {
        let simple = [
            (Self::IMMEDIATE, Attr::ImmArg.into()),
            (Self::UNCAPTURED, Attribute::Captures(Captures::NONE)),
            (Self::READ_NONE, Attr::ReadNone.into()),
            (Self::READ_ONLY, Attr::ReadOnly.into()),
            (Self::WRITE_ONLY, Attr::WriteOnly.into()),
            (Self::NO_ALIAS, Attr::NoAlias.into()),
            (Self::RETURNED, Attr::Returned.into()),
            (Self::NO_UNDEF, Attr::NoUndef.into()),
            (Self::NON_NULL, Attr::NonNull.into()),
        ];
        let width = cx.int_width(cx.scalar_type(ty)).filter(|_| self.contains(Self::THREE_WAY));
        let range = width
            .map(|width| Attribute::Range(Arc::new((ApInt::all_ones(width), ApInt::from_u64(width, 2)))));
        simple.into_iter().filter(|entry| self.contains(entry.0)).map(|entry| entry.1).chain(range).collect()
    }
}
