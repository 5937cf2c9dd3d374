//! The table of a module's allocators and library functions, and the questions that it answers.

use llume_ir::{
    Align, AllocKind, Attr, AttrPosition, AttrSet, BaseOffset, Call, Components, Context, Func, GlobalId,
    InstId, MemoryKind, Table, TypeAttr, Value, ValueKind,
};

use crate::allocator::Action;
use crate::library::{self, row::Row};
use crate::target::{System, Target};
use crate::{Allocation, Allocator, Deallocation, Family, Flow};

/// The functions of glibc, Darwin and Windows that tell the size of an allocation.
const ALLOCATOR_QUERIES: [&str; 4] = ["malloc_usable_size", "malloc_size", "_msize", "_aligned_msize"];

#[derive(Clone, Debug)]
enum Known {
    Library(Row),
    Registered {
        allocator: Allocator<'static>,
        /// The function whose name is that of the family, in place of the allocator's own.
        family: Option<GlobalId>,
    },
}

/// What is known of the functions that a module calls.
///
/// Build it once for a module. It borrows nothing, and stays right while bodies and attributes change.
/// A function that is added later is known by its attributes only.
#[derive(Clone, Debug)]
pub struct Builtins {
    known: Table<GlobalId, Option<Box<Known>>>,
    target: Target,
    has_borrowing_query: bool,
}

impl Builtins {
    /// Finds the functions that the module's target provides, by name and prototype.
    pub fn new(cx: &Context) -> Self {
        let target = Target::of(cx);
        let mut known: Table<_, _> = Table::default();
        for (id, row) in library::recognize(cx, target) {
            *known.entry(id) = Some(Box::new(Known::Library(row)));
        }
        let borrows = |id| {
            let captures = cx.function_attrs(id, AttrPosition::Param(0)).captures();
            !captures.other.contains(Components::PROVENANCE)
        };
        let queries = ALLOCATOR_QUERIES.into_iter().filter_map(|name| cx.find_global(name));
        let has_borrowing_query = queries.filter(|&id| cx.function(id).is_some()).any(borrows);
        Self { known, target, has_borrowing_query }
    }

    /// Whether even an allocation that never escapes may be shown to its allocator, and so must stay on the heap.
    /// That is so if the module declares `malloc_usable_size`, or one of its kin, not to capture its argument.
    pub fn allocator_may_see_any_allocation(&self) -> bool {
        self.has_borrowing_query
    }

    /// Whether the target is a GPU or BPF. Its threads cannot reach each other's stacks.
    pub fn is_device(&self) -> bool {
        self.target.system == System::Device
    }

    /// Whether a function is one of the target's library, or a registered allocator.
    pub fn is_known(&self, function: GlobalId) -> bool {
        self.known.get(function).is_some_and(Option::is_some)
    }

    /// Declares that `function` is an allocator or deallocator, whatever its name and attributes say.
    pub fn register(&mut self, function: GlobalId, allocator: Allocator<'static>) {
        *self.known.entry(function) = Some(Box::new(Known::Registered { allocator, family: None }));
    }

    /// Whether a function is an allocator that was registered. LLVM does not know it for one, and may inline it.
    pub fn is_registered(&self, function: GlobalId) -> bool {
        matches!(self.known.get(function).and_then(Option::as_deref), Some(Known::Registered { .. }))
    }

    /// Whether a function is a deallocator or a reallocator of this parameter, whatever its body does to that end.
    pub fn frees_parameter(&self, cx: &Context, function: GlobalId, param: usize) -> bool {
        let kind = cx.function_attrs(function, AttrPosition::Function).alloc_kind();
        let is_stated = kind.is_some_and(|kind| kind.intersects(AllocKind::FREE | AllocKind::REALLOC))
            && cx.function_attrs(function, AttrPosition::Param(param)).has(Attr::AllocPtr);
        is_stated
            || matches!(self.known_action(function).flatten(),
                Some(Action::Free(freed) | Action::Reallocate(freed)) if freed as usize == param)
    }

    /// What a known function does to the heap, if anything.
    pub(crate) fn known_action(&self, function: GlobalId) -> Option<Option<Action>> {
        Some(match **self.known.get(function)?.as_ref()? {
            Known::Library(row) => row.allocator.map(|allocator| allocator.action),
            Known::Registered { allocator, .. } => Some(allocator.action),
        })
    }

    /// As [`Builtins::register`], for an allocator whose allocations `deallocator` frees. Unless that is known
    /// already, as `free` is, it is registered too, to free its argument at `position`.
    pub(crate) fn register_pair(
        &mut self,
        function: GlobalId,
        allocator: Allocator<'static>,
        deallocator: GlobalId,
        position: u32,
    ) {
        let known = self.known.entry(deallocator).get_or_insert_with(|| {
            Box::new(Known::Registered {
                allocator: Allocator::freeing("", position),
                family: Some(deallocator),
            })
        });
        let (name, family) = match **known {
            Known::Library(row) => (row.allocator.map_or(&[][..], |free| free.family), None),
            Known::Registered { allocator, family } => (allocator.family, family),
        };
        let allocator = Allocator { family: name, ..allocator };
        *self.known.entry(function) = Some(Box::new(Known::Registered { allocator, family }));
    }

