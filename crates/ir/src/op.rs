//! What an instruction does, apart from its operands.

use crate::keyword::keywords;
use crate::{Align, AttrListId, Indices, Name, TypeId};

crate::define_id! {
    /// The tags and lengths of a call's operand bundles, from [`Body::add_bundles`](crate::Body::add_bundles).
    pub struct BundlesId;
}

keywords! {
    /// An operation on two integers or two floats.
    #[non_exhaustive]
    pub enum BinOp {
        Add = "add",
        Sub = "sub",
        Mul = "mul",
        UDiv = "udiv",
        SDiv = "sdiv",
        URem = "urem",
        SRem = "srem",
        Shl = "shl",
        LShr = "lshr",
        AShr = "ashr",
        And = "and",
        Or = "or",
        Xor = "xor",
        FAdd = "fadd",
        FSub = "fsub",
        FMul = "fmul",
        FDiv = "fdiv",
        FRem = "frem",
    }
}

impl BinOp {
    /// Whether this works on floats.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::FAdd | Self::FSub | Self::FMul | Self::FDiv | Self::FRem)
    }

    /// Whether the operands may be swapped.
    pub const fn is_commutative(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul)
    }

    /// Whether this is an integer division or remainder, which some operands make undefined.
    pub const fn is_division(self) -> bool {
        matches!(self, Self::UDiv | Self::SDiv | Self::URem | Self::SRem)
    }

    /// Whether this is a shift.
    pub const fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::LShr | Self::AShr)
    }
}

keywords! {
    /// A conversion to the instruction's type.
    #[non_exhaustive]
    pub enum CastOp {
        Trunc = "trunc",
        ZExt = "zext",
        SExt = "sext",
        FpTrunc = "fptrunc",
        FpExt = "fpext",
        FpToUi = "fptoui",
        FpToSi = "fptosi",
        UiToFp = "uitofp",
        SiToFp = "sitofp",
        PtrToInt = "ptrtoint",
        PtrToAddr = "ptrtoaddr",
        IntToPtr = "inttoptr",
        BitCast = "bitcast",
        AddrSpaceCast = "addrspacecast",
    }
}

keywords! {
    /// The predicate of an `icmp`.
    pub enum IntPredicate {
        Eq = "eq",
        Ne = "ne",
        Ugt = "ugt",
        Uge = "uge",
        Ult = "ult",
        Ule = "ule",
        Sgt = "sgt",
        Sge = "sge",
        Slt = "slt",
        Sle = "sle",
    }
}

impl IntPredicate {
    /// The predicate that holds exactly when this one does not.
    #[must_use]
    pub const fn inverse(self) -> Self {
        use IntPredicate::*;
        [Ne, Eq, Ule, Ult, Uge, Ugt, Sle, Slt, Sge, Sgt][self as usize]
    }

    /// The predicate that says the same of swapped operands.
    #[must_use]
    pub const fn swapped(self) -> Self {
        use IntPredicate::*;
        [Eq, Ne, Ult, Ule, Ugt, Uge, Slt, Sle, Sgt, Sge][self as usize]
    }

    /// Whether this is `eq` or `ne`.
    pub const fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne)
    }

    /// Whether this orders its operands as signed numbers.
    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Sgt | Self::Sge | Self::Slt | Self::Sle)
    }

    /// Whether this holds of equal operands.
    pub const fn holds_when_equal(self) -> bool {
        matches!(self, Self::Eq | Self::Uge | Self::Ule | Self::Sge | Self::Sle)
    }
}

keywords! {
    /// The predicate of an `fcmp`. From the lowest, the bits of its position in [`FloatPredicate::ALL`]
    /// say whether it holds of equal, greater, less and unordered operands.
    pub enum FloatPredicate {
        False = "false",
        Oeq = "oeq",
        Ogt = "ogt",
        Oge = "oge",
        Olt = "olt",
        Ole = "ole",
        One = "one",
        Ord = "ord",
        Uno = "uno",
        Ueq = "ueq",
        Ugt = "ugt",
        Uge = "uge",
        Ult = "ult",
        Ule = "ule",
        Une = "une",
        True = "true",
    }
}

keywords! {
    /// The operation of an `atomicrmw`.
    #[non_exhaustive]
    pub enum RmwOp {
        Xchg = "xchg",
        Add = "add",
        Sub = "sub",
        And = "and",
        Nand = "nand",
        Or = "or",
        Xor = "xor",
        Max = "max",
        Min = "min",
        UMax = "umax",
        UMin = "umin",
        FAdd = "fadd",
        FSub = "fsub",
        FMax = "fmax",
        FMin = "fmin",
        FMaximum = "fmaximum",
        FMinimum = "fminimum",
        UIncWrap = "uinc_wrap",
        UDecWrap = "udec_wrap",
        USubCond = "usub_cond",
        USubSat = "usub_sat",
    }
}

