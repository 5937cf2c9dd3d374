//! Provenance: which object a pointer may reach, and under which promises.
//!
//! Every allocation has a root tag. A call whose attributes restrict a pointer argument hands the callee a
//! child of the argument's tag, so "based on this argument" is "has this tag on its chain of parents", wherever
//! the pointer travels. When the call ends, the tag keeps only what `captures` says about later uses.
//!
//! The calls behind a running call's tag are further out on the stack, so they outlast it. A running tag can
//! therefore hold a summary of its whole chain, and an access costs the same at any depth. That fails only for a
//! pointer that one thread got from a running call of another: its chain is walked at each access.

use llume_ir::GlobalId;

use super::{Kind, ObjectIndex};
use crate::Promise;
use crate::concurrency::ThreadIndex;
use crate::traces::TraceId;
use crate::word::TagId;

bitflags::bitflags! {
    /// What may not be done with a pointer. Each bit belongs to one promise.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Bans: u16 {
        const READNONE = 1;
        const READONLY = 1 << 1;
        /// Bytes that the call has not written read as poison.
        const WRITEONLY = 1 << 2;
        const ARGMEM_READ = 1 << 3;
        const ARGMEM_WRITE = 1 << 4;
        const ARGMEM_WRITEONLY = 1 << 5;
        const INITIALIZES = 1 << 6;
        const NOFREE = 1 << 7;
        const UNCAPTURED_READ = 1 << 8;
        const UNCAPTURED_WRITE = 1 << 9;
        /// The address may not be looked at, except to see whether it is null.
        const ADDRESS = 1 << 10;
        const NULLNESS = 1 << 11;
        /// No copy may be left where the caller can read it.
        const LEAVE_COPY = 1 << 12;
        /// No ban, but what is written dies with the call.
        const DIES = 1 << 13;

        const ON_READ = Self::READNONE.bits() | Self::ARGMEM_READ.bits() | Self::UNCAPTURED_READ.bits();
        const ON_WRITE = Self::READNONE.bits()
            | Self::READONLY.bits()
            | Self::ARGMEM_WRITE.bits()
            | Self::UNCAPTURED_WRITE.bits();
        const ON_UNWRITTEN = Self::WRITEONLY.bits() | Self::ARGMEM_WRITEONLY.bits() | Self::INITIALIZES.bits();
    }
}

impl Bans {
    /// The promise behind the first ban.
    pub(crate) fn promise(self) -> Promise {
        [
            (Self::READNONE, Promise::ReadNone),
            (Self::READONLY, Promise::ReadOnly),
            (Self::WRITEONLY, Promise::WriteOnly),
            (Self::ARGMEM_READ | Self::ARGMEM_WRITE | Self::ARGMEM_WRITEONLY, Promise::Memory),
            (Self::INITIALIZES, Promise::Initializes),
            (Self::NOFREE, Promise::NoFree),
        ]
        .into_iter()
        .find_map(|(bans, promise)| self.intersects(bans).then_some(promise))
        .unwrap_or(Promise::Captures)
    }
}

/// A position on the call stack: 1 is the outermost call, and 0 is none.
pub(crate) type Depth = u32;

/// For reads and for writes, the innermost call whose `memory(...)` forbids them outside its arguments.
pub(crate) type Barriers = [Depth; 2];

/// An allocation, as its pointers remember it even when it is gone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// The time of the allocation, or zero if there is none.
    pub(crate) birth: u64,
    pub(crate) base: u64,
    pub(crate) size: u64,
    pub(crate) slot: ObjectIndex,
    pub(crate) kind: Kind,
    /// Where it was allocated, unless it is a global or belongs to the library.
    pub(crate) site: TraceId,
}

/// Who made the promises of a tag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Promiser {
    pub(crate) function: GlobalId,
    /// `None` for a `store` with `!captures`.
    pub(crate) parameter: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tag {
    pub(crate) extent: Extent,
    pub(crate) root: TagId,
    parent: TagId,
    /// The call that the tag was made for; zero for a root.
    pub(crate) depth: Depth,
    /// The thread that makes that call.
    pub(crate) thread: ThreadIndex,
    /// The thread for which `all` is right: nobody if the call has ended, or the chain had calls of two threads.
    summarized_for: ThreadIndex,
    /// For a root, where its heap allocation was freed.
    pub(crate) freed_at: TraceId,
    /// The barriers of the calls, further out than `depth`, that did not get this pointer as an argument.
    barriers: Barriers,
    pub(crate) own: Bans,
    /// The bans of the whole chain.
    all: Bans,
    ended: bool,
    /// A pointer with this tag, or one made from it, has become an integer.
    pub(crate) exposed: bool,
    pub(crate) promiser: Option<Promiser>,
}

