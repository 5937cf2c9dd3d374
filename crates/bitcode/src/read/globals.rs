//! The records of the module block itself: the target, comdats and the headers of globals.

use llume_ir::upgrade::{implied_data_layout, record_kind};
use llume_ir::{
    AttrPosition, AttrSetId, CallingConv, Comdat, ComdatId, Context, Function, Global, GlobalId, GlobalKind,
    Name, Sanitizers, Table, TypeId, Value, Variable,
};
use rustc_hash::FxHashSet;

use super::tables::{Tables, Typed, entry};
use super::types::addr_space;
use crate::fault::{Decoded, Fault, OrFault, fail};
use crate::format::MODULE_VERSION;
use crate::format::codes::{call, module, variable};
use crate::format::enums::Numbered;
use crate::format::numbers::decode_align;
use crate::stream::{Operands, Record};

/// A place in a global that holds a constant.
#[derive(Clone, Copy)]
enum GlobalOperand {
    Initializer,
    Target,
    Prefix,
    Prologue,
    Personality,
}

/// What reading the headers leaves for later.
#[derive(Default)]
pub(super) struct Headers {
    /// The functions that have a block, in the order of the blocks.
    pub(super) defined: Vec<GlobalId>,
    /// Where the record of each global is.
    pub(super) offsets: Table<GlobalId, usize>,
    /// The value ids that globals hold. Constants come after the headers.
    constants: Vec<(GlobalId, GlobalOperand, u64)>,
}

pub(super) struct HeaderReader<'a> {
    cx: &'a mut Context,
    tables: &'a mut Tables,
    strings: &'a [u8],
    sections: Vec<Name>,
    collectors: Vec<Name>,
    comdats: Vec<ComdatId>,
    comdat_names: FxHashSet<Name>,
    headers: Headers,
}

impl<'a> HeaderReader<'a> {
    pub(super) fn new(cx: &'a mut Context, tables: &'a mut Tables, strings: &'a [u8]) -> Self {
        let (sections, collectors, comdats, comdat_names, headers) = Default::default();
        Self { cx, tables, strings, sections, collectors, comdats, comdat_names, headers }
    }

    pub(super) fn finish(self) -> Headers {
        if self.cx.data_layout().as_str().is_empty()
            && let Some(layout) = implied_data_layout(&self.cx.triple)
        {
            self.cx.set_data_layout(layout);
        }
        self.headers
    }

    pub(super) fn record(&mut self, record: &Record<'_>) -> Decoded {
        let mut operands = record.operands();
        match record.code {
            module::VERSION if operands.next()? != MODULE_VERSION => {
                fail!("the module block is not of version {MODULE_VERSION}")
            }
            module::VERSION | module::FUNCTION_INDEX_OFFSET | module::HASH => {}
            module::TRIPLE => self.cx.triple = operands.bytes(),
            module::DATA_LAYOUT => {
                let layout = String::from_utf8_lossy(&operands.bytes()).parse();
                self.cx.set_data_layout(layout.map_err(|error| Fault::new(format!("{error}")))?);
            }
            module::ASM => {
                self.cx.module_asm = operands.bytes();
                if self.cx.module_asm.last().is_some_and(|&last| last != b'\n') {
                    self.cx.module_asm.push(b'\n');
                }
            }
            module::SOURCE_FILENAME => self.cx.source_filename = Some(operands.bytes()),
            module::SECTION_NAME => self.sections.push(self.cx.intern_name(operands.bytes())),
            module::GC_NAME => self.collectors.push(self.cx.intern_name(operands.bytes())),
            module::COMDAT => {
                let text = self.string(&mut operands)?;
                let name = self.cx.intern_name(text);
                if !self.comdat_names.insert(name) {
                    fail!("the comdat '${}' is defined twice", text.escape_ascii());
                }
                let selection = Numbered::decode(operands.next()?)?;
                self.comdats.push(self.cx.add_comdat(Comdat { name, selection }));
            }
            module::VARIABLE | module::FUNCTION | module::ALIAS | module::IFUNC => self.global(record)?,
            _ => return Err(record.unknown("a part of a module")),
        }
        Ok(())
    }

