//! The second stage of deduction: what functions do to memory, to other threads and with their pointers. One attribute a
//! file, over the summaries in [`summary`].

mod access;
mod captures;
mod memory;
mod no_alias;
mod no_free;
mod no_sync;
mod result_source;
mod returned;
mod sharing;
mod silent;
pub(crate) mod summary;
mod will_return;

pub(crate) use access::Access;
pub(crate) use captures::Captured;
pub(crate) use memory::Memory;
pub(crate) use no_alias::NoAlias;
pub(crate) use no_free::NoFree;
pub(crate) use no_sync::NoSync;
pub(crate) use result_source::{ResultSource, Sources};
pub(crate) use returned::{Returned, SameAs};
pub(crate) use silent::Silent;
pub(crate) use will_return::WillReturn;
