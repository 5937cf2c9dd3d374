//! Turns the cause of an answer into a chain of steps.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use llume_capture_tracking::Captured;
use llume_ir::{Func, GlobalId, InstId, ModRef, Module, Op, Place, Reason, Step, Value, ValueKind};
use llume_memory_builtins::Builtins;
use rustc_hash::FxHashMap;

use crate::mod_ref::Cause;
use crate::module_facts::Privacy;
use crate::origins::{Origins, Root};
use crate::{Alias, AliasAnalysis, Doubt, ModuleFacts, Probe, Trips};

const RESTRICT: &str = "if nothing else reaches that memory meanwhile, declare the parameter `restrict`";
const COPY: &str = "if the memory does not change meanwhile, read it into a local variable first";
const PURE: &str =
    "if the function has no side effects, mark it `__attribute__((pure))` or `__attribute__((const))`";

llume_ir::reasons! {
    WRITES "may-write" "this may write the same memory, through {}";
    READS "may-read" "this may read the same memory, through {}";
    OVERWRITES "writes" "this writes the same memory";
    READS_BACK "reads" "this reads the same memory";
    CALL_WRITES "call-may-write" "this call may write any memory that it can reach", PURE;
    CALL_READS "call-may-read" "this call may read any memory that it can reach";
    SYNCHRONIZES "synchronizes" "other code may use the memory here, such as a thread that this waits for";
    WITHIN_REACH "within-reach" "this accesses {}, which the call can reach";
    ERRNO "errno" "this may use `errno`",
        "if `errno` is not checked after it, compile with `-fno-math-errno`";
    HIDDEN "hidden-state" "this may use the same state outside the module";
    FRAME "frame-changes" "this call may return twice, or free part of the stack";
    BUDGET "too-many-accesses" "the loop has too many accesses to compare them all";
    SAME_OBJECT "same-object" "both are based on {}, at offsets that may meet";
    ESCAPED "escaped" "{} may have escaped by then";
    UNTRACKED "too-many-pointers" "{} is mixed with too many other pointers to follow";
    ARGUMENT "argument-may-alias" "the argument {} may point to any memory of the caller's", RESTRICT;
    LOADED "pointer-of-unknown-origin" "{} may point to any memory that has escaped", COPY;
    VISIBLE "global-is-visible" "{} is visible to other modules",
        "if no other file uses the variable, declare it `static`";
    FOREIGN "global-is-foreign" "{} is defined in another module, whose code may change it", COPY;
    CALLS_WRITER "callee-writes-global" "it calls {}, which may write it";
    CALLS_OUT "callee-may-call-back" "{} is not known, and may call a function of this module that writes it",
        COPY;
    WRITES_GLOBAL "writes-global" "{} is written here", COPY;
    ADDRESS_TAKEN "global-address-taken" "the address of {} is taken here";
    NAMED "callee-may-use-global" "the callee, or code that it runs, may use {}", COPY;
}

