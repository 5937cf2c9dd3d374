//! What a linker's helper needs to know of a file, from its outer records alone.

use super::container::next_block;
use crate::fault::Decoded;
use crate::format::MAGIC;
use crate::format::codes::{block, module};
use crate::stream::{Entry, Record, Stream};

/// What a file of bitcode is for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// `target triple`
    pub triple: Vec<u8>,
    /// `target datalayout`
    pub data_layout: Vec<u8>,
    /// Whether it has a summary for ThinLTO, so that a linker will not merge it with other modules.
    pub is_thin: bool,
}

pub(super) fn identify(stream: Stream<'_>) -> Decoded<Identity> {
    let (mut identity, mut record, mut offset) = (Identity::default(), Record::default(), MAGIC.len());
    while let Some(extent) = next_block(&stream, offset)? {
        offset = extent.end;
        if extent.id != block::MODULE {
            continue;
        }
        let mut block = stream.enter(extent);
        while let Some(entry) = block.next(&mut record)? {
            match (entry, record.code) {
                (Entry::Block(nested), _) => identity.is_thin |= nested.id == block::THIN_LTO_SUMMARY,
                (Entry::Record, module::TRIPLE) => identity.triple = record.operands().bytes(),
                (Entry::Record, module::DATA_LAYOUT) => identity.data_layout = record.operands().bytes(),
                (Entry::Record, _) => {}
            }
        }
    }
    Ok(identity)
}
