//! The other ways to wait: semaphores, barriers, one-time initialization, futexes and sleep.

use super::error_codes::{EAGAIN, EBUSY, ETIMEDOUT};
use super::locks::Patience;
use super::{Model, Progress};
use crate::concurrency::Wait;
use crate::machine::{Machine, Run};
use crate::types::Class;
use crate::word::Word;

/// The clock counts steps, and takes each for a nanosecond.
pub(super) const STEPS_A_SECOND: u64 = 1_000_000_000;

const FAILURE: Word = Word::new(u128::MAX);

/// The states of a `pthread_once_t`.
const ONCE_RUNNING: u32 = 1;
const ONCE_DONE: u32 = 2;

/// The offsets in a barrier, after the number of threads that it waits for.
const BARRIER_ARRIVED: u64 = 4;
const BARRIER_ROUND: u64 = 8;

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::{Blocking, Control, Plain};
    Some(match name {
        "sem_init" => Plain(|machine| {
            let (semaphore, count) = (machine.argument(0)?, machine.argument(2)?);
            machine.store(&semaphore, 32, 1, &count.truncated(32)).map(|()| Word::ZERO)
        }),
        "sem_post" => Plain(|machine| {
            let semaphore = machine.synchronize_by(0, "a semaphore is posted")?;
            let count = machine.read_state(&semaphore)?;
            machine.write_state(&semaphore, count.saturating_add(1))?;
            machine.release(&semaphore);
            machine.threads.scheduler.wake_all(Wait::Semaphore(semaphore.address()));
            Ok(Word::ZERO)
        }),
        "sem_wait" => Blocking(|machine| take_semaphore(machine, Patience::Unlimited)).cancellation_point(),
        "sem_timedwait" => {
            Blocking(|machine| take_semaphore(machine, Patience::Until(1))).cancellation_point()
        }
        "sem_trywait" => Blocking(|machine| take_semaphore(machine, Patience::None)),
        "pthread_barrier_init" => Plain(|machine| {
            let (barrier, count) = (machine.argument(0)?, machine.argument(2)?);
            machine.write_bytes(&barrier.offset(BARRIER_ARRIVED), &[0; 8])?;
            machine.store(&barrier, 32, 1, &count.truncated(32)).map(|()| Word::ZERO)
        }),
        "pthread_barrier_wait" => Blocking(wait_at_barrier),
        "sem_destroy" | "pthread_barrier_destroy" => Plain(|_| Ok(Word::ZERO)),
        "pthread_once" => Control(once),
        "__cxa_guard_acquire" => Blocking(acquire_guard),
        "__cxa_guard_release" => Plain(|machine| release_guard(machine, 1)),
        "__cxa_guard_abort" => Plain(|machine| release_guard(machine, 0)),
        "sleep" => Blocking(|machine| sleep_for(machine, STEPS_A_SECOND)).cancellation_point(),
        "usleep" => Blocking(|machine| sleep_for(machine, STEPS_A_SECOND / 1_000_000)).cancellation_point(),
        "nanosleep" => Blocking(|machine| machine.time_argument(0).map(|steps| sleep(machine, steps)))
            .cancellation_point(),
        "clock_nanosleep" => Blocking(|machine| {
            let start = if machine.unsigned(1)? == 0 { 0 } else { machine.now() };
            machine.time_argument(2).map(|time| sleep(machine, time.saturating_sub(start)))
        })
        .cancellation_point(),
        "syscall" => Blocking(system_call),
        _ => return None,
    })
}

impl Machine<'_> {
    /// The `timespec` that the argument at `position` points to, in steps.
    pub(super) fn time_argument(&mut self, position: usize) -> Run<u64> {
        let (place, width) = (self.argument(position)?, self.program.long_width);
        let seconds = self.load(&place, Class::Integer, width, 1)?;
        let fraction = self.load(&place.offset((width / 8).into()), Class::Integer, width, 1)?;
        let time = self.require_defined(Word::spoiled_by(0, width, &[&seconds, &fraction]), "the time for");
        time.map(|_| seconds.address().saturating_mul(STEPS_A_SECOND).saturating_add(fraction.address()))
    }

    /// The time at which the innermost call, which may wait for `steps`, gives up.
    fn deadline_after(&mut self, steps: u64) -> u64 {
        let deadline = match self.frame().progress {
            Progress::WaitingUntil(deadline) => deadline,
            _ => self.now().saturating_add(steps),
        };
        self.frame_mut().progress = Progress::WaitingUntil(deadline);
        deadline
    }

    fn fail_with(&mut self, code: u128) -> Word {
        self.set_errno(code);
        FAILURE
    }
}

fn sleep_for(machine: &mut Machine, unit: u64) -> Run<Option<Word>> {
    machine.unsigned(0).map(|count| sleep(machine, count.saturating_mul(unit)))
}

fn sleep(machine: &mut Machine, steps: u64) -> Option<Word> {
    let deadline = machine.deadline_after(steps);
    if deadline <= machine.now() {
        return Some(Word::ZERO);
    }
    machine.wait(Wait::Sleep, Some(deadline));
    None
}

fn take_semaphore(machine: &mut Machine, patience: Patience) -> Run<Option<Word>> {
    let semaphore = machine.synchronize_by(0, "a semaphore is waited for")?;
    let Some(left) = machine.read_state(&semaphore)?.checked_sub(1) else {
        let refusal = machine.wait_with(Wait::Semaphore(semaphore.address()), patience)?;
        return Ok(refusal.map(|code| machine.fail_with(if code.bits == EBUSY { EAGAIN } else { code.bits })));
    };
    machine.acquire(&semaphore);
    machine.write_state(&semaphore, left).map(|()| Some(Word::ZERO))
}

