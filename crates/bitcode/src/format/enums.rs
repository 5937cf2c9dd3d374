//! The numbers of the IR's enums and flags.

use llume_ir::{
    AtomicOrdering, BinOp, CastOp, CodeModel, ComdatSelection, DebugRecordKind, DllStorage, Flags, FloatKind,
    FloatPredicate, IntPredicate, Linkage, Op, RmwOp, TlsModel, UnnamedAddr, UwTable, Visibility,
};

use super::codes::{function, ty};
use crate::fault::{Decoded, Fault};

/// An enum whose variants each have a number in bitcode.
pub(crate) trait Numbered: Copy + PartialEq + 'static {
    /// What a message calls it.
    const WHAT: &str;
    const NUMBERS: &[(Self, u32)];

    #[inline]
    fn number(self) -> u32 {
        Self::NUMBERS.iter().find(|entry| entry.0 == self).expect("every variant has a number").1
    }

    #[inline]
    fn encode(self) -> u64 {
        self.number().into()
    }

    #[inline]
    fn find(number: u64) -> Option<Self> {
        Self::NUMBERS.iter().find(|entry| u64::from(entry.1) == number).map(|entry| entry.0)
    }

    #[inline]
    fn decode(number: u64) -> Decoded<Self> {
        Self::find(number).ok_or_else(|| unknown(Self::WHAT, number))
    }

    /// For an enum whose numbers leave zero for "none".
    #[inline]
    fn decode_optional(number: u64) -> Decoded<Option<Self>> {
        (number != 0).then(|| Self::decode(number)).transpose()
    }
}

#[cold]
fn unknown(what: &str, number: u64) -> Fault {
    Fault::new(format!("{number} is not the number of {what} in LLVM 22"))
}

/// The number of a variant, or zero for none.
#[inline]
pub(crate) fn encode_optional(variant: Option<impl Numbered>) -> u64 {
    variant.map_or(0, Numbered::encode)
}

macro_rules! numbered {
    ($($ty:ident, $what:literal { $($variant:ident = $number:expr),* $(,)? })*) => {
        $(impl Numbered for $ty {
            const WHAT: &str = $what;
            const NUMBERS: &[(Self, u32)] = &[$((Self::$variant, $number)),*];
        })*

        #[test]
        fn every_variant_has_a_number() {
            $(assert_eq!($ty::NUMBERS.len(), $ty::ALL.len(), $what);)*
        }
    };
}
pub(super) use numbered;