    fn global(&mut self, record: &Record<'_>) -> Decoded {
        let mut operands = record.operands();
        let name = self.string(&mut operands)?;
        let (id, ty) = (GlobalId::new(self.cx.global_capacity()), self.tables.types.get(operands.next()?)?);
        let global = match record.code {
            module::VARIABLE => self.variable(id, ty, &mut operands)?,
            module::FUNCTION => self.function(id, ty, &mut operands)?,
            code => self.indirect(id, ty, code, &mut operands)?,
        };
        operands.finish()?;
        if global.as_function().is_some() && self.headers.defined.last() != Some(&id) {
            self.tables.debug_intrinsics.extend(record_kind(name).map(|kind| (id, kind)));
        }
        self.tables.values.push(Typed::new(id, self.cx.ptr_type(global.addr_space)));
        self.cx.add_global(name, global).map_err(|duplicate| Fault::new(duplicate.to_string()))?;
        self.headers.offsets.push(record.offset);
        Ok(())
    }

    fn variable(&mut self, id: GlobalId, ty: TypeId, operands: &mut Operands<'_>) -> Decoded<Global> {
        let bits = operands.next()?;
        if bits & variable::HAS_TYPE == 0 || !self.cx.can_be_field(ty) {
            fail!("a global variable cannot have this type");
        }
        let (mut global, mut own) = (Global::new(ty, GlobalKind::Alias(Value::NULL)), Variable::default());
        global.addr_space = addr_space(bits >> variable::SPACE_SHIFT)?;
        own.is_constant = bits & variable::CONSTANT != 0;
        self.holds_optional(id, GlobalOperand::Initializer, operands.next()?);
        global.linkage = Numbered::decode(operands.next()?)?;
        global.align = decode_align(operands.next()?)?;
        global.section = optional(&self.sections, operands.next()?, "a section is not defined")?;
        global.visibility = Numbered::decode(operands.or_zero())?;
        global.thread_local = Numbered::decode_optional(operands.or_zero())?;
        global.unnamed_addr = Numbered::decode_optional(operands.or_zero())?;
        own.externally_initialized = operands.or_zero() != 0;
        global.dll_storage = Numbered::decode_optional(operands.or_zero())?;
        global.comdat = optional(&self.comdats, operands.or_zero(), "a comdat is not defined")?;
        let attrs = self.cx.attr_list(self.tables.attr_list(operands.or_zero())?);
        own.attrs = Some(attrs.get(AttrPosition::Function)).filter(|&set| set != AttrSetId::EMPTY);
        global.dso_local = operands.or_zero() != 0;
        global.partition = self.partition(operands)?;
        let sanitizers = operands.or_zero().try_into().ok().and_then(Sanitizers::from_bits);
        own.sanitizers = sanitizers.or_fault("a variable names a sanitizer that LLVM 22 does not have")?;
        own.code_model = Numbered::decode_optional(operands.or_zero())?;
        global.kind = GlobalKind::Variable(own);
        Ok(global)
    }

    fn function(&mut self, id: GlobalId, ty: TypeId, operands: &mut Operands<'_>) -> Decoded<Global> {
        self.cx.signature(ty).or_fault("a function does not have a function type")?;
        let (mut global, mut own) = (Global::new(ty, GlobalKind::Alias(Value::NULL)), Function::default());
        own.calling_conv = CallingConv((operands.next()? & call::CONVENTION_MASK) as u16);
        let is_declaration = operands.next()? != 0;
        self.headers.defined.extend((!is_declaration).then_some(id));
        global.linkage = Numbered::decode(operands.next()?)?;
        own.attrs = self.tables.attr_list(operands.next()?)?;
        global.align = decode_align(operands.next()?)?;
        global.section = optional(&self.sections, operands.next()?, "a section is not defined")?;
        global.visibility = Numbered::decode(operands.next()?)?;
        own.gc = optional(&self.collectors, operands.or_zero(), "a garbage collector is not defined")?;
        global.unnamed_addr = Numbered::decode_optional(operands.or_zero())?;
        self.holds_optional(id, GlobalOperand::Prologue, operands.or_zero());
        global.dll_storage = Numbered::decode_optional(operands.or_zero())?;
        global.comdat = optional(&self.comdats, operands.or_zero(), "a comdat is not defined")?;
        self.holds_optional(id, GlobalOperand::Prefix, operands.or_zero());
        self.holds_optional(id, GlobalOperand::Personality, operands.or_zero());
        global.dso_local = operands.or_zero() != 0;
        global.addr_space = addr_space(operands.or_zero())?;
        global.partition = self.partition(operands)?;
        global.kind = GlobalKind::Function(own);
        Ok(global)
    }