keywords! {
    /// How an atomic operation is ordered. `acquire` and `release` are both stronger than `monotonic`,
    /// but neither is stronger than the other.
    pub enum AtomicOrdering {
        Unordered = "unordered",
        Monotonic = "monotonic",
        Acquire = "acquire",
        Release = "release",
        AcqRel = "acq_rel",
        SeqCst = "seq_cst",
    }
}

bitflags::bitflags! {
    /// The promises and permissions that an instruction can carry.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        /// `nuw`, also on `getelementptr` and `trunc`.
        const NUW = 1;
        /// `nsw`
        const NSW = 1 << 1;
        /// `exact`
        const EXACT = 1 << 2;
        /// `disjoint`
        const DISJOINT = 1 << 3;
        /// `nneg`
        const NNEG = 1 << 4;
        /// `samesign`
        const SAMESIGN = 1 << 5;
        /// `nusw`
        const NUSW = 1 << 6;
        /// `inbounds`, which contains `nusw`: test for it with `contains`.
        const INBOUNDS = 1 << 7 | 1 << 6;
        /// `nnan`
        const NNAN = 1 << 8;
        /// `ninf`
        const NINF = 1 << 9;
        /// `nsz`
        const NSZ = 1 << 10;
        /// `arcp`
        const ARCP = 1 << 11;
        /// `contract`
        const CONTRACT = 1 << 12;
        /// `afn`
        const AFN = 1 << 13;
        /// `reassoc`
        const REASSOC = 1 << 14;
        /// `fast`: all fast-math flags.
        const FAST = 0x7f << 8;
        /// The flags that make the result poison when they are broken.
        const POISON_GENERATING = 0x3ff;
    }
}

/// How a load, store, `cmpxchg` or `atomicrmw` touches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// The alignment that the address must have.
    pub align: Align,
    /// `volatile`
    pub volatile: bool,
    /// The ordering of an atomic access; for `cmpxchg`, on success.
    pub ordering: Option<AtomicOrdering>,
    /// `syncscope`, or `None` for the whole system.
    pub scope: Option<Name>,
}

impl Access {
    /// An access that is neither volatile nor atomic.
    pub const fn plain(align: Align) -> Self {
        Self { align, volatile: false, ordering: None, scope: None }
    }

    /// Whether this is neither volatile nor atomic.
    #[inline]
    pub const fn is_plain(self) -> bool {
        !self.volatile && self.ordering.is_none()
    }

    /// Whether this is not volatile, and at most `unordered`.
    #[inline]
    pub const fn is_unordered(self) -> bool {
        !self.volatile && matches!(self.ordering, None | Some(AtomicOrdering::Unordered))
    }
}

/// What an `alloca` reserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Alloca {
    /// The type of one element.
    pub ty: TypeId,
    /// The alignment of the slot.
    pub align: Align,
    /// `inalloca`
    pub inalloca: bool,
    /// `swifterror`
    pub swifterror: bool,
}

impl Alloca {
    /// An ordinary slot.
    pub const fn new(ty: TypeId, align: Align) -> Self {
        Self { ty, align, inalloca: false, swifterror: false }
    }
}

/// A calling convention, by LLVM's number for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CallingConv(pub u16);

