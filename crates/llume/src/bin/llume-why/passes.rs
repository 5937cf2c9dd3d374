//! The passes that are explained, and the pipeline `default` that they stand for.

use llume::explain::Optimizer;
use llume::ir::{Context, Module, Report};
use llume::memory_builtins::Builtins;
use llume::{Options, Pipeline};

/// Findings speak of the program as it was written, so none of these changes a signature or merges stack slots.
const EXPLAINED: &str =
    "mem2reg,instsimplify,loop-rotate,attributor<thorough>,instsimplify,licm,instsimplify,dce";
/// These move code to other functions or change how it is reached, which would hide it from the search for what is left.
const MOVING_CODE: [&str; 4] =
    ["specialize", "rel-lookup-table-converter", "split-slow-paths", "calling-conventions"];

pub(crate) struct Passes {
    explained: Pipeline,
    /// The passes of `default` after those that it has in common with the start of `explained`.
    rest_of_default: Pipeline,
}

impl Passes {
    pub(crate) fn new(options: Options) -> Self {
        let [mut explained, default] =
            [EXPLAINED, "default"].map(|text| Pipeline::parse(text).expect("they are built in"));
        let default = default.passes().iter().filter(|pass| !MOVING_CODE.contains(&pass.name()));
        let canonicalizing = explained.passes().iter().take_while(|pass| pass.base_name() != "attributor");
        let common = canonicalizing.zip(default.clone()).take_while(|(a, b)| a.name() == b.name()).count();
        let mut rest_of_default: Pipeline = default.skip(common).cloned().collect();
        (explained.options, rest_of_default.options) = (options.clone(), options);
        Self { explained, rest_of_default }
    }

    pub(crate) fn options(&self) -> &Options {
        &self.explained.options
    }
}

impl Optimizer for Passes {
    fn canonicalize(&self, module: &mut Module) {
        self.explained.canonicalize(module);
    }

    fn optimize(&self, module: &mut Module, report: &mut Report) {
        self.explained.optimize(module, report);
    }

    fn optimize_fully(&self, module: &Module) -> Option<Module> {
        let mut clone = module.clone();
        self.rest_of_default.canonicalize(&mut clone);
        self.rest_of_default.optimize(&mut clone, &mut Report::new());
        Some(clone)
    }

    fn builtins(&self, cx: &Context) -> Builtins {
        self.explained.builtins(cx)
    }

    fn attributor_options(&self, cx: &Context) -> llume::attributor::Options {
        self.explained.attributor_options(cx)
    }
}
