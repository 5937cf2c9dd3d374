//! Shared points-to sets. Each set is stored once and named by an id, and operations on ids are remembered,
//! so that the many values that point to the same objects cost one set and one union.

use indexmap::IndexSet;
use llume_ir::Table;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::objects::{Contents, Objects};
use crate::{Location, ObjectId, Offsets};

llume_ir::define_id! {
    /// A set in [`Sets`].
    #[derive(PartialOrd, Ord)]
    pub(crate) struct SetId;
    /// An [`Offsets`] in [`Sets`].
    #[derive(PartialOrd, Ord)]
    pub(crate) struct OffsetsId;
}

impl SetId {
    pub(crate) const EMPTY: Self = Self::new(0);
}

impl OffsetsId {
    pub(crate) const ZERO: Self = Self::new(0);
    pub(crate) const ANY: Self = Self::new(1);
}

/// A set holds at most this many single offsets of one object, or else one strided interval.
const MOST_OFFSETS: usize = 4;

/// A [`Location`] in 8 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Member {
    pub object: ObjectId,
    pub offsets: OffsetsId,
}

/// What happens to the members of a set along an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Transfer {
    /// Their offsets grow by this.
    Shift(OffsetsId),
    /// Only the functions pass that the set lists or that are merged.
    KnownFunctionsOnly,
    /// So do those that the escaped group stands for.
    FunctionsOnly,
}

impl Transfer {
    pub(crate) const UNCHANGED: Self = Self::Shift(OffsetsId::ZERO);
}

/// How many objects a set lists.
#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub writable: u32,
    pub read_only: u32,
}

#[derive(Default)]
pub(crate) struct Sets {
    /// The members of each set, sorted. The groups of objects come first.
    members: IndexSet<Box<[Member]>, FxBuildHasher>,
    sizes: Table<SetId, Size>,
    offsets: IndexSet<Offsets, FxBuildHasher>,
    unions: FxHashMap<(SetId, SetId), SetId>,
    differences: FxHashMap<(SetId, SetId), SetId>,
    transfers: FxHashMap<(SetId, Transfer), SetId>,
    sums: FxHashMap<(OffsetsId, OffsetsId), OffsetsId>,
    /// The number of members that operations have looked at.
    work: usize,
}

fn same_object(a: &Member, b: &Member) -> bool {
    a.object == b.object
}

impl Sets {
    pub(super) fn new() -> Self {
        Self {
            members: IndexSet::from_iter([Box::default()]),
            sizes: Table::filled(1, Size::default()),
            offsets: IndexSet::from_iter([Offsets::ZERO, Offsets::ANY]),
            ..Self::default()
        }
    }

    pub(crate) fn members(&self, set: SetId) -> &[Member] {
        &self.members[set.index()]
    }

    pub(crate) fn location(&self, member: Member) -> Location {
        Location { object: member.object, offsets: self.offsets(member.offsets) }
    }

    /// Whether a set lists an object itself.
    pub(crate) fn lists(&self, set: SetId, object: ObjectId) -> bool {
        self.members(set).binary_search_by_key(&object, |member| member.object).is_ok()
    }

    pub(super) fn size(&self, set: SetId) -> Size {
        self.sizes[set]
    }

    pub(super) fn work(&self) -> usize {
        self.work
    }

    pub(crate) fn offsets(&self, id: OffsetsId) -> Offsets {
        self.offsets[id.index()]
    }

    pub(super) fn intern_offsets(&mut self, offsets: Offsets) -> OffsetsId {
        OffsetsId::new(self.offsets.insert_full(offsets).0)
    }

    pub(super) fn sum(&mut self, a: OffsetsId, b: OffsetsId) -> OffsetsId {
        match (a.min(b), a.max(b)) {
            (OffsetsId::ZERO, other) => other,
            (OffsetsId::ANY, _) => OffsetsId::ANY,
            pair => self.sums.get(&pair).copied().unwrap_or_else(|| {
                let sum = self.intern_offsets(self.offsets(a).plus(self.offsets(b)));
                self.sums.insert(pair, sum);
                sum
            }),
        }
    }

    /// The set of these members, which must be sorted.
    pub(super) fn intern(&mut self, members: &[Member], objects: &Objects) -> SetId {
        self.work += members.len();
        if let Some(index) = self.members.get_index_of(members) {
            return SetId::new(index);
        }
        let mut size = Size::default();
        for run in members.chunk_by(same_object).filter(|run| !run[0].object.is_group()) {
            match objects[run[0].object].contents {
                Contents::Writable => size.writable += 1,
                Contents::Constant | Contents::Code => size.read_only += 1,
            }
        }
        self.members.insert(members.into());
        self.sizes.push(size)
    }

