//! The abstract attributes, one a file.

mod access;
mod align;
mod captures;
mod dereferenceable;
mod edges;
mod memory;
mod no_alias;
mod no_free;
mod no_recurse;
mod no_return;
mod no_sync;
mod no_undef;
mod no_unwind;
mod non_null;
mod range;
mod reached;
mod required;
mod result_source;
mod returned;
mod silent;
mod will_return;

pub(crate) use access::Access;
pub(crate) use align::Aligned;
pub(crate) use captures::{Captured, captured_by};
pub(crate) use dereferenceable::{Dereferenceable, Extent, Lifetime};
pub(crate) use memory::Memory;
pub(crate) use no_alias::NoAlias;
pub(crate) use no_free::NoFree;
pub(crate) use no_recurse::NoRecurse;
pub(crate) use no_return::NoReturn;
pub(crate) use no_sync::NoSync;
pub(crate) use no_undef::NoUndef;
pub(crate) use no_unwind::NoUnwind;
pub(crate) use non_null::NonNull;
pub(crate) use range::{InRange, Interval};
pub(crate) use reached::Unreached;
pub(crate) use required::{Required, RequiredOnReturn};
pub(crate) use result_source::{ResultSource, Sources};
pub(crate) use returned::{Returned, SameAs};
pub(crate) use silent::Silent;
pub(crate) use will_return::WillReturn;

use llume_ir::{GlobalId, Reason};

use crate::solver::Facts;
use crate::summary::{Call, Promises};
use crate::{Attribute, Program, Update, reasons};

/// An attribute of whole functions that a call has if it is promised, or if every callee has it.
pub(crate) trait Flag: Attribute<State = bool> {
    const PROMISE: Promises;

    fn is_stated(program: &Program, function: GlobalId) -> bool {
        Promises::of_function(program, function).contains(Self::PROMISE)
    }

    fn is_assumed_of<A: Attribute>(call: &Call, update: &mut Update<A>) -> bool {
        call.promises.contains(Self::PROMISE)
            || !call.callees().is_empty() && call.callees().iter().all(|&callee| update.read::<Self>(callee))
    }

    fn holds_of(call: &Call, facts: &Facts) -> bool {
        call.promises.contains(Self::PROMISE)
            || !call.callees().is_empty() && call.callees().iter().all(|&callee| facts.get::<Self>(callee))
    }

    /// Takes `A` away from the rule's function unless the call has this attribute.
    fn require<A: Attribute<State = bool>>(call: &Call, update: &mut Update<A>, reason: &'static Reason) {
        let function = update.function();
        if update.is_settled(function) || Self::is_assumed_of(call, update) {
            return;
        }
        if call.callees().is_empty() {
            update.lower(function, false, update.at(call.inst, &reasons::UNKNOWN_CALLEE));
        } else {
            update.pass_on(function, false, update.at(call.inst, reason));
        }
    }
}