impl AliasAnalysis<'_> {
    /// Why `culprit` may write or read `probe`, from there to the root cause.
    pub fn explain(&mut self, culprit: InstId, probe: Probe, trips: Trips) -> Vec<Step> {
        /// How many arguments of a call are compared with the probe to find a plainer cause.
        const MOST_ARGUMENTS: usize = 64;
        let footprint = self.blamed.get(&culprit).cloned().unwrap_or_else(|| self.footprint(culprit).into());
        self.blamed.insert(culprit, footprint.clone());
        let step = |reason| Step::new(self.func.place(culprit), reason);
        let (func, budget) = (self.func, step(&BUDGET));
        let touches = [ModRef::WRITE, ModRef::READ].map(|wanted| match probe {
            Probe::Location(location) => self.touch(&footprint, &location, trips, wanted),
            Probe::Instruction(inst) => {
                self.touch_between(&footprint, &self.footprint(inst).without_type_tags(), trips, wanted)
            }
        });
        let found = touches.into_iter().find(|touch| !touch.found.is_empty());
        let Some((access, cause)) = found.and_then(|touch| Some((touch.found, touch.first_cause?))) else {
            return vec![budget];
        };
        // A call that is handed the very object needs no other way to it, and `restrict` would not stop it.
        let handed =
            footprint.parts.iter().take(MOST_ARGUMENTS).filter(|(_, with)| with.intersects(access)).find_map(
                |(part, _)| {
                    let (Probe::Location(location), Cause::Reaches(Root::Argument(_) | Root::Source(_), ..)) =
                        (probe, cause)
                    else {
                        return None;
                    };
                    let alias = self.alias(part, &location, trips);
                    matches!(alias, Alias::Must | Alias::Partial(_) | Alias::May(Doubt::SameObject(_)))
                        .then_some(Cause::Overlaps(part.pointer, Alias::Partial(None)))
                },
            );
        let step = |reason| Step::new(func.place(culprit), reason);
        let either = |writes, reads| step(if access.writes() { writes } else { reads });
        let from_outside = match func.op(culprit) {
            Op::Call(_) => either(&CALL_WRITES, &CALL_READS),
            _ => step(&SYNCHRONIZES),
        };
        let (first, rest) = match handed.unwrap_or(cause) {
            Cause::Overlaps(pointer, Alias::May(doubt)) => {
                (either(&WRITES, &READS).about(pointer), self.explain_doubt(doubt))
            }
            Cause::Overlaps(pointer, _)
                if func.call(culprit).is_some_and(|call| call.intrinsic().is_none()) =>
            {
                (either(&WRITES, &READS).about(pointer), Vec::new())
            }
            Cause::Overlaps(..) => (either(&OVERWRITES, &READS_BACK), Vec::new()),
            Cause::Reaches(root, pointer, captured) => {
                (from_outside, self.explain_reach(root, pointer, captured))
            }
            Cause::IsReached(root, pointer, captured) => {
                (step(&WITHIN_REACH).about(pointer), self.explain_reach(root, pointer, captured))
            }
            Cause::Shared => (from_outside, Vec::new()),
            Cause::Errno => (step(&ERRNO), Vec::new()),
            Cause::Hidden => (step(&HIDDEN), Vec::new()),
            Cause::Frame => (step(&FRAME), Vec::new()),
        };
        std::iter::once(first).chain(rest).collect()
    }

    /// Why two locations may overlap, from the nearest cause to the root.
    pub fn explain_doubt(&self, doubt: Doubt) -> Vec<Step> {
        match doubt {
            Doubt::SameObject(object) => vec![self.step_at(object, &SAME_OBJECT)],
            Doubt::Escaped(object, Captured::By(escape)) => std::iter::once(self.step_at(object, &ESCAPED))
                .chain(self.captures.explain(object, escape))
                .collect(),
            Doubt::Escaped(pointer, _) | Doubt::Tangled(pointer) => vec![self.step_at(pointer, &UNTRACKED)],
            Doubt::Exposed(id) => vec![self.explain_global(id)],
            // `restrict` on either would do, so an argument is the better one to name.
            Doubt::Unrelated(a, b) => {
                vec![self.explain_unknown(if b.as_arg().is_some() || a.as_arg().is_none() { b } else { a })]
            }
        }
    }

    fn explain_reach(&self, root: Root, pointer: Value, captured: Captured) -> Vec<Step> {
        match root {
            Root::Local(object) => self.explain_doubt(Doubt::Escaped(object, captured)),
            Root::Global(id) => self.explain_doubt(Doubt::Exposed(id)),
            Root::Anything => self.explain_doubt(Doubt::Tangled(pointer)),
            _ => vec![self.explain_unknown(root.value().unwrap_or(pointer))],
        }
    }

    fn explain_global(&self, id: GlobalId) -> Step {
        match self.module.privacy(id) {
            Privacy::Visible if self.func.cx.global(id).is_declaration() => self.step_at(id.into(), &FOREIGN),
            Privacy::Visible => self.step_at(id.into(), &VISIBLE),
            Privacy::AddressTaken(place) => Step::new(place, &ADDRESS_TAKEN).about(id),
            Privacy::Private { .. } => self.step_at(id.into(), &NAMED),
        }
    }

    fn explain_unknown(&self, pointer: Value) -> Step {
        self.step_at(pointer, if pointer.as_arg().is_some() { &ARGUMENT } else { &LOADED })
    }

    fn step_at(&self, value: Value, reason: &'static Reason) -> Step {
        let place = match value.kind() {
            ValueKind::Inst(inst) => self.func.place(inst),
            ValueKind::Arg(arg) => Place::Arg(self.func.id(), arg),
            ValueKind::Global(id) => Place::Global(id),
            ValueKind::Const(_) | ValueKind::Block(_) => Place::Global(self.func.id()),
        };
        Step::new(place, reason).about(value)
    }
}

