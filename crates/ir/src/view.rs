//! Instructions with their operands by name, for matching.

use crate::{
    Access, Alloca, AtomicOrdering, BinOp, BlockId, CallKind, CallSite, CastOp, FloatPredicate, Indices,
    IntPredicate, Name, Op, RmwOp, TypeId, Value,
};

/// An instruction or constant expression with its operands by name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
// With a plain tag, a `match` on a fresh view compiles to one jump on the opcode.
#[repr(u8)]
pub enum View<'a> {
    /// `call`, `invoke` or `callbr`
    Call(CallView<'a>),
    /// `ret`
    Ret {
        /// The result, unless the function is `void`.
        value: Option<Value>,
    },
    /// `br` with one target
    Br {
        /// Where it goes.
        target: BlockId,
    },
    /// `br` with two targets
    CondBr {
        /// What decides.
        condition: Value,
        /// Where it goes on true.
        if_true: BlockId,
        /// Where it goes on false.
        if_false: BlockId,
    },
    /// `switch`
    Switch {
        /// What decides.
        value: Value,
        /// Where it goes if no case fits.
        default: BlockId,
        /// Each constant and its target.
        cases: Pairs<'a>,
    },
    /// `indirectbr`
    IndirectBr {
        /// The address of the target.
        address: Value,
    },
    /// `resume`
    Resume {
        /// What it goes on unwinding with.
        exception: Value,
    },
    /// `catchswitch`
    CatchSwitch {
        /// The enclosing pad, or `none`.
        parent: Value,
        /// The blocks of its `catchpad`s.
        handlers: &'a [Value],
        /// Where it unwinds, unless to the caller.
        unwind: Option<BlockId>,
    },
    /// `catchret`
    CatchRet {
        /// The pad that it leaves.
        pad: Value,
        /// Where it goes.
        target: BlockId,
    },
    /// `cleanupret`
    CleanupRet {
        /// The pad that it leaves.
        pad: Value,
        /// Where it unwinds, unless to the caller.
        unwind: Option<BlockId>,
    },
    /// `unreachable`
    Unreachable,
    /// `fneg`
    FNeg {
        /// The operand.
        value: Value,
    },
    /// An operation on two integers or two floats
    Binary {
        /// The operation.
        op: BinOp,
        /// The left operand.
        lhs: Value,
        /// The right operand.
        rhs: Value,
    },
    /// A conversion to the instruction's type
    Cast {
        /// The conversion.
        op: CastOp,
        /// The operand.
        value: Value,
    },
    /// `icmp`
    ICmp {
        /// The predicate.
        predicate: IntPredicate,
        /// The left operand.
        lhs: Value,
        /// The right operand.
        rhs: Value,
    },
    /// `fcmp`
    FCmp {
        /// The predicate.
        predicate: FloatPredicate,
        /// The left operand.
        lhs: Value,
        /// The right operand.
        rhs: Value,
    },
    /// `select`
    Select {
        /// What decides.
        condition: Value,
        /// The result on true.
        if_true: Value,
        /// The result on false.
        if_false: Value,
    },
    /// `freeze`
    Freeze {
        /// The operand.
        value: Value,
    },
    /// `phi`
    Phi {
        /// Each value and the block that it comes from.
        incoming: Pairs<'a>,
    },
    /// `extractelement`
    ExtractElement {
        /// The vector.
        vector: Value,
        /// The lane.
        index: Value,
    },
    /// `insertelement`
    InsertElement {
        /// The vector.
        vector: Value,
        /// The new element.
        element: Value,
        /// The lane.
        index: Value,
    },
    /// `shufflevector`
    ShuffleVector {
        /// The first vector.
        lhs: Value,
        /// The second vector.
        rhs: Value,
        /// The constant vector of lanes to pick.
        mask: Value,
    },
    /// `extractvalue`
    ExtractValue {
        /// The struct or array.
        aggregate: Value,
        /// The path to the element.
        indices: Indices,
    },
    /// `insertvalue`
    InsertValue {
        /// The struct or array.
        aggregate: Value,
        /// The new element.
        element: Value,
        /// The path to the element.
        indices: Indices,
    },
    /// `alloca`
    Alloca {
        /// What it reserves.
        slot: Alloca,
        /// The number of elements.
        count: Value,
    },
    /// `load`
    Load {
        /// The address.
        pointer: Value,
        /// How it reads.
        access: Access,
    },
    /// `store`
    Store {
        /// What it writes.
        value: Value,
        /// The address.
        pointer: Value,
        /// How it writes.
        access: Access,
    },
    /// `fence`
    Fence {
        /// Its ordering.
        ordering: AtomicOrdering,
    },
    /// `cmpxchg`
    CmpXchg {
        /// The address.
        pointer: Value,
        /// What it compares with.
        expected: Value,
        /// What it writes on success.
        new: Value,
        /// How it reads and writes.
        access: Access,
    },
    /// `atomicrmw`
    AtomicRmw {
        /// The operation.
        op: RmwOp,
        /// The address.
        pointer: Value,
        /// The second operand.
        value: Value,
        /// How it reads and writes.
        access: Access,
    },
    /// `getelementptr`
    Gep {
        /// The source element type.
        source: TypeId,
        /// The pointer that it starts from.
        base: Value,
        /// The indices.
        indices: &'a [Value],
    },
    /// `va_arg`
    VaArg {
        /// The address of the argument list.
        list: Value,
    },
    /// `landingpad`
    LandingPad {
        /// Whether it is entered for every exception.
        cleanup: bool,
        /// Its clauses: a `filter` if of array type, or else a `catch`.
        clauses: &'a [Value],
    },
    /// `catchpad`
    CatchPad {
        /// Its `catchswitch`.
        parent: Value,
        /// What the personality function needs.
        args: &'a [Value],
    },
    /// `cleanuppad`
    CleanupPad {
        /// The enclosing pad, or `none`.
        parent: Value,
        /// What the personality function needs.
        args: &'a [Value],
    },
}

