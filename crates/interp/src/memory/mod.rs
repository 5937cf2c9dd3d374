//! Objects, their addresses and their contents. The machine decides which accesses are allowed.

mod addresses;
mod contents;
mod guard;
mod tags;

use std::collections::BTreeMap;
use std::ops::Range;

use addresses::Addresses;
pub(crate) use contents::{Contents, Endian, Fill, TypedWriteId};
pub(crate) use guard::{Guard, Manner};
use llume_ir::GlobalId;
pub(crate) use tags::{Bans, Barriers, Depth, Extent, Promiser, Resolved, Tag, Tags};

use crate::concurrency::{History, ThreadIndex};
use crate::traces::TraceId;
use crate::word::{TagId, Word};

/// An index into the table of objects. A later object takes the slot of one that is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ObjectIndex(u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Stack,
    Heap,
    Variable,
    Constant,
    /// A function or a label.
    Code,
    /// A variable that the module declares and the library does not know.
    Unknown,
    Errno,
}

/// Which allocators may free a heap allocation, as an index into the library's list of families.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Family(pub(crate) usize);

#[derive(Default)]
pub(crate) struct Object {
    /// The birth is zero while the slot is empty.
    pub(crate) extent: Extent,
    pub(crate) root: TagId,
    pub(crate) contents: Contents,
    pub(crate) global: Option<GlobalId>,
    pub(crate) family: Family,
    /// A stack object outside its lifetime markers.
    pub(crate) dormant: bool,
    /// A stack object whose function is in a `tail` call.
    pub(crate) sealed: bool,
    /// Its address has become an integer, so `inttoptr` can reach it.
    pub(crate) exposed: bool,
    /// A pointer to it has been stored in memory.
    pub(crate) stored: bool,
    /// For the `noalias` parameters that point to it, outermost call first.
    pub(crate) guards: Vec<Guard>,
    /// For the last `noalias` result that pointed to it.
    pub(crate) result_guard: Option<Box<Guard>>,
    /// Its accesses since the program has had a second thread.
    pub(crate) history: Option<Box<History>>,
    /// Bytes that are promised to keep their value.
    pub(crate) invariant: BTreeMap<usize, u8>,
    /// When each byte was last written, for the calls that may read only what they wrote. Often empty.
    written_at: Vec<u64>,
}

impl Object {
    pub(crate) fn pointer(&self) -> Word {
        Word::pointer(self.extent.base, self.root)
    }

    pub(crate) fn stamp(&mut self, bytes: Range<usize>, now: u64) {
        self.written_at.resize(self.contents.len(), 0);
        self.written_at[bytes].fill(now);
    }

    pub(crate) fn written_since(&self, offset: usize, time: u64) -> bool {
        self.written_at.get(offset).is_some_and(|&written| written >= time)
    }
}

/// An allocation would pass the limit on memory, or the end of the address space.
pub(crate) struct OutOfMemory;

pub(crate) struct Memory {
    pub(crate) tags: Tags,
    pub(crate) endian: Endian,
    objects: Vec<Object>,
    empty_slots: Vec<ObjectIndex>,
    addresses: Addresses,
    /// Counts allocations and calls, to tell which of two came first.
    clock: u64,
    bytes_left: u64,
}

impl std::ops::Index<ObjectIndex> for Memory {
    type Output = Object;

    #[inline(always)]
    fn index(&self, slot: ObjectIndex) -> &Object {
        &self.objects[slot.0 as usize]
    }
}

impl std::ops::IndexMut<ObjectIndex> for Memory {
    #[inline(always)]
    fn index_mut(&mut self, slot: ObjectIndex) -> &mut Object {
        &mut self.objects[slot.0 as usize]
    }
}

impl Memory {
    /// What an object counts for beyond its size, so that empty ones cannot pile up without limit.
    const OVERHEAD: u64 = 32;
    /// An empty slot keeps host buffers up to this size for its next object.
    const KEPT_BUFFER: usize = 1024;

    pub(crate) fn new(pointer_width: u32, endian: Endian, limit: u64) -> Self {
        Self {
            tags: Tags::new(),
            endian,
            objects: Vec::new(),
            empty_slots: Vec::new(),
            addresses: Addresses::new(pointer_width),
            clock: 0,
            bytes_left: limit.min(1 << 44),
        }
    }

