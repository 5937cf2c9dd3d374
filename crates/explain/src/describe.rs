//! Puts places, values and steps in the user's words.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use llume_memory_builtins::Builtins;

use crate::fields::name_of;
use crate::printable::printable;
use llume_ir::debug_schema::DiField;
use llume_ir::{Context, DebugLocation, Func, GlobalId, InstId, MdId, Op, Place, Step, Value, ValueKind};

use crate::diagnostics::{Cause, Chain, Explanation, Site};
use crate::language::Language;
use crate::source::{File, Sources, Spot};
use crate::subject::{Subject, declaration};
use crate::variables::{self, Variable};
use crate::{advice, fields, names};

/// How far a pointer is followed back through offsets, and a location through inlined calls.
const MOST_HOPS: usize = 1000;

pub(crate) struct Describer<'a> {
    subject: &'a Subject<'a>,
    cx: &'a Context,
    sources: &'a Sources<'a>,
    variables: HashMap<GlobalId, HashMap<Value, Variable>>,
    builtins: &'a Builtins,
    names: HashMap<GlobalId, Rc<str>>,
    is_library: RefCell<HashMap<GlobalId, bool>>,
    sites: HashMap<Place, Site>,
    causes: HashMap<Step, Arc<Cause>>,
}

impl<'a> Describer<'a> {
    pub(crate) fn new(subject: &'a Subject<'a>, sources: &'a Sources, builtins: &'a Builtins) -> Self {
        Self {
            subject,
            cx: subject.module().context(),
            sources,
            variables: HashMap::new(),
            builtins,
            names: HashMap::new(),
            is_library: RefCell::default(),
            sites: HashMap::new(),
            causes: HashMap::new(),
        }
    }

    pub(crate) fn explanation(&mut self, message: String, site: Site, steps: &[Step]) -> Explanation {
        let causes = self.causes(steps);
        let help = advice::on_chain(&causes, self.sources.language);
        Explanation { message, site, causes, help }
    }

    pub(crate) fn language(&self) -> Language {
        self.sources.language
    }

    pub(crate) fn causes(&mut self, steps: &[Step]) -> Chain {
        steps.iter().map(|step| self.cause(step)).collect()
    }

    fn cause(&mut self, step: &Step) -> Arc<Cause> {
        if !self.causes.contains_key(step) {
            let subject = step.subject.map_or("it".into(), |value| self.phrase(step.place, value));
            let message = step.reason.text.replace("{}", &subject);
            let cause = Cause { reason: step.reason.name, message, site: self.site(step.place) };
            self.causes.insert(*step, Arc::new(cause));
        }
        Arc::clone(&self.causes[step])
    }

    pub(crate) fn global_name(&mut self, id: GlobalId) -> Rc<str> {
        let cx = self.cx;
        let name = self.names.entry(id).or_insert_with(|| match cx.global_name(id) {
            [] => "(unnamed)".into(),
            symbol => names::short(&names::demangled(symbol)).into(),
        });
        Rc::clone(name)
    }

    /// The name that the source gives a value.
    pub(crate) fn variable_name(&mut self, func: Func, value: Value) -> Option<String> {
        let variable = self.variable(func, value)?;
        Some(printable(name_of(self.cx, variable.node)?))
    }

    /// What a load or a store accesses, such as `s->count`.
    pub(crate) fn memory_name(&mut self, place: Place) -> Option<String> {
        let Place::Inst(function, inst) = place else { return None };
        let (cx, func) = (self.cx, self.subject.module().func(function)?);
        let arrow = if self.language() == Language::Rust { "." } else { "->" };
        let variable_of = |value: Value| match value.as_global() {
            Some(id) => declaration(cx, id),
            None => self.variable(func, value).map(|variable| variable.node),
        };
        fields::accessed_by(func, inst, arrow, variable_of)
    }

    /// The name that the input gives a value, with its `%`.
    pub(crate) fn ir_name(&self, func: Func, value: Value) -> Option<String> {
        let in_input = |inst| self.sources.ir_name(self.subject.original(func.place(inst)));
        match (func.name(value), value.kind()) {
            (_, ValueKind::Inst(inst)) if let Some(name) = in_input(inst) => Some(name),
            (Some(name), _) => Some(format!("%{}", printable(name))),

            (None, ValueKind::Arg(arg)) => Some(format!(
                "%{}",
                func.args().take(arg.index()).filter(|&it| func.name(it).is_none()).count()
            )),
            _ => None,
        }
    }

