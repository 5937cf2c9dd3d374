//! `--function`, `--value` and `--attribute`: finds what the user means, and asks the analyses about it.

use llume_alias_analysis::ModuleFacts;
use llume_attributor::Kind;
use llume_capture_tracking::{CaptureTracker, Captured};
use llume_ir::{ArgId, AttrPosition, Components, Func, GlobalId, Id, InstId, Op, Place, Report, Step, Value};

use crate::describe::Describer;
use crate::diagnostics::Answer;
use crate::names;
use crate::options::Query;
use crate::subject::Subject;
use crate::trace::Tracer;

/// What is asked when no attribute is named.
const USUAL: &[Kind] = &[Kind::NoUnwind, Kind::Captures, Kind::NonNull, Kind::ReadOnly];
/// More names than this are not listed in an error.
const NAMES_SHOWN: usize = 12;

/// Why a query cannot be answered, such as that no function has its name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct QueryError(String);

/// The functions that the query is about: those of its name, or all of the user's own.
pub(crate) fn chosen_functions(
    subject: &Subject,
    describer: &Describer,
    query: &Query,
) -> Result<Vec<GlobalId>, QueryError> {
    let cx = subject.module().context();
    let defined = subject.module().funcs().map(|func| func.id());
    let Some(typed) = &query.function else {
        return Ok(defined.filter(|&id| query.is_asked() && !describer.is_library(id)).collect());
    };
    let symbol = typed.strip_prefix('@').unwrap_or(typed);
    if let Some(id) = cx.find_global(symbol.trim_matches('"')).filter(|&id| cx.function(id).is_some()) {
        return Ok(vec![id]);
    }
    let functions = cx.globals().map(|(id, _)| id).filter(|&id| cx.function(id).is_some());
    let named: Vec<_> = functions.map(|id| (id, names::demangled(cx.global_name(id)))).collect();
    let mut found: Vec<GlobalId> =
        named.iter().filter(|(_, name)| names::matches(name, symbol)).map(|it| it.0).collect();
    if found.iter().any(|&id| !describer.is_library(id)) {
        found.retain(|&id| !describer.is_library(id));
    }
    if found.is_empty() {
        let similar = named.iter().filter(|(_, name)| name.to_lowercase().contains(&symbol.to_lowercase()));
        let similar: Vec<String> = similar.map(|(_, name)| names::short(name)).collect();
        let hint = if similar.is_empty() {
            "; it may have been inlined".into()
        } else {
            listed("similar names", &similar)
        };
        return Err(QueryError(format!("the module has no function '{typed}'{hint}")));
    }
    Ok(found)
}

/// Adds the answers about attributes to `answers`. Returns the instructions that the query names, of which
/// the passes have more to say.
pub(crate) fn answer<'m>(
    subject: &'m Subject<'m>,
    facts: &'m ModuleFacts,
    describer: &mut Describer<'m>,
    query: &Query,
    functions: &[GlobalId],
    answers: &mut Vec<Answer>,
) -> Result<Vec<Place>, QueryError> {
    let module = subject.module();
    let mut asker = Asker { tracer: Tracer::new(module, facts, true), describer, answers };
    let kinds = query.attribute.as_ref().map_or(USUAL, std::slice::from_ref);
    let (mut places, mut is_found) = (Vec::new(), query.value.is_none());
    let kept: Vec<GlobalId> =
        functions.iter().copied().filter(|&id| !module.context().global(id).is_removed()).collect();
    if let (Some(typed), []) = (&query.function, &kept[..]) {
        return Err(QueryError(format!(
            "'{typed}' is internal and never called, so the optimizer deletes it"
        )));
    }
    for &function in &kept {
        let (cx, func) = (module.context(), module.func(function));
        let params =
            cx.signature(cx.global(function).value_type).map_or(0, |signature| signature.params.len());
        let mut positions: Vec<AttrPosition> = (0..params).map(AttrPosition::Param).collect();
        match query.value.as_deref() {
            None if query.attribute.is_none() => positions.insert(0, AttrPosition::Function),
            None => drop(positions.splice(0..0, [AttrPosition::Function, AttrPosition::Result])),
            Some("return") => positions = vec![AttrPosition::Result],
            Some(typed) => {
                let values = func.map_or_else(Vec::new, |func| asker.values_named(func, typed));
                positions = values
                    .iter()
                    .filter_map(|it| it.as_arg())
                    .map(|it| AttrPosition::Param(it.index()))
                    .collect();
                for (func, inst) in values
                    .iter()
                    .filter_map(|value| func.zip(value.as_inst()))
                    .filter(|_| positions.is_empty())
                {
                    places.push(func.place(inst));
                    if kinds.contains(&Kind::Captures) {
                        asker.ask_if_it_escapes(func, inst);
                    }
                }
            }
        }
        is_found |= !positions.is_empty() || !places.is_empty();
        for position in positions {
            // A number has none of the usual attributes.
            if asker.ask_all(function, position, kinds) == 0
                && query.value.is_some()
                && query.attribute.is_none()
            {
                asker.ask_all(function, position, &[Kind::NoUndef]);
            }
        }
    }
    if let Some(typed) = query.value.as_ref().filter(|_| !is_found) {
        let mut names = Vec::new();
        if let Some(func) = kept.first().and_then(|&id| module.func(id)).filter(|_| query.function.is_some())
        {
            names.extend(func.args().map(|arg| name(asker.describer, func, arg.into())));
        }
        let hint = if names.is_empty() { String::new() } else { listed("the parameters", &names) };
        return Err(QueryError(format!("there is no value '{typed}'{hint}")));
    }
    match query
        .attribute
        .filter(|_| asker.answers.is_empty() && (query.function.is_some() || query.value.is_some()))
    {
        Some(kind) => Err(QueryError(format!("'{}' {}", kind.name(), where_it_stands(kind)))),
        None => Ok(places),
    }
}

