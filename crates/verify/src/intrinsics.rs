//! Calls of intrinsics: their signatures, their constant arguments, and rules of their own.

use llume_ir::{
    Attr, AttrPosition, Call, CallKind, Constant, Context, Func, GlobalKind, InstId, Intrinsic, MdId,
    Metadata, Op, Type, TypeAttr, TypeId, Value,
};

use crate::fault::Check;
use crate::types::TypeRules;

/// What the calls of a body have done so far.
#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) local_escape: bool,
}

pub(crate) fn as_alloca(func: Func<'_>, value: Value) -> Option<llume_ir::Alloca> {
    if let Op::Alloca(slot) = func.op(value.as_inst()?) { Some(slot) } else { None }
}

pub(crate) fn check(
    func: Func<'_>,
    inst: InstId,
    call: Call<'_>,
    intrinsic: Intrinsic,
    seen: &mut Seen,
) -> Check {
    let (cx, name) = (func.cx, call.callee_name().escape_ascii());
    require!(call.intrinsic().is_some(), "@{name} must be called with the type that it is declared with");
    require!(
        intrinsic.accepts(cx, call.site.signature),
        "@{name} cannot have the type {}",
        cx.spell(call.site.signature)
    );
    for (index, &arg) in call.args.iter().enumerate() {
        let declared = call.callee_attrs(AttrPosition::Param(index));
        if declared.has(Attr::ImmArg) {
            require!(
                cx.as_int(arg).is_some() || cx.as_float(arg).is_some(),
                "argument {index} of @{name} must be a plain constant"
            );
        } else if intrinsic != Intrinsic::Other {
            require!(
                !call.own_attrs(AttrPosition::Param(index)).has(Attr::ImmArg),
                "`immarg` cannot be on the call alone"
            );
        }
        require!(
            !arg.is_constant() || *cx.ty(cx.type_of(arg)) != Type::X86Amx,
            "an x86_amx argument cannot be a constant"
        );
    }
    use Intrinsic::*;
    let can_be_invoked = matches!(
        intrinsic,
        DoNothing
            | SehTryBegin
            | SehTryEnd
            | SehScopeBegin
            | SehScopeEnd
            | CoroResume
            | CoroDestroy
            | CoroAwaitSuspendVoid
            | CoroAwaitSuspendBool
            | CoroAwaitSuspendHandle
            | Patchpoint
            | PatchpointVoid
            | GcStatepoint
            | FakeUse
            | Other
    );
    require!(
        can_be_invoked || !matches!(call.site.kind, CallKind::Invoke | CallKind::CallBr),
        "@{name} needs a plain `call`"
    );
    let site = Site { func, cx, inst, call, ty: func.ty(inst) };
    let rules = [
        Site::check_numbers,
        Site::check_vectors,
        Site::check_memory,
        Site::check_control,
        Site::check_collector,
    ];
    if intrinsic == LocalEscape {
        require!(!std::mem::replace(&mut seen.local_escape, true), "a function can call @{name} only once");
    }
    let outcome = rules.iter().try_for_each(|rule| rule(&site, intrinsic));
    outcome.map_err(|rule| format!("@{name} {rule}").into())
}

/// A call that has its intrinsic's signature. The messages here follow the intrinsic's name.
struct Site<'a> {
    func: Func<'a>,
    cx: &'a Context,
    inst: InstId,
    call: Call<'a>,
    ty: TypeId,
}

