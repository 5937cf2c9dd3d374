//! Mutexes, read-write locks and condition variables.
//!
//! A lock keeps its state in its own bytes, where glibc has it, so static initializers work and a lock that is
//! freed too early is found like any other use after free. Unlocking releases and locking acquires. A function
//! that has to wait gives `None`, and runs again from its start when the thread is woken.

use super::error_codes::{EBUSY, EDEADLK, EPERM, ETIMEDOUT};
use super::{Model, Progress};
use crate::Promise;
use crate::code::Bulk;
use crate::concurrency::Wait;
use crate::machine::{Machine, Run};
use crate::types::Class;
use crate::word::Word;

/// The offset of how often the owner holds a mutex, or of how many readers hold a read-write lock.
const COUNT: u64 = 4;
/// The offset of the owner's `pthread_t`, or zero.
const OWNER: u64 = 8;

const PTHREAD_MUTEX_RECURSIVE: u32 = 1;
const PTHREAD_MUTEX_ERRORCHECK: u32 = 2;

/// How long a thread is willing to wait.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    None,
    /// Until the `timespec` that the argument at this position points to.
    Until(usize),
    Unlimited,
}

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::{Blocking, Control, Plain};
    use Patience::{Unlimited, Until};
    Some(match name {
        "pthread_mutex_init" | "pthread_rwlock_init" => Plain(|machine| {
            let (lock, attributes) = (machine.argument(0)?, machine.argument(1)?);
            let kind = if attributes.bits == 0 { 0 } else { machine.read_state(&attributes)? };
            machine.bulk(Bulk::Fill, &lock, &Word::ZERO, kind_offset(machine))?;
            machine.store(&lock.offset(kind_offset(machine)), 32, 1, &Word::new(kind.into()))?;
            Ok(Word::ZERO)
        }),
        "pthread_mutex_destroy" | "pthread_rwlock_destroy" => Plain(|machine| {
            let lock = machine.argument(0)?;
            Ok(Word::new(if machine.read_state(&lock.offset(COUNT))? == 0 { 0 } else { EBUSY }))
        }),
        "pthread_mutexattr_init" | "pthread_rwlockattr_init" => Plain(|machine| {
            machine.argument(0).and_then(|it| machine.write_state(&it, 0)).map(|()| Word::ZERO)
        }),
        "pthread_mutexattr_settype" => Plain(|machine| {
            let (attributes, kind) = (machine.argument(0)?, machine.unsigned(1)?);
            machine.write_state(&attributes, kind as u32).map(|()| Word::ZERO)
        }),
        "pthread_mutex_lock" => Blocking(|machine| lock_mutex(machine, 0, Unlimited)),
        "pthread_mutex_trylock" => Blocking(|machine| lock_mutex(machine, 0, Patience::None)),
        "pthread_mutex_timedlock" => Blocking(|machine| lock_mutex(machine, 0, Until(1))),
        "pthread_mutex_unlock" => Plain(|machine| unlock_mutex(machine, 0)),
        "pthread_rwlock_rdlock" => Blocking(|machine| lock_for_reading(machine, Unlimited)),
        "pthread_rwlock_tryrdlock" => Blocking(|machine| lock_for_reading(machine, Patience::None)),
        "pthread_rwlock_wrlock" => Blocking(|machine| lock_for_writing(machine, Unlimited)),
        "pthread_rwlock_trywrlock" => Blocking(|machine| lock_for_writing(machine, Patience::None)),
        "pthread_rwlock_unlock" => Plain(unlock_read_write_lock),
        "pthread_cond_init" => Plain(|machine| {
            machine.argument(0).and_then(|it| machine.write_bytes(&it, &[0; 4])).map(|()| Word::ZERO)
        }),
        "pthread_cond_wait" => Control(|machine| wait_for_signal(machine, Unlimited)),
        "pthread_cond_timedwait" => Control(|machine| wait_for_signal(machine, Until(2))),
        "pthread_cond_clockwait" => Control(|machine| wait_for_signal(machine, Until(3))),
        "pthread_cond_signal" => Plain(|machine| signal(machine, 1)),
        "pthread_cond_broadcast" => Plain(|machine| signal(machine, usize::MAX)),
        // All clocks are the same here.
        "pthread_cond_destroy"
        | "pthread_condattr_init"
        | "pthread_condattr_setclock"
        | "pthread_condattr_destroy"
        | "pthread_mutexattr_destroy"
        | "pthread_rwlockattr_destroy" => Plain(|_| Ok(Word::ZERO)),
        _ => return None,
    })
}

