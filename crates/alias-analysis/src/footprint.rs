//! All that one instruction may touch.

use llume_capture_tracking::may_hold_pointer;
use llume_ir::{
    AtomicOrdering, Attr, BundleEffect, Call, Func, InstId, Intrinsic, MemoryEffects, MemoryKind, ModRef, Op,
    TypeAttr, Value,
};

use llume_memory_builtins::{AccessLength, Contents};
use smallvec::SmallVec;

use crate::{Extent, Location, ModuleFacts, Tags};

#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    pub inst: InstId,
    /// What it touches through its operands.
    pub parts: SmallVec<[(Location, ModRef); 1]>,
    /// What it does to globals and to whatever has been captured.
    pub shared: ModRef,
    pub errno: ModRef,
    /// What it does to the kinds of memory that no pointer reaches.
    pub hidden: MemoryEffects,
    pub frame: Frame,
    /// Whether it returns a new object that it has put something into, which no attribute shows.
    pub fills_result: bool,
    /// Those that hold for `shared` and `errno`.
    pub tags: Tags,
}

/// What an instruction does to local objects that have not been captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    Untouched,
    /// It frees dynamic stack slots.
    Unwound,
    /// It returns again after the rest of the function has run for a while.
    Reentered,
}

const INACCESSIBLE: MemoryEffects = MemoryEffects::only(MemoryKind::Inaccessible, ModRef::READ_WRITE);

impl Footprint {
    pub(crate) fn of(func: Func, module: &ModuleFacts, inst: InstId) -> Footprint {
        let mut footprint = Footprint {
            inst,
            parts: SmallVec::new(),
            shared: ModRef::NONE,
            errno: ModRef::NONE,
            hidden: MemoryEffects::NONE,
            frame: Frame::Untouched,
            fills_result: false,
            tags: Tags::default(),
        };
        let op = func.op(inst);
        if let Some((memory, location)) = func.memory_access(inst).zip(Location::of(func, inst)) {
            // Atomic accesses of one location keep their order, even if all only read.
            let is_ordered =
                memory.access.ordering.is_some_and(|ordering| ordering != AtomicOrdering::Unordered);
            footprint.parts.push((location, if is_ordered { ModRef::READ_WRITE } else { memory.mod_ref }));
            if memory.access.volatile {
                footprint.hidden = INACCESSIBLE;
            }
        } else if let Some(call) = func.call(inst) {
            footprint.add_call(func, module, &call);
        } else if matches!(op, Op::VaArg) {
            footprint.add_pointers(func, func.operands(inst), ModRef::READ_WRITE);
            footprint.shared = ModRef::READ;
        } else if !func.mod_ref(inst).is_empty() {
            footprint.add_pointers(func, func.operands(inst), ModRef::READ_WRITE);
            footprint.add_effects(MemoryEffects::ANY);
        }
        if op.synchronizes() {
            footprint.add_effects(MemoryEffects::ANY);
        }
        footprint
    }

    /// The same without type tags, for a question whose answer may reorder it with a later write.
    pub(crate) fn without_type_tags(mut self) -> Footprint {
        self.tags.tbaa = None;
        self.parts.iter_mut().for_each(|part| part.0.tags.tbaa = None);
        self
    }

    pub(crate) fn overall(&self) -> ModRef {
        let frame = if self.frame == Frame::Untouched { ModRef::NONE } else { ModRef::READ_WRITE };
        self.parts
            .iter()
            .fold(self.shared | self.errno | self.hidden.overall() | frame, |all, part| all | part.1)
    }

    fn add_effects(&mut self, effects: MemoryEffects) {
        self.shared |= effects.get(MemoryKind::Other);
        self.errno |= effects.get(MemoryKind::Errno);
        let reachable = [MemoryKind::Argument, MemoryKind::Errno, MemoryKind::Other];
        self.hidden |= reachable.into_iter().fold(effects, |rest, kind| rest.with(kind, ModRef::NONE));
    }

    fn add_pointers(&mut self, func: Func, operands: &[Value], access: ModRef) {
        let pointers = operands.iter().filter(|&&value| may_hold_pointer(func.cx, func.type_of(value)));
        self.parts.extend(pointers.map(|&pointer| (Location::new(pointer, Extent::Around), access)));
    }

