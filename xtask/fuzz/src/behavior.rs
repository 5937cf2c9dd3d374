//! What a program does, and when another program may stand in for it.

use llume_interp::{
    Access, AccessKind, End, Frame, Freeze, ObjectId, Observer, Options, Outcome, Scalar, Strictness,
};
use llume_ir::{Attr, AttrPosition, BlockId, GlobalId, InstId, Module, Op};

use crate::generator::{SHARE, SHOW_PREFIX};
use crate::trial::Failure;

const MAX_STEPS: u64 = 60_000;
/// An original that is still busy after this many steps is no evidence: its result might be cut short.
const PATIENCE: u64 = MAX_STEPS / 4;

/// How a program is run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Conditions {
    pub(crate) strictness: Strictness,
    /// Whether `dereferenceable` must hold for as long as LLVM takes it to.
    pub(crate) lasting_dereferenceable: bool,
    pub(crate) freeze: Freeze,
    pub(crate) schedule: u64,
}

pub(crate) struct Behavior {
    pub(crate) outcome: Outcome,
    /// The arguments of the watched functions.
    shown: Vec<Scalar>,
    /// For each global that another thread could look at, a mask of the bytes that were written.
    written: Vec<u64>,
    volatile_accesses: u64,
    /// It has run out of steps, long after it last did anything that can be seen.
    spins: bool,
    pub(crate) has_threads: bool,
}

impl Behavior {
    pub(crate) fn of(module: &Module, conditions: Conditions, also: &mut dyn Observer) -> Self {
        let cx = module.context();
        let watched = cx.globals().map(|(id, _)| id).filter(|&id| is_watched(cx, id));
        let mut watcher = Watcher {
            module,
            watched: watched.collect(),
            share: cx.find_global(SHARE),
            shown: Vec::new(),
            shared: Vec::new(),
            volatile_accesses: 0,
            steps: 0,
            last_busy: 0,
            has_threads: false,
            also,
        };
        let mut options = Options::default();
        (options.max_steps, options.strictness, options.freeze) =
            (MAX_STEPS, conditions.strictness, conditions.freeze);
        (options.schedule, options.lasting_dereferenceable) =
            (conditions.schedule, conditions.lasting_dereferenceable);
        let outcome = llume_interp::run_observed(module, &options, &mut watcher);
        let spins = matches!(outcome.end, End::Limit { .. })
            && watcher.last_busy < PATIENCE
            && watcher.steps > PATIENCE;
        let written = watcher.shared.iter().map(|global| global.written).collect();
        let Watcher { shown, volatile_accesses, has_threads, .. } = watcher;
        Self { outcome, shown, written, volatile_accesses, spins, has_threads }
    }

    pub(crate) fn is_too_long(&self) -> bool {
        !self.spins && (self.outcome.steps > PATIENCE || matches!(self.outcome.end, End::Limit { .. }))
    }

    pub(crate) fn is_defined(&self) -> bool {
        matches!(self.outcome.end, End::Exit(_) | End::Abort { .. } | End::Limit { .. })
    }

    pub(crate) fn spins(&self) -> bool {
        self.spins
    }

