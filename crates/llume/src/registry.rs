//! The passes that a pipeline's text can name.

use crate::pass::{Pass, Work};
use crate::printers;

/// What `default` stands for.
pub(crate) const DEFAULT: &[&str] = &[
    "drop-stale-promises",
    "mem2reg",
    "weaken-attrs",
    "instsimplify",
    "specialize",
    "loop-rotate",
    "argpromotion",
    "attributor<thorough>",
    "instsimplify",
    "called-value-propagation<demand-driven>",
    "memcpyopt",
    "forward-loads",
    "dse",
    "heap-to-stack",
    "licm",
    "instsimplify",
    "dce",
    "weaken-attrs",
    "deadargelim",
    "rel-lookup-table-converter",
    "shrink-failure-paths",
    "split-slow-paths",
    "calling-conventions",
];

/// Other spellings, as LLVM's users type them.
const SYNONYMS: &[(&str, &str)] = &[
    ("attributor-cgscc", "attributor"),
    ("attributor-light-cgscc", "attributor-light"),
    ("licm<allowspeculation>", "licm"),
    ("rpo-function-attrs", "function-attrs"),
];

#[rustfmt::skip]
fn built_in() -> Vec<Pass> {
    vec![
        // Module passes
        Pass::module("inferattrs", |module, _, report| llume_memory_builtins::infer_attributes(module, report))
            .about("Give library functions their known attributes"),
        Pass::module("attributor", |module, options, report| llume_attributor::run(module, &options.attributor(module.context()), report))
            .about("Deduce attributes over the whole module, and make the changes that they allow"),
        Pass::module("attributor<thorough>", |module, options, report| {
            let mut options = options.attributor(module.context());
            options.thorough = true;
            llume_attributor::run(module, &options, report)
        })
            .about("As `attributor`, but solve even a large module whole again while edits lead further"),
        Pass::module("attributor-light", |module, options, report| llume_attributor::run_light(module, &options.attributor(module.context()), report))
            .about("Deduce attributes over the whole module, and change no code"),
        Pass::module("function-attrs", |module, options, report| llume_attributor::run_light(module, &options.attributor(module.context()), report))
            .about("The same as attributor-light"),
        Pass::module("argpromotion", |module, options, report| llume_memory_opt::argpromotion(module, &options.builtins(module.context()), report))
            .about("Pass the fields behind a pointer to an internal function in registers"),
        Pass::module("deadargelim", |module, options, report| llume_memory_opt::deadargelim(module, &options.builtins(module.context()), report))
            .about("Remove the unused parameters and results of internal functions"),
        Pass::module("dse", |module, options, report| llume_memory_opt::dse(module, &options.builtins(module.context()), report))
            .about("Delete the writes that make no difference"),
        Pass::module("forward-loads", |module, options, report| llume_memory_opt::forward_loads(module, &options.builtins(module.context()), report))
            .about("Replace loads by the values that were last stored or loaded"),
        Pass::module("heap-to-stack", |module, options, report| {
            llume_memory_opt::heap_to_stack(module, &options.builtins(module.context()), options.max_heap_to_stack_size, report)
        })
            .about("Move allocations to the stack, across calls and other objects"),
        Pass::module("memcpyopt", |module, options, report| llume_memory_opt::memcpyopt(module, &options.builtins(module.context()), report))
            .about("Remove and shorten copies"),
        Pass::module("specialize", |module, options, report| llume_memory_opt::specialize(module, &options.builtins(module.context()), report))
            .about("Copy functions for the constants that some of their calls pass"),
        Pass::module("rel-lookup-table-converter", |module, _, report| llume_memory_opt::relative_tables(module, report))
            .about("Replace the pointers in constant tables by distances, which need no relocations"),
        Pass::module("shrink-failure-paths", |module, _, report| llume_memory_opt::shrink_failure_paths(module, report))
            .about("Optimize for size the functions that only panics, throws and cleanups reach"),
        Pass::module("split-slow-paths", |module, _, report| llume_memory_opt::split_slow_paths(module, report))
            .about("Move the slow paths out of functions, so that the fast ones save no registers"),
        Pass::module("calling-conventions", |module, _, report| llume_memory_opt::calling_conventions(module, report))
            .about("Pick the calling conventions under which the fewest registers are saved"),
        Pass::module("drop-stale-promises", |module, _, report| llume_memory_opt::drop_stale_promises(module, report))
            .about("Drop the metadata and flags that LLVM's mergefunc may have left false in rustc's modules"),
        Pass::module("weaken-attrs", |module, _, report| llume_attributor::weaken_attributes(module, report))
            .about("Drop the attributes that LLVM breaks when it replaces a pointer by an equal global"),
        Pass::module("called-value-propagation", |module, options, report| llume_points_to::called_value_propagation(module, &options.builtins(module.context()), report))
            .about("List the callees of calls through pointers, as !callees"),
        Pass::module("called-value-propagation<demand-driven>", |module, _, report| llume_points_to::demand_driven_propagation(module, report))
            .about("The same, only where the pointer comes from constants, tables and internal variables"),
        Pass::module("drop-uncalled", |module, options, report| llume_points_to::drop_uncalled(module, &options.builtins(module.context()), report))
            .about("List the callees, and drop the functions and table entries that no call can reach"),

        // Function passes
        Pass::function("lcssa", llume_flow::lcssa).about("Pass the values of loops out through phis"),
        Pass::function_with("licm", |module, options| llume_licm::ModuleFacts::with_builtins(module, options.builtins(module.context())), llume_licm::run)
            .about("Move code out of loops, and keep their memory in registers"),
        Pass::function("loop-rotate", llume_licm::loop_rotate).about("Move the tests of loops to their ends"),
        Pass::function("loop-simplify", llume_flow::loop_simplify).about("Give loops preheaders, own exits and one back edge"),
        Pass::function("mem2reg", llume_flow::mem2reg).about("Turn stack slots into SSA values"),
        Pass::function_with_builtins("instsimplify", llume_simplify::run)
            .about("Replace instructions by constants or by values that are already there"),
        Pass::function_with_builtins("dce", llume_simplify::remove_dead_code)
            .about("Remove instructions that nothing needs"),

        // Printers
        Pass::printer("aa-eval", printers::aa_eval::print).about("Count the answers to LLVM's alias queries"),
        Pass::printer("print<alias-analysis>", printers::alias_analysis::print).about("Print which accesses may overlap, and why"),
        Pass::printer("print<attributor>", printers::attributor::print).about("Print the callees of indirect calls, and why facts are missing"),
        Pass::printer("print<callgraph>", printers::call_graph::print).about("Print whom each function may call, also through pointers"),
        Pass::printer("print<callgraph-dot>", printers::call_graph::print_dot).about("Print the call graph for Graphviz"),
        Pass::printer("print<capture-tracking>", printers::capture_tracking::print).about("Print where pointers escape"),
        Pass::printer("print<loops>", printers::loops::print).about("Print the loops, and which blocks are sure to run"),
        Pass::printer("print<memory-builtins>", printers::memory_builtins::print).about("Print what calls allocate and free"),
        Pass::printer("print<memoryssa>", printers::memory_ssa::print).about("Print which write each load may see"),
        Pass::printer("print<points-to>", printers::points_to::print).about("Print what each value may point to"),
        Pass::printer("print<points-to-mod-ref>", printers::points_to::print_mod_ref).about("Print which objects and fields each function may modify and read"),
        Pass::printer("print<value-tracking>", printers::value_tracking::print).about("Print what is known of each value"),

        Pass::new("verify", Work::Verify).about("Check that the module is well formed"),
    ]
}

/// Every kind of change that the built-in passes can report.
pub fn actions() -> impl Iterator<Item = &'static llume_ir::Action> {
    [
        llume_memory_builtins::ACTIONS,
        llume_attributor::ACTIONS,
        llume_flow::ACTIONS,
        llume_licm::ACTIONS,
        llume_memory_opt::ACTIONS,
        llume_points_to::ACTIONS,
        llume_simplify::ACTIONS,
    ]
    .into_iter()
    .flatten()
    .copied()
}

/// Passes by name: the built-in ones, and any that are added.
#[derive(Clone, Debug)]
pub struct Registry {
    passes: Vec<Pass>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { passes: built_in() }
    }
}

impl Registry {
    /// Adds a pass, in place of any other of its name.
    pub fn add(&mut self, pass: Pass) -> &mut Self {
        self.passes.retain(|known| known.name() != pass.name());
        self.passes.push(pass);
        self
    }

    /// The pass with this name.
    pub fn find(&self, name: &str) -> Option<&Pass> {
        let named = |name| self.passes.iter().find(|pass| pass.name() == name);
        named(name).or_else(|| named(SYNONYMS.iter().find(|synonym| synonym.0 == name)?.1))
    }

    /// All passes.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }
}
