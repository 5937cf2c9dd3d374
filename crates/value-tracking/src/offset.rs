//! How far a pointer is from its base, as a constant and the alignment of what varies.

use llume_ir::{Align, CastOp, Flags, Func, GepStep, TypeId, Value, View};

/// The distance in bytes from a base to a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    /// The constant part, wrapped at the index width.
    pub constant: i64,
    /// If there is also a variable part, what that is a multiple of.
    pub stride: Option<Align>,
    /// Whether every step is `inbounds`.
    pub in_bounds: bool,
    /// Whether no step goes back or wraps. Within the base's object, none then makes poison.
    pub forward: bool,
    null_is_valid: bool,
    /// How many of the 64 bits lie beyond the index width.
    unused_bits: u8,
}

impl Offset {
    /// No distance at all.
    pub const ZERO: Self = Self {
        constant: 0,
        stride: None,
        in_bounds: true,
        forward: true,
        null_is_valid: false,
        unused_bits: 0,
    };

    /// Whether the pointer is its base.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.constant == 0 && self.stride.is_none() && self.forward
    }

    /// The largest alignment that it keeps.
    #[inline]
    pub fn align(self) -> Align {
        self.stride.unwrap_or(Align::MAX).at_offset(self.constant)
    }

    /// Whether the pointer is null just if its base is, unless it is poison.
    #[inline]
    pub fn keeps_null(self) -> bool {
        self.is_zero() || self.in_bounds && !self.null_is_valid
    }

    /// Whether the pointer is not null whatever its base is, unless it is poison.
    #[inline]
    pub fn is_known_non_null(self) -> bool {
        self.constant != 0 && self.stride.is_none() && self.in_bounds && !self.null_is_valid
    }

    /// The offset, if it is constant and goes only forward.
    #[inline]
    pub fn ahead(self) -> Option<u64> {
        (self.forward && self.stride.is_none()).then_some(self.constant as u64)
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        let unused_bits = self.unused_bits.max(other.unused_bits);
        let (sum, overflows) = self.constant.overflowing_add(other.constant);
        let constant = sum << unused_bits >> unused_bits;
        Self {
            constant,
            stride: match (self.stride, other.stride) {
                (Some(own), Some(more)) => Some(own.min(more)),
                (own, more) => own.or(more),
            },
            in_bounds: self.in_bounds && other.in_bounds,
            forward: self.forward && other.forward && !overflows && constant == sum,
            null_is_valid: self.null_is_valid || other.null_is_valid,
            unused_bits,
        }
    }

    /// What a `getelementptr` of type `ty` adds.
    pub(crate) fn of_gep(func: Func, ty: TypeId, source: TypeId, indices: &[Value], flags: Flags) -> Self {
        let cx = func.cx;
        let in_bounds = flags.contains(Flags::INBOUNDS);
        let constant =
            |constant: i64, exact| Self { constant, forward: exact && constant >= 0, ..Self::ZERO };
        let variable = |stride, forward| Self { stride: Some(Align::of(stride)), forward, ..Self::ZERO };
        let space = cx.addr_space(ty);
        let null_is_valid = space.is_none_or(|space| func.null_is_valid(space));
        let Some(unused_bits) = space.and_then(|space| 64u32.checked_sub(cx.data_layout().index_bits(space)))
        else {
            return Self { in_bounds, null_is_valid, ..variable(1, false) };
        };
        let start = Self { in_bounds, null_is_valid, unused_bits: unused_bits as u8, ..Self::ZERO };
        let total = cx.gep_steps(source, indices).fold(start, |sum, step| {
            sum.plus(match step {
                GepStep::Field(offset) => constant(offset as i64, true),
                GepStep::Scaled { index, stride } => match cx.as_i64(index) {
                    Some(count) => {
                        let (bytes, overflows) = count.overflowing_mul(stride as i64);
                        constant(bytes, count >= 0 && !overflows)
                    }
                    None => variable(
                        stride,
                        in_bounds && (flags.contains(Flags::NUW) || is_widened(func, index, ty)),
                    ),
                },
                GepStep::Unknown => variable(1, false),
            })
        });
        if total.is_zero() { Self::ZERO } else { total }
    }
}

/// Whether an index is zero-extended, and is not then cut down to the index width.
fn is_widened(func: Func, index: Value, pointer: TypeId) -> bool {
    matches!(func.definition(index), Some((View::Cast { op: CastOp::ZExt, .. }, _)))
        && func.cx.int_width(func.type_of(index)) <= func.cx.index_bits(pointer)
}
