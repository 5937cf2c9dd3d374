//! The records of the module block itself: the target, comdats and the headers of globals.

use llume_ir::{ComdatId, Global, GlobalId, GlobalKind, Name, Value};

use super::constant_block::ConstantIds;
use super::plan::{Plan, global_attr_list};
use super::survey::OrderedSet;
use crate::format::codes::{module, variable};
use crate::format::enums::{Numbered, encode_optional};
use crate::format::numbers::encode_align;
use crate::stream::Writer;

struct HeaderWriter<'a> {
    plan: &'a Plan<'a>,
    strings: Vec<u8>,
    comdats: OrderedSet<ComdatId>,
    sections: OrderedSet<Name>,
    collectors: OrderedSet<Name>,
}

/// Returns the string table.
pub(super) fn write_headers(plan: &Plan<'_>, out: &mut Writer) -> Vec<u8> {
    let cx = plan.cx;
    let settings = [
        (module::TRIPLE, &cx.triple[..]),
        (module::DATA_LAYOUT, cx.data_layout().as_str().as_bytes()),
        (module::ASM, &cx.module_asm),
    ];
    settings.into_iter().filter(|it| !it.1.is_empty()).for_each(|(code, text)| out.text_record(code, text));
    cx.source_filename.iter().for_each(|name| out.text_record(module::SOURCE_FILENAME, name));

    let globals = || cx.globals().map(|(_, global)| global);
    let mut writer = HeaderWriter {
        plan,
        strings: Vec::new(),
        comdats: globals().filter_map(|global| global.comdat).collect(),
        sections: globals().filter_map(|global| global.section).collect(),
        collectors: globals().filter_map(|global| global.as_function()?.gc).collect(),
    };
    writer.sections.iter().for_each(|&name| out.text_record(module::SECTION_NAME, cx.name(name)));
    writer.collectors.iter().for_each(|&name| out.text_record(module::GC_NAME, cx.name(name)));
    for index in 0..writer.comdats.len() {
        let comdat = cx.comdats()[writer.comdats[index]];
        let [start, length] = writer.string(Some(comdat.name));
        out.record(module::COMDAT, &[start, length, comdat.selection.encode()]);
    }
    cx.globals().for_each(|(id, global)| writer.global(id, global, out));
    writer.strings
}

/// One more than the position of an entry, or zero for none.
fn successor<T: std::hash::Hash + Eq>(table: &OrderedSet<T>, entry: Option<T>) -> u64 {
    entry.and_then(|entry| table.get_index_of(&entry)).map_or(0, |index| index as u64 + 1)
}

impl HeaderWriter<'_> {
    /// Adds a name to the string table, and returns its offset and length.
    fn string(&mut self, name: Option<Name>) -> [u64; 2] {
        let Some(name) = name else { return [0, 0] };
        let (start, text) = (self.strings.len(), self.plan.cx.name(name));
        self.strings.extend_from_slice(text);
        [start as u64, text.len() as u64]
    }

    fn global(&mut self, id: GlobalId, global: &Global, out: &mut Writer) {
        let (plan, constants) = (self.plan, ConstantIds::of_module(self.plan));
        let ([name, name_length], [partition, partition_length]) =
            (self.string(global.name()), self.string(global.partition));
        let (ty, space) = (plan.type_id(global.value_type), u64::from(global.addr_space.0));
        let (linkage, visibility) = (global.linkage.encode(), global.visibility.encode());
        let (align, section) = (encode_align(global.align), successor(&self.sections, global.section));
        let (comdat, dso_local) = (successor(&self.comdats, global.comdat), global.is_dso_local().into());
        let (dll_storage, thread_local) =
            (encode_optional(global.dll_storage), encode_optional(global.thread_local));
        let unnamed_addr = encode_optional(global.unnamed_addr);
        let attrs = plan.attr_lists.successor(global_attr_list(plan.cx, id));
        let optional = |value: Option<Value>| value.map_or(0, |value| constants.id(value) + 1);
        match &global.kind {
            GlobalKind::Variable(own) => {
                let bits = space << variable::SPACE_SHIFT | variable::HAS_TYPE | u64::from(own.is_constant);
                #[rustfmt::skip]
                let operands = [
                    name, name_length, ty, bits, optional(own.initializer), linkage, align, section, visibility,
                    thread_local, unnamed_addr, own.externally_initialized.into(), dll_storage, comdat, attrs,
                    dso_local, partition, partition_length, own.sanitizers.bits().into(),
                    encode_optional(own.code_model),
                ];
                out.record(module::VARIABLE, &operands);
            }
            GlobalKind::Function(own) => {
                #[rustfmt::skip]
                let operands = [
                    name, name_length, ty, own.calling_conv.0.into(), global.is_declaration().into(), linkage, attrs,
                    align, section, visibility, successor(&self.collectors, own.gc), unnamed_addr,
                    optional(own.prologue), dll_storage, comdat, optional(own.prefix), optional(own.personality),
                    dso_local, space, partition, partition_length,
                ];
                out.record(module::FUNCTION, &operands);
            }
            GlobalKind::Alias(target) => {
                #[rustfmt::skip]
                let operands = [
                    name, name_length, ty, space, constants.id(*target), linkage, visibility, dll_storage,
                    thread_local, unnamed_addr, dso_local, partition, partition_length,
                ];
                out.record(module::ALIAS, &operands);
            }
            GlobalKind::IFunc(resolver) => {
                #[rustfmt::skip]
                let operands = [
                    name, name_length, ty, space, constants.id(*resolver), linkage, visibility, dso_local,
                    partition, partition_length,
                ];
                out.record(module::IFUNC, &operands);
            }
            other => unreachable!("{other:?} has no record"),
        }
    }
}
