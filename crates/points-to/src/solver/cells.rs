//! The memory of objects, as cells that are made when an access first reaches them.
//!
//! A *cell* is a node for the bytes of one object that an access may touch: one pointer-sized word where the
//! offset is known, and otherwise a strided interval. Loads and stores have separate cells, and each written
//! cell flows to the read cells that it overlaps. So a load at a variable offset sees many fields without
//! mixing them for other loads.

use llume_ir::Table;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::Node;
use crate::{ObjectId, Offsets};

/// An object has at most this many cells for variable offsets. Further such accesses touch all of it.
const MOST_STRIDED_CELLS: usize = 32;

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
pub(super) struct Cell {
    pub node: Node,
    pub direction: Direction,
    extent: Extent,
}

#[derive(Default)]
struct CellsOfObject {
    words: Vec<Cell>,
    strided: Vec<Cell>,
}

pub(super) struct Cells {
    word_size: u8,
    of_object: Table<ObjectId, CellsOfObject>,
    words: FxHashMap<(ObjectId, i32, Direction), Node>,
}

impl Cells {
    pub(super) fn new(word_size: u8) -> Self {
        Self { word_size, of_object: Table::default(), words: FxHashMap::default() }
    }

    pub(super) fn all(&self, object: ObjectId) -> impl Iterator<Item = Cell> {
        self.of_object
            .get(object)
            .into_iter()
            .flat_map(|cells| cells.words.iter().chain(&cells.strided))
            .copied()
    }

    /// The extents of the cells that hold an access. There are none if the access is out of bounds.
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
            let strided = self.of_object.get(object).map_or(&[][..], |cells| &cells.strided);
            let has_room =
                strided.len() < MOST_STRIDED_CELLS || strided.iter().any(|cell| cell.extent == access);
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
                    .find(|cell| cell.extent == extent && cell.direction == direction)
                    .map(|cell| cell.node)
            }
        }
    }

    /// Adds a cell, and returns the cells of the opposite direction that it overlaps.
    pub(super) fn add(
        &mut self,
        object: ObjectId,
        extent: Extent,
        direction: Direction,
        node: Node,
    ) -> Vec<Node> {
        let mut overlapped = Vec::new();
        let cells = self.of_object.entry(object);
        let meets = |cell: &&Cell| cell.direction != direction && cell.extent.overlaps(extent);
        overlapped.extend(cells.strided.iter().filter(meets).map(|cell| cell.node));
        if let Some(start) = extent.starts.single() {
            overlapped.extend(self.words.get(&(object, start as i32, direction.opposite())));
            self.words.insert((object, start as i32, direction), node);
            cells.words.push(Cell { node, direction, extent });
        } else {
            overlapped.extend(cells.words.iter().filter(meets).map(|cell| cell.node));
            cells.strided.push(Cell { node, direction, extent });
        }
        overlapped
    }
}
