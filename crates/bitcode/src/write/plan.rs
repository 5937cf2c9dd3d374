//! The numbers of everything that the records of a module name.

use std::collections::BTreeSet;

use llume_ir::{
    AttrList, AttrListId, AttrPosition, AttrSetId, BlockId, ConstId, Constant, Context, Func, GlobalId,
    MdKind, Metadata, Module, Name, Sequence, TypeAttr, TypeId, parallel,
};
use rustc_hash::FxHashMap;

use super::metadata_order::MetadataOrder;
use super::sink::ConstantSink;
use super::survey::{Collector, FunctionSurvey, OrderedSet, Survey};

/// About how many instructions one thread takes at a time.
const RUN_INSTRUCTIONS: usize = 16_000;

/// Functions that one thread writes.
pub(super) struct Run {
    /// The position of the first among all functions with a body.
    pub(super) first: usize,
    pub(super) functions: Vec<FunctionSurvey>,
}

pub(super) struct Plan<'a> {
    pub(super) module: &'a Module,
    pub(super) cx: &'a Context,
    pub(super) runs: Vec<Run>,
    /// Each after its parts.
    pub(super) types: Sequence<TypeId>,
    /// None of them is empty.
    pub(super) attr_lists: Sequence<AttrListId>,
    /// Their value ids count from zero, and those of the constants follow.
    pub(super) globals: Sequence<GlobalId>,
    /// Those that globals and metadata hold. A function has its own copy of each constant that it uses.
    pub(super) constants: Sequence<ConstId>,
    pub(super) metadata: MetadataOrder,
    /// Sorted, so that a reader adds them in the order that they have here.
    pub(super) metadata_kinds: Vec<MdKind>,
    pub(super) bundle_tags: OrderedSet<Name>,
    /// The empty name is the whole system.
    pub(super) sync_scopes: OrderedSet<Name>,
    /// The position in its function of each basic block whose address is taken.
    pub(super) addressed_blocks: FxHashMap<(GlobalId, BlockId), u64>,
    /// For a function, the others that use the address of one of its basic blocks.
    pub(super) address_users: FxHashMap<GlobalId, OrderedSet<GlobalId>>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let cx = module.context();
        let funcs: Vec<Func<'_>> = module.funcs().collect();
        let surveys = parallel::map(&split(&funcs), |funcs| Survey::new(module, funcs));
        let mut plan = Self {
            module,
            cx,
            runs: Vec::new(),
            types: Sequence::default(),
            attr_lists: Sequence::default(),
            globals: Sequence::default(),
            constants: Sequence::default(),
            metadata: MetadataOrder::default(),
            metadata_kinds: Vec::new(),
            bundle_tags: OrderedSet::default(),
            sync_scopes: ["singlethread", ""].into_iter().map(|name| cx.intern_name(name)).collect(),
            addressed_blocks: funcs.iter().flat_map(|&func| addressed_blocks(func)).collect(),
            address_users: FxHashMap::default(),
        };
        let (mut collector, mut kinds) = (Collector::default(), BTreeSet::new());
        let roots = plan.add_globals(&mut collector, &mut kinds);
        let functions = || surveys.iter().flat_map(|survey| &survey.functions);
        plan.metadata = MetadataOrder::new(cx, &roots, functions().map(|function| &function.metadata[..]));
        plan.metadata.constants.iter().for_each(|&value| collector.value(value));
        let mut constants = collector.take_constants(module);
        if !plan.addressed_blocks.is_empty() {
            functions().for_each(|function| plan.add_address_uses(function));
        }

        let mut first = 0;
        for survey in surveys {
            survey.collector.types.iter().for_each(|&ty| collector.ty(ty));
            survey.attr_lists.iter().for_each(|&list| plan.add_attr_list(list));
            plan.bundle_tags.extend(survey.bundle_tags);
            plan.sync_scopes.extend(survey.sync_scopes);
            kinds.extend(survey.metadata_kinds);
            let next = first + survey.functions.len();
            plan.runs.push(Run { first: std::mem::replace(&mut first, next), functions: survey.functions });
        }
        plan.metadata_kinds = kinds.into_iter().collect();
        for &list in plan.attr_lists.iter() {
            for (_, set) in attr_groups(cx.attr_list(list)) {
                TypeAttr::ALL
                    .iter()
                    .filter_map(|&kind| cx.attr_set(set).type_of(kind))
                    .for_each(|ty| collector.ty(ty));
            }
        }
        collector.types.iter().for_each(|&ty| plan.add_type(ty));
        plan.sort_by_type(&mut constants);
        constants.into_iter().for_each(|constant| plan.constants.add(constant));
        plan
    }

    /// Numbers the globals, and returns the metadata that is named outside function blocks.
    fn add_globals(&mut self, collector: &mut Collector, kinds: &mut BTreeSet<MdKind>) -> Vec<Metadata> {
        let cx = self.cx;
        let mut roots: Vec<Metadata> = cx
            .named_metadata()
            .iter()
            .flat_map(|named| &named.nodes)
            .map(|&node| Metadata::Node(node))
            .collect();
        for (id, global) in cx.globals() {
            self.globals.add(id);
            collector.ty(global.value_type);
            collector.ty(cx.type_of(id.into()));
            global.operands().for_each(|operand| collector.value(operand));
            self.add_attr_list(global_attr_list(cx, id));
            if self.module.body(id).is_none() {
                kinds.extend(global.metadata.iter().map(|attachment| attachment.0));
                roots.extend(global.metadata.iter().map(|attachment| Metadata::Node(attachment.1)));
            }
        }
        roots
    }

    fn add_attr_list(&mut self, list: AttrListId) {
        if list != AttrListId::EMPTY {
            self.attr_lists.add(list);
        }
    }

    fn add_type(&mut self, root: TypeId) {
        let (mut stack, mut entered) = (vec![(root, false)], OrderedSet::default());
        while let Some((ty, parts_are_done)) = stack.pop() {
            if parts_are_done {
                self.types.add(ty);
            } else if !self.types.has(ty) && entered.insert(ty) {
                stack.push((ty, true));
                stack.extend(self.cx.contained_types(ty).rev().map(|part| (part, false)));
            }
        }
    }

    fn add_address_uses(&mut self, user: &FunctionSurvey) {
        for &constant in &user.constants {
            if let Constant::BlockAddress { function, .. } = *self.cx.constant(constant)
                && function != user.id
            {
                self.address_users.entry(function).or_default().insert(user.id);
            }
        }
    }

    /// Constants of one type share the record that sets the type.
    pub(super) fn sort_by_type(&self, constants: &mut [ConstId]) {
        constants.sort_by_cached_key(|&constant| self.type_id(self.cx.type_of(constant.into())));
    }

    #[inline]
    pub(super) fn type_id(&self, ty: TypeId) -> u64 {
        self.types.number(ty)
    }

    #[inline]
    pub(super) fn global_id(&self, global: GlobalId) -> u64 {
        self.globals.number(global)
    }

    /// The number of value ids that the module defines.
    pub(super) fn value_count(&self) -> usize {
        self.globals.len() + self.constants.len()
    }

    pub(super) fn metadata_kind_id(&self, kind: MdKind) -> u64 {
        self.metadata_kinds.partition_point(|&known| known < kind) as u64
    }

    pub(super) fn sync_scope_id(&self, scope: Option<Name>) -> u64 {
        const SYSTEM: usize = 1;
        scope.and_then(|name| self.sync_scopes.get_index_of(&name)).unwrap_or(SYSTEM) as u64
    }
}

