//! The first stage of deduction: which code can run, and whether functions return, unwind or recurse. One attribute a file.

mod flag;
mod no_recurse;
mod no_return;
mod no_unwind;
mod reached;

pub(crate) use flag::Flag;
pub(crate) use no_recurse::NoRecurse;
pub(crate) use no_return::NoReturn;
pub(crate) use no_unwind::NoUnwind;
pub(crate) use reached::Unreached;
