//! The objects that a pointer may be based on, through phis and selects.

use llume_ir::{Func, InstId, Op, Value};

use crate::bases::Bases;
use crate::solver::{Facts, Rules};
use crate::{Objects, ValueTracker};

fn as_merge(f: Func<'_>, value: Value) -> Option<InstId> {
    value.as_inst().filter(|&inst| matches!(f.op(inst), Op::Phi | Op::Select))
}

fn choices(f: Func<'_>, merge: InstId) -> impl Iterator<Item = Value> {
    let operands = &f.body.operands(merge)[usize::from(f.op(merge) == Op::Select)..];
    operands.iter().copied().filter(|operand| operand.as_block().is_none())
}

struct ObjectRules<'t, 'a> {
    f: Func<'a>,
    bases: &'t mut Bases,
}

impl Rules for ObjectRules<'_, '_> {
    type Fact = Option<Objects>;

    fn inputs(&mut self, inst: InstId, out: &mut Vec<InstId>) {
        let f = self.f;
        out.extend(choices(f, inst).filter_map(|choice| as_merge(f, self.bases.origin(f, choice).root)));
    }

    fn optimistic(&self, _: InstId) -> Self::Fact {
        Some(Objects::NONE)
    }

    fn pessimistic(&self, _: InstId) -> Self::Fact {
        None
    }

    fn evaluate(&mut self, inst: InstId, facts: &Facts<Self::Fact>) -> Self::Fact {
        let f = self.f;
        choices(f, inst).try_fold(Objects::NONE, |all, choice| {
            let root = self.bases.origin(f, choice).root;
            match as_merge(f, root) {
                Some(merge) => all.with(&facts.of(merge)?),
                None => all.with(&[root]),
            }
        })
    }

    fn weaken(&self, _: InstId, old: Self::Fact, new: Self::Fact, _: u32) -> Self::Fact {
        old?.with(&new?)
    }
}

/// Provenance.
impl ValueTracker<'_> {
    /// The pointer that `pointer` is based on: past offsets, casts, aliases, calls that return an
    /// argument, and the phis and selects whose inputs all lead to one object.
    pub fn underlying_object(&mut self, pointer: Value) -> Value {
        let root = self.origin(pointer).root;
        match as_merge(self.f, root).and_then(|_| self.underlying_objects(root)).as_deref() {
            Some(&[only]) => only,
            _ => root,
        }
    }

    /// The pointers that `pointer` may be based on, unless they are more than [`Objects::CAPACITY`].
    ///
    /// If there are several, an instruction among them may stand for its result in an earlier iteration
    /// of a loop.
    pub fn underlying_objects(&mut self, pointer: Value) -> Option<Objects> {
        let (f, root) = (self.f, self.origin(pointer).root);
        match as_merge(f, root) {
            Some(merge) => self.objects.solve(f.body, merge, &mut ObjectRules { f, bases: &mut self.bases }),
            None => Objects::NONE.with(&[root]),
        }
    }
}