#[inline]
fn expect_block(operand: Value) -> BlockId {
    operand.as_block().expect("the operand is a block")
}

impl<'a> View<'a> {
    /// Names the operands of an operation that has no operand bundles.
    ///
    /// # Panics
    /// If they are not the ones that [`Op`] lists.
    #[inline]
    pub fn new(op: Op, operands: &'a [Value]) -> Self {
        Self::with_bundles(op, operands, &[])
    }

    #[inline(always)]
    pub(crate) fn with_bundles(op: Op, operands: &'a [Value], bundles: &'a [BundleShape]) -> Self {
        let block = |index: usize| expect_block(operands[index]);
        match op {
            Op::Call(site) => Self::Call(CallView::new(site, operands, bundles)),
            Op::Ret => Self::Ret { value: operands.first().copied() },
            Op::Br => Self::Br { target: block(0) },
            Op::CondBr => Self::CondBr { condition: operands[0], if_true: block(1), if_false: block(2) },
            Op::Switch => {
                Self::Switch { value: operands[0], default: block(1), cases: Pairs(&operands[2..]) }
            }
            Op::IndirectBr => Self::IndirectBr { address: operands[0] },
            Op::Resume => Self::Resume { exception: operands[0] },
            Op::CatchSwitch { has_unwind_target } => Self::CatchSwitch {
                parent: operands[0],
                handlers: &operands[1..operands.len() - usize::from(has_unwind_target)],
                unwind: has_unwind_target.then(|| block(operands.len() - 1)),
            },
            Op::CatchRet => Self::CatchRet { pad: operands[0], target: block(1) },
            Op::CleanupRet => {
                Self::CleanupRet { pad: operands[0], unwind: (operands.len() > 1).then(|| block(1)) }
            }
            Op::Unreachable => Self::Unreachable,
            Op::FNeg => Self::FNeg { value: operands[0] },
            Op::Binary(op) => Self::Binary { op, lhs: operands[0], rhs: operands[1] },
            Op::Cast(op) => Self::Cast { op, value: operands[0] },
            Op::ICmp(predicate) => Self::ICmp { predicate, lhs: operands[0], rhs: operands[1] },
            Op::FCmp(predicate) => Self::FCmp { predicate, lhs: operands[0], rhs: operands[1] },
            Op::Select => {
                Self::Select { condition: operands[0], if_true: operands[1], if_false: operands[2] }
            }
            Op::Freeze => Self::Freeze { value: operands[0] },
            Op::Phi => Self::Phi { incoming: Pairs(operands) },
            Op::ExtractElement => Self::ExtractElement { vector: operands[0], index: operands[1] },
            Op::InsertElement => {
                Self::InsertElement { vector: operands[0], element: operands[1], index: operands[2] }
            }
            Op::ShuffleVector => {
                Self::ShuffleVector { lhs: operands[0], rhs: operands[1], mask: operands[2] }
            }
            Op::ExtractValue(indices) => Self::ExtractValue { aggregate: operands[0], indices },
            Op::InsertValue(indices) => {
                Self::InsertValue { aggregate: operands[0], element: operands[1], indices }
            }
            Op::Alloca(slot) => Self::Alloca { slot, count: operands[0] },
            Op::Load(access) => Self::Load { pointer: operands[0], access },
            Op::Store(access) => Self::Store { value: operands[0], pointer: operands[1], access },
            Op::Fence { ordering, .. } => Self::Fence { ordering },
            Op::CmpXchg { access, .. } => {
                Self::CmpXchg { pointer: operands[0], expected: operands[1], new: operands[2], access }
            }
            Op::AtomicRmw(op, access) => {
                Self::AtomicRmw { op, pointer: operands[0], value: operands[1], access }
            }
            Op::Gep(source) => Self::Gep { source, base: operands[0], indices: &operands[1..] },
            Op::VaArg => Self::VaArg { list: operands[0] },
            Op::LandingPad { cleanup } => Self::LandingPad { cleanup, clauses: operands },
            Op::CatchPad => Self::CatchPad { parent: operands[0], args: &operands[1..] },
            Op::CleanupPad => Self::CleanupPad { parent: operands[0], args: &operands[1..] },
        }
    }
}