/// Answers for the instructions that the user named and that have no finding.
pub(crate) fn answer_for_the_rest(
    subject: &Subject,
    report: &Report,
    describer: &mut Describer,
    places: &[Place],
    has_findings: bool,
    answers: &mut Vec<Answer>,
) {
    for &place in places {
        let Place::Inst(function, inst) = place else { continue };
        let Some(func) = subject.module().func(function) else { continue };
        let (holds, name) = (!subject.survives(func, inst, 0), name(describer, func, inst.into()));
        if !holds && has_findings && report.remarks().iter().any(|remark| remark.place == place) {
            continue;
        }
        let function = describer.global_name(function);
        let message = match (holds, func.op(inst)) {
            (true, Op::Freeze) => format!(
                "the `freeze` `{name}` in `{function}` goes, as its operand is well defined or it is unused"
            ),
            (true, _) => format!("`{name}` in `{function}` is optimized away"),
            (false, _) if answers.is_empty() && !has_findings => {
                format!(
                    "`{name}` in `{function}` is no allocation, `freeze` or invariant that stays in a loop"
                )
            }
            (false, _) => continue,
        };
        let site = describer.site(place);
        let explanation = describer.explanation(message, site, &[]);
        answers.push(Answer { value: Some(name), attribute: "removed", holds, explanation });
    }
}

fn listed(what: &str, names: &[String]) -> String {
    let more = if names.len() > NAMES_SHOWN { ", ..." } else { "" };
    format!("; {what} are: {}{more}", names[..names.len().min(NAMES_SHOWN)].join(", "))
}

fn where_it_stands(kind: Kind) -> &'static str {
    match kind {
        Kind::Captures | Kind::ReadOnly | Kind::WriteOnly => "applies only to pointer parameters",
        Kind::NoAlias | Kind::NonNull | Kind::Align | Kind::Dereferenceable => {
            "applies only to parameters and results that are pointers"
        }
        Kind::NoUndef => "applies only to parameters and results",
        Kind::Range => "applies only to parameters and results that are integers",
        Kind::Returned => "applies only to parameters of the result's type",
        Kind::NoFree => "applies only to functions and pointer parameters",
        _ => "applies only to functions, so leave out --value",
    }
}

fn name(describer: &mut Describer, func: Func, value: Value) -> String {
    describer
        .variable_name(func, value)
        .or_else(|| describer.ir_name(func, value))
        .unwrap_or_else(|| "(unnamed)".into())
}

struct Asker<'a, 'm> {
    tracer: Tracer<'m>,
    describer: &'a mut Describer<'m>,
    answers: &'a mut Vec<Answer>,
}

impl Asker<'_, '_> {
    /// By their name in the source, or else in the IR. Those that are gone count too.
    fn values_named(&mut self, func: Func, typed: &str) -> Vec<Value> {
        let insts = (0..func.inst_capacity()).map(|index| Value::from(InstId::new(index)));
        let values = func.args().map(Value::from).chain(insts);
        let in_source =
            |&value: &Value| self.describer.variable_name(func, value).is_some_and(|name| name == typed);
        let found: Vec<Value> = values.clone().filter(in_source).collect();
        if !found.is_empty() {
            return found;
        }
        let typed = typed.strip_prefix('%').unwrap_or(typed).trim_matches('"');
        let is_it = |name: String| name[1..].trim_matches('"') == typed;
        values.filter(|&value| self.describer.ir_name(func, value).is_some_and(is_it)).take(1).collect()
    }

