//! The call stack: entering a call, and leaving it by return, by unwinding or by `longjmp`.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use llume_ir::GlobalId;

use super::promises::Subject;
use super::scopes::ScopeLog;
use super::target::{Definition, Target};
use super::{Machine, Run};
use crate::code::{Call, Code};
use crate::contract::Contract;
use crate::library::{JumpTarget, Progress};
use crate::memory::{Barriers, Depth, Fill, Kind, ObjectIndex};
use crate::word::Word;
use crate::{AccessKind, Promise};

/// What the calls under way forbid. Each depth is that of the innermost call with the promise.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    pub(super) barriers: Barriers,
    /// The same for inaccessible memory.
    pub(super) inaccessible: Barriers,
    /// Some call may read only the memory that it has written.
    pub(super) stamps_writes: bool,
    pub(super) nosync: Depth,
    pub(crate) nofree: Depth,
    pub(crate) willreturn: Depth,
}

impl Rules {
    fn within(self, contract: &Contract, depth: Depth) -> Self {
        let pick = |promised: bool, outer: Depth| if promised { depth } else { outer };
        let (other, inaccessible) = (contract.effects.other, contract.effects.inaccessible);
        Self {
            barriers: [pick(!other.read, self.barriers[0]), pick(!other.write, self.barriers[1])],
            inaccessible: [
                pick(!inaccessible.read && !inaccessible.write, self.inaccessible[0]),
                pick(!inaccessible.write, self.inaccessible[1]),
            ],
            stamps_writes: self.stamps_writes || !other.read && (other.write || contract.effects.errno.write),
            nosync: pick(contract.nosync, self.nosync),
            nofree: pick(contract.nofree, self.nofree),
            willreturn: pick(contract.willreturn, self.willreturn),
        }
    }
}

pub(crate) struct Frame {
    pub(super) target: Rc<Target>,
    /// The time of the call.
    pub(crate) start: u64,
    /// The next operation, while an inner call runs.
    pub(crate) pc: usize,
    pub(crate) registers: Range<usize>,
    /// The caller's registers for the result.
    pub(crate) result: Range<usize>,
    outer_rules: Rules,
    pub(super) stack_height: usize,
    /// Where its loans start in the machine's list.
    pub(super) first_loan: usize,
    /// Where uncaptured arguments have been stored in older memory.
    pub(super) copies: BTreeSet<(ObjectIndex, usize)>,
    pub(super) variable_arguments: Option<ObjectIndex>,
    pub(super) scope_log: Option<Box<ScopeLog>>,
    pub(crate) jump_targets: Vec<JumpTarget>,
    /// How far a library function that calls back has got.
    pub(crate) progress: Progress,
}

impl Frame {
    pub(crate) fn function(&self) -> GlobalId {
        self.target.function
    }

    pub(crate) fn contract(&self) -> &Contract {
        &self.target.contract
    }

    /// What a frame counts for against the limit on memory.
    fn cost(registers: usize) -> u64 {
        64 + 16 * registers as u64
    }
}

/// How a call ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Return,
    Unwind,
    LongJump,
    /// The program exits. Its stack objects stay, for the exit handlers.
    Process,
}

