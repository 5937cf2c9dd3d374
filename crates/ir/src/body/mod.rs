//! The body of a function: its arguments, blocks and instructions.

mod arguments;
mod debug;
mod edge_cache;
mod edit;
mod names;
mod order;
mod uses;

use std::sync::OnceLock;

pub use debug::{DebugAssign, DebugOperand, DebugRecord, DebugRecordKind};
pub use edit::NewInst;
use la_arena::Arena;
pub use order::{BlockData, Position};
pub use uses::Use;

use self::debug::DebugRecords;
use self::edge_cache::EdgeCache;
use self::names::Names;
use self::order::InstNode;
use self::uses::UseLists;
use crate::{
    ArgId, Attachments, BlockId, BundleShape, BundlesId, CallSite, CallView, Context, Flags, GlobalId,
    InstId, MdId, Name, Op, PackedOption, Pairs, Place, Table, TypeId, Value, View,
};

/// What a [`Body`]'s arena holds for an instruction. The body's methods read and edit it.
#[derive(Clone)]
pub struct InstData {
    op: Op,
    ty: TypeId,
    /// Where its operands start in the body's pool, and how many there are.
    start: u32,
    len: u32,
    flags: Flags,
    debug_location: Option<MdId>,
    attachments: Option<Attachments>,
}

impl InstData {
    #[inline]
    fn operand_range(&self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

/// The arguments, blocks and instructions of one function.
///
/// Ids are never reused: an erased instruction or block leaves the order, but can still be read.
#[derive(Clone)]
// What every pass reads comes first, and stays together in a few cache lines.
#[repr(C)]
pub struct Body {
    function: GlobalId,
    first_block: PackedOption<BlockId>,
    last_block: PackedOption<BlockId>,
    insts: Arena<InstData>,
    pool: Vec<Value>,
    nodes: Table<InstId, InstNode>,
    blocks: Arena<BlockData>,
    arg_types: Table<ArgId, TypeId>,
    edge_cache: EdgeCache,
    uses: OnceLock<UseLists>,
    debug: DebugRecords,
    names: Names,
    bundles: Table<BundlesId, Box<[BundleShape]>>,
    addressed_blocks: rustc_hash::FxHashMap<Name, BlockId>,
}

/// Reading arguments and instructions.
impl Body {
    /// A body for `function`, with its arguments and no block yet.
    pub fn new(cx: &Context, function: GlobalId) -> Self {
        let signature = cx.signature(cx.global(function).value_type);
        Self {
            function,
            arg_types: signature.iter().flat_map(|signature| &signature.params).copied().collect(),
            insts: Arena::new(),
            pool: Vec::new(),
            nodes: Table::default(),
            blocks: Arena::new(),
            first_block: PackedOption::NONE,
            last_block: PackedOption::NONE,
            bundles: Table::default(),
            addressed_blocks: Default::default(),
            names: Names::default(),
            debug: DebugRecords::default(),
            uses: OnceLock::new(),
            edge_cache: EdgeCache::default(),
        }
    }

    /// A copy with the same ids, as the body of another `function` of the same type.
    #[must_use]
    pub fn copy_for(&self, function: GlobalId) -> Self {
        Self { function, ..self.clone() }
    }

    /// Brings the body into the cache. One sweep has many misses in flight at once, where a walk along the links
    /// would wait for each in turn.
    pub fn prefetch(&self) {
        fn touch_lines<'a, T: 'a>(items: impl Iterator<Item = &'a T>, word: impl Fn(&T) -> usize) -> usize {
            const LINE: usize = 64;
            const MOST_LINES: usize = 1024;
            items.step_by(LINE / size_of::<T>()).take(MOST_LINES).fold(0, |all, item| all ^ word(item))
        }
        std::hint::black_box(
            touch_lines(self.blocks.values(), |block| block.address_taken.into())
                ^ touch_lines(self.nodes.values().iter(), |node| node.sequence as usize)
                ^ touch_lines(self.pool.iter(), |operand| operand.is_local().into())
                ^ touch_lines(self.insts.values(), |inst| inst.len as usize),
        );
    }

    /// The function that this is the body of.
    #[inline]
    pub fn function(&self) -> GlobalId {
        self.function
    }

    /// An instruction's place in the module.
    #[inline]
    pub fn place(&self, inst: InstId) -> Place {
        Place::Inst(self.function, inst)
    }

    /// The arguments, in order.
    #[inline]
    pub fn args(&self) -> impl DoubleEndedIterator<Item = ArgId> + ExactSizeIterator + Clone + use<> {
        self.arg_types.ids()
    }

    /// The type of an argument.
    #[inline]
    pub fn arg_type(&self, arg: ArgId) -> TypeId {
        self.arg_types[arg]
    }

    /// One more than the largest index of an instruction: the length of a table keyed by them.
    #[inline]
    pub fn inst_capacity(&self) -> usize {
        self.insts.len()
    }

    /// An upper bound on how many operands all instructions have together.
    #[inline]
    pub fn operand_capacity(&self) -> usize {
        self.pool.len()
    }

    /// One more than the largest index of a block: the length of a table keyed by them.
    #[inline]
    pub fn block_capacity(&self) -> usize {
        self.blocks.len()
    }

    /// One more than the largest [`Body::local_index`].
    #[inline]
    pub fn local_capacity(&self) -> usize {
        self.arg_types.len() + self.insts.len()
    }

    /// A dense index for arguments and instructions together, which edits do not change.
    #[inline]
    pub fn local_index(&self, value: Value) -> Option<usize> {
        value.local_index(self.arg_types.len())
    }

    /// What an instruction does.
    #[inline]
    pub fn op(&self, inst: InstId) -> Op {
        self.insts[inst].op
    }

    /// The type of an instruction's result, which may be `void`.
    #[inline]
    pub fn ty(&self, inst: InstId) -> TypeId {
        self.insts[inst].ty
    }

    /// An instruction's flags.
    #[inline]
    pub fn flags(&self, inst: InstId) -> Flags {
        self.insts[inst].flags
    }

    /// An instruction's operands, blocks included, as [`Op`] lists them.
    #[inline]
    pub fn operands(&self, inst: InstId) -> &[Value] {
        &self.pool[self.insts[inst].operand_range()]
    }

    /// An instruction with its operands by name.
    #[inline(always)]
    pub fn view(&self, inst: InstId) -> View<'_> {
        let (op, operands) = (self.op(inst), self.operands(inst));
        View::with_bundles(op, operands, if let Op::Call(site) = op { self.bundles_of(site) } else { &[] })
    }

    /// The `call`, `invoke` or `callbr` that an instruction is.
    #[inline(always)]
    pub fn call(&self, inst: InstId) -> Option<CallView<'_>> {
        let Op::Call(site) = self.op(inst) else { return None };
        Some(CallView::new(site, self.operands(inst), self.bundles_of(site)))
    }

