//! Runs the pipeline `default` in stages, and remembers what its passes would lose of the input.

use llume::cli::Failure;
use llume::ir::{
    Attr, AttrPosition, Context, GlobalId, Id, InstId, Linkage, MdId, MdNode, Metadata, Module, Outcome,
    Place, Report, Table, UnnamedAddr,
};
use llume::{Options, Pass, Pipeline, Verification, attributor};

use crate::describe::declaration;

pub(crate) struct Optimizer {
    module: Module,
    options: Options,
    /// The passes that have yet to run.
    passes: Vec<Pass>,
    /// Each instruction's debug location before any is hoisted, which drops its line.
    lines: Table<GlobalId, Option<Table<InstId, Option<MdId>>>>,
    /// Whether the module came from `clang -O0`.
    pub(crate) was_optnone: bool,
}

impl Optimizer {
    pub(crate) fn new(mut module: Module, options: Options) -> Self {
        let mut passes = Pipeline::parse("default").expect("it is built in").passes().to_vec();
        // What comes after only tidies up.
        passes.truncate(passes.iter().rposition(|pass| pass.name() == "licm").map_or(0, |last| last + 1));
        let was_optnone = lift_optnone(&mut module);
        number_instructions(&mut module);
        Self { module, options, passes, lines: Table::default(), was_optnone }
    }

    pub(crate) fn module(&self) -> &Module {
        &self.module
    }

    /// Runs the passes that come before the attributor.
    pub(crate) fn canonicalize(&mut self) -> Result<(), Failure> {
        let count = self.passes.iter().take_while(|pass| pass.name() != "attributor").count();
        self.run(count, &mut Report::new())?;
        self.lines = self.module.map_funcs(|func| {
            (0..func.inst_capacity()).map(|index| func.debug_location(InstId::new(index))).collect()
        });
        Ok(())
    }

    /// Brings the module to where the attributor deduces, so that what is stated is still told from what is found.
    pub(crate) fn propagate(&mut self) {
        let mut options = attributor::Options::default();
        options.kinds.clear();
        options.max_heap_to_stack_size = self.options.max_heap_to_stack_size;
        attributor::run(&mut self.module, &options, &mut Report::new());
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
        // Front ends never say `local_unnamed_addr`, and LLVM's pipelines add it almost everywhere.
        if self
            .module
            .context()
            .globals()
            .any(|(_, global)| global.unnamed_addr == Some(UnnamedAddr::InModule))
        {
            return Vec::new();
        }
        let is_inline = |linkage| matches!(linkage, Linkage::LinkOnceOdr | Linkage::AvailableExternally);
        self.module.funcs().filter(|func| is_inline(func.global().linkage)).map(|func| func.id()).collect()
    }

    /// Runs the other passes, and gives what they missed.
    pub(crate) fn finish(&mut self) -> Result<Report, Failure> {
        let mut report = Report::new().keeping(Outcome::Missed);
        self.run(self.passes.len(), &mut report)?;
        Ok(report)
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

    fn run(&mut self, count: usize, report: &mut Report) -> Result<(), Failure> {
        let mut pipeline: Pipeline = self.passes.drain(..count).collect();
        pipeline.options = self.options.clone();
        pipeline.verification = Verification::Never;
        pipeline
            .run_with(&mut self.module, report, &mut ())
            .map_err(|error| Failure::of_run(&self.module, error))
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

/// `clang -O0` forbids inlining any function, and marks nearly all `optnone`. That is no wish of the author's.
fn lift_optnone(module: &mut Module) -> bool {
    let is_pinned = |attrs: &llume::ir::AttrSet| attrs.has(Attr::NoInline) || attrs.has(Attr::AlwaysInline);
    if !module.funcs().all(|func| is_pinned(func.attrs())) {
        return false;
    }
    let marked: Vec<GlobalId> =
        module.funcs().filter(|func| func.attrs().has(Attr::OptNone)).map(|func| func.id()).collect();
    let cx = module.context_mut();
    for &id in &marked {
        let lift = |attrs| cx.edit_attrs(attrs, AttrPosition::Function, |set| set.remove(Attr::OptNone));
        if let Some((attrs, function)) =
            cx.function(id).map(|function| lift(function.attrs)).zip(cx.global_mut(id).as_function_mut())
        {
            function.attrs = attrs;
        }
    }
    !marked.is_empty()
}