    /// The set that holds only the start of an object.
    pub(super) fn singleton(&mut self, object: ObjectId, objects: &Objects) -> SetId {
        let offsets = if objects[object].has_offsets { OffsetsId::ZERO } else { OffsetsId::ANY };
        self.intern(&[Member { object, offsets }], objects)
    }

    /// The members of `set` that `earlier` does not have.
    pub(super) fn difference(&mut self, set: SetId, earlier: SetId, objects: &Objects) -> SetId {
        if earlier == SetId::EMPTY {
            return set;
        }
        if let Some(&known) = self.differences.get(&(set, earlier)) {
            return known;
        }
        self.work += self.members(set).len();
        let mut known = self.members(earlier).iter().peekable();
        let is_new = |member: &&Member| {
            while known.next_if(|known| known < member).is_some() {}
            known.peek() != Some(member)
        };
        let members: Vec<_> = self.members(set).iter().filter(is_new).copied().collect();
        let difference = self.intern(&members, objects);
        self.differences.insert((set, earlier), difference);
        difference
    }

    /// `set`, with the group of the merged objects in place of those of them that it lists.
    pub(super) fn with_merged_objects_implied(&mut self, set: SetId, objects: &Objects) -> SetId {
        let merged = Groups { merged: true, ..Groups::default() };
        let mut members = self.members(set).to_vec();
        members.retain(|member| !merged.include(member.object, objects));
        let group = Member { object: ObjectId::ANY_MERGED, offsets: OffsetsId::ANY };
        if let Err(position) = members.binary_search(&group) {
            members.insert(position, group);
        }
        self.intern(&members, objects)
    }

    /// `old` with what `new` adds. The result is `old` itself if that covers `new`.
    pub(super) fn union(&mut self, old: SetId, new: SetId, objects: &Objects) -> SetId {
        if old == new || new == SetId::EMPTY {
            return old;
        }
        if old == SetId::EMPTY {
            return new;
        }
        if let Some(&known) = self.unions.get(&(old, new)) {
            return known;
        }
        let union = self.merge_members(old, new, objects).map_or(old, |all| self.intern(&all, objects));
        self.work += self.members(new).len();
        self.unions.insert((old, new), union);
        union
    }

    /// The members of a union, unless `new` adds nothing.
    fn merge_members(&mut self, old: SetId, new: SetId, objects: &Objects) -> Option<Vec<Member>> {
        let (old, new) = (&self.members[old.index()], &self.members[new.index()]);
        let (old_groups, new_groups) = (Groups::of(old), Groups::of(new));
        let is_implied = |object| old_groups.include(object, objects) || new_groups.include(object, objects);
        let (mut all, mut has_grown) = (Vec::with_capacity(old.len() + new.len()), false);
        let mut old_runs = old.chunk_by(same_object).peekable();
        for added in new.chunk_by(same_object).filter(|run| !is_implied(run[0].object)) {
            let object = added[0].object;
            while let Some(run) = old_runs.next_if(|run| run[0].object < object) {
                all.extend_from_slice(run);
            }
            let known = old_runs.next_if(|run| run[0].object == object).unwrap_or_default();
            has_grown |= merge_offsets(&mut self.offsets, known, added, &mut all);
        }
        has_grown.then(|| {
            all.extend(old_runs.flatten());
            all.retain(|member| !is_implied(member.object));
            all
        })
    }

    /// What arrives of a set along an edge.
    pub(super) fn transfer(&mut self, set: SetId, transfer: Transfer, objects: &Objects) -> SetId {
        if transfer == Transfer::UNCHANGED || set == SetId::EMPTY {
            return set;
        }
        if let Some(&known) = self.transfers.get(&(set, transfer)) {
            return known;
        }
        let members = match transfer {
            Transfer::Shift(shift) => self.shifted(set, shift, objects),
            Transfer::KnownFunctionsOnly | Transfer::FunctionsOnly => {
                self.functions_of(set, transfer, objects)
            }
        };
        let result = self.intern(&members, objects);
        self.transfers.insert((set, transfer), result);
        result
    }

