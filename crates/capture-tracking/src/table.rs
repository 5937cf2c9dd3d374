//! What is captured of every pointer in a body, in one backward pass.
//!
//! A pointer loses what its uses let out, and what the results that it flows into lose. Each value can
//! change only a few times, so the whole takes linear time however the pointers are mixed.

use llume_ir::{Captures, Func, InstId, Use, Value};

use crate::{classify_use, may_hold_pointer};

#[derive(Clone, Debug)]
pub(crate) struct CaptureTable(Vec<Entry>);

#[derive(Clone, Copy, Debug)]
struct Entry {
    captures: Captures,
    /// Whether its operands have seen `captures` as it is now.
    passed_on: bool,
}

impl CaptureTable {
    pub(crate) fn new(func: Func) -> Self {
        let mut table =
            Self(vec![Entry { captures: Captures::NONE, passed_on: false }; func.local_capacity()]);
        let mut work: Vec<InstId> = func.all_insts().collect();
        while let Some(user) = work.pop() {
            let Some(entry) = table.entry(func, user.into()) else { continue };
            entry.passed_on = true;
            let of_result = entry.captures;
            for (operand, &value) in func.operands(user).iter().enumerate() {
                if !value.is_local() || !may_hold_pointer(func.cx, func.type_of(value)) {
                    continue;
                }
                let Some(entry) = table.entry(func, value) else { continue };
                let captures = entry.captures | classify_use(func, Use { user, operand }).total(of_result);
                if captures != entry.captures {
                    entry.captures = captures;
                    if std::mem::take(&mut entry.passed_on) {
                        work.extend(value.as_inst());
                    }
                }
            }
        }
        table
    }

    pub(crate) fn get(&self, func: Func, pointer: Value) -> Captures {
        func.local_index(pointer).map_or(Captures::ALL, |index| self.0[index].captures)
    }

    fn entry(&mut self, func: Func, value: Value) -> Option<&mut Entry> {
        self.0.get_mut(func.local_index(value)?)
    }
}
