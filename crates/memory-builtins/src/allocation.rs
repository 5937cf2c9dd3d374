//! One call that allocates or frees.

use llume_ir::{Align, Constant, Context, Value};

use crate::target::MOST_MALLOC_ALIGN;
use crate::{Alignment, Contents, Size};

/// The allocators and deallocators that belong together, named as `"alloc-family"` names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Family<'a>(&'a [u8]);

impl<'a> Family<'a> {
    pub(crate) fn new(name: &'a [u8]) -> Option<Self> {
        (!name.is_empty()).then_some(Family(name))
    }

    /// Its name, such as `malloc` or `_Znwm`.
    pub fn name(self) -> &'a [u8] {
        self.0
    }
}

/// A call that makes a new object of memory.
#[derive(Clone, Copy, Debug)]
pub struct Allocation<'a> {
    /// Who may free the object, if that is known.
    pub family: Option<Family<'a>>,
    /// How large the object is.
    pub size: Size<Value>,
    /// What the object is aligned to.
    pub alignment: Alignment<Value>,
    /// What the object holds at first.
    pub contents: Contents,
    /// Whether the call can fail by giving null.
    pub may_be_null: bool,
    /// Whether the call may go if nothing uses the object, whatever else it is declared to do.
    /// A reallocation never may, as it also frees.
    pub removable: bool,
    /// The object that is copied into the new one and then freed.
    pub reallocates: Option<Value>,
    pub(crate) stated_align: Align,
    pub(crate) least_malloc_align: Align,
}

/// A call that frees an object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Deallocation<'a> {
    /// Whose objects it frees, if that is known.
    pub family: Option<Family<'a>>,
    /// The object.
    pub pointer: Value,
    /// The position of the object among the call's arguments.
    pub position: usize,
    /// Whether the call may go together with the allocation of its object.
    pub removable: bool,
}

impl Allocation<'_> {
    /// The size in bytes, if it is a constant that an object can have.
    pub fn constant_size(&self, cx: &Context) -> Option<u64> {
        let (bytes, bits) = match self.size {
            Size::Unknown => return None,
            Size::Bytes(bytes) => (cx.as_u64(bytes)?, cx.as_int(bytes)?.width()),
            Size::Product(count, each) => {
                (cx.as_u64(count)?.checked_mul(cx.as_u64(each)?)?, cx.as_int(each)?.width())
            }
            Size::String(string) => (constant_string_size(cx, string)?, 64),
        };
        (bytes >> (bits.min(64) - 1) == 0).then_some(bytes)
    }

    /// The alignment that the program may be relying on, and that a replacement for the object must
    /// have. It is `None` if that is no constant, or no valid alignment, for which the call fails.
    pub fn relied_alignment(&self, cx: &Context) -> Option<Align> {
        let asked = match self.alignment {
            Alignment::Fundamental | Alignment::Unstated => MOST_MALLOC_ALIGN,
            Alignment::Given(given) => Align::new(cx.as_u64(given)?)?,
            Alignment::Fixed(align) => align,
            Alignment::Page => return None,
        };
        Some(asked.max(self.stated_align))
    }

    /// The alignment that the object is sure to have. A small object need only suit the types that fit in it.
    pub fn known_alignment(&self, cx: &Context) -> Align {
        let promised = match self.alignment {
            Alignment::Fundamental => {
                let fitting = self.constant_size(cx).and_then(u64::checked_ilog2);
                fitting.map(|log2| Align::from_log2(log2.min(self.least_malloc_align.log2())))
            }
            Alignment::Given(given) => cx.as_u64(given).and_then(Align::new),
            Alignment::Fixed(align) => Some(align),
            Alignment::Page => Some(self.least_malloc_align),
            Alignment::Unstated => None,
        };
        promised.unwrap_or(Align::ONE).max(self.stated_align)
    }

    /// Whether the standards let the call succeed. It must fail if its alignment is not valid, or if its
    /// size overflows or is more than an object can have.
    pub fn may_be_assumed_to_succeed(&self, cx: &Context) -> bool {
        let is_one = |factor| cx.as_u64(factor) == Some(1);
        let size_fits = match self.size {
            Size::Product(count, each) if cx.as_int(count).and(cx.as_int(each)).is_none() => {
                is_one(count) || is_one(each)
            }
            Size::Bytes(bytes) if cx.as_int(bytes).is_none() => true,
            Size::Bytes(_) | Size::Product(..) => self.constant_size(cx).is_some(),
            Size::Unknown | Size::String(_) => true,
        };
        let alignment_is_valid = match self.alignment {
            Alignment::Given(given) => cx.as_u64(given).and_then(Align::new).is_some(),
            Alignment::Fundamental | Alignment::Unstated | Alignment::Fixed(_) | Alignment::Page => true,
        };
        size_fits && alignment_is_valid
    }

    /// Whether `free` is one of the functions that are meant to free this object.
    pub fn is_freed_by(&self, free: &Deallocation) -> bool {
        self.family.is_some() && self.family == free.family
    }
}

fn constant_string_size(cx: &Context, string: Value) -> Option<u64> {
    let id = string.as_global()?;
    let Constant::Bytes(bytes) = cx.as_constant(cx.constant_initializer(id)?)? else { return None };
    Some(bytes.iter().position(|&byte| byte == 0)? as u64 + 1)
}
