//! The calls that may run a function, and so may repeat its attributes.

use std::cell::OnceCell;

use llume_flow::{CallSites, GlobalUses, Site};
use llume_ir::{Func, GlobalId, Module, TypeId};
use rustc_hash::{FxHashMap, FxHashSet};

/// A module's calls. Most modules need neither list, so each is made when it is first asked for.
pub(super) struct Calls<'a> {
    pub module: &'a Module,
    pub uses: &'a GlobalUses,
    direct: OnceCell<CallSites>,
    indirect_by_signature: OnceCell<FxHashMap<TypeId, Vec<Site>>>,
}

impl<'a> Calls<'a> {
    pub(super) fn new(module: &'a Module, uses: &'a GlobalUses) -> Self {
        Self { module, uses, direct: OnceCell::new(), indirect_by_signature: OnceCell::new() }
    }

    pub(super) fn direct(&self, callee: GlobalId) -> &[Site] {
        self.direct.get_or_init(|| CallSites::new(self.uses)).of(callee)
    }

    /// The direct calls of `callee`, and if it is exposed, the indirect ones of its signature. Many functions share those, so
    /// they are given only if the signature is not yet in `seen`, which it then joins.
    pub(super) fn all(&self, callee: Func, seen: &mut FxHashSet<TypeId>) -> impl Iterator<Item = Site> {
        let signature = callee.global().value_type;
        let by_signature =
            || self.indirect_by_signature.get_or_init(|| self.group_indirect()).get(&signature);
        let indirect =
            (self.uses.is_exposed(callee.id()) && seen.insert(signature)).then(by_signature).flatten();
        self.direct(callee.id()).iter().chain(indirect.into_iter().flatten()).copied()
    }

    fn group_indirect(&self) -> FxHashMap<TypeId, Vec<Site>> {
        let mut by_signature: FxHashMap<TypeId, Vec<Site>> = FxHashMap::default();
        for (function, body) in self.uses.bodies() {
            for &inst in body.indirect_calls() {
                if let Some(call) = self.module.func(function).and_then(|f| f.call(inst)) {
                    by_signature.entry(call.site.signature).or_default().push((function, inst));
                }
            }
        }
        by_signature
    }
}
