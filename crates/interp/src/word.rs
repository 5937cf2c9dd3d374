//! What one register holds. Vectors and aggregates take one register for each scalar in them.

/// The widest scalar that a register holds.
pub(crate) const MAX_WIDTH: u32 = 128;

/// The provenance of a pointer, as an index into the memory's tags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TagId(pub(crate) u32);

impl TagId {
    /// No provenance: null, and plain numbers.
    pub(crate) const NONE: Self = Self(0);
    /// The result of `inttoptr`, which reaches any object whose address has been exposed.
    pub(crate) const EXPOSED: Self = Self(1);
}

/// Names the broken promise behind undef or poison, as an index into the run's table of causes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Origin(pub(crate) u32);

impl Origin {
    /// The value was written as `undef` or `poison`, or nothing is wrong with it.
    pub(crate) const NONE: Self = Self(0);
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    #[default]
    Defined,
    /// At least one bit is undef.
    Undef,
    Poison,
}

/// An integer, float or pointer, exact to the bit about undef.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Word {
    /// Zero-extended, and zero where undef. Poison keeps what a processor would compute, to go on with.
    pub(crate) bits: u128,
    pub(crate) undef: u128,
    pub(crate) tag: TagId,
    pub(crate) origin: Origin,
    pub(crate) state: State,
}

impl Word {
    pub(crate) const ZERO: Self = Self::new(0);
    pub(crate) const POISON: Self = Self::ZERO.poisoned(Origin::NONE);

    #[inline]
    pub(crate) const fn new(bits: u128) -> Self {
        Self { bits, undef: 0, tag: TagId::NONE, origin: Origin::NONE, state: State::Defined }
    }

    /// A signed number, to be cut to its width where it is used.
    pub(crate) fn signed(value: i64) -> Self {
        Self::new(value as u128)
    }

    #[inline]
    pub(crate) fn pointer(address: u64, tag: TagId) -> Self {
        Self { tag, ..Self::new(address.into()) }
    }

    pub(crate) fn with_undef(bits: u128, undef: u128, origin: Origin) -> Self {
        match undef {
            0 => Self::new(bits),
            _ => Self { bits: bits & !undef, undef, tag: TagId::NONE, origin, state: State::Undef },
        }
    }

    pub(crate) fn undef(width: u32) -> Self {
        Self::with_undef(0, mask(width), Origin::NONE)
    }

    pub(crate) const fn poisoned(self, origin: Origin) -> Self {
        Self { undef: 0, origin, state: State::Poison, ..self }
    }

    /// The result `bits` of an operation that any flaw in an operand spoils as a whole.
    pub(crate) fn spoiled_by(bits: u128, width: u32, operands: &[&Self]) -> Self {
        match operands.iter().max_by_key(|operand| operand.state) {
            Some(worst) if worst.is_poison() => Self::new(bits).poisoned(worst.origin),
            Some(worst) if !worst.is_defined() => Self::with_undef(0, mask(width), worst.origin),
            _ => Self::new(bits),
        }
    }

    #[inline]
    pub(crate) fn is_defined(&self) -> bool {
        self.state == State::Defined
    }

    #[inline]
    pub(crate) fn is_poison(&self) -> bool {
        self.state == State::Poison
    }

    /// What is wrong with a value that is not defined, for messages.
    pub(crate) fn flaw(&self) -> &'static str {
        if self.is_poison() { "poison" } else { "undef" }
    }

    #[inline]
    pub(crate) fn address(&self) -> u64 {
        self.bits as u64
    }

    /// The pointer `bytes` further on.
    pub(crate) fn offset(self, bytes: u64) -> Self {
        Self { bits: self.address().wrapping_add(bytes).into(), ..self }
    }

    /// The low `width` bits.
    pub(crate) fn truncated(self, width: u32) -> Self {
        let bits = self.bits & mask(width);
        match self.state {
            State::Undef => Self::with_undef(bits, self.undef & mask(width), self.origin),
            _ => Self { bits, ..self },
        }
    }

    /// A value that may be either of the two.
    pub(crate) fn either(&self, other: &Self, origin: Origin) -> Self {
        match (self.state, other.state) {
            (State::Poison, _) => *self,
            (_, State::Poison) => *other,
            (State::Defined, State::Defined) if self.bits == other.bits => *self,
            _ => Self::with_undef(self.bits, self.undef | other.undef | (self.bits ^ other.bits), origin),
        }
    }
}

/// The low `width` bits, for a width from 1 to 128.
#[inline]
pub(crate) fn mask(width: u32) -> u128 {
    u128::MAX.wrapping_shr(MAX_WIDTH.wrapping_sub(width))
}

#[inline]
pub(crate) fn sign_bit(width: u32) -> u128 {
    1u128.wrapping_shl(width.wrapping_sub(1))
}

#[inline]
pub(crate) fn sign_extend(bits: u128, width: u32) -> i128 {
    if width <= 64 {
        let spare = 64 - width;
        i128::from((bits as i64).wrapping_shl(spare).wrapping_shr(spare))
    } else {
        let spare = MAX_WIDTH - width;
        (bits as i128) << spare >> spare
    }
}
