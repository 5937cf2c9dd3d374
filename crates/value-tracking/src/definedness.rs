//! Whether a value may be undef or poison.

use llume_ir::Value;

/// Whether a value may be undef or poison, and which value that would come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Definedness {
    /// The argument, instruction or constant that may bring in undef bits.
    pub undef: Option<Value>,
    /// The argument, instruction or constant that may bring in poison.
    pub poison: Option<Value>,
}

impl Definedness {
    /// Neither undef nor poison.
    pub const WELL_DEFINED: Self = Self { undef: None, poison: None };

    pub(crate) fn unknown(value: Value) -> Self {
        Self { undef: Some(value), poison: Some(value) }
    }

    /// Whether the value is neither undef nor poison.
    pub fn is_well_defined(self) -> bool {
        self == Self::WELL_DEFINED
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { undef: self.undef.or(other.undef), poison: self.poison.or(other.poison) }
    }
}
