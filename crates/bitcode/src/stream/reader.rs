//! Reading blocks and records. Every length is checked against the bits that are left before it is used.

use rustc_hash::FxHashMap;

use super::{
    Abbrev, BLOCK_INFO, Bits, CHAR6, DEFINE_ABBREV, END_BLOCK, ENTER_SUBBLOCK, FIRST_ABBREV, Record,
    SET_BLOCK_ID, Scalar, Tail, UNABBREVIATED,
};
use crate::fault::{Decoded, Fault, OrFault, fail};

/// Literals take no bits, so without a limit a short file could hold records of quadratic total length.
const MAX_ABBREV_OPERANDS: u64 = 128;

const OVERRUN: &str = "a record runs past the end of its block";

/// A whole bitstream, with the abbreviations that it defines for each kind of block.
pub(crate) struct Stream<'a> {
    bytes: &'a [u8],
    block_info: FxHashMap<u64, Vec<Abbrev>>,
}

/// Where a block is. Any thread can enter it from this alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) id: u32,
    abbrev_width: u32,
    /// The first byte of its contents.
    pub(crate) start: usize,
    /// The byte after its contents.
    pub(crate) end: usize,
}

pub(crate) enum Entry {
    /// A record, which is now in the caller's buffer.
    Record,
    /// A nested block, which has been stepped over.
    Block(Extent),
}

impl<'a> Stream<'a> {
    pub(crate) fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, block_info: FxHashMap::default() }
    }

    pub(crate) fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The outermost block that starts at the byte `offset`.
    pub(crate) fn top_level_block(&self, offset: usize) -> Decoded<Extent> {
        let mut bits = Bits { bytes: self.bytes, position: offset * 8 };
        if bits.fixed(2) != ENTER_SUBBLOCK {
            return Err(Fault::new("expected the start of a block").at(offset));
        }
        let extent = block_header(&mut bits).map_err(|fault| fault.at(offset))?;
        if extent.end > self.bytes.len() {
            let (end, size) = (extent.end, self.bytes.len());
            let message = format!("the file is truncated: this block ends at byte {end} of only {size}");
            return Err(Fault::new(message).at(offset));
        }
        Ok(extent)
    }

    pub(crate) fn enter(&self, extent: Extent) -> Block<'a, '_> {
        Block {
            bits: Bits { bytes: self.bytes, position: extent.start * 8 },
            extent,
            inherited: self.block_info.get(&extent.id.into()).map_or(&[], Vec::as_slice),
            own: Vec::new(),
        }
    }

    /// Calls `each` for the records of a block, and places its faults. Nested blocks are skipped.
    #[inline]
    pub(crate) fn for_each_record(
        &self,
        extent: Extent,
        record: &mut Record<'a>,
        mut each: impl FnMut(&Record<'a>) -> Decoded,
    ) -> Decoded {
        let mut block = self.enter(extent);
        while let Some(entry) = block.next(record)? {
            if let Entry::Record = entry {
                each(record).map_err(|fault| fault.at(record.offset))?;
            }
        }
        Ok(())
    }

    /// Takes in the abbreviations of a `BLOCKINFO` block.
    pub(crate) fn read_block_info(&mut self, extent: Extent) -> Decoded {
        debug_assert_eq!(extent.id, BLOCK_INFO);
        let bits = Bits { bytes: self.bytes, position: extent.start * 8 };
        let mut block = Block { bits, extent, inherited: &[], own: Vec::new() };
        let (mut record, mut described) = (Record::default(), None);
        loop {
            let entry = block.next(&mut record)?;
            if let Some(id) = described {
                self.block_info.entry(id).or_default().append(&mut block.own);
            }
            match entry {
                None => return Ok(()),
                Some(Entry::Record) if record.code == SET_BLOCK_ID => {
                    described = record.operands().optional()
                }
                Some(_) => {}
            }
        }
    }
}

/// What follows `ENTER_SUBBLOCK`. This leaves `bits` at the contents.
fn block_header(bits: &mut Bits<'_>) -> Decoded<Extent> {
    let id = u32::try_from(bits.vbr(8)?).unwrap_or(u32::MAX);
    let abbrev_width = bits.vbr(4)?;
    bits.align();
    let words = bits.fixed(32) as usize;
    let start = bits.position / 8;
    if start <= bits.bytes.len() && !(2..=32).contains(&abbrev_width) {
        fail!("a block cannot have abbreviation ids of {abbrev_width} bits");
    }
    Ok(Extent {
        id,
        abbrev_width: abbrev_width as u32,
        start,
        end: start.saturating_add(words.saturating_mul(4)),
    })
}

/// A block that is being read.
pub(crate) struct Block<'a, 's> {
    bits: Bits<'a>,
    extent: Extent,
    inherited: &'s [Abbrev],
    own: Vec<Abbrev>,
}