    fn add_call(&mut self, func: Func, module: &ModuleFacts, call: &Call) {
        let mut effects = call.memory();
        match call.intrinsic() {
            // Hints claim to write only so that they stay where they are.
            _ if call.is_hint() => return,
            Some(Intrinsic::InvariantStart) => return self.add_pointers(func, call.args, ModRef::READ),
            Some(Intrinsic::Guard | Intrinsic::Deoptimize) => {
                effects &= MemoryEffects::everywhere(ModRef::READ) | INACCESSIBLE
            }
            _ if call.is_lifetime_marker() => return self.add_pointers(func, call.args, ModRef::WRITE),
            Some(Intrinsic::StackRestore) => self.frame = Frame::Unwound,
            _ if call.returns_twice() => (self.frame, effects) = (Frame::Reentered, MemoryEffects::ANY),
            _ => {}
        }
        self.add_effects(effects);
        let tags = Tags { invariant: false, ..Tags::of(func, self.inst) };
        self.tags = tags;
        let is_limited = effects.get(MemoryKind::Other) != ModRef::READ_WRITE;
        // A guard only reads, for the code that takes over when it fails.
        let is_guard = matches!(call.intrinsic(), Some(Intrinsic::Guard | Intrinsic::Deoptimize));
        if is_limited && !is_guard && module.may_synchronize(func, call) {
            // The call's tags speak of its own accesses, and not of those of other threads.
            self.tags = Tags::default();
            self.add_effects(MemoryEffects::ANY);
        }
        self.fills_result = match module.builtins().allocation(func, self.inst) {
            Some(allocation) => allocation.contents != Contents::Undef,
            None => call.result().has(Attr::NoAlias),
        };
        let library = module.builtins().access_length(func, self.inst);
        for (position, &pointer) in call.args.iter().enumerate() {
            let ty = func.type_of(pointer);
            if !may_hold_pointer(func.cx, ty) {
                continue;
            }
            let access = match func.cx.is_aggregate(ty) {
                true => effects.overall(),
                false if call.arg(position).passes_copy() => call.arg_access(position),
                false => call.arg_access(position) & effects.overall(),
            };
            if !access.is_empty() {
                let extent = argument_extent(func, call, library, position);
                self.parts.push((Location { pointer, extent, tags, at: Some(self.inst) }, access));
            }
        }
        for (tag, operands) in call.bundles() {
            match call.bundle_effect(tag) {
                BundleEffect::None => {}
                BundleEffect::Reads => self.add_pointers(func, operands, ModRef::READ),
                _ => self.add_pointers(func, operands, ModRef::READ_WRITE),
            }
        }
    }
}

/// `library` is the length that the callee is known for, if it is a library function.
fn argument_extent(func: Func, call: &Call, library: Option<AccessLength>, position: usize) -> Extent {
    use Intrinsic::*;
    let cx = func.cx;
    let at_most = |bytes: Option<u64>| bytes.map_or(Extent::After, Extent::AtMost);
    if let Some(ty) = call.arg(position).type_of(TypeAttr::ByVal) {
        return at_most(cx.alloc_size(ty));
    }
    let length = || cx.as_u64(*call.args.get(2)?);
    match call.intrinsic() {
        _ if call.is_mem_intrinsic() => length().map_or(Extent::After, Extent::Exactly),
        Some(MemcpyElementUnorderedAtomic | MemmoveElementUnorderedAtomic | MemsetElementUnorderedAtomic) => {
            length().map_or(Extent::After, Extent::Exactly)
        }
        Some(MaskedLoad | MaskedExpandload) => {
            at_most(cx.signature(call.site.signature).and_then(|it| cx.store_size(it.result)))
        }
        Some(MaskedStore | MaskedCompressstore) => at_most(cx.store_size(func.type_of(call.args[0]))),
        Some(MemsetPattern) => Extent::After,
        _ => match library {
            Some(AccessLength::Exactly(bytes)) => Extent::Exactly(bytes),
            Some(AccessLength::AtMost(bytes)) => Extent::AtMost(bytes),
            Some(AccessLength::Unbounded) => Extent::After,
            None => Extent::Around,
        },
    }
}
