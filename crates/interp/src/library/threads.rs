//! POSIX threads: creating, joining, ending and cancelling them, and their keys. The numbers are Linux's.

use super::Model;
use super::error_codes::{EAGAIN, EDEADLK, EINVAL, ESRCH};
use crate::concurrency::{ThreadIndex, Wait};
use crate::machine::{Machine, Run};
use crate::memory::ObjectIndex;
use crate::types::Class;
use crate::word::Word;
use crate::{AccessKind, Promise};

const PTHREAD_CANCELED: Word = Word::new(u64::MAX as u128);
const PTHREAD_CREATE_DETACHED: u128 = 1;
const PTHREAD_DESTRUCTOR_ITERATIONS: u8 = 4;
const PTHREAD_KEYS_MAX: usize = 1024;

/// What the library knows of one thread.
#[derive(Default)]
pub(super) struct Pthread {
    /// Its `pthread_t`, which no other thread of the run has.
    pub(super) id: u64,
    pub(super) errno: Option<ObjectIndex>,
    /// The function and its argument, until the thread begins.
    start: Option<[Word; 2]>,
    /// What it returned, or passed to `pthread_exit`.
    result: Option<Word>,
    /// It is detached, or has been joined.
    is_forgotten: bool,
    cancellation_is_requested: bool,
    cancellation_is_disabled: bool,
    /// The jump buffers of `pthread_cleanup_push`, as C without exceptions expands that; innermost last.
    cleanup_buffers: Vec<Word>,
    /// Each function with its argument, the first to run last.
    exit_handlers: Vec<[Word; 2]>,
    /// By key, the value and how often the key's destructor has run.
    values: Vec<(Word, u8)>,
}

pub(super) struct Pthreads {
    /// By the index of the thread.
    all: Vec<Pthread>,
    created: u64,
    /// By key; null if it has none, and `None` once the key is deleted.
    destructors: Vec<Option<Word>>,
}

impl Default for Pthreads {
    fn default() -> Self {
        Self { all: vec![Pthread { id: 1, ..Pthread::default() }], created: 1, destructors: Vec::new() }
    }
}

impl Pthreads {
    pub(super) fn held_values(&self) -> impl Iterator<Item = &Word> {
        let per_thread = self.all.iter().flat_map(|thread| {
            let calls = thread.start.iter().chain(&thread.exit_handlers).flatten();
            let values = thread.values.iter().map(|value| &value.0);
            calls.chain(&thread.result).chain(&thread.cleanup_buffers).chain(values)
        });
        per_thread.chain(self.destructors.iter().flatten())
    }
}

pub(super) fn find(name: &str) -> Option<Model> {
    use Model::{Blocking, Control, Plain};
    Some(match name {
        "pthread_create" => Plain(create),
        "pthread_join" => Blocking(join).cancellation_point(),
        "pthread_detach" => Plain(|machine| match named_thread(machine)? {
            Some(thread) => {
                let was =
                    std::mem::replace(&mut machine.library.threads.all[thread.index()].is_forgotten, true);
                Ok(Word::new(if was { EINVAL } else { 0 }))
            }
            None => Ok(Word::new(ESRCH)),
        }),
        "pthread_self" | "gettid" => Plain(|machine| Ok(Word::new(machine.pthread().id.into()))),
        "pthread_equal" => {
            Plain(|machine| Ok(Word::new((machine.unsigned(0)? == machine.unsigned(1)?).into())))
        }
        "pthread_exit" => {
            Control(|machine| machine.raw_argument(0).and_then(|result| machine.end_thread(result)))
        }
        "sched_yield" | "pthread_yield" => Plain(|machine| {
            machine.offer_turn();
            Ok(Word::ZERO)
        }),
        "pthread_cancel" => Plain(cancel),
        "pthread_testcancel" => Plain(|_| Ok(Word::ZERO)).cancellation_point(),
        "pthread_setcancelstate" => Plain(|machine| {
            let disables = machine.unsigned(0)? != 0;
            let was = std::mem::replace(&mut machine.pthread().cancellation_is_disabled, disables);
            store_int_unless_null(machine, 1, was.into())
        }),
        "pthread_setcanceltype" => Plain(|machine| match machine.unsigned(0)? {
            0 => store_int_unless_null(machine, 1, 0),
            _ => Err(machine.unsupported("asynchronous cancellation".into())),
        }),
        "__pthread_register_cancel" => Plain(|machine| {
            let buffer = machine.argument(0)?;
            machine.pthread().cleanup_buffers.push(buffer);
            Ok(Word::ZERO)
        }),
        "__pthread_unregister_cancel" => Plain(|machine| {
            machine.pthread().cleanup_buffers.pop();
            Ok(Word::ZERO)
        }),
        "__pthread_unwind_next" => Control(|machine| machine.end_thread(PTHREAD_CANCELED)),
        "__cxa_thread_atexit" | "__cxa_thread_atexit_impl" => Plain(|machine| {
            let handler = [machine.argument(0)?, machine.raw_argument(1)?];
            machine.charge(2 * machine.program.pointer_size())?;
            match machine.threads.current {
                ThreadIndex::MAIN => machine.library.exit_handlers.push(handler.into()),
                _ => machine.pthread().exit_handlers.push(handler),
            }
            machine.use_inaccessible_memory(AccessKind::Write).map(|()| Word::ZERO)
        }),
        // Of a thread's attributes only the detach state matters here. It is the first `int`.
        "pthread_attr_init" => Plain(|machine| store_int_unless_null(machine, 0, 0)),
        "pthread_attr_setdetachstate" => Plain(|machine| {
            machine.argument(1).and_then(|state| store_int_unless_null(machine, 0, state.bits))
        }),
        "pthread_attr_destroy"
        | "pthread_attr_setstacksize"
        | "pthread_attr_setguardsize"
        | "pthread_setname_np" => Plain(|_| Ok(Word::ZERO)),
        _ => Plain(find_for_keys(name)?),
    })
}

