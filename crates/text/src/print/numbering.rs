//! Gives LLVM's numbers to unnamed globals and types, attribute groups and metadata nodes.

use std::ops::Range;

use llume_ir::debug_schema::DiField;
use llume_ir::{
    Attachments, AttrListId, AttrPosition, AttrSetId, Constant, Context, DebugOperand, DebugRecord, Func,
    Global, GlobalId, GlobalKind, MdContents, MdId, MdKind, Metadata, Module, NamedStructId, Op, Sequence,
    parallel,
};
use rustc_hash::FxHashMap;

use super::locals::Locals;
use super::seen::Seen;
use super::type_order::{self, Mentions};

/// About how many instructions one thread surveys at a time.
const SURVEY_LINES: usize = 3000;

pub(super) struct Numbering {
    /// All globals, in the order of the text.
    pub(super) globals: Vec<GlobalId>,
    pub(super) unnamed_globals: FxHashMap<GlobalId, usize>,
    /// The identified structs in use, in the order of the text.
    pub(super) structs: Vec<NamedStructId>,
    pub(super) unnamed_structs: FxHashMap<NamedStructId, usize>,
    pub(super) groups: Sequence<AttrSetId>,
    pub(super) nodes: Sequence<MdId>,
    /// For the functions that a `blockaddress` looks into.
    pub(super) addressed: FxHashMap<GlobalId, Locals>,
}

/// What a run of functions refers to, each in the order of first use.
#[derive(Default)]
struct Survey {
    call_attrs: Vec<AttrSetId>,
    nodes: Vec<MdId>,
    mentions: Mentions,
    seen_attrs: Seen<AttrListId>,
    seen_attachments: Seen<Attachments>,
}

impl Numbering {
    pub(super) fn new(module: &Module) -> Self {
        let cx = module.context();
        let mut globals: Vec<GlobalId> = cx.globals().map(|(id, _)| id).collect();
        globals.sort_by_key(|&id| section(cx.global(id)));
        let (data, functions) = globals.split_at(globals.partition_point(|&id| cx.function(id).is_none()));
        let surveys = parallel::map(&runs(module, functions, SURVEY_LINES), |run| {
            let mut survey = Survey::default();
            functions[run.clone()].iter().for_each(|&id| survey.function(module, id));
            survey
        });

        let (nodes, structs) = parallel::join(
            || number_nodes(cx, data, &surveys),
            || type_order::structs(cx, data, surveys.iter().map(|survey| &survey.mentions)),
        );
        let mut groups = Sequence::default();
        let of_variables = data.iter().filter_map(|&id| cx.global(id).as_variable()?.attrs);
        let of_functions = functions.iter().filter_map(|&id| cx.function(id));
        let of_functions =
            of_functions.map(|function| cx.attr_list(function.attrs).get(AttrPosition::Function));
        let of_calls = surveys.iter().flat_map(|survey| survey.call_attrs.iter().copied());
        let sets = of_variables.chain(of_functions).chain(of_calls);
        sets.filter(|&set| set != AttrSetId::EMPTY).for_each(|set| groups.add(set));

        let addressed = module.funcs().filter(|func| func.has_addressed_blocks());
        Self {
            unnamed_globals: globals
                .iter()
                .copied()
                .filter(|&id| cx.global(id).name().is_none())
                .zip(0..)
                .collect(),
            unnamed_structs: structs
                .iter()
                .copied()
                .filter(|&id| cx.named_struct(id).name.is_none())
                .zip(0..)
                .collect(),
            addressed: addressed.map(|func| (func.id(), Locals::new(func.body))).collect(),
            globals,
            structs,
            groups,
            nodes,
        }
    }
}

/// A global's metadata, in the order of the text.
pub(super) fn attachments(global: &Global) -> Vec<(MdKind, MdId)> {
    let mut sorted = global.metadata.clone();
    sorted.sort_by_key(|attachment| attachment.0);
    sorted
}

impl Survey {
    fn function(&mut self, module: &Module, id: GlobalId) {
        let cx = module.context();
        self.nodes.extend(attachments(cx.global(id)).iter().map(|attachment| attachment.1));
        self.mentions.global(cx, id);
        if let Some(func) = module.func(id) {
            func.prefetch();
            self.body(func);
        }
    }

