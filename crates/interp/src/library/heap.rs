//! The allocators of C and C++, and those that a module describes with `allockind`.

use std::borrow::Cow;

use llume_ir::{AllocKind, Attr, AttrPosition, Context, GlobalId};

use super::Model;
use super::error_codes::{EINVAL, ENOMEM};
use crate::code::Bulk;
use crate::machine::{Machine, Run};
use crate::memory::{Family, Fill, Kind, ObjectIndex};
use crate::word::Word;
use crate::{AccessKind, Promise};

/// A function that allocates, frees or does both. The numbers are positions of arguments.
pub(crate) struct Allocator {
    family: Cow<'static, [u8]>,
    /// The size is the product of these. Without them the function only frees.
    size: Option<(usize, Option<usize>)>,
    align: Option<usize>,
    /// The alignment that every allocation has, if that is more than `malloc`'s.
    least_align: u64,
    fill: Fill,
    freed: Option<usize>,
    on_failure: OnFailure,
}

#[derive(Clone, Copy, PartialEq)]
enum OnFailure {
    Null,
    /// `operator new` tries again for as long as there is a new-handler.
    HandlerThenNull,
    HandlerThenThrow,
}

/// No process has more address space than this many bits.
const ADDRESS_BITS: u32 = 47;

const MALLOC: &[u8] = b"malloc";

pub(super) fn find(name: &str) -> Option<Model> {
    let none = Allocator {
        family: MALLOC.into(),
        size: None,
        align: None,
        least_align: 1,
        fill: Fill::Undef,
        freed: None,
        on_failure: OnFailure::Null,
    };
    Some(Model::Allocator(match name {
        "malloc" => Allocator { size: Some((0, None)), ..none },
        "calloc" => Allocator { size: Some((0, Some(1))), fill: Fill::Zero, ..none },
        "aligned_alloc" | "memalign" => Allocator { size: Some((1, None)), align: Some(0), ..none },
        "valloc" => Allocator { size: Some((0, None)), least_align: 4096, ..none },
        "realloc" => Allocator { size: Some((1, None)), freed: Some(0), ..none },
        "reallocarray" => Allocator { size: Some((1, Some(2))), freed: Some(0), ..none },
        "free" | "free_sized" | "free_aligned_sized" => Allocator { freed: Some(0), ..none },
        "posix_memalign" => return Some(Model::Plain(posix_memalign)),
        "malloc_usable_size" => return Some(Model::Plain(usable_size)),
        "_ZSt15set_new_handlerPFvvE" => return Some(Model::Plain(set_new_handler)),
        "_ZSt15get_new_handlerv" => {
            return Some(Model::Plain(|machine| {
                machine.use_inaccessible_memory(AccessKind::Read).map(|()| machine.library.new_handler)
            }));
        }
        "strdup" => return Some(Model::Plain(|machine| duplicate(machine, u64::MAX))),
        "strndup" => {
            return Some(Model::Plain(|machine| {
                machine.unsigned(1).and_then(|limit| duplicate(machine, limit))
            }));
        }
        _ => {
            let (operator, parameters) = name.split_at_checked(4)?;
            let is_aligned = parameters.contains("St11align_val_t");
            let family: &[u8] = match (operator, is_aligned) {
                ("_Znw" | "_Zdl", false) => b"_Znwm",
                ("_Zna" | "_Zda", false) => b"_Znam",
                ("_Znw" | "_Zdl", true) => b"_ZnwmSt11align_val_t",
                ("_Zna" | "_Zda", true) => b"_ZnamSt11align_val_t",
                _ => return None,
            };
            let throws = !parameters.contains("RKSt9nothrow_t");
            let parameters = parameters.replace("St11align_val_t", "").replace("RKSt9nothrow_t", "");
            match &parameters[..] {
                "m" | "j" => Allocator {
                    family: family.into(),
                    size: Some((0, None)),
                    align: is_aligned.then_some(1),
                    on_failure: if throws { OnFailure::HandlerThenThrow } else { OnFailure::HandlerThenNull },
                    ..none
                },
                "Pv" | "Pvm" | "Pvj" => Allocator { family: family.into(), freed: Some(0), ..none },
                _ => return None,
            }
        }
    }))
}

