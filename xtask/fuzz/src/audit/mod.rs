//! Holds the analyses to what happens in a run.
//!
//! What they say holds only of runs with defined behaviour, so a finding counts only once the run has
//! ended well.

mod accesses;
mod points_to;
mod values;

use std::sync::Arc;

use llume::points_to::Site;
use llume_alias_analysis::{AliasAnalysis, ModuleFacts};
use llume_flow::Flow;
use llume_interp::{Access, Frame, Observer, Scalar};
use llume_ir::{BlockId, Func, GlobalId, InstId, Module, Table, Value};

use self::accesses::{AccessAudit, History};
use self::points_to::PointsToAudit;
use self::values::ValueAudit;
use crate::trial::Failure;

/// Gives `run` an observer for a run of `module`, and returns also the first answer that proved wrong.
///
/// A read that breaks `writeonly` only gives undef, and need not be known. So reads count only in a
/// program that `keeps_all_promises`.
pub(crate) fn watching<T>(
    module: &Module,
    keeps_all_promises: bool,
    run: impl FnOnce(&mut dyn Observer) -> T,
) -> (T, Result<(), Failure>) {
    let sets = Arc::new(points_to::analyse(module));
    let facts = ModuleFacts::new(module).with_points_to(Arc::clone(&sets));
    let flows: Vec<_> = (0..module.context().global_capacity())
        .map(|id| module.func(GlobalId::new(id)).map(Flow::new))
        .collect();
    let analyses = |flow| Analyses {
        flow,
        values: ValueAudit::new(flow),
        accesses: AccessAudit::new(flow.func(), AliasAnalysis::new(flow, &facts)),
    };
    let functions = flows.iter().map(|flow| flow.as_ref().map(analyses)).collect();
    let points_to = PointsToAudit::new(module, &sets);
    let mut audit = Audit {
        module,
        reads_count: keeps_all_promises,
        functions,
        points_to,
        stacks: Vec::new(),
        finding: None,
    };
    let result = run(&mut audit);
    (result, audit.finding.map_or(Ok(()), Err))
}

/// An answer that the run contradicts.
struct Wrong {
    analysis: &'static str,
    answer: &'static str,
    /// What the answer was about.
    subjects: Vec<Value>,
    reality: String,
}

struct Analyses<'a> {
    flow: &'a Flow<'a>,
    values: ValueAudit<'a>,
    accesses: AccessAudit<'a>,
}

/// A call that is under way.
struct Activation {
    frame: Frame,
    inst: Option<InstId>,
    block: Option<BlockId>,
    /// The latest value of each argument and instruction, by local index.
    values: Vec<Vec<Scalar>>,
    history: History,
}

impl Activation {
    /// The instruction that is running, unless the function is one of the library.
    fn site(&self) -> Option<Site> {
        Some(Site { function: self.frame.function, inst: self.inst? })
    }
}

struct Audit<'a> {
    module: &'a Module,
    reads_count: bool,
    functions: Table<GlobalId, Option<Analyses<'a>>>,
    points_to: PointsToAudit<'a>,
    /// One for each thread.
    stacks: Vec<Vec<Activation>>,
    finding: Option<Failure>,
}

impl Audit<'_> {
    fn record(&mut self, frame: Frame, local: Value, value: &[Scalar]) {
        if let (Some(body), Some(activation)) =
            (self.module.body(frame.function), self.stacks[frame.thread].last_mut())
            && let Some(slot) = body.local_index(local).and_then(|index| activation.values.get_mut(index))
        {
            slot.clear();
            slot.extend(value);
        }
        if let Some(func) = self.module.func(frame.function) {
            let checked = self.points_to.check_value(func, local, value);
            self.note(func.id(), checked);
        }
    }

    fn note(&mut self, function: GlobalId, checked: Result<(), Wrong>) {
        if let (Err(wrong), Some(func), None) = (checked, self.module.func(function), &self.finding) {
            self.finding = Some(describe(self.module, func, wrong));
        }
    }
}