/// A tag with the calls that have ended taken off its chain.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    /// The tag of the running thread's innermost call on the chain, or the root.
    pub(crate) running: TagId,
    pub(crate) bans: Bans,
    /// The chain has, or had, a running call of another thread.
    pub(crate) crosses_threads: bool,
}

pub(crate) struct Tags {
    tags: Vec<Tag>,
    unused: Vec<TagId>,
    /// The running thread.
    pub(super) thread: ThreadIndex,
    /// How many more tags may be made before a collection pays.
    allowance: isize,
}

impl std::ops::Index<TagId> for Tags {
    type Output = Tag;

    #[inline(always)]
    fn index(&self, id: TagId) -> &Tag {
        &self.tags[id.0 as usize]
    }
}

impl Tags {
    const MIN_ALLOWANCE: usize = 1 << 14;

    pub(crate) fn new() -> Self {
        let tags = [TagId::NONE, TagId::EXPOSED].map(|root| Tag { root, ..Tag::default() });
        Self {
            tags: tags.into(),
            unused: Vec::new(),
            thread: ThreadIndex::MAIN,
            allowance: Self::MIN_ALLOWANCE as isize,
        }
    }

    fn add(&mut self, tag: Tag) -> TagId {
        self.allowance -= 1;
        if let Some(id) = self.unused.pop() {
            *self.get_mut(id) = tag;
            return id;
        }
        self.tags.push(tag);
        TagId(self.tags.len() as u32 - 1)
    }

    fn get_mut(&mut self, id: TagId) -> &mut Tag {
        &mut self.tags[id.0 as usize]
    }

    pub(crate) fn add_root(&mut self, extent: Extent) -> TagId {
        let id = self.add(Tag { extent, ..Tag::default() });
        self.get_mut(id).root = id;
        id
    }

    /// The tag for an argument of the call at `depth`, whose caller has the barriers `outer`.
    pub(crate) fn lend(
        &mut self,
        parent: TagId,
        own: Bans,
        by: Promiser,
        depth: Depth,
        outer: Barriers,
    ) -> TagId {
        let Resolved { running, bans, crosses_threads } = self.resolve(parent);
        self.add(Tag {
            parent: if bans == self[running].all && !crosses_threads { running } else { parent },
            depth,
            thread: self.thread,
            summarized_for: if crosses_threads { ThreadIndex::NOBODY } else { self.thread },
            barriers: [0, 1].map(|kind| self.barrier(running, outer, kind)),
            own,
            all: bans | own,
            ended: false,
            exposed: false,
            promiser: Some(by),
            ..self[parent]
        })
    }

    pub(crate) fn expose(&mut self, mut id: TagId) {
        while id != self[id].root && !std::mem::replace(&mut self.get_mut(id).exposed, true) {
            id = self[id].parent;
        }
    }

    /// Ends the call of `id`; from now on it bans `lasting`.
    pub(crate) fn end(&mut self, id: TagId, lasting: Bans) {
        let tag = self.get_mut(id);
        (tag.ended, tag.own, tag.summarized_for) = (true, lasting, ThreadIndex::NOBODY);
    }

    /// A tag that is `parent` with `bans` for good.
    pub(crate) fn restrict(&mut self, parent: TagId, bans: Bans, promiser: Option<Promiser>) -> TagId {
        if bans.is_empty() {
            return parent;
        }
        self.add(Tag {
            parent,
            own: bans,
            ended: true,
            summarized_for: ThreadIndex::NOBODY,
            promiser,
            ..self[parent]
        })
    }

    /// The tag with which a pointer is returned from the call of `lent`, which is on its chain: the bans of
    /// that call give way to `bans`.
    pub(crate) fn give_back(&mut self, id: TagId, lent: TagId, bans: Bans) -> TagId {
        let mut result = self.restrict(self[lent].parent, bans, self[lent].promiser);
        let mut inner = id;
        while inner != lent {
            let Tag { promiser, parent, .. } = self[inner];
            result = self.restrict(result, self.in_force(&self[inner]), promiser);
            inner = parent;
        }
        result
    }

    #[inline(always)]
    pub(crate) fn resolve(&mut self, id: TagId) -> Resolved {
        let tag = &self[id];
        match tag.summarized_for == self.thread {
            true => Resolved { running: id, bans: tag.all, crosses_threads: false },
            false => self.resolve_by_walking(id),
        }
    }

