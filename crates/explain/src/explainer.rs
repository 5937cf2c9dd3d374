//! Runs the stages on each module, and ranks the findings of all modules together.

use indexmap::IndexMap;
use llume_ir::{GlobalId, Module};
use rustc_hash::FxHashSet;

use crate::cost::Costs;
use crate::describe::Describer;
use crate::diagnostics::{Diagnostics, Finding, FindingKind, Ranking};
use crate::findings::{self, Scope, Writer};
use crate::notes::Notes;
use crate::optimizer::Optimizer;
use crate::options::{IrText, Options};
use crate::questions::{self, QueryError};
use crate::source::Sources;
use crate::subject::Subject;
use crate::trace::Tracer;
use crate::{candidates, charge};

/// Explains the modules of one program, such as its translation units or crates, one after the other.
pub struct Explainer<'a> {
    optimizer: &'a dyn Optimizer,
    options: &'a Options,
    /// The findings of each module, and what their costs come from.
    findings: Vec<(Vec<Finding>, Ranking)>,
    /// The hidden findings, if a baseline may have them.
    unshown: Vec<Finding>,
    /// All else that there is to tell so far.
    diagnostics: Diagnostics,
    notes: Notes,
    /// Whether any module has answered the query, or else why the first could not.
    outcome: Option<Result<(), QueryError>>,
}

impl<'a> Explainer<'a> {
    /// An explainer that has seen no module yet.
    pub fn new(optimizer: &'a dyn Optimizer, options: &'a Options) -> Self {
        let (findings, unshown, diagnostics, notes) = Default::default();
        Self { optimizer, options, findings, unshown, diagnostics, notes, outcome: None }
    }

    /// Optimizes a module, which must be well formed, and keeps what it has to say. Its `text`, if there is one, is
    /// shown where there is no debug info.
    ///
    /// The module is changed in ways that serve only the explanation, so do not compile it afterwards.
    pub fn add(&mut self, module: &mut Module, text: Option<&IrText>) {
        let sources = Sources::new(module, text, self.options);
        let mut subject = Subject::new(module, self.optimizer);
        let outcome = self.answer(&mut subject, &sources).map(|scope| {
            if self.options.query.attribute.is_none() {
                self.find(&mut subject, &sources, &scope);
            }
            self.notes.add(&subject, &sources);
        });
        if outcome.is_ok() || self.outcome.is_none() {
            self.outcome = Some(outcome);
        }
    }

    /// All that there is to say about the modules.
    ///
    /// # Errors
    /// If [`Options::query`] names something that no module has.
    pub fn finish(self) -> Result<Diagnostics, QueryError> {
        let Self { options, findings, unshown, mut diagnostics, notes, outcome, .. } = self;
        outcome.transpose()?;
        diagnostics.ranked_by = findings.iter().map(|(_, ranking)| *ranking).max().unwrap_or_default();
        diagnostics.findings = merge(findings, diagnostics.ranked_by);
        if let Some(baseline) = &options.baseline {
            baseline.compare(&mut diagnostics, &unshown);
        }
        diagnostics.root_causes = findings::root_causes(&diagnostics.findings);
        diagnostics.notes.extend(notes.for_reader_of(&diagnostics, options));
        let limit = options.limit.unwrap_or(usize::MAX);
        diagnostics.hidden.over_limit = diagnostics.findings.len().saturating_sub(limit);
        diagnostics.findings.truncate(limit);
        Ok(diagnostics)
    }

    /// Runs the first half of the passes and answers the query. Returns where findings are wanted.
    fn answer(&mut self, subject: &mut Subject, sources: &Sources) -> Result<Scope, QueryError> {
        let (query, builtins) = (&self.options.query, self.optimizer.builtins(subject.module().context()));
        let describer = Describer::new(subject, sources, &builtins);
        let functions = questions::chosen_functions(subject, &describer, query)?;
        let chosen: FxHashSet<GlobalId> = functions.iter().copied().collect();
        let mut inline = subject.yet_to_be_inlined();
        inline.retain(|id| describer.is_library(*id) && !chosen.contains(id));
        subject.trust(&inline);
        subject.canonicalize();
        if !query.is_asked() {
            return Ok(Scope::Module);
        }
        subject.propagate();
        let (facts, answers) = (subject.facts(), &mut Vec::new());
        let describer = &mut Describer::new(subject, sources, &builtins);
        let places = questions::answer(subject, &facts, describer, query, &functions, answers)?;
        self.diagnostics.answers.append(answers);
        Ok(if query.value.is_some() { Scope::Instructions(places) } else { Scope::Functions(chosen) })
    }

    /// Runs the second half of the passes, and keeps what they miss.
    fn find(&mut self, subject: &mut Subject, sources: &Sources, scope: &Scope) {
        let report = subject.optimize();
        let (module, facts) = (subject.module(), subject.facts());
        let describer = &mut Describer::new(subject, sources, facts.builtins());
        let is_library = |id| describer.is_library(id);
        let costs = &Costs::new(subject, sources, self.options.profile.as_ref(), &is_library);
        let mut candidates = candidates::find(module, &report, &facts, costs, &is_library);
        candidates.retain(|it| {
            let is_about_loop = matches!(it.kind, FindingKind::Load | FindingKind::Store | FindingKind::Call);
            subject.survives(it.func, it.inst, if is_about_loop { it.loop_depth } else { 0 })
        });
        candidates.extend(charge::to_callers(module, &candidates, costs, describer));

        let tracer = Tracer::new(module, &facts, self.options.query.is_asked());
        let found = Writer { tracer, describer, costs }.findings(candidates, self.options, scope);
        if let Scope::Instructions(places) = scope {
            let answers = &mut self.diagnostics.answers;
            questions::answer_for_the_rest(
                subject,
                &report,
                describer,
                places,
                !found.shown.is_empty(),
                answers,
            );
        }
        self.diagnostics.hidden.in_library += found.hidden.in_library;
        self.diagnostics.hidden.by_nature += found.hidden.by_nature;
        self.findings.push((found.shown, costs.ranking()));
        self.unshown.extend(found.unshown);
    }
}

/// One list, the most costly first. An inline function is in many modules, and keeps its most costly finding.
fn merge(modules: Vec<(Vec<Finding>, Ranking)>, ranked_by: Ranking) -> Vec<Finding> {
    let mut all = Vec::new();
    for (mut findings, ranking) in modules {
        // The profile has nothing of this module, so none of it has run.
        if ranked_by == Ranking::Profile && ranking != Ranking::Profile {
            findings.iter_mut().for_each(|finding| (finding.cost, finding.share) = (0.0, Some(0.0)));
        }
        all.append(&mut findings);
    }
    findings::rank(&mut all);
    let mut places = IndexMap::new();
    for (index, finding) in all.into_iter().enumerate() {
        let source = finding.explanation.site.location.as_ref().filter(|at| !at.is_in_ir);
        places
            .entry(source.map(|at| (finding.id.clone(), at.line, at.column, at.file.clone())).ok_or(index))
            .or_insert(finding);
    }
    places.into_values().collect()
}
