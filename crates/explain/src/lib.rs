#![doc = include_str!("../README.md")]

mod advice;
mod baseline;
mod candidates;
mod charge;
mod cost;
mod describe;
mod diagnostics;
mod findings;
mod format;
mod language;
mod library;
mod names;
mod notes;
mod optimizer;
mod options;
mod printable;
mod profile;
mod questions;
mod source;
mod subject;
mod trace;
mod transfer;
mod variables;

use llume_ir::{GlobalId, Module};
use rustc_hash::FxHashSet;

pub use baseline::{Baseline, BaselineError};
pub use diagnostics::*;
pub use format::Format;
pub use optimizer::{CorePasses, Optimizer};
pub use options::{IrText, Options, Query};
pub use printable::printable;
pub use profile::{Profile, ProfileError};
pub use questions::QueryError;

use cost::Costs;
use describe::Describer;
use findings::{Scope, Writer};
use source::Sources;
use subject::Subject;
use trace::Tracer;

/// Optimizes `module`, which must be well formed, and says what was missed and why.
///
/// The module is changed in ways that serve only the explanation, so do not compile it afterwards.
///
/// # Errors
/// If [`Options::query`] names something that the module does not have.
pub fn explain(
    module: &mut Module,
    optimizer: &dyn Optimizer,
    options: &Options,
) -> Result<Diagnostics, QueryError> {
    let query = &options.query;
    let sources = Sources::new(module, options);
    let builtins = optimizer.builtins(module.context());
    let mut subject = Subject::new(module, optimizer);
    let describer = Describer::new(&subject, &sources, &builtins);
    let functions = questions::chosen_functions(&subject, &describer, query)?;
    let chosen: FxHashSet<GlobalId> = functions.iter().copied().collect();
    let mut inline = subject.yet_to_be_inlined();
    inline.retain(|id| describer.is_library(*id) && !chosen.contains(id));
    subject.trust(&inline);
    subject.canonicalize();

    let mut diagnostics = Diagnostics::default();
    let mut scope = Scope::Module;
    if query.is_asked() {
        subject.propagate();
        let facts = subject.facts();
        let describer = &mut Describer::new(&subject, &sources, &builtins);
        let places = questions::answer(&subject, &facts, describer, query, &functions, &mut diagnostics)?;
        scope = if query.value.is_some() { Scope::Instructions(places) } else { Scope::Functions(chosen) };
    }
    if query.attribute.is_none() {
        add_findings(&mut subject, &sources, options, &scope, &mut diagnostics);
    }
    diagnostics.notes.extend(notes::on_the_input(&subject, &sources, &diagnostics));
    Ok(diagnostics)
}

fn add_findings(
    subject: &mut Subject,
    sources: &Sources,
    options: &Options,
    scope: &Scope,
    diagnostics: &mut Diagnostics,
) {
    let report = subject.optimize();
    let (module, facts) = (subject.module(), subject.facts());
    let costs = &Costs::new(subject, sources, options.profile.as_ref());
    let describer = &mut Describer::new(subject, sources, facts.builtins());
    let mut candidates = candidates::find(module, &report, &facts, costs, &|id| describer.is_library(id));
    candidates.extend(charge::to_callers(module, &candidates, costs, describer));

    let tracer = Tracer::new(module, &facts, options.query.is_asked());
    let findings = Writer { tracer, describer, costs }.findings(candidates, options, scope);
    (diagnostics.findings, diagnostics.hidden, diagnostics.ranked_by) =
        (findings.shown, findings.hidden, costs.ranking());
    if options.profile.is_some() && costs.ranking() != Ranking::Profile {
        diagnostics.notes.push(notes::FOREIGN_PROFILE.into());
    }
    if let Scope::Instructions(places) = scope {
        questions::answer_for_the_rest(subject, &report, describer, places, diagnostics);
    }
    if let Some(baseline) = &options.baseline {
        baseline.compare(diagnostics, &findings.unshown);
    }
    diagnostics.root_causes = findings::root_causes(&diagnostics.findings);
    let limit = options.limit.unwrap_or(usize::MAX);
    diagnostics.hidden.over_limit = diagnostics.findings.len().saturating_sub(limit);
    diagnostics.findings.truncate(limit);
}