impl<'a> Block<'a, '_> {
    /// The next record or nested block, or `None` at the end.
    #[inline]
    pub(crate) fn next(&mut self, record: &mut Record<'a>) -> Decoded<Option<Entry>> {
        self.next_unplaced(record).map_err(|fault| fault.at(record.offset))
    }

    #[inline]
    fn next_unplaced(&mut self, record: &mut Record<'a>) -> Decoded<Option<Entry>> {
        let end = self.extent.end * 8;
        loop {
            record.offset = self.bits.position / 8;
            let id = self.bits.fixed(self.extent.abbrev_width);
            match id {
                END_BLOCK => {
                    self.bits.align();
                    return (self.bits.position == end)
                        .then_some(None)
                        .or_fault("a block has the wrong length");
                }
                ENTER_SUBBLOCK => {
                    let nested = block_header(&mut self.bits)?;
                    if nested.end > self.extent.end {
                        fail!("a block runs past the end of the block around it");
                    }
                    self.bits.position = nested.end * 8;
                    return Ok(Some(Entry::Block(nested)));
                }
                DEFINE_ABBREV => self.own.push(definition(&mut self.bits)?),
                UNABBREVIATED => unabbreviated(&mut self.bits, end, record)?,
                _ => {
                    let index = (id - FIRST_ABBREV) as usize;
                    let abbrev =
                        self.inherited.get(index).or_else(|| self.own.get(index - self.inherited.len()));
                    let abbrev = abbrev.or_fault("a record uses an abbreviation that is not defined")?;
                    abbreviated(&mut self.bits, end, abbrev, record)?;
                }
            }
            if self.bits.position > end {
                fail!("{OVERRUN}");
            }
            if id != DEFINE_ABBREV {
                return Ok(Some(Entry::Record));
            }
        }
    }
}

/// A count of things of `bits_each` bits or more, which must all fit before the bit `end`.
#[inline(always)]
fn count(bits: &mut Bits<'_>, end: usize, bits_each: u64) -> Decoded<usize> {
    let count = bits.vbr(6)?;
    let fits = count.saturating_mul(bits_each) <= end.saturating_sub(bits.position) as u64;
    fits.then_some(count as usize).or_fault(OVERRUN)
}

#[inline]
fn unabbreviated<'a>(source: &mut Bits<'a>, end: usize, record: &mut Record<'a>) -> Decoded {
    // The copy stays in registers.
    let mut bits = *source;
    record.code = u32::try_from(bits.vbr(6)?).unwrap_or(u32::MAX);
    record.blob = &[];
    record.operands.resize(count(&mut bits, end, 6)?, 0);
    for operand in &mut record.operands {
        *operand = bits.vbr(6)?;
    }
    *source = bits;
    Ok(())
}

#[inline(always)]
fn scalar(bits: &mut Bits<'_>, encoding: Scalar) -> Decoded<u64> {
    Ok(match encoding {
        Scalar::Literal(value) => value,
        Scalar::Fixed(width) => bits.fixed(width),
        Scalar::Vbr(width) => bits.vbr(width)?,
        Scalar::Char6 => CHAR6[bits.fixed(6) as usize].into(),
    })
}

#[inline]
fn abbreviated<'a>(source: &mut Bits<'a>, end: usize, abbrev: &Abbrev, record: &mut Record<'a>) -> Decoded {
    let mut bits = *source;
    record.code = u32::try_from(scalar(&mut bits, abbrev.code)?).unwrap_or(u32::MAX);
    record.blob = &[];
    record.operands.clear();
    for &encoding in &abbrev.operands {
        record.operands.push(scalar(&mut bits, encoding)?);
    }
    match abbrev.tail {
        None => {}
        Some(Tail::Array(encoding)) => {
            let length = count(&mut bits, end, 1)?;
            let fixed = record.operands.len();
            record.operands.resize(fixed + length, 0);
            for operand in &mut record.operands[fixed..] {
                *operand = scalar(&mut bits, encoding)?;
            }
        }
        Some(Tail::Blob) => {
            let length = count(&mut bits, end, 8)?;
            bits.align();
            let start = bits.position / 8;
            record.blob = bits.bytes.get(start..start + length).or_fault(OVERRUN)?;
            bits.position += length * 8;
            bits.align();
        }
    }
    *source = bits;
    Ok(())
}

/// One operand in the definition of an abbreviation.
enum Part {
    Scalar(Scalar),
    Array,
    Blob,
}

fn definition(bits: &mut Bits<'_>) -> Decoded<Abbrev> {
    let length = bits.vbr(5)?;
    if length > MAX_ABBREV_OPERANDS {
        fail!("an abbreviation has more than {MAX_ABBREV_OPERANDS} operands");
    }
    let parts = (0..length).map(|_| part(bits)).collect::<Decoded<Vec<Part>>>()?;
    let (scalars, tail) = match &parts[..] {
        [.., Part::Array, Part::Scalar(Scalar::Literal(_))] => fail!("the elements of an array take no bits"),
        [scalars @ .., Part::Array, Part::Scalar(element)] => (scalars, Some(Tail::Array(*element))),
        [scalars @ .., Part::Blob] => (scalars, Some(Tail::Blob)),
        scalars => (scalars, None),
    };
    let scalars =
        scalars.iter().map(|part| if let Part::Scalar(scalar) = part { Some(*scalar) } else { None });
    match scalars.collect::<Option<Vec<Scalar>>>().as_deref() {
        Some([code, operands @ ..]) => Ok(Abbrev { code: *code, operands: operands.to_vec(), tail }),
        _ => fail!("an abbreviation must start with a code, and can have an array or a blob only at its end"),
    }
}

fn part(bits: &mut Bits<'_>) -> Decoded<Part> {
    if bits.fixed(1) == 1 {
        return Ok(Part::Scalar(Scalar::Literal(bits.vbr(8)?)));
    }
    Ok(match bits.fixed(3) {
        encoding @ (1 | 2) => Part::Scalar(match (encoding, bits.vbr(5)?) {
            (_, 0) => Scalar::Literal(0),
            (1, width @ ..=32) => Scalar::Fixed(width as u32),
            (_, width @ 2..=32) => Scalar::Vbr(width as u32),
            (_, width) => fail!("an abbreviation cannot have a field of {width} bits"),
        }),
        3 => Part::Array,
        4 => Part::Scalar(Scalar::Char6),
        5 => Part::Blob,
        encoding => fail!("{encoding} is not an encoding of an operand"),
    })
}
