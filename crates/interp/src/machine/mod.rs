//! The state of a run, and the loop that drives it.
//!
//! Calls are frames on a list, never calls of the host, so the depth of a program's recursion is bounded only
//! by the limit on memory.

mod access;
mod execute;
mod frames;
mod lasting;
mod load;
mod loans;
mod promises;
mod races;
mod rare;
mod report;
mod scopes;
mod target;
mod threads;
mod type_tags;
mod unwinding;
mod varargs;

use std::ops::Range;
use std::rc::Rc;

pub(crate) use frames::Exit;
use frames::{Frame, Rules};
use lasting::Reliance;
use llume_ir::{GlobalId, Module};
use loans::Loan;
use races::SuspectAccess;
use rustc_hash::{FxHashMap, FxHashSet};
use target::{Definition, Site, Target};
use threads::Threads;

use crate::code::Scopes;
use crate::library::Library;
use crate::memory::{Depth, Endian, Fill, Kind, Memory, ObjectIndex};
use crate::program::Program;
use crate::traces::TraceId;
use crate::word::{Origin, TagId, Word};
use crate::{Breach, Cause, End, Freeze, Limit, Observer, Options, Outcome, Place, Promise, Streams};

/// The run is over; [`Machine::end`] says why.
pub(crate) struct Stop;

pub(crate) type Run<T = ()> = Result<T, Stop>;

/// The calls that are under way in one thread.
#[derive(Default)]
pub(crate) struct Stack {
    pub(crate) frames: Vec<Frame>,
    /// Those of all frames, one after another.
    pub(crate) registers: Vec<Word>,
    /// The innermost frame's next operation and first register.
    pub(crate) pc: usize,
    pub(crate) base: usize,
    pub(crate) rules: Rules,
    loans: Vec<Loan>,
    /// For each function, how many of its calls are under way.
    running_calls: Vec<u32>,
    /// The frames whose current instruction has scoped-alias metadata.
    scoped: Vec<(Depth, Rc<Scopes>)>,
    /// What the last call returned.
    pub(crate) result: Vec<Word>,
    /// The exception and selector for the next `landingpad`.
    landed: [Word; 2],
}

impl Stack {
    /// An empty stack, for a module with room for `globals` globals.
    fn new(globals: usize) -> Self {
        Self { running_calls: vec![0; globals], ..Self::default() }
    }

    /// The first register that no frame uses.
    fn next_base(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.registers.end)
    }

    fn held_tags(&self) -> impl Iterator<Item = TagId> {
        let words = self.registers[..self.next_base()].iter().chain(&self.result).chain(&self.landed);
        words.map(|word| word.tag).chain(self.loans.iter().map(|loan| loan.tag))
    }
}

pub(crate) struct Machine<'a> {
    pub(crate) program: Program<'a>,
    /// By callee and site. The library's calls have no site.
    targets: FxHashMap<(GlobalId, Option<Site>), Rc<Target>>,
    pub(crate) memory: Memory,
    pub(crate) library: Library<'a>,
    pub(crate) options: &'a Options,
    observer: Option<&'a mut dyn Observer>,
    /// Every access takes the slow path, for the observer or to look for data races.
    watches_accesses: bool,
    pub(crate) threads: Threads,
    /// The running thread's turn is over when fewer steps than this are left.
    turn_ends_below: u64,
    access_is_atomic: bool,
    suspect_accesses: Vec<SuspectAccess>,
    /// For each running `dead_on_return` or `dead_on_unwind` argument, which bytes were written through it.
    dying_bytes: FxHashMap<TagId, Vec<bool>>,
    reliances: FxHashMap<ObjectIndex, Vec<Reliance>>,
    /// The bytes that are poison to the last read that took the slow path.
    veiled: Vec<(Range<usize>, Origin)>,

    /// That of the running thread.
    pub(crate) stack: Stack,

    steps_left: u64,
    random: fastrand::Rng,
    choices: u64,
    end: End,
    breaches: Vec<Breach>,
    reported: FxHashSet<(Promise, Option<Place>)>,
    causes: Vec<Cause>,
    origins: FxHashMap<Cause, Origin>,
}

impl<'a> Machine<'a> {
    pub(crate) fn new(
        module: &'a Module,
        options: &'a Options,
        streams: Option<Streams<'a>>,
        observer: Option<&'a mut dyn Observer>,
    ) -> Self {
        let program = Program::new(module, options.strictness);
        let endian = if program.cx.data_layout().is_big_endian() { Endian::Big } else { Endian::Little };
        Self {
            memory: Memory::new(program.pointer_width, endian, options.max_memory),
            library: Library::new(streams),
            stack: Stack::new(program.cx.global_capacity()),
            program,
            targets: FxHashMap::default(),
            options,
            watches_accesses: observer.is_some(),
            observer,
            threads: Threads::new(options.schedule),
            turn_ends_below: 0,
            access_is_atomic: false,
            suspect_accesses: Vec::new(),
            dying_bytes: FxHashMap::default(),
            reliances: FxHashMap::default(),
            veiled: Vec::new(),
            steps_left: options.max_steps,
            random: fastrand::Rng::with_seed(if let Freeze::Seeded(seed) = options.freeze {
                seed
            } else {
                0
            }),
            choices: 0,
            end: End::Exit(0),
            breaches: Vec::new(),
            reported: FxHashSet::default(),
            causes: Vec::new(),
            origins: FxHashMap::default(),
        }
    }

