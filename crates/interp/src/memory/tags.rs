//! Provenance: which object a pointer may reach, and under which promises.
//!
//! Every allocation has a root tag. A call whose attributes restrict a pointer argument hands the callee a
//! child of the argument's tag, so "based on this argument" is "has this tag on its chain of parents", wherever
//! the pointer travels. When the call ends, the tag keeps only what `captures` says about later uses.
//!
//! The calls behind a running call's tag are further out on the stack, so they outlast it. A running tag can
//! therefore hold a summary of its whole chain, and an access costs the same at any depth.

use llume_ir::GlobalId;

use super::{Kind, Slot};
use crate::Promise;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TagId(pub(super) u32);

impl TagId {
    /// No provenance: null, and plain numbers.
    pub(crate) const NONE: Self = Self(0);
    /// The result of `inttoptr`, which reaches any object whose address has been exposed.
    pub(crate) const EXPOSED: Self = Self(1);
}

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
    pub(crate) slot: Slot,
    pub(crate) kind: Kind,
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
    /// The barriers of the calls, further out than `depth`, that did not get this pointer as an argument.
    barriers: Barriers,
    pub(crate) own: Bans,
    /// The bans of the whole chain, while the tag has not ended.
    all: Bans,
    ended: bool,
    /// A pointer with this tag, or one made from it, has become an integer.
    pub(crate) exposed: bool,
    pub(crate) promiser: Option<Promiser>,
}

/// A tag with the calls that have ended taken off its chain.
#[derive(Clone, Copy)]
pub(crate) struct Resolved {
    /// The tag of the innermost running call on the chain, or the root.
    pub(crate) running: TagId,
    pub(crate) bans: Bans,
}

pub(crate) struct Tags {
    tags: Vec<Tag>,
    unused: Vec<TagId>,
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
        Self { tags: tags.into(), unused: Vec::new(), allowance: Self::MIN_ALLOWANCE as isize }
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
        let Resolved { running, bans } = self.resolve(parent);
        self.add(Tag {
            parent: if bans == self[running].all { running } else { parent },
            depth,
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
        (tag.ended, tag.own) = (true, lasting);
    }

    /// A tag that is `parent` with `bans` for good.
    pub(crate) fn restrict(&mut self, parent: TagId, bans: Bans, promiser: Option<Promiser>) -> TagId {
        if bans.is_empty() {
            return parent;
        }
        self.add(Tag { parent, own: bans, ended: true, promiser, ..self[parent] })
    }

    /// The tag with which a pointer is returned from the call of `lent`, which is on its chain: the bans of
    /// that call give way to `bans`.
    pub(crate) fn give_back(&mut self, id: TagId, lent: TagId, bans: Bans) -> TagId {
        let mut result = self.restrict(self[lent].parent, bans, self[lent].promiser);
        let mut inner = id;
        while inner != lent {
            let Tag { own, promiser, parent, .. } = self[inner];
            result = self.restrict(result, own, promiser);
            inner = parent;
        }
        result
    }

    #[inline(always)]
    pub(crate) fn resolve(&mut self, id: TagId) -> Resolved {
        let tag = &self[id];
        if tag.ended { self.resolve_ended(id) } else { Resolved { running: id, bans: tag.all } }
    }

    /// Also unlinks the ended tags that add no ban, so that chains stay short.
    fn resolve_ended(&mut self, mut last: TagId) -> Resolved {
        let mut bans = self[last].own;
        loop {
            let next = self[last].parent;
            let Tag { ended, own, all, parent, .. } = self[next];
            if !ended {
                return Resolved { running: next, bans: bans | all };
            } else if bans.contains(own) {
                self.get_mut(last).parent = parent;
            } else {
                bans |= own;
                last = next;
            }
        }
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

    /// The tags on the chain whose calls still run, innermost first.
    pub(crate) fn running(&self, id: TagId) -> impl Iterator<Item = (TagId, &Tag)> {
        self.chain(id).filter(|(_, tag)| !tag.ended)
    }

    /// The innermost tag on the chain that has one of `bans`.
    pub(crate) fn banning(&self, id: TagId, bans: Bans) -> Option<(TagId, &Tag)> {
        self.chain(id).find(|(_, tag)| tag.own.intersects(bans))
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
