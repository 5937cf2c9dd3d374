//! What getters and setters do through their parameters, so that a call of one can stand for those accesses.

use llume_ir::{Func, InstId, Intrinsic, TypeId, Value, View};

use crate::propagate::{LatticeValue, ModuleInfo, Solution};

/// The most stores that one call stands for.
const MOST_STORES: usize = 16;

/// A value in memory, at a constant offset from a parameter.
#[derive(Clone, Copy)]
pub(in crate::transform) struct Field {
    pub(super) param: usize,
    pub(super) offset: i64,
    pub(super) ty: TypeId,
}

/// A value that callers have too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::transform) enum CallerValue {
    Param(u32),
    Constant(Value),
}

pub(in crate::transform) enum Accessor {
    /// The function does nothing but return this.
    Gets(Field),
    /// Whatever else it does, these are its last writes to what callers track before it returns, in order.
    Sets {
        stores: Vec<(Field, Option<CallerValue>)>,
        /// Whether a store between or after them was left out, as it cannot hit what the module's solution tracks.
        omits_untracked: bool,
    },
}

impl Accessor {
    pub(in crate::transform) fn of(f: Func, info: &ModuleInfo, solution: &Solution) -> Option<Self> {
        let mut returns = f.returns();
        let ret = returns.next().filter(|_| returns.next().is_none())?;
        Self::getter(f, info, ret).or_else(|| Self::setter(f, info, solution, ret))
    }

    fn getter(f: Func, info: &ModuleInfo, ret: InstId) -> Option<Self> {
        let load = f.operands(ret).first()?.as_inst()?;
        let View::Load { pointer, access } = f.view(load) else { return None };
        let is_all = f.block_of(ret) == f.entry()
            && access.is_plain()
            && f.insts(f.entry())
                .all(|inst| inst == ret || !f.has_side_effects(inst) && !may_change_memory(f, info, inst));
        is_all.then(|| field_at(f, pointer, f.ty(load)))?.map(Self::Gets)
    }

    fn setter(f: Func, info: &ModuleInfo, solution: &Solution, ret: InstId) -> Option<Self> {
        let (mut stores, mut omits_untracked) = (Vec::new(), false);
        for inst in f.insts_reversed(f.block_of(ret)).filter(|&inst| may_change_memory(f, info, inst)) {
            match f.view(inst) {
                View::Store { value, pointer, access } if access.is_plain() && stores.len() < MOST_STORES => {
                    match field_at(f, pointer, f.type_of(value)) {
                        Some(field) => stores.push((field, caller_value(f, value))),
                        None if solution.value(f, pointer) == LatticeValue::Overdefined => {
                            omits_untracked = true
                        }
                        None => break,
                    }
                }
                _ if f.call(inst).is_some_and(|call| call.is_marker()) => {}
                _ => break,
            }
        }
        stores.iter().find(|store| store.1.is_some())?;
        stores.reverse();
        // A guard that fails returns without coming by the `ret`.
        let mut calls = f.all_insts().filter_map(|inst| f.call(inst));
        calls
            .all(|call| call.intrinsic() != Some(Intrinsic::Guard))
            .then_some(Self::Sets { stores, omits_untracked })
    }
}

/// A call that only reads may still wait for another thread, which writes meanwhile.
fn may_change_memory(f: Func, info: &ModuleInfo, inst: InstId) -> bool {
    f.mod_ref(inst).writes()
        || f.call(inst).is_some_and(|call| info.synchronization.at(f, &info.builtins, &call))
}

fn caller_value(f: Func, value: Value) -> Option<CallerValue> {
    let Some(arg) = value.as_arg() else {
        return value.is_constant().then_some(CallerValue::Constant(value));
    };
    let is_plain = f.arg_attrs(arg).passes_value();
    is_plain.then_some(CallerValue::Param(arg.index() as u32))
}

fn field_at(f: Func, pointer: Value, ty: TypeId) -> Option<Field> {
    let address = f.strip_constant_offsets(pointer);
    let CallerValue::Param(param) = caller_value(f, address.base)? else { return None };
    Some(Field { param: param as usize, offset: address.offset, ty })
}
