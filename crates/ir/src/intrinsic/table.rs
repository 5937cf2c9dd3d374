//! One row for each target-independent intrinsic of LLVM 22, sorted by name: its attributes, parameters and results.

use super::shape::Operand;
use super::shape::Shape::*;
use super::traits::{FunctionTraits, OperandTraits};

/// What is fixed about one intrinsic.
pub(super) struct Row {
    pub(super) intrinsic: Intrinsic,
    pub(super) name: &'static str,
    pub(super) traits: FunctionTraits,
    pub(super) params: &'static [Operand],
    pub(super) results: &'static [Operand],
}

macro_rules! intrinsics {
    (@slots $($shape:ident $(($argument:literal))? $(: $traits:ident)?),*) => {
        &[$(Operand { shape: $shape $(($argument))?, traits: OperandTraits::empty()$(.union(OperandTraits::$traits))? }),*]
    };
    ($($variant:ident $name:literal [$($traits:ident)*] ($($params:tt)*) -> ($($results:tt)*);)*) => {
        /// A function whose name starts with `llvm.` and whose meaning is LLVM's to give.
        ///
        /// A variant is the name in camel case, without `llvm.` and `experimental.`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Intrinsic {
            $(#[doc = concat!("`llvm.", $name, "`")] $variant,)*
            /// An intrinsic of one target, or an unknown one. Only its declaration says what it may do.
            Other,
        }

        pub(super) static ROWS: &[Row] = &[$(Row {
            intrinsic: Intrinsic::$variant,
            name: $name,
            traits: FunctionTraits::empty()$(.union(FunctionTraits::$traits))*,
            params: intrinsics!(@slots $($params)*),
            results: intrinsics!(@slots $($results)*),
        }),*];
    };
}

