//! MemorySSA: which write a read may see, and which writes no read sees.
//!
//! The client divides memory into *partitions*, and each is one variable in SSA form, like a virtual operand of GCC's
//! (Novillo, 2007). An access that may write the partition is a *def*, one that may read it is a *use*, and phis join
//! the states where paths meet. A def that may leave some bytes as they were also uses the state before it.
//!
//! ```text
//! store i64 0, ptr %p       ; def 0, of all 8 bytes of the partition
//! store i64 1, ptr %p       ; def 1, of all 8: no use sees def 0
//! store i8 2, ptr %p        ; def 2, of one byte, over def 1
//! %x = load i64, ptr %p     ; a use of def 2
//! ```
//!
//! MemorySSA is as sound as the lists of accesses that it is given, and asks no alias query. For
//! [`ClobberWalker`](crate::ClobberWalker), all of memory is one partition. A client that knows every access to an
//! object can make each byte range of it one, and then needs no walk.

use llume_flow::{Flow, Reaching, SsaForm, SsaSolver};
use llume_ir::{BlockId, Func, InstId};
use smallvec::SmallVec;

type Blocks = SmallVec<[BlockId; 16]>;

/// A state of one partition of memory, which LLVM calls a `MemoryAccess`. That of unreachable code is unspecified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryState {
    /// The state in which the function is entered.
    LiveOnEntry,
    /// The state after the def with this index.
    Def(u32),
    /// The phi with this index, which joins the states on the edges into a basic block.
    Phi(u32),
}

/// A read or a write of a partition, with whatever else the client knows of it.
pub trait PartitionAccess: Copy {
    /// Sorts the accesses of each basic block together, in the order in which they run.
    type Order: Ord;

    /// The instruction that makes it. One instruction may make several.
    fn inst(&self) -> InstId;

    /// Its place in the body. A read does not see a write with the same place.
    fn order(&self) -> Self::Order;

    /// The index of the last of `writes`, which are in order, that comes before this access in its basic block.
    fn local_def(&self, func: Func<'_>, writes: &[Self]) -> Option<usize> {
        let last = writes.partition_point(|write| write.order() < self.order()).checked_sub(1)?;
        (func.block_of(writes[last].inst()) == func.block_of(self.inst())).then_some(last)
    }

    /// Whether one of `reads` sees this write directly, in the same basic block. Both lists are in order.
    /// If so the write is live, and no [`MemorySsa`] is needed to tell.
    fn is_read_in_own_block(&self, func: Func<'_>, writes: &[Self], reads: &[Self]) -> bool {
        let next = reads.get(reads.partition_point(|read| read.order() < self.order()));
        next.and_then(|read| read.local_def(func, writes))
            .is_some_and(|last| writes[last].order() == self.order())
    }
}

/// An access that is no more than a place in the body. These are in the reverse postorder of their basic blocks.
#[derive(Clone, Copy, Debug)]
pub struct InstAccess {
    inst: InstId,
    rpo_index: u32,
    sequence_number: u32,
    is_after: bool,
}

impl InstAccess {
    /// An access by `inst`. As a read, it sees the state before the instruction.
    #[inline]
    pub fn at(flow: &Flow<'_>, inst: InstId) -> Self {
        let func = flow.func();
        let rpo_index = flow.cfg().rpo_index(func.block_of(inst)).unwrap_or(u32::MAX);
        Self { inst, rpo_index, sequence_number: func.sequence_number(inst), is_after: false }
    }

    /// A read that also sees what `inst` itself writes.
    #[inline]
    pub fn after(flow: &Flow<'_>, inst: InstId) -> Self {
        Self { is_after: true, ..Self::at(flow, inst) }
    }
}

impl PartitionAccess for InstAccess {
    type Order = (u32, u32, bool);

    fn inst(&self) -> InstId {
        self.inst
    }

    fn order(&self) -> Self::Order {
        (self.rpo_index, self.sequence_number, self.is_after)
    }
}

/// An access that may write a partition.
#[derive(Clone, Copy, Debug)]
pub struct MemoryDef<A> {
    /// The write.
    pub access: A,
    /// The defining access, or `None` if this write kills the whole partition.
    pub previous: Option<MemoryState>,
}

/// An access that may read a partition.
#[derive(Clone, Copy, Debug)]
pub struct MemoryUse<A> {
    /// The read.
    pub access: A,
    /// The defining access: the state that it reads.
    pub state: MemoryState,
}

/// One partition of memory in one body, in SSA form. It has only the phis that a use or a def needs.
#[derive(Clone, Debug)]
pub struct MemorySsa<A> {
    defs: SmallVec<[MemoryDef<A>; 4]>,
    uses: SmallVec<[MemoryUse<A>; 2]>,
    phis: SsaForm,
    /// The last def of each basic block that has any.
    last_defs: SmallVec<[u32; 4]>,
}

/// Builds the [`MemorySsa`] of any number of partitions in one body. The cost of each follows its accesses and
/// their dominance frontier, and not the size of the body.
#[derive(Debug)]
pub struct MemorySsaBuilder<'a> {
    flow: &'a Flow<'a>,
    /// Partitions whose uses all follow a def in their own basic block need no dominators.
    solver: Option<SsaSolver<'a>>,
}

impl<'a> MemorySsaBuilder<'a> {
    /// A builder for the function that `flow` is about. Making one is cheap.
    pub fn new(flow: &'a Flow<'a>) -> Self {
        Self { flow, solver: None }
    }

