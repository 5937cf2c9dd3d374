//! Accesses that may be in the same object, sorted by tags, by base and variable offset, and by constant offset.

use std::ops::Range;

use llume_ir::Value;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{AliasAnalysis, Location, Tags};
use llume_value_tracking::linear::Reading;

/// Offsets and sizes below this cannot wrap round an address space of 32 bits.
const SMALL: u64 = 1 << 29;

/// Numbers of accesses, in rising order.
#[derive(Debug, Default)]
pub(crate) struct List(SmallVec<[u32; 4]>);

impl List {
    pub(crate) fn push(&mut self, access: u32) {
        if self.0.last() != Some(&access) {
            self.0.push(access);
        }
    }

    pub(crate) fn within(&self, range: &Range<u32>) -> &[u32] {
        let rest = &self.0[self.0.partition_point(|&access| access < range.start)..];
        &rest[..rest.partition_point(|&access| access < range.end)]
    }
}

/// An address without its constant offset.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    base: Value,
    terms: SmallVec<[(Value, Reading, i64); 2]>,
}

/// Bytes at a constant offset from a shape.
#[derive(Clone, Debug)]
pub(crate) struct OffsetRange {
    pub shape: Shape,
    bytes: Range<i64>,
}

impl OffsetRange {
    pub(crate) fn of(analysis: &mut AliasAnalysis, location: &Location) -> Option<OffsetRange> {
        let func = analysis.func;
        let size = location.extent.most().filter(|&size| size < SMALL)?;
        func.cx.index_bits(func.type_of(location.pointer)).filter(|&width| width >= 32)?;
        let address = analysis.addresses.of(func, location.pointer);
        let start = Some(address.offset.constant).filter(|start| start.unsigned_abs() < SMALL)?;
        let terms =
            address.offset.terms.iter().map(|term| (term.variable, term.reading, term.scale)).collect();
        Some(OffsetRange { shape: Shape { base: address.base, terms }, bytes: start..start + size as i64 })
    }
}

/// The accesses with the same tags and shape.
#[derive(Debug, Default)]
pub(crate) struct Run {
    pub all: List,
    /// Each access by the size class and the start of its bytes. With classes, one long access does not
    /// widen the search among the short ones.
    by_offset: SmallVec<[(u32, i64, u32); 1]>,
}

impl Run {
    /// For each offset from which an access may reach into `slot`, the accesses within `range`.
    pub(crate) fn near<'a>(
        &'a self,
        offsets: &'a OffsetRange,
        range: &'a Range<u32>,
    ) -> impl Iterator<Item = &'a [(u32, i64, u32)]> {
        let mut rest = &self.by_offset[..];
        let skip_to = |entries: &'a [_], key| &entries[entries.partition_point(|&entry| entry < key)..];
        std::iter::from_fn(move || {
            loop {
                let &(class, start, _) = rest.first()?;
                let earliest = offsets.bytes.start - (1 << class) + 1;
                if start < earliest {
                    rest = skip_to(rest, (class, earliest, 0));
                } else if start >= offsets.bytes.end {
                    rest = skip_to(rest, (class + 1, i64::MIN, 0));
                } else {
                    let from = skip_to(rest, (class, start, range.start));
                    let found = &from[..from.partition_point(|&entry| entry < (class, start, range.end))];
                    rest = skip_to(from, (class, start + 1, 0));
                    return Some(found);
                }
            }
        })
    }
}

/// The accesses with the same tags.
#[derive(Debug, Default)]
pub(crate) struct Group {
    pub tags: Tags,
    pub all: List,
    pub runs: Vec<Run>,
    by_shape: FxHashMap<Option<Shape>, usize>,
}

impl Group {
    pub(crate) fn run_of(&self, shape: &Shape) -> Option<&Run> {
        self.by_shape.get(&Some(shape.clone())).map(|&run| &self.runs[run])
    }
}

#[derive(Debug, Default)]
pub(crate) struct Bucket {
    pub all: List,
    /// In the order of their first accesses.
    pub groups: Vec<Group>,
}

impl Bucket {
    /// Sorts the parts of accesses, which come in rising order.
    pub(crate) fn new(parts: impl Iterator<Item = (u32, Tags, Option<OffsetRange>)>) -> Bucket {
        let mut bucket = Bucket::default();
        let mut groups = FxHashMap::default();
        for (access, tags, offsets) in parts {
            let number = *groups.entry(tags).or_insert_with(|| {
                bucket.groups.push(Group { tags, ..Group::default() });
                bucket.groups.len() - 1
            });
            let group = &mut bucket.groups[number];
            let shape = offsets.as_ref().map(|offsets| offsets.shape.clone());
            let run = *group.by_shape.entry(shape).or_insert_with(|| {
                group.runs.push(Run::default());
                group.runs.len() - 1
            });
            let run = &mut group.runs[run];
            let class = |bytes: &Range<i64>| ((bytes.end - bytes.start) as u64).next_power_of_two().ilog2();
            run.by_offset.extend(offsets.map(|offsets| (class(&offsets.bytes), offsets.bytes.start, access)));
            [&mut run.all, &mut group.all, &mut bucket.all].into_iter().for_each(|list| list.push(access));
        }
        bucket
            .groups
            .iter_mut()
            .flat_map(|group| &mut group.runs)
            .for_each(|run| run.by_offset.sort_unstable());
        bucket
    }
}