/// The numbers and spellings of the conventions that have one. The rest are written `cc N`.
#[rustfmt::skip]
const CONVENTIONS: &[(u16, &str)] = &[
    (0, "ccc"), (8, "fastcc"), (9, "coldcc"), (10, "ghccc"), (13, "anyregcc"), (14, "preserve_mostcc"),
    (15, "preserve_allcc"), (16, "swiftcc"), (17, "cxx_fast_tlscc"), (18, "tailcc"), (19, "cfguard_checkcc"),
    (20, "swifttailcc"), (21, "preserve_nonecc"), (64, "x86_stdcallcc"), (65, "x86_fastcallcc"),
    (66, "arm_apcscc"), (67, "arm_aapcscc"), (68, "arm_aapcs_vfpcc"), (69, "msp430_intrcc"),
    (70, "x86_thiscallcc"), (71, "ptx_kernel"), (72, "ptx_device"), (75, "spir_func"), (76, "spir_kernel"),
    (77, "intel_ocl_bicc"), (78, "x86_64_sysvcc"), (79, "win64cc"), (80, "x86_vectorcallcc"), (81, "hhvmcc"),
    (82, "hhvm_ccc"), (83, "x86_intrcc"), (84, "avr_intrcc"), (85, "avr_signalcc"), (87, "amdgpu_vs"),
    (88, "amdgpu_gs"), (89, "amdgpu_ps"), (90, "amdgpu_cs"), (91, "amdgpu_kernel"), (92, "x86_regcallcc"),
    (93, "amdgpu_hs"), (95, "amdgpu_ls"), (96, "amdgpu_es"), (97, "aarch64_vector_pcs"),
    (98, "aarch64_sve_vector_pcs"), (100, "amdgpu_gfx"), (102, "aarch64_sme_preservemost_from_x0"),
    (103, "aarch64_sme_preservemost_from_x2"), (104, "amdgpu_cs_chain"), (105, "amdgpu_cs_chain_preserve"),
    (106, "m68k_rtdcc"), (107, "graalcc"), (110, "riscv_vector_cc"), (111, "aarch64_sme_preservemost_from_x1"),
    (112, "riscv_vls_cc(32)"), (113, "riscv_vls_cc(64)"), (114, "riscv_vls_cc(128)"), (115, "riscv_vls_cc(256)"),
    (116, "riscv_vls_cc(512)"), (117, "riscv_vls_cc(1024)"), (118, "riscv_vls_cc(2048)"),
    (119, "riscv_vls_cc(4096)"), (120, "riscv_vls_cc(8192)"), (121, "riscv_vls_cc(16384)"),
    (122, "riscv_vls_cc(32768)"), (123, "riscv_vls_cc(65536)"), (124, "amdgpu_gfx_whole_wave"),
    (125, "cheriot_compartmentcallcc"), (126, "cheriot_compartmentcalleecc"), (127, "cheriot_librarycallcc"),
];

impl CallingConv {
    /// `ccc`
    pub const C: Self = Self(0);
    /// `fastcc`
    pub const FAST: Self = Self(8);
    /// `coldcc`
    pub const COLD: Self = Self(9);
    /// `preserve_mostcc`
    pub const PRESERVE_MOST: Self = Self(14);
    /// `preserve_nonecc`
    pub const PRESERVE_NONE: Self = Self(21);

    /// The spelling in LLVM's text, if there is one.
    pub fn name(self) -> Option<&'static str> {
        CONVENTIONS.iter().find(|known| known.0 == self.0).map(|known| known.1)
    }

    /// The convention with this spelling.
    pub fn from_name(name: &[u8]) -> Option<Self> {
        CONVENTIONS.iter().find(|known| known.1.as_bytes() == name).map(|known| Self(known.0))
    }
}

keywords! {
    /// Which instruction a call is.
    pub enum CallKind {
        Plain = "call",
        Tail = "tail call",
        MustTail = "musttail call",
        NoTail = "notail call",
        Invoke = "invoke",
        CallBr = "callbr",
    }
}

/// A `call`, `invoke` or `callbr`, apart from its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct CallSite {
    /// Which instruction it is.
    pub kind: CallKind,
    /// The function type that it calls with, which need not be the callee's.
    pub signature: TypeId,
    /// The attributes written on the call itself.
    pub attrs: AttrListId,
    /// The convention that it calls with.
    pub calling_conv: CallingConv,
    /// Its operand bundles.
    pub bundles: Option<BundlesId>,
}

impl CallSite {
    /// A plain `call` with no attributes.
    pub const fn new(signature: TypeId) -> Self {
        let (kind, attrs) = (CallKind::Plain, AttrListId::EMPTY);
        Self { kind, signature, attrs, calling_conv: CallingConv::C, bundles: None }
    }
}

