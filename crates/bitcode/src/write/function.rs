//! A function block: its constants and metadata, its instructions, and then their names and attachments.

use llume_ir::debug_schema::DiField;
use llume_ir::{
    ConstId, DebugOperand, DebugRecord, DebugRecordKind, Func, GlobalId, MdId, MdKind, Sequence, Table,
    TypeId, Value,
};

use super::constant_block::ConstantIds;
use super::instructions::{InstructionWriter, LocalMetadata};
use super::metadata::{push_attachments, write_nodes};
use super::plan::{Plan, Run};
use super::shapes::{BASIC_BLOCK_NAME, VALUE_NAME};
use super::survey::{FunctionSurvey, OrderedSet, described_value, plain_location};
use crate::format::codes::{block, function as code, metadata};
use crate::format::enums::Numbered;
use crate::stream::Writer;

/// The blocks of a run of functions, and the word of that piece at which each starts.
pub(super) fn write_run(plan: &Plan<'_>, run: &Run) -> (Writer, Vec<(GlobalId, usize)>) {
    let (mut out, mut starts, mut constants) = (Writer::piece(), Vec::new(), Sequence::<ConstId>::default());
    for (survey, nodes) in run.functions.iter().zip(&plan.metadata.function_nodes[run.first..]) {
        let Some(func) = plan.module.func(survey.id) else { continue };
        let mut sorted = survey.constants.clone();
        plan.sort_by_type(&mut sorted);
        sorted.into_iter().for_each(|constant| constants.add(constant));
        let ids =
            ConstantIds { plan, constants: &constants, first_id: plan.value_count() + func.args().len() };
        starts.push((survey.id, out.words()));
        out.block(block::FUNCTION, |out| write_function(func, survey, ids, nodes, out));
        constants.take();
    }
    (out, starts)
}

fn write_function(
    func: Func<'_>,
    survey: &FunctionSurvey,
    constants: ConstantIds<'_>,
    nodes: &[MdId],
    out: &mut Writer,
) {
    let plan = constants.plan;
    let first_inst_id = (constants.first_id + constants.constants.len() + survey.assembly.len()) as u32;
    let mut writer = InstructionWriter {
        plan,
        func,
        constants,
        assembly: &survey.assembly,
        inst_ids: Table::filled(func.inst_capacity(), 0),
        block_ids: Table::filled(func.block_capacity(), 0),
        next_id: first_inst_id,
        first_local_metadata: plan.metadata.module_len() + nodes.len(),
        local_metadata: OrderedSet::default(),
        operands: Vec::new(),
        out: Writer::piece(),
    };
    let block_count = func.blocks().zip(0..).map(|(block, id)| writer.block_ids[block] = id).count();
    let results = func.all_insts().filter(|&inst| func.ty(inst) != TypeId::VOID);
    results.zip(first_inst_id..).for_each(|(inst, id)| writer.inst_ids[inst] = id);
    // The instructions come after the block of metadata, but they decide what it holds.
    let attachments = writer.instructions();

    out.record(code::BLOCK_COUNT, &[block_count as u64]);
    if first_inst_id as usize > constants.first_id {
        constants.write(&survey.assembly, out);
    }
    if !nodes.is_empty() || !writer.local_metadata.is_empty() {
        out.block(block::METADATA, |out| {
            write_nodes(plan, nodes, out);
            writer.write_local_metadata(out);
        });
    }
    out.append(&writer.out);
    if let Some(users) = plan.address_users.get(&func.id()) {
        out.record(
            code::BLOCK_ADDRESS_USERS,
            &users.iter().map(|&user| plan.global_id(user)).collect::<Vec<_>>(),
        );
    }
    writer.write_names(out);
    if attachments.bits() != 0 {
        out.block(block::ATTACHMENTS, |out| out.append(&attachments));
    }
}

