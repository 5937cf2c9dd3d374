//! The flags of instructions and constant expressions.

use llume_ir::{BinOp, CastOp, Flags, Op};

use super::cursor::Cursor;

const WRAPPING: Flags = Flags::NUW.union(Flags::NSW);

/// The flags that a binary operation or a cast may have.
#[inline]
pub(super) fn allowed_on(op: Op) -> Flags {
    match op {
        Op::Binary(BinOp::Add | BinOp::Sub | BinOp::Mul | BinOp::Shl) | Op::Cast(CastOp::Trunc) => WRAPPING,
        Op::Binary(BinOp::UDiv | BinOp::SDiv | BinOp::LShr | BinOp::AShr) => Flags::EXACT,
        Op::Binary(BinOp::Or) => Flags::DISJOINT,
        Op::Binary(op) if op.is_float() => Flags::FAST,
        Op::Cast(CastOp::ZExt | CastOp::UiToFp) => Flags::NNEG,
        Op::Cast(CastOp::FpTrunc | CastOp::FpExt) => Flags::FAST,
        _ => Flags::empty(),
    }
}

impl Cursor<'_> {
    /// Any number of the flags that are `allowed`, in any order.
    #[inline]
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
