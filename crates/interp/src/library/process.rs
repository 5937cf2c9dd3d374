//! Start and exit, `setjmp`, `errno`, `rand`, and a clock that counts steps so that every run is the same.

use llume_ir::GlobalId;

use super::Model;
use super::waiting::STEPS_A_SECOND;
use crate::machine::{Exit, Machine, Run};
use crate::memory::{Fill, Kind};
use crate::names::escaped;
use crate::types::Class;
use crate::word::Word;
use crate::{AccessKind, Promise};

/// The names of the function behind `errno` in glibc and musl, Apple's libc and Microsoft's.
const ERRNO_FUNCTIONS: [&str; 3] = ["__errno_location", "__error", "_errno"];

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::{Control, Plain};
    Some(match name {
        "exit" => Control(exit),
        "_exit" | "_Exit" | "quick_exit" => Control(|machine| {
            machine.library.exit_handlers.clear();
            exit(machine)
        }),
        "atexit" => Plain(|machine| at_exit(machine, Word::ZERO)),
        "__cxa_atexit" => {
            Plain(|machine| machine.raw_argument(1).and_then(|argument| at_exit(machine, argument)))
        }
        "abort" => Control(|machine| Err(machine.abort("the program aborts"))),
        "__assert_fail" => Control(|machine| {
            let condition = machine.string_argument(0)?;
            Err(machine.abort(&format!("the assertion `{}` fails", escaped(&condition))))
        }),
        "setjmp" | "_setjmp" | "sigsetjmp" | "__sigsetjmp" => Plain(set_jump),
        "longjmp" | "_longjmp" | "siglongjmp" | "__longjmp_chk" => Control(long_jump),
        _ if ERRNO_FUNCTIONS.contains(&name) => Plain(|machine| {
            Ok(machine.pthread().errno.map_or(Word::ZERO, |slot| machine.memory[slot].pointer()))
        }),
        "clock" => Plain(|machine| Ok(Word::new((machine.now() / (STEPS_A_SECOND / 1_000_000)).into()))),
        "time" => Plain(|machine| {
            let (place, width) = (machine.argument(0)?, machine.frame().contract().result_width.max(1));
            let now = Word::new((machine.now() / STEPS_A_SECOND).into()).truncated(width);
            if place.bits == 0 { Ok(now) } else { machine.store(&place, width, 1, &now).map(|()| now) }
        }),
        "clock_gettime" => Plain(|machine| write_time(machine, 1, 1)),
        "gettimeofday" => Plain(|machine| write_time(machine, 0, 1000)),
        "srand" | "srandom" => Plain(|machine| {
            machine.library.random = Random::seeded(machine.unsigned(0)? as u32);
            machine.use_inaccessible_memory(AccessKind::Write).map(|()| Word::ZERO)
        }),
        "rand" | "random" => Plain(|machine| {
            machine.use_inaccessible_memory(AccessKind::Write)?;
            Ok(Word::new(machine.library.random.next().into()))
        }),
        _ => return None,
    })
}

impl Machine<'_> {
    /// Makes the running thread's `errno` before any call of it begins, so that no call takes it for memory of its own.
    pub(crate) fn make_errno(&mut self) -> Run {
        if ERRNO_FUNCTIONS.iter().any(|name| self.program.cx.find_global(name).is_some()) {
            self.pthread().errno = Some(self.allocate(Kind::Errno, 4, 4, Fill::Zero)?);
        }
        Ok(())
    }

    pub(super) fn set_errno(&mut self, code: u128) {
        if let Some(slot) = self.pthread().errno {
            let endian = self.memory.endian;
            self.memory[slot].contents.write(0, 32, endian, &Word::new(code));
        }
    }

    /// `argc`, `argv` and `envp`.
    pub(crate) fn main_arguments(&mut self, main: GlobalId) -> Run<[Word; 3]> {
        let cx = self.program.cx;
        if cx.signature(cx.global(main).value_type).is_some_and(|signature| signature.params.is_empty()) {
            return Ok([Word::ZERO; 3]);
        }
        let (arguments, mut pointers) = (&self.options.arguments, Vec::new());
        for argument in arguments {
            pointers.push(self.new_string(Kind::Variable, argument)?);
        }
        pointers.push(Word::ZERO);
        let vector = self.new_array(Kind::Variable, self.program.pointer_width, &pointers)?;
        let (vector, count) = (self.memory[vector].pointer(), arguments.len() as u64);
        Ok([Word::new(count.into()), vector, vector.offset(count * self.program.pointer_size())])
    }
}

fn exit(machine: &mut Machine) -> Run {
    machine.library.exit_code = Some(machine.signed(0)? as i32);
    machine.forbid(machine.stack.rules.willreturn, Promise::WillReturn, "the program exits")?;
    machine.threads.ends_process = Some(machine.threads.current);
    while machine.depth() != 0 {
        machine.leave(Exit::Process)?;
    }
    Ok(())
}

