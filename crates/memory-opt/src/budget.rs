//! The limit that keeps a pass's work on one body linear in the size of the body.

use llume_ir::{Action, Body, Place, Report, Step};

llume_ir::reasons! {
    OVER_BUDGET "memory-budget" "the function has too many accesses and basic blocks to follow every one",
        "split the function";
}

/// Small bodies get this many steps on top of their share.
const LEAST_STEPS: usize = 4096;

/// The steps that are left.
pub(crate) struct Budget(usize);

impl Budget {
    pub(crate) fn new(body: &Body, steps_per_instruction: usize) -> Self {
        Self(steps_per_instruction * body.inst_capacity() + LEAST_STEPS)
    }

    /// Takes `steps` off. Fails, now and from now on, if there are not as many.
    pub(crate) fn spend(&mut self, steps: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(steps);
        (self.0 > 0).then_some(())
    }

    pub(crate) fn report_if_spent(&self, action: &'static Action, body: &Body, report: &mut Report) {
        if self.0 == 0 {
            report_spent(action, body, report);
        }
    }
}

/// Reports that changes of one kind may have been missed in a body because a budget ran out.
pub(crate) fn report_spent(action: &'static Action, body: &Body, report: &mut Report) {
    let place = Place::Global(body.function());
    report.missed_at(action, place, || vec![Step::new(place, &OVER_BUDGET)]);
}
