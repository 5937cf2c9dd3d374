//! Adding, changing, moving and erasing instructions.

use smallvec::SmallVec;

use la_arena::Arena;

use super::{Body, InstData, InstNode, Position};
use crate::{
    Attachments, AttrPosition, AttrSet, BlockId, BundleShape, BundlesId, CallKind, CallSite, Context, Flags,
    GlobalId, InstId, MdId, MdKind, Name, Op, TypeId, Value,
};

/// An instruction for [`Body::fill`].
#[derive(Clone, Copy, Debug)]
pub struct NewInst {
    /// What it does.
    pub op: Op,
    /// The type of its result.
    pub ty: TypeId,
    /// Its flags.
    pub flags: Flags,
    /// How many operands it has.
    pub operand_count: u32,
    /// Its `!dbg`.
    pub debug_location: Option<MdId>,
    /// Its other metadata.
    pub attachments: Option<Attachments>,
}

/// Editing. Nothing here checks that the result is well formed: `llume-verify` does.
impl Body {
    /// Makes room for this many more instructions, operands and blocks.
    pub fn reserve(&mut self, insts: usize, operands: usize, blocks: usize) {
        // An arena takes its capacity only when it is made.
        if self.insts.is_empty() {
            self.insts = Arena::with_capacity(insts);
        }
        if self.blocks.is_empty() {
            self.blocks = Arena::with_capacity(blocks);
        }
        self.nodes.reserve(insts);
        self.pool.reserve(operands);
    }

    /// Adds an instruction with a result of type `ty` and the operands that [`Op`] lists. An operand
    /// may be an instruction that is yet to be added: ids count up from [`Body::inst_capacity`].
    #[inline]
    pub fn insert(&mut self, position: Position, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let (start, len) = (self.pool.len() as u32, operands.len() as u32);
        self.pool.extend_from_slice(operands);
        let flags = Flags::empty();
        let inst =
            self.insts.alloc(InstData { op, ty, start, len, flags, debug_location: None, attachments: None });
        self.nodes.push(InstNode::default());
        self.link(inst, position);
        self.track_uses(inst, self.insts[inst].operand_range());
        self.adopt_trailing_records(inst);
        inst
    }

    /// Fills a body that has no block yet, as a reader does. Each terminator ends a block. `operands` has those of all
    /// instructions in turn.
    ///
    /// # Panics
    /// If the body has a block, or the instructions have more operands than there are.
    pub fn fill(&mut self, insts: &[NewInst], operands: &[Value], blocks: usize) {
        assert!(self.blocks.is_empty(), "the body is empty");
        // Without room to spare, the first instruction that a pass adds would copy the whole body.
        let with_room = |count: usize| count + count / 12;
        self.reserve(with_room(insts.len()), with_room(operands.len()), with_room(blocks));
        self.pool.extend_from_slice(operands);
        self.drop_use_lists();
        let mut start = 0;
        for block in insts.split_inclusive(|inst| inst.op.is_terminator()) {
            for &NewInst { op, ty, flags, operand_count: len, debug_location, attachments } in block {
                self.insts.alloc(InstData { op, ty, start, len, flags, debug_location, attachments });
                start += len;
            }
            self.link_new_block(block.len());
        }
        assert!(start as usize <= operands.len(), "every operand is given");
    }

    /// Adds a copy of an instruction, with its flags and metadata but not its name or debug records.
    pub fn insert_copy(&mut self, position: Position, original: InstId) -> InstId {
        let InstData { op, ty, flags, debug_location, attachments, .. } = self.insts[original];
        let copy =
            self.insert(position, op, ty, &SmallVec::<[Value; 8]>::from_slice(self.operands(original)));
        let InstData { start, len, .. } = self.insts[copy];
        self.insts[copy] = InstData { op, ty, start, len, flags, debug_location, attachments };
        copy
    }

    /// Moves an instruction. The debug records before it stay where they are.
    pub fn move_inst(&mut self, inst: InstId, position: Position) {
        if position != Position::Before(inst) && position != Position::After(inst) {
            self.leave_records_behind(inst);
            self.unlink(inst);
            self.link(inst, position);
            self.adopt_trailing_records(inst);
        }
    }

    /// Moves `first` and all that follows it in its block, debug records too, to the end of `target`.
    pub fn move_tail(&mut self, first: InstId, target: BlockId) {
        let (mut at, last) = (Some(first), self.last_inst(self.block_of(first)));
        while let Some(inst) = at {
            at = self.next_inst(inst).filter(|_| Some(inst) != last);
            self.unlink(inst);
            self.link(inst, Position::End(target));
            self.adopt_trailing_records(inst);
        }
    }

