//! Finds what a run of functions uses, each thing in the order of its first use.

use std::collections::BTreeSet;

use indexmap::IndexSet;
use llume_ir::debug_schema::DiKind;
use llume_ir::{
    Access, Attachments, AttrListId, ConstId, Constant, Context, DebugLocation, DebugOperand, DebugRecord,
    Func, GlobalId, InstId, MdId, MdKind, Metadata, Module, Name, Op, Sequence, TypeId, Value,
};
use rustc_hash::FxBuildHasher;

use super::constants::{list_constant, live_or_poison};
use super::sink::ConstantSink;

pub(super) type OrderedSet<T> = IndexSet<T, FxBuildHasher>;

/// What the module's tables need for a run of functions.
#[derive(Default)]
pub(super) struct Survey {
    pub(super) functions: Vec<FunctionSurvey>,
    pub(super) collector: Collector,
    pub(super) attr_lists: Sequence<AttrListId>,
    pub(super) bundle_tags: OrderedSet<Name>,
    pub(super) sync_scopes: OrderedSet<Name>,
    pub(super) metadata_kinds: BTreeSet<MdKind>,
    /// The lists of attachments in the current function.
    attachments: Sequence<Attachments>,
    /// The nodes that the current function names.
    nodes: Sequence<MdId>,
}

/// What belongs to one function alone.
pub(super) struct FunctionSurvey {
    pub(super) id: GlobalId,
    pub(super) constants: Vec<ConstId>,
    /// In bitcode, inline assembly is a constant for each signature that it is called with.
    pub(super) assembly: OrderedSet<(Value, TypeId)>,
    /// The metadata that the function names directly.
    pub(super) metadata: Vec<Metadata>,
}

/// Gathers constants with all their parts, and types.
#[derive(Default)]
pub(super) struct Collector {
    pub(super) types: Sequence<TypeId>,
    constants: Sequence<ConstId>,
}

impl ConstantSink for Collector {
    #[inline]
    fn ty(&mut self, ty: TypeId) {
        self.types.add(ty);
    }

    #[inline]
    fn value(&mut self, value: Value) {
        if let Some(constant) = value.as_const() {
            self.constants.add(constant);
        }
    }
}

impl Collector {
    /// The constants since the last call, with all that they are made of.
    pub(super) fn take_constants(&mut self, module: &Module) -> Vec<ConstId> {
        let (cx, mut done) = (module.context(), 0);
        while let Some(&constant) = self.constants.get(done) {
            self.ty(cx.type_of(constant.into()));
            if !matches!(cx.constant(constant), Constant::Int(_) | Constant::Null | Constant::Bytes(_)) {
                list_constant(module, constant, self);
            }
            done += 1;
        }
        self.constants.take()
    }
}

/// What an instruction's `!dbg` says, if the short record for a location can hold it.
#[inline]
pub(super) fn plain_location(cx: &Context, location: MdId) -> Option<DebugLocation> {
    let node = cx.node(location);
    if node.distinct || node.kind() != Some(DiKind::Location) { None } else { cx.debug_location(location) }
}

impl Survey {
    pub(super) fn new(module: &Module, funcs: &[Func<'_>]) -> Self {
        let mut survey = Self::default();
        funcs.iter().for_each(|&func| survey.function(module, func));
        survey
    }

    fn function(&mut self, module: &Module, func: Func<'_>) {
        let (cx, id) = (func.cx, func.id());
        let mut own = FunctionSurvey {
            id,
            constants: Vec::new(),
            assembly: OrderedSet::default(),
            metadata: Vec::new(),
        };
        self.attached(&func.global().metadata);
        let mut last_location = None;
        for inst in func.all_insts() {
            self.instruction(func, inst, &mut own);
            if let Some(location) =
                func.debug_location(inst).filter(|&it| last_location.replace(it) != Some(it))
            {
                match plain_location(cx, location) {
                    Some(DebugLocation { scope, inlined_at, .. }) => {
                        [scope].into_iter().chain(inlined_at).for_each(|node| self.nodes.add(node));
                    }
                    None => self.attached(&[(MdKind::DBG, location)]),
                }
            }
            if let Some(list) = func.attachments(inst).filter(|&list| !self.attachments.has(list)) {
                self.attachments.add(list);
                self.attached(cx.attachments(Some(list)));
            }
            func.debug_records(inst).for_each(|record| self.debug_record(func, record));
        }
        self.attachments.take();
        own.metadata.extend(self.nodes.take().into_iter().map(Metadata::Node));
        own.constants = self.collector.take_constants(module);
        self.functions.push(own);
    }

    fn attached(&mut self, attachments: &[(MdKind, MdId)]) {
        for &(kind, node) in attachments {
            self.metadata_kinds.insert(kind);
            self.nodes.add(node);
        }
    }

    #[inline]
    fn instruction(&mut self, func: Func<'_>, inst: InstId, own: &mut FunctionSurvey) {
        let operands = func.operands(inst);
        self.collector.ty(func.ty(inst));
        match func.op(inst) {
            Op::Call(_) => return self.call(func, inst, own),
            Op::Gep(source) => self.collector.ty(source),
            Op::Alloca(slot) => self.collector.ty(slot.ty),
            Op::Load(Access { scope, .. })
            | Op::Store(Access { scope, .. })
            | Op::AtomicRmw(_, Access { scope, .. })
            | Op::CmpXchg { access: Access { scope, .. }, .. }
            | Op::Fence { scope, .. } => {
                if let Some(scope) = scope {
                    self.sync_scopes.insert(scope);
                }
            }
            _ => {}
        }
        operands.iter().for_each(|&operand| self.collector.value(operand));
    }

    fn call(&mut self, func: Func<'_>, inst: InstId, own: &mut FunctionSurvey) {
        let Some(call) = func.body.call(inst) else { return };
        self.collector.ty(call.site.signature);
        self.attr_lists.add(call.site.attrs);
        self.bundle_tags.extend(call.bundles().map(|bundle| bundle.0));
        for &operand in func.operands(inst) {
            match func.cx.as_constant(operand) {
                Some(Constant::Metadata(Metadata::Value(value))) => {
                    self.collector.value(live_or_poison(func.cx, *value));
                }
                Some(Constant::Metadata(metadata)) => own.metadata.push(*metadata),
                Some(Constant::InlineAsm(_)) => {
                    self.collector.ty(TypeId::PTR);
                    own.assembly.insert((operand, call.site.signature));
                }
                _ => self.collector.value(operand),
            }
        }
    }

    fn debug_record(&mut self, func: Func<'_>, record: &DebugRecord) {
        let assign = record.assign.as_deref();
        let of_assign = assign.into_iter().flat_map(|assign| [assign.id, assign.address_expression]);
        for node in [record.location, record.variable].into_iter().chain(record.expression).chain(of_assign) {
            self.nodes.add(node);
        }
        for operand in record.operand.iter().chain(assign.map(|assign| &assign.address)) {
            if let DebugOperand::Node(node) = operand {
                self.nodes.add(*node);
            }
            operand.values().iter().for_each(|&value| self.collector.value(described_value(func, value)));
        }
    }
}

/// What a value in a debug record stands for now.
#[inline]
pub(super) fn described_value(func: Func<'_>, value: Value) -> Value {
    live_or_poison(func.cx, func.debug_value(func.cx, value))
}