fn find_for_keys(name: &str) -> Option<fn(&mut Machine) -> Run<Word>> {
    Some(match name {
        "pthread_key_create" => |machine| {
            let (destructor, key) = (machine.argument(1)?, machine.library.threads.destructors.len());
            if key == PTHREAD_KEYS_MAX {
                return Ok(Word::new(EAGAIN));
            }
            machine.use_inaccessible_memory(AccessKind::Write)?;
            machine.library.threads.destructors.push(Some(destructor));
            store_int_unless_null(machine, 0, key as u128)
        },
        "pthread_key_delete" => |machine| {
            let key = live_key(machine, AccessKind::Write)?;
            key.inspect(|&key| machine.library.threads.destructors[key] = None);
            Ok(Word::new(if key.is_some() { 0 } else { EINVAL }))
        },
        "pthread_getspecific" => |machine| {
            let key = live_key(machine, AccessKind::Read)?;
            Ok(key.and_then(|key| machine.pthread().values.get(key)).map_or(Word::ZERO, |value| value.0))
        },
        "pthread_setspecific" => |machine| {
            let Some(key) = live_key(machine, AccessKind::Write)? else { return Ok(Word::new(EINVAL)) };
            let (value, values) = (machine.raw_argument(1)?, &mut machine.pthread().values);
            values.resize(values.len().max(key + 1), (Word::ZERO, 0));
            values[key].0 = value;
            Ok(Word::ZERO)
        },
        _ => return None,
    })
}

/// The key in the first argument, if it exists.
fn live_key(machine: &mut Machine, kind: AccessKind) -> Run<Option<usize>> {
    machine.use_inaccessible_memory(kind)?;
    let key = machine.unsigned(0)? as usize;
    Ok(machine.library.threads.destructors.get(key).copied().flatten().map(|_| key))
}

/// Stores an `int` through the argument at `position`, and succeeds.
fn store_int_unless_null(machine: &mut Machine, position: usize, value: u128) -> Run<Word> {
    let place = machine.argument(position)?;
    if place.bits != 0 {
        machine.store(&place, 32, 1, &Word::new(value).truncated(32))?;
    }
    Ok(Word::ZERO)
}

/// The thread whose `pthread_t` is the first argument.
fn named_thread(machine: &mut Machine) -> Run<Option<ThreadIndex>> {
    let id = machine.unsigned(0)?;
    Ok(machine.library.threads.all.iter().position(|thread| thread.id == id).map(ThreadIndex::new))
}

fn create(machine: &mut Machine) -> Run<Word> {
    let (place, attributes) = (machine.argument(0)?, machine.argument(1)?);
    let start = Some([machine.argument(2)?, machine.raw_argument(3)?]);
    machine.synchronize("a thread is created")?;
    let is_forgotten = attributes.bits != 0
        && machine.load(&attributes, Class::Integer, 32, 1)?.bits == PTHREAD_CREATE_DETACHED;
    machine.library.threads.created += 1;
    let id = machine.library.threads.created;
    machine.store_pointer(&place, &Word::new(id.into()))?;
    let thread = machine.spawn(|machine, old| machine.library.threads.all[old.index()].is_forgotten)?;
    let all = &mut machine.library.threads.all;
    all.resize_with(all.len().max(thread.index() + 1), Pthread::default);
    all[thread.index()] = Pthread { id, start, is_forgotten, ..Pthread::default() };
    Ok(Word::ZERO)
}

