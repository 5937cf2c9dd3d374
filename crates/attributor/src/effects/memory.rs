//! `memory(...)`: the accesses that a caller can see, by kind of memory.
//!
//! They follow from what is done through each source of pointers. The function's frame, constants,
//! and new objects that neither escape nor are returned are nobody else's business.

use llume_ir::{Components, GlobalId, MemoryEffects, MemoryKind, ModRef, Place, Step};

use super::summary::pointers::{CONSTANT, Origin, Pointers, UNKNOWN, param_node};
use super::{Access, Captured, ResultSource, Sources};
use crate::program::Summaries;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

impl Lattice for MemoryEffects {
    const BEST: Self = Self::NONE;

    fn meet(self, other: Self) -> Self {
        self | other
    }

    fn join(self, other: Self) -> Self {
        self & other
    }
}

pub(crate) struct Memory(pub Summaries<Pointers>);

/// Any other memory may be `errno`.
fn other(access: ModRef) -> MemoryEffects {
    MemoryEffects::only(MemoryKind::Other, access) | MemoryEffects::only(MemoryKind::Errno, access)
}

/// Whether a pointer that the function loads may be one of its arguments: among the variable ones, or after
/// LLVM's `argpromotion`, which passes what a parameter points to in its place and keeps `memory(...)`.
fn may_load_arguments(program: &Program, update: &mut Update<Memory>) -> bool {
    let function = update.function();
    let mut params = (0..program.params(function).len()).map(param_node);
    program.is_variadic(function)
        || params.any(|node| update.read::<Access>((function, node)).mod_ref().reads())
}

impl Attribute for Memory {
    type State = MemoryEffects;

    fn known(&self, program: &Program, at: Position) -> MemoryEffects {
        program.attrs(at.function).memory()
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        program.calls(function).len()
            + self.0[function].sources.len()
            + usize::from(program.control[function].interactions.volatile.is_some())
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        if update.is_settled(function) {
            return;
        }
        let (pointers, calls) = (&self.0[function], program.calls(function));
        if let Some(call) = calls.get(rule) {
            let allowed = call.memory.with(MemoryKind::Argument, ModRef::NONE);
            if call.callees().is_empty() {
                update.lower(function, allowed, update.at(call.inst, &reasons::UNKNOWN_CALLEE));
            }
            for &callee in call.callees() {
                let effects = update.read::<Self>(callee) & allowed;
                update.pass_on(function, effects, update.at(call.inst, &reasons::CALLEE_ACCESSES));
            }
            return;
        }
        let Some(&node) = pointers.sources.get(rule - calls.len()) else {
            let hidden = MemoryEffects::only(MemoryKind::Inaccessible, ModRef::READ_WRITE);
            let volatile = program.control[function]
                .interactions
                .volatile
                .expect("the last rule is for a volatile access");
            return update.lower(function, hidden, update.at(volatile, &reasons::INTERACTS));
        };
        let escapes = |update: &mut Update<Self>| {
            update.read::<Captured>((function, node)).overall().intersects(Components::PROVENANCE)
        };
        let arguments = |access| MemoryEffects::only(MemoryKind::Argument, access);

        let visible = match pointers.origins[node as usize] {
            Origin::Shared if node == CONSTANT => return,
            Origin::Shared if node == UNKNOWN && may_load_arguments(program, update) => {
                other(ModRef::READ_WRITE) | arguments(ModRef::READ_WRITE)
            }
            Origin::Shared => other(ModRef::READ_WRITE),
            Origin::Param(_) => arguments(ModRef::READ_WRITE),
            Origin::Fresh(_) if escapes(update) => other(ModRef::READ_WRITE),
            Origin::Result(call)
                if ResultSource::of_call(&calls[call as usize], update).contains(Sources::FRESH)
                    && escapes(update) =>
            {
                other(ModRef::READ_WRITE)
            }
            _ => return,
        };
        let access = update.read::<Access>((function, node)).mod_ref();
        let cause = Step::new(Place::Global(function), &reasons::ACCESSES_MEMORY);
        update.pass_on(function, visible & MemoryEffects::everywhere(access), cause);
    }
}