    /// Whether `other`, a run of `module`, does only what this run allows.
    pub(crate) fn is_refined_by(&self, other: &Self, module: &Module) -> Result<(), Failure> {
        if let Some(breach) = other.outcome.breaches.first() {
            return Err(Failure::new(format!("breaks {}", breach.promise), other.outcome.describe(module)));
        }
        let ends_alike = match (&self.outcome.end, &other.outcome.end) {
            (End::Exit(before), End::Exit(after)) => before == after,
            (End::Abort { reason: before, .. }, End::Abort { reason: after, .. }) => before == after,
            (_, End::Limit { .. }) => self.spins,
            _ => false,
        };
        let miscompile = |detail| Err(Failure::new("changes the behavior".into(), detail));
        for (index, (before, after)) in self.shown.iter().zip(&other.shown).enumerate() {
            let differs = after.poison || (after.undef | (before.bits ^ after.bits)) & !before.undef != 0;
            if differs && !before.poison {
                return miscompile(format!(
                    "shown value {index} was {}, and is {}",
                    spell(before),
                    spell(after)
                ));
            }
        }
        if !ends_alike {
            let end = if self.spins { "spin".into() } else { format!("{:?}", self.outcome.end) };
            return miscompile(format!("it ended in {end}, and now: {}", other.outcome.describe(module)));
        }
        if self.shown.len() != other.shown.len() {
            return miscompile(format!(
                "it showed {} values, and now {}",
                self.shown.len(),
                other.shown.len()
            ));
        }
        if self.outcome.stdout != other.outcome.stdout {
            let [before, after] = [self, other].map(|run| run.outcome.stdout.escape_ascii());
            return miscompile(format!("it printed \"{before}\", and now \"{after}\""));
        }
        if self.volatile_accesses != other.volatile_accesses {
            return miscompile(format!(
                "it made {} volatile accesses, and now {}",
                self.volatile_accesses, other.volatile_accesses
            ));
        }
        if let Some(index) =
            self.written.iter().zip(&other.written).position(|(before, after)| after & !before != 0)
        {
            let detail = format!("it writes bytes of shared global {index} that it never did");
            return Err(Failure::new("adds a store that could race".into(), detail));
        }
        let cx = module.context();
        let must_end = |function| {
            let attributes = cx.function_attrs(function, AttrPosition::Function);
            attributes.has(Attr::WillReturn) || attributes.has(Attr::MustProgress)
        };
        match &other.outcome.end {
            End::Limit { stack, .. } if stack.iter().any(|place| must_end(place.function)) => {
                Err(Failure::new("spins where it promises not to".into(), other.outcome.describe(module)))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn is_watched(cx: &llume_ir::Context, function: GlobalId) -> bool {
    cx.global_name(function).starts_with(SHOW_PREFIX.as_bytes())
}

pub(crate) fn spell(scalar: &Scalar) -> String {
    match scalar {
        Scalar { poison: true, .. } => "poison".into(),
        Scalar { undef: 0, bits, .. } => format!("{bits:#x}"),
        Scalar { undef, bits, .. } => format!("{bits:#x} with the bits {undef:#x} undef"),
    }
}

/// An observer that does nothing.
pub(crate) struct Nobody;

impl Observer for Nobody {}

struct SharedGlobal {
    object: Option<ObjectId>,
    address: u64,
    written: u64,
}

struct Watcher<'a> {
    module: &'a Module,
    watched: Vec<GlobalId>,
    share: Option<GlobalId>,
    shown: Vec<Scalar>,
    shared: Vec<SharedGlobal>,
    volatile_accesses: u64,
    steps: u64,
    /// The step of the latest value that was shown, or access to an object older than its call.
    last_busy: u64,
    has_threads: bool,
    also: &'a mut dyn Observer,
}

impl Watcher<'_> {
    /// The other observer sees the start of a run whole, and nothing after it. A part of the events would mislead it.
    fn pass_on(&mut self, event: impl FnOnce(&mut dyn Observer)) {
        if self.steps < PATIENCE {
            event(self.also);
        }
    }
}

impl Observer for Watcher<'_> {
    fn global(&mut self, global: GlobalId, object: ObjectId) {
        self.pass_on(|also| also.global(global, object));
    }

    fn enter(&mut self, frame: Frame) {
        self.has_threads |= frame.thread != 0;
        self.pass_on(|also| also.enter(frame));
    }

    fn argument(&mut self, frame: Frame, index: usize, value: &[Scalar]) {
        if self.watched.contains(&frame.function) {
            self.shown.extend(value);
            self.last_busy = self.steps;
        } else if self.share == Some(frame.function) {
            self.shared.extend(value.iter().map(|it| SharedGlobal {
                object: it.object,
                address: it.bits as u64,
                written: 0,
            }));
        }
        self.pass_on(|also| also.argument(frame, index, value));
    }

    fn block(&mut self, frame: Frame, block: BlockId) {
        self.pass_on(|also| also.block(frame, block));
    }

    fn instruction(&mut self, frame: Frame, inst: InstId) {
        self.steps += 1;
        if let Some(Op::Load(access) | Op::Store(access)) =
            self.module.body(frame.function).map(|body| body.op(inst))
            && access.volatile
        {
            self.volatile_accesses += 1;
            self.last_busy = self.steps;
        }
        self.pass_on(|also| also.instruction(frame, inst));
    }

    fn value(&mut self, frame: Frame, inst: InstId, value: &[Scalar]) {
        self.pass_on(|also| also.value(frame, inst, value));
    }

    fn access(&mut self, frame: Frame, access: &Access) {
        if access.object.predates(frame) {
            self.last_busy = self.steps;
        }
        if let Some(global) = self.shared.iter_mut().find(|global| global.object == Some(access.object))
            && access.kind == AccessKind::Write
        {
            let start = access.address.wrapping_sub(global.address).min(64);
            global.written |= (start..(start + access.size).min(64)).fold(0, |mask, byte| mask | 1 << byte);
        }
        self.pass_on(|also| also.access(frame, access));
    }

    fn leave(&mut self, frame: Frame) {
        self.pass_on(|also| also.leave(frame));
    }
}
