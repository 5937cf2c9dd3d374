//! Where the parts of a module are in its text.

use llume_ir::{GlobalId, Id, MdId, Place, Table};

use super::error::Span;

/// The offsets of the parameters of a function, which are mostly few.
pub(super) type Offsets = smallvec::SmallVec<[u32; 4]>;

/// Where the parts of a module were in the text that it was read from. It takes 4 bytes an instruction.
#[derive(Debug, Default)]
pub struct SourceMap {
    pub(super) globals: Table<GlobalId, GlobalSource>,
    pub(super) nodes: Table<MdId, u32>,
}

#[derive(Debug, Default)]
pub(super) struct GlobalSource {
    pub(super) name: u32,
    pub(super) params: Offsets,
    pub(super) body: BodySource,
}

#[derive(Debug, Default)]
pub(super) struct BodySource {
    pub(super) insts: Box<[u32]>,
    pub(super) blocks: Box<[BlockSource]>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BlockSource {
    pub(super) offset: u32,
    /// The number that it has in the text, unless it has a name.
    pub(super) number: Option<u32>,
}

impl SourceMap {
    /// The first token of `place` in `text`, which is what the module was read from. For a global, that is
    /// its name. What a pass has added has no span, and nor has a node that is written without a number.
    pub fn span(&self, text: impl AsRef<[u8]>, place: Place) -> Option<Span> {
        Some(Span::of_token(text.as_ref(), self.offset(place)?))
    }

    /// Where that span starts. This counts no lines, and so takes constant time.
    pub fn offset(&self, place: Place) -> Option<usize> {
        let offset = match place {
            Place::Global(id) => self.globals.get(id)?.name,
            Place::Arg(id, arg) => *self.globals.get(id)?.params.get(arg.index())?,
            Place::Block(id, block) => self.globals.get(id)?.body.blocks.get(block.index())?.offset,
            Place::Inst(id, inst) => *self.globals.get(id)?.body.insts.get(inst.index())?,
            Place::Metadata(id) => *self.nodes.get(id)?,
            _ => return None,
        };
        Some(offset as usize)
    }
}
