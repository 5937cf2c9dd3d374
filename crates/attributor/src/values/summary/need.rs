//! What is true of one value, and what instructions need to be true of their operands.

use llume_ir::{AddrSpace, Align, Attr, AttrSet, Func, InstId, Intrinsic, Op, TypeAttr, Value, View};
use llume_value_tracking::Offset;

/// How long an object is sure to stay allocated and mapped.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Lifetime {
    #[default]
    Unknown,
    /// While the function that has the pointer runs: it is a local of that function or a caller, or the
    /// function neither frees nor synchronizes.
    Call,
    /// While the program runs.
    Static,
}

/// What is true of a value. All but `defined` may also be met by poison.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ValueFacts {
    /// It is neither undef nor poison.
    pub defined: bool,
    pub non_null: bool,
    pub align: Align,
    /// It is null, or this many bytes can be loaded. [`ValueFacts::ENDLESS`] if it is always null.
    pub bytes: u32,
}

impl ValueFacts {
    pub(crate) const ENDLESS: u32 = u32::MAX;
    pub(crate) const DEFINED: Self = Self { defined: true, non_null: false, align: Align::ONE, bytes: 0 };
    pub(crate) const NULL: Self = Self { align: Align::MAX, bytes: Self::ENDLESS, ..Self::DEFINED };
    const NON_NULL: Self = Self { non_null: true, ..Self::DEFINED };

    pub(crate) fn count(bytes: u64) -> u32 {
        bytes.min(i32::MAX as u64) as u32
    }

    /// What a parameter's or result's attributes say. `null_is_valid` is of its address space.
    pub(crate) fn stated(attrs: &AttrSet, null_is_valid: bool) -> Self {
        if attrs.is_empty() {
            return Self::default();
        }
        let bytes = attrs.dereferenceable();
        let or_null = attrs.dereferenceable_or_null();
        Self {
            defined: attrs.has(Attr::NoUndef) || bytes > 0 || or_null > 0,
            non_null: attrs.has(Attr::NonNull) || bytes > 0 && !null_is_valid,
            align: attrs.align().unwrap_or_default(),
            bytes: Self::count(bytes.max(or_null)),
        }
    }

    fn accessed(bytes: u64, align: Align, null_is_valid: bool) -> Self {
        Self { defined: true, non_null: bytes > 0 && !null_is_valid, align, bytes: Self::count(bytes) }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            defined: self.defined | other.defined,
            non_null: self.non_null | other.non_null,
            align: self.align.max(other.align),
            bytes: self.bytes.max(other.bytes),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            defined: self.defined & other.defined,
            non_null: self.non_null & other.non_null,
            align: self.align.min(other.align),
            bytes: self.bytes.min(other.bytes),
        }
    }

    /// What is true of the pointer at `offset` from this one.
    pub(crate) fn ahead(self, offset: Offset) -> Self {
        if offset.is_zero() {
            return self;
        }
        let left = offset.ahead().and_then(|ahead| self.bytes.checked_sub(ahead.try_into().ok()?));
        let left = left.map(|left| if self.bytes == Self::ENDLESS { Self::ENDLESS } else { left });
        Self {
            defined: self.defined && self.non_null && left.is_some(),
            non_null: self.non_null && (offset.keeps_null() || left > Some(0)),
            align: self.align.min(offset.align()),
            bytes: left.filter(|_| self.non_null || offset.keeps_null()).unwrap_or(0),
        }
    }
}

/// What must be true of a value, or else the behaviour is undefined. It is never met by poison.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Need {
    pub facts: ValueFacts,
    /// Which of the first 64 bytes can be loaded. Offsets that are not `inbounds` prove nothing of
    /// the bytes that they skip, but together they may leave no gap.
    loadable: u64,
}

fn low_bits(count: u32) -> u64 {
    1u64.checked_shl(count).unwrap_or(0).wrapping_sub(1)
}