fn at_exit(machine: &mut Machine, argument: Word) -> Run<Word> {
    let function = machine.argument(0)?;
    machine.charge(2 * machine.program.pointer_size())?;
    machine.library.exit_handlers.push((function, argument));
    machine.use_inaccessible_memory(AccessKind::Write).map(|()| Word::ZERO)
}

/// Writes whole seconds and a fraction, in units of `steps`, to the argument at `position`.
fn write_time(machine: &mut Machine, position: usize, steps: u64) -> Run<Word> {
    let (place, now, width) = (machine.argument(position)?, machine.now(), machine.program.long_width);
    for (field, value) in [now / STEPS_A_SECOND, now % STEPS_A_SECOND / steps].into_iter().enumerate() {
        machine.store(
            &place.offset(field as u64 * u64::from(width / 8)),
            width,
            1,
            &Word::new(value.into()).truncated(width),
        )?;
    }
    Ok(Word::ZERO)
}

/// A place that `setjmp` returns to. The buffer holds the start of the frame and the number of the place.
#[derive(Clone)]
pub(crate) struct JumpTarget {
    pc: usize,
    result: std::ops::Range<usize>,
}

fn set_jump(machine: &mut Machine) -> Run<Word> {
    let (buffer, depth) = (machine.argument(0)?, machine.depth() - 1);
    if depth == 0 {
        return Ok(Word::ZERO);
    }
    let result = machine.frame().result.clone();
    let caller = &mut machine.stack.frames[depth as usize - 1];
    let (start, pc) = (caller.start, caller.pc);
    let index = caller.jump_targets.iter().position(|known| known.pc == pc).unwrap_or_else(|| {
        caller.jump_targets.push(JumpTarget { pc, result });
        caller.jump_targets.len() - 1
    });
    machine.store(&buffer, 128, 1, &Word::new((index as u128) << 64 | u128::from(start)))?;
    Ok(Word::ZERO)
}

fn long_jump(machine: &mut Machine) -> Run {
    let (buffer, value) = (machine.argument(0)?, machine.argument(1)?);
    let (depth, target) = machine.jump_target(&buffer)?;
    if machine.stack.rules.willreturn as usize > depth {
        machine.forbid(machine.stack.rules.willreturn, Promise::WillReturn, "`longjmp` goes further out")?;
    }
    while machine.stack.frames.len() > depth {
        machine.leave(Exit::LongJump)?;
    }
    machine.land(target, value.bits.max(1));
    Ok(())
}

impl Machine<'_> {
    /// The depth of the call that has filled a jump buffer, and the place in it.
    pub(super) fn jump_target(&mut self, buffer: &Word) -> Run<(usize, JumpTarget)> {
        let saved = self.load(buffer, Class::Integer, 128, 1)?;
        let (start, index) = (saved.bits as u64, (saved.bits >> 64) as usize);
        let position = self
            .stack
            .frames
            .binary_search_by_key(&start, |frame| frame.start)
            .ok()
            .filter(|_| saved.is_defined());
        let target = position.and_then(|position| {
            Some((position + 1, self.stack.frames[position].jump_targets.get(index)?.clone()))
        });
        target.ok_or_else(|| {
            self.fatal(Promise::LongJump, "the buffer is not from a `setjmp` in a call that still runs")
        })
    }

    /// Has a `setjmp` of the innermost frame return `value`.
    pub(super) fn land(&mut self, target: JumpTarget, value: u128) {
        self.leave_scopes();
        self.seal_stack(false);
        self.stack.pc = target.pc;
        self.stack.registers[target.result].fill(Word::new(value));
    }
}

/// glibc's additive generator, so that a program prints here what it prints there.
pub(super) struct Random {
    state: [u32; 31],
    position: usize,
    /// The seed, until the first number is asked for.
    pending: Option<u32>,
}

impl Default for Random {
    fn default() -> Self {
        Self::seeded(1)
    }
}

impl Random {
    fn seeded(seed: u32) -> Self {
        Self { state: [0; 31], position: 0, pending: Some(seed.max(1)) }
    }

    fn next(&mut self) -> u32 {
        if let Some(seed) = self.pending.take() {
            let next =
                |&word: &u32| Some((i64::from(word as i32) * 16807).rem_euclid(i32::MAX.into()) as u32);
            self.state
                .iter_mut()
                .zip(std::iter::successors(Some(seed), next))
                .for_each(|(slot, word)| *slot = word);
            (0..310).for_each(|_| _ = self.next());
        }
        let front = (self.position + 3) % self.state.len();
        self.state[front] = self.state[front].wrapping_add(self.state[self.position]);
        self.position = (self.position + 1) % self.state.len();
        self.state[front] >> 1
    }
}