    /// Takes an instruction out of the function, if it is still in it. Its users must go too, or get
    /// another operand. Debug records that name it lose their value.
    pub fn erase(&mut self, inst: InstId) {
        if self.contains(inst) {
            self.untrack_uses(self.insts[inst].operand_range());
            self.leave_records_behind(inst);
            self.unlink(inst);
        }
    }

    /// As [`Body::erase`], but an `invoke` leaves a branch to its normal target. Returns the pad that it unwound
    /// to, whose phis the caller mends.
    pub fn erase_call(&mut self, call: InstId) -> Option<BlockId> {
        let targets = self.call(call).and_then(|call| call.normal_target().zip(call.unwind_target()));
        if let Some((normal, _)) = targets {
            let branch =
                self.insert(Position::End(self.block_of(call)), Op::Br, TypeId::VOID, &[normal.into()]);
            self.set_debug_location(branch, self.debug_location(call));
        }
        self.erase(call);
        targets.map(|(_, pad)| pad)
    }

    /// Takes `tail` off a call, which promises that the callee touches none of the caller's stack slots.
    pub fn drop_tail_mark(&mut self, call: InstId) {
        if let Op::Call(mut site) = self.op(call)
            && site.kind == CallKind::Tail
        {
            site.kind = CallKind::Plain;
            self.set_op(call, Op::Call(site));
        }
    }

    /// Takes a block and its instructions out of the function. The caller mends branches and phis.
    pub fn erase_block(&mut self, block: BlockId) {
        while let Some(inst) = self.last_inst(block) {
            self.take_debug_records(inst);
            self.erase(inst);
        }
        self.unlink_block(block);
    }

    /// Changes what an instruction does. Its operands must still fit.
    #[inline]
    pub fn set_op(&mut self, inst: InstId, op: Op) {
        if std::mem::replace(&mut self.insts[inst].op, op).is_terminator() != op.is_terminator() {
            self.edges_changed();
        }
    }

    /// Changes the kind, convention, signature or attributes of a call. Any other instruction stays as it is.
    pub fn edit_call_site(&mut self, call: InstId, edit: impl FnOnce(&mut CallSite)) {
        if let Op::Call(mut site) = self.op(call) {
            edit(&mut site);
            self.set_op(call, Op::Call(site));
        }
    }

    /// Changes a call's own attributes at one position. Any other instruction stays as it is.
    pub fn edit_call_attrs(
        &mut self,
        cx: &Context,
        call: InstId,
        position: AttrPosition,
        edit: impl FnOnce(&mut AttrSet),
    ) {
        self.edit_call_site(call, |site| site.attrs = cx.edit_attrs(site.attrs, position, edit));
    }

    /// Changes the type of an instruction's result.
    pub fn set_type(&mut self, inst: InstId, ty: TypeId) {
        self.insts[inst].ty = ty;
    }

    /// Replaces an instruction's flags.
    #[inline]
    pub fn set_flags(&mut self, inst: InstId, flags: Flags) {
        self.insts[inst].flags = flags;
    }

    /// Replaces one operand.
    ///
    /// # Panics
    /// If the instruction has no such operand.
    #[inline]
    pub fn set_operand(&mut self, inst: InstId, operand: usize, value: impl Into<Value>) {
        let slot = self.insts[inst].operand_range().nth(operand).expect("the instruction has this operand");
        self.untrack_uses(slot..slot + 1);
        let value = value.into();
        let old = std::mem::replace(&mut self.pool[slot], value);
        if old.as_block().or(value.as_block()).is_some() && !self.op(inst).is_phi() {
            self.edges_changed();
        }
        if self.contains(inst) {
            self.track_uses(inst, slot..slot + 1);
        }
    }

    /// Makes a call name another function. It loses its `!callees`, outside of which a callee is undefined behaviour.
    pub fn set_callee(&mut self, cx: &Context, call: InstId, callee: GlobalId) {
        self.set_operand(call, 0, callee);
        self.set_metadata(cx, call, MdKind::CALLEES, None);
    }

