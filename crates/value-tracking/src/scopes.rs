//! Facts that hold from some point on, wherever that point dominates.
//!
//! With the blocks in the dominator tree's preorder, such a region is an interval, and any two are
//! nested or apart. So the innermost one around a point is a binary search away, and it leads to
//! all the others.

use llume_flow::Flow;
use llume_ir::{BlockId, InstId};

/// A moment in a reachable block. One that dominates another is the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point(u64);

impl Point {
    const OFFSET_BITS: u32 = 34;

    /// The start of the block at this place in preorder.
    pub(crate) fn start_of(preorder: u32) -> Self {
        Self(u64::from(preorder) << Self::OFFSET_BITS)
    }

    /// Just before an instruction, if that is reachable.
    #[inline(always)]
    pub(crate) fn before(flow: &Flow<'_>, inst: InstId) -> Option<Self> {
        let f = flow.func();
        let subtree = flow.dom().subtree(f.block_of(inst));
        (!subtree.is_empty())
            .then(|| Self(Self::start_of(subtree.start).0 + 2 * u64::from(f.sequence_number(inst))))
    }

    /// Just after an instruction has started, and so has used its operands.
    pub(crate) fn after(flow: &Flow<'_>, inst: InstId) -> Option<Self> {
        Self::before(flow, inst).map(|point| Self(point.0 + 1))
    }

    /// The last moment of this point's block.
    pub(crate) fn block_end(self) -> Self {
        Self(self.0 | ((1 << Self::OFFSET_BITS) - 1))
    }

    /// The place of this point's block in preorder.
    pub(crate) fn preorder(self) -> u32 {
        (self.0 >> Self::OFFSET_BITS) as u32
    }
}

/// All that a point dominates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub(crate) start: Point,
    pub(crate) end: Point,
}

impl Region {
    pub(crate) fn of_block(flow: &Flow<'_>, block: BlockId) -> Self {
        let subtree = flow.dom().subtree(block);
        Self { start: Point::start_of(subtree.start), end: Point::start_of(subtree.end) }
    }

    /// What is left of the region of a block after one of its instructions.
    pub(crate) fn after(self, flow: &Flow<'_>, inst: InstId) -> Self {
        Self { start: Point::after(flow, inst).unwrap_or(self.end), ..self }
    }
}

llume_ir::define_id! {
    /// One fact with its region.
    pub(crate) struct ScopeId;
}

/// A fact about the thing that has the index `key`.
pub(crate) struct Scope<T> {
    pub(crate) key: usize,
    pub(crate) region: Region,
    pub(crate) fact: T,
}

/// Facts, found by key and point.
pub(crate) struct Scopes<T> {
    scopes: Vec<Scope<T>>,
    parents: Vec<Option<ScopeId>>,
    /// Where each key's part of `changes` starts.
    starts: Vec<u32>,
    /// For each key in turn, the points at which its innermost scope changes.
    changes: Vec<(Point, Option<ScopeId>)>,
}

impl<T> Scopes<T> {
    /// Indexes `scopes`, which are in the order of their starts and have keys below `keys`.
    pub(crate) fn new(keys: usize, scopes: Vec<Scope<T>>) -> Self {
        let mut starts = vec![0u32; if scopes.is_empty() { 0 } else { keys + 2 }];
        for scope in &scopes {
            starts[scope.key + 2] += 2;
        }
        for key in 2..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut parents = Vec::with_capacity(scopes.len());
        let mut changes = vec![(Point(0), None); 2 * scopes.len()];
        // `starts[key + 1]` is the key's cursor, and ends up as the next key's start.
        let mut record = |key: usize, point, innermost| {
            changes[starts[key + 1] as usize] = (point, innermost);
            starts[key + 1] += 1;
        };
        let mut innermost: Vec<Option<ScopeId>> = vec![None; if scopes.is_empty() { 0 } else { keys }];
        // The end, the key and the parent of each scope around the current one.
        let mut open = smallvec::SmallVec::<[(Point, usize, Option<ScopeId>); 32]>::new();
        for (number, next) in scopes.iter().map(Some).chain([None]).enumerate() {
            let start = next.map_or(Point(u64::MAX), |scope| scope.region.start);
            while let Some(&(end, key, parent)) = open.last().filter(|scope| scope.0 <= start) {
                open.pop();
                innermost[key] = parent;
                record(key, end, parent);
            }
            if let Some(&Scope { key, region, .. }) = next {
                let parent = innermost[key].replace(ScopeId::new(number));
                record(key, start, innermost[key]);
                parents.push(parent);
                open.push((region.end, key, parent));
            }
        }
        Self { scopes, parents, starts, changes }
    }

    /// Makes each fact include those around it.
    pub(crate) fn accumulate(mut self, combine: impl Fn(&T, &T) -> T) -> Self {
        for (index, parent) in self.parents.iter().enumerate() {
            if let Some(parent) = parent {
                self.scopes[index].fact =
                    combine(&self.scopes[parent.index()].fact, &self.scopes[index].fact);
            }
        }
        self
    }

    /// The innermost scope of `key` around `point`.
    #[inline]
    pub(crate) fn innermost(&self, key: usize, point: Point) -> Option<ScopeId> {
        let changes = &self.changes[*self.starts.get(key)? as usize..self.starts[key + 1] as usize];
        changes[..changes.partition_point(|change| change.0 <= point)].last()?.1
    }

    /// The next scope of the same key around this one.
    pub(crate) fn parent(&self, id: ScopeId) -> Option<ScopeId> {
        self.parents[id.index()]
    }

    pub(crate) fn get(&self, id: ScopeId) -> &Scope<T> {
        &self.scopes[id.index()]
    }

    /// The fact of the innermost scope of `key` around `point`.
    pub(crate) fn fact(&self, key: usize, point: Point) -> Option<&T> {
        Some(&self.get(self.innermost(key, point)?).fact)
    }
}
