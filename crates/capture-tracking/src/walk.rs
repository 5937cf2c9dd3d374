//! Follows one pointer forwards to the uses that let it out.

use std::ops::ControlFlow;

use llume_ir::{Components, Func, InstId, Use, Value};
use rustc_hash::FxHashMap;

use crate::classify::pass_back;
use crate::{Link, Way, classify_use};

/// A use that lets something of a pointer out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Escape {
    /// The use, of the pointer or of a value that is based on it.
    pub at: Use,
    /// What happens there.
    pub how: Way,
    /// What gets out of the pointer.
    pub components: Components,
    /// How the operand stands to the pointer.
    pub link: Link,
}

/// What the paths from the pointer to a value have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Path {
    flows: Components,
    link: Link,
    keeps_null: bool,
}

/// Scratch space for walks, which also remembers how the last one got to each value.
#[derive(Debug, Default)]
pub(crate) struct Walker {
    reached: FxHashMap<InstId, (Path, Value)>,
    work: Vec<(Value, Path)>,
    /// The uses that all walks have looked at.
    pub steps: usize,
}

impl Walker {
    /// Shows `found` every escape, those that are fewer steps from `pointer` first. One that several paths
    /// lead to may come again, with more components or a weaker link.
    pub(crate) fn walk<B>(
        &mut self,
        func: Func,
        pointer: Value,
        mut found: impl FnMut(Escape) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Clearing takes time in proportion to the capacity, which one long walk would leave large.
        self.reached.clear();
        self.reached.shrink_to(32);
        self.work.clear();
        self.work.push((pointer, Path { flows: Components::ALL, link: Link::Same, keeps_null: true }));
        let mut next = 0;
        while let Some(&(value, path)) = self.work.get(next) {
            next += 1;
            for used in func.uses(value) {
                self.steps += 1;
                let effect = classify_use(func, used);
                let components = pass_back(effect.captured | effect.returned, path.flows, path.keeps_null);
                if !components.is_empty() {
                    found(Escape { at: used, how: effect.how, components, link: path.link })?;
                }
                let onward = Path {
                    flows: path.flows & effect.flows,
                    link: path.link.max(effect.link),
                    keeps_null: path.keeps_null && effect.link.keeps_null(),
                };
                if !onward.flows.is_empty() {
                    self.reach(used.user, value, onward);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn reach(&mut self, inst: InstId, from: Value, path: Path) {
        let Some((known, _)) = self.reached.get_mut(&inst) else {
            self.reached.insert(inst, (path, from));
            return self.work.push((inst.into(), path));
        };
        let joined = Path {
            flows: known.flows | path.flows,
            link: known.link.max(path.link),
            keeps_null: known.keeps_null && path.keeps_null,
        };
        if std::mem::replace(known, joined) != joined {
            self.work.push((inst.into(), joined));
        }
    }

    /// The instructions by which the last walk came from `pointer` to `value`, in that order.
    pub(crate) fn trail(&self, pointer: Value, mut value: Value) -> Vec<InstId> {
        let mut trail = Vec::new();
        while let Some(inst) = value.as_inst().filter(|_| value != pointer) {
            let Some(&(_, from)) = self.reached.get(&inst) else { break };
            trail.push(inst);
            value = from;
        }
        trail.reverse();
        trail
    }
}
