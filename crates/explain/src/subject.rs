//! The module that is explained: runs the optimizer on it in stages, and remembers what the passes lose of it.

use llume_alias_analysis::ModuleFacts;
use llume_flow::seems_optimized;
use llume_ir::debug_schema::DiField;
use llume_ir::{
    Attr, AttrPosition, Context, Func, GlobalId, Id, InstId, Linkage, MdId, MdNode, Metadata, Module,
    Outcome, Place, Report, Table,
};

use crate::optimizer::Optimizer;
use crate::survivors::Survivors;

pub(crate) struct Subject<'m> {
    module: &'m mut Module,
    optimizer: &'m dyn Optimizer,
    /// Each instruction's debug location before any is hoisted, which drops its line.
    lines: Table<GlobalId, Option<Table<InstId, Option<MdId>>>>,
    survivors: Option<Survivors>,
    pub(crate) stage: Stage,
}

/// How far the compiler had got when it wrote the module.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// `-O0`
    Unoptimized,
    /// The front end's output for an optimized build.
    BeforePasses,
    Optimized,
}

impl<'m> Subject<'m> {
    pub(crate) fn new(module: &'m mut Module, optimizer: &'m dyn Optimizer) -> Self {
        let stage = if seems_optimized(module) {
            Stage::Optimized
        } else if lift_optnone(module) || says_unoptimized(module) {
            Stage::Unoptimized
        } else {
            Stage::BeforePasses
        };
        number_instructions(module);
        Self { module, optimizer, lines: Table::default(), survivors: None, stage }
    }

    pub(crate) fn module(&self) -> &Module {
        self.module
    }

    /// What alias analysis knows of the module as it is now.
    pub(crate) fn facts(&self) -> ModuleFacts {
        ModuleFacts::with_builtins(self.module, self.optimizer.builtins(self.module.context()))
    }

    /// Runs the passes that come before the attributor.
    pub(crate) fn canonicalize(&mut self) {
        self.optimizer.canonicalize(self.module);
        self.lines = self.module.map_funcs(|func| {
            (0..func.inst_capacity()).map(|index| func.debug_location(InstId::new(index))).collect()
        });
    }

    /// Brings the module to where the attributor deduces, so that what is stated is still told from what is found.
    pub(crate) fn propagate(&mut self) {
        let mut options = self.optimizer.attributor_options(self.module.context());
        options.kinds.clear();
        llume_attributor::run(self.module, &options, &mut Report::new());
    }

    /// Lets the bodies of these inline functions count, as they will once a compiler has inlined them.
    pub(crate) fn trust(&mut self, functions: &[GlobalId]) {
        for &id in functions {
            let global = self.module.context_mut().global_mut(id);
            (global.linkage, global.comdat) = (Linkage::Internal, None);
        }
    }

    /// The inline functions and templates of a module that no inliner has seen. After one, those that are left
    /// do prove nothing to their callers.
    pub(crate) fn yet_to_be_inlined(&self) -> Vec<GlobalId> {
        if self.stage == Stage::Optimized {
            return Vec::new();
        }
        let is_inline = |linkage| matches!(linkage, Linkage::LinkOnceOdr | Linkage::AvailableExternally);
        self.module.funcs().filter(|func| is_inline(func.global().linkage)).map(|func| func.id()).collect()
    }

    /// Runs the other passes, and gives what they missed.
    pub(crate) fn optimize(&mut self) -> Report {
        self.survivors = Survivors::new(self.module, self.optimizer);
        let mut report = Report::new().keeping(Outcome::Missed);
        self.optimizer.optimize(self.module, &mut report);
        report
    }

    /// Whether the whole optimizer leaves the instruction, inside at least `loop_depth` loops.
    pub(crate) fn survives(&self, func: Func, inst: InstId, loop_depth: u32) -> bool {
        func.contains(inst)
            && self.survivors.as_ref().is_none_or(|left| left.contains(func, inst, loop_depth))
    }

    pub(crate) fn debug_location(&self, function: GlobalId, inst: InstId) -> Option<MdId> {
        let kept = self.lines.get(function).and_then(|lines| *lines.as_ref()?.get(inst)?);
        kept.or_else(|| self.module.body(function)?.debug_location(inst))
    }

    /// The place of the input that this one is, or that a pass has copied it from.
    pub(crate) fn original(&self, place: Place) -> Place {
        let Place::Inst(function, inst) = place else { return place };
        match self.debug_location(function, inst).map(|node| self.module.context().node(node).operands()) {
            Some(&[Metadata::Int(number)]) => Place::Inst(function, InstId::new(number as usize)),
            _ => place,
        }
    }
}

/// Where there is no debug info, each instruction gets its own number for a location, which its copies inherit.
fn number_instructions(module: &mut Module) {
    let cx = module.context();
    let has_none = |cx: &Context, id| declaration(cx, id).is_none();
    let most = module.funcs().filter(|func| has_none(cx, func.id())).map(|func| func.inst_capacity()).max();
    let number = |number| cx.intern_node(MdNode::tuple(&[Metadata::Int(number as u64)]));
    let numbers: Vec<MdId> = (0..most.unwrap_or(0)).map(number).collect();
    module.map_bodies_mut(|cx, body| {
        if has_none(cx, body.function()) {
            for (index, &number) in numbers[..body.inst_capacity()].iter().enumerate() {
                body.set_debug_location(InstId::new(index), Some(number));
            }
        }
    });
}

/// Whether there is debug info, and all of it is of a build without optimization.
fn says_unoptimized(module: &Module) -> bool {
    let cx = module.context();
    let mut units = module
        .funcs()
        .filter_map(|func| cx.node(declaration(cx, func.id())?).field(DiField::Unit).as_node())
        .peekable();
    units.peek().is_some()
        && units.all(|unit| cx.node(unit).field(DiField::IsOptimized).as_int().unwrap_or(0) == 0)
}

/// `clang -O0` forbids inlining any function, and marks nearly all `optnone`. That is no wish of the author's.
fn lift_optnone(module: &mut Module) -> bool {
    let is_pinned = |attrs: &llume_ir::AttrSet| attrs.has(Attr::NoInline) || attrs.has(Attr::AlwaysInline);
    if !module.funcs().all(|func| is_pinned(func.attrs())) {
        return false;
    }
    let marked: Vec<GlobalId> =
        module.funcs().filter(|func| func.attrs().has(Attr::OptNone)).map(|func| func.id()).collect();
    let cx = module.context_mut();
    for &id in &marked {
        cx.edit_function_attrs(id, AttrPosition::Function, |set| set.remove(Attr::OptNone));
    }
    !marked.is_empty()
}

/// The `DISubprogram` or `DIGlobalVariable` of a global.
pub(crate) fn declaration(cx: &Context, id: GlobalId) -> Option<MdId> {
    let node = cx.global(id).debug_info()?;
    Some(cx.node(node).field(DiField::Var).as_node().unwrap_or(node))
}
