//! Lets [`explain`](llume_explain::explain) run a pipeline.

use llume_explain::Optimizer;
use llume_ir::{Context, Module, Report};
use llume_memory_builtins::Builtins;

use crate::{Pass, Pipeline, Verification};

impl Pipeline {
    /// The passes before the first `attributor`, and the others.
    fn halves(&self) -> (&[Pass], &[Pass]) {
        self.passes()
            .split_at(self.passes().iter().position(|pass| pass.base_name() == "attributor").unwrap_or(0))
    }

    fn run_unverified(&self, passes: &[Pass], module: &mut Module, report: &mut Report) {
        let mut part: Self = passes.iter().filter(|pass| pass.may_edit()).cloned().collect();
        (part.options, part.verification) = (self.options.clone(), Verification::Never);
        let mut builtins = Builtins::new(module.context());
        part.options.allocators.retain(|named| builtins.register_named(module.context(), named).is_ok());
        part.run_with(module, report, &mut ()).expect("only the verifier and printers can fail");
    }
}

impl Optimizer for Pipeline {
    fn canonicalize(&self, module: &mut Module) {
        self.run_unverified(self.halves().0, module, &mut Report::new());
    }

    fn optimize(&self, module: &mut Module, report: &mut Report) {
        self.run_unverified(self.halves().1, module, report);
    }

    fn builtins(&self, cx: &Context) -> Builtins {
        self.options.builtins(cx)
    }

    fn attributor_options(&self, cx: &Context) -> llume_attributor::Options {
        self.options.attributor(cx)
    }
}
