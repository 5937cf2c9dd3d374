//! Tells whether edits have left an internal variable that keeps its first value. Only a solve of the whole module can
//! make use of that. LLVM's GlobalOpt calls such a variable `InitializerStored`. A wrong "yes" costs time, and a
//! wrong "no" an optimization. Neither is unsound.

use llume_ir::{GlobalId, Module, Table, Use, Value, View};

use crate::propagate::{ModuleInfo, part_of};

/// Which operand of a store its pointer is.
const STORE_POINTER: usize = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Variable {
    #[default]
    Unread,
    Loaded,
    MayChange,
}

/// Whether some variable is still loaded, although every store to it writes what its initializer has there.
pub(super) fn has_unchanged_variable(module: &Module, info: &ModuleInfo) -> bool {
    let mut variables = Table::<GlobalId, Variable>::default();
    for (function, body) in info.uses.bodies() {
        let Some(f) = module.func(function) else { continue };
        for (id, Use { user, operand }) in body.variables() {
            let variable = variables.entry(id);
            let initial = |pointer: Value, ty| {
                let offset = f.cx.strip_constant_offsets(pointer).offset;
                part_of(f.cx, info.tracked_initializer(f.cx, id)?, offset, ty)
            };
            if *variable == Variable::MayChange {
                continue;
            }
            match f.view(user) {
                View::Load { pointer, access } if access.is_plain() => {
                    if *variable == Variable::Unread && initial(pointer, f.ty(user)).is_some() {
                        *variable = Variable::Loaded;
                    }
                }
                View::Store { value, pointer, access }
                    if access.is_plain()
                        && operand == STORE_POINTER
                        && value.is_constant()
                        && initial(pointer, f.type_of(value)) == Some(value) => {}
                _ => *variable = Variable::MayChange,
            }
        }
    }
    variables.values().contains(&Variable::Loaded)
}
