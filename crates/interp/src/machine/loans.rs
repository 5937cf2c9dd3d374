//! Pointer arguments whose attributes set terms for the length of a call, and for afterwards.

use std::ops::Range;

use super::frames::Exit;
use super::target::{Definition, Target};
use super::{Machine, Run};
use crate::Promise;
use crate::contract::Terms;
use crate::memory::{Bans, Depth, Guard, Kind, ObjectIndex, Promiser, Tag};
use crate::word::{TagId, Word};

/// One pointer that a running call has on terms.
#[derive(Clone, Copy)]
pub(super) struct Loan {
    /// The callee's tag for it.
    pub(super) tag: TagId,
    address: u64,
    parameter: usize,
    /// The object that got a guard for it.
    guarded: Option<ObjectIndex>,
}

impl Machine<'_> {
    /// Gives the pointer arguments of the call that has just begun their own tags.
    pub(super) fn lend_arguments(&mut self, target: &Target) {
        let (function, depth) = (target.function, self.depth());
        for (index, parameter) in target.contract.parameters.iter().enumerate() {
            let Some(terms) = &parameter.terms else { continue };
            let promiser = Promiser { function, parameter: Some(index as u32) };
            for pointer in &mut self.stack.registers[self.stack.base..][parameter.registers.clone()] {
                pointer.tag = self.memory.tags.lend(
                    pointer.tag,
                    terms.during_call,
                    promiser,
                    depth,
                    self.stack.rules.barriers,
                );
                let object = terms.noalias.then(|| self.memory.target(pointer)).flatten();
                let guarded = object.filter(|&slot| self.memory[slot].extent.kind != Kind::Constant);
                if let Some(slot) = guarded {
                    self.memory[slot].guards.push(Guard::new(pointer.tag, function));
                }
                self.stack.loans.push(Loan {
                    tag: pointer.tag,
                    address: pointer.address(),
                    parameter: index,
                    guarded,
                });
            }
        }
    }

    pub(super) fn loan_of(&self, tag: TagId) -> Option<Loan> {
        let first = self.frame_at(self.memory.tags[tag].depth).first_loan;
        self.stack.loans[first..].iter().copied().find(|loan| loan.tag == tag)
    }

    /// Whether a pointer has left its object since it was lent to a call that must not show its address.
    /// Whether it is null then depends on that address.
    pub(super) fn has_strayed(&self, pointer: &Word) -> bool {
        let (tags, address) = (&self.memory.tags, pointer.address());
        let extent = tags[pointer.tag].extent;
        let has_moved = |(id, tag): (TagId, &Tag)| {
            tag.own.contains(Bans::ADDRESS) && self.loan_of(id).is_some_and(|loan| loan.address != address)
        };
        pointer.is_defined()
            && extent.birth != 0
            && address.wrapping_sub(extent.base) > extent.size
            && tags.running(pointer.tag).any(has_moved)
    }

    /// The addresses at which running calls have a pointer on the promise that it is not null.
    pub(super) fn promised_not_null(&self, pointer: &Word) -> impl Iterator<Item = u64> {
        self.memory.tags.running(pointer.tag).filter_map(|(id, tag)| {
            let loan = self.loan_of(id)?;
            self.terms(loan, tag.depth)?.never_null.then_some(loan.address)
        })
    }

    fn terms(&self, loan: Loan, depth: Depth) -> Option<&Terms> {
        self.frame_at(depth).contract().parameters[loan.parameter].terms.as_ref()
    }

    /// The bytes of the object in `slot` that the call at `depth` promises to initialize.
    pub(super) fn initialized_by(
        &self,
        loan: Loan,
        depth: Depth,
        slot: ObjectIndex,
    ) -> impl Iterator<Item = Range<usize>> {
        let extent = self.memory[slot].extent;
        let start = loan.address.wrapping_sub(extent.base) as i64;
        let clamp = move |offset: i64| start.saturating_add(offset).clamp(0, extent.size as i64) as usize;
        let ranges = self.terms(loan, depth).into_iter().flat_map(|terms| &terms.initializes);
        ranges.map(move |range| clamp(range.start)..clamp(range.end))
    }

    /// Gives one lane of the innermost call's result the tag that it has for the caller.
    pub(super) fn release_result(&mut self, value: &mut Word, target: &Target) -> Run {
        if value.tag == TagId::NONE {
            return Ok(());
        }
        let (function, depth) = (target.function, self.depth());
        let lent = self.memory.tags.resolve(value.tag).running;
        if self.memory.tags[lent].depth == depth
            && let Some(terms) = self.loan_of(lent).and_then(|loan| self.terms(loan, depth))
        {
            let mut bans = terms.on_result;
            if bans.contains(Bans::LEAVE_COPY) && value.is_defined() {
                self.report_ban(lent, Bans::LEAVE_COPY, "the function returns")?;
                bans = Bans::empty();
            }
            value.tag = self.memory.tags.give_back(value.tag, lent, bans - Bans::LEAVE_COPY);
        }

        let Definition::Code(_) = target.definition else { return Ok(()) };
        let Some(slot) = self.memory.live(&self.memory.tags[value.tag].extent) else { return Ok(()) };
        let (object, effects) = (&self.memory[slot], target.contract.effects);
        let is_new = object.extent.birth > self.frame().start;
        let is_only_copy = is_new && !object.stored && !object.exposed;
        let is_new_on_heap = is_new && object.extent.kind == Kind::Heap;
        if is_new_on_heap {
            let copies = self.frame().copies.range((slot, 0)..=(slot, usize::MAX));
            for offset in Vec::from_iter(copies.map(|&(_, offset)| offset)) {
                self.check_copy(slot, offset)?;
            }
        }
        if is_new_on_heap && !effects.inaccessible.write && !effects.other.write {
            self.forbid(depth, Promise::Memory, "memory is allocated and returned")?;
        }
        if target.contract.noalias_result && !is_only_copy {
            // A new root sets the result apart from all other pointers. One that an outer call has on terms
            // cannot leave its chain, and goes unchecked.
            let resolved = self.memory.tags.resolve(value.tag);
            if resolved.bans.is_empty()
                && !resolved.crosses_threads
                && self.memory.tags[resolved.running].depth == 0
            {
                value.tag = self.memory.tags.add_root(self.memory[slot].extent);
                self.memory[slot].result_guard = Some(Box::new(Guard::new(value.tag, function)));
            }
        }
        Ok(())
    }

    /// Reports a pointer in memory that the caller can read, if the innermost call has promised to leave no copy of it.
    fn check_copy(&mut self, slot: ObjectIndex, offset: usize) -> Run {
        let (object, depth) = (&self.memory[slot], self.depth());
        let is_lent = |&tag: &TagId| {
            self.memory
                .tags
                .running(tag)
                .any(|(_, tag)| tag.depth == depth && tag.own.contains(Bans::LEAVE_COPY))
        };
        let kept = object.contents.tags(offset..offset + 1).map(|(_, tag)| tag).find(is_lent);
        let Some(tag) = kept.filter(|_| !object.dormant) else { return Ok(()) };
        let place = self.describe_object(&object.extent);
        self.report_ban(tag, Bans::LEAVE_COPY, &format!("when the call ends, {place} holds"))
    }

    /// Settles the loans of the innermost call.
    pub(super) fn end_loans(&mut self, exit: Exit) -> Run {
        let target = self.frame().target.clone();
        let copies = std::mem::take(&mut self.frame_mut().copies);
        for (slot, offset) in copies.into_iter().filter(|_| exit != Exit::Process) {
            if self.memory[slot].extent.birth < self.frame().start {
                self.check_copy(slot, offset)?;
            }
        }
        while self.stack.loans.len() > self.frame().first_loan
            && let Some(loan) = self.stack.loans.pop()
            && let Some(terms) = &target.contract.parameters[loan.parameter].terms
        {
            if let Some(slot) = loan.guarded {
                let guards = &mut self.memory[slot].guards;
                if let Some(position) = guards.iter().rposition(|guard| guard.holder == loan.tag) {
                    guards.remove(position);
                }
            }
            if !self.suspect_accesses.is_empty() {
                self.settle_suspect_accesses(loan.tag)?;
            }
            let written = terms.dies.and_then(|_| self.dying_bytes.remove(&loan.tag)).unwrap_or_default();
            if let Some(slot) = self.memory.live(&self.memory.tags[loan.tag].extent) {
                if exit == Exit::Return && !terms.initializes.is_empty() {
                    self.undefine_uninitialized(loan, slot)?;
                }
                match (terms.dies, exit) {
                    (Some(promise @ Promise::DeadOnReturn), Exit::Return) | (Some(promise), Exit::Unwind) => {
                        self.poison_written(slot, &written, promise);
                        self.spend_on_bytes(self.memory[slot].extent.size)?;
                    }
                    _ => {}
                }
            }
            self.memory.tags.end(loan.tag, terms.after_call);
        }
        Ok(())
    }

    /// What a call should have initialized, and has not, becomes undef.
    fn undefine_uninitialized(&mut self, loan: Loan, slot: ObjectIndex) -> Run {
        let (start, ranges) = (self.frame().start, self.initialized_by(loan, self.depth(), slot));
        let missed: Vec<_> =
            ranges.flatten().filter(|&offset| !self.memory[slot].written_since(offset, start)).collect();
        let Some(&first) = missed.first() else { return Ok(()) };
        let origin = self.make_poison(Promise::Initializes, |machine| {
            let place = machine.describe_pointer(&machine.memory[slot].pointer().offset(first as u64));
            format!("the function returns without having written {place}")
        })?;
        for offset in missed {
            self.memory[slot].contents.fill(offset..offset + 1, &Word::with_undef(0, 0xff, origin));
        }
        Ok(())
    }

    /// Notes a write for each argument that it goes through and whose memory dies with its call. What the call writes
    /// through other pointers to the same object lives on.
    pub(super) fn note_dying_bytes(&mut self, through: TagId, bytes: Range<usize>) {
        let tags = &self.memory.tags;
        let arguments = tags.running(through).map(|(id, _)| id).chain(tags.running_elsewhere(through));
        for argument in arguments.filter(|&id| tags[id].own.contains(Bans::DIES)) {
            let written = self.dying_bytes.entry(argument).or_default();
            written.resize(written.len().max(bytes.end), false);
            written[bytes.clone()].fill(true);
        }
    }

    fn poison_written(&mut self, slot: ObjectIndex, written: &[bool], promise: Promise) {
        let origin = self.origin(promise);
        let contents = &mut self.memory[slot].contents;
        for offset in (0..written.len().min(contents.len())).filter(|&offset| written[offset]) {
            let byte = Word::new(contents.bytes()[offset].into());
            contents.fill(offset..offset + 1, &byte.poisoned(origin));
        }
    }
}
