//! The operations that are kept out of the main loop.

use super::{Machine, Run};
use crate::arithmetic::{cast, float, undef};
use crate::code::{Code, Rare, Reg, Regs};
use crate::memory::{Bans, Endian, Fill, Kind, Promiser};
use crate::word::{TagId, Word, mask};
use crate::{Freeze, Promise, Scalar};

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn execute_rare(&mut self, code: &Code, op: &Rare) -> Run {
        let get = |machine: &Self, reg: Reg| *machine.get(code, reg);
        match *op {
            Rare::Float { op, flags, format, to, operands } => {
                let [a, b, c] = operands.map(|reg| self.get(code, reg));
                let bits = float::compute(op, format, [a.bits, b.bits, c.bits]);
                let broken = float::broken_flag(flags, format, &[a.bits, b.bits, c.bits, bits]);
                self.put(to, (Word::spoiled_by(bits, format.width(), &[a, b, c]), broken))?;
            }
            Rare::Math { function, format, to, a, b } => {
                let (a, b) = (self.get(code, a), self.get(code, b));
                self.set(
                    to,
                    Word::spoiled_by(function.apply(format, a.bits, b.bits), format.width(), &[a, b]),
                );
            }
            Rare::CompareFloats { relation, flags, format, to, a, b } => {
                let (a, b) = (self.get(code, a), self.get(code, b));
                let mut result =
                    Word::spoiled_by(float::compare(relation, format, a.bits, b.bits).into(), 1, &[a, b]);
                if !result.is_poison() && (relation.is_empty() || relation.is_all()) {
                    result = Word::new(relation.is_all().into());
                }
                self.put(to, (result, float::broken_flag(flags, format, &[a.bits, b.bits])))?;
            }
            Rare::Classify { format, classes, to, from } => {
                let value = self.get(code, from);
                self.set(
                    to,
                    Word::spoiled_by((float::class(format, value.bits) & classes != 0).into(), 1, &[value]),
                );
            }
            Rare::Funnel { direction, width, to, operands } => {
                let [high, low, amount] = operands.map(|reg| self.get(code, reg));
                self.set(to, undef::funnel_shift(direction, width, high, low, amount));
            }
            Rare::Freeze { width, to, from } => {
                let frozen = self.freeze(get(self, from), width);
                self.set(to, frozen);
            }
            Rare::PointerToInt { exposes, width, to, from } => {
                let mut pointer = get(self, from);
                self.check_look(&mut pointer, Bans::ADDRESS, "a cast to an integer shows the address of")?;
                if exposes {
                    self.memory.expose(pointer.tag);
                }
                self.set(to, Word { tag: TagId::NONE, ..pointer.truncated(width) });
            }
            Rare::IntToPointer { width, to, from } => {
                let address = get(self, from).truncated(width);
                self.set(
                    to,
                    Word { tag: if address.bits == 0 { TagId::NONE } else { TagId::EXPOSED }, ..address },
                );
            }
            Rare::MaskPointer { width, to, pointer, mask } => {
                let (pointer, mask) = (self.get(code, pointer), self.get(code, mask));
                self.set(
                    to,
                    Word {
                        tag: pointer.tag,
                        ..Word::spoiled_by(pointer.bits & mask.bits, width, &[pointer, mask])
                    },
                );
            }
            Rare::Repack { to, width, from, from_width } => self.repack(code, to, width, from, from_width),
            Rare::ExtractLane { to, vector, index } => {
                let lane = self.lane_at(get(self, index), vector)?;
                self.set(to, lane.map_or_else(|poison| poison, |lane| get(self, lane)));
            }
            Rare::InsertLane { vector, value, index } => match self.lane_at(get(self, index), vector)? {
                Ok(lane) => self.set(lane, get(self, value)),
                Err(poison) => vector.iter().for_each(|lane| self.set(lane, poison)),
            },
            Rare::Alloca { to, count, size, align, dormant, site } => {
                let count = self.defined(code, count, "the number of elements")?;
                let size = u64::try_from(count.saturating_mul(size.into())).unwrap_or(u64::MAX);
                let slot = self.allocate_at(site, Kind::Stack, size, align, Fill::Undef)?;
                self.memory[slot].dormant = dormant;
                self.set(to, self.memory[slot].pointer());
            }
            Rare::LoadMany { to, pointer, ref shape } => self.load_many(to, &get(self, pointer), shape)?,
            Rare::StoreMany { from, pointer, ref shape } => {
                self.store_many(code, from, &get(self, pointer), shape)?
            }
            Rare::Bulk { kind, target, source, size } => {
                let size = self.defined(code, size, "the length")? as u64;
                self.bulk(kind, &get(self, target), &get(self, source), size)?;
            }
            Rare::SkipUnless { condition, count } => {
                if self.defined(code, condition, "the mask")? == 0 {
                    self.stack.pc += count as usize;
                }
            }
            Rare::Volatile { pointer } => {
                self.check_address_use(&get(self, pointer), "a volatile access")?;
                self.synchronize("a volatile access")?;
            }
            Rare::SpecialWrite { pointer, size } => self.check_special_write(&get(self, pointer), size)?,
            Rare::Synchronize => self.synchronize("an ordered atomic operation")?,
            Rare::BeginAtomic(ref atomic) => self.begin_atomic(code, atomic),
            Rare::Fence(ordering) => self.fence(ordering),
            Rare::ThreadLocal { to, from } => self.set(to, self.thread_local_address(get(self, from))),
            Rare::Restrict { to, from, bans } => {
                let pointer = get(self, from);
                let promiser = Promiser { function: self.frame().function(), parameter: None };
                let tag = self.memory.tags.restrict(pointer.tag, bans - Bans::LEAVE_COPY, Some(promiser));
                self.set(to, Word { tag, ..pointer });
                self.collect_garbage();
            }
            Rare::Seal(sealed) => self.seal_stack(sealed),
            Rare::CalleeIsOneOf { callee, ref allowed } => {
                let callee = get(self, callee);
                if !allowed.iter().any(|&allowed| get(self, allowed).bits == callee.bits) {
                    self.breach(Promise::Callees, |machine| {
                        format!("a call of {}", machine.describe_pointer(&callee))
                    })?;
                }
            }
            Rare::LifetimeStart(pointer) => self.mark_lifetime(get(self, pointer), true)?,
            Rare::LifetimeEnd(pointer) => self.mark_lifetime(get(self, pointer), false)?,
            Rare::Invariant { starts, pointer, size } => {
                self.mark_invariant(&get(self, pointer), size, starts)
            }
            Rare::InScopes(ref scopes) => self.stack.scoped.push((self.depth(), scopes.clone())),
            Rare::OutOfScopes => self.leave_scopes(),
            Rare::DeclareScope(scope) => self.frame_mut().scope_log.get_or_insert_default().declare(scope),
            Rare::Assume(condition) => {
                let condition = get(self, condition);
                if !condition.is_defined() {
                    self.misuse(Promise::Assume, condition, |_| "the assumed condition".into())?;
                } else if condition.bits == 0 {
                    self.breach(Promise::Assume, |_| "the assumed condition is false".into())?;
                }
            }
            Rare::AssumeAligned { pointer, align, offset } => {
                let address =
                    self.defined(code, pointer, "the pointer")?.wrapping_sub(get(self, offset).bits) as u64;
                let align = get(self, align).address();
                if address != 0 && !(align.is_power_of_two() && address.is_multiple_of(align)) {
                    self.breach(Promise::Assume, |_| {
                        format!("the address {address:#x} is not aligned to {align}")
                    })?;
                }
            }
            Rare::AssumeDereferenceable { pointer, size } => {
                let (pointer, size) = (get(self, pointer), get(self, size).address());
                if size != 0 && !self.is_dereferenceable(&pointer, size) {
                    self.breach(Promise::Assume, |machine| {
                        format!(
                            "{size} bytes are not dereferenceable at {}",
                            machine.describe_pointer(&pointer)
                        )
                    })?;
                }
            }
            Rare::AssumeSeparate(a, b) => {
                let [a, b] = [a, b].map(|reg| self.memory.target(self.get(code, reg)));
                if a.is_some() && a == b {
                    self.breach(Promise::Assume, |_| "the separate pointers are based on one object".into())?;
                }
            }
            Rare::StackSave(to) => self.set(to, Word::new(self.memory.stack_height() as u128)),
            Rare::StackRestore(saved) => {
                let height = self.defined(code, saved, "the saved stack")? as usize;
                self.cut_stack(height.max(self.frame().stack_height))?;
                self.collect_garbage();
            }
            Rare::VaStart(list) => self.start_variable_arguments(&get(self, list))?,
            Rare::VaCopy { target, source } => {
                self.copy_variable_arguments(&get(self, target), &get(self, source))?
            }
            Rare::VaArg { to, list, class, width } => {
                let value = self.next_variable_argument(&get(self, list), class, width)?;
                self.set(to, value);
            }
            Rare::LandingPad(to) => {
                to.iter().zip(self.stack.landed).for_each(|(reg, word)| self.set(reg, word))
            }
            Rare::TypeId { to, type_info } => {
                let selector = self.library.exceptions.selector(get(self, type_info).address());
                self.set(to, selector);
            }
            Rare::Unreachable => return Err(self.fatal(Promise::Unreachable, "`unreachable` is reached")),
            Rare::Trap => return Err(self.abort("the program traps")),
            Rare::Unsupported(ref what) => return Err(self.unsupported(what.to_string())),
            Rare::ObserveBlock(block) => self.observe(|observer, frame| observer.block(frame, block)),
            Rare::ObserveInstruction(inst) => {
                self.observe(|observer, frame| observer.instruction(frame, inst))
            }
            Rare::ObserveArgument(index, value) => {
                let value = self.scalars(code, value);
                self.observe(|observer, frame| observer.argument(frame, index, &value));
            }
            Rare::ObserveValue(inst, value) => {
                let value = self.scalars(code, value);
                self.observe(|observer, frame| observer.value(frame, inst, &value));
            }
        }
        Ok(())
    }

    fn scalars(&self, code: &Code, value: Regs) -> smallvec::SmallVec<[Scalar; 4]> {
        let scalar = |word: &Word| {
            let extent = &self.memory.tags[word.tag].extent;
            let object = (extent.birth != 0).then_some(crate::ObjectId(extent.birth));
            let offset = object.map_or(0, |_| word.address().wrapping_sub(extent.base) as i64);
            Scalar { bits: word.bits, undef: word.undef, poison: word.is_poison(), object, offset }
        };
        value.iter().map(|reg| scalar(self.get(code, reg))).collect()
    }

    fn freeze(&mut self, value: Word, width: u32) -> Word {
        if value.is_defined() {
            return value;
        }
        self.choices += 1;
        let open = if value.is_poison() { mask(width) } else { value.undef };
        let choice = match self.options.freeze {
            Freeze::Zeros => 0,
            Freeze::Ones => u128::MAX,
            Freeze::Seeded(_) => self.random.u128(..),
        };
        Word::new(value.bits & !open | choice & open)
    }

    /// The register of a lane, or the poison that an index out of range makes.
    fn lane_at(&mut self, index: Word, vector: Regs) -> Run<Result<Reg, Word>> {
        if index.is_poison() {
            Ok(Err(Word::ZERO.poisoned(index.origin)))
        } else if index.bits | index.undef < vector.count.into() {
            Ok(Ok(vector.first.lane(index.bits as u32)))
        } else {
            let origin = self.make_poison(Promise::OperandRange, |_| "the vector has no such lane".into())?;
            Ok(Err(Word::ZERO.poisoned(origin)))
        }
    }

    fn repack(&mut self, code: &Code, to: Regs, width: u32, from: Regs, from_width: u32) {
        let mut lanes: Vec<Word> = from.iter().map(|reg| *self.get(code, reg)).collect();
        let reversed = self.memory.endian == Endian::Big;
        if reversed {
            lanes.reverse();
        }
        for lane in 0..to.count {
            let position = if reversed { to.count - 1 - lane } else { lane };
            self.set(to.first.lane(lane), cast::extract_bits(&lanes, from_width, position * width, width));
        }
    }

    fn mark_lifetime(&mut self, pointer: Word, starts: bool) -> Run {
        if let Some(slot) = self.memory.target(&pointer).filter(|_| pointer.is_defined()) {
            self.check_race_with_end(slot)?;
            let object = &mut self.memory[slot];
            let size = object.contents.len();
            object.dormant = !starts;
            object.invariant.clear();
            object.result_guard = None;
            if starts {
                object.contents.reset(size, Fill::Undef);
                self.spend_on_bytes(size as u64)?;
            }
        }
        Ok(())
    }

    fn mark_invariant(&mut self, pointer: &Word, size: u64, starts: bool) {
        let Some((slot, start)) = self.memory.locate(pointer, 0) else { return };
        let object = &mut self.memory[slot];
        if object.extent.kind == Kind::Constant {
            return;
        }
        for (offset, &byte) in object.contents.bytes().iter().enumerate().skip(start).take(size as usize) {
            match starts {
                true => object.invariant.insert(offset, byte),
                false => object.invariant.remove(&offset),
            };
        }
    }
}
