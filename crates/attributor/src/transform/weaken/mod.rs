//! Drops the attributes that LLVM makes false when it replaces a pointer by a global that the pointer is equal to.
//!
//! ```llvm
//! define void @count(ptr noalias %p) memory(argmem: readwrite) {
//!   %is_main = icmp eq ptr %p, @main_log
//!   br i1 %is_main, label %hit, label %done
//! hit:
//!   store i32 1, ptr %p                       ; LLVM makes this a store to @main_log, and keeps both attributes
//! ```
//!
//! The access is then no longer based on the parameter. LLVM may have done that to the input, and may do it to the output.
//! To drop a promise is always sound, so the two rules only differ in what they can afford to lose:
//!
//! - [`no_alias`]: a parameter loses `noalias` if it flows into a compare with a global's address.
//! - [`memory`]: a function may do to other memory what it does to its arguments' if such a compare might ever appear in it.

mod calls;
mod memory;
mod no_alias;

use llume_capture_tracking::may_hold_pointer;
use llume_flow::{GlobalUses, Site};
use llume_ir::{
    ArgId, Attr, AttrListId, AttrPosition, Components, Context, Func, GlobalId, Module, Place, Report,
};

use self::calls::Calls;
use super::actions::WEAKEN_PARAMETER;

/// The pass `weaken-attrs`: drops `noalias`, and widens `memory`, where a parameter may be compared with a global's address.
pub fn weaken_attributes(module: &mut Module, report: &mut Report) {
    weaken(module, &GlobalUses::new(module), report);
}

/// The same, for a caller that has the module's `uses` already.
pub(crate) fn weaken(module: &mut Module, uses: &GlobalUses, report: &mut Report) {
    let calls = Calls::new(module, uses);
    let (not_no_alias, mut too_narrow) = (no_alias::compared(&calls), memory::maybe_compared(&calls));
    // Where an argument is known to be compared, the call's own `memory` is at stake, even if the callee states none.
    too_narrow.arguments.extend(&not_no_alias.arguments);
    not_no_alias.edit(module, report, |cx, attrs, position| {
        cx.edit_attrs(attrs, AttrPosition::Param(position), |param| param.remove(Attr::NoAlias))
    });
    too_narrow.edit(module, report, |cx, attrs, _| {
        cx.edit_attrs(attrs, AttrPosition::Function, |set| set.set_memory(memory::widened(set.memory())))
    });
}

/// The parameters whose attributes allow their address to be looked at.
fn captured_params(f: Func<'_>) -> impl Iterator<Item = ArgId> {
    f.args().filter(move |&arg| {
        let attrs = f.arg_attrs(arg);
        may_hold_pointer(f.cx, f.type_of(arg))
            && !attrs.passes_copy()
            && attrs.captures().overall().contains(Components::ADDRESS)
    })
}

/// The parameters and call arguments that may be compared with a global. A rule edits their functions and calls.
#[derive(Default)]
struct Targets {
    params: Vec<(GlobalId, ArgId)>,
    /// Each with its position in the call.
    arguments: Vec<(Site, usize)>,
}

impl Targets {
    /// Changes the attributes of each function and call. `change` is also given the position of the pointer.
    ///
    /// No pass uses the attributes of a call in an `optnone` body, so those stay.
    fn edit(
        self,
        module: &mut Module,
        report: &mut Report,
        change: impl Fn(&Context, AttrListId, usize) -> AttrListId,
    ) {
        for (function, arg) in self.params {
            let cx = module.context_mut();
            let changed = cx.function(function).map(|old| change(cx, old.attrs, arg.index()));
            if let Some((new, old)) = changed.zip(cx.global_mut(function).as_function_mut())
                && new != old.attrs
            {
                old.attrs = new;
                report.did_at(&WEAKEN_PARAMETER, Place::Arg(function, arg));
            }
        }
        for ((caller, call), position) in self.arguments {
            if let Some((cx, body)) = module.body_mut(caller).filter(|(cx, _)| cx.may_optimize(caller)) {
                body.edit_call_site(call, |site| site.attrs = change(cx, site.attrs, position));
            }
        }
    }
}
