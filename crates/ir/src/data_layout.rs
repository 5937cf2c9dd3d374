//! The target's byte order, pointer widths and alignments.

use std::str::FromStr;

/// The address space of a pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AddrSpace(pub u32);

impl AddrSpace {
    /// The space of a plain `ptr`.
    pub const DEFAULT: Self = Self(0);
}

/// An alignment: a power of two, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u8);

impl Align {
    /// What every address has.
    pub const ONE: Self = Self(0);
    /// The largest that LLVM allows, 2^32.
    pub const MAX: Self = Self(32);

    /// This many bytes, if that is a power of two up to [`Align::MAX`].
    #[inline]
    pub const fn new(bytes: u64) -> Option<Self> {
        if bytes.is_power_of_two() && bytes <= Self::MAX.bytes() { Some(Self::of(bytes)) } else { None }
    }

    /// The largest alignment that an address or offset has.
    #[inline]
    pub const fn of(offset: u64) -> Self {
        Self::from_log2(offset.trailing_zeros())
    }

    /// 2^`log2` bytes, capped at [`Align::MAX`].
    #[inline]
    pub const fn from_log2(log2: u32) -> Self {
        if log2 < Self::MAX.log2() { Self(log2 as u8) } else { Self::MAX }
    }

    /// The alignment in bytes.
    #[inline]
    pub const fn bytes(self) -> u64 {
        1 << self.0
    }

    /// The number of low bits that are zero.
    #[inline]
    pub const fn log2(self) -> u32 {
        self.0 as u32
    }

    /// What is left of this alignment after moving by `offset` bytes.
    #[inline]
    pub fn at_offset(self, offset: i64) -> Self {
        self.min(Self::of(offset as u64))
    }
}

/// The alignment that a type must have, and the one that it should have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aligns {
    pub(crate) abi: Align,
    pub(crate) preferred: Align,
}

impl Aligns {
    pub(crate) const fn both(align: Align) -> Self {
        Self { abi: align, preferred: align }
    }

    /// The size, rounded up to a power of two.
    pub(crate) fn natural(bits: u64) -> Self {
        Self::both(Align::of(bits.div_ceil(8).next_power_of_two()))
    }
}

#[derive(Clone, Copy, Debug)]
struct PointerSpec {
    space: AddrSpace,
    bits: u32,
    index_bits: u32,
    aligns: Aligns,
}

/// A parsed `target datalayout`. The default is that of the empty string.
#[derive(Clone, Debug)]
pub struct DataLayout {
    text: String,
    big_endian: bool,
    stack_align: Option<Align>,
    function_pointer_align: Option<Align>,
    function_pointers_follow_function: bool,
    program_space: AddrSpace,
    alloca_space: AddrSpace,
    globals_space: AddrSpace,
    /// The first is for the default space.
    pointers: Vec<PointerSpec>,
    non_integral: Vec<AddrSpace>,
    space_names: Vec<(String, AddrSpace)>,
    /// Sorted by width, like the next two.
    ints: Vec<(u32, Aligns)>,
    floats: Vec<(u32, Aligns)>,
    vectors: Vec<(u32, Aligns)>,
    pub(crate) aggregates: Aligns,
}

/// Why a data layout string was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the data layout, `{}` {problem}", part.escape_debug())]
pub struct DataLayoutError {
    part: String,
    problem: &'static str,
}

type Parsed<T> = Result<T, &'static str>;

impl Default for DataLayout {
    fn default() -> Self {
        let natural =
            |widths: &[u32]| widths.iter().map(|&bits| (bits, Aligns::natural(bits.into()))).collect();
        let mut ints: Vec<_> = natural(&[8, 16, 32]);
        ints.push((64, Aligns { abi: Align::of(4), preferred: Align::of(8) }));
        let aligns = Aligns::natural(64);
        Self {
            text: String::new(),
            big_endian: false,
            stack_align: None,
            function_pointer_align: None,
            function_pointers_follow_function: false,
            program_space: AddrSpace::DEFAULT,
            alloca_space: AddrSpace::DEFAULT,
            globals_space: AddrSpace::DEFAULT,
            pointers: vec![PointerSpec { space: AddrSpace::DEFAULT, bits: 64, index_bits: 64, aligns }],
            non_integral: Vec::new(),
            space_names: Vec::new(),
            ints,
            floats: Vec::new(),
            vectors: Vec::new(),
            aggregates: Aligns { abi: Align::ONE, preferred: Align::of(8) },
        }
    }
}

