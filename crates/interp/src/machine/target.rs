//! What a call runs.

use std::rc::Rc;

use llume_ir::{GlobalId, InstId};

use crate::code::Code;
use crate::contract::Contract;
use crate::library::Model;

pub(crate) enum Definition {
    Code(Rc<Code>),
    Library(Model),
}

/// A function as one call site sees it.
pub(crate) struct Target {
    pub(crate) function: GlobalId,
    pub(crate) contract: Contract,
    pub(crate) definition: Definition,
}

/// A call instruction and the function that it is in.
pub(crate) type Site = (GlobalId, InstId);