fn split<'f, 'a>(funcs: &'f [Func<'a>]) -> Vec<&'f [Func<'a>]> {
    let mut size = 0;
    let ends_run = |func: &Func<'_>| {
        size += func.inst_capacity();
        let is_full = size >= RUN_INSTRUCTIONS;
        size = if is_full { 0 } else { size };
        is_full
    };
    funcs.split_inclusive(ends_run).collect()
}

fn addressed_blocks(func: Func<'_>) -> impl Iterator<Item = ((GlobalId, BlockId), u64)> {
    let blocks = func.has_addressed_blocks().then(|| func.body.blocks().zip(0..)).into_iter().flatten();
    blocks
        .filter(move |&(block, _)| func.is_address_taken(block))
        .map(move |(block, index)| ((func.id(), block), index))
}

/// The attributes of a variable are written as those of a function would be.
pub(super) fn global_attr_list(cx: &Context, id: GlobalId) -> AttrListId {
    match cx.global(id).as_variable().and_then(|variable| variable.attrs) {
        Some(set) => cx.intern_attr_list(AttrList::new(set, AttrSetId::EMPTY, &[])),
        None => cx.function(id).map_or(AttrListId::EMPTY, |function| function.attrs),
    }
}

/// The sets of a list that are not empty, with their positions.
pub(super) fn attr_groups(list: &AttrList) -> impl Iterator<Item = (AttrPosition, AttrSetId)> {
    let params = (0..list.params().len()).map(AttrPosition::Param);
    let positions = [AttrPosition::Function, AttrPosition::Result].into_iter().chain(params);
    positions.map(|position| (position, list.get(position))).filter(|group| group.1 != AttrSetId::EMPTY)
}