impl FromStr for DataLayout {
    type Err = DataLayoutError;

    fn from_str(text: &str) -> Result<Self, DataLayoutError> {
        let mut layout = Self { text: text.to_owned(), ..Self::default() };
        for part in text.split('-').filter(|_| !text.is_empty()) {
            layout.apply(part).map_err(|problem| DataLayoutError { part: part.to_owned(), problem })?;
        }
        Ok(layout)
    }
}

fn number(text: &str) -> Parsed<u32> {
    let digits = text.bytes().all(|byte| byte.is_ascii_digit());
    text.parse().ok().filter(|&n| digits && n < 1 << 24).ok_or("needs a number below 2^24")
}

fn size(text: &str) -> Parsed<u32> {
    Some(number(text)?).filter(|&bits| bits != 0).ok_or("has a size of zero")
}

fn align(text: &str) -> Parsed<Align> {
    let bits = number(text)?;
    let align = Align::new(u64::from(bits / 8)).filter(|_| bits % 8 == 0 && bits < 1 << 16);
    align.ok_or("needs an alignment of 8 bits times a power of two, below 2^16")
}

fn aligns(fields: &[&str]) -> Parsed<Aligns> {
    let aligns = match fields {
        [abi] => Aligns::both(align(abi)?),
        [abi, preferred] => Aligns { abi: align(abi)?, preferred: align(preferred)? },
        _ => return Err("needs one or two alignments"),
    };
    if aligns.preferred < aligns.abi { Err("prefers less alignment than it requires") } else { Ok(aligns) }
}

fn set_primitive(specs: &mut Vec<(u32, Aligns)>, fields: &[&str]) -> Parsed<()> {
    let spec = (size(fields[0])?, aligns(&fields[1..])?);
    match specs.binary_search_by_key(&spec.0, |known| known.0) {
        Ok(at) => specs[at] = spec,
        Err(at) => specs.insert(at, spec),
    }
    Ok(())
}

fn exact_or_natural(specs: &[(u32, Aligns)], bits: u64) -> Aligns {
    specs.iter().find(|spec| u64::from(spec.0) == bits).map_or_else(|| Aligns::natural(bits), |spec| spec.1)
}

impl DataLayout {
    fn apply(&mut self, part: &str) -> Parsed<()> {
        let mut chars = part.chars();
        let letter = chars.next().ok_or("is an empty specification")?;
        let rest = chars.as_str();
        let mut fields: Vec<&str> = rest.split(':').collect();
        match (letter, &fields[..]) {
            ('e' | 'E', [""]) => self.big_endian = letter == 'E',
            ('S', ["0"]) => self.stack_align = None,
            ('S', _) => self.stack_align = Some(align(rest)?),
            ('P', _) => self.program_space = AddrSpace(number(rest)?),
            ('A', _) => self.alloca_space = AddrSpace(number(rest)?),
            ('G', _) => self.globals_space = AddrSpace(number(rest)?),
            ('p', _) => self.set_pointer(&fields)?,
            ('i', ["8", abi, ..]) if align(abi)? != Align::ONE => return Err("must align i8 to 8 bits"),
            ('i', _) => set_primitive(&mut self.ints, &fields)?,
            ('f', _) => set_primitive(&mut self.floats, &fields)?,
            ('v', _) => set_primitive(&mut self.vectors, &fields)?,
            ('a', ["" | "0", abi, ..]) => {
                if *abi == "0" {
                    fields[1] = "8";
                }
                self.aggregates = aligns(&fields[1..])?;
            }
            ('F', _) if rest.starts_with(['i', 'n']) => {
                self.function_pointers_follow_function = rest.starts_with('n');
                self.function_pointer_align = Some(align(&rest[1..])?);
            }
            ('m', ["", "e" | "l" | "m" | "o" | "x" | "w" | "a"]) => {}
            ('n', ["i", spaces @ ..]) if !spaces.is_empty() => {
                for space in spaces {
                    self.set_non_integral(AddrSpace(number(space)?))?;
                }
            }
            ('n', widths) => widths.iter().try_for_each(|width| size(width).map(drop))?,
            // An obsolete part that old modules still carry.
            ('s', _) => {}
            _ => return Err("is not a specification that LLVM has"),
        }
        Ok(())
    }

