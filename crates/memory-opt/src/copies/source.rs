//! Reads the source of a copy in place of the copy, so that the copy and its stack slot go.
//!
//! ```text
//! memcpy(%copy, %table, 900)
//! %at = getelementptr i8, ptr %copy, i64 %i     =>    %at = getelementptr i8, ptr %table, i64 %i
//! call void @show(ptr readonly %copy)                 call void @show(ptr readonly %table)
//! ```
//!
//! The copy must be the slot's only write and dominate every read, and nobody may see the slot's address.
//! MemorySSA shows that the source is neither written nor freed up to the end of each read. That covers other
//! threads: they may write the source only after a synchronization, which is a clobber.

use llume_alias_analysis::{ClobberWalker, Extent, Location, PointerUse, PointerUses, UseFinder};
use llume_flow::Flow;
use llume_ir::{Align, Body, Context, Func, Op, Report, Value};
use rustc_hash::FxHashSet;

use crate::actions::READ_FROM_SOURCE;
use crate::budget;
use crate::facts::Facts;
use crate::objects::size_and_align;
use crate::transfer::{
    Transfer, drop_alias_tags, is_lifetime_marker, keep_only_align, offset_pointer, operand_align,
};

/// A slot whose reads can go to the source of its one copy.
struct Redirection {
    slot: Value,
    copy: Transfer,
    source: Value,
    /// Where in the slot the copy goes.
    offset: i64,
    /// The alignment that the slot and the source have in common, at that place.
    align: Align,
    uses: PointerUses,
}

/// Returns whether anything changed.
pub(super) fn run(cx: &Context, body: &mut Body, facts: &Facts, report: &mut Report) -> bool {
    let (redirections, is_exhausted) = plan(Func::new(cx, body), facts);
    if is_exhausted {
        budget::report_spent(&READ_FROM_SOURCE, body, report);
    }
    for redirection in &redirections {
        report.did(&READ_FROM_SOURCE, body, redirection.copy.inst);
        redirection.apply(cx, body);
    }
    !redirections.is_empty()
}

fn plan(f: Func<'_>, facts: &Facts) -> (Vec<Redirection>, bool) {
    let flow = Flow::new(f);
    let mut walker = facts.walker(&flow);
    let mut finder = UseFinder::new(f, &facts.fields);
    let (mut redirections, mut tried, mut involved) =
        (Vec::new(), FxHashSet::default(), FxHashSet::default());
    for (copy, source) in super::copies(f).filter(|(copy, _)| flow.cfg().is_reachable(f.block_of(copy.inst)))
    {
        let values = walker.aliases().values();
        let (slot, origins) = (values.underlying_object(copy.destination), values.underlying_objects(source));
        // In a chain of copies, one link goes in each round.
        let is_chained = involved.contains(&Value::from(copy.inst)) || involved.contains(&slot);
        let Some(origins) = origins.filter(|_| !is_chained) else { continue };
        if slot.as_inst().is_none() || size_and_align(f, slot).is_none() || !tried.insert(slot) {
            continue;
        }
        let Some(uses) = finder.find(walker.aliases().values(), slot) else { break };
        if let Some(redirection) = judge(&flow, &mut walker, facts, slot, copy, uses) {
            involved.extend(redirection.reads().map(|read| Value::from(read.used.user)));
            involved.extend(origins.iter().copied());
            redirections.push(redirection);
        }
    }
    (redirections, walker.is_exhausted())
}

fn judge(
    flow: &Flow<'_>,
    walker: &mut ClobberWalker<'_>,
    facts: &Facts,
    slot: Value,
    copy: Transfer,
    uses: PointerUses,
) -> Option<Redirection> {
    let (f, source) = (flow.func(), copy.source?);
    let (size, slot_align) = size_and_align(f, slot)?;
    let is_hidden = uses.captured.is_empty() && !uses.is_merged && !uses.has_special_access;
    let may_be_null = f.cx.addr_space(f.type_of(source)).is_none_or(|space| f.null_is_valid(space));
    if !is_hidden || may_be_null || f.type_of(source) != f.type_of(slot) {
        return None;
    }
    let mut by_copy = uses.accesses.iter().filter(|access| access.used.user == copy.inst);
    let (Some(write), None) = (by_copy.next(), by_copy.next()) else { return None };
    let (offset, copied) = (write.offset?, write.overwrites.clone());
    let align = operand_align(f, copy.inst, Transfer::SOURCE).min(slot_align.at_offset(offset));
    let is_whole = offset == 0 && copy.len == size;
    let redirection = Redirection { slot, copy, source, offset, align, uses };

    let fits = |read: &PointerUse| {
        let inst = read.used.user;
        let is_direct = matches!(f.op(inst), Op::Load(_)) || Transfer::of(f, inst).is_some();
        // A callee may count on the slot's size and alignment, and its accesses keep their type tags.
        let suits_callee = is_whole && align == slot_align && !facts.has_type_tags;
        read.access.writes.is_empty()
            && flow.dominates(copy.inst, inst)
            && (is_whole || read.offset.is_some() && copied.covers(&read.access.reads))
            && (is_direct || suits_callee)
    };
    // A variable offset is computed from the source in place of the slot, so the source must be there by then.
    let has_variable_offset = redirection.reads().any(|read| read.offset.is_none());
    let can_replace =
        || f.uses(slot).all(|used| flow.dominates_use(source, used) || is_lifetime_marker(f, used.user));
    if !redirection.reads().all(fits)
        || !redirection.uses.lifetime_starts.iter().all(|&start| flow.dominates(start, copy.inst))
        || has_variable_offset && !can_replace()
    {
        return None;
    }
    let field = walker.aliases().field(Location::new(source, Extent::Exactly(copy.len)));
    let is_unchanged =
        |read: &PointerUse| walker.is_unchanged_since(copy.inst, walker.after(read.used.user), &field);
    let holds = redirection.reads().all(is_unchanged);
    holds.then_some(redirection)
}

impl Redirection {
    fn reads(&self) -> impl Iterator<Item = &PointerUse> {
        self.uses.accesses.iter().filter(|access| access.used.user != self.copy.inst)
    }

    fn apply(&self, cx: &Context, body: &mut Body) {
        let markers = self.uses.lifetime_starts.iter().chain(&self.uses.lifetime_ends);
        markers.chain([&self.copy.inst]).for_each(|&inst| body.erase(inst));
        if self.reads().any(|read| read.offset.is_none()) {
            body.replace_all_uses(self.slot, self.source);
        }
        body.hide_from_debugger(cx, self.slot);
        for read in self.reads() {
            let (inst, operand) = (read.used.user, read.used.operand);
            let mut align = self.align;
            if let Some(offset) = read.offset {
                let pointer = offset_pointer(cx, body, inst, self.source, offset - self.offset);
                body.set_operand(inst, operand, pointer);
                align = align.at_offset(offset - self.offset);
            }
            drop_alias_tags(cx, body, inst);
            if let Op::Load(mut access) = body.op(inst) {
                access.align = access.align.min(align);
                body.set_op(inst, Op::Load(access));
            } else if Transfer::of(Func::new(cx, body), inst).is_some() {
                let align = align.min(operand_align(Func::new(cx, body), inst, operand));
                keep_only_align(cx, body, inst, operand, align);
            }
        }
    }
}
