//! What a function's result may point to. If that is only new objects, the result is `noalias`.

use llume_ir::{Attr, AttrPosition, Components, GlobalId, Place, Step};

use super::Captured;
use super::summary::pointers::{CONSTANT, GLOBAL, Origin, Pointers};
use crate::program::{Call, Summaries};
use crate::solver::Facts;
use crate::{Attribute, Lattice, Position, Program, Update, reasons};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(crate) struct Sources: u8 {
        /// An object that was allocated during the call, and to which there is no other pointer.
        const FRESH = 1;
        const ARGUMENT = 1 << 1;
        const CONSTANT = 1 << 2;
        const GLOBAL = 1 << 3;
        /// The function's own frame, which is gone by then.
        const FRAME = 1 << 4;
        const UNKNOWN = 1 << 5;
    }
}

impl Lattice for Sources {
    const BEST: Self = Self::empty();

    fn meet(self, other: Self) -> Self {
        self | other
    }

    fn join(self, other: Self) -> Self {
        self & other
    }
}

pub(crate) struct ResultSource(pub Summaries<Pointers>);

impl ResultSource {
    pub(crate) fn is_fresh(call: &Call, facts: &Facts) -> bool {
        call.callees().iter().all(|&callee| facts.get::<Self>(callee).implies(Sources::FRESH))
    }

    pub(crate) fn may_be_argument(call: &Call, facts: &Facts) -> bool {
        call.callees().iter().any(|&callee| facts.get::<Self>(callee).contains(Sources::ARGUMENT))
    }

    pub(super) fn of_call<A: Attribute>(call: &Call, update: &mut Update<A>) -> Sources {
        call.callees().iter().fold(Sources::empty(), |all, &callee| all | update.read::<Self>(callee))
    }
}

impl Attribute for ResultSource {
    type State = Sources;

    fn known(&self, program: &Program, at: Position) -> Sources {
        let is_fresh = program.cx().function_attrs(at.function, AttrPosition::Result).has(Attr::NoAlias);
        if is_fresh { Sources::FRESH } else { Sources::all() }
    }

    fn rules(&self, program: &Program, function: GlobalId) -> usize {
        let is_void = program.func(function).result_type() == llume_ir::TypeId::VOID;
        if is_void { 0 } else { self.0[function].sources.len() }
    }

    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>) {
        let function = update.function();
        let pointers = &self.0[function];
        let node = pointers.sources[rule];
        let captures = update.read::<Captured>((function, node));
        let origin = pointers.origins[node as usize];
        let is_local = match origin {
            Origin::Param(param) => program.param_attrs(function, param as usize).passes_copy(),
            _ => origin == Origin::Alloca,
        };
        // A local that escapes may come back as an unknown pointer.
        let comes_back = is_local
            && captures.other.intersects(Components::PROVENANCE)
            && update.read::<Self>(function).contains(Sources::UNKNOWN);
        if captures.returned.is_empty() && !comes_back {
            return;
        }
        let mut sources = match origin {
            Origin::Shared if node == CONSTANT => Sources::CONSTANT,
            Origin::Shared if node == GLOBAL => Sources::GLOBAL,
            Origin::Shared | Origin::Merge => Sources::UNKNOWN,
            Origin::Param(_) if is_local => Sources::FRAME,
            Origin::Param(_) => Sources::ARGUMENT,
            Origin::Alloca => Sources::FRAME,
            Origin::Fresh(_) => Sources::FRESH,
            // What the callee hands back of its arguments has flowed into this node from theirs.
            Origin::Result(call) => {
                Self::of_call(&program.calls(function)[call as usize], update)
                    - Sources::ARGUMENT
                    - Sources::FRAME
            }
        };
        if sources.contains(Sources::FRESH) && captures.other.intersects(Components::PROVENANCE) {
            update.read::<Captured>((function, node));
            sources |= Sources::UNKNOWN;
        }
        update.pass_on(function, sources, Step::new(Place::Global(function), &reasons::NOT_FRESH));
    }
}