    fn set_non_integral(&mut self, space: AddrSpace) -> Parsed<()> {
        self.non_integral.push(space);
        if space == AddrSpace::DEFAULT { Err("makes address space 0 non-integral") } else { Ok(()) }
    }

    fn set_pointer(&mut self, fields: &[&str]) -> Parsed<()> {
        let (head, name) = match fields[0].split_once('(') {
            Some((head, name)) => (head, Some(name.strip_suffix(')').ok_or("lacks a `)`")?)),
            None => (fields[0], None),
        };
        let digits = head.trim_start_matches(['u', 'e']);
        let space = AddrSpace(if digits.is_empty() { 0 } else { number(digits)? });
        if digits != head {
            self.set_non_integral(space)?;
        }
        if let Some(name) = name {
            if name.is_empty() || self.space_named(name).is_some() {
                return Err("needs a name that no other address space has");
            }
            self.space_names.push((name.to_owned(), space));
        }
        let (bits, aligns, index_bits) = match &fields[1..] {
            [bits, abi, preferred, index] => (size(bits)?, aligns(&[abi, preferred])?, size(index)?),
            [bits, rest @ ..] => (size(bits)?, aligns(rest)?, size(bits)?),
            [] => return Err("needs a size and an alignment"),
        };
        if index_bits > bits {
            return Err("has an index wider than the pointer");
        }
        let spec = PointerSpec { space, bits, index_bits, aligns };
        match self.pointers.iter_mut().find(|known| known.space == space) {
            Some(known) => *known = spec,
            None => self.pointers.push(spec),
        }
        Ok(())
    }

    #[inline]
    fn pointer(&self, space: AddrSpace) -> &PointerSpec {
        self.pointers.iter().find(|spec| spec.space == space).unwrap_or(&self.pointers[0])
    }

    /// The string that this was parsed from.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether the most significant byte comes first in memory.
    pub fn is_big_endian(&self) -> bool {
        self.big_endian
    }

    /// The width of a pointer's representation.
    #[inline]
    pub fn pointer_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).bits
    }

    /// The width of addresses, at which offsets wrap.
    #[inline]
    pub fn index_bits(&self, space: AddrSpace) -> u32 {
        self.pointer(space).index_bits
    }

    /// Whether a pointer's bits are unstable or do not hold all of its state.
    pub fn is_non_integral(&self, space: AddrSpace) -> bool {
        self.non_integral.contains(&space)
    }

    /// The natural alignment of the stack, if one is given.
    pub fn stack_align(&self) -> Option<Align> {
        self.stack_align
    }

    /// The alignment of a pointer to a function that is declared with `function_align`.
    pub fn function_pointer_align(&self, function_align: Option<Align>) -> Align {
        let followed = function_align.filter(|_| self.function_pointers_follow_function);
        self.function_pointer_align.max(followed).unwrap_or(Align::ONE)
    }

    /// Where functions live.
    pub fn program_space(&self) -> AddrSpace {
        self.program_space
    }

    /// Where stack slots live.
    pub fn alloca_space(&self) -> AddrSpace {
        self.alloca_space
    }

    /// Where new global variables go.
    pub fn globals_space(&self) -> AddrSpace {
        self.globals_space
    }

    /// The space that `addrspace("name")` stands for.
    pub fn space_named(&self, name: &str) -> Option<AddrSpace> {
        match name {
            "A" => Some(self.alloca_space),
            "G" => Some(self.globals_space),
            "P" => Some(self.program_space),
            _ => self.space_names.iter().find(|(known, _)| known == name).map(|&(_, space)| space),
        }
    }

    pub(crate) fn pointer_aligns(&self, space: AddrSpace) -> Aligns {
        self.pointer(space).aligns
    }

    pub(crate) fn int_aligns(&self, bits: u32) -> Aligns {
        let at = self.ints.partition_point(|spec| spec.0 < bits);
        self.ints[at.min(self.ints.len() - 1)].1
    }

    pub(crate) fn float_aligns(&self, bits: u32) -> Aligns {
        exact_or_natural(&self.floats, bits.into())
    }

    pub(crate) fn vector_aligns(&self, bits: u64) -> Aligns {
        exact_or_natural(&self.vectors, bits)
    }
}