    /// The name of the library function that an instruction calls, such as `strlen`, if the
    /// prototype fits, the target has it, and neither the call nor its function forbids builtins.
    pub fn library_function<'a>(&self, func: Func<'a>, inst: InstId) -> Option<&'a [u8]> {
        let call = func.call(inst)?;
        let known = matches!(self.known(&call)?, Known::Library(_)) && may_be_builtin(func, &call);
        known.then(|| library::plain_name(call.callee_name()))
    }

    /// Where a library function lets pointers flow, if all the ways are known. `call` is the call that names the
    /// function, and `None` stands for one through a pointer.
    pub fn pointer_flows(&self, function: GlobalId, call: Option<(Func, InstId)>) -> Option<&'static [Flow]> {
        let Known::Library(row) = self.known.get(function)?.as_deref()? else { return None };
        // Whoever replaces `operator new` or `operator delete` must keep its contract.
        let is_forbidden = call
            .is_some_and(|(func, inst)| !row.is_operator() && self.library_function(func, inst).is_none());
        let applies = row.condition.is_none_or(|condition| {
            call.is_some_and(|(func, inst)| {
                func.call(inst).is_some_and(|it| condition.holds(func.cx, it.args))
            })
        });
        row.pointer_flows().filter(|_| applies && !is_forbidden)
    }

    /// The object that an instruction allocates and returns.
    pub fn allocation<'a>(&self, func: Func<'a>, inst: InstId) -> Option<Allocation<'a>> {
        let call = func.call(inst).filter(|_| func.cx.is_ptr(func.ty(inst)))?;
        // The result of such a call may be replaced with its argument, and the call must then stay.
        let allocator = self.allocator(func, &call).filter(|_| call.returned_arg().is_none())?;
        let old = match allocator.action {
            Action::Allocate => None,
            Action::Reallocate(old) => Some(*call.args.get(old as usize)?),
            Action::AllocateInto(_) | Action::Free(_) => return None,
        };
        Some(self.describe(&call, allocator, old))
    }

    /// The slot into which an instruction stores a new object if it succeeds, as `posix_memalign`
    /// does, and that object.
    pub fn stored_allocation<'a>(&self, func: Func<'a>, inst: InstId) -> Option<(Value, Allocation<'a>)> {
        let call = func.call(inst)?;
        let allocator = self.allocator(func, &call)?;
        let Action::AllocateInto(slot) = allocator.action else { return None };
        Some((*call.args.get(slot as usize)?, self.describe(&call, allocator, None)))
    }

    /// The object that an instruction frees. For `realloc`, see [`Allocation::reallocates`].
    pub fn deallocation<'a>(&self, func: Func<'a>, inst: InstId) -> Option<Deallocation<'a>> {
        let call = func.call(inst)?;
        let Allocator { action: Action::Free(position), family, removable, .. } =
            self.allocator(func, &call)?
        else {
            return None;
        };
        let position = position as usize;
        Some(Deallocation {
            family: Family::new(family),
            pointer: *call.args.get(position)?,
            position,
            removable,
        })
    }

    /// Whether a call may make the writes and frees of another thread visible. This is
    /// [`Call::may_synchronize`], less the library functions that are known not to. An allocator that touches
    /// only its own state may lock its heap, but orders nothing that the program can rely on.
    #[inline]
    pub fn may_synchronize(&self, func: Func, call: &Call) -> bool {
        call.may_synchronize() && (call.has_bundles() || !self.is_self_contained(func, call))
    }

    /// Whether a call is known to run none of the program's code, and to wait for none of its threads.
    fn is_self_contained(&self, func: Func, call: &Call) -> bool {
        match self.known(call) {
            Some(Known::Library(row)) if row.behaviour.is_self_contained() => may_be_builtin(func, call),
            // The new-handler runs whatever the front end has written on the call.
            Some(Known::Library(row)) if row.is_operator() => false,
            _ => call.memory().get(MemoryKind::Other).is_empty() && self.allocator(func, call).is_some(),
        }
    }

    /// Whether a call may ask the allocator about a pointer that it can reach, as `malloc_usable_size` does,
    /// or have another thread ask. The answer is defined only for the allocator's own allocations.
    pub fn may_query_allocator(&self, func: Func, call: &Call) -> bool {
        let is_known_not_to =
            call.intrinsic().is_some() && call.has(Attr::NoCallback) || self.is_self_contained(func, call);
        !is_known_not_to && (call.memory().get(MemoryKind::Inaccessible).reads() || call.may_synchronize())
    }

    /// The size in bytes of the object that starts at `object`: a stack slot, a global variable that
    /// the linker cannot replace, a `byval` argument, or a new allocation (unless it is null).
    pub fn object_size(&self, func: Func, object: Value) -> Option<u64> {
        let cx = func.cx;
        match object.kind() {
            ValueKind::Inst(inst) => {
                func.alloca_size(inst).or_else(|| self.allocation(func, inst)?.constant_size(cx))
            }
            ValueKind::Arg(arg) => cx.alloc_size(func.arg_attrs(arg).type_of(TypeAttr::ByVal)?),
            ValueKind::Global(id) => {
                let global = cx.global(id);
                global.as_variable()?.initializer.filter(|_| !cx.is_interposable(id))?;
                // The linker joins the arrays of all modules.
                cx.alloc_size(global.value_type).filter(|_| global.linkage != llume_ir::Linkage::Appending)
            }
            ValueKind::Const(_) | ValueKind::Block(_) => None,
        }
    }

    /// The number of bytes from `pointer` to the end of its object, through constant offsets.
    /// It is zero for a pointer outside the object.
    pub fn bytes_remaining(&self, func: Func, pointer: Value) -> Option<u64> {
        let BaseOffset { base, offset, .. } = func.strip_constant_offsets(pointer);
        let size = self.object_size(func, base)?;
        Some(u64::try_from(offset).map_or(0, |offset| size.saturating_sub(offset)))
    }

    #[inline]
    fn known(&self, call: &Call) -> Option<&Known> {
        let known = self.known.get(call.callee.as_global()?)?.as_deref()?;
        call.direct_callee().map(|_| known)
    }

    #[inline]
    fn allocator<'a>(&self, func: Func<'a>, call: &Call<'a>) -> Option<Allocator<'a>> {
        match self.known(call) {
            Some(&Known::Registered { allocator, family }) => Some(Allocator {
                family: family.map_or(allocator.family, |id| func.cx.global_name(id)),
                ..allocator
            }),
            // Its attributes may have been inferred from its name, so they count no more than that.
            Some(Known::Library(Row { allocator: Some(allocator), .. })) => {
                may_be_builtin(func, call).then_some(*allocator)
            }
            _ if call.callee.as_global().is_some_and(|id| {
                let callee = func.cx.global(id);
                callee.as_function().is_some() && callee.value_type != call.site.signature
            }) =>
            {
                None
            }
            _ => Allocator::from_attributes(call),
        }
    }

    fn describe<'a>(&self, call: &Call, allocator: Allocator<'a>, old: Option<Value>) -> Allocation<'a> {
        let argument = |position: u32| call.args.get(position as usize).copied();
        let result = call.result();
        Allocation {
            family: Family::new(allocator.family),
            size: allocator.size.resolve(argument),
            alignment: allocator.alignment.resolve(argument),
            contents: if old.is_some() { crate::Contents::Unknown } else { allocator.contents },
            may_be_null: allocator.may_be_null && !result.has(Attr::NonNull),
            removable: allocator.removable && old.is_none(),
            reallocates: old,
            stated_align: result.align().unwrap_or(Align::ONE),
            least_malloc_align: self.target.least_malloc_align,
        }
    }
}