    /// The MemorySSA of the partition that `writes` may write and `reads` may read. The writes must be sorted by
    /// [`PartitionAccess::order`]. `kills` says whether a write is sure to cover all of the partition.
    pub fn build<A: PartitionAccess>(
        &mut self,
        writes: &[A],
        reads: &[A],
        kills: impl Fn(&A) -> bool,
    ) -> MemorySsa<A> {
        debug_assert!(writes.is_sorted_by_key(A::order));
        let func = self.flow.func();
        let mut ssa = MemorySsa {
            defs: SmallVec::with_capacity(writes.len()),
            uses: SmallVec::with_capacity(reads.len()),
            phis: SsaForm::default(),
            last_defs: SmallVec::new(),
        };
        // An access with no def before it in its basic block is live on entry, until the solver says otherwise.
        let (mut def_blocks, mut asked) = (Blocks::new(), Blocks::new());
        let mut ask = |block| {
            asked.push(block);
            MemoryState::LiveOnEntry
        };
        for (index, &access) in (0..).zip(writes) {
            let block = func.block_of(access.inst());
            let local = (def_blocks.last() == Some(&block)).then(|| MemoryState::Def(index - 1));
            let previous = (!kills(&access)).then(|| local.unwrap_or_else(|| ask(block)));
            ssa.defs.push(MemoryDef { access, previous });
            match local {
                Some(_) => ssa.last_defs[def_blocks.len() - 1] = index,
                None => {
                    def_blocks.push(block);
                    ssa.last_defs.push(index);
                }
            }
        }
        for &access in reads {
            let state = match access.local_def(func, writes) {
                Some(index) => MemoryState::Def(index as u32),
                None => ask(func.block_of(access.inst())),
            };
            ssa.uses.push(MemoryUse { access, state });
        }
        if asked.iter().any(|&block| block != func.entry()) {
            let flow = self.flow;
            let solver = self.solver.get_or_insert_with(|| SsaSolver::new(flow.cfg(), flow.dom()));
            ssa.link_blocks(solver.solve(&def_blocks, &asked));
        }
        ssa
    }
}

/// The solver's answer as a state. It numbers the basic blocks that have defs, of which `last_defs` has the last.
fn state_of(reaching: Reaching, last_defs: &[u32]) -> MemoryState {
    match reaching {
        Reaching::Undefined => MemoryState::LiveOnEntry,
        Reaching::Def(block) => MemoryState::Def(last_defs[block as usize]),
        Reaching::Phi(index) => MemoryState::Phi(index),
    }
}

impl<A> MemorySsa<A> {
    /// Gives the solver's answers to the accesses that are live on entry so far: first the defs, then the uses.
    fn link_blocks(&mut self, form: &SsaForm) {
        let mut answers = form.uses().iter();
        let mut link = |state: &mut MemoryState| {
            if *state == MemoryState::LiveOnEntry {
                *state = state_of(*answers.next().expect("each of them has asked"), &self.last_defs);
            }
        };
        self.defs.iter_mut().filter_map(|def| def.previous.as_mut()).for_each(&mut link);
        self.uses.iter_mut().for_each(|used| link(&mut used.state));
        if form.phis().len() > 0 {
            self.phis = form.clone();
        }
    }

    /// The defs, one for each write that it was built from.
    pub fn defs(&self) -> &[MemoryDef<A>] {
        &self.defs
    }

    /// The uses, one for each read that it was built from.
    pub fn uses(&self) -> &[MemoryUse<A>] {
        &self.uses
    }

    /// How many phis there are.
    pub fn phi_count(&self) -> u32 {
        self.phis.phis().len() as u32
    }

    /// The basic block of a phi, and its inputs in the order of [`Cfg::preds`](llume_flow::Cfg::preds).
    pub fn phi(&self, index: u32) -> (BlockId, impl ExactSizeIterator<Item = MemoryState>) {
        let (block, inputs) = self.phis.phi(index);
        (block, inputs.iter().map(|&input| state_of(input, &self.last_defs)))
    }

    /// How many inputs all phis have together, which is the work that a budget should be charged with.
    pub fn phi_input_count(&self) -> usize {
        self.phis.phis().map(|(_, inputs)| inputs.len()).sum()
    }

    /// The writes that some use may see, also through phis and through defs that leave some bytes.
    pub fn reaching_writes(&self) -> impl Iterator<Item = &A> {
        self.writes_with_is_read().filter_map(|(write, is_read)| is_read.then_some(write))
    }

    /// All other writes. They are dead stores if the reads that it was built from are all that there are.
    pub fn unread_writes(&self) -> impl Iterator<Item = &A> {
        self.writes_with_is_read().filter_map(|(write, is_read)| (!is_read).then_some(write))
    }

    fn writes_with_is_read(&self) -> impl Iterator<Item = (&A, bool)> {
        let mut pending: SmallVec<[MemoryState; 16]> = self.uses.iter().map(|used| used.state).collect();
        let [mut read_defs, mut read_phis] = [self.defs.len(), self.phis.phis().len()]
            .map(|len| SmallVec::<[bool; 32]>::from_elem(false, len));
        while let Some(state) = pending.pop() {
            match state {
                MemoryState::Def(index) if !std::mem::replace(&mut read_defs[index as usize], true) => {
                    pending.extend(self.defs[index as usize].previous);
                }
                MemoryState::Phi(index) if !std::mem::replace(&mut read_phis[index as usize], true) => {
                    pending.extend(self.phi(index).1);
                }
                _ => {}
            }
        }
        self.defs.iter().map(|def| &def.access).zip(read_defs)
    }
}