    fn shifted(&mut self, set: SetId, shift: OffsetsId, objects: &Objects) -> Vec<Member> {
        let mut members = self.members(set).to_vec();
        for member in members.iter_mut().filter(|member| objects[member.object].has_offsets) {
            member.offsets = self.sum(member.offsets, shift);
        }
        for run in members.chunk_by_mut(same_object).filter(|run| run.len() > 1) {
            let offsets = run.iter().map(|member| self.offsets(member.offsets));
            if offsets.clone().any(|offsets| offsets.single().is_none()) {
                let joined = offsets.reduce(Offsets::join).unwrap_or(Offsets::ANY);
                run.fill(Member { object: run[0].object, offsets: self.intern_offsets(joined) });
            }
            run.sort_unstable();
        }
        members.dedup();
        members
    }

    fn functions_of(&self, set: SetId, filter: Transfer, objects: &Objects) -> Vec<Member> {
        let as_function = |&member: &Member| match member.object {
            ObjectId::ANY_MERGED => Some(Member { object: ObjectId::ANY_MERGED_FUNCTION, ..member }),
            ObjectId::ANY_MERGED_FUNCTION | ObjectId::ANY => Some(member),
            ObjectId::ANY_ESCAPED | ObjectId::ANY_ESCAPED_FUNCTION => (filter == Transfer::FunctionsOnly)
                .then_some(Member { object: ObjectId::ANY_ESCAPED_FUNCTION, ..member }),
            object => (objects[object].contents == Contents::Code).then_some(member),
        };
        let mut members: Vec<_> = self.members(set).iter().filter_map(as_function).collect();
        members.sort_unstable();
        members.dedup();
        members
    }
}

/// Appends the union of two runs of members of one object, and tells whether that is more than `known`.
fn merge_offsets(
    table: &mut IndexSet<Offsets, FxBuildHasher>,
    known: &[Member],
    added: &[Member],
    all: &mut Vec<Member>,
) -> bool {
    if known.is_empty() || known == added {
        all.extend_from_slice(added);
        return known.is_empty();
    }
    let offsets = |member: &Member| table[member.offsets.index()];
    let start = all.len();
    all.extend_from_slice(known);
    all.extend(added.iter().filter(|new| !known.iter().any(|old| offsets(old).covers(offsets(new)))));
    let run = &mut all[start..];
    if run.len() == known.len() {
        return false;
    }
    let are_single = |run: &[Member]| run.iter().all(|member| offsets(member).single().is_some());
    if run.len() <= MOST_OFFSETS && are_single(run) {
        run.sort_unstable();
        return true;
    }
    let join = |run: &[Member]| run.iter().map(offsets).reduce(Offsets::join).unwrap_or(Offsets::ANY);
    // The first strided interval of an object comes from an index, and is no sign of a loop.
    let is_first_interval = are_single(known) && !are_single(added);
    let joined = if is_first_interval { join(run) } else { join(known).widen(join(added)) };
    all[start].offsets = OffsetsId::new(table.insert_full(joined).0);
    all.truncate(start + 1);
    true
}

/// The groups of objects that a set holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Groups {
    pub escaped: bool,
    pub merged: bool,
    pub merged_functions: bool,
    pub escaped_functions: bool,
    pub any: bool,
}

impl Groups {
    pub(crate) fn of(members: &[Member]) -> Self {
        Self::among(members.iter().map(|member| member.object))
    }

    /// The groups among objects that come in order.
    pub(crate) fn among(objects: impl Iterator<Item = ObjectId>) -> Self {
        let mut groups = Self::default();
        for object in objects.take_while(|object| object.is_group()) {
            groups.escaped |= object == ObjectId::ANY_ESCAPED;
            groups.merged |= object == ObjectId::ANY_MERGED;
            groups.merged_functions |= object == ObjectId::ANY_MERGED_FUNCTION;
            groups.escaped_functions |= object == ObjectId::ANY_ESCAPED_FUNCTION;
            groups.any |= object == ObjectId::ANY;
        }
        groups
    }

    /// Whether one of the groups stands for `object`, so that a set need not list it.
    #[inline]
    pub(super) fn include(self, object: ObjectId, objects: &Objects) -> bool {
        self.any && object != ObjectId::ANY
            || self.escaped && (objects[object].has_escaped || object == ObjectId::ANY_ESCAPED_FUNCTION)
            || self.merged && (objects[object].is_merged || object == ObjectId::ANY_MERGED_FUNCTION)
    }
}
