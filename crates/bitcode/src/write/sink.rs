//! The operands of a constant's or a node's record, before the things that they name have numbers.
//!
//! One function lists these operands. The survey calls it to learn what the record names, and the writer calls
//! it again to encode them, so the two cannot disagree.

use llume_ir::{BlockId, GlobalId, Metadata, TypeId, Value};

pub(super) trait ConstantSink {
    fn int(&mut self, _int: u64) {}
    fn ty(&mut self, ty: TypeId);
    fn value(&mut self, value: Value);
    fn basic_block(&mut self, _function: GlobalId, _block: BlockId) {}

    fn ints(&mut self, ints: impl IntoIterator<Item = u64>) {
        ints.into_iter().for_each(|int| self.int(int));
    }
}

pub(super) trait NodeSink {
    fn int(&mut self, _int: u64) {}
    /// One more than the id of the metadata, or zero for `null`.
    fn reference(&mut self, metadata: Metadata);

    /// The id of metadata that is not `null`.
    fn required(&mut self, metadata: Metadata) {
        self.reference(metadata);
    }
}
