//! The argument of `memory(...)`.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign};

use crate::keyword::keywords;

bitflags::bitflags! {
    /// Whether memory may be read, written, both or neither.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ModRef: u8 {
        /// Neither.
        const NONE = 0;
        /// May be read.
        const READ = 1;
        /// May be written.
        const WRITE = 2;
        /// Both.
        const READ_WRITE = 3;
    }
}

impl ModRef {
    /// Whether memory may be read.
    #[inline]
    pub const fn reads(self) -> bool {
        self.contains(Self::READ)
    }

    /// Whether memory may be written.
    #[inline]
    pub const fn writes(self) -> bool {
        self.contains(Self::WRITE)
    }
}

keywords! {
    /// A kind of memory that `memory(...)` tells apart. `other` is never written: it is the default.
    #[non_exhaustive]
    pub enum MemoryKind {
        Argument = "argmem",
        Inaccessible = "inaccessiblemem",
        Errno = "errnomem",
        Other = "other",
        Target0 = "target_mem0",
        Target1 = "target_mem1",
    }
}

/// What may be done to each [`MemoryKind`]. `|` is what either allows, and `&` what both do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEffects(u16);

impl MemoryEffects {
    /// `memory(none)`
    pub const NONE: Self = Self(0);
    /// `memory(readwrite)`, which is what no attribute means.
    pub const ANY: Self = Self::everywhere(ModRef::READ_WRITE);

    /// The same access to every kind.
    #[inline]
    pub const fn everywhere(access: ModRef) -> Self {
        Self(access.bits() as u16 * 0x555)
    }

    /// Access to one kind, and none to the rest.
    #[inline]
    pub const fn only(kind: MemoryKind, access: ModRef) -> Self {
        Self((access.bits() as u16) << (2 * kind as u16))
    }

    /// The access to one kind.
    #[inline]
    pub const fn get(self, kind: MemoryKind) -> ModRef {
        ModRef::from_bits_truncate((self.0 >> (2 * kind as u16)) as u8)
    }

    /// These effects with the access to one kind replaced.
    #[inline]
    #[must_use]
    pub const fn with(self, kind: MemoryKind, access: ModRef) -> Self {
        Self(self.0 & !Self::only(kind, ModRef::READ_WRITE).0 | Self::only(kind, access).0)
    }

    /// The access to all kinds together.
    #[inline]
    pub const fn overall(self) -> ModRef {
        let reads = self.0 & Self::everywhere(ModRef::READ).0 != 0;
        let writes = self.0 & Self::everywhere(ModRef::WRITE).0 != 0;
        ModRef::from_bits_truncate(reads as u8 | (writes as u8) << 1)
    }

    /// Whether a function with these effects can learn of another thread's progress. It has to read
    /// memory that is not its thread's own, and to write or wait as well: one that only reads and is
    /// sure to return is `pure`, so repeated calls of it may be merged.
    #[inline]
    pub const fn allows_synchronization(self, will_return: bool) -> bool {
        let access = self.with(MemoryKind::Errno, ModRef::NONE).overall();
        access.reads() && (access.writes() || !will_return)
    }
}

impl BitOr for MemoryEffects {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for MemoryEffects {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOrAssign for MemoryEffects {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAndAssign for MemoryEffects {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}
