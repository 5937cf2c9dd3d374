//! Typed 4-byte ids, and dense tables keyed by them.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// An id that counts up from zero, and so can key a [`Table`] or a bit set.
pub trait Id: Copy {
    /// The id with this index.
    fn new(index: usize) -> Self;
    /// The index of this id.
    fn index(self) -> usize;
}

impl<T> Id for la_arena::Idx<T> {
    #[inline]
    fn new(index: usize) -> Self {
        Self::from_raw((index as u32).into())
    }

    #[inline]
    fn index(self) -> usize {
        self.into_raw().into_u32() as usize
    }
}

/// An optional id in 4 bytes, for links and dense tables. An `Option` of an arena's index takes 8.
///
/// ```
/// use llume_ir::{Id, InstId, PackedOption};
///
/// let mut link = PackedOption::NONE;
/// assert_eq!(link.get(), None);
/// link = InstId::new(7).into();
/// assert_eq!(link.get(), Some(InstId::new(7)));
/// assert_eq!(size_of_val(&link), 4);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PackedOption<I> {
    index: u32,
    id: PhantomData<I>,
}

impl<I: Id> PackedOption<I> {
    /// No id.
    pub const NONE: Self = Self { index: u32::MAX, id: PhantomData };

    /// The id, if there is one.
    #[inline]
    pub fn get(self) -> Option<I> {
        (self.index != u32::MAX).then(|| I::new(self.index as usize))
    }
}

impl<I: Id> Default for PackedOption<I> {
    #[inline]
    fn default() -> Self {
        Self::NONE
    }
}

impl<I: Id> From<I> for PackedOption<I> {
    #[inline]
    fn from(id: I) -> Self {
        Self { index: id.index() as u32, id: PhantomData }
    }
}

impl<I: Id> From<Option<I>> for PackedOption<I> {
    #[inline]
    fn from(id: Option<I>) -> Self {
        id.map_or(Self::NONE, Self::from)
    }
}

impl<I: Id + std::fmt::Debug> std::fmt::Debug for PackedOption<I> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.get().fmt(f)
    }
}

/// Declares an [`Id`] type. It is 4 bytes, and so is an `Option` of it.
///
/// ```
/// llume_ir::define_id! {
///     /// A register.
///     pub struct Register;
/// }
/// assert_eq!(Register::new(7).index(), 7);
/// assert_eq!(size_of::<Option<Register>>(), 4);
/// ```
#[macro_export]
macro_rules! define_id {
    ($($(#[$meta:meta])* $vis:vis struct $name:ident;)*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        $vis struct $name(::std::num::NonZeroU32);

        impl $name {
            /// The id with this index.
            #[inline]
            $vis const fn new(index: usize) -> Self {
                Self(::std::num::NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// The index of this id.
            #[inline]
            $vis const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl $crate::Id for $name {
            #[inline]
            fn new(index: usize) -> Self {
                Self::new(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }
        }

        impl ::std::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.index())
            }
        }
    )*};
}

/// A vector indexed by an [`Id`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<I, T> {
    items: Vec<T>,
    key: PhantomData<fn(I)>,
}

impl<I: Id, T> Table<I, T> {
    /// A table of `len` copies of `item`.
    pub fn filled(len: usize, item: T) -> Self
    where
        T: Clone,
    {
        vec![item; len].into()
    }

    /// Adds an item and returns its id.
    #[inline]
    pub fn push(&mut self, item: T) -> I {
        self.items.push(item);
        I::new(self.items.len() - 1)
    }

    /// The item with this id, if the table reaches that far.
    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index())
    }

    /// The item with this id, after growing the table with defaults to reach it.
    #[inline]
    pub fn entry(&mut self, id: I) -> &mut T
    where
        T: Default,
    {
        if id.index() >= self.items.len() {
            self.items.resize_with(id.index() + 1, T::default);
        }
        &mut self.items[id.index()]
    }

    /// The number of items.
    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// Whether there are no items.
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// All ids, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + ExactSizeIterator + Clone + use<I, T> {
        (0..self.items.len()).map(I::new)
    }

    /// All items with their ids, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> + ExactSizeIterator + Clone {
        self.items.iter().enumerate().map(|(index, item)| (I::new(index), item))
    }

    /// The items.
    pub fn values(&self) -> &[T] {
        &self.items
    }

    /// The items, for editing.
    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// Removes all items, and keeps their room.
    pub fn clear(&mut self) {
        self.items.clear();
    }

    /// Makes this a table of `len` copies of `item`, in the room that it has.
    pub fn refill(&mut self, len: usize, item: T)
    where
        T: Clone,
    {
        self.items.clear();
        self.items.reserve_exact(len);
        self.items.resize(len, item);
    }

    /// Makes room for `more` items.
    pub fn reserve(&mut self, more: usize) {
        self.items.reserve(more);
    }
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<I, T> From<Vec<T>> for Table<I, T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, key: PhantomData }
    }
}

impl<I, T> IntoIterator for Table<I, T> {
    type Item = T;
    type IntoIter = std::vec::IntoIter<T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.into_iter()
    }
}

impl<I, T> Extend<T> for Table<I, T> {
    #[inline]
    fn extend<Items: IntoIterator<Item = T>>(&mut self, items: Items) {
        self.items.extend(items);
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Vec::from_iter(items).into()
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;

    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}