intrinsics! {
    Abs "abs" [PURE] (Same(0), I1: IMMEDIATE) -> (AnyInt);
    Acos "acos" [PURE] (Same(0)) -> (AnyFloat);
    AddressOfReturnAddress "addressofreturnaddress" [TAME NO_MEMORY] () -> (AnyPtr);
    AdjustTrampoline "adjust.trampoline" [TAME ARG_READ] (Ptr) -> (Ptr);
    AllocTokenId "alloc.token.id" [TAME NO_MEMORY] (Metadata) -> (AnyInt: NO_UNDEF);
    AllowRuntimeCheck "allow.runtime.check" [TAME HIDDEN] (Metadata) -> (I1: NO_UNDEF);
    AllowSanitizeAddress "allow.sanitize.address" [TAME HIDDEN] () -> (I1: NO_UNDEF);
    AllowSanitizeHwaddress "allow.sanitize.hwaddress" [TAME HIDDEN] () -> (I1: NO_UNDEF);
    AllowSanitizeMemory "allow.sanitize.memory" [TAME HIDDEN] () -> (I1: NO_UNDEF);
    AllowSanitizeThread "allow.sanitize.thread" [TAME HIDDEN] () -> (I1: NO_UNDEF);
    AllowUbsanCheck "allow.ubsan.check" [TAME HIDDEN] (I8: IMMEDIATE) -> (I1: NO_UNDEF);
    Annotation "annotation" [TAME HIDDEN] (Same(0), AnyPtr, Same(1), I32) -> (AnyInt);
    ArithmeticFence "arithmetic.fence" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    AsanCheckMemaccess "asan.check.memaccess" [NO_UNWIND] (Ptr, I32: IMMEDIATE) -> ();
    Asin "asin" [PURE] (Same(0)) -> (AnyFloat);
    Assume "assume" [TAME HIDDEN_WRITE] (I1: NO_UNDEF) -> ();
    Atan "atan" [PURE] (Same(0)) -> (AnyFloat);
    Atan2 "atan2" [PURE] (Same(0), Same(0)) -> (AnyFloat);
    BitReverse "bitreverse" [PURE NO_POISON] (Same(0)) -> (AnyInt);
    Bswap "bswap" [PURE NO_POISON] (Same(0)) -> (AnyInt);
    CallPreallocatedArg "call.preallocated.arg" [TAME] (Token, I32: IMMEDIATE) -> (Ptr);
    CallPreallocatedSetup "call.preallocated.setup" [TAME] (I32: IMMEDIATE) -> (Token);
    CallPreallocatedTeardown "call.preallocated.teardown" [TAME] (Token) -> ();
    CallbrLandingpad "callbr.landingpad" [NO_MERGE NO_UNWIND] (Same(0)) -> (Any);
    Canonicalize "canonicalize" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Ceil "ceil" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    ClearCache "clear_cache" [NO_UNWIND] (Ptr, Ptr) -> ();
    Clmul "clmul" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    CodeviewAnnotation "codeview.annotation" [TAME HIDDEN NO_DUPLICATE] (Metadata) -> ();
    ConvertFromFp16 "convert.from.fp16" [TAME NO_MEMORY] (I16) -> (AnyFloat);
    ConvertToFp16 "convert.to.fp16" [TAME NO_MEMORY] (AnyFloat) -> (I16);
    Copysign "copysign" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    CoroAlign "coro.align" [NO_MEMORY NO_UNWIND] () -> (AnyInt);
    CoroAlloc "coro.alloc" [NO_UNWIND] (Token) -> (I1);
    CoroAllocaAlloc "coro.alloca.alloc" [NO_UNWIND] (AnyInt, I32) -> (Token);
    CoroAllocaFree "coro.alloca.free" [NO_UNWIND] (Token) -> ();
    CoroAllocaGet "coro.alloca.get" [NO_UNWIND] (Token) -> (Ptr);
    CoroAsyncContextAlloc "coro.async.context.alloc" [NO_UNWIND] (Ptr, Ptr) -> (Ptr);
    CoroAsyncContextDealloc "coro.async.context.dealloc" [NO_UNWIND] (Ptr) -> ();
    CoroAsyncResume "coro.async.resume" [NO_MERGE NO_UNWIND] () -> (Ptr);
    CoroAsyncSizeReplace "coro.async.size.replace" [NO_UNWIND] (Ptr, Ptr) -> ();
    CoroAwaitSuspendBool "coro.await.suspend.bool" [] (Ptr, Ptr, Ptr) -> (I1);
    CoroAwaitSuspendHandle "coro.await.suspend.handle" [] (Ptr, Ptr, Ptr) -> ();
    CoroAwaitSuspendVoid "coro.await.suspend.void" [] (Ptr, Ptr, Ptr) -> ();
    CoroBegin "coro.begin" [NO_UNWIND] (Token, Ptr: WRITE_ONLY) -> (Ptr);
    CoroBeginCustomAbi "coro.begin.custom.abi" [NO_UNWIND] (Token, Ptr: WRITE_ONLY, I32) -> (Ptr);
    CoroDestroy "coro.destroy" [] (Ptr) -> ();
    CoroDone "coro.done" [ARG NO_UNWIND] (Ptr: READ) -> (I1);
    CoroEnd "coro.end" [NO_UNWIND] (Ptr, I1, Token) -> ();
    CoroEndAsync "coro.end.async" [NO_UNWIND] (Ptr, I1, Varargs) -> ();
    CoroEndResults "coro.end.results" [NO_UNWIND] (Varargs) -> (Token);
    CoroFrame "coro.frame" [NO_MEMORY NO_UNWIND] () -> (Ptr);
    CoroFree "coro.free" [ARG_READ NO_UNWIND] (Token, Ptr: READ) -> (Ptr);
    CoroId "coro.id" [TAME ARG_READ] (I32, Ptr: READ_NONE, Ptr: READ, Ptr) -> (Token);
    CoroIdAsync "coro.id.async" [NO_UNWIND] (I32, I32, I32, Ptr) -> (Token);
    CoroIdRetcon "coro.id.retcon" [NO_UNWIND] (I32, I32, Ptr, Ptr, Ptr, Ptr) -> (Token);
    CoroIdRetconOnce "coro.id.retcon.once" [NO_UNWIND] (I32, I32, Ptr, Ptr, Ptr, Ptr) -> (Token);
    CoroIsInRamp "coro.is_in_ramp" [NO_MEMORY NO_UNWIND] () -> (I1);
    CoroNoop "coro.noop" [NO_MEMORY NO_UNWIND] () -> (Ptr);
    CoroPrepareAsync "coro.prepare.async" [NO_MEMORY NO_UNWIND] (Ptr) -> (Ptr);
    CoroPrepareRetcon "coro.prepare.retcon" [NO_MEMORY NO_UNWIND] (Ptr) -> (Ptr);
    CoroPromise "coro.promise" [NO_MEMORY NO_UNWIND] (Ptr: UNCAPTURED, I32, I1) -> (Ptr);
    CoroResume "coro.resume" [] (Ptr) -> ();
    CoroSave "coro.save" [NO_MERGE NO_UNWIND] (Ptr) -> (Token);
    CoroSize "coro.size" [NO_MEMORY NO_UNWIND] () -> (AnyInt);
    CoroSubfnAddr "coro.subfn.addr" [TAME ARG_READ] (Ptr: READ, I8) -> (Ptr);
    CoroSuspend "coro.suspend" [NO_UNWIND] (Token, I1) -> (I8);
    CoroSuspendAsync "coro.suspend.async" [NO_MERGE NO_UNWIND] (I32, Ptr, Ptr, Varargs) -> (Any);
    CoroSuspendRetcon "coro.suspend.retcon" [NO_UNWIND] (Varargs) -> (Any);
    Cos "cos" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Cosh "cosh" [PURE] (Same(0)) -> (AnyFloat);
    Ctlz "ctlz" [PURE] (Same(0), I1: IMMEDIATE) -> (AnyInt);
    Ctpop "ctpop" [PURE NO_POISON] (Same(0)) -> (AnyInt);
    Cttz "cttz" [PURE] (Same(0), I1: IMMEDIATE) -> (AnyInt);
    DbgAssign "dbg.assign" [PURE] (Metadata, Metadata, Metadata, Metadata, Metadata, Metadata) -> ();
    DbgDeclare "dbg.declare" [PURE] (Metadata, Metadata, Metadata) -> ();
    DbgLabel "dbg.label" [PURE] (Metadata) -> ();
    DbgValue "dbg.value" [PURE] (Metadata, Metadata, Metadata) -> ();
    DebugTrap "debugtrap" [NO_UNWIND] () -> ();
    DoNothing "donothing" [TAME NO_MEMORY] () -> ();
    EhDwarfCfa "eh.dwarf.cfa" [NO_UNWIND] (I32) -> (Ptr);
    EhExceptioncode "eh.exceptioncode" [NO_MEMORY NO_UNWIND] (Token) -> (I32);
    EhExceptionpointer "eh.exceptionpointer" [NO_MEMORY NO_UNWIND] (Token) -> (AnyPtr);
    EhRecoverfp "eh.recoverfp" [TAME NO_MEMORY] (Ptr, Ptr) -> (Ptr);
    EhReturnI32 "eh.return.i32" [NO_UNWIND] (I32, Ptr) -> ();
    EhReturnI64 "eh.return.i64" [NO_UNWIND] (I64, Ptr) -> ();
    EhSjljCallsite "eh.sjlj.callsite" [NO_MEMORY NO_UNWIND] (I32: IMMEDIATE) -> ();
    EhSjljFunctioncontext "eh.sjlj.functioncontext" [NO_UNWIND] (Ptr) -> ();
    EhSjljLongjmp "eh.sjlj.longjmp" [NO_RETURN NO_UNWIND] (Ptr) -> ();
    EhSjljLsda "eh.sjlj.lsda" [NO_MEMORY NO_UNWIND] () -> (Ptr);
    EhSjljSetjmp "eh.sjlj.setjmp" [NO_UNWIND] (Ptr) -> (I32);
    EhSjljSetupDispatch "eh.sjlj.setup.dispatch" [NO_UNWIND] () -> ();
    EhTypeidFor "eh.typeid.for" [NO_MEMORY NO_UNWIND] (AnyPtr) -> (I32);
    EhUnwindInit "eh.unwind.init" [NO_UNWIND] () -> ();
    Exp "exp" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Exp10 "exp10" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Exp2 "exp2" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Expect "expect" [TAME NO_MEMORY] (Same(0), Same(0)) -> (AnyInt);
    ExpectWithProbability "expect.with.probability" [TAME NO_MEMORY]
        (Same(0), Same(0), Double: IMMEDIATE) -> (AnyInt);
    ConstrainedAcos "experimental.constrained.acos" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedAsin "experimental.constrained.asin" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedAtan "experimental.constrained.atan" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedAtan2 "experimental.constrained.atan2" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedCeil "experimental.constrained.ceil" [TAME HIDDEN STRICT_FP] (Same(0), Metadata) -> (AnyFloat);
    ConstrainedCos "experimental.constrained.cos" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedCosh "experimental.constrained.cosh" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedExp "experimental.constrained.exp" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedExp2 "experimental.constrained.exp2" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFadd "experimental.constrained.fadd" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFcmp "experimental.constrained.fcmp" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Same(0), Metadata, Metadata) -> (Mask(0));
    ConstrainedFcmps "experimental.constrained.fcmps" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Same(0), Metadata, Metadata) -> (Mask(0));
    ConstrainedFdiv "experimental.constrained.fdiv" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFloor "experimental.constrained.floor" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata) -> (AnyFloat);
    ConstrainedFma "experimental.constrained.fma" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFmul "experimental.constrained.fmul" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFmuladd "experimental.constrained.fmuladd" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFpext "experimental.constrained.fpext" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata) -> (AnyFloat);
    ConstrainedFptosi "experimental.constrained.fptosi" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata) -> (AnyInt);
    ConstrainedFptoui "experimental.constrained.fptoui" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata) -> (AnyInt);
    ConstrainedFptrunc "experimental.constrained.fptrunc" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata, Metadata) -> (AnyFloat);
    ConstrainedFrem "experimental.constrained.frem" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedFsub "experimental.constrained.fsub" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedLdexp "experimental.constrained.ldexp" [TAME HIDDEN STRICT_FP]
        (Same(0), AnyInt, Metadata, Metadata) -> (AnyFloat);
    ConstrainedLlrint "experimental.constrained.llrint" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata, Metadata) -> (AnyInt);
    ConstrainedLlround "experimental.constrained.llround" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata) -> (AnyInt);
    ConstrainedLog "experimental.constrained.log" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedLog10 "experimental.constrained.log10" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedLog2 "experimental.constrained.log2" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedLrint "experimental.constrained.lrint" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata, Metadata) -> (AnyInt);
    ConstrainedLround "experimental.constrained.lround" [TAME HIDDEN STRICT_FP]
        (AnyFloat, Metadata) -> (AnyInt);
    ConstrainedMaximum "experimental.constrained.maximum" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata) -> (AnyFloat);
    ConstrainedMaxnum "experimental.constrained.maxnum" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata) -> (AnyFloat);
    ConstrainedMinimum "experimental.constrained.minimum" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata) -> (AnyFloat);
    ConstrainedMinnum "experimental.constrained.minnum" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata) -> (AnyFloat);
    ConstrainedNearbyint "experimental.constrained.nearbyint" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedPow "experimental.constrained.pow" [TAME HIDDEN STRICT_FP]
        (Same(0), Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedPowi "experimental.constrained.powi" [TAME HIDDEN STRICT_FP]
        (Same(0), I32, Metadata, Metadata) -> (AnyFloat);
    ConstrainedRint "experimental.constrained.rint" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedRound "experimental.constrained.round" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata) -> (AnyFloat);
    ConstrainedRoundeven "experimental.constrained.roundeven" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata) -> (AnyFloat);
    ConstrainedSin "experimental.constrained.sin" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedSinh "experimental.constrained.sinh" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedSitofp "experimental.constrained.sitofp" [TAME HIDDEN STRICT_FP]
        (AnyInt, Metadata, Metadata) -> (AnyFloat);
    ConstrainedSqrt "experimental.constrained.sqrt" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedTan "experimental.constrained.tan" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedTanh "experimental.constrained.tanh" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata, Metadata) -> (AnyFloat);
    ConstrainedTrunc "experimental.constrained.trunc" [TAME HIDDEN STRICT_FP]
        (Same(0), Metadata) -> (AnyFloat);
    ConstrainedUitofp "experimental.constrained.uitofp" [TAME HIDDEN STRICT_FP]
        (AnyInt, Metadata, Metadata) -> (AnyFloat);
    ConvergenceAnchor "experimental.convergence.anchor" [TAME CONVERGENT NO_MEMORY] () -> (Token);
    ConvergenceEntry "experimental.convergence.entry" [TAME CONVERGENT NO_MEMORY] () -> (Token);
    ConvergenceLoop "experimental.convergence.loop" [TAME CONVERGENT NO_MEMORY] () -> (Token);
    CttzElts "experimental.cttz.elts" [PURE] (AnyVector, I1: IMMEDIATE) -> (AnyInt);
    Deoptimize "experimental.deoptimize" [] (Varargs) -> (Any);
    GcGetPointerBase "experimental.gc.get.pointer.base" [TAME NO_MEMORY] (AnyPtr: UNUSED) -> (AnyPtr);
    GcGetPointerOffset "experimental.gc.get.pointer.offset" [TAME NO_MEMORY] (AnyPtr: UNUSED) -> (I64);
    GcRelocate "experimental.gc.relocate" [TAME NO_MEMORY] (Token, I32: IMMEDIATE, I32: IMMEDIATE) -> (Any);
    GcResult "experimental.gc.result" [TAME NO_MEMORY] (Token) -> (Any);
    GcStatepoint "experimental.gc.statepoint" []
        (I64: IMMEDIATE, I32: IMMEDIATE, AnyPtr, I32: IMMEDIATE, I32: IMMEDIATE, Varargs) -> (Token);
    GetVectorLength "experimental.get.vector.length" [PURE] (AnyInt, I32: IMMEDIATE, I1: IMMEDIATE) -> (I32);
    Guard "experimental.guard" [] (I1, Varargs) -> ();
    MemsetPattern "experimental.memset.pattern" [VOLATILE ARG_WRITE]
        (AnyPtr: WRITTEN, Any, AnyInt, I1: IMMEDIATE) -> ();
    NoaliasScopeDecl "experimental.noalias.scope.decl" [TAME HIDDEN] (Metadata) -> ();
    Patchpoint "experimental.patchpoint" []
        (I64: IMMEDIATE, I32: IMMEDIATE, Ptr, I32: IMMEDIATE, Varargs) -> (Any);
    PatchpointVoid "experimental.patchpoint.void" []
        (I64: IMMEDIATE, I32: IMMEDIATE, Ptr, I32: IMMEDIATE, Varargs) -> ();
    Stackmap "experimental.stackmap" [NO_CALLBACK NO_FREE NO_SYNC WILL_RETURN]
        (I64: IMMEDIATE, I32: IMMEDIATE, Varargs) -> ();
    VectorCompress "experimental.vector.compress" [TAME NO_MEMORY] (Same(0), Mask(0), Same(0)) -> (AnyVector);
    VectorExtractLastActive "experimental.vector.extract.last.active" [PURE]
        (AnyVector, Mask(0), Element(0)) -> (Element(0));
    VectorHistogramAdd "experimental.vector.histogram.add" [TAME ARG] (AnyVector, AnyInt, Mask(0)) -> ();
    VectorHistogramUAddSat "experimental.vector.histogram.uadd.sat" [TAME ARG]
        (AnyVector, AnyInt, Mask(0)) -> ();
    VectorHistogramUMax "experimental.vector.histogram.umax" [TAME ARG] (AnyVector, AnyInt, Mask(0)) -> ();
    VectorHistogramUMin "experimental.vector.histogram.umin" [TAME ARG] (AnyVector, AnyInt, Mask(0)) -> ();
    VectorMatch "experimental.vector.match" [PURE] (AnyVector, AnyVector, Mask(0)) -> (Mask(0));
    VpReverse "experimental.vp.reverse" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpSplice "experimental.vp.splice" [PURE]
        (Same(0), Same(0), I32: IMMEDIATE, Mask(0), I32, I32) -> (AnyVector);
    VpStridedLoad "experimental.vp.strided.load" [TAME ARG_READ]
        (AnyPtr: UNCAPTURED, AnyInt, Mask(0), I32) -> (AnyVector);
    VpStridedStore "experimental.vp.strided.store" [TAME ARG_WRITE]
        (AnyVector, AnyPtr: UNCAPTURED, AnyInt, Mask(0), I32) -> ();
    WidenableCondition "experimental.widenable.condition" [TAME HIDDEN SPECULATABLE] () -> (I1: NO_UNDEF);
    Fabs "fabs" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    FakeUse "fake.use" [TAME HIDDEN] (Varargs) -> ();
    Floor "floor" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Fma "fma" [PURE NO_POISON] (Same(0), Same(0), Same(0)) -> (AnyFloat);
    Fmuladd "fmuladd" [PURE NO_POISON] (Same(0), Same(0), Same(0)) -> (AnyFloat);
    FptosiSat "fptosi.sat" [PURE NO_POISON] (AnyFloat) -> (AnyInt);
    FptouiSat "fptoui.sat" [PURE NO_POISON] (AnyFloat) -> (AnyInt);
    FptruncRound "fptrunc.round" [PURE NO_POISON] (AnyFloat, Metadata) -> (AnyFloat);
    FrameAddress "frameaddress" [TAME NO_MEMORY] (I32: IMMEDIATE) -> (AnyPtr);
    Frexp "frexp" [PURE NO_POISON] (Same(0)) -> (AnyFloat, AnyInt);
    Fshl "fshl" [PURE NO_POISON] (Same(0), Same(0), Same(0)) -> (AnyInt);
    Fshr "fshr" [PURE NO_POISON] (Same(0), Same(0), Same(0)) -> (AnyInt);
    Gcread "gcread" [ARG_READ NO_UNWIND] (Ptr, Ptr) -> (Ptr);
    Gcroot "gcroot" [NO_UNWIND] (Ptr, Ptr) -> ();
    Gcwrite "gcwrite" [ARG NO_UNWIND] (Ptr, Ptr: UNCAPTURED, Ptr: UNCAPTURED) -> ();
    GetActiveLaneMask "get.active.lane.mask" [PURE] (AnyInt, Same(1)) -> (AnyVector);
    GetDynamicAreaOffset "get.dynamic.area.offset" [TAME] () -> (AnyInt);
    GetFpenv "get.fpenv" [TAME HIDDEN] () -> (AnyInt);
    GetFpmode "get.fpmode" [TAME HIDDEN] () -> (AnyInt);
    GetRounding "get.rounding" [TAME HIDDEN] () -> (I32);
    HwasanCheckMemaccess "hwasan.check.memaccess" [NO_UNWIND] (Ptr, Ptr, I32: IMMEDIATE) -> ();
    HwasanCheckMemaccessFixedshadow "hwasan.check.memaccess.fixedshadow" [NO_UNWIND]
        (Ptr, I32: IMMEDIATE, I64: IMMEDIATE) -> ();
    HwasanCheckMemaccessShortgranules "hwasan.check.memaccess.shortgranules" [NO_UNWIND]
        (Ptr, Ptr, I32: IMMEDIATE) -> ();
    HwasanCheckMemaccessShortgranulesFixedshadow "hwasan.check.memaccess.shortgranules.fixedshadow" [NO_UNWIND]
        (Ptr, I32: IMMEDIATE, I64: IMMEDIATE) -> ();
    IcallBranchFunnel "icall.branch.funnel" [TAME] (Varargs) -> ();
    InitTrampoline "init.trampoline" [TAME ARG] (Ptr: WRITTEN, Ptr: READ_NONE, Ptr: READ_NONE) -> ();
    InstrprofCallsite "instrprof.callsite" [NO_UNWIND] (Ptr, I64, I32, I32, Ptr) -> ();
    InstrprofCover "instrprof.cover" [NO_UNWIND] (Ptr, I64, I32, I32) -> ();
    InstrprofIncrement "instrprof.increment" [NO_UNWIND] (Ptr, I64, I32, I32) -> ();
    InstrprofIncrementStep "instrprof.increment.step" [NO_UNWIND] (Ptr, I64, I32, I32, I64) -> ();
    InstrprofMcdcParameters "instrprof.mcdc.parameters" [NO_UNWIND] (Ptr, I64, I32) -> ();
    InstrprofMcdcTvbitmapUpdate "instrprof.mcdc.tvbitmap.update" [NO_UNWIND] (Ptr, I64, I32, Ptr) -> ();
    InstrprofTimestamp "instrprof.timestamp" [NO_UNWIND] (Ptr, I64, I32, I32) -> ();
    InstrprofValueProfile "instrprof.value.profile" [NO_UNWIND] (Ptr, I64, I64, I32, I32) -> ();
    InvariantEnd "invariant.end" [TAME ARG] (Ptr, I64: IMMEDIATE, AnyPtr: UNCAPTURED) -> ();
    InvariantStart "invariant.start" [TAME ARG] (I64: IMMEDIATE, AnyPtr: UNCAPTURED) -> (Ptr);
    IsConstant "is.constant" [TAME CONVERGENT NO_MEMORY] (Any) -> (I1);
    IsFpclass "is.fpclass" [PURE NO_POISON] (AnyFloat, I32: IMMEDIATE) -> (Mask(0));
    LaunderInvariantGroup "launder.invariant.group" [TAME HIDDEN SPECULATABLE] (Same(0)) -> (AnyPtr);
    Ldexp "ldexp" [PURE NO_POISON] (Same(0), AnyInt) -> (AnyFloat);
    LifetimeEnd "lifetime.end" [TAME ARG] (AnyPtr: UNCAPTURED) -> ();
    LifetimeStart "lifetime.start" [TAME ARG] (AnyPtr: UNCAPTURED) -> ();
    Llrint "llrint" [PURE NO_POISON] (AnyFloat) -> (AnyInt);
    Llround "llround" [PURE NO_POISON] (AnyFloat) -> (AnyInt);
    LoadRelative "load.relative" [TAME ARG_READ] (Ptr, AnyInt) -> (Ptr);
    LocalAddress "localaddress" [TAME NO_MEMORY] () -> (Ptr);
    LocalEscape "localescape" [TAME] (Varargs) -> ();
    LocalRecover "localrecover" [TAME NO_MEMORY] (Ptr, Ptr, I32: IMMEDIATE) -> (Ptr);
    Log "log" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Log10 "log10" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Log2 "log2" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    LoopDecrement "loop.decrement" [TAME NO_DUPLICATE] (AnyInt) -> (I1);
    LoopDecrementReg "loop.decrement.reg" [TAME NO_DUPLICATE] (Same(0), Same(0)) -> (AnyInt);
    LoopDependenceRawMask "loop.dependence.raw.mask" [TAME NO_MEMORY]
        (Ptr, Ptr, I64: IMMEDIATE) -> (AnyVector);
    LoopDependenceWarMask "loop.dependence.war.mask" [TAME NO_MEMORY]
        (Ptr, Ptr, I64: IMMEDIATE) -> (AnyVector);
    Lrint "lrint" [PURE NO_POISON] (AnyFloat) -> (AnyInt);
    Lround "lround" [PURE NO_POISON] (AnyFloat) -> (AnyInt);
    MaskedCompressstore "masked.compressstore" [TAME ARG_WRITE] (AnyVector, Ptr: UNCAPTURED, Mask(0)) -> ();
    MaskedExpandload "masked.expandload" [TAME ANY_READ] (Ptr: UNCAPTURED, Mask(0), Same(0)) -> (AnyVector);
    MaskedGather "masked.gather" [TAME ANY_READ] (Pointers(0), Mask(0), Same(0)) -> (AnyVector);
    MaskedLoad "masked.load" [TAME ARG_READ] (AnyPtr: UNCAPTURED, Mask(0), Same(0)) -> (AnyVector);
    MaskedScatter "masked.scatter" [TAME ANY_WRITE] (AnyVector, Pointers(0), Mask(0)) -> ();
    MaskedStore "masked.store" [TAME ARG_WRITE] (AnyVector, AnyPtr: UNCAPTURED, Mask(0)) -> ();
    MatrixColumnMajorLoad "matrix.column.major.load" [TAME ARG_READ]
        (Ptr: UNCAPTURED, AnyInt, I1: IMMEDIATE, I32: IMMEDIATE, I32: IMMEDIATE) -> (AnyVector);
    MatrixColumnMajorStore "matrix.column.major.store" [TAME ARG_WRITE]
        (AnyVector, Ptr: WRITTEN, AnyInt, I1: IMMEDIATE, I32: IMMEDIATE, I32: IMMEDIATE) -> ();
    MatrixMultiply "matrix.multiply" [PURE]
        (AnyVector, AnyVector, I32: IMMEDIATE, I32: IMMEDIATE, I32: IMMEDIATE) -> (AnyVector);
    MatrixTranspose "matrix.transpose" [PURE] (Same(0), I32: IMMEDIATE, I32: IMMEDIATE) -> (AnyVector);
    Maximum "maximum" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Maximumnum "maximumnum" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Maxnum "maxnum" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Memcpy "memcpy" [VOLATILE ARG] (AnyPtr: TARGET, AnyPtr: SOURCE, AnyInt, I1: IMMEDIATE) -> ();
    MemcpyElementUnorderedAtomic "memcpy.element.unordered.atomic" [ARG NO_SYNC NO_UNWIND WILL_RETURN]
        (AnyPtr: WRITTEN, AnyPtr: READ, AnyInt, I32: IMMEDIATE) -> ();
    MemcpyInline "memcpy.inline" [VOLATILE ARG] (AnyPtr: TARGET, AnyPtr: SOURCE, AnyInt, I1: IMMEDIATE) -> ();
    Memmove "memmove" [VOLATILE ARG] (AnyPtr: WRITTEN, AnyPtr: READ, AnyInt, I1: IMMEDIATE) -> ();
    MemmoveElementUnorderedAtomic "memmove.element.unordered.atomic" [ARG NO_SYNC NO_UNWIND WILL_RETURN]
        (AnyPtr: WRITTEN, AnyPtr: READ, AnyInt, I32: IMMEDIATE) -> ();
    Memset "memset" [VOLATILE ARG_WRITE] (AnyPtr: WRITTEN, I8, AnyInt, I1: IMMEDIATE) -> ();
    MemsetElementUnorderedAtomic "memset.element.unordered.atomic" [ARG_WRITE NO_SYNC NO_UNWIND WILL_RETURN]
        (AnyPtr: WRITTEN, I8, AnyInt, I32: IMMEDIATE) -> ();
    MemsetInline "memset.inline" [VOLATILE ARG_WRITE] (AnyPtr: WRITTEN, I8, AnyInt, I1: IMMEDIATE) -> ();
    Minimum "minimum" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Minimumnum "minimumnum" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Minnum "minnum" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Modf "modf" [PURE] (AnyFloat) -> (Same(0), Same(0));
    Nearbyint "nearbyint" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    ObjcArcAnnotationBottomupBbend "objc.arc.annotation.bottomup.bbend" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcArcAnnotationBottomupBbstart "objc.arc.annotation.bottomup.bbstart" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcArcAnnotationTopdownBbend "objc.arc.annotation.topdown.bbend" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcArcAnnotationTopdownBbstart "objc.arc.annotation.topdown.bbstart" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcAutorelease "objc.autorelease" [NO_UNWIND] (Ptr: RETURNED) -> (Ptr);
    ObjcAutoreleasePoolPop "objc.autoreleasePoolPop" [NO_UNWIND] (Ptr) -> ();
    ObjcAutoreleasePoolPush "objc.autoreleasePoolPush" [NO_UNWIND] () -> (Ptr);
    ObjcAutoreleaseReturnValue "objc.autoreleaseReturnValue" [NO_UNWIND] (Ptr: RETURNED) -> (Ptr);
    ObjcClaimAutoreleasedReturnValue "objc.claimAutoreleasedReturnValue" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcClangArcNoopUse "objc.clang.arc.noop.use" [TAME HIDDEN] (Varargs) -> ();
    ObjcClangArcUse "objc.clang.arc.use" [NO_UNWIND] (Varargs) -> ();
    ObjcCopyWeak "objc.copyWeak" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcDestroyWeak "objc.destroyWeak" [NO_UNWIND] (Ptr) -> ();
    ObjcInitWeak "objc.initWeak" [NO_UNWIND] (Ptr, Ptr) -> (Ptr);
    ObjcLoadWeak "objc.loadWeak" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcLoadWeakRetained "objc.loadWeakRetained" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcMoveWeak "objc.moveWeak" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcRelease "objc.release" [NO_UNWIND] (Ptr) -> ();
    ObjcRetain "objc.retain" [NO_UNWIND] (Ptr: RETURNED) -> (Ptr);
    ObjcRetainDotAutorelease "objc.retain.autorelease" [NO_UNWIND] (Ptr: RETURNED) -> (Ptr);
    ObjcRetainAutorelease "objc.retainAutorelease" [NO_UNWIND] (Ptr: RETURNED) -> (Ptr);
    ObjcRetainAutoreleaseReturnValue "objc.retainAutoreleaseReturnValue" [NO_UNWIND] (Ptr: RETURNED) -> (Ptr);
    ObjcRetainAutoreleasedReturnValue "objc.retainAutoreleasedReturnValue" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcRetainBlock "objc.retainBlock" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcRetainedObject "objc.retainedObject" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcStoreStrong "objc.storeStrong" [NO_UNWIND] (Ptr, Ptr) -> ();
    ObjcStoreWeak "objc.storeWeak" [NO_UNWIND] (Ptr, Ptr) -> (Ptr);
    ObjcSyncEnter "objc.sync.enter" [NO_UNWIND] (Ptr) -> (I32);
    ObjcSyncExit "objc.sync.exit" [NO_UNWIND] (Ptr) -> (I32);
    ObjcUnretainedObject "objc.unretainedObject" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcUnretainedPointer "objc.unretainedPointer" [NO_UNWIND] (Ptr) -> (Ptr);
    ObjcUnsafeClaimAutoreleasedReturnValue "objc.unsafeClaimAutoreleasedReturnValue" [NO_UNWIND]
        (Ptr) -> (Ptr);
    ObjectSize "objectsize" [PURE] (AnyPtr, I1: IMMEDIATE, I1: IMMEDIATE, I1: IMMEDIATE) -> (AnyInt);
    Pcmarker "pcmarker" [TAME] (I32) -> ();
    Pow "pow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyFloat);
    Powi "powi" [PURE NO_POISON] (Same(0), AnyInt) -> (AnyFloat);
    Prefetch "prefetch" [TAME ARG HIDDEN]
        (AnyPtr: READ, I32: IMMEDIATE, I32: IMMEDIATE, I32: IMMEDIATE) -> ();
    PreserveArrayAccessIndex "preserve.array.access.index" [TAME NO_MEMORY]
        (AnyPtr, I32: IMMEDIATE, I32: IMMEDIATE) -> (AnyPtr);
    PreserveStaticOffset "preserve.static.offset" [PURE] (Ptr: READ_NONE) -> (Ptr);
    PreserveStructAccessIndex "preserve.struct.access.index" [TAME NO_MEMORY]
        (AnyPtr, I32: IMMEDIATE, I32: IMMEDIATE) -> (AnyPtr);
    PreserveUnionAccessIndex "preserve.union.access.index" [TAME NO_MEMORY]
        (AnyPtr, I32: IMMEDIATE) -> (AnyPtr);
    ProtectedFieldPtr "protected.field.ptr" [TAME NO_MEMORY] (Same(0), I64, I1: IMMEDIATE) -> (AnyPtr);
    PseudoProbe "pseudoprobe" [TAME HIDDEN] (I64, I64, I32, I64) -> ();
    PtrAnnotation "ptr.annotation" [TAME HIDDEN] (Same(0), AnyPtr, Same(1), I32, Same(1)) -> (AnyPtr);
    PtrauthAuth "ptrauth.auth" [NO_MEMORY NO_UNWIND] (I64, I32: IMMEDIATE, I64) -> (I64);
    PtrauthBlend "ptrauth.blend" [TAME NO_MEMORY] (I64, I64) -> (I64);
    PtrauthResign "ptrauth.resign" [NO_MEMORY NO_UNWIND]
        (I64, I32: IMMEDIATE, I64, I32: IMMEDIATE, I64) -> (I64);
    PtrauthSign "ptrauth.sign" [TAME NO_MEMORY] (I64, I32: IMMEDIATE, I64) -> (I64);
    PtrauthSignGeneric "ptrauth.sign.generic" [TAME NO_MEMORY] (I64, I64) -> (I64);
    PtrauthStrip "ptrauth.strip" [TAME NO_MEMORY] (I64, I32: IMMEDIATE) -> (I64);
    PtrMask "ptrmask" [PURE NO_POISON] (Same(0), AnyInt) -> (Any);
    PublicTypeTest "public.type.test" [PURE] (Ptr, Metadata) -> (I1);
    ReadRegister "read_register" [TAME ANY_READ] (Metadata) -> (AnyInt);
    ReadVolatileRegister "read_volatile_register" [NO_UNWIND] (Metadata) -> (AnyInt);
    Readcyclecounter "readcyclecounter" [TAME] () -> (I64);
    Readsteadycounter "readsteadycounter" [TAME] () -> (I64);
    RelocNone "reloc.none" [TAME] (Metadata) -> ();
    ResetFpenv "reset.fpenv" [TAME HIDDEN] () -> ();
    ResetFpmode "reset.fpmode" [TAME HIDDEN] () -> ();
    ReturnAddress "returnaddress" [TAME NO_MEMORY] (I32: IMMEDIATE) -> (Ptr);
    Rint "rint" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Round "round" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Roundeven "roundeven" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    SAddSat "sadd.sat" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    SAddWithOverflow "sadd.with.overflow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt, Mask(0));
    SCmp "scmp" [PURE NO_POISON] (AnyInt, Same(1)) -> (AnyInt: THREE_WAY);
    SDivFix "sdiv.fix" [TAME NO_MEMORY] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    SDivFixSat "sdiv.fix.sat" [TAME NO_MEMORY] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    SehScopeBegin "seh.scope.begin" [NO_MEMORY NO_UNWIND] () -> ();
    SehScopeEnd "seh.scope.end" [NO_MEMORY NO_UNWIND] () -> ();
    SehTryBegin "seh.try.begin" [ANY_WRITE NO_UNWIND WILL_RETURN] () -> ();
    SehTryEnd "seh.try.end" [ANY_WRITE NO_UNWIND WILL_RETURN] () -> ();
    SetFpenv "set.fpenv" [TAME HIDDEN] (AnyInt) -> ();
    SetFpmode "set.fpmode" [TAME HIDDEN] (AnyInt) -> ();
    SetLoopIterations "set.loop.iterations" [TAME NO_DUPLICATE] (AnyInt) -> ();
    SetRounding "set.rounding" [TAME HIDDEN] (I32) -> ();
    SideEffect "sideeffect" [TAME HIDDEN] () -> ();
    Sin "sin" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    Sincos "sincos" [PURE] (AnyFloat) -> (Same(0), Same(0));
    Sincospi "sincospi" [PURE] (AnyFloat) -> (Same(0), Same(0));
    Sinh "sinh" [PURE] (Same(0)) -> (AnyFloat);
    SMax "smax" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    SMin "smin" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    SMulFix "smul.fix" [PURE] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    SMulFixSat "smul.fix.sat" [PURE] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    SMulWithOverflow "smul.with.overflow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt, Mask(0));
    Sponentry "sponentry" [TAME NO_MEMORY] () -> (AnyPtr);
    Sqrt "sqrt" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    SsaCopy "ssa.copy" [TAME NO_MEMORY] (Same(0): RETURNED) -> (Any);
    SShlSat "sshl.sat" [PURE] (Same(0), Same(0)) -> (AnyInt);
    SSubSat "ssub.sat" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    SSubWithOverflow "ssub.with.overflow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt, Mask(0));
    StackAddress "stackaddress" [TAME] () -> (AnyPtr);
    StackGuard "stackguard" [TAME] () -> (Ptr);
    StackProtector "stackprotector" [TAME] (Ptr, Ptr) -> ();
    StackRestore "stackrestore" [TAME] (AnyPtr) -> ();
    StackSave "stacksave" [TAME] () -> (AnyPtr);
    StartLoopIterations "start.loop.iterations" [TAME NO_DUPLICATE] (Same(0)) -> (AnyInt);
    Stepvector "stepvector" [TAME NO_MEMORY] () -> (AnyVector);
    StripInvariantGroup "strip.invariant.group" [PURE] (Same(0)) -> (AnyPtr);
    SwiftAsyncContextAddr "swift.async.context.addr" [NO_UNWIND] () -> (Ptr);
    Tan "tan" [PURE] (Same(0)) -> (AnyFloat);
    Tanh "tanh" [PURE] (Same(0)) -> (AnyFloat);
    TestSetLoopIterations "test.set.loop.iterations" [TAME NO_DUPLICATE] (AnyInt) -> (I1);
    TestStartLoopIterations "test.start.loop.iterations" [TAME NO_DUPLICATE] (Same(0)) -> (AnyInt, I1);
    ThreadPointer "thread.pointer" [TAME NO_MEMORY] () -> (AnyPtr);
    ThreadlocalAddress "threadlocal.address" [PURE] (Same(0): NON_NULL) -> (AnyPtr: NON_NULL);
    Trap "trap" [COLD HIDDEN_WRITE NO_RETURN NO_UNWIND] () -> ();
    Trunc "trunc" [PURE NO_POISON] (Same(0)) -> (AnyFloat);
    TypeCheckedLoad "type.checked.load" [TAME NO_MEMORY] (Ptr, I32, Metadata) -> (Ptr, I1);
    TypeCheckedLoadRelative "type.checked.load.relative" [TAME NO_MEMORY] (Ptr, I32, Metadata) -> (Ptr, I1);
    TypeTest "type.test" [PURE] (Ptr, Metadata) -> (I1);
    UAddSat "uadd.sat" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    UAddWithOverflow "uadd.with.overflow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt, Mask(0));
    UbsanTrap "ubsantrap" [COLD HIDDEN_WRITE NO_RETURN NO_UNWIND] (I8: IMMEDIATE) -> ();
    UCmp "ucmp" [PURE NO_POISON] (AnyInt, Same(1)) -> (AnyInt: THREE_WAY);
    UDivFix "udiv.fix" [TAME NO_MEMORY] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    UDivFixSat "udiv.fix.sat" [TAME NO_MEMORY] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    UMax "umax" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    UMin "umin" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    UMulFix "umul.fix" [PURE] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    UMulFixSat "umul.fix.sat" [PURE] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyInt);
    UMulWithOverflow "umul.with.overflow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt, Mask(0));
    UShlSat "ushl.sat" [PURE] (Same(0), Same(0)) -> (AnyInt);
    USubSat "usub.sat" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt);
    USubWithOverflow "usub.with.overflow" [PURE NO_POISON] (Same(0), Same(0)) -> (AnyInt, Mask(0));
    VaCopy "va_copy" [TAME] (AnyPtr, Same(0)) -> ();
    VaEnd "va_end" [TAME] (AnyPtr) -> ();
    VaStart "va_start" [TAME] (AnyPtr) -> ();
    VarAnnotation "var.annotation" [TAME HIDDEN] (AnyPtr, AnyPtr, Same(1), I32, Same(1)) -> ();
    VectorDeinterleave2 "vector.deinterleave2" [PURE] (AnyVector) -> (Part(2), Part(2));
    VectorDeinterleave3 "vector.deinterleave3" [PURE] (AnyVector) -> (Part(3), Part(3), Part(3));
    VectorDeinterleave4 "vector.deinterleave4" [PURE] (AnyVector) -> (Part(4), Part(4), Part(4), Part(4));
    VectorDeinterleave5 "vector.deinterleave5" [PURE]
        (AnyVector) -> (Part(5), Part(5), Part(5), Part(5), Part(5));
    VectorDeinterleave6 "vector.deinterleave6" [PURE]
        (AnyVector) -> (Part(6), Part(6), Part(6), Part(6), Part(6), Part(6));
    VectorDeinterleave7 "vector.deinterleave7" [PURE]
        (AnyVector) -> (Part(7), Part(7), Part(7), Part(7), Part(7), Part(7), Part(7));
    VectorDeinterleave8 "vector.deinterleave8" [PURE]
        (AnyVector) -> (Part(8), Part(8), Part(8), Part(8), Part(8), Part(8), Part(8), Part(8));
    VectorExtract "vector.extract" [PURE] (AnyVector, I64: IMMEDIATE) -> (AnyVector);
    VectorInsert "vector.insert" [PURE] (Same(0), AnyVector, I64: IMMEDIATE) -> (AnyVector);
    VectorInterleave2 "vector.interleave2" [PURE] (Part(2), Part(2)) -> (AnyVector);
    VectorInterleave3 "vector.interleave3" [PURE] (Part(3), Part(3), Part(3)) -> (AnyVector);
    VectorInterleave4 "vector.interleave4" [PURE] (Part(4), Part(4), Part(4), Part(4)) -> (AnyVector);
    VectorInterleave5 "vector.interleave5" [PURE]
        (Part(5), Part(5), Part(5), Part(5), Part(5)) -> (AnyVector);
    VectorInterleave6 "vector.interleave6" [PURE]
        (Part(6), Part(6), Part(6), Part(6), Part(6), Part(6)) -> (AnyVector);
    VectorInterleave7 "vector.interleave7" [PURE]
        (Part(7), Part(7), Part(7), Part(7), Part(7), Part(7), Part(7)) -> (AnyVector);
    VectorInterleave8 "vector.interleave8" [PURE]
        (Part(8), Part(8), Part(8), Part(8), Part(8), Part(8), Part(8), Part(8)) -> (AnyVector);
    VectorPartialReduceAdd "vector.partial.reduce.add" [PURE] (AnyVector, AnyVector) -> (Same(0));
    VectorPartialReduceFadd "vector.partial.reduce.fadd" [TAME NO_MEMORY] (AnyFloat, AnyFloat) -> (Same(0));
    VectorReduceAdd "vector.reduce.add" [PURE] (AnyVector) -> (Element(0));
    VectorReduceAnd "vector.reduce.and" [PURE] (AnyVector) -> (Element(0));
    VectorReduceFadd "vector.reduce.fadd" [PURE] (Element(0), AnyVector) -> (Element(0));
    VectorReduceFmax "vector.reduce.fmax" [PURE] (AnyVector) -> (Element(0));
    VectorReduceFmaximum "vector.reduce.fmaximum" [PURE] (AnyVector) -> (Element(0));
    VectorReduceFmin "vector.reduce.fmin" [PURE] (AnyVector) -> (Element(0));
    VectorReduceFminimum "vector.reduce.fminimum" [PURE] (AnyVector) -> (Element(0));
    VectorReduceFmul "vector.reduce.fmul" [PURE] (Element(0), AnyVector) -> (Element(0));
    VectorReduceMul "vector.reduce.mul" [PURE] (AnyVector) -> (Element(0));
    VectorReduceOr "vector.reduce.or" [PURE] (AnyVector) -> (Element(0));
    VectorReduceSMax "vector.reduce.smax" [PURE] (AnyVector) -> (Element(0));
    VectorReduceSMin "vector.reduce.smin" [PURE] (AnyVector) -> (Element(0));
    VectorReduceUMax "vector.reduce.umax" [PURE] (AnyVector) -> (Element(0));
    VectorReduceUMin "vector.reduce.umin" [PURE] (AnyVector) -> (Element(0));
    VectorReduceXor "vector.reduce.xor" [PURE] (AnyVector) -> (Element(0));
    VectorReverse "vector.reverse" [PURE] (Same(0)) -> (AnyVector);
    VectorSpliceLeft "vector.splice.left" [PURE] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyVector);
    VectorSpliceRight "vector.splice.right" [PURE] (Same(0), Same(0), I32: IMMEDIATE) -> (AnyVector);
    VpAbs "vp.abs" [PURE] (Same(0), I1, Mask(0), I32) -> (AnyVector);
    VpAdd "vp.add" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpAnd "vp.and" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpAshr "vp.ashr" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpBitreverse "vp.bitreverse" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpBswap "vp.bswap" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpCeil "vp.ceil" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpCopysign "vp.copysign" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpCtlz "vp.ctlz" [PURE] (Same(0), I1: IMMEDIATE, Mask(0), I32) -> (AnyVector);
    VpCtpop "vp.ctpop" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpCttz "vp.cttz" [PURE] (Same(0), I1: IMMEDIATE, Mask(0), I32) -> (AnyVector);
    VpCttzElts "vp.cttz.elts" [PURE] (AnyVector, I1: IMMEDIATE, Mask(1), I32) -> (AnyInt);
    VpFabs "vp.fabs" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpFadd "vp.fadd" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFcmp "vp.fcmp" [PURE] (AnyVector, Same(0), Metadata, Mask(0), I32) -> (Mask(0));
    VpFdiv "vp.fdiv" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFloor "vp.floor" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpFma "vp.fma" [PURE] (Same(0), Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFmul "vp.fmul" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFmuladd "vp.fmuladd" [PURE] (Same(0), Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFneg "vp.fneg" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpFpext "vp.fpext" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpFptosi "vp.fptosi" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpFptoui "vp.fptoui" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpFptrunc "vp.fptrunc" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpFrem "vp.frem" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFshl "vp.fshl" [PURE] (Same(0), Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFshr "vp.fshr" [PURE] (Same(0), Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpFsub "vp.fsub" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpGather "vp.gather" [TAME ANY_READ] (Pointers(0), Mask(0), I32) -> (AnyVector);
    VpIcmp "vp.icmp" [PURE] (AnyVector, Same(0), Metadata, Mask(0), I32) -> (Mask(0));
    VpInttoptr "vp.inttoptr" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpIsFpclass "vp.is.fpclass" [PURE] (AnyVector, I32: IMMEDIATE, Mask(0), I32) -> (Mask(0));
    VpLlrint "vp.llrint" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpLoad "vp.load" [TAME ARG_READ] (AnyPtr: UNCAPTURED, Mask(0), I32) -> (AnyVector);
    VpLoadFf "vp.load.ff" [TAME ARG_READ] (AnyPtr: UNCAPTURED, Mask(0), I32) -> (AnyVector, I32);
    VpLrint "vp.lrint" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpLshr "vp.lshr" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpMaximum "vp.maximum" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpMaxnum "vp.maxnum" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpMerge "vp.merge" [PURE] (Mask(0), Same(0), Same(0), I32) -> (AnyVector);
    VpMinimum "vp.minimum" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpMinnum "vp.minnum" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpMul "vp.mul" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpNearbyint "vp.nearbyint" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpOr "vp.or" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpPtrtoint "vp.ptrtoint" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpReduceAdd "vp.reduce.add" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceAnd "vp.reduce.and" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceFadd "vp.reduce.fadd" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceFmax "vp.reduce.fmax" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceFmaximum "vp.reduce.fmaximum" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceFmin "vp.reduce.fmin" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceFminimum "vp.reduce.fminimum" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceFmul "vp.reduce.fmul" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceMul "vp.reduce.mul" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceOr "vp.reduce.or" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceSMax "vp.reduce.smax" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceSMin "vp.reduce.smin" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceUMax "vp.reduce.umax" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceUMin "vp.reduce.umin" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpReduceXor "vp.reduce.xor" [PURE] (Element(0), AnyVector, Mask(0), I32) -> (Element(0));
    VpRint "vp.rint" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpRound "vp.round" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpRoundeven "vp.roundeven" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpRoundtozero "vp.roundtozero" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpSAddSat "vp.sadd.sat" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpScatter "vp.scatter" [TAME] (AnyVector, Pointers(0), Mask(0), I32) -> ();
    VpSDiv "vp.sdiv" [TAME NO_MEMORY] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpSelect "vp.select" [PURE] (Mask(0), Same(0), Same(0), I32) -> (AnyVector);
    VpSext "vp.sext" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpShl "vp.shl" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpSitofp "vp.sitofp" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpSMax "vp.smax" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpSMin "vp.smin" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpSqrt "vp.sqrt" [PURE] (Same(0), Mask(0), I32) -> (AnyVector);
    VpSRem "vp.srem" [TAME NO_MEMORY] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpSSubSat "vp.ssub.sat" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpStore "vp.store" [TAME ARG_WRITE] (AnyVector, AnyPtr: UNCAPTURED, Mask(0), I32) -> ();
    VpSub "vp.sub" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpTrunc "vp.trunc" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpUAddSat "vp.uadd.sat" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpUDiv "vp.udiv" [TAME NO_MEMORY] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpUitofp "vp.uitofp" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    VpUMax "vp.umax" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpUMin "vp.umin" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpURem "vp.urem" [TAME NO_MEMORY] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpUSubSat "vp.usub.sat" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpXor "vp.xor" [PURE] (Same(0), Same(0), Mask(0), I32) -> (AnyVector);
    VpZext "vp.zext" [PURE] (AnyVector, Mask(0), I32) -> (AnyVector);
    Vscale "vscale" [PURE] () -> (AnyInt);
    WriteRegister "write_register" [NO_CALLBACK NO_UNWIND] (Metadata, AnyInt) -> ();
    XrayCustomevent "xray.customevent" [ANY_WRITE NO_UNWIND] (Ptr: READ, I64) -> ();
    XrayTypedevent "xray.typedevent" [ANY_WRITE NO_UNWIND] (I64, Ptr: READ, I64) -> ();
}