impl Site<'_> {
    fn arg(&self, index: usize) -> Value {
        self.call.args.get(index).copied().unwrap_or(Value::NONE)
    }

    fn type_of(&self, index: usize) -> TypeId {
        self.func.type_of(self.arg(index))
    }

    fn number(&self, index: usize) -> u64 {
        self.cx.as_u64(self.arg(index)).unwrap_or(u64::MAX)
    }

    fn at_most(&self, index: usize, limit: u64) -> Check {
        require!(self.number(index) <= limit, "needs argument {index} to be from 0 to {limit}");
        Ok(())
    }

    fn metadata(&self, index: usize) -> Metadata {
        if let Some(Constant::Metadata(metadata)) = self.cx.as_constant(self.arg(index)) {
            *metadata
        } else {
            Metadata::Null
        }
    }

    fn text(&self, index: usize) -> &[u8] {
        self.metadata(index).as_string().map_or(&[], |name| self.cx.name(name))
    }

    fn defining_intrinsic(&self, index: usize) -> Option<Intrinsic> {
        let inst = self.arg(index).as_inst().filter(|&inst| !self.func.operands(inst).is_empty())?;
        self.func.call(inst)?.intrinsic()
    }

    fn bundles(&self, tag: &str) -> usize {
        self.call.bundles().filter(|bundle| self.cx.name(bundle.0) == tag.as_bytes()).count()
    }

    fn check_numbers(&self, intrinsic: Intrinsic) -> Check {
        use Intrinsic::*;
        let (cx, ty) = (self.cx, self.ty);
        let is_rounding = |text: &[u8]| {
            matches!(
                text.strip_prefix(b"round."),
                Some(b"dynamic" | b"tonearest" | b"tonearestaway" | b"downward" | b"upward" | b"towardzero")
            )
        };
        match intrinsic {
            Bswap => require!(cx.lane_bits(ty).is_multiple_of(16), "needs an even number of bytes"),
            SMulFix | SMulFixSat | SDivFix | SDivFixSat => {
                self.at_most(2, u64::from(cx.lane_bits(ty)) - 1)?
            }
            UMulFix | UMulFixSat | UDivFix | UDivFixSat => self.at_most(2, cx.lane_bits(ty).into())?,
            IsFpclass => self.at_most(1, 0x3ff)?,
            SCmp | UCmp | Lrint | Llrint | Lround | Llround | FptosiSat | FptouiSat => {
                require!(cx.lanes(ty) == cx.lanes(self.type_of(0)), "must give as many lanes as it takes");
                require!(
                    !matches!(intrinsic, SCmp | UCmp) || cx.lane_bits(ty) >= 2,
                    "must give at least 2 bits"
                );
            }
            FptruncRound => require!(
                is_rounding(self.text(1)) && self.text(1) != b"round.dynamic",
                "needs a fixed rounding mode"
            ),
            ExpectWithProbability => {
                let chance = cx.as_float(self.arg(2)).map(|bits| f64::from_bits(bits as u64));
                require!(
                    chance.is_some_and(|it| (0.0..=1.0).contains(&it)),
                    "needs a probability from 0 to 1"
                );
            }
            _ if intrinsic.stem().is_some_and(|stem| stem.starts_with("experimental.constrained.")) => {
                let last = self.call.args.len() - 1;
                let is_behavior =
                    matches!(self.text(last), b"fpexcept.ignore" | b"fpexcept.maytrap" | b"fpexcept.strict");
                require!(is_behavior, "needs an exception behavior as its last argument");
                let is_compare = matches!(intrinsic, ConstrainedFcmp | ConstrainedFcmps);
                if is_compare {
                    let predicate = llume_ir::FloatPredicate::from_name(self.text(2));
                    require!(
                        predicate.is_some() && !matches!(self.text(2), b"true" | b"false"),
                        "needs a predicate"
                    );
                } else if self.type_of(last - 1) == TypeId::METADATA {
                    require!(is_rounding(self.text(last - 1)), "needs a rounding mode");
                }
                let (from, to) = (cx.lane_bits(self.type_of(0)), cx.lane_bits(ty));
                require!(cx.lanes(ty) == cx.lanes(self.type_of(0)), "must give as many lanes as it takes");
                require!(
                    intrinsic != ConstrainedFptrunc || from > to,
                    "must give a narrower type than it takes"
                );
                require!(intrinsic != ConstrainedFpext || from < to, "must give a wider type than it takes");
                let rounds = matches!(
                    intrinsic,
                    ConstrainedLrint | ConstrainedLlrint | ConstrainedLround | ConstrainedLlround
                );
                require!(!rounds || cx.lanes(ty).is_none(), "does not work on vectors");
            }
            _ => {}
        }
        Ok(())
    }

    fn check_vectors(&self, intrinsic: Intrinsic) -> Check {
        use Intrinsic::*;
        let (cx, ty) = (self.cx, self.ty);
        let len = |ty| cx.lanes(ty).map_or(0, |(len, _)| u64::from(len));
        let has_shape = |ty, rows: usize, columns: usize| {
            require!(
                self.number(rows).checked_mul(self.number(columns)) == Some(len(ty)),
                "has a vector that does not fit its shape"
            );
            Ok(())
        };
        match intrinsic {
            VectorReduceAdd | VectorReduceMul | VectorReduceAnd | VectorReduceOr | VectorReduceXor
            | VectorReduceSMax | VectorReduceSMin | VectorReduceUMax | VectorReduceUMin => {
                require!(cx.is_ints(self.type_of(0)), "works on integers")
            }
            VectorReduceFadd | VectorReduceFmul | VectorReduceFmax | VectorReduceFmin => {
                require!(cx.is_floats(ty), "works on floats")
            }
            GetActiveLaneMask => {
                require!(len(ty) > 0 && cx.scalar_type(ty) == TypeId::I1, "must give a vector of i1")
            }
            Stepvector => {
                require!(cx.is_ints(ty) && cx.lane_bits(ty) >= 8, "must give integers of at least 8 bits")
            }
            VectorSpliceLeft | VectorSpliceRight => {
                let scale = self
                    .func
                    .attrs()
                    .vscale_range()
                    .filter(|_| cx.is_scalable(ty))
                    .map_or(1, |range| range.0.max(1));
                self.at_most(
                    2,
                    (len(ty) * u64::from(scale)).saturating_sub((intrinsic == VectorSpliceLeft).into()),
                )?;
            }
            VectorInsert | VectorExtract => {
                let (part, at) = if intrinsic == VectorInsert {
                    (self.type_of(1), self.number(2))
                } else {
                    (ty, self.number(1))
                };
                let whole = self.type_of(0);
                require!(cx.scalar_type(part) == cx.scalar_type(whole), "needs vectors of one element type");
                require!(
                    at.is_multiple_of(len(part)),
                    "needs an index that is a multiple of the part's length"
                );
                let is_comparable = cx.is_scalable(part) == cx.is_scalable(whole);
                require!(
                    !is_comparable || at.saturating_add(len(part)) <= len(whole),
                    "goes past the end of the vector"
                );
            }
            MatrixTranspose | MatrixMultiply => {
                let is_product = intrinsic == MatrixMultiply;
                let (rows, columns) = if is_product { (2, 4) } else { (1, 2) };
                has_shape(ty, rows, columns)?;
                if is_product {
                    has_shape(self.type_of(0), 2, 3).and(has_shape(self.type_of(1), 3, 4))?;
                }
                let is_uniform = (0..=usize::from(is_product))
                    .all(|at| cx.scalar_type(self.type_of(at)) == cx.scalar_type(ty));
                require!(is_uniform && !cx.is_pointers(ty), "needs vectors of one type of number");
            }
            MatrixColumnMajorLoad | MatrixColumnMajorStore => {
                let (matrix, stride) =
                    if intrinsic == MatrixColumnMajorLoad { (ty, 1) } else { (self.type_of(0), 2) };
                has_shape(matrix, stride + 2, stride + 3)?;
                require!(!cx.is_pointers(matrix), "needs a vector of numbers");
                require!(
                    self.number(stride) >= self.number(stride + 2),
                    "needs a stride of at least the number of rows"
                );
            }
            VpIcmp => {
                require!(llume_ir::IntPredicate::from_name(self.text(2)).is_some(), "needs a predicate")
            }
            VpFcmp => {
                require!(llume_ir::FloatPredicate::from_name(self.text(2)).is_some(), "needs a predicate")
            }
            VpTrunc | VpZext | VpSext | VpFptrunc | VpFpext | VpFptoui | VpFptosi | VpUitofp | VpSitofp
            | VpPtrtoint | VpInttoptr => {
                let cast = intrinsic
                    .stem()
                    .and_then(|stem| llume_ir::CastOp::from_name(&stem.as_bytes()["vp.".len()..]));
                let fits =
                    cast.is_some_and(|cast| crate::instructions::can_cast(cx, cast, self.type_of(0), ty));
                require!(fits, "cannot turn {} into {}", cx.spell(self.type_of(0)), cx.spell(ty));
            }
            _ => {}
        }
        Ok(())
    }

    fn check_memory(&self, intrinsic: Intrinsic) -> Check {
        use Intrinsic::*;
        let (cx, func) = (self.cx, self.func);
        let global = |index| self.arg(index).as_global().map(|id| cx.global(id));
        match intrinsic {
            LifetimeStart | LifetimeEnd => {
                require!(
                    as_alloca(func, self.arg(0)).is_some() || cx.is_poison(self.arg(0)),
                    "works only on an `alloca` or poison"
                );
            }
            MemcpyElementUnorderedAtomic | MemmoveElementUnorderedAtomic | MemsetElementUnorderedAtomic => {
                let size = self.number(3);
                require!(size.is_power_of_two(), "needs an element size that is a power of two");
                let is_aligned = |at| {
                    self.call.own_attrs(AttrPosition::Param(at)).align().is_some_and(|it| it.bytes() >= size)
                };
                require!(
                    is_aligned(0) && (intrinsic == MemsetElementUnorderedAtomic || is_aligned(1)),
                    "needs pointers that are aligned to its elements"
                );
            }
            Prefetch => self.at_most(1, 1).and(self.at_most(2, 3)).and(self.at_most(3, 1))?,
            StackProtector => require!(self.arg(1).is_local(), "needs a stack slot"),
            PtrMask => {
                let mask = self.type_of(1);
                require!(
                    cx.is_pointers(self.ty) && cx.lanes(mask) == cx.lanes(self.ty),
                    "needs a mask for each pointer"
                );
                require!(
                    cx.index_bits(self.ty) == Some(cx.lane_bits(mask)),
                    "needs a mask as wide as an index"
                );
            }
            ThreadlocalAddress => {
                require!(global(0).is_some_and(|it| it.thread_local.is_some()), "needs a thread-local global")
            }
            NoaliasScopeDecl => {
                let is_one_scope = |list: MdId| matches!(cx.node(list).operands(), [Metadata::Node(_)]);
                require!(self.metadata(0).as_node().is_some_and(is_one_scope), "needs a list of one scope");
            }
            PreserveArrayAccessIndex | PreserveStructAccessIndex => {
                let typed = self.call.own_attrs(AttrPosition::Param(0)).type_of(TypeAttr::ElementType);
                require!(typed.is_some(), "needs `elementtype` on its first argument");
            }
            LocalEscape => {
                require!(func.block_of(self.inst) == func.entry(), "must be in the entry block");
                let is_static = |value: Value| {
                    as_alloca(func, value).is_some()
                        && value
                            .as_inst()
                            .is_some_and(|slot| func.operands(slot).iter().all(|count| count.is_constant()))
                };
                require!(
                    self.call.args.iter().all(|&arg| is_static(arg) || cx.is_zero(arg)),
                    "takes only static stack slots"
                );
            }
            LocalRecover => {
                let is_defined = global(0).is_some_and(
                    |it| matches!(&it.kind, GlobalKind::Function(function) if function.has_body()),
                );
                require!(is_defined, "needs a function that is defined in this module");
            }
            InitTrampoline => require!(self.arg(1).is_constant(), "needs a function"),
            CallPreallocatedSetup => require!(cx.as_int(self.arg(0)).is_some(), "needs a constant"),
            CallPreallocatedArg | CallPreallocatedTeardown => {
                require!(
                    self.defining_intrinsic(0) == Some(CallPreallocatedSetup),
                    "needs the result of `llvm.call.preallocated.setup`"
                );
                let whole = self.call.own_attrs(AttrPosition::Function);
                require!(
                    intrinsic != CallPreallocatedArg || whole.type_of(TypeAttr::Preallocated).is_some(),
                    "needs `preallocated`"
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn check_control(&self, intrinsic: Intrinsic) -> Check {
        use Intrinsic::*;
        let func = self.func;
        match intrinsic {
            Guard | Deoptimize => {
                require!(self.bundles("deopt") == 1, "needs one \"deopt\" bundle");
                if intrinsic == Deoptimize {
                    require!(self.ty == func.result_type(), "must give what its caller returns");
                    let ret = func.next_inst(self.inst).filter(|&next| func.op(next) == Op::Ret);
                    let returns_it = ret
                        .is_some_and(|ret| func.operands(ret).iter().all(|&value| value == self.inst.into()));
                    require!(returns_it, "must be followed by a `ret` of its result");
                }
            }
            EhExceptioncode | EhExceptionpointer => {
                require!(
                    self.arg(0).as_inst().is_some_and(|pad| func.op(pad) == Op::CatchPad),
                    "needs a `catchpad`"
                );
            }
            ConvergenceEntry | ConvergenceAnchor | ConvergenceLoop => {
                let has_token = self.bundles("convergencectrl") > 0;
                require!(
                    has_token == (intrinsic == ConvergenceLoop),
                    "has a token only if it is the heart of a loop"
                );
                require!(
                    intrinsic != ConvergenceEntry || func.block_of(self.inst) == func.entry(),
                    "must be in the entry block"
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn check_collector(&self, intrinsic: Intrinsic) -> Check {
        use Intrinsic::*;
        let (cx, func) = (self.cx, self.func);
        if matches!(intrinsic, Gcroot | Gcread | Gcwrite | GcStatepoint | GcResult) {
            require!(
                func.global().as_function().is_some_and(|it| it.gc.is_some()),
                "can only be called in a function with `gc`"
            );
        }
        match intrinsic {
            Gcroot => require!(
                self.arg(0).as_inst().is_some() && self.arg(1).is_constant(),
                "needs a stack slot and a constant"
            ),
            GcStatepoint => {
                let wrapped = self.call.own_attrs(AttrPosition::Param(2)).type_of(TypeAttr::ElementType);
                let Some(wrapped) = wrapped.and_then(|ty| cx.signature(ty)) else {
                    fail!("needs the callee's type as `elementtype`")
                };
                let (count, fixed) = (self.number(3), wrapped.params.len() as u64);
                require!(
                    count == fixed || wrapped.variadic && count > fixed,
                    "must pass as many arguments as its callee takes"
                );
                require!(
                    self.call.args.len() as u64 == count.saturating_add(7),
                    "must end in two zeros after its callee's arguments"
                );
                require!(
                    wrapped.params.iter().enumerate().all(|(at, &ty)| self.type_of(5 + at) == ty),
                    "must pass the types that its callee takes"
                );
                self.at_most(4, 3)?;
            }
            GcResult | GcRelocate => {
                let token = self.arg(0);
                let is_landing_pad =
                    token.as_inst().is_some_and(|pad| matches!(func.op(pad), Op::LandingPad { .. }));
                let is_tied = self.defining_intrinsic(0) == Some(GcStatepoint)
                    || is_landing_pad && intrinsic == GcRelocate;
                require!(is_tied || token.is_constant(), "needs the token of a statepoint");
                require!(intrinsic == GcResult || cx.is_pointers(self.ty), "must give a pointer");
            }
            _ => {}
        }
        Ok(())
    }
}
