//! What a pass is.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use llume_alias_analysis::ModuleFacts;
use llume_ir::{Body, Context, Module, Report};
use llume_memory_builtins::{AllocatorError, Builtins, NamedAllocator};

/// The settings of the built-in passes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The program's own allocators, which every pass then treats as it does `malloc` and `free`.
    pub allocators: Vec<NamedAllocator>,
    /// The size in bytes of the largest allocation that `attributor` moves to the stack.
    pub max_heap_to_stack_size: u64,
    /// How many branches deep `attributor` follows the paths from a function's entry, if there is a limit.
    pub max_path_depth: Option<u32>,
    /// The most ranges of bytes that `attributor` tells apart among the reads of an object, and among its writes.
    pub attributor_max_ranges: u8,
    /// A seed with which `attributor` solves in a random order. Every order gives a right result.
    pub attributor_shuffle: Option<u64>,
    /// Whether `aa-eval` prints each answer, and not only the totals.
    pub print_all_alias_modref_info: bool,
    /// Whether `aa-eval` also asks about pairs of loads and stores, with their metadata.
    pub evaluate_aa_metadata: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            allocators: Vec::new(),
            max_heap_to_stack_size: 128,
            max_path_depth: None,
            attributor_max_ranges: 128,
            attributor_shuffle: None,
            print_all_alias_modref_info: false,
            evaluate_aa_metadata: false,
        }
    }
}

impl Options {
    /// The library functions of a module, and those of [`Options::allocators`] that fit it.
    pub fn builtins(&self, cx: &Context) -> Builtins {
        let mut builtins = Builtins::new(cx);
        // A pipeline has reported the misfits before its first pass.
        self.allocators.iter().for_each(|named| _ = builtins.register_named(cx, named));
        builtins
    }

    /// What alias analysis knows of the whole module, with these allocators.
    pub(crate) fn module_facts(&self, module: &Module) -> ModuleFacts {
        ModuleFacts::with_builtins(module, self.builtins(module.context()))
    }

    /// Holds [`Options::allocators`] against a module.
    ///
    /// # Errors
    /// If a function has the name of one, but not its prototype.
    pub fn check_allocators(&self, cx: &Context) -> Result<(), AllocatorError> {
        if self.allocators.is_empty() {
            return Ok(());
        }
        let mut builtins = Builtins::new(cx);
        self.allocators.iter().try_for_each(|named| builtins.register_named(cx, named))
    }

    pub(crate) fn attributor(&self, cx: &Context) -> llume_attributor::Options {
        let mut options = llume_attributor::Options::default();
        options.builtins = (!self.allocators.is_empty()).then(|| self.builtins(cx));
        options.max_path_depth = self.max_path_depth;
        options.max_ranges = self.attributor_max_ranges;
        options.shuffle = self.attributor_shuffle;
        options.max_heap_to_stack_size = self.max_heap_to_stack_size;
        options
    }
}

/// A function pass that is ready to run on the bodies of one module.
pub(crate) type BodyPass = Box<dyn Fn(&Context, &mut Body, &mut Report) + Sync>;
type Prepare = dyn Fn(&Module, &Options) -> BodyPass + Send + Sync;
type Transform = dyn Fn(&mut Module, &Options, &mut Report) + Send + Sync;
type Print = dyn Fn(&Module, &Options, &mut dyn Write) -> io::Result<()> + Send + Sync;

#[derive(Clone)]
pub(crate) enum Work {
    Function(Arc<Prepare>),
    Module(Arc<Transform>),
    Print(Arc<Print>),
    Verify,
}

/// One step of a [`Pipeline`](crate::Pipeline).
#[derive(Clone)]
pub struct Pass {
    name: &'static str,
    summary: &'static str,
    pub(crate) work: Work,
    /// Whether earlier passes must finish all bodies before this one begins any.
    pub(crate) is_barrier: bool,
}

impl Pass {
    pub(crate) fn new(name: &'static str, work: Work) -> Self {
        Self { name, summary: "", work, is_barrier: true }
    }

    /// A pass that edits one body at a time, on any thread. It never sees an `optnone` or `naked` one.
    pub fn function(
        name: &'static str,
        run: impl Fn(&Context, &mut Body, &mut Report) + Send + Sync + 'static,
    ) -> Self {
        let run = move |cx: &Context, body: &mut Body, (): &(), report: &mut Report| run(cx, body, report);
        Self { is_barrier: false, ..Self::function_with(name, |_, _| (), run) }
    }

    /// A function pass that first learns something from the whole module, as the passes before it left it.
    pub fn function_with<Facts: Sync + 'static>(
        name: &'static str,
        prepare: impl Fn(&Module, &Options) -> Facts + Send + Sync + 'static,
        run: impl Fn(&Context, &mut Body, &Facts, &mut Report) + Send + Sync + 'static,
    ) -> Self {
        let run = Arc::new(run);
        let prepare = move |module: &Module, options: &Options| -> BodyPass {
            let (facts, run) = (prepare(module, options), Arc::clone(&run));
            Box::new(move |cx, body, report| run(cx, body, &facts, report))
        };
        Self::new(name, Work::Function(Arc::new(prepare)))
    }

    /// No function pass can change the builtins, so this one need not wait for them.
    pub(crate) fn function_with_builtins(
        name: &'static str,
        run: impl Fn(&Context, &mut Body, &Builtins, &mut Report) + Send + Sync + 'static,
    ) -> Self {
        Self {
            is_barrier: false,
            ..Self::function_with(name, |module, options| options.builtins(module.context()), run)
        }
    }

    /// A pass that edits the whole module.
    pub fn module(
        name: &'static str,
        run: impl Fn(&mut Module, &Options, &mut Report) + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, Work::Module(Arc::new(run)))
    }

    /// A pass that changes nothing, and writes a report for the [`Observer`](crate::Observer).
    pub fn printer(
        name: &'static str,
        run: impl Fn(&Module, &Options, &mut dyn Write) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self::new(name, Work::Print(Arc::new(run)))
    }

    /// This pass with a line that says what it does.
    #[must_use]
    pub(crate) fn about(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Its name in a pipeline's text.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name without the parameters in angle brackets.
    pub fn base_name(&self) -> &'static str {
        self.name.split_once('<').map_or(self.name, |(base, _)| base)
    }

    /// Whether it may change the module, which printers and `verify` do not.
    pub fn may_edit(&self) -> bool {
        matches!(self.work, Work::Function(_) | Work::Module(_))
    }

    /// What it does, or nothing.
    pub fn summary(&self) -> &'static str {
        self.summary
    }
}

impl fmt::Debug for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