fn wait_at_barrier(machine: &mut Machine) -> Run<Option<Word>> {
    const PTHREAD_BARRIER_SERIAL_THREAD: Word = FAILURE;
    let barrier = machine.synchronize_by(0, "a barrier is waited at")?;
    let round = machine.read_state(&barrier.offset(BARRIER_ROUND))?;
    // A fast thread may arrive for the next round before a slow one has left, so rounds use two places in turn.
    let place = |round: u32| barrier.offset((round % 2).into());
    match machine.frame().progress {
        Progress::InRound(own) if own != round => {
            machine.acquire(&place(own));
            return Ok(Some(Word::ZERO));
        }
        Progress::InRound(_) => {}
        _ => {
            let arrived = machine.read_state(&barrier.offset(BARRIER_ARRIVED))?.saturating_add(1);
            let is_last = arrived >= machine.read_state(&barrier)?;
            machine.write_state(&barrier.offset(BARRIER_ARRIVED), if is_last { 0 } else { arrived })?;
            machine.write_state(&barrier.offset(BARRIER_ROUND), round.wrapping_add(is_last.into()))?;
            machine.release(&place(round));
            if is_last {
                machine.acquire(&place(round));
                machine.threads.scheduler.wake_all(Wait::Barrier(barrier.address()));
                return Ok(Some(PTHREAD_BARRIER_SERIAL_THREAD));
            }
            machine.frame_mut().progress = Progress::InRound(round);
        }
    }
    machine.wait_with(Wait::Barrier(barrier.address()), Patience::Unlimited)
}

fn once(machine: &mut Machine) -> Run {
    let (flag, function) = (machine.synchronize_by(0, "`pthread_once` is called")?, machine.argument(1)?);
    if let Progress::Called = machine.frame().progress {
        machine.write_state(&flag, ONCE_DONE)?;
        machine.release(&flag);
        machine.threads.scheduler.wake_all(Wait::Initialization(flag.address()));
        return machine.return_word(Word::ZERO);
    }
    machine.acquire(&flag);
    match machine.read_state(&flag)? {
        0 => {
            machine.write_state(&flag, ONCE_RUNNING)?;
            machine.resume();
            machine.call_back(function, &[])
        }
        ONCE_RUNNING => {
            machine.wait_with(Wait::Initialization(flag.address()), Patience::Unlimited).map(drop)
        }
        _ => machine.return_word(Word::ZERO),
    }
}

/// The first byte of a local static's guard says that it is initialized, the second that a thread is at it.
fn acquire_guard(machine: &mut Machine) -> Run<Option<Word>> {
    let guard = machine.synchronize_by(0, "a local static is initialized")?;
    machine.acquire(&guard);
    match machine.atomically(|machine| machine.read_bytes(&guard, 2))?[..] {
        [0, 0] => {
            machine.atomically(|machine| machine.write_bytes(&guard, &[0, 1])).map(|()| Some(Word::new(1)))
        }
        [0, _] => machine.wait_with(Wait::Initialization(guard.address()), Patience::Unlimited),
        _ => Ok(Some(Word::ZERO)),
    }
}

fn release_guard(machine: &mut Machine, initialized: u8) -> Run<Word> {
    let guard = machine.argument(0)?;
    machine.atomically(|machine| machine.write_bytes(&guard, &[initialized, 0]))?;
    machine.release(&guard);
    machine.threads.scheduler.wake_all(Wait::Initialization(guard.address()));
    Ok(Word::ZERO)
}

/// The system calls behind Rust's locks and threads, by their numbers on x86-64 and AArch64.
fn system_call(machine: &mut Machine) -> Run<Option<Word>> {
    match (
        machine.program.architecture.as_str(),
        machine.stack.registers.get(machine.stack.base).map(|word| word.bits),
    ) {
        ("x86_64" | "", Some(202)) | ("aarch64", Some(98)) => futex(machine),
        ("x86_64" | "", Some(186)) | ("aarch64", Some(178)) => {
            Ok(Some(Word::new(machine.pthread().id.into())))
        }
        _ => machine.unsigned(0).and_then(|number| Err(machine.unsupported(format!("`syscall({number})`")))),
    }
}

/// A futex orders no memory by itself. The atomic operations around it do.
fn futex(machine: &mut Machine) -> Run<Option<Word>> {
    const WAIT: u64 = 0;
    const WAKE: u64 = 1;
    const WAIT_BITSET: u64 = 9;
    const WITHOUT_FLAGS: u64 = 0x7f;
    let word = machine.synchronize_by(1, "a futex is used")?;
    let (operation, value) = (machine.unsigned(2)? & WITHOUT_FLAGS, machine.unsigned(3)? as u32);
    let reason = Wait::Futex(word.address());
    if operation == WAKE {
        return Ok(Some(Word::new(machine.threads.scheduler.wake_some(reason, value as usize) as u128)));
    } else if !matches!(operation, WAIT | WAIT_BITSET) {
        return Err(machine.unsupported(format!("the futex operation {operation}")));
    }
    if let Progress::WaitingUntil(deadline) = machine.frame().progress {
        return Ok(Some(if deadline <= machine.now() { machine.fail_with(ETIMEDOUT) } else { Word::ZERO }));
    } else if machine.read_state(&word)? != value {
        return Ok(Some(machine.fail_with(EAGAIN)));
    }
    let timeout = if machine.argument(4)?.bits == 0 { None } else { Some(machine.time_argument(4)?) };
    let start = if operation == WAIT { 0 } else { machine.now() };
    let deadline = machine.deadline_after(timeout.map_or(u64::MAX, |time| time.saturating_sub(start)));
    machine.wait(reason, timeout.map(|_| deadline));
    Ok(None)
}
