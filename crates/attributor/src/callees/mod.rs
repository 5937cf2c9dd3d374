//! Who can call whom: the possible callees of indirect calls, and the functions whose callers are
//! all in sight.
//!
//! A call's `!callees`, which the points-to analysis writes, gives its set. So that the attributor is of use without
//! that analysis, a function pointer is also followed backwards from the call, through everything whose every source
//! can be seen (see [`flows`]). A call whose pointer may come from anywhere else has no set. It can
//! still reach only code outside the module and the functions with unknown callers.

mod flows;

use llume_flow::GlobalUses;
use llume_ir::{Func, GlobalId, InstId, Module, Table};
use rustc_hash::FxHashMap;

use crate::analysable::deducible_functions;

/// The callees of a module's indirect calls. It borrows nothing, and holds until a function pointer
/// gets a new way to flow.
#[derive(Debug)]
pub struct Callees {
    /// The functions from whose bodies facts are drawn.
    pub(crate) analysed: Table<GlobalId, bool>,
    /// Those of them that are internal, and whose every use is a plain call by name.
    pub(crate) has_known_callers: Table<GlobalId, bool>,
    sets: FxHashMap<(GlobalId, InstId), Box<[GlobalId]>>,
}

impl Callees {
    /// Follows the function pointers of a module.
    pub fn new(module: &Module) -> Self {
        Self::from_uses(module, &GlobalUses::new(module))
    }

    pub(crate) fn from_uses(module: &Module, uses: &GlobalUses) -> Self {
        let analysed = deducible_functions(module);
        let mut is_exposed: Table<GlobalId, bool> = analysed.ids().map(|id| uses.is_exposed(id)).collect();
        for (_, body) in uses.bodies().filter(|&(function, _)| !analysed[function]) {
            body.followed().for_each(|(global, _)| is_exposed[global] = true);
        }
        let has_known_callers = analysed.iter().map(|(id, &analysed)| analysed && !is_exposed[id]).collect();
        let mut sets = flows::resolve(module, uses, &analysed, is_exposed);
        for func in module.funcs().filter(|func| analysed[func.id()]) {
            for &call in uses.of_body(func.id()).map_or(&[][..], |body| body.indirect_calls()) {
                if let Some(listed) = listed_callees(func, call)
                    && sets.get(&(func.id(), call)).is_none_or(|found| listed.len() < found.len())
                {
                    sets.insert((func.id(), call), listed);
                }
            }
        }
        Self { analysed, has_known_callers, sets }
    }

    /// The functions that an indirect call in `function` may run, in the module's order, if they are
    /// all known. There is at least one, and each has the call's signature and convention.
    pub fn of(&self, function: GlobalId, call: InstId) -> Option<&[GlobalId]> {
        self.sets.get(&(function, call)).map(|set| &set[..])
    }
}

/// The callees that `!callees` lists for a call, if there are some and each has the call's type and convention.
fn listed_callees(func: Func, call: InstId) -> Option<Box<[GlobalId]>> {
    let site = func.call(call)?;
    let mut listed: Vec<_> = func.listed_callees(call)?.collect();
    listed.sort_unstable();
    listed.dedup();
    (!listed.is_empty() && listed.iter().all(|&callee| site.fits(callee))).then(|| listed.into())
}
