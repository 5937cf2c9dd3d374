//! Finds every read of a constant table, by following its address forwards with a strided range of offsets.

use std::collections::BTreeMap;

use llume_flow::GlobalUses;
use llume_ir::{Func, GlobalId, InstId, Module, Op, Use, Value, View};
use llume_points_to::Offsets;

use crate::transfer::Transfer;

/// The most fields of a table. Each is compared with each other.
const MOST_FIELDS: usize = 64;

/// The bytes that some reads may see: `size` of them, at each of `offsets`.
pub(super) struct Field {
    pub offsets: Offsets,
    size: u32,
    pub reads: Vec<(GlobalId, InstId)>,
}

impl Field {
    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.offsets.overlaps(self.size, other.offsets, other.size)
    }
}

/// All that a module does with a table, besides comparing addresses.
#[derive(Default)]
pub(super) struct TableUses {
    pub fields: Vec<Field>,
    /// The instructions that point into the table.
    pub pointers: Vec<(GlobalId, InstId)>,
}

/// The uses of each candidate whose address goes nowhere else.
pub(super) fn find_uses(
    module: &Module,
    uses: &GlobalUses,
    is_candidate: impl Fn(GlobalId) -> bool,
) -> Vec<(GlobalId, TableUses)> {
    let mut named: BTreeMap<GlobalId, Vec<(GlobalId, Use)>> = BTreeMap::new();
    for (function, body) in uses.bodies() {
        for (table, used) in body.variables().filter(|&(table, _)| is_candidate(table)) {
            named.entry(table).or_default().push((function, used));
        }
    }
    let follow = |(table, named): (GlobalId, Vec<(GlobalId, Use)>)| {
        let mut found = TableUses::default();
        for in_one_body in named.chunk_by(|a, b| a.0 == b.0) {
            let mut walk = Walk { f: module.func(in_one_body[0].0)?, table, pointers: BTreeMap::new() };
            walk.add_reads(in_one_body.iter().map(|&(_, used)| used).collect(), &mut found)?;
        }
        Some((table, found))
    };
    named.into_iter().filter_map(follow).collect()
}

/// The pointers into one table in one body.
struct Walk<'a> {
    f: Func<'a>,
    table: GlobalId,
    pointers: BTreeMap<InstId, Offsets>,
}

impl Walk<'_> {
    /// Follows the uses of the table's address to a fixpoint. It fails at a use that lets the address out.
    fn add_reads(&mut self, mut pending: Vec<Use>, found: &mut TableUses) -> Option<()> {
        let (f, mut reads) = (self.f, BTreeMap::new());
        while let Some(Use { user, operand }) = pending.pop() {
            let offsets = self.offsets_of(f.operands(user)[operand])?;
            match f.view(user) {
                View::ICmp { .. } => {}
                View::Load { .. } => _ = reads.insert(user, (offsets, f.cx.store_size(f.ty(user))?)),
                View::Call(_) if operand == Transfer::SOURCE => {
                    reads.insert(user, (offsets, Transfer::of(f, user)?.len));
                }
                View::Gep { .. } if f.cx.is_ptr(f.ty(user)) => {
                    self.reach(user, offsets.plus(Offsets::of_gep(f, user)), &mut pending);
                }
                View::Phi { .. } | View::Select { .. } => self.reach(user, offsets, &mut pending),
                _ => return None,
            }
        }
        self.pointers.keys().all(|&pointer| self.points_nowhere_else(pointer)).then_some(())?;
        found.pointers.extend(self.pointers.keys().map(|&pointer| (f.id(), pointer)));
        for (read, (offsets, size)) in reads {
            let size = u32::try_from(size).ok()?;
            match found.fields.iter_mut().find(|field| (field.offsets, field.size) == (offsets, size)) {
                Some(field) => field.reads.push((f.id(), read)),
                None => found.fields.push(Field { offsets, size, reads: vec![(f.id(), read)] }),
            }
            (found.fields.len() <= MOST_FIELDS).then_some(())?;
        }
        Some(())
    }

    fn reach(&mut self, pointer: InstId, offsets: Offsets, pending: &mut Vec<Use>) {
        let old = self.pointers.get(&pointer).copied();
        let new = old.map_or(offsets, |old| old.widen(offsets));
        if self.pointers.insert(pointer, new) != Some(new) {
            pending.extend(self.f.uses(pointer));
        }
    }

    fn offsets_of(&self, pointer: Value) -> Option<Offsets> {
        if let Some(inst) = pointer.as_inst() {
            return self.pointers.get(&inst).copied();
        }
        let address = self.f.cx.strip_constant_offsets(pointer);
        (address.base == self.table.into()).then(|| Offsets::exactly(address.offset))
    }

    /// Whether a phi or select picks only among pointers into the table, and ones that cannot be read through.
    fn points_nowhere_else(&self, pointer: InstId) -> bool {
        let cx = self.f.cx;
        let is_ours = |input| self.offsets_of(input).is_some() || cx.is_undef_or_poison(input);
        match self.f.op(pointer) {
            Op::Phi => self.f.incoming(pointer).values().all(is_ours),
            Op::Select => self.f.operands(pointer)[1..].iter().copied().all(is_ours),
            _ => true,
        }
    }
}