impl Allocator {
    /// What the attributes of a declaration say, if that is enough to stand in for it.
    pub(super) fn declared(cx: &Context, function: GlobalId) -> Option<Self> {
        let attributes = cx.function_attrs(function, AttrPosition::Function);
        let (kind, count) =
            (attributes.alloc_kind()?, cx.signature(cx.global(function).value_type)?.params.len());
        let marked = |flag| {
            (0..count).find(|&index| cx.function_attrs(function, AttrPosition::Param(index)).has(flag))
        };
        let size = || {
            attributes.alloc_size().map(|size| (size.size as usize, size.count.map(|count| count as usize)))
        };
        Some(Self {
            family: attributes.string("alloc-family").unwrap_or_default().to_vec().into(),
            size: if kind.contains(AllocKind::FREE) { None } else { Some(size()?) },
            align: marked(Attr::AllocAlign),
            least_align: cx
                .function_attrs(function, AttrPosition::Result)
                .align()
                .map_or(1, |align| align.bytes()),
            fill: if kind.contains(AllocKind::ZEROED) { Fill::Zero } else { Fill::Undef },
            freed: if kind.contains(AllocKind::ALLOC) { None } else { Some(marked(Attr::AllocPtr)?) },
            on_failure: OnFailure::Null,
        })
    }

    pub(super) fn run(&self, machine: &mut Machine) -> Run {
        let (result, handler) = (self.call(machine)?, machine.library.new_handler);
        match self.on_failure {
            _ if result.bits != 0 => machine.return_word(result),
            OnFailure::HandlerThenNull | OnFailure::HandlerThenThrow if handler.bits != 0 => {
                machine.call_back(handler, &[])
            }
            OnFailure::HandlerThenThrow => machine.throw_bad_alloc(),
            OnFailure::Null | OnFailure::HandlerThenNull => machine.return_word(result),
        }
    }

    fn call(&self, machine: &mut Machine) -> Run<Word> {
        let old = match self.freed {
            Some(index) => Some(machine.argument(index)?).filter(|pointer| pointer.bits != 0),
            None => None,
        };
        let old = match old {
            Some(pointer) => machine.allocation_to_free(&pointer, &self.family)?.map(|slot| (pointer, slot)),
            None => None,
        };
        let mut result = Word::ZERO;
        if let Some((size, count)) = self.size {
            let size =
                machine.unsigned(size)?.saturating_mul(count.map_or(Ok(1), |count| machine.unsigned(count))?);
            let align = self.align.map_or(Ok(1), |align| machine.unsigned(align))?;
            // As in glibc, `realloc` to no bytes only frees.
            if size != 0 || old.is_none() || *self.family != *MALLOC {
                result = machine.allocate_on_heap(&self.family, size, align, self.least_align, self.fill)?;
                if result.bits == 0 {
                    return Ok(result);
                }
                if let Some((pointer, slot)) = old {
                    machine.bulk(
                        Bulk::Move,
                        &result,
                        &pointer,
                        size.min(machine.memory[slot].extent.size),
                    )?;
                }
            }
        }
        if let Some((pointer, slot)) = old {
            machine.deallocate(&pointer, slot)?;
        }
        Ok(result)
    }
}

