//! Finds the most that can be claimed consistently, for any attribute.
//!
//! Each fact has a known state, which holds whatever happens, and an assumed one, which starts
//! optimistic. An attribute's *rules* are small: each reads a few facts and lowers one. Reading an
//! assumption records the dependence, and the rule runs again when the assumption changes. When no
//! rule is left to run, the assumptions justify each other, and they hold by induction on the
//! length of an execution. Rules are monotone and lattices finite, so there is no round limit, and
//! the result is the greatest fixpoint whatever the order.
//!
//! Attributes are solved in *stages*. Those of one stage may read each other; a later stage, and
//! the summaries made for it, see the earlier ones as settled. Where facts go only from callees to
//! callers, a stage solves the call graph's SCCs bottom-up, and those that do not reach each other side by side.

mod causes;
mod facts;
mod lattice;
mod stage;
mod update;
mod worklist;

use llume_ir::GlobalId;

pub(crate) use self::facts::Facts;
pub use self::lattice::Lattice;
pub(crate) use self::stage::{Stage, solve_alone};
pub use self::update::Update;
use crate::Program;

/// What a fact is about: one of the places that its attribute numbers in a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The function.
    pub function: GlobalId,
    /// Which of the function's positions.
    pub index: u32,
}

/// The only position of an attribute that is about whole functions.
impl From<GlobalId> for Position {
    fn from(function: GlobalId) -> Self {
        Self { function, index: 0 }
    }
}

impl From<(GlobalId, u32)> for Position {
    fn from((function, index): (GlobalId, u32)) -> Self {
        Self { function, index }
    }
}

/// A kind of fact, with the rules that take it away.
pub trait Attribute: Sized + 'static {
    /// What can be claimed of one position.
    type State: Lattice;

    /// How many positions `function` has facts for.
    fn positions(&self, _program: &Program, _function: GlobalId) -> usize {
        1
    }

    /// What holds without any deduction.
    fn known(&self, program: &Program, at: Position) -> Self::State;

    /// What is assumed at first, besides what is known: by default everything where the function's
    /// body is [analysed](Program::is_analysed), and nothing elsewhere.
    fn assumed(&self, program: &Program, at: Position) -> Option<Self::State> {
        program.is_analysed(at.function).then_some(Self::State::BEST)
    }

    /// How many rules an analysed function has.
    fn rules(&self, program: &Program, function: GlobalId) -> usize;

    /// Runs one of the rules of `update.function()`. The less it reads, the less it may claim.
    fn apply(&self, program: &Program, rule: usize, update: &mut Update<Self>);
}
