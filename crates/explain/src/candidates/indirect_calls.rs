//! Repeated calls through a pointer, which no inliner can see through.

use llume_ir::{Func, InstId, MdKind, Place, Step, View};

use super::{Function, Search};
use crate::diagnostics::FindingKind;
use crate::reasons;

impl<'m> Search<'_, 'm> {
    pub(super) fn indirect_call(&mut self, f: &mut Function<'_, 'm>, inst: InstId) {
        let (func, callee) = (f.func, f.func.operands(inst)[0]);
        if !callee.is_local() || !self.costs.is_repeated(func, inst) {
            return;
        }
        let cause = match (callee.as_arg(), callee.as_inst().map(|def| (def, func.view(def)))) {
            (Some(arg), _) => Step::new(Place::Arg(func.id(), arg), &reasons::CALLEE_IS_ARGUMENT).about(arg),
            // Another thread may set it, or a library has picked the code for this processor.
            (_, Some((_, View::Load { access, .. }))) if !access.is_unordered() => return,
            (_, Some((load, View::Load { pointer, .. }))) => {
                let table = f.aa.values().constant_offset(pointer).base.as_inst();
                let is_virtual = func.metadata(load, MdKind::INVARIANT_LOAD).is_some()
                    || table.is_some_and(|table| loads_vtable_pointer(func, table));
                Step::new(
                    func.place(load),
                    if is_virtual { &reasons::VIRTUAL_CALL } else { &reasons::CALLEE_IN_MEMORY },
                )
            }
            _ => Step::new(func.place(inst), &reasons::CALLEE_IS_COMPUTED),
        };
        let cost = self.costs.indirect_call(func, inst);
        self.found.push(f.candidate(FindingKind::IndirectCall, inst, cost, vec![vec![cause]]));
    }
}

/// clang gives such loads a type tag of their own.
fn loads_vtable_pointer(func: Func, load: InstId) -> bool {
    let first = |node| func.cx.node(node).operands().first().copied();
    let name =
        func.metadata(load, MdKind::TBAA).and_then(first).and_then(|ty| first(ty.as_node()?)?.as_string());
    name.is_some_and(|name| func.cx.name(name) == b"vtable pointer")
}
