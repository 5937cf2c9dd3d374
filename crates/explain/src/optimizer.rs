//! The passes whose missed optimizations are explained.

use llume_ir::{Context, Module, Report};
use llume_memory_builtins::Builtins;

/// A pipeline in two halves. Questions about attributes are answered between them.
pub trait Optimizer {
    /// Runs the passes that come before the attributor, such as `mem2reg` and `loop-rotate`.
    fn canonicalize(&self, module: &mut Module);

    /// Runs the attributor and the passes after it, which tell `report` what they miss.
    fn optimize(&self, module: &mut Module, report: &mut Report);

    /// A clone of the canonicalized `module` after all the passes of a real build, if those are more than
    /// [`optimize`](Self::optimize) runs. What they remove is not reported.
    fn optimize_fully(&self, _module: &Module) -> Option<Module> {
        None
    }

    /// The settings with which the attributor runs.
    fn attributor_options(&self, cx: &Context) -> llume_attributor::Options {
        let mut options = llume_attributor::Options::default();
        options.builtins = Some(self.builtins(cx));
        options
    }

    /// The allocators and library functions that the passes know.
    fn builtins(&self, cx: &Context) -> Builtins {
        Builtins::new(cx)
    }
}

/// The passes `mem2reg`, `loop-rotate`, `attributor` and `licm`, with their default settings.
#[derive(Clone, Copy, Debug, Default)]
pub struct CorePasses;

impl Optimizer for CorePasses {
    fn canonicalize(&self, module: &mut Module) {
        module.run_on_bodies(&mut Report::new(), |cx, body, report| {
            llume_flow::mem2reg(cx, body, report);
            llume_licm::loop_rotate(cx, body, report);
        });
    }

    fn optimize(&self, module: &mut Module, report: &mut Report) {
        llume_attributor::run(module, &self.attributor_options(module.context()), report);
        llume_licm::run_on_module(module, report);
    }
}