    /// Whether a function belongs to a system header or a library.
    pub(crate) fn is_library(&self, id: GlobalId) -> bool {
        let find = || match declaration(self.cx, id).and_then(|node| self.sources.file_of(self.cx, node)) {
            Some(file) => file.is_library,
            // rustc describes every function of the user's. One without debug info is generated, as the C `main` is.
            None if self.sources.has_debug_info
                && self.language() == Language::Rust
                && self.subject.module().body(id).is_some() =>
            {
                true
            }
            None => {
                self.builtins.is_known(id)
                    || self
                        .sources
                        .library_namespaces
                        .has_function(&names::demangled(self.cx.global_name(id)))
            }
        };
        *self.is_library.borrow_mut().entry(id).or_insert_with(find)
    }

    /// Whether an instruction has no line of the user's, not even that of a call at which it was inlined.
    pub(crate) fn is_in_library(&self, func: Func, inst: InstId) -> bool {
        let location = self.subject.debug_location(func.id(), inst);
        let is_users = |(at, file): (DebugLocation, Rc<File>)| at.line > 0 && !file.is_library;
        self.is_library(func.id())
            && !location.into_iter().flat_map(|location| self.frames(location)).any(is_users)
    }

    pub(crate) fn is_allocation(&self, func: Func, inst: InstId) -> bool {
        self.builtins.allocation(func, inst).is_some()
    }

    /// A location and the calls at which it was inlined, from the innermost.
    fn frames(&self, location: MdId) -> impl Iterator<Item = (DebugLocation, Rc<File>)> {
        let outward = |at: &DebugLocation| self.cx.debug_location(at.inlined_at?);
        let frames = std::iter::successors(self.cx.debug_location(location), outward).take(MOST_HOPS);
        frames.filter_map(|at| Some((at, self.sources.file_of(self.cx, at.scope)?)))
    }

    pub(crate) fn site(&mut self, place: Place) -> Site {
        if !self.sites.contains_key(&place) {
            let site = self.locate(place);
            self.sites.insert(place, site);
        }
        self.sites[&place].clone()
    }

    fn locate(&mut self, place: Place) -> Site {
        let Some(id) = place.global() else { return Site::default() };
        let (cx, func) = (self.cx, self.subject.module().func(id));
        let in_source = match (place, func) {
            (Place::Inst(_, inst), Some(func)) => self.instruction(func, inst),
            (Place::Arg(_, arg), Some(func)) => {
                self.variable(func, arg.into()).and_then(|it| self.declared(it.node))
            }
            _ => None,
        };
        let place = self.subject.original(place);
        let mut site = in_source.or_else(|| self.declared(declaration(cx, id)?)).unwrap_or_else(|| Site {
            // Someone who reads source has no use for the IR of a declaration.
            location: (!self.sources.has_debug_info || func.is_some())
                .then(|| self.sources.in_ir(place).or_else(|| self.sources.in_ir(Place::Global(id))))
                .flatten(),
            in_library: self.is_library(id),
            ..Site::default()
        });
        site.function = func.map(|_| self.global_name(id).to_string());
        site.ir = matches!(place, Place::Inst(..)).then(|| self.sources.ir_text(place)).flatten();
        site
    }

    /// A value as the subject of a sentence about `place`.
    pub(crate) fn phrase(&mut self, place: Place, value: Value) -> String {
        let func = place.global().and_then(|id| self.subject.module().func(id));
        let mut value = value;
        for _ in 0..MOST_HOPS {
            let (ValueKind::Inst(inst), Some(func)) = (value.kind(), func) else { break };
            let has_words = !self.sources.has_debug_info && self.ir_name(func, value).is_some();
            if has_words || self.variable(func, value).is_some() || !matches!(func.op(inst), Op::Gep(_)) {
                break;
            }
            value = func.operands(inst)[0];
        }
        let Some(func) = func.filter(|_| value.is_local()) else { return self.constant(value) };
        if let Some(name) = self.variable_name(func, value) {
            return format!("`{name}`");
        }
        let ir_name = self.ir_name(func, value).map(|name| format!("`{name}`"));
        let noun = if self.cx.is_ptr(func.type_of(value)) { "pointer" } else { "value" };
        let inst = value.as_inst().filter(|_| self.sources.has_debug_info || ir_name.is_none());
        match inst.map(|inst| (inst, func.op(inst))) {
            None => ir_name.unwrap_or_else(|| format!("a {noun}")),
            Some((inst, Op::Call(_))) => match func.operands(inst)[0].as_global() {
                Some(callee) => format!("the result of `{}`", self.global_name(callee)),
                None => "the result of a call".into(),
            },
            Some((inst, Op::Load(_))) => match func.operands(inst)[0].as_global() {
                Some(global) => format!("the {noun} in `{}`", self.global_name(global)),
                None if place == func.place(inst) => format!("the {noun} that is read here"),
                None => format!("a {noun} that was read from memory"),
            },
            Some((_, Op::Alloca(_))) => "a temporary".into(),
            Some((inst, _)) if place == func.place(inst) => format!("this {noun}"),
            Some(_) => format!("a computed {noun}"),
        }
    }