impl From<ValueFacts> for Need {
    fn from(facts: ValueFacts) -> Self {
        Self { facts, loadable: low_bits(facts.bytes) }
    }
}

impl Need {
    pub(crate) const NOTHING: Self =
        Self { facts: ValueFacts { defined: false, ..ValueFacts::DEFINED }, loadable: 0 };
    /// What a path needs that cannot be taken.
    pub(crate) const EVERYTHING: Self =
        Self { facts: ValueFacts { non_null: true, ..ValueFacts::NULL }, loadable: u64::MAX };

    /// Both are needed.
    pub(crate) fn and(self, other: Self) -> Self {
        let (facts, loadable) = (self.facts.and(other.facts), self.loadable | other.loadable);
        Self { facts: ValueFacts { bytes: facts.bytes.max(loadable.trailing_ones()), ..facts }, loadable }
    }

    /// One or the other is needed.
    pub(crate) fn or(self, other: Self) -> Self {
        Self { facts: self.facts.or(other.facts), loadable: self.loadable & other.loadable }
    }

    /// This need of a value that passed attributes which make poison unless `stated` is true.
    pub(crate) fn past(self, stated: ValueFacts) -> Self {
        if self.facts.defined || stated.defined { self.and(stated.into()) } else { self }
    }

    /// This need, without its bytes.
    pub(crate) fn without_bytes(self) -> Self {
        ValueFacts { bytes: 0, ..self.facts }.into()
    }

    /// What is needed of the base, if this is needed of the pointer at `offset` from it.
    pub(crate) fn behind(self, offset: Offset) -> Self {
        if offset.is_zero() || !self.facts.defined {
            return self;
        }
        let facts = self.facts;
        let is_accessed = facts.non_null && facts.bytes > 0 && offset.forward;
        // An object has no holes, and an `inbounds` offset stays within one.
        let end = ValueFacts::count((offset.constant as u64).saturating_add(facts.bytes.into()));
        let bytes = if facts.bytes == ValueFacts::ENDLESS { ValueFacts::ENDLESS } else { end };
        let whole = ValueFacts {
            defined: true,
            non_null: facts.non_null && offset.keeps_null(),
            align: facts.align.min(offset.align()),
            bytes: if is_accessed && offset.in_bounds { bytes } else { 0 },
        };
        let piece = offset
            .ahead()
            .filter(|_| is_accessed)
            .and_then(|ahead| self.loadable.checked_shl(ahead.try_into().ok()?));
        Self::from(whole).and(Self { facts: ValueFacts::default(), loadable: piece.unwrap_or(0) })
    }
}

#[inline(always)]
pub(crate) fn null_is_valid(func: Func, pointer: Value) -> bool {
    func.null_is_valid(func.cx.addr_space(func.type_of(pointer)).unwrap_or(AddrSpace::DEFAULT))
}

/// What a branch on a null test has shown when it goes to `target`.
pub(crate) fn shown_by_branch(
    func: Func,
    branch: InstId,
    target: llume_ir::BlockId,
) -> Option<(Value, ValueFacts)> {
    let View::CondBr { condition, if_true, if_false } = func.view(branch) else { return None };
    let (pointer, null_if_true) = func.null_test(condition).filter(|_| if_true != if_false)?;
    Some((pointer, if null_if_true == (target == if_true) { ValueFacts::NULL } else { ValueFacts::NON_NULL }))
}

/// What the attributes of a call and its callee say of an argument.
pub(crate) fn stated_of_argument(func: Func, site: &llume_ir::Call, position: usize) -> ValueFacts {
    let (promises, null_is_valid) = (site.arg(position), null_is_valid(func, site.args[position]));
    if promises.passes_copy() {
        let copied = promises
            .type_of(TypeAttr::ByVal)
            .and_then(|ty| func.cx.store_size(ty))
            .filter(|&bytes| bytes > 0);
        return copied.map_or_else(ValueFacts::default, |bytes| {
            ValueFacts::accessed(bytes, Align::ONE, null_is_valid)
        });
    }
    let [own, callee] = promises.sets().map(|attrs| ValueFacts::stated(attrs, null_is_valid));
    own.and(callee)
}

