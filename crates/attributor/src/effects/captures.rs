//! `captures(...)`: which components of each pointer node get out, and by which way.
//!
//! The facts are what the body shows, whatever its attributes state: a function that promises not to
//! capture a pointer may still keep a copy while it runs, and [`Access`](super::Access) must know.

use llume_ir::{Captures, Components, GlobalId};

use super::summary::pointers::{Action, Pass, PointerUse, Pointers, param_node};
use crate::program::{Call, Summaries};
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

impl Lattice for Captures {
    const BEST: Self = Self::NONE;

    fn meet(self, other: Self) -> Self {
        self | other
    }

    fn join(self, other: Self) -> Self {
        self & other
    }
}

pub(crate) struct Captured(pub Summaries<Pointers>);

/// What the callees of a call capture of an argument.
pub(super) fn by_callees(pass: &Pass, call: &Call, mut read: impl FnMut(Position) -> Captures) -> Captures {
    if pass.captures == Captures::NONE {
        return Captures::NONE;
    }
    let each = call.callees().iter().map(|&callee| read((callee, param_node(pass.param as usize)).into()));
    each.fold(Captures::NONE, |all, one| all | one) & pass.captures
}

/// What one use captures.
pub(crate) fn captured_by(
    used: &PointerUse,
    function: GlobalId,
    calls: &[Call],
    mut read: impl FnMut(Position) -> Captures,
) -> Captures {
    let widen = |part: Components| {
        if part.contains(Components::ADDRESS_IS_NULL) { part | Components::ADDRESS } else { part }
    };
    let out_of_bounds =
        |captures: Captures| Captures { other: widen(captures.other), returned: widen(captures.returned) };
    let captures = match used.action {
        Action::Touch(..) => Captures::NONE,
        Action::Capture(captures, _) => captures,
        Action::Flow(into, components) => read((function, into).into()) & Captures::both(components),
        Action::Pass(pass) => {
            let inside = by_callees(&pass, &calls[pass.call as usize], &mut read);
            let own = Captures { other: inside.other, returned: Components::NONE };
            match pass.result.filter(|_| !inside.returned.is_empty()) {
                Some(result) => {
                    own | out_of_bounds(read((function, result).into())) & Captures::both(inside.returned)
                }
                None => own,
            }
        }
    };
    if used.may_be_out_of_bounds { out_of_bounds(captures) } else { captures }
}

impl Attribute for Captured {
    type State = Captures;

    fn positions(&self, _: &Program, function: GlobalId) -> usize {
        self.0.get(function).map_or(0, |pointers| pointers.origins.len())
    }

    fn known(&self, _: &Program, _: Position) -> Captures {
        Captures::ALL
    }

    fn rules(&self, _: &Program, function: GlobalId) -> usize {
        self.0[function].uses.len()
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let used = &self.0[function].uses[rule];
        let at = (function, used.node);
        let calls = program.calls(function);
        match used.action {
            Action::Touch(..) => {}
            Action::Capture(_, reason) => {
                let captures = captured_by(used, function, calls, |_| Captures::ALL);
                update.lower(at, captures, update.at(used.inst, reason));
            }
            Action::Flow(..) => {
                let captures = captured_by(used, function, calls, |from| update.read::<Self>(from));
                update.pass_on(at, captures, update.at(used.inst, &reasons::FLOWS_ON));
            }
            // Of the pointers that came from outside, it only matters whether they are returned.
            Action::Pass(Pass { result: None, .. }) if used.node < param_node(0) => {}
            Action::Pass(pass) => {
                // First without the result, so that each loss names the fact that caused it.
                let alone = PointerUse { action: Action::Pass(Pass { result: None, ..pass }), ..*used };
                let captures = captured_by(&alone, function, calls, |from| update.read::<Self>(from));
                update.pass_on(at, captures, update.at(used.inst, &reasons::PASSED));
                if pass.result.is_some() {
                    let captures = captured_by(used, function, calls, |from| update.read::<Self>(from));
                    update.pass_on(at, captures, update.at(used.inst, &reasons::FLOWS_ON));
                }
            }
        }
    }
}
