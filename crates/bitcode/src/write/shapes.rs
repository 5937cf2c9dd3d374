//! The abbreviations that are written. Most spare a common record its code and its length.

use crate::format::codes::{block, constant, function, name};
use crate::stream::{Abbrev, AbbrevId, Scalar, Tail, Writer};

/// The code and the number of operands of each abbreviation of a block, the commonest first.
pub(super) struct Shapes(&'static [(u32, usize)]);

pub(super) const INSTRUCTIONS: Shapes = {
    use function::*;
    #[rustfmt::skip]
    let shapes = &[
        (LOCATION, 5), (LOAD, 4), (GEP, 4), (STORE, 4), (SAME_LOCATION, 0), (BR, 1), (BR, 3), (COMPARE, 3),
        (DEBUG_SIMPLE_VALUE, 4), (BINARY, 3), (BINARY, 4), (CAST, 3), (GEP, 5), (PHI, 5), (ALLOCA, 4),
        (UNREACHABLE, 0), (SELECT, 3), (EXTRACT_VALUE, 2), (CAST, 4), (COMPARE, 4), (RET, 0), (RET, 1),
        (DEBUG_VALUE, 4), (DEBUG_DECLARE, 4),
    ];
    Shapes(shapes)
};

pub(super) const CONSTANTS: Shapes =
    Shapes(&[(constant::INTEGER, 1), (constant::SET_TYPE, 1), (constant::NULL, 0)]);
pub(super) const STRING: AbbrevId = AbbrevId(CONSTANTS.0.len() as u8);
pub(super) const C_STRING: AbbrevId = AbbrevId(STRING.0 + 1);

pub(super) const VALUE_NAME: AbbrevId = AbbrevId(0);
pub(super) const BASIC_BLOCK_NAME: AbbrevId = AbbrevId(1);

impl Shapes {
    /// Writes a record, abbreviated if it has one of these shapes.
    #[inline]
    pub(super) fn record(&self, out: &mut Writer, code: u32, operands: &[u64]) {
        let Some(index) = self.0.iter().position(|&shape| shape == (code, operands.len())) else {
            return out.record(code, operands);
        };
        out.abbreviated(AbbrevId(index as u8));
        out.operands(operands);
    }

    fn abbrevs(&self) -> impl Iterator<Item = Abbrev> {
        self.0.iter().map(|&(code, length)| abbrev(code, length, None))
    }
}

fn abbrev(code: u32, length: usize, tail: Option<Tail>) -> Abbrev {
    Abbrev { code: Scalar::Literal(code.into()), operands: vec![Scalar::Vbr(6); length], tail }
}

/// The abbreviations of each kind of block.
pub(super) fn block_info() -> [(u32, Vec<Abbrev>); 3] {
    let with_bytes = |code, length| abbrev(code, length, Some(Tail::Array(Scalar::Fixed(8))));
    let strings = [with_bytes(constant::STRING, 0), with_bytes(constant::C_STRING, 0)];
    [
        (block::FUNCTION, INSTRUCTIONS.abbrevs().collect()),
        (block::CONSTANTS, CONSTANTS.abbrevs().chain(strings).collect()),
        (block::VALUE_NAMES, vec![with_bytes(name::VALUE, 1), with_bytes(name::BASIC_BLOCK, 1)]),
    ]
}