impl Machine<'_> {
    /// Reads one `int` of a lock's state.
    pub(super) fn read_state(&mut self, place: &Word) -> Run<u32> {
        let value = self.atomically(|machine| machine.load(place, Class::Integer, 32, 1))?;
        Ok(self.require_defined(value, "the state that is read by")?.bits as u32)
    }

    pub(super) fn write_state(&mut self, place: &Word, value: u32) -> Run {
        self.atomically(|machine| machine.store(place, 32, 1, &Word::new(value.into())))
    }

    /// The argument at `position`, which is something that threads synchronize by.
    pub(super) fn synchronize_by(&mut self, position: usize, what: &str) -> Run<Word> {
        self.synchronize(what)?;
        self.offer_turn();
        self.argument(position)
    }

    /// Waits for `reason` and gives `None`, or gives the error code that says why the thread will not wait.
    pub(super) fn wait_with(&mut self, reason: Wait, patience: Patience) -> Run<Option<Word>> {
        let deadline = match patience {
            Patience::None => return Ok(Some(Word::new(EBUSY))),
            Patience::Until(position) => Some(self.time_argument(position)?),
            Patience::Unlimited => None,
        };
        if deadline.is_some_and(|deadline| deadline <= self.now()) {
            return Ok(Some(Word::new(ETIMEDOUT)));
        }
        self.wait(reason, deadline);
        Ok(None)
    }
}

/// The offset of a mutex's type.
fn kind_offset(machine: &Machine) -> u64 {
    if machine.program.pointer_width == 64 { 16 } else { 12 }
}

fn own_id(machine: &mut Machine) -> u32 {
    machine.pthread().id as u32
}

fn set_holders(machine: &mut Machine, lock: &Word, owner: u32, count: u32) -> Run<Option<Word>> {
    machine.write_state(&lock.offset(OWNER), owner)?;
    machine.write_state(&lock.offset(COUNT), count)?;
    Ok(Some(Word::ZERO))
}

fn lock_mutex(machine: &mut Machine, position: usize, patience: Patience) -> Run<Option<Word>> {
    let (mutex, id) = (machine.synchronize_by(position, "a mutex is locked")?, own_id(machine));
    let owner = machine.read_state(&mutex.offset(OWNER))?;
    if owner == 0 {
        machine.acquire(&mutex);
        return set_holders(machine, &mutex, id, 1);
    }
    match (machine.read_state(&mutex.offset(kind_offset(machine)))?, patience) {
        (PTHREAD_MUTEX_RECURSIVE, _) if owner == id => {
            let count = machine.read_state(&mutex.offset(COUNT))?;
            set_holders(machine, &mutex, id, count.saturating_add(1))
        }
        (PTHREAD_MUTEX_ERRORCHECK, Patience::Until(_) | Patience::Unlimited) if owner == id => {
            Ok(Some(Word::new(EDEADLK)))
        }
        _ => machine.wait_with(Wait::Lock(mutex.address()), patience),
    }
}