/// Whether a call of a function with a library's name may be taken to do what the library's does.
pub(crate) fn may_be_builtin(func: Func, call: &Call) -> bool {
    // The rounding mode and the exception flags are not among the effects that the tables give.
    if call.has(Attr::StrictFp)
        && call.args.iter().any(|&arg| func.cx.float_kind(func.type_of(arg)).is_some())
    {
        return false;
    }
    if call.has(Attr::Builtin) {
        return true;
    }
    // A program may replace `operator new`. Only a `new` expression may then ignore what that does.
    let replaced = call.callee.as_global().is_some_and(|id| {
        let callee = func.cx.global(id);
        !callee.is_declaration() && callee.linkage != llume_ir::Linkage::AvailableExternally
    });
    !replaced && !call.has(Attr::NoBuiltin) && !forbids_builtin(func.attrs(), call.callee_name())
}

/// Whether these attributes, on a call or its caller, can make [`may_be_builtin`] false of a declaration.
pub(crate) fn may_forbid_builtins(attrs: &AttrSet) -> bool {
    attrs.has(Attr::NoBuiltin)
        || attrs.has(Attr::StrictFp)
        || attrs.strings().any(|(key, _)| key.starts_with(b"no-builtin"))
}

pub(crate) fn forbids_builtin(attrs: &AttrSet, name: &[u8]) -> bool {
    attrs.strings().any(|(key, _)| key == b"no-builtins" || key.strip_prefix(b"no-builtin-") == Some(name))
}