    fn constant(&mut self, constant: Value) -> String {
        let cx = self.cx;
        let base = |&value: &Value| cx.as_expr(value)?.operands.first().copied();
        match std::iter::successors(Some(constant), base).find_map(Value::as_global) {
            Some(id) => format!("`{}`", self.global_name(id)),
            None if matches!(cx.as_constant(constant), Some(llume_ir::Constant::InlineAsm(_))) => {
                "inline assembly".into()
            }
            None if cx.is_zero(constant) => "null".into(),
            None => "a constant".into(),
        }
    }

    fn variable(&mut self, func: Func, value: Value) -> Option<Variable> {
        let (cx, sources) = (self.cx, self.sources);
        let is_users = |node| sources.file_of(cx, node).is_some_and(|file| !file.is_library);
        self.variables.entry(func.id()).or_insert_with(|| variables::of(func, is_users)).get(&value).copied()
    }

    /// The line of a variable or a function.
    fn declared(&self, node: MdId) -> Option<Site> {
        let file = self.sources.file_of(self.cx, node)?;
        let line = self.cx.node(node).field(DiField::Line).as_int().filter(|&line| line > 0)?;
        let name = name_of(self.cx, node).and_then(|name| name.split(|&byte| byte == b'<').next());
        let location = self.sources.in_source(&file, line as usize, name.map_or(Spot::Column(0), Spot::Word));
        Some(Site { location: Some(location), in_library: file.is_library, ..Site::default() })
    }

    /// An instruction without a line borrows that of its variable, or of what uses it.
    fn instruction(&mut self, func: Func, inst: InstId) -> Option<Site> {
        declaration(self.cx, func.id())?;
        let own = |this: &Self, inst| this.through_inlining(this.subject.debug_location(func.id(), inst)?);
        own(self, inst)
            .or_else(|| self.variable(func, inst.into()).and_then(|it| self.declared(it.node)))
            .or_else(|| {
                let mut users = func.uses(inst).map(|used| used.user);
                let mut operands = func.operands(inst).iter().filter_map(|operand| operand.as_inst());
                operands.find_map(|it| own(self, it)).or_else(|| users.find_map(|it| own(self, it)))
            })
    }

    /// The innermost line that is the user's own, or else the innermost.
    fn through_inlining(&self, location: MdId) -> Option<Site> {
        let cx = self.cx;
        let frames: Vec<_> = self.frames(location).collect();
        let own = frames.iter().position(|(at, file)| at.line > 0 && !file.is_library);
        // A library's line would hide what happens in the user's function.
        let in_library = || {
            frames.iter().position(|(at, _)| at.line > 0).filter(|_| frames.iter().all(|it| it.1.is_library))
        };
        let (at, file) = &frames[own.or_else(in_library)?];
        let callee = own.and_then(|own| frames[..own].last()).filter(|(_, file)| file.is_library);
        Some(Site {
            location: Some(self.sources.in_source(file, at.line as usize, Spot::Column(at.column as usize))),
            in_library: file.is_library,
            inlined_at: frames
                .last()
                .filter(|(call, _)| call != at && call.line > 0 && own.is_some())
                .map(|(call, file)| format!("{}:{}", file.name, call.line)),
            inlined_from: callee.and_then(|(at, _)| function_around(cx, at.scope)),
            ..Site::default()
        })
    }
}

fn function_around(cx: &Context, scope: MdId) -> Option<String> {
    let outward = |&scope: &MdId| cx.node(scope).field(DiField::Scope).as_node();
    let symbol = |node| {
        let linkage_name = cx.node(node).field(DiField::LinkageName).as_string();
        linkage_name.map(|name| cx.name(name)).or_else(|| name_of(cx, node))
    };
    let symbol = std::iter::successors(Some(scope), outward).take(MOST_HOPS).find_map(symbol)?;
    Some(names::short(&names::demangled(symbol)))
}
