//! From a module to constraints, and the loop that adds more of them as the solver finds callees.

mod addresses;
mod body;
mod call_instructions;
mod callee_sets;
mod calls;
mod constants;
mod globals;
mod library_calls;
mod signatures;
mod words;
mod wrappers;

use llume_ir::{Context, GlobalId, Module, Table, Value};
use llume_memory_builtins::{Builtins, Keep, uses_cxx_runtime};
use rustc_hash::{FxHashMap, FxHashSet};

use self::body::BodyBuilder;
use self::calls::{Frame, IndirectCalls};
use self::constants::Constants;
use self::signatures::CallShape;
use self::words::WordLayout;
pub(crate) use self::words::Words;
use self::wrappers::Wrappers;
use crate::solver::{Event, Node, Operand, Solver};
use crate::{CallTargets, ObjectId, Offsets, Site};

llume_ir::define_id! {
    struct FrameId;
}

/// A function, or one copy of an allocation wrapper.
#[derive(Clone, Copy)]
struct Instance {
    function: GlobalId,
    frame: FrameId,
    /// The call that the copy is for. For a wrapper that a wrapper calls, it is the outermost call.
    wrapper_call: Option<Site>,
}

/// How much a client wants to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Callees,
    EveryValue,
}

/// The solved constraints, and which of their nodes stand for which values.
pub(crate) struct Solution {
    pub solver: Solver,
    pub targets: CallTargets,
    /// The arguments and results of threads.
    pub thread_values: Node,
    /// For each instance of a function, the words of its arguments and instructions.
    pub locals: Table<GlobalId, Vec<Box<[Words]>>>,
    pub globals: Table<GlobalId, Operand>,
    pub global_objects: Table<GlobalId, Option<ObjectId>>,
    pub constants: FxHashMap<Value, Words>,
}

struct Builder<'a> {
    module: &'a Module,
    cx: &'a Context,
    builtins: &'a Builtins,
    layout: WordLayout<'a>,
    uses_cxx_runtime: bool,
    wrappers: Wrappers,
    constants: Constants<'a>,
    solver: Solver,
    global_objects: Table<GlobalId, Option<ObjectId>>,
    frames: Table<FrameId, Frame>,
    /// The frame that all calls of a defined function share, other than those that get a copy.
    frame_of: Table<GlobalId, Option<FrameId>>,
    /// The instances whose bodies have no constraints yet.
    pending: Vec<Instance>,
    indirect: IndirectCalls,
    /// The calls that name a function by an alias.
    calls_of_aliases: Vec<(Site, GlobalId)>,
    fits: FxHashMap<(CallShape, GlobalId), bool>,
    personalities: FxHashSet<Value>,
    /// A pointer to the environment.
    environment: Operand,
    /// What flows here is stored in the environment.
    output: Node,
    /// What the environment holds.
    input: Operand,
    /// What the library keeps for each purpose of [`Keep`].
    kept: [Node; 3],
    /// The pointers that are cast to integers.
    exposed: Node,
    /// What flows here escapes if the program has code outside the module, other than the modelled libraries.
    reached_by_outside_code: Node,
    has_outside_code: bool,
}

pub(crate) fn solve(module: &Module, builtins: &Builtins, goal: Goal) -> Solution {
    let mut builder = Builder::new(module, builtins);
    let mut locals: Table<GlobalId, Vec<_>> = Table::default();
    builder.add_globals();
    loop {
        while let Some(instance) = builder.pending.pop() {
            let func = module.func(instance.function).expect("an instance is of a defined function");
            let words = BodyBuilder::run(&mut builder, func, instance);
            if goal == Goal::EveryValue {
                locals.entry(instance.function).push(words.collect());
            }
        }
        let events = builder.solver.solve();
        if events.is_empty() && !builder.bind_foreign_code() {
            break;
        }
        events.into_iter().for_each(|event| builder.handle(event));
    }
    let targets = builder.call_targets();
    if goal == Goal::EveryValue {
        builder.solver.solve_remaining_nodes();
    }
    for (id, _) in builder.cx.globals().filter(|(_, global)| global.is_declaration()) {
        builder.global_objects[id].into_iter().for_each(|object| builder.solver.mark_as_outside(object));
    }
    let thread_values = builder.kept(Keep::ThreadValue);
    let Builder { solver, constants, global_objects, .. } = builder;
    Solution {
        solver,
        targets,
        thread_values,
        locals,
        globals: constants.globals,
        global_objects,
        constants: constants.known,
    }
}

impl<'a> Builder<'a> {
    fn new(module: &'a Module, builtins: &'a Builtins) -> Self {
        let cx = module.context();
        let layout = WordLayout::new(cx);
        let mut solver = Solver::new(layout.size);
        let environment = solver.address_of(ObjectId::ENVIRONMENT).into();
        let [output, exposed, reached_by_outside_code, kept @ ..] = [(); 6].map(|()| solver.add_node());
        solver.initialize(ObjectId::ENVIRONMENT, Offsets::ANY, 1, environment);
        layout.store_bytes(&mut solver, output.into(), environment, None);
        let input = layout.load_bytes(&mut solver, environment, None);
        solver.copy(environment, kept[Keep::Exception as usize]);
        solver.copy(environment, reached_by_outside_code);
        let mut builder = Self {
            module,
            cx,
            builtins,
            layout,
            uses_cxx_runtime: uses_cxx_runtime(cx),
            wrappers: Wrappers::find(module, builtins),
            constants: Constants::new(cx, globals::is_hosted(cx), environment, exposed),
            solver,
            global_objects: Table::filled(cx.global_capacity(), None),
            frames: Table::default(),
            frame_of: Table::filled(cx.global_capacity(), None),
            pending: Vec::new(),
            indirect: IndirectCalls::default(),
            calls_of_aliases: Vec::new(),
            fits: FxHashMap::default(),
            personalities: FxHashSet::default(),
            environment,
            output,
            input,
            kept,
            exposed,
            reached_by_outside_code,
            has_outside_code: false,
        };
        for function in module.funcs().rev().map(|func| func.id()) {
            let frame = builder.add_frame(function);
            builder.frame_of[function] = Some(frame);
            builder.pending.push(Instance { function, frame, wrapper_call: None });
        }
        builder
    }

    fn kept(&self, purpose: Keep) -> Node {
        self.kept[purpose as usize]
    }

    fn handle(&mut self, event: Event) {
        match event {
            Event::Callees(call, added) => self.add_callees(call, added),
            Event::FunctionMerged(object) => self.add_merged_function(object),
            Event::FunctionEscaped(object) => {
                if let Some(function) = self.function_of(object) {
                    self.call_from_outside(function);
                }
            }
        }
    }

    /// Takes note that unknown code runs. It can use the same files as the module, and throw and catch.
    fn assume_outside_code(&mut self) {
        if !std::mem::replace(&mut self.has_outside_code, true) {
            self.solver.escape(self.reached_by_outside_code.into());
            for kept in self.kept {
                self.solver.escape(kept.into());
                self.solver.copy(Node::ESCAPED.into(), kept);
            }
        }
    }
}