fn join(machine: &mut Machine) -> Run<Option<Word>> {
    machine.synchronize("a thread is joined")?;
    let joinable =
        named_thread(machine)?.filter(|thread| !machine.library.threads.all[thread.index()].is_forgotten);
    let Some(thread) = joinable else {
        machine
            .breach(Promise::Threads, |_| "a thread is joined that is detached, joined or unknown".into())?;
        return Ok(Some(Word::new(ESRCH)));
    };
    if thread == machine.threads.current {
        return Ok(Some(Word::new(EDEADLK)));
    } else if !machine.threads.scheduler.has_finished(thread) {
        machine.wait(Wait::Join(thread), None);
        return Ok(None);
    }
    machine.follow_thread(thread);
    let joined = &mut machine.library.threads.all[thread.index()];
    joined.is_forgotten = true;
    let (result, place) = (joined.result.unwrap_or(Word::ZERO), machine.argument(1)?);
    if place.bits != 0 {
        machine.store_pointer(&place, &result.truncated(machine.program.pointer_width))?;
    }
    Ok(Some(Word::ZERO))
}

fn cancel(machine: &mut Machine) -> Run<Word> {
    let Some(thread) = named_thread(machine)? else { return Ok(Word::new(ESRCH)) };
    machine.use_inaccessible_memory(AccessKind::Write)?;
    let target = &mut machine.library.threads.all[thread.index()];
    target.cancellation_is_requested = true;
    // A thread that waits elsewhere than at a cancellation point finds that it must go on waiting.
    if !target.cancellation_is_disabled {
        machine.threads.scheduler.wake(thread);
    }
    Ok(Word::ZERO)
}

impl Machine<'_> {
    /// The running thread.
    pub(super) fn pthread(&mut self) -> &mut Pthread {
        &mut self.library.threads.all[self.threads.current.index()]
    }

    pub(super) fn cancellation_is_due(&mut self) -> bool {
        let thread = self.pthread();
        thread.cancellation_is_requested && !thread.cancellation_is_disabled && thread.result.is_none()
    }

    pub(super) fn act_on_cancellation(&mut self) -> Run {
        self.end_thread(PTHREAD_CANCELED)
    }

    /// Begins or continues the forced unwind that ends the running thread.
    fn end_thread(&mut self, result: Word) -> Run {
        self.pthread().result.get_or_insert(result);
        let current = self.threads.current;
        self.threads.ends_process.take_if(|thread| *thread == current);
        let exception = self.library.exceptions.forced_unwind(current);
        self.unwind(exception)
    }

    /// A forced unwind has reached the innermost frame. Jumps to its `pthread_cleanup_push` handler, if any.
    pub(crate) fn enter_cleanup_handler(&mut self) -> Run<bool> {
        let Some(&buffer) = self.pthread().cleanup_buffers.last() else { return Ok(false) };
        let (depth, target) = self.jump_target(&buffer)?;
        if depth == self.stack.frames.len() {
            self.pthread().cleanup_buffers.pop();
            self.land(target, 1);
            return Ok(true);
        }
        Ok(false)
    }

    /// The stack of a thread other than the one that ends the process is empty. Starts its function, or the next
    /// of its destructors, or ends it.
    pub(crate) fn continue_thread(&mut self) -> Run {
        if let Some([function, argument]) = self.pthread().start.take() {
            self.make_thread_local_variables()?;
            self.make_errno()?;
            return self.call_back(function, &[argument]);
        }
        let returned = self.stack.result.first().copied().unwrap_or(Word::ZERO);
        self.pthread().result.get_or_insert(returned);
        if let Some([function, argument]) =
            self.pthread().exit_handlers.pop().or_else(|| self.next_key_destructor())
        {
            return self.call_back(function, &[argument]);
        }
        self.library.exceptions.forget_thread(self.threads.current);
        if self.threads.ends_process.is_none() && self.threads.scheduler.unfinished() == 1 {
            // The last thread exits the process, after all the others.
            (0..self.library.threads.all.len()).for_each(|other| self.follow_thread(ThreadIndex::new(other)));
            (self.threads.ends_process, self.library.exit_code) = (Some(self.threads.current), Some(0));
            return Ok(());
        }
        self.finish_thread()
    }

    fn next_key_destructor(&mut self) -> Option<[Word; 2]> {
        let Pthreads { all, destructors, .. } = &mut self.library.threads;
        let mut keys = all[self.threads.current.index()].values.iter_mut().zip(destructors);
        keys.find_map(|((value, runs), destructor)| {
            let destructor = destructor.filter(|destructor| destructor.bits != 0 && value.bits != 0)?;
            (*runs < PTHREAD_DESTRUCTOR_ITERATIONS).then(|| {
                *runs += 1;
                [destructor, std::mem::take(value)]
            })
        })
    }
}