    /// An alias or an ifunc.
    fn indirect(
        &mut self,
        id: GlobalId,
        ty: TypeId,
        code: u32,
        operands: &mut Operands<'_>,
    ) -> Decoded<Global> {
        let kind = if code == module::ALIAS { GlobalKind::Alias } else { GlobalKind::IFunc };
        let mut global = Global::new(ty, kind(Value::NULL));
        global.addr_space = addr_space(operands.next()?)?;
        self.headers.constants.push((id, GlobalOperand::Target, operands.next()?));
        global.linkage = Numbered::decode(operands.next()?)?;
        global.visibility = Numbered::decode(operands.or_zero())?;
        if code == module::ALIAS {
            global.dll_storage = Numbered::decode_optional(operands.or_zero())?;
            global.thread_local = Numbered::decode_optional(operands.or_zero())?;
            global.unnamed_addr = Numbered::decode_optional(operands.or_zero())?;
        }
        global.dso_local = operands.or_zero() != 0;
        global.partition = self.partition(operands)?;
        Ok(global)
    }

    fn holds_optional(&mut self, global: GlobalId, slot: GlobalOperand, operand: u64) {
        self.headers.constants.extend(operand.checked_sub(1).map(|id| (global, slot, id)));
    }

    /// An offset and a length in the string table.
    fn string(&self, operands: &mut Operands<'_>) -> Decoded<&'a [u8]> {
        let (start, length): (usize, usize) = (operands.narrow()?, operands.narrow()?);
        let text = self.strings.get(start..).and_then(|rest| rest.get(..length));
        text.filter(|text| !text.contains(&0)).or_fault("a name is not in the string table")
    }

    fn partition(&self, operands: &mut Operands<'_>) -> Decoded<Option<Name>> {
        if operands.is_empty() {
            return Ok(None);
        }
        let name = self.string(operands)?;
        Ok((!name.is_empty()).then(|| self.cx.intern_name(name)))
    }
}

/// The entry that an operand names by counting from one, or none for zero.
fn optional<T: Copy>(table: &[T], operand: u64, message: &'static str) -> Decoded<Option<T>> {
    operand.checked_sub(1).map(|id| entry(table, id).or_fault(message)).transpose()
}

impl Headers {
    /// Gives the globals their constants, once those are read.
    pub(super) fn fill_in_constants(&self, cx: &mut Context, values: &[Typed]) -> Decoded {
        for &(global, slot, id) in &self.constants {
            let value = entry(values, id).or_fault("a global holds a constant that is not defined");
            let value = value.map_err(|fault| fault.at(self.offsets[global]))?.value;
            match (&mut cx.global_mut(global).kind, slot) {
                (GlobalKind::Variable(variable), _) => variable.initializer = Some(value),
                (GlobalKind::Alias(target) | GlobalKind::IFunc(target), _) => *target = value,
                (GlobalKind::Function(function), GlobalOperand::Prefix) => function.prefix = Some(value),
                (GlobalKind::Function(function), GlobalOperand::Prologue) => function.prologue = Some(value),
                (GlobalKind::Function(function), _) => function.personality = Some(value),
                _ => {}
            }
        }
        Ok(())
    }
}