    /// Returns how many of `kinds` apply.
    fn ask_all(&mut self, function: GlobalId, position: AttrPosition, kinds: &[Kind]) -> usize {
        let before = self.answers.len();
        for &kind in kinds {
            if self.tracer.deduction().applies(function, position, kind) {
                self.ask(function, position, kind);
            }
        }
        self.answers.len() - before
    }

    fn ask(&mut self, function: GlobalId, position: AttrPosition, kind: Kind) {
        let deduction = self.tracer.deduction();
        let grounds = deduction.grounds(function, position, kind);
        let holds = !grounds.is_empty();
        let steps = if holds { grounds } else { deduction.explain(function, position, kind) };
        let owner = self.describer.global_name(function);
        let (place, value, subject) = match position {
            AttrPosition::Function => (Place::Global(function), None, format!("`{owner}`")),
            AttrPosition::Result => {
                (Place::Global(function), Some("return".into()), format!("the result of `{owner}`"))
            }
            AttrPosition::Param(param) => {
                let (arg, func) = (ArgId::new(param), deduction.program().module().func(function));
                let name =
                    func.map_or_else(|| format!("%{param}"), |func| name(self.describer, func, arg.into()));
                (
                    Place::Arg(function, arg),
                    Some(name.clone()),
                    format!("the parameter `{name}` of `{owner}`"),
                )
            }
        };
        let attribute = match kind {
            Kind::Captures => "captures(none)",
            Kind::Memory => "memory(none)",
            _ => kind.name(),
        };
        let message = match (amount(&deduction.attributes(function, position), kind), holds) {
            (Some(amount), _) => format!("{subject} is `{amount}`, and no better"),
            (None, false) if kind == Kind::NoUnwind => format!("{subject} is not `nounwind`: it may unwind"),
            (None, false) if matches!(kind, Kind::Align | Kind::Dereferenceable | Kind::Range) => {
                format!("{subject} gets no `{attribute}`")
            }
            (None, false) => format!("{subject} is not `{attribute}`"),
            (None, true) => format!("{subject} is `{attribute}`"),
        };
        let holds = holds || amount(&deduction.attributes(function, position), kind).is_some();
        self.push(value, attribute, holds, message, place, &steps);
    }

    fn ask_if_it_escapes(&mut self, func: Func, inst: InstId) {
        if !func.contains(inst) || !func.is_alloca(inst) {
            return;
        }
        let (mut captures, place) = (CaptureTracker::new(func), func.place(inst));
        let verdict = captures.escape(inst.into(), Components::ALL);
        let steps = match verdict {
            Captured::By(escape) => self.tracer.complete(place, &captures.explain(inst.into(), escape)),
            Captured::No | Captured::Untracked => Vec::new(),
        };
        let (name, owner) = (name(self.describer, func, inst.into()), self.describer.global_name(func.id()));
        let message = format!(
            "the local `{name}` of `{owner}` {}",
            if verdict.is_no() { "does not escape" } else { "may escape" }
        );
        self.push(Some(name), "captures(none)", verdict.is_no(), message, place, &steps);
    }

    fn push(
        &mut self,
        value: Option<String>,
        attribute: &'static str,
        holds: bool,
        message: String,
        place: Place,
        steps: &[Step],
    ) {
        let site = self.describer.site(place);
        let explanation = self.describer.explanation(message, site, steps);
        self.answers.push(Answer { value, attribute, holds, explanation });
    }
}

/// How much there is of an attribute that is no matter of yes or no.
fn amount(attrs: &llume_ir::AttrSet, kind: Kind) -> Option<String> {
    match (kind, attrs.dereferenceable(), attrs.dereferenceable_or_null()) {
        (Kind::Align, ..) => attrs.align().map(|align| format!("align {}", align.bytes())),
        (Kind::Dereferenceable, bytes @ 1.., _) => Some(format!("dereferenceable({bytes})")),
        (Kind::Dereferenceable, _, bytes @ 1..) => Some(format!("dereferenceable_or_null({bytes})")),
        (Kind::Range, ..) => attrs.range().map(|(start, end)| format!("range({start}, {end})")),
        _ => None,
    }
}