impl InstructionWriter<'_> {
    /// Writes the instructions with their locations and debug records, and returns the records of attachments.
    fn instructions(&mut self) -> Writer {
        let (plan, func) = (self.plan, self.func);
        let (mut attachments, mut operands, mut last_location) = (Writer::piece(), Vec::new(), None);
        if !func.global().metadata.is_empty() {
            push_attachments(plan, &func.global().metadata, &mut operands);
            attachments.record(metadata::ATTACHMENT, &operands);
        }
        for (inst, index) in func.all_insts().zip(0..) {
            self.instruction(inst);
            self.next_id += u32::from(func.ty(inst) != TypeId::VOID);
            let unwritten = func.debug_location(inst).filter(|&it| !self.location(it, &mut last_location));
            if unwritten.is_some() || func.attachments(inst).is_some() {
                operands.clear();
                operands.push(index);
                push_attachments(plan, unwritten.map(|it| (MdKind::DBG, it)).as_slice(), &mut operands);
                push_attachments(plan, func.cx.attachments(func.attachments(inst)), &mut operands);
                attachments.record(metadata::ATTACHMENT, &operands);
            }
            func.debug_records(inst).for_each(|record| self.debug_record(record));
        }
        attachments
    }

    /// Writes the `!dbg` of the last instruction, and tells whether the short record can hold it.
    fn location(&mut self, location: MdId, last: &mut Option<MdId>) -> bool {
        if *last == Some(location) {
            self.emit(code::SAME_LOCATION);
            return true;
        }
        let (cx, order) = (self.func.cx, &self.plan.metadata);
        let Some(plain) = plain_location(cx, location) else { return false };
        let int = |field| cx.node(location).field(field).as_int().unwrap_or(0);
        let (scope, inlined_at) =
            (order.node_id(plain.scope) + 1, plain.inlined_at.map_or(0, |it| order.node_id(it) + 1));
        self.operands.extend([
            plain.line.into(),
            plain.column.into(),
            scope,
            inlined_at,
            int(DiField::IsImplicitCode),
        ]);
        let atom = [int(DiField::AtomGroup), int(DiField::AtomRank)];
        if atom != [0, 0] {
            self.operands.extend(atom);
        }
        self.emit(code::LOCATION);
        *last = Some(location);
        true
    }

    fn debug_record(&mut self, record: &DebugRecord) {
        let order = &self.plan.metadata;
        let nodes = [record.location, record.variable].into_iter().chain(record.expression);
        self.operands.extend(nodes.map(|node| order.node_id(node)));
        if let (DebugRecordKind::Value, Some(DebugOperand::Value(value))) = (record.kind, &record.operand)
            && let Some(distance @ 1..) =
                u64::from(self.next_id).checked_sub(self.id(described_value(self.func, *value)))
        {
            self.operands.push(distance);
            return self.emit(code::DEBUG_SIMPLE_VALUE);
        }
        if let Some(operand) = &record.operand {
            self.push_described(operand);
        }
        if let Some(assign) = &record.assign {
            self.operands.extend([order.node_id(assign.id), order.node_id(assign.address_expression)]);
            self.push_described(&assign.address);
        }
        self.emit(record.kind.number());
    }

    fn push_described(&mut self, operand: &DebugOperand) {
        let func = self.func;
        let mut wrap =
            |&value: &Value| self.local_metadata_id(LocalMetadata::Value(described_value(func, value)));
        let id = match operand {
            DebugOperand::Value(value) => wrap(value),
            DebugOperand::List(values) => {
                let ids = values.iter().map(wrap).collect();
                self.local_metadata_id(LocalMetadata::ArgList(ids))
            }
            DebugOperand::Node(node) => self.plan.metadata.node_id(*node),
        };
        self.operands.push(id);
    }

    fn write_local_metadata(&self, out: &mut Writer) {
        for local in &self.local_metadata {
            match *local {
                LocalMetadata::Value(value) => {
                    out.record(
                        metadata::VALUE,
                        &[self.plan.type_id(self.func.type_of(value)), self.id(value)],
                    );
                }
                LocalMetadata::ArgList(ref ids) => out.record(metadata::ARG_LIST, ids),
            }
        }
    }

    fn write_names(&self, out: &mut Writer) {
        let func = self.func;
        let results = func.all_insts().filter(|&inst| func.ty(inst) != TypeId::VOID).map(Value::from);
        let locals = func.args().map(Value::from).chain(results).chain(func.blocks().map(Value::from));
        let mut named = locals.filter_map(|value| Some((value, func.body.name(value)?))).peekable();
        if named.peek().is_some() {
            out.block(block::VALUE_NAMES, |out| {
                for (value, name) in named {
                    out.abbreviated(if value.as_block().is_some() { BASIC_BLOCK_NAME } else { VALUE_NAME });
                    out.operands(&[self.id(value)]);
                    out.byte_array(name);
                }
            });
        }
    }
}