    fn record(&mut self, func: Func, record: &DebugRecord) {
        self.mentions.record(func, record);
        let is_numbered = |&node: &MdId| !matches!(func.cx.node(node).contents, MdContents::Expression(_));
        let node = |operand: &DebugOperand| {
            if let DebugOperand::Node(node) = operand { Some(*node) } else { None }
        };
        self.nodes.extend(record.operand.as_ref().and_then(node));
        self.nodes.push(record.variable);
        // These are written in place, unless they are no expressions after all.
        self.nodes.extend(record.expression.filter(is_numbered));
        if let Some(assign) = &record.assign {
            self.nodes.push(assign.id);
            self.nodes.extend(node(&assign.address));
            self.nodes.extend(Some(assign.address_expression).filter(is_numbered));
        }
        self.nodes.push(record.location);
    }

    fn body(&mut self, func: Func) {
        let cx = func.cx;
        let (has_structs, has_records) = (cx.named_structs().next().is_some(), func.has_debug_records());
        for inst in func.all_insts() {
            if has_structs {
                self.mentions.instruction(func, inst);
            }
            if has_records {
                func.debug_records(inst).for_each(|record| self.record(func, record));
            }
            if let Op::Call(site) = func.op(inst) {
                if self.seen_attrs.insert(site.attrs) {
                    self.call_attrs.push(cx.attr_list(site.attrs).get(AttrPosition::Function));
                }
                for &operand in func.operands(inst) {
                    if let Some(Constant::Metadata(Metadata::Node(node))) = cx.as_constant(operand) {
                        self.nodes.push(*node);
                    }
                }
            }
            if let Some(location) = func.debug_location(inst).filter(|it| self.nodes.last() != Some(it)) {
                self.nodes.push(location);
            }
            let attachments = func.attachments(inst).filter(|&id| self.seen_attachments.insert(id));
            for &(_, node) in cx.attachments(attachments) {
                self.nodes.push(node);
                self.mentions.node(node);
            }
        }
    }
}

/// Each node comes before what it refers to, depth first. Expressions are written in place.
fn number_nodes(cx: &Context, data: &[GlobalId], surveys: &[Survey]) -> Sequence<MdId> {
    let of_data = data.iter().flat_map(|&id| attachments(cx.global(id))).map(|attachment| attachment.1);
    let named = cx.named_metadata().iter().flat_map(|named| &named.nodes);
    let roots = of_data.chain(named.chain(surveys.iter().flat_map(|survey| &survey.nodes)).copied());

    let mut numbered = Sequence::default();
    let mut pending = Vec::new();
    for root in roots {
        pending.push(root);
        while let Some(id) = pending.pop() {
            if numbered.has(id) {
                continue;
            }
            let node = cx.node(id);
            let nodes_of = |id| cx.node(id).operands().iter().rev().filter_map(|operand| operand.as_node());
            match &node.contents {
                MdContents::Expression(_) => continue,
                MdContents::Debug(kind, _) => {
                    for &field in kind.numbering_order().iter().rev() {
                        let Some(child) = node.field(field).as_node() else { continue };
                        if field == DiField::Operands {
                            pending.extend(nodes_of(child));
                        } else {
                            pending.push(child);
                        }
                    }
                }
                _ => pending.extend(nodes_of(id)),
            }
            numbered.add(id);
        }
    }
    numbered
}

/// Cuts `globals` into runs that each take about this many lines.
pub(super) fn runs(module: &Module, globals: &[GlobalId], lines: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let (mut start, mut filled) = (0, 0);
    for (position, &id) in globals.iter().enumerate() {
        filled += 2 + module.body(id).map_or(0, |body| body.inst_capacity());
        if filled >= lines || position + 1 == globals.len() {
            runs.push(start..position + 1);
            (start, filled) = (position + 1, 0);
        }
    }
    runs
}

/// Variables come first, then aliases, ifuncs and functions.
pub(super) fn section(global: &Global) -> u8 {
    match global.kind {
        GlobalKind::Variable(_) => 0,
        GlobalKind::Alias(_) => 1,
        GlobalKind::IFunc(_) => 2,
        _ => 3,
    }
}