    pub(crate) fn now(&self) -> u64 {
        self.clock
    }

    pub(crate) fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }

    pub(crate) fn charge(&mut self, bytes: u64) -> Result<(), OutOfMemory> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(OutOfMemory)?;
        Ok(())
    }

    pub(crate) fn refund(&mut self, bytes: u64) {
        self.bytes_left += bytes;
    }

    pub(crate) fn allocate(
        &mut self,
        kind: Kind,
        size: u64,
        align: u64,
        fill: Fill,
        site: TraceId,
    ) -> Result<ObjectIndex, OutOfMemory> {
        self.charge(size.saturating_add(Self::OVERHEAD))?;
        let slot = self.empty_slots.pop().unwrap_or_else(|| {
            self.objects.push(Object::default());
            ObjectIndex(self.objects.len() as u32 - 1)
        });
        let base = self.addresses.take(kind, size, align, slot).ok_or(OutOfMemory)?;
        let extent = Extent { birth: self.tick(), base, size, slot, kind, site };
        let root = self.tags.add_root(extent);
        let object = &mut self[slot];
        (object.extent, object.root) = (extent, root);
        object.contents.reset(size as usize, fill);
        Ok(slot)
    }

    fn release(&mut self, slot: ObjectIndex) {
        self.refund(self[slot].extent.size + Self::OVERHEAD);
        let object = &mut self[slot];
        let mut contents = std::mem::take(object).contents;
        if contents.len() <= Self::KEPT_BUFFER {
            contents.reset(0, Fill::Zero);
            object.contents = contents;
        }
        self.empty_slots.push(slot);
    }

    pub(crate) fn free(&mut self, slot: ObjectIndex, site: TraceId) {
        let Extent { base, size, .. } = self[slot].extent;
        let result_root = self[slot].result_guard.as_ref().map(|guard| guard.holder);
        for root in result_root.into_iter().chain([self[slot].root]) {
            self.tags.set_freed_at(root, site);
        }
        self.addresses.release_heap(base, size);
        self.release(slot);
    }

    /// Only the first `size` bytes can be accessed from now on. Pointers keep their bounds for `inbounds`.
    pub(crate) fn shrink(&mut self, slot: ObjectIndex, size: u64) {
        let old = std::mem::replace(&mut self[slot].extent.size, size);
        self.refund(old - size);
    }

    /// From now on, the stack and the running calls are those of `thread`.
    pub(crate) fn switch_to(&mut self, thread: ThreadIndex) {
        self.addresses.switch_to(thread);
        self.tags.thread = thread;
    }

    pub(crate) fn stack_above(&self, height: usize) -> impl Iterator<Item = ObjectIndex> {
        self.addresses.stack_above(height.min(self.stack_height()))
    }

    pub(crate) fn stack_height(&self) -> usize {
        self.addresses.stack_height()
    }

    /// Seals or unseals the stack objects above `height`.
    pub(crate) fn seal_stack(&mut self, height: usize, sealed: bool) {
        self.addresses.stack_above(height).for_each(|slot| self.objects[slot.0 as usize].sealed = sealed);
    }

    /// Ends the stack objects above `height`.
    pub(crate) fn cut_stack(&mut self, height: usize) {
        while self.stack_height() > height
            && let Some(slot) = self.addresses.pop_stack()
        {
            self.release(slot);
        }
    }

    /// The slot of the allocation, unless it is gone.
    #[inline(always)]
    pub(crate) fn live(&self, extent: &Extent) -> Option<ObjectIndex> {
        (extent.birth != 0 && self[extent.slot].extent.birth == extent.birth).then_some(extent.slot)
    }

    /// The live object that `pointer` is based on. The pointer need not be within its bounds.
    #[inline(always)]
    pub(crate) fn target(&self, pointer: &Word) -> Option<ObjectIndex> {
        let tag = &self.tags[pointer.tag];
        if tag.root == TagId::EXPOSED { self.exposed_at(pointer.address()) } else { self.live(&tag.extent) }
    }

    fn exposed_at(&self, address: u64) -> Option<ObjectIndex> {
        self.addresses.candidate(address).filter(|&slot| {
            let Object { extent, exposed, .. } = &self[slot];
            *exposed && address.wrapping_sub(extent.base) <= extent.size
        })
    }

    /// The live object behind `pointer` and the offset into it, if `size` bytes are there.
    #[inline(always)]
    pub(crate) fn locate(&self, pointer: &Word, size: u64) -> Option<(ObjectIndex, usize)> {
        let slot = self.target(pointer)?;
        let extent = &self[slot].extent;
        let offset = pointer.address().wrapping_sub(extent.base);
        (offset <= extent.size && size <= extent.size - offset).then_some((slot, offset as usize))
    }

    /// The object that `tag` is for, if it still lives.
    #[inline]
    pub(crate) fn object_of(&mut self, tag: TagId) -> Option<&mut Object> {
        self.live(&self.tags[tag].extent).map(|slot| &mut self[slot])
    }

    pub(crate) fn expose(&mut self, tag: TagId) {
        self.tags.expose(tag);
        if let Some(object) = self.object_of(tag) {
            object.exposed = true;
        }
    }

    /// Tells the object's guards of an access, and gives the function and holder of one that it breaks.
    pub(crate) fn guard_access(
        &mut self,
        tag: TagId,
        slot: ObjectIndex,
        bytes: &Range<usize>,
        manner: Manner,
    ) -> Option<(GlobalId, TagId)> {
        let (object, root) = (&mut self.objects[slot.0 as usize], self.tags[tag].root);
        let is_from_integer = root == TagId::EXPOSED;
        let mut broken = None;
        let mut tell = |guard: &mut Guard, by_holder| {
            if guard.conflicts(bytes.clone(), by_holder, manner) {
                broken = broken.or(Some((guard.function, guard.holder)));
            }
        };
        // The running thread's guards and its part of the chain are both in the order of its stack.
        let mut chain = self.tags.running(tag).peekable();
        for guard in object.guards.iter_mut().rev() {
            let holder = &self.tags[guard.holder];
            let by_holder = if holder.thread == self.tags.thread {
                while chain.next_if(|(_, tag)| tag.depth > holder.depth).is_some() {}
                chain.peek().is_some_and(|&(id, _)| id == guard.holder)
            } else {
                self.tags.running_elsewhere(tag).any(|id| id == guard.holder)
            };
            // A result of `inttoptr` may be based on any pointer that has become an integer, and may do this.
            let is_barred = manner == Manner::Write && holder.own.intersects(Bans::ON_WRITE);
            if by_holder || !(is_from_integer && holder.exposed) || is_barred {
                tell(guard, by_holder);
            }
        }
        if let Some(guard) = object.result_guard.as_mut().filter(|_| !is_from_integer) {
            tell(guard, guard.holder == root);
        }
        broken
    }

    /// Copies between two places, which may overlap.
    pub(crate) fn copy(
        &mut self,
        (target, to): (ObjectIndex, usize),
        (source, from): (ObjectIndex, usize),
        size: usize,
    ) {
        match self.objects.get_disjoint_mut([target.0 as usize, source.0 as usize]) {
            Ok([target, source]) => target.contents.copy_from(to, &source.contents, from, size),
            Err(_) => {
                let mut buffer = Contents::default();
                buffer.reset(size, Fill::Zero);
                buffer.copy_from(0, &self[source].contents, from, size);
                self[target].contents.copy_from(to, &buffer, 0, size);
            }
        }
    }

    /// Frees the tags that neither memory nor `roots` hold.
    pub(crate) fn collect_tags(&mut self, roots: impl Iterator<Item = TagId>) {
        let work =
            roots.size_hint().0 + self.objects.iter().map(|object| 8 + object.contents.len()).sum::<usize>();
        let held = self.objects.iter().flat_map(|object| {
            let guarded = object.result_guard.as_ref().map(|guard| guard.holder);
            object
                .contents
                .tags(0..object.contents.len())
                .map(|(_, tag)| tag)
                .chain([object.root])
                .chain(guarded)
        });
        self.tags.collect(roots.chain(held), work);
    }
}