impl Machine<'_> {
    pub(super) fn family(&mut self, name: &[u8]) -> Family {
        let families = &mut self.library.families;
        Family(families.iter().position(|known| **known == *name).unwrap_or_else(|| {
            families.push(name.into());
            families.len() - 1
        }))
    }

    /// Null if no machine could give such an allocation. One that is only over the limit stops the run.
    pub(super) fn allocate_on_heap(
        &mut self,
        family: &[u8],
        size: u64,
        align: u64,
        least_align: u64,
        fill: Fill,
    ) -> Run<Word> {
        if size >> ADDRESS_BITS.min(self.program.pointer_width - 1) != 0 || !align.is_power_of_two() {
            self.set_errno(if align.is_power_of_two() { ENOMEM } else { EINVAL });
            return Ok(Word::ZERO);
        }
        let site = self.trace();
        let slot = self.allocate_at(site, Kind::Heap, size, align.max(least_align).max(16), fill)?;
        self.memory[slot].family = self.family(family);
        Ok(self.memory[slot].pointer())
    }

    /// The live allocation that starts at `pointer`. Anything else is reported.
    pub(super) fn allocation_to_free(&mut self, pointer: &Word, family: &[u8]) -> Run<Option<ObjectIndex>> {
        let family = self.family(family);
        let place = self.memory.locate(pointer, 0);
        let allocation =
            place.filter(|&(slot, offset)| offset == 0 && self.memory[slot].extent.kind == Kind::Heap);
        match allocation {
            None => self.breach_at(Promise::Deallocation, pointer, |machine| {
                format!("{} is freed", machine.describe_pointer(pointer))
            })?,
            Some((slot, _)) if self.memory[slot].family != family => {
                self.breach_at(Promise::Deallocation, pointer, |machine| {
                    let name = |family: Family| crate::names::escaped(&machine.library.families[family.0]);
                    let (own, other) = (name(machine.memory[slot].family), name(family));
                    format!("an allocation of the family \"{own}\" is freed by the family \"{other}\"")
                })?
            }
            Some(_) => {}
        }
        Ok(allocation.map(|(slot, _)| slot))
    }

    /// Holds the freeing of `size` bytes of an allocation to the promises of the calls under way.
    pub(super) fn check_deallocation(&mut self, pointer: &Word, object: ObjectIndex, size: u64) -> Run {
        let nofree = self.stack.rules.nofree;
        if nofree != 0 && self.memory[object].extent.birth < self.frame_at(nofree).start {
            self.forbid(nofree, Promise::NoFree, "an older allocation is freed")?;
        }
        self.reach(pointer, size, 1, AccessKind::Free).map(drop)
    }

    pub(super) fn deallocate(&mut self, pointer: &Word, slot: ObjectIndex) -> Run {
        self.check_deallocation(pointer, slot, self.memory[slot].extent.size)?;
        if self.options.lasting_dereferenceable {
            self.check_reliances(slot)?;
        }
        let site = self.trace();
        self.memory.free(slot, site);
        Ok(())
    }
}

/// Exactly the size that was asked for, since every byte after those is out of bounds here.
fn usable_size(machine: &mut Machine) -> Run<Word> {
    let (pointer, family) = (machine.argument(0)?, machine.family(MALLOC));
    let object = machine.memory.locate(&pointer, 0).filter(|&(_, offset)| offset == 0);
    let object = object.map(|(object, _)| &machine.memory[object]);
    match object.filter(|object| object.extent.kind == Kind::Heap && object.family == family) {
        Some(object) => return Ok(Word::new(object.extent.size.into())),
        None if pointer.bits == 0 => {}
        None => machine.breach_at(Promise::Deallocation, &pointer, |machine| {
            format!("`malloc` is asked about {}", machine.describe_pointer(&pointer))
        })?,
    }
    Ok(Word::ZERO)
}

fn set_new_handler(machine: &mut Machine) -> Run<Word> {
    let handler = machine.argument(0)?;
    machine.use_inaccessible_memory(AccessKind::Write)?;
    Ok(std::mem::replace(&mut machine.library.new_handler, handler))
}

fn posix_memalign(machine: &mut Machine) -> Run<Word> {
    let (place, align, size) = (machine.argument(0)?, machine.unsigned(1)?, machine.unsigned(2)?);
    if !align.is_power_of_two() || align < machine.program.pointer_size() {
        return Ok(Word::new(EINVAL));
    }
    let allocation = machine.allocate_on_heap(MALLOC, size, align, 1, Fill::Undef)?;
    if allocation.bits == 0 {
        return Ok(Word::new(ENOMEM));
    }
    machine.store_pointer(&place, &allocation).map(|()| Word::ZERO)
}

fn duplicate(machine: &mut Machine, limit: u64) -> Run<Word> {
    let source = machine.argument(0)?;
    let text = machine.read_string(&source, limit)?;
    let allocation = machine.allocate_on_heap(MALLOC, text.len() as u64 + 1, 1, 1, Fill::Zero)?;
    machine.write_bytes(&allocation, &text).map(|()| allocation)
}
