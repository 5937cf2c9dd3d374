//! Places in a module, for messages and remarks.

use crate::{ArgId, BlockId, GlobalId, InstId, MdId};

/// A place in a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// The module as a whole.
    Module,
    /// A global, or the header of a function.
    Global(GlobalId),
    /// An argument of a function.
    Arg(GlobalId, ArgId),
    /// A block of a function.
    Block(GlobalId, BlockId),
    /// An instruction of a function.
    Inst(GlobalId, InstId),
    /// A metadata node.
    Metadata(MdId),
}

impl Place {
    /// The global that this place is, or is in.
    pub fn global(self) -> Option<GlobalId> {
        match self {
            Self::Global(id) | Self::Arg(id, _) | Self::Block(id, _) | Self::Inst(id, _) => Some(id),
            Self::Module | Self::Metadata(_) => None,
        }
    }
}