/// What an instruction does. Each variant lists its operands; [`View`](crate::View) gives them names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `[]` or `[value]`
    Ret,
    /// `[target]`
    Br,
    /// `[condition, if_true, if_false]`
    CondBr,
    /// `[value, default, (constant, target)...]`
    Switch,
    /// `[address, target...]`
    IndirectBr,
    /// `[exception]`
    Resume,
    /// `[parent, handler...]`, and then the unwind target if it has one.
    CatchSwitch {
        /// Whether it unwinds to a block, and not to the caller.
        has_unwind_target: bool,
    },
    /// `[pad, target]`
    CatchRet,
    /// `[pad]` or `[pad, unwind_target]`
    CleanupRet,
    /// `[]`
    Unreachable,
    /// `[callee, argument..., bundle operand...]`, and then `[normal, unwind]` for an `invoke` or
    /// `[fallthrough, indirect...]` for a `callbr`. An ordinary value that is passed for a `metadata`
    /// parameter stands for itself wrapped as metadata.
    Call(CallSite),
    /// `[value]`
    FNeg,
    /// `[lhs, rhs]`
    Binary(BinOp),
    /// `[value]`
    Cast(CastOp),
    /// `[lhs, rhs]`
    ICmp(IntPredicate),
    /// `[lhs, rhs]`
    FCmp(FloatPredicate),
    /// `[condition, if_true, if_false]`
    Select,
    /// `[value]`
    Freeze,
    /// `[(value, block)...]`
    Phi,
    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[lhs, rhs, mask]`
    ShuffleVector,
    /// `[aggregate]`
    ExtractValue(Indices),
    /// `[aggregate, element]`
    InsertValue(Indices),
    /// `[count]`, which is `i32 1` where the text has none.
    Alloca(Alloca),
    /// `[pointer]`
    Load(Access),
    /// `[value, pointer]`
    Store(Access),
    /// `[]`
    Fence {
        /// Its ordering.
        ordering: AtomicOrdering,
        /// `syncscope`, or `None` for the whole system.
        scope: Option<Name>,
    },
    /// `[pointer, expected, new]`
    CmpXchg {
        /// The access, with the ordering on success.
        access: Access,
        /// The ordering on failure.
        failure: AtomicOrdering,
        /// `weak`
        weak: bool,
    },
    /// `[pointer, value]`
    AtomicRmw(RmwOp, Access),
    /// `[base, index...]`, over this source element type.
    Gep(TypeId),
    /// `[list]`
    VaArg,
    /// `[clause...]`. A clause of array type is a `filter`, and any other a `catch`.
    LandingPad {
        /// `cleanup`
        cleanup: bool,
    },
    /// `[catchswitch, argument...]`
    CatchPad,
    /// `[parent, argument...]`
    CleanupPad,
}

impl Op {
    /// The opcode in LLVM's text.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Ret => "ret",
            Self::Br | Self::CondBr => "br",
            Self::Switch => "switch",
            Self::IndirectBr => "indirectbr",
            Self::Resume => "resume",
            Self::CatchSwitch { .. } => "catchswitch",
            Self::CatchRet => "catchret",
            Self::CleanupRet => "cleanupret",
            Self::Unreachable => "unreachable",
            Self::Call(CallSite { kind: kind @ (CallKind::Invoke | CallKind::CallBr), .. }) => kind.name(),
            Self::Call(_) => "call",
            Self::FNeg => "fneg",
            Self::Binary(op) => op.name(),
            Self::Cast(op) => op.name(),
            Self::ICmp(_) => "icmp",
            Self::FCmp(_) => "fcmp",
            Self::Select => "select",
            Self::Freeze => "freeze",
            Self::Phi => "phi",
            Self::ExtractElement => "extractelement",
            Self::InsertElement => "insertelement",
            Self::ShuffleVector => "shufflevector",
            Self::ExtractValue(_) => "extractvalue",
            Self::InsertValue(_) => "insertvalue",
            Self::Alloca(_) => "alloca",
            Self::Load(_) => "load",
            Self::Store(_) => "store",
            Self::Fence { .. } => "fence",
            Self::CmpXchg { .. } => "cmpxchg",
            Self::AtomicRmw(..) => "atomicrmw",
            Self::Gep(_) => "getelementptr",
            Self::VaArg => "va_arg",
            Self::LandingPad { .. } => "landingpad",
            Self::CatchPad => "catchpad",
            Self::CleanupPad => "cleanuppad",
        }
    }

    /// Whether this ends a block.
    #[inline(always)]
    pub const fn is_terminator(&self) -> bool {
        matches!(
            self,
            Self::Ret
                | Self::Br
                | Self::CondBr
                | Self::Switch
                | Self::IndirectBr
                | Self::Resume
                | Self::CatchSwitch { .. }
                | Self::CatchRet
                | Self::CleanupRet
                | Self::Unreachable
                | Self::Call(CallSite { kind: CallKind::Invoke | CallKind::CallBr, .. })
        )
    }

    /// Whether this receives an exception, and so must come first after its block's phis.
    #[inline]
    pub const fn is_pad(&self) -> bool {
        matches!(self, Self::LandingPad { .. } | Self::CatchPad | Self::CleanupPad | Self::CatchSwitch { .. })
    }

    /// Whether this is a phi.
    #[inline]
    pub const fn is_phi(&self) -> bool {
        matches!(self, Self::Phi)
    }
}
