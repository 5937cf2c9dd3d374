//! Adding and removing the arguments of a body.

use super::Body;
use crate::{ArgId, Context, InstId, Table, TypeId, Value};

/// Changing the arguments. The caller gives the function the signature that goes with them.
impl Body {
    /// Keeps the arguments that `keep` says yes to, in their order, and adds new ones of the types `added` behind
    /// them. Uses of the others become poison. This takes time in proportion to the body.
    pub fn change_arguments(&mut self, cx: &Context, mut keep: impl FnMut(ArgId) -> bool, added: &[TypeId]) {
        let mut types: Table<ArgId, TypeId> = Table::default();
        let mut renumber = |(arg, &ty)| if keep(arg) { types.push(ty).into() } else { cx.poison(ty) };
        let renumbered: Table<ArgId, Value> = self.arg_types.iter().map(&mut renumber).collect();
        added.iter().for_each(|&ty| _ = types.push(ty));
        let new_value = |value: Value| value.as_arg().map_or(value, |arg| renumbered[arg]);

        if self.has_debug_records() {
            for inst in self.all_insts().collect::<Vec<InstId>>() {
                for mut record in self.take_debug_records(inst) {
                    let address = record.assign.as_mut().map(|assign| &mut assign.address);
                    for operand in record.operand.iter_mut().chain(address) {
                        operand
                            .values_mut()
                            .iter_mut()
                            .for_each(|value| *value = new_value(self.debug_value(cx, *value)));
                    }
                    self.push_debug_record(inst, record);
                }
            }
            self.debug.forget_replacements();
        }
        self.drop_use_lists();
        self.pool.iter_mut().for_each(|value| *value = new_value(*value));
        let is_kept: Vec<bool> = renumbered.values().iter().map(|value| value.is_local()).collect();
        self.names.change_arguments(&is_kept, added.len());
        self.arg_types = types;
    }
}