    pub(crate) fn run(mut self) -> Outcome {
        let exit = self.run_process();
        let steps = self.steps_taken();
        let (end, [stdout, stderr]) =
            (exit.map_or(self.end, End::Exit), self.library.console.into_captured());
        Outcome { end, breaches: self.breaches, stdout, stderr, steps, choices: self.choices }
    }

    /// Runs the constructors, `main` and the exit handlers, and gives the exit code.
    fn run_process(&mut self) -> Run<i32> {
        let cx = self.program.cx;
        let Some(main) = cx.find_global("main").filter(|&main| !cx.global(main).is_declaration()) else {
            return Err(self.unsupported("a module that does not define @main".into()));
        };
        self.load_globals()?;
        self.make_errno()?;
        let arguments = self.main_arguments(main)?;
        let destructors = self.listed_functions("llvm.global_dtors")?;
        self.library.exit_handlers.extend(destructors.into_iter().map(|function| (function, Word::ZERO)));
        let main = self.constant(main.into())?;
        for function in self.listed_functions("llvm.global_ctors")?.into_iter().chain([main]) {
            if self.library.exit_code.is_none() {
                self.run_function(function, &arguments)?;
            }
        }
        let returned = self.stack.result.first().map_or(0, |code| code.bits as i32);
        self.library.exit_code.get_or_insert(returned);
        while let Some((function, argument)) = self.library.exit_handlers.pop() {
            self.run_function(function, &[argument])?;
        }
        Ok(self.library.exit_code.unwrap_or(returned))
    }

    /// Runs a call on an empty stack until the thread that ends the process has an empty stack again.
    fn run_function(&mut self, function: Word, arguments: &[Word]) -> Run {
        self.call_back(function, arguments)?;
        loop {
            if self.turn_is_over() {
                self.start_next_turn()?;
            }
            let Some(frame) = self.stack.frames.last() else {
                if self.threads.ends_process == Some(self.threads.current) {
                    return Ok(());
                }
                self.continue_thread()?;
                continue;
            };
            let target = frame.target.clone();
            self.collect_garbage();
            match &target.definition {
                Definition::Code(code) => self.execute(code)?,
                Definition::Library(model) => model.run(self)?,
            }
        }
    }

    /// Frees unused tags now and then. Every tag that is in use must be in a register, in memory or listed here.
    #[inline]
    fn collect_garbage(&mut self) {
        if self.memory.tags.wants_collection() {
            let in_library = self.library.held_values().map(|word| word.tag);
            self.memory
                .collect_tags(self.stack.held_tags().chain(in_library).chain(self.threads.held_tags()));
        }
    }

    #[inline(always)]
    pub(crate) fn depth(&self) -> Depth {
        self.stack.frames.len() as Depth
    }

    #[inline(always)]
    pub(crate) fn frame_at(&self, depth: Depth) -> &Frame {
        &self.stack.frames[depth as usize - 1]
    }

    /// The innermost frame.
    #[inline(always)]
    pub(crate) fn frame(&self) -> &Frame {
        self.frame_at(self.depth())
    }

    pub(crate) fn frame_mut(&mut self) -> &mut Frame {
        let innermost = self.stack.frames.len() - 1;
        &mut self.stack.frames[innermost]
    }

    #[inline(always)]
    fn observe(&mut self, tell: impl FnOnce(&mut dyn Observer, crate::Frame)) {
        if let (Some(observer), Some(frame)) = (&mut self.observer, self.stack.frames.last()) {
            let (thread, depth) = (self.threads.current.index(), self.stack.frames.len() - 1);
            tell(*observer, crate::Frame { id: frame.start, thread, depth, function: frame.function() });
        }
    }

    pub(crate) fn steps_taken(&self) -> u64 {
        self.options.max_steps - self.steps_left
    }

    #[inline(always)]
    fn spend(&mut self, steps: u64) -> Run {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| self.limit(Limit::Steps))?;
        Ok(())
    }

    pub(crate) fn spend_on_bytes(&mut self, bytes: u64) -> Run {
        self.spend(bytes / 16)
    }

    /// Counts `bytes` against the limit on memory.
    pub(crate) fn charge(&mut self, bytes: u64) -> Run {
        self.memory.charge(bytes).map_err(|_| self.limit(Limit::Memory))
    }

    pub(crate) fn allocate(&mut self, kind: Kind, size: u64, align: u64, fill: Fill) -> Run<ObjectIndex> {
        self.allocate_at(TraceId::default(), kind, size, align, fill)
    }

    /// An allocation that reports will say was made at `site`.
    pub(crate) fn allocate_at(
        &mut self,
        site: TraceId,
        kind: Kind,
        size: u64,
        align: u64,
        fill: Fill,
    ) -> Run<ObjectIndex> {
        let slot =
            self.memory.allocate(kind, size, align, fill, site).map_err(|_| self.limit(Limit::Memory))?;
        self.spend_on_bytes(size)?;
        Ok(slot)
    }

    /// Ends the running thread's stack objects above `height`.
    #[inline]
    fn cut_stack(&mut self, height: usize) -> Run {
        if self.threads.may_race {
            for object in Vec::from_iter(self.memory.stack_above(height)) {
                self.check_race_with_end(object)?;
            }
        }
        self.memory.cut_stack(height);
        Ok(())
    }
}
