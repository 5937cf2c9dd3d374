//! The bookkeeping for threads: who runs next, what happens before what, and which accesses race.
//!
//! Nothing here knows of frames or of the library. The machine asks and tells.

mod clock;
mod history;
mod scheduler;

pub(crate) use clock::{Epoch, ThreadClocks, ThreadIndex};
pub(crate) use history::{History, Record};
pub(crate) use scheduler::{Scheduler, Wait};
