//! The words for sets of flags, which reading and printing share.

use llume_ir::{AllocKind, FpClass};

pub(crate) const ALLOC_KINDS: [(AllocKind, &str); 6] = [
    (AllocKind::ALLOC, "alloc"),
    (AllocKind::REALLOC, "realloc"),
    (AllocKind::FREE, "free"),
    (AllocKind::UNINITIALIZED, "uninitialized"),
    (AllocKind::ZEROED, "zeroed"),
    (AllocKind::ALIGNED, "aligned"),
];

/// A word for several classes comes before the words for its parts.
pub(crate) const FP_CLASSES: [(FpClass, &str); 16] = [
    (FpClass::all(), "all"),
    (FpClass::SNAN.union(FpClass::QNAN), "nan"),
    (FpClass::SNAN, "snan"),
    (FpClass::QNAN, "qnan"),
    (FpClass::NEG_INF.union(FpClass::POS_INF), "inf"),
    (FpClass::NEG_INF, "ninf"),
    (FpClass::POS_INF, "pinf"),
    (FpClass::NEG_ZERO.union(FpClass::POS_ZERO), "zero"),
    (FpClass::NEG_ZERO, "nzero"),
    (FpClass::POS_ZERO, "pzero"),
    (FpClass::NEG_SUBNORMAL.union(FpClass::POS_SUBNORMAL), "sub"),
    (FpClass::NEG_SUBNORMAL, "nsub"),
    (FpClass::POS_SUBNORMAL, "psub"),
    (FpClass::NEG_NORMAL.union(FpClass::POS_NORMAL), "norm"),
    (FpClass::NEG_NORMAL, "nnorm"),
    (FpClass::POS_NORMAL, "pnorm"),
];

/// What a word stands for in one of these tables.
pub(crate) fn meaning<T: Copy>(table: &[(T, &str)], word: &[u8]) -> Option<T> {
    table.iter().find(|known| known.1.as_bytes() == word).map(|known| known.0)
}
