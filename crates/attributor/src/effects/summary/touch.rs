//! What may be done through a pointer: read, write or free.

use llume_ir::{Components, MemoryKind, ModRef};

use crate::program::Call;

bitflags::bitflags! {
    /// What may be done through a pointer.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Touch: u8 {
        const READ = 1;
        const WRITE = 2;
        const READ_WRITE = 3;
        const FREE = 4;
        /// `errno` is written. The C library may have been told that it is behind any pointer that has escaped.
        const WRITE_ERRNO = 8;
    }
}

impl Touch {
    pub(crate) fn freeing(self, may_free: bool) -> Self {
        if may_free { self | Self::FREE } else { self }
    }

    /// What a call may do through the pointers that it is not given.
    pub(crate) fn of_unknown_pointers(call: &Call, may_synchronize: bool, may_free: bool) -> Self {
        let access = if may_synchronize { ModRef::READ_WRITE } else { call.memory.get(MemoryKind::Other) };
        let mut touch = Self::from(access).freeing(may_free);
        touch.set(Self::WRITE_ERRNO, !access.writes() && call.memory.get(MemoryKind::Errno).writes());
        touch
    }

    pub(crate) fn mod_ref(self) -> ModRef {
        ModRef::from_bits_truncate(self.bits())
    }

    /// What can be done with a copy that has these components.
    pub(crate) fn allowed_by(components: Components) -> Self {
        match components & Components::PROVENANCE {
            Components::NONE => Self::empty(),
            Components::READ_PROVENANCE => Self::READ,
            _ => Self::all(),
        }
    }
}

impl From<ModRef> for Touch {
    fn from(access: ModRef) -> Self {
        Self::from_bits_truncate(access.bits())
    }
}