    /// Replaces all operands. More of them take new room, so add many at once and not one by one.
    pub fn set_operands(&mut self, inst: InstId, operands: &[Value]) {
        let old = self.insts[inst].operand_range();
        self.untrack_uses(old.clone());
        if self.next_inst(inst).is_none() {
            self.edges_changed();
        }
        if operands.len() <= old.len() {
            self.pool[old][..operands.len()].copy_from_slice(operands);
        } else {
            self.insts[inst].start = self.pool.len() as u32;
            self.pool.extend_from_slice(operands);
        }
        self.insts[inst].len = operands.len() as u32;
        if self.contains(inst) {
            self.track_uses(inst, self.insts[inst].operand_range());
        }
    }

    /// Turns an instruction into another in place. It keeps its id, type, name, users, debug location
    /// and debug records, and loses its flags and other metadata.
    pub fn rewrite(&mut self, inst: InstId, op: Op, operands: &[Value]) {
        self.set_operands(inst, operands);
        self.set_op(inst, op);
        let changed = &mut self.insts[inst];
        (changed.flags, changed.attachments) = (Flags::empty(), None);
    }

    /// Gives a phi one more input, in time that is linear in the number that it has.
    pub fn add_incoming(&mut self, phi: InstId, value: Value, from: BlockId) {
        let mut operands = SmallVec::<[Value; 16]>::from_slice(self.operands(phi));
        operands.extend([value, from.into()]);
        self.set_operands(phi, &operands);
    }

    /// Takes out the inputs of a phi that `keep` says no to.
    pub fn retain_incoming(&mut self, phi: InstId, mut keep: impl FnMut(Value, BlockId) -> bool) {
        let kept = self.incoming(phi).iter().filter(|&(value, from)| keep(value, from));
        let operands: SmallVec<[Value; 16]> = kept.flat_map(|(value, from)| [value, from.into()]).collect();
        if operands.len() != self.operands(phi).len() {
            self.set_operands(phi, &operands);
        }
    }

    /// Makes every user of an instruction or argument, and every debug record, use `new` instead.
    pub fn replace_all_uses(&mut self, old: impl Into<Value>, new: impl Into<Value>) {
        let (old, new) = (old.into(), new.into());
        if old != new {
            while let Some(used) = { self.uses(old).next() } {
                self.set_operand(used.user, used.operand, new);
            }
            self.redirect_debug_uses(old, new);
        }
    }

    /// Replaces all uses of an instruction and erases it.
    pub fn replace_and_erase(&mut self, inst: InstId, new: impl Into<Value>) {
        self.replace_all_uses(inst, new);
        self.erase(inst);
    }

    /// Replaces an instruction's `!dbg`.
    #[inline]
    pub fn set_debug_location(&mut self, inst: InstId, location: Option<MdId>) {
        self.insts[inst].debug_location = location;
    }

    /// Replaces all of an instruction's other metadata.
    #[inline]
    pub fn set_attachments(&mut self, inst: InstId, attachments: Option<Attachments>) {
        self.insts[inst].attachments = attachments;
    }

    /// Attaches, replaces or with `None` takes off one kind of metadata.
    pub fn set_metadata(&mut self, cx: &Context, inst: InstId, kind: MdKind, node: Option<MdId>) {
        if kind == MdKind::DBG {
            return self.set_debug_location(inst, node);
        }
        let others = cx.attachments(self.attachments(inst)).iter().copied().filter(|known| known.0 != kind);
        let all: SmallVec<[_; 8]> = others.chain(node.map(|node| (kind, node))).collect();
        self.set_attachments(inst, cx.intern_attachments(&all));
    }

    /// Takes off the kinds of metadata, other than `!dbg`, that `keep` says no to.
    pub fn retain_metadata(&mut self, cx: &Context, inst: InstId, mut keep: impl FnMut(MdKind) -> bool) {
        let old = cx.attachments(self.attachments(inst));
        let kept: SmallVec<[_; 8]> = old.iter().copied().filter(|known| keep(known.0)).collect();
        if kept.len() != old.len() {
            self.set_attachments(inst, cx.intern_attachments(&kept));
        }
    }

    /// Records the shape of a call's operand bundles, for [`CallSite::bundles`](crate::CallSite::bundles).
    pub fn add_bundles(&mut self, shapes: &[BundleShape]) -> BundlesId {
        self.bundles.push(shapes.into())
    }

    /// Makes a `blockaddress` with this label mean `block`.
    pub fn take_address(&mut self, block: BlockId, label: Name) {
        self.blocks[block].address_taken = true;
        self.addressed_blocks.insert(label, block);
    }
}
