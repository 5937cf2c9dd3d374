//! The flags of instructions and constant expressions.

use llume_ir::Flags;

use super::cursor::Cursor;

impl Cursor<'_> {
    /// Any number of the flags that are `allowed`, in any order.
    #[inline(always)]
    pub(super) fn flags(&mut self, allowed: Flags) -> Flags {
        let mut flags = Flags::empty();
        loop {
            let (flag, word) = match self.rest() {
                [b'i', b'n', ..] => (Flags::INBOUNDS, "inbounds"),
                [b'n', b'u', b'w', ..] => (Flags::NUW, "nuw"),
                [b'n', b's', b'w', ..] => (Flags::NSW, "nsw"),
                [b'n', b'u', b's', ..] => (Flags::NUSW, "nusw"),
                [b'n', b'n', b'e', ..] => (Flags::NNEG, "nneg"),
                [b'n', b'n', b'a', ..] => (Flags::NNAN, "nnan"),
                [b'n', b'i', ..] => (Flags::NINF, "ninf"),
                [b'n', b's', b'z', ..] => (Flags::NSZ, "nsz"),
                [b'e', b'x', ..] => (Flags::EXACT, "exact"),
                [b'd', b'i', ..] => (Flags::DISJOINT, "disjoint"),
                [b's', b'a', ..] => (Flags::SAMESIGN, "samesign"),
                [b'a', b'r', ..] => (Flags::ARCP, "arcp"),
                [b'c', b'o', ..] => (Flags::CONTRACT, "contract"),
                [b'a', b'f', ..] => (Flags::AFN, "afn"),
                [b'r', b'e', ..] => (Flags::REASSOC, "reassoc"),
                [b'f', b'a', ..] => (Flags::FAST, "fast"),
                _ => return flags,
            };
            if !allowed.contains(flag) || !self.eat_word(word) {
                return flags;
            }
            flags |= flag;
        }
    }
}
