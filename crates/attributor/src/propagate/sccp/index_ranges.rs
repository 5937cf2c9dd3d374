//! The ranges of the variable indices of `getelementptr`s, from value tracking.
//!
//! They depend on nothing but the body, so another thread can find them before the solver asks.

use std::ops::Range;
use std::sync::OnceLock;

use llume_flow::Flow;
use llume_ir::{Func, InstId, Op, Value};
use llume_value_tracking::ValueTracker;
use rustc_hash::FxHashMap;

/// The least and the most that an index can be.
pub(super) type Bounds = (i128, i128);
pub(super) const UNBOUNDED: Bounds = (i128::MIN, i128::MAX);

/// Where a `getelementptr` starts. Ranges are found for all of one kind in a function at once.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Root {
    /// At an `alloca` or an internal variable, through a few other `getelementptr`s. The solver is likely to ask.
    Variable,
    /// At the result of a call, which may be an allocation.
    Call,
    /// These seldom point into a known object.
    Elsewhere,
}

impl Root {
    /// `None` for an address that is never tracked: a test of the global alone, looser than
    /// `ModuleInfo::tracked_initializer`.
    fn of(f: Func, gep: InstId) -> Option<Self> {
        const MOST_STEPS: usize = 8;
        let base = |value: &Value| {
            value.as_inst().filter(|&it| matches!(f.op(it), Op::Gep(_))).map(|it| f.operands(it)[0])
        };
        let root = std::iter::successors(Some(gep.into()), base).take(MOST_STEPS).last()?;
        if root.is_constant() {
            let global = f.cx.global(f.cx.strip_constant_offsets(root).base.as_global()?);
            return (global.linkage.is_local() && !global.as_variable()?.is_constant)
                .then_some(Self::Variable);
        }
        Some(match root.as_inst().map(|inst| f.op(inst)) {
            Some(Op::Alloca(_)) => Self::Variable,
            Some(Op::Call(_)) => Self::Call,
            _ => Self::Elsewhere,
        })
    }
}

/// By `getelementptr` and index.
type BoundsOfIndices = FxHashMap<(InstId, Value), Bounds>;

/// The ranges in the functions among a range of globals, each found when it is first needed.
pub(super) struct IndexRanges {
    first: usize,
    by_root: Vec<OnceLock<Box<[OnceLock<BoundsOfIndices>; 3]>>>,
}

impl IndexRanges {
    pub(super) fn new(globals: Range<usize>) -> Self {
        Self { first: globals.start, by_root: globals.map(|_| OnceLock::new()).collect() }
    }

    /// The range of one variable `index` of `gep`.
    pub(super) fn of(&self, f: Func, gep: InstId, index: Value) -> Bounds {
        Root::of(f, gep).and_then(|root| self.find(f, root).get(&(gep, index)).copied()).unwrap_or(UNBOUNDED)
    }

    /// Finds the ranges in a function that the solver is likely to ask for.
    pub(super) fn find_ahead(&self, f: Func) {
        self.find(f, Root::Variable);
    }

    /// Asks for all at once, as what a tracker finds in a cycle of phis depends on where it is first asked.
    fn find(&self, f: Func, root: Root) -> &BoundsOfIndices {
        self.by_root[f.id().index() - self.first].get_or_init(Box::default)[root as usize].get_or_init(|| {
            let flow = Flow::new(f);
            let (mut values, mut bounds) = (ValueTracker::new(&flow), FxHashMap::default());
            for gep in f.all_insts().filter(|&inst| matches!(f.op(inst), Op::Gep(_))) {
                let indices = f.operands(gep)[1..].iter();
                for &index in indices.filter(|index| index.is_local() && Root::of(f, gep) == Some(root)) {
                    let facts = values.facts_at(index, gep);
                    bounds.extend(facts.map(|facts| ((gep, index), facts.range().signed_bounds())));
                }
            }
            bounds
        })
    }
}