/// The inputs of a phi or the cases of a switch: pairs of a value and a block.
#[derive(Clone, Copy, Debug)]
pub struct Pairs<'a>(pub(crate) &'a [Value]);

impl<'a> Pairs<'a> {
    /// The pairs, in order.
    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = (Value, BlockId)> + ExactSizeIterator + Clone + 'a {
        self.0.chunks_exact(2).map(|pair| (pair[0], expect_block(pair[1])))
    }

    /// The values, in order.
    #[inline]
    pub fn values(self) -> impl DoubleEndedIterator<Item = Value> + ExactSizeIterator + Clone + 'a {
        self.0.chunks_exact(2).map(|pair| pair[0])
    }

    /// The pair at a position.
    #[inline]
    pub fn get(self, index: usize) -> (Value, BlockId) {
        (self.0[2 * index], expect_block(self.0[2 * index + 1]))
    }

    /// The number of pairs.
    #[inline]
    pub fn len(self) -> usize {
        self.0.len() / 2
    }

    /// Whether there is no pair.
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The first value that goes with a block, by a linear search.
    pub fn value_for(self, block: BlockId) -> Option<Value> {
        self.iter().find(|pair| pair.1 == block).map(|pair| pair.0)
    }
}

/// The tag of an operand bundle, and how many operands it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BundleShape {
    /// The tag, such as `deopt`.
    pub tag: Name,
    /// The number of operands.
    pub len: u32,
}

/// A `call`, `invoke` or `callbr` with its operands by name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CallView<'a> {
    /// Its kind, signature and own attributes.
    pub site: CallSite,
    /// What it calls. This is operand 0.
    pub callee: Value,
    /// The arguments. Argument `i` is operand `i + 1`.
    pub args: &'a [Value],
    /// The operands of the bundles, and then the targets.
    rest: &'a [Value],
    bundles: &'a [BundleShape],
}

impl<'a> CallView<'a> {
    #[inline(always)]
    pub(crate) fn new(site: CallSite, operands: &'a [Value], bundles: &'a [BundleShape]) -> Self {
        let beyond_args = match site.kind {
            _ if !bundles.is_empty() || site.kind == CallKind::CallBr => {
                Self::count_rest(site, operands, bundles)
            }
            CallKind::Invoke => 2,
            _ => 0,
        };
        let (args, rest) = operands[1..].split_at((operands.len() - 1).saturating_sub(beyond_args));
        Self { site, callee: operands[0], args, rest, bundles }
    }

    /// How many operands are targets or in bundles.
    #[cold]
    fn count_rest(site: CallSite, operands: &[Value], bundles: &[BundleShape]) -> usize {
        let targets = match site.kind {
            CallKind::Invoke => 2,
            CallKind::CallBr => operands[1..].iter().rev().take_while(|it| it.as_block().is_some()).count(),
            _ => 0,
        };
        targets + bundles.iter().map(|bundle| bundle.len as usize).sum::<usize>()
    }

    /// The tag and operands of each bundle.
    pub fn bundles(&self) -> impl Iterator<Item = (Name, &'a [Value])> + Clone + use<'a> {
        self.bundles
            .iter()
            .scan(self.rest, |rest, bundle| Some((bundle.tag, rest.split_off(..bundle.len as usize)?)))
    }

    /// Whether there is any bundle.
    #[inline]
    pub fn has_bundles(&self) -> bool {
        !self.bundles.is_empty()
    }

    /// The operands of all bundles together. They follow the arguments.
    #[inline]
    pub fn bundle_operands(&self) -> &'a [Value] {
        &self.rest[..self.bundles.iter().map(|bundle| bundle.len as usize).sum()]
    }

    /// The position of the argument that an operand is, if it is one.
    #[inline]
    pub fn arg_position(&self, operand: usize) -> Option<usize> {
        operand.checked_sub(1).filter(|&position| position < self.args.len())
    }

    /// The tag of the bundle that an operand is in, if it is in one.
    pub fn bundle_of(&self, operand: usize) -> Option<Name> {
        let mut position = operand.checked_sub(1 + self.args.len())?;
        let holder = self.bundles.iter().find(|bundle| {
            position.checked_sub(bundle.len as usize).map(|beyond| position = beyond).is_none()
        });
        holder.map(|bundle| bundle.tag)
    }

    /// Where an `invoke` goes on return, or a `callbr` falls through.
    #[inline]
    pub fn normal_target(&self) -> Option<BlockId> {
        self.rest.get(self.bundle_operands().len())?.as_block()
    }

    /// Where an `invoke` goes when the callee unwinds.
    #[inline]
    pub fn unwind_target(&self) -> Option<BlockId> {
        self.rest.last().filter(|_| self.site.kind == CallKind::Invoke)?.as_block()
    }
}