impl ModuleFacts {
    /// The shortest way from a call to code that names `global` and writes it. If there is none and the global
    /// is private, it is the way to a call that may lead back to such code. Otherwise it is empty.
    pub fn explain_write(&self, module: &Module, caller: Func, call: InstId, global: GlobalId) -> Vec<Step> {
        let (cx, is_private) = (module.context(), self.is_private(global));
        let mut called_from: FxHashMap<GlobalId, Place> = FxHashMap::default();
        let mut calls = VecDeque::from([(caller, call)]);
        let (mut write, mut way_out) = (None, None);
        while write.is_none()
            && let Some((func, inst)) = calls.pop_front()
        {
            let may_write = |_: &llume_ir::Call| {
                func.mod_ref(inst).writes() && (!is_private || self.call_access(func, inst, global).writes())
            };
            let Some(call) = func.call(inst).filter(may_write) else { continue };
            let known = call.direct_callee().filter(|&id| cx.has_exact_definition(id));
            let Some(callee) = known.and_then(|id| module.func(id)) else {
                way_out.get_or_insert(Step::new(func.place(inst), &CALLS_OUT).about(call.callee));
                continue;
            };
            if let Entry::Vacant(entry) = called_from.entry(callee.id()) {
                entry.insert(func.place(inst));
                write = write_by_name(callee, self.builtins(), global)
                    .map(|at| Step::new(callee.place(at), &WRITES_GLOBAL).about(global));
                let inner = callee.all_insts().filter(|&inst| matches!(callee.op(inst), Op::Call(_)));
                calls.extend(inner.map(|inst| (callee, inst)));
            }
        }
        let first = caller.place(call);
        let back = |step: &Step| {
            let callee = step.place.global().filter(|_| step.place != first)?;
            Some(Step::new(*called_from.get(&callee)?, &CALLS_WRITER).about(callee))
        };
        let last = write.or(way_out.filter(|_| is_private));
        let mut steps: Vec<Step> = std::iter::successors(last, back).collect();
        // The caller's own step says what the first of these would.
        steps.retain(|step| step.place != first || !std::ptr::eq(step.reason, &CALLS_WRITER));
        steps.reverse();
        steps
    }
}

fn write_by_name(func: Func, builtins: &Builtins, global: GlobalId) -> Option<InstId> {
    let names_it =
        |&value: &Value| value.is_constant() && func.cx.underlying_constant(value) == global.into();
    func.all_insts().find(|&inst| func.operands(inst).iter().any(names_it))?;
    let mut origins = Origins::new(builtins);
    let mut is_in_it = |pointer| origins.of(func, pointer).contains(&Root::Global(global));
    func.all_insts().filter(|&inst| func.mod_ref(inst).writes()).find(|&inst| match func.call(inst) {
        Some(call) => call.args.iter().enumerate().any(|(position, &arg)| {
            func.cx.is_ptr(func.type_of(arg)) && call.arg_access(position).writes() && is_in_it(arg)
        }),
        None => func.memory_access(inst).is_some_and(|access| is_in_it(access.pointer)),
    })
}
