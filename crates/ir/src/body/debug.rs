//! Debug records, such as `#dbg_value`. They sit before an instruction and are not instructions, so
//! no pass can behave differently because of them.
//!
//! A record keeps the value that it was given. Replacements are noted on the side, and
//! [`Body::debug_value`] follows them, so a record never shows a value that is gone.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Body;
use crate::keyword::keywords;
use crate::{BlockId, Context, Func, Id, InstId, MdId, Table, Value};

keywords! {
    /// The kind of a [`DebugRecord`], as spelled after the `#`.
    #[non_exhaustive]
    pub enum DebugRecordKind {
        Value = "dbg_value",
        Declare = "dbg_declare",
        DeclareValue = "dbg_declare_value",
        Assign = "dbg_assign",
        Label = "dbg_label",
    }
}

/// What a debug record says that a variable is, or is at. Read values through [`Body::debug_value`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DebugOperand {
    /// One value.
    Value(Value),
    /// `!DIArgList(...)`
    List(Box<[Value]>),
    /// A node: `!{}`, for no location.
    Node(MdId),
}

impl DebugOperand {
    /// Its values, as they were before any replacement.
    pub fn values(&self) -> &[Value] {
        match self {
            Self::Value(value) => std::slice::from_ref(value),
            Self::List(values) => values,
            Self::Node(_) => &[],
        }
    }

    /// The same, to change them.
    pub fn values_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Value(value) => std::slice::from_mut(value),
            Self::List(values) => values,
            Self::Node(_) => &mut [],
        }
    }
}

/// The three more operands of a `#dbg_assign`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebugAssign {
    /// The `DIAssignID` that links it to a store.
    pub id: MdId,
    /// Where the store writes.
    pub address: DebugOperand,
    /// The `DIExpression` on that address.
    pub address_expression: MdId,
}

/// A debug record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DebugRecord {
    /// Its kind.
    pub kind: DebugRecordKind,
    /// The value or address of the variable. A label has none.
    pub operand: Option<DebugOperand>,
    /// The `DILocalVariable`, or the `DILabel`.
    pub variable: MdId,
    /// The `DIExpression`. A label has none.
    pub expression: Option<MdId>,
    /// What only `#dbg_assign` has.
    pub assign: Option<Box<DebugAssign>>,
    /// Its `DILocation`.
    pub location: MdId,
}

type Records = VecDeque<DebugRecord>;

#[derive(Clone, Default)]
pub(super) struct DebugRecords {
    before: Table<InstId, Records>,
    /// Those left at the end of a block whose last instruction went.
    trailing: FxHashMap<BlockId, Records>,
    replaced: FxHashMap<Value, Value>,
}

impl DebugRecords {
    /// For when every record has been given the values that it stands for.
    pub(super) fn forget_replacements(&mut self) {
        self.replaced.clear();
    }
}

/// Moves the shorter list, so that erasing a long run of instructions stays linear.
fn prepend(mut first: Records, second: &mut Records) {
    if first.len() < second.len() {
        first.into_iter().rev().for_each(|record| second.push_front(record));
    } else {
        first.append(second);
        *second = first;
    }
}

/// Debug records.
impl Body {
    /// Whether any instruction has, or had, a debug record.
    #[inline]
    pub fn has_debug_records(&self) -> bool {
        !self.debug.before.is_empty()
    }

    /// The records just before an instruction, in order.
    #[inline]
    pub fn debug_records(&self, inst: InstId) -> impl Iterator<Item = &DebugRecord> + Clone {
        self.debug.before.get(inst).map(VecDeque::iter).unwrap_or_default()
    }

    /// Makes a debugger show nothing, and not something wrong, for the variables that are `value` or lie behind it.
    pub fn hide_from_debugger(&mut self, cx: &Context, value: Value) {
        if value.is_local() {
            self.redirect_debug_uses(value, cx.poison(Func::new(cx, self).type_of(value)));
        }
    }

    /// Adds a record just before an instruction, behind those that are there.
    pub fn push_debug_record(&mut self, inst: InstId, record: DebugRecord) {
        let records = self.debug.before.entry(inst);
        if records.is_empty() {
            records.reserve_exact(1);
        }
        records.push_back(record);
    }

    /// Takes away the records just before an instruction.
    pub fn take_debug_records(&mut self, inst: InstId) -> Vec<DebugRecord> {
        self.take_records(inst).into()
    }

    /// What a value in a debug record stands for now: its replacement, or poison if it was erased.
    pub fn debug_value(&self, cx: &Context, mut value: Value) -> Value {
        while let Some(&new) = self.debug.replaced.get(&value) {
            value = new;
        }
        match value.as_inst() {
            Some(inst) if !self.contains(inst) => cx.poison(self.ty(inst)),
            _ => value,
        }
    }

    /// Makes the debug records that name `old` stand for `new`. [`Body::replace_all_uses`] does this too.
    pub fn redirect_debug_uses(&mut self, old: Value, new: Value) {
        if self.has_debug_records() && old.is_local() && old != new {
            // `new` is in use, so it stands for itself again. That also rules out a cycle.
            self.debug.replaced.remove(&new);
            self.debug.replaced.insert(old, new);
        }
    }

    fn take_records(&mut self, inst: InstId) -> Records {
        self.debug.before.values_mut().get_mut(inst.index()).map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn leave_records_behind(&mut self, inst: InstId) {
        let records = self.take_records(inst);
        if !records.is_empty() {
            match self.next_inst(inst) {
                Some(next) => prepend(records, self.debug.before.entry(next)),
                None => prepend(records, self.debug.trailing.entry(self.block_of(inst)).or_default()),
            }
        }
    }

    #[inline]
    pub(super) fn adopt_trailing_records(&mut self, inst: InstId) {
        if !self.debug.trailing.is_empty()
            && self.next_inst(inst).is_none()
            && !self.op(inst).is_phi()
            && let Some(records) = self.debug.trailing.remove(&self.block_of(inst))
        {
            prepend(records, self.debug.before.entry(inst));
        }
    }
}
