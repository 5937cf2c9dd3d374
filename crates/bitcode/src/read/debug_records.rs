//! Debug records, and the calls to `llvm.dbg.*` that they replaced.
//!
//! In bitcode a debug record follows the instruction that it comes before.

use llume_ir::{DebugAssign, DebugOperand, DebugRecord, DebugRecordKind, Id, InstId, Metadata, Value};
use smallvec::SmallVec;

use super::function::{FunctionReader, SavedRecord};
use super::tables::MetadataEntry;
use crate::fault::{Decoded, OrFault};
use crate::format::codes::function as code;
use crate::format::enums::Numbered;
use crate::stream::{Operands, Record};

impl FunctionReader<'_> {
    pub(super) fn save_debug_record(&mut self, record: &Record<'_>) -> Decoded {
        let inst =
            self.inst_count().checked_sub(1).or_fault("a debug record comes before any instruction")?;
        let mut ids = SmallVec::from_slice(&record.operands);
        if let (code::DEBUG_SIMPLE_VALUE, Some(value)) = (record.code, ids.get_mut(3)) {
            *value = self.absolute(*value);
        }
        let saved = SavedRecord { code: record.code, inst, ids, is_call: false, offset: record.offset };
        self.buffers.debug_records.push(saved);
        Ok(())
    }

    /// Notes that the call being read stands for a debug record.
    pub(super) fn save_debug_call(&mut self, kind: DebugRecordKind, arguments: &[u64]) {
        let no_location = std::iter::once(0);
        let mut ids: SmallVec<_> = no_location.chain(arguments.iter().map(|&it| self.absolute(it))).collect();
        // A call has the value before the variable and the expression, and the address before its expression.
        if let Some(described) = ids.get_mut(1..4) {
            described.rotate_left(1);
        }
        if let Some(assigned) = ids.get_mut(5..7) {
            assigned.reverse();
        }
        let (code, inst, offset) = (kind.number(), self.inst_count(), self.offset);
        self.buffers.debug_records.push(SavedRecord { code, inst, ids, is_call: true, offset });
    }

    /// Adds the debug records to the body, once it is built.
    pub(super) fn finish_debug_records(&mut self) -> Decoded {
        for saved in &self.buffers.debug_records {
            let record = self.debug_record(saved).map_err(|fault| fault.at(saved.offset))?;
            record
                .into_iter()
                .for_each(|record| self.body.push_debug_record(InstId::new(saved.inst), record));
        }
        for call in self.buffers.debug_records.iter().filter(|saved| saved.is_call) {
            self.body.erase(InstId::new(call.inst));
        }
        Ok(())
    }

    /// There is none for a call without a location.
    fn debug_record(&self, saved: &SavedRecord) -> Decoded<Option<DebugRecord>> {
        let is_simple = saved.code == code::DEBUG_SIMPLE_VALUE;
        let kind = if is_simple { DebugRecordKind::Value } else { Numbered::decode(saved.code.into())? };
        let mut ids = Operands(&saved.ids);
        let location = match ids.next()? {
            _ if saved.is_call => self.body.debug_location(InstId::new(saved.inst)),
            id => Some(self.entries.node(id)?),
        };
        let variable = self.entries.node(ids.next()?)?;
        let (mut expression, mut operand, mut assign) = (None, None, None);
        if kind != DebugRecordKind::Label {
            expression = Some(self.entries.node(ids.next()?)?);
            operand = Some(match ids.next()? {
                id if is_simple => DebugOperand::Value(self.defined_value(id)?),
                id => self.described(id)?,
            });
        }
        if kind == DebugRecordKind::Assign {
            let (id, address_expression) = (self.entries.node(ids.next()?)?, self.entries.node(ids.next()?)?);
            assign =
                Some(Box::new(DebugAssign { id, address: self.described(ids.next()?)?, address_expression }));
        }
        ids.finish()?;
        Ok(location.map(|location| DebugRecord { kind, operand, variable, expression, assign, location }))
    }

    /// The value or address that a record describes.
    fn described(&self, id: u64) -> Decoded<DebugOperand> {
        Ok(match self.entries.get(id) {
            Some(MetadataEntry::Plain(Metadata::Node(node))) => DebugOperand::Node(node),
            Some(MetadataEntry::ArgList(index)) if id >= self.entries.outer.len() as u64 => {
                let ids = &self.metadata.arg_lists[index];
                DebugOperand::List(ids.iter().map(|&id| self.wrapped_value(id)).collect::<Decoded<_>>()?)
            }
            _ => DebugOperand::Value(self.wrapped_value(id)?),
        })
    }

    fn wrapped_value(&self, id: u64) -> Decoded<Value> {
        match self.entries.get(id) {
            Some(MetadataEntry::Plain(Metadata::Value(value))) => Ok(value),
            Some(MetadataEntry::Local(value)) => self.defined_value(value),
            _ => None.or_fault("a debug record describes something that is not a value"),
        }
    }

    fn defined_value(&self, id: u64) -> Decoded<Value> {
        Ok(self.values.get(id).or_fault("a debug record describes a value that is not defined")?.value)
    }
}