    #[inline(always)]
    fn bundles_of(&self, site: CallSite) -> &[BundleShape] {
        site.bundles.map_or(&[], |id| &self.bundles[id])
    }

    /// The inputs of a phi. Any other instruction has none.
    #[inline]
    pub fn incoming(&self, phi: InstId) -> Pairs<'_> {
        Pairs(if self.op(phi).is_phi() { self.operands(phi) } else { &[] })
    }

    /// An instruction's `!dbg`.
    #[inline]
    pub fn debug_location(&self, inst: InstId) -> Option<MdId> {
        self.insts[inst].debug_location
    }

    /// An instruction's other metadata. [`Func::metadata`](crate::Func::metadata) picks one kind.
    #[inline]
    pub fn attachments(&self, inst: InstId) -> Option<Attachments> {
        self.insts[inst].attachments
    }

    /// The blocks that a block's terminator may go to, once for each edge.
    #[inline]
    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> + Clone + '_ {
        let operands = self.terminator(block).map_or(&[][..], |terminator| self.operands(terminator));
        operands.iter().filter_map(|operand| operand.as_block())
    }

    /// The block that a `blockaddress` with this label means.
    pub fn addressed_block(&self, label: Name) -> Option<BlockId> {
        self.addressed_blocks.get(&label).copied()
    }

    /// Whether a `blockaddress` names this block, which must then stay in the function.
    #[inline]
    pub fn is_address_taken(&self, block: BlockId) -> bool {
        self.blocks[block].address_taken
    }

    /// Whether a `blockaddress` names any block of this body.
    pub fn has_addressed_blocks(&self) -> bool {
        !self.addressed_blocks.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hot_types_stay_small() {
        assert_eq!(size_of::<Option<Value>>(), 4);
        assert_eq!(size_of::<Op>(), 16);
        assert_eq!(size_of::<InstData>(), 40);
        assert_eq!(size_of::<InstNode>(), 16);
    }
}