/// Visits the local operands that an instruction may need something of, going by opcodes and
/// attributes. Each comes with a way to work that out, which gives nothing unless it is `defined`.
#[inline]
pub(crate) fn each_need(func: Func, inst: InstId, mut visit: impl FnMut(Value, &dyn Fn() -> ValueFacts)) {
    let mut visit = |value: Value, need: &dyn Fn() -> ValueFacts| {
        if value.is_local() {
            visit(value, &|| Need::NOTHING.past(need()).facts);
        }
    };
    match func.op(inst) {
        op @ (Op::Load(access)
        | Op::Store(access)
        | Op::AtomicRmw(_, access)
        | Op::CmpXchg { access, .. }) => {
            let pointer = func.operands(inst)[usize::from(matches!(op, Op::Store(_)))];
            visit(pointer, &|| match func
                .memory_access(inst)
                .and_then(|found| func.cx.least_bit_size(found.ty))
            {
                None | Some(0) => ValueFacts::default(),
                // A volatile access may go to a device, at any address.
                Some(_) if access.volatile => ValueFacts { align: access.align, ..ValueFacts::DEFINED },
                Some(bits) => {
                    ValueFacts::accessed(bits.div_ceil(8), access.align, null_is_valid(func, pointer))
                }
            });
        }
        Op::Call(_) => {
            func.call(inst).into_iter().for_each(|site| each_need_of_call(func, &site, &mut visit))
        }
        Op::Ret => {
            for &value in func.operands(inst) {
                visit(value, &|| ValueFacts::stated(func.result_attrs(), null_is_valid(func, value)));
            }
        }
        Op::CondBr | Op::Switch | Op::IndirectBr => visit(func.operands(inst)[0], &|| ValueFacts::DEFINED),
        _ => {}
    }
}

fn each_need_of_call(
    func: Func,
    site: &llume_ir::Call,
    visit: &mut impl FnMut(Value, &dyn Fn() -> ValueFacts),
) {
    visit(site.callee, &|| ValueFacts { non_null: !null_is_valid(func, site.callee), ..ValueFacts::DEFINED });
    let intrinsic = site.intrinsic();
    let copied = site.mem_intrinsic().filter(|_| !site.is_volatile()).and_then(|it| func.cx.as_u64(it.len));
    for (position, &arg) in site.args.iter().enumerate() {
        visit(arg, &|| {
            let bytes = copied.filter(|&bytes| bytes > 0 && func.cx.is_ptr(func.type_of(arg)));
            let accessed =
                bytes.map(|bytes| ValueFacts::accessed(bytes, Align::ONE, null_is_valid(func, arg)));
            stated_of_argument(func, site, position).and(accessed.unwrap_or_default())
        });
    }
    if intrinsic != Some(Intrinsic::Assume) {
        return;
    }
    if let Some((pointer, is_null)) = site.args.first().and_then(|&condition| func.null_test(condition)) {
        visit(pointer, &|| if is_null { ValueFacts::NULL } else { ValueFacts::NON_NULL });
    }
    for (tag, operands) in site.bundles() {
        let amount = operands.get(1).and_then(|&amount| func.cx.as_u64(amount));
        let assumed = match (func.cx.name(tag), operands, amount) {
            (b"noundef", [_], _) => ValueFacts::DEFINED,
            (b"nonnull", [_], _) => ValueFacts::NON_NULL,
            (b"align", [_, _], Some(bytes)) => {
                ValueFacts { align: Align::new(bytes).unwrap_or_default(), ..ValueFacts::DEFINED }
            }
            (b"dereferenceable", &[pointer, _], Some(bytes @ 1..)) => {
                ValueFacts::accessed(bytes, Align::ONE, null_is_valid(func, pointer))
            }
            _ => continue,
        };
        visit(operands[0], &|| assumed);
    }
}
