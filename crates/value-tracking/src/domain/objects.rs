//! A small set of the objects that a pointer may be based on.

use std::ops::Deref;

use llume_ir::Value;

/// A few pointers, each of which is not made from another by an offset, cast, phi or select.
#[derive(Clone, Copy, Debug)]
pub struct Objects {
    len: u8,
    items: [Value; Self::CAPACITY],
}

impl Objects {
    /// The most objects that are kept for one pointer. Exact sets would take quadratic space.
    pub const CAPACITY: usize = 15;

    pub(crate) const NONE: Self = Self { len: 0, items: [Value::NULL; Self::CAPACITY] };

    pub(crate) fn with(mut self, more: &[Value]) -> Option<Self> {
        for &object in more {
            if !self.contains(&object) {
                *self.items.get_mut(usize::from(self.len))? = object;
                self.len += 1;
            }
        }
        Some(self)
    }
}

impl Deref for Objects {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.items[..self.len.into()]
    }
}

impl PartialEq for Objects {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
