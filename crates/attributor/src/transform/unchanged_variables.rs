//! Tells whether edits have left an internal variable that keeps its first value. Only a solve of the whole module can
//! make use of that.

use llume_flow::GlobalUses;
use llume_ir::{GlobalId, Module, Table, Use, Value, View};

use crate::propagate::part_of;

#[derive(Clone, Copy, Default)]
struct Variable {
    is_loaded: bool,
    may_change: bool,
}

/// Whether some variable is still loaded, although every store to it writes what its initializer has there.
pub(super) fn has_unchanged_variable(module: &Module, uses: &GlobalUses) -> bool {
    let mut variables = Table::<GlobalId, Variable>::default();
    for (function, body) in uses.bodies() {
        let Some(f) = module.func(function) else { continue };
        for (id, Use { user, operand }) in body.variables() {
            let variable = variables.entry(id);
            let initial = |pointer: Value, ty| {
                let offset = f.cx.strip_constant_offsets(pointer).offset;
                part_of(f.cx, f.cx.definitive_initializer(id)?, offset, ty)
            };
            if variable.may_change {
                continue;
            }
            match f.view(user) {
                View::Load { pointer, access } if access.is_plain() => {
                    variable.is_loaded = variable.is_loaded || initial(pointer, f.ty(user)).is_some();
                }
                View::Store { value, pointer, access }
                    if access.is_plain() && operand == 1 && value.is_constant() =>
                {
                    variable.may_change = initial(pointer, f.type_of(value)) != Some(value);
                }
                _ => variable.may_change = true,
            }
        }
    }
    let is_tracked = |id| !uses.is_exposed(id) && module.context().global(id).thread_local.is_none();
    variables.iter().any(|(id, variable)| variable.is_loaded && !variable.may_change && is_tracked(id))
}
