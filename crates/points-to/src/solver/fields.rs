//! The memory of objects, as fields that are made when an access first reaches them.
//!
//! A field is a node for the bytes of one object that an access may touch: one pointer-sized word where the
//! offset is known, and otherwise a strided interval. Loads and stores have separate fields, and each written
//! field flows to the read fields that it overlaps. So a load at a variable offset sees many fields without
//! mixing them for other loads.

use llume_ir::Table;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::Node;
use crate::{ObjectId, Offsets};

/// An object has at most this many fields for variable offsets. Further such accesses touch all of it.
const MOST_STRIDED_FIELDS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Read,
    Write,
}

impl Direction {
    fn opposite(self) -> Self {
        if self == Self::Read { Self::Write } else { Self::Read }
    }
}

/// `size` bytes at each of some offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Extent {
    pub starts: Offsets,
    pub size: u8,
}

impl Extent {
    const WHOLE: Self = Self { starts: Offsets::ANY, size: 1 };

    fn overlaps(self, other: Self) -> bool {
        self.starts.overlaps(self.size.into(), other.starts, other.size.into())
    }
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub node: Node,
    pub direction: Direction,
    extent: Extent,
}

#[derive(Default)]
struct FieldsOfObject {
    words: Vec<Field>,
    strided: Vec<Field>,
}

pub(super) struct Fields {
    word_size: u8,
    of_object: Table<ObjectId, FieldsOfObject>,
    words: FxHashMap<(ObjectId, i32, Direction), Node>,
}

impl Fields {
    pub(super) fn new(word_size: u8) -> Self {
        Self { word_size, of_object: Table::default(), words: FxHashMap::default() }
    }

    pub(super) fn all(&self, object: ObjectId) -> impl Iterator<Item = Field> {
        self.of_object
            .get(object)
            .into_iter()
            .flat_map(|fields| fields.words.iter().chain(&fields.strided))
            .copied()
    }

    /// The extents of the fields that hold an access. There are none if the access is out of bounds.
    pub(super) fn extents(
        &self,
        object: ObjectId,
        size: Option<u64>,
        access: Extent,
    ) -> SmallVec<[Extent; 2]> {
        let mut extents = SmallVec::new();
        if !access.starts.overlaps(access.size.into(), Offsets::bytes(size), 1) {
            return extents;
        }
        if let Some(start) = access.starts.single() {
            let word = i64::from(self.word_size);
            let words = start.div_euclid(word)..=(start + i64::from(access.size) - 1).div_euclid(word);
            extents.extend(
                words.map(|index| Extent { starts: Offsets::exactly(index * word), size: self.word_size }),
            );
        } else {
            let strided = self.of_object.get(object).map_or(&[][..], |fields| &fields.strided);
            let has_room =
                strided.len() < MOST_STRIDED_FIELDS || strided.iter().any(|field| field.extent == access);
            extents.push(if has_room && access.starts != Offsets::ANY { access } else { Extent::WHOLE });
        }
        extents
    }

    pub(super) fn find(&self, object: ObjectId, extent: Extent, direction: Direction) -> Option<Node> {
        match extent.starts.single() {
            Some(start) => self.words.get(&(object, start as i32, direction)).copied(),
            None => {
                let mut strided = self.of_object.get(object)?.strided.iter();
                strided
                    .find(|field| field.extent == extent && field.direction == direction)
                    .map(|field| field.node)
            }
        }
    }

    /// Adds a field, and returns the fields of the opposite direction that it overlaps.
    pub(super) fn add(
        &mut self,
        object: ObjectId,
        extent: Extent,
        direction: Direction,
        node: Node,
    ) -> Vec<Node> {
        let mut overlapped = Vec::new();
        let fields = self.of_object.entry(object);
        let meets = |field: &&Field| field.direction != direction && field.extent.overlaps(extent);
        overlapped.extend(fields.strided.iter().filter(meets).map(|field| field.node));
        if let Some(start) = extent.starts.single() {
            overlapped.extend(self.words.get(&(object, start as i32, direction.opposite())));
            self.words.insert((object, start as i32, direction), node);
            fields.words.push(Field { node, direction, extent });
        } else {
            overlapped.extend(fields.words.iter().filter(meets).map(|field| field.node));
            fields.strided.push(Field { node, direction, extent });
        }
        overlapped
    }
}