numbered! {
    // Integer operations come first, so those are what a shared number decodes to.
    BinOp, "a binary operation" {
        Add = 0, Sub = 1, Mul = 2, UDiv = 3, SDiv = 4, URem = 5, SRem = 6, Shl = 7, LShr = 8, AShr = 9, And = 10,
        Or = 11, Xor = 12, FAdd = 0, FSub = 1, FMul = 2, FDiv = 4, FRem = 6,
    }
    CastOp, "a cast" {
        Trunc = 0, ZExt = 1, SExt = 2, FpToUi = 3, FpToSi = 4, UiToFp = 5, SiToFp = 6, FpTrunc = 7, FpExt = 8,
        PtrToInt = 9, IntToPtr = 10, BitCast = 11, AddrSpaceCast = 12, PtrToAddr = 13,
    }
    IntPredicate, "a predicate" {
        Eq = 32, Ne = 33, Ugt = 34, Uge = 35, Ult = 36, Ule = 37, Sgt = 38, Sge = 39, Slt = 40, Sle = 41,
    }
    FloatPredicate, "a predicate" {
        False = 0, Oeq = 1, Ogt = 2, Oge = 3, Olt = 4, Ole = 5, One = 6, Ord = 7, Uno = 8, Ueq = 9, Ugt = 10,
        Uge = 11, Ult = 12, Ule = 13, Une = 14, True = 15,
    }
    RmwOp, "an atomic operation" {
        Xchg = 0, Add = 1, Sub = 2, And = 3, Nand = 4, Or = 5, Xor = 6, Max = 7, Min = 8, UMax = 9, UMin = 10,
        FAdd = 11, FSub = 12, FMax = 13, FMin = 14, UIncWrap = 15, UDecWrap = 16, USubCond = 17, USubSat = 18,
        FMaximum = 19, FMinimum = 20,
    }
    AtomicOrdering, "an ordering" {
        Unordered = 1, Monotonic = 2, Acquire = 3, Release = 4, AcqRel = 5, SeqCst = 6,
    }
    Linkage, "a linkage" {
        External = 0, Appending = 2, Internal = 3, ExternWeak = 7, Common = 8, Private = 9,
        AvailableExternally = 12, Weak = 16, WeakOdr = 17, LinkOnce = 18, LinkOnceOdr = 19,
    }
    Visibility, "a visibility" { Default = 0, Hidden = 1, Protected = 2 }
    DllStorage, "a DLL storage class" { Import = 1, Export = 2 }
    TlsModel, "a thread-local model" { GeneralDynamic = 1, LocalDynamic = 2, InitialExec = 3, LocalExec = 4 }
    UnnamedAddr, "a kind of unnamed address" { Everywhere = 1, InModule = 2 }
    CodeModel, "a code model" { Tiny = 1, Small = 2, Kernel = 3, Medium = 4, Large = 5 }
    ComdatSelection, "a comdat selection" { Any = 1, ExactMatch = 2, Largest = 3, NoDeduplicate = 4, SameSize = 5 }
    UwTable, "a kind of unwind table" { Sync = 1, Async = 2 }
    FloatKind, "a type" {
        Half = ty::HALF, BFloat = ty::BFLOAT, Float = ty::FLOAT, Double = ty::DOUBLE, X86Fp80 = ty::X86_FP80,
        Fp128 = ty::FP128, PpcFp128 = ty::PPC_FP128,
    }
    DebugRecordKind, "a debug record" {
        Value = function::DEBUG_VALUE, Declare = function::DEBUG_DECLARE, Assign = function::DEBUG_ASSIGN,
        Label = function::DEBUG_LABEL, DeclareValue = function::DEBUG_DECLARE_VALUE,
    }
}

/// The operation with this number on floats.
pub(crate) fn decode_float_operation(number: u64) -> Decoded<BinOp> {
    let found = BinOp::NUMBERS.iter().find(|entry| entry.0.is_float() && u64::from(entry.1) == number);
    found.map(|entry| entry.0).ok_or_else(|| unknown("an operation on floats", number))
}

/// The flag that each bit stands for on this operation, from the lowest.
#[inline]
fn flag_bits(op: Op) -> &'static [Flags] {
    const WRAPPING: Flags = Flags::NUW.union(Flags::NSW);
    const ADDRESSING: Flags = Flags::INBOUNDS.union(Flags::NUW);
    const UNUSED: Flags = Flags::empty();
    match op.allowed_flags() {
        WRAPPING => &[Flags::NUW, Flags::NSW],
        ADDRESSING => &[Flags::INBOUNDS, Flags::NUSW, Flags::NUW],
        Flags::EXACT => &[Flags::EXACT],
        Flags::DISJOINT => &[Flags::DISJOINT],
        Flags::NNEG => &[Flags::NNEG],
        Flags::SAMESIGN => &[Flags::SAMESIGN],
        Flags::FAST => &[
            UNUSED,
            Flags::NNAN,
            Flags::NINF,
            Flags::NSZ,
            Flags::ARCP,
            Flags::CONTRACT,
            Flags::AFN,
            Flags::REASSOC,
        ],
        _ => &[],
    }
}

#[inline]
pub(crate) fn encode_flags(op: Op, flags: Flags) -> u64 {
    if flags.is_empty() {
        return 0;
    }
    let is_set = |flag: Flags| !flag.is_empty() && flags.contains(flag);
    flag_bits(op).iter().rev().fold(0, |bits, &flag| bits << 1 | u64::from(is_set(flag)))
}

/// As in LLVM, a bit that means nothing is ignored: without a flag, an instruction only promises less.
#[inline]
pub(crate) fn decode_flags(op: Op, bits: u64) -> Flags {
    if bits == 0 {
        return Flags::empty();
    }
    flag_bits(op).iter().enumerate().filter(|(bit, _)| bits >> bit & 1 != 0).map(|(_, &flag)| flag).collect()
}
