//! The argument of `captures(...)`.

use std::ops::{BitAnd, BitOr};

bitflags::bitflags! {
    /// The parts of a pointer that can get out. Each stronger part contains the weaker one.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Components: u8 {
        /// `none`
        const NONE = 0;
        /// `address_is_null`
        const ADDRESS_IS_NULL = 1;
        /// `address`
        const ADDRESS = 3;
        /// `read_provenance`
        const READ_PROVENANCE = 4;
        /// `provenance`
        const PROVENANCE = 12;
        /// `address, provenance`
        const ALL = 15;
    }
}

impl Components {
    /// The words that spell these in LLVM's text.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        let strongest = |choices: [(Self, &'static str); 2]| {
            choices.into_iter().find(|choice| self.contains(choice.0)).map(|choice| choice.1)
        };
        let address = strongest([(Self::ADDRESS, "address"), (Self::ADDRESS_IS_NULL, "address_is_null")]);
        let provenance =
            strongest([(Self::PROVENANCE, "provenance"), (Self::READ_PROVENANCE, "read_provenance")]);
        [self.is_empty().then_some("none"), address, provenance].into_iter().flatten()
    }
}

/// What a callee may capture of an argument. `|` is what either allows, and `&` what both do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Captures {
    /// What may get out other than through the result.
    pub other: Components,
    /// What may get out through the result.
    pub returned: Components,
}

impl Captures {
    /// `captures(none)`
    pub const NONE: Self = Self::both(Components::NONE);
    /// What no attribute means.
    pub const ALL: Self = Self::both(Components::ALL);

    /// The same components by either way.
    pub const fn both(components: Components) -> Self {
        Self { other: components, returned: components }
    }

    /// What may get out by any way.
    #[inline]
    pub const fn overall(self) -> Components {
        self.other.union(self.returned)
    }
}

impl BitOr for Captures {
    type Output = Self;

    #[inline]
    fn bitor(self, rhs: Self) -> Self {
        Self { other: self.other | rhs.other, returned: self.returned | rhs.returned }
    }
}

impl BitAnd for Captures {
    type Output = Self;

    #[inline]
    fn bitand(self, rhs: Self) -> Self {
        Self { other: self.other & rhs.other, returned: self.returned & rhs.returned }
    }
}