fn describe(module: &Module, func: Func<'_>, wrong: Wrong) -> Failure {
    let renderer = llume_text::Renderer::new(module);
    let function = renderer.function(func);
    let spell = |&subject: &Value| match subject.as_inst() {
        Some(inst) => format!("\n  {}", function.instruction(inst).trim()),
        None => format!("\n  {}", function.typed_value(subject)),
    };
    let subjects: String = wrong.subjects.iter().map(spell).collect();
    let name = func.cx.global_name(func.id()).escape_ascii();
    Failure::new(
        format!("{} wrongly says {}", wrong.analysis, wrong.answer),
        format!("in @{name}, {}:{subjects}", wrong.reality),
    )
}

impl Observer for Audit<'_> {
    fn global(&mut self, global: GlobalId, object: llume_interp::ObjectId) {
        self.points_to.note_global(global, object);
    }

    fn enter(&mut self, frame: Frame) {
        let caller = self.stacks.get(frame.thread).and_then(|stack| stack.last()?.site());
        let checked = self.points_to.check_call(caller, frame.function);
        self.note(caller.map_or(frame.function, |site| site.function), checked);
        let locals = self.module.body(frame.function).map_or(0, |body| body.local_capacity());
        let values = vec![Vec::new(); locals];
        self.stacks.resize_with(self.stacks.len().max(frame.thread + 1), Vec::new);
        self.stacks[frame.thread].push(Activation {
            frame,
            inst: None,
            block: None,
            values,
            history: History::default(),
        });
    }

    fn leave(&mut self, frame: Frame) {
        self.stacks[frame.thread].pop();
    }

    fn argument(&mut self, frame: Frame, index: usize, value: &[Scalar]) {
        self.record(frame, llume_ir::ArgId::new(index).into(), value);
    }

    fn value(&mut self, frame: Frame, inst: InstId, value: &[Scalar]) {
        self.record(frame, inst.into(), value);
        let returns_twice =
            |func: Func<'_>| func.call(inst).is_some_and(|call| call.has(llume_ir::Attr::ReturnsTwice));
        if let Some(activation) = self.stacks[frame.thread].last_mut()
            && self.module.func(frame.function).is_some_and(returns_twice)
        {
            activation.history.begin_iteration();
        }
    }

    fn block(&mut self, frame: Frame, block: BlockId) {
        if let (Some(analyses), Some(activation)) =
            (&self.functions[frame.function], self.stacks[frame.thread].last_mut())
        {
            let rank = |block| analyses.flow.cfg().rpo_index(block);
            if activation.block.replace(block).is_some_and(|from| rank(from) >= rank(block)) {
                activation.history.begin_iteration();
            }
        }
    }

    fn instruction(&mut self, frame: Frame, inst: InstId) {
        if let (Some(analyses), Some(activation)) =
            (&mut self.functions[frame.function], self.stacks[frame.thread].last_mut())
        {
            activation.inst = Some(inst);
            if self.finding.is_none()
                && let Err(wrong) = analyses.values.check(inst, &activation.values)
            {
                self.finding = Some(describe(self.module, analyses.flow.func(), wrong));
            }
        }
    }

    fn access(&mut self, frame: Frame, access: &Access) {
        // Deep in a recursion, the outer calls have seen it all before.
        let mut callee = None;
        for activation in self.stacks[frame.thread].iter_mut().rev().take(8) {
            // What a call does to an object that it makes is that object's first contents.
            if callee.replace(activation.frame).is_some_and(|callee| !access.object.predates(callee)) {
                break;
            }
            if access.kind == llume_interp::AccessKind::Read
                && !self.reads_count
                && activation.frame.function != frame.function
            {
                break;
            }
            if let (Some(analyses), Some(site), None) =
                (&mut self.functions[activation.frame.function], activation.site(), &self.finding)
                && let Err(wrong) = (analyses.accesses.check(&mut activation.history, site.inst, access))
                    .and_then(|()| self.points_to.check_access(frame, site, access))
            {
                self.finding = Some(describe(self.module, analyses.flow.func(), wrong));
            }
        }
    }
}
