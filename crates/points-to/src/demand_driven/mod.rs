//! The callees of indirect calls, by a demand-driven analysis that is cheap enough to run with every pass.
//!
//! **What it proves.** That a call runs one of a few functions, all of the call's type.
//!
//! **The algorithm** is demand-driven inclusion (Heintze and Tardieu, 2001): only the values that a called pointer
//! comes from get constraints. [`search`] follows them backwards.
//!
//! **Why that is sound.** A value has a set only if every one of its sources is in sight. So it needs no model of a
//! library, and only the Language Reference: a load through a pointer that is based on null is undefined.
//!
//! **When it gives up.** At a pointer that comes from the stack, the heap, an integer or code outside the module.

mod search;

use std::collections::BTreeMap;

use llume_flow::GlobalUses;
use llume_ir::{Func, GlobalId, InstId, Module};

use crate::Site;

/// The callees of those indirect calls whose pointers come from constants, constant tables and internal variables whose
/// address is not taken, or that have proved `!callees`. It borrows nothing, and holds until
/// a function pointer gets a new way to flow.
#[derive(Debug)]
pub struct DemandDrivenCallees {
    pub(crate) sets: BTreeMap<Site, Box<[GlobalId]>>,
}

impl DemandDrivenCallees {
    /// Follows the function pointers of a module.
    pub fn new(module: &Module) -> Self {
        Self::from_uses(module, &GlobalUses::new(module))
    }

    /// The same, for a caller that has the module's `uses` already.
    pub fn from_uses(module: &Module, uses: &GlobalUses) -> Self {
        let bodies = uses.bodies().filter(|&(function, _)| module.context().is_analysable(function));
        let calls: Vec<Site> = bodies
            .flat_map(|(function, body)| {
                body.indirect_calls().iter().map(move |&inst| Site { function, inst })
            })
            .collect();
        let mut found = search::functions_called(module, uses, &calls);
        let smallest_set = |&site: &Site| {
            let func = module.func(site.function)?;
            let listed = func.listed_callees(site.inst).map(Vec::from_iter);
            let sets = [found.remove(&site), listed].into_iter().flatten();
            Some((site, sets.filter_map(|set| if_all_fit(func, site.inst, set)).min_by_key(|set| set.len())?))
        };
        Self { sets: calls.iter().filter_map(smallest_set).collect() }
    }

    /// The functions that an indirect call in `function` may run, in the module's order, if they are
    /// all known. There is at least one, and each has the call's signature and convention.
    pub fn of(&self, function: GlobalId, call: InstId) -> Option<&[GlobalId]> {
        self.sets.get(&Site { function, inst: call }).map(|set| &set[..])
    }
}

/// `callees` in order, if there are some and each has the call's type and convention.
fn if_all_fit(func: Func, call: InstId, mut callees: Vec<GlobalId>) -> Option<Box<[GlobalId]>> {
    let call = func.call(call)?;
    callees.sort_unstable();
    callees.dedup();
    (!callees.is_empty() && callees.iter().all(|&callee| call.fits(callee))).then(|| callees.into())
}
