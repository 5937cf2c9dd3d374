//! The main loop, with the operations that most programs spend their time in.

use super::{Machine, Run};
use crate::Promise;
use crate::arithmetic::integer::{self, Comparison, IntOp, Sign};
use crate::arithmetic::{Computed, Flags, cast, undef};
use crate::code::{Code, EdgeId, Op, Reg, Step};
use crate::memory::Kind;
use crate::word::{TagId, Word, mask, sign_bit, sign_extend};

macro_rules! return_if_turn_is_over {
    ($machine:expr) => {
        if $machine.turn_is_over() {
            return Ok(());
        }
    };
}

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn get<'s>(&'s self, code: &'s Code, reg: Reg) -> &'s Word {
        let (words, base) =
            if reg.is_constant() { (&code.constants, 0) } else { (&self.stack.registers, self.stack.base) };
        &words[base + reg.index()]
    }

    #[inline(always)]
    pub(super) fn set(&mut self, reg: Reg, value: Word) {
        self.stack.registers[self.stack.base + reg.index()] = value;
    }

    /// Sets `reg`, to poison if the operation broke a promise.
    #[inline(always)]
    pub(super) fn put(&mut self, reg: Reg, (value, broken): Computed) -> Run {
        self.set(reg, value);
        match broken {
            None => Ok(()),
            Some(promise) => self.poison(reg, promise),
        }
    }

    #[cold]
    fn poison(&mut self, reg: Reg, promise: Promise) -> Run {
        let origin = self.make_poison(promise, |_| format!("the operands break `{promise}`"))?;
        self.set(reg, self.stack.registers[self.stack.base + reg.index()].poisoned(origin));
        Ok(())
    }

    /// Runs the innermost frame until another frame is the innermost, or the thread's turn is over.
    pub(super) fn execute(&mut self, code: &Code) -> Run {
        loop {
            let op = &code.ops[self.stack.pc];
            self.stack.pc += 1;
            match *op {
                Op::Move { to, from } => self.set(to, *self.get(code, from)),
                Op::Int { op, flags, width, to, a, b } => {
                    let (a, b) = (self.get(code, a), self.get(code, b));
                    if a.is_defined() && b.is_defined() && op.divides().is_none() {
                        let (bits, broken) = integer::compute(op, flags, width, a.bits, b.bits);
                        self.put(to, (Word::new(bits), broken))?;
                    } else {
                        let result = self.compute_with_care(op, flags, width, *a, *b)?;
                        self.put(to, result)?;
                    }
                }
                Op::Compare { comparison, width, to, a, b } => {
                    self.put(to, compare(comparison, width, self.get(code, a), self.get(code, b)))?;
                }
                Op::ComparePointers { comparison, width, to, a, b } => {
                    let (mut a, mut b) = (*self.get(code, a), *self.get(code, b));
                    if a.tag != b.tag {
                        self.check_comparison(&mut a, &b, comparison.relation)?;
                        self.check_comparison(&mut b, &a, comparison.relation)?;
                    }
                    self.put(to, compare(comparison, width, &a, &b))?;
                }
                Op::Cast { cast, flags, from_width, width, to, from } => {
                    let value = self.get(code, from);
                    if value.is_defined() {
                        let (bits, broken) = cast::compute(cast, flags, from_width, width, value.bits);
                        self.put(to, (Word::new(bits), broken))?;
                    } else {
                        self.put(to, cast::compute_flawed(cast, flags, from_width, width, value))?;
                    }
                }
                Op::Select { to, condition, a, b } => {
                    let condition = self.get(code, condition);
                    let chosen = *self.get(code, if condition.bits != 0 { a } else { b });
                    let result = match condition {
                        _ if condition.is_defined() => chosen,
                        _ if condition.is_poison() => chosen.poisoned(condition.origin),
                        _ => self.get(code, a).either(self.get(code, b), condition.origin),
                    };
                    self.set(to, result);
                }
                Op::Offset { flags, width, to, base, ref steps } => {
                    let steps = &code.steps[steps.start as usize..steps.end as usize];
                    let base = self.get(code, base);
                    match self.offset_in_bounds(code, flags, width, base, steps) {
                        Some(address) => self.set(to, Word::pointer(address, base.tag)),
                        None => self.put(to, self.offset(code, flags, width, base, steps))?,
                    }
                }
                Op::Load { class, width, align, to, pointer } => {
                    let pointer = *self.get(code, pointer);
                    let value = self.load(&pointer, class, width, align)?;
                    self.set(to, value);
                }
                Op::Store { width, align, from, pointer } => {
                    let (pointer, value) = (*self.get(code, pointer), *self.get(code, from));
                    self.store(&pointer, width, align, &value)?;
                }
                Op::TypedRead { pointer, size, tag, value } => {
                    let pointer = *self.get(code, pointer);
                    self.check_typed_read(&pointer, size, tag, value)?;
                }
                Op::TypedWrite { pointer, size, write } => {
                    let pointer = *self.get(code, pointer);
                    self.note_typed_write(&pointer, size, write);
                }
                Op::EndAtomic => {
                    self.end_atomic();
                    return_if_turn_is_over!(self);
                }
                Op::Jump(edge) => {
                    self.take(code, edge)?;
                    return_if_turn_is_over!(self);
                }
                Op::Branch { condition, if_true, if_false } => {
                    let condition = self.defined(code, condition, "the branch condition")?;
                    self.take(code, if condition != 0 { if_true } else { if_false })?;
                    return_if_turn_is_over!(self);
                }
                Op::Switch { value, ref table } => {
                    let value = self.defined(code, value, "the value of the switch")?;
                    let case = table.cases.binary_search_by_key(&value, |case| case.0);
                    self.take(code, case.map_or(table.default, |case| table.cases[case].1))?;
                    return_if_turn_is_over!(self);
                }
                Op::IndirectJump { address, ref targets } => {
                    let address = self.defined(code, address, "the target of the branch")?;
                    let label = self
                        .program
                        .label_at(address as u64)
                        .filter(|label| label.0 == self.frame().function());
                    let leads_there =
                        |edge: &&EdgeId| label.is_some_and(|l| l.1 == code.edges[edge.0 as usize].block);
                    match targets.iter().find(leads_there) {
                        Some(&edge) => self.take(code, edge)?,
                        None => {
                            return Err(
                                self.fatal(Promise::Target, "the address is none of the listed blocks")
                            );
                        }
                    }
                    return_if_turn_is_over!(self);
                }
                Op::Call(ref call) => return self.call(code, call),
                Op::Return(value) => {
                    let mut result = std::mem::take(&mut self.stack.result);
                    result.clear();
                    result.extend(value.iter().map(|reg| *self.get(code, reg)));
                    return self.return_with(result);
                }
                Op::Resume(exception) => return self.unwind(*self.get(code, exception)),
                Op::Check { value, ref promises } => {
                    for reg in value.iter() {
                        let mut word = *self.get(code, reg);
                        self.check_value(&mut word, promises, super::promises::Subject::Value)?;
                        self.set(reg, word);
                    }
                }
                Op::Rare(ref op) => self.execute_rare(code, op)?,
            }
        }
    }

    /// The bits of an operand for which undef and poison are undefined behaviour.
    #[inline(always)]
    pub(super) fn defined(&mut self, code: &Code, reg: Reg, role: &str) -> Run<u128> {
        let value = self.get(code, reg);
        let bits = value.bits;
        if !value.is_defined() {
            self.misuse(Promise::DefinedValue, *value, |_| role.into())?;
        }
        Ok(bits)
    }

    #[inline(always)]
    pub(super) fn take(&mut self, code: &Code, edge: EdgeId) -> Run {
        let edge = &code.edges[edge.0 as usize];
        self.spend(edge.steps)?;
        for &(to, from) in &edge.moves {
            self.set(to, *self.get(code, from));
        }
        self.stack.pc = edge.target;
        Ok(())
    }

    /// Divisions, and operands that are not defined.
    #[inline(never)]
    fn compute_with_care(&mut self, op: IntOp, flags: Flags, width: u32, a: Word, b: Word) -> Run<Computed> {
        if let Some(sign) = op.divides() {
            let overflows =
                sign == Sign::Signed && undef::may_be(&a, sign_bit(width)) && undef::may_be(&b, mask(width));
            match (undef::may_be(&b, 0), overflows) {
                (false, false) => {}
                _ if !b.is_defined() => self.misuse(Promise::DefinedValue, b, |_| "the divisor".into())?,
                (true, _) => self.breach(Promise::Division, |_| "division by zero".into())?,
                _ if !a.is_defined() => {
                    self.misuse(Promise::DefinedValue, a, |_| "the number divided by -1".into())?
                }
                _ => self.breach(Promise::Division, |_| "the least integer is divided by -1".into())?,
            }
        }
        if !a.is_defined() || !b.is_defined() {
            return Ok(undef::compute(op, flags, width, &a, &b));
        }
        let (bits, broken) = integer::compute(op, flags, width, a.bits, b.bits);
        Ok((Word::new(bits), broken))
    }

    /// The usual `getelementptr`: one that stays inside its object, and so keeps every flag.
    #[inline(always)]
    fn offset_in_bounds(
        &self,
        code: &Code,
        flags: Flags,
        width: u32,
        base: &Word,
        steps: &[Step],
    ) -> Option<u64> {
        let extent = &self.memory.tags[base.tag].extent;
        let mut offset = base.address().wrapping_sub(extent.base);
        let mut fine = base.is_defined() && offset <= extent.size;
        for step in steps {
            let index = self.get(code, step.index);
            let count = sign_extend(index.bits, step.width) as i64;
            offset = offset.checked_add_signed(count.checked_mul(step.scale as i64)?)?;
            fine &= index.is_defined() & (step.width <= width) & (offset <= extent.size);
            fine &= count >= 0 || !flags.contains(Flags::NUW);
        }
        fine.then(|| extent.base + offset)
    }

    #[inline(never)]
    fn offset(&self, code: &Code, flags: Flags, width: u32, base: &Word, steps: &[Step]) -> Computed {
        let tag = &self.memory.tags[base.tag];
        let bounds_are_known = tag.root != TagId::EXPOSED && tag.extent.kind != Kind::Unknown;
        let outside = |address: u128| (address as u64).wrapping_sub(tag.extent.base) > tag.extent.size;
        let wraps_signed = |op, a, b| integer::compute(op, Flags::NSW, width, a, b);
        let wraps_unsigned = |op, a, b| integer::compute(op, Flags::NUW, width, a, b).1.is_some();
        let (mut address, mut total, mut worst) = (base.bits & mask(width), 0, base);
        let (mut strays, mut signed, mut unsigned, mut moves) = (outside(address), false, false, false);
        for step in steps {
            let operand = self.get(code, step.index);
            if operand.state > worst.state {
                worst = operand;
            }
            let wide = sign_extend(operand.bits, step.width);
            let (index, scale) = (wide as u128 & mask(width), u128::from(step.scale) & mask(width));
            let (bytes, product) = wraps_signed(IntOp::Mul, index, scale);
            let (sum, addition) = wraps_signed(IntOp::Add, total, bytes);
            let next = address as i128 + sign_extend(bytes, width);
            signed |= sign_extend(index, width) != wide
                || product.or(addition).is_some()
                || next as u128 > mask(width);
            unsigned |= operand.bits > mask(width)
                || wraps_unsigned(IntOp::Mul, index, scale)
                || wraps_unsigned(IntOp::Add, address, bytes);
            (address, total) = (next as u128 & mask(width), sum);
            strays |= outside(address);
            moves |= index != 0;
        }
        let broken = match flags {
            _ if worst.is_poison() => None,
            _ if flags.contains(Flags::INBOUNDS) && (signed || moves && strays && bounds_are_known) => {
                Some(Promise::InBounds)
            }
            _ if flags.contains(Flags::NUSW) && signed => Some(Promise::Nusw),
            _ if flags.contains(Flags::NUW) && unsigned => Some(Promise::Nuw),
            _ => None,
        };
        let result = Word::spoiled_by(base.bits & !mask(width) | address, width, &[worst]);
        (Word { tag: base.tag, ..result }, broken)
    }
}

#[inline(always)]
fn compare(comparison: Comparison, width: u32, a: &Word, b: &Word) -> Computed {
    if a.is_defined() && b.is_defined() {
        let (bits, broken) = integer::compare(comparison, width, a.bits, b.bits);
        (Word::new(bits), broken)
    } else {
        undef::compare(comparison, width, a, b)
    }
}