impl Machine<'_> {
    /// Makes room for `count` registers of the next frame.
    fn reserve(&mut self, count: usize) -> usize {
        let base = self.stack.next_base();
        if self.stack.registers.len() < base + count {
            self.stack.registers.resize(base + count, Word::ZERO);
        }
        base
    }

    fn function_at(&mut self, pointer: Word) -> Run<GlobalId> {
        if !pointer.is_defined() {
            self.misuse(Promise::DefinedValue, pointer, |_| "the callee".into())?;
        }
        let object = self.memory.locate(&pointer, 0).map(|(slot, _)| &self.memory[slot]);
        match object.filter(|object| object.extent.kind == Kind::Code).and_then(|object| object.global) {
            Some(function) => Ok(function),
            None => {
                Err(self.fatal(Promise::Target, &format!("a call of {}", self.describe_pointer(&pointer))))
            }
        }
    }

    #[inline(never)]
    pub(super) fn call(&mut self, code: &Code, call: &Call) -> Run {
        let function = self.function_at(*self.get(code, call.callee))?;
        let target = self.target(function, Some((self.frame().function(), call.inst)))?;
        let base = self.reserve(call.arguments.len());
        for (index, &argument) in call.arguments.iter().enumerate() {
            self.stack.registers[base + index] = *self.get(code, argument);
        }
        let result = self.stack.base + call.result.first.index();
        self.enter(target, result..result + call.result.count as usize)
    }

    /// Calls a function for the library or the start-up code. Its result is left in `self.stack.result`.
    pub(crate) fn call_back(&mut self, pointer: Word, arguments: &[Word]) -> Run {
        let function = self.function_at(pointer)?;
        let target = self.target(function, None)?;
        let leaves = &target.contract.leaves;
        if leaves.len() > arguments.len() {
            let detail =
                format!("{} has more parameters than the library passes", self.program.name(function));
            return Err(self.fatal(Promise::Target, &detail));
        }
        let base = self.reserve(leaves.len());
        for (index, leaf) in leaves.iter().enumerate() {
            self.stack.registers[base + index] = arguments[index].truncated(leaf.width);
        }
        self.enter(target, 0..0)
    }

    /// A function is entered again, so neither it nor any call since its last entry may be `norecurse`.
    fn check_cycle(&mut self, entered: &Target) -> Run {
        let callers = self.stack.frames.iter().rev().map(|frame| &*frame.target);
        let mut cycle =
            std::iter::once(entered).chain(callers.take_while(|it| it.function != entered.function));
        let Some(culprit) = cycle.find(|it| it.contract.norecurse).map(|it| it.function) else {
            return Ok(());
        };
        self.breach(Promise::NoRecurse, |machine| {
            let [again, through] = [entered.function, culprit].map(|it| machine.program.name(it));
            match culprit == entered.function {
                true => format!("{again} is entered again"),
                false => format!("{again} is entered again, by way of {through}"),
            }
        })
    }

    /// Starts a call whose arguments are in the registers above the innermost frame.
    fn enter(&mut self, target: Rc<Target>, result: Range<usize>) -> Run {
        let (function, contract) = (target.function, &target.contract);
        let (locals, steps) = match &target.definition {
            Definition::Code(code) => (code.registers as usize, code.entry_steps),
            Definition::Library(_) => (0, 1),
        };
        let count = locals.max(contract.leaves.len());
        self.spend(steps)?;
        self.charge(Frame::cost(count))?;
        let base = self.reserve(count);
        let (stack_height, start) = (self.memory.stack_height(), self.memory.tick());
        self.receive_arguments(&target, base)?;
        if self.stack.running_calls[function.index()] != 0 {
            self.check_cycle(&target)?;
        }
        self.stack.running_calls[function.index()] += 1;

        if let Some(caller) = self.stack.frames.last_mut() {
            caller.pc = self.stack.pc;
        }
        self.stack.frames.push(Frame {
            target: target.clone(),
            start,
            pc: 0,
            registers: base..base + count,
            result,
            outer_rules: self.stack.rules,
            stack_height,
            first_loan: self.stack.loans.len(),
            copies: BTreeSet::new(),
            variable_arguments: None,
            scope_log: None,
            jump_targets: Vec::new(),
            progress: Progress::Start,
        });
        (self.stack.pc, self.stack.base) = (0, base);
        self.lend_arguments(&target);
        self.stack.rules = self.stack.rules.within(contract, self.depth());
        if self.options.lasting_dereferenceable && matches!(target.definition, Definition::Code(_)) {
            for (index, parameter) in contract.parameters.iter().enumerate() {
                if let Some(promise) = parameter.dereferenceable_in_body {
                    let pointer = self.stack.registers[base + parameter.registers.start];
                    self.rely_on(&pointer, promise, Subject::Argument(function, index));
                }
            }
        }
        if let (Some(first), Definition::Code(_)) = (contract.variadic_from, &target.definition) {
            self.frame_mut().variable_arguments = Some(self.lay_out_variable_arguments(contract, first)?);
        }
        self.observe(|observer, frame| observer.enter(frame));
        Ok(())
    }

    /// Checks the values of the arguments and copies the `byval` ones, still as part of the caller.
    fn receive_arguments(&mut self, target: &Target, base: usize) -> Run {
        for (index, parameter) in target.contract.parameters.iter().enumerate() {
            for register in base + parameter.registers.start..base + parameter.registers.end {
                let mut value = self.stack.registers[register];
                if let Some(promises) = &parameter.value {
                    self.check_value(&mut value, promises, Subject::Argument(target.function, index))?;
                }
                if parameter.writable && self.memory.tags[value.tag].extent.kind == Kind::Constant {
                    self.breach(Promise::Writable, |machine| {
                        format!("argument {} is {}", index + 1, machine.describe_pointer(&value))
                    })?;
                }
                if parameter.writable && !target.contract.effects.arguments.write {
                    self.breach(Promise::Writable, |_| {
                        format!("the call may not write argument {}", index + 1)
                    })?;
                }
                if let Some(layout) = parameter.byval {
                    let copy = self.allocate(Kind::Stack, layout.size, layout.align, Fill::Undef)?;
                    let source = self.reach(&value, layout.size, 1, AccessKind::Read)?;
                    let veils = self.take_veils(source);
                    source.inspect(|&source| self.copy_bytes((copy, 0), source, layout.size, &veils));
                    self.spend_on_bytes(layout.size)?;
                    value = self.memory[copy].pointer();
                }
                self.stack.registers[register] = value;
            }
        }
        Ok(())
    }

    /// Ends the innermost call with one value, cut to the width of its result.
    pub(crate) fn return_word(&mut self, value: Word) -> Run {
        let mut result = std::mem::take(&mut self.stack.result);
        result.clear();
        match self.frame().contract().result_width {
            0 => {}
            width => result.push(value.truncated(width)),
        }
        self.return_with(result)
    }

    #[inline(never)]
    pub(super) fn return_with(&mut self, mut result: Vec<Word>) -> Run {
        let target = self.frame().target.clone();
        let (function, contract) = (target.function, &target.contract);
        let name = |machine: &Self| machine.program.name(function);
        if contract.noreturn {
            self.breach(Promise::NoReturn, |machine| format!("{} returns", name(machine)))?;
        }
        if let Some(index) = contract.returned {
            let arguments =
                &self.stack.registers[self.stack.base..][contract.parameters[index].registers.clone()];
            let object = |word: &Word| self.memory.tags[word.tag].extent.birth;
            let differ = |(a, b): (&Word, &Word)| {
                let objects_differ = object(a) != object(b) && object(a) != 0 && object(b) != 0;
                a.is_defined() && b.is_defined() && (a.bits != b.bits || objects_differ)
            };
            if arguments.iter().zip(&result).any(differ) {
                self.breach(Promise::Returned, |machine| {
                    format!("{} returns something other than argument {}", name(machine), index + 1)
                })?;
            }
        }
        for value in &mut result {
            if let Some(promises) = &contract.result {
                self.check_value(value, promises, Subject::Result(function))?;
            }
            self.release_result(value, &target)?;
        }
        if let [code] = result[..]
            && !code.is_defined()
            && self.depth() == 1
            && self.program.cx.global_name(function) == b"main"
        {
            self.misuse(Promise::DefinedValue, code, |_| "the exit code".into())?;
        }
        let registers = self.frame().result.clone();
        self.leave(Exit::Return)?;
        if self.options.lasting_dereferenceable
            && let (Some(promise), [pointer]) = (contract.dereferenceable_result, &result[..])
        {
            self.rely_on(pointer, promise, Subject::Result(function));
        }
        self.stack.registers[registers]
            .iter_mut()
            .zip(&result)
            .for_each(|(register, value)| *register = *value);
        self.stack.result = result;
        Ok(())
    }

    /// Takes the innermost frame off the stack.
    pub(crate) fn leave(&mut self, exit: Exit) -> Run {
        if self.stack.loans.len() > self.frame().first_loan {
            self.end_loans(exit)?;
        }
        self.observe(|observer, frame| observer.leave(frame));
        self.leave_scopes();
        if exit != Exit::Process {
            self.cut_stack(self.frame().stack_height)?;
        }
        let Some(frame) = self.stack.frames.pop() else { return Ok(()) };
        self.stack.running_calls[frame.function().index()] -= 1;
        self.stack.rules = frame.outer_rules;
        self.memory.refund(Frame::cost(frame.registers.len()));
        (self.stack.pc, self.stack.base) =
            self.stack.frames.last().map_or((0, 0), |caller| (caller.pc, caller.registers.start));
        Ok(())
    }

    pub(crate) fn seal_stack(&mut self, sealed: bool) {
        self.memory.seal_stack(self.frame().stack_height, sealed);
    }

    /// The instruction of the innermost frame that has scoped-alias metadata, if any, is over.
    pub(crate) fn leave_scopes(&mut self) {
        let depth = self.depth();
        self.stack.scoped.pop_if(|scoped| scoped.0 == depth);
    }
}