fn unlock_mutex(machine: &mut Machine, position: usize) -> Run<Word> {
    let (mutex, id) = (machine.synchronize_by(position, "a mutex is unlocked")?, own_id(machine));
    if machine.read_state(&mutex.offset(OWNER))? != id {
        let kind = machine.read_state(&mutex.offset(kind_offset(machine)))?;
        if !matches!(kind, PTHREAD_MUTEX_RECURSIVE | PTHREAD_MUTEX_ERRORCHECK) {
            machine.breach(Promise::Threads, |_| {
                "a mutex is unlocked by a thread that does not hold it".into()
            })?;
        }
        return Ok(Word::new(EPERM));
    }
    let count = machine.read_state(&mutex.offset(COUNT))?.saturating_sub(1);
    set_holders(machine, &mutex, if count == 0 { 0 } else { id }, count)?;
    machine.release(&mutex);
    machine.threads.scheduler.wake_all(Wait::Lock(mutex.address()));
    Ok(Word::ZERO)
}

/// Readers release at the count and writers at the start, so that one reader is not ordered after another.
fn lock_for_reading(machine: &mut Machine, patience: Patience) -> Run<Option<Word>> {
    let lock = machine.synchronize_by(0, "a read-write lock is taken")?;
    if machine.read_state(&lock.offset(OWNER))? != 0 {
        return machine.wait_with(Wait::Lock(lock.address()), patience);
    }
    machine.acquire(&lock);
    let readers = machine.read_state(&lock.offset(COUNT))?;
    set_holders(machine, &lock, 0, readers.saturating_add(1))
}

fn lock_for_writing(machine: &mut Machine, patience: Patience) -> Run<Option<Word>> {
    let (lock, id) = (machine.synchronize_by(0, "a read-write lock is taken")?, own_id(machine));
    if machine.read_state(&lock.offset(COUNT))? != 0 {
        return machine.wait_with(Wait::Lock(lock.address()), patience);
    }
    machine.acquire(&lock);
    machine.acquire(&lock.offset(COUNT));
    set_holders(machine, &lock, id, 1)
}

fn unlock_read_write_lock(machine: &mut Machine) -> Run<Word> {
    let lock = machine.synchronize_by(0, "a read-write lock is released")?;
    let (writer, count) =
        (machine.read_state(&lock.offset(OWNER))?, machine.read_state(&lock.offset(COUNT))?);
    if count == 0 || writer != 0 && writer != own_id(machine) {
        machine
            .breach(Promise::Threads, |_| "a lock is released by a thread that does not hold it".into())?;
        return Ok(Word::new(EPERM));
    }
    set_holders(machine, &lock, 0, count - 1)?;
    machine.release(&lock.offset(if writer == 0 { COUNT } else { 0 }));
    machine.threads.scheduler.wake_all(Wait::Lock(lock.address()));
    Ok(Word::ZERO)
}

/// A cancellation point that is acted on with the mutex held. No wake-up is spurious.
fn wait_for_signal(machine: &mut Machine, patience: Patience) -> Run {
    if let Progress::Start = machine.resume() {
        let condition = machine.argument(0)?;
        machine.read_state(&condition)?;
        let unlocked = unlock_mutex(machine, 1)?;
        if unlocked.bits != 0 {
            return machine.return_word(unlocked);
        } else if !machine.cancellation_is_due() {
            machine.wait_with(Wait::Condition(condition.address()), patience)?;
        }
        return Ok(());
    }
    if lock_mutex(machine, 1, Patience::Unlimited)?.is_none() {
        return Ok(());
    } else if machine.cancellation_is_due() {
        return machine.act_on_cancellation();
    }
    let is_late = match patience {
        Patience::Until(position) => machine.time_argument(position)? <= machine.now(),
        _ => false,
    };
    machine.return_word(Word::new(if is_late { ETIMEDOUT } else { 0 }))
}

fn signal(machine: &mut Machine, most: usize) -> Run<Word> {
    let condition = machine.synchronize_by(0, "a condition variable is signalled")?;
    machine.read_state(&condition)?;
    machine.threads.scheduler.wake_some(Wait::Condition(condition.address()), most);
    Ok(Word::ZERO)
}