    fn resolve_by_walking(&mut self, mut id: TagId) -> Resolved {
        let (mut own_call, mut bans, mut crosses_threads) = (None, Bans::empty(), false);
        loop {
            if self[id].ended {
                id = self.skip_ended(id, &mut bans);
            }
            let tag = &self[id];
            if tag.summarized_for == self.thread || id == tag.root {
                return Resolved { running: own_call.unwrap_or(id), bans: bans | tag.all, crosses_threads };
            }
            own_call = own_call.or((tag.thread == self.thread).then_some(id));
            (bans, crosses_threads, id) = (bans | self.in_force(tag), true, tag.parent);
        }
    }

    /// The first tag above `last` that has not ended. Adds the bans on the way to `bans`, and unlinks the ended
    /// tags that add none, so that chains stay short.
    fn skip_ended(&mut self, mut last: TagId, bans: &mut Bans) -> TagId {
        let mut lasting = self[last].own;
        loop {
            let next = self[last].parent;
            let Tag { ended, own, parent, .. } = self[next];
            if !ended {
                *bans |= lasting;
                return next;
            } else if lasting.contains(own) {
                self.get_mut(last).parent = parent;
            } else {
                lasting |= own;
                last = next;
            }
        }
    }

    /// The bans of one tag that bind the running thread at once. Whether an access breaks the promise of a call
    /// in another thread depends on what happens before what, and the machine settles that.
    fn in_force(&self, tag: &Tag) -> Bans {
        if tag.ended || tag.thread == self.thread {
            tag.own
        } else {
            tag.own & (Bans::ADDRESS | Bans::NULLNESS)
        }
    }

    pub(super) fn set_freed_at(&mut self, root: TagId, site: TraceId) {
        self.get_mut(root).freed_at = site;
    }

    /// The innermost barrier, of those in force (`current`), whose call did not get the pointer as an argument.
    #[inline(always)]
    pub(crate) fn barrier(&self, running: TagId, current: Barriers, kind: usize) -> Depth {
        let tag = &self[running];
        if current[kind] > tag.depth { current[kind] } else { tag.barriers[kind] }
    }

    /// `id` and its parents, up to but without the root.
    pub(crate) fn chain(&self, id: TagId) -> impl Iterator<Item = (TagId, &Tag)> {
        std::iter::successors(Some(id), |&id| Some(self[id].parent))
            .map(|id| (id, &self[id]))
            .take_while(|(id, tag)| *id != tag.root)
    }

    /// The tags on the chain whose calls still run in the running thread, innermost first.
    pub(crate) fn running(&self, id: TagId) -> impl Iterator<Item = (TagId, &Tag)> {
        self.chain(id).filter(|(_, tag)| !tag.ended && tag.thread == self.thread)
    }

    /// The tags on the chain whose calls still run in other threads.
    pub(crate) fn running_elsewhere(&self, id: TagId) -> impl Iterator<Item = TagId> {
        self.chain(id).filter(|(_, tag)| !tag.ended && tag.thread != self.thread).map(|(id, _)| id)
    }

    /// The innermost tag on the chain that has one of `bans`.
    pub(crate) fn banning(&self, id: TagId, bans: Bans) -> Option<(TagId, &Tag)> {
        self.chain(id).find(|(_, tag)| self.in_force(tag).intersects(bans))
    }

    pub(crate) fn has_ended(&self, id: TagId) -> bool {
        self[id].ended
    }

    pub(crate) fn wants_collection(&self) -> bool {
        self.allowance < 0
    }

    /// Frees every tag that `roots` do not lead to. `work` is what finding the roots cost.
    pub(crate) fn collect(&mut self, roots: impl Iterator<Item = TagId>, work: usize) {
        let mut used = vec![false; self.tags.len()];
        for mut id in roots.chain([TagId::NONE, TagId::EXPOSED]) {
            while !std::mem::replace(&mut used[id.0 as usize], true) {
                self.resolve(id);
                id = self[id].parent;
            }
        }
        self.unused.clear();
        for (index, _) in used.iter().enumerate().rev().filter(|(_, used)| !**used) {
            // A stale register may still name the tag, so it must not keep a parent that is used again.
            self.tags[index] = Tag::default();
            self.unused.push(TagId(index as u32));
        }
        let live = self.tags.len() - self.unused.len();
        self.allowance = Self::MIN_ALLOWANCE.max(live).max(work / 32) as isize;
    }
}
